#include "motions/bounce/bounce.h"
#include "motions/pointer/pointer.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/suite.h"

// What surfaces and world edges do to bodies: one-way, speed, damage, death, goals and doors.

namespace surfaces_suite {

using namespace graze;
using namespace graze::testing;
using enum EventType;

namespace {

constexpr std::array allMethods{Method::Swept, Method::Axis, Method::AxisSnap, Method::Pixel, Method::Overlap};

Part zone(const char* id, const Surface& surface) {
    return rect(id, -99, -99, 198, 198).with(surface).ghostly();
}

Scene restarting(Scene scene) {
    scene.world.onDeath = OnDeath::Restart;
    return scene;
}

} // namespace

class TestSurfaces : public QObject {
    Q_OBJECT

private slots:
    void oneWayBlocksOnlyFromAbove() {
        for (const Method method : allMethods) {
            const auto play = [&](double x, double y, const char* inputs) {
                return Play(sceneOf({walker(x, y, 2, method)}, ". .="), inputs);
            };
            CHECK_SAME(play(18, 0, "9 down").end(), 18, 4);
            CHECK_SAME(play(18, 34, "20 up").newContacts(), );
            CHECK_SAME(play(0, 18, "20 right").newContacts(), );
            CHECK_SAME(play(18, 5, "20 down").end(), 18, 45);
        }
    }

    void stackedOneWayCellsEachKeepTheirTop() {
        CHECK_SAME(Play(sceneOf({walker(2, 5)}, ". = ="), "20 down").end(), 2, 20);
        CHECK_SAME(Play(sceneOf({circle("p", 16, 16, 4).moving(Walk{})}, ". == =="), "20 down").end(), 16, 28);
    }

    void aBouncerPassesUpThroughOneWayAndBouncesOnIt() {
        const Play play(sceneOf({rect("p", 2, 50, 4, 4).bouncing(0, -10)}, "# . ="), "5");
        CHECK_SAME(play.newContacts(), 4, 5);
        CHECK_SAME(play.end(), 2, 24);
    }

    void aBodyLedDownByARoofLandsOnOneWay() {
        const Part roof = polyline("roof", {{0, -20}, {60, 40}});
        const Play play(sceneOf({walker(0, 0), roof, rect("deck", 0, 20, 99, 4).oneWay()}), "40 right");
        CHECK_NEAR(play.end(), 16, 8);
    }

    void aConcaveOneWayHasNoFloorsInside() {
        const Part bowl = polygon("bowl", {{0, 0}, {40, 30}, {80, 0}, {80, 90}, {40, 60}, {0, 90}}).oneWay();
        for (int y = 2; y < 80; y += 3) {
            const Part dart = rect("p", -3, y, 1, 1).bouncing(40, 39);
            CHECK_SAME(Play(sceneOf({dart, bowl}), "1").contacts(1), "");
        }
    }

    void aCircleHalfWayUpThroughOneWayMeetsNoSeam() {
        const Play play(sceneOf({circle("p", 8, 13, 6).bouncing(3, 0.25)}, ". ===="), "12");
        CHECK_SAME(play.newContacts(), );
    }

    void theLeastSpeedFactorAndFrictionCount() {
        const Scene scene = sceneOf({walker(0, 0, 8), zone("a", {.speedFactor = 0.5, .friction = 0.25}),
                                     zone("b", {.speedFactor = 0.25, .friction = 0.5})});
        CHECK_SAME(Play(scene, "1 right").velocity(1), 0.5, 0);
        CHECK_SAME(Play(sceneOf({walker(0, 0), zone("boost", {.speedFactor = 3})}), "1 up").end(), 0, -6);
    }

    void onlyTheCentreAtTheStartIsSlowed() {
        const Play play(sceneOf({walker(5, 2, 4)}, ".~~"), "3 right");
        CHECK_SAME(play.at(2), 13, 2);
        CHECK_SAME(play.at(3), 15, 2);
    }

