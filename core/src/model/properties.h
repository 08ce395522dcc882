#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace graze::core {

/// A variable of a game's own.
struct Variable {
    std::string name;             ///< One inside another is called "outer.inner".
    std::string text;             ///< As it was written.
    std::optional<double> number; ///< True and false are 1 and 0.

    friend bool operator==(const Variable&, const Variable&) = default;
};

/// The `properties` of a body in a trace.
struct Variables {
    std::string json;
    std::vector<Variable> list; ///< By name.

    /// Null if it has none of that name.
    [[nodiscard]] const Variable* find(std::string_view name) const {
        const auto found = std::ranges::lower_bound(list, name, {}, &Variable::name);
        return found != list.end() && found->name == name ? &*found : nullptr;
    }
};

} // namespace graze::core
