#include "driver.h"

#include "common/theme.h"
#include "motions/platformer/platformer.h"
#include "support/suite.h"

#include <QAbstractButton>
#include <QLineEdit>

#include <set>

namespace design_aids_suite {

using namespace graze;
using namespace graze::ui;

class DesignAidsTest : public QObject {
    Q_OBJECT

    static constexpr const char* heroOnAFloor =
        R"("objects": [{"id": "floor", "shape": "rect", "x": -400, "y": 160, "w": 4000, "h": 16},)"
        R"({"id": "hero", "shape": "rect", "x": 32, "y": 144, "w": 16, "h": 16, "motion": {"type": "platformer", "jumps": [5, 4]}}])";

    static const JumpArc& arc(Driver& user, JumpArc::Kind kind) {
        user.picture();
        const std::vector<JumpArc>& arcs = user.workbench().tools.jumpArcs().arcs();
        return arcs.at(std::ranges::find(arcs, kind, &JumpArc::kind) - arcs.begin());
    }

    static QString box(Driver& user, const char* name) { return user.widget<QLineEdit>(name).text(); }
    static Vec2 hero(Driver& user) { return user.frame().bodies.front().at; }

private slots:
    void jumpArcsAreThoseOfARealRunAndFollowEdits() {
        Driver user;
        user.openScene(heroOnAFloor);
        QVERIFY(user.labels().empty());
        user.click({40, 152});
        QCOMPARE(user.labels(), (QStringList{"held", "tap", "running", "jump 2"}));
        user.enter("motion.speed/1", "180");
        const Polygon places = arc(user, JumpArc::Kind::Running).places;
        user.key(Qt::Key_F10);
        user.hold(Qt::Key_Right);
        user.hold(Qt::Key_Space);
        for (const Vec2 place : std::span(places).subspan(1)) {
            user.key(Qt::Key_F10);
            QCOMPARE(hero(user), place);
        }
        QCOMPARE(hero(user), (Vec2{32 + 3 * 41, 144}));

        user.key(Qt::Key_F5, Qt::ShiftModifier);
        user.key(Qt::Key_R);
        user.drag({112, 32}, {128, 160});
        user.key(Qt::Key_S);
        user.click({40, 152});
        QCOMPARE(arc(user, JumpArc::Kind::Running).places.back().x, 96.0);
    }

    void jumpArcsCanStartAtTheCursor() {
        Driver user;
        user.openScene(heroOnAFloor);
        user.click({40, 152});
        user.key(Qt::Key_J);
        user.move({200, 150});
        QCOMPARE(arc(user, JumpArc::Kind::Held).places.front(), (Vec2{192, 144}));
        user.move({200, 60});
        QCOMPARE(arc(user, JumpArc::Kind::Held).places.front(), (Vec2{192, 44}));
    }

    void theInspectorMeasuresAndSetsTheJump() {
        Driver user;
        user.openScene(heroOnAFloor);
        user.click({40, 152});
        QCOMPARE((QStringList{box(user, "height/0"), box(user, "height/1"), box(user, "air/0"), box(user, "reach/0")}),
                 (QStringList{"52.5", "3.28", "41", "82"}));
        user.enter("height/1", "4");
        user.enter("apex/1", "0.5");
        const Polygon places = arc(user, JumpArc::Kind::Held).places;
        QCOMPARE(places.at(30).y, 144.0 - 64);
        QVERIFY(places.at(29).y > places.at(30).y + 0.1);
        user.enter("motion.jumps/0", "300 px/s, 4");
        QCOMPARE(user.object("hero").motion.as<Platformer>().jumps, (std::vector{5.0, 4.0}));
    }

    void playFromHereEditsNothingAndTheCameraFollows() {
        Driver user;
        user.openScene(heroOnAFloor);
        const Camera before = user.workbench().canvas.camera();
        user.move({250, 100});
        user.key(Qt::Key_F5, Qt::ControlModifier);
        user.key(Qt::Key_F5);
        QCOMPARE(hero(user).x, 242.0);
        user.hold(Qt::Key_Right);
        user.key(Qt::Key_F10, {}, 150);
        QVERIFY(!before.visible().contains(Box::at(hero(user))));
        QVERIFY(user.workbench().canvas.camera().visible(-60).contains(Box::at(hero(user))));
        QCOMPARE(user.countPixels(hitTint, Box::at(hero(user)).grown(20)), 0); // Running on a floor is no hit.
        user.key(Qt::Key_F5, Qt::ShiftModifier);
        QVERIFY(user.workbench().canvas.camera() == before);
        QVERIFY(!user.document().history().canUndo());
    }

