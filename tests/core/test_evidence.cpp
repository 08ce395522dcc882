#include "formats/import/link.h"
#include "motions/path/path.h"
#include "support/checks.h"
#include "support/ldtk.h"
#include "support/levels.h"
#include "support/suite.h"

// The guess where words are not enough, and the roles of mechanics.

namespace evidence_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// Of 8 × 6 cells, with a space after each row.
std::string layer(const std::string& name, const std::string& rows) {
    std::vector<int> gids;
    for (const char cell : rows) {
        gids.insert(gids.end(), cell == ' ' ? 0 : 1, cell == '.' ? 0 : cell - '0');
    }
    return fmt::format("<layer name='{}' width='8' height='6'><data encoding='csv'>{}</data></layer>", name,
                       fmt::join(gids, ","));
}

std::string thing(const std::string& name, int x, int y, const std::string& more = "width='16' height='16'") {
    return fmt::format("<object id='{}' name='{}' x='{}' y='{}' {}/>", x + y + 1, name, x, y, more);
}

const std::string hills = "........ ........ ....11.. ........ 111..111 222..222";
const std::string allOver = "11111111 11111111 11111111 11111111 11111111 11111111";
const std::string hero = objectLayer("Things", thing("player", 16, 48));

std::string entity(const std::string& name, const std::string& id, const std::string& field) {
    return fmt::format("{{'__identifier': '{}', 'iid': '{}', 'px': [16, 16], 'width': 16, 'height': 16, "
                       "'fieldInstances': [{{'__identifier': 'f', '__value': {}}}]}}",
                       name, id, field);
}

} // namespace

class TestEvidence : public QObject {
    Q_OBJECT

    Levels m_levels;

    [[nodiscard]] Opened open(const std::string& body, const ImportOptions& options = {}) const {
        const std::string tiles =
            tileset("<image source='t.png' width='64' height='16'/>", "columns='4' tilecount='4'");
        return m_levels.open(
            "map.tmx", "<map width='8' height='6' tilewidth='16' tileheight='16'>" + tiles + body + "</map>", options);
    }

private slots:
    void groundIsStoodOnOrWalkedOver() {
        const Opened side = open(layer("Sky", allOver) + layer("Ground", hills) + hero);
        QVERIFY(side.ids().startsWith("Ground ") && side.report->motion == MotionKind::Platformer &&
                side.report->doubts.empty());
        const Opened above = open(layer("Ground", allOver) + objectLayer("T", thing("blocker", 0, 0)) + hero);
        QVERIFY(above.scene.layers.empty() && above.report->motion == MotionKind::Walk && above.report->doubts.empty());
        const Opened island = open(layer("Ground", "........ .1111... .1111... .1111... .1111... ........") + hero);
        QVERIFY(island.scene.layers.empty() && island.warns("nothing is solid"));
    }

    void underATraceWhatComesAndGoesIsAMarker() {
        std::string objects;
        for (int id = 0; const char* type : {"Monster", "Coin", "Spikes", "Slime"}) {
            objects += fmt::format("<object id='{}' type='{}' x='8' y='8' width='8' height='8'/>", ++id, type);
        }
        const Opened level =
            Levels().map(objectLayer("Things", objects), {.rules = {"class:Slime=deadly"}, .isForTrace = true});
        QVERIFY(level.object("Monster#1").marker && level.object("Coin#2").marker);
        QVERIFY(level.object("Spikes#3").surface.deadly && level.object("Slime#4").surface.deadly);
    }

    void wallsBesideAGridForCollisionAreInDoubt() {
        std::string level = ldtkLevel("A", {});
        level.insert(level.find("{'__type': 'Entities'"),
                     "{'__identifier': 'Collision', '__type': 'IntGrid', '__gridSize': 16, '__cWid': 4, '__cHei': 2, "
                     "'layerDefUid': 1, 'intGridCsv': [1, 0, 0, 0, 0, 0, 0, 0]},");
        const std::string project = ldtkProject({level}, "'intGridValues': [{'value': 1, 'identifier': 'Wall'}]");
        QVERIFY(Levels().open("a.ldtk", project).warns("layer:Main=none"));
        QVERIFY(!Levels().open("a.ldtk", project, withRules({"layer:Main=solid"})).warns("unsure"));
    }

    void artOverSolidsStaysArt() {
        const std::string solids = objectLayer("Collision", thing("", 0, 64, "width='48' height='32'") +
                                                                thing("", 80, 64, "width='48' height='32'"));
        const Opened level = open(layer("Terrain", hills) + solids + hero);
        QVERIFY(level.scene.layers.empty() && level.report->doubts.empty());
    }

    void theOnlyLayerIsAnUnsureGuessUntilARuleSpeaks() {
        const std::string body = layer("fg", hills) + layer("clouds", hills) + hero;
        QVERIFY(open(body).ids().startsWith("fg ") && open(body).warns("the rule layer:fg=solid"));
        const Opened ruled = open(body, withRules({"value:2=solid"}));
        QVERIFY(ruled.rows() == "###..###" && ruled.report->doubts.empty());
        const Opened several = open(layer("a", hills) + layer("b", hills));
        QVERIFY(several.scene.layers.empty() && several.warns("layer:a, layer:b"));
    }

    void aPlayerOverNothingOrInRockIsDoubted() {
        QVERIFY(open(layer("Ground", hills) + objectLayer("T", thing("player", 56, 50, "width='4' height='4'")))
                    .warns("nothing to stand on"));
        QVERIFY(open(layer("Walls", allOver) + hero).warns("starts inside a solid"));
        QVERIFY(m_levels.open("g.csv", "0,1\n2,3\n").warns("only the game's code knows"));
    }

