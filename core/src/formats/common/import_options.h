#pragma once

#include <array>
#include <string>
#include <vector>

namespace graze::core {

/// The guess that new imports use. A saved scene keeps the one that it was made with.
inline constexpr int newestGuess = 2;

/// How a picture becomes collision.
struct PictureOptions {
    std::string alpha;      ///< 1 to 255: the least that counts as opaque.
    std::string simplify;   ///< px
    std::string background; ///< #rrggbb, which then counts as clear.
    std::string margin;     ///< px round a tileset's tiles
    std::string spacing;    ///< px between them
    std::string opacity;    ///< 0 to 1, of the picture as art.
    bool isArtOnly = false;

    friend bool operator==(const PictureOptions&, const PictureOptions&) = default;
};

/// Each of its texts, by its key in a scene, which is also its flag.
inline constexpr auto pictureTexts =
    std::to_array<std::pair<const char*, std::string PictureOptions::*>>({{"alpha", &PictureOptions::alpha},
                                                                          {"simplify", &PictureOptions::simplify},
                                                                          {"background", &PictureOptions::background},
                                                                          {"margin", &PictureOptions::margin},
                                                                          {"spacing", &PictureOptions::spacing},
                                                                          {"opacity", &PictureOptions::opacity}});

/// How a level from another program becomes a scene. Each value is text as a user writes it, and empty if not given.
struct ImportOptions {
    std::string level;              ///< Which level of a project or a world; "*" lays them all out.
    std::vector<std::string> rules; ///< SELECTOR=ROLE. They apply after the guess, and later ones win.
    bool guess = true;
    std::string player; ///< WxH[,MOTION]
    std::string cell;   ///< WxH in px, for CSV; it makes a picture a tileset.
    std::string empty;  ///< The number of an empty cell, for CSV.

    /// The path of a scene to take the player from. Only `loadLevel` acts on it, and for any level; the scene keeps it
    /// apart from its source.
    std::string playerFrom = {};

    int guessVersion = newestGuess;
    PictureOptions picture = {};

    /// A trace says where the game's enemies, pickups and lifts are, so the level's own are guessed to be markers. It
    /// is not saved.
    bool isForTrace = false;

    /// The version of the guess; 0 if it is off.
    [[nodiscard]] int guessInUse() const { return guess ? guessVersion : 0; }

    friend bool operator==(const ImportOptions&, const ImportOptions&) = default;
};

} // namespace graze::core
