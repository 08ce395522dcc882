#include "analysis/takes.h"
#include "formats/level_file.h"
#include "support/checks.h"
#include "support/suite.h"
#include "support/traces.h"

// Files of version 1 with the features that scene-v1.graze and trace-v1.grazetrace lack. They must mean the same for
// good.

namespace frozen_samples_suite {

using namespace graze::testing;
using graze::Vec2;

namespace {

std::shared_ptr<const TraceIndex> indexOf(const char* name) {
    const std::filesystem::path path = sample(name);
    return std::make_shared<const TraceIndex>(TraceIndexer(path, {.folder = path.parent_path()}).read(false));
}

const Object& objectOf(const Scene& scene, const char* id) {
    return scene.objects[IdIndex(scene.objects).find(id).value()];
}

} // namespace

class TestFrozenSamples : public QObject {
    Q_OBJECT

private slots:
    void linkedScenesImportAsTheyWereSavedAndPassTheirTakes() {
        for (const char* name : {"linked-v1/cave.graze", "linked-v1/grid.graze", "linked-v1/world.graze"}) {
            const LoadedScene loaded = loadLevel(sample(name), {}).value();
            QVERIFY2(loaded.report && loaded.warnings.empty(), name);
            QCOMPARE(writeScene(loaded.scene), contentOf(sample(name)));
            QVERIFY2(checkTake(std::make_shared<const Level>(loaded.scene), loaded.scene.takes->at(0)).passed(), name);
        }
    }

    void aLevelWithMechanicsFollowsItsHeroAndPassesItsTake() {
        const char* name = "mechanics-v1/level.graze";
        const LoadedScene loaded = loadLevel(sample(name), {}).value();
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(writeScene(loaded.scene), contentOf(sample(name)));
        QVERIFY(checkTake(std::make_shared<const Level>(loaded.scene), loaded.scene.takes->at(0)).passed());
    }

    void aSceneThatWasSwitchedKeepsItsOtherLevel() {
        const char* name = "linked-v1/switched.graze";
        const LoadedScene loaded = loadLevel(sample(name), {}).value();
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(writeScene(loaded.scene), contentOf(sample(name)));
        const Scene back = loadLevel(sample(name), {.level = "Attic"}).value().scene;
        CHECK_SAME(objectOf(back, "hero").shape.at, 15, 4);
        CHECK_SAME(objectOf(back, "hero").health, 7);
    }

    void aTraceWithDetailReads() {
        const auto index = indexOf("detail-v1.grazetrace");
        QVERIFY(!index->error && index->warnings.empty());
        TraceRecording recording(index, 0);
        CHECK_SAME(recording.frame(2).bodies.at(0).at, 32, 4);
        QVERIFY(!recording.detail(1, {{0, 0}, {96, 32}}).value().active.empty());
    }

    void aGamesLinesAndVariablesRead() {
        const auto index = indexOf("cause-v1.grazetrace");
        QVERIFY(!index->error && index->warnings.empty());
        TraceRecording recording(index, 0);
        QVERIFY(recording.run().header->sourceRoot == sample("src") && recording.run().header->ignore.size() == 1);
        const Frame frame = recording.frame(7);
        const BodyFrame& hero = frame.bodies.at(0);
        const Contact& wall = frame.contacts.at(0);
        QVERIFY(frame.sourceLine(hero.where) == "hero.lua:4" && frame.sourceLine(wall.where) == "hero.lua:9");
        CHECK_SAME(hero.wanted.value(), 60, 8);
        CHECK_SAME(wall.offsets(), 4, 8);
        CHECK_SAME(wall.depth, 4);
        QVERIFY(hero.properties->find("ammo.left")->number == 3 && hero.properties->find("state")->text == "run");
        const BodyFrame later = recording.frame(9).bodies.at(0);
        QVERIFY(later.where < 0 && !later.wanted && later.properties->find("hurt")->number == 1);
    }

    void aGamesUnitsAndBodiesRead() {
        const auto index = indexOf("linked-v1/game.grazetrace");
        QVERIFY(!index->error && index->warnings.size() == 1);
        QVERIFY(index->warnings[0].cause.starts_with("1 contact with an unknown id, such as \"a cobweb\""));
        TraceRecording recording(index, 0);
        CHECK_SAME(recording.tolerance(), 0.25);
        const Frame frame = recording.frame(10);
        const BodyFrame& hero = frame.bodies.at(0);
        CHECK_SAME(hero.at, 4, 4);
        CHECK_SAME(hero.velocity, 4, 0);
        QVERIFY(hero.health == 3 && hero.grounded == true && frame.input.holds(Key::Right));
        QVERIFY(frame.input.holds(Key::Dash));
        CHECK_SAME(objectOf(*frame.scene, "hero").tags, "friend");
        CHECK_SAME(objectOf(*frame.scene, "7").shape.radius, 2);
        QVERIFY(objectOf(*frame.scene, "plank").surface.oneWay && objectOf(*frame.scene, "kite").marker);
        const Contact& floor = frame.contacts.at(0);
        QVERIFY(floor.kind == ContactKind::Block && floor.isNew && floor.b.glyph == 'I');
        CHECK_SAME(floor.normal, 0, -1);
        CHECK_SAME(floor.point, 8, 16);
        CHECK_SAME(floor.depth, 1);
        CHECK_SAME(floor.time, 0.25);
        CHECK_SAME(frame.log, "Loading the cellar...");
    }

    void allElseOfAGamesFramesReads() {
        const auto index = indexOf("linked-v1/game.grazetrace");
        TraceRecording first(index, 0);
        const Frame frame = first.frame(11);
        CHECK_SAME(frame.bodies.at(0).via, Vec2{6, 3});
        QVERIFY(frame.gone.list().size() == 1 && frame.scene->layers.at(0).cells.filled() == 3);
        CHECK_SAME(idOf(*frame.scene, frame.contacts.at(1).b), "a cobweb");
        std::vector<std::string> events;
        events.reserve(frame.events.size());
        for (const Event& event : frame.events) {
            events.emplace_back(typeOf(event));
        }
        CHECK_SAME(events, "jump", "damage", "death", "goal", "switch", "stuck", "sneeze");
        QVERIFY(frame.events[1].amount == 2 && frame.events[2].cause == DeathCause::Crush);
        CHECK_SAME(frame.log, "achoo");
        QVERIFY(frame.marks.at(0).label == "ray" && frame.marks.at(0).color == "red");
        QCOMPARE(first.detail(11, {{0, 0}, {64, 32}}).value().active.size(), 2U);
        QCOMPARE(first.tickAfter(11), 15);
        QVERIFY(first.frame(15).bodies.at(0).teleported && first.frame(15).gone.empty());

        QCOMPARE(index->runs.size(), 2U);
        TraceRecording second(index, 1);
        QVERIFY(second.frame(1).time == 1.75);
        CHECK_SAME(second.frame(1).bodies.at(0).at, 28, 18);
        CHECK_SAME(second.frame(1).bodies.at(0).velocity, 20, 0);
        QVERIFY(std::isnan(second.frame(2).bodies.at(0).at.x));
    }
};

GRAZE_SUITE(frozen_samples, TestFrozenSamples)

} // namespace frozen_samples_suite

#include "test_frozen_samples.moc"
