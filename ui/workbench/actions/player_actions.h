#pragma once

#include "common/action.h"

#include <QCoreApplication>

namespace graze::ui {

class Document;
class PlayerFollower;
class SceneEditor;
class SceneFiles;

/// Tuning the player, and sharing it among levels.
class PlayerActions {
    Q_DECLARE_TR_FUNCTIONS(PlayerActions)

public:
    PlayerActions(Document& document, SceneEditor& editor, PlayerFollower& follower, const SceneFiles& files,
                  QWidget* window);

    Toggle tune; ///< The window shows the panel.
    Action takeFrom;
    Action keep;
};

} // namespace graze::ui
