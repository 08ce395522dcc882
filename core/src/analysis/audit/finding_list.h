#pragma once

#include "query/query.h"
#include <map>

namespace graze::core {

/// Findings of one likely cause: of one kind, and of bodies whose ids differ only in their numbers.
struct FindingGroup {
    std::string a;                ///< The id or, with `*` for the numbers, the ids.
    std::vector<Finding> members; ///< By run and tick. Never empty.
    std::size_t count = 0;        ///< With those that were not kept.
    std::size_t worst = 0;        ///< Among the members.

    [[nodiscard]] const Finding& worstMember() const { return members[worst]; }

    /// A query that picks out its members.
    [[nodiscard]] std::string query() const;
};

/// The findings of an audit, in bounded memory.
class FindingList {
public:
    /// So many findings are kept, and as many notes. The first of each group is kept well past that.
    explicit FindingList(std::size_t mostKept = 0) : m_mostKept(mostKept) {}

    /// Returns its place among those that are kept, if it is.
    std::optional<std::size_t> add(const Finding& finding);

    [[nodiscard]] const std::vector<Finding>& kept() const { return m_kept; }
    [[nodiscard]] Finding& edit(std::size_t place) { return m_kept[place]; }
    [[nodiscard]] std::size_t omitted(bool notes) const { return m_omitted[notes ? 1 : 0]; }

    /// Groups `findings`, which are the kept ones and any others, and counts in the omitted. The worst come first.
    [[nodiscard]] std::vector<FindingGroup> groupsOf(std::vector<Finding> findings) const;

private:
    using GroupKey = std::tuple<bool, FindingKind, std::string>;

    [[nodiscard]] static GroupKey keyOf(const Finding& finding);

    std::size_t m_mostKept;
    std::vector<Finding> m_kept;
    std::array<std::size_t, 2> m_added{}; ///< Of findings, and of notes.
    std::array<std::size_t, 2> m_omitted{};
    std::map<GroupKey, std::size_t> m_omittedOfGroup;
};

/// By run and tick.
[[nodiscard]] std::vector<Finding> inOrder(std::vector<Finding> findings);

} // namespace graze::core
