#include "formats/import/level_switch.h"
#include "formats/import/overrides.h"
#include "motions/walk/walk.h"
#include "support/ldtk.h"
#include "support/levels.h"
#include "support/suite.h"

// A scene that goes from level to level of an LDtk project.

namespace level_switch_suite {

using namespace graze;
using namespace graze::testing;

namespace {

const Motion tuned = Walk{.speed = 5};

} // namespace

class TestLevelSwitch : public QObject {
    Q_OBJECT

    Levels m_levels;

    void save(const Scene& scene) { QVERIFY(saveScene(scene, m_levels.path("s.graze"))); }

    Opened switchTo(const std::string& level) {
        Opened opened = m_levels.load("s.graze", {.level = level});
        save(opened.scene);
        return opened;
    }

    void edit(const std::string& id, const std::function<void(Object&)>& change) {
        const Scene before = m_levels.load("s.graze").scene;
        Scene after = before;
        change(after.objects.edit(after.objects.find(id).value()));
        QVERIFY(!recordOverrides(before, after));
        save(after);
    }

private slots:
    void init() {
        m_levels.put("w.ldtk", ldtkProject({ldtkLevel("A", {ldtkEntity("Player", "a", 0), ldtkEntity("Door", "d", 48)}),
                                            ldtkLevel("Bare", {}), ldtkLevel("C", {ldtkEntity("Player", "c", 32)})}));
        save(m_levels.load("w.ldtk").scene);
        edit("Player#a", [](Object& player) {
            player.motion = tuned;
            player.shape.size.x = 10;
        });
        edit("Door#d", [](Object& door) { door.marker = false; });
    }

    void thereAndBackChangesNothing() {
        const Scene before = m_levels.load("s.graze").scene;
        for (const char* level : {"C", "Bare", "*"}) {
            QVERIFY(switchTo(level).warnings.empty());
            const Opened back = switchTo("A");
            QVERIFY(back.warnings.empty() && back.scene.objects == before.objects);
        }
    }

    void theTuningGoesAlongAndComesBack() {
        switchTo("Bare");
        const Opened other = switchTo("C");
        QVERIFY(other.object("Player#c").motion == tuned);
        QCOMPARE(other.scene.name, "C");
        QCOMPARE(other.box("Player#c"), "35 0 45 16");
        edit("Player#c", [](Object& player) { player.health = 7; });
        QCOMPARE(switchTo("A").object("Player#a").health, 7);
    }

    void aRuleThatPicksAnotherPlayerTakesTheTuningAlong() {
        const Opened opened = m_levels.load("s.graze", {.rules = {"class:Door=player"}});
        QVERIFY(opened.object("Door#d").motion == tuned);
        QVERIFY(!opened.object("Player#a").isBody());
    }

    void aPlacedPlayerStaysInItsLevel() {
        Opened bare = switchTo("Bare");
        placePlayer(bare.scene, *bare.report, {20, 16});
        QVERIFY(bare.object("hero").motion == tuned);
        save(bare.scene);
        edit("hero", [](Object& player) { player.health = 7; });
        const Opened back = switchTo("A");
        QCOMPARE(back.ids(), "Main Player#a Door#d");
        QCOMPARE(back.object("Player#a").health, 7);
        QCOMPARE(switchTo("Bare").box("hero"), "15 0 25 16");
    }
};

GRAZE_SUITE(level_switch, TestLevelSwitch)

} // namespace level_switch_suite

#include "test_level_switch.moc"
