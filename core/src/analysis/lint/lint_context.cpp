#include "analysis/lint/lint_context.h"

#include "analysis/lint/piles.h"
#include "sim/step.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

/// By a tile's index: whether it is a wall that fills its cell.
std::vector<bool> wholeWallsOf(const TileSet& tiles) {
    std::vector<bool> whole;
    for (const TileSet::Tile& tile : tiles.tiles()) {
        const Convex& piece = tile.hull.firstPiece();
        whole.push_back(tile.type.surface.solid && !tile.type.surface.oneWay && tile.hull.isConvex() &&
                        piece.corners.empty() && piece.core == Box{{}, tiles.cellSize()});
    }
    return whole;
}

template <class Visit>
void forOuterCells(const LintContext& context, int index, Visit visit) {
    const Layer& layer = context.scene().layers[index];
    const TileSet& tiles = context.level().tilesOf(index);
    const std::vector<bool> whole = wholeWallsOf(tiles);
    layer.cells.forChunks(CellRange::all(), [&](const CellRange& part, const TileGrid::Chunk& chunk) {
        const auto isWall = [&](int column, int row) {
            const Cell cell{column, row};
            const Glyph glyph = part.contains(cell) ? chunk.at(cell) : layer.cells.at(cell);
            return glyph != emptyGlyph && whole[tiles.indexOf(glyph)];
        };
        for (int row = part.first.row; row <= part.last.row && !context.stopped(); ++row) {
            for (int column = part.first.column; column <= part.last.column; ++column) {
                const Glyph glyph = chunk.at({column, row});
                if (glyph != emptyGlyph && tiles[glyph].type.surface.solid &&
                    !(isWall(column, row) && isWall(column - 1, row) && isWall(column + 1, row) &&
                      isWall(column, row - 1) && isWall(column, row + 1))) {
                    visit(Thing::tile(index, {column, row}, glyph),
                          Placed{&tiles[glyph].hull, layer.placeOf({column, row})});
                }
            }
        }
    });
}

} // namespace

LintContext::LintContext(const Level& level, const Progress& progress)
    : m_progress(progress), m_state(startState(level)), m_start{level, m_state, m_scratch, nullptr, {}} {
    m_scratch.tracks.resize(m_state.bodies.size());
    for (int index = 0; index < m_start.bodyCount(); ++index) {
        if (isPlayer(m_start.body(index).motion) && !m_start.body(index).marker) {
            m_players.push_back(index);
        }
    }
}

std::string LintContext::nameOf(const Thing& thing) const {
    if (thing.isEdge()) {
        return fmt::format("the world's {} edge", keyword(static_cast<Side>(thing.index)));
    }
    const std::string id = inQuotes(idOf(scene(), thing));
    return thing.isCell() ? fmt::format("{}[{}, {}]", id, thing.cell.column, thing.cell.row) : id;
}

void LintContext::forOuterSolids(const std::function<void(const SolidPiece&)>& visit) const {
    const auto visitPieces = [&](const Thing& thing, const Placed& shape) {
        const bool oneWay = level().surfaceOf(thing).oneWay;
        shape.forPieces(shape.bounds(), [&](const Convex& piece) {
            if (!stopped()) {
                visit({thing, piece, oneWay});
            }
        });
    };
    for (int layer = 0; layer < std::ssize(scene().layers); ++layer) {
        forOuterCells(*this, layer, visitPieces);
    }
    for (const Obstacle& solid : solidObjects().list) {
        visitPieces(solid.thing, solid.shape);
    }
}

const LintContext::SolidObjects& LintContext::solidObjects() const {
    if (!m_solidObjects) {
        std::vector<Obstacle>& list = m_solidObjects.emplace().list;
        scene().objects.forEach([&](int index, const Object& object) {
            if (object.surface.solid && !object.isBody() && !object.isMarker() && !m_copies.contains(index)) {
                list.push_back(
                    {Thing::object(index), {&level().objects().hullOf(index), object.shape.at}, &object.surface});
            }
        });
        thinPiles(list, level(), m_progress.stop);
        m_solidObjects->tree = treeOf(list);
    }
    return *m_solidObjects;
}

bool LintContext::stops(const SolidPiece& piece, int body) const {
    return !piece.oneWay && (body < 0 || !level().tags().keepsApart(m_start.body(body).object, piece.thing));
}

bool LintContext::stopsEveryPlayer(const SolidPiece& piece) const {
    return !piece.oneWay && std::ranges::all_of(m_players, [&](int player) { return stops(piece, player); });
}

bool LintContext::isBlocked(const Convex& shape, int body) const {
    return anySolid(shape.bounds(),
                    [&](const SolidPiece& piece) { return stops(piece, body) && overlaps(shape, piece.shape); });
}

double LintContext::wayOut(const Convex& shape, Vec2 way, double limit, int body) const {
    for (double distance = 0; distance <= limit;) {
        const Convex there = shape.movedBy(way * distance);
        double further = 0;
        forSolids(there.bounds(), [&](const SolidPiece& piece) {
            if (stops(piece, body) && overlaps(there, piece.shape)) {
                further = std::max({further, touchTolerance, -exitAlong(there, way, piece.shape).distance});
            }
        });
        if (further == 0) {
            return distance;
        }
        distance += further;
    }
    return infinity;
}

bool LintContext::markIfNew(LintKind kind, const Thing& a, const Thing& b, Vec2 at) {
    const Owner first{std::min(a, b).kind, std::min(a, b).index};
    const Owner second{std::max(a, b).kind, std::max(a, b).index};
    if (!a.isCell() && !b.isCell()) {
        return m_seen.emplace(kind, first, second, Cell{}).second;
    }
    // Squares of two cells a side, so that the next cell along is always in a neighbouring square.
    const Cell square = scene().layers[(a.isCell() ? a : b).index].cellAt(at).coarser(1);
    bool known = false;
    for (int row = -1; row <= 1; ++row) {
        for (int column = -1; column <= 1; ++column) {
            known = known || m_seen.contains({kind, first, second, {square.column + column, square.row + row}});
        }
    }
    m_seen.emplace(kind, first, second, square);
    return !known;
}

void LintContext::report(LintKind kind, std::vector<Thing> things, Vec2 at, std::string text,
                         std::optional<LintFix> fix) {
    LintFinding finding{kind, {}, at, std::move(text), nullptr};
    for (const Thing& thing : things) {
        if (const std::string_view id = idOf(scene(), thing); std::ranges::count(finding.ids, id) == 0) {
            finding.ids.emplace_back(id);
        }
    }
    if (fix && !fix->before.locked) {
        finding.fix = std::make_shared<const LintFix>(std::move(*fix));
    }
    m_findings.emplace_back(std::move(things), std::move(finding));
}

std::vector<LintFinding> LintContext::takeFindings() {
    std::ranges::stable_sort(m_findings, {},
                             [](const auto& entry) { return std::tie(entry.second.kind, entry.first); });
    std::vector<LintFinding> findings;
    findings.reserve(m_findings.size());
    for (auto& entry : m_findings) {
        findings.push_back(std::move(entry.second));
    }
    return findings;
}

LintFix fixByMoving(std::string text, const Object& object, Vec2 by) {
    Object after = object;
    after.shape.at = after.shape.at + by;
    return {std::move(text), object, std::move(after)};
}

} // namespace graze::core
