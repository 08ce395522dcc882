#include "driver.h"

#include "motions/path/path.h"
#include "panels/inspector/tile_shape_editor.h"
#include "support/suite.h"
#include "window/menus.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>
#include <QTableView>

namespace level_tools_suite {

using namespace graze;
using namespace graze::ui;

class LevelToolsTest : public QObject {
    Q_OBJECT

    static constexpr const char* ramp =
        R"("layers": [{"id": "map", "patches": [{"at": [1, 1], "rows": [".J", "JI"]}]}])";

    static const TileGrid& cells(Driver& user, int layer = 0) { return user.scene().layers.at(layer).cells; }

    static std::u32string row(Driver& user, Cell first, int count) {
        std::u32string glyphs;
        for (int i = 0; i < count; ++i) {
            const Glyph glyph = cells(user).at({first.column + i, first.row});
            glyphs += glyph == emptyGlyph ? U'.' : glyph;
        }
        return glyphs;
    }

    /// Drags twice: Esc must take back the first, and one undo the second, which is then redone.
    static void dragWithEscAndUndo(Driver& user, Vec2 from, Vec2 to) {
        const std::string before = user.text();
        user.press(from);
        user.move(to);
        QVERIFY(user.text() != before);
        user.key(Qt::Key_Escape);
        user.release(to);
        QCOMPARE(user.text(), before);
        user.drag(from, to);
        user.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.text(), before);
        user.key(Qt::Key_Y, Qt::ControlModifier);
    }

private slots:
    void dragsOutACapsule() {
        Driver user;
        user.newScene();
        user.key(Qt::Key_U);
        dragWithEscAndUndo(user, {32, 32}, {64, 112});
        QCOMPARE(user.object("capsule").shape.size, (Vec2{32, 80}));
    }

    void aRectanglePastTheLimitSaysSo() {
        Driver user;
        user.openScene(ramp);
        const std::string before = user.text();
        user.workbench().canvas.lookAt({}, 0.003);
        user.key(Qt::Key_G);
        user.drag({-40'000, -40'000}, {40'000, 40'000});
        QVERIFY2(user.notice().contains("17 million cells"), qPrintable(user.notice()));
        QCOMPARE(user.text(), before);
    }

    void onASlopeTheOffsetsAreCalledThoseOfTheBoxes() {
        Driver user;
        user.openScene(QByteArray(ramp) +
                       R"(, "objects": [{"id": "b", "shape": "rect", "x": 12, "y": 15, "w": 8, "h": 8,)"
                       R"( "motion": {"type": "bounce", "velocity": [16, 0]}}])");
        user.workbench().canvas.lookAt({32, 24}, 8);
        user.key(Qt::Key_F10, {}, 2);
        user.settle();
        const QStringList labels = user.labels();
        QVERIFY2(labels.filter(QRegularExpression("^box [xy] ")).size() == 2 && labels.filter(" deep").size() == 1,
                 qPrintable(labels.join("; ")));
    }

    void theStartPageOffersTheThemesAlone() {
        Driver user;
        QVERIFY(user.window().menus().view.menuAction()->isEnabled());
        QVERIFY(user.actions().themes.light.isEnabled() && !user.actions().view.zoomIn.isEnabled());
        user.newScene();
        QVERIFY(user.actions().view.zoomIn.isEnabled());
    }

    void clicksOutPolygonsAndPolylines() {
        Driver user;
        user.newScene();
        const auto clickAll = [&](const Polygon& points) {
            std::ranges::for_each(points, [&](Vec2 at) { user.click(at); });
        };
        user.key(Qt::Key_P);
        clickAll({{32, 32}, {96, 32}});
        user.key(Qt::Key_Escape);
        clickAll({{16, 16}, {80, 16}, {200, 150}});
        user.key(Qt::Key_Z, Qt::ControlModifier);
        clickAll({{80, 64}, {17, 17}});
        QCOMPARE(user.object("polygon").shape.points, (Polygon{{0, 0}, {64, 0}, {64, 48}}));

        user.key(Qt::Key_P, Qt::ShiftModifier);
        clickAll({{128, 96}, {160, 64}, {192, 96}, {192, 96}});
        QCOMPARE(user.object("polyline").shape.points.size(), 3U);
        user.key(Qt::Key_Z, Qt::ControlModifier, 2);
        QCOMPARE(user.scene().objects.size(), 0);
    }

    void aPolygonThatCrossesItselfIsRefusedAndCanBeMended() {
        Driver user;
        user.newScene();
        user.key(Qt::Key_P);
        for (const Vec2 point : {Vec2{16, 16}, {80, 80}, {80, 16}, {16, 80}}) {
            user.click(point);
        }
        user.key(Qt::Key_Return);
        QCOMPARE(user.scene().objects.size(), 0);
        QVERIFY(user.notice().contains("crosses"));
        user.key(Qt::Key_Backspace);
        user.key(Qt::Key_Return);
        QCOMPARE(user.object("polygon").shape.points.size(), 3U);
    }

