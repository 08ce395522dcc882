#include "geometry/collide.h"

#include "geometry/minkowski.h"

namespace graze::core {
namespace {

struct Nearest {
    Separation apart;
    Feature feature = Feature::Face;
};

/// The face that `point` is least behind or most in front of.
const Face& highestFace(const Minkowski& sum, Vec2 point) {
    const Face* best = sum.faces().data();
    double top = best->heightOf(point);
    for (const Face& face : sum.faces().subspan(1)) {
        const double height = face.heightOf(point);
        if (height > top + tieTolerance ||
            (height >= top - tieTolerance && isPreferredWayOut(face.normal, best->normal))) {
            best = &face;
            top = height;
        }
    }
    return *best;
}

/// The surface nearest to `point`. A face counts for `overhang` px past its ends.
Nearest nearestSurface(const Minkowski& sum, Vec2 point, double overhang) {
    const Face& highest = highestFace(sum, point);
    if (highest.heightOf(point) <= 0) {
        return {{highest.heightOf(point) - sum.radius(), highest.normal}};
    }
    Vec2 shortest;
    double leastSquare = infinity;
    for (const Face& face : sum.faces()) {
        if (face.heightOf(point) <= 0) {
            continue;
        }
        const double along = cross(face.normal, point);
        if (face.to > face.from && along >= face.from - overhang && along <= face.to + overhang) {
            return {{face.heightOf(point) - sum.radius(), face.normal}};
        }
        const Vec2 away = point - face.pointAt(std::clamp(along, face.from, face.to));
        if (dot(away, away) < leastSquare) {
            leastSquare = dot(away, away);
            shortest = away;
        }
    }
    return {{std::sqrt(leastSquare) - sum.radius(), unit(shortest, highest.normal)}, Feature::Curve};
}

/// Whether the line from 0 to `move` gets behind every face, with each moved outward by `margin`.
bool entersSharp(const Minkowski& sum, Vec2 move, double margin) {
    double enter = 0;
    double leave = 1;
    for (const Face& face : sum.faces()) {
        const double gap = -face.offset - margin;
        const double approach = -dot(face.normal, move);
        if (approach > 0) {
            enter = std::max(enter, gap / approach);
        } else if (gap >= 0) {
            return false;
        } else if (approach < 0) {
            leave = std::min(leave, gap / approach);
        }
    }
    return enter < leave;
}

/// When the line from 0 to `move`, begun outside, comes within `radius` of the core. Infinite if it never does.
double entryRound(const Minkowski& sum, Vec2 move, double radius) {
    const double distance = length(move);
    const Vec2 way = move / distance;
    double first = infinity;
    double toCorner = infinity; // px
    for (const Face& face : sum.faces()) {
        const double approach = -dot(face.normal, move);
        if (approach > 0 && face.offset < 0) {
            const double time = std::max(0.0, (-face.offset - radius) / approach);
            const double along = cross(face.normal, move) * time;
            if (along >= face.from && along <= face.to) {
                first = std::min(first, time);
            }
        }
        const Vec2 corner = face.pointAt(face.from);
        const double aside = cross(way, corner);
        if (std::abs(aside) < radius && dot(way, corner) > 0) {
            toCorner = std::min(toCorner, dot(way, corner) - std::sqrt((radius - aside) * (radius + aside)));
        }
    }
    return std::min(first, std::max(0.0, toCorner / distance));
}

/// The faces that `move` runs into at `time`: one, or two at a corner.
Hit sharpHitAt(const Minkowski& sum, Vec2 move, double time) {
    const Vec2 point = move * time;
    const auto highestOpposing = [&](Vec2 except) {
        const Face* best = nullptr;
        for (const Face& face : sum.faces()) {
            if (dot(face.normal, move) < 0 && face.to > face.from && !sameDirection(face.normal, except) &&
                (best == nullptr || face.heightOf(point) > best->heightOf(point))) {
                best = &face;
            }
        }
        return best;
    };
    const auto sunk = [&](const Face& face) { return std::max(0.0, sum.radius() - face.heightOf(point)); };
    const Face* first = highestOpposing({});
    if (first == nullptr) {
        first = &highestFace(sum, point);
    }
    const Face* second = highestOpposing(first->normal);
    if (second == nullptr || sunk(*second) > touchTolerance) {
        return {time, first->normal, Feature::Face, {}, sunk(*first)};
    }
    const double deepest = std::max(sunk(*first), sunk(*second));
    if (isPreferredWayOut(second->normal, first->normal)) {
        std::swap(first, second);
    }
    return {time, first->normal, Feature::Corner, second->normal, deepest};
}

std::optional<Hit> hitFromInside(const Separation& apart, Vec2 move) {
    if (dot(apart.normal, move) >= 0) {
        return std::nullopt;
    }
    return Hit{0, apart.normal, Feature::Face, {}, -apart.distance};
}

// Both sweeps decide *whether* with the shape shrunk by the tolerance, and *when* with the true one. That is what lets
// a body slide flush across a seam and still end exactly on the surface.

std::optional<Hit> sweepSharp(const Minkowski& sum, Vec2 move) {
    if (!entersSharp(sum, move, sum.radius() - touchTolerance)) {
        return std::nullopt;
    }
    if (const Separation start = nearestSurface(sum, {}, 0).apart; start.overlaps()) {
        return hitFromInside(start, move);
    }
    double time = 0;
    for (const Face& face : sum.faces()) {
        if (const double approach = -dot(face.normal, move); approach > 0) {
            time = std::max(time, (-face.offset - sum.radius()) / approach);
        }
    }
    return sharpHitAt(sum, move, time);
}

std::optional<Hit> sweepRound(const Minkowski& sum, Vec2 move) {
    const Separation start = nearestSurface(sum, {}, 0).apart;
    if (start.overlaps()) {
        return hitFromInside(start, move);
    }
    if (dot(start.normal, move) >= 0) {
        return std::nullopt;
    }
    const double overlapTime = entryRound(sum, move, sum.radius() - touchTolerance);
    if (overlapTime >= 1) {
        return std::nullopt;
    }
    const double time = start.distance <= 0 ? 0 : std::min(overlapTime, entryRound(sum, move, sum.radius()));
    // Just past its end a face is still within 5e-9 px of the curve. Taking the face there gives a clean normal at
    // seams, and ends the ever smaller steps of a circle that rounds a corner into a gap of its own diameter.
    const double overhang = std::min(1e-4, sum.radius() * 1e-4);
    const Nearest met = nearestSurface(sum, move * time, overhang);
    return Hit{time, met.apart.normal, met.feature, {}, std::max(0.0, -met.apart.distance)};
}

} // namespace

Separation separation(const Convex& mover, const Convex& obstacle) {
    return nearestSurface(Minkowski(mover, obstacle), {}, 0).apart;
}

bool overlaps(const Convex& a, const Convex& b) {
    return a.bounds().grown(-touchTolerance / 2).meets(b.bounds()) && separation(a, b).overlaps();
}

std::optional<Hit> sweep(const Convex& mover, Vec2 move, const Convex& obstacle) {
    if (dot(move, move) == 0 || !mover.bounds().swept(move).meets(obstacle.bounds())) {
        return std::nullopt;
    }
    const Minkowski sum(mover, obstacle);
    return sum.radius() > touchTolerance ? sweepRound(sum, move) : sweepSharp(sum, move);
}

Separation exitAlong(const Convex& mover, Vec2 way, const Convex& obstacle) {
    const Vec2 base = mover.core.min;
    const double clear =
        faceOf(obstacle, way, base).offset + faceOf(mover, -way, base).offset + mover.radius + obstacle.radius;
    const double beyond = clear + 1;
    const std::optional<Hit> back = sweep(mover.movedBy(way * beyond), way * -beyond, obstacle);
    if (!back || back->normal == way) {
        return {-clear, way};
    }
    return {-beyond * (1 - back->time), back->normal};
}

Vec2 contactPoint(const Convex& mover, const Convex& obstacle, Vec2 normal) {
    const Vec2 base = mover.core.min;
    const Face still = faceOf(obstacle, normal, base);
    const Face moving = faceOf(mover, -normal, base);
    const double middle = (std::max(still.from, -moving.to) + std::min(still.to, -moving.from)) / 2;
    return base + still.pointAt(std::clamp(middle, still.from, still.to)) + normal * obstacle.radius;
}

std::optional<Stretch> stretchWithin(Vec2 a, Vec2 b, const Convex& shape, double margin) {
    const auto entry = [&](Vec2 from, Vec2 to) {
        const Minkowski sum(Convex::circle(from, margin), shape);
        if (nearestSurface(sum, {}, 0).apart.distance <= 0) {
            return 0.0;
        }
        return from == to ? infinity : entryRound(sum, to - from, sum.radius());
    };
    const double enter = entry(a, b);
    if (enter > 1) {
        return std::nullopt;
    }
    return Stretch{enter, std::max(enter, 1 - entry(b, a))};
}

} // namespace graze::core
