#include "motions/bounce/bounce.h"
#include "motions/grid/grid.h"
#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "motions/pointer/pointer.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/platformers.h"
#include "support/play.h"
#include "support/suite.h"

// Path objects, and what they do to other bodies.

namespace paths_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Ticks crushes(const Play& play) {
    Ticks ticks = play.events(EventType::Death);
    std::erase_if(ticks, [&](Tick tick) { return play.frame(tick).events.back().cause != DeathCause::Crush; });
    return ticks;
}

/// A wall that comes from the left, with its right side at x 0.
Part plough(double speed, double distance = 200) {
    return rect("plough", -8, -200, 8, 264).moving(Path{{{distance, 0}}, speed});
}

} // namespace

class TestPaths : public QObject {
    Q_OBJECT

private slots:
    void itGoesAlongItsPointsAndBack() {
        const Play play(sceneOf({lift(10, 10, {{4, 0}, {4, 0}, {4, 6}}, 3)}, "## ##"), "7");
        CHECK_SAME(play.at(1, "lift"), 13, 10);
        CHECK_SAME(play.at(2, "lift"), 14, 12);
        CHECK_SAME(play.velocity(2, "lift"), 1, 2);
        CHECK_SAME(play.at(4, "lift"), 14, 14);
        CHECK_SAME(play.end("lift"), 11, 10);
        CHECK_SAME(play.contacts(1), "");
    }

    void aLoopGoesRound() {
        const auto after = [](double speed, std::string_view ticks) {
            return Play(sceneOf({circle("p", 0, 0, 1).moving(Path{{{3, 0}, {3, 4}}, speed, true})}), ticks).end();
        };
        CHECK_NEAR(after(1, "9"), 1.8, 2.4);
        CHECK_SAME(after(1, "12"), 0, 0);
        CHECK_SAME(after(122, "1"), 2, 0);
    }

    void withNoWayOrNoSpeedItIsAFloorThatStays() {
        for (const Part& still : {lift(0, 32, {{0, 0}}, 1), lift(0, 32, {{9, 9}}, 0)}) {
            const Play play(sceneOf({hero(8, 20), still}), "9");
            CHECK_SAME(play.end(), 8, 20);
            QVERIFY(play.airborne().empty());
        }
    }

    void itCarriesEveryShapeEveryWayAtAnySpeed() {
        for (const ShapeKind kind : moverKinds) {
            for (const double speed : {0.3, 7.0, 500.0}) {
                for (const bool oneWay : {false, true}) {
                    Part platform = lift(0, 32, {{300, 0}, {300, 400}, {-77, 31}, {0, -900}}, speed);
                    platform.surface.oneWay = oneWay;
                    const Play play(sceneOf({heroOn({20, 32}, kind), platform}), "60");
                    CHECK_NEAR(play.end() - play.at(0), play.end("lift") - play.at(0, "lift"));
                    QVERIFY(play.airborne().empty());
                    CHECK_SAME(play.newContacts(), 1);
                }
            }
        }
    }

    void itCarriesEveryMethod() {
        for (const Method method : allMethods) {
            const Play play(sceneOf({hero(8, 20, {.method = method}), lift(0, 32, {{30, 0}, {30, -30}, {0, 30}}, 1.5)}),
                            "80");
            CHECK_NEAR(play.end() - play.end("lift"), 8, -12);
            QVERIFY(play.airborne().empty());
        }
    }

    void itCarriesARiderThatStoppedShortOfIt() {
        const Play play(sceneOf({hero(8, 19.9, {.method = Method::Axis}), lift(0, 32, {{99, 0}}, 1)}), "31");
        CHECK_NEAR(play.end(), 38, 19.9);
    }

    void aRiderRunsOnTopOfTheMoveAndKeepsNoneOfIt() {
        const Play play(sceneOf({hero(8, 20), lift(0, 32, {{900, 0}}, 3)}), "2 right; 5 jump");
        CHECK_SAME(play.at(2), 18, 20);
        CHECK_SAME(play.velocity(2), 2, 0);
        CHECK_SAME(play.end().x, 21);
    }

    void twoAbuttingPlatformsCarryAsOne() {
        const Path path{{{300, -400}}, 5};
        const Scene scene =
            sceneOf({hero(5, 20), rect("a", 0, 32, 16, 8).moving(path), rect("b", 16, 32, 16, 8).moving(path)});
        CHECK_NEAR(Play(scene, "10").end(), 35, -20);
    }

    void onlyAPlatformerIsCarriedAndOnlyByASolid() {
        CHECK_SAME(Play(sceneOf({walker(8, 20), lift(0, 32, {{99, 0}}, 1)}), "5").end(), 8, 20);
        const Part ladder = lift(0, 32, {{99, 0}}, 1).with({.solid = false, .climbable = true});
        const Part bystander = rect("other", 20, 20, 4, 4).moving(Path{{{0, -99}}});
        CHECK_SAME(Play(sceneOf({hero(8, 20), ladder, bystander}), "5").end(), 8, 20);
    }

