#pragma once

#include "common/action.h"
#include "model/scene.h"

#include <QActionGroup>

namespace graze::ui {

class Debugger;
class Document;
class GhostKeeper;
class Notices;
class SceneEditor;

/// Changing a player's collision method, and comparing runs as ghosts.
class WhatIfActions : public QObject {
    Q_OBJECT

public:
    WhatIfActions(const Document& document, SceneEditor& editor, Debugger& debugger, GhostKeeper& ghosts,
                  Notices& notices);

    [[nodiscard]] QAction& of(core::Method method) const { return *methods.actions().at(static_cast<int>(method)); }

    /// Checks the method that the players have, if they agree, and sends `methodShown`.
    void showMethod();

    Action compareMethods;
    Action clearGhosts;
    QActionGroup methods{nullptr};

signals:
    /// `hasChoice`: whether any player takes a method. `name` is empty unless they all have the same.
    void methodShown(bool hasChoice, const QString& name);

private:
    void addMethods(SceneEditor& editor);

    const Document& m_document;
};

} // namespace graze::ui
