#pragma once

#include "io/json.h"

#include <optional>

namespace graze::core {

/// What `parseJson` gives, several times as fast, for the plainest JSON: ASCII with no escapes, comments or slips.
/// Nothing for any other text. It lets a key stand twice, and leaves a number as it is written, however large.
[[nodiscard]] std::optional<JsonDocument> parsePlainJson(const std::string& text);

} // namespace graze::core
