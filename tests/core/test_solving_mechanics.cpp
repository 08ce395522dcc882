#include "analysis/jump_slack.h"
#include "analysis/solver/report.h"
#include "analysis/solver/rollout.h"
#include "analysis/solver/would_help.h"
#include "analysis/takes.h"
#include "formats/graze/scene_file.h"
#include "support/checks.h"
#include "support/courses.h"
#include "support/play.h"
#include "support/suite.h"

// The solver with mechanics, for each target, and with what would give a way.

namespace solving_mechanics_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Answer answerOf(const Scene& scene) {
    return solve(Level(scene), {}, {.states = 2'000'000}).value();
}

std::string verdictOf(const Scene& scene) {
    const Answer answer = answerOf(scene);
    const bool replays = answer.verdict != Verdict::Found || Rollout(Level(scene), {}).replay(keysOf(answer.inputs));
    return std::string(replays ? keyword(answer.verdict) : "does not replay");
}

/// The flag stands on a cliff of that height.
Scene cliff(double height, const Platformer& settings = {}, std::vector<Object> more = {}) {
    more.insert(more.begin(),
                {hero(0, 188, settings), rect("cliff", 64, 200 - height, 32, height), flag(80, 184 - height)});
    return bounded(sceneOf(more), {96, 200});
}

Part pickupAt(const char* id, double x, double y) {
    return rect(id, x, y, 8, 8).with({.solid = false, .pickup = "key"});
}

Scene example(const char* name) {
    return loadScene(fmt::format("{}/examples/{}.graze", GRAZE_RESOURCES, name)).value().scene;
}

} // namespace

class TestSolvingMechanics : public QObject {
    Q_OBJECT

private slots:
    void eachWayUpIsKnown() {
        CHECK_SAME(verdictOf(cliff(70)), "none");
        for (const Platformer& settings : {Platformer{.jumpHold = 4}, Platformer{.hang = 4},
                                           Platformer{.wallJump = Vec2{1, 5}}, Platformer{.dash = 3}}) {
            CHECK_SAME(verdictOf(cliff(70, settings)), "found");
        }
        Part portal = rect("portal", 30, 180, 8, 20).ghostly();
        portal.leadsTo = "end";
        CHECK_SAME(verdictOf(cliff(150, {}, {portal, rect("end", 66, 30, 12, 20).marking()})), "found");
        CHECK_SAME(
            verdictOf(cliff(120, {}, {rect("pad", 30, 196, 16, 4).with({.solid = false, .spring = Vec2{0, -8}})})),
            "found");
        CHECK_SAME(verdictOf(cliff(120, {},
                                   {rect("foe", 30, 188, 12, 12).with({.solid = false, .deadly = true, .stomp = 8})})),
                   "found");
    }

    void theBoundsKnowAbilitiesToo() {
        QVERIFY(answerOf(cliff(150, {.dash = 3})).obstruction == Obstruction::Range);
        QVERIFY(answerOf(pitCourse(24, {.dash = 4})).obstruction == Obstruction::Range);
        const Part weak = rect("pad", 30, 196, 16, 4).with({.solid = false, .spring = Vec2{0, -6}});
        QVERIFY(answerOf(cliff(150, {}, {weak})).obstruction == Obstruction::Height);
    }

    /// A head could reach the flag through the cliff, so the range of jumps alone does not rule it out.
    void aLedgeThatIsJustTooHighNeedsNoFineSearch() {
        QVERIFY(answerOf(cliff(60, {.accel = 0.13, .airAccel = 0.07})).obstruction == Obstruction::Height);
    }

    void aCrumblingFloorLetsThrough() {
        const Part floor = rect("floor", 0, 40, 64, 8).with({.crumble = Vec2{200, 0}});
        CHECK_SAME(verdictOf(bounded(sceneOf({hero(0, 28), floor, flag(20, 80)}), {64, 96})), "found");
    }

    void keysAreCountedAndSpent() {
        const auto corridor = [](double secondKey) {
            std::vector<Object> things{walker(20, 2),
                                       flag(150, 0),
                                       pickupAt("a", 0, 4),
                                       pickupAt("b", secondKey, 4),
                                       rect("one", 50, 0, 8, 16),
                                       rect("two", 100, 0, 8, 16)};
            things[4].needs = things[5].needs = {{"key", 1}};
            return bounded(sceneOf(things), {160, 16});
        };
        CHECK_SAME(verdictOf(corridor(70)), "found");
        CHECK_SAME(verdictOf(corridor(120)), "none");
    }

    void manyCoinsDoNotMultiplyTheStates() {
        Scene scene = bounded(sceneOf({walker(2, 2), flag(150, 40)}, ".oooooooo .oooooooo .oooooooo"), {160, 64});
        scene.tileTypes.edit().push_back({.glyph = 'o', .surface = {.solid = false, .pickup = "coin"}});
        QVERIFY(answerOf(scene).states < 2000);
        scene.objects.edit(1).needs = {{"coin", 24}};
        CHECK_SAME(verdictOf(scene), "found");
        scene.objects.edit(1).needs = {{"coin", 25}};
        QVERIFY(answerOf(scene).obstruction == Obstruction::Needs);
    }

