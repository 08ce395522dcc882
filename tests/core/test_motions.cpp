#include "geometry/trig.h"
#include "motions/bounce/bounce.h"
#include "motions/grid/grid.h"
#include "motions/orbit/orbit.h"
#include "motions/pointer/pointer.h"
#include "motions/recycle/recycle.h"
#include "motions/walk/walk.h"
#include "sim/step.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/suite.h"

#include <set>

// Each motion's own rules.

namespace motions_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// A planet of radius 250 at 0, 0, a runner on its top, and a recycled spike "s" at `bearing`.
Scene runnerScene(double bearing, const Recycle& recycle = {"p"}, double speed = 1) {
    const Vec2 base = direction(bearing) * 246;
    return sceneOf({circle("planet", 0, 0, 250),
                    circle("p", 0, -999, 25).moving(Orbit{.around = "planet", .speed = speed}),
                    spike("s", base.x, base.y).turned(bearing).moving(recycle)});
}

Scene harmless(Scene scene) {
    scene.objects.edit(2).surface.deadly = false;
    return scene;
}

} // namespace

class TestMotions : public QObject {
    Q_OBJECT

private slots:
    void aBouncerGoesOnWithTheRestOfItsMove() {
        const Play play(bounded(sceneOf({rect("p", 0, 3, 10, 10).bouncing(50, 0.1)}), {30, 99}), "1");
        CHECK_NEAR(play.end().x, 10);
        CHECK_SAME(play.end().y, 3 + 0.1);
        CHECK_SAME(play.body(1).via.size(), 2);
        CHECK_SAME(play.contacts(1), "p block bounds right; p block bounds left");
    }

    void aBouncerReflectsOffSlopesAndCurves() {
        CHECK_NEAR(Play(sceneOf({rect("p", 0, 0, 4, 8).bouncing(30, 0)}, ".J"), "1").velocity(1), 0, -30);
        const Play play(sceneOf({circle("p", -9, -3, 1).bouncing(10, 0), circle("post", 0, 0, 4)}), "1");
        CHECK_NEAR(play.velocity(1), -2.8, -9.6);
    }

    void aWallReflectsOnceAndAnInsideCornerBothParts() {
        CHECK_SAME(Play(sceneOf({rect("p", 12, 18, 8, 8).bouncing(1, -4)}, "##"), "1").velocity(1), 1, 4);
        CHECK_SAME(Play(sceneOf({rect("p", 18, 18, 8, 8).bouncing(-4, -4)}, "## #."), "1").velocity(1), 4, 4);
    }

    void aBouncerInASlotOfItsOwnWidthLeavesTheFloor() {
        const Play play(sceneOf({rect("p", 16, 12, 16, 4).bouncing(3, 2)}, "#.# ###"), "1");
        CHECK_SAME(play.end(), 16, 10);
    }

    void aBouncersCornerHitIsVerticalUnlessThatFaceIsBuried() {
        const Part body = rect("p", 10, 10, 4, 4).bouncing(4, 4);
        CHECK_SAME(Play(sceneOf({body}, ". .#"), "1").velocity(1), 4, -4);
        CHECK_SAME(Play(sceneOf({body}, ".# .#"), "1").velocity(1), -4, 4);
        CHECK_SAME(Play(sceneOf({body, rect("q", 16, 16, 4, 4).bouncing(0, 0)}), "1").velocity(1), 4, 0);
    }

    void bouncersSwapOnlyAlongTheNormal() {
        const Play play(sceneOf({rect("p", 0, 0, 8, 8).bouncing(4, 1), rect("q", 10, 0, 8, 8).bouncing(-1, 2)}), "1");
        CHECK_SAME(play.velocity(1), -1, 1);
        CHECK_SAME(play.velocity(1, "q"), 4, 2);
    }

    void aHitIsPassedAlongARowInOneTick() {
        const auto ball = [](const char* id, double x, double speed) { return circle(id, x, 0, 4).bouncing(speed, 0); };
        const Play play(sceneOf({ball("r", 18, 0), ball("q", 10, 0), ball("p", 0, 4)}), "1");
        CHECK_SAME(play.end(), 2, 0);
        CHECK_SAME(play.end("q"), 10, 0);
        CHECK_SAME(play.end("r"), 20, 0);
    }

