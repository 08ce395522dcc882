#include "driver.h"

#include "canvas/pointer_items.h"
#include "common/theme.h"
#include "support/suite.h"

#include <QApplication>
#include <QHelpEvent>
#include <QScrollBar>
#include <QTextDocumentFragment>
#include <QToolTip>

namespace canvas_suite {

using namespace graze;
using namespace graze::ui;

class CanvasTest : public QObject {
    Q_OBJECT

    static constexpr const char* crateAndBall =
        R"("objects": [{"id": "crate", "shape": "rect", "x": 40, "y": 40, "w": 60, "h": 40},)"
        R"({"id": "ball", "shape": "circle", "x": 160, "y": 60, "r": 20}])";
    static constexpr const char* longFloor =
        R"("objects": [{"id": "floor", "shape": "rect", "x": 0, "y": 100, "w": 5000, "h": 16}])";
    static constexpr const char* bouncer = R"("objects": [{"id": "b", "shape": "rect", "x": 40, "y": 40, "w": 16, )"
                                           R"("h": 16, "motion": {"type": "bounce", "velocity": [4, 0]}}])";

    static Canvas& canvas(Driver& user) { return user.workbench().canvas; }

    /// The visible items of that name, after a frame.
    template <class Item = CanvasItem>
    static std::vector<Item*> items(Driver& user, std::string_view name) {
        user.picture();
        std::vector<Item*> found;
        for (QGraphicsItem* each : canvas(user).items()) {
            if (auto* item = dynamic_cast<Item*>(each); item != nullptr && item->name() == name && item->isVisible()) {
                found.push_back(item);
            }
        }
        return found;
    }

    static QString hovered(Driver& user) {
        const std::optional<int> object = items<HoverItem>(user, "hover").at(0)->object();
        return object ? toQt(user.scene().objects[*object].id) : QString();
    }

    /// Their places in the world.
    static std::vector<Vec2> litHandles(Driver& user) {
        std::vector<Vec2> places;
        for (const HandleItem* handle : items<HandleItem>(user, "handle")) {
            if (handle->isHovered()) {
                places.push_back(canvas(user).camera().toWorld(handle->pos()));
            }
        }
        return places;
    }

    static Qt::CursorShape cursor(Driver& user) {
        user.picture();
        return canvas(user).viewport()->cursor().shape();
    }

    static QString toolTipAt(Driver& user, Vec2 at) {
        user.move(at);
        QWidget* view = canvas(user).viewport();
        QHelpEvent event(QEvent::ToolTip, user.onScreen(at), view->mapToGlobal(user.onScreen(at)));
        QCoreApplication::sendEvent(view, &event);
        return event.isAccepted() ? QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText() : QString();
    }

    static QScrollBar& across(Driver& user) { return *canvas(user).findChild<QScrollBar*>("canvasAcross"); }
    static QScrollBar& down(Driver& user) { return *canvas(user).findChild<QScrollBar*>("canvasDown"); }
    static core::Box view(Driver& user) { return canvas(user).camera().visible(); }

private slots:
    void eachLayerIsAnItemAndACrowdIsOne() {
        Driver user;
        QByteArray crowd;
        for (int i = 0; i < 300; ++i) {
            crowd +=
                QString(R"(%1{"id": "b%2", "shape": "circle", "x": %3, "y": 90, "r": 1, "motion": {"type": "bounce"}})")
                    .arg(i == 0 ? "" : ",")
                    .arg(i)
                    .arg(3 * i)
                    .toUtf8();
        }
        user.openScene(R"("layers": [{"id": "a", "patches": [{"rows": ["#"]}]}, )"
                       R"({"id": "b", "patches": [{"rows": [".#"]}]}], "objects": [)" +
                       crowd + "]");
        QCOMPARE(items(user, "layer").size(), 2);
        QCOMPARE(items(user, "crowd").size(), 1);
        QVERIFY(canvas(user).items().size() < 30);

        const QRgb solid = Theme::current().solid.rgb();
        const core::Box secondCell{{20, 4}, {28, 12}};
        QVERIFY(user.countPixels(solid, secondCell) > 0);
        user.document().edit("Hide", [](Draft& draft) { draft.scene.layers[1].visible = false; });
        QCOMPARE(items(user, "layer").size(), 1);
        QCOMPARE(user.countPixels(solid, secondCell), 0);
        user.document().edit("Delete", [](Draft& draft) { draft.scene.layers.clear(); });
        QCOMPARE(items(user, "layer").size(), 0);
    }

