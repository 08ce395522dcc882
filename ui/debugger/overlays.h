#pragma once

#include "canvas/camera.h"
#include "canvas/labels.h"
#include "debugger/run_memory.h"

// The debugger's drawings over the scene. They only show what the solver recorded.

namespace graze::ui {

struct Overlays {
    bool active = true;
    bool direction = true;
    bool penetration = true;
    bool hitFeedback = true;
    bool health = true;
    bool trail = true;
    bool closestPoint = false;
    bool velocity = false;
    bool testedCells = false;
};

/// What an overlay draws with and from.
struct OverlayScene {
    QPainter& painter;
    Labels& labels;
    const Camera& camera;
    const Level& level;
    const Frame& frame;
    const Selection& selection;
};

/// An object's shape in the frame as it collides: a player or bouncer is upright, however it is drawn.
[[nodiscard]] Shape collidingShape(const Frame& frame, int object);

void paintActiveSegments(const OverlayScene& view, const Detail& detail);
void paintTestedCells(const OverlayScene& view, const Detail& detail);
void paintNearMisses(const OverlayScene& view, const Detail& detail);
void paintTrails(const OverlayScene& view, const RunMemory& memory);
void paintVelocities(const OverlayScene& view);
void paintHealth(const OverlayScene& view);

/// Direction and penetration. `focus`, if not null, is labelled even in a crowd.
void paintContacts(const OverlayScene& view, const Overlays& shown, const Contact* focus);

} // namespace graze::ui
