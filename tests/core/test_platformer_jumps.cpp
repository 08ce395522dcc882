#include "formats/graze/scene_file.h"
#include "motions/platformer/platformer.h"
#include "support/checks.h"
#include "support/files.h"
#include "support/platformers.h"
#include "support/play.h"
#include "support/suite.h"

// A platformer in the air and on ladders.

namespace platformer_jumps_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Scene onFlatFloor(Platformer settings = {}, std::string_view rows = {}) {
    return sceneOf({hero(2, 52, std::move(settings)), flatFloor()}, rows);
}

/// It runs off the ledge in tick 16, so tick 15 is the last to end on a floor.
Scene onLedge(Platformer settings = {}) {
    return sceneOf({hero(1, 4, std::move(settings))}, ".. ##");
}

/// The ceiling's underside is at y 28, and ends at x 0.
Scene underRoof(const Part& jumper) {
    return sceneOf({jumper, flatFloor(), rect("roof", -40, 20, 40, 8)});
}

/// The ladder's top is at y 16.
constexpr std::string_view ladder = ". H H H";

} // namespace

class TestPlatformerJumps : public QObject {
    Q_OBJECT

private slots:
    void itFallsNoFasterThanMaxFall() {
        const Play play(sceneOf({hero(0, 0, {.gravity = 2, .maxFall = 5})}), "4");
        CHECK_SAME(play.velocity(2), 0, 4);
        CHECK_SAME(play.velocity(4), 0, 5);
        CHECK_SAME(play.end(), 0, 16);
    }

    void everyShapeJumpsAsHigh() {
        for (const ShapeKind kind : moverKinds) {
            const Play play(sceneOf({heroOn({0, 64}, kind), flatFloor()}), "60 jump");
            CHECK_SAME(play.at(0).y - play.top(), 52.5);
            CHECK_SAME(play.airborne().size(), 40);
            CHECK_SAME(play.end(), play.at(0));
            CHECK_SAME(play.events(EventType::Jump), 1);
        }
    }

    void everyMethodStandsRunsJumpsAndLands() {
        for (const Method method : allMethods) {
            const Play play(onFlatFloor({.method = method}), "10; 10 right; 60 jump");
            CHECK_SAME(play.at(20), 22, 52);
            CHECK_SAME(play.airborne().front(), 21);
            CHECK_SAME(play.contacts(15), "p block floor bottom");
            QVERIFY(std::abs(52 - play.top() - 52.5) <= 0.5);
            CHECK_SAME(play.end(), 22, 52);
            CHECK_SAME(play.velocity(80), 0, 0);
            QVERIFY(play.grounded(80));
        }
    }

    void aMethodThatStopsShortIsOnTheFloorThatBlockedIt() {
        const Scene scene = sceneOf({hero(0, 0, {.method = Method::Axis, .gravity = 8}), flatFloor()});
        const Play play(scene, "8; 1 jump");
        CHECK_SAME(play.at(8), 0, 48);
        QVERIFY(!play.grounded(6) && play.grounded(7) && play.grounded(8));
        CHECK_SAME(play.events(EventType::Jump), 9);
    }

    void theAirHasItsOwnAccelerationAndNoFriction() {
        const Scene scene = sceneOf({hero(0, 4, {.accel = 0.125, .airAccel = 0.5})}, ". I");
        const Play play(scene, "1 right jump; 4 right");
        CHECK_SAME(play.velocity(1).x, 0.125);
        CHECK_SAME(play.velocity(2).x, 0.625);
        CHECK_SAME(play.velocity(5).x, 2);
    }

    void lettingGoCutsAJumpOnceAndAfterGravity() {
        const Play play(onFlatFloor(), "2 jump; 2");
        CHECK_SAME(play.velocity(3).y, -2.25);
        CHECK_SAME(play.velocity(4).y, -2);
        CHECK_SAME(Play(onFlatFloor(), "25 jump; 1").velocity(26).y, 1.25);
        CHECK_SAME(Play(onFlatFloor({.jumpCut = 1}), "1 jump; 40").top(), -0.5);
    }

    void eachPressInTheAirTakesTheNextJump() {
        const Play play(onFlatFloor({.jumps = {5, 4, 3}}), "2 jump; 1; 2 jump; 1; 1 jump; 1; 1 jump; 60; 1 jump");
        CHECK_SAME(play.events(EventType::Jump), 1, 4, 7, 70);
        CHECK_SAME(play.velocity(4).y, -4);
        CHECK_SAME(play.velocity(6).y, -1.75);
        CHECK_SAME(play.velocity(7).y, -3);
        CHECK_SAME(play.velocity(70).y, -5);
    }

