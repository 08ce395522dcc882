#include "formats/outlines/simplify.h"

namespace graze::core {
namespace {

bool isOnBorder(Vec2 point, const Box& tile) {
    return point.x <= tile.min.x || point.x >= tile.max.x || point.y <= tile.min.y || point.y >= tile.max.y;
}

/// A ring, and which of its points are kept.
class Thinning {
public:
    Thinning(Polygon ring, const std::optional<Box>& tile) : m_ring(std::move(ring)), m_tile(tile) {
        const auto start = std::ranges::min_element(
            m_ring, {}, [this](Vec2 point) { return std::pair(!isFixed(point), point.x + point.y); });
        std::ranges::rotate(m_ring, start);
    }

    /// Its stretches between the points that must stay.
    void addLinesTo(std::vector<Polygon>& lines) {
        // With no such point, it needs two that keep it from folding flat.
        const auto far =
            std::ranges::max_element(m_ring, {}, [this](Vec2 point) { return length(point - m_ring.front()); });
        for (std::size_t i = 0; i < m_ring.size(); ++i) {
            if (i == 0 || isFixed(m_ring[i]) || (!isFixed(m_ring.front()) && m_ring[i] == *far)) {
                lines.push_back({m_ring[i]});
                ++m_lineCount;
            }
            lines.back().push_back(at(i + 1));
        }
    }

    /// Takes its own off the front of `lines`, which are simplified.
    Polygon ringOf(std::span<const Polygon>& lines, double tolerance, bool prunes) const {
        std::vector<std::size_t> kept;
        std::size_t index = 0;
        for (const Polygon& line : lines.first(m_lineCount)) {
            for (const Vec2 point : std::span(line).first(line.size() - 1)) {
                while (index + 1 < m_ring.size() && m_ring[index] != point) {
                    ++index;
                }
                kept.push_back(index);
            }
        }
        lines = lines.subspan(m_lineCount);
        if (m_ring.size() <= 4) {
            return m_ring;
        }
        while (prunes && prune(kept, tolerance)) {
        }
        Polygon ring(kept.size());
        std::ranges::transform(kept, ring.begin(), [this](std::size_t own) { return m_ring[own]; });
        return withCornersOnly(ring);
    }

private:
    [[nodiscard]] Vec2 at(std::size_t index) const { return m_ring[index % m_ring.size()]; }
    [[nodiscard]] bool isFixed(Vec2 point) const { return m_tile && isOnBorder(point, *m_tile); }

    /// How far the ring between two of its points strays from the straight way.
    [[nodiscard]] double strayBetween(std::size_t from, std::size_t to) const {
        double most = 0;
        for (std::size_t i = from + 1; i % m_ring.size() != to; ++i) {
            most = std::max(most, length(at(i) - closestOnSegment(at(i), at(from), at(to))));
        }
        return most;
    }

    /// Whether `own` only begins the last stair of a gentle slope that runs into a corner of the tile.
    [[nodiscard]] bool isLastStair(std::size_t from, std::size_t own, std::size_t to, double tolerance) const {
        const auto isCorner = [this](std::size_t index) {
            return std::ranges::count(m_tile->corners(), at(index)) > 0;
        };
        const auto leadsOn = [&](std::size_t slope, std::size_t corner) {
            const Vec2 stair = at(corner) - at(own);
            return isCorner(corner) && length(stair) <= 4 * tolerance &&
                   dot(unit(at(own) - at(slope)), unit(stair)) > 0.8;
        };
        return !isCorner(own) && (leadsOn(from, to) || leadsOn(to, from)) && strayBetween(from, to) <= tolerance;
    }

    /// A point of the ring between `from` and `to` that can stand for all between them.
    [[nodiscard]] std::optional<std::size_t> cornerBetween(std::size_t from, std::size_t near, std::size_t to,
                                                           double tolerance) const {
        constexpr std::size_t reach = 6; // points
        const std::size_t size = m_ring.size();
        for (std::size_t i = near + size - std::min(reach, (near + size - from) % size - 1);
             i % size != to && i <= near + size + reach; ++i) {
            if (strayBetween(from, i % size) <= tolerance && strayBetween(i % size, to) <= tolerance) {
                return i % size;
            }
        }
        return std::nullopt;
    }

