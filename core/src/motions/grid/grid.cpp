#include "motions/grid/grid.h"

#include "motions/solver_hints.h"
#include "sim/methods.h"

namespace graze::core {
namespace {

struct GridState {
    int wait; ///< Ticks until a held key repeats a step.
};

constexpr std::array<std::pair<Key, Vec2>, 4> keysByRank{
    {{Key::Left, leftward}, {Key::Right, rightward}, {Key::Up, upward}, {Key::Down, downward}}};

Fields gridFields(Motion& motion) {
    auto& grid = motion.as<Grid>();
    return {Field{"step", &grid.step, Quantity::Size}.captioned("Step", "If empty, the first layer's cell.", "cell"),
            Field{"repeat", &grid.repeat, Quantity::Period}.captioned("Repeat",
                                                                      "A held key steps again after so many ticks.")};
}

Vec2 gridStepOf(const Level& level, const Grid& grid) {
    const std::vector<Layer>& layers = level.scene().layers;
    return grid.step.value_or(layers.empty() ? Vec2{16, 16} : layers.front().cellSize);
}

void moveGrid(const TickContext& tick, int body) {
    const auto& grid = tick.settingsOf<Grid>(body);
    BodyState& state = tick.state.bodies[body];
    int& wait = state.own<GridState>().wait;
    state.velocity = {};
    const auto held = std::ranges::find_if(keysByRank, [&](const auto& entry) { return tick.holds(entry.first); });
    wait = held == keysByRank.end() ? 0 : std::max(0, wait - 1);
    if (held == keysByRank.end() || (wait > 0 && !tick.pressed(held->first))) {
        tick.note(body, wait > 0 ? SolverStep::Kind::Wait : SolverStep::Kind::Want, {}, {}, wait);
        return;
    }
    const Vec2 step = gridStepOf(tick.level, grid);
    wait = static_cast<int>(grid.repeat);
    state.velocity = {held->second.x * step.x, held->second.y * step.y};
    moveTowards(tick, body, state.at + state.velocity);
}

Vec2 addGridState(const SearchedBody& body, StateDigest& digest) {
    digest.add(body.state().own<GridState>().wait);
    return {};
}

constexpr SolverHints gridHints{
    .settings = "step repeat",
    .keys = arrowKeys,
    .listMoves =
        [](const SearchedBody&, Moves& moves) {
            moves.combine({Key::Right, Key::Left, Key::Up, Key::Down});
        },
    .addState = addGridState,
    .topSpeed = [](const Level& level, const Motion& motion, double) { return gridStepOf(level, motion.as<Grid>()); },
    .turningRoom = [](const Motion&, double, const LevelFacts&) { return 0.0; },
    .naturalHold = [](const Motion& motion) { return motion.as<Grid>().repeat; },
};

} // namespace

constinit const MotionType gridMotion{
    .summary = "A player that takes whole steps.",
    .defaults = defaultsOf<Grid>,
    .fields = gridFields,
    .keys = [](const Motion&) { return arrowKeys; },
    .method = Method::Axis,
    .move = moveGrid,
    .hints = &gridHints,
};

} // namespace graze::core
