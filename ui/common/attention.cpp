#include "common/attention.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QMenuBar>

namespace graze::ui {

Attention::Attention() {
    qApp->installEventFilter(this);
}

QWidget* Attention::widget() const {
    const bool counts = m_clicked != nullptr && m_clicked->isVisible() && m_clicked->isActiveWindow();
    return counts ? m_clicked.data() : QApplication::focusWidget();
}

bool Attention::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress && watched->isWidgetType()) {
        auto* widget = static_cast<QWidget*>(watched);
        // A press that is not used goes on to the parents, and a menu acts on what came before it.
        const bool isInnermost = widget->childAt(static_cast<QMouseEvent*>(event)->pos()) == nullptr;
        const bool isMenu = qobject_cast<QMenu*>(widget) != nullptr || qobject_cast<QMenuBar*>(widget) != nullptr;
        m_clicked = isInnermost && !isMenu ? widget : m_clicked.data();
    } else if (event->type() == QEvent::KeyPress && watched->isWidgetType()) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (key.key() != Qt::Key_Shift && key.key() != Qt::Key_F1 && (key.modifiers() & ~Qt::ShiftModifier) == 0 &&
            key.key() != Qt::Key_Control && key.key() != Qt::Key_Meta) {
            m_clicked.clear();
        }
    }
    return false;
}

} // namespace graze::ui
