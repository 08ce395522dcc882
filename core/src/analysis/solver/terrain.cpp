#include "analysis/solver/terrain.h"

#include "analysis/solver/enclosure.h"
#include "analysis/zones.h"
#include "level/exposure.h"

namespace graze::core {
namespace {

constexpr double longestFlight = 100'000; // ticks until a jump falls at its full speed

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

} // namespace

Terrain terrainOf(const SearchProblem& problem, const Body& player) {
    const Level& level = problem.level;
    Terrain terrain;
    const BuryingTest lasts = [&](const Obstacle& other) {
        return !level.tags().keepsApart(player.object, other.thing) && !other.surface->canVanish() &&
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
            terrain.footholds.push_back(box.grown(footholdMargin));
        }
        if (!obstacle.surface->solid || obstacle.thing.isEdge()) {
            return;
        }
        obstacle.shape.forPieces(box, [&](const Convex& piece) {
            if (isUpright(piece)) {
                addFace(terrain.footholds, piece.core, piece.core.min.y, upward);
                addFace(terrain.ceilings, piece.core, piece.core.max.y, downward);
            } else {
                terrain.footholds.push_back(piece.bounds().grown(footholdMargin));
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

std::optional<JumpModel> boundedJumpsOf(const SearchProblem& problem) {
    if (problem.players.size() != 1 || problem.hints(problem.players[0]).jumpModel == nullptr) {
        return std::nullopt;
    }
    const int player = problem.players[0];
    const Body& body = problem.body(player);
    const JumpModel model = problem.hints(player).jumpModel(body.source->motion);
    const auto holdsUp = [&](const Body& other) {
        const Surface& surface = other.source->surface;
        return &other != &body && !isKinematic(other.motion) &&
               (other.solid || surface.climbable || surface.spring || surface.stomp);
    };
    const double fastest = problem.fastestOf(body).y + model.maxFall;
    const auto flights = static_cast<double>(std::ssize(model.jumps) + model.dashes + 1);
    const double ticks =
        2 * fastest / std::min(model.gravity, model.fallGravity) + static_cast<double>(model.hold + model.dashTicks);
    const bool isBounded = body.method == Method::Swept && model.maxFall > 0 && !model.jumpsOffWalls &&
                           flights * ticks < 2 * longestFlight && respectsWalls(problem, player) &&
                           std::ranges::none_of(problem.level.bodies(), holdsUp);
    return isBounded ? std::optional(model) : std::nullopt;
}

} // namespace graze::core
