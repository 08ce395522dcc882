#include "importing/source_actions.h"

#include "canvas/canvas.h"
#include "importing/level_import.h"
#include "workbench/scene_files.h"

namespace graze::ui {

SourceActions::SourceActions(Document& document, SceneFiles& files, Notices& notices, Canvas& canvas)
    : m_export(document, files, notices, canvas),
      exportLevel({tr("Export &collision…"),
                   {QKeySequence("Ctrl+Shift+E")},
                   nullptr,
                   tr("For a game, as JSON, Lua or a Godot scene; or for Tiled, or as CSV.")},
                  [this] { m_export.ask(); }),
      exportAgain({tr("Export agai&n"), {QKeySequence("F7")}}, [this] { m_export.repeat(); }),
      importSettings({tr("&Import settings…"), {QKeySequence("Ctrl+I")}},
                     [&] { changeImport(document, files.source(), canvas); }),
      importAgain({tr("Import a&gain")}, [&files] { files.source().refresh(); }),
      revert({tr("Re&vert to source"),
              {},
              nullptr,
              tr("Takes back your edits of the selected imported objects or, with none selected, of all.")},
             [&files] { files.source().revert(); }),
      detach({tr("&Detach from source"),
              {},
              nullptr,
              tr("Makes all that was imported this scene's own. It no longer follows the file.")},
             [&files] { files.source().detach(); }) {
    const auto refresh = [this, &files] {
        enableIf({&importSettings, &importAgain, &revert, &detach}, files.source().link().has_value(),
                 tr("This scene was not imported from another program's file."));
    };
    QObject::connect(&files.source(), &SourceFollower::changed, &importSettings, refresh);
    refresh();
}

} // namespace graze::ui
