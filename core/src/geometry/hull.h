#pragma once

#include "geometry/box_tree.h"
#include "geometry/collide.h"
#include "geometry/shape.h"

#include <memory>

namespace graze::core {

/// Any shape, made ready for tests: convex pieces about the origin. Cheap to copy.
class Hull {
public:
    Hull() = default;
    explicit Hull(const Box& box) : m_first(Convex::box(box)), m_bounds(box) {}

    /// Without its place: tests take that apart from the hull.
    explicit Hull(const Shape& shape);

    /// The union of several outlines, as a tile type has.
    explicit Hull(std::span<const Outline> outlines);

    [[nodiscard]] const Box& bounds() const { return m_bounds; }
    [[nodiscard]] bool isConvex() const { return !m_pieces || m_pieces->convexes.size() == 1; }

    /// The whole hull if it `isConvex`.
    [[nodiscard]] const Convex& firstPiece() const { return m_first; }

    /// Calls `visit(piece)` for the pieces that meet `region` when the hull is placed `at`.
    template <class Visit>
    void forPieces(Vec2 at, const Box& region, Visit&& visit) const {
        if (!isConvex()) {
            m_pieces->tree.query(region.movedBy(-at).grown(touchTolerance),
                                 [&](std::uint32_t i) { visit(m_pieces->convexes[i].movedBy(at)); });
        } else if (m_bounds.movedBy(at).meets(region)) {
            visit(m_first.movedBy(at));
        }
    }

private:
    struct Pieces {
        std::vector<Polygon> corners;
        std::vector<Convex> convexes; ///< Views of `corners`.
        BoxTree tree;
    };

    Convex m_first;
    Box m_bounds;
    std::shared_ptr<const Pieces> m_pieces; ///< Null for an upright rect, circle or capsule.
};

/// A hull in its place.
struct Placed {
    const Hull* hull = nullptr;
    Vec2 at;

    [[nodiscard]] Box bounds() const { return hull->bounds().movedBy(at); }

    template <class Visit>
    void forPieces(const Box& region, Visit&& visit) const {
        hull->forPieces(at, region, visit);
    }
};

struct Approach {
    Separation apart;
    Vec2 point; ///< On the obstacle's surface.
};

[[nodiscard]] bool overlaps(const Convex& mover, const Placed& obstacle);

/// The outline counts as inside.
[[nodiscard]] bool contains(const Placed& shape, Vec2 point);

/// The distance to `obstacle` or, if they overlap, the shortest push that clears all of its pieces at once.
/// Pieces farther off than `reach` are passed over, and with none nearer the distance is infinite.
[[nodiscard]] Approach approach(const Convex& mover, const Placed& obstacle, double reach);

/// The first moment of `move` at which `mover` overlaps `obstacle`, the start included.
[[nodiscard]] std::optional<Hit> firstOverlap(const Convex& mover, Vec2 move, const Placed& obstacle);

/// How far `mover` must go along the unit vector `way` to be clear of all of `obstacle`.
[[nodiscard]] double exitDistance(const Convex& mover, Vec2 way, const Placed& obstacle);

} // namespace graze::core
