#include "analysis/solver/free_space.h"

#include "analysis/zones.h"

#include <utility>

namespace graze::core {
namespace {

/// The area that the player covers from every place in a grid cell of `side` px, relative to the cell's middle.
/// None if the player is too small to have one.
std::optional<Convex> commonCore(const Body& body, double side) {
    const Convex shape = body.shapeAt({});
    const Convex core = shape.radius > 0 ? Convex::box(shape.core, shape.radius - side * 0.70711)
                                         : Convex::box(shape.core.grown(-side / 2));
    return core.radius >= 0 && !core.core.empty() ? std::optional(core) : std::nullopt;
}

/// The box round the part of `piece` between two heights. That of a whole slanted sliver would be nearly empty.
Box sliceOf(const Convex& piece, double top, double bottom) {
    Box slice = piece.corners.empty() ? piece.core : Box{};
    top -= piece.radius;
    bottom += piece.radius;
    for (std::size_t i = 0; i < piece.corners.size(); ++i) {
        const Vec2 a = piece.origin + piece.corners[i];
        const Vec2 b = piece.origin + piece.corners[(i + 1) % piece.corners.size()];
        if (std::max(a.y, b.y) >= top && std::min(a.y, b.y) <= bottom) {
            for (const Vec2 end : {a, b}) {
                const double y = std::clamp(end.y, top, bottom);
                slice = slice.joined(Box::at(y == end.y ? end : a + (b - a) * ((y - a.y) / (b.y - a.y))));
            }
        }
    }
    return slice.grown(piece.radius);
}

/// All of the level that the player could be in, with a free way round the outside.
Box areaOf(const SearchProblem& problem, const Box& reach) {
    const double margin = length(reach.size()) + length(reach.centre());
    Box area = problem.extent.grown(margin);
    const World& world = problem.level.scene().world;
    if (world.bounds &&
        std::ranges::all_of(allSides, [&](Side side) { return world.hasEdge(side, EdgeKind::Solid); })) {
        area = area.clippedTo(world.bounds->box().grown(margin));
    }
    return area;
}

} // namespace

FreeSpace::FreeSpace(const SearchProblem& problem, int player, double side, double mostCells, bool hazardsBlock,
                     const GoesOn& goesOn)
    : m_reach(problem.body(player).box), m_doorCells(problem.level.doors().size()) {
    const Body& body = problem.body(player);
    if (body.source->hurtbox) {
        m_reach = m_reach.joined(body.source->hurtbox->box());
    }
    m_area = areaOf(problem, m_reach);
    const Vec2 size = m_area.size();
    m_side = std::max({side, std::sqrt(size.x * size.y / mostCells), 8 * (size.x + size.y) / mostCells});
    m_area = m_area.grown(2 * m_side);
    m_columns = static_cast<int>(m_area.size().x / m_side) + 1;
    m_rows = static_cast<int>(m_area.size().y / m_side) + 1;
    m_blocked.resize(static_cast<std::size_t>(m_columns) * m_rows);
    const std::optional<Convex> core = commonCore(body, m_side);
    if (!core || isOnRails(body.motion)) {
        return;
    }
    std::vector<bool> ofDoor(m_doorCells.empty() ? 0 : m_blocked.size());
    problem.level.forStill(m_area, [&](const Obstacle& obstacle) {
        const Surface& surface = *obstacle.surface;
        const bool blocks = surface.solid ? !surface.oneWay : hazardsBlock && surface.deadly;
        if (!blocks || problem.level.tags().keepsApart(body.object, obstacle.thing)) {
            return;
        }
        const int door = obstacle.thing.isObject() ? problem.level.doorOf(obstacle.thing.index) : -1;
        obstacle.shape.forPieces(m_area, [&](const Convex& piece) {
            if (goesOn()) {
                door < 0 ? block(*core, piece, m_blocked, nullptr) : block(*core, piece, ofDoor, &m_doorCells[door]);
            }
        });
        if (door >= 0) {
            std::ranges::for_each(m_doorCells[door], [&](std::size_t cell) { ofDoor[cell] = false; });
        }
    });
}

template <class Visit>
void FreeSpace::forCells(const Box& places, Visit visit) const {
    if (!places.meets(m_area)) {
        return;
    }
    const std::size_t first = cellAt(places.min);
    const std::size_t last = cellAt(places.max);
    for (std::size_t row = first / m_columns; row <= last / m_columns; ++row) {
        for (std::size_t column = first % m_columns; column <= last % m_columns; ++column) {
            visit(row * m_columns + column,
                  m_area.min + Vec2{static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5} * m_side);
        }
    }
}

std::size_t FreeSpace::cellAt(Vec2 at) const {
    const Vec2 place = (at - m_area.min) / m_side;
    return static_cast<std::size_t>(std::clamp(place.y, 0.0, m_rows - 1.0)) * m_columns +
           static_cast<std::size_t>(std::clamp(place.x, 0.0, m_columns - 1.0));
}

/// Those that it newly marks in `blocked` are added to `cells`, unless that is null.
void FreeSpace::block(const Convex& core, const Convex& piece, std::vector<bool>& blocked,
                      std::vector<std::size_t>* cells) const {
    const Box own = core.bounds();
    const Box box = piece.bounds();
    const Box leftColumn{{m_area.min.x, box.min.y - own.max.y}, {m_area.min.x, box.max.y - own.min.y}};
    forCells(leftColumn, [&](std::size_t, Vec2 row) {
        const Box slice = sliceOf(piece, row.y + own.min.y, row.y + own.max.y);
        forCells({{slice.min.x - own.max.x, row.y}, {slice.max.x - own.min.x, row.y}},
                 [&](std::size_t cell, Vec2 middle) {
                     if (!blocked[cell] && overlaps(core.movedBy(middle), piece)) {
                         blocked[cell] = true;
                         if (cells != nullptr) {
                             cells->push_back(cell);
                         }
                     }
                 });
    });
}

std::vector<int> FreeSpace::spread(std::vector<std::size_t> queue, const std::vector<bool>& open) const {
    std::vector<bool> closed = m_blocked;
    for (std::size_t door = 0; door < open.size(); ++door) {
        for (const std::size_t cell : m_doorCells[door]) {
            closed[cell] = closed[cell] || !open[door];
        }
    }
    std::vector<int> steps(closed.size(), unreachable);
    const auto enter = [&](std::size_t cell, int count) {
        if (!closed[cell]) {
            closed[cell] = true;
            steps[cell] = count;
            queue.push_back(cell);
        }
    };
    for (const std::size_t cell : std::exchange(queue, {})) {
        enter(cell, 0);
    }
    const auto columns = static_cast<std::size_t>(m_columns);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::size_t cell = queue[next];
        const std::size_t column = cell % columns;
        enter(column > 0 ? cell - 1 : cell, steps[cell] + 1);
        enter(column + 1 < columns ? cell + 1 : cell, steps[cell] + 1);
        enter(cell >= columns ? cell - columns : cell, steps[cell] + 1);
        enter(cell + columns < steps.size() ? cell + columns : cell, steps[cell] + 1);
    }
    return steps;
}

