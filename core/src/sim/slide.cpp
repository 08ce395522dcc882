#include "sim/floors.h"
#include "sim/methods.h"

namespace graze::core {
namespace {

using Note = SolverStep::Kind;

/// Far more than any corner needs. A body that runs out of them, along a finely curved wall, stops early.
constexpr int mostSlides = 128;

/// The surface along which what is left of `rest` goes into none of the others. At most one has that, so the order of
/// `normals` does not matter. None has it if the body is wedged.
std::optional<Vec2> surfaceToFollow(Vec2 rest, std::span<const Vec2> normals) {
    const double noise = length(rest) * 1e-12;
    for (const Vec2 normal : normals) {
        const Vec2 slide = withoutPart(rest, normal);
        if (dot(rest, normal) < 0 && std::ranges::all_of(normals, [&](Vec2 n) { return dot(slide, n) >= -noise; })) {
            return normal;
        }
    }
    return std::nullopt;
}

/// A rider neither slips down a floor, nor is lifted by a steep face or pressed into its platform by a ceiling.
Vec2 carriedAlong(Vec2 rest, Vec2 normal, const FloorRule& rule) {
    if (rule.isFloor(normal)) {
        return {rest.x, -normal.x * rest.x / normal.y};
    }
    const Vec2 slide = withoutPart(rest, normal);
    const bool strays = slide.y < std::min(0.0, rest.y) || slide.y > std::max(0.0, rest.y);
    return strays ? Vec2{-normal.y * rest.y / normal.x, rest.y} : slide;
}

/// Whose move it is. Another's takes no time.
enum class Cause : std::uint8_t {
    Own,
    Platform, ///< It meets no other body: those push it afterwards, or make way.
    Conveyor,
};

class Slide {
public:
    Slide(const TickContext& tick, int body, Vec2 target, Cause cause = Cause::Own)
        : m_tick(tick),
          m_index(body),
          m_body(tick.body(body)),
          m_velocity(tick.state.bodies[body].velocity),
          m_normals(tick.scratch.normals),
          m_at(tick.state.bodies[body].at),
          m_target(target),
          m_wanted(target - m_at),
          m_wantedBox(m_body.boundsAt(target)),
          m_arrival{target, m_velocity},
          m_carried(cause != Cause::Own),
          m_passesBodies(cause == Cause::Platform) {
        m_normals.clear();
    }

    /// Returns where the body ends.
    Vec2 run() {
        for (int slides = 0; slides < mostSlides; ++slides) {
            const bool descending = m_wanted.y > 0 || m_target.y > m_at.y + tieTolerance;
            const std::span<const Blocker> blockers =
                firstBlockers(m_tick, {.body = m_index,
                                       .from = m_at,
                                       .move = m_target - m_at,
                                       .descending = descending,
                                       .passesMovers = m_passesBodies,
                                       .passesPaths = m_passesBodies ? PathsPassed::All : PathsPassed::None,
                                       .during = m_carried ? std::nullopt : std::optional(Stretch{m_time, 1})});
            if (blockers.empty()) {
                return m_target;
            }
            if (!advanceTo(blockers) || !turn()) {
                break;
            }
            m_tick.noteAt(m_index, m_at, Note::Slide, m_target - m_at);
        }
        m_velocity = {};
        m_tick.noteAt(m_index, m_at, Note::Stop, {});
        return m_at;
    }

private:
    /// Goes to the hit and makes its contacts. False if the hit taught nothing new, so that going on would loop.
    bool advanceTo(std::span<const Blocker> blockers) {
        const double share = blockers.front().hit.time;
        const Vec2 travel = (m_target - m_at) * share;
        if (length(travel) > tieTolerance) {
            m_normals.clear();
            m_arrival = {m_target, m_velocity};
        }
        m_at = m_at + travel;
        m_time += m_carried ? 0 : (1 - m_time) * share;
        for (const Blocker& blocker : blockers) {
            m_at = restingPlace(m_tick, m_index, m_at, blocker);
        }
        const std::size_t known = m_normals.size();
        for (const Blocker& blocker : blockers) {
            report(blocker);
            if (std::ranges::find(m_normals, blocker.hit.normal) == m_normals.end()) {
                m_normals.push_back(blocker.hit.normal);
            }
        }
        m_tick.bend(m_index, m_time, m_at);
        return m_normals.size() > known;
    }

    void report(const Blocker& blocker) const {
        Contact contact = blockContact(m_body, m_at, m_target - m_at, blocker);
        contact.time = m_time;
        contact.wanted = m_wantedBox;
        m_tick.addContact(m_index, blocker.obstacle, contact);
        m_tick.noteContact(m_index, m_at, blocker.obstacle.thing, contact);
    }

    /// Aims along the surfaces met at this place. False if that would not advance along the wanted move.
    bool turn() {
        const Vec2 rest = m_arrival.target - m_at;
        const std::optional<Vec2> normal = surfaceToFollow(rest, m_normals);
        if (!normal) {
            return false;
        }
        const Vec2 slide = m_carried && standsOnFloors(m_body.motion) ? carriedAlong(rest, *normal, FloorRule(m_body))
                                                                      : withoutPart(rest, *normal);
        m_target = m_at + slide;
        if (isAxisAligned(*normal)) { // The free axis gets exactly its whole move.
            m_target = normal->x == 0 ? Vec2{m_arrival.target.x, m_at.y} : Vec2{m_at.x, m_arrival.target.y};
        }
        m_velocity = withoutPart(m_arrival.velocity, *normal);
        // Only a slanted surface leaves rounding in the slide, which must not pass for an advance.
        m_slanted = m_slanted || !isAxisAligned(*normal);
        const double noise = m_slanted ? 2 * tieTolerance + 1e-12 * length(m_wanted) : 0; // px
        return dot(slide, unit(m_wanted)) > noise;
    }

    /// How the body came to the place where it is.
    struct Arrival {
        Vec2 target;
        Vec2 velocity;
    };

    const TickContext& m_tick;
    int m_index;
    const Body& m_body;
    Vec2& m_velocity;
    std::vector<Vec2>& m_normals; ///< Of all that it has hit without moving on.
    Vec2 m_at;
    Vec2 m_target;
    Vec2 m_wanted;
    Box m_wantedBox;
    Arrival m_arrival;
    bool m_carried;
    bool m_passesBodies;
    double m_time = 0;
    bool m_slanted = false; ///< It has followed a surface that is neither upright nor level.
};

void shift(const TickContext& tick, int body, Vec2 move, Cause cause) {
    BodyState& state = tick.state.bodies[body];
    const Vec2 velocity = state.velocity;
    state.at = Slide(tick, body, state.at + move, cause).run();
    state.velocity = velocity;
    tick.bend(body, 0, state.at);
}

} // namespace

void carryBy(const TickContext& tick, int body, Vec2 move) {
    shift(tick, body, move, Cause::Platform);
}

void conveyBy(const TickContext& tick, int body, Vec2 move) {
    shift(tick, body, move, Cause::Conveyor);
    tick.scratch.tracks[body].shoved = true;
}

void slideTowards(const TickContext& tick, int body, Vec2 target) {
    tick.place(body, Slide(tick, body, target).run());
}

} // namespace graze::core
