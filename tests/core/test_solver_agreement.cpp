#include "analysis/solver/enclosure.h"
#include "analysis/solver/jump_range.h"
#include "motions/grid/grid.h"
#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "motions/pointer/pointer.h"
#include "motions/walk/walk.h"
#include "sim/step.h"
#include "support/checks.h"
#include "support/courses.h"
#include "support/random_scenes.h"
#include "support/suite.h"

#include <deque>
#include <unordered_set>

// The solver against searches that take no short cut.

namespace solver_agreement_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// All of a state but the tick count.
std::string printOf(const State& state) {
    std::string print(1, static_cast<char>(state.input.keys));
    const auto add = [&](std::initializer_list<double> numbers) {
        for (const double number : numbers) {
            const auto rounded = static_cast<float>(number + 0.0);
            print.append(reinterpret_cast<const char*>(&rounded), sizeof rounded);
        }
    };
    const auto addSmall = [&](std::initializer_list<int> numbers) {
        for (const int number : numbers) {
            print += static_cast<char>(number);
        }
    };
    for (const BodyState& b : state.bodies) {
        add({b.at.x, b.at.y, b.velocity.x, b.velocity.y, b.remainder.x, b.remainder.y, b.health});
        addSmall({b.stuck, b.grounded, b.climbing});
        print.append(reinterpret_cast<const char*>(b.ownBytes.data()), b.ownBytes.size());
    }
    for (const Door door : state.doors) {
        print += static_cast<char>(door);
    }
    for (const ContactKey& c : state.contacts) {
        addSmall({c.a, static_cast<int>(c.bKind), c.b, c.tile, static_cast<int>(c.kind), static_cast<int>(c.side)});
    }
    return print;
}

bool has(const Scratch& scratch, EventType type) {
    return std::ranges::count(scratch.events, type, &Event::type) > 0;
}

/// Tries each of `inputs` in every state. `visit(state)` sees each one that is alive. Says whether one had the goal.
template <class Visit>
bool searchPlainly(const Level& level, const char* inputs, Visit visit) {
    const InputTrack choices = parseInputs(inputs).value();
    std::deque<State> open{startState(level)};
    std::unordered_set<std::string> seen;
    Scratch scratch;
    for (State next; !open.empty(); open.pop_front()) {
        for (const InputTrack::Line& choice : choices.lines()) {
            next = open.front();
            step(level, next, choice.input, scratch, nullptr);
            if (has(scratch, EventType::Goal)) {
                return true;
            }
            if (!has(scratch, EventType::Death) && seen.insert(printOf(next)).second) {
                visit(next);
                open.push_back(next);
            }
        }
    }
    return false;
}

constexpr const char* runAndJump = "1; 1 left; 1 right; 1 jump; 1 left jump; 1 right jump";
constexpr const char* everyWay = "1; 1 left; 1 right; 1 up; 1 down; 1 left up; 1 left down; 1 right up; 1 right down";

Verdict verdictOf(const Level& level, const Target& target = {}, std::int64_t states = 3'000'000) {
    return solve(level, target, {.states = states}).value().verdict;
}

/// Brisk, so that a plain search ends soon.
Platformer briskPlatformer(Dice& dice) {
    return {.method = dice.pick({Method::Swept, Method::Swept, Method::Axis, Method::AxisSnap, Method::Pixel}),
            .speed = dice.pick({4.0, 8.0, 8.0}),
            .gravity = 2,
            .jumps = dice.oneIn(3) ? std::vector{8.0, 4.0} : std::vector{dice.pick({8.0, 12.0})},
            .coyote = dice.below(3),
            .buffer = dice.below(3),
            .climb = 4};
}

