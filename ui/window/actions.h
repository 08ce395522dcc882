#pragma once

#include "window/editor.h"

#include <QAction>
#include <QMenu>

class QToolBar;

// The menus, and the tool bar that repeats the most used of their actions. Each action has an object name, by which
// other parts and tests find it.

namespace graze::ui {

struct ActionSpec {
    const char* name;
    QString text;
    QList<QKeySequence> keys = {};
    const char* icon = nullptr;
    QString tip = {}; ///< Says more than the text.
};

QAction* addAction(QMenu& menu, const ActionSpec& spec, const std::function<void()>& act);

/// A check mark that is remembered. `apply` is called at once, and at each change.
QAction* addSwitch(QMenu& menu, const ActionSpec& spec, bool initially, const std::function<void(bool)>& apply);

/// `showWelcome` brings back the page of examples.
void fillFileMenu(QMenu& menu, Editor& editor, const std::function<void()>& showWelcome);
void fillEditMenu(QMenu& menu, Editor& editor);
void fillViewMenu(QMenu& menu, Editor& editor);
void fillToolsMenu(QMenu& menu, Editor& editor);
void fillRunMenu(QMenu& menu, Editor& editor);
void fillDebugMenu(QMenu& menu, Editor& editor);
void fillHelpMenu(QMenu& menu);

/// Takes the actions from the menus under `menus`.
void fillToolBar(QToolBar& bar, const QObject& menus);

/// Opens an example, with its hint over it.
void openExample(Editor& editor, const Scene& scene, const QString& hint);

} // namespace graze::ui
