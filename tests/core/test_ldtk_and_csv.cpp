#include "support/levels.h"
#include "support/suite.h"

namespace ldtk_and_csv_suite {

using namespace graze;
using namespace graze::testing;

namespace {

constexpr const char* definitions =
    "'defs': {'layers': [{'uid': 1, '__type': 'IntGrid', 'identifier': 'Ground', 'intGridValues': ["
    "{'value': 3, 'identifier': 'ladder'}, {'value': 1, 'identifier': 'walls'}]}],"
    "'tilesets': [{'uid': 9, 'tileGridSize': 8, 'enumTags': [{'enumValueId': 'Spike', 'tileIds': [4]}]}]}";

std::string intGrid(const std::string& values, const std::string& more = {}) {
    return "{'__identifier': 'Ground', '__type': 'IntGrid', 'layerDefUid': 1, '__gridSize': 8, '__cWid': 2, '__cHei': "
           "2, " +
           more + "'intGridCsv': [" + values + "]}";
}

std::string entities(const std::string& list) {
    return "{'__identifier': 'Things', '__type': 'Entities', '__gridSize': 16, '__pxTotalOffsetX': 100, 'pxOffsetX': "
           "60, 'entityInstances': [" +
           list + "]}";
}

std::string level(const std::string& name, const std::string& layers, const std::string& more = {}) {
    return "{'identifier': '" + name + "', 'pxWid': 32, 'pxHei': 16, " + more + "'layerInstances': [" + layers + "]}";
}

std::string project(const std::string& levels, const std::string& layout = "Free") {
    return fmt::format("{{{}, 'worldLayout': '{}', 'levels': [{}]}}", definitions, layout, levels);
}

constexpr const char* hero =
    "{'__identifier': 'Hero', 'iid': 'h', 'px': [10, 20], '__pivot': [0.5, 1], 'width': 6, 'height': 8}";

} // namespace

class TestLdtkAndCsv : public QObject {
    Q_OBJECT

    Levels m_levels;

private slots:
    void valuesAreNamedByValueOnTheLayersOwnGrid() {
        const Opened opened = m_levels.open(
            "p.ldtk", project(level("A", intGrid("1, 0, 3, 2", "'__pxTotalOffsetY': 5, "), "'worldX': 500, ")));
        QCOMPARE(opened.rows(), "# H");
        QCOMPARE(opened.cellBox(), "0 5 8 21");
        QCOMPARE(opened.bounds(), "0 0 32 16");
    }

    void oldFilesCountValuesFromZero() {
        const Opened opened = m_levels.open(
            "old.json",
            "{'defs': {'layers': [{'uid': 1, '__type': 'IntGrid', 'intGridValues': [{'identifier': 'wall'}, "
            "{'identifier': 'water'}]}],"
            "'entities': [{'uid': 2, 'width': 4, 'height': 6, 'pivotX': 1}]}, 'levels': [" +
                level("A", "{'__type': 'IntGrid', 'layerDefUid': 1, '__gridSize': 8, '__cWid': 2, '__cHei': 2, "
                           "'intGrid': [{'coordId': 0, 'v': 0}, {'coordId': 3, 'v': 1}]}," +
                               entities("{'__identifier': 'Key', 'defUid': 2, '__grid': [1, 0], 'px': [16, 0]}")) +
                "]}");
        QCOMPARE(opened.rows(), "#. .~");
        QCOMPARE(opened.box("Key#1,0"), "112 0 116 6");
    }

    void anEntityHangsFromItsPivotWithTheOffsetAddedOnce() {
        const Opened opened = m_levels.open("p.ldtk", project(level("A", entities(hero))));
        QCOMPARE(opened.box("Hero#h"), "107 12 113 20");
        QVERIFY2(kindOf(opened.object("Hero#h").motion) == MotionKind::Platformer, "The project has ladders.");
    }

    void theFirstLevelWithAPlayerOpensUnlessOneIsNamed() {
        m_levels.put("p.ldtk", project(level("A", intGrid("1, 0, 0, 0")) + "," + level("B", entities(hero))));
        QCOMPARE(m_levels.load("p.ldtk").scene.name, "B");
        VERIFY_SAYS(QString::fromStdString(m_levels.load("p.ldtk").report->remarks.front()), "The others are A");
        VERIFY_SAYS(QString::fromStdString(m_levels.load("p.ldtk").scene.source.text), "\"level\": \"B\"");
        QCOMPARE(m_levels.load("p.ldtk", {.guess = false}).scene.name, "A");
        QCOMPARE(m_levels.load("p.ldtk", {.level = "A"}).ids(), "Ground");
        VERIFY_SAYS(m_levels.refusal("p.ldtk", project(level("Cave", "")), {.level = "Cvae"}), "Did you mean \"Cave\"");
    }

    void aWorldIsLaidOutByItsLayout() {
        const std::string levels = level("A", "", "'worldX': -8, 'worldY': 0, ") + "," +
                                   level("B", intGrid("1, 0, 0, 0"), "'worldX': 100, 'worldY': 50, ");
        const std::map<std::string, const char*> places{{"Free", "100 50 108 58"},
                                                        {"GridVania", "100 50 108 58"},
                                                        {"LinearHorizontal", "32 0 40 8"},
                                                        {"LinearVertical", "0 16 8 24"}};
        for (const auto& [layout, box] : places) {
            QCOMPARE(m_levels.open("p.ldtk", project(levels, layout), {.level = "*"}).cellBox(), box);
        }
        const Opened free = m_levels.open("p.ldtk", project(levels), {.level = "*", .rules = {"layer:Ground=ice"}});
        QCOMPARE(free.bounds(), "-8 0 132 66");
        QCOMPARE(free.ids() + free.rows(), "B/GroundI");
    }