/// 5 × 4 cells, with the player at the bottom left and the flag somewhere on the right.
Scene smallRoom(Dice& dice, Motion motion, std::string_view glyphs) {
    Scene scene =
        bounded(sceneOf({player(0, 52, std::move(motion)), rect("flag", 70, 4 + 16 * dice.below(4), 4, 4).goal()}, "."),
                {80, 64});
    scene.objects.edit(0).health = 20;
    for (int row = 0; row < 4; ++row) {
        for (int column = 1; column < 4; ++column) {
            const char glyph = glyphs[dice.below(static_cast<int>(glyphs.size()))];
            scene.layers[0].cells.set({column, row}, glyph == '.' ? emptyGlyph : static_cast<Glyph>(glyph));
        }
    }
    if (dice.oneIn(3)) {
        scene.objects.append(rect("door", 48, 0, 16, 64));
        scene.objects.append(rect("key", 16 * dice.below(3) + 6, 6, 4, 4).opening("door"));
    }
    return scene;
}

/// A few cells, shapes and lifts in the void, and a platformer of any kind.
Scene islands(Dice& dice) {
    Platformer settings = randomPlatformer(dice, 3);
    settings.jumps.resize(std::min<std::size_t>(settings.jumps.size(), 2));
    Scene scene = bounded(sceneOf({hero(2, 132, settings)}, ". . . . . . . . . ##"), {320, 192}, EdgeKind::Deadly);
    for (int count = dice.below(14); count > 0; --count) {
        const Cell cell{2 + dice.below(14), 3 + dice.below(9)};
        scene.layers[0].cells.set(cell, dice.pick({U'#', U'#', U'#', U'I', U'=', U'H', U'J', U'L', U'7', U'F'}));
    }
    if (dice.oneIn(3)) {
        const Vec2 at = dice.pointIn({{40, 60}, {160, 170}});
        scene.objects.append(rect("lift", at.x, at.y, 16, 8).moving(randomPath(dice, 3, 30)));
    }
    return scene;
}

/// Compares the two searches on the levels that `make(dice)` gives, among which both verdicts must come up.
template <class Make>
void agreeOn(int seeds, const char* inputs, Make make, std::initializer_list<int> rare = {}) {
    std::array<int, 2> counts{};
    forSeeds(
        seeds,
        [&](int seed) -> Fault {
            Dice dice(seed);
            const Level level(make(dice));
            const bool found = searchPlainly(level, inputs, [](const State&) {});
            ++counts[found ? 1 : 0];
            const Verdict verdict = verdictOf(level);
            return verdict == (found ? Verdict::Found : Verdict::None) ? Fault() : std::string(keyword(verdict));
        },
        rare);
    QVERIFY2(std::min(counts[0], counts[1]) >= seeds / 8,
             fmt::format("{} none, {} found", counts[0], counts[1]).c_str());
}

} // namespace

class TestSolverAgreement : public QObject {
    Q_OBJECT

private slots:
    void walkersAndGridPlayers() {
        agreeOn(24, everyWay, [](Dice& dice) {
            const Motion walk = Walk{.method = dice.pick({Method::Swept, Method::Axis, Method::Overlap}), .speed = 4};
            return smallRoom(dice, dice.oneIn(3) ? Motion(Grid{}) : walk, "...###x~^");
        });
    }

    void platformers() {
        const std::string inputs =
            std::string(runAndJump) + "; 1 up; 1 down; 1 down jump; 1 left up; 1 right up; 1 right down";
        agreeOn(8, inputs.c_str(), [](Dice& dice) { return smallRoom(dice, briskPlatformer(dice), ".....###=H^x"); });
    }

    void platformersWithALift() {
        const std::string inputs = std::string(runAndJump) + "; 1 down jump; 1 left down jump; 1 right down jump";
        agreeOn(
            8, inputs.c_str(),
            [](Dice& dice) {
                Scene scene = smallRoom(
                    dice, Platformer{.speed = 8, .gravity = 4, .jumps = {12}, .coyote = 0, .buffer = 1}, "....#^");
                scene.objects.append(rect("lift", 16 * dice.below(4), 44, 16, 4).moving(Path{{{0, -24}}, 8}).oneWay());
                return scene;
            },
            {334, 410});
    }

