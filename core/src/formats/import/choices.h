#pragma once

#include "formats/import/roles.h"

namespace graze::core {

/// Something that a rule could pick, and what has become of it.
struct Choice {
    Rule::Kind kind = Rule::Kind::Layer;
    std::string name;
    std::size_t cells = 0;
    std::size_t objects = 0;
    std::vector<Role> roles; ///< Of all that it picks, in order, each once.

    [[nodiscard]] std::string selector() const;
};

/// Those that pick `item`, the narrowest first, without their counts and roles.
[[nodiscard]] std::vector<Choice> choicesFor(const SourceMap& map, const Pickable& item);

/// By tile: what it has become wherever it first became anything. Nothing for one that is not used.
[[nodiscard]] std::vector<std::optional<Role>> rolesOfTiles(const SourceMap& map, const Picker& picker);

/// Every layer, property, class, tag, name and value in `map`.
[[nodiscard]] std::vector<Choice> choicesIn(const SourceMap& map, const Picker& picker);

} // namespace graze::core