    void aWallScrapesARiderOff() {
        const Play play(sceneOf({hero(8, 20), lift(0, 32, {{200, 0}}, 2), rect("wall", 40, 0, 8, 31), flatFloor()}),
                        "60");
        CHECK_SAME(play.at(15), 28, 20);
        CHECK_SAME(play.end(), 28, 52);
        QVERIFY(play.events(EventType::Death).empty());
    }

    void aSteepFaceScrapesARiderOffWithoutLiftingIt() {
        const Part cliff = polygon("cliff", {{40, 40}, {60, 0}, {60, 40}});
        CHECK_SAME(Play(sceneOf({hero(8, 20), lift(0, 32, {{200, 0}}, 2), cliff}), "20").top(), 20);
    }

    void aSlopedCeilingDoesNotPressARiderThroughAOneWay() {
        const Part roof = polygon("roof", {{20, 0}, {60, 0}, {60, 40}});
        const Play play(sceneOf({hero(20, 20), lift(0, 32, {{200, 0}}, 2).oneWay(), roof}), "12");
        CHECK_NEAR(play.end(), 28, 20);
        QVERIFY(play.airborne().empty());
    }

    void aSinkingLiftSetsItsRiderDownOnASlope() {
        const Part slope = polygon("slope", {{0, 64}, {64, 0}, {64, 64}});
        CHECK_NEAR(Play(sceneOf({hero(8, 0), lift(0, 12, {{0, 99}}, 3), slope}), "20").end(), 8, 32);
    }

    void aRiderDropsThroughASinkingOneWay() {
        const Play play(sceneOf({hero(8, 20), lift(0, 32, {{0, 900}}, 2).oneWay()}), "3; 30 down jump");
        CHECK_SAME(play.airborne().size(), 30);
        QVERIFY(play.end().y > play.end("lift").y + 8);
    }

