#include "analysis/jump_slack.h"
#include "analysis/solver/report.h"
#include "analysis/takes.h"
#include "formats/graze/scene_file.h"
#include "motions/grid/grid.h"
#include "motions/orbit/orbit.h"
#include "motions/path/path.h"
#include "motions/pointer/pointer.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/courses.h"
#include "support/suite.h"

namespace solver_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Target until(const char* query) {
    return Target::of(parseQuery(query).value());
}

Answer answerOf(const Scene& scene, const Target& target = {}, std::int64_t states = 1'000'000) {
    return solve(Level(scene), target, {.states = states}).value();
}

/// "found" only if the take passes when it is played.
std::string verdictOf(const Scene& scene, const Target& target = {}, std::int64_t states = 1'000'000) {
    const auto level = std::make_shared<const Level>(scene);
    const Result<Answer> answer = solve(*level, target, {.states = states});
    if (!answer) {
        return "refused";
    }
    const bool replays =
        answer->verdict != Verdict::Found || checkTake(level, takeOf(*level, target, *answer, "t")).passed();
    return std::string(replays ? keyword(answer->verdict) : "does not replay");
}

Scene with(Scene scene, const Object& object) {
    scene.objects.append(object);
    return scene;
}

/// One row of cells, with a player at its left end and the flag at its right.
Scene corridor(const std::string& cells, Motion motion = Walk{}) {
    const double width = 16.0 * static_cast<double>(cells.size());
    return bounded(sceneOf({player(2, 2, std::move(motion)), flag(width - 8, 0)}, cells), {width, 16});
}

} // namespace

class TestSolver : public QObject {
    Q_OBJECT

private slots:
    void aPitIsJumpedTidilyOrShownToBeTooWide() {
        CHECK_SAME(verdictOf(pitCourse(6)), "found");
        QVERIFY(answerOf(pitCourse(6)).inputs.lines().size() <= 3);
        CHECK_SAME(verdictOf(pitCourse(9, {.jumps = {5, 5}})), "found");
        const Answer wide = answerOf(pitCourse(7));
        QVERIFY(wide.verdict == Verdict::None);
        // In the last cell of the pit.
        QVERIFY(wide.nearest.value().player.max.x > 144 && wide.nearest->player.max.x <= 160);
        QVERIFY(wide.nearest->inputs.length() > 0);
        QVERIFY(std::ranges::none_of(wide.reach, [](const Box& box) { return box.max.x > 160 && box.max.y <= 96; }));
    }

    void whatNoJumpSpansNeedsNoFineSearch() {
        const Scene inert = pitCourse(9, {.accel = 0.3, .airAccel = 0.1});
        QVERIFY(answerOf(inert).obstruction == Obstruction::Range);
        QVERIFY(answerOf(with(pitCourse(16), lift(60, 96, {{20, 0}}, 0.7))).obstruction == Obstruction::Range);
    }

    void doorsNeedTheirSwitchesInOrder() {
        const Scene shut = with(corridor("........"), rect("door", 80, 0, 16, 16));
        CHECK_SAME(verdictOf(shut), "none");
        CHECK_SAME(verdictOf(with(shut, rect("key", 40, 0, 4, 4).opening("door"))), "found");
        CHECK_SAME(verdictOf(with(shut, rect("key", 100, 0, 4, 4).opening("door"))), "none");
    }

    void healthIsSpentOnEachNewContact() {
        Scene scene = corridor(".x..x..x..");
        scene.objects.edit(0).health = 31;
        CHECK_SAME(verdictOf(scene), "found");
        scene.objects.edit(0).health = 30;
        CHECK_SAME(verdictOf(scene), "none");
    }

    void aGridPlayerKeepsToItsSteps() {
        CHECK_SAME(verdictOf(corridor(".....", Grid{})), "found");
        CHECK_SAME(verdictOf(corridor("..#..", Grid{})), "none");
        CHECK_SAME(verdictOf(corridor(".#...", Grid{Vec2{32, 32}})), "found");
    }

    void laddersAndOneWayFloors() {
        const auto tower = [](const char* rows, double playerY, double flagY) {
            return bounded(sceneOf({hero(0, playerY), flag(40, flagY)}, rows), {48, 144});
        };
        CHECK_SAME(verdictOf(tower(". #H# .H .H .H .H .H .H ###", 116, 0)), "found");
        CHECK_SAME(verdictOf(tower(". #.# . . . . . . ###", 116, 0)), "none");
        CHECK_SAME(verdictOf(tower(". === . . . . . . ###", 4, 112)), "found");
    }

