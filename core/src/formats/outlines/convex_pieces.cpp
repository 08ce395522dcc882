#include "formats/outlines/convex_pieces.h"

#include "geometry/convex.h"

#include <map>
#include <utility>

namespace graze::core {
namespace {

struct Slant {
    Vec2 top;
    Vec2 bottom;

    [[nodiscard]] Vec2 at(double y) const {
        return y == bottom.y ? bottom : Vec2{top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y), y};
    }
};

/// One side of a piece that grows downwards.
struct Flank {
    const Slant* edge = nullptr;
    Polygon corners; ///< Without its lower end.

    /// Positive if going on along `next` bends to the right of the screen.
    [[nodiscard]] double bendTo(const Slant* next) const {
        return next == edge ? 0 : cross(next->bottom - next->top, edge->bottom - edge->top);
    }

    void follow(const Slant* next, double y) {
        if (std::exchange(edge, next) != next) {
            corners.push_back(next->at(y));
        }
    }
};

struct GrowingPiece {
    Flank left;
    Flank right;

    [[nodiscard]] bool canGoOn(const Slant* onLeft, const Slant* onRight, double y) const {
        const std::size_t corners = left.corners.size() + right.corners.size() + 2 + (onLeft != left.edge ? 1 : 0) +
                                    (onRight != right.edge ? 1 : 0);
        return left.edge->at(y) == onLeft->at(y) && right.edge->at(y) == onRight->at(y) &&
               left.edge->at(y) != right.edge->at(y) && left.bendTo(onLeft) >= 0 && right.bendTo(onRight) <= 0 &&
               corners <= maxConvexCorners;
    }

    [[nodiscard]] Polygon endedAt(double y) const {
        Polygon ring = right.corners;
        ring.insert(ring.end(), {right.edge->at(y), left.edge->at(y)});
        ring.insert(ring.end(), left.corners.rbegin(), left.corners.rend());
        return withCornersOnly(ring);
    }
};

/// Goes down a region from each corner's height to the next.
class LevelCutter {
public:
    explicit LevelCutter(const Region& region) {
        Region::forRings(region, [this](const Polygon& ring) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Vec2 next = ring[(i + 1) % ring.size()];
                m_heights.push_back(next.y);
                if (ring[i].y != next.y) {
                    m_edges.push_back(ring[i].y < next.y ? Slant{ring[i], next} : Slant{next, ring[i]});
                }
            }
        });
        std::ranges::sort(m_heights);
        m_heights.erase(std::unique(m_heights.begin(), m_heights.end()), m_heights.end());
        std::ranges::sort(m_edges, {}, [](const Slant& edge) { return edge.top.y; });
    }

    std::vector<Polygon> cut() {
        auto coming = m_edges.begin();
        for (std::size_t i = 0; i < m_heights.size(); ++i) {
            const double y = m_heights[i];
            std::erase_if(m_active, [y](const Slant* edge) { return edge->bottom.y <= y; });
            const auto known = static_cast<std::ptrdiff_t>(m_active.size());
            for (; coming != m_edges.end() && coming->top.y <= y; ++coming) {
                m_active.push_back(&*coming);
            }
            const auto xOf = [middle = (y + m_heights[std::min(i + 1, m_heights.size() - 1)]) / 2](const Slant* edge) {
                return edge->at(middle).x;
            };
            std::ranges::sort(m_active.begin() + known, m_active.end(), {}, xOf);
            std::ranges::inplace_merge(m_active, m_active.begin() + known, {}, xOf);
            goOnAt(y);
        }
        return std::move(m_pieces);
    }

private:
    void end(const GrowingPiece& piece, double y) {
        if (Polygon ring = piece.endedAt(y); ring.size() >= 3) {
            m_pieces.push_back(std::move(ring));
        }
    }

    void goOnAt(double y) {
        std::vector<GrowingPiece> above = std::exchange(m_growing, {});
        auto old = above.begin();
        for (std::size_t i = 0; i + 1 < m_active.size(); i += 2) {
            for (; old != above.end() && old->left.edge->at(y).x <= m_active[i]->at(y).x &&
                   !old->canGoOn(m_active[i], m_active[i + 1], y);
                 ++old) {
                end(*old, y);
            }
            const bool goesOn = old != above.end() && old->canGoOn(m_active[i], m_active[i + 1], y);
            GrowingPiece& piece = m_growing.emplace_back(goesOn ? std::move(*old++) : GrowingPiece{});
            piece.left.follow(m_active[i], y);
            piece.right.follow(m_active[i + 1], y);
        }
        std::for_each(old, above.end(), [&](const GrowingPiece& piece) { end(piece, y); });
    }

    std::vector<Slant> m_edges;
    std::vector<double> m_heights;
    std::vector<const Slant*> m_active; ///< From the left.
    std::vector<GrowingPiece> m_growing;
    std::vector<Polygon> m_pieces;
};

/// The two as one, if that is convex and has few enough corners. They share the edge from `a[edge]` on.
std::optional<Polygon> joinedPieces(const Polygon& a, std::size_t edge, const Polygon& b) {
    Polygon both = a;
    std::ranges::rotate(both, both.begin() + static_cast<std::ptrdiff_t>((edge + 1) % a.size()));
    const auto start = static_cast<std::size_t>(std::ranges::find(b, both.back()) - b.begin());
    for (std::size_t i = 1; i + 1 < b.size(); ++i) {
        both.push_back(b[(start + i) % b.size()]);
    }
    for (std::size_t i = 0; i < both.size(); ++i) {
        if (cross(both[(i + 1) % both.size()] - both[i], both[(i + 2) % both.size()] - both[(i + 1) % both.size()]) <
            0) {
            return std::nullopt;
        }
    }
    return both.size() <= maxConvexCorners ? std::optional(both) : std::nullopt;
}

} // namespace

std::vector<Polygon> levelPiecesOf(const Region& region) {
    return LevelCutter(region).cut();
}

/// Hertel and Mehlhorn's way: triangles, joined wherever that leaves them convex.
std::vector<Polygon> cornerPiecesOf(std::span<const Vec2> ring) {
    std::vector<Polygon> pieces = convexPieces(withCornersOnly(ring));
    std::map<std::array<double, 4>, std::size_t> owners;
    const auto edgeOf = [](Vec2 from, Vec2 to) { return std::array{from.x, from.y, to.x, to.y}; };
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        Polygon& piece = pieces[index];
        for (std::size_t edge = 0; edge < piece.size(); ++edge) {
            const auto other = owners.find(edgeOf(piece[(edge + 1) % piece.size()], piece[edge]));
            if (std::optional<Polygon> both = other != owners.end() && !pieces[other->second].empty()
                                                  ? joinedPieces(piece, edge, pieces[other->second])
                                                  : std::nullopt) {
                piece = std::move(*both);
                pieces[other->second].clear();
            }
        }
        for (std::size_t edge = 0; edge < piece.size(); ++edge) {
            owners[edgeOf(piece[edge], piece[(edge + 1) % piece.size()])] = index;
        }
    }
    std::ranges::transform(pieces, pieces.begin(), withCornersOnly);
    std::erase_if(pieces, [](const Polygon& piece) { return piece.size() < 3; });
    return pieces;
}

} // namespace graze::core
