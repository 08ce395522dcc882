#include "motions/platformer/tick.h"

#include "motions/platformer/platformer.h"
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
        letGoPastLadder(); // A path object may have moved the body, or the ladder.
        lookDown();
        steer();
        const bool drops = m_onPlatform && m_tick.holds(Key::Down) && m_tick.pressed(Key::Jump);
        if (climb()) {
            note(SolverStep::Kind::Climb, 0);
        } else {
            const double before = m_state.velocity.y;
            m_state.velocity.y = std::min(before + m_settings.gravity, m_settings.maxFall);
            note(SolverStep::Kind::Fall, m_state.velocity.y - before);
        }
        cutJump();
        if (!drops) {
            jump();
        }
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
        const double wanted =
            m_tick.heldWay(Key::Left, Key::Right) * m_settings.speed * footingAtCentre(m_tick, m_index).speedFactor;
        m_state.velocity.x =
            approachSpeed(m_state.velocity.x, wanted, m_friction, m_onFloor ? m_settings.accel : m_settings.airAccel);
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

    void jump() {
        const bool footed = m_onFloor || m_state.climbing;
        const bool pressed = m_tick.pressed(Key::Jump);
        const bool kept = footed && m_own.buffer > 0;
        m_own.buffer = std::max(0, m_own.buffer - 1);
        m_own.jumpsUsed = footed || m_own.coyote > 0 ? 0 : std::max(1, m_own.jumpsUsed);
        if (!pressed && !kept) {
            return;
        }
        if (m_own.jumpsUsed >= std::ssize(m_settings.jumps)) {
            m_own.buffer = static_cast<int>(m_settings.buffer);
            return;
        }
        m_state.velocity.y = -m_settings.jumps[m_own.jumpsUsed++];
        m_own.jumping = m_own.cutPending = true;
        m_state.climbing = false;
        m_own.coyote = m_own.buffer = 0;
        m_onFloor = m_onFloor && m_state.velocity.y == 0;
        note(SolverStep::Kind::Jump, -m_state.velocity.y);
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
        const std::span<const Blocker> floors =
            rising ? std::span<const Blocker>() : floorsUnder(m_tick, m_index, m_state.at, reach);
        for (const Blocker& floor : floors) {
            Contact contact = blockContact(m_body, m_state.at, {}, floor);
            contact.time = 1;
            contact.wanted = m_body.boundsAt(target);
            m_tick.addContact(m_index, floor.obstacle, contact);
        }
        m_state.grounded = !floors.empty();
        m_own.coyote = m_state.grounded ? static_cast<int>(m_settings.coyote) + 1 : std::max(0, m_own.coyote - 1);
        if (m_state.grounded) {
            m_state.velocity.y = 0;
            m_own.jumping = m_own.cutPending = false;
            m_own.jumpsUsed = 0;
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
    state.grounded = !floorsUnder(tick, body, state.at).empty();
    state.own<PlatformerState>().coyote =
        state.grounded ? static_cast<int>(tick.settingsOf<Platformer>(body).coyote) + 1 : 0;
}

} // namespace graze::core
