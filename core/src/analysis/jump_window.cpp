#include "analysis/jump_window.h"

#include "motions/platformer/platformer.h"
#include "sim/step.h"

namespace graze::core {
namespace {

constexpr Tick longestFlight = 600;
constexpr Tick longestWalk = 120; // ticks from where it lands to where the take did

Input steering(double way) {
    Input input;
    input.hold(way < 0 ? Key::Left : Key::Right, way != 0);
    return input;
}

class Jump {
public:
    Jump(const Level& level, int player, const State& onFloor, const State& before)
        : m_level(level),
          m_player(player),
          m_settings(level.bodies()[player].source->motion.as<Platformer>()),
          m_onFloor(onFloor),
          m_before(before) {}

    /// Plays the take's own flight. Says whether it is a jump that ends on a floor.
    bool learn(const InputTrack& inputs) {
        State state = m_before;
        while (std::ssize(m_flight) < longestFlight && state.tick < inputs.length()) {
            if (!advance(state, m_flight.emplace_back(inputs.at(state.tick + 1).input))) {
                return false;
            }
            if (const BodyState& own = state.bodies[m_player]; own.grounded) {
                m_landing = own.at;
                m_floor = floorIn(state);
                m_way = std::copysign(1.0, own.at.x - m_before.bodies[m_player].at.x);
                return m_flight.size() > 1;
            }
        }
        return false;
    }

    /// With the press `shift` ticks of running later than the take's.
    [[nodiscard]] bool worksWith(Tick shift) {
        const std::optional<State> start = runUp(m_before.tick - m_onFloor.tick + shift);
        return start &&
               (lands(*start, Style::AsTaken) || lands(*start, Style::Steered) || lands(*start, Style::Longest));
    }

private:
    enum class Style : std::uint8_t {
        AsTaken,
        Steered, ///< The take's buttons, and for the landing place.
        Longest, ///< Likewise, with jump held until the next press.
    };

    /// Says whether it is still alive.
    bool advance(State& state, const Input& input) {
        step(m_level, state, input, m_scratch, nullptr);
        return !state.bodies[m_player].dead && !m_scratch.tracks[m_player].teleported;
    }

    /// The object that it stands on, or -1.
    [[nodiscard]] int floorIn(const State& state) const {
        const auto floor = std::ranges::find_if(state.contacts, [&](const ContactKey& key) {
            return key.a == m_level.bodies()[m_player].object && key.kind == ContactKind::Block &&
                   key.side == Side::Bottom;
        });
        return floor != state.contacts.end() && floor->bKind == Thing::Kind::Object ? floor->b : -1;
    }

    /// The state from which it would press, `shift` ticks of running from where it last stood. All that moves is where
    /// the take met it, or as much later as the press is.
    [[nodiscard]] std::optional<State> runUp(Tick shift) {
        State state = m_onFloor;
        BodyState& own = state.bodies[m_player];
        const double way = shift < 0 ? -m_way : m_way;
        own.velocity.x = way * m_settings.speed;
        for (Tick tick = 0; tick < std::abs(shift); ++tick) {
            own.velocity.y = shift < 0 ? 0 : own.velocity.y;
            const double from = own.at.x;
            if (!advance(state, steering(way)) || own.at.x == from) {
                return std::nullopt;
            }
        }
        if (shift < 0) {
            const BodyState back = own;
            state = m_onFloor;
            state.bodies[m_player] = back;
            state.bodies[m_player].velocity.x = m_way * m_settings.speed;
        }
        return state.bodies[m_player].own<PlatformerState>().coyote > 0 ? std::optional(state) : std::nullopt;
    }

    [[nodiscard]] double wayToLanding(const State& state) const {
        const double gap = m_landing.x - state.bodies[m_player].at.x;
        return std::abs(gap) < m_settings.speed ? 0 : std::copysign(1.0, gap);
    }

    [[nodiscard]] Input inputAt(const State& state, std::size_t tick, Style style) const {
        const Input own = m_flight[std::min(tick, m_flight.size() - 1)];
        if (style == Style::AsTaken || own.holds(Key::Dash)) {
            return own;
        }
        Input input = steering(wayToLanding(state));
        const bool pressesNext = tick + 1 < m_flight.size() && m_flight[tick + 1].holds(Key::Jump);
        input.hold(Key::Jump, own.holds(Key::Jump) || (style == Style::Longest && !pressesNext));
        return input;
    }

    [[nodiscard]] bool lands(State state, Style style) {
        for (std::size_t tick = 0; tick < longestFlight && advance(state, inputAt(state, tick, style)); ++tick) {
            if (state.bodies[m_player].grounded) {
                return (m_floor >= 0 && m_level.bodyOf(m_floor) >= 0) ? floorIn(state) == m_floor
                                                                      : walksToLanding(state);
            }
        }
        return false;
    }

    [[nodiscard]] bool walksToLanding(State& state) {
        const BodyState& own = state.bodies[m_player];
        for (Tick tick = 0; tick < longestWalk && own.grounded && wayToLanding(state) != 0; ++tick) {
            if (!advance(state, steering(wayToLanding(state)))) {
                return false;
            }
        }
        return wayToLanding(state) == 0 && std::abs(own.at.y - m_landing.y) <= 2 * m_settings.speed;
    }

    const Level& m_level;
    int m_player;
    const Platformer& m_settings;
    const State& m_onFloor;
    const State& m_before;
    Scratch m_scratch;
    std::vector<Input> m_flight;
    Vec2 m_landing;
    int m_floor = -1;
    double m_way = 1;
};

} // namespace

std::optional<JumpWindow> windowOfJump(const Level& level, int player, const State& onFloor, const State& before,
                                       const InputTrack& inputs, Tick most) {
    if (level.bodies()[player].motion != MotionKind::Platformer ||
        before.bodies[player].own<PlatformerState>().coyote == 0) {
        return std::nullopt;
    }
    Jump jump(level, player, onFloor, before);
    if (!jump.learn(inputs)) {
        return std::nullopt;
    }
    const auto room = [&](Tick way) {
        Tick ticks = 0;
        while (ticks < most && jump.worksWith(way * (ticks + 1))) {
            ++ticks;
        }
        return ticks;
    };
    return JumpWindow{room(-1), room(1)};
}

} // namespace graze::core
