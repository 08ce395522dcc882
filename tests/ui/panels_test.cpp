#include "driver.h"

#include "common/theme.h"
#include "document/examples.h"
#include "formats/graze/scene_file.h"
#include "geometry/trig.h"
#include "motions/walk/walk.h"
#include "support/suite.h"

#include <QAbstractButton>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>

namespace panels_suite {

using namespace graze;
using namespace graze::ui;

class PanelsTest : public QObject {
    Q_OBJECT

    static constexpr const char* leverAndDoor =
        R"("layers": [{"id": "map"}], "objects": [)"
        R"({"id": "lever", "shape": "rect", "x": 0.123456789, "y": 0, "w": 32, "h": 32, "opens": ["door"]},)"
        R"({"id": "door", "shape": "rect", "x": 64, "y": 0, "w": 32, "h": 32}])";

private slots:
    void theInspectorChangesOnlyWhatIsTyped() {
        Driver user;
        user.openScene(leverAndDoor);
        user.click({16, 16});
        user.enter("shape.x/1", "7.5");
        user.enter("motion/0", "walk");
        user.enter("motion.method/0", "overlap");
        user.enter("object.tags/0", R"(["a, b", "c"])");
        user.enter("property.0/0", "gold");
        user.enter("property.0/1", "1.50");
        user.tick("object.deadly/0");
        const Object& lever = user.object("lever");
        QCOMPARE(lever.shape.at, (Vec2{0.123456789, 7.5}));
        QCOMPARE(lever.motion.as<Walk>().method, Method::Overlap);
        QCOMPARE(lever.tags, (std::vector<std::string>{"a, b", "c"}));
        QCOMPARE(lever.properties.text, R"({"gold": 1.50})");
        QVERIFY(lever.surface.deadly);
        QCOMPARE(user.document().history().count(), 7);
    }

    void theInspectorRefusesWhatAFileCouldNotHold_data() {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("cause");
        QTest::newRow("size") << "shape.w/0"
                              << "-3"
                              << "not above 0";
        QTest::newRow("word") << "shape.x/0"
                              << "abc"
                              << "no number";
        QTest::newRow("nan") << "shape.x/0"
                             << "nan"
                             << "not finite";
        QTest::newRow("far") << "shape.x/0"
                             << "2e7"
                             << "limit";
        QTest::newRow("twin") << "id/0"
                              << "map"
                              << "Duplicate";
        QTest::newRow("no id") << "id/0"
                               << " "
                               << "empty";
        QTest::newRow("reference") << "object.opens/0"
                                   << "<i>gate"
                                   << "<i>gate";
        QTest::newRow("nameless") << "property.0/1"
                                  << "5"
                                  << "name";
    }

    void aPropertyThatAFileCouldNotHoldAsJsonIsAText() {
        Driver user;
        user.openScene(leverAndDoor);
        user.click({16, 16});
        user.enter("property.0/0", "a");
        for (const QString& typed : {QString("{a"), QString(62, '[') + QString(62, ']')}) {
            user.enter("property.0/1", typed);
            QCOMPARE(user.object("lever").properties.text, R"({"a": ")" + typed.toStdString() + R"("})");
        }
    }

    void theInspectorRefusesWhatAFileCouldNotHold() {
        QFETCH(QString, field);
        QFETCH(QString, typed);
        QFETCH(QString, cause);
        Driver user;
        user.openScene(leverAndDoor);
        const std::string before = user.text();
        user.click({16, 16});
        user.enter(field, typed);
        QCOMPARE(user.text(), before);
        const auto& problem = user.widget<QLabel>("fieldProblem");
        QVERIFY2(problem.text().contains(cause), qPrintable(problem.text()));
        QCOMPARE(problem.textFormat(), Qt::PlainText);
    }

    void withNothingSelectedTheInspectorHoldsTheWorld() {
        Driver user;
        user.newScene();
        user.enter("world.bounds/3", "320");
        user.enter("world.bottom/0", "deadly");
        QCOMPARE(user.scene().world.bounds->size, (Vec2{800, 320}));
        QVERIFY(user.scene().world.hasEdge(Side::Bottom, EdgeKind::Deadly));
        user.enter("world.bounds/0", "");
        QVERIFY(!user.scene().world.bounds);
    }

