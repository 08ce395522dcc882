#pragma once

#include "model/keywords.h"

#include <cstdint>

// The kinds of finding of lint, in the order in which findings are sorted. A row has its `LintKind`, its word in the
// output, and the function that finds it, which kinds may share.
// clang-format off
#define GRAZE_LINT_KINDS(ROW) \
    ROW(StartsInside, "starts-inside", findStartsInside) \
    ROW(Crack,        "crack",         findGaps) \
    ROW(Lip,          "lip",           findGaps) \
    ROW(TooNarrow,    "too-narrow",    findGaps) \
    ROW(Buried,       "buried",        findBuried) \
    ROW(Duplicate,    "duplicate",     findDuplicates) \
    ROW(Outside,      "outside",       findOutside) \
    ROW(TooFast,      "too-fast",      findTooFast)
// clang-format on

namespace graze::core {

#define GRAZE_ROW(name, word, check) name,
enum class LintKind : std::uint8_t { GRAZE_LINT_KINDS(GRAZE_ROW) };
#undef GRAZE_ROW

#define GRAZE_ROW(name, word, check) word,
template <>
struct Keywords<LintKind> {
    static constexpr auto words = std::to_array<std::string_view>({GRAZE_LINT_KINDS(GRAZE_ROW)});
};
#undef GRAZE_ROW

} // namespace graze::core
