#include "window/scene_files.h"

#include "io/files.h"
#include "io/scene_file.h"
#include "window/message.h"
#include "window/recent_files.h"

#include <QApplication>
#include <QBuffer>
#include <QFileDialog>

namespace graze::ui {
namespace {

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

SceneFiles::SceneFiles(Document& document, QWidget* window) : m_document(document), m_window(window) {
    connect(&m_watch, &FileWatch::changed, this, &SceneFiles::followOutsideChange);
}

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
    m_watch.watch(path);
    m_brokenOnDisk = false;
    m_hadNoEdits.reset();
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
        Message(m_window, tr("The scene was not opened.\n\n%1").arg(messageOf(loaded.error(), path))).exec();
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
    Message message(m_window,
                    tr("%1 is open, but look at this:\n\n%2").arg(displayName(), lines.mid(0, mostShown).join("\n\n")));
    if (lines.size() > mostShown) {
        message.setDetailedText(lines.join('\n'));
    }
    message.exec();
}

bool SceneFiles::recover(const QString& copy, const QString& origin) {
    Result<LoadedScene> loaded = loadScene(toPath(copy));
    if (!loaded) {
        Message(m_window, tr("The work was not recovered.\n\n%1").arg(messageOf(loaded.error(), copy))).exec();
    }
    if (!loaded || !mayDiscard()) {
        return false;
    }
    adopt(std::move(loaded->scene), origin, loadScene(toPath(origin)).map(&LoadedScene::hadComments).value_or(false));
    m_document.history().resetClean();
    return true;
}

/// A reload is an edit like any other, so undo brings back what was here before it.
void SceneFiles::followOutsideChange() {
    if (QApplication::activeModalWidget() != nullptr || m_document.hasGesture()) {
        m_watch.askAgainSoon();
        return;
    }
    m_watch.watch(m_path);
    const Result<LoadedScene> loaded = loadScene(toPath(m_path));
    const bool edited = !m_document.history().isClean();
    m_document.history().resetClean(); // Whatever follows, what is here is no longer what is on disk.
    if (!loaded) {
        emit warned(tr("Not reloaded: %1").arg(toQt(loaded.error().message(displayName().toStdString()))));
        m_brokenOnDisk = QFileInfo::exists(m_path);
        m_hadNoEdits = edited ? m_hadNoEdits : std::optional(m_document.scene());
        return;
    }
    m_brokenOnDisk = false;
    const bool untouched = !edited || m_hadNoEdits == m_document.scene() || loaded->scene == m_document.scene();
    m_hasComments = loaded->hadComments;
    if (untouched ||
        Message(m_window,
                tr("Another program has changed %1, and you have unsaved edits here. Undo can take back a reload.")
                    .arg(displayName()),
                QMessageBox::Yes | QMessageBox::No)
                .naming(QMessageBox::Yes, tr("&Reload"))
                .naming(QMessageBox::No, tr("&Keep my edits"))
                .exec() == QMessageBox::Yes) {
        m_document.edit(tr("Reload"), [&](Draft& draft) { draft = {loaded->scene, {}}; });
        m_document.history().setClean();
        emit reported(tr("Reloaded %1, which another program changed").arg(displayName()));
    }
}

bool SceneFiles::mayOverwriteOutsideChange() {
    if (!QFileInfo::exists(m_path) || (!m_brokenOnDisk && !m_watch.hasChanged())) {
        return true;
    }
    return Message(m_window,
                   tr("Another program has changed %1 since it was read. Saving replaces those changes.")
                       .arg(displayName()),
                   QMessageBox::Save | QMessageBox::Cancel)
               .exec() == QMessageBox::Save;
}

bool SceneFiles::exportPicture(const QPixmap& picture) {
    QFileDialog dialog(m_window, tr("Export the canvas"), folder(), tr("PNG images (*.png)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("png");
    dialog.selectFile(QFileInfo(displayName().replace('/', ' ')).completeBaseName() + ".png");
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    const QString path = dialog.selectedFiles().value(0);
    QBuffer bytes;
    picture.save(&bytes, "PNG");
    if (const Result<void> written = writeFileAtomically(toPath(path), bytes.data().toStdString()); !written) {
        Message(m_window, tr("The picture was not saved.\n\n%1").arg(messageOf(written.error(), path))).exec();
        return false;
    }
    emit reported(tr("Exported %1").arg(QFileInfo(path).fileName()));
    return true;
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
        m_window,
        tr("%1 has comments, and saving drops them. To keep them, save under another name.").arg(displayName()),
        QMessageBox::Save | QMessageBox::Cancel);
    return question.exec() == QMessageBox::Save;
}

bool SceneFiles::saveAs(const QString& path) {
    finishTyping();
    m_document.cancelGesture();
    emit reported({});
    if (QFileInfo(path) == QFileInfo(m_path) &&
        (!mayOverwriteOutsideChange() || (m_hasComments && !mayDropComments()))) {
        return false;
    }
    if (const Result<void> written = whileBusy([&] { return saveScene(m_document.scene(), toPath(path)); }); !written) {
        Message(m_window, tr("The scene was not saved. It is still open, with all your work.\n\n%1")
                              .arg(messageOf(written.error(), path)))
            .exec();
        return false;
    }
    m_path = QFileInfo(path).absoluteFilePath();
    m_hasComments = false;
    m_brokenOnDisk = false;
    m_hadNoEdits.reset();
    m_watch.watch(m_path);
    m_document.history().setClean();
    addRecentFile(m_path);
    emit pathChanged();
    emit reported(tr("Saved %1").arg(displayName()));
    return true;
}

bool SceneFiles::mayDiscard() {
    finishTyping();
    if (m_document.history().isClean()) {
        return true;
    }
    Message question(m_window, tr("Save the changes to %1?").arg(displayName()),
                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    const int answer = question.naming(QMessageBox::Discard, tr("&Don't save")).exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace graze::ui
