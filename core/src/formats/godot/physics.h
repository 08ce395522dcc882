#pragma once

#include "formats/godot/project.h"

namespace graze::core::godot {

/// What an object is on, and what it looks for: a bit for each physics layer.
struct Layers {
    std::uint32_t on = 1;
    std::uint32_t mask = 1;

    template <class Holder>
    [[nodiscard]] static Layers of(const Holder& holder, const std::string& prefix = {}) {
        return {bitsOf(holder, prefix + "collision_layer"), bitsOf(holder, prefix + "collision_mask")};
    }
};

/// Who stops the level's player.
struct Physics {
    std::optional<Layers> player;
    bool isOld = false; ///< In Godot 3, either one's mask is enough.

    /// With no player, everything does.
    [[nodiscard]] bool stops(Layers other) const {
        return !player || (player->mask & other.on) != 0 || (isOld && (player->on & other.mask) != 0);
    }

    [[nodiscard]] Nature natureOf(Layers other, bool isOneWay) const {
        return !stops(other) ? Nature::Sensor : (isOneWay ? Nature::OneWay : Nature::Solid);
    }
};

/// What the project calls those layers. The first says little, since all is on it by default.
[[nodiscard]] std::vector<std::string> namesOfLayers(const Project& project, std::uint32_t layers);

/// From px a second to px a tick. Nothing for none.
[[nodiscard]] std::optional<Vec2> conveyorOf(Vec2 velocity);

} // namespace graze::core::godot
