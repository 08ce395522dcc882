#pragma once

#include "tools/snapper.h"

namespace graze::ui {

struct Handle {
    Vec2 at;
    Qt::CursorShape cursor = Qt::SizeAllCursor;
    std::optional<Vec2> stem; ///< A handle that turns is round, and joined to this point.

    /// Changes the scene as it was when the drag began, for a pointer that is now `to`.
    std::function<void(Scene& scene, Vec2 to, const Snapper& snapper)> drag;
};

/// Those of the one selected object or, with nothing selected, of the world's bounds.
[[nodiscard]] std::vector<Handle> handlesOf(const Document& document, double zoom);

void paintHandles(QPainter& painter, const Camera& camera, std::span<const Handle> handles);

} // namespace graze::ui