    void aRunsOverlaysAreItemsThatFollowTheirSwitches() {
        Driver user;
        user.openScene(bouncer);
        QCOMPARE(items(user, "contacts").size(), 0);
        user.key(Qt::Key_F10);
        QCOMPARE(items(user, "contacts").size(), 1);
        QCOMPARE(items(user, "jump arcs").size(), 0);
        QCOMPARE(items(user, "velocities").size(), 0);
        user.actions().overlays.velocity.trigger();
        QCOMPARE(items(user, "velocities").size(), 1);
    }

    void eachHandleInViewIsAnItem() {
        Driver user;
        user.openScene(crateAndBall);
        QCOMPARE(items(user, "handle").size(), 0);
        user.click({70, 60});
        QCOMPARE(items(user, "handle").size(), 9);
        user.click({160, 60});
        QCOMPARE(items(user, "handle").size(), 4);
        canvas(user).lookAt({180, 60}, 100);
        QCOMPARE(items(user, "handle").size(), 1);
        user.key(Qt::Key_R);
        QCOMPARE(items(user, "handle").size(), 0);
    }

    void theObjectUnderThePointerLightsUp() {
        Driver user;
        user.openScene(crateAndBall);
        const QImage plain = user.picture();
        const QRgb accent = Theme::current().accent.rgb();
        user.move({70, 60});
        QCOMPARE(hovered(user), "crate");
        QVERIFY(user.countPixels(accent, {{38, 38}, {102, 82}}) > 100);
        QCOMPARE(canvas(user).picture(), plain);
        user.move({160, 60});
        QCOMPARE(hovered(user), "ball");
        QCOMPARE(user.countPixels(accent, {{38, 38}, {102, 82}}), 0);
        user.move({142, 42}); // In the ball's box, but off its shape.
        QCOMPARE(hovered(user), "");

        user.move({70, 60});
        QEvent leave(QEvent::Leave);
        QCoreApplication::sendEvent(canvas(user).viewport(), &leave);
        QCOMPARE(user.picture(), plain);
    }

    void hoverFollowsWhatChangesUnderAStillPointer() {
        Driver user;
        user.openScene(crateAndBall);
        user.move({70, 60});
        user.key(Qt::Key_B);
        QCOMPARE(hovered(user), "");
        user.key(Qt::Key_S);
        QCOMPARE(hovered(user), "crate");
        canvas(user).lookAt(canvas(user).camera().centre + Vec2{90, 0}, 2);
        QCOMPARE(hovered(user), "ball");
        user.document().edit("Lock", [](Draft& draft) { draft.scene.objects.edit(1).locked = true; });
        QCOMPARE(hovered(user), "");
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(hovered(user), "ball");
        user.document().edit("Delete", [](Draft& draft) { draft.scene.objects.erase(1); });
        QCOMPARE(hovered(user), "");
    }

    void aPausedBodyIsHoveredWhereItIsAndAPlayingOneIsNot() {
        Driver user;
        user.openScene(bouncer);
        user.key(Qt::Key_F10, {}, 10);
        user.move({48, 48});
        QCOMPARE(hovered(user), "");
        user.move(user.frame().bodies.front().at + Vec2{8, 8});
        QCOMPARE(hovered(user), "b");
        user.workbench().debugger.play();
        QCOMPARE(hovered(user), "");
    }

    void theHandleThatAPressWouldTakeLightsUp() {
        Driver user;
        user.openScene(crateAndBall);
        user.click({70, 60});
        QVERIFY(litHandles(user).empty());
        const QRgb accent = Theme::current().accent.rgb();
        const core::Box corner = core::Box::at({100, 80}).grown(1);
        QCOMPARE(user.countPixels(accent, corner), 0);
        user.move({102, 81});
        QCOMPARE(litHandles(user), (std::vector<Vec2>{{100, 80}}));
        QVERIFY(user.countPixels(accent, corner) > 0);
        user.move({103, 83}); // In its bounding box, but out of reach.
        QVERIFY(litHandles(user).empty());
    }

