#include "sim/corners.h"

#include "geometry/minkowski.h"

// A face is exposed if the body could slide a little way along it. While that is worked out, a blocker's `otherNormal`
// holds the way of that slide.

namespace graze::core {
namespace {

/// A body this near to the end of a face is at its end.
constexpr double faceEnd = 10 * touchTolerance; // px

bool isSharp(const Blocker& blocker) {
    return blocker.piece.radius == 0;
}

bool isUprightFace(const Blocker& blocker) {
    return blocker.hit.feature == Feature::Face && isAxisAligned(blocker.hit.normal);
}

/// The common cases need no search: one face, perhaps with the corners of its seams, or upright faces only.
bool isPlain(std::span<const Blocker> hits) {
    const auto face = std::ranges::find(hits, Feature::Face, [](const Blocker& b) { return b.hit.feature; });
    const auto liesOnIt = [&](const Blocker& b) {
        return sameDirection(b.hit.normal, face->hit.normal) || sameDirection(b.hit.otherNormal, face->hit.normal);
    };
    return face != hits.end() && (std::ranges::all_of(hits, liesOnIt) || std::ranges::all_of(hits, isUprightFace));
}

/// Adds the exposed faces of a piece that the body, at the place of the hit, lies on and moves into.
void addExposedFaces(const TickContext& tick, const ShapeCast& cast, Blocker touched) {
    const Vec2 at = cast.from + cast.move * touched.hit.time;
    const Minkowski sum(tick.body(cast.body).shapeAt(at), touched.piece);
    const bool oneWay = tick.meeting(cast.body, touched.obstacle) != Meeting::Block;
    for (const Face& face : sum.faces()) {
        if (std::abs(face.offset) > touchTolerance || face.from > faceEnd || face.to < -faceEnd ||
            dot(face.normal, cast.move) > -tieTolerance || (oneWay && !looksUp(face.normal))) {
            continue;
        }
        const double sunk = std::max(0.0, face.offset);
        for (const auto& [sign, extent] : {std::pair(1.0, face.to), std::pair(-1.0, -face.from)}) {
            const Vec2 along = perpendicular(face.normal) * sign;
            const Vec2 slid = at + face.normal * sunk + along * cornerProbe;
            // A one-way solid leaves any place free, but a face that leads into its other pieces is none of its own.
            if (extent > faceEnd && isFree(tick, cast, slid) &&
                !(oneWay && overlaps(tick.body(cast.body).shapeAt(slid), touched.obstacle.shape))) {
                touched.hit = {touched.hit.time, face.normal, Feature::Face, along, sunk};
                tick.scratch.blockers.push_back(touched);
            }
        }
    }
}

/// The pieces that the body only touches count too: the move may enter the union through an inner edge.
void addAllExposedFaces(const TickContext& tick, const ShapeCast& cast) {
    const std::vector<Blocker>& found = tick.scratch.blockers;
    const Hit hit = found.front().hit;
    const Box region = tick.body(cast.body).boundsAt(cast.from + cast.move * hit.time).grown(touchTolerance);
    for (std::size_t i = 0, hits = found.size(); i < hits; ++i) {
        if (const Blocker own = found[i]; isSharp(own) && tick.meeting(cast.body, own.obstacle) != Meeting::Block) {
            own.obstacle.shape.forPieces(region, [&](const Convex& piece) {
                addExposedFaces(tick, cast, {own.obstacle, piece, own.hit});
            });
        }
    }
    tick.forNear(cast.body, region, [&](const Obstacle& obstacle, Meeting meeting) {
        obstacle.shape.forPieces(region, [&](const Convex& piece) {
            if (meeting == Meeting::Block && piece.radius == 0 && !isPassed(tick, cast, obstacle, piece)) {
                addExposedFaces(tick, cast, {obstacle, piece, hit});
            }
        });
    });
}

/// Of two faces that fall away from each other, at an outer corner, only the more vertical is hit.
bool givesWayTo(const Hit& own, const Hit& other) {
    return dot(own.otherNormal, other.normal) < -1e-9 && dot(other.otherNormal, own.normal) < -1e-9 &&
           isPreferredWayOut(other.normal, own.normal);
}

/// A cut is no slope. A hit with nothing but cuts goes, if there is another.
void dropCuts(std::vector<Blocker>& found) {
    for (Blocker& blocker : found) {
        Hit& hit = blocker.hit;
        if (hit.feature == Feature::Corner) {
            hit.normal = isCut(blocker, hit.normal) ? hit.otherNormal : hit.normal;
            hit.otherNormal = isCut(blocker, hit.otherNormal) ? hit.normal : hit.otherNormal;
        }
    }
    const auto isOnCut = [](const Blocker& blocker) { return isCut(blocker, blocker.hit.normal); };
    if (!std::ranges::all_of(found, isOnCut)) {
        std::erase_if(found, isOnCut);
    }
}

/// Where a slope's tip ends at a wall or on a block's corner, only the slope is there, as if all were one shape.
void settleWedged(const TickContext& tick, const ShapeCast& cast) {
    std::vector<Blocker>& found = tick.scratch.blockers;
    const Convex shape = tick.body(cast.body).shapeAt(cast.from + cast.move * found.front().hit.time);
    dropCuts(found);
    std::vector<Vec2> tips;
    for (Blocker& blocker : found) {
        Hit& hit = blocker.hit;
        if (hit.feature == Feature::Corner && isAxisAligned(hit.normal) && !isAxisAligned(hit.otherNormal)) {
            std::swap(hit.normal, hit.otherNormal);
        }
        if (hit.feature == Feature::Corner && !isAxisAligned(hit.normal)) {
            tips.push_back(contactPoint(shape, blocker.piece, hit.normal));
        }
    }
    std::erase_if(found, [&](const Blocker& blocker) {
        const Vec2 point = contactPoint(shape, blocker.piece, blocker.hit.normal);
        return blocker.hit.feature == Feature::Corner && isAxisAligned(blocker.hit.normal) &&
               std::ranges::any_of(tips, [&](Vec2 tip) { return length(tip - point) <= faceEnd; });
    });
}

} // namespace

bool isCut(const Blocker& blocker, Vec2 normal) {
    if (blocker.obstacle.shape.hull->isConvex() || isAxisAligned(normal)) {
        return false;
    }
    const Vec2 base = blocker.piece.core.min;
    const Face face = faceOf(blocker.piece, normal, base);
    return face.to - face.from > faceEnd &&
           contains(blocker.obstacle.shape, base + face.pointAt((face.from + face.to) / 2) + normal * cornerProbe);
}

void settleCorners(const TickContext& tick, const ShapeCast& cast, bool isBesideAPiece) {
    std::vector<Blocker>& found = tick.scratch.blockers;
    const bool mayBeShutIn = isBesideAPiece && !std::ranges::all_of(found, isUprightFace);
    if (tick.body(cast.body).hull->firstPiece().radius > 0 || (isPlain(found) && !mayBeShutIn)) {
        return;
    }
    const std::size_t hits = found.size();
    addAllExposedFaces(tick, cast);
    const std::size_t exposedEnd = found.size();
    if (exposedEnd == hits) {
        settleWedged(tick, cast);
        return;
    }
    for (std::size_t i = 0; i < exposedEnd; ++i) {
        const Blocker blocker = found[i];
        const auto winsOverIt = [&](const Blocker& other) { return givesWayTo(blocker.hit, other.hit); };
        if (i < hits ? !isSharp(blocker) || isUprightFace(blocker)
                     : std::ranges::none_of(std::span(found).subspan(hits, exposedEnd - hits), winsOverIt)) {
            found.push_back(blocker);
        }
    }
    found.erase(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(exposedEnd));
}

} // namespace graze::core
