#include "common/theme.h"
#include "window/actions.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QSettings>

namespace graze::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Menus)
};

void addOverlays(QMenu& parent, Editor& editor) {
    QMenu& menu = *parent.addMenu(icon("overlays"), Text::tr("&Overlays"));
    menu.setObjectName("overlays");
    menu.menuAction()->setToolTip(Text::tr("Overlays\nWhat is drawn over a run."));
    const std::initializer_list<std::pair<ActionSpec, bool Overlays::*>> switches{
        {{"overlayActive", Text::tr("&Active segments")}, &Overlays::active},
        {{"overlayDirection", Text::tr("&Direction")}, &Overlays::direction},
        {{"overlayPenetration", Text::tr("&Penetration")}, &Overlays::penetration},
        {{"overlayHit", Text::tr("Hit &feedback")}, &Overlays::hitFeedback},
        {{"overlayHealth", Text::tr("&Health")}, &Overlays::health},
        {{"overlayTrail", Text::tr("&Trail")}, &Overlays::trail},
        {{"overlayClosest", Text::tr("&Closest point and distance")}, &Overlays::closestPoint},
        {{"overlayVelocity", Text::tr("&Velocity")}, &Overlays::velocity},
        {{"overlayCells", Text::tr("Tested ce&lls")}, &Overlays::testedCells}};
    for (const auto& [spec, flag] : switches) {
        addSwitch(menu, spec, Overlays{}.*flag, [&editor, flag = flag](bool on) {
            editor.runMode.overlays().*flag = on;
            editor.canvas.refresh();
        });
    }
}

void addArt(QMenu& menu, Editor& editor) {
    const auto show = [&editor](bool on) { editor.canvas.setArt(on ? editor.files.source().art() : nullptr); };
    const QAction* art =
        addSwitch(menu, {"art", Text::tr("The level's a&rt"), {QKeySequence("Ctrl+Shift+G")}}, true, show);
    QObject::connect(&editor.files.source(), &SourceFollower::changed, &menu, [art, show] { show(art->isChecked()); });
}

void addThemes(QMenu& parent) {
    static const Theme& systemTheme = Theme::current(); // As it was before any was applied.
    QMenu& menu = *parent.addMenu(Text::tr("&Theme"));
    menu.setObjectName("themes");
    auto* group = new QActionGroup(&menu);
    const std::initializer_list<std::pair<ActionSpec, const Theme*>> themes{
        {{"system", Text::tr("As the &system")}, &systemTheme},
        {{"light", Text::tr("&Light")}, &Theme::light()},
        {{"dark", Text::tr("&Dark")}, &Theme::dark()}};
    const Theme* remembered = &systemTheme;
    for (const auto& [spec, theme] : themes) {
        QAction* action = group->addAction(addAction(menu, spec, [name = spec.name, theme = theme] {
            QSettings().setValue("theme", name);
            theme->apply();
        }));
        action->setCheckable(true);
        action->setChecked(QSettings().value("theme", "system").toString() == spec.name);
        remembered = action->isChecked() ? theme : remembered;
    }
    remembered->apply();
}

} // namespace

void fillViewMenu(QMenu& menu, Editor& editor) {
    constexpr double zoomStep = 1.5;
    Canvas& canvas = editor.canvas;
    addAction(menu, {"zoomIn", Text::tr("Zoom &in"), {QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")}},
              [&canvas] { canvas.zoomBy(zoomStep); });
    addAction(menu, {"zoomOut", Text::tr("Zoom o&ut"), {QKeySequence::ZoomOut}},
              [&canvas] { canvas.zoomBy(1 / zoomStep); });
    addAction(menu, {"actualSize", Text::tr("&Actual size"), {QKeySequence("Ctrl+1")}},
              [&canvas] { canvas.lookAt(canvas.camera().centre, 1); });
    addAction(menu, {"fit", Text::tr("&Fit the scene"), {QKeySequence("Ctrl+0")}, "fit"}, [&canvas] { canvas.fit(); });
    menu.addSeparator();
    addSwitch(menu, {"follow", Text::tr("Follow the &body")}, true, [&editor](bool on) { editor.camera.enabled = on; });
    addSwitch(menu, {"jumpArcs", Text::tr("&Jump arcs")}, true, [&editor](bool on) {
        editor.tools.jumpArcs().shown = on;
        editor.canvas.refresh();
    });
    QAction* fromCursor =
        addAction(menu, {"arcsFromCursor", Text::tr("Jump arcs from the &cursor"), {Qt::Key_J}}, [] {});
    fromCursor->setCheckable(true);
    QObject::connect(fromCursor, &QAction::toggled, &editor, [&editor](bool on) {
        editor.tools.jumpArcs().fromCursor = on;
        editor.canvas.refresh();
    });
    addSwitch(menu, {"grid", Text::tr("&Grid"), {QKeySequence("Ctrl+G")}}, true,
              [&canvas](bool on) { canvas.setGridShown(on); });
    addArt(menu, editor);
    addOverlays(menu, editor);
    menu.addSeparator();
    addThemes(menu);
}

} // namespace graze::ui