    void ofOverlappingHandlesTheNearestLightsUp() {
        Driver user;
        user.openScene(R"("objects": [{"id": "p", "shape": "polygon", "x": 40, "y": 40, )"
                       R"("points": [[0, 0], [3, 0], [60, 60], [0, 60]]}])");
        user.click({50, 85});
        user.move({41, 40});
        QCOMPARE(litHandles(user), (std::vector<Vec2>{{40, 40}}));
        user.move({42, 40});
        QCOMPARE(litHandles(user), (std::vector<Vec2>{{43, 40}}));
    }

    void theCursorIsThatOfTheHandleTheToolOrPanning() {
        Driver user;
        user.openScene(crateAndBall);
        user.click({70, 60});
        QCOMPARE(cursor(user), Qt::ArrowCursor);
        user.move({100, 60});
        QCOMPARE(cursor(user), Qt::SizeHorCursor);
        user.press({100, 80});
        user.move({121, 103});
        QCOMPARE(cursor(user), Qt::SizeFDiagCursor);
        user.release({121, 103}, Qt::ControlModifier);
        QCOMPARE(cursor(user), Qt::SizeFDiagCursor);

        user.hold(Qt::Key_Space);
        QCOMPARE(cursor(user), Qt::OpenHandCursor);
        QVERIFY(litHandles(user).empty());
        user.press({121, 103});
        QCOMPARE(cursor(user), Qt::ClosedHandCursor);
        user.release({121, 103});
        user.letGo(Qt::Key_Space);
        QCOMPARE(cursor(user), Qt::SizeFDiagCursor);
        user.key(Qt::Key_R);
        QCOMPARE(cursor(user), Qt::CrossCursor);
    }

    void objectsAndHandlesHaveToolTips() {
        Driver user;
        user.openScene(crateAndBall);
        user.document().edit("Rename", [](Draft& draft) { draft.scene.objects.edit(1).id = "<i>"; });
        QCOMPARE(toolTipAt(user, {70, 60}), "crate\nrect, 60 × 40, at 40, 40");
        QCOMPARE(toolTipAt(user, {160, 60}), "<i>\ncircle, 40 × 40, at 160, 60");
        user.click({70, 60});
        QCOMPARE(toolTipAt(user, {100, 80}), "Drag to resize");
        QCOMPARE(toolTipAt(user, {70, 28}), "Drag to turn");
        QCOMPARE(toolTipAt(user, {120, 120}), "");
    }

    void aToolTipGivesTheOwnSizeOfWhatIsTurned() {
        Driver user;
        user.openScene(crateAndBall);
        user.document().edit("Turn", [](Draft& draft) { draft.scene.objects.edit(0).shape.angle = 30; });
        const Vec2 middle = boundsOf(user.document().scene().objects[0].shape).centre();
        QCOMPARE(toolTipAt(user, middle), "crate\nrect, 60 × 40, turned 30°, at 40, 40");
    }

    void aToolTipGoesWithItsObject() {
        Driver user;
        user.openScene(crateAndBall);
        user.click({70, 60});
        QVERIFY(toolTipAt(user, {70, 60}).startsWith("crate"));
        user.picture();
        QVERIFY(QToolTip::isVisible());
        user.document().edit("Move", [](Draft& draft) { draft.scene.objects.edit(0).shape.at.y += 100; });
        QTRY_VERIFY(!QToolTip::isVisible());
    }

    void scrollBarsCoverTheLevelAndTheView() {
        Driver user;
        user.openScene(longFloor);
        QVERIFY(down(user).maximum() == 0 && down(user).isHidden() && across(user).isVisible());
        const Camera before = canvas(user).camera();
        across(user).triggerAction(QScrollBar::SliderPageStepAdd);
        QCOMPARE(canvas(user).camera().centre, (before.centre + Vec2{before.screen.x / 2, 0}));
        across(user).triggerAction(QScrollBar::SliderToMaximum);
        QVERIFY(view(user).max.x > 5000);
        QVERIFY(view(user).max.x < 5020);

        canvas(user).lookAt({-9000, 4000}, 2);
        QCOMPARE(across(user).value(), 0);
        QCOMPARE(down(user).value(), down(user).maximum());
        down(user).triggerAction(QScrollBar::SliderToMinimum);
        across(user).triggerAction(QScrollBar::SliderToMaximum);
        QVERIFY(view(user).contains(core::Box::at({5000, 100})));

        canvas(user).fit();
        QCOMPARE(across(user).maximum(), 0);
        QCOMPARE(down(user).maximum(), 0);
    }

