#include "tools/select_tool.h"

#include "canvas/penetration.h"
#include "canvas/picking.h"
#include "common/theme.h"
#include "document/object_edits.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr double handleReach = 7; // screen px

Selection toggled(const Selection& selection, int object) {
    Selection result{selection.objects};
    if (std::erase(result.objects, object) == 0) {
        result.objects.push_back(object);
    }
    return result;
}

} // namespace

std::optional<Handle> SelectTool::handleAt(const PointerEvent& event) const {
    const double zoom = m_bench.camera.zoom;
    const Document& document = m_bench.document;
    std::optional<Handle> nearest;
    double least = handleReach / zoom;
    // On a small object the handles would leave nowhere to take hold of it, so its middle competes with them.
    if (!document.selection().objects.empty()) {
        least = std::min(least, length(boxRound(document.scene(), document.selection().objects).centre() - event.at));
    }
    for (Handle& handle : handlesOf(document, m_bench.camera)) {
        if (const double distance = length(handle.at + handle.aside / zoom - event.at); distance < least) {
            least = distance;
            nearest = std::move(handle);
        }
    }
    return nearest;
}

/// Removes the point under the pointer, or else offers the menu for what is there.
void SelectTool::pressRight(const PointerEvent& event) {
    Document& document = m_bench.document;
    if (const std::optional<Handle> handle = handleAt(event); handle && handle->remove) {
        Draft draft = document.draft();
        handle->remove(draft.scene);
        document.preview(std::move(draft));
        m_bench.commit(tr("Remove point"));
        return;
    }
    const std::optional<int> object = objectAt(*document.level(), nullptr, m_bench.camera, event.at);
    if (object && !document.selection().contains(*object)) {
        document.select({{*object}});
    }
    m_bench.showMenu(event.screen);
}

bool SelectTool::press(const PointerEvent& event) {
    if (event.button != Qt::LeftButton) {
        pressRight(event);
        return false;
    }
    Document& document = m_bench.document;
    m_pressed = event;
    m_strayed = false;
    m_handle = handleAt(event);
    m_grabbed = m_handle ? std::nullopt : objectAt(*document.level(), nullptr, m_bench.camera, event.at);
    const bool adds = event.modifiers.testFlag(Qt::ShiftModifier);
    if (m_grabbed && adds) {
        document.select(toggled(document.selection(), *m_grabbed));
        return false;
    }
    if (m_grabbed && !document.selection().contains(*m_grabbed)) {
        document.select({{*m_grabbed}});
    } else if (!m_grabbed && !m_handle && !adds) {
        document.select({});
    }
    m_start = document.draft();
    return true;
}

Draft SelectTool::moved(const PointerEvent& event) const {
    const std::vector<int>& objects = m_start.selection.objects;
    const Snapper snapper(m_bench, event.modifiers, objects);
    const Shape& grabbed = m_start.scene.objects[*m_grabbed].shape;
    const Vec2 wanted = event.at - m_pressed.at;
    Draft draft = m_start;
    if (objects.size() == 1 && grabbed.kind == ShapeKind::Spike) {
        Shape spike = grabbed;
        spike.at = spike.at + wanted;
        if (!snapper.stand(spike)) {
            spike.at = snapper.point(spike.at);
        }
        draft.scene.objects.edit(*m_grabbed).shape = spike;
        return draft;
    }
    moveSelection(draft, snapper.shift(boundsOf(grabbed), wanted));
    return draft;
}

void SelectTool::drag(const PointerEvent& event) {
    m_strayed = m_strayed || hasStrayed(m_pressed, event);
    if (!m_strayed) {
        return;
    }
    if (m_handle) {
        Draft draft = m_start;
        m_handle->drag(draft.scene, m_handle->at + (event.at - m_pressed.at),
                       Snapper(m_bench, event.modifiers, m_start.selection.objects));
        m_bench.document.preview(std::move(draft));
    } else if (m_grabbed) {
        m_bench.document.preview(moved(event));
    }
}

void SelectTool::release(const PointerEvent& event) {
    drag(event);
    Document& document = m_bench.document;
    if (m_handle) {
        const std::array byStyle{tr("Resize"),    tr("Turn"),           tr("Move point"),
                                 tr("Add point"), tr("Change hurtbox"), tr("Link")};
        m_bench.commit(byStyle[static_cast<std::size_t>(m_handle->style)]);
    } else if (m_grabbed && m_strayed) {
        m_bench.commit(tr("Move"));
    } else if (m_grabbed) {
        document.select({{*m_grabbed}});
    } else if (m_strayed) {
        Selection selection;
        std::ranges::set_union(m_start.selection.objects,
                               objectsIn(*document.level(), nullptr, Box::between(m_pressed.at, event.at)),
                               std::back_inserter(selection.objects));
        document.select(std::move(selection));
    }
}

void SelectTool::paint(QPainter& painter, Labels& /*labels*/, const std::optional<PointerEvent>& pointer,
                       bool dragging) const {
    const Camera& camera = m_bench.camera;
    if (dragging && pointer && m_strayed && !m_handle && !m_grabbed) {
        const QColor& accent = Theme::current().accent;
        painter.setPen(QPen(accent, 1));
        painter.setBrush(withAlpha(accent, 40));
        painter.drawRect(camera.clippedToScreen(Box::between(m_pressed.at, pointer->at)));
    } else {
        paintHandles(painter, camera, handlesOf(m_bench.document, camera));
    }
    if (dragging && pointer && m_handle && m_handle->style == Handle::Style::Link) {
        paintArrow(painter, camera.toScreen(*m_handle->stem), pointer->screen, QColor(switchGold), 1.5);
    }
}

Qt::CursorShape SelectTool::cursor(const PointerEvent& pointer) const {
    const std::optional<Handle> handle = handleAt(pointer);
    return handle ? handle->cursor : Qt::ArrowCursor;
}

} // namespace graze::ui
