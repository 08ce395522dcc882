#include "support/ldtk.h"
#include "support/levels.h"
#include "support/suite.h"

// The less obvious places in which a level says what a thing is.

namespace source_words_suite {

using namespace graze;
using namespace graze::testing;

namespace {

std::string shape(const std::string& more, int y = 0, int height = 16, const std::string& inside = {}) {
    return fmt::format("<object {} y='{}' width='16' height='{}'>{}</object>", more, y, height, inside);
}

std::string shapedTile(int id, const std::string& shapes, const std::string& more = {}) {
    return fmt::format("<tile id='{}' {}><objectgroup>{}</objectgroup></tile>", id, more, shapes);
}

std::string plainTile(int id, const std::string& inside, const std::string& more = {}) {
    return fmt::format("<tile id='{}' {}>{}</tile>", id, more, inside);
}

/// The types of the first row's cells, with "; " between layers.
QString typesOf(const Opened& map) {
    const Level level(map.scene);
    QStringList layers;
    for (int layer = 0; layer < std::ssize(map.scene.layers); ++layer) {
        QStringList names;
        const TileGrid& cells = map.scene.layers[layer].cells;
        for (int column = 0; column <= cells.extent().last.column; ++column) {
            const Glyph glyph = cells.at({column, cells.extent().first.row});
            names << (glyph == emptyGlyph ? "-" : level.tilesOf(layer)[glyph].type.name.c_str());
        }
        layers << names.join(' ');
    }
    return layers.join("; ");
}

std::string projectOf(const std::string& types) {
    return "{'folders': ['.'], 'propertyTypes': [" + types + "]}";
}

} // namespace

class TestSourceWords : public QObject {
    Q_OBJECT

    Levels m_levels;

private slots:
    void aShapeHasItsOwnWordsAndThoseOfItsGroup() {
        const std::string tiles = shapedTile(0, shape("")) + shapedTile(1, shape("", 0, 16, withProperty("one_way"))) +
                                  shapedTile(2, shape("type='spike'", 8, 8)) +
                                  shapedTile(3, withProperty("ladder") + shape(""));
        QCOMPARE(typesOf(m_levels.map(tileset(tiles) + tileLayer("Art", {1, 2, 3, 4}))), "wall platform deadly ladder");
        QCOMPARE(
            typesOf(m_levels.map(tileset(tiles) + tileLayer("Art", {1, 2, 3, 4}), withRules({"class:spike=goal"}))),
            "wall platform goal ladder");
    }

    void aSpikeWhoseShapesCollideIsStillASpike() {
        const std::string tile = shapedTile(0, shape("", 8, 8, withProperty("collidable")), "type='spike'");
        QCOMPARE(typesOf(m_levels.map(tileset(tile) + tileLayer("Art", {1}))), "deadly");
    }

    void shapesOfTwoRolesBothCount() {
        const std::string tile =
            shapedTile(0, shape("", 8, 8) + shape("type='spike'", 0, 8, withProperty("hurt", "3")));
        const Opened map =
            m_levels.map(tileset(tile) + tileLayer("Art", {1}) + objectLayer("o", "<object id='5' gid='1' y='48'/>"));
        QCOMPARE(map.ids(), "Art Art deadly object#5 object#5~2");
        QCOMPARE(typesOf(map), "wall; deadly");
        QVERIFY(map.object("object#5").surface.solid && map.object("object#5~2").surface.deadly);
        QCOMPARE(map.box("object#5~2"), "0 32 16 40");
        QCOMPARE(map.object("object#5~2").properties.text, withQuotes("{'hurt': '3'}"));
        const std::vector<Choice> choices = choicesIn(map.report->map, {});
        QCOMPARE(std::ranges::find(choices, "Art", &Choice::name)->cells, 1U);
    }

