#include "workbench/actions/player_actions.h"

#include "workbench/player_follower.h"
#include "workbench/scene_editor.h"
#include "workbench/scene_files.h"

#include <QFileDialog>

namespace graze::ui {

PlayerActions::PlayerActions(Document& document, SceneEditor& editor, PlayerFollower& follower, const SceneFiles& files,
                             QWidget* window)
    : tune({tr("&Tune the player"),
            {QKeySequence("Ctrl+U")},
            nullptr,
            tr("Sliders and presets, which leave the keys to the game")},
           false, [](bool) {}),
      takeFrom(
          {tr("Take the player &from…"), {}, nullptr, tr("Follow the shape and the motion of another scene's player")},
          [&follower, &files, window] {
              const QString path = QFileDialog::getOpenFileName(window, tr("Take the player from"), files.folder(),
                                                                tr("Graze scenes (*.graze)"));
              if (!path.isEmpty()) {
                  follower.link(path);
              }
          }),
      keep({tr("&Keep the player as it is"), {}, nullptr, tr("Stop following the other scene")},
           [&editor] { editor.edit(tr("Keep the player"), [](Draft& draft) { draft.scene.playerFrom.clear(); }); }) {
    tune.setIconText(tr("Tune"));
    const auto follow = [this, &document] {
        enableIf({&takeFrom}, !document.isTrace(), traceIsReadOnly());
        enableIf({&keep}, !document.isTrace() && !document.scene().playerFrom.empty(),
                 tr("The player follows no other scene."));
    };
    QObject::connect(&document, &Document::sceneChanged, &keep, follow);
    QObject::connect(&document, &Document::isTraceChanged, &keep, follow);
    follow();
}

} // namespace graze::ui
