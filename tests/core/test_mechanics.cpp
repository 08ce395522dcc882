#include "analysis/explain.h"
#include "motions/patrol/patrol.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/platformers.h"
#include "support/play.h"
#include "support/story.h"
#include "support/suite.h"

// Springs, conveyors, checkpoints, pickups, locks, portals, crumbling and enemies.

namespace mechanics_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Part zone(std::string id, double x, double y, Surface surface) {
    surface.solid = false;
    return rect(std::move(id), x, y, 16, 16).with(surface);
}

Part portal(std::string id, double x, double y, std::string end) {
    Part part = zone(std::move(id), x, y, {});
    part.leadsTo = std::move(end);
    return part;
}

Part needing(Part part, Counts needs) {
    part.needs = std::move(needs);
    return part;
}

Part enemy(double x, double y, Patrol settings = {}) {
    return rect("foe", x, y, 12, 12).moving(settings).with({.deadly = true, .stomp = 4});
}

Scene course(std::vector<Object> things, const Object& player = hero(0, 52)) {
    things.insert(things.begin(), {player, flatFloor()});
    return sceneOf(things);
}

/// The glyph "o" has that surface.
Scene withTile(Scene scene, const Surface& surface) {
    scene.tileTypes.edit().push_back({.glyph = 'o', .surface = surface});
    return scene;
}

bool isGone(const Play& play, Tick tick, const char* id) {
    return play.frame(tick).isGone(play.frame(tick).scene->objects.find(id).value());
}

std::pair<double, double> rangeOf(const Play& play, Tick ticks) {
    std::pair range(infinity, -infinity);
    for (Tick tick = 0; tick <= ticks; ++tick) {
        range = {std::min(range.first, play.at(tick, "foe").x), std::max(range.second, play.at(tick, "foe").x)};
    }
    return range;
}

} // namespace

class TestMechanics : public QObject {
    Q_OBJECT

private slots:
    void aSpringThrowsEveryShapeAndIsNotCut() {
        for (const ShapeKind kind : moverKinds) {
            const Play play(course({zone("pad", 20, 48, {.spring = Vec2{0, -8}})}, heroOn({6, 64}, kind)),
                            "6 right; 50");
            CHECK_SAME(play.events(EventType::Spring), 5);
            CHECK_SAME(play.top(), play.at(0).y - 124);
            QVERIFY(!play.grounded(5));
        }
    }

    void aSidewaysSpringLocksTheSteeringFromTheNextTick() {
        const Play play(course({zone("pad", 20, 48, {.spring = Vec2{-6, -3}})}), "15 right");
        CHECK_SAME(play.velocity(13).x, -6);
        CHECK_SAME(play.velocity(14).x, 2);
    }

    void aSpringGivesBackDashesAndAirJumpsButNoCoyoteTime() {
        const Part pad = zone("pad", 20, 48, {.spring = Vec2{0, -8}});
        const Play play(course({pad}, hero(0, 51, {.jumps = {5, 4}, .dash = 3})), "1 dash; 3; 1 dash; 9; 1 jump");
        CHECK_SAME(play.events(EventType::Dash), 1, 5);
        CHECK_SAME(play.velocity(15).y, -4);
        CHECK_SAME(Play(course({pad}), "5 right; 1 jump").events(EventType::Jump));
    }

    void ofSeveralSpringsTheEarliestWins() {
        const Play play(
            course({zone("late", 21, 48, {.spring = Vec2{0, -3}}), zone("early", 20.5, 48, {.spring = Vec2{0, -8}})}),
            "5 right");
        CHECK_SAME(play.velocity(5).y, -8);
        QCOMPARE(play.frame(5).events.size(), 1U);
    }

    void aConveyorCarriesUpToAWallAndAddsNoVelocity() {
        for (const ShapeKind kind : moverKinds) {
            const Part belt = flatFloor().with({.conveyor = Vec2{1.5, 0}});
            const Play play(sceneOf({heroOn({6, 64}, kind), belt, rect("wall", 40, 0, 16, 64)}), "40");
            CHECK_SAME(play.at(10) - play.at(0), 15, 0);
            CHECK_SAME(play.end() - play.at(0), 28, 0);
            CHECK_SAME(play.velocity(10), 0, 0);
        }
    }

