#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace graze::core::godot {

using NameLookUp = std::function<std::optional<double>(std::string_view)>;

/// The value of numbers and names joined by + - * / and brackets. Nothing for any other text, or if it is not finite.
[[nodiscard]] std::optional<double> evaluate(std::string_view expression, const NameLookUp& valueOf);

[[nodiscard]] constexpr bool isInName(char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           letter == '_';
}

} // namespace graze::core::godot
