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

void setObstacle(std::initializer_list<QAction*> actions, const QString& why) {
    for (QAction* action : actions) {
        action->setProperty("obstacle", why);
        action->setEnabled(why.isEmpty());
    }
}

QString obstacleOf(const QAction& action) {
    return action.isEnabled() ? QString() : action.property("obstacle").toString();
}

QString traceIsReadOnly() {
    return QAction::tr("A trace cannot be edited. Debug ▸ Open this tick as a level makes a scene of it.");
}

} // namespace graze::ui
