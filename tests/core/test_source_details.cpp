#include "formats/tiled/tileset_image.h"
#include "support/ldtk.h"
#include "support/levels.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

// Sizes, grids and floors of other programs' levels, and the files that are no levels.

namespace source_details_suite {

using namespace graze;
using namespace graze::testing;

namespace {

const std::string pictureTile = tileset("<tile id='0'><image source='tall.png'/></tile>");

} // namespace

class TestSourceDetails : public QObject {
    Q_OBJECT

    Levels m_levels;

private slots:
    void aSizeOfZeroLeavesTheTemplates() {
        m_levels.put("box.tx", "<template><object type='wall' width='32' height='16'/></template>");
        QCOMPARE(
            m_levels.map(objectLayer("o", "<object id='1' template='box.tx' width='0' height='0'/>")).box("wall#1"),
            "0 0 32 16");
    }

    void anImageWithNoStatedSizeIsMeasured() {
        const std::string body = pictureTile + objectLayer("Walls", "<object id='1' gid='1' y='64'/>");
        const std::vector<TileType> one(1);
        QVERIFY(writeFileAtomically(m_levels.path("tall.png"), tilesetImage(one, 1, 10, 40).value()));
        QCOMPARE(m_levels.map(body).box("object#1"), "0 24 10 64");
        m_levels.put("tall.png", "GIF89a");
        QVERIFY(m_levels.map(body).warns("only a PNG can be measured"));
    }

    void tileZeroIsTheSameFlippedOrNot() {
        QCOMPARE(m_levels.open("a.csv", "0,-2147483648,1").rows(), "###");
        QCOMPARE(m_levels.open("a.csv", "1,0,-2147483648,1", {.empty = "0"}).rows(), "#..#");
        QCOMPARE(m_levels.open("a.csv", "1,0,2147483648,1").rows(), "#..#");
    }

    void anEndlessExportSaysWhereItsChunksLie() {
        Scene scene = sceneOf({}, "#");
        scene.layers[0].cells.set({-1, 100}, '#');
        QVERIFY(writeLevel({scene, m_levels.path("out.tmj")}));
        const QJsonObject layer =
            QJsonDocument::fromJson(m_levels.content("out.tmj").c_str()).object().value("layers")[0].toObject();
        QRect chunks;
        for (const QJsonValue chunk : layer["chunks"].toArray()) {
            chunks |= QRect(chunk["x"].toInt(), chunk["y"].toInt(), chunk["width"].toInt(), chunk["height"].toInt());
        }
        QVERIFY(chunks.contains(-1, 100));
        QCOMPARE(
            QRect(layer["startx"].toInt(), layer["starty"].toInt(), layer["width"].toInt(), layer["height"].toInt()),
            chunks);
    }

    void whatXmlCannotHoldIsRefused() {
        const Scene scene = sceneOf({rect("a\uFFFE", 0, 0, 1, 1)});
        VERIFY_SAYS(writeLevel({scene, m_levels.path("out.tmx")}).error().cause.c_str(), R"(a\ufffe)");
        QVERIFY(writeLevel({scene, m_levels.path("out.tmj")}));
    }

    void aTallLaddersShaftIsNarrowAnywhere() {
        const std::string things =
            objectLayer("o", "<object id='1' type='Player' x='40' y='48' width='20' height='16'/>"
                             "<object id='2' type='Ladder' x='16' width='16' height='64'/>");
        QVERIFY(m_levels.map(tileset() + tileLayer("Walls", {1, 0, 1}) + things).warns("only 16 px"));
    }

    void aWorldIsOneFloor() {
        const Opened world =
            m_levels.open("w.ldtk",
                          ldtkProject({ldtkLevel("Cellar", {}, "1, 1, 1, 1", -1), ldtkLevel("Yard", {}),
                                       ldtkLevel("Attic", {}, "1, 1, 1, 1", 1)}),
                          {.level = "*"});
        QCOMPARE(world.ids(), "Yard/Main");
        QVERIFY(world.warns("Cellar (depth -1), Attic (depth 1)"));
    }

    void filesOfOtherKindsAreNamed() {
        VERIFY_SAYS(m_levels.refusal("m.lua", "return {\n version = '1.5',\n luaversion = '5.1' }"), "Lua export");
        VERIFY_SAYS(m_levels.refusal("m.js", "(function(name,data){ if(typeof onTileMapLoaded === 'undefined')"),
                    "JavaScript export");
        VERIFY_SAYS(m_levels.refusal("data.json", "{'uniqueIdentifer': 'a', 'layers': []}"), "simplified export");
        VERIFY_SAYS(m_levels.refusal("a.world", "{'maps': [], 'type': 'world'}"), "world has no maps");
        VERIFY_SAYS(Levels().refusal("a.tiled-project", "{}"), "Tiled project");
        QCOMPARE(m_levels.refusal("s.json", "{'graze': 1, 'name': 'return luaversion', 'uniqueIdentifer': 1}"), "");
    }

    void aMapOfObjectsKeepsItsGrid() {
        const Opened map =
            m_levels.open("m.tmx", "<map tilewidth='70' tileheight='35'>" +
                                       objectLayer("Walls", "<object id='1' width='9' height='9'/>") + "</map>");
        QVERIFY(map.scene.layers.at(0).cellSize == (Vec2{70, 35}));
        QCOMPARE(m_levels.open("s.graze", "{'graze': 1, 'source': {'path': 'm.tmx'}, 'layers': [{'id': 'own'}]}").ids(),
                 "own object#1");
    }

    void solidsThatWereDrawnCount() {
        m_levels.put("art.tmx", tmx("<imagelayer name='Painting'/>"));
        const auto warnsWith = [&](const std::string& more) {
            return m_levels.open("s.graze", "{'graze': 1, 'source': {'path': 'art.tmx'}" + more + "}")
                .warns("nothing is solid");
        };
        QVERIFY(warnsWith(""));
        QVERIFY(warnsWith(
            ", 'objects': [{'id': 'p', 'shape': 'circle', 'x': 0, 'y': 0, 'r': 4, 'motion': {'type': 'walk'}}]"));
        QVERIFY(!warnsWith(", 'objects': [{'id': 'a', 'shape': 'circle', 'x': 0, 'y': 0, 'r': 4}]"));
        QVERIFY(!warnsWith(", 'layers': [{'id': 'a', 'patches': [{'rows': ['#']}]}]"));
    }
};

GRAZE_SUITE(source_details, TestSourceDetails)

} // namespace source_details_suite

#include "test_source_details.moc"
