#include "support/files.h"
#include "support/suite.h"

#include <graze/simulation.h>

#include <QTest>

#include <limits>

// The public interface, as another program uses it: this links Graze::core and nothing else of the core.

namespace facade_suite {

using graze::Simulation;
using graze::Vec2;
using namespace graze::testing;

class TestFacade : public QObject {
    Q_OBJECT

private slots:
    void aSceneIsPlayedAndAsked() {
        std::string error;
        std::optional<Simulation> opened = Simulation::open(sample("key-and-door.graze"), error);
        QVERIFY2(opened, error.c_str());
        Simulation simulation = std::move(*opened);
        QVERIFY(simulation.collisions().empty());

        simulation.step({.down = true});
        QVERIFY((simulation.position("hero") == Vec2{0, 4}));
        QVERIFY((simulation.position("door") == Vec2{32, 0}));
        QVERIFY(!simulation.position("nobody"));
        const graze::Collision floor = simulation.collisions().at(0);
        QVERIFY(floor.a == "hero" && floor.b == "map" && floor.blocked && floor.isNew);
        QVERIFY((floor.normal == Vec2{0, -1} && floor.depth == 14 && floor.point == Vec2{6, 16}));

        simulation.step({.right = true});
        const graze::Collision key = simulation.collisions().at(0);
        QVERIFY(key.b == "key" && !key.blocked);
        QVERIFY(floor.tile == "wall" && key.tile.empty());
        const std::vector<graze::Happening> happened = simulation.happenings();
        QCOMPARE(happened.size(), 2U);
        QVERIFY(happened[0].type == "goal" && happened[0].a == "hero" && happened[0].b == "key");
        QVERIFY(happened[1].type == "switch");
        QVERIFY(simulation.players() == std::vector<std::string>{"hero"});
        QVERIFY(simulation.warnings().empty());
    }

    void eachControlDoesItsPart() {
        const Folder folder;
        std::string error;
        std::optional<Simulation> simulation = Simulation::open(
            folder.write("two.graze", "{\"graze\": 1, \"objects\": ["
                                      "{\"id\": \"w\", \"shape\": \"circle\", \"x\": 0, \"y\": 0, \"r\": 1, "
                                      "\"motion\": {\"type\": \"walk\"}}, "
                                      "{\"id\": \"p\", \"shape\": \"circle\", \"x\": 9, \"y\": 9, \"r\": 1, "
                                      "\"motion\": {\"type\": \"pointer\"}}]}"),
            error);
        QVERIFY2(simulation, error.c_str());
        simulation->step({.left = true, .up = true, .pointer = Vec2{40, 50}});
        QVERIFY((simulation->position("w") == Vec2{-2, -2} && simulation->position("p") == Vec2{40, 50}));

        simulation->step({.pointer = Vec2{std::numeric_limits<double>::quiet_NaN(), 0}});
        QVERIFY((simulation->position("p") == Vec2{40, 50}));
        simulation->step({.pointer = Vec2{1e300, 50}});
        QVERIFY((simulation->position("p") == Vec2{1e7, 50}));
    }

    void anotherProgramsLevelIsImportedAsAsked() {
        const Folder folder;
        const std::filesystem::path grid = folder.write("grid.csv", "2,0,1");
        std::string error;
        std::optional<Simulation> simulation = Simulation::open(
            grid, {.rules = {"value:2=player", "value:9=goal"}, .player = "4x8,walk", .cell = "8x8"}, error);
        QVERIFY2(simulation, error.c_str());
        QCOMPARE(simulation->warnings().size(), 1U);
        QVERIFY(simulation->warnings()[0].find("grid.csv: rule \"value:9=goal\"") != std::string::npos);
        for (int tick = 0; tick < 20; ++tick) {
            simulation->step({.right = true});
        }
        QVERIFY((simulation->position(simulation->players().at(0)) == Vec2{12, 0}));

        QVERIFY(!Simulation::open(grid, {.rules = {"value:2=hero"}}, error));
        QVERIFY2(error.find("is unknown") != std::string::npos, error.c_str());
    }

    void aBadFileSaysWhereAndWhy() {
        const Folder folder;
        std::string error;
        QVERIFY(!Simulation::open(folder.write("bad.graze", "{\"graze\": 2}"), error));
        QVERIFY2(error.find("bad.graze: graze: the file is of version 2") != std::string::npos, error.c_str());
        QVERIFY(Simulation::open(sample("scene-v1.graze"), error));
    }
};

GRAZE_SUITE(facade, TestFacade)

} // namespace facade_suite

#include "test_facade.moc"
