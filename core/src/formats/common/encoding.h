#pragma once

#include "model/error.h"

#include <string_view>

namespace graze::core {

/// UTF-8, UTF-16 or UTF-32.
struct Encoding {
    static constexpr std::size_t widestUnit = 4; // bytes

    std::size_t unit = 1; ///< Bytes in a code unit.
    bool bigEndian = false;

    /// The code unit that begins at that byte.
    [[nodiscard]] char32_t unitAt(std::string_view bytes, std::size_t at) const;
};

/// Every format begins with a byte-order mark or with ASCII, so the first code unit tells.
[[nodiscard]] Encoding encodingOf(std::string_view start);

/// A text file's bytes as UTF-8, with no byte-order mark or padding. Damaged UTF-16 or UTF-32 is refused; UTF-8 is left
/// to the format's parser to check.
[[nodiscard]] Result<std::string> toPlainUtf8(std::string bytes);

/// The same for a part of a file, with U+FFFD for each damaged unit of UTF-16 or UTF-32.
[[nodiscard]] std::string toPlainUtf8Leniently(std::string_view bytes, Encoding encoding);

/// The same text, with each byte that is no UTF-8 taken for Latin-1.
[[nodiscard]] std::string validUtf8(std::string_view text);

/// The same text, with U+FFFD for each byte that is zero or no UTF-8.
[[nodiscard]] std::string mendedUtf8(std::string_view text);

/// "line N" for a byte of `text`, whatever its line ends.
[[nodiscard]] std::string lineAt(std::string_view text, std::size_t position);

} // namespace graze::core
