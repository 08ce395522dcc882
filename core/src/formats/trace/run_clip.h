#pragma once

#include "model/progress.h"
#include "replay/recording.h"

namespace graze::core {

/// The same scene, with no link to any other file.
[[nodiscard]] Scene standingAlone(Scene scene);

/// Those ticks of a run of `scene`, as a trace that stands alone. It is cut short if `progress` is stopped.
[[nodiscard]] std::string clipOfRun(Recording& run, const Scene& scene, Tick from, Tick to, const Progress& progress);

} // namespace graze::core
