#include "formats/outlines/tracing.h"

#include "formats/outlines/disjoint_sets.h"

#include <utility>

namespace graze::core {
namespace {

struct RunRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Calls `visit(above, below)` for each line between rows that has runs on either side.
template <class Visit>
void forGridLines(std::span<const SquareRun> runs, Visit visit) {
    RunRange above;
    while (above.end < runs.size()) {
        RunRange below{above.end, above.end};
        while (below.end < runs.size() && runs[below.end].row == runs[below.first].row) {
            ++below.end;
        }
        if (above.first < above.end && runs[above.first].row + 1 < runs[below.first].row) {
            visit(std::exchange(above, {}), RunRange{});
        }
        visit(std::exchange(above, below), below);
    }
    visit(above, RunRange{});
}

/// Each run has two upright sides: the left, numbered twice its index, leads up, and the right leads down.
class Tracer {
public:
    Tracer(std::span<const SquareRun> runs, Joining joining)
        : m_runs(runs), m_joining(joining), m_groups(joinedRuns(runs, joining)), m_sides(2 * runs.size()) {
        forGridLines(runs, [this](RunRange above, RunRange below) { linkAlong(above, below); });
    }

    std::vector<Region> regions() {
        std::vector<Region> all;
        std::vector<std::size_t> places(m_runs.size());
        for (std::size_t side = 0; side < m_sides.size(); ++side) {
            if (m_sides[side].isTaken) {
                continue;
            }
            if (const std::size_t group = m_groups[side / 2]; side == 2 * group) { // Its first side is on the outline.
                places[group] = all.size();
                all.push_back({ringFrom(side)});
            } else {
                all[places[group]].holes.push_back(ringFrom(side));
            }
        }
        return all;
    }

private:
    struct Side {
        std::size_t next = 0;
        bool widensAtTop = false; ///< To make a neck; likewise below.
        bool widensAtBottom = false;
        bool isTaken = false;
    };

    struct End {
        std::size_t side = 0;
        bool isAbove = false;

        [[nodiscard]] bool arrives() const { return isAbove == (side % 2 == 1); }
    };

    [[nodiscard]] int columnOf(std::size_t side) const {
        return side % 2 == 0 ? m_runs[side / 2].from : m_runs[side / 2].to;
    }

    /// Where two squares meet at a corner, they are taken to overlap a little if they are to be joined there.
    bool comesFirst(std::size_t upper, std::size_t lower) {
        if (columnOf(upper) != columnOf(lower) || upper % 2 == lower % 2) {
            return columnOf(upper) < columnOf(lower);
        }
        const bool joins = m_groups[upper / 2] == m_groups[lower / 2];
        m_sides[upper].widensAtBottom = m_sides[lower].widensAtTop = m_joining == Joining::ByCorners;
        return joins == (upper % 2 == 0);
    }

    /// The ends of the sides on one line, taken from the left in pairs, are those of its level edges.
    void linkAlong(RunRange above, RunRange below) {
        std::optional<End> open;
        for (std::size_t upper = 2 * above.first, lower = 2 * below.first;
             upper < 2 * above.end || lower < 2 * below.end;) {
            const bool isAbove = lower == 2 * below.end || (upper < 2 * above.end && comesFirst(upper, lower));
            const End end{isAbove ? upper++ : lower++, isAbove};
            if (!open) {
                open = end;
                continue;
            }
            m_sides[end.arrives() ? end.side : open->side].next = end.arrives() ? open->side : end.side;
            open.reset();
        }
    }

    Polygon ringFrom(std::size_t side) {
        constexpr double halfNeck = 1.0 / 64;
        Polygon ring;
        for (; !std::exchange(m_sides[side].isTaken, true); side = m_sides[side].next) {
            const bool isLeft = side % 2 == 0;
            const double out = isLeft ? -halfNeck : halfNeck;
            const int row = m_runs[side / 2].row;
            const Vec2 top{columnOf(side) + (m_sides[side].widensAtTop ? out : 0), 1.0 * row};
            const Vec2 bottom{columnOf(side) + (m_sides[side].widensAtBottom ? out : 0), top.y + 1};
            ring.insert(ring.end(), {isLeft ? bottom : top, isLeft ? top : bottom});
        }
        return withCornersOnly(ring);
    }

    std::span<const SquareRun> m_runs;
    Joining m_joining;
    std::vector<std::size_t> m_groups;
    std::vector<Side> m_sides;
};

} // namespace

std::vector<std::size_t> joinedRuns(std::span<const SquareRun> runs, Joining joining) {
    DisjointSets sets(runs.size());
    const int least = joining == Joining::BySides ? 1 : 0; // Squares that they must have side by side.
    forGridLines(runs, [&](RunRange above, RunRange below) {
        for (std::size_t upper = above.first, lower = below.first; upper < above.end && lower < below.end;) {
            if (std::min(runs[upper].to, runs[lower].to) - std::max(runs[upper].from, runs[lower].from) >= least) {
                sets.join(upper, lower);
            }
            ++(runs[upper].to < runs[lower].to ? upper : lower);
        }
    });
    return std::move(sets).firsts();
}

std::vector<Region> regionsOf(std::span<const SquareRun> runs, Joining joining) {
    return Tracer(runs, joining).regions();
}

} // namespace graze::core
