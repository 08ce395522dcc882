#include "formats/shapes/terrain.h"

#include "formats/common/json_fields.h"
#include "formats/import/placement.h"
#include "formats/outlines/bands.h"
#include "formats/outlines/convex_pieces.h"
#include "formats/outlines/tracing.h"
#include "model/text.h"

#include <unordered_map>

namespace graze::core {
namespace {

/// Cells that may be merged. Their regions are in cells.
struct Mergeable {
    std::vector<SquareRun> whole;
    std::vector<SquareRun> shaped;
    bool overhangs = false;

    /// By the first row of each band.
    [[nodiscard]] std::map<int, Mergeable> inBands() const {
        constexpr int bandRows = 64; // A power of two.
        std::map<int, Mergeable> bands;
        for (const auto list : {&Mergeable::whole, &Mergeable::shaped}) {
            for (const SquareRun& run : this->*list) {
                (bands[run.row & -bandRows].*list).push_back(run);
            }
        }
        return bands;
    }
};

struct KindOfCell {
    const TileType* type = nullptr;
    int surface = 0; ///< The same for all types whose surfaces are.
    bool overhangs = false;
};

class LayerMerger {
public:
    LayerMerger(const Layer& layer, std::span<const TileType> types, const Progress& progress)
        : m_layer(layer), m_progress(progress) {
        for (const TileType& type : types) {
            const auto known = std::ranges::find(m_surfaces, type.surface);
            const bool overhangs = std::ranges::any_of(type.polygons, [](const Polygon& own) {
                return !Box{{0, 0}, {1, 1}}.contains(Box::around(own));
            });
            m_kinds[type.glyph] = {&type, static_cast<int>(known - m_surfaces.begin()), overhangs};
            if (known == m_surfaces.end()) {
                m_surfaces.push_back(type.surface);
            }
        }
    }

    void addTo(std::vector<TerrainPart>& all) {
        sortCells();
        for (const auto& [key, cells] : m_groups) {
            std::vector<Region> regions = merged(cells);
            std::ranges::for_each(regions, startAtTopLeft);
            std::ranges::sort(regions, {},
                              [](const Region& own) { return std::pair(own.outline[0].y, own.outline[0].x); });
            for (Region& region : regions) {
                goOn();
                std::vector<Polygon> convex = levelPiecesOf(region);
                Region::forRings(region, [this](Polygon& ring) { toWorld(ring); });
                std::ranges::for_each(convex, [this](Polygon& piece) { toWorld(piece); });
                all.push_back(
                    {m_layer.id, m_surfaces[static_cast<std::size_t>(key[0])], std::move(region), std::move(convex)});
            }
        }
    }

private:
    void goOn() const {
        if (m_progress.stop.stop_requested()) {
            throw ReadError(cancellation().value());
        }
    }

    static void startAtTopLeft(Region& region) {
        Region::forRings(region, [](Polygon& ring) {
            std::ranges::rotate(
                ring, std::ranges::min_element(ring, {}, [](Vec2 point) { return std::pair(point.y, point.x); }));
        });
    }

    void toWorld(Polygon& ring) const {
        for (Vec2& point : ring) {
            point = m_layer.offset + Vec2{point.x * m_layer.cellSize.x, point.y * m_layer.cellSize.y} + Vec2{};
        }
    }

    /// Row by row, a band of chunks at a time.
    void sortCells() {
        std::map<int, std::map<int, const TileGrid::Chunk*>> bands;
        m_layer.cells.forChunks(CellRange::all(), [&](const CellRange& part, const TileGrid::Chunk& chunk) {
            bands[part.first.row][part.first.column] = &chunk;
        });
        for (const auto& [top, chunks] : bands) {
            goOn();
            for (int row = top; row < top + TileGrid::chunkSide; ++row) {
                for (const auto& [left, chunk] : chunks) {
                    for (int column = left; column < left + TileGrid::chunkSide; ++column) {
                        add({column, row}, chunk->at({column, row}));
                    }
                }
            }
        }
    }

    void add(Cell cell, Glyph glyph) {
        if (glyph == emptyGlyph) {
            return;
        }
        const KindOfCell& kind = m_kinds.at(glyph);
        const Surface& surface = kind.type->surface;
        Mergeable& group = m_groups[{kind.surface, surface.oneWay || surface.canVanish() ? cell.row : 0,
                                     surface.canVanish() ? cell.column : 0}];
        addSquare(kind.type->polygons.empty() ? group.whole : group.shaped, cell.column, cell.row);
        group.overhangs = group.overhangs || kind.overhangs;
    }

