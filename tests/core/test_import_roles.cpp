#include "model/frame.h"
#include "support/levels.h"
#include "support/suite.h"

namespace import_roles_suite {

using namespace graze;
using namespace graze::testing;

namespace {

std::string box(int id, const std::string& more = {}, const std::string& inside = {}) {
    return fmt::format("<object id='{}' {} x='16' y='16' width='20' height='30'>{}</object>", id, more, inside);
}

} // namespace

class TestImportRoles : public QObject {
    Q_OBJECT

    Levels m_levels;

    /// The name of the tile type that the first cell gets.
    QString typeIn(const std::string& layer, const std::string& tile = {}, const ImportOptions& options = {}) {
        const Opened map = m_levels.map(tileset(tile) + layer, options);
        return map.scene.layers.empty()
                   ? ""
                   : Level(map.scene).tilesOf(0)[map.scene.layers[0].cells.at({})].type.name.c_str();
    }

private slots:
    void theGuessGoesByWholeWords() {
        const std::map<std::string, const char*> types{{"Collisions", "wall"},
                                                       {"WALLS2", "wall"},
                                                       {"NPCObstacles", "wall"},
                                                       {"water_blocking", "wall"},
                                                       {"isCollidable", "wall"},
                                                       {"Wallpaper", ""},
                                                       {"Office", ""},
                                                       {"water_nonblocking", ""},
                                                       {"no-collide", ""},
                                                       {"Wall_shadows", ""},
                                                       {"WallText", ""},
                                                       {"OneWay", "platform"},
                                                       {"one way walls", "platform"},
                                                       {"solid_platforms", "platform"},
                                                       {"ladders", "ladder"},
                                                       {"IceWall", "ice_block"},
                                                       {"solid lava", "deadly"},
                                                       {"Exit", "goal"},
                                                       {"water", "water"},
                                                       {"Player", ""},
                                                       {"hero_walls", "wall"}};
        for (const auto& [name, type] : types) {
            // Beside a layer of walls, no evidence makes the first one solid.
            const Opened map = m_levels.map(tileset() + tileLayer(name, {1}) + tileLayer("Solids", {0, 1}));
            const Layer& first = map.scene.layers.at(0);
            const std::string found = first.id == name ? tileNameOf(map.scene, first.cells.at({0, 0})) : "";
            QCOMPARE(name + found, name + type);
        }
    }

    void aTileOutranksItsLayerUnlessThatIsArt() {
        const auto tile = [](const std::string& inside) { return "<tile id='0'>" + inside + "</tile>"; };
        QCOMPARE(typeIn(tileLayer("Walls", {1}), tile(withProperty("isSpike"))), "deadly");
        QCOMPARE(typeIn(tileLayer("Walls", {1}), tile(withProperty("isSpike", "false"))), "wall");
        QCOMPARE(typeIn(tileLayer("Walls", {1}), "<tile id='0' type='brick'/>"), "wall");
        QCOMPARE(typeIn(tileLayer("Walls", {1}), "<tile id='0' type='Deco'/>"), "");
        QCOMPARE(typeIn(tileLayer("Background", {1}), tile(withProperty("collides"))), "");
        QCOMPARE(typeIn(tileLayer("Water", {1}, withProperty("solid", "1"))), "wall");
        QCOMPARE(typeIn("<group name='Hazards'>" + tileLayer("Left", {1}) + "</group>"), "deadly");
        QCOMPARE(typeIn(tileLayer("a", {1}), tile(withProperty("player_solid"))), "wall");
    }

    void shapesAreSolidOnlyIfNothingElseIs() {
        const std::string set =
            tileset("<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>");
        QCOMPARE(m_levels.map(set + tileLayer("a", {1, 2, 1})).rows(), "#.#");
        QCOMPARE(m_levels.map(set + tileLayer("a", {1}) + tileLayer("Walls", {2})).ids(), "Walls");
        QCOMPARE(m_levels.map(set + tileLayer("a", {1, 2}), withRules({"shapes=ladder"})).rows(), "H");
    }

    void rulesComeAfterTheGuessAndLaterOnesWin() {
        const std::string body = tileset("<tile id='1' type='a=b'/><tile id='2'>" + withProperty("wet", "1") +
                                         "</tile><tile id='3'>" + withProperty("wet", "0") + "</tile>") +
                                 "<group name='G'>" + tileLayer("Walls", {1, 2, 3, 4}) + "</group>";
        const auto rows = [&](std::vector<std::string> rules, bool guess = true) {
            return m_levels.map(body, withRules(std::move(rules), guess)).rows();
        };
        QCOMPARE(rows({"class:a=b=ice", "property:wet=water"}), "#I~#");
        QCOMPARE(rows({"value:1-3=damage", "value:2=none"}), "x.x#");
        QCOMPARE(rows({"value:2=none", "layer:G/Walls=one-way"}), "====");
        QCOMPARE(rows({"layer:W*l*s=ladder"}), "HHHH");
        QCOMPARE(rows({"value:4=solid"}, false), "#");
        QVERIFY(m_levels.map(body, withRules({"layer:walls=ice"})).warns("\"layer:walls\" picks nothing"));
        QVERIFY(m_levels.map(body, withRules({}, false)).warns("could pick: layer:G/Walls, property:wet, class:a=b"));
    }