    void withNoJumpsItNeverLeavesTheFloor() { CHECK_SAME(Play(onFlatFloor({.jumps = {}}), "9 jump").top(), 52); }

    void afterCoyoteTimeAPressTakesTheSecondJump() {
        const Scene scene = onLedge({.jumps = {5, 3}, .coyote = 2});
        CHECK_SAME(Play(scene, "20 right").airborne().front(), 16);
        CHECK_SAME(Play(scene, "17 right; 1 jump").velocity(18).y, -5);
        CHECK_SAME(Play(scene, "18 right; 1 jump").velocity(19).y, -3);
    }

    void withNoCoyoteTimeOnlyAFloorGivesAJump() {
        CHECK_SAME(Play(onLedge({.coyote = 0}), "15 right; 1 jump").events(EventType::Jump), 16);
        QVERIFY(Play(onLedge({.coyote = 0}), "16 right; 1 jump").events(EventType::Jump).empty());
    }

    void aJumpUsesUpCoyoteTime() { CHECK_SAME(Play(onFlatFloor(), "1 jump; 1; 1 jump").events(EventType::Jump), 1); }

    void aKeptPressJumpsOnceAndIsCutInTheNextTick() {
        const Scene scene = sceneOf({hero(0, 0, {.buffer = 3}), flatFloor()}); // It lands in tick 20.
        const Play play(scene, "17; 1 jump; 60");
        CHECK_SAME(play.events(EventType::Jump), 21);
        CHECK_SAME(play.velocity(21).y, -5);
        CHECK_SAME(play.velocity(22).y, -2.375);
        QVERIFY(Play(scene, "16; 1 jump; 60").events(EventType::Jump).empty());
    }

    void aFlatCeilingEndsTheRiseAndNotTheRun() {
        const Play play(underRoof(hero(-36, 52)), "7 right jump");
        CHECK_SAME(play.at(6), -24, 28);
        CHECK_SAME(play.velocity(6), 2, 0);
        CHECK_SAME(play.contacts(6), "p block roof top");
    }

    void aWallTakesNothingFromAJump() {
        const Play play(sceneOf({hero(4, 52), flatFloor()}, ".# .# .# .#"), "10 right jump");
        CHECK_SAME(play.end(), 4, 13.25);
    }

    void everyShapeSlipsPastACornerOfAtMostCorner() {
        for (const ShapeKind kind : moverKinds) {
            const Play slips(underRoof(heroOn({2, 64}, kind)), "20 jump");
            CHECK_NEAR(slips.end() - slips.at(0), 4, -52.5);
            QVERIFY(Play(underRoof(heroOn({1.9, 64}, kind, {.corner = 0})), "20 jump").top() > slips.top() + 1);
        }
        CHECK_SAME(Play(underRoof(hero(-4.01, 52)), "20 jump").top(), 28);
    }

    void aTieAtACornerGoesLeft() {
        const Scene scene = sceneOf({hero(0, 52, {.corner = 7}), flatFloor(), rect("rod", 5, 20, 2, 8)});
        CHECK_SAME(Play(scene, "20 jump").end(), -7, -0.5);
    }

    void itSlipsOnlyWhereThereIsRoom() {
        Scene scene = underRoof(hero(-3, 52));
        scene.objects.append(rect("wall", 11, -99, 8, 163));
        CHECK_SAME(Play(scene, "20 jump").top(), 28);
        scene.objects.edit(3).shape.at.x = 12;
        CHECK_SAME(Play(scene, "20 jump").end(), 0, -0.5);
    }

    void cornerOnCornerItSlipsAlikeFromEitherSide() {
        const Platformer settings{.speed = 4, .jumps = {4}};
        const Part roof = rect("roof", -20, 40, 40, 10);
        CHECK_SAME(Play(sceneOf({hero(-34, 52, settings), flatFloor(), roof}), "1 right jump").end(), -32, 48);
        CHECK_SAME(Play(sceneOf({hero(22, 52, settings), flatFloor(), roof}), "1 left jump").end(), 20, 48);
    }

    void everyMethodClimbsOutOntoALaddersTopAndBackDown() {
        for (const Method method : allMethods) {
            for (const double climb : {1.0, 1.5, 1.7, 2.6, 7.0}) {
                const Play play(onFlatFloor({.method = method, .climb = climb}, ladder), "1; 60 up; 9; 60 down");
                CHECK_NEAR(play.top(), 4);
                CHECK_NEAR(play.at(70), 2, 4);
                QVERIFY(play.grounded(61) && play.grounded(70) && play.grounded(130));
                QVERIFY(play.end().y > 52 - (method == Method::Axis ? climb : 1e-9));
            }
        }
    }

