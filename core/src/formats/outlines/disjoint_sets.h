#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace graze::core {

/// Union-find over the numbers from 0. A set goes by its first member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0); }

    std::size_t firstOf(std::size_t member) {
        while (m_parents[member] != member) {
            member = m_parents[member] = m_parents[m_parents[member]];
        }
        return member;
    }

    void join(std::size_t a, std::size_t b) {
        a = firstOf(a);
        b = firstOf(b);
        m_parents[std::max(a, b)] = std::min(a, b);
    }

    /// The first of each member's set.
    [[nodiscard]] std::vector<std::size_t> firsts() && {
        for (std::size_t& parent : m_parents) {
            parent = m_parents[parent];
        }
        return std::move(m_parents);
    }

private:
    std::vector<std::size_t> m_parents; ///< None is later than its member.
};

} // namespace graze::core