    void itWaitsForLiftsAndSaws() {
        CHECK_SAME(verdictOf(with(pitCourse(12), lift(184, 96, {{-132, 0}}, 0.3))), "found");
        CHECK_SAME(verdictOf(with(corridor("......"), rect("saw", 40, 0, 8, 16).hazard().moving(Path{{{0, 30}}, 0.1}))),
                   "found");
        CHECK_SAME(verdictOf(with(corridor("......"), rect("saw", 40, 0, 8, 16).hazard().moving(Path{{{0, 8}}}))),
                   "none");
        // What the player never comes near does not multiply the states.
        const Scene idle = with(pitCourse(9, {.speed = 4, .gravity = 1, .jumps = {6}}), lift(192, 10, {{0, 17}}, 0.37));
        const Answer answer = answerOf(idle, until("contact b=flag"));
        QVERIFY(answer.verdict == Verdict::None && answer.resolution.isExact());
    }

    void anOrbitPlayerJumpsSpikes() {
        const auto planet = [](double spikeHeight) {
            return sceneOf({circle("planet", 0, 0, 100),
                            circle("p", 0, -110, 10).moving(Orbit{Method::Swept, "planet"}),
                            rect("spike", 100, -2, spikeHeight, 4).hazard(), flag(0, 100)});
        };
        CHECK_SAME(verdictOf(planet(110)), "found");
        CHECK_SAME(verdictOf(planet(160)), "none");
    }

    void allPlayersShareTheInputAndNoneMayDie() {
        const auto twins = [](const char* rows) {
            return bounded(
                sceneOf({walker(2, 2, 4), rect("q", 2, 34, 12, 12).moving(Walk{.speed = 4}), flag(72, 0)}, rows),
                {80, 48});
        };
        CHECK_SAME(verdictOf(twins("..... ##### ..#^.")), "found");
        CHECK_SAME(verdictOf(twins("..... ##### ..^..")), "none");
    }

    void anEndlessWorldEnds() {
        CHECK_SAME(verdictOf(sceneOf({hero(0, -12, {.speed = 4, .gravity = 1}), flag(200, -16)}, "##")), "none");
        const Answer sealed = answerOf(sceneOf({player(-40, 0, Walk{.accel = 0.3}), flag(20, 16)}, "### #.# ###"));
        QVERIFY(sealed.verdict == Verdict::None && sealed.obstruction == Obstruction::Walls && sealed.arena);
        CHECK_SAME(verdictOf(sceneOf({player(0, 0, Walk{.accel = 0.013}), flag(9e6, 5e6)}), {}, 5000), "undecided");
        CHECK_SAME(verdictOf(sceneOf({walker(0, 0)}), until("body x>5000")), "found");
    }

    void aSlowStartIsNotTakenForStandingStill() {
        CHECK_SAME(verdictOf(corridor("....", Walk{.speed = 0.1})), "found");
        CHECK_SAME(verdictOf(corridor("....", Walk{.accel = 0.001})), "found");
    }

