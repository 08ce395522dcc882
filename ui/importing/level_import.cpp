#include "importing/level_import.h"

#include "common/text.h"
#include "common/waiting.h"
#include "formats/common/files.h"
#include "formats/import/level_switch.h"
#include "formats/import/merge.h"
#include "formats/level_file.h"
#include "formats/shared_player.h"
#include "importing/import_dialog.h"
#include "importing/picture_import.h"
#include "tools/tool_box.h"
#include "workbench/actions/clipboard_actions.h"
#include "workbench/scene_files.h"

#include <QFileInfo>

namespace graze::ui {

void offerNextStep(const Imported& imported, ToolBox& tools) {
    const Scene& scene = imported.loaded.scene;
    if (hasPlayer(scene)) {
        if (tools.current() == ToolKind::Thing) { // The room before may have been waiting for its player.
            tools.choose(ToolKind::Select);
        }
        tools.setHint(Text::tr("F5 plays. Save the level in its own editor, and it changes here too."));
        return;
    }
    const auto add = [report = imported.loaded.report, hero = imported.sharedPlayer](Draft& draft, Vec2 centre, Vec2) {
        placePlayer(draft.scene, *report, centre + Vec2{0, report->playerSize.y / 2});
        draft.selection = {{firstPlayerIn(draft.scene, false).value()}};
        if (hero) {
            wearPlayer(draft.scene, *hero);
        }
    };
    tools.chooseThing({Text::tr("player"),
                       {},
                       add,
                       standsOnFloors(imported.loaded.report->motion) ? Placing::OnFloor : Placing::Free});
    tools.setHint(Text::tr("Click where the player should start. Then F5 plays."));
}

void importWithDialog(const QString& path, Document& document, SceneFiles& files, ToolBox& tools, QWidget* window) {
    ImportDialog dialog(window, QFileInfo(path).fileName(), {},
                        [path](const ImportOptions& options, const Progress& progress) {
                            return loadLevel(toPath(path), options, progress).and_then([](LoadedScene loaded) {
                                return loaded.report ? Result<LoadedScene>(std::move(loaded))
                                                     : failure({}, "the file has become a scene. Open it again.");
                            });
                        });
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const Imported result = dialog.result();
    if (!files.startImported(result, path)) {
        return;
    }
    if (dialog.hasChanges()) {
        document.history().resetClean();
    }
    offerNextStep(result, tools);
}

void changeImport(Document& document, SourceFollower& source, Canvas& canvas) {
    document.cancelGesture();
    Scene scene = document.scene();
    const SourceLink link = source.link().value();
    if (source.report() ? source.report()->map.isPicture : hasExtension(pathOf(link.path), ".png")) {
        changePicture(document, source, canvas);
        return;
    }
    ImportOptions first = link.options;
    first.playerFrom = scene.playerFrom.empty() ? "" : pathText(playerPathOf(scene));
    scene.playerFrom.clear(); // The dialog links it anew.
    ImportDialog dialog(canvas.window(), toQt(pathText(sourcePathOf(scene, link).filename())), first,
                        [scene, link](const ImportOptions& options, const Progress& progress) {
                            SourceLink changed = link;
                            changed.options = options;
                            return importSource(scene, changed, progress).and_then([&](LoadedScene fresh) {
                                return mergeImport(scene, changed, std::move(fresh));
                            });
                        });
    if (dialog.exec() == QDialog::Accepted) {
        source.replace(Text::tr("Change the import"), dialog.result());
        if (source.link().value().options.level != link.options.level) {
            canvas.fit();
        }
    }
}

void pasteGrid(const std::string& text, ClipboardActions& clipboard, QWidget* window) {
    const auto import = [text](const ImportOptions& options, const Progress& progress) {
        return importLevel(text, "pasted.csv", options, progress);
    };
    auto read = waitFor(Text::tr("Paste"), [import](const Progress& progress) { return import({}, progress); });
    if (!read) {
        return;
    }
    Result<LoadedScene>& grid = *read;
    if (grid && grid->report->map.tiles.size() > 1) { // Only the user knows what the numbers mean.
        ImportDialog dialog(window, Text::tr("the pasted grid"), {}, import, false);
        if (dialog.exec() != QDialog::Accepted) {
            return;
        }
        grid = dialog.result().loaded;
    }
    if (grid && !grid->scene.layers.empty()) {
        clipboard.pasteAsStamp(grid->scene);
    } else {
        clipboard.warnOfNothingToPaste();
    }
}

} // namespace graze::ui
