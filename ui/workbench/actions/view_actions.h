#pragma once

#include "common/action.h"
#include "common/slider_action.h"

#include <QActionGroup>
#include <QCoreApplication>

namespace graze::ui {

class Canvas;
class JumpArcs;
class RunCamera;
class SourceFollower;
struct Overlays;

/// The zoom, and what the canvas shows besides the scene.
class ViewActions {
    Q_DECLARE_TR_FUNCTIONS(ViewActions)

public:
    ViewActions(Canvas& canvas, RunCamera& camera, JumpArcs& arcs, const SourceFollower& source);

    Action zoomIn;
    Action zoomOut;
    Action actualSize;
    Action fit;
    Switch follow;
    Switch jumpArcs;
    Toggle arcsFromCursor;
    Switch grid;
    Switch art;
    Slider artStrength;
};

/// What is drawn over a run.
class OverlayActions {
    Q_DECLARE_TR_FUNCTIONS(OverlayActions)

public:
    OverlayActions(Overlays& overlays, Canvas& canvas);

    Switch magnifier;
    Switch active;
    Switch direction;
    Switch penetration;
    Switch hitFeedback;
    Switch health;
    Switch trail;
    Switch closestPoint;
    Switch velocity;
    Switch testedCells;
};

/// The application's colours. Making these applies the theme that was last chosen.
class ThemeActions {
    Q_DECLARE_TR_FUNCTIONS(ThemeActions)

public:
    ThemeActions();

    QActionGroup group{nullptr};
    QAction& system;
    QAction& light;
    QAction& dark;
};

} // namespace graze::ui
