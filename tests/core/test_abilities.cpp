#include "analysis/jumps.h"
#include "motions/platformer/presets.h"
#include "support/checks.h"
#include "support/platformers.h"
#include "support/play.h"
#include "support/suite.h"

// A platformer's braking, finer gravity, wall moves and dash.

namespace abilities_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Part wallAt(double x) {
    return rect("wall", x, -1000, 16, 1064);
}

Play inAir(const Platformer& settings, std::string_view inputs, const Object& thing = wallAt(40),
           ShapeKind kind = ShapeKind::Rect) {
    return {sceneOf({heroOn({34, -388}, kind, settings), flatFloor(), thing}), inputs};
}

Play onFloor(const Platformer& settings, std::string_view inputs) {
    return {sceneOf({hero(0, 52, settings), flatFloor()}), inputs};
}

std::vector<JumpArc> arcsOfKind(const std::vector<JumpArc>& arcs, JumpArc::Kind kind) {
    std::vector<JumpArc> found = arcs;
    std::erase_if(found, [&](const JumpArc& arc) { return arc.kind != kind; });
    return found;
}

} // namespace

class TestAbilities : public QObject {
    Q_OBJECT

private slots:
    void brakingHasItsOwnLimit() {
        const Play floor = onFloor({.accel = 1, .decel = 0.25}, "10 right; 4; 1 left");
        CHECK_SAME(floor.velocity(14).x, 1);
        CHECK_SAME(floor.velocity(15).x, 0);
        CHECK_SAME(onFloor({.airDecel = 0.5}, "5 right jump; 1 jump").velocity(6).x, 1.5);
    }

    void gravityChangesWithinAJump() {
        CHECK_SAME(onFloor({.fallGravity = 0.5}, "24 jump").velocity(24).y, 1.25);
        CHECK_SAME(onFloor({.hang = 1}, "20 jump").velocity(20).y, -0.5);
        CHECK_SAME(onFloor({.jumpHold = 4}, "60 jump").top(), 52 - 52.5 - 20);
        CHECK_SAME(onFloor({.jumpCut = 1, .jumpHold = 9}, "2 jump; 1; 1 jump").velocity(4).y, -4.5);
    }

    void aCeilingEndsTheHold() {
        const Play play(sceneOf({hero(0, 52, {.jumpHold = 30}), flatFloor(), rect("roof", -50, 30, 100, 12)}),
                        "4 jump");
        QVERIFY(play.velocity(4).y > 0);
    }

    void itSlidesOnlyWhilePressingOnAWall() {
        for (const ShapeKind kind : moverKinds) {
            const Play play = inAir({.wallSlide = 1}, "30 right; 10", wallAt(40), kind);
            CHECK_SAME(play.velocity(30).y, 1);
            CHECK_SAME(play.velocity(40).y, 3.5);
        }
    }

    void aWallJumpLocksTheSteering() {
        for (const ShapeKind kind : moverKinds) {
            const Play play = inAir({.wallJump = Vec2{3, 5}}, "10 right; 12 right jump", wallAt(40), kind);
            CHECK_SAME(play.events(EventType::Jump), 11);
            CHECK_SAME(play.velocity(11), -3, -5);
            CHECK_SAME(play.at(18).x - play.at(10).x, -24);
            CHECK_SAME(play.velocity(19).x, 2);
        }
    }

    void whatIsAWall() {
        const auto jumps = [](const Object& thing) {
            return inAir({.wallJump = Vec2{3, 5}}, "3; 1 jump", thing).events(EventType::Jump).size();
        };
        QCOMPARE(jumps(wallAt(41)), 1U);
        QCOMPARE(jumps(wallAt(41.1)), 0U);
        QCOMPARE(jumps(wallAt(40).oneWay()), 0U);
        QCOMPARE(jumps(polygon("overhang", {{39, -420}, {80, -420}, {80, -300}, {45, -300}})), 0U);
        const Scene box = bounded(sceneOf({hero(0, 0, {.wallJump = Vec2{3, 5}})}), {64, 400});
        CHECK_SAME(Play(box, "3; 1 jump").events(EventType::Jump));
    }

