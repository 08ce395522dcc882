#include "geometry/polygon.h"

#include "geometry/box_tree.h"
#include "geometry/convex.h"

namespace graze::core {
namespace {

/// Positive where the way from `a` over `b` to `c` bends clockwise on screen.
double bend(Vec2 a, Vec2 b, Vec2 c) {
    return cross(b - a, c - b);
}

std::optional<Vec2> meetingOf(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const double sideOfC = bend(a, b, c);
    const double sideOfD = bend(a, b, d);
    if (sideOfC * sideOfD > 0 || bend(c, d, a) * bend(c, d, b) > 0) {
        return std::nullopt;
    }
    // On one line the caller's test of the boxes has already shown that they meet.
    return sideOfC == sideOfD ? closestOnSegment(c, a, b) : c + (d - c) * (sideOfC / (sideOfC - sideOfD));
}

bool isConvex(std::span<const Vec2> ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (bend(ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]) < 0) {
            return false;
        }
    }
    return true;
}

/// Cuts off one triangle after another whose inside holds no other corner.
class EarClipper {
public:
    explicit EarClipper(std::span<const Vec2> ring) : m_ring(ring), m_links(ring.size()), m_left(ring.size()) {
        const auto count = static_cast<std::uint32_t>(ring.size());
        std::vector<BoxTree::Item> corners;
        for (std::uint32_t i = 0; i < count; ++i) {
            m_links[i] = {(i + count - 1) % count, (i + 1) % count};
            corners.push_back({Box::at(ring[i]), i});
        }
        m_corners = BoxTree(std::move(corners));
    }

    std::vector<Polygon> triangles() {
        // Rounding can hide every ear of a sliver. Then any convex corner will do, and failing that any at all.
        while (m_left >= 3) {
            if (!cutCorners(Takes::Ears) && !cutCorners(Takes::OneConvex)) {
                cutCorners(Takes::AnyOne);
            }
        }
        return std::move(m_triangles);
    }

private:
    enum class Takes : std::uint8_t { Ears, OneConvex, AnyOne };

    struct Link {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        bool cut = false;
        bool leadsInside = false; ///< The edge to `after` is a cut, and not the outline.
        std::size_t turn = 0;     ///< Its latest place in the queue.
    };

    /// Looks at every corner once, and again whenever a neighbour is cut. That waits until the others have had their
    /// turn, which avoids a fan of slivers. Says whether it cut any.
    bool cutCorners(Takes takes) {
        std::vector<std::uint32_t> queue;
        const auto enqueue = [&](std::uint32_t corner) {
            m_links[corner].turn = queue.size();
            queue.push_back(corner);
        };
        for (std::uint32_t corner = 0; corner < m_links.size(); ++corner) {
            enqueue(corner);
        }
        const std::size_t before = m_left;
        for (std::size_t turn = 0; turn < queue.size() && m_left >= 3; ++turn) {
            const Link link = m_links[queue[turn]];
            if (link.cut || link.turn != turn || !tryToCut(queue[turn], takes)) {
                continue;
            }
            if (takes != Takes::Ears) {
                break;
            }
            enqueue(link.before);
            enqueue(link.after);
        }
        return m_left < before;
    }

    bool tryToCut(std::uint32_t tip, Takes takes) {
        Link& link = m_links[tip];
        const std::array<Vec2, 3> ear{m_ring[link.before], m_ring[tip], m_ring[link.after]};
        const double turn = bend(ear[0], ear[1], ear[2]);
        if (turn < 0 ? takes != Takes::AnyOne : turn > 0 && takes == Takes::Ears && holdsACorner(tip, ear)) {
            return false;
        }
        // An edge that is part outline and part cut could be taken for neither by a body that walks it.
        if (turn == 0 && takes != Takes::AnyOne && m_links[link.before].leadsInside != link.leadsInside) {
            return false;
        }
        if (turn > 0) {
            m_links[link.before].leadsInside = true;
            m_triangles.emplace_back(ear.begin(), ear.end());
        }
        link.cut = true;
        m_links[link.before].after = link.after;
        m_links[link.after].before = link.before;
        --m_left;
        return true;
    }

    [[nodiscard]] bool holdsACorner(std::uint32_t tip, const std::array<Vec2, 3>& ear) const {
        bool holds = false;
        m_corners.query(Box::around(ear), [&](std::uint32_t i) {
            if (holds || m_links[i].cut || i == tip || i == m_links[tip].before || i == m_links[tip].after) {
                return;
            }
            const Vec2 point = m_ring[i];
            // A corner that rounding puts just outside the cut still spoils the ear.
            holds = bend(ear[0], ear[1], point) >= 0 && bend(ear[1], ear[2], point) >= 0 &&
                    bend(ear[2], ear[0], point) >= -tieTolerance * length(ear[0] - ear[2]);
        });
        return holds;
    }

    std::span<const Vec2> m_ring;
    std::vector<Link> m_links;
    std::size_t m_left; ///< Corners not yet cut.
    BoxTree m_corners;
    std::vector<Polygon> m_triangles;
};

} // namespace

double signedArea(std::span<const Vec2> points) {
    double twice = 0;
    for (std::size_t i = 2; i < points.size(); ++i) {
        twice += cross(points[i - 1] - points[0], points[i] - points[0]);
    }
    return twice / 2;
}

Polygon normalizedRing(std::span<const Vec2> points) {
    Polygon ring(points.begin(), points.end());
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) {
        ring.pop_back();
    }
    if (signedArea(ring) < 0) {
        std::reverse(ring.begin(), ring.end());
    }
    return ring;
}

std::optional<Vec2> findSelfCrossing(std::span<const Vec2> ring) {
    const auto count = static_cast<std::uint32_t>(ring.size());
    const auto corner = [&](std::uint32_t i) { return ring[i % count]; };
    std::vector<BoxTree::Item> edges;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec2 tip = corner(i + 1);
        if (bend(corner(i), tip, corner(i + 2)) == 0 && dot(corner(i) - tip, corner(i + 2) - tip) > 0) {
            return tip; // It doubles back on itself.
        }
        edges.push_back({Box::between(corner(i), tip), i});
    }
    const BoxTree tree(std::move(edges));
    std::optional<Vec2> found;
    for (std::uint32_t i = 0; i < count && !found; ++i) {
        tree.query(Box::between(corner(i), corner(i + 1)), [&](std::uint32_t j) {
            if (!found && j > i + 1 && (j + 1) % count != i) {
                found = meetingOf(corner(i), corner(i + 1), corner(j), corner(j + 1));
            }
        });
    }
    return found;
}

std::vector<Polygon> convexPieces(std::span<const Vec2> ring) {
    if (ring.size() <= maxConvexCorners && isConvex(ring)) {
        return {Polygon(ring.begin(), ring.end())};
    }
    return EarClipper(ring).triangles();
}

Vec2 closestOnSegment(Vec2 point, Vec2 a, Vec2 b) {
    const Vec2 along = b - a;
    const double square = dot(along, along);
    return square > 0 ? a + along * std::clamp(dot(point - a, along) / square, 0.0, 1.0) : a;
}

} // namespace graze::core
