#include "canvas/painting/penetration.h"
#include "canvas/picking.h"
#include "common/text.h"
#include "common/theme.h"
#include "document/object_edits.h"
#include "tools/objects/handles.h"

#include <QPainter>

namespace graze::ui {
namespace {

struct HandleWords {
    QString edit; ///< The name of its undo entry.
    QString tip;
};

const HandleWords& wordsFor(Handle::Style style) {
    static const std::array<HandleWords, 6> byStyle{{
        {Text::tr("Resize"), Text::tr("Drag to resize")},
        {Text::tr("Turn"), Text::tr("Drag to turn")},
        {Text::tr("Move point"), Text::tr("Drag to move this point")},
        {Text::tr("Add point"), Text::tr("Drag to add a point")},
        {Text::tr("Change hurtbox"), Text::tr("Drag to resize the hurtbox")},
        {Text::tr("Link"), Text::tr("Drag onto an object to link or unlink it as a door")},
    }};
    return byStyle.at(static_cast<std::size_t>(style));
}

Selection toggled(const Selection& selection, int object) {
    Selection result{selection.objects};
    if (std::erase(result.objects, object) == 0) {
        result.objects.push_back(object);
    }
    return result;
}

/// Selects by click or rubber band, moves what is selected, and drags its handles.
class SelectTool final : public Tool {
public:
    using Tool::Tool;

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;
    [[nodiscard]] std::vector<Handle> handles(bool dragging) const override;
    [[nodiscard]] Qt::CursorShape cursor(const PointerEvent& /*pointer*/) const override { return Qt::ArrowCursor; }

private:
    [[nodiscard]] bool isRubberBand() const { return m_strayed && !m_handle && !m_grabbed; }
    [[nodiscard]] std::optional<EditHandle> handleUnder(const PointerEvent& event) const;
    void pressRight(const PointerEvent& event);
    [[nodiscard]] Draft moved(const PointerEvent& event) const;

    PointerEvent m_pressed;
    Draft m_start;
    std::optional<EditHandle> m_handle;
    std::optional<int> m_grabbed; ///< With neither this nor a handle, the drag is a rubber band.
    bool m_strayed = false;
};

std::optional<EditHandle> SelectTool::handleUnder(const PointerEvent& event) const {
    const std::vector<EditHandle> all = handlesOf(m_context.document, m_context.camera);
    const std::optional<std::size_t> index =
        handleAt(std::vector<Handle>(all.begin(), all.end()), m_context.document, m_context.camera, event.at);
    return index ? std::optional(all[*index]) : std::nullopt;
}

std::vector<Handle> SelectTool::handles(bool dragging) const {
    if (dragging && isRubberBand()) {
        return {};
    }
    const QString removable = Text::tr("Drag to move this point, or right-click to remove it");
    const bool ofBounds = m_context.document.selection().empty();
    std::vector<Handle> handles;
    for (const EditHandle& handle : handlesOf(m_context.document, m_context.camera)) {
        QString& tip = handles.emplace_back(handle).tip;
        tip = handle.remove ? removable : wordsFor(handle.style).tip;
        if (ofBounds) {
            tip = Text::tr("Drag to resize the world's bounds");
        }
    }
    return handles;
}

/// Removes the point under the pointer, or else offers the menu for what is there.
void SelectTool::pressRight(const PointerEvent& event) {
    Document& document = m_context.document;
    if (const std::optional<EditHandle> handle = handleUnder(event); handle && handle->remove) {
        Draft draft = document.draft();
        handle->remove(draft.scene);
        document.preview(std::move(draft));
        m_context.commit(Text::tr("Remove point"));
        return;
    }
    const std::optional<int> object = objectAt(*document.level(), nullptr, m_context.camera, event.at);
    if (object && !document.selection().contains(*object)) {
        document.select({{*object}});
    }
    m_context.showMenu(event.screen);
}

bool SelectTool::press(const PointerEvent& event) {
    if (event.button != Qt::LeftButton) {
        pressRight(event);
        return false;
    }
    Document& document = m_context.document;
    m_pressed = event;
    m_strayed = false;
    m_handle = handleUnder(event);
    m_grabbed = m_handle ? std::nullopt : objectAt(*document.level(), nullptr, m_context.camera, event.at);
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
    const Snapper snapper(m_context, event.modifiers, objects);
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
                       Snapper(m_context, event.modifiers, m_start.selection.objects));
        m_context.document.preview(std::move(draft));
    } else if (m_grabbed) {
        m_context.document.preview(moved(event));
    }
}

void SelectTool::release(const PointerEvent& event) {
    drag(event);
    Document& document = m_context.document;
    if (m_handle) {
        m_context.commit(wordsFor(m_handle->style).edit);
    } else if (m_grabbed && m_strayed) {
        m_context.commit(Text::tr("Move"));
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
    const Camera& camera = m_context.camera;
    if (dragging && pointer && isRubberBand()) {
        const QColor& accent = Theme::current().accent;
        painter.setPen(QPen(accent, 1));
        painter.setBrush(withAlpha(accent, 40));
        painter.drawRect(camera.clippedToScreen(Box::between(m_pressed.at, pointer->at)));
    }
    if (dragging && pointer && m_handle && m_handle->style == Handle::Style::Link) {
        paintArrow(painter, camera.toScreen(*m_handle->stem), pointer->screen, QColor(switchGold), 1.5);
    }
}

} // namespace

ToolSpec describeTool(ToolTag<ToolKind::Select>) {
    return {.text = Text::tr("&Select"),
            .key = Qt::Key_S,
            .icon = "select",
            .tip = Text::tr("Click or drag a box to select; Shift adds. Right-click removes a point."),
            .group = ToolGroup::Objects,
            .make = toolFactory<SelectTool>(),
            .worksOnTraces = true};
}

} // namespace graze::ui
