#include "analysis/lint/lint.h"
#include "analysis/solver/solver.h"
#include "bench/timing.h"
#include "commands/audit.h"
#include "support/courses.h"
#include "support/dice.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <sstream>

// Work whose cost must follow the job. Each gives the ms of a case, "large", and of what it is held against, "small".

namespace {

using namespace graze;
using namespace graze::testing;

void compare(benchmark::State& timer, const std::function<double()>& large, const std::function<double()>& small) {
    for ([[maybe_unused]] auto round : timer) {
        timer.counters["large"] = 1000 * medianOf({large(), large(), large()});
        timer.counters["small"] = 1000 * medianOf({small(), small(), small()});
    }
}

/// A bullet is fired in each tick, and lives for ten. Their ids come round again after `ids`.
double auditOfBullets(int minutes, int ids) {
    constexpr int life = 10; // ticks
    std::stringstream trace;
    trace << R"({"graze_trace": 1})" << '\n';
    for (int tick = 0; tick < minutes * 60 * ticksPerSecond; ++tick) {
        trace << fmt::format(
            R"({{"tick": {}, "bodies": [{{"id": "b{}", "gone": false, "shape": "circle", "r": 2, "x": 0, "y": 0}})",
            tick, tick % ids);
        for (int age = 1; age <= std::min(life, tick); ++age) {
            trace << fmt::format(R"(, {{"id": "b{}", "x": {}, "gone": {}}})", (tick - age) % ids, 8 * age, age == life);
        }
        trace << (tick == 0 ? R"(, {"id": "wall", "static": true, "shape": "rect", "x": 99, "y": -9, "w": 9, "h": 18})"
                            : "")
              << "]}\n";
    }
    AuditCommandOptions options;
    options.trace.path = "-";
    options.trace.input = &trace;
    return secondsOf([&] {
        std::ostringstream out;
        if (Meter silent; auditCommand(options, {out, out, silent}) != Exit::Fine) {
            throw std::runtime_error(out.str());
        }
    });
}

constexpr int neverAgain = 1 << 30;

void freshIds(benchmark::State& timer) {
    compare(
        timer, [] { return auditOfBullets(30, neverAgain); }, [] { return auditOfBullets(30, 32); });
}

void longerTrace(benchmark::State& timer) {
    compare(
        timer, [] { return auditOfBullets(30, neverAgain); }, [] { return auditOfBullets(3, neverAgain); });
}

/// Rects of 16 to 64 px, all within 256 px.
double lintOfPile(int count, bool onWholePixels) {
    Random random(1);
    const auto draw = [&](double least, double most) {
        const double value = random.between(least, most);
        return onWholePixels ? std::round(value) : value;
    };
    Scene scene = sceneOf({walker(-40, -40)});
    for (int i = 0; i < count; ++i) {
        scene.objects.append({.id = std::to_string(i),
                              .shape = {.at = {draw(0, 192), draw(0, 192)}, .size = {draw(16, 64), draw(16, 64)}}});
    }
    const Level level(std::move(scene));
    return secondsOf([&] { benchmark::DoNotOptimize(lint(level)); });
}

void pile(benchmark::State& timer, bool onWholePixels) {
    compare(
        timer, [=] { return lintOfPile(20'000, onWholePixels); }, [=] { return lintOfPile(2'000, onWholePixels); });
}

/// Rects of 32 px along a diagonal of 200 px. Each shows a corner on both sides, and makes a lip.
double lintOfStair(int count) {
    Scene scene = sceneOf({walker(-40, -40)});
    for (int i = 0; i < count; ++i) {
        scene.objects.append({.id = std::to_string(i), .shape = {.at = Vec2{200, 200} * i / count, .size = {32, 32}}});
    }
    const Level level(std::move(scene));
    return secondsOf([&] { benchmark::DoNotOptimize(lint(level)); });
}

void stair(benchmark::State& timer) {
    compare(
        timer, [] { return lintOfStair(20'000); }, [] { return lintOfStair(2'000); });
}

/// A search that has one second. If it `isCancelled`, that comes from outside, and it would have had a hundred.
void star(benchmark::State& timer, bool isCancelled) {
    const Level level(starCourse(10'000));
    const auto search = [&] {
        const auto seconds = [start = std::clock()] {
            return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        };
        std::stop_source source;
        const Progress progress{source.get_token(),
                                [&](double) { isCancelled&& seconds() >= 1 && source.request_stop(); }};
        benchmark::DoNotOptimize(
            solve(level, {}, {.timeSpent = [&] { return seconds() / (isCancelled ? 100 : 1); }}, progress));
        return seconds();
    };
    compare(timer, search, [] { return 1.0; });
}

} // namespace

BENCHMARK(freshIds)->Iterations(1);
BENCHMARK(longerTrace)->Iterations(1);
BENCHMARK_CAPTURE(pile, whole, true)->Iterations(1);
BENCHMARK_CAPTURE(pile, fractions, false)->Iterations(1);
BENCHMARK(stair)->Iterations(1);
BENCHMARK_CAPTURE(star, budget, false)->Iterations(1);
BENCHMARK_CAPTURE(star, cancelled, true)->Iterations(1);
