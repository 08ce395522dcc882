#include "driver.h"

#include "common/theme.h"
#include "geometry/trig.h"
#include "support/suite.h"

namespace editing_suite {

using namespace graze;
using namespace graze::ui;

class EditingTest : public QObject {
    Q_OBJECT

    static const TileGrid& cells(Driver& user) { return user.scene().layers.front().cells; }

private slots:
    void dragsOutEachShape() {
        Driver user;
        user.newScene();
        user.key(Qt::Key_R);
        user.drag({97, 65}, {31, 17});
        QCOMPARE(user.object("rect").shape.at, (Vec2{32, 16}));
        QCOMPARE(user.object("rect").shape.size, (Vec2{64, 48}));
        user.key(Qt::Key_C);
        user.drag({192, 64}, {224, 64});
        QCOMPARE(user.object("circle").shape.radius, 32.0);
        user.key(Qt::Key_K);
        user.drag({64, 160}, {112, 160});
        QCOMPARE(user.object("spike").shape.size, (Vec2{24, 48}));
        QCOMPARE(user.object("spike").shape.angle, 0.0);
        QCOMPARE(user.document().history().count(), 3);
    }

    void oneGestureIsOneUndoAndEscCancelsIt_data() {
        QTest::addColumn<Qt::Key>("tool");
        for (const Qt::Key tool : {Qt::Key_S, Qt::Key_R, Qt::Key_C, Qt::Key_K, Qt::Key_B, Qt::Key_E, Qt::Key_F}) {
            QTest::addRow("%c", static_cast<char>(tool)) << tool;
        }
    }

    void oneGestureIsOneUndoAndEscCancelsIt() {
        QFETCH(Qt::Key, tool);
        Driver user;
        user.openScene(R"("layers": [{"id": "map", "patches": [{"rows": ["", "~~~~~~"]}]}],)"
                       R"("objects": [{"id": "a", "shape": "rect", "x": 0, "y": 0, "w": 48, "h": 48}])");
        const std::string before = user.text();
        user.key(tool);
        for (const bool cancels : {true, false}) {
            user.press({20, 20});
            user.move({60, 24});
            user.move({90, 90});
            QVERIFY(user.text() != before);
            user.key(Qt::Key_Escape, {}, cancels ? 1 : 0);
            user.release({90, 90});
            QCOMPARE(user.text() == before, cancels);
        }
        const std::string after = user.text();
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.text(), before);
        user.key(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(user.text(), after);
    }

    void selectsByTheTrueShapeAndByRubberBand() {
        Driver user;
        user.openScene(R"("objects": [{"id": "c", "shape": "circle", "x": 64, "y": 64, "r": 48},)"
                       R"({"id": "r", "shape": "rect", "x": 160, "y": 32, "w": 32, "h": 32}])");
        user.click({22, 22});
        QVERIFY(user.document().selection().empty());
        user.click({64, 40});
        QCOMPARE(user.document().selection().objects, std::vector{0});
        user.click({176, 48}, Qt::ShiftModifier);
        QCOMPARE(user.document().selection().objects, (std::vector{0, 1}));
        user.drag({220, 130}, {108, 50});
        QCOMPARE(user.document().selection().objects, (std::vector{0, 1}));
        user.drag({220, 130}, {120, 50});
        QCOMPARE(user.document().selection().objects, std::vector{1});
    }

    void snapsToNeighboursThenTheGridThenPixelsAndCtrlGoesWithout() {
        Driver user;
        user.openScene(R"("objects": [{"id": "wall", "shape": "rect", "x": 103, "y": 0, "w": 9, "h": 200},)"
                       R"({"id": "box", "shape": "rect", "x": 0, "y": 0, "w": 32, "h": 32}])");
        user.drag({16, 16}, {85.5, 65.5});
        QCOMPARE(user.object("box").shape.at, (Vec2{71, 48}));
        user.drag({87, 64}, {40.25, 88.25});
        QCOMPARE(user.object("box").shape.at, (Vec2{24, 72}));
        user.drag({40, 88}, {47.5, 95.25}, Qt::ControlModifier);
        QCOMPARE(user.object("box").shape.at, (Vec2{31.5, 79.25}));
    }

    void handlesResizeAndTurn() {
        Driver user;
        user.openScene(R"("world": {"bounds": [0, 0, 288, 192]},)"
                       R"("objects": [{"id": "r", "shape": "rect", "x": 32, "y": 64, "w": 64, "h": 32},)"
                       R"({"id": "s", "shape": "spike", "x": 192, "y": 128}])");
        user.drag({288, 192}, {272, 176});
        QCOMPARE(user.scene().world.bounds->size, (Vec2{272, 176}));
        user.click({64, 80});
        user.drag({32, 64}, {16, 48});
        QCOMPARE(boundsOf(user.object("r").shape), (Box{{16, 48}, {96, 96}}));
        user.drag({56, 48 - 12}, {120, 73});
        QCOMPARE(user.object("r").shape.angle, 90.0);
        QCOMPARE(boundsOf(user.object("r").shape), (Box{{32, 32}, {80, 112}}));
        user.click({192, 115});
        user.drag({192, 78}, {192, 64});
        QCOMPARE(user.object("s").shape.size.y, 64.0);
        user.drag({192, 64 - 12}, {140, 128});
        QCOMPARE(user.object("s").shape.angle, 180.0);
    }