    void aBadOptionIsRefusedWithItsCure() {
        VERIFY_SAYS(m_levels.refusal("m.tmx", tmx(""), withRules({"layer:a"})), "SELECTOR=ROLE");
        VERIFY_SAYS(m_levels.refusal("m.tmx", tmx(""), withRules({"layer:a=soild"})), "Did you mean \"solid\"");
        VERIFY_SAYS(m_levels.refusal("m.tmx", tmx(""), withRules({"Walls=solid"})), "layer:NAME");
        VERIFY_SAYS(m_levels.refusal("m.tmx", tmx(""), {.player = "8x8,orbit"}), "12x16");
    }

    void whatNothingPicksIsAMarkerAndInTheFirstGuessANameCountsOnlyForAPoint() {
        const Opened map = m_levels.map(objectLayer("a", box(1, "name='wall'") + box(2, "name='Player'") +
                                                             box(3, "", withProperty("player_solid")) +
                                                             box(4, "", withProperty("start")) + box(5, "type='Exit'")),
                                        {.guessVersion = 1});
        QVERIFY(map.object("wall#1").marker && map.object("Player#2").marker && map.object("object#4").marker);
        QCOMPARE(map.box("wall#1"), "16 16 36 46");
        QVERIFY(!map.object("object#3").marker && map.object("object#3").surface.solid);
        QVERIFY(map.object("Exit#5").surface == (Surface{.solid = false, .goal = true}));
        QCOMPARE(map.report->player, "");
    }

    void aPropertyMakesThePlayerOnlyIfItSaysNothingElse() {
        const auto playerWith = [&](const char* property) {
            return m_levels.map(objectLayer("a", box(1, "", withProperty(property)))).report->player;
        };
        for (const char* property : {"player", "is_player", "PlayerStart", "spawn_point", "mainHero"}) {
            QVERIFY2(playerWith(property) == "object#1", property);
        }
        for (const char* property : {"player_only", "hurts_player", "followsHero", "player_can_push"}) {
            QVERIFY2(playerWith(property).empty(), property);
        }
    }

    void theFirstPlayerBecomesOne() {
        const std::string things = objectLayer("a", "<object id='1' name='Start' x='30' y='40'><point/></object>" +
                                                        box(2, "type='Hero' rotation='90'"));
        QCOMPARE(m_levels.map(things).report->player, "Hero#2");
        const Opened walker = m_levels.map(things, {.guessVersion = 1});
        QCOMPARE(walker.box("Start#1"), "24 28 36 40");
        QVERIFY(kindOf(walker.object("Start#1").motion) == MotionKind::Walk && walker.object("Hero#2").marker);
        QVERIFY(walker.scene.world.edges == World{}.edges);

        const Opened jumper = m_levels.map(things + objectLayer("Platforms", box(3)), withRules({"class:Hero=player"}));
        QCOMPARE(jumper.box("Hero#2"), "-14 16 16 36");
        QVERIFY(kindOf(jumper.object("Hero#2").motion) == MotionKind::Platformer && !jumper.object("Start#1").isBody());
        QVERIFY(jumper.scene.world.hasEdge(Side::Top, EdgeKind::Open) &&
                jumper.scene.world.hasEdge(Side::Bottom, EdgeKind::Deadly));

        const Opened sized = m_levels.map(objectLayer("Player", box(1)), {.player = "10x8,platformer"});
        QCOMPARE(sized.box("object#1"), "21 38 31 46");
        QVERIFY(sized.scene.world.hasEdge(Side::Top, EdgeKind::Open));
        QCOMPARE(m_levels.open("g.csv", "1,9,9", withRules({"value:9=player"})).report->player, "player#1,0");
    }

    void aPlayerWiderThanALaddersShaftIsWarnedOf() {
        const std::string body =
            tileset("<tile id='1' type='ladder'/>") + tileLayer("Walls", {1, 2, 1}) + objectLayer("Player", box(1));
        QVERIFY(m_levels.map(body).warns("20 px wide, but the ladder's shaft at (16, 0) only 16 px"));
        QVERIFY(!m_levels.map(body, {.player = "16x16"}).warns("ladder"));
    }
};

GRAZE_SUITE(import_roles, TestImportRoles)

} // namespace import_roles_suite

#include "test_import_roles.moc"
