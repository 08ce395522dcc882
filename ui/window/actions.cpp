#include "window/actions.h"

#include "common/theme.h"

#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace graze::ui {
namespace {

QAction* makeAction(QMenu& menu, const ActionSpec& spec) {
    QAction* action = menu.addAction(spec.text);
    action->setObjectName(spec.name);
    action->setShortcuts(spec.keys);
    if (spec.icon != nullptr) {
        action->setIcon(icon(spec.icon));
    }
    const QString keys = spec.keys.empty() ? "" : "  (" + spec.keys.front().toString(QKeySequence::NativeText) + ")";
    action->setToolTip(action->iconText() + keys + (spec.tip.isEmpty() ? "" : "\n" + spec.tip));
    action->setData(spec.tip);
    return action;
}

QToolButton* buttonOf(QToolBar& bar, QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName() + "Button");
    button->setToolButtonStyle(style);
    button->setIconSize(bar.iconSize());
    button->setFocusPolicy(Qt::TabFocus);
    bar.addWidget(button);
    return button;
}

} // namespace

QAction* addAction(QMenu& menu, const ActionSpec& spec, const std::function<void()>& act) {
    QAction* action = makeAction(menu, spec);
    QObject::connect(action, &QAction::triggered, action, act);
    return action;
}

QAction* addSwitch(QMenu& menu, const ActionSpec& spec, bool initially, const std::function<void(bool)>& apply) {
    QAction* action = makeAction(menu, spec);
    const QString setting = QString("switches/") + spec.name;
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    action->setChecked(QSettings().value(setting, initially).toBool());
    apply(action->isChecked());
    QObject::connect(action, &QAction::toggled, action, [setting, apply](bool on) {
        QSettings().setValue(setting, on);
        apply(on);
    });
    return action;
}

void fillToolBar(QToolBar& bar, const QObject& menus) {
    const auto action = [&](const char* name) { return menus.findChild<QAction*>(name); };
    const auto addGroup = [&](std::initializer_list<const char*> names) {
        for (const char* name : names) {
            buttonOf(bar, action(name), Qt::ToolButtonIconOnly);
        }
    };
    const auto addMenu = [&](const char* name, Qt::ToolButtonStyle style) {
        QAction* own = menus.findChild<QMenu*>(name)->menuAction();
        buttonOf(bar, own, style)->setPopupMode(QToolButton::InstantPopup);
    };
    const auto addWithMenu = [&](const char* name, const char* menu, Qt::ToolButtonStyle style) {
        QToolButton* button = buttonOf(bar, action(name), style);
        button->setMenu(menus.findChild<QMenu*>(menu));
        button->setPopupMode(QToolButton::MenuButtonPopup);
    };
    addGroup({"select", "rect", "circle", "capsule", "spike", "polygon", "polyline"});
    bar.addSeparator();
    addGroup({"brush", "line", "rectangle", "fill", "erase", "pick", "cells", "stamp"});
    bar.addSeparator();
    addGroup({"ruler"});
    addMenu("snapping", Qt::ToolButtonIconOnly);
    bar.addSeparator();
    addGroup({"stop", "stepBack", "play", "step", "stepInto"});
    addMenu("speed", Qt::ToolButtonTextOnly);
    bar.addSeparator();
    addWithMenu("breakOnContact", "breaks", Qt::ToolButtonTextBesideIcon);
    addMenu("method", Qt::ToolButtonTextOnly);
    addMenu("overlays", Qt::ToolButtonIconOnly);
    addWithMenu("beep", "volume", Qt::ToolButtonIconOnly);
}

} // namespace graze::ui
