#pragma once

#include "analysis/ghosts.h"
#include "canvas/camera.h"
#include "canvas/painting/labels.h"
#include "debugger/run_memory.h"

// The debugger's drawings over the scene. They only show what the solver recorded.

namespace graze::ui {

struct Overlays {
    bool magnifier = true;
    bool controls = true; ///< What can be clicked, such as the mark that closes the magnifier.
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
struct OverlayContext {
    QPainter& painter;
    Labels& labels;
    const Camera& camera;
    const Level& level;
    const Frame& frame;
    const Selection& selection;
};

/// A thing's outline on screen. An object is moved so that `box` is round it, unless that is empty; a world edge is
/// that box.
[[nodiscard]] QPainterPath thingPath(const OverlayContext& view, const Thing& thing, const Box& box);

/// A measured line between two points, with its length.
void paintGap(const OverlayContext& view, Vec2 from, Vec2 to, bool labelled = true);

/// With a contact, those that it was not made on are thin.
void paintActiveSegments(const OverlayContext& view, const Detail& detail, const Contact* stressed = nullptr);
void paintTestedCells(const OverlayContext& view, const Detail& detail);
void paintNearMisses(const OverlayContext& view, const Detail& detail);
void paintTrails(const OverlayContext& view, const RunMemory& memory);
void paintVelocities(const OverlayContext& view);
void paintHealth(const OverlayContext& view);

/// Outlines what is about to crumble, and the checkpoints that count.
void paintMechanics(const OverlayContext& view);

/// Direction and penetration. `focus`, if not null, is labelled even in a crowd. With `only`, the contacts of other
/// bodies are left out.
void paintContacts(const OverlayContext& view, const Overlays& shown, const Contact* focus, std::optional<int> only);

/// The same with no labels, for when the magnifier has them.
void paintBareContacts(const OverlayContext& view, const Overlays& shown, const Contact* focus,
                       std::optional<int> only);

/// A contact's two offsets as dimension lines. If `stressed`, the one along the normal is bold.
void paintOffsets(const OverlayContext& view, const Contact& contact, bool stressed);

/// One step of the solver, with its sentence.
void paintStep(const OverlayContext& view, std::span<const SolverStep> steps, int index);
void paintGhostLegend(const OverlayContext& view, std::span<const Ghost> ghosts);
void paintGhosts(const OverlayContext& view, std::span<const Ghost> ghosts);

/// The shapes that a game asks for.
void paintMarks(const OverlayContext& view);

/// Marks the findings. If one is of the object `subject`, it draws where that was, was heading and ended.
void paintFindings(const OverlayContext& view, const Frame& before, std::span<const Finding> findings, int subject);

} // namespace graze::ui
