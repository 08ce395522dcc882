#pragma once

#include "geometry/vec.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace graze::core {

/// The shortest text that reads back as the same number.
[[nodiscard]] std::string numberText(double value);

/// For people: at most two decimals, but more where that would hide a small number.
[[nodiscard]] std::string roundedText(double value);

/// "(x, y)", rounded.
[[nodiscard]] std::string roundedText(Vec2 value);

/// Such as "1 frame" or "2 frames".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

/// A decimal number with nothing but white space round it. It may be infinite or not a number.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The parts between any of the `separators`, trimmed, without the empty ones.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Only ASCII letters fold, since keys and keywords have no others.
[[nodiscard]] bool equalsIgnoringCase(std::string_view a, std::string_view b);
[[nodiscard]] bool containsIgnoringCase(std::string_view text, std::string_view part);

/// The word that is the fewest edits from `word`. `known` is not empty.
[[nodiscard]] std::string_view nearestWord(std::string_view word, std::span<const std::string_view> known);

/// A user's text in quotes for a message: cut if it is long, with control characters made visible.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// Whether a terminal or a reader of lines would act on it, rather than show it. Some turn the text round.
[[nodiscard]] constexpr bool isControl(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/// One line of valid UTF-8, with control characters made visible.
[[nodiscard]] std::string printable(std::string_view text);

[[nodiscard]] constexpr bool fitsXml(char32_t code) {
    return code >= ' ' ? code != 0xFFFE && code != 0xFFFF : code == '\t' || code == '\n' || code == '\r';
}
[[nodiscard]] bool fitsXml(std::string_view text);

/// Stands for a damaged letter.
inline constexpr char32_t replacementCharacter = 0xFFFD;

void appendUtf8(std::string& text, char32_t codePoint);
[[nodiscard]] std::string toUtf8(char32_t codePoint);

/// Takes the first code point off a text that is not empty. A byte that is no UTF-8 gives `replacementCharacter`.
char32_t takeCodePoint(std::string_view& text);

[[nodiscard]] std::size_t codePointCount(std::string_view text);

} // namespace graze::core