    void pointsAreMovedAddedAndRemoved() {
        Driver user;
        user.openScene(
            R"("objects": [{"id": "p", "shape": "polygon", "x": 32, "y": 32, "points": [[0, 0], [96, 0], [0, 96]]}])");
        user.click({50, 50});
        dragWithEscAndUndo(user, {128, 32}, {160, 16});
        dragWithEscAndUndo(user, {32, 80}, {16, 80});
        QCOMPARE(user.object("p").shape.points, (Polygon{{0, 0}, {128, -16}, {0, 96}, {-16, 48}}));
        user.drag({32, 32}, {32, 32}, {}, Qt::RightButton);
        QCOMPARE(user.object("p").shape.points, (Polygon{{128, -16}, {0, 96}, {-16, 48}}));
    }

    void aPathIsEditedOnTheCanvas() {
        Driver user;
        user.newScene();
        user.pick("things", "lift");
        user.click({73, 133});
        QCOMPARE(boundsOf(user.object("lift").shape), (Box{{48, 128}, {96, 136}}));
        dragWithEscAndUndo(user, {72, 68}, {169, 67});
        dragWithEscAndUndo(user, {120, 100}, {168, 132});
        QCOMPARE(user.object("lift").motion.as<Path>().points, (Polygon{{96, 0}, {96, -64}}));
    }

    void aHurtboxHasHandlesOfItsOwn() {
        Driver user;
        user.openScene(
            R"("objects": [{"id": "p", "shape": "rect", "x": 32, "y": 32, "w": 80, "h": 80, "motion": {"type": "walk"}}])");
        user.click({72, 72});
        user.actions().edit.addHurtbox.trigger();
        dragWithEscAndUndo(user, {96, 96}, {80, 104});
        QCOMPARE(user.object("p").hurtbox->box(), (Box{{16, 16}, {48, 72}}));
    }

    void aSwitchIsLinkedByDraggingToItsDoor() {
        Driver user;
        user.openScene(
            R"("objects": [{"id": "lever", "shape": "rect", "x": 0, "y": 64, "w": 32, "h": 32, "solid": false},)"
            R"({"id": "door", "shape": "rect", "x": 160, "y": 48, "w": 16, "h": 64}])");
        const QImage unlinked = user.picture();
        user.click({16, 80});
        dragWithEscAndUndo(user, {44, 80}, {168, 60});
        QCOMPARE(user.object("lever").opens, std::vector<std::string>{"door"});
        user.key(Qt::Key_Escape);
        const QRect between(user.onScreen({60, 76}), user.onScreen({140, 84}));
        QVERIFY(user.picture().copy(between) != unlinked.copy(between));
    }

    void aLabelIsTypedAsItIsPlaced() {
        Driver user;
        user.newScene();
        user.pick("things", "label");
        user.click({128, 96});
        QTest::keyClicks(QApplication::focusWidget(), "<b>Boss door");
        user.key(Qt::Key_Return);
        QVERIFY(user.labels().contains("<b>Boss door"));
    }

    void linesRectanglesAndThePickerOfTiles() {
        Driver user;
        user.openScene(ramp);
        user.key(Qt::Key_I);
        user.click({40, 24});
        user.key(Qt::Key_X);
        user.key(Qt::Key_L);
        dragWithEscAndUndo(user, {88, 8}, {136, 56});
        QCOMPARE(cells(user).filled(), 3U + 4U);
        QCOMPARE(cells(user).at({7, 2}), U'L');
        user.key(Qt::Key_G);
        user.pick("tiles", "water");
        dragWithEscAndUndo(user, {8, 104}, {56, 136});
        QCOMPARE(cells(user).filled(), 3U + 4U + 12U);
    }

    void markedCellsAreMovedFlippedAndDeleted() {
        Driver user;
        user.openScene(ramp);
        user.key(Qt::Key_M);
        user.drag({24, 24}, {40, 40});
        dragWithEscAndUndo(user, {40, 40}, {104, 40});
        user.key(Qt::Key_X);
        QVERIFY(row(user, {0, 1}, 8) == U".....L.." && row(user, {0, 2}, 8) == U".....IL.");
        user.key(Qt::Key_Y);
        QVERIFY(row(user, {5, 1}, 2) == U"IF");
        user.key(Qt::Key_Delete);
        QCOMPARE(cells(user).filled(), 0U);
    }

    void aStampRepeatsSideBySideAndFlips() {
        Driver user;
        user.openScene(ramp);
        user.key(Qt::Key_M);
        user.drag({24, 24}, {40, 40});
        user.key(Qt::Key_T);
        user.key(Qt::Key_X);
        dragWithEscAndUndo(user, {24, 104}, {90, 104});
        QVERIFY(row(user, {0, 5}, 7) == U"L.L.L.." && row(user, {0, 6}, 7) == U"ILILIL.");
    }

