#include "debugger/paused_editing.h"

#include "canvas/picking.h"
#include "document/object_edits.h"

#include <QApplication>

namespace graze::ui {

bool PausedEditing::hasBodySelected() const {
    return std::ranges::any_of(m_document.selection().objects, [&](int object) { return isBody(object); });
}

void PausedEditing::select(std::optional<int> object, bool adds) {
    Selection selection{adds ? m_document.selection().objects : std::vector<int>()};
    if (object && std::erase(selection.objects, *object) == 0) {
        selection.objects.push_back(*object);
    }
    m_document.select(std::move(selection));
}

void PausedEditing::press(const PointerEvent& event) {
    m_pressed = true;
    const Level& level = *m_document.level();
    const std::optional<int> object = objectAt(level, m_debugger.frame(), m_camera, event.at);
    const bool adds = event.modifiers.testFlag(Qt::ShiftModifier);
    // The select tool sees bodies at their start, which is not what the user is looking at.
    const bool misleads = isBody(object) || isBody(objectAt(level, nullptr, m_camera, event.at));
    if (m_document.isTrace() && (selects() || !specOf(m_tools.current()).worksOnTraces)) {
        select(object, adds);
    } else if (!selects()) {
        m_tools.press(event);
    } else if (misleads || adds) {
        select(object, adds);
        m_grab = object && !adds ? std::optional(std::pair(event, m_document.draft())) : std::nullopt;
    } else {
        if (hasBodySelected()) {
            m_document.select({});
        }
        m_tools.press(event);
    }
}

void PausedEditing::move(const PointerEvent& event) {
    if (!m_grab) {
        m_tools.move(event);
    } else if (m_document.hasGesture() ||
               (event.screen - m_grab->first.screen).manhattanLength() >= QApplication::startDragDistance() / 2.0) {
        const Vec2 shift = event.at - m_grab->first.at;
        Draft draft = m_grab->second;
        moveSelection(draft, {std::round(shift.x), std::round(shift.y)});
        m_document.preview(std::move(draft));
    }
}

void PausedEditing::release(const PointerEvent& event) {
    m_pressed = false;
    if (!std::exchange(m_grab, std::nullopt)) {
        m_tools.release(event);
    } else if (const std::optional<Problem> problem = m_document.commitGesture(QObject::tr("Move"))) {
        emit m_debugger.noticed(toQt(problem->cause));
    }
}

void PausedEditing::letGo() {
    m_pressed = false;
    m_grab.reset();
    m_tools.letGo();
}

bool PausedEditing::showsTool() const {
    // With nothing selected, the select tool would draw only the handles of the bounds, which are in the way.
    const bool isInUse = m_pressed || !m_document.selection().empty();
    return !selects() || (isInUse && !hasBodySelected() && !m_document.isTrace());
}

} // namespace graze::ui
