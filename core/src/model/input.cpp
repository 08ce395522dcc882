#include "model/input.h"

#include "model/fields.h"
#include "model/limits.h"

#include <fmt/ranges.h>

#include <set>
#include <utility>

namespace graze::core {
namespace {

constexpr std::string_view pointerWord = "pointer";

/// Drops blanks round "=" and ",", so that "pointer = 3, 4" is one word.
std::string withTightPunctuation(std::string_view line) {
    const auto binds = [](char letter) { return letter == '=' || letter == ','; };
    std::string result;
    for (const std::string_view word : split(line, " \t")) {
        if (!result.empty() && !binds(result.back()) && !binds(word.front())) {
            result += ' ';
        }
        result += word;
    }
    return result;
}

Result<Vec2> parsePointer(std::string_view word) {
    const std::vector<std::string_view> parts = split(word, "=,");
    const std::optional<double> x = parts.size() == 3 ? parseNumber(parts[1]) : std::nullopt;
    const std::optional<double> y = parts.size() == 3 ? parseNumber(parts[2]) : std::nullopt;
    if (!x || !y) {
        return failure({}, fmt::format("{} is no place. Write it as pointer=X,Y.", inQuotes(word)));
    }
    for (const double part : {*x, *y}) {
        if (const std::optional<std::string> fault = rangeFault(part, Quantity::Coordinate)) {
            return failure({}, fmt::format("in {}, {}", inQuotes(word), *fault));
        }
    }
    return Vec2{*x, *y};
}

Result<void> appendLine(InputTrack& track, std::string_view line) {
    const std::string tight = withTightPunctuation(line);
    const std::vector<std::string_view> words = split(tight, " ");
    const std::optional<double> ticks = parseNumber(words.front());
    if (!ticks || !(*ticks >= 0) || *ticks != std::floor(*ticks)) {
        return failure({}, fmt::format(R"({} does not begin with a number of ticks. Write it like "30 right jump".)",
                                       inQuotes(line)));
    }
    if (*ticks > static_cast<double>(limits::ticks - track.length())) {
        return failure({}, fmt::format("{} is past the limit of 10^12 ticks. Use fewer.", inQuotes(line)));
    }
    Input input;
    std::vector<std::string> others;
    for (const std::string_view word : std::span(words).subspan(1)) {
        if (equalsIgnoringCase(word.substr(0, word.find('=')), pointerWord)) {
            const Result<Vec2> place = parsePointer(word);
            if (!place) {
                return tl::unexpected(place.error());
            }
            input.pointer = *place;
            continue;
        }
        for (const std::string_view button : split(word, ",")) {
            if (const std::optional<Key> key = parseKeyword<Key>(button)) {
                input.hold(*key);
            } else {
                others.emplace_back(button);
            }
        }
    }
    track.append(static_cast<Tick>(*ticks), input, std::move(others));
    return {};
}

} // namespace

const InputTrack::Line& InputTrack::at(Tick tick) const {
    static const Line nothing;
    const auto found = std::ranges::lower_bound(m_lines, tick, {}, &Line::last);
    return tick < 1 || found == m_lines.end() ? nothing : *found;
}

std::vector<std::string> InputTrack::warnings() const {
    std::set<std::string> words;
    for (const Line& line : m_lines) {
        words.insert(line.otherButtons.begin(), line.otherButtons.end());
    }
    std::vector<std::string> warnings;
    warnings.reserve(words.size());
    for (const std::string& word : words) {
        warnings.push_back(fmt::format(R"(no motion uses the button {}; the nearest known one is "{}".)",
                                       inQuotes(word), nearestWord(word, Keywords<Key>::words)));
    }
    return warnings;
}

void InputTrack::append(Tick ticks, const Input& input, std::vector<std::string> otherButtons) {
    if (!m_lines.empty() && m_lines.back().input == input && m_lines.back().otherButtons == otherButtons) {
        m_lines.back().last += ticks;
    } else if (ticks > 0) {
        m_lines.push_back({length() + ticks, input, std::move(otherButtons)});
    }
}

void InputTrack::resize(Tick ticks) {
    if (ticks >= length()) {
        append(ticks - length(), {});
        return;
    }
    const auto cut = std::ranges::lower_bound(m_lines, ticks, {}, &Line::last);
    cut->last = ticks;
    m_lines.erase(ticks > 0 ? cut + 1 : cut, m_lines.end());
}

void InputTrack::edit(Tick first, Tick last, const std::function<void(Line&)>& change) {
    resize(std::max(length(), last));
    for (const Line& line : std::exchange(m_lines, {})) {
        const auto appendUpTo = [&](Tick end, const Line& held) {
            append(std::max<Tick>(std::min(end, line.last) - length(), 0), held.input, held.otherButtons);
        };
        Line changed = line;
        change(changed);
        appendUpTo(first - 1, line);
        appendUpTo(last, changed);
        appendUpTo(line.last, line);
    }
}

Result<InputTrack> parseInputLines(const std::vector<std::string>& lines) {
    return parseInputs(fmt::format("{}", fmt::join(lines, ";")));
}

std::vector<std::string> inputLines(const InputTrack& track) {
    std::vector<std::string> lines;
    Tick done = 0;
    for (const InputTrack::Line& line : track.lines()) {
        std::vector<std::string> words = wordsOf(line.input);
        words.insert(words.begin(), std::to_string(line.last - done));
        done = line.last;
        words.insert(words.end(), line.otherButtons.begin(), line.otherButtons.end());
        lines.push_back(fmt::format("{}", fmt::join(words, " ")));
    }
    return lines;
}

Result<InputTrack> parseInputs(std::string_view text) {
    InputTrack track;
    int number = 0;
    for (const std::string_view line : split(text, ";\r\n")) {
        ++number;
        if (const Result<void> added = appendLine(track, line); !added) {
            return failure(fmt::format("line {}", number), added.error().cause);
        }
    }
    return track;
}

std::vector<std::string> wordsOf(const Input& input) {
    std::vector<std::string> words;
    for (const Key key : allKeys) {
        if (input.holds(key)) {
            words.emplace_back(keyword(key));
        }
    }
    if (input.pointer) {
        words.push_back(
            fmt::format("{}={},{}", pointerWord, numberText(input.pointer->x), numberText(input.pointer->y)));
    }
    return words;
}

} // namespace graze::core
