#pragma once

#include "level/level.h"
#include "model/detail.h"

namespace graze::core {

/// In the order in which they are tried.
enum class Reason : std::uint8_t { Gone, Blocked, Touched, Ignored, OneWay, Tunnelled, Flush, Apart };

template <>
struct Keywords<Reason> {
    static constexpr auto words = std::to_array<std::string_view>(
        {"gone", "blocked", "touched", "ignored", "one-way", "tunnelled", "flush", "apart"});
};

/// One side of the question: a thing, or with `any` whichever cell of its layer, or world edge, says the most.
struct Party {
    Thing thing;
    bool any = false;

    friend bool operator==(const Party&, const Party&) = default;
};

/// Reads an object's id, a layer's id, a cell such as "ground[2, 0]", or "bounds".
[[nodiscard]] Result<Party> findParty(const Scene& scene, std::string_view name);

/// The name that `findParty` reads.
[[nodiscard]] std::string nameOf(const Scene& scene, const Party& party);

struct Why {
    Reason reason = Reason::Apart;
    double gap = 0; ///< px between the two at the end of the tick; 0 if they touch or overlap.
    std::string text;
    Vec2 from; ///< The ends of the gap, or both the place where they met.
    Vec2 to;
};

/// Why two things met, or did not, in the tick from `before` to `now`; at a run's start those are the same frame.
/// `detail`, if not null, gives the solver's own words.
[[nodiscard]] Result<Why> whyOf(const Level& level, const Frame& before, const Frame& now, const Detail* detail,
                                Party a, Party b);

} // namespace graze::core
