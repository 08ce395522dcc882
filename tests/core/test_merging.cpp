#include "formats/shapes/terrain.h"
#include "support/checks.h"
#include "support/dice.h"
#include "support/levels.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <geos_c.h>

// Merged ground for a game, judged by GEOS.

namespace merging_suite {

using namespace graze;
using namespace graze::testing;

namespace {

class Geos {
public:
    Geos() = default;
    Geos(const Geos&) = delete;
    Geos& operator=(const Geos&) = delete;
    ~Geos() {
        std::ranges::for_each(m_all, [this](GEOSGeometry* own) { GEOSGeom_destroy_r(m_context, own); });
        GEOS_finish_r(m_context);
    }

    const GEOSGeometry* of(const Region& region) {
        std::vector<std::string> rings;
        Region::forRings(region, [&](const Polygon& ring) {
            std::string text;
            std::ranges::for_each(ring, [&](Vec2 point) { text += fmt::format("{} {}, ", point.x, point.y); });
            rings.push_back(fmt::format("({}{} {})", text, ring.front().x, ring.front().y));
        });
        GEOSWKTReader* reader = GEOSWKTReader_create_r(m_context);
        GEOSGeometry* read =
            GEOSWKTReader_read_r(m_context, reader, fmt::format("POLYGON({})", fmt::join(rings, ", ")).c_str());
        GEOSWKTReader_destroy_r(m_context, reader);
        return kept(read);
    }

    const GEOSGeometry* unionOf(std::span<const Region> regions) {
        std::vector<GEOSGeometry*> parts;
        std::ranges::transform(regions, std::back_inserter(parts),
                               [this](const Region& own) { return GEOSGeom_clone_r(m_context, of(own)); });
        return kept(GEOSUnaryUnion_r(m_context,
                                     kept(GEOSGeom_createCollection_r(m_context, GEOS_GEOMETRYCOLLECTION, parts.data(),
                                                                      static_cast<unsigned>(parts.size())))));
    }

    double area(const GEOSGeometry* geometry) {
        double area = 0;
        GEOSArea_r(m_context, geometry, &area);
        return area;
    }

    double areaOfEach(std::span<const Region> regions) {
        double sum = 0;
        std::ranges::for_each(regions, [&](const Region& own) { sum += area(of(own)); });
        return sum;
    }

    double areaBetween(const GEOSGeometry* a, const GEOSGeometry* b) {
        return area(kept(GEOSSymDifference_r(m_context, a, b)));
    }
    double hollowOf(const Region& region) {
        return area(kept(GEOSConvexHull_r(m_context, of(region)))) - area(of(region));
    }
    int partsOf(const GEOSGeometry* geometry) { return GEOSGetNumGeometries_r(m_context, geometry); }
    bool isValid(const Region& region) { return GEOSisValid_r(m_context, of(region)) == 1; }

private:
    const GEOSGeometry* kept(GEOSGeometry* geometry) { return m_all.emplace_back(geometry); }

