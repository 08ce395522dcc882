#pragma once

#include "geometry/box.h"

#include <cstdint>
#include <vector>

namespace graze::core {

/// The broad phase for bodies, filled anew in each tick: hashed grids, one for each power of two of size, so neither
/// mixed sizes nor far-apart clusters cost more. A body lies in one cell, that of its box's top left.
class BodyGrid {
public:
    void reset(std::size_t bodies);

    /// Widens the box of `body` to hold `box` too.
    void cover(int body, const Box& box);

    /// All that `body` has covered in this tick.
    [[nodiscard]] const Box& boxOf(int body) const { return m_entries[m_current[body]].box; }

    /// Calls `visit(body)` once for each body whose box meets `region`, in no meaningful order.
    template <class Visit>
    void query(const Box& region, Visit&& visit) const {
        const auto offer = [&](int index) {
            const Entry& entry = m_entries[index];
            if (entry.box.meets(region) && m_current[entry.body] == index) {
                visit(entry.body);
            }
        };
        for (const int level : m_usedLevels) {
            const Tier& tier = m_tiers[level];
            const Spot first = spotOf(region.min - tier.largest, level);
            const Spot last = spotOf(region.max, level);
            if ((last.x - first.x + 1.0) * (last.y - first.y + 1.0) > static_cast<double>(tier.entries.size())) {
                std::ranges::for_each(tier.entries, offer);
                continue;
            }
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) {
                    const Spot spot{x, y, level};
                    for (int index = m_heads[bucketOf(spot)]; index >= 0; index = m_entries[index].next) {
                        if (m_entries[index].spot == spot) {
                            offer(index);
                        }
                    }
                }
            }
        }
    }

private:
    static constexpr int levelCount = 28;
    static constexpr double smallestCell = 16; // px

    struct Spot {
        int x = 0;
        int y = 0;
        int level = 0;
        friend bool operator==(Spot, Spot) = default;
    };

    /// A box that grows gets a new entry, and leaves the old one to be passed over.
    struct Entry {
        Box box;
        Spot spot;
        int body = 0;
        int next = -1;
    };

    struct Tier {
        Vec2 largest; ///< The greatest width and height of its boxes.
        std::vector<int> entries;
    };

    static Spot spotOf(Vec2 point, int level) {
        const double perPixel = 1 / (smallestCell * (1 << level));
        // Shifted above 0, where a cast rounds down.
        const auto index = [perPixel](double px) {
            return static_cast<int>(std::clamp(px * perPixel + 1e9, 0.0, 2e9));
        };
        return {index(point.x), index(point.y), level};
    }

    /// Neighbouring cells share cache lines.
    [[nodiscard]] std::size_t bucketOf(Spot spot) const {
        return (spot.x + spot.y * m_rowStride + spot.level * std::size_t{7919}) & (m_heads.size() - 1);
    }

    std::vector<Entry> m_entries;
    std::vector<int> m_current; ///< Each body's entry, or -1.
    std::vector<int> m_heads;
    std::size_t m_rowStride = 1;
    std::array<Tier, levelCount> m_tiers;
    std::vector<int> m_usedLevels;
};

} // namespace graze::core