    /// What a new motion gets: with all buttons, all state and no bound, the verdicts are the same.
    void withoutHints() {
        std::array<int, 2> counts{};
        forSeeds(12, [&](int seed) -> Fault {
            Dice dice(seed);
            const std::array<Motion, 3> motions{
                Walk{.speed = 8}, Grid{.repeat = 1},
                Platformer{.speed = 8, .gravity = 4, .jumps = {12}, .coyote = 1, .buffer = 1}};
            const Level level(smallRoom(dice, motions[seed % 3], "...###x"));
            const Answer plain = solve(level, {}, {.takesHints = false}).value();
            ++counts[plain.verdict == Verdict::Found ? 1 : 0];
            if (plain.obstruction || plain.arena) {
                return "a bound was used";
            }
            return plain.verdict == verdictOf(level) ? Fault() : std::string(keyword(plain.verdict));
        });
        QVERIFY(counts[0] >= 2);
        QVERIFY(counts[1] >= 2);
    }

    /// As when a motion gains a setting or a button, and its hints are forgotten.
    void hintsHoldOnlyForWhatTheyWereWrittenFor() {
        const SolverHints early{.settings = "method speed", .keys = arrowKeys};
        QVERIFY(covers(early, Walk{.speed = 5}));
        QVERIFY(!covers(early, Walk{.accel = 0.5}));
        QVERIFY(!covers(early, Platformer{}));
        QVERIFY(&hintsOf(Walk{.accel = 0.5}) != &noHints);
        QVERIFY(&hintsOf(Pointer{}) == &noHints);
    }

    /// A plain search tells the farthest that any input gets. A goal a hundredth of a pixel within that is found, and
    /// one beyond it is not.
    void theLongestAndTheHighestJump() {
        forSeeds(6, [](int seed) -> Fault {
            Dice dice(seed);
            Platformer settings{.speed = dice.pick({2.75, 3.25}),
                                .gravity = dice.pick({1.1, 1.3}),
                                .jumps = {dice.pick({4.6, 5.3})},
                                .coyote = 1,
                                .buffer = 1};
            settings.accel = seed % 3 == 0 ? std::optional(settings.speed / 2) : std::nullopt;
            Scene scene =
                bounded(sceneOf({hero(0, 20, settings), rect("floor", 0, 32, 9, 4)}), {96, 26}, EdgeKind::Solid);
            scene.world.edges[static_cast<std::size_t>(Side::Bottom)] = EdgeKind::Deadly;
            Box reach;
            searchPlainly(Level(scene), runAndJump,
                          [&](const State& state) { reach = reach.joined(Box::at(state.bodies[0].at)); });
            for (const double within : {0.01, -0.01}) {
                for (const Part& goal : {rect("far", reach.max.x + 12 - within, 0, 4, 99),
                                         rect("high", 0, reach.min.y - 4 + within, 96, 4)}) {
                    Scene asked = scene;
                    asked.objects.append(Part(goal).goal());
                    if (const Verdict verdict = verdictOf(Level(asked));
                        verdict != (within > 0 ? Verdict::Found : Verdict::None)) {
                        return fmt::format("{} px within the {}est: {}", within, goal.id, keyword(verdict));
                    }
                }
            }
            return std::nullopt;
        });
    }

