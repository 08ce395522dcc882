#include "analysis/solver/jump_range.h"

#include "analysis/solver/terrain.h"
#include "analysis/zones.h"

namespace graze::core {
namespace {

constexpr std::size_t mostFootholds = 5000;

/// The most that a jumper can be above its last foothold after each tick in the air.
class AirTime {
public:
    AirTime(const JumpModel& settings, bool hasLadders) : m_fall(settings.maxFall) {
        std::vector<double> rises;
        const auto add = [&](double rise, double ticks) {
            for (; rise > -m_fall && ticks > 0; rise = settings.afterGravity(rise), --ticks) {
                rises.push_back(rise);
            }
        };
        // With a single jump, a fall before the jump lasts no longer than the coyote time.
        const double coyote = static_cast<double>(settings.coyote) + 2;
        const double start = hasLadders ? settings.climb : 0;
        add(start,
            settings.jumps.size() == 1 && settings.dashes == 0 && settings.jumps[0] >= start ? coyote : infinity);
        for (const double jump : settings.jumps) {
            rises.insert(rises.end(), settings.hold, jump);
            add(jump, infinity);
        }
        for (std::int64_t dash = 0; dash < settings.dashes; ++dash) {
            rises.insert(rises.end(), settings.dashTicks, settings.dashSpeed);
            add(0, infinity);
        }
        // An upper bound for any timing of the jumps: n ticks rise by at most the n greatest rises of one tick.
        std::ranges::sort(rises, std::greater());
        for (const double rise : rises) {
            m_heights.push_back(m_heights.back() + rise);
            m_apex += rise > 0 ? 1 : 0;
        }
    }

    [[nodiscard]] double height() const { return m_heights[m_apex]; }
    [[nodiscard]] double risingTicks() const { return static_cast<double>(m_apex); }

    /// The ticks for which it can be no more than `drop` px below the foothold. Negative if it never gets so high.
    [[nodiscard]] double ticksAbove(double drop) const {
        if (-drop > height()) {
            return -1;
        }
        const auto below = std::partition_point(m_heights.begin() + static_cast<std::ptrdiff_t>(m_apex),
                                                m_heights.end(), [&](double height) { return height >= -drop; });
        return static_cast<double>(below - m_heights.begin()) + std::max(0.0, m_heights.back() + drop) / m_fall;
    }

private:
    double m_fall;
    std::vector<double> m_heights{0};
    std::size_t m_apex = 0;
};

class Range {
public:
    Range(const SearchProblem& problem, const Body& body, const JumpModel& model, const Terrain& terrain)
        : m_settings(model),
          m_terrain(terrain),
          m_air(m_settings, problem.hasLadders),
          m_size(body.box.size()),
          m_speed(problem.hints(problem.players[0]).topSpeed(problem.level, body.source->motion, problem.speedFactor)),
          m_dashed(model.dashSpeed * static_cast<double>(model.dashTicks * model.dashes)),
          m_bottom(problem.extent.max.y) {}

    /// px that corners, slopes and dashes can add to a flight from `foothold`.
    [[nodiscard]] double bonusFrom(const Box& foothold) const {
        const double coyote = static_cast<double>(m_settings.coyote) + 2;
        const double head = foothold.max.y - (foothold.size().y == 0 ? m_size.y : 0);
        const std::int64_t flights = std::ssize(m_settings.jumps) + m_settings.dashes;
        const double lowest =
            flights > 1 ? infinity : head + coyote * coyote * std::max(m_settings.gravity, m_settings.fallGravity);
        const double most = m_settings.corner * m_air.risingTicks();
        const double far =
            m_size.x + most + m_dashed + m_speed.x * m_air.ticksAbove(m_bottom - foothold.min.y + m_size.y);
        const Box airspace{{foothold.min.x - far, foothold.min.y - m_air.height() - m_size.y - 1},
                           {foothold.max.x + far, lowest}};
        const auto corners =
            std::ranges::count_if(m_terrain.ceilings, [&](const Box& box) { return box.meets(airspace); });
        const double shifts = static_cast<double>(corners) * static_cast<double>(flights + 1);
        return std::min(most, m_settings.corner * shifts) + (foothold.size().y > 0 ? m_settings.corner : 0) +
               (m_terrain.slanted ? 2 * m_speed.y : 0) + m_dashed;
    }

    /// `lands`: it must get its feet up to `to`, and not just its head.
    [[nodiscard]] bool spans(const Box& from, double bonus, const Box& to, bool lands) const {
        const double ticks = m_air.ticksAbove(to.max.y + (lands ? 0 : m_size.y) - from.min.y + footholdMargin);
        const double gap = std::max(to.min.x - from.max.x, from.min.x - to.max.x);
        return ticks >= 0 && gap <= m_size.x + m_speed.x * ticks + bonus + footholdMargin;
    }

private:
    JumpModel m_settings;
    const Terrain& m_terrain;
    AirTime m_air;
    Vec2 m_size;
    Vec2 m_speed;
    double m_dashed; ///< px
    double m_bottom;
};

} // namespace

bool isOutOfRange(const SearchProblem& problem, std::span<const Box> aims) {
    const Level& level = problem.level;
    const std::optional<JumpModel> jumps = boundedJumpsOf(problem);
    bool isThrown = false;
    forSurfaces(level, [&](const Surface& surface) { isThrown = isThrown || surface.spring || surface.stomp; });
    if (!jumps || jumps->slidesOnWalls || isThrown || level.hasConveyors() || !level.portals().empty() ||
        problem.body(problem.players[0]).shapeAt({}).radius > 0) {
        return false;
    }
    const JumpModel& model = *jumps;
    const Body& body = problem.body(problem.players[0]);
    const Terrain terrain = terrainOf(problem, body);
    // With inertia in the air, a slide down a slope can leave it faster than it runs.
    if (terrain.footholds.size() + terrain.ceilings.size() + aims.size() > mostFootholds ||
        (terrain.slanted && (model.hasAirInertia || model.dashes > 0))) {
        return false;
    }
    const Range range(problem, body, model, terrain);
    const std::optional<Rect>& hurtbox = body.source->hurtbox;
    const bool sticksOut = hurtbox && !body.box.contains(hurtbox->box());
    const double overhang = sticksOut ? length(hurtbox->at) + length(hurtbox->size) : 0;
    const Box start = body.boundsAt(body.source->shape.at);
    std::vector<Box> reached{Box::at({start.centre().x, start.max.y})};
    std::vector<Box> others = terrain.footholds;
    while (!reached.empty()) {
        const Box from = reached.back();
        reached.pop_back();
        const double bonus = range.bonusFrom(from);
        if (std::ranges::any_of(aims,
                                [&](const Box& aim) { return range.spans(from, bonus, aim.grown(overhang), false); })) {
            return false;
        }
        const auto next = std::ranges::partition(
            others, [&](const Box& to) { return !range.spans(from, bonus, to, to.size().y == 0); });
        reached.insert(reached.end(), next.begin(), next.end());
        others.erase(next.begin(), next.end());
    }
    return true;
}

} // namespace graze::core
