#include "support/levels.h"
#include "support/suite.h"

#include <fmt/ranges.h>

namespace tiled_suite {

using namespace graze;
using namespace graze::testing;

namespace {

constexpr std::uint32_t flipH = 0x8000'0000;
constexpr std::uint32_t flipV = 0x4000'0000;
constexpr std::uint32_t flipD = 0x2000'0000;

// The gids 1, 0, 1 flipped, 0, 0, 1 and ten of 0.
constexpr const char* plainData =
    "AQAAAAAAAAABAACAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA==";
constexpr const char* zlibData = "eJxjZIAARgaGBgYEm2gAABtkAIQ=";
constexpr const char* gzipData = "H4sIAAAAAAACA2NkgABGBoYGBgSbaAAAMJhbFEAAAAA=";
constexpr const char* zstdData = "KLUv/SBAlQAASAEAAQAAgAABAAMQACHOesAC";

/// Tile 0, whose shape is the block from 1, 1 to 7, 3.
constexpr const char* blockTile =
    "<tile id='0'><objectgroup><object x='1' y='1' width='6' height='2'/></objectgroup></tile>";

std::string packedLayer(const std::string& compression, const std::string& data, int side = 4) {
    return fmt::format("<layer name='Walls' width='{0}' height='{0}'><data encoding='base64' compression='{1}'>\n "
                       "{2}\n</data></layer>",
                       side, compression, data);
}

std::string tmj(const std::string& members) {
    return "{'width': 4, 'height': 4, 'tilewidth': 16, 'tileheight': 16, " + members + "}";
}

} // namespace

class TestTiled : public QObject {
    Q_OBJECT

    Levels m_levels;

private slots:
    void everyEncodingGivesTheSameCells() {
        std::string elements = "<tile gid='1'/><tile/><tile gid='2147483649'/><tile/><tile/><tile gid='1'/>";
        for (int i = 0; i < 10; ++i) {
            elements += "<tile/>";
        }
        for (const std::string& layer :
             {packedLayer("", plainData), packedLayer("zlib", zlibData), packedLayer("gzip", gzipData),
              packedLayer("zstd", zstdData), tileLayer("Walls", {1, 0, 1 | flipH, 0, 0, 1}),
              "<layer name='Walls'><data>" + elements + "</data></layer>"}) {
            QCOMPARE(m_levels.map(tileset() + layer).rows(), "#.# .#.");
        }
        for (const std::string& data : {std::string("[1,0,2147483649,0,0,1,0,0,0,0,0,0,0,0,0,0]"),
                                        fmt::format("'{}', 'encoding': 'base64', 'compression': 'zstd'", zstdData)}) {
            const Opened map = m_levels.open(
                "map.json", tmj("'layers': [{'type': 'tilelayer', 'name': 'Walls', 'data': " + data + "}]"));
            QCOMPARE(map.rows(), "#.# .#.");
            QCOMPARE(map.bounds(), "0 0 64 64");
        }
    }

