#include "geometry/trig.h"
#include "motions/platformer/platformer.h"
#include "support/checks.h"
#include "support/plain_level.h"
#include "support/platformers.h"
#include "support/play.h"
#include "support/suite.h"

// A platformer on floors, slopes and one-way solids.

namespace platformer_floors_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// A ramp that rises to the right from 32, 64 on the flat floor, for 200 px.
Scene beforeRamp(const Part& runner, double degrees, ShapeKind made = ShapeKind::Polygon) {
    const Vec2 foot{32, 64};
    const Vec2 top = foot + direction(-degrees) * 200;
    return sceneOf(
        {runner, flatFloor(),
         made == ShapeKind::Polygon ? polygon("ramp", {foot, top, {top.x, foot.y}}) : polyline("ramp", {foot, top})});
}

/// What is wrong with a run that pushes "p" into a wedge for 60 ticks. It must never leave the floor, and come to rest.
Fault unrestIn(const Scene& scene, std::string_view key) {
    const Play play(scene, fmt::format("60 {}", key));
    if (!play.airborne().empty()) {
        return "airborne in " + textOf(play.airborne());
    }
    for (Tick tick = 40; tick < 60; ++tick) {
        if (distanceBetween(play.at(tick), play.end()) > touchTolerance) {
            return fmt::format("still moving in {}", tick);
        }
    }
    return std::nullopt;
}

} // namespace

class TestPlatformerFloors : public QObject {
    Q_OBJECT

private slots:
    void runningAlongAFloorIsOneContactThatStays() {
        for (const ShapeKind kind : moverKinds) {
            const Play play(sceneOf({heroOn({8, 16}, kind)}, ". ######"), "30 right; 5");
            CHECK_SAME(play.newContacts(), 1);
            CHECK_SAME(play.contacts(20), "p block map bottom");
            CHECK_SAME(play.end() - play.at(0), 60, 0);
            QVERIFY(play.airborne().empty());
        }
    }

    void aWallStopsItFlushAndOnTheFloor() {
        const Play play(sceneOf({hero(0.3, 4, {.speed = 3})}, "..# ###"), "9 right");
        CHECK_SAME(play.end(), 20, 4);
        CHECK_SAME(play.velocity(9), 0, 0);
        CHECK_SAME(play.contacts(9), "p block map right; p block map bottom");
    }

    void itRunsThroughAGapOfItsOwnHeight() {
        for (const ShapeKind kind : {ShapeKind::Rect, ShapeKind::Circle}) {
            const Play play(sceneOf({heroOn({0, 64}, kind), flatFloor(), rect("roof", 16, 0, 32, 52)}), "40 right");
            CHECK_SAME(play.end() - play.at(0), 80, 0);
        }
    }

    void everyShapeKeepsItsSpeedOnAnyFloor() {
        for (const ShapeKind kind : moverKinds) {
            for (const ShapeKind made : {ShapeKind::Polygon, ShapeKind::Polyline}) {
                for (const double degrees : {0.01, 7.0, 30.0, 45.0, 50.0}) {
                    const Play play(beforeRamp(heroOn({0, 64}, kind), degrees, made), "40 right; 20; 40 left");
                    CHECK_NEAR(play.at(40).x - play.at(0).x, 80);
                    const Vec2 slope = direction(-degrees);
                    CHECK_NEAR(play.at(40) - play.at(39), 2, 2 * slope.y / slope.x);
                    CHECK_SAME(play.velocity(40), 2, 0);
                    CHECK_SAME(play.at(60), play.at(40));
                    CHECK_NEAR(play.end(), play.at(0));
                    QVERIFY(play.airborne().empty());
                }
            }
        }
    }

    void maxSlopeSaysWhatIsAFloor() {
        for (const ShapeKind kind : moverKinds) {
            const Play stopped(beforeRamp(heroOn({0, 64}, kind), 50.1), "40 right");
            CHECK_SAME(stopped.top(), stopped.at(0).y);
            QVERIFY(stopped.airborne().empty());
            const Play climbs(beforeRamp(heroOn({0, 64}, kind, {.maxSlope = 75}), 75), "30 right");
            CHECK_NEAR(climbs.end().x - climbs.at(0).x, 60);
        }
    }