    void aFalsePropertyOutranksNames() {
        const auto typeWith = [&](const std::string& layer, const std::string& name, const std::string& more = {}) {
            return typesOf(
                m_levels.map(tileset(plainTile(0, withProperty(name, "false"), more)) + tileLayer(layer, {1, 2})));
        };
        QCOMPARE(typeWith("Walls", "collides"), "- wall");
        QCOMPARE(typeWith("Platforms", "isSolid"), "- platform");
        QCOMPARE(typeWith("Platforms", "one_way"), "wall platform");
        QCOMPARE(typeWith("Walls", "deadly", "type='spike'"), "wall wall");
        QCOMPARE(typeWith("Walls", "solid", "type='spike'"), "deadly wall");
        QCOMPARE(typeWith("Walls", "collides_with_bullets"), "wall wall");
        const std::string tiles = tileset(plainTile(0, withProperty("solid")));
        QCOMPARE(typesOf(m_levels.map(tiles + tileLayer("Walls", {1, 2}, withProperty("collidable", "false")))),
                 "wall");
        const std::string sensor = shapedTile(0, shape("", 0, 16, withProperty("collides", "0")));
        QCOMPARE(typesOf(m_levels.map(tileset(sensor) + tileLayer("Walls", {1, 2}))), "- wall");
    }

    void aSensorIsNoSolidAndNoPartOfThePlayersBody() {
        const std::string shapes = shape("", 0, 8, withProperty("isSensor")) + shape("", 12, 4);
        const Opened map = m_levels.map(tileset(shapedTile(0, shapes)) + tileLayer("Art", {1}) +
                                        objectLayer("o", "<object id='5' type='Player' gid='1' y='48'/>"));
        QCOMPARE(map.cellBox(), "0 12 16 16");
        QCOMPARE(map.box(map.report->player), "0 44 16 48");
        const Opened ruled = m_levels.load("map.tmx", withRules({"layer:Art=ice", "layer:o=player"}));
        QCOMPARE(ruled.cellBox() + ", " + ruled.box(ruled.report->player), "0 12 16 16, 0 44 16 48");
        QCOMPARE(m_levels.load("map.tmx", withRules({"property:isSensor=solid"})).cellBox(), "0 0 16 16");
    }

    void aValueWithNoNameIsOfferedWithItsLayer() {
        const std::string project = ldtkProject(
            {ldtkLevel("One", {})},
            "'intGridValues': [{'value': 1}]}, {'uid': 2, '__type': 'IntGrid', 'intGridValues': [{'value': 1}]");
        const Opened map = m_levels.open("w.ldtk", project, withRules({"value:Main/1=ice", "value:Other/1=goal"}));
        QCOMPARE(choicesIn(map.report->map, {}).back().selector(), "value:Main/1");
        QCOMPARE(map.rows(), "IIII");
    }

    void classesAndListsAreKeptAlikeFromXmlAndJson() {
        const std::string wanted = withQuotes("{'body': {'solid': true}, 'keys': [3, 'red', [true], {'n': 1}]}");
        const Opened xml = m_levels.map(objectLayer(
            "o", "<object id='1' width='9' height='9'><properties><property name='body' type='class'><properties>"
                 "<property name='solid' type='bool' value='true'/></properties></property><property name='keys' "
                 "type='list'><item type='int' value='3'/><item value='red'/><item type='list'><item type='bool' "
                 "value='true'/></item><item type='class'><properties><property name='n' type='int' value='1'/>"
                 "</properties></item></property></properties></object>"));
        const std::string json =
            "{'tilewidth': 16, 'tileheight': 16, 'layers': [{'type': 'objectgroup', 'objects': [{'id': 1, 'width': 9, "
            "'height': 9, 'properties': [{'name': 'body', 'type': 'class', 'value': {'solid': true}}, {'name': 'keys', "
            "'type': 'list', 'value': [{'type': 'int', 'value': 3}, {'type': 'string', 'value': 'red'}, {'type': "
            "'list', 'value': [{'type': 'bool', 'value': true}]}, {'type': 'class', 'value': {'n': 1}}]}]}]}]}";
        for (const Opened& map : {xml, m_levels.open("map.tmj", json)}) {
            QCOMPARE(map.object("object#1").properties.text, wanted);
            QVERIFY(!map.object("object#1").marker);
        }
        for (const char* rule : {"property:solid=goal", "property:body.solid=goal"}) {
            QVERIFY(m_levels.load("map.tmj", withRules({rule})).object("object#1").surface.goal);
        }
    }

