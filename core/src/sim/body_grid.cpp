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

/// Makes a tier for each size that there is, and says which each body is in.
void BodyGrid::planTiers() {
    std::array<std::uint32_t, sizeCount> counts{};
    m_tierOf.resize(m_boxes.size());
    for (std::size_t body = 0; body < m_boxes.size(); ++body) {
        m_tierOf[body] = static_cast<std::uint8_t>(doublingsFor(m_boxes[body]));
        ++counts[m_tierOf[body]];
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
    for (std::uint8_t& tier : m_tierOf) {
        tier = tiers[tier];
    }
    m_starts.assign(allBuckets + 1, 0);
}

void BodyGrid::sort() {
    const int bodies = static_cast<int>(m_boxes.size());
    m_places.resize(bodies);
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
    const auto entryOf = [&](int body) {
        const Tier& tier = m_tiers[m_tierOf[body]];
        const Box& box = m_boxes[body];
        return Entry{box, body, tier.indexOf(box.min.x), tier.indexOf(box.min.y), m_tierOf[body]};
    };
    const auto startFor = [&](const Entry& entry) -> std::uint32_t& {
        const Tier& tier = m_tiers[entry.tier];
        return m_starts[tier.firstBucket + tier.bucketOf(entry.column, entry.row)];
    };
    // A counting sort: the counts become each bucket's end, and each entry put there moves that back.
    for (int body = 0; body < bodies; ++body) {
        ++startFor(entryOf(body));
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_entries.resize(bodies);
    for (int body = 0; body < bodies; ++body) {
        const Entry entry = entryOf(body);
        Tier& tier = m_tiers[entry.tier];
        tier.reach = tier.reach.joined(tier.fromCell(entry));
        m_places[body] = static_cast<int>(--startFor(entry));
        m_entries[m_places[body]] = entry;
    }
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
    if (const Box own = tier.fromCell(entry); Box{{}, {tier.cell, tier.cell}}.grown(tier.cell).contains(own)) {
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

void BodyGrid::findPairs(std::vector<std::pair<int, int>>& pairs) const {
    pairs.clear();
    const auto add = [&](const Entry& a, const Entry& b) { pairs.emplace_back(std::minmax(a.body, b.body)); };
    for (const Tier& tier : m_tiers) {
        for (const Entry& own : entriesOf(tier)) {
            scan(tier, own.box, own.row, [&](const Entry& other) {
                if (other.row > own.row || &other > &own) {
                    add(own, other);
                }
            });
        }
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
            if (meets(m_strays[first].box, other.box)) {
                add(m_strays[first], other);
            }
        }
    }
}

} // namespace graze::core
