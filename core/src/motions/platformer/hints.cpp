#include "motions/platformer/hints.h"

#include "motions/platformer/platformer.h"

namespace graze::core {
namespace {

/// Up and down do something only on a ladder or a one-way platform, or to a dash.
Keys usefulPlatformerKeys(const LevelFacts& facts) {
    const bool dashes = std::ranges::any_of(facts.players, [&](int player) {
        return (keysOf(facts.body(player).source->motion) & bitsOf(Key::Dash)) != 0;
    });
    return sidewaysKeys | bitsOf(Key::Jump) | (facts.hasOneWays || dashes ? uprightKeys : 0) |
           (dashes ? bitsOf(Key::Dash) : 0);
}

/// Something may have put a floor under it by the time that its turn comes, or put it on one.
bool mayBeOnFloor(const SearchedBody& body) {
    const BodyState& state = body.state();
    const bool isUnsettled = state.own<PlatformerState>().isDashing() || body.facts.level.hasMechanics();
    return state.grounded || body.facts.hasSolidRoamers || body.isByPath() || (isUnsettled && body.isNearSolid());
}

/// A dash with no key held is the same as one of these.
void addDashes(const SearchedBody& body, Moves& moves) {
    for (const Keys across : {bitsOf(Key::Right), bitsOf(Key::Left), Keys{0}}) {
        for (const Keys upright : {Keys{0}, bitsOf(Key::Up), bitsOf(Key::Down)}) {
            if (const Keys keys = across | upright | bitsOf(Key::Dash); (keys & arrowKeys) != 0) {
                moves.add(keys);
                if (body.settings<Platformer>().hang > 0) {
                    moves.add(keys | bitsOf(Key::Jump));
                }
            }
        }
    }
}

void listPlatformerMoves(const SearchedBody& body, Moves& moves) {
    const BodyState& state = body.state();
    const auto& own = state.own<PlatformerState>();
    const auto& settings = body.settings<Platformer>();
    const bool byLadder = state.climbing || body.isNearLadder();
    const bool footed = byLadder || body.all.tick == 0 || mayBeOnFloor(body);
    const bool held = body.all.input.holds(Key::Jump);
    const auto hasJump = [&] {
        return footed || own.coyote > 0 || std::max(1, own.jumpsUsed) < std::ssize(settings.jumps) ||
               (settings.wallJump && body.isNearSolid());
    };
    moves.combine({Key::Right, Key::Left});
    if (byLadder) {
        moves.combine({Key::Up, Key::Down});
    }
    if (settings.hang > 0 || (held ? own.cutPending : hasJump())) {
        moves.combine({Key::Jump});
    }
    if (!held && footed && !byLadder && body.facts.hasOneWays) {
        for (const Keys way : {Keys{0}, bitsOf(Key::Right), bitsOf(Key::Left)}) {
            moves.add(way | bitsOf(Key::Down, Key::Jump));
        }
    }
    if (settings.dash && !body.all.input.holds(Key::Dash) && (footed || own.dashesUsed < settings.dashes)) {
        addDashes(body, moves);
    }
}

/// A press that waits in the buffer can be made in the tick of the landing instead, unless holding jump is of use too.
bool isPlatformerWasted(const SearchedBody& body) {
    return body.state().own<PlatformerState>().buffer > 0 && body.settings<Platformer>().hang == 0;
}

void addAbilities(const SearchedBody& body, StateDigest& digest) {
    const auto& own = body.state().own<PlatformerState>();
    digest.addCount(own.hold);
    digest.addCount(own.lock);
    if (body.settings<Platformer>().dash) {
        digest.addCount(own.dashLeft);
        digest.add(own.dashesUsed);
        digest.add(own.dashX * 3 + own.dashY);
        digest.add((own.pressWaits ? 2 : 0) + (own.facesLeft && body.facts.players.size() > 1 ? 1 : 0));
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
    addAbilities(body, digest);
    // Without inertia the next tick's run comes from the keys alone.
    const bool inert = settings.airAccel || settings.airDecel || own.lock > 0 ||
                       ((settings.accel || settings.decel || body.isNearIce()) &&
                        (state.climbing || body.facts.players.size() > 1 || mayBeOnFloor(body)));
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

Vec2 platformerBurstSpeed(const Motion& motion) {
    const auto& own = motion.as<Platformer>();
    const Vec2 wall = own.wallJump.value_or(Vec2{});
    return {std::max(wall.x, own.dash.value_or(0)),
            std::max({wall.y, own.dash.value_or(0), own.fallGravity ? own.maxFall : 0})};
}

double platformerRoom(const Motion& motion, double /*topSpeed*/, const LevelFacts& facts) {
    const auto& own = motion.as<Platformer>();
    const Vec2 wall = own.wallJump.value_or(Vec2{});
    const double thrown = std::max(wall.x, facts.launchSpeed);
    const double run = std::max(own.speed * facts.speedFactor, thrown);
    double room = 0;
    for (const std::optional<double>& rate : {own.accel, own.airAccel, own.decel, own.airDecel}) {
        room = std::max(room, 2 * stoppingDistance(run, rate));
    }
    room += thrown * static_cast<double>(own.lock);
    room += own.dash.value_or(0) * static_cast<double>(own.dashTicks) * static_cast<double>(own.dashes);
    const double gravity = own.hang > 0 ? own.gravity / 2 : own.gravity;
    const auto riseOf = [&](double speed) {
        return stoppingDistance(speed, gravity) + speed * static_cast<double>(own.jumpHold);
    };
    for (const double jump : own.jumps) {
        room += riseOf(jump);
    }
    return room + riseOf(std::max(wall.y, facts.launchSpeed));
}

JumpModel platformerJumps(const Motion& motion) {
    const auto& own = motion.as<Platformer>();
    return {own.jumps,
            own.gravity,
            own.maxFall,
            own.coyote,
            own.climb,
            own.corner,
            own.airAccel || own.airDecel,
            own.fallGravity.value_or(own.gravity),
            own.hang,
            own.jumpHold,
            own.dash.value_or(0),
            own.dashTicks,
            own.dash ? own.dashes : 0,
            own.wallSlide.has_value(),
            own.wallJump.has_value()};
}

} // namespace

constinit const SolverHints platformerHints{
    .settings = "method speed accel air_accel gravity max_fall jumps jump_cut coyote buffer corner max_slope climb "
                "decel air_decel fall_gravity hang jump_hold wall_slide wall_jump lock dash dash_ticks dashes",
    .keys = arrowKeys | bitsOf(Key::Jump, Key::Dash),
    .pressesIgnored = arrowKeys,
    .oppositesCancel = true,
    .usefulKeys = usefulPlatformerKeys,
    .listMoves = listPlatformerMoves,
    .isWasted = isPlatformerWasted,
    .addState = addPlatformerState,
    .topSpeed = platformerTopSpeed,
    .burstSpeed = platformerBurstSpeed,
    .turningRoom = platformerRoom,
    .jumpModel = platformerJumps,
    .gravity = [](const Motion& motion) { return motion.as<Platformer>().gravity; },
    .needsJumpHeld = [](const BodyState& state) { return state.own<PlatformerState>().cutPending; },
};

} // namespace graze::core