    void propertiesNestOnlySoDeep() {
        std::string inside;
        for (int depth = 0; depth < 33; ++depth) {
            inside = "<properties><property name='a' type='class'>" + inside + "</property></properties>";
        }
        VERIFY_SAYS(m_levels.refusal("map.tmx",
                                     tmx("<properties><property type='class'>" + inside + "</property></properties>")),
                    "limit of 32");
    }

    void aClassTakesItsDefaultsFromTheNearestProject() {
        const Levels levels;
        levels.put("far.tiled-project", projectOf("{'name': 'Rock', 'members': [{'name': 'lava', 'value': true}]}"));
        levels.put("game/game.tiled-project",
                   projectOf("{'name': 'Rock', 'members': [{'name': 'body', 'type': 'class', 'propertyType': 'Body', "
                             "'value': {'mass': 2}}]}, {'name': 'Body', 'members': [{'name': 'solid', 'value': true}, "
                             "{'name': 'mass', 'value': 1}, {'name': 'next', 'propertyType': 'Body', 'value': {}}]}"));
        const std::string own = "<properties><property name='body' type='class'>" + withProperty("solid", "false") +
                                "</property></properties>";
        const Opened map = levels.open("game/maps/m.tmx",
                                       tmx(tileset(plainTile(0, "", "type='Rock'") + plainTile(1, own, "type='Rock'")) +
                                           tileLayer("Art", {2, 1}) + objectLayer("o", "<object id='1' gid='1'/>")));
        QCOMPARE(typesOf(map), "- wall");
        QCOMPARE(map.object("Rock#1").properties.text, withQuotes("{'body': {'mass': 2, 'next': {}, 'solid': true}}"));
        QCOMPARE(map.report->map.files.back().filename(), "game.tiled-project");
        levels.put("game/game.tiled-project", "{'propertyTypes': [");
        QVERIFY(levels.load("game/maps/m.tmx").warns("game.tiled-project: line 1"));
    }

    void anOldProjectHasItsDefaultsInAFileOfTheirOwn() {
        const Levels levels;
        levels.put("p.tiled-project", "{'objectTypesFile': 'types'}");
        for (const char* types :
             {"<objecttypes><objecttype name='Rock'><property name='ice' type='bool' default='true'/>"
              "</objecttype></objecttypes>",
              "[{'name': 'Rock', 'properties': [{'name': 'ice', 'type': 'bool', 'value': true}]}]"}) {
            levels.put("types", types);
            QCOMPARE(typesOf(levels.map(tileset(plainTile(0, "", "type='Rock'")) + tileLayer("Art", {1}))),
                     "ice_block");
        }
    }

    void groupsAndTagsSayWhatANameDoesNot() {
        m_levels.put(
            "w.ldtk",
            ldtkProject({ldtkLevel("One",
                                   {ldtkEntity("Barrel", "a", 0, "'__tags': ['solid']"),
                                    ldtkEntity("Ladder", "b", 16, "'__tags': ['solid']")},
                                   "1, 2, 3, 4")},
                        "'intGridValuesGroups': [{'uid': 1, 'identifier': 'walls'}, {'uid': 2, 'identifier': "
                        "'hazards'}], 'intGridValues': [{'identifier': 'dirt', 'groupUid': 1}, {'identifier': "
                        "'platform', 'groupUid': 1}, {'identifier': 'grass', 'groupUid': 0}, {'groupUid': 2}]"));
        const Opened map = m_levels.load("w.ldtk");
        QCOMPARE(typesOf(map), "wall platform - deadly");
        QVERIFY(!map.object("Barrel#a").marker && map.object("Ladder#b").surface.climbable);
        QCOMPARE(typesOf(m_levels.load("w.ldtk", withRules({"class:walls=water", "value:hazards=goal"}))),
                 "water water - goal");
    }
};

GRAZE_SUITE(source_words, TestSourceWords)

} // namespace source_words_suite

#include "test_source_words.moc"
