#include "driver.h"

#include "checking/solver_session.h"
#include "formats/graze/scene_file.h"
#include "motions/platformer/platformer.h"
#include "support/suite.h"

#include <QAbstractButton>
#include <QLabel>
#include <QListWidget>
#include <QSlider>

namespace level_design_suite {

using namespace graze;
using namespace graze::ui;

class LevelDesignTest : public QObject {
    Q_OBJECT

    static constexpr const char* floor =
        R"("world": {"bounds": [0, 0, 320, 176]}, "layers": [{"id": "map", "patches": [{"at": [0, 10], "rows": ["####################"]}]}])";
    static constexpr const char* cliff =
        R"("world": {"bounds": [0, 0, 300, 176]}, "objects": [)"
        R"({"id": "cliff", "shape": "rect", "x": 128, "y": 108, "w": 172, "h": 68},)"
        R"({"id": "coin", "shape": "circle", "x": 64, "y": 168, "r": 4, "solid": false, "pickup": "coin"},)"
        R"({"id": "flag", "shape": "rect", "x": 232, "y": 92, "w": 8, "h": 16, "solid": false, "goal": true},)"
        R"({"id": "hero", "shape": "rect", "x": 0, "y": 164, "w": 12, "h": 12, "motion": {"type": "platformer"}}])";

    static void place(Driver& user, const char* thing, Vec2 at) {
        user.pick("things", thing);
        user.click(at);
    }
    static void paint(Driver& user, const char* tile, core::Cell from, core::Cell to) {
        const Layer grid;
        user.pick("tiles", tile);
        user.drag(grid.placeOf(from) + grid.cellSize / 2, grid.placeOf(to) + grid.cellSize / 2);
    }
    static void moveBy(Driver& user, const char* id, Vec2 shift) {
        const Vec2 from = boundsOf(user.object(id).shape).centre();
        user.key(Qt::Key_S);
        user.click({-10, -10});
        user.drag(from, from + shift);
    }
    static const Platformer& hero(Driver& user) { return user.object("hero").motion.as<Platformer>(); }
    static QString verdict(Driver& user) { return user.widget<QLabel>("verdict").text(); }
    static void press(Driver& user, const char* name) {
        QTest::mouseClick(&user.widget<QAbstractButton>(name), Qt::LeftButton);
    }
    static const ResultOverlay::Drawing& drawing(Driver& user) {
        return user.window().findChild<SolverSession*>()->overlay().drawing();
    }

    static void paintTheExamplesGround(Driver& user) {
        for (const auto& [from, to] : {std::pair<core::Cell, core::Cell>{{0, 13}, {5, 13}},
                                       {{15, 13}, {23, 13}},
                                       {{41, 13}, {49, 13}},
                                       {{53, 13}, {71, 13}},
                                       {{19, 3}, {19, 9}},
                                       {{23, 3}, {23, 12}},
                                       {{24, 3}, {26, 3}},
                                       {{48, 0}, {48, 9}},
                                       {{66, 0}, {66, 12}},
                                       {{55, 12}, {60, 12}}}) {
            paint(user, "wall", from, to);
        }
        paint(user, "spike ←", {47, 0}, {47, 9});
        paint(user, "spike →", {49, 0}, {49, 9});
        paint(user, "spike ←", {65, 0}, {65, 12});
    }

