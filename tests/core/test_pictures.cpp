#include "formats/import/link.h"
#include "formats/import/overrides.h"
#include "formats/picture/picture_tile.h"
#include "support/checks.h"
#include "support/dice.h"
#include "support/levels.h"
#include "support/pngs.h"
#include "support/suite.h"

// A PNG as an outline and as a tileset.

namespace pictures_suite {

using namespace graze;
using namespace graze::testing;

namespace {

Result<LoadedScene> importPng(std::string bytes, const ImportOptions& options = {}) {
    return importLevel(std::move(bytes), "a.png", options);
}

QString refusalOf(std::string bytes, const ImportOptions& options = {}) {
    const Result<LoadedScene> loaded = importPng(std::move(bytes), options);
    return loaded ? QString() : QString::fromStdString(loaded.error().message());
}

/// A row of 8 px, of which the last 4 have every bit set.
std::string halfSet(const PngKind& kind, int channels) {
    const int bits = 8 * channels * kind.depth;
    std::string row(static_cast<std::size_t>(1 + bits / 8), 0);
    for (int bit = bits / 2; bit < bits; ++bit) {
        char& byte = row[1 + static_cast<std::size_t>(bit) / 8];
        byte = static_cast<char>(byte | 0x80 >> bit % 8);
    }
    return pngOfRows(8, 1, row, kind);
}

bool isSolidAt(const Level& level, Vec2 point) {
    bool found = false;
    level.forStill(Box::at(point).grown(1), [&](const Obstacle& own) { found = found || contains(own.shape, point); });
    return found;
}

/// A px whose neighbours within the tolerance are all like it must come out as it is.
Fault outlineStrays(int seed) {
    constexpr int side = 48;
    Dice dice(seed);
    std::vector<std::pair<Vec2, double>> discs(static_cast<std::size_t>(2 + dice.below(8)));
    std::ranges::generate(discs, [&] { return std::pair(dice.pair(0, side), dice.pixels(2, 16)); });
    const auto isOpaque = [&](int x, int y) {
        const auto covers = [&](const auto& disc) { return length(Vec2{x + 0.5, y + 0.5} - disc.first) < disc.second; };
        return std::min(x, y) >= 0 && std::max(x, y) < side && std::ranges::count_if(discs, covers) % 2 == 1;
    };
    const int tolerance = dice.below(3);
    const Result<LoadedScene> loaded =
        importPng(pngOf(side, side, isOpaque), {.picture = {.simplify = std::to_string(tolerance)}});
    if (!loaded) {
        return loaded.error().message();
    }
    const Level level(loaded->scene);
    const int reach = 2 * tolerance + 1;
    for (int index = 0; index < side * side; ++index) {
        const int x = index % side;
        const int y = index / side;
        bool isEven = true;
        for (int near = 0; near < reach * reach; ++near) {
            isEven = isEven && isOpaque(x - tolerance + near % reach, y - tolerance + near / reach) == isOpaque(x, y);
        }
        if (isEven && isSolidAt(level, {x + 0.5, y + 0.5}) != isOpaque(x, y)) {
            return fmt::format("the px {}, {} is wrong", x, y);
        }
    }
    return std::nullopt;
}

} // namespace

class TestPictures : public QObject {
    Q_OBJECT

    Levels m_levels;

    void put(const std::string& name, const std::string& bytes) const {
        QVERIFY(writeFileAtomically(m_levels.path(name), bytes));
    }

private slots:
    void onlyArtThatIsInNoTileIsWarnedOf() {
        for (const int artEnds : {32, 36}) {
            ImportOptions options;
            options.cell = "16x16";
            const std::string png = pngOf(40, 16, [&](int x, int) { return x < artEnds; });
            QCOMPARE(importLevel(png, "a.png", options).value().warnings.size(), artEnds > 32 ? 1U : 0U);
        }
    }

