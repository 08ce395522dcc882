#include "formats/graze/scene_file.h"
#include "geometry/trig.h"
#include "replay/run.h"
#include "support/checks.h"
#include "support/play.h"
#include "support/random_scenes.h"
#include "support/suite.h"

#include <numbers>

// Promise 4: the same scene and input give the same bits, however they are reached.

namespace determinism_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Fault differs(const Frame& a, const Frame& b) {
    if (a.tick == b.tick && a.bodies == b.bodies && a.contacts == b.contacts && a.events == b.events &&
        a.gone == b.gone && a.returned == b.returned) {
        return std::nullopt;
    }
    return fmt::format("tick {} differs", a.tick);
}

Fault differs(const std::vector<Frame>& a, const std::vector<Frame>& b) {
    Fault fault;
    for (std::size_t tick = 0; tick < a.size() && !fault; ++tick) {
        fault = differs(a[tick], b.at(tick));
    }
    return fault;
}

/// `scratchOf()` gives the scratch for each tick.
template <class ScratchOf>
std::vector<Frame> framesWith(const Level& level, std::span<const Input> inputs, ScratchOf scratchOf) {
    State state = startState(level);
    std::vector<Frame> frames{frameOf(level, state, scratchOf())};
    for (const Input& input : inputs) {
        Scratch& scratch = scratchOf();
        step(level, state, input, scratch, nullptr);
        frames.push_back(frameOf(level, state, scratch));
    }
    return frames;
}

Fault seekingDiffers(int seed, std::size_t budget) {
    constexpr int ticks = 750;
    const Trial trial = busyTrial(seed, ticks);
    const std::vector<Frame> straight = framesOf(trial.scene, trial.inputs);
    Run run(std::make_shared<Level>(trial.scene), {}, budget);
    std::ranges::for_each(trial.inputs, [&](const Input& input) { run.append(input); });
    Dice dice(seed);
    Fault fault;
    for (const int tick : {ticks, 0, 1, 120, 121, 119, 481, 480, 480, dice.below(ticks), dice.below(ticks)}) {
        fault = fault ? fault : differs(run.frame(tick), straight[tick]);
        if (run.detail(tick, Detail().region).has_value() != (tick > 0)) {
            return "every tick but 0 has a detail";
        }
        fault = fault ? fault : differs(run.frame(tick), straight[tick]);
    }
    return fault;
}

/// One edit of the kinds that the editor makes.
void editAtRandom(Scene& scene, Dice& dice, int firstSpare) {
    const Box room = scene.world.bounds->box();
    const int spare = firstSpare + dice.below(scene.objects.size() - firstSpare);
    switch (dice.below(6)) {
    case 0: scene.objects.edit(spare).shape.at = dice.pointIn(room); break;
    case 1: scene.objects.erase(spare); break;
    case 2: {
        const Vec2 at = dice.pointIn(room);
        scene.objects.insert(spare, circle(fmt::format("new{}", dice.below(1 << 30)), at.x, at.y, 6));
        break;
    }
    case 3: scene.layers[0].cells.set({dice.below(roomColumns), dice.below(roomRows)}, 'm'); break;
    case 4: scene.tileTypes.edit()[0].polygons[0][0].y = dice.pick({0.0, 0.25, 0.75}); break;
    default: scene.layers[0].cellSize = dice.pair(12, 20);
    }
}

Fault rebuiltLevelDiffers(int seed) {
    Trial trial = busyTrial(seed, 15);
    Dice dice(seed);
    const int firstSpare = trial.scene.objects.size();
    for (int i = 0; i < 1500; ++i) { // Enough blocks of objects for an edit to leave most of them alone.
        const Vec2 at = dice.pointIn(trial.scene.world.bounds->box().grown(1500));
        trial.scene.objects.append(rect(fmt::format("spare{}", i), at.x, at.y, 10, 10));
    }
    auto level = std::make_unique<Level>(trial.scene);
    Scratch scratch;
    Fault fault;
    for (int edit = 0; edit < 12 && !fault; ++edit) {
        editAtRandom(trial.scene, dice, firstSpare);
        level = std::make_unique<Level>(trial.scene, level.get());
        fault = differs(framesWith(*level, trial.inputs, [&]() -> Scratch& { return scratch; }),
                        framesOf(trial.scene, trial.inputs));
    }
    return fault;
}

} // namespace

class TestDeterminism : public QObject {
    Q_OBJECT

private slots:
    void detailChangesNothing() {
        forSeeds(30, [](int seed) {
            const Trial trial = busyTrial(seed, 30);
            std::vector<Detail> details;
            return differs(framesOf(trial.scene, trial.inputs, &details), framesOf(trial.scene, trial.inputs));
        });
    }

