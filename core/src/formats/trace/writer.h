#pragma once

#include "model/detail.h"

namespace graze::core {

inline constexpr int traceVersion = 1;

[[nodiscard]] std::string sceneOnOneLine(const Scene& scene);

/// The first line of a trace, which holds the whole scene. Lines come with their line end.
[[nodiscard]] std::string traceHeader(const Scene& scene);

/// A frame's line, which stands on its own: it lists every body, and every door that is open. `detail` may be null.
[[nodiscard]] std::string traceLine(const Frame& frame, const Detail* detail);

} // namespace graze::core
