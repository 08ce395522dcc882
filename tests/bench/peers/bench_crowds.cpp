#include "bench/timing.h"
#include "peers.h"
#include "sim/step.h"
#include "support/crowds.h"

#include <benchmark/benchmark.h>

// A tick of a crowd of bouncers in Graze, Chipmunk and Box2D. The counters are median ms.

namespace {

using namespace graze;
using namespace graze::testing;

/// Its manual says to tune the size of the cells to the scene.
Ticker fastestHashOf(const Level& level) {
    constexpr std::array cells{12.0, 24.0, 48.0, 96.0}; // px
    std::vector<Ticker> spaces(cells.size());
    std::ranges::transform(cells, spaces.begin(), [&](double cell) { return chipmunkOf(level, cell); });
    race(spaces, 10);
    const std::vector<double> seconds = race(spaces, level.bodies().size() > 10'000 ? 10 : 50);
    return chipmunkOf(level, cells[std::ranges::min_element(seconds) - seconds.begin()]);
}

void tick(benchmark::State& timer, Scene (*sceneOf)(int)) {
    constexpr int warmUp = 30; // ticks for a crowd to leave its rows
    const int count = static_cast<int>(timer.range());
    const Level level(sceneOf(count));
    State state = startState(level);
    Scratch scratch;
    std::vector<Ticker> engines{[&] { step(level, state, {}, scratch, nullptr); }, chipmunkOf(level, std::nullopt),
                                fastestHashOf(level)};
    // No aim is set against Box2D, and it would double the time of the largest crowds.
    const bool withBox2d = count <= 10'000 || sceneOf == crowd;
    if (withBox2d) {
        engines.push_back(box2dOf(level));
    }
    race(engines, warmUp);
    for ([[maybe_unused]] auto round : timer) {
        const std::vector<double> seconds = race(engines, std::clamp(1'000'000 / count, 20, 500));
        timer.SetIterationTime(seconds[0]);
        timer.counters["graze"] = 1000 * seconds[0];
        timer.counters["chipmunk"] = 1000 * seconds[1];
        timer.counters["chipmunk_hash"] = 1000 * seconds[2];
        if (withBox2d) {
            timer.counters["box2d"] = 1000 * seconds[3];
        }
    }
}

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

void atEachSize(benchmark::internal::Benchmark* benchmark) {
    benchmark->Apply(once)->Arg(1'000)->Arg(10'000)->Arg(100'000);
}

} // namespace

BENCHMARK_CAPTURE(tick, even, crowd)->Apply(atEachSize);
BENCHMARK_CAPTURE(tick, mixed_sizes, crowdOfMixedSizes)->Apply(atEachSize);
BENCHMARK_CAPTURE(tick, fast_bodies, [](int count) { return crowdWithFastBodies(count, 4, 120); })->Apply(atEachSize);
BENCHMARK_CAPTURE(tick, two_clusters, crowdInTwoClusters)->Apply(atEachSize);
BENCHMARK_CAPTURE(tick, still_shapes, crowdAmongStillShapes)->Apply(atEachSize);
BENCHMARK_CAPTURE(tick, storm, [](int count) { return crowdWithFastBodies(count, 10, 300); })->Apply(once)->Arg(1'000);
