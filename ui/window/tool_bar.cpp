#include "window/actions.h"
#include "window/menus.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace graze::ui {
namespace {

QToolButton& addButton(QToolBar& bar, QAction& action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly) {
    auto* button = new QToolButton;
    button->setDefaultAction(&action);
    button->setToolButtonStyle(style);
    button->setIconSize(bar.iconSize());
    button->setFocusPolicy(Qt::TabFocus);
    bar.addWidget(button);
    return *button;
}

void addButtons(QToolBar& bar, const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        addButton(bar, *action);
    }
}

void addMenuButton(QToolBar& bar, const QMenu& menu, Qt::ToolButtonStyle style) {
    addButton(bar, *menu.menuAction(), style).setPopupMode(QToolButton::InstantPopup);
}

void addSplitButton(QToolBar& bar, QAction& action, QMenu& menu, Qt::ToolButtonStyle style) {
    QToolButton& button = addButton(bar, action, style);
    button.setMenu(&menu);
    button.setPopupMode(QToolButton::MenuButtonPopup);
}

} // namespace

void fillToolBar(QToolBar& bar, Actions& actions, const Menus& menus) {
    for (const QList<QAction*>& group : actions.tools.groups()) {
        if (!bar.actions().empty()) {
            bar.addSeparator();
        }
        addButtons(bar, group);
    }
    addMenuButton(bar, menus.snapping, Qt::ToolButtonIconOnly);
    bar.addSeparator();
    RunActions& run = actions.run;
    addButtons(bar, {&run.stop, &run.stepBack, &run.play, &run.step, &run.stepInto});
    addMenuButton(bar, menus.speed, Qt::ToolButtonTextOnly);
    bar.addSeparator();
    addSplitButton(bar, actions.debug.breakOnContact, menus.breaks, Qt::ToolButtonTextBesideIcon);
    addMenuButton(bar, menus.method, Qt::ToolButtonTextOnly);
    addMenuButton(bar, menus.overlays, Qt::ToolButtonIconOnly);
    addSplitButton(bar, actions.beep, menus.volume, Qt::ToolButtonIconOnly);
}

} // namespace graze::ui
