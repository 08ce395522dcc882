#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace graze::core {

/// Nothing if the text has anything but base64 and white space.
[[nodiscard]] std::optional<std::string> fromBase64(std::string_view text);

} // namespace graze::core
