#include "sim/floors.h"

#include "geometry/minkowski.h"
#include "geometry/trig.h"
#include "sim/corners.h"

namespace graze::core {
namespace {

constexpr double shortestRun = 10 * touchTolerance; // px; with less left, a face has ended

/// A curve is walked in tangents this share of its radius long: too short to step over a part that is too steep.
constexpr double curveStride = 1.0 / 8;

double runAhead(const Face& face, double way) {
    return (way > 0 ? face.to : -face.from) * -face.normal.y;
}

/// px down for each px ahead.
double fallOf(const Support& support, double way) {
    return -support.floor.hit.normal.x * way / support.floor.hit.normal.y;
}

/// A curve at a seam leans a little, and is only the end of a face that goes on. So faces come first.
bool isBetter(const Support& a, const Support& b, double way) {
    if (a.floor.hit.feature != b.floor.hit.feature) {
        return a.floor.hit.feature == Feature::Face;
    }
    if (std::abs(fallOf(a, way) - fallOf(b, way)) > 1e-9) {
        return fallOf(a, way) < fallOf(b, way);
    }
    return a.run != b.run ? a.run > b.run : a.floor.obstacle.thing < b.floor.obstacle.thing;
}

/// Calls `offer(support)` for each face or curve of a piece that `shape` lies on and that goes on ahead.
template <class Offer>
void offerSupports(const Convex& shape, Blocker touched, double way, Offer offer) {
    const Minkowski sum(shape, touched.piece);
    for (const Face& face : sum.faces()) {
        const double height = -face.offset - sum.radius();
        if (std::abs(height) <= 2 * touchTolerance && looksUp(face.normal) && runAhead(face, way) > shortestRun &&
            runAhead(face, -way) >= -shortestRun) {
            touched.hit = {0, face.normal};
            offer(Support{touched, runAhead(face, way), height});
        }
    }
    if (const Separation apart = sum.radius() > touchTolerance ? separation(shape, touched.piece) : Separation{};
        apart.distance <= 2 * touchTolerance) {
        touched.hit = {0, apart.normal, Feature::Curve};
        offer(Support{touched, sum.radius() * curveStride * -apart.normal.y, apart.distance});
    }
}

} // namespace

FloorRule::FloorRule(const Body& body) : m_steepest(body.steepestFloor) {
    GRAZE_ASSERT(standsOnFloors(body.motion));
}

std::span<const Blocker> floorsUnder(const TickContext& tick, int body, Vec2 at, double reach) {
    const double probe = reach + cornerProbe;
    const FloorRule rule(tick.body(body));
    std::vector<Blocker>& floors = tick.scratch.floors;
    floors.clear();
    for (Blocker blocker : firstBlockers(
             tick, {.body = body, .from = at, .move = downward * probe, .descending = true, .keepsCurves = true})) {
        blocker.hit.time *= probe;
        if (rule.isFloor(blocker.hit.normal) && blocker.hit.time * -blocker.hit.normal.y <= reach) {
            floors.push_back(blocker);
        }
    }
    std::ranges::stable_sort(floors, {}, [](const Blocker& floor) { return floor.hit.feature; });
    return floors;
}

double floorReach(const Body& body, bool blocked) {
    const bool stopsShort = blocked && body.method != Method::Swept;
    return stopsShort ? gaitOf(body.source->motion).value().floorReach : touchTolerance;
}

bool standOnFloors(const TickContext& tick, int body, Vec2 target, double reach) {
    const Vec2 at = tick.state.bodies[body].at;
    const std::span<const Blocker> floors = floorsUnder(tick, body, at, reach);
    for (const Blocker& floor : floors) {
        Contact contact = blockContact(tick.body(body), at, {}, floor);
        contact.time = 1;
        contact.wanted = tick.body(body).boundsAt(target);
        tick.addContact(body, floor.obstacle, contact);
    }
    return !floors.empty();
}

std::optional<Support> supportAhead(const TickContext& tick, int body, Vec2 at, double way) {
    const FloorRule rule(tick.body(body));
    const Convex shape = tick.body(body).shapeAt(at);
    const Box region = shape.bounds().grown(2 * touchTolerance);
    std::optional<Support> best;
    tick.forNear(body, region, [&](const Obstacle& obstacle, Meeting meeting) {
        const bool platform = tick.isPlatform(body, obstacle, meeting);
        if (meeting != Meeting::Block && (!platform || overlaps(shape, obstacle.shape))) {
            return;
        }
        obstacle.shape.forPieces(region, [&](const Convex& piece) {
            offerSupports(shape, {obstacle, piece, {}}, way, [&](const Support& support) {
                if (rule.isFloor(support.floor.hit.normal) && (!best || isBetter(support, *best, way)) &&
                    (!platform || isLanding(tick, {body, at, {}}, support.floor)) &&
                    !isCut(support.floor, support.floor.hit.normal)) {
                    best = support;
                }
            });
        });
    });
    return best;
}

Support supportOn(const Body& body, Vec2 at, double way, const Blocker& floor) {
    std::optional<Support> best;
    offerSupports(body.shapeAt(at), floor, way, [&](const Support& support) {
        if (sameDirection(support.floor.hit.normal, floor.hit.normal) && (!best || isBetter(support, *best, way))) {
            best = support;
        }
    });
    return best.value_or(Support{floor, cornerProbe, 0});
}

} // namespace graze::core
