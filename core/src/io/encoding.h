#pragma once

#include "model/error.h"

namespace graze::core {

/// A text file's bytes as UTF-8 with no byte-order mark. UTF-16 and UTF-32 are told by their mark or their zero bytes.
[[nodiscard]] Result<std::string> toPlainUtf8(std::string bytes);

/// The same text, with each byte that is no UTF-8 taken for Latin-1.
[[nodiscard]] std::string validUtf8(std::string_view text);

/// "line N" for a byte of `text`, whatever its line ends.
[[nodiscard]] std::string lineAt(std::string_view text, std::size_t position);

} // namespace graze::core
