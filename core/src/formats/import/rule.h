#pragma once

#include "formats/import/pickable.h"
#include "formats/import/role.h"

namespace graze::core {

/// SELECTOR=ROLE, with which the user corrects the guess.
struct Rule {
    enum class Kind : std::uint8_t { Layer, Property, Class, Tag, Name, Value, Tile, Shapes };

    Kind kind = Kind::Shapes;
    std::string name;
    std::optional<std::pair<double, double>> numbers; ///< The first and last value, if `name` is a number or a range.
    Box corners; ///< px. For `Tile`, where in the image `name` the tiles' top left corners lie.
    Role role = Role::None;
    std::string text; ///< As it was written.

    [[nodiscard]] bool picks(const SourceMap& map, const Pickable& item) const;
};

[[nodiscard]] Result<Rule> parseRule(const std::string& text);

[[nodiscard]] std::string selectorOf(Rule::Kind kind, std::string_view name);

/// What follows "tile:" to pick the tiles of that image whose top left lies in `corners`.
[[nodiscard]] std::string nameOfTiles(const SourceImage& image, const Box& corners);

} // namespace graze::core
