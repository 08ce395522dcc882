#pragma once

#include "model/error.h"

#include <cstdint>
#include <functional>
#include <stop_token>

namespace graze::core {

/// How long work is told to stop, and tells how far it is. The default does neither.
struct Progress {
    std::stop_token stop;
    std::function<void(double)> listener; ///< Gets the share that is done, 0 to 1, on the working thread and often.

    /// Reports `share`, and says whether to go on.
    [[nodiscard]] bool reach(double share) const {
        if (listener) {
            listener(share);
        }
        return !stop.stop_requested();
    }

    /// For the stage that takes the work from the share `from` to `to`. It lives no longer than this one.
    [[nodiscard]] Progress stage(double from, double to) const {
        if (!listener) {
            return {stop, {}};
        }
        return {stop, [this, from, to](double share) { listener(from + (to - from) * share); }};
    }
};

/// What work that gives a `Result` gives when it is stopped.
inline tl::unexpected<Problem> cancellation() {
    return failure({}, "it was cancelled. Nothing has changed.");
}

inline double shareOf(std::int64_t done, std::int64_t all) {
    return all > 0 ? static_cast<double>(done) / static_cast<double>(all) : 1;
}

} // namespace graze::core
