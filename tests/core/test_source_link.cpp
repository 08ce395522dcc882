#include "formats/import/link.h"
#include "formats/import/overrides.h"
#include "motions/walk/walk.h"
#include "support/levels.h"
#include "support/suite.h"

namespace source_link_suite {

using namespace graze;
using namespace graze::testing;

namespace {

constexpr const char* slopes =
    "<tile id='0'><objectgroup><object><polygon points='0,16 16,8 16,16'/></object></objectgroup></tile>"
    "<tile id='1'><objectgroup><object width='4' height='4'/></objectgroup></tile>";

std::string door(int id, int x) {
    return fmt::format("<object id='{}' type='Door' x='{}' width='8' height='16'/>", id, x);
}

} // namespace

class TestSourceLink : public QObject {
    Q_OBJECT

    Levels m_levels;

    void writeMap(const std::string& objects, std::vector<std::uint32_t> gids = {1}) {
        m_levels.put("maps/cave.tmx",
                     tmx(tileset(slopes) + tileLayer("Walls", std::move(gids)) + objectLayer("a", objects)));
    }

    /// Imports the map, and saves it in another folder after an edit as the window would make it.
    void saveEdited(const std::function<void(Scene&)>& edit, const ImportOptions& options = {}) {
        const Scene before = m_levels.load("maps/cave.tmx", options).scene;
        Scene after = before;
        edit(after);
        QVERIFY(!recordOverrides(before, after));
        m_levels.put("scenes/s.graze", "");
        QVERIFY(saveScene(after, m_levels.path("scenes/s.graze")));
    }

private slots:
    void theLinkKeepsEveryOptionAndSavingAgainChangesNothing() {
        writeMap(door(1, 0));
        saveEdited([](Scene& scene) { scene.takes.edit().push_back({.name = "t", .inputs = {"5 right"}}); },
                   {.rules = {"layer:Walls=ice", "class:Door=player"}, .guess = false, .player = "4x4,grid"});
        const Opened again = m_levels.load("scenes/s.graze");
        QCOMPARE(again.scene.source.text,
                 withQuotes("{'path': '../maps/cave.tmx', 'guess': false, 'rules': ['layer:Walls=ice', "
                            "'class:Door=player'], 'player': '4x4,grid'}"));
        QVERIFY(again.warnings.empty() && again.scene.layers[0].imported && again.object("Door#1").imported);
        QCOMPARE(writeScene(again.scene), m_levels.content("scenes/s.graze"));
        QCOMPARE(m_levels.load("scenes/s.graze", {.player = "8x2"}).box("Door#1"), "0 14 8 16");
    }

    void whatWasAddedSurvivesAChangeOfTheMap() {
        writeMap(door(1, 0) + door(2, 20));
        saveEdited([](Scene& scene) {
            scene.objects.append({.id = "lever", .shape = {.size = {1, 1}}, .opens = {"Door#2", "Door#1"}});
            scene.tileTypes.edit().push_back({.glyph = 'b', .name = "mine"});
            scene.layers.push_back({.id = "own"});
            scene.layers.back().cells.set({}, 'b');
            scene.world.seed = 7;
            scene.world.edges[0] = EdgeKind::Open;
        });
        writeMap(door(9, 5) + door(2, 30), {0, 2});
        const Opened again = m_levels.load("scenes/s.graze");
        QCOMPARE(again.ids(), "Walls own Door#2 Door#9 lever");
        QCOMPARE(again.box("Door#2"), "30 0 38 16");
        QCOMPARE(again.cellBox(), "0 0 20 16");
        QCOMPARE(again.scene.tileTypes->size(), 2U);
        QCOMPARE(again.scene.tileTypes->front().name, "mine");
        QCOMPARE(again.object("lever").opens, std::vector<std::string>{"Door#2"});
        QVERIFY(again.warns("it opened \"Door#1\"") && again.scene.world.seed == 7 &&
                again.scene.world.hasEdge(Side::Left, EdgeKind::Open));
    }

    void editsOfImportedObjectsAreOverrides() {
        writeMap(door(1, 0) + door(2, 20) + door(3, 40));
        saveEdited([](Scene& scene) {
            scene.objects.edit(0).marker = false;
            scene.objects.edit(0).motion = Walk{.speed = 5};
            scene.objects.edit(1).id = "gate";
            scene.objects.edit(1).shape = {.kind = ShapeKind::Circle, .at = {20, 0}, .radius = 2};
        });
        const Scene before = m_levels.load("scenes/s.graze").scene;
        Scene after = before;
        after.objects.edit(1).color = "#123456";
        after.objects.erase(2);
        after.objects.insert(0, {.id = "copy", .shape = {.size = {1, 1}}, .imported = true});
        after.objects.append({.id = "other", .shape = {.size = {1, 1}}});
        QVERIFY(!recordOverrides(before, after) && saveScene(after, m_levels.path("scenes/s.graze")));

        writeMap(door(1, 4) + door(2, 20) + door(3, 40));
        const Opened again = m_levels.load("scenes/s.graze");
        QCOMPARE(again.ids(), "Walls copy Door#1 gate other");
        QCOMPARE(again.box("Door#1") + ", " + again.box("gate"), "4 0 12 16, 18 -2 22 2");
        QVERIFY(!again.object("Door#1").marker && again.object("Door#1").motion == Motion(Walk{.speed = 5}));
        QVERIFY(again.object("gate").color == "#123456" && again.warnings.empty());
    }

