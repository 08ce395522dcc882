#pragma once

#include "model/error.h"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace graze::core {

/// For each name, what the first two groups of the regular expression `pattern` take of it, if it matches.
[[nodiscard]] Result<std::vector<std::optional<std::array<std::string, 2>>>>
groupsIn(std::span<const std::string> names, const std::string& pattern);

} // namespace graze::core