    void eachTargetGetsItsVerdictAndItsOwnWay() {
        Scene scene = cliff(40, {}, {pickupAt("low", 30, 160), pickupAt("high", 10, 10)});
        scene.tileTypes.edit().push_back({.glyph = 'G', .surface = {.solid = false, .goal = true}});
        scene.layers.push_back({.id = "map"});
        scene.layers.back().cells.fill({{1, 11}, {3, 12}}, 'G');
        const Level level(scene);
        const Answer answer = solve(level, Target::eachIn(level), {}).value();
        Words without;
        for (const ThingAnswer& own : answer.things) {
            const Target one{.kind = Target::Kind::Things, .things = {own.thing}};
            if (!Rollout(level, one).replay(keysOf(own.inputs))) {
                without.push_back(fmt::format("{} {}", targetIdOf(scene, own.thing), keyword(own.verdict)));
            }
        }
        QVERIFY(answer.verdict == Verdict::None && answer.things.size() == 9);
        CHECK_SAME(without, "high none");
    }

    void aQueryForOneOfSeveralGoalsIsHeldAgainstTheBounds() {
        const Level level(cliff(80, {}, {rect("near", 30, 180, 8, 8).with({.solid = false, .goal = true})}));
        const auto answerTo = [&](const char* query) {
            return solve(level, Target::of(parseQuery(query).value()), {}).value();
        };
        QVERIFY(answerTo("goal b=near").verdict == Verdict::Found);
        QVERIFY(answerTo("goal b!=near").obstruction.has_value());
    }

    void theLeastRaiseIsFoundAndShownAtItsJump() {
        const Level level(cliff(56));
        const std::vector<Help> helps = findWhatWouldHelp(level, {}, solve(level, {}, {}).value(), {});
        QCOMPARE(helps.size(), 1U);
        const double jump = std::get<std::vector<double>>(helps[0].value).at(0);
        QVERIFY(jump > 5.16 && jump < 5.17 * 1.02);
        QVERIFY(Rollout(Level(withHelp(level, "jumps", helps[0].value)), {}).replay(keysOf(helps[0].inputs)));
        QVERIFY(helps[0].text.starts_with("A jump ") && helps[0].player.max.y == 200 && helps[0].way.back().y < 144);
    }

    void aWayHasNoJumpOrWaitThatItWorksWithout() {
        const Level level(example("platformer"));
        const std::vector<Keys> keys = keysOf(solve(level, {}, {}).value().inputs);
        const Target goal;
        Rollout rollout(level, goal);
        for (auto first = keys.begin() + 1; first != keys.end(); ++first) {
            const auto jumps = [](Keys held) { return (held & bitsOf(Key::Jump)) != 0; };
            std::vector<Keys> fewer = keys;
            const auto from = fewer.begin() + (first - keys.begin());
            if (jumps(*first) && !jumps(first[-1])) {
                std::for_each(from, std::find_if_not(from, fewer.end(), jumps),
                              [](Keys& held) { held &= ~bitsOf(Key::Jump); });
            } else if (*first == 0 && first[-1] != 0) {
                fewer.erase(from, std::find_if(from, fewer.end(), std::identity{}));
            }
            QVERIFY(fewer == keys || !rollout.replay(fewer));
        }
    }

    void aJumpsTimingDoesNotHangOnTheTakesLuck() {
        const auto level = std::make_shared<const Level>(pitCourse(4));
        const auto windowOf = [&](const std::vector<std::string>& inputs) {
            const JumpSlack slack = measureJumpSlack(level, {"t", inputs, {"goal"}, {"death"}, {}}).value().at(0);
            return slack.earlier + slack.later;
        };
        const Tick full = windowOf({"20 right", "25 right jump", "60 right"});
        QVERIFY(full > 10);
        QCOMPARE(windowOf({"22 right", "9", "25 right jump", "60 right"}), full);
        QCOMPARE(windowOf({"28 right", "9 right jump", "70 right"}), full);
    }

    void theExampleUsesEveryMechanicAndIsSolved() {
        const Scene scene = example("precision");
        CHECK_SAME(verdictOf(scene), "found");
        const Play play(scene, fmt::format("{}", fmt::join(scene.takes->at(0).inputs, ";")));
        using enum EventType;
        for (const EventType type : {Dash, Spring, Checkpoint, Pickup, Switch, Teleport, Crumble, Stomp, Goal}) {
            QVERIFY2(!play.events(type).empty(), std::string(keyword(type)).c_str());
        }
    }
};

GRAZE_SUITE(solving_mechanics, TestSolvingMechanics)

} // namespace solving_mechanics_suite

#include "test_solving_mechanics.moc"
