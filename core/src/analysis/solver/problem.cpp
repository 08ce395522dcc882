#include "analysis/solver/problem.h"

#include "analysis/zones.h"
#include "model/limits.h"

namespace graze::core {
namespace {

bool actsOnPlayers(const Object& object) {
    const Surface& surface = object.surface;
    return isHazard(surface) || surface.goal || surface.climbable || surface.speedFactor != 1 ||
           surface.friction != 1 || !object.opens.empty();
}

void findHints(SearchProblem& problem, bool takesHints) {
    for (const Body& body : problem.level.bodies()) {
        problem.hintsByBody.push_back(takesHints ? &hintsOf(body.source->motion) : &noHints);
    }
    problem.countsEverything = std::ranges::count(problem.hintsByBody, &noHints) > 0;
}

void sortBodies(SearchProblem& problem) {
    bool roamersMatter =
        problem.countsEverything || problem.isQuery() || problem.level.scene().world.onDeath == OnDeath::Restart;
    for (int index = 0; index < std::ssize(problem.level.bodies()); ++index) {
        const Body& body = problem.body(index);
        const Surface& surface = body.source->surface;
        problem.hasMovingGround = problem.hasMovingGround || surface.climbable || surface.friction != 1;
        if (isPlayer(body.motion)) {
            problem.players.push_back(index);
        } else if (isMover(body.motion)) {
            problem.roamers.push_back(index);
            roamersMatter = roamersMatter || body.solid || (!body.marker && actsOnPlayers(*body.source));
        } else if (isKinematic(body.motion)) {
            if (const double speed = typeOf(body.motion).waypoints(body.source->motion).speed; speed > 0) {
                problem.paths.push_back(index);
                problem.pathZones.push_back(zoneOf(problem.level, body.object));
                problem.slack = std::max(problem.slack, 1 + 2 * speed);
            }
        }
    }
    if (!roamersMatter) {
        problem.roamers.clear();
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

/// Aims at the objects and cells that `accepts(surface, id)` takes. False if one of them goes where it likes.
template <class Accepts>
bool aimAt(SearchProblem& problem, Accepts accepts) {
    const Scene& scene = problem.level.scene();
    bool settled = true;
    scene.objects.forEach([&](int index, const Object& object) {
        if (!object.isMarker() && accepts(object.surface, object.id)) {
            settled = settled && (!object.isBody() || isKinematic(kindOf(object.motion)));
            if (!isPlayer(kindOf(object.motion))) {
                problem.aims.push_back(zoneOf(problem.level, index));
            }
        }
    });
    for (int index = 0; index < std::ssize(scene.layers); ++index) {
        const Layer& layer = scene.layers[index];
        layer.cells.forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
            const TileSet::Tile& tile = problem.level.tilesOf(index)[glyph];
            if (accepts(tile.type.surface, std::string_view())) {
                problem.aims.push_back(tile.hull.bounds().movedBy(layer.placeOf(cell)));
            }
        });
    }
    return settled;
}

bool asksForGoal(const Query& query) {
    return query.subject == Subject::Event && std::ranges::any_of(query.conditions, [](const Condition& own) {
               return own.field->name == "type" && own.comparison == Comparison::Equal &&
                      own.pattern.parts == std::vector<std::string>{"goal"};
           });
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

void findAims(SearchProblem& problem) {
    const Target& target = problem.target;
    const Query& query = target.query;
    if (target.kind == Target::Kind::Place || target.kind == Target::Kind::Stand) {
        problem.aims = {target.place};
        problem.aimsAreAll = true;
    } else if (target.kind == Target::Kind::Everywhere || query.negated) {
        return;
    } else if (target.kind == Target::Kind::Goal || asksForGoal(query)) {
        problem.aimsAreAll = aimAt(problem, [](const Surface& surface, std::string_view) { return surface.goal; });
    } else if (const std::optional<Box> place = placeIn(query)) {
        problem.aims = {*place};
    } else {
        aimAt(problem, [&](const Surface&, std::string_view id) {
            return !id.empty() && std::ranges::any_of(query.conditions, [&](const Condition& own) {
                return own.field->type == QueryField::Type::Id && own.comparison == Comparison::Equal &&
                       own.pattern.matches(id);
            });
        });
    }
}

/// px beyond everything that a player may have use for. Infinite if its motion does not say.
double roomFor(const SearchProblem& problem, int player) {
    const Body& body = problem.body(player);
    const auto turningRoom = problem.hints(player).turningRoom;
    if (turningRoom == nullptr) {
        return infinity;
    }
    const double speed = length(topSpeedOf(problem.level, body, problem.speedFactor));
    return 32 + 2 * (speed + length(body.box.size())) + turningRoom(body.source->motion, speed, problem.speedFactor);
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
    forSurfaces(level, [&](const Surface& surface) {
        hasGoal = hasGoal || surface.goal;
        hasLadders = hasLadders || surface.climbable;
        hasOneWays = hasOneWays || surface.climbable || (surface.solid && surface.oneWay);
        hasIce = hasIce || surface.friction != 1;
        hasDamage = hasDamage || surface.damage > 0;
        speedFactor = std::max(speedFactor, surface.speedFactor);
    });
    findHints(*this, takesHints);
    sortBodies(*this);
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

std::pair<Vec2, double> nearestIn(const Box& box, const Box& from) {
    const Vec2 centre = from.centre();
    const Vec2 gap{std::max({0.0, box.min.x - from.max.x, from.min.x - box.max.x}),
                   std::max({0.0, box.min.y - from.max.y, from.min.y - box.max.y})};
    return {{std::clamp(centre.x, box.min.x, box.max.x), std::clamp(centre.y, box.min.y, box.max.y)}, length(gap)};
}

} // namespace graze::core
