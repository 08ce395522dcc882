#pragma once

#include "support/random_scenes.h"

namespace graze::testing {

/// A random room with the platformer "p", which has any of its abilities, and with cells and objects of every mechanic.
[[nodiscard]] Trial mechanicsTrial(Dice& dice, double topSpeed, int ticks);

} // namespace graze::testing
