#include "analysis/solver/moves.h"

namespace graze::core {
namespace {

/// For several players, who share the input: tries the keys that are useful to any of them, and leaves out only
/// opposite keys that cancel for all.
void listSharedMoves(const SearchProblem& problem, Moves& moves) {
    Keys useful = 0;
    Keys uncancelled = 0;
    for (const int player : problem.players) {
        const SolverHints& hints = problem.hints(player);
        const Keys read = keysOf(problem.body(player).source->motion);
        useful |= hints.usefulKeys != nullptr ? hints.usefulKeys(problem) : read;
        uncancelled |= hints.oppositesCancel ? 0 : read;
    }
    for (const auto& [one, other] : {std::pair(Key::Right, Key::Left), std::pair(Key::Up, Key::Down)}) {
        const Keys both = bitsOf(one, other);
        if ((useful & uncancelled & both) != 0) {
            moves.combine({bitsOf(one), bitsOf(other), both});
        } else if ((useful & both) != 0) {
            moves.combine({one, other});
        }
    }
    for (const Key key : allKeys) {
        if ((useful & ~arrowKeys & bitsOf(key)) != 0) {
            moves.combine({key});
        }
    }
}

} // namespace

void listMoves(const SearchProblem& problem, const State& state, Moves& moves) {
    moves.reset();
    const auto listOwn = problem.players.size() == 1 ? problem.hints(problem.players[0]).listMoves : nullptr;
    if (listOwn != nullptr) {
        listOwn({problem, state, problem.players[0]}, moves);
    } else {
        listSharedMoves(problem, moves);
    }
    // The search keeps the first way to a state. Trying the held keys first gives ways with fewer changes of input.
    const std::span<Keys> list = moves.list();
    if (const auto same = std::ranges::find(list, state.input.keys); same != list.end()) {
        std::rotate(list.begin(), same, same + 1);
    }
}

bool isWasted(const SearchProblem& problem, const State& state) {
    const auto wasted = problem.players.size() == 1 ? problem.hints(problem.players[0]).isWasted : nullptr;
    return wasted != nullptr && wasted({problem, state, problem.players[0]});
}

} // namespace graze::core