    void bouncersWhosePathsCrossAtOtherMomentsDoNotMeet() {
        const Play play(sceneOf({circle("p", -20, 0, 2).bouncing(100, 0), circle("q", 0, -80, 2).bouncing(0, 100)}),
                        "1");
        CHECK_SAME(play.contacts(1), "");
    }

    void bouncersAtTheSpeedLimitStillMeet() {
        const Play play(sceneOf({circle("p", 0, 0, 1).bouncing(1e4, 0), circle("q", 9002, 0, 1).bouncing(-1e4, 0)}),
                        "1");
        CHECK_NEAR(play.contact(1).time, 0.45);
    }

    void after64HitsABouncerGoesOnAlongTheWall() {
        const Play wedged(bounded(sceneOf({rect("p", 0, 0, 10, 10).bouncing(3, 2)}), {10, 99}), "3");
        CHECK_SAME(wedged.end(), 0, 6);
        CHECK_SAME(length(wedged.velocity(3)), std::sqrt(13.0));
        const Play fast(bounded(sceneOf({rect("p", 0.5, 0, 10, 10).bouncing(1000, 2)}), {11, 99}), "1");
        CHECK_SAME(fast.body(1).via.size(), 64);
        CHECK_SAME(fast.end(), 0, 2);
    }

    void randomVelocitiesArePcg32() {
        Random random(42);
        const Vec2 expected{random.next() * 0x1p-32 * 6 - 3, random.next() * 0x1p-32 * 6 - 3};
        Scene scene = sceneOf({circle("p", 0, 0, 1).moving(Bounce{})});
        scene.world.seed = 42;
        CHECK_SAME(Play(scene, "1").velocity(0), expected);
    }

    void aPointerBodyWaitsForItsFirstInputAndThenKeepsIt() {
        const Scene scene = sceneOf({player(5, 5, Pointer{Method::Swept}), rect("door", 30, 0, 4, 99),
                                     rect("key", 28, 5, 1, 1).opening("door")});
        const Play play(scene, "2 right; 1 pointer=60,5; 1");
        CHECK_SAME(play.at(2), 5, 5);
        CHECK_SAME(play.at(3), 18, 5);
        CHECK_SAME(play.at(4), 60, 5);
    }

    void aGridStepIsTheFirstLayersCell() {
        Scene scene = sceneOf({player(0, 0, Grid{})}, ".");
        scene.layers[0].cellSize = {20, 30};
        CHECK_SAME(Play(scene, "1 right; 1 down").end(), 20, 30);
        CHECK_SAME(Play(sceneOf({player(0, 0, Grid{})}), "1 up").end(), 0, -16);
    }

    void aGridStepRepeatsAndEachPressMovesAtOnce() {
        const Scene scene = sceneOf({player(0, 0, Grid{Vec2{1, 1}, 3})});
        CHECK_SAME(Play(scene, "6 right").end(), 2, 0);
        CHECK_SAME(Play(scene, "7 right").end(), 3, 0);
        CHECK_SAME(Play(scene, "1 right; 1; 1 right; 1 down").end(), 2, 1);
    }

    void ofSeveralKeysAGridBodyTakesTheFirst() {
        const Scene scene = sceneOf({player(0, 0, Grid{})});
        CHECK_SAME(Play(scene, "1 down up right left").end(), -16, 0);
        CHECK_SAME(Play(scene, "1 down up right").end(), 16, 0);
        CHECK_SAME(Play(scene, "1 down up").end(), 0, -16);
    }

    void aGridStepLooksOnlyAtWhereItLands() {
        const Scene scene = sceneOf({player(2, 2, Grid{}), polyline("wire", {{16, 0}, {16, 16}})}, "..#");
        const Play play(scene, "1 right; 1; 1 right");
        CHECK_SAME(play.end(), 18, 2);
        CHECK_SAME(play.contacts(3), "p block map right");
    }

