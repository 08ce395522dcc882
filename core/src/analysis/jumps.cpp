#include "analysis/jumps.h"

#include "analysis/zones.h"
#include "model/limits.h"
#include "sim/arrivals.h"
#include "sim/step.h"

namespace graze::core {
namespace {

constexpr Tick longestArc = 240;
constexpr Tick longestMeasure = Tick{60} * ticksPerSecond;
constexpr int mostJumpsShown = 6;
constexpr int mostWallJumpsShown = 4;

Scene withOnePlayer(const Level& level, int object) {
    Scene scene = level.scene();
    for (const Body& body : level.bodies()) {
        if (body.object != object && !isKinematic(body.motion)) {
            scene.objects.edit(body.object).motion = {};
            scene.objects.edit(body.object).marker = true;
        }
    }
    return scene;
}

Input held(double way, bool jump) {
    Input input;
    if (way != 0) {
        input.hold(way < 0 ? Key::Left : Key::Right);
    }
    if (jump) {
        input.hold(Key::Jump);
    }
    return input;
}

/// Plays one arc, and presses the keys that it takes.
class Flier {
public:
    Flier(const Level& level, State state, int body, JumpArc& arc)
        : m_level(level),
          m_state(std::move(state)),
          m_own(m_state.bodies[body]),
          m_settings(level.bodies()[body].source->motion.as<Platformer>()),
          m_arc(arc),
          m_way(arc.way) {}

    /// Fills in the places of the arc. They stay empty if its last move is never made.
    void fly(Tick longest) {
        if (m_arc.kind != Kind::Spring) {
            m_own.velocity = {m_arc.kind == Kind::Tap ? 0 : m_way * m_settings.speed, 0};
            m_own.own<PlatformerState>().coyote = 1; // So that it can jump in mid-air too.
        }
        for (Tick tick = 0; tick < longest * m_arc.jumps; ++tick) {
            const Vec2 before = m_own.at;
            step(m_level, m_state, nextInput(tick), m_scratch, nullptr);
            m_jumps += count(EventType::Jump);
            m_hasDashed = m_hasDashed || count(EventType::Dash) > 0;
            if (isShown()) {
                m_arc.places.insert(m_arc.places.end(), m_arc.places.empty() ? 1 : 0, before);
                m_arc.places.push_back(m_own.at);
            }
            m_arc.dies = m_own.dead;
            if (hasEnded()) {
                return;
            }
        }
    }

private:
    using Kind = JumpArc::Kind;

    [[nodiscard]] int count(EventType type) const {
        return static_cast<int>(std::ranges::count(m_scratch.events, type, &Event::type));
    }

    [[nodiscard]] bool isBlockedOn(std::optional<Side> side) const {
        return std::ranges::any_of(m_scratch.contacts, [&](const Contact& contact) {
            return contact.kind == ContactKind::Block && (!side || (contact.side() == side && !contact.b.isEdge()));
        });
    }

    [[nodiscard]] bool isAtWall() const {
        return m_arc.kind == Kind::Wall && m_jumps <= mostWallJumpsShown && !m_own.grounded &&
               isBlockedOn(m_way < 0 ? Side::Left : Side::Right);
    }

    [[nodiscard]] Input nextInput(Tick tick) {
        const bool atApex = m_jumps > 0 && m_own.velocity.y + m_settings.gravity >= 0;
        const bool holdsJump = m_state.input.holds(Key::Jump);
        if (isAtWall() && !holdsJump) {
            m_way = -m_way;
            return held(m_way, true);
        }
        // Letting go in the tick of the apex cuts nothing off, and makes the next tick's jump a press.
        const bool letsGo = holdsJump && ((atApex && m_jumps < m_arc.jumps) || isAtWall());
        Input input = held(m_way, m_arc.kind == Kind::Tap ? tick == 0 : m_arc.kind != Kind::Spring && !letsGo);
        if (atApex && !m_hasDashed && (m_arc.kind == Kind::Dash || m_arc.kind == Kind::DashUp)) {
            input.hold(Key::Dash);
            input.hold(Key::Up, m_arc.kind == Kind::DashUp);
        }
        return input;
    }

    [[nodiscard]] bool isShown() const {
        switch (m_arc.kind) {
        case Kind::Dash:
        case Kind::DashUp: return m_hasDashed;
        case Kind::Wall: return m_jumps > 1;
        case Kind::Spring: return true;
        default: return m_jumps == m_arc.jumps;
        }
    }

    [[nodiscard]] bool hasEnded() const {
        const bool isThrown = count(EventType::Spring) + count(EventType::Stomp) > 0;
        const bool isThrownAgain = isThrown && m_arc.kind == Kind::Spring && m_arc.places.size() > 2;
        return m_own.dead || count(EventType::Teleport) > 0 || isThrownAgain ||
               (isBlockedOn({}) && !isThrown && !isAtWall());
    }

