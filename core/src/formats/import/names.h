#pragma once

#include "model/scene.h"

#include <set>
#include <unordered_map>

// Ids and glyphs that nothing else in a scene has.

namespace graze::core {

class IdPool {
public:
    /// `wanted`, or else that with "~2", "~3" and so on.
    std::string take(const std::string& wanted);
    [[nodiscard]] bool has(const std::string& id) const { return m_uses.contains(id); }

private:
    std::unordered_map<std::string, int> m_uses{{std::string(boundsId), 1}};
};

class TileTypePool {
public:
    /// Adds to `types`, which it holds on to.
    explicit TileTypePool(std::vector<TileType>& types);

    /// The glyph of a type like this one, which is added if there is none: under its own glyph if that is free. A type
    /// with a built-in glyph replaces what has that glyph.
    Glyph glyphFor(TileType type);

private:
    std::vector<TileType>& m_types;
    std::vector<TileType> m_builtIn = allTileTypes({});
    std::map<std::string, Glyph> m_known; ///< By all that a type says but its glyph.
    std::set<Glyph> m_taken{emptyGlyph, '.', ' '};
    std::size_t m_next = 0;
};

[[nodiscard]] bool isBuiltInGlyph(Glyph glyph);

} // namespace graze::core
