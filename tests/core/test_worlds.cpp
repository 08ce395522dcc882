#include "formats/import/link.h"
#include "formats/import/merge.h"
#include "support/checks.h"
#include "support/levels.h"
#include "support/suite.h"

// Tiled's worlds, and what a switch of room keeps.

namespace worlds_suite {

using namespace graze;
using namespace graze::testing;

class TestWorlds : public QObject {
    Q_OBJECT

    Levels m_levels;

private slots:
    void init() {
        m_levels.put("r_0_0.tmx", tmx(tileset() + tileLayer("Walls", {1}), "backgroundcolor='#102030'"));
        m_levels.put("r_1_-1.tmx",
                     tmx(tileset() + tileLayer("Walls", {0, 1}) +
                         objectLayer("T", "<object id='1' type='Player' x='8' y='32' width='8' height='8'/>")));
        m_levels.put(
            "w.world",
            "{'maps': [{'fileName': 'r_0_0.tmx', 'x': -64}, {'fileName': 'r_1_-1.tmx', 'y': 16}], 'type': 'world'}");
    }

    void oneMapOpensAtItsOwnCornerAndAllAtTheirPlaces() {
        QCOMPARE(m_levels.load("w.world").report->map.level, "r_1_-1");
        QCOMPARE(m_levels.load("w.world", {.level = "r_0_0"}).cellBox(), "0 0 16 16");
        const Opened all = m_levels.load("w.world", {.level = "*"});
        QCOMPARE(all.ids(), "r_0_0/Walls r_1_-1/Walls Player#r_1_-1/1");
        QCOMPARE(all.bounds(), "-64 0 64 80");
        QCOMPARE(all.box("Player#r_1_-1/1"), "8 48 16 56");
        QVERIFY(all.report->map.rooms.at(0).background == "#102030" && all.report->map.files.size() == 2);
    }

    void patternsPlaceTheFilesBesideIt() {
        const std::string world =
            R"({'patterns': [{'regexp': 'r_(\\d+)_(-?\\d+)\\.tmx', 'multiplierX': 64, 'multiplierY': 100, 'offsetX': 1}]})";
        QCOMPARE(m_levels.open("p.world", world, {.level = "*"}).bounds(), "1 -100 129 64");
    }

    void badWorldsAreRefusedWithTheCause() {
        const auto withPattern = [this](const std::string& pattern) {
            return m_levels.refusal("b.world", "{'patterns': [{'regexp': '" + pattern + "'}]}");
        };
        m_levels.put(std::string(60, 'a') + ".tmx", "");
        VERIFY_SAYS(withPattern("(a*)*(a*)*b"), "takes too long");
        VERIFY_SAYS(withPattern("(a"), "no regular expression");
        VERIFY_SAYS(withPattern("r_"), "two groups");
        VERIFY_SAYS(withPattern("(x)(y)z"), "has no maps");
        VERIFY_SAYS(m_levels.refusal("b.world", "{'maps': [{'fileName': 'gone.tmx'}]}"), "gone.tmx");
        VERIFY_SAYS(m_levels.refusal("b.world", "{'maps': [{'fileName': 'b.world'}]}"), "no Tiled map");
        VERIFY_SAYS(m_levels.refusal("b.world", m_levels.content("w.world"), {.level = "r_0"}),
                    "Did you mean \"r_0_0\"");
    }

    void whatWasDrawnInARoomWaitsThere() {
        Scene scene = m_levels.load("w.world").scene;
        scene.tileTypes.edit().push_back({.glyph = 'q', .name = "mud"});
        scene.layers.emplace_back(Layer{.id = "own"}).cells.set({2, 2}, 'q');
        scene.objects.append({.id = "lever", .shape = {.size = {4, 4}}, .opens = {"Player#1"}});
        scene.takes.edit().push_back({.name = "Solution", .inputs = {"5 right"}});
        const auto switched = [](const Scene& from, const std::string& level) {
            SourceLink link = linkOf(from).value();
            link.options.level = level;
            return Opened(mergeImport(from, link, importSource(from, link, {}).value()));
        };
        const Opened away = switched(scene, "r_0_0");
        QCOMPARE(away.ids(), "Walls");
        QVERIFY(away.scene.takes->empty());
        QVERIFY(saveScene(away.scene, m_levels.path("s.graze")));
        const Opened back = switched(m_levels.load("s.graze").scene, "r_1_-1");
        QVERIFY(back.scene.layers == scene.layers && back.scene.objects == scene.objects &&
                *back.scene.tileTypes == *scene.tileTypes && *back.scene.takes == *scene.takes);
    }
};

GRAZE_SUITE(worlds, TestWorlds)

} // namespace worlds_suite

#include "test_worlds.moc"