    void aBodyOnIceComesToRest() {
        const Play play(sceneOf({walker(0, 0), zone("rink", {.friction = 0.1})}), "9 right; 300");
        CHECK_SAME(play.velocity(309), 0, 0);
    }

    void surfacesLeaveBouncersAlone() {
        const Part all = zone("all", {.deadly = true, .goal = true, .damage = 999, .speedFactor = 0.5});
        const Play play(sceneOf({circle("p", 0, 0, 2).bouncing(2, 0), all}), "3");
        CHECK_SAME(play.end(), 6, 0);
        CHECK_SAME(play.contacts(1), "p touch all");
        QVERIFY(play.frame(1).events.empty());
    }

    void damageIsTakenOnEachNewContactUntilDeath() {
        const Part cactus = rect("cactus", 13, 0, 9, 9).with({.damage = 50});
        const Play play(sceneOf({walker(0, 0), cactus}), "3 right; 1; 2 right");
        CHECK_SAME(play.events(Damage), 1, 5);
        CHECK_SAME(*play.body(4).health, 50);
        CHECK_SAME(play.events(Death), 5);
        QVERIFY(play.frame(5).events.back().cause == DeathCause::Damage);
        CHECK_SAME(*play.body(6).health, 100);
    }

    void theDeadAreShownWhereTheyEndedThenRestForATick() {
        const Play play(sceneOf({walker(0, 0, 30), rect("fire", 20, 0, 2, 2).hazard()}), "3 right");
        CHECK_SAME(play.at(1), 30, 0);
        CHECK_SAME(play.at(2), 0, 0);
        CHECK_SAME(play.velocity(2), 0, 0);
        QVERIFY(play.body(2).teleported && !play.body(3).teleported);
        CHECK_SAME(play.events(Death), 1, 3);
    }

    void aSolidBouncerCanKill() {
        const Part ball = circle("ball", 30, 6, 2).bouncing(-99, 0).with({.deadly = true});
        CHECK_SAME(Play(sceneOf({ball, walker(0, 0)}), "1").events(Death), 1);
    }

    void aHazardThatHasJustRespawnedIsNotSkipped() {
        const Part shot = circle("shot", 150, 6, 2).bouncing(0, 999).hazard();
        const Play play(bounded(sceneOf({walker(0, 0, 100), shot}), {500, 99}, EdgeKind::Deadly), "2 right");
        CHECK_SAME(play.contacts(2), "p touch shot");
    }

    void aSweptPlayerDoesNotSkipAHazardThatIsAnEarlierPlayer() {
        const Part cursor = rect("cursor", 50, 0, 4, 4).moving(Pointer{}).hazard();
        CHECK_SAME(Play(sceneOf({cursor, walker(0, 0, 100)}), "1 right").events(Death), 1);
    }

    void aGoalCountsOnceAndNotForTheDead() {
        const Part flag = rect("flag", 13, 0, 40, 9).goal();
        CHECK_SAME(Play(sceneOf({walker(0, 0), flag}), "9 right").events(Goal), 1);
        CHECK_SAME(
            Play(sceneOf({walker(0, 0, 50), flag, rect("fire", 55, 0, 2, 2).hazard()}), "1 right").events(Goal), );
    }

    void theHurtboxMeetsOnlyHazardsThatAreNotSolid() {
        const auto contactsWith = [](const Surface& surface) {
            const Part hero = walker(0, 0).hurtIn({{4, 4}, {4, 4}});
            return Play(sceneOf({hero, rect("it", 13, 0, 9, 3).with(surface)}), "1 right").contacts(1);
        };
        CHECK_SAME(contactsWith({.solid = false, .deadly = true}), "");
        CHECK_SAME(contactsWith({.solid = false, .damage = 1}), "");
        CHECK_SAME(contactsWith({.solid = false, .goal = true}), "p touch it");
        CHECK_SAME(contactsWith({.deadly = true}), "p block it right");
    }