    void everyColourTypeAndDepthOpens() {
        std::vector<std::pair<PngKind, int>> kinds;
        for (const int depth : {1, 2, 4, 8, 16}) {
            kinds.push_back({{0, depth, pngChunk("tRNS", std::string(2, 0))}, 1});
            if (depth < 16) {
                kinds.push_back(
                    {{3, depth, pngChunk("PLTE", std::string(3U << depth, 'a')) + pngChunk("tRNS", std::string(1, 0))},
                     1});
            }
            if (depth >= 8) {
                kinds.insert(kinds.end(),
                             {{{2, depth, pngChunk("tRNS", std::string(6, 0))}, 3}, {{4, depth}, 2}, {{6, depth}, 4}});
            }
        }
        for (const auto& [kind, channels] : kinds) {
            QCOMPARE(Opened(importPng(halfSet(kind, channels), {.picture = {.simplify = "0"}})).box("a#1"), "4 0 8 1");
        }
    }

    void aPictureWithNoTransparencyAsksForItsBackground() {
        const std::string opaque = halfSet({2, 8}, 3);
        VERIFY_SAYS(refusalOf(opaque), "--background 000000");
        QCOMPARE(Opened(importPng(opaque, {.picture = {.simplify = "0", .background = "#FFFFFF"}})).box("a#1"),
                 "0 0 4 1");
        QCOMPARE(refusalOf(opaque, {.picture = {.isArtOnly = true}}), "");
    }

    void aDamagedOrHugeOneIsRefused() {
        const std::string whole = tilesPng();
        for (std::size_t size = 0; size < whole.size(); ++size) {
            QVERIFY(!refusalOf(whole.substr(0, size)).isEmpty());
        }
        std::string flipped = whole;
        flipped[45] = static_cast<char>(~flipped[45]);
        VERIFY_SAYS(refusalOf(flipped), "damaged");
        VERIFY_SAYS(refusalOf(pngOfRows(100'000, 100'000, "x")), "100");
        VERIFY_SAYS(refusalOf(whole, {.picture = {.alpha = "0"}}), "alpha");
        VERIFY_SAYS(refusalOf(whole, {.cell = "64x64"}), "no such tile fits");
    }

    void theOutlineKeepsToTheEdge() { forSeeds(300, outlineStrays); }

    void aRingIsTwoPolygonsAndABoxFourPoints() {
        const auto isInRing = [](int x, int y) { return std::min(x, y) < 4 || std::max(x, y) >= 12; };
        QCOMPARE(Opened(importPng(pngOf(16, 16, isInRing))).scene.objects.size(), 2);
        QCOMPARE(Opened(importPng(pngOf(16, 16, [](int x, int) { return x > 3; }))).object("a#1").shape.points.size(),
                 4U);
    }

    void aGentleSlopeRunsIntoTheCorner() {
        const Opened tiles(importPng(pngOf(32, 16, [](int x, int y) { return y >= 15 - x / 2; }), {.cell = "16x16"}));
        QVERIFY(std::ranges::is_permutation(tiles.scene.tileTypes->at(0).polygons.at(0),
                                            Polygon{{0, 1}, {1, 0.5}, {1, 1}}));
        QVERIFY(std::ranges::is_permutation(tiles.scene.tileTypes->at(1).polygons.at(0),
                                            Polygon{{0, 0.5}, {1, 0}, {1, 1}, {0, 1}}));
    }

    void artInNoTileIsNotWarnedOfAgainWhileTheTilesAreTheSame() {
        put("tiles.png", pngOf(40, 16, [](int x, int) { return x < 36; }));
        QVERIFY(saveScene(m_levels.load("tiles.png", {.cell = "16x16"}).scene, m_levels.path("s.graze")));
        QCOMPARE(loadLevel(m_levels.path("s.graze"), {}).value().warnings.size(), 0U);
        put("tiles.png", pngOf(56, 16, [](int x, int) { return x < 52; }));
        QCOMPARE(loadLevel(m_levels.path("s.graze"), {}).value().warnings.size(), 1U);
    }