    void aWallJumpComesAfterCoyoteTimeAndKeepsTheAirJump() {
        const Platformer settings{.jumps = {5, 4}, .wallJump = Vec2{3, 6}};
        const Play air = inAir(settings, "2; 1 jump; 9; 1 jump");
        CHECK_SAME(air.velocity(3).y, -6);
        CHECK_SAME(air.velocity(13).y, -4);
        const Play ledge(sceneOf({hero(-2, 52, settings), rect("floor", -50, 64, 50, 99)}), "3 right; 1 left; 1 jump");
        CHECK_SAME(ledge.velocity(5), 0, -5);
    }

    void aDashIsStraightAndComesBackOnAFloor() {
        const Play play(sceneOf({hero(0, 0, {.dash = 6}), flatFloor()}),
                        "1 left; 1 dash; 9; 1 dash; 40; 1 up right dash");
        CHECK_SAME(play.events(EventType::Dash), 2, 53);
        CHECK_SAME(play.at(10) - play.at(1), -54, 0);
        CHECK_SAME(play.velocity(11).y, 0.25);
        CHECK_NEAR(length(play.velocity(53)), 6);
        CHECK_SAME(inAir({.dash = 6, .dashes = 2}, "1 dash; 9; 1 dash; 9; 1 dash").events(EventType::Dash), 1, 11);
    }

    void aDashEndsAtRunningSpeed() { CHECK_SAME(onFloor({.accel = 0.5, .dash = 6}, "1 dash; 9").velocity(10).x, 1.5); }

    void aJumpThatIsPressedInADashWaitsForItsEnd() {
        CHECK_SAME(onFloor({.dash = 6}, "1 dash; 5; 9 jump").events(EventType::Jump), 10);
        CHECK_SAME(onFloor({.dash = 6}, "1 dash; 14 jump").events(EventType::Jump));
        CHECK_SAME(inAir({.jumps = {5, 4}, .dash = 6}, "1 dash; 5; 9 jump").velocity(10).y, -4);
    }

    void presetsHaveTheirPublishedFigures() {
        Platformer settings{.method = Method::Pixel};
        applyPreset(settings, "Godot's template");
        QVERIFY(settings.method == Method::Pixel && presetOf(settings) == "Godot's template");
        CHECK_SAME(onFloor(settings, "60 right").at(60).x, 300);
        applyPreset(settings, "Celeste");
        settings.method = Method::Swept;
        CHECK_SAME(onFloor(settings, "1 dash; 8").at(9).x, 36);
    }

    void aTypedHeightAllowsForHoldingAndHanging() {
        QVERIFY(std::abs(measureJump(withJumpOf({.hang = 1, .jumpHold = 6}, 64, 20)).value().height - 64) < 0.1);
    }

    void arcsShowDashesWallsAndSprings() {
        const Level level(sceneOf({hero(0, 52, {.wallJump = Vec2{3, 5}, .dash = 6}), flatFloor(), wallAt(40),
                                   rect("pad", -200, 60, 16, 4).with({.solid = false, .spring = Vec2{0, -8}})}));
        const JumpTrial trial(level, 0);
        const std::vector<JumpArc> arcs = trial.arcsFrom({0, 52}, 0);
        const auto topOf = [](const JumpArc& arc) { return std::ranges::min(arc.places, {}, &Vec2::y).y; };
        CHECK_SAME(topOf(arcsOfKind(arcs, JumpArc::Kind::DashUp).at(0)), 52 - 52.5 - 54);
        QCOMPARE(arcsOfKind(arcs, JumpArc::Kind::Wall).size(), 1U);
        QVERIFY(topOf(arcsOfKind(arcs, JumpArc::Kind::Wall).at(0)) < -40);
        CHECK_SAME(topOf(trial.springArcs({}, 1).at(0)), 52 - 124);
    }
};

GRAZE_SUITE(abilities, TestAbilities)

} // namespace abilities_suite

#include "test_abilities.moc"
