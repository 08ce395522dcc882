#include "importing/source_actions.h"

#include "formats/format_texts.h"
#include "importing/level_export.h"
#include "importing/level_import.h"
#include "workbench/scene_files.h"

namespace graze::ui {

SourceActions::SourceActions(Document& document, SceneFiles& files, Notices& notices, QWidget* window)
    : exportLevel({tr("Export to &%1…").arg(toQt(formatNames(&Format::isExported)))},
                  [&, window] { exportLevelWithDialog(document, files, notices, window); }),
      importSettings({tr("&Import settings…"), {QKeySequence("Ctrl+I")}},
                     [&, window] { changeImport(document, files.source(), window); }),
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
        setAllEnabled({&importSettings, &importAgain, &revert, &detach}, files.source().link().has_value());
    };
    QObject::connect(&files.source(), &SourceFollower::changed, &importSettings, refresh);
    refresh();
}

} // namespace graze::ui
