#include "window/source_menu.h"

#include "common/message.h"
#include "common/waiting.h"
#include "document/clipping.h"
#include "document/object_edits.h"
#include "importing/import_dialog.h"
#include "io/export/exporter.h"
#include "io/files.h"
#include "io/import/merge.h"
#include "io/paths.h"
#include "window/actions.h"

#include <QFileDialog>

namespace graze::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Menus)
};

void changeImport(Editor& editor) {
    editor.document.cancelGesture();
    const Scene scene = editor.document.scene();
    const SourceLink link = editor.files.source().link().value();
    ImportDialog dialog(editor.canvas.window(), toQt(pathText(sourcePathOf(scene, link).filename())), link.options,
                        [scene, link](const ImportOptions& options, const Progress& progress) {
                            SourceLink changed = link;
                            changed.options = options;
                            return importSource(scene, changed, progress).and_then([&](LoadedScene fresh) {
                                return mergeImport(scene, changed, std::move(fresh));
                            });
                        });
    if (dialog.exec() == QDialog::Accepted) {
        editor.files.source().replace(Text::tr("Change the import"), dialog.result());
    }
}

bool mayReplaceSource(Editor& editor, const std::filesystem::path& path) {
    const std::optional<SourceLink>& link = editor.files.source().link();
    if (!link || !isSameFile(sourcePathOf(editor.document.scene(), *link), path)) {
        return true;
    }
    Message question(editor.canvas.window(),
                     Text::tr("%1 is this scene's source. An export holds only collision, and a CSV file only the "
                              "active layer, with numbers of its own. All else in that file would be lost.")
                         .arg(toQt(pathText(path.filename()))),
                     QMessageBox::Yes | QMessageBox::Cancel);
    question.setDefaultButton(QMessageBox::Cancel);
    return question.naming(QMessageBox::Yes, Text::tr("&Replace the source")).exec() == QMessageBox::Yes;
}

/// Returns what there is to say about the file.
Result<std::string> exportAs(const std::filesystem::path& path, const Scene& scene, const std::string& layer,
                             const Progress& progress) {
    if (hasExtension(path, {".csv"})) {
        return exportCsv(scene, layer, path, progress);
    }
    if (hasExtension(path, {".tmx", ".tmj"})) {
        return exportTiled(scene, path, progress).map([] { return std::string(); });
    }
    return failure({}, "Graze does not export files of this kind. End the name in .tmx, .tmj or .csv.");
}

void exportLevel(Editor& editor) {
    const QStringList suffixes{"tmx", "tmj", "csv"};
    const QStringList filters{Text::tr("Tiled map, XML (*.tmx)"), Text::tr("Tiled map, JSON (*.tmj)"),
                              Text::tr("The active layer as CSV (*.csv)")};
    QFileDialog dialog(editor.canvas.window(), Text::tr("Export the level"), editor.files.folder(), filters.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffixes.front());
    dialog.selectFile(QFileInfo(editor.files.displayName().replace('/', ' ')).completeBaseName() + "-collision");
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& filter) { dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const std::filesystem::path path = toPath(dialog.selectedFiles().value(0));
    if (!mayReplaceSource(editor, path)) {
        return;
    }
    const auto written =
        waitForWriting(Text::tr("Exporting %1").arg(toQt(pathText(path.filename()))),
                       [scene = editor.document.settledScene(), layer = editor.document.gridLayer().id,
                        path](const Progress& progress) { return exportAs(path, scene, layer, progress); });
    if (!written) {
        return;
    }
    if (const Result<std::string>& note = *written) {
        emit editor.files.reported(
            Text::tr("Exported %1. %2").arg(toQt(pathText(path.filename())), toQt(*note)).trimmed());
    } else {
        Message(editor.canvas.window(),
                Text::tr("The level was not exported.\n\n%1").arg(toQt(note.error().message(pathText(path)))))
            .exec();
    }
}

void welcomeImport(Editor& editor, const std::shared_ptr<const ImportReport>& report) {
    if (hasPlayer(editor.document.scene())) {
        editor.tools.setHint(Text::tr("F5 plays. Save the level in its own editor, and it changes here too."));
        return;
    }
    editor.tools.chooseThing({Text::tr("player"), {}, [report](Draft& draft, Vec2 centre, Vec2) {
                                  addObject(draft, playerFor(*report, centre + Vec2{0, report->playerSize.y / 2}));
                              }});
    editor.tools.setHint(Text::tr("Click where the player should start. Then F5 plays."));
}

} // namespace

void addSourceActions(QMenu& menu, Editor& editor) {
    SourceFollower& source = editor.files.source();
    QAction* exporting =
        addAction(menu, {"exportLevel", Text::tr("Export to &Tiled or CSV…")}, [&editor] { exportLevel(editor); });
    QObject::connect(menu.findChild<QAction*>("save"), &QAction::enabledChanged, exporting, &QAction::setEnabled);
    menu.addSeparator();
    const QList<QAction*> linked{
        addAction(menu, {"importSettings", Text::tr("&Import settings…"), {QKeySequence("Ctrl+I")}},
                  [&editor] { changeImport(editor); }),
        addAction(menu, {"importAgain", Text::tr("Import a&gain")}, [&source] { source.refresh(); }),
        addAction(menu,
                  {"revert",
                   Text::tr("Re&vert to source"),
                   {},
                   nullptr,
                   Text::tr("Takes back your edits of the selected imported objects or, with none selected, of all.")},
                  [&source] { source.revert(); }),
        addAction(menu,
                  {"detach",
                   Text::tr("&Detach from source"),
                   {},
                   nullptr,
                   Text::tr("Makes all that was imported this scene's own. It no longer follows the file.")},
                  [&source] { source.detach(); })};
    const auto refresh = [linked, &source] {
        for (QAction* action : linked) {
            action->setEnabled(source.link().has_value());
        }
    };
    QObject::connect(&source, &SourceFollower::changed, &menu, refresh);
    refresh();
    QObject::connect(&editor.files, &SceneFiles::imported, &editor,
                     [&editor](const std::shared_ptr<const ImportReport>& report) { welcomeImport(editor, report); });
}

void pasteAsStamp(Editor& editor, const Scene& clipping) {
    editor.document.cancelGesture();
    auto pasted = waitFor(Text::tr("Paste"), [scene = editor.document.scene(), clipping](const Progress&) mutable {
        Stamp stamp = pasteCells(scene, {clipping});
        return std::pair(std::move(scene), std::move(stamp));
    });
    if (pasted) {
        editor.edit(Text::tr("Paste tile types"), [&](Draft& draft) { draft.scene = pasted->first; });
        editor.tools.chooseStamp(std::move(pasted->second));
    }
}

bool pasteGrid(Editor& editor, const std::string& text) {
    const auto import = [text](const ImportOptions& options, const Progress& progress) {
        return importLevel(text, "pasted.csv", options, progress);
    };
    auto read = waitFor(Text::tr("Paste"), [import](const Progress& progress) { return import({}, progress); });
    if (!read) {
        return true;
    }
    Result<LoadedScene>& grid = *read;
    if (grid && grid->report->map.tiles.size() > 1) { // Only the user knows what the numbers mean.
        ImportDialog dialog(editor.canvas.window(), Text::tr("the pasted grid"), {}, import, false);
        if (dialog.exec() != QDialog::Accepted) {
            return true;
        }
        grid = dialog.result().loaded;
    }
    if (!grid || grid->scene.layers.empty()) {
        return false;
    }
    pasteAsStamp(editor, grid->scene);
    return true;
}

} // namespace graze::ui
