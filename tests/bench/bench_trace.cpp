#include "commands/audit.h"
#include "formats/trace/recording.h"
#include "formats/trace/writer.h"
#include "sim/step.h"

#include "motions/platformer/platformer.h"
#include "support/memory.h"
#include "support/scenes.h"

#include <benchmark/benchmark.h>

#include <fstream>
#include <random>
#include <sstream>

// Reading a long trace.

namespace {

using namespace graze;
using namespace graze::testing;

constexpr Tick ticksPerMinute = Tick{60} * ticksPerSecond;

/// Five platformers that run and jump on a floor of cells with hills, and five bouncers above them.
Scene tenBodies() {
    std::vector<Object> bodies;
    for (int i = 0; i < 5; ++i) {
        bodies.push_back(rect("runner" + std::to_string(i), 10 + 90 * i, 60, 10, 14).moving(Platformer{}).ghostly());
        bodies.push_back(circle("ball" + std::to_string(i), 30 + 90 * i, 20, 4).bouncing(1.37 + i, 2.11));
    }
    return bounded(sceneOf(bodies, ". . . . . . ....JL.....JL.....~~.......JL. ##############################"),
                   {480, 128});
}

struct TemporaryFolder {
    TemporaryFolder() { std::filesystem::create_directory(path); }
    ~TemporaryFolder() { std::filesystem::remove_all(path); }

    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("graze-bench-" + std::to_string(std::random_device()()));
};

/// What `graze-cli run` prints for so many minutes, contacts included.
std::filesystem::path traceFile(std::int64_t minutes) {
    static const TemporaryFolder folder;
    std::filesystem::path path = folder.path / (std::to_string(minutes) + ".grazetrace");
    if (!std::filesystem::exists(path)) {
        const Level level(tenBodies());
        std::ofstream file(path, std::ios::binary);
        State state = startState(level);
        Scratch scratch;
        file << traceHeader(level.scene());
        while (state.tick <= minutes * ticksPerMinute) {
            file << traceLine(frameOf(level, state, scratch), nullptr);
            Input input;
            input.hold(state.tick / 200 % 2 == 0 ? Key::Right : Key::Left);
            input.hold(Key::Jump, state.tick % 90 < 10);
            step(level, state, input, scratch, nullptr);
        }
    }
    return path;
}

void audit(benchmark::State& timer) {
    AuditCommandOptions options;
    options.trace.path = traceFile(timer.range());
    for ([[maybe_unused]] auto round : timer) {
        std::ostringstream out;
        if (Meter silent; auditCommand(options, {out, out, silent}) != Exit::Fine) {
            timer.SkipWithError(out.str().c_str());
        }
    }
    timer.counters["times_real_time"] = {60.0 * static_cast<double>(timer.range()),
                                         benchmark::Counter::kIsIterationInvariantRate};
    timer.counters["file_MB"] = static_cast<double>(std::filesystem::file_size(options.trace.path)) / 1e6;
    timer.counters["peak_MB"] = peakMemory();
}

void firstFrameOfAnHour(benchmark::State& timer) {
    const std::filesystem::path path = traceFile(60);
    for ([[maybe_unused]] auto round : timer) {
        TraceRecording recording(std::make_shared<const TraceIndex>(TraceIndexer(path).read(false, 64 << 10)), 0);
        benchmark::DoNotOptimize(recording.frame(0));
    }
}

void indexAnHour(benchmark::State& timer) {
    const std::filesystem::path path = traceFile(60);
    for ([[maybe_unused]] auto round : timer) {
        benchmark::DoNotOptimize(TraceIndexer(path).read(false).runs.size());
    }
    timer.counters["peak_MB"] = peakMemory();
}

void scrubAnHour(benchmark::State& timer) {
    static const auto index = std::make_shared<const TraceIndex>(TraceIndexer(traceFile(60)).read(false));
    TraceRecording recording(index, 0);
    Random random(1);
    for ([[maybe_unused]] auto round : timer) {
        benchmark::DoNotOptimize(recording.frame(random.below(static_cast<int>(recording.lastTick()))));
    }
    timer.counters["peak_MB"] = peakMemory();
}

} // namespace

BENCHMARK(audit)->ArgName("minutes")->Arg(1)->Arg(60)->Unit(benchmark::kMillisecond);
BENCHMARK(firstFrameOfAnHour)->Unit(benchmark::kMillisecond);
BENCHMARK(indexAnHour)->Unit(benchmark::kMillisecond);
BENCHMARK(scrubAnHour)->Unit(benchmark::kMillisecond);
