#include "formats/tiled/name_pattern.h"

#include <regex>
#include <utility>

namespace graze::core {
namespace {

/// Reads a name and counts its steps, since a short pattern can take longer than anyone lives.
struct CountingIterator {
    using iterator_category = std::bidirectional_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at = nullptr;
    long* stepsLeft = nullptr;

    reference operator*() const { return *at; }
    CountingIterator& operator++() { return *this = {at + 1, stepsLeft}; }
    CountingIterator& operator--() { return *this = {at - 1, stepsLeft}; }
    CountingIterator operator++(int) { return std::exchange(*this, {at + 1, stepsLeft}); }
    CountingIterator operator--(int) { return std::exchange(*this, {at - 1, stepsLeft}); }

    bool operator==(const CountingIterator& other) const {
        if (stepsLeft != nullptr && --*stepsLeft < 0) {
            throw std::regex_error(std::regex_constants::error_complexity);
        }
        return at == other.at;
    }
};

} // namespace

Result<std::vector<std::optional<std::array<std::string, 2>>>> groupsIn(std::span<const std::string> names,
                                                                        const std::string& pattern) {
    constexpr std::size_t longest = 256; // letters; the library's parser recurses for each
    if (pattern.size() > longest) {
        return failure({}, "the regular expression is past the limit of 256 letters. Simplify it.");
    }
    std::vector<std::optional<std::array<std::string, 2>>> groups;
    long stepsLeft = 10'000'000;
    try {
        const std::regex expression(pattern);
        if (expression.mark_count() < 2) {
            return failure({}, R"(the regular expression needs two groups, for x and y, as in map_(\d+)_(\d+)\.tmx.)");
        }
        for (const std::string& name : names) {
            std::match_results<CountingIterator> match;
            const bool matches =
                std::regex_search(CountingIterator{name.data(), &stepsLeft},
                                  CountingIterator{name.data() + name.size(), &stepsLeft}, match, expression);
            groups.push_back(matches ? std::optional(std::array{match.str(1), match.str(2)}) : std::nullopt);
        }
    } catch (const std::regex_error&) {
        return failure({}, stepsLeft < 0 ? "the regular expression takes too long. Simplify it."
                                         : "this is no regular expression that Graze can read. Check its brackets.");
    }
    return groups;
}

} // namespace graze::core
