#pragma once

#include "query/query.h"

// What a scene can tell about a query: names that it lacks, and how one being typed could go on.

namespace graze::core {

/// All that `a` and `b` can be: the bodies first, then the layers, the other objects and the bounds.
[[nodiscard]] std::vector<std::string_view> idsOf(const Scene& scene);

/// One for each id or tile name in it that nothing in the scene has, since such a condition silently never holds.
[[nodiscard]] std::vector<std::string> warningsOf(const Query& query, const Scene& scene);

/// Makes the scene's breakpoints and takes follow an object or a layer to its new id.
void renameInQueries(Scene& scene, std::string_view from, std::string_view to);

struct Completions {
    std::size_t start = 0;          ///< The byte from which a choice replaces the text.
    std::vector<std::string> words; ///< Each ends in "=" if a value is to follow.
};

/// The ways in which the last word of `text` could be finished.
[[nodiscard]] Completions completionsOf(std::string_view text, const Scene& scene);

/// The values that a field can be compared with, as a query writes them; none for a number.
[[nodiscard]] std::vector<std::string> valuesOf(const QueryField& field, const Scene& scene);

} // namespace graze::core
