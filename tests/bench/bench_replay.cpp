#include "analysis/survey.h"
#include "motions/pointer/pointer.h"
#include "replay/run.h"
#include "support/memory.h"
#include "support/scenes.h"

#include <benchmark/benchmark.h>

// An hour of 100 bodies, recorded as the window records it.

namespace {

using namespace graze;
using namespace graze::testing;

constexpr Tick hour = Tick{3600} * ticksPerSecond;

/// One of the bodies follows a pointer that moves in every tick, which is the dearest input to keep.
Run& recordedHour() {
    static Run run = [] {
        Scene scene = bounded(crowd(99), {400, 400});
        scene.objects.append(player(300, 300, Pointer{Method::Swept}));
        Run made(std::make_shared<Level>(std::move(scene)));
        for (Tick tick = 0; tick < hour; ++tick) {
            made.append({0, Vec2{300, 200 + static_cast<double>(tick % 150)}});
        }
        return made;
    }();
    return run;
}

void recordAnHour(benchmark::State& timer) {
    for ([[maybe_unused]] auto round : timer) {
        Survey survey({.audits = false});
        survey.catchUp(recordedHour(), {});
    }
    timer.counters["snapshots"] = static_cast<double>(recordedHour().snapshotCount());
    timer.counters["peak_MB"] = peakMemory();
}

void seekInAnHour(benchmark::State& timer) {
    Run& run = recordedHour();
    run.prepare(hour, {});
    Random random(1);
    Tick most = 0;
    for ([[maybe_unused]] auto round : timer) {
        const Tick before = run.ticksSimulated();
        benchmark::DoNotOptimize(run.frame(random.below(static_cast<int>(hour) + 1)));
        most = std::max(most, run.ticksSimulated() - before);
    }
    timer.counters["most_ticks_simulated"] = static_cast<double>(most);
}

} // namespace

BENCHMARK(recordAnHour)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(seekInAnHour)->Iterations(1000)->Unit(benchmark::kMillisecond);
