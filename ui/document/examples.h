#pragma once

#include "common/glue.h"
#include "model/scene.h"

namespace graze::ui {

struct Example {
    Scene scene;
    QString hint; ///< One line on what to try.
};

/// The built-in scenes, in the order in which they are offered.
[[nodiscard]] const std::vector<Example>& examples();

inline constexpr const char* exampleTrace = ":/examples/buggy-game.grazetrace";

/// That trace's level, for its thumbnail.
[[nodiscard]] Example traceExample();

} // namespace graze::ui
