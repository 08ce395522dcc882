#pragma once

#include "common/glue.h"
#include "geometry/box.h"

#include <QRectF>

namespace graze::ui {

/// Maps the world to the screen. Everything is mapped here, in doubles, before Qt sees it: Qt's own transforms lose
/// precision and overflow ten million px out at a high zoom.
struct Camera {
    static constexpr double leastZoom = 2e-5; ///< The whole range of coordinates fits.
    static constexpr double mostZoom = 2000;  ///< 1/100 px is 20 px on screen.

    Vec2 centre;
    double zoom = 1;       ///< Screen px for one px of the world.
    Vec2 screen{800, 600}; ///< The view's size.

    [[nodiscard]] QPointF toScreen(Vec2 point) const { return toQt((point - centre) * zoom + screen / 2); }
    [[nodiscard]] QRectF toScreen(const Box& box) const { return {toScreen(box.min), toScreen(box.max)}; }
    [[nodiscard]] Vec2 toWorld(QPointF point) const { return (toVec(point) - screen / 2) / zoom + centre; }

    /// What is in view, and `margin` screen px round it.
    [[nodiscard]] Box visible(double margin = 0) const {
        return Box{toWorld({0, 0}), toWorld(toQt(screen))}.grown(margin / zoom);
    }

    /// The part of `box` that could show, on screen.
    [[nodiscard]] QRectF clippedToScreen(const Box& box) const {
        const Box part = box.clippedTo(visible(32));
        return part.empty() ? QRectF() : toScreen(part);
    }

    void fit(const Box& box, double margin) {
        const Vec2 room{std::max(1.0, screen.x - 2 * margin), std::max(1.0, screen.y - 2 * margin)};
        centre = box.centre();
        zoom = std::clamp(std::min(room.x / box.size().x, room.y / box.size().y), leastZoom, mostZoom);
    }

    friend bool operator==(const Camera&, const Camera&) = default;
};

} // namespace graze::ui
