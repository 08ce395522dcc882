#include "level/route.h"

#include <algorithm>

namespace graze::core {

Route::Route(const Waypoints& path) : m_points{Vec2{}}, m_distances{0} {
    m_points.insert(m_points.end(), path.points.begin(), path.points.end());
    if (!path.loop && !path.points.empty()) {
        m_points.insert(m_points.end(), path.points.rbegin() + 1, path.points.rend());
    }
    m_points.emplace_back();
    for (std::size_t i = 1; i < m_points.size(); ++i) {
        m_distances.push_back(m_distances.back() + core::length(m_points[i] - m_points[i - 1]));
        m_directions.push_back(unit(m_points[i] - m_points[i - 1]));
    }
}

Vec2 Route::offsetAt(double distance) const {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(m_distances, distance) - m_distances.begin());
    if (next == m_points.size()) {
        return {};
    }
    return m_points[next - 1] + m_directions[next - 1] * (distance - m_distances[next - 1]);
}

} // namespace graze::core
