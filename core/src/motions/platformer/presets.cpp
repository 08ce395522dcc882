#include "motions/platformer/presets.h"

#include "model/input.h"
#include "model/limits.h"

namespace graze::core {
namespace {

constexpr double second = ticksPerSecond;

} // namespace

std::span<const PlatformerPreset> platformerPresets() {
    static const auto presets = std::to_array<PlatformerPreset>({
        {"Graze's defaults", {}},
        {"Precision", {.wallSlide = 1.5, .wallJump = Vec2{2.5, 5}, .dash = 5}},
        {"Godot's template",
         {.speed = 300 / second,
          .gravity = 980 / (second * second),
          .maxFall = limits::speed,
          .jumps = {400 / second},
          .jumpCut = 1,
          .coyote = 0,
          .buffer = 0,
          .corner = 0,
          .maxSlope = 45}},
        {"Celeste",
         {.speed = 90 / second,
          .gravity = 900 / (second * second),
          .maxFall = 160 / second,
          .jumps = {105 / second},
          .jumpCut = 1,
          .hang = 40 / second,
          .jumpHold = 12,
          .dash = 240 / second,
          .dashTicks = 9}},
    });
    return presets;
}

std::string_view presetOf(Platformer settings) {
    settings.method = Method::Swept;
    const auto found = std::ranges::find(platformerPresets(), settings, &PlatformerPreset::settings);
    return found != platformerPresets().end() ? found->name : std::string_view();
}

void applyPreset(Platformer& settings, std::string_view name) {
    const auto found = std::ranges::find(platformerPresets(), name, &PlatformerPreset::name);
    if (found != platformerPresets().end()) {
        const Method method = settings.method;
        settings = found->settings;
        settings.method = method;
    }
}

} // namespace graze::core
