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

/// Every layer, property, class and value in `map`.
[[nodiscard]] std::vector<Choice> choicesIn(const SourceMap& map, const Picker& picker);

} // namespace graze::core
