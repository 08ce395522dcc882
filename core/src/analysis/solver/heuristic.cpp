#include "analysis/solver/heuristic.h"

#include "analysis/zones.h"

namespace graze::core {
namespace {

constexpr std::size_t mostAims = 32;
constexpr std::size_t mostFields = 48;
constexpr double mostCells = 250'000;

} // namespace

Heuristic::Heuristic(const SearchProblem& problem, const GoesOn& goesOn)
    : m_problem(problem), m_aims(std::min(problem.aims.size(), mostAims)) {
    for (std::size_t i = 0; i < problem.aims.size(); ++i) {
        Box& joined = m_aims[i * m_aims.size() / problem.aims.size()];
        joined = joined.joined(problem.aims[i]);
    }
    if (m_aims.empty() || problem.players.empty()) {
        return;
    }
    const Vec2 size = problem.body(problem.players[0]).box.size();
    const double least = std::min(size.x, size.y);
    m_space.emplace(problem, problem.players[0], least / 3, mostCells, true, goesOn);
    if (m_space->side() > 4 * least) {
        m_space.reset(); // It would show no wall, and be flat over long stretches.
        return;
    }
    m_allOpen = fieldOf(m_space->stepsTo(problem.aims, std::vector<bool>(problem.level.doors().size(), true)));
}

Heuristic::Field Heuristic::fieldOf(std::vector<int> steps) const {
    int most = 0;
    for (const int count : steps) {
        most = count != FreeSpace::unreachable ? std::max(most, count) : most;
    }
    return {std::move(steps), most * m_space->side()};
}

std::vector<bool> openedDoorsOf(const State& state) {
    std::vector<bool> open;
    open.reserve(state.doors.size());
    for (const Door door : state.doors) {
        open.push_back(door == Door::Opening || door == Door::Open);
    }
    return open;
}

const Heuristic::Field& Heuristic::fieldFor(const State& state) {
    std::vector<bool> open = openedDoorsOf(state);
    if (const auto known = m_fields.find(open); known != m_fields.end()) {
        return known->second;
    }
    if (!m_space || m_fields.size() == mostFields || std::ranges::count(open, false) == 0) {
        return m_allOpen;
    }
    std::vector<int> steps = m_space->stepsTo(m_problem.aims, open);
    if (steps[m_space->cellAt(state.bodies[m_problem.players[0]].at)] == FreeSpace::unreachable) {
        std::vector<Box> switches;
        m_problem.level.objects().forActors([&](int index, const Object&) {
            if (std::ranges::any_of(m_problem.level.doorsOpenedBy(index), [&](int door) { return !open[door]; })) {
                switches.push_back(zoneOf(m_problem.level, index));
            }
        });
        steps = m_space->stepsTo(switches, open);
    }
    return m_fields[open] = fieldOf(std::move(steps));
}

double Heuristic::distanceIn(const Field& field, const State& state, int player) const {
    const int steps = m_space ? field.steps[m_space->cellAt(state.bodies[player].at)] : FreeSpace::unreachable;
    return steps != FreeSpace::unreachable ? steps * m_space->side()
                                           : field.longest + nearestAim(m_problem.boxOf(state, player)).second;
}

double Heuristic::distance(const State& state) {
    double least = m_aims.empty() || m_problem.players.empty() ? 0 : infinity;
    if (least > 0) {
        const Field& field = fieldFor(state);
        for (const int player : m_problem.players) {
            least = std::min(least, distanceIn(field, state, player));
        }
    }
    return least + 4 * static_cast<double>(std::max(Tick{0}, m_problem.firstTick - state.tick));
}

double Heuristic::closeness(const State& state, int player) const {
    return distanceIn(m_allOpen, state, player) + nearestAim(m_problem.boxOf(state, player)).second / 4;
}

std::pair<Vec2, double> Heuristic::nearestAim(const Box& box) const {
    std::pair<Vec2, double> best{{}, infinity};
    for (const Box& aim : m_aims) {
        const std::pair<Vec2, double> nearest = nearestIn(aim, box);
        best = nearest.second < best.second ? nearest : best;
    }
    return best;
}

} // namespace graze::core