    void aSpikeStandsOnWhatItIsDroppedBy() {
        Driver user;
        user.openScene(R"("layers": [{"id": "map", "patches": [{"rows": ["#", "#", "#", "#"]}]}],)"
                       R"("objects": [{"id": "planet", "shape": "circle", "x": 200, "y": 100, "r": 60}])");
        user.key(Qt::Key_K);
        user.click({13, 32});
        QCOMPARE(user.object("spike").shape.at, (Vec2{16, 32}));
        QCOMPARE(user.object("spike").shape.angle, 0.0);
        user.click(Vec2{200, 100} + direction(135) * 63);
        const Shape& spike = user.object("spike2").shape;
        QCOMPARE(spike.angle, 135.0);
        QCOMPARE(length(spike.at + outlineOf(spike).points.front() - Vec2{200, 100}), 60.0);
    }

    void nudgesJoinInOneUndo() {
        Driver user;
        user.openScene(R"("objects": [{"id": "a", "shape": "rect", "x": 0, "y": 0, "w": 20, "h": 20}])");
        user.click({10, 10});
        user.key(Qt::Key_Right, {}, 3);
        user.key(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(user.object("a").shape.at, (Vec2{3, 16}));
        QCOMPARE(user.document().history().count(), 1);
    }

    void duplicatesAndDeletesKeepReferencesWhole() {
        Driver user;
        user.newScene();
        user.pick("things", "door");
        user.click({54, 70});
        user.key(Qt::Key_A, Qt::ControlModifier);
        user.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(user.object("switch2").opens, std::vector<std::string>{"door2"});
        user.click({102, 52});
        user.key(Qt::Key_Delete);
        QVERIFY(user.object("switch").opens.empty());
        QCOMPARE(user.object("switch2").opens.size(), 1U);
    }

    void aFastStrokeHasNoHolesAndHoldsAFill() {
        Driver user;
        user.newScene();
        user.pick("tiles", "wall");
        user.press({8, 8});
        for (const Vec2 corner : {Vec2{200, 40}, {120, 168}, {8, 8}}) {
            user.move(corner);
        }
        user.release({8, 8});
        user.pick("tiles", "water");
        user.key(Qt::Key_F);
        user.click({112, 72});
        QCOMPARE(cells(user).at({7, 4}), U'~');
        QVERIFY(cells(user).filled() < 100);
        user.click({280, 150});
        QCOMPARE(cells(user).at({49, 37}), U'~');
        QVERIFY(cells(user).extent().first == (Cell{0, 0}) &&
                cells(user).extent().last == (Cell{49, 37})); // Up to the bounds, which end in half a cell.
    }

    void modifiersDrawLinesAndRectanglesPickAndErase() {
        Driver user;
        user.newScene();
        user.pick("tiles", "ice");
        user.drag({-8, -8}, {40, 24}, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(cells(user).filled(), 12U);
        user.pick("tiles", "wall");
        user.click({8, 8}, Qt::AltModifier);
        user.press({8, 104}, Qt::LeftButton, Qt::ShiftModifier);
        user.move({100, 170}, Qt::ShiftModifier);
        user.release({72, 104}, Qt::ShiftModifier);
        QCOMPARE(cells(user).filled(), 17U);
        QCOMPARE(cells(user).at({4, 6}), U'*');
        user.drag({-8, -8}, {40, -8}, {}, Qt::RightButton);
        QCOMPARE(cells(user).filled(), 13U);
    }

    void aLockedLayerSaysWhyItIsNotPainted() {
        Driver user;
        user.openScene(R"("layers": [{"id": "<b>map", "locked": true}])");
        user.key(Qt::Key_B);
        user.click({8, 8});
        QCOMPARE(cells(user).filled(), 0U);
        QVERIFY(user.notice().contains(R"("<b>map" is locked)"));
    }

    void zoomsAboutTheCursorAndPans() {
        Driver user;
        user.newScene();
        Canvas& canvas = user.workbench().canvas;
        const QPointF place = canvas.camera().toScreen(Vec2{100, 50});
        QWheelEvent wheel(place, canvas.mapToGlobal(place), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(canvas.viewport(), &wheel);
        QVERIFY(canvas.camera().zoom > 3);
        QVERIFY(length(canvas.camera().toWorld(place) - Vec2{100, 50}) < 1e-9);

        const Vec2 centre = canvas.camera().centre;
        user.hold(Qt::Key_Space);
        user.drag({100, 50}, {110, 70});
        user.letGo(Qt::Key_Space);
        QVERIFY(length(canvas.camera().centre - (centre - Vec2{10, 20})) < 1e-9);
        user.key(Qt::Key_0, Qt::ControlModifier);
        QVERIFY(canvas.camera().visible().contains({{0, 0}, {800, 600}}));
    }

    void aHundredthOfAPixelIsDrawnTrueAtTheEndOfTheWorld() {
        Driver user;
        user.openScene(R"("objects": [{"id": "c", "shape": "circle", "x": 6000000, "y": 5000000, "r": 5000000}])");
        const Vec2 rim{9'000'000, 9'000'000};
        user.workbench().canvas.lookAt(rim, Camera::mostZoom);
        const QImage picture = user.picture();
        const QRgb solid = Theme::current().solid.rgb();
        QCOMPARE(picture.pixel(user.onScreen(rim - Vec2{0.003, 0.003})), solid);
        QVERIFY(picture.pixel(user.onScreen(rim + Vec2{0.003, 0.003})) != solid);
    }
};

GRAZE_SUITE(editing, EditingTest)

} // namespace editing_suite

#include "editing_test.moc"
