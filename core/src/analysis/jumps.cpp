#include "analysis/jumps.h"

#include "model/limits.h"
#include "sim/step.h"

namespace graze::core {
namespace {

constexpr Tick longestArc = 240;
constexpr Tick longestMeasure = Tick{60} * ticksPerSecond;
constexpr int mostJumpsShown = 6;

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

bool isBlocked(const Scratch& scratch) {
    return std::ranges::count(scratch.contacts, ContactKind::Block, &Contact::kind) > 0;
}

/// Fills in the places of `arc`. They stay empty if its last jump is never reached.
void fly(const Level& level, State state, int body, JumpArc& arc, Tick longest) {
    Scratch scratch;
    BodyState& own = state.bodies[body];
    const auto& settings = level.bodies()[body].source->motion.as<Platformer>();
    own.velocity = {arc.kind == JumpArc::Kind::Tap ? 0 : arc.way * settings.speed, 0};
    own.own<PlatformerState>().coyote = 1; // So that it can jump in mid-air too.
    int jumps = 0;
    for (Tick tick = 0; tick < longest * arc.jumps; ++tick) {
        // Letting go in the tick of the apex cuts nothing off, and makes the next tick's jump a press.
        const bool atApex = jumps > 0 && jumps < arc.jumps && own.velocity.y + settings.gravity >= 0;
        const bool jump = arc.kind == JumpArc::Kind::Tap ? tick == 0 : !(atApex && state.input.holds(Key::Jump));
        const Vec2 before = own.at;
        step(level, state, held(arc.way, jump), scratch, nullptr);
        jumps += static_cast<int>(std::ranges::count(scratch.events, EventType::Jump, &Event::type));
        if (jumps == arc.jumps) {
            arc.places.insert(arc.places.end(), arc.places.empty() ? 1 : 0, before);
            arc.places.push_back(own.at);
        }
        arc.dies = own.dead;
        if (own.dead || isBlocked(scratch)) {
            return;
        }
    }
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
    fly(level, startState(level), 0, arc, longest);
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
    : m_level(withOnePlayer(level, object), &level), m_body(m_level.bodyOf(object)) {}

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

    const auto& settings = m_level.bodies()[m_body].source->motion.as<Platformer>();
    std::vector<JumpArc> arcs{{JumpArc::Kind::Held}};
    for (const double way : {1, -1}) {
        arcs.push_back({JumpArc::Kind::Tap, 1, way});
        arcs.push_back({JumpArc::Kind::Running, 1, way});
        for (int jumps = 2; jumps <= std::min<int>(std::ssize(settings.jumps), mostJumpsShown); ++jumps) {
            arcs.push_back({JumpArc::Kind::Extra, jumps, way});
        }
    }
    for (JumpArc& arc : arcs) {
        fly(m_level, start, m_body, arc, longestArc);
    }
    std::erase_if(arcs, [](const JumpArc& arc) { return arc.places.empty(); });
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
    return settings;
}

} // namespace graze::core
