#pragma once

#include "model/input.h"
#include "support/dice.h"
#include "support/scenes.h"

namespace graze::testing {

/// The cells of a random level.
inline constexpr int roomColumns = 10;
inline constexpr int roomRows = 8;
inline constexpr Vec2 roomSize{16 * roomColumns, 16 * roomRows};

struct Recipe {
    Vec2 origin;                                          ///< The room's top left.
    double topSpeed = 8;                                  ///< px a tick
    int bodies = 4;                                       ///< At most: one that finds no free place is left out.
    int objects = 5;                                      ///< Without a motion.
    std::string_view glyphs = "####IJL7FJL7F=~x*H^v<>mc"; ///< `m` is a half cell and `c` a concave one.
};

/// Near the origin or at the limit of coordinates; slow, fast or at the speed limit; one body or a crowd.
[[nodiscard]] Recipe randomRecipe(Dice& dice);
/// A closed room with cells and objects, and no bodies.
[[nodiscard]] Scene randomRoom(Dice& dice, const Recipe& recipe);
/// Adds swept walkers, pointers and bouncers in free places.
void addRandomBodies(Scene& scene, Dice& dice, const Recipe& recipe);
[[nodiscard]] std::vector<Input> randomInputs(Dice& dice, const Recipe& recipe, int ticks);

struct Trial {
    Scene scene;
    std::vector<Input> inputs;
};

[[nodiscard]] Trial randomTrial(Dice& dice, const Recipe& recipe, int ticks);
/// A trial with all else that runs too: each method, grid steps, a runner with its spikes, a door, tags and restarts.
[[nodiscard]] Trial busyTrial(int seed, int ticks);

} // namespace graze::testing
