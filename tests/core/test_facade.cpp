#include "support/files.h"

#include <graze/simulation.h>

#include <QTest>

// The public interface, as another program uses it: this links Graze::core and nothing else of the core.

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
    }

    void aBadFileSaysWhereAndWhy() {
        const Folder folder;
        std::string error;
        QVERIFY(!Simulation::open(folder.write("bad.graze", "{\"graze\": 2}"), error));
        QVERIFY2(error.find("bad.graze: graze: the file is of version 2") != std::string::npos, error.c_str());
        QVERIFY(Simulation::open(sample("scene-v1.graze"), error));
    }
};

QTEST_APPLESS_MAIN(TestFacade)
#include "test_facade.moc"
