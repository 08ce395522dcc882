#include "sim/body_grid.h"

#include <bit>
#include <numeric>
#include <tuple>

namespace graze::core {
namespace {

constexpr double smallestCell = 16; // px
constexpr int sizeCount = 28;

/// So few bodies are quicker looked through than sorted.
constexpr std::size_t fewBodies = 16;

/// How many times the smallest cell must be doubled to hold `box`.
int doublingsFor(const Box& box) {
    const double cells = std::max(box.size().x, box.size().y) / smallestCell;
    return static_cast<int>(
        std::bit_width(static_cast<unsigned>(std::clamp(cells, 0.0, 1.0 * (1 << (sizeCount - 2))))));
}

} // namespace

/// Makes a tier for each size that there is, gives each body its key and its place in its bucket, and counts the
/// buckets.
void BodyGrid::planTiers() {
    std::array<std::uint32_t, sizeCount> counts{};
    for (std::size_t body = 0; body < m_boxes.size(); ++body) {
        ++counts[m_keys[body].tier = doublingsFor(m_boxes[body])];
    }
    std::array<std::uint8_t, sizeCount> tiers{};
    std::uint32_t allBuckets = 0;
    for (int size = 0; size < sizeCount; ++size) {
        if (counts[size] > 0) {
            const double cell = smallestCell * (1 << size);
            const std::uint32_t buckets = std::bit_ceil(3 * counts[size]);
            const std::uint32_t rowStride = static_cast<std::uint32_t>(std::sqrt(buckets)) | 1U;
            tiers[size] = static_cast<std::uint8_t>(m_tiers.size());
            m_tiers.push_back({cell, 1 / cell, {}, counts[size], allBuckets, buckets, rowStride});
            allBuckets += buckets;
        }
    }
    m_starts.assign(allBuckets + 1, 0);
    for (std::size_t body = 0; body < m_boxes.size(); ++body) {
        const int index = tiers[m_keys[body].tier];
        const Tier& tier = m_tiers[index];
        const int column = tier.indexOf(m_boxes[body].min.x);
        const int row = tier.indexOf(m_boxes[body].min.y);
        const std::uint32_t bucket = tier.firstBucket + tier.bucketOf(column, row);
        m_keys[body] = {bucket, column, row, index};
        m_places[body] = static_cast<int>(m_starts[bucket]++);
    }
}

void BodyGrid::sort() {
    const int bodies = static_cast<int>(m_boxes.size());
    m_places.resize(bodies);
    m_keys.resize(bodies);
    m_tiers.clear();
    m_strays.clear();
    if (m_boxes.size() <= fewBodies) {
        for (int body = 0; body < bodies; ++body) {
            m_strays.push_back({m_boxes[body], body});
            m_places[body] = ~body;
        }
        return;
    }
    planTiers();
    // A counting sort: the counts become each bucket's start.
    std::exclusive_scan(m_starts.begin(), m_starts.end(), m_starts.begin(), 0U);
    for (int body = 0; body < bodies; ++body) {
        m_places[body] += static_cast<int>(m_starts[m_keys[body].bucket]);
    }
    m_entries.resize(bodies);
    for (int body = 0; body < bodies; ++body) {
        prefetch(m_entries[m_places[std::min(body + 16, bodies - 1)]]);
        const Key& key = m_keys[body];
        const Box box = m_boxes[body];
        Tier& tier = m_tiers[key.tier];
        if (const Box own = tier.fromCell(box, key.column, key.row); !tier.reach.contains(own)) [[unlikely]] {
            tier.reach = tier.reach.joined(own);
        }
        m_entries[m_places[body]] = {box, body, key.column, key.row, key.tier};
    }
}

void BodyGrid::forRowsRound(int body, const auto& visit) const {
    const Key& key = m_keys[body];
    for (int row = key.row - 1; row <= key.row + 1 && m_places[body] >= 0; ++row) {
        const Tier& tier = m_tiers[key.tier];
        visit(m_starts[tier.firstBucket + tier.bucketOf(key.column - 1, row)]);
    }
}

void BodyGrid::prefetchBuckets(int body) const {
    forRowsRound(body, [](const std::uint32_t& start) { prefetch(start); });
}

void BodyGrid::prefetchSurroundings(int body) const {
    forRowsRound(body, [this](std::size_t start) {
        const std::size_t first = std::min(start, m_entries.size() - 2); // The last buckets may be empty.
        prefetch(m_entries[first]);
        prefetch(m_entries[first + 1]);
    });
}

/// It writes each body down and then keeps it or not, which spares the processor a branch that it cannot guess.
void BodyGrid::gather(const Box& region, std::pair<int, int> except, std::vector<int>& bodies) const {
    m_gathered.resize(m_boxes.size() + 1);
    int* end = m_gathered.data();
    const auto offer = [&](const Entry& entry, bool meets) {
        const int body = *end = entry.body;
        end +=
            static_cast<int>(meets) & static_cast<int>(body != except.first) & static_cast<int>(body != except.second);
    };
    for (const Tier& tier : m_tiers) {
        forNear(tier, region, 0, offer);
    }
    for (const Entry& stray : m_strays) {
        offer(stray, meet(stray.box, region));
    }
    bodies.assign(m_gathered.data(), end);
}

void BodyGrid::widen(int body, const Box& box) {
    const Box whole = m_boxes[body] = m_boxes[body].joined(box);
    if (m_places[body] < 0) {
        m_strays[~m_places[body]].box = whole;
        return;
    }
    Entry& entry = m_entries[m_places[body]];
    Tier& tier = m_tiers[entry.tier];
    entry.box = whole;
    if (const Box own = tier.fromCell(whole, entry.column, entry.row);
        Box{{}, {tier.cell, tier.cell}}.grown(tier.cell).contains(own)) {
        tier.reach = tier.reach.joined(own);
        return;
    }
    entry.box = {};
    m_places[body] = ~static_cast<int>(m_strays.size());
    m_strays.push_back({whole, body});
    // About where looking through the strays comes to cost what sorting them in does.
    if (m_strays.size() * m_strays.size() > 8 * m_boxes.size()) {
        sort();
    }
}

/// How many neighbours a body has is anybody's guess, and a wrong guess at a branch costs more than the tests do. So a
/// body with few, in its own row and the next, only lists them, and all are tested later in one straight run.
void BodyGrid::findPairsWithin(const Tier& tier, std::vector<std::pair<int, int>>& pairs) const {
    constexpr std::uint32_t few = 4;
    constexpr std::size_t batch = 256;
    const std::uint32_t* starts = m_starts.data() + tier.firstBucket;
    std::array<std::uint32_t, batch + 2 * few> owners;
    std::array<std::uint32_t, batch + 2 * few> others;
    std::size_t listed = 0;
    const auto testListed = [&] {
        std::size_t met = 0;
        for (std::size_t i = 0; i < listed; ++i) {
            const Entry& own = m_entries[owners[met] = owners[i]];
            const Entry& other = m_entries[others[met] = others[i]];
            met += static_cast<std::size_t>(meet(own.box, other.box)) & static_cast<std::size_t>(other.row >= own.row);
        }
        for (std::size_t i = 0; i < met; ++i) {
            pairs.emplace_back(std::minmax(m_entries[owners[i]].body, m_entries[others[i]].body));
        }
        listed = 0;
    };
    const auto list = [&](std::uint32_t own, std::uint32_t first, std::uint32_t count) {
        for (std::uint32_t i = 0; i < few; ++i) {
            owners[listed + i] = own;
            others[listed + i] = first + i;
        }
        listed += count;
    };
    for (std::uint32_t at = starts[0]; at < starts[tier.buckets]; ++at) {
        const Entry& own = m_entries[at];
        const Cells cells = tier.cellsFor(own.box);
        const auto columns = static_cast<std::uint32_t>(cells.columns);
        const std::uint32_t bucket = tier.bucketOf(cells.left, own.row);
        const std::uint32_t below = bucket + tier.rowStride;
        if (cells.bottom <= own.row + 1 && columns - 1 < tier.rowStride && below + columns <= tier.buckets) {
            const std::uint32_t beside = starts[bucket + columns] - at - 1;
            const std::uint32_t under =
                (starts[below + columns] - starts[below]) * static_cast<std::uint32_t>(cells.bottom - own.row);
            if (std::max(beside, under) <= few) {
                list(at, at + 1, beside);
                list(at, starts[below], under);
                listed >= batch ? testListed() : void();
                continue;
            }
        }
        scan(tier, own.box, own.row, [&](const Entry& other) {
            if (other.row > own.row || &other > &own) {
                pairs.emplace_back(std::minmax(own.body, other.body));
            }
        });
    }
    testListed();
}

void BodyGrid::findPairs(std::vector<std::pair<int, int>>& pairs) const {
    pairs.clear();
    const auto add = [&](const Entry& a, const Entry& b) { pairs.emplace_back(std::minmax(a.body, b.body)); };
    for (const Tier& tier : m_tiers) {
        findPairsWithin(tier, pairs);
        // Of two tiers, the one with fewer bodies looks for the other's.
        for (const Tier& larger : m_tiers) {
            if (std::tie(tier.count, tier.cell) < std::tie(larger.count, larger.cell)) {
                for (const Entry& own : entriesOf(tier)) {
                    scan(larger, own.box, 0, [&](const Entry& other) { add(own, other); });
                }
            }
        }
        for (const Entry& stray : m_strays) {
            scan(tier, stray.box, 0, [&](const Entry& other) { add(stray, other); });
        }
    }
    for (std::size_t first = 0; first < m_strays.size(); ++first) {
        for (const Entry& other : std::span(m_strays).subspan(first + 1)) {
            if (meet(m_strays[first].box, other.box)) {
                add(m_strays[first], other);
            }
        }
    }
}

} // namespace graze::core
