#pragma once

#include "model/detail.h"

#include "sim/scratch.h"

namespace graze::core {

/// The state at tick 0.
[[nodiscard]] State startState(const Level& level);

/// Runs one tick: the only way that time passes. What happened in it is left in `scratch`, and how in `detail` if that
/// is not null.
void step(const Level& level, State& state, const Input& input, Scratch& scratch, Detail* detail);

/// The frame of `state`. Unless that is at tick 0, `scratch` is as the step to it left it.
[[nodiscard]] Frame frameOf(const Level& level, const State& state, const Scratch& scratch);

} // namespace graze::core
