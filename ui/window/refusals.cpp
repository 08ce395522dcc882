#include "window/refusals.h"

#include "common/action.h"
#include "common/glue.h"
#include "workbench/notices.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QToolButton>
#include <QToolTip>

namespace graze::ui {
namespace {

QString obstacleAt(const QObject& widget, QPoint at) {
    const QAction* action = nullptr;
    if (const auto* menu = qobject_cast<const QMenu*>(&widget)) {
        action = menu->actionAt(at);
    } else if (const auto* bar = qobject_cast<const QMenuBar*>(&widget)) {
        action = bar->actionAt(at);
    } else if (const auto* button = qobject_cast<const QToolButton*>(&widget)) {
        action = button->defaultAction();
    }
    return action != nullptr ? obstacleOf(*action) : QString();
}

QString obstacleOfKeys(const QMenuBar& bar, const QKeySequence& keys) {
    for (const QMenu* menu : bar.findChildren<QMenu*>()) {
        for (const QAction* action : menu->actions()) {
            if (!action->isEnabled() && action->shortcuts().contains(keys)) {
                return obstacleOf(*action);
            }
        }
    }
    return {};
}

} // namespace

Refusals::Refusals(QMainWindow& window, Notices& notices) : QObject(&window), m_window(window), m_notices(notices) {
    qApp->installEventFilter(this);
}

bool Refusals::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress && watched == &m_window) { // No widget and no shortcut has taken it.
        const QKeySequence keys(static_cast<QKeyEvent*>(event)->keyCombination());
        if (const QString why = obstacleOfKeys(*m_window.menuBar(), keys); !why.isEmpty()) {
            m_notices.warn(why);
        }
    } else if (event->type() == QEvent::MouseButtonRelease) {
        if (const QString why = obstacleAt(*watched, static_cast<QMouseEvent*>(event)->pos()); !why.isEmpty()) {
            m_notices.warn(why);
        }
    } else if (event->type() == QEvent::ToolTip) {
        const auto& help = *static_cast<QHelpEvent*>(event);
        if (const QString why = obstacleAt(*watched, help.pos()); !why.isEmpty()) {
            QToolTip::showText(help.globalPos(), plainToolTip(why), static_cast<QWidget*>(watched));
            return true;
        }
    }
    return false;
}

} // namespace graze::ui