    void thePlatformerExampleCanBeFinishedWithTheKeyboard() {
        const InputTrack inputs =
            parseInputs(
                "132 right; 19 right jump; 1 right; 30 right jump; 26 right; 19 right jump; 1 right; 30 right jump; "
                "66 right; 19 right jump; 1 right; 30 right jump; 60 right; 130 up; 2 left; 19 left jump; 1 left; 42 "
                "left jump; 30; 12 right; 19 right jump; 1 right; 30 right jump; 132 right; 287; 14 right; 110; 10 "
                "right; 30 right jump; 15 right; 1; 100 right; 1; 10 right; 19 right jump; 1 right; 30 right jump; "
                "215 right; 196; 30 jump; 60; 20 right jump; 25 right; 25 right jump; 60 right")
                .value();
        Driver user;
        QTest::mouseClick(&user.widget<QAbstractButton>("Hills and lifts"), Qt::LeftButton);
        user.key(Qt::Key_F10);
        user.key(Qt::Key_Comma);
        user.workbench().debugger.takeOver();
        const std::array keys{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Space};
        std::set<EventType> seen;
        for (Tick tick = 1; tick <= inputs.length(); ++tick) {
            for (const Key key : allKeys) {
                if (const bool down = inputs.at(tick).input.holds(key); down != inputs.at(tick - 1).input.holds(key)) {
                    down ? user.hold(keys.at(static_cast<std::size_t>(key)))
                         : user.letGo(keys.at(static_cast<std::size_t>(key)));
                }
            }
            user.workbench().debugger.step();
            std::ranges::transform(user.frame().events, std::inserter(seen, seen.end()), &Event::type);
        }
        QVERIFY(seen.contains(EventType::Switch) && seen.contains(EventType::Goal) && !seen.contains(EventType::Death));
    }

    void playFromInsideTheGroundStartsOnItAndThatIsNoHit() {
        Driver user;
        user.openScene(heroOnAFloor);
        user.button(user.actions().debug.breakOnContact);
        user.move({200, 170});
        user.key(Qt::Key_F5, Qt::ControlModifier);
        QCOMPARE(hero(user), (Vec2{192, 144}));
        QTRY_VERIFY(user.frame().tick > 3);
    }

    void theGymsSignsAreTrue_data() {
        QTest::addColumn<QString>("method");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("start");
        QTest::addColumn<double>("sweptEnd");
        QTest::newRow("seams") << "overlap"
                               << "motion.gravity/0"
                               << "3"
                               << "100" << 180.0;
        QTest::newRow("thin walls") << "axis"
                                    << "motion.speed/0"
                                    << "30"
                                    << "900" << 916.0;
    }

    void theGymsSignsAreTrue() {
        QFETCH(QString, method);
        QFETCH(QString, field);
        QFETCH(QString, value);
        QFETCH(QString, start);
        QFETCH(double, sweptEnd);
        Driver user;
        QTest::mouseClick(&user.widget<QAbstractButton>("Collision gym"), Qt::LeftButton);
        user.click(boundsOf(user.object("hero").shape).centre());
        user.enter(field, value);
        user.enter("shape.x/0", start);
        const auto end = [&] {
            user.key(Qt::Key_F10);
            user.hold(Qt::Key_Right);
            user.key(Qt::Key_F10, {}, 40);
            return hero(user).x;
        };
        QCOMPARE(end(), sweptEnd);
        user.enter("motion.method/0", method);
        QVERIFY(method == "overlap" ? end() < sweptEnd - 16 : end() > sweptEnd + 16);
    }

    void overlapsShowWhileDragging() {
        Driver user;
        user.openScene(R"("layers": [{"id": "map", "patches": [{"at": [6, 0], "rows": ["II", "II", "II"]}]}],)"
                       R"("objects": [{"id": "box", "shape": "rect", "x": 0, "y": 8, "w": 32, "h": 32}])");
        user.press({16, 24});
        user.move({80, 24});
        QVERIFY(user.labels().empty()); // Flush.
        user.move({87, 24});
        QCOMPARE(user.labels(), (QStringList{"x 7.00", "y 40.00"}));
        user.release({87, 24});
        QVERIFY(user.labels().empty());
    }

    void theRulerMeasuresAndEscClearsIt() {
        Driver user;
        user.openScene(heroOnAFloor);
        user.key(Qt::Key_D);
        user.drag({97, 95}, {161, 47});
        QCOMPARE(user.labels(), (QStringList{"64 px, 4 cells", "48 px, 3 cells", "80 px at 36.87°"}));
        user.key(Qt::Key_Escape);
        QVERIFY(user.labels().empty());
        QVERIFY(!user.document().history().canUndo());
    }

    void theCanvasIsExportedWithItsOverlays() {
        Driver user;
        user.openScene(heroOnAFloor);
        user.key(Qt::Key_F10);
        user.choosingFile(user.path("shot"), [&] { user.key(Qt::Key_E, Qt::ControlModifier); });
        const QImage saved(user.path("shot.png"));
        QCOMPARE(saved.size(), user.workbench().canvas.viewport()->size());
        QCOMPARE(saved.pixel(user.onScreen({100, 160})), activeRed);
    }
};

GRAZE_SUITE(design_aids, DesignAidsTest)

} // namespace design_aids_suite

#include "design_aids_test.moc"
