#include "analysis/solver/enclosure.h"

#include "analysis/solver/terrain.h"
#include "analysis/zones.h"
#include "sim/arrivals.h"

namespace graze::core {
namespace {

constexpr double finestSide = 0.4; // px
constexpr double mostFineCells = 2e6;

/// Whether a body that is put there is in something that it would have to be let out of.
bool isInsideAt(const Level& level, const Body& body, Vec2 at) {
    const Convex shape = body.shapeAt(at);
    bool inside = false;
    level.forStill(shape.bounds(), [&](const Obstacle& obstacle) {
        inside = inside || (obstacle.surface->solid && !obstacle.surface->oneWay && overlaps(shape, obstacle.shape));
    });
    return inside;
}

bool hasPlainPortals(const SearchProblem& problem, const Body& body) {
    const Level& level = problem.level;
    return std::ranges::all_of(level.portals(), [&](const std::pair<const int, int>& portal) {
        const Vec2 at = placeOnBottom(body, level.boundsOf(Thing::object(portal.second)));
        const auto mayBeThere = [&](const Body& other) {
            return &other != &body && other.solid &&
                   (!isKinematic(other.motion) || zoneOf(level, other.object).meets(body.boundsAt(at)));
        };
        return !roams(level, Thing::object(portal.first)) && level.bodyOf(portal.second) < 0 &&
               !isInsideAt(level, body, at) && std::ranges::none_of(level.bodies(), mayBeThere);
    });
}

/// px that a jump at that speed rises at most.
double riseOf(const JumpModel& model, double speed) {
    double height = std::max(0.0, speed) * static_cast<double>(model.hold);
    for (; speed > 0; speed = model.afterGravity(speed)) {
        height += speed;
    }
    return height;
}

std::vector<FreeSpace::Boost> boostsOf(const SearchProblem& problem, const JumpModel& model, const FreeSpace& space) {
    const Body& body = problem.body(problem.players[0]);
    // Each rise of a flight may begin just under the top of a cell.
    const double rounding = space.side() * static_cast<double>(std::ssize(model.jumps) + model.dashes + 2);
    double inAir = rounding + model.dashSpeed * static_cast<double>(model.dashTicks * model.dashes);
    for (const double jump : model.jumps.subspan(std::min<std::size_t>(1, model.jumps.size()))) {
        inAir += riseOf(model, jump);
    }
    const double fromFloor = inAir + (model.jumps.empty() ? 0 : riseOf(model, model.jumps[0]));
    const double fromLadder = fromFloor + model.climb + riseOf(model, model.climb);

    std::vector<FreeSpace::Boost> boosts{{Box::at(body.source->shape.at), fromFloor}};
    for (const Box& foothold : terrainOf(problem, body).footholds) {
        const bool isLevel = foothold.size().y == 0;
        const double feet = foothold.min.y - body.box.max.y;
        const Box standing{{foothold.min.x - body.box.max.x, feet},
                           {foothold.max.x - body.box.min.x, feet + body.shapeAt({}).radius}};
        boosts.push_back({isLevel ? standing.grown(touchTolerance) : space.placesMeeting(foothold),
                          isLevel || !problem.hasLadders ? fromFloor : fromLadder});
    }
    const double fastest = problem.fastestOf(body).y;
    for (const Thing& thing : thingsWith(problem.level, [](const Surface& own) { return own.spring || own.stomp; })) {
        const Surface& surface = problem.level.surfaceOf(thing);
        const double spring = surface.spring.value_or(downward).y;
        const double speed = std::max(spring == 0 ? fastest : -spring, surface.stomp.value_or(0));
        // It acts at the end of the move that met it.
        boosts.push_back({space.placesMeeting(zoneOf(problem.level, thing).grown(touchTolerance)),
                          fastest + riseOf(model, speed) + inAir});
    }
    return boosts;
}

} // namespace

bool respectsWalls(const SearchProblem& problem, int player) {
    if (problem.countsEverything || problem.hints(player).topSpeed == nullptr) {
        return false;
    }
    const Body& body = problem.body(player);
    bool pushed = problem.level.hasConveyors() && body.method != Method::Swept;
    bool crowded = false;
    bool inside = isInsideAt(problem.level, body, body.source->shape.at);
    const Convex start = body.shapeAt(body.source->shape.at);
    for (const Body& other : problem.level.bodies()) {
        if (&other != &body && other.solid) {
            (isKinematic(other.motion) ? pushed : crowded) = true;
            inside = inside || overlaps(start, Placed{other.hull, other.source->shape.at});
        }
    }
    if (inside || (pushed && crowded) || body.marker || !hasPlainPortals(problem, body)) {
        return false;
    }
    const Vec2 speed = problem.fastestOf(body);
    const Vec2 size = start.core.size();
    const bool shortSteps =
        body.method == Method::Pixel ? std::min(size.x, size.y) >= 1 : speed.x <= size.x && speed.y <= size.y;
    return body.method == Method::Swept || (body.method != Method::Overlap && shortSteps && !pushed);
}

Enclosure::Enclosure(const SearchProblem& problem, Obstruction by, const GoesOn& goesOn)
    : m_problem(problem), m_by(by) {
    const std::optional<JumpModel> jumps = boundedJumpsOf(problem);
    const bool climbs = by == Obstruction::Height;
    if (problem.players.size() != 1 || !respectsWalls(problem, problem.players[0]) || (climbs && !jumps)) {
        return;
    }
    const Level& level = problem.level;
    const Body& body = problem.body(problem.players[0]);
    const bool hazardsBlock = body.method == Method::Swept && !body.source->hurtbox && !problem.isQuery();
    const FreeSpace& space =
        m_space.emplace(problem, problem.players[0], finestSide, mostFineCells, hazardsBlock, goesOn);
    const auto boosts =
        climbs ? boostsOf(problem, jumps.value_or(JumpModel{}), space) : std::vector<FreeSpace::Boost>();
    std::vector<bool> open;
    for (const int door : level.doors()) {
        open.push_back(level.surfaceOf(Thing::object(door)).canVanish());
    }
    const Vec2 start = body.source->shape.at;
    for (bool opened = true; opened && m_space;) {
        m_steps = climbs ? space.climbFrom(start, open, boosts) : space.stepsFrom(start, open);
        opened = openDoors(open);
        if (!goesOn()) {
            m_space.reset();
        }
    }
}

bool Enclosure::meets(const Thing& thing) const {
    const Level& level = m_problem.level;
    const double reach =
        level.surfaceOf(thing).solid ? m_problem.contactReachOf(m_problem.body(m_problem.players[0])) : touchTolerance;
    return !m_space || roams(level, thing) || m_space->reaches(m_steps, zoneOf(level, thing).grown(reach));
}

bool Enclosure::openDoors(std::vector<bool>& open) {
    const Level& level = m_problem.level;
    m_pickups.assign(level.pickupNames().size(), 0);
    for (const Thing& pickup : m_problem.neededPickups) {
        m_pickups[level.pickupIndexOf(level.surfaceOf(pickup).pickup)] += meets(pickup) ? 1 : 0;
    }
    const std::vector<bool> before = open;
    level.objects().forActors([&](int index, const Object& object) {
        const bool isLocked = object.isLockedDoor() && !object.isMarker();
        if ((isLocked ? level.isHeld(m_pickups, object.needs) : !object.opens.empty()) && meets(Thing::object(index))) {
            std::ranges::for_each(level.doorsOpenedBy(index), [&](int door) { open[door] = true; });
            if (isLocked) {
                open[level.doorOf(index)] = true;
            }
        }
    });
    return open != before;
}

std::optional<Obstruction> Enclosure::obstructionOf(std::size_t aim) const {
    if (!m_space) {
        return std::nullopt;
    }
    if (m_problem.aimThings.empty()) {
        const double reach = m_problem.isQuery() ? m_problem.contactReachOf(m_problem.body(m_problem.players[0])) : 0;
        return m_space->reaches(m_steps, m_problem.aims[aim].grown(reach + touchTolerance)) ? std::nullopt
                                                                                            : std::optional(m_by);
    }
    const Level& level = m_problem.level;
    const Thing& thing = m_problem.aimThings[aim];
    const Surface& surface = level.surfaceOf(thing);
    const bool isOnlyGoal = surface.pickup.empty() && !surface.checkpoint;
    if (!meets(thing)) {
        return m_by;
    }
    return isOnlyGoal && !level.isHeld(m_pickups, level.needsOf(thing)) ? std::optional(Obstruction::Needs)
                                                                        : std::nullopt;
}

} // namespace graze::core
