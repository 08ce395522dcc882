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

/// The level of that trace, to show it by.
[[nodiscard]] Example traceExample();

} // namespace graze::ui
