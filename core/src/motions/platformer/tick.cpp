#include "motions/platformer/tick.h"

#include "motions/platformer/dash.h"
#include "motions/platformer/platformer.h"
#include "motions/platformer/walls.h"
#include "sim/conveyors.h"
#include "sim/ladders.h"
#include "sim/methods.h"
#include "sim/move_and_slide.h"
#include "sim/steering.h"

namespace graze::core {
namespace {

class PlatformerTick {
public:
    PlatformerTick(const TickContext& tick, int body)
        : m_tick(tick),
          m_index(body),
          m_body(tick.body(body)),
          m_settings(tick.settingsOf<Platformer>(body)),
          m_state(tick.state.bodies[body]),
          m_own(m_state.own<PlatformerState>()),
          m_swept(m_body.method == Method::Swept) {}

    void run() {
        endDash(m_tick, m_index);
        rideFloors(m_tick, m_index);
        letGoPastLadder(); // A path object may have moved the body, or the ladder.
        lookDown();
        const bool dashes = dash(m_tick, m_index, m_onFloor);
        const bool drops = !dashes && m_onPlatform && m_tick.holds(Key::Down) && m_tick.pressed(Key::Jump);
        if (dashes) {
            keepPress();
        } else {
            chooseVelocity(drops);
        }
        m_tick.scratch.tracks[m_index].falls = m_state.velocity.y > 0;
        const Vec2 start = m_state.at;
        Vec2 target = start + m_state.velocity;
        stopAtLadderTop(target);
        if (drops) {
            dropThrough(target);
        }
        move(target);
        letGoPastLadder();
        land(start, target);
    }

private:
    void note(SolverStep::Kind kind, double amount) const { m_tick.note(m_index, kind, m_state.velocity, {}, amount); }

    void chooseVelocity(bool drops) {
        steer();
        if (climb()) {
            note(SolverStep::Kind::Climb, 0);
        } else {
            fall();
        }
        cutJump();
        if (!drops) {
            jump();
        }
    }

    void lookDown() {
        if (m_state.velocity.y < 0) {
            return;
        }
        const std::span<const Blocker> floors =
            floorsUnder(m_tick, m_index, m_state.at, floorReach(m_body, m_state.grounded));
        m_onFloor = !floors.empty();
        m_onPlatform = m_onFloor;
        for (const Blocker& floor : floors) {
            m_friction = std::min(m_friction, floor.obstacle.surface->friction);
            m_onPlatform = m_onPlatform && m_tick.meeting(m_index, floor.obstacle) != Meeting::Block;
        }
    }

    void steer() {
        if (m_own.lock > 0) {
            note(SolverStep::Kind::Lock, --m_own.lock);
            return;
        }
        const double way = m_tick.heldWay(Key::Left, Key::Right);
        const double wanted = way == 0 ? 0 : way * m_settings.speed * footingAtCentre(m_tick, m_index).speedFactor;
        const std::optional<double>& accel = m_onFloor ? m_settings.accel : m_settings.airAccel;
        const std::optional<double>& decel = m_onFloor ? m_settings.decel : m_settings.airDecel;
        m_state.velocity.x = approachSpeed(m_state.velocity.x, wanted, m_friction, way == 0 && decel ? decel : accel);
    }

    /// What holding jump leaves of gravity in this tick.
    double shareOfGravity() {
        const bool held = m_tick.holds(Key::Jump);
        const bool floats = held && m_own.hold > 0 && m_state.velocity.y < 0;
        m_own.hold = floats ? m_own.hold - 1 : 0;
        return floats ? 0 : (held && !m_onFloor && std::abs(m_state.velocity.y) < m_settings.hang ? 0.5 : 1);
    }

    void fall() {
        const double before = m_state.velocity.y;
        const double share = shareOfGravity();
        if (share < 1) {
            note(SolverStep::Kind::Float, share);
        }
        const double gravity = before > 0 ? m_settings.fallGravity.value_or(m_settings.gravity) : m_settings.gravity;
        m_state.velocity.y = std::min(before + gravity * share, m_settings.maxFall);
        note(SolverStep::Kind::Fall, m_state.velocity.y - before);
        slideOnWall();
    }

    void slideOnWall() {
        const double way = m_tick.heldWay(Key::Left, Key::Right);
        const double fastest = m_settings.wallSlide.value_or(infinity);
        if (m_state.velocity.y <= fastest || way == 0 || m_onFloor) {
            return;
        }
        const double reach = m_swept ? 0 : wallJumpReach; // The other methods stop short.
        if (const std::optional<Wall> wall = wallBeside(m_tick, m_index, way, reach)) {
            m_state.velocity.y = fastest;
            m_tick.note(m_index, SolverStep::Kind::WallSlide, m_state.velocity, wall->thing, fastest);
        }
    }

