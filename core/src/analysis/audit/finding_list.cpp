#include "analysis/audit/finding_list.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

constexpr std::size_t mostGroups = 1000; // Past `mostKept`.

/// An id with a NUL for each number in it, and with neither that nor a separator at its end.
std::string stemOf(std::string_view id) {
    using namespace std::string_view_literals;
    std::string stem;
    for (const char letter : id) {
        if (letter < '0' || letter > '9') {
            stem += letter;
        } else if (!stem.ends_with('\0')) {
            stem += '\0';
        }
    }
    stem.erase(stem.find_last_not_of("\0_-#@.: "sv) + 1);
    return stem;
}

bool isOneBody(std::span<const Finding> members) {
    const std::string& id = members.front().a;
    return id.find_first_of("0123456789") == std::string::npos &&
           std::ranges::count(members, id, &Finding::a) == std::ssize(members);
}

/// `spell` gives the text of each part between the numbers.
template <class Spell>
std::string patternOf(const std::string& id, Spell spell) {
    std::string pattern;
    for (const char letter : stemOf(id)) {
        pattern += letter == '\0' ? std::string("*") : spell(letter);
    }
    return pattern + '*';
}

} // namespace

std::string FindingGroup::query() const {
    const Finding& first = members.front();
    const auto escaped = [](char letter) {
        return (letter == '\\' || letter == '*' || letter == '"' ? "\\" : "") + std::string(1, letter);
    };
    std::string ids = isOneBody(members) ? queryValue(first.a) : patternOf(first.a, escaped);
    if (!isOneBody(members) && queryValue(first.a).starts_with('"')) {
        ids = '"' + ids + '"';
    }
    return fmt::format("finding kind={} a={}", keyword(first.kind), ids);
}

FindingList::GroupKey FindingList::keyOf(const Finding& finding) {
    return {finding.note, finding.kind, stemOf(finding.a)};
}

std::optional<std::size_t> FindingList::add(const Finding& finding) {
    const std::size_t grade = finding.note ? 1 : 0;
    GroupKey key = keyOf(finding);
    const auto group = m_omittedOfGroup.find(key);
    const bool isKnown = group != m_omittedOfGroup.end();
    if (m_added[grade] >= m_mostKept + (isKnown ? 0 : mostGroups)) {
        ++m_omitted[grade];
        if (isKnown) {
            ++group->second;
        }
        return std::nullopt;
    }
    ++m_added[grade];
    m_omittedOfGroup.try_emplace(std::move(key));
    m_kept.push_back(finding);
    return m_kept.size() - 1;
}

std::vector<FindingGroup> FindingList::groupsOf(std::vector<Finding> findings) const {
    std::map<GroupKey, FindingGroup> byKey;
    for (Finding& finding : inOrder(std::move(findings))) {
        FindingGroup& group = byKey[keyOf(finding)];
        group.members.push_back(std::move(finding));
    }
    std::vector<FindingGroup> groups;
    for (auto& [key, group] : byKey) {
        const std::vector<Finding>& members = group.members;
        const auto omitted = m_omittedOfGroup.find(key);
        group.count = members.size() + (omitted != m_omittedOfGroup.end() ? omitted->second : 0);
        group.worst = std::ranges::max_element(members, {}, &Finding::size) - members.begin();
        group.a = isOneBody(members) ? members.front().a
                                     : patternOf(members.front().a, [](char letter) { return std::string(1, letter); });
        groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, {}, [](const FindingGroup& group) {
        const Finding& worst = group.worstMember();
        return std::tuple(worst.note, rankOf(worst.kind), -worst.size);
    });
    return groups;
}

std::vector<Finding> inOrder(std::vector<Finding> findings) {
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) { return std::pair(finding.run, finding.tick); });
    return findings;
}

} // namespace graze::core
