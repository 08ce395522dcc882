#include "analysis/solver/puzzle.h"

#include "analysis/zones.h"
#include "model/limits.h"

namespace graze::core {
namespace {

bool actsOnPlayers(const Object& object) {
    const Surface& surface = object.surface;
    return isHazard(surface) || surface.goal || surface.climbable || surface.speedFactor != 1 ||
           surface.friction != 1 || !object.opens.empty();
}

void sortBodies(Puzzle& puzzle) {
    bool bouncersMatter = puzzle.isQuery() || puzzle.level.scene().world.onDeath == OnDeath::Restart;
    for (int index = 0; index < std::ssize(puzzle.level.bodies()); ++index) {
        const Body& body = puzzle.body(index);
        const Surface& surface = body.source->surface;
        puzzle.hasMovingGround = puzzle.hasMovingGround || surface.climbable || surface.friction != 1;
        if (isPlayer(body.motion)) {
            puzzle.players.push_back(index);
        } else if (body.motion == MotionKind::Recycle) {
            puzzle.spikes.push_back(index);
        } else if (body.motion == MotionKind::Bounce) {
            puzzle.bouncers.push_back(index);
            bouncersMatter = bouncersMatter || body.solid || (!body.marker && actsOnPlayers(*body.source));
        } else if (const double speed = std::get<Path>(body.source->motion).speed; speed > 0) {
            puzzle.paths.push_back(index);
            puzzle.pathZones.push_back(zoneOf(puzzle.level, body.object));
            puzzle.slack = std::max(puzzle.slack, 1 + 2 * speed);
        }
    }
    if (!bouncersMatter) {
        puzzle.bouncers.clear();
    }
}

void readTickConditions(Puzzle& puzzle) {
    for (const Condition& condition : puzzle.target.query.tickConditions) {
        const double number = std::clamp(condition.number, 0.0, static_cast<double>(limits::ticks));
        const Comparison how = condition.comparison;
        puzzle.horizon = std::max(puzzle.horizon, static_cast<Tick>(number) + 1);
        if (how == Comparison::Equal || how == Comparison::Greater || how == Comparison::AtLeast) {
            puzzle.firstTick = std::max(puzzle.firstTick, static_cast<Tick>(number));
        }
        if (how == Comparison::Equal || how == Comparison::Less || how == Comparison::AtMost) {
            puzzle.lastTick = std::min(puzzle.lastTick, static_cast<Tick>(number));
        }
    }
}

/// Aims at the objects and cells that `accepts(surface, id)` takes. False if one of them goes where it likes.
template <class Accepts>
bool aimAt(Puzzle& puzzle, Accepts accepts) {
    const Scene& scene = puzzle.level.scene();
    bool settled = true;
    scene.objects.forEach([&](int index, const Object& object) {
        if (!object.isMarker() && accepts(object.surface, object.id)) {
            settled = settled && (!object.isBody() || kindOf(object.motion) == MotionKind::Path);
            if (!isPlayer(kindOf(object.motion))) {
                puzzle.aims.push_back(zoneOf(puzzle.level, index));
            }
        }
    });
    for (int index = 0; index < std::ssize(scene.layers); ++index) {
        const Layer& layer = scene.layers[index];
        layer.cells.forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
            const TileSet::Tile& tile = puzzle.level.tilesOf(index)[glyph];
            if (accepts(tile.type.surface, std::string_view())) {
                puzzle.aims.push_back(tile.hull.bounds().movedBy(layer.placeOf(cell)));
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

void findAims(Puzzle& puzzle) {
    const Target& target = puzzle.target;
    const Query& query = target.query;
    if (target.kind == Target::Kind::Place || target.kind == Target::Kind::Stand) {
        puzzle.aims = {target.place};
        puzzle.aimsAreAll = true;
    } else if (target.kind == Target::Kind::Everywhere || query.negated) {
        return;
    } else if (target.kind == Target::Kind::Goal || asksForGoal(query)) {
        puzzle.aimsAreAll = aimAt(puzzle, [](const Surface& surface, std::string_view) { return surface.goal; });
    } else if (const std::optional<Box> place = placeIn(query)) {
        puzzle.aims = {*place};
    } else {
        aimAt(puzzle, [&](const Surface&, std::string_view id) {
            return !id.empty() && std::ranges::any_of(query.conditions, [&](const Condition& own) {
                return own.field->type == QueryField::Type::Id && own.comparison == Comparison::Equal &&
                       own.pattern.matches(id);
            });
        });
    }
}

/// px beyond everything that a player may have use for: to turn round, to take a run-up, or to jump back from.
double roomFor(const Puzzle& puzzle, const Body& body) {
    const double speed = length(topSpeedOf(puzzle.level, body, puzzle.speedFactor));
    const auto toStop = [](double from, std::optional<double> rate) {
        return rate && *rate > 0 ? from * from / (2 * *rate) + from : 0;
    };
    double room = 32 + 2 * (speed + length(body.hull->bounds().size()));
    if (const auto* walk = std::get_if<Walk>(&body.source->motion)) {
        room += 2 * toStop(speed, walk->accel);
    } else if (const auto* platformer = std::get_if<Platformer>(&body.source->motion)) {
        const double run = platformer->speed * puzzle.speedFactor;
        room += 2 * std::max(toStop(run, platformer->accel), toStop(run, platformer->airAccel));
        for (const double jump : platformer->jumps) {
            room += toStop(jump, platformer->gravity);
        }
    }
    return room;
}

void findArena(Puzzle& puzzle) {
    puzzle.extent = puzzle.level.scene().extent();
    for (const Box& zone : puzzle.pathZones) {
        puzzle.extent = puzzle.extent.joined(zone);
    }
    if (!puzzle.target.place.empty()) {
        puzzle.extent = puzzle.extent.joined(puzzle.target.place);
    }
    const Query& query = puzzle.target.query;
    const bool wandersOff = !puzzle.bouncers.empty() && !puzzle.level.scene().world.bounds;
    const bool matchesAnywhere = puzzle.isQuery() && (query.negated || query.subject == Subject::Body ||
                                                      puzzle.horizon > 0 || puzzle.watchesOthers || placeIn(query));
    const bool orbits = std::ranges::count(puzzle.level.bodies(), MotionKind::Orbit, &Body::motion) > 0;
    if (!wandersOff && !matchesAnywhere && !orbits && !puzzle.players.empty()) {
        double room = 0;
        for (const int player : puzzle.players) {
            room = std::max(room, roomFor(puzzle, puzzle.body(player)));
        }
        puzzle.arena = puzzle.extent.grown(room);
    }
}

bool isAboutPlayer(const Puzzle& puzzle) {
    return std::ranges::any_of(puzzle.target.query.conditions, [&](const Condition& own) {
        return (own.field->name == "id" || own.field->name == "a") && own.comparison == Comparison::Equal &&
               own.pattern.isPlain() && std::ranges::any_of(puzzle.players, [&](int player) {
                   return own.pattern.matches(puzzle.body(player).source->id);
               });
    });
}

} // namespace

Puzzle::Puzzle(const Level& source, const Target& wanted) : level(source), target(wanted) {
    forSurfaces(level, [&](const Surface& surface) {
        hasGoal = hasGoal || surface.goal;
        hasLadders = hasLadders || surface.climbable;
        hasOneWays = hasOneWays || surface.climbable || (surface.solid && surface.oneWay);
        hasIce = hasIce || surface.friction != 1;
        hasDamage = hasDamage || surface.damage > 0;
        speedFactor = std::max(speedFactor, surface.speedFactor);
    });
    sortBodies(*this);
    if (isQuery()) {
        readTickConditions(*this);
        const bool othersShow = !bouncers.empty() || (target.query.subject == Subject::Body && !paths.empty());
        watchesOthers = othersShow && !isAboutPlayer(*this);
    }
    const bool planetMoves = std::ranges::any_of(players, [&](int player) {
        return body(player).motion == MotionKind::Orbit && level.bodyOf(body(player).link) >= 0;
    });
    needsEveryPath = watchesOthers || planetMoves || !bouncers.empty();
    findAims(*this);
    findArena(*this);
}

bool Puzzle::isByPath(const State& state, int index) const {
    const Box box = boxOf(state, index).grown(slack);
    return std::ranges::any_of(pathZones, [&](const Box& zone) { return zone.meets(box); });
}

std::pair<Vec2, double> nearestIn(const Box& box, const Box& from) {
    const Vec2 centre = from.centre();
    const Vec2 gap{std::max({0.0, box.min.x - from.max.x, from.min.x - box.max.x}),
                   std::max({0.0, box.min.y - from.max.y, from.min.y - box.max.y})};
    return {{std::clamp(centre.x, box.min.x, box.max.x), std::clamp(centre.y, box.min.y, box.max.y)}, length(gap)};
}

} // namespace graze::core
