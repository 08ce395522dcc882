#include "formats/shared_player.h"
#include "motions/platformer/platformer.h"
#include "support/checks.h"
#include "support/levels.h"
#include "support/suite.h"

// The keys of mechanics in scene files, and a player that is taken from another scene.

namespace mechanics_files_suite {

using namespace graze;
using namespace graze::testing;

namespace {

std::string sceneText(const std::string& objects, const std::string& more = {}) {
    return fmt::format("{{'graze': 1, {} 'objects': [{}]}}", more, objects);
}

std::string heroText(const std::string& size, const std::string& settings = {}) {
    return fmt::format("{{'id': 'p', 'shape': 'rect', 'x': 0, 'y': 52, {}, 'motion': {{'type': 'platformer' {}}}}}",
                       size, settings);
}

const std::string small = heroText("'w': 12, 'h': 12");

} // namespace

class TestMechanicsFiles : public QObject {
    Q_OBJECT

    Levels m_levels;

private slots:
    void aValueOfTheWrongFormIsWarnedOfAndKept() {
        const std::string thing =
            "{'id': 'x', 'shape': 'point', 'x': 0, 'y': 0, 'spring': true, 'needs': ['key'], 'pickup': 3, "
            "'crumble': [-1, 0], 'stomp': 'hard', 'leads_to': 'level2'}";
        const Opened opened = m_levels.open(
            "s.graze", sceneText(heroText("'w': 8, 'h': 8", ", 'dash': true") + "," + thing, "'player_from': 7,"));
        QCOMPARE(opened.warnings.size(), 9U);
        QVERIFY(opened.warns("is a marker or a point"));
        QVERIFY(opened.warns("objects[1].spring") && opened.warns("leads nowhere. The nearest is") &&
                !opened.object("x").surface.hasMechanics());
        const std::string saved = writeScene(opened.scene);
        QVERIFY(readScene(saved).value().scene == opened.scene);
        for (const char* kept :
             {R"("spring": true)", R"("dash": true)", R"("crumble": [-1, 0])", R"("player_from": 7)"}) {
            QVERIFY2(saved.find(kept) != std::string::npos, kept);
        }
    }

    void aValueThatIsSetReplacesTheKeptOne() {
        Scene scene = m_levels.open("s.graze", sceneText(heroText("'w': 8, 'h': 8", ", 'dash': true"))).scene;
        scene.objects.edit(0).motion.as<Platformer>().dash = 4;
        const LoadedScene again = readScene(writeScene(scene)).value();
        QVERIFY(again.warnings.empty() && again.scene.objects[0].motion == scene.objects[0].motion);
    }

    void aNeedThatNothingGivesIsWarnedOf() {
        QVERIFY(m_levels
                    .open("s.graze",
                          sceneText("{'id': 'x', 'shape': 'circle', 'x': 0, 'y': 0, 'r': 4, 'needs': {'Key': 1}}"))
                    .warns("no pickup has the name \"Key\""));
    }

    void aSavedSceneFollowsItsHero() {
        m_levels.put("hero.graze", sceneText(heroText("'w': 8, 'h': 20", ", 'speed': 3")));
        const Opened first =
            m_levels.open("a/s.graze", sceneText(small), {.playerFrom = pathText(m_levels.path("hero.graze"))});
        QCOMPARE(first.box("p"), "2 44 10 64");
        QVERIFY(saveScene(first.scene, m_levels.path("s.graze")));
        CHECK_SAME(m_levels.load("s.graze").scene.playerFrom, "hero.graze");
        m_levels.put("hero.graze", sceneText(heroText("'w': 4, 'h': 4", ", 'dash': 3")));
        const Opened again = m_levels.load("s.graze");
        QCOMPARE(again.box("p"), "4 60 8 64");
        QVERIFY(again.object("p").motion == Motion(Platformer{.dash = 3}));
    }

    void aHeroThatCannotBeHadIsNamed() {
        const auto from = [](const std::string& path) {
            return sceneText(small, fmt::format("'player_from': '{}',", path));
        };
        QVERIFY(m_levels.open("s.graze", from("lost.graze")).warns("lost.graze"));
        QVERIFY(m_levels.open("s.graze", from("s.graze")).warns("in a circle"));
        m_levels.put("empty.graze", sceneText(""));
        QVERIFY(m_levels.refusal("s.graze", sceneText(small), {.playerFrom = pathText(m_levels.path("empty.graze"))})
                    .contains("it has no player"));
    }

    void anImportedPlayerKeepsItsFeetWhenItIsMovedOrUnlinked() {
        m_levels.put("hero.graze", sceneText(heroText("'w': 8, 'h': 20", ", 'speed': 3")));
        const Opened map = m_levels.map(
            tileset() + tileLayer("Walls", {1}) +
                objectLayer("Things", "<object id='1' type='player' x='20' y='20' width='12' height='12'/>"),
            {.playerFrom = pathText(m_levels.path("hero.graze"))});
        const int player = firstPlayerOf(map.scene).value();
        Scene tuned = map.scene;
        tuned.objects.edit(player).shape.size.x = 9;
        QVERIFY(reviewEdit(map.scene, tuned));
        Scene moved = map.scene;
        moved.objects.edit(player).shape.at.x += 5;
        Scene unlinked = map.scene;
        unlinked.playerFrom.clear();
        for (Scene scene : {moved, unlinked}) {
            QVERIFY(!reviewEdit(map.scene, scene) && saveScene(scene, m_levels.path("s.graze")));
            QVERIFY(m_levels.load("s.graze").scene.objects[player] == scene.objects[player]);
        }
    }
};

GRAZE_SUITE(mechanics_files, TestMechanicsFiles)

} // namespace mechanics_files_suite

#include "test_mechanics_files.moc"