std::vector<int> FreeSpace::stepsTo(std::span<const Box> boxes, const std::vector<bool>& open) const {
    std::vector<std::size_t> seeds;
    for (const Box& box : boxes) {
        forCells(placesMeeting(box.grown(touchTolerance)), [&](std::size_t cell, Vec2) { seeds.push_back(cell); });
    }
    return spread(std::move(seeds), open);
}

std::vector<int> FreeSpace::stepsFrom(Vec2 at, const std::vector<bool>& open) const {
    return spread({cellAt(at)}, open);
}

bool FreeSpace::reaches(const std::vector<int>& steps, const Box& box) const {
    bool found = false;
    forCells(placesMeeting(box), [&](std::size_t cell, Vec2) { found = found || steps[cell] != unreachable; });
    return found;
}

bool respectsWalls(const SearchProblem& problem, int player) {
    if (problem.countsEverything || problem.hints(player).topSpeed == nullptr) {
        return false;
    }
    const Body& body = problem.body(player);
    bool pushed = false;
    bool crowded = false;
    bool inside = false;
    const Convex start = body.shapeAt(body.source->shape.at);
    for (const Body& other : problem.level.bodies()) {
        if (&other != &body && other.solid) {
            (isKinematic(other.motion) ? pushed : crowded) = true;
            inside = inside || overlaps(start, Placed{other.hull, other.source->shape.at});
        }
    }
    problem.level.forStill(start.bounds(), [&](const Obstacle& obstacle) {
        inside = inside || (obstacle.surface->solid && !obstacle.surface->oneWay && overlaps(start, obstacle.shape));
    });
    if (inside || (pushed && crowded) || body.marker) {
        return false;
    }
    const Vec2 speed = topSpeedOf(problem.level, body, problem.speedFactor);
    const Vec2 size = start.core.size();
    const bool shortSteps =
        body.method == Method::Pixel ? std::min(size.x, size.y) >= 1 : speed.x <= size.x && speed.y <= size.y;
    return body.method == Method::Swept || (body.method != Method::Overlap && shortSteps && !pushed);
}

bool isWalledOff(const SearchProblem& problem, const GoesOn& goesOn) {
    if (!problem.aimsAreAll || problem.players.size() != 1 || !respectsWalls(problem, problem.players[0])) {
        return false;
    }
    const Level& level = problem.level;
    const Body& body = problem.body(problem.players[0]);
    const bool swept = body.method == Method::Swept;
    const FreeSpace space(problem, problem.players[0], 0.4, 2e6, swept && !body.source->hurtbox && !problem.isQuery(),
                          goesOn);
    // A method that is not swept stops short of a solid, so it makes contact from up to a whole step away.
    const double reach = 2 * touchTolerance + (swept ? 0 : 1 + length(topSpeedOf(level, body, problem.speedFactor)));
    const auto meets = [&](const std::vector<int>& steps, const Box& box, bool solid) {
        return space.reaches(steps, box.grown(solid ? reach : touchTolerance));
    };
    bool solidGoal = false;
    forSurfaces(level, [&](const Surface& surface) { solidGoal = solidGoal || (surface.goal && surface.solid); });
    std::vector<bool> open(level.doors().size());
    for (bool opened = true; opened;) {
        opened = false;
        const std::vector<int> steps = space.stepsFrom(body.source->shape.at, open);
        if (!goesOn() ||
            std::ranges::any_of(problem.aims, [&](const Box& aim) { return meets(steps, aim, solidGoal); })) {
            return false;
        }
        level.objects().forActors([&](int index, const Object& object) {
            const bool roams = object.isBody() && !isKinematic(kindOf(object.motion));
            if (!object.opens.empty() && (roams || meets(steps, zoneOf(level, index), object.surface.solid))) {
                for (const int door : level.doorsOpenedBy(index)) {
                    opened = opened || !open[door];
                    open[door] = true;
                }
            }
        });
    }
    return true;
}

} // namespace graze::core
