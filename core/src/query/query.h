#pragma once

#include "query/subjects.h"

namespace graze::core {

enum class Comparison : std::uint8_t { Equal, Unequal, Less, AtMost, Greater, AtLeast };

template <>
struct Keywords<Comparison> {
    static constexpr auto words = std::to_array<std::string_view>({"=", "!=", "<", "<=", ">", ">="});
};

/// A text in which `*` stands for any run of letters.
struct Pattern {
    std::vector<std::string> parts; ///< What lies between the stars; never empty.

    [[nodiscard]] bool isPlain() const { return parts.size() == 1; }
    [[nodiscard]] bool matches(std::string_view text) const;
};

struct Condition {
    const QueryField* field = nullptr; ///< Null for `tick`.
    Comparison comparison = Comparison::Equal;
    double number = 0;         ///< For a number or a flag.
    Pattern pattern;           ///< For any other field.
    std::string property = {}; ///< Which of a body's, for the field `properties.`.

    [[nodiscard]] bool holdsFor(const Reading& value) const;
};

/// A question about one tick: is there an item of the subject for which all conditions hold?
/// It is never tried on a run's first frame.
struct Query {
    std::string text; ///< As it was written.
    bool negated = false;
    Subject subject = Subject::Tick;
    std::vector<Condition> conditions;
    std::vector<Condition> tickConditions; ///< They stand outside `negated`.

    [[nodiscard]] bool matches(const Moment& moment) const;

    /// As `matches`, but false where a state only goes on from the tick before. `firstTick` is the run's.
    [[nodiscard]] bool startsToMatch(const Moment& moment, Tick firstTick) const;

    /// Whether what it matches in this tick is a state, which may have held before, and no news.
    [[nodiscard]] bool matchesAState(const Moment& moment) const;

    /// The places in the subject's list of the items that make it match. A negated query has none.
    [[nodiscard]] std::vector<int> matchingItems(const Moment& moment) const;

    /// Whether it picks out that finding. `tick` is taken to be the finding's first.
    [[nodiscard]] bool picks(const Finding& finding) const;

    /// Whether its answer can depend on a finding of that kind.
    [[nodiscard]] bool asksFor(FindingKind kind) const;
    [[nodiscard]] bool needsFindings() const { return subject == Subject::Finding; }
};

/// The problem's place is the column of the fault.
[[nodiscard]] Result<Query> parseQuery(std::string_view text);

/// The same, for one that must pick out findings.
[[nodiscard]] Result<Query> parseFindingQuery(std::string_view text);

/// An id or a name as a query's value that matches it alone, quoted where that is needed.
[[nodiscard]] std::string queryValue(std::string_view name);

} // namespace graze::core
