#include "canvas/canvas.h"

#include <QApplication>
#include <QKeyEvent>

// The canvas's handling of mouse, touch and keys.

namespace graze::ui {

void Canvas::press(QPointF at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    if (m_dragButton != Qt::NoButton) {
        return;
    }
    m_dragButton = button;
    m_lastPointer = at;
    m_panning = button == Qt::MiddleButton || (button == Qt::LeftButton && m_spaceHeld);
    if (!m_panning) {
        m_mode->press({m_camera.toWorld(at), at, button, modifiers});
    }
    refresh();
}

void Canvas::moveTo(QPointF at, Qt::KeyboardModifiers modifiers) {
    const QPointF shift = at - std::exchange(m_lastPointer, at);
    m_hasPointer = true;
    if (m_panning) {
        panBy(shift);
        return;
    }
    m_mode->move({m_camera.toWorld(at), at, m_dragButton, modifiers});
    emit cursorMoved(m_camera.toWorld(at));
    refresh();
}

void Canvas::release(QPointF at, Qt::KeyboardModifiers modifiers) {
    const Qt::MouseButton button = std::exchange(m_dragButton, Qt::NoButton);
    if (!std::exchange(m_panning, false) && button != Qt::NoButton) {
        m_mode->release({m_camera.toWorld(at), at, button, modifiers});
    }
    refresh();
}

void Canvas::letGo() {
    m_dragButton = Qt::NoButton;
    m_panning = false;
    m_spaceHeld = false;
    if (m_mode != nullptr) {
        m_mode->letGo();
    }
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    press(event->position(), event->button(), event->modifiers());
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    m_hasMouse = true;
    moveTo(event->position(), event->modifiers());
    updateItems();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == m_dragButton) {
        release(event->position(), event->modifiers());
    }
}

void Canvas::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120; // eighths of a degree
    zoomBy(std::pow(1.25, event->angleDelta().y() / notch), event->position());
    panBy(QPointF(event->angleDelta().x() / 2.0, 0));
    m_hasMouse = true;
    moveTo(event->position(), event->modifiers());
    event->accept();
}

void Canvas::handleKey(QKeyEvent* event) {
    bool used = m_mode->key(*event);
    if (!used && event->key() == Qt::Key_Space) {
        m_spaceHeld = event->isAutoRepeat() || event->type() == QEvent::KeyPress;
        used = true;
    }
    event->setAccepted(used);
    refresh();
}

void Canvas::focusOutEvent(QFocusEvent* event) {
    letGo();
    refresh();
    QGraphicsView::focusOutEvent(event);
}

/// One finger is the left button. Two pan and pinch, and call off whatever the first had begun.
void Canvas::handleTouch(const QTouchEvent& event) {
    m_hasMouse = false;
    const QList<QEventPoint>& fingers = event.points();
    if (fingers.size() != 1 || event.type() == QEvent::TouchCancel) {
        letGo();
        if (fingers.size() == 2 && event.isUpdateEvent()) {
            const QLineF before(viewport()->mapFromGlobal(fingers[0].globalLastPosition()),
                                viewport()->mapFromGlobal(fingers[1].globalLastPosition()));
            const QLineF now(fingers[0].position(), fingers[1].position());
            panBy(now.center() - before.center());
            zoomBy(before.length() > 0 ? now.length() / before.length() : 1, now.center());
        }
        return;
    }
    const QPointF at = fingers.front().position();
    if (event.type() == QEvent::TouchBegin) {
        setFocus();
        moveTo(at, event.modifiers());
        press(at, Qt::LeftButton, event.modifiers());
    } else if (event.type() == QEvent::TouchEnd) {
        release(at, event.modifiers());
    } else if (m_dragButton != Qt::NoButton) {
        moveTo(at, event.modifiers());
    }
}

bool Canvas::viewportEvent(QEvent* event) {
    switch (event->type()) {
    case QEvent::TouchBegin:
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd:
    case QEvent::TouchCancel:
        // A touch pad's fingers are not on the picture: the system turns them into mouse and gesture events.
        if (const auto& touch = *static_cast<QTouchEvent*>(event);
            touch.deviceType() != QInputDevice::DeviceType::TouchPad) {
            handleTouch(touch);
            event->accept();
            return true;
        }
        return false;
    case QEvent::NativeGesture:
        if (const auto& gesture = *static_cast<QNativeGestureEvent*>(event);
            gesture.gestureType() == Qt::ZoomNativeGesture) {
            zoomBy(1 + gesture.value(), gesture.position());
            return true;
        }
        break;
    case QEvent::ToolTip:
        if (m_dragButton != Qt::NoButton) {
            return true;
        }
        updateItems();
        break;
    case QEvent::Leave:
        m_hasMouse = false;
        m_hasPointer = QApplication::activePopupWidget() != nullptr; // A menu acts where it was asked for.
        m_mode->leave();
        refresh();
        break;
    default: break;
    }
    return QGraphicsView::viewportEvent(event);
}

} // namespace graze::ui
