#pragma once

#include "geometry/box.h"
#include "sim/prefetch.h"

#include <climits>
#include <cstdint>
#include <vector>

namespace graze::core {

/// The broad phase for bodies, filled anew in each tick. They are sorted into hashed grids, one for each power of two
/// of size, so neither mixed sizes nor far-apart clusters cost more. A body lies in one cell, that of its box's top
/// left. One whose box grows far out of its cell becomes a stray, which every query looks at, until the next sort.
class BodyGrid {
public:
    /// `boxOf(body)` gives the box that each starts with.
    template <class BoxOf>
    void fill(int bodies, BoxOf boxOf) {
        m_boxes.resize(bodies);
        for (int body = 0; body < bodies; ++body) {
            m_boxes[body] = boxOf(body);
        }
        sort();
    }

    /// Widens the box of `body` to hold `box` too. Not during a query.
    void cover(int body, const Box& box) {
        if (!m_boxes[body].contains(box)) {
            widen(body, box);
        }
    }

    /// The same, for a `box` that is as likely as not to reach out of it.
    void widen(int body, const Box& box);

    /// All that `body` has covered in this tick.
    [[nodiscard]] const Box& boxOf(int body) const { return m_boxes[body]; }
    [[nodiscard]] std::span<const Box> boxes() const { return m_boxes; }

    /// Calls `visit(body)` once for each body whose box meets `region`, in no meaningful order.
    template <class Visit>
    void query(const Box& region, Visit&& visit) const {
        const auto offer = [&](const Entry& entry) { visit(entry.body); };
        for (const Tier& tier : m_tiers) {
            scan(tier, region, 0, offer);
        }
        for (const Entry& stray : m_strays) {
            if (meet(stray.box, region)) {
                offer(stray);
            }
        }
    }

    /// Fills `bodies` with the same, but for those in `except`.
    void gather(const Box& region, std::pair<int, int> except, std::vector<int>& bodies) const;

    /// For a body that will soon `cover` more and query round itself. Each comes a while after the one before.
    void prefetchBody(int body) const {
        prefetch(m_boxes[body]);
        prefetch(m_places[body]);
        prefetch(m_keys[body]);
    }
    void prefetchBuckets(int body) const;
    void prefetchSurroundings(int body) const;

    /// Fills `pairs` with every two bodies whose boxes meet, the earlier of them first, in no meaningful order.
    void findPairs(std::vector<std::pair<int, int>>& pairs) const;

private:
    struct Entry {
        Box box; ///< Empty once the body has strayed.
        int body = 0;
        int column = 0;
        int row = 0;
        int tier = 0;
    };

    struct Key {
        std::uint32_t bucket = 0;
        int column = 0;
        int row = 0;
        int tier = 0;
    };

    struct Cells {
        int left = 0;
        int columns = 0;
        int top = 0;
        int bottom = 0;
    };

    /// The grid for one size. Cells share its buckets, and those of a row follow each other.
    struct Tier {
        double cell = 0; ///< px
        double perPixel = 0;
        Box reach; ///< Round all its boxes, each measured from the top left of its cell.
        std::uint32_t count = 0;
        std::uint32_t firstBucket = 0;
        std::uint32_t buckets = 0; ///< A power of two.
        std::uint32_t rowStride = 0;

        /// Shifted above 0, where a cast rounds down.
        static constexpr double shift = 1e9;

        [[nodiscard]] int indexOf(double px) const {
            return static_cast<int>(std::min(std::max(px * perPixel + shift, 0.0), 2 * shift));
        }

        /// Those whose bodies could meet `region`.
        [[nodiscard, gnu::always_inline]] Cells cellsFor(const Box& region) const {
            const double margin = cell / 1024; // For rounding.
            const Vec2 low = region.min - reach.max;
            const Vec2 high = region.max - reach.min;
            const int left = indexOf(low.x + (cell - margin));
            return {left, indexOf(high.x + margin) - left + 1, indexOf(low.y + (cell - margin)),
                    indexOf(high.y + margin)};
        }
        [[nodiscard]] Box fromCell(const Box& box, int column, int row) const {
            return box.movedBy(Vec2{shift - column, shift - row} * cell);
        }
        [[nodiscard]] std::uint32_t bucketOf(int column, int row) const {
            return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(row) * rowStride) & (buckets - 1);
        }
    };

    /// Calls `visit(entry)` for those of `tier` that meet `region`, in the rows from `fromRow` on.
    template <class Visit>
    void scan(const Tier& tier, const Box& region, int fromRow, Visit&& visit) const {
        forNear(tier, region, fromRow, [&](const Entry& entry, bool meets) { meets ? visit(entry) : void(); });
    }

    /// Calls `visit(entry, meets)` for those and some more, of which `meets` is false.
    template <class Visit>
    void forNear(const Tier& tier, const Box& region, int fromRow, Visit&& visit) const {
        const auto scanBuckets = [&](std::uint32_t first, std::uint32_t end, int top, int bottom) {
            const Entry* last = m_entries.data() + m_starts[tier.firstBucket + end];
            for (const Entry* entry = m_entries.data() + m_starts[tier.firstBucket + first]; entry < last; ++entry) {
                const bool isInRows = static_cast<unsigned>(entry->row - top) <= static_cast<unsigned>(bottom - top);
                visit(*entry, (static_cast<int>(meet(entry->box, region)) & static_cast<int>(isInRows)) != 0);
            }
        };
        if (region.empty()) {
            return;
        }
        const auto [left, columns, firstRow, bottom] = tier.cellsFor(region);
        const int top = std::max(fromRow, firstRow);
        if (columns * (bottom - top + 1.0) >= tier.buckets) {
            scanBuckets(0, tier.buckets, fromRow, INT_MAX);
            return;
        }
        for (int row = top; row <= bottom && columns > 0; ++row) {
            const std::uint32_t first = tier.bucketOf(left, row);
            const std::uint32_t end = first + columns;
            scanBuckets(first, std::min(end, tier.buckets), row, row);
            if (end > tier.buckets) {
                scanBuckets(0, end - tier.buckets, row, row);
            }
        }
    }

    [[nodiscard]] std::span<const Entry> entriesOf(const Tier& tier) const {
        return std::span(m_entries).subspan(m_starts[tier.firstBucket], tier.count);
    }

    /// Visits where the entries of the three rows round `body` start.
    void forRowsRound(int body, const auto& visit) const;

    void sort();
    void planTiers();
    void findPairsWithin(const Tier& tier, std::vector<std::pair<int, int>>& pairs) const;

    std::vector<Box> m_boxes;  ///< By body.
    std::vector<Key> m_keys;   ///< By body, while sorting.
    std::vector<int> m_places; ///< By body: its entry or, as `~index`, its stray.
    std::vector<Tier> m_tiers;
    std::vector<std::uint32_t> m_starts; ///< Each bucket's first entry, and then the end.
    std::vector<Entry> m_entries;
    std::vector<Entry> m_strays;
    mutable std::vector<int> m_gathered;
};

} // namespace graze::core