    void itSlidesDownASteepFaceAndCannotJumpFromIt() {
        for (const ShapeKind kind : moverKinds) {
            const Play play(beforeRamp(heroOn({70, -40}, kind), 60), "20 right; 1 right jump; 99 right");
            QVERIFY(play.events(EventType::Jump).empty());
            CHECK_NEAR(play.end().y - play.at(0).y, 104);
            QVERIFY(play.grounded(120));
        }
    }

    void aSteepFaceAddsNothingToAJump() {
        for (const ShapeKind kind : moverKinds) {
            const Play play(beforeRamp(heroOn({20, 64}, kind, {.speed = 9}), 55), "60 right jump");
            CHECK_NEAR(play.at(0).y - play.top(), 52.5);
        }
    }

    void aJumpGoesUpFromWhereASlopeMeetsAWall() {
        Scene scene = beforeRamp(hero(60, 12, {.speed = 9}), 45);
        scene.objects.append(rect("wall", 72, -99, 8, 163));
        CHECK_NEAR(Play(scene, "1 right jump").end(), 60, 7);
    }

    void theCornerOfAOneWayIsNoWallToARoundBody() {
        const Play play(
            sceneOf({heroOn({0, 64}, ShapeKind::Circle), flatFloor(), rect("shelf", 20, 60, 30, 2).oneWay()}),
            "40 right");
        CHECK_SAME(play.end(), 80, 58);
    }

    void landingOnASlopeSlidesNowhere() {
        const Play play(beforeRamp(hero(80, -99), 45), "60");
        CHECK_NEAR(play.end(), 80, -8);
        CHECK_SAME(play.velocity(60), 0, 0);
    }

    void itDoesNotFollowAStepDown() {
        const Play play(sceneOf({hero(0, 51), flatFloor(), rect("step", 0, 63, 9, 1)}), "9 right");
        CHECK_SAME(play.at(5), 10, 51);
        CHECK_SAME(play.airborne(), 5, 6, 7);
    }

    void aRampThatEndsThrowsNothingUp() {
        CHECK_SAME(Play(sceneOf({hero(0, 20, {.speed = 7})}, ". ..J ###"), "20 right").top(), 4);
    }

