#pragma once

#include <QAction>

#include <functional>

// An action is a member of the class for its job, and has no default constructor, so one that is misspelt or never
// described does not compile. Menus, tool bars and tests name the member.

namespace graze::ui {

struct ActionSpec {
    QString text;
    QList<QKeySequence> keys = {};
    const char* icon = nullptr;
    QString tip = {}; ///< The tool tip's second line.
};

class Action : public QAction {
public:
    Action(const ActionSpec& spec, const std::function<void()>& act);

    /// For an action whose effect is in a panel: the window connects it.
    explicit Action(const ActionSpec& spec);
};

/// A check mark. `apply` is called at each change.
class Toggle : public Action {
public:
    Toggle(const ActionSpec& spec, bool initially, const std::function<void(bool)>& apply);
};

/// A check mark that is remembered under the name `setting`. `apply` is called at once, and at each change.
class Switch : public Toggle {
public:
    Switch(const char* setting, const ActionSpec& spec, bool initially, const std::function<void(bool)>& apply);
};

/// Adds a checkable action, which `group` owns.
QAction& addChoice(QActionGroup& group, const ActionSpec& spec, const std::function<void()>& act);

/// Disables the actions for the reason `why`, which is shown to whoever tries one. With none it enables them.
void setObstacle(std::initializer_list<QAction*> actions, const QString& why);

/// The same, with the reason `otherwise` unless they `canAct`.
inline void enableIf(std::initializer_list<QAction*> actions, bool canAct, const QString& otherwise) {
    setObstacle(actions, canAct ? QString() : otherwise);
}

/// Why an action is disabled.
[[nodiscard]] QString obstacleOf(const QAction& action);

/// The obstacle of all that edits or plays a scene, while a trace is on show.
[[nodiscard]] QString traceIsReadOnly();

} // namespace graze::ui
