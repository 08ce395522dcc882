#include "geometry/push_out.h"

#include "geometry/minkowski.h"

#include <vector>

// The moves that leave the mover in one convex piece lie within a rim of segments and arcs. So the shortest free move
// is the nearest point of one such part, or lies where two rims cross. The search tries those from the shortest on, and
// takes up a piece's rim only once that piece has been in the way.

namespace graze::core {
namespace {

constexpr std::size_t mostRims = 64;

struct Circle {
    Vec2 centre;
    double radius = 0;
};

struct Rim {
    Rim(const Convex& mover, const Convex& own)
        : piece(own),
          bounds(
              Box{own.bounds().min - mover.bounds().max, own.bounds().max - mover.bounds().min}.grown(touchTolerance)) {
        const Minkowski sum(mover, piece);
        for (Face face : sum.faces()) {
            if (sum.radius() > 0 && (face.from < face.to || arcs.empty())) { // Two circles have one corner.
                arcs.push_back({face.pointAt(face.from), sum.radius()});
            }
            face.offset += sum.radius();
            faces.push_back(face);
        }
    }

    /// Of a point on the face's line.
    [[nodiscard]] static bool holds(const Face& face, Vec2 point) {
        const double along = cross(face.normal, point);
        return along >= face.from - touchTolerance && along <= face.to + touchTolerance;
    }

    /// Of a point on the arc's circle: whether no corner lies farther out that way.
    [[nodiscard]] bool holds(const Circle& arc, Vec2 point) const {
        return std::ranges::all_of(arcs, [&](const Circle& other) {
            return dot(point - arc.centre, other.centre - arc.centre) <= arc.radius * touchTolerance;
        });
    }

    void forParts(const auto& visit) const {
        std::ranges::for_each(faces, visit);
        std::ranges::for_each(arcs, visit);
    }

    Convex piece;
    std::vector<Face> faces;
    std::vector<Circle> arcs;
    Box bounds;
};

Vec2 nearestOn(const Face& face) {
    return face.pointAt(0);
}

Vec2 nearestOn(const Circle& circle) {
    return circle.centre - (circle.centre == Vec2{} ? downward : unit(circle.centre)) * circle.radius;
}

void forCrossings(const Face& a, const Face& b, const auto& visit) {
    if (const double slope = cross(a.normal, b.normal); std::abs(slope) > 1e-12) {
        visit(a.pointAt(-b.heightOf(a.pointAt(0)) / slope));
    }
}

void forCrossings(const Face& face, const Circle& circle, const auto& visit) {
    if (const double height = face.heightOf(circle.centre); std::abs(height) <= circle.radius + tieTolerance) {
        const double middle = cross(face.normal, circle.centre);
        const double half = std::sqrt(std::max(0.0, (circle.radius - height) * (circle.radius + height)));
        visit(face.pointAt(middle - half));
        visit(face.pointAt(middle + half));
    }
}

void forCrossings(const Circle& circle, const Face& face, const auto& visit) {
    forCrossings(face, circle, visit);
}

void forCrossings(const Circle& a, const Circle& b, const auto& visit) {
    if (const double apart = length(b.centre - a.centre); apart > tieTolerance) {
        const Vec2 way = unit(b.centre - a.centre);
        const double toChord = (apart + (a.radius - b.radius) * (a.radius + b.radius) / apart) / 2;
        forCrossings(Face{way, dot(way, a.centre) + toChord}, a, visit);
    }
}

bool isShorter(Vec2 a, Vec2 b) {
    const double difference = length(a) - length(b);
    return std::abs(difference) > tieTolerance ? difference < 0 : isPreferredWayOut(unit(a), unit(b));
}

std::optional<Convex> deepestPiece(const Convex& mover, const Placed& obstacle) {
    std::optional<Convex> deepest;
    double least = -touchTolerance;
    obstacle.forPieces(mover.bounds(), [&](const Convex& piece) {
        if (const double distance = separation(mover, piece).distance; distance < least) {
            least = distance;
            deepest = piece;
        }
    });
    return deepest;
}

bool isClearOf(std::span<const Rim> rims, const Convex& mover, Vec2 move) {
    return std::ranges::none_of(rims, [&](const Rim& rim) {
        return rim.bounds.meets(Box::at(move)) && overlaps(mover.movedBy(move), rim.piece);
    });
}

/// Leaves `moves` as those that may be the shortest past `rims` and `rim`.
void updateMoves(std::vector<Vec2>& moves, std::span<const Rim> rims, const Rim& rim, const Convex& mover) {
    std::erase_if(moves, [&](Vec2 move) { return !isClearOf({&rim, 1}, mover, move); });
    rim.forParts([&](const auto& part) {
        if (const Vec2 move = nearestOn(part); rim.holds(part, move) && isClearOf(rims, mover, move)) {
            moves.push_back(move);
        }
    });
    for (const Rim& other : rims) {
        if (!other.bounds.meets(rim.bounds)) {
            continue;
        }
        rim.forParts([&](const auto& own) {
            other.forParts([&](const auto& its) {
                forCrossings(own, its, [&](Vec2 move) {
                    if (rim.holds(own, move) && other.holds(its, move) && isClearOf(rims, mover, move)) {
                        moves.push_back(move);
                    }
                });
            });
        });
    }
}

Vec2 shortestAlongAnAxis(const Convex& mover, const Placed& obstacle) {
    Vec2 best = upward * exitDistance(mover, upward, obstacle);
    for (const Vec2 way : {downward, leftward, rightward}) {
        if (const Vec2 move = way * exitDistance(mover, way, obstacle); isShorter(move, best)) {
            best = move;
        }
    }
    return best;
}

} // namespace

Vec2 shortestPushOut(const Convex& mover, const Placed& obstacle) {
    std::vector<Rim> rims;
    for (std::vector<Vec2> moves(1); !moves.empty() && rims.size() <= mostRims;) {
        const Vec2 move = std::ranges::min(moves, isShorter);
        const std::optional<Convex> piece = deepestPiece(mover.movedBy(move), obstacle);
        if (!piece) {
            return move;
        }
        Rim rim(mover, *piece);
        updateMoves(moves, rims, rim, mover);
        rims.push_back(std::move(rim));
    }
    return shortestAlongAnAxis(mover, obstacle);
}

} // namespace graze::core