    void everyPartOfASearchLooksAtTheTime() {
        const Level level(starCourse(2000));
        for (const int allowed : {10, 10'000}) {
            int looks = 0;
            const Answer answer = solve(level, {}, {.timeSpent = [&] { return 1.0 * ++looks / allowed; }}).value();
            QVERIFY(answer.limit == Limit::Seconds && answer.states <= 16 * allowed);
        }
    }

    void aSpentBudgetIsUndecided() {
        const Level level(pitCourse(9));
        const Answer few = solve(level, {}, {.states = 2}).value();
        QVERIFY(few.verdict == Verdict::Undecided && few.limit == Limit::States && few.states == 2);
        QVERIFY(solve(level, {}, {.timeSpent = [] { return 1.0; }})->limit == Limit::Seconds);
        QVERIFY(solve(level, {}, {.bytes = 10'000})->limit == Limit::Memory);
        std::stop_source source;
        const Progress stopping{source.get_token(), [&](double) { source.request_stop(); }};
        QVERIFY(solve(level, {}, {}, stopping)->limit == Limit::Cancelled);
        // One state short of the end, when coarser passes have long run out.
        const Scene quick = pitCourse(9, {.speed = 4, .gravity = 1, .jumps = {6}});
        const Target touch = until("contact b=flag");
        CHECK_SAME(verdictOf(quick, touch, answerOf(quick, touch).states - 1), "undecided");
    }

    void anyQueryCanBeTheTarget() {
        const Scene scene = pitCourse(2, {.speed = 4, .gravity = 1, .jumps = {6}});
        for (const char* query : {"death cause=edge", "end a=p side=bottom", "begin b=bounds side=right", "body vy>6",
                                  "goal tick>200", "no contact tick=50", "goal tick<=28"}) {
            QVERIFY2(verdictOf(scene, until(query)) == "found", query);
        }
        for (const char* query : {"death cause=crush", "body vy>8", "goal tick<28", "finding kind=tunnel"}) {
            QVERIFY2(verdictOf(scene, until(query)) == "none", query);
        }
        const auto wall = [](Method method) {
            return bounded(sceneOf({walker(0, 2, 20, method), rect("thin", 53, 0, 2, 16)}), {112, 16});
        };
        CHECK_SAME(verdictOf(wall(Method::Axis), until("finding kind=tunnel")), "found");
        CHECK_SAME(verdictOf(wall(Method::Swept), until("finding kind=tunnel")), "none");
        const Scene ball = bounded(sceneOf({circle("ball", 8, 8, 4).bouncing(1, 0)}), {64, 16});
        CHECK_SAME(verdictOf(ball, until("contact side=left")), "found");
        CHECK_SAME(verdictOf(ball, until("contact side=top")), "none");
    }

    void aQuestionWithoutSenseIsRefused() {
        CHECK_SAME(verdictOf(sceneOf({walker(0, 0)})), "refused");
        CHECK_SAME(verdictOf(sceneOf({flag(0, 0)})), "refused");
        CHECK_SAME(verdictOf(corridor("...", Pointer{})), "refused");
        CHECK_SAME(verdictOf(corridor("..."), until("finding kind=jitter")), "refused");
        CHECK_SAME(verdictOf(corridor("..."), until("finding kind=missed")), "refused");
    }

    void aPlaceIsReachedOrNot() {
        const Scene scene = corridor("...#...");
        CHECK_SAME(verdictOf(scene, {Target::Kind::Place, {}, Box::at({46, 8})}), "found");
        CHECK_SAME(verdictOf(scene, {Target::Kind::Place, {}, Box::at({70, 8})}), "none");
        Box reach;
        for (const Box& box : answerOf(scene, {Target::Kind::Everywhere}).reach) {
            reach = reach.joined(box);
        }
        QVERIFY((reach == Box{{0, 0}, {48, 16}}));
    }

    void theVerdictNamesWhatItAssumed() {
        const Level level(with(corridor("..#."), rect("spring", 20, 0, 4, 4).marking()));
        const std::string text = textOf(assumptionsOf(level, {}, solve(level, {}, {}).value()));
        for (const char* part : {"12 × 12 px", "speed 2", "States", "spring"}) {
            QVERIFY2(text.find(part) != std::string::npos, text.c_str());
        }
    }

    void theExamplesWithAGoalAreSolved() {
        for (const char* name : {"dungeon", "dungeon-grid", "gym", "platformer"}) {
            CHECK_SAME(verdictOf(loadScene(fmt::format("{}/examples/{}.graze", GRAZE_RESOURCES, name)).value().scene),
                       "found");
        }
    }

    void aJumpsSlackEndsWhereTheTakeFails() {
        const auto level = std::make_shared<const Level>(pitCourse(5));
        const auto take = [](Tick run) {
            return Take{"t",
                        {fmt::format("{} right", run), "40 right jump", fmt::format("{} right", 60 - run)},
                        {"goal"},
                        {"death"},
                        {}};
        };
        const std::vector<JumpSlack> slacks = measureJumpSlack(level, take(26)).value();
        QVERIFY(slacks.size() == 1 && slacks[0].tick == 27 && slacks[0].earlier > 0 && slacks[0].later > 0);
        QVERIFY(checkTake(level, take(26 - slacks[0].earlier)).passed());
        QVERIFY(checkTake(level, take(26 + slacks[0].later)).passed());
        QVERIFY(!checkTake(level, take(25 - slacks[0].earlier)).passed());
        QVERIFY(!checkTake(level, take(27 + slacks[0].later)).passed());
        QVERIFY(!measureJumpSlack(level, take(2)));
    }
};

GRAZE_SUITE(solver, TestSolver)

} // namespace solver_suite

#include "test_solver.moc"
