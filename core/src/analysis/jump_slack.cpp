#include "analysis/jump_slack.h"

#include "analysis/jump_window.h"
#include "analysis/takes.h"
#include "sim/step.h"

namespace graze::core {
namespace {

/// The ticks for which jump is held, both ends included.
struct Hold {
    Tick first = 0;
    Tick last = 0;
};

std::vector<Hold> holdsOf(const InputTrack& track) {
    std::vector<Hold> holds;
    Tick first = 1;
    for (const InputTrack::Line& line : track.lines()) {
        if (line.input.holds(Key::Jump)) {
            if (holds.empty() || holds.back().last != first - 1) {
                holds.push_back({first, first});
            }
            holds.back().last = line.last;
        }
        first = line.last + 1;
    }
    return holds;
}

/// The take keeps its length, so a hold is cut off at its end.
Take withShift(Take take, InputTrack track, const Hold& hold, Tick by) {
    const Tick length = track.length();
    track.edit(hold.first, hold.last, [](InputTrack::Line& line) { line.input.hold(Key::Jump, false); });
    track.edit(hold.first + by, std::min(length, hold.last + by),
               [](InputTrack::Line& line) { line.input.hold(Key::Jump); });
    take.inputs = inputLines(track);
    return take;
}

} // namespace

Result<std::vector<JumpSlack>> measureJumpSlack(const std::shared_ptr<const Level>& level, const Take& take,
                                                const Progress& progress) {
    const Progress quiet{progress.stop, {}};
    if (take.expect.empty() && take.never.empty()) {
        return failure({}, "It expects nothing, so it passes with any timing. Give it a query such as goal.");
    }
    if (const TakeResult result = checkTake(level, take, quiet); !result.passed()) {
        return failure({}, "It does not pass as it is: " + result.problem.message());
    }
    const InputTrack track = *parseInputLines(take.inputs);
    const std::vector<Hold> holds = holdsOf(track);
    const auto player = std::ranges::find_if(level->bodies(), isPlayer, &Body::motion);
    std::vector<JumpSlack> slacks;
    State state = startState(*level);
    State onFloor = state;
    Scratch scratch;
    for (std::size_t i = 0; i < holds.size() && player != level->bodies().end(); ++i) {
        const Hold& hold = holds[i];
        const auto slack = [&](Tick way, Tick room) {
            Tick ticks = 0;
            while (ticks < std::min(room, mostJumpSlack) &&
                   checkTake(level, withShift(take, track, hold, way * (ticks + 1)), quiet).passed()) {
                ++ticks;
            }
            return ticks;
        };
        const int body = static_cast<int>(player - level->bodies().begin());
        while (state.tick + 1 < hold.first) {
            step(*level, state, track.at(state.tick + 1).input, scratch, nullptr);
            if (state.bodies[body].grounded || state.bodies[body].climbing) {
                onFloor = state;
            }
        }
        std::optional<JumpWindow> window = windowOfJump(*level, body, onFloor, state, track, mostJumpSlack);
        if (!window) { // A tick must stay free between two holds, or the second would be no press.
            window = {
                slack(-1, hold.first - (i > 0 ? holds[i - 1].last + 2 : 1)),
                slack(1, i + 1 < holds.size() ? holds[i + 1].first - 2 - hold.last : track.length() - hold.first)};
        }
        if (!progress.reach(static_cast<double>(i + 1) / static_cast<double>(holds.size()))) {
            break;
        }
        slacks.push_back({hold.first, player->boundsAt(state.bodies[body].at), window->earlier, window->later});
    }
    return slacks;
}

} // namespace graze::core
