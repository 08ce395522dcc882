#include "io/level_file.h"
#include "support/files.h"

#include <QProcess>

#include <benchmark/benchmark.h>

#include <sys/resource.h>

// Imports the Tiled map that GRAZE_MAP names, beside Tiled's own export of it. Both read the map with its tilesets and
// write it as JSON, each in a process of its own.

using namespace graze;

namespace {

double childSeconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// The time reported is the program's CPU time.
void timeProgram(benchmark::State& timer, const QString& program, const QString& command, const char* output) {
    const QString map = qEnvironmentVariable("GRAZE_MAP");
    const testing::Folder folder;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    environment.insert("XDG_CONFIG_HOME", folder.path().c_str());
    for ([[maybe_unused]] const auto run : timer) {
        const double before = childSeconds();
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start(program, {command, map, folder.path(output).c_str()});
        if (!process.waitForFinished(-1) || process.exitCode() != 0) {
            timer.SkipWithError(
                "It failed. Check that it is installed, and that GRAZE_MAP is the path of a Tiled map.");
            break;
        }
        timer.SetIterationTime(childSeconds() - before);
    }
}

void grazeConvert(benchmark::State& timer) {
    timeProgram(timer, qEnvironmentVariable("GRAZE_CLI", "build/bin/graze-cli"), "convert", "map.graze");
}

void tiledExportMap(benchmark::State& timer) {
    timeProgram(timer, "tiled", "--export-map", "map.tmj");
}

void importAlone(benchmark::State& timer) {
    for ([[maybe_unused]] const auto run : timer) {
        if (!core::loadLevel(qEnvironmentVariable("GRAZE_MAP").toStdU16String(), {})) {
            timer.SkipWithError("Set GRAZE_MAP to the path of a level.");
            break;
        }
    }
}

} // namespace

BENCHMARK(grazeConvert)->UseManualTime()->Iterations(10)->Unit(benchmark::kMillisecond);
BENCHMARK(tiledExportMap)->UseManualTime()->Iterations(10)->Unit(benchmark::kMillisecond);
BENCHMARK(importAlone)->Iterations(10)->Unit(benchmark::kMillisecond);
