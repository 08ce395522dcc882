#include "analysis/solver/free_space.h"

#include "analysis/zones.h"
#include "sim/arrivals.h"

#include <map>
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
    linkPortals(problem, body);
    const std::optional<Convex> core = commonCore(body, m_side);
    if (!core || isOnRails(body.motion)) {
        return;
    }
    std::vector<bool> ofDoor(m_doorCells.empty() ? 0 : m_blocked.size());
    problem.level.forStill(m_area, [&](const Obstacle& obstacle) {
        const Surface& surface = *obstacle.surface;
        const bool blocks = surface.solid ? !surface.oneWay : hazardsBlock && surface.deadly;
        if (!blocks || (obstacle.thing.isCell() && surface.canVanish()) ||
            problem.level.tags().keepsApart(body.object, obstacle.thing)) {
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

void FreeSpace::linkPortals(const SearchProblem& problem, const Body& body) {
    const Level& level = problem.level;
    for (const auto& [portal, end] : level.portals()) {
        const std::size_t arrival = cellAt(placeOnBottom(body, level.boundsOf(Thing::object(end))));
        forCells(placesMeeting(zoneOf(level, portal).grown(problem.contactReachOf(body))), [&](std::size_t cell, Vec2) {
            m_portals.emplace(cell, arrival);
            m_portalsBack.emplace(arrival, cell);
        });
    }
}

std::vector<bool> FreeSpace::closedCells(const std::vector<bool>& open) const {
    std::vector<bool> closed = m_blocked;
    for (std::size_t door = 0; door < open.size(); ++door) {
        for (const std::size_t cell : m_doorCells[door]) {
            closed[cell] = closed[cell] || !open[door];
        }
    }
    return closed;
}

template <class Visit>
void FreeSpace::forNext(std::size_t cell, const Links& links, Visit visit) const {
    const auto columns = static_cast<std::size_t>(m_columns);
    const std::size_t column = cell % columns;
    visit(column > 0 ? cell - 1 : cell, false);
    visit(column + 1 < columns ? cell + 1 : cell, false);
    visit(cell >= columns ? cell - columns : cell, true);
    visit(cell + columns < m_blocked.size() ? cell + columns : cell, false);
    if (!links.empty()) {
        const auto [first, last] = links.equal_range(cell);
        std::for_each(first, last, [&](const auto& link) { visit(link.second, false); });
    }
}

std::vector<int> FreeSpace::spread(std::vector<std::size_t> queue, const std::vector<bool>& open,
                                   const Links& links) const {
    std::vector<bool> closed = closedCells(open);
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
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const int count = steps[queue[next]] + 1;
        forNext(queue[next], links, [&](std::size_t cell, bool) { enter(cell, count); });
    }
    return steps;
}

std::vector<int> FreeSpace::climbFrom(Vec2 at, const std::vector<bool>& open, std::span<const Boost> boosts) const {
    const int most = m_rows; // It stands for no limit.
    std::vector<int> given(m_blocked.size());
    for (const Boost& boost : boosts) {
        const auto rows = static_cast<int>(std::min<double>(std::ceil(boost.rise / m_side), most));
        forCells(boost.places, [&](std::size_t cell, Vec2) { given[cell] = std::max(given[cell], rows); });
    }
    const std::vector<bool> closed = closedCells(open);
    std::vector<int> left(closed.size(), -1); // Rows that it can still rise by.
    std::map<int, std::vector<std::size_t>, std::greater<>> waiting;
    const auto enter = [&](std::size_t cell, int rows) {
        if (rows >= 0 && !closed[cell] && std::max(rows, given[cell]) > left[cell]) {
            left[cell] = std::max(rows, given[cell]);
            waiting[left[cell]].push_back(cell);
        }
    };
    enter(cellAt(at), 0);
    while (!waiting.empty()) {
        const auto batch = waiting.extract(waiting.begin());
        const int rows = batch.key();
        for (const std::size_t cell : batch.mapped()) {
            if (left[cell] == rows) {
                forNext(cell, m_portals,
                        [&](std::size_t next, bool rises) { enter(next, rows - (rises && rows < most ? 1 : 0)); });
            }
        }
    }
    std::ranges::transform(left, left.begin(), [](int rows) { return rows >= 0 ? 0 : unreachable; });
    return left;
}

std::vector<int> FreeSpace::stepsTo(std::span<const Box> boxes, const std::vector<bool>& open) const {
    std::vector<std::size_t> seeds;
    for (const Box& box : boxes) {
        forCells(placesMeeting(box.grown(touchTolerance)), [&](std::size_t cell, Vec2) { seeds.push_back(cell); });
    }
    return spread(std::move(seeds), open, m_portalsBack);
}

std::vector<int> FreeSpace::stepsFrom(Vec2 at, const std::vector<bool>& open) const {
    return spread({cellAt(at)}, open, m_portals);
}

bool FreeSpace::reaches(const std::vector<int>& steps, const Box& box) const {
    bool found = false;
    forCells(placesMeeting(box), [&](std::size_t cell, Vec2) { found = found || steps[cell] != unreachable; });
    return found;
}

} // namespace graze::core