    void aWalkerSpeedsUpAndSlowsByItsAccel() {
        const Play play(sceneOf({player(0, 0, Walk{.accel = 0.75})}), "3 right up; 1");
        CHECK_SAME(play.velocity(2), 1.5, -1.5);
        CHECK_SAME(play.velocity(3), 2, -2);
        CHECK_SAME(play.velocity(4), 1.25, -1.25);
    }

    void aWalkersKeysCancelAndDiagonalsCanBeNormalized() {
        const Scene scene = sceneOf({player(0, 0, Walk{.normalize = true})});
        CHECK_SAME(Play(scene, "1 left right down").end(), 0, 2);
        CHECK_NEAR(length(Play(scene, "1 left down").end()), 2);
    }

    void aRunnerStartsOnTheSurfaceAndGoesEitherWay() {
        const Play play(harmless(runnerScene(90)), "90");
        CHECK_SAME(play.at(0), 0, -275);
        CHECK_SAME(play.at(90), 275, 0);
        CHECK_SAME(play.newContacts(), );
        CHECK_SAME(Play(runnerScene(90, {"p"}, -2), "45").end(), -275, 0);
    }

    void aRunnerJumpsOnPressesWhileItHasJumpsLeft() {
        const Play play(runnerScene(180), "2 jump; 1; 1 jump; 1; 1 jump; 40; 1 jump");
        CHECK_SAME(play.events(EventType::Jump), 1, 4, 47);
        CHECK_NEAR(length(play.at(3)), 275 + 12 + 11.2 + 10.4);
        CHECK_NEAR(length(play.at(4)), 275 + 12 + 11.2 + 10.4 + 8);
        QVERIFY(!*play.body(4).grounded && *play.body(46).grounded);
    }

    void aRunnerOnlyTouchesSolids() {
        Scene scene = runnerScene(180);
        scene.objects.append(rect("wall", 27, -300, 4, 50));
        const Play play(scene, "90");
        CHECK_SAME(play.contacts(1), "p touch wall");
        CHECK_SAME(play.end(), 275, 0);
    }

    void aRecycledSpikeIsActiveFromNearUntilItMoves() {
        const Play play(harmless(runnerScene(0)), "116");
        CHECK_SAME(play.active(80, "s"), "");
        CHECK_SAME(play.active(81, "s"), "246,-12.5-296,0; 246,12.5-296,0");
        CHECK_SAME(play.active(115, "s"), play.active(81, "s"));
        CHECK_SAME(play.at(115, "s"), 246, 0);
        QVERIFY(play.body(116, "s").teleported);
        CHECK_SAME(play.active(116, "s"), "");
    }

    void aPassedSpikeTakesAWholeAngleOfTheQuadrantBefore() {
        forSeeds(40, [](int seed) -> Fault {
            const int quadrant = seed % 4;
            Scene scene = harmless(runnerScene(90 * quadrant + seed % 3 * 44.5, {"p"}, seed % 8 < 4 ? 3 : -3));
            scene.world.seed = seed;
            const Play play(scene, "140");
            Tick tick = 1;
            while (!play.body(tick, "s").teleported) {
                ++tick;
            }
            const BodyFrame& moved = play.body(tick, "s");
            const bool right = moved.angle == std::floor(moved.angle) &&
                               static_cast<int>(moved.angle / 90) == (quadrant + 3) % 4 &&
                               length(moved.at - direction(moved.angle) * 246) < 1e-9 &&
                               angleBetween(moved.angle, angleOf(play.at(tick))) > 25;
            return right ? Fault() : fmt::format("it went to {}°, {}", moved.angle, textOf(moved.at));
        });
    }

    void aShuffledSpikeIsDealtAgainAtEachRestart() {
        Scene scene = runnerScene(300, {.runner = "p", .shuffle = true});
        scene.world.onDeath = OnDeath::Restart;
        const Play play(scene, "900");
        std::set<double> angles{play.body(0, "s").angle};
        for (const Tick death : play.events(EventType::Death)) {
            angles.insert(play.body(std::min<Tick>(death + 1, 900), "s").angle);
        }
        QVERIFY(angles.size() > 5);
        QVERIFY(*angles.begin() > 295 && *angles.rbegin() < 360);
    }
};

GRAZE_SUITE(motions, TestMotions)

} // namespace motions_suite

#include "test_motions.moc"
