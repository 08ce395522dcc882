#include "sim/body_grid.h"

#include <bit>

namespace graze::core {

void BodyGrid::reset(std::size_t bodies) {
    m_entries.clear();
    m_current.assign(bodies, -1);
    m_heads.assign(std::bit_ceil(4 * bodies + 1), -1);
    m_rowStride = static_cast<std::size_t>(std::sqrt(static_cast<double>(m_heads.size()))) | 1U;
    for (const int level : m_usedLevels) {
        m_tiers[level].largest = {};
        m_tiers[level].entries.clear();
    }
    m_usedLevels.clear();
}

void BodyGrid::cover(int body, const Box& box) {
    const Box before = m_current[body] >= 0 ? boxOf(body) : Box{};
    if (before.contains(box)) {
        return;
    }
    const Box whole = before.joined(box);
    const Vec2 size = whole.size() + Vec2{touchTolerance, touchTolerance}; // so that rounding loses no neighbour
    int level = 0;
    while (level + 1 < levelCount && smallestCell * (1 << level) < std::max(size.x, size.y)) {
        ++level;
    }
    Tier& tier = m_tiers[level];
    if (tier.entries.empty()) {
        m_usedLevels.push_back(level);
    }
    const int index = static_cast<int>(m_entries.size());
    const Spot spot = spotOf(whole.min, level);
    int& head = m_heads[bucketOf(spot)];
    m_entries.push_back({whole, spot, body, head});
    head = index;
    m_current[body] = index;
    tier.entries.push_back(index);
    tier.largest = {std::max(tier.largest.x, size.x), std::max(tier.largest.y, size.y)};
}

} // namespace graze::core