    static void placeTheExamplesThings(Driver& user) {
        place(user, "jumper", {24, 200});
        user.enter("motion.wall_slide/0", "1.5");
        user.enter("motion.wall_jump/0", "2.5");
        user.enter("motion.wall_jump/1", "5");
        user.enter("motion.dash/0", "300 px/s");
        place(user, "coin", {344, 88});
        place(user, "checkpoint", {408, 40});
        place(user, "crumble", {504, 120});
        place(user, "crumble", {584, 168});
        place(user, "coin", {584, 136});
        place(user, "spring", {696, 200});
        user.enter("object.spring/1", "-10");
        place(user, "key", {712, 200});
        moveBy(user, "key", {-16, -176});
        place(user, "conveyor", {824, 216});
        user.enter("object.conveyor/0", "-1");
        place(user, "checkpoint", {856, 200});
        for (const double x : {904, 952}) {
            place(user, "enemy", {x, 184});
            user.enter("object.stomp/0", "7");
        }
        place(user, "coin", {920, 56});
        place(user, "portals", {1016, 200});
        place(user, "goal", {1136, 192});
        user.enter("object.needs/0", "3 coin");
    }

private slots:
    void theExampleIsBuiltInTheEditor() {
        Driver user;
        user.newScene();
        user.enter("world.name/0", "The long way up");
        user.enter("world.bounds/2", "1152");
        user.enter("world.bounds/3", "240");
        user.enter("world.bottom/0", "deadly");
        user.key(Qt::Key_0, Qt::ControlModifier);
        paintTheExamplesGround(user);
        placeTheExamplesThings(user);
        Scene built = user.scene();
        user.document().history().setClean();
        user.restart();
        user.workbench().files.open(GRAZE_RESOURCES "/examples/precision.graze");
        built.takes = user.scene().takes;
        QCOMPARE(toQt(core::writeScene(built)).split('\n'), toQt(user.text()).split('\n'));
    }

    void whatStandsLandsOnTheFloor() {
        Driver user;
        user.openScene(R"("objects": [{"id": "floor", "shape": "rect", "x": 0, "y": 160, "w": 800, "h": 16}])");
        user.key(Qt::Key_0, Qt::ControlModifier);
        double x = -75;
        for (const char* thing : {"jumper", "door", "spring", "checkpoint", "key", "portals", "enemy"}) {
            place(user, thing, {x += 96, 131});
        }
        QCOMPARE(user.scene().objects.size(), 11);
        for (int index = 1; index < user.scene().objects.size(); ++index) {
            const Box box = boundsOf(user.scene().objects[index].shape);
            QCOMPARE(box.max.y, 160.0);
            QCOMPARE(std::fmod(box.centre().x, 16), 8.0);
        }
    }

    void aKeyIsCountedAndOpensItsDoor() {
        Driver user;
        user.openScene(floor);
        place(user, "jumper", {24, 150});
        place(user, "key", {56, 150});
        user.key(Qt::Key_F5);
        user.hold(Qt::Key_Right);
        QTRY_VERIFY(user.frame().pickups.at("key") == 1);
        QTRY_VERIFY(user.frame().bodies.at(0).at.x > 140);
        QCOMPARE(user.frame().pickups.at("key"), 0);
    }

    void aMarkerThatIsGivenAMechanicIsMet() {
        Driver user;
        user.openScene(
            floor +
            QByteArray(R"(, "objects": [{"id": "gem", "shape": "point", "x": 64, "y": 160},)"
                       R"({"id": "crab", "shape": "rect", "x": 200, "y": 100, "w": 12, "h": 12, "marker": true}])"));
        user.click({64, 160});
        user.enter("object.pickup/0", "gem");
        user.click({206, 106});
        user.enter("motion/0", "patrol");
        place(user, "jumper", {24, 150});
        user.key(Qt::Key_F5);
        user.hold(Qt::Key_Right);
        QTRY_VERIFY(user.frame().pickups.at("gem") == 1 && user.frame().tick > 30);
        QCOMPARE(user.frame().bodies.at(0).at.y, 148.0);
    }

    void aMistypedNameIsPointedOut() {
        Driver user;
        user.openScene(floor);
        place(user, "portals", {24, 150});
        user.enter("object.leads_to/0", "protal");
        QVERIFY(user.widget<QLabel>("fieldProblem").text().contains("The nearest is \"portal\""));
    }

    void aSpringFitsTheLevelsHero() {
        Driver user;
        user.openScene(floor);
        place(user, "jumper", {24, 150});
        user.enter("motion.jumps/0", "15");
        place(user, "spring", {88, 150});
        QCOMPARE(user.object("spring").surface.spring.value(), (Vec2{0, -24}));
    }