    void everyShapeClimbsOutOntoALaddersTop() {
        for (const ShapeKind kind : moverKinds) {
            const Play play(sceneOf({heroOn({8, 64}, kind, {.climb = 1.3}), flatFloor()}, ladder), "50 up");
            CHECK_NEAR(play.end() - play.at(0), 0, -48);
            CHECK_SAME(play.contacts(50), "p block map bottom");
        }
    }

    void aClimberThatSteersIntoAnOverhangComesToRest() {
        for (const ShapeKind kind : {ShapeKind::Rect, ShapeKind::Capsule}) {
            for (const double width : {12.0, 24.0, 48.0}) {
                const Part overhang = polygon("roof", {{16 - width, 16}, {16, 40}, {16, 16}});
                const Play play(sceneOf({heroOn({8, 64}, kind, {}), flatFloor(), overhang}, ladder),
                                "12 up; 60 up right");
                QVERIFY(play.at(60).y < play.at(0).y);
                CHECK_SAME(play.at(70), play.at(71));
                CHECK_SAME(play.at(70), play.at(72));
            }
        }
    }

    void onlyItsMiddleTakesHold() {
        CHECK_SAME(Play(sceneOf({hero(9, 52), flatFloor()}, ladder), "4 up").end(), 9, 46);
        CHECK_SAME(Play(sceneOf({hero(11, 52), flatFloor()}, ladder), "4 up").end(), 11, 52);
        CHECK_SAME(Play(sceneOf({hero(10, 52), flatFloor()}, ". HH HH HH"), "4 up").end(), 10, 46);
    }

    void withoutTakingHoldItFallsPastAllButTheUppermostTop() {
        CHECK_SAME(Play(sceneOf({hero(2, 5), flatFloor()}, ladder), "40").end(), 2, 52);
        CHECK_SAME(Play(sceneOf({hero(2, -20), flatFloor()}, ladder), "40").end(), 2, 4);
    }

    void aJumpLetsGoAndCannotTakeHoldWhileItRises() {
        const Scene scene = sceneOf(
            {hero(2, 52), flatFloor(), rect("rope", 0, -200, 16, 264).with({.solid = false, .climbable = true})});
        const Play play(scene, "4 up; 25 up jump");
        CHECK_SAME(play.events(EventType::Jump), 5);
        CHECK_SAME(play.velocity(5).y, -5);
        CHECK_SAME(play.velocity(24).y, -0.25);
        CHECK_SAME(play.velocity(29).y, -1.5);
    }

    void leavingALadderSidewaysLetsGo() {
        const Play play(onFlatFloor({}, ladder), "10 up; 5 right; 40");
        CHECK_SAME(play.at(14), 10, 37);
        CHECK_SAME(play.end(), 12, 52);
    }

    void aLaddersTopIsLevelWithTheFloorBesideIt() {
        const Play play(sceneOf({hero(0, 4)}, ". #H# .H."), "16 right");
        CHECK_SAME(play.end(), 32, 4);
        QVERIFY(play.airborne().empty());
    }

    void aWalkerGoesThroughALaddersTop() { CHECK_SAME(Play(sceneOf({walker(2, 0)}, ladder), "9 down").end(), 2, 18); }

    void itComesBackFromAPitAtRestAndReadyToJump() {
        const Play fall(bounded(onLedge(), {99, 48}, EdgeKind::Deadly), "60 right");
        const Tick death = fall.events(EventType::Death).at(0);
        QVERIFY(fall.at(death).y >= 48 && fall.at(death - 1).y < 48);
        QVERIFY(fall.frame(death).events.at(0).cause == DeathCause::Edge);
        const Play play(bounded(onLedge(), {99, 48}, EdgeKind::Deadly),
                        fmt::format("{} right; 1 right jump; 2; 1 jump", death - 1));
        CHECK_SAME(play.at(death + 1), 1, 4);
        CHECK_SAME(play.velocity(death + 1), 0, 0);
        QVERIFY(play.grounded(death + 1));
        CHECK_SAME(play.events(EventType::Jump), death + 3);
    }

    void theFrozenSampleRuns() {
        const Play play(loadScene(sample("scene-v1.graze")).value().scene, "10 right; 300 jump");
        CHECK_SAME(play.at(10, "lift"), 200, 95);
        CHECK_SAME(play.velocity(10, "hero").x, 2.5);
        QVERIFY(play.at(10, "hero").y > 50);
        QVERIFY(!play.events(EventType::Death).empty());
    }
};

GRAZE_SUITE(platformer_jumps, TestPlatformerJumps)

} // namespace platformer_jumps_suite

#include "test_platformer_jumps.moc"
