#include "motions/platformer/hints.h"

#include "motions/platformer/platformer.h"

namespace graze::core {
namespace {

/// Up and down do something only on a ladder or a one-way platform.
Keys usefulPlatformerKeys(const LevelFacts& facts) {
    return sidewaysKeys | bitsOf(Key::Jump) | (facts.hasOneWays ? uprightKeys : 0);
}

void listPlatformerMoves(const SearchedBody& body, Moves& moves) {
    const LevelFacts& facts = body.facts;
    const BodyState& state = body.state();
    const auto& own = state.own<PlatformerState>();
    const bool byLadder = state.climbing || body.isNearLadder();
    // Something may have put a floor under it by the time that its turn comes.
    const bool footed = state.grounded || byLadder || body.all.tick == 0 || !facts.roamers.empty() || body.isByPath();
    const bool held = body.all.input.holds(Key::Jump);
    const bool hasJump =
        footed || own.coyote > 0 || std::max(1, own.jumpsUsed) < std::ssize(body.settings<Platformer>().jumps);
    moves.combine({Key::Right, Key::Left});
    if (byLadder) {
        moves.combine({Key::Up, Key::Down});
    }
    if (held ? own.cutPending : hasJump) {
        moves.combine({Key::Jump});
    }
    if (!held && footed && !byLadder && facts.hasOneWays) {
        for (const Keys way : {Keys{0}, bitsOf(Key::Right), bitsOf(Key::Left)}) {
            moves.add(way | bitsOf(Key::Down, Key::Jump));
        }
    }
}

Vec2 addPlatformerState(const SearchedBody& body, StateDigest& digest) {
    const BodyState& state = body.state();
    const auto& own = state.own<PlatformerState>();
    const auto& settings = body.settings<Platformer>();
    digest.add(own.coyote > 0 || state.climbing ? own.jumpsUsed : std::max(1, own.jumpsUsed));
    digest.addCount(own.coyote);
    digest.addCount(own.buffer);
    digest.add((own.jumping ? 2 : 0) + (own.cutPending ? 1 : 0));
    const bool mayStand = state.grounded || state.climbing || !body.facts.roamers.empty() ||
                          body.facts.players.size() > 1 || body.isByPath();
    // Without inertia the next tick's run comes from the keys alone.
    const bool inert = settings.airAccel || (mayStand && (settings.accel || body.isNearIce()));
    return {inert ? state.velocity.x : 0, state.velocity.y};
}

Vec2 platformerTopSpeed(const Level& /*level*/, const Motion& motion, double speedFactor) {
    const auto& settings = motion.as<Platformer>();
    double upright = settings.gravity > 0 ? settings.maxFall : 0;
    for (const double jump : settings.jumps) {
        upright = std::max(upright, jump);
    }
    return {std::abs(settings.speed * speedFactor), std::max(upright, settings.climb)};
}

double platformerRoom(const Motion& motion, double /*topSpeed*/, double speedFactor) {
    const auto& settings = motion.as<Platformer>();
    const double run = settings.speed * speedFactor;
    double room = 2 * std::max(stoppingDistance(run, settings.accel), stoppingDistance(run, settings.airAccel));
    for (const double jump : settings.jumps) {
        room += stoppingDistance(jump, settings.gravity);
    }
    return room;
}

JumpModel platformerJumps(const Motion& motion) {
    const auto& own = motion.as<Platformer>();
    return {own.jumps, own.gravity, own.maxFall, own.coyote, own.climb, own.corner, own.airAccel.has_value()};
}

} // namespace

constinit const SolverHints platformerHints{
    .settings = "method speed accel air_accel gravity max_fall jumps jump_cut coyote buffer corner max_slope climb",
    .keys = arrowKeys | bitsOf(Key::Jump),
    .pressesIgnored = arrowKeys,
    .oppositesCancel = true,
    .usefulKeys = usefulPlatformerKeys,
    .listMoves = listPlatformerMoves,
    // A press that waits in the buffer can be made in the tick of the landing instead.
    .isWasted = [](const BodyState& state) { return state.own<PlatformerState>().buffer > 0; },
    .addState = addPlatformerState,
    .topSpeed = platformerTopSpeed,
    .turningRoom = platformerRoom,
    .jumpModel = platformerJumps,
    .gravity = [](const Motion& motion) { return motion.as<Platformer>().gravity; },
    .needsJumpHeld = [](const BodyState& state) { return state.own<PlatformerState>().cutPending; },
};

} // namespace graze::core
