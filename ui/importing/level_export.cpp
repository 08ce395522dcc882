#include "importing/level_export.h"

#include "common/message.h"
#include "common/text.h"
#include "common/waiting.h"
#include "formats/common/files.h"
#include "formats/formats.h"
#include "workbench/notices.h"
#include "workbench/scene_files.h"

#include <QDir>
#include <QSettings>

namespace graze::ui {
namespace {

bool mayReplaceSource(const QString& name, QWidget* window) {
    Message question(window,
                     Text::tr("%1 is this scene's source, or a file that it uses. An export holds only collision, and "
                              "a CSV file only the "
                              "active layer, with numbers of its own. All else in that file would be lost.")
                         .arg(name),
                     QMessageBox::Yes | QMessageBox::Cancel);
    question.setDefaultButton(QMessageBox::Cancel);
    return question.naming(QMessageBox::Yes, Text::tr("&Replace the source")).exec() == QMessageBox::Yes;
}

} // namespace

LevelExport::LevelExport(const Document& document, SceneFiles& files, Notices& notices, QWidget& canvas)
    : m_document(document), m_files(files), m_notices(notices), m_canvas(canvas) {
    connect(&document, &Document::wasReset, this, [this] { m_last.reset(); });
    connect(&files, &SceneFiles::pathChanged, this, &LevelExport::remember);
}

QString LevelExport::settingsKey() const {
    return "exports/" + m_files.path().toUtf8().toPercentEncoding();
}

void LevelExport::remember() const {
    if (m_last && !m_files.path().isEmpty()) {
        QSettings().setValue(settingsKey(), QStringList{m_last->path, QString::number(m_last->godot)});
    }
}

std::optional<ExportTarget> LevelExport::last() const {
    const QStringList kept = m_files.path().isEmpty() ? QStringList() : QSettings().value(settingsKey()).toStringList();
    return m_last || kept.size() != 2 ? m_last : ExportTarget{kept[0], kept[1].toInt()};
}

bool LevelExport::mayWrite(const QString& path) const {
    const std::optional<SourceLink>& link = m_files.source().link();
    const QString name = QFileInfo(path).fileName();
    if (m_files.source().uses(path) || (link && isSameFile(sourcePathOf(m_document.scene(), *link), toPath(path)))) {
        return mayReplaceSource(name, m_canvas.window());
    }
    return !QFileInfo::exists(path) || path == last().value_or(ExportTarget()).path ||
           Message(m_canvas.window(), Text::tr("%1 is there already. Replace it?").arg(name),
                   QMessageBox::Yes | QMessageBox::Cancel)
                   .naming(QMessageBox::Yes, Text::tr("&Replace"))
                   .exec() == QMessageBox::Yes;
}

void LevelExport::ask() {
    const QString name = QFileInfo(m_files.displayName().replace('/', ' ')).completeBaseName() + "-collision.json";
    ExportDialog dialog(m_canvas.window(), m_document.settledScene(),
                        last().value_or(ExportTarget{QDir(m_files.folder()).filePath(name)}),
                        [this](const QString& path) { return mayWrite(path); });
    if (dialog.exec() == QDialog::Accepted) {
        write(dialog.target());
    }
}

void LevelExport::repeat() {
    const std::optional<ExportTarget> target = last();
    if (!target || writerFor(toPath(target->path), &Format::isExported) == nullptr) {
        ask();
    } else if (mayWrite(target->path)) {
        write(*target);
    }
}

void LevelExport::write(const ExportTarget& target) {
    const QString name = QFileInfo(target.path).fileName();
    const auto work = [scene = m_document.settledScene(), layer = m_document.gridLayer().id, path = toPath(target.path),
                       godot = target.godot](const Progress& progress) {
        return writerFor(path, &Format::isExported)->write({scene, path, layer, godot}, progress);
    };
    const auto written = waitForWriting(Text::tr("Exporting %1").arg(name), work);
    if (!written) {
        return;
    }
    if (const Result<std::string>& note = *written) {
        m_last = target;
        remember();
        m_notices.report(Text::tr("Exported %1. %2").arg(name, toQt(*note)).trimmed());
    } else {
        const std::string place = QDir::toNativeSeparators(target.path).toStdString();
        Message(m_canvas.window(), Text::tr("The level was not exported.\n\n%1").arg(toQt(note.error().message(place))))
            .exec();
    }
}

} // namespace graze::ui