    void aHurtboxMayReachOutsideItsBody() {
        const Part hero = circle("p", 0, 0, 2).moving(Walk{}).hurtIn({{40, 0}, {4, 4}});
        for (const Motion& motion : {Motion(), Motion(Bounce{Vec2{}}), Motion(Walk{})}) {
            const Part fire = rect("fire", 41, 1, 2, 2).hazard().moving(motion);
            CHECK_SAME(Play(sceneOf({fire, hero}), "1").events(Death), 1);
        }
    }

    void aDoorIsGoneFromTheTickAfterItsSwitch() {
        const Scene scene =
            sceneOf({walker(0, 0), rect("door", 13, 0, 4, 16), rect("key", 12, 0, 1, 1).opening("door")});
        const Play play(scene, "2 right");
        CHECK_SAME(play.events(Switch), 1);
        CHECK_SAME(play.at(1), 1, 0);
        CHECK_SAME(play.frame(1).gone.list(), );
        CHECK_SAME(play.at(2), 3, 0);
        CHECK_SAME(play.frame(2).gone.list(), 1);
        CHECK_SAME(play.active(2, "door"), "");
    }

    void aSwitchMayTakeAwayItselfOrABody() {
        const Play coin(sceneOf({walker(0, 0), rect("coin", 13, 0, 2, 2).opening("coin")}), "20 right; 20 left");
        CHECK_SAME(coin.events(Switch), 1);
        const Part guard = rect("guard", 30, 0, 9, 9).bouncing(-1, 0);
        const Play play(sceneOf({walker(0, 0), guard, rect("key", 0, 0, 1, 1).opening("guard")}), "20 right");
        CHECK_SAME(play.end(), 40, 0);
    }

    void aBouncerPressesNoSwitch() {
        const Scene scene = sceneOf(
            {circle("p", 0, 0, 2).bouncing(0, 0), rect("door", 9, 0, 1, 1), rect("key", 0, 0, 1, 1).opening("door")});
        CHECK_SAME(Play(scene, "2").frame(2).gone.list(), );
    }

    void aRespawnLeavesTheRestAndARestartDoesNot() {
        const Scene scene = sceneOf({walker(0, 0), rect("door", 0, 50, 4, 4), rect("key", 13, 0, 1, 1).opening("door"),
                                     rect("fire", 17, 0, 2, 2).hazard(), circle("ball", 0, 99, 2).bouncing(1, 0)});
        const Play respawn(scene, "3 right; 2");
        CHECK_SAME(respawn.frame(4).gone.list(), 1);
        CHECK_SAME(respawn.at(4, "ball"), 4, 99);
        const Play restart(restarting(scene), "3 right; 2");
        CHECK_SAME(restart.frame(4).gone.list(), );
        CHECK_SAME(restart.frame(4).returned, 1);
        CHECK_SAME(restart.at(4, "ball"), 0, 99);
        CHECK_SAME(restart.at(5, "ball"), 1, 99);
    }

    void aDeadlyEdgeKillsOnlyWhatIsWhollyPast() {
        const Scene scene = bounded(sceneOf({walker(21, 21)}), {54, 54}, EdgeKind::Deadly);
        for (const char* inputs : {"17 left", "17 right", "17 up", "17 down"}) {
            const Play play(scene, inputs);
            CHECK_SAME(play.events(Death), 17);
            QVERIFY(play.frame(17).events[0].cause == DeathCause::Edge);
            CHECK_SAME(play.newContacts(), );
        }
    }

    void aBouncerComesBackAtItsStartingVelocity() {
        const Play play(bounded(sceneOf({rect("p", 8, 0, 4, 4).bouncing(9, 0)}, ".#"), {99, 99}, EdgeKind::Deadly),
                        "5");
        CHECK_SAME(play.events(Death), 3);
        CHECK_SAME(play.at(4), 8, 0);
        CHECK_SAME(play.velocity(4), 9, 0);
    }

    void anOpenEdgeLetsBodiesGo() {
        CHECK_SAME(Play(bounded(sceneOf({walker(0, 0)}), {20, 20}, EdgeKind::Open), "30 left").end(), -60, 0);
    }
};

GRAZE_SUITE(surfaces, TestSurfaces)

} // namespace surfaces_suite

#include "test_surfaces.moc"