    void scratchRemembersNothing() {
        Scratch used;
        Scratch fresh;
        forSeeds(60, [&](int seed) {
            const Trial trial = busyTrial(seed, 60);
            const Level level(trial.scene);
            return differs(framesWith(level, trial.inputs, [&]() -> Scratch& { return used; }),
                           framesWith(level, trial.inputs, [&]() -> Scratch& { return fresh = Scratch(); }));
        });
    }

    void seekingIsAsPlaying() {
        forSeeds(4, [](int seed) { return seekingDiffers(seed, Run::defaultBudget); });
    }

    void seekingIsAsPlayingWithThinnedSnapshots() {
        forSeeds(4, [](int seed) { return seekingDiffers(seed, 1); });
    }

    void aCutRunForgetsItsOldFuture() {
        forSeeds(4, [](int seed) {
            Trial trial = busyTrial(seed, 400);
            Run run(std::make_shared<Level>(trial.scene));
            std::ranges::for_each(trial.inputs, [&](const Input& input) { run.append(input); });
            const Tick cut = run.frame(400).tick - 160 - seed % 100;
            run.cutAfter(cut);
            std::reverse(trial.inputs.begin() + cut, trial.inputs.end());
            std::for_each(trial.inputs.begin() + cut, trial.inputs.end(), [&](const Input& in) { run.append(in); });
            return differs(run.frame(run.lastTick()), framesOf(trial.scene, trial.inputs).back());
        });
    }

    void aRebuiltLevelIsAsANewOne() { forSeeds(12, rebuiltLevelDiffers); }

    void aSavedSceneRunsTheSame() {
        forSeeds(40, [](int seed) {
            const Trial trial = busyTrial(seed, 40);
            const Scene reread = readScene(writeScene(trial.scene)).value().scene;
            return differs(framesOf(reread, trial.inputs), framesOf(trial.scene, trial.inputs));
        });
    }

    /// Things far away reshape the trees and grids, and so the order in which candidates are found.
    void theOrderOfCandidatesChangesNothing() {
        forSeeds(60,
                 [](int seed) {
                     const Trial trial = busyTrial(seed, 40);
                     Scene padded = trial.scene;
                     Dice dice(seed);
                     for (int i = 0; i < 50; ++i) {
                         const Vec2 at = dice.pair(-900'000, 900'000);
                         padded.objects.append(rect(fmt::format("far{}", i), at.x, at.y + 2'000'000, 10, 10));
                     }
                     return differs(framesOf(padded, trial.inputs), framesOf(trial.scene, trial.inputs));
                 },
                 {71, 100, 413, 418});
    }

    void scanningStopsWhenAsked() {
        Run run(std::make_shared<Level>(sceneOf({walker(0, 0)})));
        for (int tick = 0; tick < 9; ++tick) {
            run.append({});
        }
        Ticks seen;
        run.scan(-5, 99, [&](const Frame& frame) { return seen.emplace_back(frame.tick) < 2; });
        CHECK_SAME(seen, 0, 1, 2);
        std::stop_source stop;
        run.scan(7, 99, [&](const Frame& frame) { return seen.emplace_back(frame.tick) < 8 || stop.request_stop(); },
                 {stop.get_token(), {}});
        CHECK_SAME(seen, 0, 1, 2, 7, 8);
    }

    void ownTrigonometryAgreesWithTheSystems() {
        forSeeds(20'000, [](int seed) -> Fault {
            Dice dice(seed);
            const double degrees = dice.pixels(-720, 720);
            const long double radians = degrees * std::numbers::pi_v<long double> / 180;
            const Vec2 expected{static_cast<double>(std::cos(radians)), static_cast<double>(std::sin(radians))};
            if (length(direction(degrees) - expected) > 2e-15) {
                return mismatch("the direction", direction(degrees), expected);
            }
            const double angle = angleOf(expected * dice.pixels(1, 1e7));
            const bool right = angle >= 0 && angle < 360 && std::abs(std::remainder(angle - degrees, 360)) < 1e-12;
            return right ? Fault() : mismatch("the angle", angle, degrees);
        });
    }

    void rightAnglesAreExact() {
        CHECK_SAME(direction(90), 0, 1);
        CHECK_SAME(direction(-540), -1, 0);
        CHECK_SAME(angleOf({0, -3}), 270);
        CHECK_SAME(angleOf({-2, 2}), 135);
        CHECK_SAME(wrappedAngle(-1e-20), 0);
        CHECK_SAME(angleBetween(350, 10), 20);
    }
};

GRAZE_SUITE(determinism, TestDeterminism)

} // namespace determinism_suite

#include "test_determinism.moc"
