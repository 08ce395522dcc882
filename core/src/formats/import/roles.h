#pragma once

#include "formats/import/evidence.h"
#include "formats/import/rule.h"

// What each thing in a source is: the guess, and the rules that correct it.

namespace graze::core {

/// What the collision shapes of a tile say, taken together.
struct ShapeWords {
    bool anyIsKnown = false;
    bool allSaySolid = false;
    bool anyMayCollide = false;
};

struct Pick {
    Role role = Role::None;
    bool byRule = false;
    bool isOpen = false; ///< No word and no rule speaks of it.
};

class Picker {
public:
    /// `version` is that of the guess, or 0 for none.
    Picker(const SourceMap& map, std::span<const Rule> rules, int version);

    /// Whether the guess is one that weighs evidence, and knows of mechanics.
    [[nodiscard]] bool weighsEvidence() const { return m_version >= 2; }
    [[nodiscard]] const LayerEvidence& evidence() const { return m_evidence; }

    [[nodiscard]] Pick pick(const Pickable& item) const;

    /// One for each of its tile's shapes if those have traits, else one for all.
    [[nodiscard]] std::vector<Pick> pickShapes(Pickable item) const;

    /// Whether anything in `layers` has one of those roles.
    [[nodiscard]] bool findsAny(std::span<const SourceLayer> layers, std::initializer_list<Role> roles) const;

private:
    void findMixedLayers();
    [[nodiscard]] bool isOverruled(const Pickable& item, Role role) const;
    [[nodiscard]] bool wordsFindSolid() const;
    [[nodiscard]] Pick guessed(const Pickable& item) const;
    [[nodiscard]] bool passesOver(const Rule& rule, Pickable item) const;

    const SourceMap& m_map;
    std::span<const Rule> m_rules;
    int m_version;
    bool m_wordsFindNoSolid = false;
    std::map<const SourceTile*, ShapeWords> m_shapeWords;
    LayerEvidence m_evidence;
    std::set<const SourceLayer*>
        m_mixedLayers; ///< They hold creatures too, so their own names do not make a named thing solid.
};

} // namespace graze::core