    void severalWorldsHoldTheLevels() {
        m_levels.put("p.ldtk",
                     fmt::format("{{{}, 'levels': [], 'worlds': [{{'identifier': 'One', 'levels': [{}]}}, "
                                 "{{'identifier': 'Two', 'levels': [{}]}}]}}",
                                 definitions, level("A", intGrid("1, 0, 0, 0")), level("A", intGrid("1, 1, 0, 0"))));
        QCOMPARE(m_levels.load("p.ldtk", {.level = "*"}).ids(), "A/Ground");
        QCOMPARE(m_levels.load("p.ldtk", {.level = "Two/A"}).rows(), "##");
    }

    void aLevelMayHaveItsOwnFile() {
        const std::string text = project(
            "{'identifier': 'A', 'pxWid': 32, 'pxHei': 16, 'layerInstances': null, 'externalRelPath': 'own/A.ldtkl'}");
        VERIFY_SAYS(m_levels.refusal("own.ldtk", text), "A.ldtkl: cannot be read");
        m_levels.put("own/A.ldtkl", level("A", intGrid("1, 3, 0, 0")));
        QCOMPARE(m_levels.load("own.ldtk").rows(), "#H");
        QCOMPARE(m_levels.load("own/A.ldtkl").rows(), "#H");
        m_levels.put("own/A.ldtkl", level("A", intGrid("1, 3, 0")));
        VERIFY_SAYS(m_levels.refusal("own.ldtk", text),
                    "A.ldtkl: layerInstances[0].intGridCsv: the layer's data has 3 cells");
    }

    void tagsPickTilesButAutoLayersAreArt() {
        const std::string tiles = "'__gridSize': 8, '__tilesetDefUid': 9, 'autoLayerTiles': [{'px': [8, 0], 't': 4}, "
                                  "{'px': [8, 0], 't': 5}, {'px': [0, 0], 't': 5}]";
        const auto open = [&](const std::string& layer, const ImportOptions& options = {}) {
            return m_levels.open("p.ldtk", project(level("A", layer)), options);
        };
        QCOMPARE(open("{'__identifier': 'T', '__type': 'Tiles', " + tiles + "}", {.guessVersion = 1}).cellBox(),
                 "8 0 16 8");
        QCOMPARE(open("{'__identifier': 'Walls', '__type': 'AutoLayer', " + tiles + "}").ids(), "grid");
        const std::string dressed = intGrid("0, 0, 1, 0", tiles.substr(tiles.find("'__tileset")) + ", ");
        QCOMPARE(open(dressed, withRules({"layer:*=solid"})).ids(), "Ground");
        QCOMPARE(open(dressed, withRules({"class:Spike=damage"})).rows(1), "x");
    }

    void wordlessValuesAreSolidIfNothingElseIs() {
        QCOMPARE(m_levels.open("p.ldtk", project(level("A", intGrid("2, 3, 0, 0")))).rows(), "#H");
    }

    void gridsOpenAsPeopleSaveThem() {
        for (const char* text :
             {"1,1,1\n1,0,0\n", "\357\273\2771;1;1\r\n1;0;0\r\n;;\r\n", "Level 1\n\n1\t1\t1\n1\t\t0",
              "1,1,1,\n1,0,0,\n", "0,-2147483643,1073741824\n0,-1,-1\n", "'1','1','1.0'\r\r\n'1','0','0'",
              "sep=;\n;;\n1; 1; 1\n1\nby me", "1 1  1\n1 0  0", "[[1,1,1],[1,0,0]]", "{{1,1,1},{1,0,0}}",
              "int map[2][3] = {\n {1, 1, 1}, // roof [0]\n {1, 0, 0},\n};", "[1,1,1],\n[1,0,0],",
              "map = [\n1,1,1,\n1,0,0\n];"}) {
            const Opened grid = m_levels.open("g.csv", text);
            QVERIFY2(grid.rows() == "### #.." && grid.bounds() == "0 0 48 32", text);
        }
    }

    void theEmptyValueAndTheCellCanBeGiven() {
        const Opened grid =
            m_levels.open("g.csv", "7,0,-1,-2147483643", {.rules = {"value:5=water"}, .cell = "8x4", .empty = "7"});
        QCOMPARE(grid.rows(), "##~");
        QCOMPARE(grid.cellBox(), "8 0 32 4");
    }

    void aSlipInAGridIsPlaced() {
        VERIFY_SAYS(m_levels.refusal("g.csv", "1,1\n1,o\n1,1"), "line 2: column 2 is \"o\"");
        VERIFY_SAYS(m_levels.refusal("g.csv", "l,1,1\n1,1,1"), "line 1: column 1");
        VERIFY_SAYS(m_levels.refusal("g.csv", "[[1,1],[1,"), "ends too early");
        VERIFY_SAYS(m_levels.refusal("g.csv", ""), "no grid");
        VERIFY_SAYS(m_levels.refusal("g.csv", "name,age\n"), "no grid");
        VERIFY_SAYS(m_levels.refusal("g.csv", "1,1", {.cell = "9e6"}), "limit");
        VERIFY_SAYS(m_levels.refusal("g.csv", "1", {.cell = "0x4"}), "no size");
    }
};

GRAZE_SUITE(ldtk_and_csv, TestLdtkAndCsv)

} // namespace ldtk_and_csv_suite

#include "test_ldtk_and_csv.moc"
