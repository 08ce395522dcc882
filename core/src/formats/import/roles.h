#pragma once

#include "formats/import/source_map.h"
#include "model/keywords.h"

#include <functional>

// What each thing in a source is: the guess, and the rules that correct it.

namespace graze::core {

/// In the order in which the guess tries them.
enum class Role : std::uint8_t { None, Player, Goal, Deadly, Ladder, OneWay, Ice, Solid, Water, Damage };

template <>
struct Keywords<Role> {
    static constexpr auto words = std::to_array<std::string_view>(
        {"none", "player", "goal", "deadly", "ladder", "one-way", "ice", "solid", "water", "damage"});
};

/// The tile type of a whole cell in that role. It has a glyph if it is a built-in one.
[[nodiscard]] const TileType& tileTypeFor(Role role);

struct Rule {
    enum class Kind : std::uint8_t { Layer, Property, Class, Value, Shapes };

    Kind kind = Kind::Shapes;
    std::string name;
    std::optional<std::pair<double, double>> numbers; ///< The first and last value, if `name` is a number or a range.
    Role role = Role::None;
    std::string text; ///< As it was written.
};

[[nodiscard]] Result<Rule> parseRule(const std::string& text);

/// A kind of cell in a layer, or an object. If its tile's shapes have traits, it is one of those shapes.
struct Pickable {
    const SourceLayer& layer;
    const Traits& traits;
    const SourceTile* tile = nullptr;
    const SourceObject* object = nullptr;
    std::size_t shape = 0;

    /// Null if they have none.
    [[nodiscard]] const Traits* shapeTraits() const {
        return tile != nullptr && shape < tile->shapeTraits.size() ? &tile->shapeTraits[shape] : nullptr;
    }

    /// Its shape's, its own and its layer's.
    [[nodiscard]] std::vector<const Traits*> allTraits() const;

    [[nodiscard]] bool isPoint() const { return object != nullptr && object->shapes[0].kind == ShapeKind::Point; }
};

/// "Layer/3", since each IntGrid layer has values of its own.
[[nodiscard]] std::string valueInLayer(const Pickable& item);

[[nodiscard]] Pickable pickableOf(const SourceMap& map, const SourceLayer& layer, const SourceObject& object);

/// Calls `visit(item, count)` for each kind of cell and each object in `layers`.
void forPickables(const SourceMap& map, std::span<const SourceLayer> layers,
                  const std::function<void(const Pickable&, std::size_t)>& visit);

/// What the collision shapes of a tile say, taken together.
struct ShapeWords {
    bool anyIsKnown = false;
    bool allSaySolid = false;
    bool anyMayCollide = false;
};

struct Pick {
    Role role = Role::None;
    bool byRule = false;
};

class Picker {
public:
    Picker(const SourceMap& map, std::span<const Rule> rules, bool guess);

    [[nodiscard]] Pick pick(const Pickable& item) const;

    /// One for each of its tile's shapes if those have traits, else one for all.
    [[nodiscard]] std::vector<Pick> pickShapes(Pickable item) const;
    [[nodiscard]] static bool picks(const Rule& rule, const Pickable& item);

    /// Whether anything in `layers` has one of those roles.
    [[nodiscard]] bool findsAny(std::span<const SourceLayer> layers, std::initializer_list<Role> roles) const;

private:
    [[nodiscard]] Role guessed(const Pickable& item) const;
    [[nodiscard]] bool passesOver(const Rule& rule, Pickable item) const;

    const SourceMap& m_map;
    std::span<const Rule> m_rules;
    bool m_guesses;
    bool m_wordsFindNoSolid = false;
    std::map<const SourceTile*, ShapeWords> m_shapeWords;
};

} // namespace graze::core
