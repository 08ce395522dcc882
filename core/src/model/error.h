#pragma once

#include <tl/expected.hpp>

#include <string>

namespace graze::core {

/// What is wrong with something that a user gave, as an error or as a warning.
struct Problem {
    std::string place; ///< Such as "line 3" or "objects[3].r"; empty for the whole.
    std::string cause; ///< A sentence or two, with the cure.

    /// "file: place: cause", without the parts that are empty.
    [[nodiscard]] std::string message(const std::string& file = {}) const {
        return (file.empty() ? "" : file + ": ") + (place.empty() ? "" : place + ": ") + cause;
    }
};

template <class T>
using Result = tl::expected<T, Problem>;

inline tl::unexpected<Problem> failure(std::string place, std::string cause) {
    return tl::unexpected(Problem{std::move(place), std::move(cause)});
}

} // namespace graze::core
