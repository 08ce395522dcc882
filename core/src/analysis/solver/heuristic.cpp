#include "analysis/solver/heuristic.h"

#include "analysis/zones.h"

namespace graze::core {
namespace {

constexpr std::size_t mostAims = 32;
constexpr std::size_t mostFields = 48; // at a time
constexpr std::size_t mostFieldsMade = 1000;
constexpr double mostCells = 250'000;

} // namespace

Heuristic::Heuristic(const SearchProblem& problem, const GoesOn& goesOn)
    : m_problem(problem), m_aims(problem.target.things.size() > 1 ? 0 : std::min(problem.aims.size(), mostAims)) {
    for (std::size_t i = 0; i < problem.aims.size() && !m_aims.empty(); ++i) {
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

/// With those that are no obstacle for long, and those that it holds the keys to.
std::vector<bool> Heuristic::openDoorsOf(const State& state) const {
    const Level& level = m_problem.level;
    std::vector<bool> open(state.doors.size());
    for (std::size_t door = 0; door < open.size(); ++door) {
        const Counts& needs = level.needsOf(Thing::object(level.doors()[door]));
        open[door] = isOpenOrOpening(state.doors[door]) || m_problem.doorRoles[door] != DoorRole::Progress ||
                     (!needs.empty() && level.isHeld(state.pickups, needs));
    }
    return open;
}

std::vector<Box> Heuristic::readyAimsOf(const State& state) const {
    std::vector<Box> aims;
    for (std::size_t i = 0; i < m_problem.aims.size(); ++i) {
        if (m_problem.aimThings.empty() ||
            m_problem.level.isHeld(state.pickups, m_problem.level.needsOf(m_problem.aimThings[i]))) {
            aims.push_back(m_problem.aims[i]);
        }
    }
    return aims;
}

/// The switches of shut doors, and the needed pickups that are left.
std::vector<Box> Heuristic::helpsOf(const State& state, const std::vector<bool>& open) const {
    const Level& level = m_problem.level;
    std::vector<Box> helps;
    level.objects().forActors([&](int index, const Object&) {
        if (std::ranges::any_of(level.doorsOpenedBy(index), [&](int door) { return !open[door]; })) {
            helps.push_back(zoneOf(level, index));
        }
    });
    for (const Thing& pickup : m_problem.neededPickups) {
        if (!state.isTaken(level, pickup)) {
            helps.push_back(zoneOf(level, pickup));
        }
    }
    return helps;
}

const Heuristic::Field& Heuristic::fieldFor(const State& state, std::uint64_t progress) {
    if (const auto known = m_fields.find(progress); known != m_fields.end()) {
        return known->second;
    }
    const std::vector<bool> open = openDoorsOf(state);
    const std::vector<Box> aims = readyAimsOf(state);
    if (!m_space || m_fieldsMade == mostFieldsMade ||
        (std::ranges::count(open, false) == 0 && aims.size() == m_problem.aims.size())) {
        return m_allOpen;
    }
    std::vector<int> steps = m_space->stepsTo(aims, open);
    if (steps[m_space->cellAt(state.bodies[m_problem.players[0]].at)] == FreeSpace::unreachable) {
        steps = m_space->stepsTo(helpsOf(state, open), open);
    }
    if (++m_fieldsMade % mostFields == 0) {
        m_fields.clear();
    }
    return m_fields[progress] = fieldOf(std::move(steps));
}

double Heuristic::distanceIn(const Field& field, const State& state, int player) const {
    const int steps = m_space ? field.steps[m_space->cellAt(state.bodies[player].at)] : FreeSpace::unreachable;
    return steps != FreeSpace::unreachable ? steps * m_space->side()
                                           : field.longest + nearestAim(m_problem.boxOf(state, player)).second;
}

double Heuristic::distance(const State& state, std::uint64_t progress) {
    double least = m_aims.empty() || m_problem.players.empty() ? 0 : infinity;
    if (least > 0) {
        const Field& field = fieldFor(state, progress);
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