    /// Douglas and Peucker keep the ends of their lines, and points on a stair of px that a better corner would spare.
    /// Says whether it dropped any.
    bool prune(std::vector<std::size_t>& kept, double tolerance) const {
        const std::size_t before = kept.size();
        for (std::size_t i = 0; i < kept.size() && kept.size() > 3; ++i) {
            const auto near = [&](std::size_t ahead) -> std::size_t& { return kept[(i + ahead) % kept.size()]; };
            if (isFixed(m_ring[near(1)]) && !isLastStair(near(0), near(1), near(2), tolerance)) {
                continue;
            }
            if (strayBetween(near(0), near(2)) > tolerance) {
                const bool mayMerge = kept.size() > 3 && !isFixed(m_ring[near(2)]) && near(3) != near(0);
                std::optional<std::size_t> corner =
                    mayMerge ? cornerBetween(near(0), near(1), near(3), tolerance) : std::nullopt;
                corner = corner || !mayMerge ? corner : cornerBetween(near(0), near(2), near(3), tolerance);
                if (!corner) {
                    continue;
                }
                near(2) = *corner;
            }
            kept.erase(kept.begin() + static_cast<std::ptrdiff_t>((i + 1) % kept.size()));
        }
        return kept.size() < before;
    }

    Polygon m_ring;
    std::optional<Box> m_tile;
    std::size_t m_lineCount = 0;
};

Region thinned(const Region& region, double tolerance, bool prunes, const PolygonLibrary& library,
               const std::optional<Box>& tile) {
    std::vector<Thinning> rings;
    std::vector<Polygon> lines;
    Region::forRings(region, [&](const Polygon& ring) { rings.emplace_back(ring, tile).addLinesTo(lines); });
    lines = library.simplified(lines, tolerance);
    std::span<const Polygon> rest = lines;
    Region result{rings.front().ringOf(rest, tolerance, prunes)};
    for (const Thinning& hole : std::span(rings).subspan(1)) {
        result.holes.push_back(hole.ringOf(rest, tolerance, prunes));
    }
    return result;
}

Polygon snapped(const Polygon& ring, const Box& tile, double tolerance) {
    const Vec2 middle = tile.centre();
    const std::array middles{Vec2{tile.min.x, middle.y}, Vec2{tile.max.x, middle.y}, Vec2{middle.x, tile.min.y},
                             Vec2{middle.x, tile.max.y}};
    Polygon result = ring;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto moveOnto = [&](const std::array<Vec2, 4>& places) {
            const Vec2 nearest =
                *std::ranges::min_element(places, {}, [&](Vec2 place) { return length(place - ring[i]); });
            result[i] = length(nearest - ring[i]) <= tolerance ? nearest : result[i];
        };
        const auto slopesTo = [&](std::size_t other) {
            return std::min(std::abs(ring[other].x - ring[i].x), std::abs(ring[other].y - ring[i].y)) > 2 * tolerance;
        };
        if (isOnBorder(ring[i], tile) &&
            (slopesTo((i + 1) % ring.size()) || slopesTo((i + ring.size() - 1) % ring.size()))) {
            moveOnto(middles);
        }
        moveOnto(tile.corners());
    }
    return withCornersOnly(result);
}

/// A ring that has folded over runs the other way.
bool isUsable(const Region& region, const PolygonLibrary& library) {
    return library.isSound(region) && signedArea(region.outline) > 0 && !findSelfCrossing(region.outline) &&
           std::ranges::all_of(region.holes, [](const Polygon& hole) { return signedArea(hole) < 0; });
}

} // namespace

Region simplified(const Region& region, double tolerance, const PolygonLibrary& library,
                  const std::optional<Box>& tile) {
    Region result = region;
    const bool isPlain = region.holes.empty() && region.outline.size() <= 4;
    const auto isUsableAt = [&](double finer, bool prunes) {
        Region own = thinned(region, finer, prunes, library, tile);
        const bool isFine = isUsable(own, library);
        if (isFine && own.pointCount() < result.pointCount()) {
            result = std::move(own);
        }
        return isFine;
    };
    // A thin part can fold over, or keep the library from dropping points. So the powers of two below are tried too.
    for (double finer = isPlain ? 0 : tolerance; finer > 0;
         finer = finer > 1 ? std::exp2(std::ceil(std::log2(finer)) - 1) : finer * 0.75) {
        if (((isUsableAt(finer, true) || isUsableAt(finer, false)) && finer <= 1) || finer < 0.3) {
            break;
        }
    }
    if (tile) {
        Region moved{snapped(result.outline, *tile, tolerance), result.holes};
        return isUsable(moved, library) ? moved : result;
    }
    return result;
}

} // namespace graze::core
