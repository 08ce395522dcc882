#include "window/scene_files.h"

#include "io/scene_file.h"
#include "window/recent_files.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace graze::ui {
namespace {

/// Holds users' text, so it is never taken for HTML.
class Message final : public QMessageBox {
public:
    Message(QWidget* window, Icon kind, const QString& text, StandardButtons buttons = Ok)
        : QMessageBox(kind, QApplication::applicationDisplayName(), {}, buttons, window) {
        setTextFormat(Qt::PlainText);
        setText(text);
    }
};

template <class Work>
auto whileBusy(Work work) {
    QApplication::setOverrideCursor(Qt::WaitCursor);
    const auto restore = qScopeGuard([] { QApplication::restoreOverrideCursor(); });
    return work();
}

QString messageOf(const Problem& problem, const QString& path) {
    return toQt(problem.message(QDir::toNativeSeparators(path).toStdString()));
}

/// A value that is typed but not yet entered belongs to the scene.
void finishTyping() {
    if (QWidget* focused = QApplication::focusWidget(); focused != nullptr && focused->inherits("QLineEdit")) {
        focused->clearFocus();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    }
}

} // namespace

SceneFiles::SceneFiles(Document& document, QWidget* window) : m_document(document), m_window(window) {}

QString SceneFiles::displayName() const {
    if (!m_path.isEmpty()) {
        return QFileInfo(m_path).fileName();
    }
    return m_document.scene().name.empty() ? tr("Untitled") : toQt(m_document.scene().name);
}

QString SceneFiles::folder() const {
    const QString near = m_path.isEmpty() ? recentFiles().value(0) : m_path;
    return near.isEmpty() ? QDir::currentPath() : QFileInfo(near).absolutePath();
}

void SceneFiles::adopt(Scene scene, const QString& path, bool hadComments) {
    m_path = path;
    m_hasComments = hadComments;
    m_document.reset(std::move(scene));
    emit pathChanged();
}

bool SceneFiles::start(const Scene& scene) {
    if (!mayDiscard()) {
        return false;
    }
    adopt(scene, {}, false);
    return true;
}

bool SceneFiles::open(const QString& path) {
    // The file is read first, so that a bad one raises no question, and again if the answer was to save over it.
    const auto load = [&] { return whileBusy([&] { return loadScene(toPath(path)); }); };
    Result<LoadedScene> loaded = load();
    const bool edited = !m_document.history().isClean();
    if (loaded && !mayDiscard()) {
        return false;
    }
    if (loaded && edited && m_document.history().isClean()) {
        loaded = load();
    }
    if (!loaded) {
        if (!QFileInfo::exists(path)) {
            forgetRecentFile(path);
        }
        Message(m_window, QMessageBox::Warning,
                tr("The scene was not opened.\n\n%1").arg(messageOf(loaded.error(), path)))
            .exec();
        return false;
    }
    addRecentFile(path);
    adopt(std::move(loaded->scene), QFileInfo(path).absoluteFilePath(), loaded->hadComments);
    showWarnings(loaded->warnings);
    return true;
}

void SceneFiles::showWarnings(std::span<const Problem> warnings) {
    constexpr int mostShown = 4;
    QStringList lines;
    for (const Problem& warning : warnings) {
        lines << toQt(warning.message());
    }
    if (lines.empty()) {
        return;
    }
    Message message(m_window, QMessageBox::Information,
                    tr("%1 is open, but look at this:\n\n%2").arg(displayName(), lines.mid(0, mostShown).join("\n\n")));
    if (lines.size() > mostShown) {
        message.setDetailedText(lines.join('\n'));
    }
    message.exec();
}

bool SceneFiles::openWithDialog() {
    const QString path = QFileDialog::getOpenFileName(m_window, tr("Open a scene"), folder(),
                                                      tr("Graze scenes (*.graze);;All files (*)"));
    return !path.isEmpty() && open(path);
}

bool SceneFiles::save() {
    return m_path.isEmpty() ? saveWithDialog() : saveAs(m_path);
}

bool SceneFiles::saveWithDialog() {
    QFileDialog dialog(m_window, tr("Save the scene"), folder(), tr("Graze scenes (*.graze)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("graze");
    dialog.selectFile(m_path.isEmpty() ? displayName().replace('/', ' ') + ".graze" : displayName());
    return dialog.exec() == QDialog::Accepted && saveAs(dialog.selectedFiles().value(0));
}

bool SceneFiles::mayDropComments() {
    Message question(
        m_window, QMessageBox::Question,
        tr("%1 has comments, and saving drops them. To keep them, save under another name.").arg(displayName()),
        QMessageBox::Save | QMessageBox::Cancel);
    return question.exec() == QMessageBox::Save;
}

bool SceneFiles::saveAs(const QString& path) {
    finishTyping();
    m_document.cancelGesture();
    if (m_hasComments && QFileInfo(path) == QFileInfo(m_path) && !mayDropComments()) {
        return false;
    }
    if (const Result<void> written = whileBusy([&] { return saveScene(m_document.scene(), toPath(path)); }); !written) {
        Message(m_window, QMessageBox::Warning,
                tr("The scene was not saved. It is still open, with all your work.\n\n%1")
                    .arg(messageOf(written.error(), path)))
            .exec();
        return false;
    }
    m_path = QFileInfo(path).absoluteFilePath();
    m_hasComments = false;
    m_document.history().setClean();
    addRecentFile(m_path);
    emit pathChanged();
    emit saved();
    return true;
}

bool SceneFiles::mayDiscard() {
    finishTyping();
    if (m_document.history().isClean()) {
        return true;
    }
    Message question(m_window, QMessageBox::Question, tr("Save the changes to %1?").arg(displayName()),
                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    question.button(QMessageBox::Discard)->setText(tr("&Don't save"));
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace graze::ui