    /// Says whether it holds a ladder.
    bool climb() {
        const bool down = m_tick.holds(Key::Down);
        const bool jumping = m_own.jumping && m_state.velocity.y < 0;
        if (!m_state.climbing && !jumping && (down || m_tick.holds(Key::Up))) {
            // A body that stands on a ladder's top is not on the ladder yet, so it is tried a little lower.
            m_state.climbing = isOnLadder(m_tick, m_index, m_state.at + downward * (down ? cornerProbe : 0));
        }
        if (m_state.climbing) {
            m_state.velocity.y = m_tick.heldWay(Key::Up, Key::Down) * m_settings.climb;
            m_own.jumping = false;
            m_own.cutPending = false;
            m_own.hold = 0;
            m_state.velocity.x = wouldSlideBack() ? 0 : m_state.velocity.x;
        }
        return m_state.climbing;
    }

    /// Whether its climb leaves the ladder along a steep face, down which it would slide to take hold again.
    [[nodiscard]] bool wouldSlideBack() const {
        const Vec2 move = m_state.velocity;
        if (!m_swept || move.x == 0 || move.y >= 0 || m_tick.pressed(Key::Jump) ||
            isOnLadder(m_tick, m_index, m_state.at + Vec2{move.x, 0})) {
            return false;
        }
        return std::ranges::any_of(firstBlockers(m_tick, {m_index, m_state.at, move}), [&](const Blocker& blocker) {
            const Hit& hit = blocker.hit;
            return looksUp(hit.normal) && !FloorRule(m_body).isFloor(hit.normal);
        });
    }

    void cutJump() {
        m_own.jumping = m_own.jumping && m_state.velocity.y < 0;
        if (m_own.jumping && m_own.cutPending && !m_tick.holds(Key::Jump)) {
            m_state.velocity.y *= m_settings.jumpCut;
            note(SolverStep::Kind::CutJump, -m_state.velocity.y);
            m_own.cutPending = false;
        }
        m_own.cutPending = m_own.cutPending && m_own.jumping;
    }

    void keepPress() {
        const bool pressed = m_tick.pressed(Key::Jump);
        m_own.buffer = pressed ? static_cast<int>(m_settings.buffer) : std::max(0, m_own.buffer - 1);
        m_own.pressWaits = m_own.buffer > 0 && (pressed || m_own.pressWaits);
    }

    void jump() {
        const bool footed = m_onFloor || m_state.climbing;
        const bool pressed = m_tick.pressed(Key::Jump) || m_own.pressWaits;
        const bool kept = m_own.buffer > 0;
        m_own.pressWaits = false;
        m_own.buffer = std::max(0, m_own.buffer - 1);
        m_own.jumpsUsed = footed || m_own.coyote > 0 ? 0 : std::max(1, m_own.jumpsUsed);
        const bool hasJump = m_own.jumpsUsed < std::ssize(m_settings.jumps);
        if ((pressed || kept) && !footed && (m_own.jumpsUsed > 0 || !hasJump) && jumpOffWall()) {
            return;
        }
        if (!pressed && !(kept && footed)) {
            return;
        }
        if (!hasJump) {
            m_own.buffer = m_tick.pressed(Key::Jump) || footed ? static_cast<int>(m_settings.buffer) : m_own.buffer;
            return;
        }
        takeOff(m_settings.jumps[m_own.jumpsUsed++]);
        note(SolverStep::Kind::Jump, -m_state.velocity.y);
    }

    bool jumpOffWall() {
        const std::optional<Vec2>& speeds = m_settings.wallJump;
        const std::optional<Wall> wall = speeds ? wallToJumpOff(m_tick, m_index) : std::nullopt;
        if (!speeds || !wall) {
            return false;
        }
        m_state.velocity.x = 0.0 - wall->way * speeds->x;
        takeOff(speeds->y);
        m_own.lock = std::max(0, static_cast<int>(m_settings.lock) - 1);
        m_tick.note(m_index, SolverStep::Kind::WallJump, m_state.velocity, wall->thing);
        return true;
    }

    void takeOff(double speed) {
        m_state.velocity.y = -speed;
        m_own.jumping = m_own.cutPending = true;
        m_state.climbing = false;
        m_own.coyote = m_own.buffer = 0;
        m_own.hold = static_cast<int>(m_settings.jumpHold);
        m_onFloor = m_onFloor && m_state.velocity.y == 0;
        m_tick.raise(EventType::Jump, m_index);
    }

    void stopAtLadderTop(Vec2& target) {
        if (!m_state.climbing || m_state.velocity.y >= 0) {
            return;
        }
        if (const std::optional<double> height = heightToLadderTop(m_tick, m_index, m_settings.climb)) {
            target.y = m_state.at.y - *height;
            m_state.remainder.y = 0;
            m_climbsOut = true;
        }
    }

