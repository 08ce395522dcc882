#pragma once

#include <string>
#include <vector>

namespace graze::core {

/// How a level from another program becomes a scene. Each value is text as a user writes it, and empty if not given.
struct ImportOptions {
    std::string level;              ///< Which level of an LDtk project; "*" lays out its first world.
    std::vector<std::string> rules; ///< SELECTOR=ROLE. They apply after the guess, and later ones win.
    bool guess = true;
    std::string player; ///< WxH[,MOTION]
    std::string cell;   ///< WxH in px, for CSV.
    std::string empty;  ///< The number of an empty cell, for CSV.

    /// The path of a scene to take the player from. Only `loadLevel` acts on it, and for any level; the scene keeps it
    /// apart from its source.
    std::string playerFrom = {};

    friend bool operator==(const ImportOptions&, const ImportOptions&) = default;
};

} // namespace graze::core
