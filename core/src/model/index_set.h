#pragma once

#include <vector>

namespace graze::core {

/// A set of indices, kept as runs: all the bullets that a game has ever fired take the room of one.
class IndexSet {
public:
    [[nodiscard]] bool empty() const { return m_limits.empty(); }
    [[nodiscard]] bool contains(int index) const;
    void set(int index, bool isIn);

    /// In order.
    [[nodiscard]] std::vector<int> list() const;
    [[nodiscard]] std::size_t bytes() const { return m_limits.size() * sizeof(int); }

    friend bool operator==(const IndexSet&, const IndexSet&) = default;

private:
    std::vector<int> m_limits; ///< Each run's first index and the one after its last, in order.
};

} // namespace graze::core