    /// Sparse islands, so that the bounds do rule places out. None of those may be one that the search has been to.
    void theBoundsRuleOutNoPlaceThatWasReached() {
        int ruledOut = 0;
        forSeeds(16, [&](int seed) -> Fault {
            Dice dice(seed);
            const Level level(islands(dice));
            const Target everywhere{Target::Kind::Everywhere};
            const std::vector<Box> reach = solve(level, everywhere, {.states = 8000}).value().reach;
            const auto isRuledOut = [&](Vec2 point, bool byWalls) {
                const Target there{Target::Kind::Place, {}, Box::at(point)};
                const SearchProblem problem(level, there);
                return byWalls
                           ? Enclosure(problem, Obstruction::Walls, [] { return true; }).obstructionOf(0).has_value()
                           : isOutOfRange(problem, problem.aims);
            };
            for (const Box& box : reach) {
                // A box is joined from several, so the middles of its sides have been reached but perhaps not its
                // corners.
                const Vec2 middle = box.centre();
                for (const Vec2 point : {Vec2{middle.x, box.min.y}, Vec2{box.max.x, middle.y}}) {
                    if (isRuledOut(point, false)) {
                        return textOf(point);
                    }
                }
            }
            ruledOut += isRuledOut({310, 10}, false) ? 1 : 0;
            return isRuledOut(reach.front().centre(), true) ? Fault("walled off") : std::nullopt;
        });
        QVERIFY(ruledOut >= 5);
    }

    /// Several players of every kind, bouncers, doors, tags and restarts: what random play does, the solver does not
    /// rule out.
    void whatHappensInBusyScenesIsNeverRuledOut() {
        int found = 0;
        forSeeds(40, [&](int seed) -> Fault {
            auto [scene, inputs] = busyTrial(seed, 30);
            for (int index = 0; index < scene.objects.size(); ++index) {
                if (kindOf(scene.objects[index].motion) == MotionKind::Pointer) {
                    scene.objects.edit(index).motion = Walk{};
                }
            }
            const Level level(scene);
            State state = startState(level);
            Scratch scratch;
            std::string text;
            for (std::size_t tick = 0; tick < inputs.size() && !has(scratch, EventType::Death); ++tick) {
                step(level, state, inputs[tick], scratch, nullptr);
                for (const Contact& contact : scratch.contacts) {
                    if (contact.isNew) {
                        text = fmt::format("begin a={} b={}", queryValue(scene.objects[contact.a].id),
                                           queryValue(idOf(scene, contact.b)));
                    }
                }
            }
            const Verdict verdict =
                text.empty() ? Verdict::Undecided : verdictOf(level, Target::of(parseQuery(text).value()), 300);
            found += verdict == Verdict::Found ? 1 : 0;
            return verdict == Verdict::None ? Fault(text) : std::nullopt;
        });
        QVERIFY(found >= 25);
    }

    /// The goal is put where random play has been, as far from the start as it got.
    void whereRandomPlayGetsToIsNeverRuledOut() {
        int found = 0;
        forSeeds(60, [&](int seed) -> Fault {
            Dice dice(seed);
            auto [scene, inputs] = platformerTrial(dice, {.topSpeed = 4}, seed % 3, 400);
            const std::optional<int> player = scene.objects.find("p");
            const Level played(scene);
            State state = startState(played);
            Scratch scratch;
            std::optional<Vec2> farthest;
            for (std::size_t tick = 0; player && tick < inputs.size(); ++tick) {
                step(played, state, inputs[tick], scratch, nullptr);
                if (has(scratch, EventType::Death)) {
                    break;
                }
                const int body = played.bodyOf(*player);
                const Vec2 centre = played.bodies()[body].boundsAt(state.bodies[body].at).centre();
                const Vec2 start = scene.objects[*player].shape.at;
                farthest = farthest && length(*farthest - start) > length(centre - start) ? *farthest : centre;
            }
            if (!farthest) {
                return std::nullopt;
            }
            scene.objects.append(circle("flag", farthest->x, farthest->y, 0.1).goal());
            const Verdict verdict = verdictOf(Level(scene), {}, 50'000);
            found += verdict == Verdict::Found ? 1 : 0;

            return verdict == Verdict::None ? Fault("none") : std::nullopt;
        });
        QVERIFY(found >= 40); // In some rooms there is no place to start, or only a deadly one.
    }
};

GRAZE_SUITE(solver_agreement, TestSolverAgreement)

} // namespace solver_agreement_suite

#include "test_solver_agreement.moc"
