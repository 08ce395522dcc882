#include "formats/level_file.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdlib>
#include <random>

#ifndef _WIN32
#include <sys/resource.h>
#endif

// Imports the Tiled map that GRAZE_MAP names, beside Tiled's own export of it. Both read the map with its tilesets and
// write it as JSON, each in a process of its own. Run it from the project's root.

using namespace graze;

namespace {

#ifndef _WIN32
double childSeconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// The time reported is the program's CPU time. The shell gets the paths as variables, so they need no quoting.
void program(benchmark::State& timer, const char* command, const char* extension) {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / fmt::format("graze-bench-{}", std::random_device()());
    std::filesystem::create_directory(folder);
    setenv("XDG_CONFIG_HOME", folder.c_str(), 1);
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    const std::string line =
        fmt::format(R"({} "$GRAZE_MAP" "$XDG_CONFIG_HOME/map.{}" >/dev/null 2>&1)", command, extension);
    for ([[maybe_unused]] const auto run : timer) {
        const double before = childSeconds();
        if (std::system(line.c_str()) != 0) {
            timer.SkipWithError("It failed. Check that it is there, and that GRAZE_MAP is the path of a Tiled map.");
            break;
        }
        timer.SetIterationTime(childSeconds() - before);
    }
    std::filesystem::remove_all(folder);
}

BENCHMARK_CAPTURE(program, graze, "build/bin/graze-cli convert", "graze")
    ->UseManualTime()
    ->Iterations(10)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(program, tiled, "tiled --export-map", "tmj")
    ->UseManualTime()
    ->Iterations(10)
    ->Unit(benchmark::kMillisecond);
#endif

void importAlone(benchmark::State& timer) {
    const char* map = std::getenv("GRAZE_MAP");
    for ([[maybe_unused]] const auto run : timer) {
        if (map == nullptr || !core::loadLevel(map, {})) {
            timer.SkipWithError("Set GRAZE_MAP to the path of a level.");
            break;
        }
    }
}

BENCHMARK(importAlone)->Iterations(10)->Unit(benchmark::kMillisecond);

} // namespace