    void aConveyorsSeamsDoNotShow() {
        CHECK_SAME(Play(withTile(sceneOf({hero(0, 4)}, ". oooo"), {.conveyor = Vec2{1, 0}}), "40").end(), 40, 4);
    }

    void aSlopedConveyorKeepsItsRider() {
        const Part ramp = polygon("ramp", {{0, 0}, {200, 100}, {0, 100}}).with({.conveyor = Vec2{3, 0}});
        const Play play(sceneOf({hero(0, -12), ramp}), "30");
        CHECK_NEAR(play.end(), 90, 33);
        CHECK_SAME(play.airborne());
    }

    void aWalkerDriftsWhileItsCentreIsInAConveyor() {
        CHECK_SAME(Play(sceneOf({walker(0, 0), zone("belt", 0, 0, {.conveyor = Vec2{0, 2}})}), "20").end(), 0, 12);
    }

    void aDeathReturnsToTheCheckpointEvenOnARestart() {
        for (const OnDeath onDeath : {OnDeath::Respawn, OnDeath::Restart}) {
            Scene scene = course({zone("post", 40, 48, {.checkpoint = true}), zone("coin", 70, 48, {.pickup = "coin"}),
                                  zone("lava", 100, 48, {.deadly = true})});
            scene.world.onDeath = onDeath;
            const Play play(scene, "45 right; 5");
            CHECK_SAME(play.events(EventType::Checkpoint), 15);
            CHECK_SAME(play.end(), 42, 52);
            QCOMPARE(isGone(play, 50, "coin"), onDeath == OnDeath::Respawn);
            QCOMPARE(play.frame(50).pickups.at("coin"), onDeath == OnDeath::Respawn ? 1 : 0);
        }
    }

    void aPlayerThatDiesSetsOffNothing() {
        const Play play(
            course(
                {zone("all", 20, 48,
                      {.deadly = true, .spring = Vec2{0, -8}, .checkpoint = true, .pickup = "x", .crumble = Vec2{}})}),
            "5 right");
        QCOMPARE(play.frame(5).events.size(), 1U);
    }

    void eachCellIsAPickupOfItsOwn() {
        const Play play(withTile(sceneOf({walker(0, 2, 40)}, ".ooo"), {.solid = false, .pickup = "coin"}), "3 right");
        CHECK_SAME(play.events(EventType::Pickup), 1, 1, 1);
        QCOMPARE(play.frame(1).scene->layers[0].cells.filled(), 3U);
        QCOMPARE(play.frame(2).scene->layers[0].cells.filled(), 0U);
        QCOMPARE(play.frame(2).changedCells.size(), 3U);
        QVERIFY(play.frame(3).changedCells.empty());
    }

    void aLockedDoorSpendsItsKeys() {
        const auto door = [](const char* id, double x) { return needing(rect(id, x, 0, 8, 64), {{"key", 1}}); };
        const Play play(course({zone("key", 20, 48, {.pickup = "key"}), door("first", 50), door("second", 90)}),
                        "60 right");
        QCOMPARE(play.events(EventType::Switch).size(), 1U);
        CHECK_SAME(play.end().x, 78);
    }

    void aGoalCountsOnceItsNeedsAreHeld() {
        const Part goal = needing(rect("goal", 20, 0, 60, 64).goal(), {{"coin", 1}});
        const Play play(course({goal, zone("coin", 50, 48, {.pickup = "coin"})}), "30 right");
        CHECK_SAME(play.events(EventType::Goal), 20);
        CHECK_SAME(play.events(EventType::Pickup), 20);
    }

    void portalsKeepTheVelocityAndDoNotThrowBack() {
        const Play play(course({portal("here", 20, 48, "there"), portal("there", 300, 0, "here")}), "5 right; 20");
        CHECK_SAME(play.events(EventType::Teleport), 5);
        QVERIFY(play.body(6).teleported);
        CHECK_SAME(play.at(6), 302, 4);
        CHECK_SAME(play.velocity(6).x, 2);
    }

    void norDoSolidPortals() {
        const Play play(course({portal("here", 20, 48, "there").with({}), portal("there", 300, 48, "here").with({})}),
                        "5 right; 20");
        CHECK_SAME(play.events(EventType::Teleport), 5);
    }

