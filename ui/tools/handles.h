#pragma once

#include "tools/snapper.h"

namespace graze::ui {

struct Handle {
    enum class Style : std::uint8_t { Size, Turn, Point, Add, Hurtbox, Link };

    Vec2 at;
    Qt::CursorShape cursor = Qt::SizeAllCursor;
    Style style = Style::Size;
    std::optional<Vec2> stem = {}; ///< A line joins it to this point.

    /// Changes the scene as it was when the drag began, for a pointer that is now `to`.
    std::function<void(Scene& scene, Vec2 to, const Snapper& snapper)> drag = {};

    Vec2 aside = {}; ///< Screen px by which it is drawn off its place, so as not to hide a small object.
    std::function<void(Scene& scene)> remove = {};
};

/// Those of the one selected object or, with nothing selected, of the world's bounds.
[[nodiscard]] std::vector<Handle> handlesOf(const Document& document, const Camera& camera);

void addOutlineHandles(std::vector<Handle>& handles, int index, const Shape& shape, double zoom);
void addPathHandles(std::vector<Handle>& handles, int index, const Object& object, double zoom);

/// Dragged onto an object, it makes that one of this switch's doors, or no longer one.
[[nodiscard]] Handle linkHandle(const std::shared_ptr<const Level>& level, int index, const Camera& camera);

void paintHandles(QPainter& painter, const Camera& camera, std::span<const Handle> handles);

} // namespace graze::ui
