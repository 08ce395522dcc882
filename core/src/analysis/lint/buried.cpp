#include "analysis/lint/cover.h"
#include "analysis/lint/lint_context.h"
#include "analysis/zones.h"

#include <fmt/format.h>

// Goals, switches and hazards that no player can meet: `buried`. Every solid is cut out of their shape.

namespace graze::core {
namespace {

constexpr double skin = 0.01;             // px round a solid or a line that must be covered too
constexpr double farthestUncovering = 64; // px that a thing is moved to dig it out

class CoverTest {
public:
    CoverTest(const LintContext& context, const Thing& thing)
        : m_context(context), m_thing(thing), m_solid(context.level().surfaceOf(thing).solid) {}

    [[nodiscard]] bool covers(const Placed& shape) const {
        bool covered = true;
        shape.forPieces(shape.bounds(), [&](const Convex& piece) { covered = covered && coversPiece(piece); });
        return covered;
    }

private:
    [[nodiscard]] bool coversPiece(const Convex& piece) const {
        constexpr int mostCuts = 1'000'000;
        // A solid that is flush with the ground can be stood on.
        return isCovered(
            ringOf(piece, m_solid || isSliver(ringOf(piece, 0)) ? skin : 0),
            [this](Vec2 point) { return coverAt(point); }, mostCuts);
    }

    [[nodiscard]] Polygon coverAt(Vec2 point) const {
        Polygon cover;
        m_context.anySolid(Box::at(point).grown(touchTolerance), [&](const SolidPiece& piece) {
            if (buries(piece) && canCover(piece.shape, point)) {
                // A round solid is taken a little large, so that its ring holds every point of it.
                cover = ringOf(piece.shape, piece.shape.radius / 500);
            }
            return !cover.empty();
        });
        return cover;
    }

    [[nodiscard]] bool buries(const SolidPiece& piece) const {
        if (piece.thing == m_thing) {
            return true;
        }
        const Level& level = m_context.level();
        const Surface& surface = level.surfaceOf(piece.thing);
        // The depth of a pool of solid lava is not a mistake.
        const bool alike = m_solid && surface == level.surfaceOf(m_thing) && (isHazard(surface) || surface.goal);
        return !alike && !piece.thing.isEdge() && !m_context.isDoor(piece.thing) && m_context.stopsEveryPlayer(piece);
    }

    const LintContext& m_context;
    Thing m_thing;
    bool m_solid;
};

/// Empty for what is no goal, switch or hazard.
std::string_view roleOf(const Surface& surface, bool opens) {
    if (surface.goal || opens) {
        return surface.goal ? "goal" : "switch";
    }
    return isHazard(surface) ? "hazard" : "";
}

std::optional<LintFix> fixByUncovering(const LintContext& context, const Object& object, const Box& box) {
    std::optional<LintFix> fix;
    double least = infinity;
    for (const Vec2 way : {upward, leftward, rightward, downward}) {
        // Going up costs half, since what is in a floor most likely belongs on it.
        const double distance = context.wayOut(Convex::box(box), way, farthestUncovering + length(box.size()));
        if (const double cost = way == upward ? distance / 2 : distance; cost < least - tieTolerance) {
            least = cost;
            fix = fixByMoving(fmt::format("Move it out by {} px", roundedText(distance)), object, way * distance);
        }
    }
    return fix;
}

} // namespace

void findBuried(LintContext& context) {
    const auto examine = [&](const Thing& thing, const Placed& shape, std::string_view role, const Object* object) {
        const Vec2 at = shape.bounds().centre();
        if (!role.empty() && !context.stopped() && CoverTest(context, thing).covers(shape) &&
            context.markIfNew(LintKind::Buried, thing, thing, at)) {
            context.report(LintKind::Buried, {thing}, at,
                           fmt::format("The {} {} lies wholly inside solids.", role, context.nameOf(thing)),
                           object != nullptr ? fixByUncovering(context, *object, shape.bounds()) : std::nullopt);
        }
    };
    for (int index = 0; index < std::ssize(context.scene().layers); ++index) {
        const Layer& layer = context.scene().layers[index];
        const auto examineCell = [&](Cell cell, Glyph glyph) {
            const TileSet::Tile& tile = context.level().tilesOf(index)[glyph];
            if (const std::string_view role = roleOf(tile.type.surface, false); !role.empty()) {
                examine(Thing::tile(index, cell, glyph), {&tile.hull, layer.placeOf(cell)}, role, nullptr);
            }
        };
        layer.cells.forChunks(CellRange::all(), [&](const CellRange& part, const TileGrid::Chunk&) {
            if (!context.stopped()) {
                layer.cells.forCells(part, examineCell);
            }
        });
    }
    context.scene().objects.forEach([&](int index, const Object& object) {
        if (!object.isBody() && !object.isMarker()) {
            examine(Thing::object(index), {&context.level().objects().hullOf(index), object.shape.at},
                    roleOf(object.surface, !object.opens.empty()), &object);
        }
    });
}

} // namespace graze::core
