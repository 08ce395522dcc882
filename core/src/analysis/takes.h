#pragma once

#include "level/level.h"
#include "model/progress.h"

namespace graze::core {

struct TakeResult {
    enum class Verdict : std::uint8_t {
        Passed,
        Failed,
        Unreadable, ///< An input line or a query of it is wrong.
        Stopped,    ///< By its `Progress`.
    };

    Verdict verdict = Verdict::Passed;
    Tick ticks = 0;  ///< The take's length.
    Tick tick = 0;   ///< Where it failed: the first tick with what it must not do, or else its last.
    Problem problem; ///< Why it did not pass. For an unreadable one, the place is such as "expect[1]".
    std::vector<Problem> warnings;

    [[nodiscard]] bool passed() const { return verdict == Verdict::Passed; }
};

/// Plays a take: within its ticks each query of `expect` must match, and none of `never` may.
[[nodiscard]] TakeResult checkTake(std::shared_ptr<const Level> level, const Take& take, const Progress& progress = {});

} // namespace graze::core
