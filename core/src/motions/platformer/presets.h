#pragma once

#include "motions/platformer/platformer.h"

#include <span>

namespace graze::core {

struct PlatformerPreset {
    std::string_view name;
    Platformer settings;
};

/// docs/mechanics.md has their sources.
[[nodiscard]] std::span<const PlatformerPreset> platformerPresets();

/// The name of the one that these settings are, whatever their method, or an empty one.
[[nodiscard]] std::string_view presetOf(Platformer settings);

/// It keeps its method. An unknown name changes nothing.
void applyPreset(Platformer& settings, std::string_view name);

} // namespace graze::core
