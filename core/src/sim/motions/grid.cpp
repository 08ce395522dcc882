#include "sim/methods.h"
#include "sim/motions/motions.h"

namespace graze::core {
namespace {

constexpr std::array<std::pair<Key, Vec2>, 4> keysByRank{
    {{Key::Left, leftward}, {Key::Right, rightward}, {Key::Up, upward}, {Key::Down, downward}}};

} // namespace

void moveGrid(const TickContext& tick, int body) {
    const auto& grid = std::get<Grid>(tick.body(body).source->motion);
    BodyState& state = tick.state.bodies[body];
    state.velocity = {};
    const auto held = std::ranges::find_if(keysByRank, [&](const auto& entry) { return tick.holds(entry.first); });
    state.wait = held == keysByRank.end() ? 0 : std::max(0, state.wait - 1);
    if (held == keysByRank.end() || (state.wait > 0 && !tick.pressed(held->first))) {
        tick.note(body, state.wait > 0 ? SolverStep::Kind::Wait : SolverStep::Kind::Want, {}, {}, state.wait);
        return;
    }
    const std::vector<Layer>& layers = tick.level.scene().layers;
    const Vec2 step = grid.step.value_or(layers.empty() ? Vec2{16, 16} : layers.front().cellSize);
    state.wait = static_cast<int>(grid.repeat);
    state.velocity = {held->second.x * step.x, held->second.y * step.y};
    moveTowards(tick, body, state.at + state.velocity);
}

} // namespace graze::core
