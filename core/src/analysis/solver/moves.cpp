#include "analysis/solver/moves.h"

namespace graze::core {
namespace {

constexpr Keys left = bitOf(Key::Left);
constexpr Keys right = bitOf(Key::Right);
constexpr Keys up = bitOf(Key::Up);
constexpr Keys down = bitOf(Key::Down);
constexpr Keys jump = bitOf(Key::Jump);

/// Adds each of `others` to each move so far, and keeps those.
void combine(std::vector<Keys>& moves, std::initializer_list<Keys> others) {
    const std::size_t count = moves.size();
    for (const Keys other : others) {
        for (std::size_t i = 0; i < count; ++i) {
            moves.push_back(moves[i] | other);
        }
    }
}

void listPlatformerMoves(const Puzzle& puzzle, const State& state, int index, std::vector<Keys>& moves) {
    const BodyState& body = state.bodies[index];
    const auto& settings = std::get<Platformer>(puzzle.body(index).source->motion);
    const bool byLadder = body.climbing || (puzzle.hasLadders &&
                                            puzzle.isNear(state, index, [](const Surface& s) { return s.climbable; }));
    // Something may have put a floor under it by the time that its turn comes.
    const bool footed =
        body.grounded || byLadder || state.tick == 0 || !puzzle.bouncers.empty() || puzzle.isByPath(state, index);
    const bool held = state.input.holds(Key::Jump);
    const bool hasJump = footed || body.coyote > 0 || std::max(1, body.jumpsUsed) < std::ssize(settings.jumps);
    combine(moves, {right, left});
    if (byLadder) {
        combine(moves, {up, down});
    }
    if (held ? body.cutPending : hasJump) {
        combine(moves, {jump});
    }
    if (!held && footed && !byLadder && puzzle.hasOneWays) {
        moves.insert(moves.end(), {down | jump, down | jump | right, down | jump | left});
    }
}

/// What is of no use to one player may be to another, so nothing is left out but opposite keys that cancel.
void listSharedMoves(const Puzzle& puzzle, std::vector<Keys>& moves) {
    const auto has = [&](MotionKind motion) {
        return std::ranges::any_of(puzzle.players, [&](int index) { return puzzle.body(index).motion == motion; });
    };
    const bool platforms = has(MotionKind::Platformer);
    if (has(MotionKind::Grid)) {
        combine(moves, {right, left, left | right});
        combine(moves, {up, down, up | down});
    } else if (platforms || has(MotionKind::Walk)) {
        combine(moves, {right, left});
        if (has(MotionKind::Walk) || puzzle.hasOneWays) {
            combine(moves, {up, down});
        }
    }
    if (platforms || has(MotionKind::Orbit)) {
        combine(moves, {jump});
    }
}

} // namespace

void listMoves(const Puzzle& puzzle, const State& state, std::vector<Keys>& moves) {
    moves.assign(1, 0);
    const MotionKind lone = puzzle.players.size() == 1 ? puzzle.body(puzzle.players[0]).motion : MotionKind::Still;
    if (lone == MotionKind::Platformer) {
        listPlatformerMoves(puzzle, state, puzzle.players[0], moves);
    } else if (lone == MotionKind::Grid) {
        combine(moves, {right, left, up, down});
    } else {
        listSharedMoves(puzzle, moves);
    }
    // Of two ways to one state the first is kept, and going on as before is the tidier.
    if (const auto same = std::ranges::find(moves, state.input.keys); same != moves.end()) {
        std::rotate(moves.begin(), same, same + 1);
    }
}

bool isWasted(const Puzzle& puzzle, const State& state) {
    return puzzle.players.size() == 1 && state.bodies[puzzle.players[0]].buffer > 0;
}

} // namespace graze::core
