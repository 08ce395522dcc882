#pragma once

#include "analysis/solver/state_key.h"

#include <queue>
#include <unordered_map>

// The states that a search has seen, and those that it has yet to go on from.

namespace graze::core {

class SeenStates {
public:
    /// `edge` is the px by which a state must lie beyond all others of its bucket to be kept as well. So the longest
    /// and the highest jump are not lost to rounding. With 0, none is.
    explicit SeenStates(double edge) : m_edge(edge), m_slots(1024) {}

    /// Whether the state is worth going on from.
    bool admit(const StateKey& key);

    /// A state was passed through without being offered.
    void noteSkipped() { m_exact = false; }

    /// No state has been taken for another that differs from it.
    [[nodiscard]] bool isExact() const { return m_exact; }

    /// With the room that it needs to grow.
    [[nodiscard]] std::size_t bytes() const { return m_slots.size() * sizeof(Slot) * (isNearlyFull() ? 3 : 1); }

private:
    struct Slot {
        std::uint64_t bucket = 0; ///< 0 if free.
        std::uint32_t exact = 0;
        float health = 0;
        std::array<std::uint16_t, 4> extremes{}; ///< Of x, y, -x and -y, in steps of the edge, wrapping round.
    };

    [[nodiscard]] bool isNearlyFull() const { return m_count * 100 > m_slots.size() * 68; }
    Slot& slotFor(std::uint64_t bucket);

    double m_edge;
    std::vector<Slot> m_slots;
    std::size_t m_count = 0;
    bool m_exact = true;
};

/// Writes a state as its difference from the first, which is mostly nothing.
class StatePacker {
public:
    explicit StatePacker(State first) : m_first(std::move(first)) {}

    [[nodiscard]] std::string pack(const State& state);
    void unpack(std::string_view bytes, State& state) const;

private:
    State m_first;
    std::string m_buffer;
};

/// The open states, by region. The region whose turn it is has had the fewest turns for its distance from the target,
/// so the search heads for the target but never gets lost in one dead end.
class Frontier {
public:
    struct Entry {
        float cost = 0; ///< The least goes first within a region.
        std::uint32_t node = 0;
        std::string state;
    };

    /// `rank()` is asked only for a new region: the turns that it counts as having had.
    template <class Rank>
    void push(std::uint64_t region, Entry entry, Rank rank) {
        const auto [found, isNew] = m_indices.try_emplace(region, m_regions.size());
        if (isNew) {
            m_regions.push_back({rank(), {}});
        }
        add(found->second, std::move(entry));
    }

    [[nodiscard]] bool empty() const { return m_turns.empty(); }
    Entry pop();

    /// That of the region last popped from.
    [[nodiscard]] double rank() const { return m_rank; }
    [[nodiscard]] std::size_t bytes() const { return m_bytes + m_regions.size() * 128; }

private:
    struct Region {
        double rank = 0;
        std::vector<Entry> entries; ///< A heap.
    };
    using Turn = std::pair<double, std::size_t>;

    void add(std::size_t index, Entry entry);

    std::unordered_map<std::uint64_t, std::size_t> m_indices;
    std::deque<Region> m_regions;
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> m_turns; ///< One for each region that has entries.
    std::size_t m_bytes = 0;
    double m_rank = 0;
};

} // namespace graze::core
