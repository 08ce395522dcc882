#include "formats/godot/physics.h"

#include "model/input.h"

#include <fmt/format.h>

namespace graze::core::godot {

std::vector<std::string> namesOfLayers(const Project& project, std::uint32_t layers) {
    std::vector<std::string> names;
    for (unsigned bit = 1; bit < 32; ++bit) {
        if (const std::optional<Value> name =
                (layers >> bit & 1U) != 0 ? project.setting("layer_names", fmt::format("2d_physics/layer_{}", bit + 1))
                                          : std::nullopt) {
            names.push_back(name->text());
        }
    }
    return names;
}

std::optional<Vec2> conveyorOf(Vec2 velocity) {
    return velocity == Vec2{} ? std::nullopt : std::optional(velocity / ticksPerSecond + Vec2{});
}

} // namespace graze::core::godot
