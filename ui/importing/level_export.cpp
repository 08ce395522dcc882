#include "importing/level_export.h"

#include "common/message.h"
#include "common/text.h"
#include "common/waiting.h"
#include "formats/common/files.h"
#include "formats/format_texts.h"
#include "workbench/notices.h"
#include "workbench/scene_files.h"

#include <QFileDialog>

namespace graze::ui {
namespace {

bool mayReplaceSource(const Scene& scene, const std::optional<SourceLink>& link, const std::filesystem::path& path,
                      QWidget* window) {
    if (!link || !isSameFile(sourcePathOf(scene, *link), path)) {
        return true;
    }
    Message question(window,
                     Text::tr("%1 is this scene's source. An export holds only collision, and a CSV file only the "
                              "active layer, with numbers of its own. All else in that file would be lost.")
                         .arg(toQt(pathText(path.filename()))),
                     QMessageBox::Yes | QMessageBox::Cancel);
    question.setDefaultButton(QMessageBox::Cancel);
    return question.naming(QMessageBox::Yes, Text::tr("&Replace the source")).exec() == QMessageBox::Yes;
}

/// Returns the message for the status bar.
Result<std::string> exportAs(const std::filesystem::path& path, const Scene& scene, const std::string& layer,
                             const Progress& progress) {
    if (const FormatWriter* writer = writerFor(path, &Format::isExported)) {
        return writer->write({scene, path, layer}, progress);
    }
    return failure({}, "Graze does not export files of this kind. End the name in " +
                           writtenExtensions(&Format::isExported) + ".");
}

} // namespace

void exportLevelWithDialog(const Document& document, SceneFiles& files, Notices& notices, QWidget* window) {
    QStringList suffixes;
    QStringList filters;
    for (const FormatWriter* writer : writersOf(&Format::isExported)) {
        suffixes.append(toQt(writer->extension.substr(1)));
        filters.append(toQt(fileFilter(*writer)));
    }
    QFileDialog dialog(window, Text::tr("Export the level"), files.folder(), filters.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffixes.front());
    dialog.selectFile(QFileInfo(files.displayName().replace('/', ' ')).completeBaseName() + "-collision");
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& filter) { dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const std::filesystem::path path = toPath(dialog.selectedFiles().value(0));
    if (!mayReplaceSource(document.scene(), files.source().link(), path, window)) {
        return;
    }
    const auto written =
        waitForWriting(Text::tr("Exporting %1").arg(toQt(pathText(path.filename()))),
                       [scene = document.settledScene(), layer = document.gridLayer().id,
                        path](const Progress& progress) { return exportAs(path, scene, layer, progress); });
    if (!written) {
        return;
    }
    if (const Result<std::string>& note = *written) {
        notices.report(Text::tr("Exported %1. %2").arg(toQt(pathText(path.filename())), toQt(*note)).trimmed());
    } else {
        Message(window, Text::tr("The level was not exported.\n\n%1").arg(toQt(note.error().message(pathText(path)))))
            .exec();
    }
}

} // namespace graze::ui
