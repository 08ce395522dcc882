#pragma once

#include "canvas/camera.h"
#include "canvas/looks.h"
#include "level/level.h"

#include <QImage>

class QPainter;

namespace graze::ui {

/// An object's shape as it is drawn in `frame`, or as the user placed it if that is null.
[[nodiscard]] Shape shapeInFrame(const Scene& scene, const Frame* frame, int object);

/// Draws the objects without a motion that are in view. Open doors leave a faint outline.
void paintStillObjects(QPainter& painter, const Camera& camera, const Level& level, std::span<const int> gone);

/// A player that was just blocked or hurt.
struct Flinch {
    int object = 0;
    Vec2 shake; ///< px
};

/// Draws the bodies. In a crowd it stamps one cached picture for all that look alike, and needs a `Raster`.
class BodyPainter {
public:
    void paint(QPainter& painter, const Camera& camera, const Level& level, const Frame* frame,
               std::span<const Flinch> flinches);

    /// To be called when the scene, the zoom or the theme has changed.
    void forget() { m_ways.clear(); }

private:
    /// How a body of a crowd is drawn. Reading that from each object would take longer than drawing it.
    struct Way {
        bool visible = true;
        int stamp = -1; ///< -1 for one that is drawn as a shape.
        Vec2 corner;    ///< Of the stamp, from the body's place.
    };

    void prepareStamps(const Level& level, double zoom, double pixelRatio);

    std::vector<QImage> m_stamps;
    std::vector<Way> m_ways; ///< By body.
};

} // namespace graze::ui
