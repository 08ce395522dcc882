#pragma once

#include "level/level.h"
#include "model/progress.h"
#include "motions/state_digest.h"
#include "query/query.h"

// The search for inputs that take the players somewhere, with the real simulation.

namespace graze::core {

/// What a search is for. No player may die before it.
struct Target {
    enum class Kind : std::uint8_t {
        Goal,
        Query,
        Place,      ///< A player's box meets `place`.
        Stand,      ///< A player's centre is in `place`.
        Everywhere, ///< Never reached, so that the search shows all that can be.
        Things,     ///< Each of `things` is reached, taken or made a checkpoint, by a way of its own.
    };

    Kind kind = Kind::Goal;
    Query query = {};
    Box place = {};
    std::vector<Thing> things = {}; ///< In scene order.

    static Target of(Query query);

    /// Every goal, pickup and checkpoint.
    static Target eachIn(const Level& level);
};

struct Budget {
    std::int64_t states = std::numeric_limits<std::int64_t>::max();
    std::size_t bytes = std::size_t{1} << 30;
    std::function<double()> timeSpent = {}; ///< As a share of the time allowed. Empty for no limit.
    bool takesHints = true;                 ///< Without the motions' hints it is far slower, and checks them.

    /// It only looks for a way, with the coarse passes, and leaves that untidy. Its `None` proves nothing.
    bool isQuick = false;

    /// Called now and then, on the searching thread, with a function that gives the reach so far.
    std::function<void(const std::function<std::vector<Box>()>&)> showReach = {};
};

/// Asked often by the parts of a search, which give what they have once it says no.
using GoesOn = std::function<bool()>;

inline constexpr double defaultSolveSeconds = 30;

enum class Verdict : std::uint8_t { Found, None, Undecided };

template <>
struct Keywords<Verdict> {
    static constexpr auto words = std::to_array<std::string_view>({"found", "none", "undecided"});
};

/// What ended an undecided search.
enum class Limit : std::uint8_t { Seconds, States, Memory, Cancelled };

template <>
struct Keywords<Limit> {
    static constexpr auto words = std::to_array<std::string_view>({"seconds", "states", "memory", "cancelled"});
};

/// What rules a target out by shapes and speeds alone, so that no finer search is needed.
enum class Obstruction : std::uint8_t { Walls, Range, Height, Needs };

/// Where a player came closest to the target.
struct NearestApproach {
    Box player;
    Vec2 target;    ///< The nearest point of its box.
    double gap = 0; ///< px
    InputTrack inputs;
};

/// The answer for one of `Target::things`.
struct ThingAnswer {
    Thing thing;
    Verdict verdict = Verdict::Undecided;
    InputTrack inputs = {};
    std::optional<Obstruction> obstruction = std::nullopt;
};

struct Answer {
    Verdict verdict = Verdict::Undecided;
    InputTrack inputs; ///< If found. The target is reached in their last tick.
    std::int64_t states = 0;
    std::size_t peakBytes = 0;
    std::optional<Limit> limit;

    /// Of the pass that found the way, else of the finest that ran out of states, else of the first.
    Resolution resolution;
    bool exhausted = false; ///< A pass at that resolution ran out of states.
    std::optional<Obstruction> obstruction;
    std::optional<Box> arena; ///< Set if players that left it were not followed.

    std::vector<Box> reach;                 ///< Together they cover where the players have been.
    std::optional<NearestApproach> nearest; ///< Unless found, if the target has a place.

    /// As `Target::things`. The verdict is then `None` if any is, and else `Undecided` if any is.
    std::vector<ThingAnswer> things;
};

/// Fails if the question makes no sense for the level. Only a spent time or a stop makes two calls differ.
[[nodiscard]] Result<Answer> solve(const Level& level, const Target& target, const Budget& budget,
                                   const Progress& progress = {});

/// A found answer for an edited level, if its inputs still reach the target there.
[[nodiscard]] std::optional<Answer> replayed(const Level& level, const Target& target, Answer answer);

/// The places of a player's centre, in legs that end where it goes through a portal.
using Legs = std::vector<std::vector<Vec2>>;

/// The first player's, from the start through each tick of `inputs`.
[[nodiscard]] Legs wayOf(const Level& level, const InputTrack& inputs);

/// A take of a found answer that passes for as long as its inputs still do the job.
[[nodiscard]] Take takeOf(const Level& level, const Target& target, const Answer& answer, std::string name);

} // namespace graze::core