    void paintingGoesToTheSelectedLayer() {
        Driver user;
        user.openScene(ramp);
        user.actions().edit.addLayer.trigger();
        user.enter("layer.cell/0", "8");
        user.pick("tiles", "water");
        user.click({44, 8});
        Driver::clickCell(user.widget<QTableView>("sceneList"), 0);
        user.click({44, 8});
        QVERIFY(cells(user, 1).at({5, 0}) == U'~' && cells(user, 0).at({2, 0}) == U'~');
    }

    void aNewTileTypeGetsItsOwnPolygon() {
        Driver user;
        user.newScene();
        user.pick("tiles", "new");
        user.enter("tile.friction/0", "0.5");
        auto& shape = user.widget<TileShapeEditor>("tileShape");
        for (const bool cancels : {true, false}) {
            QTest::mousePress(&shape, Qt::LeftButton, {}, shape.toWidget({0, 0}).toPoint());
            QTest::mouseMove(&shape, shape.toWidget({0.01, 0.49}).toPoint());
            user.key(Qt::Key_Escape, {}, cancels ? 1 : 0);
            QTest::mouseRelease(&shape, Qt::LeftButton, {}, shape.toWidget({0.01, 0.49}).toPoint());
            QCOMPARE(user.scene().tileTypes->at(0).polygons.empty(), cancels);
        }
        const TileType type = user.scene().tileTypes->at(0);
        QCOMPARE(type.polygons.at(0), (Polygon{{0, 0.5}, {1, 0}, {1, 1}, {0, 1}}));
        QCOMPARE(type.surface.friction, 0.5);
        user.click({8, 8});
        QCOMPARE(cells(user).at({0, 0}), type.glyph);
        user.key(Qt::Key_Delete);
        QVERIFY(user.notice().contains("with all its cells"));
        QVERIFY(user.scene().tileTypes->empty() && cells(user).filled() == 0);
        user.key(Qt::Key_Z, Qt::ControlModifier, 3);
        QVERIFY(user.scene().tileTypes->at(0).polygons.empty());
    }

    void theInspectorEditsSeveralObjectsAtOnce() {
        Driver user;
        user.openScene(R"("objects": [{"id": "a", "shape": "rect", "x": 0, "y": 16, "w": 32, "h": 32, "goal": true},)"
                       R"({"id": "b", "shape": "circle", "x": 96, "y": 16, "r": 16}])");
        user.key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(user.widget<QLineEdit>("shape.x/0").placeholderText(), "mixed");
        QCOMPARE(user.widget<QLineEdit>("shape.x/1").text(), "16");
        user.enter("shape.x/1", "48");
        user.enter("motion/0", "path");
        user.enter("motion.speed/1", "120");
        user.tick("object.goal/0");
        for (const char* id : {"a", "b"}) {
            QVERIFY(user.object(id).shape.at.y == 48 && user.object(id).surface.goal);
            QCOMPARE(user.object(id).motion.as<Path>().speed, 2.0);
        }
        QCOMPARE(user.object("b").shape.at.x, 96.0);
        QCOMPARE(user.document().history().count(), 4);
    }

    void objectsAndCellsAreCopiedToAnotherWindow() {
        QString copiedCells;
        {
            Driver first;
            first.openScene(
                R"("tile_types": {"m": {"name": "mud"}}, "layers": [{"id": "map", "patches": [{"rows": ["mI"]}]}],)"
                R"("objects": [{"id": "lever", "shape": "rect", "x": 0, "y": 64, "w": 32, "h": 32, "opens": ["door"]},)"
                R"({"id": "door", "shape": "rect", "x": 160, "y": 48, "w": 16, "h": 64}])");
            first.key(Qt::Key_M);
            first.drag({8, 8}, {24, 8});
            first.key(Qt::Key_X, Qt::ControlModifier);
            QCOMPARE(cells(first).filled(), 0U);
            copiedCells = QGuiApplication::clipboard()->text();
            first.key(Qt::Key_S);
            first.click({16, 80});
            first.key(Qt::Key_C, Qt::ControlModifier);
            first.key(Qt::Key_V, Qt::ControlModifier);
            QCOMPARE(first.object("lever2").opens, std::vector<std::string>{"door"});
        }
        Driver second;
        second.openScene(R"("tile_types": {"m": {"name": "moss"}})");
        second.move({113, 47});
        second.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(second.scene().objects.size(), 1);
        QCOMPARE(second.object("lever").shape.at, (Vec2{96, 32}));
        QVERIFY(second.object("lever").opens.empty());

        QGuiApplication::clipboard()->setText(copiedCells);
        second.key(Qt::Key_V, Qt::ControlModifier);
        second.click({24, 8});
        QCOMPARE(tileNameOf(second.scene(), cells(second).at({0, 0})), "mud");
        QGuiApplication::clipboard()->setText("hello");
        second.key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(second.notice().contains("no objects or cells"));
    }
};

GRAZE_SUITE(level_tools, LevelToolsTest)

} // namespace level_tools_suite

#include "level_tools_test.moc"
