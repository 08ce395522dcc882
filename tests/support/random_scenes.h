#pragma once

#include "model/input.h"
#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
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

[[nodiscard]] Platformer randomPlatformer(Dice& dice, double topSpeed);
/// A way of up to three points, none more than `reach` px off along an axis.
[[nodiscard]] Path randomPath(Dice& dice, double topSpeed, double reach);
/// Adds path objects of any shape, some of them one-way.
void addRandomPaths(Scene& scene, Dice& dice, const Recipe& recipe, int count);
/// Adds the swept platformer "p" in a place that is free of walls, if it finds one.
void addRandomPlatformer(Scene& scene, Dice& dice, const Recipe& recipe);
/// Keys as a person holds them: mostly running or standing, with a jump or a climb now and then.
[[nodiscard]] std::vector<Input> platformerInputs(Dice& dice, int ticks);

struct Trial {
    Scene scene;
    std::vector<Input> inputs;
};

[[nodiscard]] Trial randomTrial(Dice& dice, const Recipe& recipe, int ticks);
/// A random room with one platformer and so many path objects.
[[nodiscard]] Trial platformerTrial(Dice& dice, const Recipe& recipe, int paths, int ticks);
/// A trial with all else that runs too: each method, platformers, paths, grid steps, a runner with its spikes, a door,
/// tags and restarts.
[[nodiscard]] Trial busyTrial(int seed, int ticks);

} // namespace graze::testing
