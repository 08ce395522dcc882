#include "analysis/solver/rollout.h"
#include "sim/step.h"

// What can be done with a way once it is found.

namespace graze::core {

std::optional<Answer> replayed(const Level& level, const Target& target, Answer answer) {
    const std::optional<Tick> end = Rollout(level, target).replay(keysOf(answer.inputs));
    if (!end) {
        return std::nullopt;
    }
    answer.inputs.resize(*end);
    answer.reach.clear();
    return answer;
}

Legs wayOf(const Level& level, const InputTrack& inputs) {
    const auto player = std::ranges::find_if(level.bodies(), isPlayer, &Body::motion);
    Legs way;
    State state = startState(level);
    Scratch scratch;
    for (Tick tick = 0; tick <= inputs.length() && player != level.bodies().end(); ++tick) {
        if (tick > 0) {
            step(level, state, inputs.at(tick).input, scratch, nullptr);
        }
        const std::ptrdiff_t body = player - level.bodies().begin();
        if (tick == 0 || scratch.tracks[body].teleported) {
            way.emplace_back();
        }
        way.back().push_back(player->boundsAt(state.bodies[body].at).centre());
    }
    return way;
}

Take takeOf(const Level& level, const Target& target, const Answer& answer, std::string name) {
    Take take{std::move(name), inputLines(answer.inputs), {}, {}, {}};
    if (target.kind == Target::Kind::Goal || target.kind == Target::Kind::Query) {
        take.expect = {target.kind == Target::Kind::Goal ? "goal" : target.query.text};
    }
    State state = startState(level);
    Scratch scratch;
    std::vector<bool> died(level.bodies().size());
    while (state.tick < answer.inputs.length()) {
        step(level, state, answer.inputs.at(state.tick + 1).input, scratch, nullptr);
        for (std::size_t index = 0; index < died.size(); ++index) {
            died[index] = died[index] || state.bodies[index].dead;
        }
    }
    if (std::ranges::count(died, true) == 0) {
        take.never = {"death"};
        return take;
    }
    // Something died on the way, so the take forbids only the deaths of the players that survived.
    for (std::size_t index = 0; index < died.size(); ++index) {
        if (const Body& body = level.bodies()[index]; isPlayer(body.motion) && !died[index]) {
            take.never.push_back("death a=" + queryValue(body.source->id));
        }
    }
    return take;
}

} // namespace graze::core