    GEOSContextHandle_t m_context = GEOS_init_r();
    std::vector<GEOSGeometry*> m_all;
};

Scene randomGround(int seed, Cell size) {
    Dice dice(seed);
    Scene scene = sceneOf({}, ".");
    scene.tileTypes.edit().push_back(
        {.glyph = 'h', .name = "half", .polygons = {{{0, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}}});
    scene.tileTypes.edit().push_back(
        {.glyph = 'v', .name = "notch", .polygons = {{{0, 0}, {0.25, 0.75}, {1, 0}, {1, 1}, {0, 1}}}});
    Layer& layer = scene.layers.front();
    layer.cellSize = dice.pick<Vec2>({{16, 16}, {24, 10}, {7, 7}});
    layer.offset = dice.pick<Vec2>({{0, 0}, {-100.5, 33.25}});
    const auto glyphs = dice.pick<std::string_view>({"##.", "####.", "###JL7F..", "####JLhv.."});
    for (int index = 0; index < size.column * size.row; ++index) {
        if (const char glyph = glyphs[static_cast<std::size_t>(dice.below(static_cast<int>(glyphs.size())))];
            glyph != '.') {
            layer.cells.set({index % size.column - 3, index / size.column - 3}, static_cast<Glyph>(glyph));
        }
    }
    return scene;
}

std::vector<Region> cellsOf(const Scene& scene) {
    const Layer& layer = scene.layers.front();
    const std::vector<TileType> types = allTileTypes(*scene.tileTypes);
    std::vector<Region> cells;
    layer.cells.forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
        for (Outline outline : std::ranges::find(types, glyph, &TileType::glyph)->outlines(layer.cellSize)) {
            std::ranges::for_each(outline.points, [&](Vec2& point) { point = point + layer.placeOf(cell); });
            cells.push_back({outline.points});
        }
    });
    return cells;
}

Fault coversOtherwise(int seed, Cell size) {
    constexpr double speck = 1e-6; // px²
    const Scene scene = randomGround(seed, size);
    Geos geos;
    std::vector<Region> regions;
    std::vector<Region> pieces;
    const std::vector<TerrainPart> terrain = terrainOf(scene, {}).value();
    for (const TerrainPart& own : terrain) {
        regions.push_back(own.region);
        std::ranges::transform(own.convex, std::back_inserter(pieces),
                               [](const Polygon& piece) { return Region{piece}; });
        if (!geos.isValid(own.region) || withCornersOnly(own.region.outline).size() != own.region.outline.size()) {
            return "a region crosses itself, or has a point along a straight edge";
        }
    }
    const GEOSGeometry* cells = geos.unionOf(cellsOf(scene));
    for (const std::vector<Region>* parts : {&regions, &pieces}) {
        if (geos.areaBetween(cells, geos.unionOf(*parts)) > speck ||
            std::abs(geos.areaOfEach(*parts) - geos.area(cells)) > speck) {
            return parts == &regions ? "the regions differ or overlap" : "the pieces differ or overlap";
        }
    }
    if (std::ranges::any_of(pieces,
                            [&](const Region& own) { return own.outline.size() > 8 || geos.hollowOf(own) > speck; })) {
        return "a piece is hollow, or has over 8 points";
    }
    return geos.partsOf(cells) == std::ssize(regions) ? Fault() : "joined cells are not one region";
}

} // namespace

class TestMerging : public QObject {
    Q_OBJECT

private slots:
    void regionsAndPiecesCoverWhatTheCellsDid() {
        forSeeds(400, [](int seed) { return coversOtherwise(seed, {12, 12}); });
    }

    void soDoThoseOfALevelOfManyBands() {
        forSeeds(20, [](int seed) { return coversOtherwise(seed, {7, 150}); });
    }

    void platformsMergeOnlySideBySideAndSurfacesNever() {
        QCOMPARE(terrainOf(sceneOf({}, "=== ==="), {}).value().size(), 2U);
        QCOMPARE(terrainOf(sceneOf({}, "##II##"), {}).value().size(), 3U);
    }

    void aGodotSceneComesBackWithItsTextAndRoles() {
        const std::string hostile = "a\"]\n[node name=\"x\\";
        Object rock = rect(hostile, 40, 0, 8, 8).oneWay();
        rock.properties.text = withQuotes("{'say': '\\'}\\n[ext_resource'}");
        const Scene scene = sceneOf({rock}, "J#");
        const Levels levels;
        for (const int godot : {3, 4}) {
            QVERIFY(writeLevel({scene, levels.path("out.tscn"), {}, godot}));
            const Opened back = levels.load("out.tscn");
            QCOMPARE(back.scene.objects.size(), 2);
            const Object& own = back.scene.objects[back.scene.objects.size() - 1];
            QVERIFY(own.surface == rock.surface && boundsOf(own.shape) == boundsOf(rock.shape));
            QCOMPARE(own.properties.text, rock.properties.text);
        }
    }
};

GRAZE_SUITE(merging, TestMerging)

} // namespace merging_suite

#include "test_merging.moc"
