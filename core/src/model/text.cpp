#include "model/text.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <numeric>

namespace graze::core {
namespace {

char lowerCase(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Insertions, deletions and changes cost one each, and so does swapping two neighbours.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = lowerCase(a[i - 1]) == b[j - 1] ? 0 : 1;
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
            if (i > 1 && j > 1 && lowerCase(a[i - 1]) == b[j - 2] && lowerCase(a[i - 2]) == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string numberText(double value) {
    return value == 0 ? "0" : fmt::format("{}", value);
}

std::string roundedText(double value) {
    if (std::abs(value) < touchTolerance) {
        return "0";
    }
    return std::abs(value) < 0.01 ? fmt::format("{:.2g}", value) : numberText(std::round(value * 100) / 100);
}

std::string roundedText(Vec2 value) {
    return fmt::format("({}, {})", roundedText(value.x), roundedText(value.y));
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
        return std::nullopt;
    }
    if (error == std::errc::result_out_of_range) {
        const bool tiny = text.find("e-") != std::string_view::npos || text.find("E-") != std::string_view::npos;
        return tiny ? 0 : infinity;
    }
    return value;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t from = 0; from < text.size();) {
        const std::size_t to = std::min(text.find_first_of(separators, from), text.size());
        if (const std::string_view part = trimmed(text.substr(from, to - from)); !part.empty()) {
            parts.push_back(part);
        }
        from = to + 1;
    }
    return parts;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return lowerCase(x) == lowerCase(y); });
}

bool containsIgnoringCase(std::string_view text, std::string_view part) {
    return part.empty() || !std::ranges::search(text, part, {}, lowerCase, lowerCase).empty();
}

std::string_view nearestWord(std::string_view word, std::span<const std::string_view> known) {
    word = word.substr(0, 40);
    // A short form such as "w" for "width" or "r" for "radius" is many edits away, but is what was meant.
    const auto remoteness = [word](std::string_view candidate) {
        const std::size_t edits = editDistance(word, candidate);
        const bool shortForm = equalsIgnoringCase(word.substr(0, candidate.size()), candidate);
        return shortForm ? std::min<std::size_t>(2 * edits, 5) : 2 * edits;
    };
    return *std::ranges::min_element(known, {}, remoteness);
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t longest = 60; // bytes
    std::string result = "\"";
    while (!text.empty() && result.size() <= longest) {
        const std::string_view from = text;
        const char32_t code = takeCodePoint(text);
        result += isControl(code) || !fitsXml(code) ? fmt::format("\\u{:04x}", static_cast<unsigned>(code))
                                                    : std::string(from.substr(0, from.size() - text.size()));
    }
    result += text.empty() ? "" : "…";
    return result + '"';
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const char32_t code = takeCodePoint(text);
        result += isControl(code) ? fmt::format("\\u{:04x}", static_cast<unsigned>(code)) : toUtf8(code);
    }
    return result;
}

bool fitsXml(std::string_view text) {
    while (!text.empty()) {
        if (!fitsXml(takeCodePoint(text))) {
            return false;
        }
    }
    return true;
}

void appendUtf8(std::string& text, char32_t codePoint) {
    utf8::unchecked::append(codePoint, std::back_inserter(text));
}

std::string toUtf8(char32_t codePoint) {
    std::string text;
    appendUtf8(text, codePoint);
    return text;
}

char32_t takeCodePoint(std::string_view& text) {
    if (const auto first = static_cast<unsigned char>(text.front()); first < 0x80) { // Nearly every cell of a level.
        text.remove_prefix(1);
        return first;
    }
    constexpr std::size_t longestSequence = 4; // bytes
    const char* at = text.data();
    const bool valid = utf8::find_invalid(at, at + std::min(text.size(), longestSequence)) != at;
    const char32_t codePoint = valid ? utf8::unchecked::next(at) : replacementCharacter;
    text.remove_prefix(valid ? static_cast<std::size_t>(at - text.data()) : 1);
    return codePoint;
}

std::size_t codePointCount(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) {
        takeCodePoint(text);
    }
    return count;
}

} // namespace graze::core
