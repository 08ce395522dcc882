#include "analysis/lint/lint.h"
#include "analysis/solver/solver.h"
#include "formats/graze/scene_file.h"
#include "support/courses.h"
#include "support/memory.h"

#include <benchmark/benchmark.h>

#include <chrono>

// The solver with its default budget, and lint.

using namespace graze;
using namespace graze::testing;

namespace {

void timeSolving(benchmark::State& timer, Scene scene, Verdict expected) {
    using Clock = std::chrono::steady_clock;
    const Level level(std::move(scene));
    for ([[maybe_unused]] auto round : timer) {
        Budget budget;
        budget.timeSpent = [start = Clock::now()] {
            return std::chrono::duration<double>(Clock::now() - start).count() / defaultSolveSeconds;
        };
        const Answer answer = solve(level, {}, budget).value();
        if (answer.verdict != expected) {
            timer.SkipWithError(("the verdict is " + std::string(keyword(answer.verdict))).c_str());
            break;
        }
        const auto states = static_cast<double>(answer.states);
        timer.counters["states"] = states;
        timer.counters["states/s"] = benchmark::Counter(states, benchmark::Counter::kIsIterationInvariantRate);
        timer.counters["ticks"] = static_cast<double>(answer.inputs.length());
        timer.counters["lines"] = static_cast<double>(answer.inputs.lines().size());
        timer.counters["peak_MB"] = peakMemory();
    }
}

void example(benchmark::State& timer, const char* name) {
    timeSolving(timer, loadScene(std::filesystem::path(GRAZE_RESOURCES) / "examples" / name).value().scene,
                Verdict::Found);
}

void course(benchmark::State& timer) {
    timeSolving(timer, longCourse(static_cast<int>(timer.range())), Verdict::Found);
}

/// By so little that only a search of every state can tell.
void pitTooWide(benchmark::State& timer) {
    Scene scene = pitCourse(7);
    scene.objects.append(rect("ledge", 151, 96, 9, 16));
    timeSolving(timer, scene, Verdict::None);
}

/// A square of cells, half of them walls and slopes at random.
void lintCells(benchmark::State& timer) {
    Dice dice(0);
    Scene scene = sceneOf({walker(-20, -20)}, ".");
    for (int row = 0; row < timer.range(); ++row) {
        for (int column = 0; column < timer.range(); ++column) {
            scene.layers[0].cells.set({column, row}, dice.oneIn(2) ? emptyGlyph : dice.oneIn(8) ? U'J' : U'#');
        }
    }
    const Level level(std::move(scene));
    for ([[maybe_unused]] auto round : timer) {
        benchmark::DoNotOptimize(lint(level));
    }
}

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(1)->Unit(benchmark::kMillisecond);
}

} // namespace

BENCHMARK_CAPTURE(example, dungeon, "dungeon.graze")->Apply(once);
BENCHMARK_CAPTURE(example, dungeonGrid, "dungeon-grid.graze")->Apply(once);
BENCHMARK_CAPTURE(example, gym, "gym.graze")->Apply(once);
BENCHMARK_CAPTURE(example, platformer, "platformer.graze")->Apply(once);
BENCHMARK_CAPTURE(example, precision, "precision.graze")->Apply(once);
BENCHMARK(course)->ArgName("seed")->DenseRange(1, 3)->Apply(once);
BENCHMARK(pitTooWide)->Apply(once);
BENCHMARK(lintCells)->ArgName("side")->Arg(100)->Arg(1000)->Apply(once);