    void itPushesEveryKindOfBodyAtAnySpeed() {
        for (const Motion& motion : std::vector<Motion>{Platformer{}, Walk{}, Grid{}, Pointer{}, Bounce{Vec2{}}}) {
            for (const double speed : {5.0, 10'000.0}) {
                const Play play(
                    sceneOf({player(3, 52, motion), plough(speed, 99'000), rect("floor", 0, 64, 99'000, 8)}), "2");
                CHECK_NEAR(play.end(), 2 * speed, 52);
                CHECK_SAME(play.velocity(2), 0, 0);
            }
        }
    }

    void aPushIsABlockAlongTheNormal() {
        const Play play(sceneOf({walker(1, 0), rect("ram", -8, -50, 8, 99).moving(Path{{{30, 40}}, 5})}), "1");
        CHECK_NEAR(play.end(), 3, 0);
        CHECK_SAME(play.contacts(1), "p block ram left");
        CHECK_NEAR(play.contact(1).depth, 2);
    }

    void aPushedBodySlidesUpASlope() {
        const Play play(
            sceneOf({hero(0, 52), plough(2), flatFloor(), polygon("ramp", {{20, 64}, {120, 14}, {120, 64}})}), "24");
        CHECK_NEAR(play.end(), 48, 32);
        QVERIFY(play.events(EventType::Death).empty());
    }

    void aWedgeSqueezesABodyOutSideways() {
        const Part wedge = polygon("wedge", {{-20, 20}, {20, 20}, {-20, 60}}).moving(Path{{{0, 20}}, 1});
        const Play play(sceneOf({hero(0, 52), wedge, flatFloor()}), "20");
        CHECK_NEAR(play.end(), 8, 52);
        QVERIFY(play.events(EventType::Death).empty());
    }

    void aHollowObjectPushesFromInsideWithEachWall() {
        const Part cup = polyline("cup", {{0, 0}, {0, 40}, {40, 40}, {40, 0}}).moving(Path{{{300, -400}}, 5});
        CHECK_NEAR(Play(sceneOf({walker(0, 28), cup}), "3").end(), 9, 16);
    }

    void aCornerThatOnlyClipsABodyPushesIt() {
        const Play play(sceneOf({walker(0, 0), rect("ram", -9, -7, 8, 8).moving(Path{{{400, -300}}, 5})}), "1");
        CHECK_SAME(play.contacts(1), "p block ram left");
        QVERIFY(play.end().x > 0);
    }

    void aBodyWithNoRoomIsCrushedAndComesBack() {
        const Play play(sceneOf({hero(10, 52), plough(4, 20), flatFloor(), rect("wall", 28, 0, 8, 64)}), "6");
        CHECK_SAME(play.at(4), 16, 52);
        CHECK_SAME(crushes(play), 5);
        QVERIFY(play.frame(5).events.at(0).b == Thing::object(1));
        CHECK_SAME(play.at(5), 16, 52);
        CHECK_SAME(play.at(6), 10, 52);
    }

    void aGapOfItsOwnSizeCrushesNobody() {
        for (const ShapeKind kind : {ShapeKind::Rect, ShapeKind::Circle}) {
            const Play play(sceneOf({heroOn({20, 64}, kind), lift(0, 40, {{0, 4}}, 0.1), flatFloor()}), "200");
            QVERIFY(play.events(EventType::Death).empty());
        }
    }

    void aLiftCrushesItsRiderAgainstACeiling() {
        CHECK_SAME(crushes(Play(sceneOf({hero(8, 20), lift(0, 32, {{0, -99}}, 2)}, "###"), "3")), 3);
    }

    void twoPressesCrushBetweenThemAtAnySpeed() {
        for (const double speed : {2.0, 900.0}) {
            const Part other = rect("other", 14, 0, 1, 64).moving(Path{{{-999, 0}}, speed});
            CHECK_SAME(crushes(Play(sceneOf({walker(1, 20), plough(speed, 999), other}), "1")), 1);
        }
    }

    void aBouncerIsCrushedToo() {
        const Scene scene = sceneOf({rect("p", 0, 0, 8, 8).bouncing(1, 0), plough(3)}, ".#");
        CHECK_SAME(crushes(Play(scene, "3")), 3);
    }

    void aRisingOneWayPicksUpWhatItReachesFromBelow() {
        CHECK_SAME(Play(sceneOf({hero(8, 52), lift(0, 70, {{0, -99}}, 4).oneWay(), flatFloor()}), "5").end(), 8, 38);
        CHECK_SAME(Play(sceneOf({walker(8, 52), lift(0, 70, {{0, -999}}, 300).oneWay()}), "1").end(), 8, -242);
    }

    void aOneWayPushesNothingElse() {
        for (const Part& platform :
             {lift(0, 30, {{0, 99}}, 2), lift(-50, 58, {{99, 0}}, 2), lift(0, 63, {{0, -99}}, 2)}) {
            const Play play(sceneOf({walker(8, 52), Part(platform).oneWay()}), "30");
            CHECK_SAME(play.end(), 8, 52);
            QVERIFY(play.newContacts().empty());
        }
    }

    void aOneWayNeverCrushes() {
        for (const Motion& roofs : std::vector<Motion>{Motion(), Path{{{0, 9}}, 0.1}}) {
            const Part roof = rect("roof", 0, 0, 48, 16).moving(roofs);
            const Play play(sceneOf({hero(8, 20), lift(0, 32, {{0, -99}}, 2).oneWay(), roof, flatFloor()}), "40");
            QVERIFY(play.events(EventType::Death).empty());
            CHECK_SAME(play.end(), 8, 52);
        }
    }

    void aClimberThatIsPushedOffItsLadderLetsGoAtOnce() {
        const Part ram = rect("ram", -28, 0, 8, 64).moving(Path{{{99, 0}}, 20});
        const Play play(sceneOf({hero(2, 20), ram}, "H H H"), "1 up; 1");
        CHECK_SAME(play.at(1), 2, 18.5);
        CHECK_SAME(play.end(), 20, 17.25);
    }

    void itLeavesAloneWhatIgnoresIt() {
        CHECK_SAME(Play(sceneOf({walker(3, 0).ignoring("plough"), plough(2)}), "20").end(), 3, 0);
    }

    void aFastHazardSkipsNobody() {
        const Part saw = circle("saw", -900, 58, 1).hazard().moving(Path{{{9000, 0}}, 5000});
        CHECK_SAME(Play(sceneOf({hero(0, 52), saw, flatFloor()}), "1").events(EventType::Death), 1);
    }

    void aHazardThatRidesAlongKeepsItsDistance() {
        const Part saw = circle("saw", 4, 26, 2).hazard().moving(Path{{{900, 0}}, 40});
        QVERIFY(Play(sceneOf({hero(8, 20), lift(0, 32, {{900, 0}}, 40), saw}), "40").events(EventType::Death).empty());
    }

    void aRiderTouchesWhatItIsCarriedThrough() {
        const Scene scene = sceneOf({hero(8, 20), lift(0, 32, {{900, 0}}, 200), circle("flag", 99, 26, 1).goal()});
        CHECK_SAME(Play(scene, "2").events(EventType::Goal), 1);
    }

    void aDeadlySolidKillsWhatItPushes() {
        const Play play(sceneOf({walker(3, 0), plough(2).with({.deadly = true})}), "2");
        CHECK_SAME(play.events(EventType::Death), 2);
        QVERIFY(crushes(play).empty());
    }

    void onlyARestartSendsItBack() {
        Scene scene = sceneOf({walker(0, 0), lift(0, 99, {{99, 0}}, 1), rect("fire", 15, 0, 9, 9).hazard()});
        CHECK_SAME(Play(scene, "2 right; 2").end("lift"), 4, 99);
        scene.world.onDeath = OnDeath::Restart;
        CHECK_SAME(Play(scene, "2 right; 2").end("lift"), 1, 99);
    }
};

GRAZE_SUITE(paths, TestPaths)

} // namespace paths_suite

#include "test_paths.moc"
