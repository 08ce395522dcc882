#pragma once

#include "model/keywords.h"

#include <cstdint>

// The kinds of finding of the audit, in the order in which they are listed. A row has:
//   name, word   its `FindingKind`, and how output and queries spell it
//   check, turn  the function that finds it, and its place among the checks of a body in a tick; kinds may share both
//   rank         its place when the worst are listed first
//   grade        a `FindingGrade`
//   scope        a `CheckScope`
//   merging      a `FindingMerging`
//   needs        the `Evidence` without which the kind is reported as not checked
// clang-format off
#define GRAZE_FINDING_KINDS(ROW) \
    ROW(Tunnel,     "tunnel",      checkTunnel,    2,  2,  Bug,  OneTick,   AbuttingThings, Solids | Steps) \
    ROW(Sunk,       "sunk",        checkSunk,      3,  6,  Bug,  OneTick,   AbuttingThings, Solids) \
    ROW(Jitter,     "jitter",      checkJitter,    5,  11, Bug,  ManyTicks, AnyThing,       Solids | Steps) \
    ROW(NotFinite,  "not-finite",  checkFinite,    1,  1,  Bug,  Numbers,   AnyThing,       Bodies) \
    ROW(Snag,       "snag",        checkBlocks,    4,  7,  Bug,  OneTick,   AbuttingThings, Solids | Normals) \
    ROW(Gap,        "gap",         checkBlocks,    4,  10, Bug,  OneTick,   AbuttingThings, Solids | Steps | Blocks) \
    ROW(Missed,     "missed",      checkMissed,    6,  3,  Bug,  ManyTicks, SameThing,      Steps | Hazards | Contacts) \
    ROW(Pop,        "pop",         checkPop,       7,  5,  Bug,  ManyTicks, AnyThing,       Solids | Steps) \
    ROW(Footing,    "footing",     checkFooting,   8,  8,  Bug,  ManyTicks, AnyThing,       Solids | Steps | Grounded) \
    ROW(Phantom,    "phantom",     checkPhantom,   9,  4,  Bug,  ManyTicks, SameThing,      Steps | Touches) \
    ROW(BuildUp,    "build-up",    checkBuildUp,   10, 9,  Bug,  ManyTicks, AnyThing,       Solids | Steps | Velocities) \
    ROW(Slip,       "slip",        checkSlip,      11, 14, Note, ManyTicks, AnyThing,       Steps | Lifts) \
    ROW(FrameRate,  "frame-rate",  checkFrameRate, 12, 12, Note, ManyTicks, AnyThing,       Solids | Steps | Times) \
    ROW(Drift,      "drift",       checkDrift,     13, 15, Note, ManyTicks, AnyThing,       Steps | Velocities) \
    ROW(Hop,        "hop",         checkHop,       14, 16, Note, ManyTicks, AnyThing,       Steps | Slopes) \
    ROW(Cling,      "cling",       checkCling,     15, 17, Note, ManyTicks, AnyThing,       Solids | Steps | Input) \
    ROW(Stall,      "stall",       checkStall,     16, 13, Note, ManyTicks, AnyThing,       Solids | Steps | Input) \
    ROW(Warp,       "warp",        checkWarp,      17, 19, Note, ManyTicks, AnyThing,       Steps) \
    ROW(BornInside, "born-inside", checkSunk,      3,  18, Note, ManyTicks, AnyThing,       Solids)
// clang-format on

namespace graze::core {

enum class FindingGrade : std::uint8_t {
    Bug,  ///< In nearly any game.
    Note, ///< It may be the game's design.
};

/// What a check looks at.
enum class CheckScope : std::uint8_t {
    Numbers,   ///< A body's numbers in one tick, even if they give it no place.
    OneTick,   ///< A body's shape as it moves through one tick.
    ManyTicks, ///< That, and what earlier ticks showed. `auditStep`, and so the solver, leave it out.
};

/// When a violation continues the finding that the same body had in the tick before.
enum class FindingMerging : std::uint8_t {
    SameThing,
    AbuttingThings, ///< Solids that touch act as one, as the cells of a floor do.
    AnyThing,
};

#define GRAZE_ROW(name, ...) name,
enum class FindingKind : std::uint8_t { GRAZE_FINDING_KINDS(GRAZE_ROW) };
#undef GRAZE_ROW

#define GRAZE_ROW(name, ...) FindingKind::name,
inline constexpr std::array allFindingKinds{GRAZE_FINDING_KINDS(GRAZE_ROW)};
#undef GRAZE_ROW

#define GRAZE_ROW(name, word, ...) word,
template <>
struct Keywords<FindingKind> {
    static constexpr auto words = std::to_array<std::string_view>({GRAZE_FINDING_KINDS(GRAZE_ROW)});
};
#undef GRAZE_ROW

#define GRAZE_ROW(name, word, check, turn, rank, grade, scope, ...) CheckScope::scope,
constexpr CheckScope scopeOf(FindingKind kind) {
    return std::array{GRAZE_FINDING_KINDS(GRAZE_ROW)}[static_cast<std::size_t>(kind)];
}
#undef GRAZE_ROW

#define GRAZE_ROW(name, word, check, turn, rank, ...) rank,
constexpr int rankOf(FindingKind kind) {
    return std::array{GRAZE_FINDING_KINDS(GRAZE_ROW)}[static_cast<std::size_t>(kind)];
}
#undef GRAZE_ROW

} // namespace graze::core