    const Level& m_level;
    State m_state;
    BodyState& m_own;
    const Platformer& m_settings;
    JumpArc& m_arc;
    Scratch m_scratch;
    double m_way;
    int m_jumps = 0;
    bool m_hasDashed = false;
};

std::vector<JumpArc> arcsToTry(const Platformer& settings) {
    using Kind = JumpArc::Kind;
    std::vector<JumpArc> arcs{{Kind::Held}};
    arcs.insert(arcs.end(), settings.dash ? 1 : 0, {Kind::DashUp});
    for (const double way : {1, -1}) {
        arcs.push_back({Kind::Tap, 1, way});
        arcs.push_back({Kind::Running, 1, way});
        for (int jumps = 2; jumps <= std::min<int>(std::ssize(settings.jumps), mostJumpsShown); ++jumps) {
            arcs.push_back({Kind::Extra, jumps, way});
        }
        arcs.insert(arcs.end(), settings.dash ? 1 : 0, {Kind::Dash, 1, way});
        arcs.insert(arcs.end(), settings.wallJump ? 1 : 0, {Kind::Wall, 1, way});
    }
    return arcs;
}

std::optional<JumpMeasures> measureWithin(const Platformer& settings, Tick longest) {
    Object hero = Object::of(ShapeKind::Rect);
    hero.shape.at = {0, -16};
    hero.shape.size = {16, 16};
    hero.motion = settings;
    Scene scene;
    scene.world.bounds = Rect{{0, -1}, {1, 1}};
    scene.world.edges = {EdgeKind::Open, EdgeKind::Open, EdgeKind::Open, EdgeKind::Solid};
    scene.objects.append(hero);
    const Level level(scene);
    JumpArc arc{JumpArc::Kind::Running, 1, 1};
    Flier(level, startState(level), 0, arc).fly(longest);
    if (arc.places.empty() || std::ssize(arc.places) > longest) {
        return std::nullopt;
    }
    const double top = std::ranges::min(arc.places, {}, &Vec2::y).y;
    const auto apex = std::ranges::find_if(arc.places, [top](Vec2 at) { return at.y <= top + touchTolerance; });
    return JumpMeasures{hero.shape.at.y - top, apex - arc.places.begin(), std::ssize(arc.places) - 1,
                        arc.places.back().x};
}

} // namespace

JumpTrial::JumpTrial(const Level& level, int object)
    : m_level(withOnePlayer(level, object), &level),
      m_body(m_level.bodyOf(object)),
      m_springs(level.hasMechanics() ? thingsWith(m_level, [](const Surface& own) { return own.spring.has_value(); })
                                     : std::vector<Thing>()) {}

std::vector<JumpArc> JumpTrial::arcsFrom(Vec2 place, double drop) const {
    State start = startState(m_level);
    start.bodies[m_body].at = place;
    start.bodies[m_body].grounded = false;
    State fallen = start;
    Scratch scratch;
    const BodyState& own = fallen.bodies[m_body];
    while (fallen.tick < longestArc && !own.grounded && !own.dead && own.at.y - place.y <= drop) {
        step(m_level, fallen, {}, scratch, nullptr);
    }
    if (own.grounded && own.at.y - place.y <= drop + touchTolerance) {
        start.bodies[m_body].at = own.at; // Only its place: the platforms stay where they are drawn.
    }

    std::vector<JumpArc> arcs = arcsToTry(m_level.bodies()[m_body].source->motion.as<Platformer>());
    for (JumpArc& arc : arcs) {
        Flier(m_level, start, m_body, arc).fly(longestArc);
    }
    std::erase_if(arcs, [](const JumpArc& arc) { return arc.places.empty(); });
    return arcs;
}

std::vector<JumpArc> JumpTrial::springArcs(Vec2 place, std::size_t most) const {
    std::vector<Thing> springs = m_springs;
    std::ranges::stable_sort(springs, {},
                             [&](const Thing& own) { return length(m_level.boundsOf(own).centre() - place); });
    springs.resize(std::min(springs.size(), most));
    std::vector<JumpArc> arcs;
    for (const Thing& spring : springs) {
        Box box = m_level.boundsOf(spring);
        box.max.y = m_level.surfaceOf(spring).solid ? box.min.y : box.max.y;
        State start = startState(m_level);
        start.bodies[m_body].at = placeOnBottom(m_level.bodies()[m_body], box);
        Scratch scratch;
        step(m_level, start, {}, scratch, nullptr);
        for (const double way : {0, 1, -1}) {
            if (std::ranges::count(scratch.events, EventType::Spring, &Event::type) > 0) {
                Flier(m_level, start, m_body, arcs.emplace_back(JumpArc{JumpArc::Kind::Spring, 1, way}))
                    .fly(longestArc);
            }
        }
    }
    return arcs;
}

std::optional<JumpMeasures> measureJump(const Platformer& settings) {
    return measureWithin(settings, longestMeasure);
}

Platformer withJumpOf(Platformer settings, double height, Tick ticksToApex) {
    // A jump of that many ticks is tried with a gravity of 1, and then scaled.
    const double ticks = std::clamp(static_cast<double>(ticksToApex), 1.0, limits::speed);
    const Platformer model{.gravity = 1, .maxFall = limits::speed, .jumps = {ticks}};
    settings.gravity = height / measureWithin(model, 2 * static_cast<Tick>(ticks) + 2).value().height;
    settings.jumps.resize(std::max<std::size_t>(settings.jumps.size(), 1));
    settings.jumps.front() = settings.gravity * ticks;
    // Holding and hanging add to the height, and not in proportion.
    for (int round = 0; round < 12 && (settings.hang > 0 || settings.jumpHold > 0); ++round) {
        const double scale = height / measureJump(settings).value_or(JumpMeasures{height}).height;
        settings.gravity *= scale;
        settings.jumps.front() *= scale;
    }
    return settings;
}

} // namespace graze::core