    void itFollowsAHillAtTheSpeedLimit() {
        const Scene scene = bounded(sceneOf({hero(0, 20, {.speed = 10'000})}, ". ..JL..JL ##########"), {160, 48});
        const Play play(scene, "1 right");
        CHECK_SAME(play.end(), 148, 20);
        QVERIFY(play.grounded(1));
    }

    void itsWayRoundACurveStaysOutside() {
        const Scene scene = sceneOf({circle("p", 0, -36, 6).moving(Platformer{.speed = 8}), circle("hill", 0, 0, 30)});
        const Play play(scene, "2 right");
        QVERIFY(play.airborne().empty());
        Vec2 from = play.at(0);
        QVERIFY(!play.body(1).via.empty());
        for (const Vec2 to : play.body(1).via) {
            QVERIFY(PlainLevel(scene).isFree(Convex::circle(from, 6), to - from));
            from = to;
        }
    }

    void frictionIsTheLeastOfTheFloorsUnderIt() {
        CHECK_NEAR(Play(sceneOf({hero(5, 4)}, ". #I"), "1 right").velocity(1).x, 0.2);
        CHECK_SAME(Play(sceneOf({hero(4, 4)}, ". #I"), "1 right").velocity(1).x, 2);
        CHECK_SAME(Play(sceneOf({hero(2, 4)}, "** ##"), "1 right").velocity(1).x, 2);
    }

    void waterSlowsItsRunAndNotItsJump() {
        CHECK_SAME(Play(sceneOf({hero(2, 4)}, "~~ ##"), "1 right jump").velocity(1), 1, -5);
    }

    void aFloorThatHurtsDoesSoOncePerLanding() {
        Part floor = flatFloor();
        const Play play(sceneOf({hero(0, 52), floor.with({.damage = 1})}), "9 right; 50 jump");
        CHECK_SAME(play.events(EventType::Damage), 1, 50);
    }

    void aFastFallSkipsNoThinFloorOrHazard() {
        const Part diver = hero(0, 0, {.gravity = 10'000, .maxFall = 10'000});
        const Play play(
            sceneOf({diver, polyline("wire", {{-9, 900}, {9, 900}}).oneWay(), circle("mine", 6, 400, 1).hazard()}),
            "1");
        CHECK_SAME(play.end(), 0, 888);
        CHECK_SAME(play.events(EventType::Death), 1);
    }

    void itRestsInTheWedgeBetweenARoundFloorAndASteepFace() {
        for (const double way : {-1.0, 1.0}) {
            const Part ball = circle("steep", 50 * way, 4, 30);
            const Part ramp = polygon("steep", {{10 * way, 20}, {30 * way, -40}, {30 * way, 20}});
            for (const Part& steep : {ball, ramp}) {
                for (const ShapeKind kind : moverKinds) {
                    for (const double speed : {0.5, 2.0, 50.0}) {
                        const Scene scene =
                            sceneOf({heroOn({}, kind, {.speed = speed}), circle("hill", 0, 40, 40), steep});
                        CHECK_SAME(unrestIn(scene, way < 0 ? "left" : "right").value_or(""), "");
                    }
                }
            }
        }
    }

    void aRoundBodyRestsBetweenACornerAndASteepOne() {
        const Scene scene =
            sceneOf({heroOn({-9, 0}, ShapeKind::Circle), rect("ledge", -20, 0, 20, 20), rect("step", 7.5, -4, 20, 20)});
        CHECK_SAME(unrestIn(scene, "right").value_or(""), "");
    }

    void everyMethodJumpsThroughAOneWayAndDropsBack() {
        for (const Method method : allMethods) {
            const Play play(sceneOf({hero(2, 52, {.method = method}), flatFloor()}, ". . ="),
                            "70 jump; 1; 1 down jump; 50");
            QVERIFY(play.grounded(70) && std::abs(play.at(70).y - 20) < 0.25);
            QVERIFY(play.grounded(122) && std::abs(play.end().y - 52) < 0.25);
            CHECK_SAME(play.events(EventType::Jump), 1);
        }
    }

    void everyShapeDropsThroughOneOfStackedOneWays() {
        for (const ShapeKind kind : moverKinds) {
            const Play play(sceneOf({heroOn({16, 16}, kind)}, ". == == =="), "30 down jump");
            CHECK_SAME(play.end() - play.at(0), 0, 16);
            QVERIFY(play.grounded(30));
        }
    }

    void downWithAPressJumpsUnlessAllUnderItIsOneWay() {
        CHECK_SAME(Play(sceneOf({hero(10, 4)}, ". =#"), "1 down jump").events(EventType::Jump), 1);
        CHECK_SAME(Play(sceneOf({hero(2, 4)}, ". =#"), "9 down").end(), 2, 4);
    }

    void coyoteTimeRunsOnAfterADrop() {
        CHECK_SAME(Play(sceneOf({hero(2, 4)}, ". ="), "1 down jump; 1; 1 jump").events(EventType::Jump), 3);
    }

    void itDropsThroughAOneWaySlopeWhileRunningDownIt() {
        const Scene scene = sceneOf({hero(20, 8), polyline("slope", {{0, 0}, {400, 400}}).oneWay()});
        QVERIFY(Play(scene, "40 right").airborne().empty());
        const Play play(scene, "5 right; 35 right down jump");
        CHECK_SAME(play.airborne().size(), 35);
        QVERIFY(play.end().y > play.end().x + 12);
    }

    void aOneWaySlopeIsClimbedFromItsFootAndPassedFromBehind() {
        const Part slope = polyline("slope", {{32, 64}, {96, 32}}).oneWay();
        CHECK_NEAR(Play(sceneOf({hero(0, 52), flatFloor(), slope}), "30 right").end(), 60, 32);
        CHECK_SAME(Play(sceneOf({hero(110, 52), flatFloor(), slope}), "55 left").top(), 52);
    }
};

GRAZE_SUITE(platformer_floors, TestPlatformerFloors)

} // namespace platformer_floors_suite

#include "test_platformer_floors.moc"
