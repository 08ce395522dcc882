#include "analysis/solver/problem.h"

#include "analysis/zones.h"
#include "model/limits.h"
#include "sim/floors.h"

namespace graze::core {
namespace {

bool actsOnPlayers(const Object& object) {
    const Surface& surface = object.surface;
    return isHazard(surface) || surface.goal || surface.climbable || surface.speedFactor != 1 ||
           surface.friction != 1 || !object.opens.empty() || object.hasMechanics();
}

DoorRole roleOfSurface(const SearchProblem& problem, const Surface& surface) {
    if (surface.pickup.empty()) {
        return DoorRole::Passing;
    }
    if (problem.neededNames[problem.level.pickupIndexOf(surface.pickup)]) {
        return DoorRole::Progress;
    }
    const bool isIdle = surface == Surface{.solid = false, .pickup = surface.pickup};
    return isIdle && !problem.isQuery() && !problem.countsEverything ? DoorRole::Idle : DoorRole::Passing;
}

void findHints(SearchProblem& problem, bool takesHints) {
    for (const Body& body : problem.level.bodies()) {
        problem.hintsByBody.push_back(takesHints ? &hintsOf(body.source->motion) : &noHints);
    }
    problem.countsEverything = std::ranges::count(problem.hintsByBody, &noHints) > 0;
}

void sortBodies(SearchProblem& problem) {
    bool roamersMatter = problem.countsEverything || problem.isQuery() || problem.level.hasMechanics() ||
                         problem.level.scene().world.onDeath == OnDeath::Restart;
    for (int index = 0; index < std::ssize(problem.level.bodies()); ++index) {
        const Body& body = problem.body(index);
        const Surface& surface = body.source->surface;
        problem.hasMovingGround = problem.hasMovingGround || surface.climbable || surface.friction != 1;
        if (isPlayer(body.motion)) {
            problem.players.push_back(index);
        } else if (isMover(body.motion)) {
            problem.roamers.push_back(index);
            problem.hasSolidRoamers = problem.hasSolidRoamers || body.solid;
            roamersMatter = roamersMatter || body.solid || (!body.marker && actsOnPlayers(*body.source));
        } else if (isKinematic(body.motion)) {
            if (const double speed = typeOf(body.motion).waypoints(body.source->motion).speed; speed > 0) {
                problem.paths.push_back(index);
                problem.pathZones.push_back(zoneOf(problem.level, body.object));
                problem.slack = std::max(problem.slack, 1 + 2 * speed);
            } else {
                problem.hasStillPaths = true;
            }
        }
    }
    if (!roamersMatter) {
        problem.roamers.clear();
    }
}

void sortDoors(SearchProblem& problem) {
    const Level& level = problem.level;
    problem.neededNames.resize(level.pickupNames().size());
    std::vector<bool> isSwitched(level.doors().size());
    level.objects().forActors([&](int index, const Object& object) {
        for (const auto& need : object.isMarker() ? Counts() : object.needs) {
            problem.neededNames[level.pickupIndexOf(need.first)] = true;
        }
        std::ranges::for_each(level.doorsOpenedBy(index), [&](int door) { isSwitched[door] = true; });
    });
    const auto isNeeded = [&](const Surface& surface) {
        return !surface.pickup.empty() && problem.neededNames[level.pickupIndexOf(surface.pickup)];
    };
    problem.neededPickups = level.hasMechanics() ? thingsWith(level, isNeeded) : std::vector<Thing>();
    for (std::size_t door = 0; door < isSwitched.size(); ++door) {
        const int index = level.doors()[door];
        const Object& object = level.scene().objects[index];
        const bool isEnd = std::ranges::any_of(level.portals(), [&](const auto& own) { return own.second == index; });
        const DoorRole role = object.isMarker() ? DoorRole::Passing : roleOfSurface(problem, object.surface);
        const bool doesMore = object.isBody() || !object.opens.empty() || !object.leadsTo.empty() || isEnd;
        problem.doorRoles.push_back(isSwitched[door] || object.isLockedDoor() ? DoorRole::Progress
                                    : doesMore                                ? std::max(role, DoorRole::Passing)
                                                                              : role);
    }
}

void readTickConditions(SearchProblem& problem) {
    for (const Condition& condition : problem.target.query.tickConditions) {
        const double number = std::clamp(condition.number, 0.0, static_cast<double>(limits::ticks));
        const Comparison how = condition.comparison;
        problem.horizon = std::max(problem.horizon, static_cast<Tick>(number) + 1);
        if (how == Comparison::Equal || how == Comparison::Greater || how == Comparison::AtLeast) {
            problem.firstTick = std::max(problem.firstTick, static_cast<Tick>(number));
        }
        if (how == Comparison::Equal || how == Comparison::Less || how == Comparison::AtMost) {
            problem.lastTick = std::min(problem.lastTick, static_cast<Tick>(number));
        }
    }
}

void aimAt(SearchProblem& problem, std::span<const Thing> things) {
    const Level& level = problem.level;
    problem.aimsAreAll = std::ranges::none_of(things, [&](const Thing& thing) { return roams(level, thing); });
    for (const Thing& thing : things) {
        if (!thing.isObject() || !isPlayer(kindOf(level.scene().objects[thing.index].motion))) {
            problem.aims.push_back(zoneOf(level, thing));
            problem.aimThings.push_back(thing);
        }
    }
}

/// The objects whose ids a query asks for.
std::vector<Thing> thingsNamedIn(const Query& query, const Scene& scene) {
    std::vector<Thing> things;
    scene.objects.forEach([&](int index, const Object& object) {
        if (!object.isMarker() && std::ranges::any_of(query.conditions, [&](const Condition& own) {
                return own.field->type == QueryField::Type::Id && own.comparison == Comparison::Equal &&
                       own.pattern.matches(object.id);
            })) {
            things.push_back(Thing::object(index));
        }
    });
    return things;
}

bool asksForGoal(const Query& query) {
    return query.subject == Subject::Event && std::ranges::any_of(query.conditions, [](const Condition& own) {
               return own.field->name == "type" && own.comparison == Comparison::Equal &&
                      own.pattern.parts == std::vector<std::string>{"goal"};
           });
}

/// Those that its conditions on `b` leave.
std::vector<Thing> goalsFor(const Query& query, const Level& level) {
    std::vector<Thing> goals = thingsWith(level, &Surface::goal);
    std::erase_if(goals, [&](const Thing& goal) {
        return std::ranges::any_of(query.conditions, [&](const Condition& own) {
            return own.field->name == "b" && !own.holdsFor({.text = std::string(idOf(level.scene(), goal))});
        });
    });
    return goals;
}

/// The box that a query's conditions on `x` and `y` leave.
std::optional<Box> placeIn(const Query& query) {
    const Box anywhere = Box::at({}).grown(2 * limits::coordinate);
    Box box = anywhere;
    for (const Condition& own : query.conditions) {
        if ((own.field->name != "x" && own.field->name != "y") || own.comparison == Comparison::Unequal) {
            continue;
        }
        double Vec2::*const axis = own.field->name == "x" ? &Vec2::x : &Vec2::y;
        if (own.comparison != Comparison::Less && own.comparison != Comparison::AtMost) {
            box.min.*axis = std::max(box.min.*axis, own.number);
        }
        if (own.comparison != Comparison::Greater && own.comparison != Comparison::AtLeast) {
            box.max.*axis = std::min(box.max.*axis, own.number);
        }
    }
    return box == anywhere || box.empty() ? std::nullopt : std::optional(box);
}

/// Whether a query can only match when a player meets the objects that it names, as "pickup b=gem" does.
bool asksToMeet(const SearchProblem& problem) {
    const Query& query = problem.target.query;
    const auto isOfPlayers = [](const Condition& own) {
        const std::vector<std::string>& parts = own.pattern.parts;
        return own.field->name == "type" && own.comparison == Comparison::Equal && parts.size() == 1 &&
               (parts[0] == "pickup" || parts[0] == "checkpoint");
    };
    const auto namesObject = [&](const Condition& own) {
        return own.field->name == "b" && own.comparison == Comparison::Equal && own.pattern.isPlain() &&
               std::ranges::none_of(problem.level.scene().layers,
                                    [&](const Layer& l) { return own.pattern.matches(l.id); });
    };
    return query.subject == Subject::Event && std::ranges::any_of(query.conditions, isOfPlayers) &&
           std::ranges::any_of(query.conditions, namesObject);
}

void findAims(SearchProblem& problem) {
    const Target& target = problem.target;
    const Query& query = target.query;
    if (target.kind == Target::Kind::Place || target.kind == Target::Kind::Stand) {
        problem.aims = {target.place};
        problem.aimsAreAll = true;
    } else if (target.kind == Target::Kind::Things) {
        aimAt(problem, target.things);
    } else if (target.kind == Target::Kind::Everywhere || query.negated) {
        return;
    } else if (target.kind == Target::Kind::Goal || asksForGoal(query)) {
        aimAt(problem, goalsFor(query, problem.level));
    } else if (const std::optional<Box> place = placeIn(query)) {
        problem.aims = {*place};
    } else {
        aimAt(problem, thingsNamedIn(query, problem.level.scene()));
        problem.aimThings.clear();
        problem.aimsAreAll = problem.aimsAreAll && asksToMeet(problem);
    }
}

/// px beyond everything that a player may have use for. Infinite if its motion does not say.
double roomFor(const SearchProblem& problem, int player) {
    const Body& body = problem.body(player);
    const auto turningRoom = problem.hints(player).turningRoom;
    if (turningRoom == nullptr) {
        return infinity;
    }
    const double speed = length(problem.fastestOf(body));
    return 32 + (problem.level.hasConveyors() ? problem.slack : 0) + 2 * (speed + length(body.box.size())) +
           turningRoom(body.source->motion, speed, problem);
}

void findArena(SearchProblem& problem) {
    problem.extent = problem.level.scene().extent();
    for (const Box& zone : problem.pathZones) {
        problem.extent = problem.extent.joined(zone);
    }
    if (!problem.target.place.empty()) {
        problem.extent = problem.extent.joined(problem.target.place);
    }
    const Query& query = problem.target.query;
    const bool wandersOff = !problem.roamers.empty() && !problem.level.scene().world.bounds;
    const bool matchesAnywhere = problem.isQuery() && (query.negated || query.subject == Subject::Body ||
                                                       problem.horizon > 0 || problem.watchesOthers || placeIn(query));
    double room = 0;
    for (const int player : problem.players) {
        room = std::max(room, roomFor(problem, player));
    }
    if (!wandersOff && !matchesAnywhere && !problem.countsEverything && room < infinity && !problem.players.empty()) {
        problem.arena = problem.extent.grown(room);
    }
}

bool isAboutPlayer(const SearchProblem& problem) {
    return std::ranges::any_of(problem.target.query.conditions, [&](const Condition& own) {
        return (own.field->name == "id" || own.field->name == "a") && own.comparison == Comparison::Equal &&
               own.pattern.isPlain() && std::ranges::any_of(problem.players, [&](int player) {
                   return own.pattern.matches(problem.body(player).source->id);
               });
    });
}

} // namespace

SearchProblem::SearchProblem(const Level& source, const Target& wanted, bool takesHints)
    : LevelFacts{source}, target(wanted) {
    double conveyed = 0; // px a tick
    forSurfaces(level, [&](const Surface& surface) {
        const Vec2 spring = surface.spring.value_or(Vec2{});
        launchSpeed = std::max({launchSpeed, std::abs(spring.x), std::abs(spring.y), surface.stomp.value_or(0)});
        conveyed = std::max(conveyed, length(surface.conveyor.value_or(Vec2{})));
        hasGoal = hasGoal || surface.goal;
        hasLadders = hasLadders || surface.climbable;
        hasOneWays = hasOneWays || surface.climbable || (surface.solid && surface.oneWay);
        hasIce = hasIce || surface.friction != 1;
        hasDamage = hasDamage || surface.damage > 0;
        speedFactor = std::max(speedFactor, surface.speedFactor);
    });
    findHints(*this, takesHints);
    sortBodies(*this);
    sortDoors(*this);
    for (const int player : players) {
        const bool followsSlopes = standsOnFloors(body(player).motion);
        slack += conveyed + (followsSlopes ? FloorRule(body(player)).greatestDrop(conveyed) : 0);
    }
    if (isQuery()) {
        readTickConditions(*this);
        watchesAngles = target.query.text.find("angle") != std::string::npos;
        const bool othersShow = !roamers.empty() || (target.query.subject == Subject::Body && !paths.empty());
        watchesOthers = othersShow && !isAboutPlayer(*this);
    }
    const bool linkMoves = std::ranges::any_of(
        players, [&](int player) { return body(player).link >= 0 && level.bodyOf(body(player).link) >= 0; });
    needsEveryPath = countsEverything || watchesOthers || linkMoves || !roamers.empty();
    findAims(*this);
    findArena(*this);
}

DoorRole SearchProblem::roleOf(const Thing& thing) const {
    return thing.isObject() ? doorRoles[level.doorOf(thing.index)] : roleOfSurface(*this, level.surfaceOf(thing));
}

Vec2 SearchProblem::fastestOf(const Body& player) const {
    const Vec2 own = topSpeedOf(level, player, speedFactor);
    return {std::max(own.x, launchSpeed), std::max(own.y, launchSpeed)};
}

std::pair<Vec2, double> nearestIn(const Box& box, const Box& from) {
    const Vec2 centre = from.centre();
    const Vec2 gap{std::max({0.0, box.min.x - from.max.x, from.min.x - box.max.x}),
                   std::max({0.0, box.min.y - from.max.y, from.min.y - box.max.y})};
    return {{std::clamp(centre.x, box.min.x, box.max.x), std::clamp(centre.y, box.min.y, box.max.y)}, length(gap)};
}

} // namespace graze::core