    void dataOfTheWrongLengthIsRefused() {
        for (const auto& [how, data] :
             std::map<std::string, std::string>{{"", plainData}, {"zlib", zlibData}, {"zstd", zstdData}}) {
            VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(packedLayer(how, data, 2))),
                        "line 2: the layer's data holds more than");
            VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(packedLayer(how, data, 5))),
                        "has 16 cells, but its size says 25");
            VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(packedLayer(how, data.substr(0, 16)))),
                        how.empty() ? "has 3 cells" : "cut short");
        }
        VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(packedLayer("zlib", zlibData, 100'000))), "limit");
        VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(packedLayer("", "AQ?A"))), "not valid base64");
        VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(packedLayer("lzma", zlibData))), "lzma");
        VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(tileLayer("a", {})).substr(0, 130)),
                    "line 2: this is not valid XML");
        VERIFY_SAYS(m_levels.refusal("map.tmj", tmj("'layers': [{'type': 'group', 'offsetx': 'far'}]")),
                    "layers[0]: offsetx");
    }

    void aGidBelongsToTheTilesetWithTheGreatestFirstGidNotAboveIt() {
        const Opened map = m_levels.map("<tileset firstgid='100'><tile id='7' type='ladder'/></tileset>" +
                                        tileset("<tile id='0' class='wall'/>") +
                                        tileLayer("a", {1, 107, 8, 107 | flipH | flipV | flipD | 0x1000'0000}));
        QCOMPARE(map.rows(), "#H.H");
    }

    void chunksLieAtNegativePlacesAndMakeTheBounds() {
        const Opened map =
            m_levels.open("map.tmx", tmx(tileset() + "<layer name='Walls'><data encoding='csv'>"
                                                     "<chunk x='-4' y='-2' width='2' height='2'>0,0,0,1</chunk><chunk "
                                                     "x='0' y='0' width='2' height='1'>1,0</chunk></data></layer>"
                                                     "<layer name='Empty'><data encoding='csv'/></layer>",
                                         "infinite='1'"));
        QCOMPARE(map.rows(), "#... ...#");
        QCOMPARE(map.bounds(), "-48 -16 16 16");
    }

    void pathsStartAtTheFileThatHoldsThemAndFormatsMix() {
        m_levels.put("sets/a.json", "{'type': 'tileset', 'tilewidth': 16, 'tileheight': 16, 'image': 'a.png', 'tiles': "
                                    "[{'id': 1, 'type': 'Spike'}]}");
        m_levels.put(
            "things/deep/t.tx",
            "<template><tileset firstgid='5' source='../../sets/a.json'/><object gid='6' width='8' height='4'>" +
                withProperty("a", "1") + "</object></template>");
        const Opened map = m_levels.open(
            "maps/m.tmj", tmj("'tilesets': [{'firstgid': 6}], 'layers': [{'type': 'objectgroup', 'objects': ["
                              "{'id': 3, 'template': '../things/deep/t.tx', 'x': 20, 'y': 30, 'height': 10, "
                              "'properties': [{'name': 'b', 'type': 'int', 'value': 2}]}]}]"));
        QCOMPARE(map.box("Spike#3"), "20 20 28 30");
        QVERIFY(map.object("Spike#3").surface.deadly);
        QCOMPARE(map.object("Spike#3").properties.text, withQuotes("{'a': '1', 'b': 2}"));
        QVERIFY(map.warns("sets/a.png: the image is missing"));
        VERIFY_SAYS(m_levels.refusal("set.json", "{'type': 'tileset', 'tilewidth': 16}"), "tileset, not a map");
    }

    void oldJsonKeysTilesAndPropertiesByName() {
        const Opened map = m_levels.open("map.json", tmj("'tilesets': [{'firstgid': 1, 'tiles': {'1': {'type': "
                                                         "'ladder'}}, 'tileproperties': {'0': {'solid': 'true'}}}],"
                                                         "'layers': [{'type': 'tilelayer', 'width': 3, 'height': 1, "
                                                         "'data': [1, 2, 3], 'properties': {'water': true}}]"));
        QCOMPARE(map.rows(), "#H~");
    }

    void whatIsCopiedCountsTowardsTheLimit() {
        const std::string heavy = withProperty("note", std::string(1 << 20, 'x'));
        const auto often = [](const std::string& element) {
            return fmt::format("{}", fmt::join(std::vector(300, element), ""));
        };
        m_levels.put("heavy.tx", "<template><object>" + heavy + "</object></template>");
        const std::string tiles =
            "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'>" + heavy + "</tile></tileset>";
        for (const std::string& content : {objectLayer("a", often("<object template='heavy.tx'/>")),
                                           tiles + objectLayer("a", often("<object gid='1'/>")),
                                           "<group>" + heavy + often("<objectgroup/>") + "</group>"}) {
            VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(content)), "past the limit of 256 MiB");
        }
    }

    void circlesAndMissingFilesAreRefusedByName() {
        m_levels.put("a.tsx", "<tileset source='b.tsx'/>");
        m_levels.put("b.tsx", "<tileset source='./a.tsx'/>");
        m_levels.put("a.tx", "<template><object template='a.tx'/></template>");
        m_levels.put("c.tx", "<template><tileset firstgid='1' source='c.tsx'/><object gid='1'/></template>");
        m_levels.put("c.tsx",
                     "<tileset><tile id='0'><objectgroup><object template='c.tx'/></objectgroup></tile></tileset>");
        VERIFY_SAYS(m_levels.refusal("map.tmx", tmx("<tileset firstgid='1' source='a.tsx'/>")),
                    "a.tsx refers back to itself");
        VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(objectLayer("a", "<object template='a.tx'/>"))),
                    "a.tx refers back to itself");
        VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(objectLayer("a", "<object template='c.tx'/>"))),
                    "c.tx refers back to itself");
        VERIFY_SAYS(m_levels.refusal("map.tmx", tmx("<tileset firstgid='1' source='none.tsx'/>")),
                    "none.tsx: cannot be read");
        std::string groups;
        for (int i = 0; i < 100; ++i) {
            groups = "<group>" + groups + "</group>";
        }
        VERIFY_SAYS(m_levels.refusal("map.tmx", tmx(groups)), "limit of 64");
    }

    void otherOrientationsAreRefusedByName() {
        for (const char* name : {"isometric", "staggered", "hexagonal", "oblique"}) {
            VERIFY_SAYS(m_levels.refusal("map.tmx", fmt::format("<map orientation='{}'/>", name)), name);
        }
    }

    void hiddenLayersCountAndOffsetsAddUp() {
        const Opened map =
            m_levels.map(tileset() + "<group offsetx='10' visible='0' parallaxx='2'><group offsety='20' offsetx='1'>" +
                         tileLayer("Walls", {1}) +
                         objectLayer("b", "<object id='1' x='1' y='2' width='3' height='4'/>") + "</group></group>");
        QCOMPARE(map.cellBox(), "11 20 27 36");
        QCOMPARE(map.box("object#1"), "12 22 15 26");
        QVERIFY(map.scene.layers[0].visible && map.warns("parallax"));
    }

    void flipsGoDiagonalFirst() {
        const std::map<std::uint32_t, const char*> boxes{{0, "1 1 7 3"},
                                                         {flipH, "9 1 15 3"},
                                                         {flipV, "1 13 7 15"},
                                                         {flipH | flipV, "9 13 15 15"},
                                                         {flipD, "1 1 3 7"},
                                                         {flipD | flipH, "13 1 15 7"},
                                                         {flipD | flipV, "1 9 3 15"},
                                                         {flipD | flipH | flipV, "13 9 15 15"}};
        for (const auto& [flips, box] : boxes) {
            QCOMPARE(m_levels.map(tileset(blockTile) + tileLayer("a", {1 | flips})).cellBox(), box);
        }
    }

    void aLargeTileFlipsByItsOwnSizeAndRestsOnTheBottomLeft() {
        const std::string set =
            tileset(std::string("<tileoffset x='100' y='200'/>") + blockTile, "tilewidth='32' tileheight='48'");
        QCOMPARE(m_levels.map(set + tileLayer("a", {1})).cellBox(), "101 169 107 171");
        QCOMPARE(m_levels.map(set + tileLayer("a", {1 | flipH})).cellBox(), "125 169 131 171");
        QCOMPARE(m_levels.map(set + tileLayer("a", {1 | flipD | flipH})).cellBox(), "145 185 147 191");
    }

    void aTileCanBeScaledToItsCell() {
        const std::string size = "tilewidth='32' tileheight='8' tilerendersize='grid'";
        QCOMPARE(m_levels.map(tileset(blockTile, size) + tileLayer("a", {1})).cellBox(), "0.5 2 3.5 6");
        QCOMPARE(
            m_levels.map(tileset(blockTile, size + " fillmode='preserve-aspect-fit'") + tileLayer("a", {1})).cellBox(),
            "0.5 6.5 3.5 7.5");
    }

    void aTilesShapeTurnsBeforeItFlips() {
        const std::string set = tileset(
            "<tile id='0'><objectgroup><object x='4' y='1' width='6' height='2' rotation='90'/></objectgroup></tile>");
        QCOMPARE(m_levels.map(set + tileLayer("a", {1 | flipH})).cellBox(), "12 1 14 7");
    }

    void aCollectionsTileHasItsImagesSize() {
        const Opened map = m_levels.map(tileset("<tile id='0'><image source='a.png' width='5' height='7'/></tile><tile "
                                                "id='9'><image source='b.png'/></tile>") +
                                        objectLayer("a", "<object id='1' gid='1'/><object id='2' gid='10'/>"));
        QCOMPARE(map.box("object#1"), "0 -7 5 0");
        QCOMPARE(map.box("object#2"), "0 -16 16 0");
    }

    void aTileObjectFlipsShiftsScalesHangsAndTurns() {
        const auto boxWith = [&](const std::string& alignment, std::uint32_t gid, int rotation) {
            return m_levels
                .map(tileset(std::string("<tileoffset x='1' y='0'/>") + blockTile,
                             "objectalignment='" + alignment + "'") +
                     objectLayer(
                         "a",
                         fmt::format("<object id='1' gid='{}' x='100' y='100' width='32' height='48' rotation='{}'/>",
                                     gid, rotation)))
                .box("object#1");
        };
        QCOMPARE(boxWith("unspecified", 1, 0), "104 55 116 61");
        QCOMPARE(boxWith("topleft", 1 | flipH, 0), "120 103 132 109");
        QCOMPARE(boxWith("center", 1, 0), "88 79 100 85");
        QCOMPARE(boxWith("topleft", 1 | flipH, 90), "91 120 97 132");
    }

    void everyShapeOfObjectIsKept() {
        const Opened map = m_levels.map(
            objectLayer("Walls", "<object id='1' x='10' y='10' width='30' height='4' rotation='90'/>"
                                 "<object id='2' x='10' y='10' width='8' height='8' rotation='90'><ellipse/></object>"
                                 "<object id='3' x='10' y='10' width='20' height='8'><ellipse/></object>"
                                 "<object id='4' width='20' height='8'><capsule/></object>"
                                 "<object id='5' x='1' y='1'><polygon points='0,0 9,0 9,9 5,2 0,9'/></object>"
                                 "<object id='6'><polyline points='0,0 9,0'/></object><object id='7'><point/></object>"
                                 "<object id='8' width='9' height='9'><text>hi</text></object>"));
        QCOMPARE(map.box("object#1"), "6 10 10 40");
        QCOMPARE(map.box("object#2"), "2 10 10 18");
        QCOMPARE(map.box("object#3"), "10 10 30 18");
        std::vector<ShapeKind> kinds;
        map.scene.objects.forEach([&](int, const Object& object) { kinds.push_back(object.shape.kind); });
        using enum ShapeKind;
        QCOMPARE(kinds, (std::vector{Rect, Circle, Polygon, Capsule, Polygon, Polyline, Point}));
        QVERIFY(map.warns("object 3: an ellipse") && map.warns("object 8: text"));
    }

    void flawsAreWarnings() {
        const Opened map = m_levels.map(objectLayer("Walls", "<object id='1' name='caf\xE9' x='3' y='4'/>"
                                                             "<object id='1' name='caf\xE9'><polygon points='0,0 9,9 "
                                                             "9,0 0,9'/></object><object x='40' y='20' width='9'/>"));
        QCOMPARE(map.ids(), "café#1 café#1~2 object#2,1");
        QVERIFY(map.object("café#1").shape.kind == ShapeKind::Point);
        QVERIFY(map.object("café#1~2").shape.kind == ShapeKind::Polyline);
        QCOMPARE(map.object("café#1~2").shape.points.size(), 5U);
        QVERIFY(map.warns("~2") && map.warns("no size") && map.warns("crosses itself") && map.warns("as a line"));
        QVERIFY(readScene(writeScene(map.scene)));
    }

    void roundShapesAndLinesInTilesBecomePolygons() {
        const Opened map =
            m_levels.map(tileset("<tile id='0'><objectgroup><object width='8' height='8'><ellipse/></object>"
                                 "<object y='12'><polyline points='0,0 16,0'/></object></objectgroup></tile>") +
                         tileLayer("a", {1}));
        QCOMPARE(map.cellBox(), "0 0 16 12.05");
        QVERIFY(map.warns("ellipse") && map.warns("polyline"));
    }

    void anImportCanBeStopped() {
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(!importLevel(tmx(tileLayer("a", {1})), "map.tmx", {}, {stop.get_token()}));
    }
};

GRAZE_SUITE(tiled, TestTiled)

} // namespace tiled_suite

#include "test_tiled.moc"