    void thickPlatformsThatAreAllTheGroundAreSolid() {
        QCOMPARE(open(layer("Platforms", hills)).rows(), "....##.. ........ ###..### ###..###");
        QCOMPARE(open(layer("Platforms", hills) + layer("Ground", hills)).rows(),
                 "....==.. ........ ===..=== ===..===");
    }

    void aSideViewShowsInWhatStandsAndHangs() {
        const auto motionOf = [this](const std::string& rows, const std::string& things) {
            return open(layer("Walls", rows) + objectLayer("T", things)).report->motion;
        };
        const std::string room = "11111111 1......1 1......1 1......1 1......1 11111111";
        QVERIFY(motionOf(room, thing("player", 32, 64) + thing("sign", 64, 64)) == MotionKind::Platformer);
        QVERIFY(motionOf(room, thing("player", 32, 32) + thing("sign", 64, 40)) == MotionKind::Walk);
        QVERIFY(motionOf("........ .11..... ........ ....111. ........ 11111111", {}) == MotionKind::Platformer);
    }

    void namesGiveMechanicsThatSuitTheHero() {
        const Opened level =
            open(layer("Ground", hills) +
                 objectLayer("T", thing("start", 0, 48) + thing("Hero", 16, 48) + thing("gold coins", 1, 0, "") +
                                      thing("trampoline", 2, 0) + thing("checkpoint flag", 3, 0) +
                                      thing("enemy_spawn", 4, 0) + thing("bat", 5, 0) + thing("enemy wall", 6, 0) +
                                      thing("coin block", 7, 0) + thing("kill zone", 8, 0)));
        QCOMPARE(level.report->player, "Hero#65");
        QVERIFY(level.object("gold coins#2").surface.pickup == "coin" && !level.object("gold coins#2").isMarker());
        CHECK_SAME(level.object("trampoline#3").surface.spring.value(), 0, -8);
        QVERIFY(level.object("checkpoint flag#4").surface.checkpoint &&
                level.object("enemy_spawn#5").surface.stomp == 4);
        QVERIFY(kindOf(level.object("enemy_spawn#5").motion) == MotionKind::Patrol && !level.object("bat#6").isBody());
        QVERIFY(level.object("enemy wall#7").marker && level.object("coin block#8").surface.solid &&
                level.object("kill zone#9").surface.deadly);
    }

    void aLayerThatHoldsCreaturesMakesNoNamedThingSolid() {
        const Opened level = open(objectLayer("Obstacles", thing("", 0, 0) + thing("wall", 1, 0) +
                                                               thing("shotgun", 2, 0) + thing("player", 40, 0)));
        QVERIFY(!level.object("object#1").marker && !level.object("wall#2").marker && level.object("shotgun#3").marker);
        QVERIFY(!open(objectLayer("Obstacles", thing("tree", 0, 0))).object("tree#1").marker);
        VERIFY_SAYS(QString::fromStdString(open(objectLayer("T", thing("urn", 0, 0))).report->remarks.back()),
                    "name:urn");
    }

    void rulesPickByNameAndByPlaceInTheImage() {
        QVERIFY(open(objectLayer("T", thing("urn 2", 0, 0)), withRules({"name:urn*=pickup"}))
                    .object("urn 2#1")
                    .surface.pickup == "urn");
        QCOMPARE(open(layer("a", hills), withRules({"tile:t.png@16,0-64,0=ice"}, false)).rows(), "III..III");
        VERIFY_SAYS(m_levels.refusal("m.tmx", tmx({}), withRules({"tile:t.png=ice"})), "where the tiles lie");
    }

    void ldtksPointsAndReferencesBecomePathsDoorsAndPortals() {
        const std::string project =
            ldtkProject({ldtkLevel("A", {entity("Lift", "l", "[{'cx': 1, 'cy': 1}, {'cx': 4, 'cy': 1}]"),
                                         entity("Button", "b", "[{'entityIid': 'd'}]"), entity("Door", "d", "null"),
                                         entity("Teleporter", "s", "{'entityIid': 't'}"),
                                         entity("Teleporter", "t", "{'entityIid': 'elsewhere'}")})});
        const Opened level = m_levels.open("p.ldtk", project);
        CHECK_SAME(level.object("Lift#l").motion.as<Path>().points, Vec2{48, 0});
        CHECK_SAME(level.object("Button#b").opens, "Door#d");
        QVERIFY(level.object("Door#d").surface.solid && !level.object("Door#d").marker &&
                level.object("Teleporter#s").leadsTo == "Teleporter#t");
        const Opened first = m_levels.load("p.ldtk", {.guessVersion = 1});
        QVERIFY(!first.object("Lift#l").isBody() && first.object("Button#b").marker);
    }

    void aSceneKeepsTheGuessThatItWasMadeWith() {
        VERIFY_SAYS(QString::fromStdString(open(layer("Ground", hills) + hero).scene.source.text), "\"guess\": 2");
        const auto linked = [this](const std::string& guess) {
            return m_levels.open("s.graze", "{'graze': 1, 'source': {'path': 'map.tmx'" + guess + "}}");
        };
        QVERIFY(linked(", 'guess': 2").scene.layers.size() == 1);
        QVERIFY(linked(", 'guess': true").scene.layers.empty() && linked(", 'guess': true").report->player.empty() &&
                linked("").scene.layers.empty());
        QVERIFY(linked(", 'guess': 3").warns("no guess 3"));
    }
};

GRAZE_SUITE(evidence, TestEvidence)

} // namespace evidence_suite

#include "test_evidence.moc"
