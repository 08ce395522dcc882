#pragma once

#include "canvas/camera.h"
#include "canvas/painting/looks.h"
#include "level/level.h"

#include <QImage>

class QPainter;

namespace graze::ui {

/// An object's shape as it is drawn in `frame`, or as the user placed it if that is null.
[[nodiscard]] Shape shapeInFrame(const Scene& scene, const Frame* frame, int object);

/// Whether a body at `at` is out of `region` at any angle.
[[nodiscard]] bool isFarFrom(const Box& region, const Body& body, Vec2 at);

/// Draws the objects without a motion that are in view. Open doors leave a faint outline.
void paintStillObjects(QPainter& painter, const Camera& camera, const Level& level, const IndexSet& gone);

/// Rings the objects in view with ink, so that they stand out from strong art. `frame` may be null.
void paintInkOutlines(QPainter& painter, const Camera& camera, const Level& level, const Frame* frame);

/// A player that was just blocked or hurt.
struct Flinch {
    int object = 0;
    Vec2 shake; ///< px
};

/// Draws the bodies. In a crowd, all that look alike share one sprite, which a `Raster` blits, so the painter must be
/// on a QImage.
class BodyPainter {
public:
    void paint(QPainter& painter, const Camera& camera, const Level& level, const Frame* frame,
               std::span<const Flinch> flinches);

    /// To be called when the scene, the zoom or the theme has changed.
    void invalidate() { m_instances.clear(); }

private:
    /// What drawing a body of a crowd needs, packed: fetching it from each `Object` would cost more than the blit.
    struct Instance {
        bool visible = true;
        int sprite = -1; ///< -1 for one that is drawn as a shape.
        Vec2 corner;     ///< Of the sprite, from the body's place.
    };

    void prepareSprites(const Level& level, double zoom, double pixelRatio);

    std::vector<QImage> m_sprites;
    std::vector<Instance> m_instances; ///< By body.
};

} // namespace graze::ui
