#include "workbench/scene_files.h"

#include "common/message.h"
#include "common/waiting.h"
#include "formats/common/files.h"
#include "formats/format_texts.h"
#include "formats/level_file.h"
#include "workbench/recent_files.h"

#include <QApplication>
#include <QFileDialog>

namespace graze::ui {
namespace {

std::optional<Result<Imported>> waitForLevel(const QString& title, const QString& path) {
    return waitFor(title.arg(QFileInfo(path).fileName()),
                   [path](const Progress& progress) { return loadLevel(toPath(path), {}, progress).map(withArt); });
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

SceneFiles::SceneFiles(Document& document, Jobs& jobs, QWidget* window)
    : m_document(document), m_window(window), m_source(document, jobs) {
    connect(&m_source, &SourceFollower::reported, this, &SceneFiles::reported);
    connect(&m_source, &SourceFollower::warned, this, &SceneFiles::warned);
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

void SceneFiles::adopt(Imported imported, const QString& path) {
    m_path = path;
    m_hasComments = imported.loaded.hadComments;
    m_watch.watch(path);
    m_isUnseenOnDisk = false;
    m_hadNoEdits.reset();
    m_source.open(std::move(imported));
    emit pathChanged();
}

bool SceneFiles::start(const Scene& scene) {
    if (!mayDiscard()) {
        return false;
    }
    adopt({{scene}}, {});
    return true;
}

/// `refusal` is what to say before the cause, if it fails.
std::optional<Imported> SceneFiles::load(const QString& path, const QString& refusal) {
    std::optional<Result<Imported>> loaded = waitForLevel(tr("Opening %1"), path);
    if (loaded && !*loaded) {
        if (!QFileInfo::exists(path)) {
            forgetRecentFile(path);
        }
        Message(m_window, refusal + "\n\n" + messageOf(loaded->error(), path)).exec();
    }
    return loaded && *loaded ? std::optional(std::move(**loaded)) : std::nullopt;
}

bool SceneFiles::open(const QString& path) {
    if (isTracePath(toPath(path))) {
        emit traceWanted(path);
        return true;
    }
    if (formatNamed(toPath(path)) == &Formats::picture &&
        QFileInfo(path).isFile()) { // Its dialog may have to ask for a background.
        emit pictureWanted(path);
        return true;
    }
    // The file is read first, so that a bad one raises no question, and again if the answer was to save over it.
    const QString refusal = tr("The scene was not opened.");
    std::optional<Imported> opened = load(path, refusal);
    if (opened && opened->loaded.report && opened->loaded.report->path == toPath(path)) {
        opened->loaded.report->map.isPicture ? emit pictureWanted(path) : emit importWanted(path);
        return true;
    }
    const bool edited = !m_document.history().isClean();
    if (!opened || !mayDiscard()) {
        return false;
    }
    if (edited && m_document.history().isClean()) {
        opened = load(path, refusal);
    }
    if (!opened) {
        return false;
    }
    addRecentFile(path);
    const std::vector<Problem> warnings = opened->loaded.warnings;
    adopt(std::move(*opened), QFileInfo(path).absoluteFilePath());
    showWarnings(warnings);
    return true;
}

/// The scene gets no path, so that saving never writes over the source.
bool SceneFiles::startImported(Imported imported, const QString& source) {
    if (!mayDiscard()) {
        return false;
    }
    addRecentFile(source);
    adopt(std::move(imported), {});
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

bool SceneFiles::recover(const QString& copy, const QString& origin, bool hasChanged) {
    std::optional<Imported> kept = load(copy, tr("The work was not recovered."));
    if (!kept || !mayDiscard()) {
        return false;
    }
    const auto hasComments = [origin](const Progress& progress) {
        return loadScene(toPath(origin), progress).map(&LoadedScene::hadComments).value_or(false);
    };
    kept->loaded.hadComments = waitFor(tr("Opening %1").arg(QFileInfo(origin).fileName()), hasComments).value_or(false);
    adopt(std::move(*kept), origin);
    m_isUnseenOnDisk = hasChanged;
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
    const Result<Imported> fresh =
        waitForLevel(tr("Reloading %1"), m_path).value_or(failure({}, tr("you cancelled it.").toStdString()));
    const Result<LoadedScene> loaded = fresh.map(&Imported::loaded);
    const bool edited = !m_document.history().isClean();
    m_document.history().resetClean(); // Whatever follows, what is here is no longer what is on disk.
    if (!loaded) {
        emit warned(tr("Not reloaded: %1").arg(toQt(loaded.error().message(displayName().toStdString()))));
        m_isUnseenOnDisk = QFileInfo::exists(m_path);
        m_hadNoEdits = edited ? m_hadNoEdits : std::optional(m_document.scene());
        return;
    }
    m_isUnseenOnDisk = false;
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
        m_source.replace(tr("Reload"), *fresh);
        m_document.history().setClean();
        emit reported(tr("Reloaded %1, which another program changed").arg(displayName()));
    }
}

int SceneFiles::askAboutOutsideChange() {
    if (!QFileInfo::exists(m_path) || (!m_isUnseenOnDisk && !m_watch.hasChanged())) {
        return QMessageBox::Save;
    }
    return Message(m_window,
                   tr("Another program has changed %1 since it was read. Saving replaces those changes.")
                       .arg(displayName()),
                   QMessageBox::Save | QMessageBox::SaveAll | QMessageBox::Cancel)
        .naming(QMessageBox::Save, tr("&Replace them"))
        .naming(QMessageBox::SaveAll, tr("Save &as…"))
        .exec();
}

bool SceneFiles::openWithDialog() {
    QStringList filters;
    for (const std::string& filter : openingFilters()) {
        filters.append(toQt(filter));
    }
    filters.append(tr("All files (*)"));
    const QString path = QFileDialog::getOpenFileName(m_window, tr("Open"), folder(), filters.join(";;"));
    return !path.isEmpty() && open(path);
}

bool SceneFiles::save() {
    return m_path.isEmpty() ? saveWithDialog() : saveAs(m_path);
}

bool SceneFiles::saveWithDialog() {
    QFileDialog dialog(m_window, tr("Save the scene"), folder(), toQt(fileFilter(Formats::scene)));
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
    if (QFileInfo(path) == QFileInfo(m_path)) {
        if (const int answer = askAboutOutsideChange(); answer != QMessageBox::Save) {
            return answer == QMessageBox::SaveAll && saveWithDialog();
        }
        if (m_hasComments && !mayDropComments()) {
            return false;
        }
    }
    const auto written = waitForWriting(tr("Saving %1").arg(QFileInfo(path).fileName()),
                                        [scene = m_document.scene(), path](const Progress& progress) {
                                            return saveScene(scene, toPath(path), progress);
                                        });
    if (!written) {
        emit warned(tr("Not saved: you cancelled it. The file is as it was."));
        return false;
    }
    if (!*written) {
        Message(m_window, tr("The scene was not saved. It is still open, with all your work.\n\n%1")
                              .arg(messageOf(written->error(), path)))
            .exec();
        return false;
    }
    m_path = QFileInfo(path).absoluteFilePath();
    m_hasComments = false;
    m_isUnseenOnDisk = false;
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
