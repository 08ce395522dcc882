#include "formats/outlines/holes.h"

#include "geometry/box_tree.h"
#include "model/limits.h"

namespace graze::core {
namespace {

struct RingPoint {
    std::size_t ring = 0; ///< 0 is the outline.
    std::size_t index = 0;

    friend bool operator==(RingPoint, RingPoint) = default;
};

struct Bridge {
    RingPoint from;
    RingPoint to;
};

/// Whether two segments have a point in common, or nearly so.
bool comeTogether(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto isNear = [](Vec2 point, Vec2 from, Vec2 to) {
        return length(point - closestOnSegment(point, from, to)) < 1e-4;
    };
    return (cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0) ||
           isNear(a, c, d) || isNear(b, c, d) || isNear(c, a, b) || isNear(d, a, b);
}

/// Finds a cut from the outline, from hole to nearest hole, and back to the outline.
class CutFinder {
public:
    explicit CutFinder(const Region& region) {
        std::vector<BoxTree::Item> edges;
        Region::forRings(region, [&](const Polygon& ring) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                edges.push_back(
                    {Box::between(ring[i], ring[(i + 1) % ring.size()]), static_cast<std::uint32_t>(m_points.size())});
                m_points.push_back({m_rings.size(), i});
            }
            m_rings.push_back(&ring);
        });
        m_edges = BoxTree(std::move(edges));
        m_isVisited.resize(m_rings.size());
        m_size = length(Box::around(region.outline).size());
    }

    /// Empty if it finds none.
    std::vector<Bridge> find() {
        while (const std::optional<Bridge> bridge = shortestFromTheEnd(false)) {
            m_isVisited[bridge->to.ring] = true;
            m_cut.push_back(*bridge);
        }
        for (; !m_cut.empty(); m_cut.pop_back()) {
            if (const std::optional<Bridge> back = shortestFromTheEnd(true)) {
                m_cut.push_back(*back);
                break;
            }
        }
        return m_cut;
    }

    [[nodiscard]] const Polygon& ring(std::size_t index) const { return *m_rings[index]; }

private:
    [[nodiscard]] Vec2 at(RingPoint point, std::size_t ahead = 0) const {
        return ring(point.ring)[(point.index + ahead) % ring(point.ring).size()];
    }

    [[nodiscard]] bool isFree(const Bridge& bridge) const {
        const Vec2 step = unit(at(bridge.to) - at(bridge.from)) * 0.01; // px; its own ends touch their rings.
        const Vec2 a = at(bridge.from) + step;
        const Vec2 b = at(bridge.to) - step;
        bool meets = length(at(bridge.to) - at(bridge.from)) < 0.03;
        m_edges.query(Box::between(a, b).grown(1e-3), [&](std::uint32_t edge) {
            meets = meets || comeTogether(a, b, at(m_points[edge]), at(m_points[edge], 1));
        });
        return !meets && std::ranges::none_of(m_cut, [&](const Bridge& own) {
            return Box::between(a, b).grown(1).meets(Box::between(at(own.from), at(own.to))) &&
                   comeTogether(at(bridge.from), at(bridge.to), at(own.from), at(own.to));
        });
    }