    void aNewSizeForThePlayerReplacesAnOverride() {
        writeMap(door(1, 0));
        saveEdited([](Scene& scene) { scene.objects.edit(0).shape.size.x = 2; },
                   {.rules = {"class:Door=player"}, .player = "4x4"});
        QCOMPARE(m_levels.load("scenes/s.graze").box("Door#1"), "2 12 4 16");
        QCOMPARE(m_levels.load("scenes/s.graze", {.player = "6x4"}).box("Door#1"), "1 12 7 16");
    }

    void anOverrideThatCannotHoldIsAWarning() {
        writeMap(door(1, 0));
        const Opened opened = m_levels.open("s.graze", "{'graze': 1, 'source': {'path': 'maps/cave.tmx', 'overrides': "
                                                       "{'Door#1': {'w': -1}, 'Door#5': {'x': 1}}}}");
        QCOMPARE(opened.box("Door#1"), "0 0 8 16");
        QVERIFY(opened.warns("source.overrides.Door#1.w") && opened.warns("Door#5: the source has no such object"));
    }

    void importedCellsAreChangedOnlyOnceDetached() {
        writeMap(door(1, 0));
        Scene scene = m_levels.load("maps/cave.tmx").scene;
        const auto paint = [&] {
            Scene painted = scene;
            painted.layers[0].cells.set({2, 2}, '#');
            return recordOverrides(scene, painted);
        };
        VERIFY_SAYS(paint().value().cause.c_str(), "Detach from source");
        detach(scene);
        QVERIFY(!paint() && !scene.objects[0].imported && !scene.layers[0].imported && !linkOf(scene));
    }

    void aMissingOrBrokenSourceLeavesTheSavedCollision() {
        writeMap(door(1, 0));
        saveEdited([](Scene&) {});
        m_levels.put("maps/cave.tmx", "<map");
        QVERIFY(m_levels.load("scenes/s.graze").warns("not valid XML"));
        std::filesystem::remove(m_levels.path("maps/cave.tmx"));
        const Opened again = m_levels.load("scenes/s.graze");
        QVERIFY(again.warns("cave.tmx: cannot be read"));
        QCOMPARE(again.ids() + " " + again.cellBox(), "Walls Door#1 0 8 16 16");
    }

    void thePlayersTuningFollowsItToAnotherCellAndAnotherPlayerIsWarnedOf() {
        m_levels.put("level.csv", "9,0,0\n1,1,1");
        const Scene before = m_levels.load("level.csv", {.rules = {"value:9=player"}}).scene;
        Scene after = before;
        after.objects.edit(0).health = 7;
        QVERIFY(!recordOverrides(before, after) && saveScene(after, m_levels.path("s.graze")));
        m_levels.put("level.csv", "0,0,9\n1,1,1");
        const Opened moved = m_levels.load("s.graze");
        QVERIFY(moved.warnings.empty() && moved.scene.objects[0].id != before.objects[0].id);
        QCOMPARE(moved.scene.objects[0].health, 7);
        m_levels.put("level.csv", "0,0,0\n1,1,1");
        QVERIFY(m_levels.load("s.graze").warns("this was the player"));
    }

    void aPlayerPlacedHereTakesTheSizeAndMotionThatAreAskedFor() {
        writeMap(door(1, 0));
        saveEdited([](Scene& scene) {
            scene.objects.append({.id = "me", .shape = {.at = {20, 0}, .size = {12, 12}}, .motion = Walk{}});
        });
        const Opened again = m_levels.load("scenes/s.graze", {.player = "6x4,platformer"});
        QCOMPARE(again.box("me"), "23 8 29 12");
        QVERIFY(kindOf(again.object("me").motion) == MotionKind::Platformer);
    }

    void aSceneNeverReplacesItsSource() {
        writeMap(door(1, 0));
        const std::string map = m_levels.content("maps/cave.tmx");
        QVERIFY(!saveScene(m_levels.load("maps/cave.tmx").scene, m_levels.path("maps/cave.tmx")));
        QCOMPARE(m_levels.content("maps/cave.tmx"), map);
    }

    void anyOtherSourceAndAnyFileNameStillOpen() {
        for (const std::string source :
             {"[1]", "'me'", "{'by': 'me'}", "{'path': 3}", "{'path': 'a', 'rules': 7}", "{'path': 'x.json'}"}) {
            QCOMPARE(m_levels.open("x.json", "{'Graze': 1, 'source': " + source + "}").scene.source.text,
                     withQuotes(source));
        }
    }
};

GRAZE_SUITE(source_link, TestSourceLink)

} // namespace source_link_suite

#include "test_source_link.moc"
