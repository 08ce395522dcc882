#pragma once

#include "model/motion_type.h"

namespace graze::core {

/// The way of a kinematic body, as one round trip: out and back, or once about.
class Route {
public:
    explicit Route(const Waypoints& path);

    /// px for the round trip.
    [[nodiscard]] double length() const { return m_distances.back(); }

    /// The offset from where the object was placed, `distance` px into the round trip.
    [[nodiscard]] Vec2 offsetAt(double distance) const;

private:
    std::vector<Vec2> m_points;
    std::vector<double> m_distances; ///< To each point.
    std::vector<Vec2> m_directions;  ///< From each point to the next.
};

} // namespace graze::core
