#pragma once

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
};

inline double shareOf(std::int64_t done, std::int64_t all) {
    return all > 0 ? static_cast<double>(done) / static_cast<double>(all) : 1;
}

} // namespace graze::core