    void paintedCellsFollowTheirTileset() {
        put("tiles.png", tilesPng());
        Scene scene = m_levels.load("tiles.png", {.cell = "16x16"}).scene;
        QCOMPARE(scene.tileTypes->size(), 2U);
        QVERIFY(scene.tileTypes->front().polygons.empty());
        QVERIFY(std::ranges::is_permutation(scene.tileTypes->back().polygons.at(0), Polygon{{1, 0}, {1, 1}, {0, 1}}));
        scene.layers.at(0).cells.set({0, 0}, firstPictureGlyph + 2);
        scene.tileTypes.edit().back().surface.deadly = true;
        QVERIFY(saveScene(scene, m_levels.path("s.graze")));
        put("tiles.png", pngOf(48, 16, [](int, int y) { return y >= 8; }));
        const Opened again = m_levels.load("s.graze");
        QCOMPARE(again.cellBox(), "0 8 16 16");
        QVERIFY(again.scene.tileTypes->size() == 3 && again.scene.tileTypes->at(1).surface.deadly);
    }

    void aWiderTilesetKeepsItsTilesAndAReshapedOneItsShape() {
        const auto isOpaque = [](int x, int y) { return x < 32 && (y < 16 || y >= 24); };
        put("tiles.png", pngOf(32, 32, isOpaque));
        const Scene before = m_levels.load("tiles.png", {.cell = "16x16"}).scene;
        Scene scene = before;
        scene.layers.at(0).cells.set({0, 0}, PictureTile{2}.glyph());
        scene.layers.at(0).cells.set({1, 0}, PictureTile{3}.glyph());
        scene.tileTypes.edit().at(3).polygons = {{{0, 0.75}, {0.5, 0.75}, {0.5, 1}, {0, 1}}};
        QVERIFY(!recordOverrides(before, scene) && saveScene(scene, m_levels.path("s.graze")));
        put("tiles.png", pngOf(64, 32, isOpaque));
        const Opened again = m_levels.load("s.graze");
        QCOMPARE(again.cellBox(), "0 8 24 16");
        QCOMPARE(again.scene.layers.at(0).cells.at({0, 0}), PictureTile{4}.glyph());
        QVERIFY(saveScene(again.scene, m_levels.path("s.graze")));
        put("tiles.png", pngOf(16, 32, isOpaque));
        QCOMPARE(m_levels.load("s.graze").cellBox(), "0 8 24 16");
    }

    void editsStayWithTheirShapeWhenAnotherIsDrawn() {
        const auto bars = [](int top) { return pngOf(8, 40, [top](int, int y) { return y >= top && y % 10 < 5; }); };
        put("a.png", bars(10));
        const Scene before = m_levels.load("a.png").scene;
        Scene scene = before;
        scene.objects.edit(0).surface.deadly = true;
        scene.objects.erase(1);
        QVERIFY(!recordOverrides(before, scene) && saveScene(scene, m_levels.path("s.graze")));
        put("a.png", bars(0));
        const Opened again = m_levels.load("s.graze");
        QCOMPARE(again.ids(), "a#1 a#3 a#4");
        QCOMPARE(again.box("a#1") + ", " + again.box("a#3") + ", " + again.box("a#4"), "0 10 8 15, 0 30 8 35, 0 0 8 5");
        QVERIFY(again.object("a#1").surface.deadly && !again.object("a#4").surface.deadly && again.warnings.empty());
    }

    void theFrozenSamplesOpenWhole() {
        const std::filesystem::path folder = GRAZE_SAMPLES "/sources-v1";
        const Opened painted(loadLevel(folder / "painted.graze", {}));
        QVERIFY(painted.warnings.empty() && linkOf(painted.scene)->options.picture.alpha == "100");
        QCOMPARE(painted.cellBox(), "0 0 32 32");
        QVERIFY(linkOf(loadLevel(folder / "art.graze", {}).value().scene)->options.picture.isArtOnly);
        const Opened rooms(loadLevel(folder / "rooms.graze", {.level = "b"}));
        QVERIFY(rooms.warnings.empty() && rooms.scene.objects.find("lever") && rooms.scene.takes->size() == 1);
    }
};

GRAZE_SUITE(pictures, TestPictures)

} // namespace pictures_suite

#include "test_pictures.moc"
