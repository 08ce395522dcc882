#pragma once

#include "analysis/solver/solver.h"
#include "model/fields.h"

namespace graze::core {

inline constexpr double helpSeconds = 3;

/// A raise of one of the first player's settings, with the way that it gives.
struct Help {
    std::string_view key; ///< "jumps" or "speed".
    FieldValue value;
    InputTrack inputs;
    std::string text;
    std::string label; ///< Such as "3 px higher".

    /// Where the new way last takes off before the old settings fail on it.
    Box player;
    std::vector<Vec2> way; ///< Of its centre, from there until it is down again.
};

/// For a target to which no way was found: the least raise of the first jump, and of the speed, for which one was
/// found. Each is tried up to twice its value, to within 2%. `timeSpent` is as `Budget::timeSpent`.
[[nodiscard]] std::vector<Help> findWhatWouldHelp(const Level& level, const Target& target, const Answer& answer,
                                                  const std::function<double()>& timeSpent,
                                                  const Progress& progress = {});

/// The scene with that raise made.
[[nodiscard]] Scene withHelp(const Level& level, std::string_view key, const FieldValue& value);

} // namespace graze::core