    void anEnemyAtAWallStopsNoRun() {
        Driver user;
        user.openScene(floor);
        place(user, "jumper", {24, 150});
        place(user, "enemy", {312, 150});
        user.key(Qt::Key_Escape);
        user.key(Qt::Key_B, Qt::ControlModifier);
        user.key(Qt::Key_F5);
        QTRY_VERIFY(user.frame().tick > 30);
        QVERIFY(user.frame().bodies.at(1).velocity.x < 0);
    }

    void theGameKeepsItsKeysWhileASliderIsUsed() {
        Driver user;
        user.openScene(cliff);
        user.key(Qt::Key_F5);
        user.key(Qt::Key_U, Qt::ControlModifier);
        auto& dash = user.widget<QSlider>("tuning.dash");
        QTest::mouseClick(&dash, Qt::LeftButton, {}, {dash.width() - 4, dash.height() / 2});
        const std::optional<double> speed = hero(user).dash;
        QVERIFY(speed.has_value());
        user.hold(Qt::Key_Right);
        QTRY_VERIFY(user.frame().bodies.at(0).at.x > 20);
        QCOMPARE(hero(user).dash, speed);
        user.enter("tuningPreset", "Celeste");
        QCOMPARE(hero(user).speed, 1.5);
        QVERIFY(user.widget<QLabel>("tuningSummary").text().contains("A dash goes 36 px"));
    }

    void aMarkedRegionMovesWithItsObjectsAndJoinsThePalette() {
        Driver user;
        user.openScene(floor);
        place(user, "spring", {40, 150});
        place(user, "coin", {200, 150});
        user.key(Qt::Key_M);
        user.drag({20, 140}, {60, 170});
        user.drag({24, 168}, {56, 104});
        QCOMPARE(user.object("spring").shape.at, (Vec2{64, 88}));
        QCOMPARE(user.object("coin").shape.at, (Vec2{200, 152}));

        user.actions().edit.addToPalette.trigger();
        user.document().history().setClean();
        user.restart();
        user.newScene();
        auto& things = user.widget<QListWidget>("things");
        place(user, qPrintable(things.item(things.count() - 1)->text()), {100, 100});
        QVERIFY(user.object("spring").surface.spring.has_value());
        QCOMPARE(user.scene().layers.at(0).cells.filled(), 3);
    }

    void aLevelFollowsTheHeroOfAnotherScene() {
        Driver user;
        const auto writeHero = [&](int speed) {
            return user.write(
                "hero.graze",
                R"({"graze": 1, "objects": [{"id": "me", "shape": "rect", "x": 0, "y": 0, "w": 8, "h": 20, "motion": {"type": "platformer", "speed": )" +
                    QByteArray::number(speed) + "}}]}");
        };
        user.openScene(cliff);
        user.choosingFile(writeHero(3), [&] { user.actions().player.takeFrom.trigger(); });
        QTRY_COMPARE(hero(user).speed, 3.0);
        QCOMPARE(user.object("hero").shape.at, (Vec2{2, 156}));
        writeHero(12);
        QTRY_COMPARE(hero(user).speed, 12.0);
        user.actions().player.keep.trigger();
        QVERIFY(user.scene().playerFrom.empty() && hero(user).speed == 12);
    }

    void eachTargetGetsAVerdictAndTheAdviceCanBeTaken() {
        Driver user;
        user.openScene(cliff);
        user.key(Qt::Key_F6, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_COMPARE(drawing(user).targets.size(), 2U);
        press(user, "nextTarget");
        QVERIFY(user.widget<QLabel>("verdictDetail").text().startsWith("flag: "));
        user.key(Qt::Key_F6);
        QTRY_VERIFY_WITH_TIMEOUT(!drawing(user).helps.empty(), 20'000);
        QVERIFY(verdict(user).startsWith("There is no way"));
        const core::Help jump = drawing(user).helps.front();
        QVERIFY(jump.player.max.y == 176 && jump.way.back().y == 102); // From the ground to the top of the cliff.
        press(user, "useJump");
        QTRY_VERIFY_WITH_TIMEOUT(verdict(user).startsWith("There is a way"), 20'000);
    }
};

GRAZE_SUITE(level_design, LevelDesignTest)

} // namespace level_design_suite

#include "level_design_test.moc"