    /// To the outline, or else to a hole that the cut has not been to. It looks near first.
    [[nodiscard]] std::optional<Bridge> shortestFromTheEnd(bool toOutline) const {
        constexpr std::size_t mostTried = 200;
        const std::size_t from = m_cut.empty() ? 0 : m_cut.back().to.ring;
        if (!toOutline && m_cut.size() + 1 == m_rings.size()) {
            return std::nullopt;
        }
        for (double reach = 4; reach < 4 * m_size + 8; reach *= 2) {
            std::vector<std::pair<double, Bridge>> near = bridgesWithin(from, reach, toOutline);
            std::ranges::stable_sort(near, {}, &std::pair<double, Bridge>::first);
            for (const auto& [size, bridge] : std::span(near).first(std::min(near.size(), mostTried))) {
                if (isFree(bridge)) {
                    return bridge;
                }
            }
            if (near.size() >= mostTried) {
                break;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::vector<std::pair<double, Bridge>> bridgesWithin(std::size_t from, double reach,
                                                                       bool toOutline) const {
        constexpr std::size_t mostStarts = 64;
        std::vector<std::pair<double, Bridge>> near;
        for (std::size_t index = 0; index < ring(from).size(); index += ring(from).size() / mostStarts + 1) {
            const RingPoint start{from, index};
            m_edges.query(Box::at(at(start)).grown(reach), [&](std::uint32_t edge) {
                const RingPoint end = m_points[edge];
                const bool isTaken = !m_cut.empty() && (start == m_cut.back().to || end == m_cut.front().from);
                if (const double size = length(at(end) - at(start));
                    !isTaken && size <= reach && (toOutline ? end.ring == 0 : end.ring > 0 && !m_isVisited[end.ring])) {
                    near.emplace_back(size, Bridge{start, end});
                }
            });
        }
        return near;
    }

    std::vector<const Polygon*> m_rings;
    std::vector<RingPoint> m_points;
    BoxTree m_edges;
    double m_size = 0;
    std::vector<bool> m_isVisited;
    std::vector<Bridge> m_cut;
};

/// What lies to the right of a cut: each ring is followed from where the cut comes in to where it leaves.
Polygon rightOf(std::span<const Bridge> cut, const CutFinder& rings) {
    Polygon side;
    for (std::size_t i = 0; i < cut.size(); ++i) {
        const Polygon& ring = rings.ring(cut[i].to.ring);
        const std::size_t last = cut[(i + 1) % cut.size()].from.index;
        for (std::size_t index = cut[i].to.index; index != last; index = (index + 1) % ring.size()) {
            side.push_back(ring[index]);
        }
        side.push_back(ring[last]);
    }
    return withCornersOnly(side);
}

/// Empty if there is no such cut.
std::vector<Region> cutThroughHoles(const Region& region) {
    CutFinder finder(region);
    std::vector<Bridge> cut = finder.find();
    if (cut.empty()) {
        return {};
    }
    std::vector<bool> isCut(region.holes.size() + 1);
    std::vector<Region> sides{{rightOf(cut, finder)}};
    std::ranges::reverse(cut);
    for (Bridge& bridge : cut) {
        std::swap(bridge.from, bridge.to);
        isCut[bridge.to.ring] = true;
    }
    sides.push_back({rightOf(cut, finder)});
    for (std::size_t hole = 0; hole < region.holes.size(); ++hole) {
        if (!isCut[hole + 1]) {
            sides[encloses(sides[0].outline, region.holes[hole].front()) ? 0 : 1].holes.push_back(region.holes[hole]);
        }
    }
    const auto isSimple = [](const Region& side) {
        return side.outline.size() >= 3 && !findSelfCrossing(side.outline);
    };
    return std::ranges::all_of(sides, isSimple) ? sides : std::vector<Region>();
}

/// By a straight line across the longer side of `box`, which misses the grid of px.
std::vector<Region> halvesOf(const Region& region, const Box& box, const PolygonLibrary& library) {
    const Box all = Box::around(region.outline).grown(1);
    double Vec2::*axis = box.size().x >= box.size().y ? &Vec2::x : &Vec2::y;
    Box first = all;
    Box second = all;
    first.max.*axis = second.min.*axis = box.centre().*axis + box.size().*axis / 1024;
    std::vector<Region> halves = library.partIn(region, first);
    std::ranges::move(library.partIn(region, second), std::back_inserter(halves));
    return halves;
}

} // namespace

std::vector<Polygon> withoutHoles(Region region, const PolygonLibrary& library) {
    constexpr std::size_t mostHoles = 500; // Each bridge is held against all the others.
    std::vector<Polygon> polygons;
    for (std::vector<Region> left{std::move(region)}; !left.empty();) {
        Region own = std::move(left.back());
        left.pop_back();
        const bool isLarge = own.pointCount() > limits::points || own.holes.size() > mostHoles;
        if (!isLarge && own.holes.empty()) {
            polygons.push_back(std::move(own.outline));
            continue;
        }
        std::vector<Region> parts = isLarge ? std::vector<Region>() : cutThroughHoles(own);
        parts = parts.empty() ? halvesOf(own, Box::around(isLarge ? own.outline : own.holes.front()), library)
                              : std::move(parts);
        std::ranges::move(parts.rbegin(), parts.rend(), std::back_inserter(left));
    }
    return polygons;
}

} // namespace graze::core
