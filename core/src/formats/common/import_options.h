#pragma once

#include <string>
#include <vector>

namespace graze::core {

/// The guess that new imports use. A saved scene keeps the one that it was made with.
inline constexpr int newestGuess = 2;

/// How a level from another program becomes a scene. Each value is text as a user writes it, and empty if not given.
struct ImportOptions {
    std::string level;              ///< Which level of a project or a world; "*" lays them all out.
    std::vector<std::string> rules; ///< SELECTOR=ROLE. They apply after the guess, and later ones win.
    bool guess = true;
    std::string player; ///< WxH[,MOTION]
    std::string cell;   ///< WxH in px, for CSV.
    std::string empty;  ///< The number of an empty cell, for CSV.

    /// The path of a scene to take the player from. Only `loadLevel` acts on it, and for any level; the scene keeps it
    /// apart from its source.
    std::string playerFrom = {};

    int guessVersion = newestGuess;

    /// The version of the guess; 0 if it is off.
    [[nodiscard]] int guessInUse() const { return guess ? guessVersion : 0; }

    friend bool operator==(const ImportOptions&, const ImportOptions&) = default;
};

} // namespace graze::core