    void scrollBarsFollowAnEdit() {
        Driver user;
        user.openScene(crateAndBall);
        QCOMPARE(down(user).maximum(), 0);
        user.document().edit("Move", [](Draft& draft) { draft.scene.objects.edit(0).shape.at.y = 3000; });
        QTRY_VERIFY(down(user).maximum() > 5000);
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(down(user).maximum(), 0);
    }

    void theRangeHoldsStillWhileTheSliderIsDragged() {
        Driver user;
        user.openScene(longFloor);
        canvas(user).lookAt({-5000, 100}, 2);
        QScrollBar& bar = across(user);
        const int range = bar.maximum();
        const QPoint grip(8, bar.height() / 2);
        QTest::mousePress(&bar, Qt::LeftButton, {}, grip);
        QVERIFY(bar.isSliderDown());
        QTest::mouseMove(&bar, grip + QPoint(100, 0));
        const Vec2 there = canvas(user).camera().centre;
        QVERIFY(there.x > -4500);
        QCOMPARE(there.y, 100);
        QTest::mouseMove(&bar, grip + QPoint(300, 0));
        QTest::mouseMove(&bar, grip + QPoint(100, 0));
        QCOMPARE(canvas(user).camera().centre, there);
        QCOMPARE(bar.maximum(), range);
        QTest::mouseRelease(&bar, Qt::LeftButton, {}, grip + QPoint(100, 0));
        QTRY_VERIFY(bar.maximum() < range);
        QCOMPARE(canvas(user).camera().centre, there);
    }

    void scrollBarsSpanTheWholeWorldAtTheHighestZoom() {
        Driver user;
        user.openScene(R"("objects": [{"id": "a", "shape": "point", "x": -9999999, "y": 0},)"
                       R"({"id": "b", "shape": "point", "x": 9999999, "y": 0}])");
        canvas(user).lookAt({}, Camera::mostZoom);
        across(user).triggerAction(QScrollBar::SliderToMaximum);
        QVERIFY(view(user).contains(core::Box::at({9'999'999, 0})));
        across(user).triggerAction(QScrollBar::SliderToMinimum);
        QVERIFY(view(user).contains(core::Box::at({-9'999'999, 0})));
    }

    void scrollBarsWearTheTheme() {
        Driver user;
        user.openScene(longFloor);
        for (const Theme* theme : {&Theme::dark(), &Theme::light()}) {
            theme->apply();
            const QImage bar = canvas(user).grab(across(user).geometry()).toImage();
            QVERIFY(std::abs(bar.pixelColor(20, bar.height() / 2).lightness() - theme->window.lightness()) > 40);
            const QPoint beside(bar.width() - 20, bar.height() / 2); // The level shows through there.
            QCOMPARE(bar.pixel(beside), user.picture().pixel(across(user).pos() + beside));
        }
    }

    void itemsAreExactFarFromTheOrigin() {
        Driver user;
        user.openScene(R"("objects": [{"id": "r", "shape": "rect", "x": 0, "y": 0, "w": 9000000, "h": 9000000}])");
        const Vec2 corner{9'000'000, 9'000'000};
        const Vec2 screenPx = Vec2{1, 1} / Camera::mostZoom;
        canvas(user).lookAt(corner + screenPx * 50, Camera::mostZoom);
        QCOMPARE(canvas(user).sceneRect(), QRectF(canvas(user).viewport()->rect()));
        user.move(corner + Vec2{6, -40} / Camera::mostZoom);
        QCOMPARE(hovered(user), "");
        user.move(corner + Vec2{2, -40} / Camera::mostZoom);
        QCOMPARE(hovered(user), "r");

        user.click(corner - screenPx * 40);
        user.move(corner + screenPx * 3);
        QCOMPARE(litHandles(user), std::vector<Vec2>{corner});
        user.drag(corner, corner + Vec2{0.02, 0.01}, Qt::ControlModifier);
        QVERIFY(length(user.object("r").shape.size - (corner + Vec2{0.02, 0.01})) < 1e-6);
    }
};

GRAZE_SUITE(canvas, CanvasTest)

} // namespace canvas_suite

#include "canvas_test.moc"
