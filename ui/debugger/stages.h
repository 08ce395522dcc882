#pragma once

#include "common/glue.h"
#include "model/frame.h"

namespace graze::ui {

/// The places of a body in one tick.
enum class Stage : std::uint8_t { Was, Heading, Ended };

/// Its shape at each that is known. It was heading for the game's `wanted`, or else where its velocity led.
[[nodiscard]] std::vector<std::pair<Stage, Shape>> stagesOf(const Frame& before, const Frame& now, int object);

} // namespace graze::ui
