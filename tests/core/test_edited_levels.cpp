#include "level/level.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <set>

// What makes an edit cost only what it touches.

namespace edited_levels_suite {

using namespace graze;
using namespace graze::testing;

namespace {

std::vector<int> stillIn(const Level& level, const Box& region) {
    std::vector<int> found;
    level.forStill(region, [&](const Obstacle& obstacle) { found.push_back(obstacle.thing.index); });
    std::ranges::sort(found);
    return found;
}

void editAtRandom(ObjectList& objects, Dice& dice, int& made) {
    const int at = dice.below(objects.size());
    const int kind = dice.below(4);
    for (int count = dice.pick({1, 1, 300}); count > 0 && at < objects.size(); --count) {
        const Vec2 place = dice.pair(0, 1000);
        Part part = rect(std::to_string(made++), place.x, place.y, 8, 8);
        part.motion = dice.oneIn(200) ? Motion(Bounce{}) : Motion();
        switch (kind) {
        case 0: objects.insert(at, part); break;
        case 1: objects.append(part, 4); break;
        case 2: objects.edit(at) = part; break;
        default: objects.erase(at); break;
        }
    }
}

Fault differsFromAFreshLevel(int seed) {
    Dice dice(seed);
    Scene scene;
    int made = 0;
    for (; made < 2000; ++made) {
        scene.objects.append(rect(std::to_string(made), made % 1000, made / 2.0, 8, 8), 16);
    }
    auto level = std::make_unique<Level>(scene);
    for (int edit = 0; edit < 30; ++edit) {
        editAtRandom(scene.objects, dice, made);
        level = std::make_unique<Level>(scene, level.get());
        const Level fresh(scene);
        const Box region = Box::at(dice.pair(0, 1000)).grown(300);
        if (stillIn(*level, region) != stillIn(fresh, region) ||
            !std::ranges::equal(level->bodies(), fresh.bodies(), {}, &Body::object, &Body::object)) {
            return fmt::format("edit {}", edit);
        }
    }
    return std::nullopt;
}

Fault differsFromASet(int seed) {
    Dice dice(seed);
    IndexSet runs;
    std::set<int> plain;
    for (int change = 0; change < 100; ++change) {
        const int index = dice.below(20);
        const bool isIn = dice.oneIn(2);
        runs.set(index, isIn);
        isIn ? void(plain.insert(index)) : void(plain.erase(index));
        if (!std::ranges::equal(runs.list(), plain) || runs.contains(index + 1) != plain.contains(index + 1)) {
            return fmt::format("change {}", change);
        }
    }
    return std::nullopt;
}

} // namespace

class TestEditedLevels : public QObject {
    Q_OBJECT

private slots:
    void aLevelMadeFromTheOneBeforeIsAsAFreshOne() { forSeeds(10, differsFromAFreshLevel); }
    void runsOfIndicesAreASet() { forSeeds(20, differsFromASet); }

    void aSwitchFollowsItsDoorThroughEdits() {
        Scene scene = sceneOf({rect("lever", 0, 0, 1, 1).opening("door"), rect("door", 9, 0, 1, 1)});
        const Level before(scene);
        scene.objects.insert(0, rect("new", 5, 0, 1, 1));
        CHECK_SAME(Level(scene, &before).doors()[0], 2);
    }
};

GRAZE_SUITE(edited_levels, TestEditedLevels)

} // namespace edited_levels_suite

#include "test_edited_levels.moc"
