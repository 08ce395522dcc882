#pragma once

#include "formats/godot/node_tree.h"

// What animations and paths do to nodes.

namespace graze::core::godot {

/// Where an animation takes a value, and for how long.
struct Track {
    std::vector<Vec2> keys; ///< A plain number is an x.
    double seconds = 0;     ///< For a round trip.
    bool isPingPong = false;
};

struct Animated {
    std::optional<Track> position; ///< px in its parent
    std::optional<Track> share;    ///< Of the curve that it follows.
    std::optional<Track> progress; ///< px along that
    bool turns = false;
};

/// By the animations that play from the start.
[[nodiscard]] std::map<const SceneNode*, Animated> animatedNodes(NodeTree& tree, Project& project);

/// A `Curve2D` as short straight stretches.
[[nodiscard]] std::vector<Vec2> flattened(const Section* curve);

/// The part of a line between two distances along it, in px, in that order. It has at least one point if `line` has.
[[nodiscard]] std::vector<Vec2> stretchOf(std::span<const Vec2> line, double from, double to);

[[nodiscard]] double lengthOf(std::span<const Vec2> line);

/// Of the places in the level that something passes in turn. Null if it stays where it is.
[[nodiscard]] std::shared_ptr<const Tour> tourThrough(std::vector<Vec2> places, double seconds, bool isPingPong);

/// As a `path`. `speed` is in px a second, for a tour with no time.
[[nodiscard]] Motion motionOf(const Tour& tour, double speed);

} // namespace graze::core::godot
