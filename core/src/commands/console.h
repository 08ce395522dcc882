#pragma once

#include "model/error.h"

#include <cstdint>
#include <ostream>

namespace graze::core {

enum class Exit : std::uint8_t {
    Fine = 0,
    Failed = 1, ///< A finding, a failed take, or a search that found nothing.
    BadInput = 2,
    Undecided = 3,
};

/// Where a graze-cli command writes: results to `out`, all else to `messages`.
struct Console {
    std::ostream& out;
    std::ostream& messages;
};

inline Exit refuse(const Console& console, const std::string& file, const Problem& problem) {
    console.messages << "error: " << problem.message(file) << '\n';
    return Exit::BadInput;
}

inline void warn(const Console& console, const std::string& file, const Problem& problem) {
    console.messages << "warning: " << problem.message(file) << '\n';
}

} // namespace graze::core
