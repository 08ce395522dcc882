#include "common/action.h"

#include "common/theme.h"

#include <QActionGroup>
#include <QSettings>

namespace graze::ui {
namespace {

QString switchKey(const char* setting) {
    return QString("switches/") + setting;
}

} // namespace

Action::Action(const ActionSpec& spec) : QAction(spec.text) {
    setShortcuts(spec.keys);
    if (spec.icon != nullptr) {
        setIcon(ui::icon(spec.icon));
    }
    const QString keys = spec.keys.empty() ? "" : "  (" + spec.keys.front().toString(QKeySequence::NativeText) + ")";
    setToolTip(iconText() + keys + (spec.tip.isEmpty() ? "" : "\n" + spec.tip));
}

Action::Action(const ActionSpec& spec, const std::function<void()>& act) : Action(spec) {
    connect(this, &QAction::triggered, this, act);
}

Toggle::Toggle(const ActionSpec& spec, bool initially, const std::function<void(bool)>& apply) : Action(spec) {
    setCheckable(true);
    setIconVisibleInMenu(false);
    setChecked(initially);
    connect(this, &QAction::toggled, this, apply);
}

Switch::Switch(const char* setting, const ActionSpec& spec, bool initially, const std::function<void(bool)>& apply)
    : Toggle(spec, QSettings().value(switchKey(setting), initially).toBool(), apply) {
    connect(this, &QAction::toggled, this, [key = switchKey(setting)](bool on) { QSettings().setValue(key, on); });
    apply(isChecked());
}

QAction& addChoice(QActionGroup& group, const ActionSpec& spec, const std::function<void()>& act) {
    auto* action = new Action(spec, act);
    action->setParent(&group);
    action->setCheckable(true);
    return *group.addAction(action);
}

void setAllEnabled(std::initializer_list<QAction*> actions, bool enabled) {
    for (QAction* action : actions) {
        action->setEnabled(enabled);
    }
}

} // namespace graze::ui
