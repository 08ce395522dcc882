#include "analysis/solver/jump_range.h"

#include "analysis/solver/free_space.h"
#include "analysis/zones.h"
#include "level/exposure.h"

namespace graze::core {
namespace {

constexpr std::size_t mostFootholds = 5000;
constexpr double longestFlight = 100'000; // ticks until a jump falls at its full speed
constexpr double margin = 0.5;            // px given away for floors that are felt from a little above

/// The most that a jumper can be above its last foothold after each tick in the air.
class AirTime {
public:
    AirTime(const JumpModel& settings, bool hasLadders) : m_fall(settings.maxFall) {
        std::vector<double> rises;
        const auto add = [&](double rise, double ticks) {
            for (; rise > -m_fall && ticks > 0; rise -= settings.gravity, --ticks) {
                rises.push_back(rise);
            }
        };
        // With a single jump, a fall before the jump lasts no longer than the coyote time.
        const double coyote = static_cast<double>(settings.coyote) + 2;
        const double start = hasLadders ? settings.climb : 0;
        add(start, settings.jumps.size() == 1 && settings.jumps[0] >= start ? coyote : infinity);
        for (const double jump : settings.jumps) {
            add(jump, infinity);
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

struct Terrain {
    std::vector<Box> footholds; ///< A level floor has no height. Anything else counts wherever it is touched.
    std::vector<Box> ceilings;  ///< Whose corners shift a rising body.
    bool slanted = false;
};

/// Joins the boxes that lie side by side in a row.
void joinRows(std::vector<Box>& boxes) {
    std::ranges::sort(boxes, {}, [](const Box& box) { return std::tie(box.min.y, box.max.y, box.min.x); });
    std::vector<Box> joined;
    for (const Box& box : boxes) {
        if (!joined.empty() && joined.back().min.y == box.min.y && joined.back().max.y == box.max.y &&
            box.min.x <= joined.back().max.x) {
            joined.back() = joined.back().joined(box);
        } else {
            joined.push_back(box);
        }
    }
    boxes = std::move(joined);
}

bool isUpright(const Convex& piece) {
    return piece.corners.empty() && piece.radius == 0;
}

Terrain terrainOf(const SearchProblem& problem, const Body& player) {
    const Level& level = problem.level;
    Terrain terrain;
    const BuryingTest lasts = [&](const Obstacle& other) {
        return !level.tags().keepsApart(player.object, other.thing) &&
               !(other.thing.isObject() && level.doorOf(other.thing.index) >= 0);
    };
    const auto addFace = [&](std::vector<Box>& faces, const Box& box, double y, Vec2 outward) {
        if (box.size().x < 1 || !isBuried(level, {box.min.x, y}, {box.max.x, y}, outward, lasts)) {
            faces.push_back({{box.min.x, y}, {box.max.x, y}});
        }
    };
    level.forStill(problem.extent.grown(1), [&](const Obstacle& obstacle) {
        const Box box = obstacle.shape.bounds();
        if (obstacle.thing == Thing::edge(Side::Bottom)) {
            terrain.footholds.push_back({box.min, {box.max.x, box.min.y}});
        } else if (obstacle.surface->climbable) {
            terrain.footholds.push_back(box.grown(margin));
        }
        if (!obstacle.surface->solid || obstacle.thing.isEdge()) {
            return;
        }
        obstacle.shape.forPieces(box, [&](const Convex& piece) {
            if (isUpright(piece)) {
                addFace(terrain.footholds, piece.core, piece.core.min.y, upward);
                addFace(terrain.ceilings, piece.core, piece.core.max.y, downward);
            } else {
                terrain.footholds.push_back(piece.bounds().grown(margin));
                terrain.slanted = true;
            }
        });
    });
    for (const Body& body : level.bodies()) {
        if (isKinematic(body.motion) && (body.solid || body.source->surface.climbable)) {
            terrain.footholds.push_back(zoneOf(level, body.object).grown(problem.slack));
            terrain.slanted = terrain.slanted || !body.hull->isConvex() || !isUpright(body.hull->firstPiece());
        }
    }
    joinRows(terrain.footholds);
    joinRows(terrain.ceilings);
    return terrain;
}

bool canBound(const SearchProblem& problem, int player, const JumpModel& model) {
    const Body& body = problem.body(player);
    const auto holdsUp = [&](const Body& other) {
        return &other != &body && !isKinematic(other.motion) && (other.solid || other.source->surface.climbable);
    };
    if (body.method != Method::Swept || body.shapeAt({}).radius > 0 || model.maxFall <= 0 ||
        !respectsWalls(problem, player) || std::ranges::any_of(problem.level.bodies(), holdsUp)) {
        return false;
    }
    const double fastest = topSpeedOf(problem.level, body, 1).y + model.maxFall;
    return fastest * static_cast<double>(model.jumps.size() + 1) < longestFlight * model.gravity;
}

class Range {
public:
    Range(const SearchProblem& problem, const Body& body, const JumpModel& model, const Terrain& terrain)
        : m_settings(model),
          m_terrain(terrain),
          m_air(m_settings, problem.hasLadders),
          m_size(body.box.size()),
          m_speed(topSpeedOf(problem.level, body, problem.speedFactor)),
          m_bottom(problem.extent.max.y) {}

    /// px that corners and slopes can add to a flight from `foothold`.
    [[nodiscard]] double bonusFrom(const Box& foothold) const {
        const double coyote = static_cast<double>(m_settings.coyote) + 2;
        const double head = foothold.max.y - (foothold.size().y == 0 ? m_size.y : 0);
        const double lowest = m_settings.jumps.size() > 1 ? infinity : head + coyote * coyote * m_settings.gravity;
        const double most = m_settings.corner * m_air.risingTicks();
        const double far = m_size.x + most + m_speed.x * m_air.ticksAbove(m_bottom - foothold.min.y + m_size.y);
        const Box airspace{{foothold.min.x - far, foothold.min.y - m_air.height() - m_size.y - 1},
                           {foothold.max.x + far, lowest}};
        const auto corners =
            std::ranges::count_if(m_terrain.ceilings, [&](const Box& box) { return box.meets(airspace); });
        const double shifts = static_cast<double>(corners) * static_cast<double>(m_settings.jumps.size() + 1);
        return std::min(most, m_settings.corner * shifts) + (foothold.size().y > 0 ? m_settings.corner : 0) +
               (m_terrain.slanted ? 2 * m_speed.y : 0);
    }

    /// `lands`: it must get its feet up to `to`, and not just its head.
    [[nodiscard]] bool spans(const Box& from, double bonus, const Box& to, bool lands) const {
        const double ticks = m_air.ticksAbove(to.max.y + (lands ? 0 : m_size.y) - from.min.y + margin);
        const double gap = std::max(to.min.x - from.max.x, from.min.x - to.max.x);
        return ticks >= 0 && gap <= m_size.x + m_speed.x * ticks + bonus + margin;
    }

private:
    JumpModel m_settings;
    const Terrain& m_terrain;
    AirTime m_air;
    Vec2 m_size;
    Vec2 m_speed;
    double m_bottom;
};

} // namespace

bool isOutOfRange(const SearchProblem& problem) {
    if (!problem.aimsAreAll || problem.players.size() != 1 || problem.hints(problem.players[0]).jumpModel == nullptr) {
        return false;
    }
    const int player = problem.players[0];
    const Body& body = problem.body(player);
    const JumpModel model = problem.hints(player).jumpModel(body.source->motion);
    if (!canBound(problem, player, model)) {
        return false;
    }
    const Terrain terrain = terrainOf(problem, body);
    // With inertia in the air, a slide down a slope can leave it faster than it runs.
    if (terrain.footholds.size() + terrain.ceilings.size() + problem.aims.size() > mostFootholds ||
        (terrain.slanted && model.hasAirInertia)) {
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
        if (std::ranges::any_of(problem.aims,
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