    void letGoPastLadder() {
        if (!m_state.climbing || isOnLadder(m_tick, m_index, m_state.at)) {
            return;
        }
        m_state.climbing = false;
        // The `pixel` method can round its way to the top from farther off than it climbs in a tick.
        if (m_climbsOut || !floorsUnder(m_tick, m_index, m_state.at).empty()) {
            m_state.velocity.y = 0;
        }
    }

    /// px that `floor` sinks from under the body in a tick, by its slope and by its own move.
    [[nodiscard]] double sinkingOf(const Blocker& floor) const {
        const int body = floor.obstacle.body;
        const Vec2 own = body >= 0 ? m_tick.state.bodies[body].velocity : Vec2{};
        const Vec2 normal = floor.hit.normal;
        return std::max(0.0, own.y - normal.x * (m_state.velocity.x - own.x) / normal.y);
    }

    /// A one-way solid does not block what is already in it. To stay in, the body must sink faster than it does.
    void dropThrough(Vec2& target) {
        const Vec2 inside = m_state.at + downward * (m_body.method == Method::Pixel ? 1 : cornerProbe);
        const std::span<const Blocker> floors = floorsUnder(m_tick, m_index, m_state.at, floorReach(m_body, true));
        const Vec2 below = inside + downward * (floors.empty() ? 0 : floors.front().hit.time);
        if (!floors.empty() && isFree(m_tick, m_index, below)) {
            m_tick.note(m_index, SolverStep::Kind::DropThrough, {}, floors.front().obstacle.thing);
            m_tick.bend(m_index, 0, below);
            m_state.at = below;
            const double sinking = sinkingOf(floors.front());
            m_state.velocity.y += sinking;
            target.y = std::max(target.y, below.y) + sinking;
            m_onFloor = false;
        }
    }

    void move(Vec2 target) {
        if (!m_swept) {
            moveTowards(m_tick, m_index, target);
            return;
        }
        m_tick.scratch.tracks[m_index].wanted = target;
        m_tick.note(m_index, SolverStep::Kind::Want, target - m_state.at);
        const bool walks = m_onFloor && m_state.velocity.y >= 0 &&
                           (!m_state.climbing || !floorsUnder(m_tick, m_index, m_state.at).empty());
        MoveAndSlide(m_tick, m_index, target).run(walks);
    }

    void land(Vec2 start, Vec2 target) {
        const std::vector<Contact>& contacts = m_tick.scratch.contacts;
        const FloorRule rule(m_body);
        const bool blocked = std::ranges::any_of(std::span(contacts).subspan(m_firstContact), [&](const Contact& c) {
            return rule.isFloor(c.a == m_body.object ? c.normal : -c.normal);
        });
        // Pushing out of a slope leaves a part of the velocity that points up it, which is no jump.
        const bool rising = m_state.velocity.y < 0 && (m_swept || !blocked);
        const double reach = floorReach(m_body, blocked || (m_onFloor && m_state.at == start));
        m_state.grounded = !rising && standOnFloors(m_tick, m_index, target, reach);
        m_own.coyote = m_state.grounded ? static_cast<int>(m_settings.coyote) + 1 : std::max(0, m_own.coyote - 1);
        if (m_state.grounded) {
            m_state.velocity.y = 0;
            m_own.jumping = m_own.cutPending = false;
            m_own.jumpsUsed = m_own.hold = 0;
            m_own.dashesUsed = m_own.isDashing() ? m_own.dashesUsed : 0;
        }
    }

    const TickContext& m_tick;
    int m_index;
    const Body& m_body;
    const Platformer& m_settings;
    BodyState& m_state;
    PlatformerState& m_own;
    bool m_swept;
    std::size_t m_firstContact = m_tick.scratch.contacts.size();
    bool m_onFloor = false;    ///< At the start of its move.
    bool m_onPlatform = false; ///< And all that it stands on is one-way.
    bool m_climbsOut = false;
    double m_friction = 1;
};

} // namespace

void movePlatformer(const TickContext& tick, int body) {
    PlatformerTick(tick, body).run();
}

void settlePlatformer(const TickContext& tick, int body) {
    BodyState& state = tick.state.bodies[body];
    state.grounded = state.velocity.y == 0 && !floorsUnder(tick, body, state.at).empty();
    state.own<PlatformerState>().coyote =
        state.grounded ? static_cast<int>(tick.settingsOf<Platformer>(body).coyote) + 1 : 0;
}

void launchPlatformer(const TickContext& tick, int body, Launch launch) {
    auto& own = tick.state.bodies[body].own<PlatformerState>();
    own.coyote = own.hold = own.dashLeft = 0;
    own.dashX = own.dashY = 0;
    own.jumping = true; // So that it takes no ladder on its way up.
    own.cutPending = false;
    if (launch.refills) {
        own.jumpsUsed = own.dashesUsed = 0;
    }
    if (launch.sideways) {
        own.lock = static_cast<int>(tick.settingsOf<Platformer>(body).lock);
    }
}

} // namespace graze::core