    void aPortalMayLeadToAMarkerButNotToWhatIsGone() {
        CHECK_SAME(Play(course({portal("in", 20, 48, "out"), zone("out", 300, 48, {}).marking()}), "6 right").end().x,
                   302);
        const Play gone(course({portal("in", 40, 48, "coin"), zone("coin", 14, 48, {.pickup = "coin"})}), "30 right");
        CHECK_SAME(gone.events(EventType::Teleport));
    }

    void whatCrumblesReturnsOnceThereIsRoom() {
        const Play play(course({rect("plank", 0, 40, 32, 20).with({.crumble = Vec2{5, 10}})}, hero(0, 28)),
                        "40; 30 right");
        CHECK_SAME(play.events(EventType::Crumble), 1);
        QVERIFY(!isGone(play, 5, "plank") && isGone(play, 6, "plank") && isGone(play, 56, "plank") &&
                !isGone(play, 57, "plank"));
    }

    void aCellCrumblesByItself() {
        const Play play(withTile(sceneOf({hero(2, 4)}, ". oo"), {.crumble = Vec2{5, 0}}), "200");
        QCOMPARE(play.frame(200).goneCells.size(), 1U);
    }

    void anEnemyIsStompedFromAboveAndKillsFromTheSide() {
        for (const ShapeKind kind : moverKinds) {
            const Play above(course({enemy(30, 52, {.speed = 0})}, heroOn({36, 12}, kind)), "40");
            CHECK_SAME(above.velocity(above.events(EventType::Stomp).at(0)).y, -4);
            QVERIFY(above.events(EventType::Death).empty() && isGone(above, 40, "foe"));
        }
        const Play side(course({enemy(30, 52, {.speed = -1})}), "10 right");
        CHECK_SAME(side.events(EventType::Death), 7);
        CHECK_SAME(side.events(EventType::Stomp));
    }

    void aPatrolTurnsAtWallsLedgesAndSteps() {
        QVERIFY(rangeOf(Play(sceneOf({enemy(20, 4)}, "....# #####"), "300"), 300) == std::pair(0.0, 52.0));
        const Play step(sceneOf({enemy(0, -12), rect("high", 0, 0, 40, 9), rect("low", 40, 4, 99, 9)}), "99");
        QVERIFY(rangeOf(step, 99) == std::pair(0.0, 28.0));
    }

    void aPatrolCrossesHills() {
        QVERIFY(rangeOf(Play(sceneOf({enemy(0, 4)}, "..J#L.. #######"), "300"), 300) == std::pair(0.0, 100.0));
    }

    void aPatrolThatFallsOutIsGoneAndRestartsNothing() {
        Scene scene = bounded(sceneOf({enemy(0, 4, {.ledges = false})}, ". #"), {200, 64}, EdgeKind::Deadly);
        scene.world.onDeath = OnDeath::Restart;
        const Play play(scene, "99");
        QVERIFY(isGone(play, 99, "foe") && play.events(EventType::Death).empty());
    }

    void eachMechanicHasItsStepInWords() {
        const Scene scene =
            course({zone("coin", 14, 48, {.pickup = "coin"}), needing(rect("gate", 40, 0, 4, 64), {{"coin", 1}}),
                    zone("post", 50, 48, {.checkpoint = true, .crumble = Vec2{3, 0}}), portal("in", 80, 48, "pad"),
                    zone("pad", 300, 0, {}), zone("spring", 300, 48, {.spring = Vec2{0, -8}})});
        const Play play(scene, "36 right; 40");
        std::string story;
        for (Tick tick = 1; tick <= 76; ++tick) {
            std::ranges::for_each(sentencesOf(scene, play.detail(tick).steps),
                                  [&](const std::string& sentence) { story += sentence; });
        }
        for (const char* words : {"Picks up coin", "Spends 1 × coin to open gate", "respawn at post",
                                  "Loosens post, which is gone in 3 ticks", "will be at pad",
                                  "Comes out of the portal at pad", "The spring spring"}) {
            QVERIFY2(story.find(words) != std::string::npos, words);
        }
    }
};

GRAZE_SUITE(mechanics, TestMechanics)

} // namespace mechanics_suite

#include "test_mechanics.moc"
