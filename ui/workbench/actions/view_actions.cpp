#include "workbench/actions/view_actions.h"

#include "canvas/layers/backdrop.h"
#include "common/theme.h"
#include "debugger/run_mode.h"
#include "tools/jump_arcs.h"
#include "workbench/run_camera.h"
#include "workbench/source_follower.h"

#include <QSettings>

namespace graze::ui {
namespace {

constexpr double zoomStep = 1.5;

/// Sets a flag that the canvas draws by.
std::function<void(bool)> redrawingWith(bool& flag, Canvas& canvas) {
    return [&flag, &canvas](bool on) {
        flag = on;
        canvas.refresh();
    };
}

Switch overlaySwitch(const char* setting, const QString& text, bool& flag, Canvas& canvas) {
    return {setting, {text}, flag, redrawingWith(flag, canvas)};
}

/// The theme as it was before any was applied.
const Theme& systemTheme() {
    static const Theme& theme = Theme::current();
    return theme;
}

QAction& addTheme(QActionGroup& group, const char* setting, const QString& text, const Theme& theme) {
    QAction& action = addChoice(group, {text}, [setting, &theme] {
        QSettings().setValue("theme", setting);
        theme.apply();
    });
    action.setChecked(QSettings().value("theme", "system").toString() == setting);
    return action;
}

} // namespace

ViewActions::ViewActions(Canvas& canvas, RunCamera& camera, JumpArcs& arcs, const SourceFollower& source)
    : zoomIn({tr("Zoom &in"), {QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")}},
             [&canvas] { canvas.zoomBy(zoomStep); }),
      zoomOut({tr("Zoom o&ut"), {QKeySequence::ZoomOut}}, [&canvas] { canvas.zoomBy(1 / zoomStep); }),
      actualSize({tr("&Actual size"), {QKeySequence("Ctrl+1")}},
                 [&canvas] { canvas.lookAt(canvas.camera().centre, 1); }),
      fit({tr("&Fit the scene"), {QKeySequence("Ctrl+0")}, "fit"}, [&canvas] { canvas.fit(); }),
      follow("follow", {tr("Follow the &body")}, true, [&camera](bool on) { camera.setFollowing(on); }),
      jumpArcs("jumpArcs", {tr("&Jump arcs")}, true, redrawingWith(arcs.shown, canvas)),
      arcsFromCursor({tr("Jump arcs from the &cursor"), {Qt::Key_J}}, false, redrawingWith(arcs.fromCursor, canvas)),
      grid("grid", {tr("&Grid"), {QKeySequence("Ctrl+G")}}, true, [&canvas](bool on) { canvas.setGridShown(on); }),
      art("art", {tr("The level's a&rt"), {QKeySequence("Ctrl+Shift+G")}}, true,
          [&canvas, &source](bool on) { canvas.setArt(on ? source.art() : nullptr); }),
      artStrength("artStrength", tr("Its strength"), usualArtStrength,
                  [&canvas](double share) { canvas.setArtStrength(share); }) {
    QObject::connect(&source, &SourceFollower::changed, &art, [this, &canvas, &source] {
        canvas.setArt(art.isChecked() ? source.art() : nullptr);
        canvas.showRoomsOf(source.report() ? &source.report()->map : nullptr);
    });
}

OverlayActions::OverlayActions(Overlays& overlays, Canvas& canvas)
    : magnifier(overlaySwitch("overlayMagnifier", tr("&Magnifier"), overlays.magnifier, canvas)),
      active(overlaySwitch("overlayActive", tr("&Active segments"), overlays.active, canvas)),
      direction(overlaySwitch("overlayDirection", tr("&Direction"), overlays.direction, canvas)),
      penetration(overlaySwitch("overlayPenetration", tr("&Penetration"), overlays.penetration, canvas)),
      hitFeedback(overlaySwitch("overlayHit", tr("Hit &feedback"), overlays.hitFeedback, canvas)),
      health(overlaySwitch("overlayHealth", tr("&Health"), overlays.health, canvas)),
      trail(overlaySwitch("overlayTrail", tr("&Trail"), overlays.trail, canvas)),
      closestPoint(overlaySwitch("overlayClosest", tr("&Closest point and distance"), overlays.closestPoint, canvas)),
      velocity(overlaySwitch("overlayVelocity", tr("&Velocity"), overlays.velocity, canvas)),
      testedCells(overlaySwitch("overlayCells", tr("Tested ce&lls"), overlays.testedCells, canvas)) {}

ThemeActions::ThemeActions()
    : system(addTheme(group, "system", tr("As the &system"), systemTheme())),
      light(addTheme(group, "light", tr("&Light"), Theme::light())),
      dark(addTheme(group, "dark", tr("&Dark"), Theme::dark())) {
    (light.isChecked() ? Theme::light() : (dark.isChecked() ? Theme::dark() : systemTheme())).apply();
}

} // namespace graze::ui