    /// The library is slow on many small polygons, so it gets those of neighbouring cells at a time.
    [[nodiscard]] std::vector<Region> mergedShapes(const Mergeable& cells) const {
        const std::vector<std::size_t> firsts = joinedRuns(cells.shaped, Joining::ByCorners);
        std::map<std::size_t, std::vector<Region>> clusters;
        for (std::size_t i = 0; i < cells.shaped.size(); ++i) {
            for (Cell cell{cells.shaped[i].from, cells.shaped[i].row}; cell.column < cells.shaped[i].to;
                 ++cell.column) {
                for (Polygon polygon : m_kinds.at(m_layer.cells.at(cell)).type->polygons) {
                    std::ranges::for_each(polygon, [&](Vec2& point) {
                        point = point + Vec2{1.0 * cell.column, 1.0 * cell.row};
                    });
                    if (polygon = withCornersOnly(normalizedRing(polygon)); polygon.size() >= 3) {
                        clusters[cells.overhangs ? 0 : firsts[i]].push_back({std::move(polygon)});
                    }
                }
            }
        }
        std::vector<Region> regions;
        for (auto& [first, parts] : clusters) {
            goOn();
            std::ranges::move(parts.size() > 1 ? m_library.unionOf(parts) : std::move(parts),
                              std::back_inserter(regions));
        }
        return regions;
    }

    [[nodiscard]] std::vector<Region> mergedAtOnce(const Mergeable& cells) const {
        std::vector<Region> whole = regionsOf(cells.whole, Joining::BySides);
        std::vector<Region> shaped = mergedShapes(cells);
        if (whole.empty() || shaped.empty()) {
            return whole.empty() ? shaped : whole;
        }
        return m_library.unionOf(whole, shaped);
    }

    [[nodiscard]] std::vector<Region> merged(const Mergeable& cells) const {
        if (cells.shaped.empty() || cells.overhangs) {
            return mergedAtOnce(cells);
        }
        std::vector<RegionBand> bands;
        for (const auto& [top, part] : cells.inBands()) {
            goOn();
            bands.push_back({1.0 * top, mergedAtOnce(part)});
        }
        return joinedBands(std::move(bands), m_library);
    }

    const Layer& m_layer;
    const Progress& m_progress;
    PolygonLibrary m_library;
    std::vector<Surface> m_surfaces;
    std::unordered_map<Glyph, KindOfCell> m_kinds;
    std::map<std::array<int, 3>, Mergeable> m_groups; ///< By surface, and by row and column where those part them.
};

} // namespace

Result<std::vector<TerrainPart>> terrainOf(const Scene& scene, const Progress& progress) {
    const std::vector<TileType> types = allTileTypes(*scene.tileTypes);
    std::vector<TerrainPart> all;
    for (const Layer& layer : scene.layers) {
        try {
            static_cast<void>(progress.reach(shareOf(&layer - scene.layers.data(), std::ssize(scene.layers))));
            LayerMerger(layer, types, progress).addTo(all);
        } catch (const ReadError& error) {
            return progress.stop.stop_requested() ? cancellation()
                                                  : failure("layer " + inQuotes(layer.id), error.problem.cause);
        }
    }
    return all;
}

Shape collidingShapeOf(const Object& object) {
    Shape shape = object.shape;
    shape.angle = isMover(kindOf(object.motion)) ? 0 : shape.angle;
    return shape;
}

std::vector<Polygon> convexPiecesOf(const Object& object) {
    const Shape shape = collidingShapeOf(object);
    if (shape.kind == ShapeKind::Circle || shape.kind == ShapeKind::Polyline || shape.kind == ShapeKind::Point ||
        (shape.kind == ShapeKind::Rect && shape.angle == 0)) {
        return {};
    }
    std::vector<Polygon> pieces = cornerPiecesOf(normalizedRing(cornersOf(shape)));
    for (Polygon& piece : pieces) {
        std::ranges::for_each(piece, [&](Vec2& point) { point = shape.at + point + Vec2{}; });
    }
    return pieces;
}

} // namespace graze::core