    void theSceneListSelectsRenamesHidesLocksAndReorders() {
        Driver user;
        user.openScene(leverAndDoor);
        auto& list = user.widget<QTableView>("sceneList");
        Driver::clickCell(list, 2);
        QCOMPARE(user.document().selection().objects, std::vector{1});
        user.key(Qt::Key_F2);
        QTest::keyClicks(QApplication::focusWidget(), "gate");
        user.key(Qt::Key_Return);
        QTRY_COMPARE(user.object("lever").opens, std::vector<std::string>{"gate"});

        user.actions().edit.moveEarlier.trigger();
        QCOMPARE(user.scene().objects[0].id, "gate");
        Driver::clickCell(list, 1, 1);
        QVERIFY(!user.object("gate").visible);
        QCOMPARE(user.countPixels(Theme::current().solid.rgb(), {{66, 2}, {94, 30}}), 0);
        Driver::clickCell(list, 2, 2);
        user.key(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
        user.click({16, 16});
        QVERIFY(user.document().selection().empty());
    }

    void aFilterHidesRowsAndKeepsTheSelection() {
        Driver user;
        user.openScene(leverAndDoor);
        user.click({16, 16});
        auto& list = user.widget<QTableView>("sceneList");
        QTest::keyClicks(list.parentWidget()->findChild<QLineEdit*>(), "DO");
        QCOMPARE(list.model()->rowCount(), 1);
        QCOMPARE(user.document().selection().objects, std::vector{0});
    }

    void thePaletteOffersTheScenesOwnTileTypes() {
        Driver user;
        user.openScene(R"("tile_types": {"\u6575": {"name": "mud", "color": "sienna"}})");
        user.pick("tiles", "mud");
        user.click({24, 8});
        QCOMPARE(user.scene().layers.at(0).cells.at({1, 0}), U'敵');
        user.key(Qt::Key_S);
        QVERIFY(user.countPixels(0xffa0522d, {{16, 0}, {32, 16}}) > 600);
    }

    void theRunnerExampleCanBeRebuiltFromNothing() {
        Driver user;
        user.newScene();
        user.enter("world.name/0", "Circular runner");
        user.enter("world.bounds/3", "800");
        user.enter("world.on_death/0", "restart");
        for (const char* side : {"left", "right", "top", "bottom"}) {
            user.enter(QString("world.%1/0").arg(side), "open");
        }
        Driver::clickCell(user.widget<QTableView>("sceneList"), 0);
        user.key(Qt::Key_Delete);
        user.key(Qt::Key_0, Qt::ControlModifier);
        user.button(user.actions().tools.of(ToolKind::Circle));
        user.drag({400, 400}, {600, 400});
        user.enter("id/0", "planet");
        user.enter("shape.r/0", "250");
        user.pick("things", "runner");
        user.click({400, 130});
        int number = 0;
        for (const double angle : {30, 60, 120, 150, 210, 240}) {
            user.key(Qt::Key_K);
            user.click(Vec2{400, 400} + direction(angle) * 255);
            user.enter("id/0", QString("spike%1").arg(++number));
            user.enter("bearing/0", QString::number(angle));
            user.enter("distance/0", "246");
            user.enter("motion/0", "recycle");
            user.tick("motion.shuffle/0");
        }
        Scene built = user.scene();
        const std::vector<Example>& all = examples();
        const Scene& example = std::ranges::find(all, built.name, [](const Example& e) { return e.scene.name; })->scene;
        built.takes = example.takes; // Those are played, not drawn.
        QCOMPARE(built.objects.size(), example.objects.size());
        for (int i = 0; i < built.objects.size(); ++i) {
            QVERIFY(length(built.objects[i].shape.at - example.objects[i].shape.at) < 1e-9);
            built.objects.edit(i).shape.at = example.objects[i].shape.at;
        }
        QCOMPARE(toQt(writeScene(built)).split("\n"), toQt(writeScene(example)).split("\n"));
    }

    void theWindowFits1280By720AndRemembersItsDocksAndTheme() {
        Driver user;
        user.newScene();
        QCOMPARE(user.window().size(), QSize(1280, 720));
        QVERIFY(user.buttonOf(user.actions().beep).geometry().right() < 1280);
        user.widget<QDockWidget>("runDock").close();
        user.actions().themes.dark.trigger();
        user.restart();
        user.newScene();
        QVERIFY(!user.window().findChild<QDockWidget*>("runDock")->isVisible());
        QCOMPARE(&Theme::current(), &Theme::dark());
    }
};

GRAZE_SUITE(panels, PanelsTest)

} // namespace panels_suite

#include "panels_test.moc"
