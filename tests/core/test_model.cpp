#include "model/validate.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <map>

// The scene's containers against the obvious ones, and copies that stay what they were.

namespace model_suite {

using namespace graze;
using namespace graze::testing;

namespace {

using PlainGrid = std::map<Cell, Glyph>;

PlainGrid cellsOf(const TileGrid& grid, const CellRange& range = CellRange::all()) {
    PlainGrid cells;
    grid.forCells(range, [&](Cell cell, Glyph glyph) { cells[cell] = glyph; });
    return cells;
}

Fault gridDiffers(int seed) {
    Dice dice(seed);
    const int reach = dice.pick({3, 20, 600});
    const auto anyCell = [&] { return Cell{dice.below(2 * reach) - reach, dice.below(2 * reach) - reach}; };
    TileGrid grid;
    PlainGrid plain;
    for (int edit = 0; edit < 100; ++edit) {
        const TileGrid copy = grid;
        const PlainGrid before = plain;
        const Cell cell = anyCell();
        plain[cell] = dice.pick({emptyGlyph, U'#', U'~'});
        grid.set(cell, plain[cell]);
        std::erase_if(plain, [](const auto& entry) { return entry.second == emptyGlyph; });
        const CellRange range = CellRange().including(cell).including(anyCell());
        PlainGrid inRange = plain;
        std::erase_if(inRange, [&](const auto& entry) { return !range.contains(entry.first); });
        if (cellsOf(grid, range) != inRange || grid.filled() != plain.size() || cellsOf(copy) != before) {
            return fmt::format("after edit {}", edit);
        }
    }
    for (const auto& [cell, glyph] : plain) {
        grid.set(cell, emptyGlyph);
    }
    return grid == TileGrid() ? Fault() : "erasing every cell left something";
}

std::vector<std::string> idsOf(const ObjectList& objects) {
    std::vector<std::string> ids(objects.size());
    objects.forEach([&](int index, const Object&) { ids[index] = objects[index].id; });
    return ids;
}

Fault listDiffers(int seed) {
    Dice dice(seed);
    ObjectList list;
    std::vector<std::string> plain;
    for (int round = 0; round < 10; ++round) {
        const ObjectList copy = list;
        const std::vector<std::string> before = plain;
        for (int edit = 0; edit < 200; ++edit) {
            const int index = dice.below(list.size() + 1);
            if (index < list.size() && dice.below(10) < round) {
                list.erase(index);
                plain.erase(plain.begin() + index);
            } else {
                const std::string id = fmt::format("{}.{}", round, edit);
                list.insert(index, circle(id, 0, 0, 1));
                plain.insert(plain.begin() + index, id);
            }
        }
        if (idsOf(list) != plain || idsOf(copy) != before) {
            return fmt::format("after round {}", round);
        }
    }
    return std::nullopt;
}

} // namespace

class TestModel : public QObject {
    Q_OBJECT

private slots:
    void aTileGridIsAMapOfCells() { forSeeds(100, gridDiffers); }
    void anObjectListIsAVector() { forSeeds(10, listDiffers); }

    void anEditSaysWhatItTouched() {
        const Scene before = sceneOf({walker(0, 0)}, "#");
        Scene after = before;
        after.objects.edit(0).shape.at.x = 1;
        const SceneChange moved = changeBetween(before, after);
        QVERIFY(moved.objects && !moved.order && !moved.layers && !moved.world && !moved.tileTypes);
        after = before;
        after.layers[0].id = "ground";
        const SceneChange renamed = changeBetween(before, after);
        QVERIFY(renamed.layers && renamed.order && !renamed.objects);
    }

    void anEditOfASoundSceneIsStillChecked() {
        const Scene sound = sceneOf({rect("door", 0, 0, 1, 1), rect("key", 0, 0, 1, 1).opening("door")});
        Scene edited = sound;
        QVERIFY(!findFault(edited, sound));
        edited.objects.edit(0).shape.size.x = 0;
        CHECK_SAME(findFault(edited, sound).value().place, "objects[0].w");
        edited.objects.erase(0);
        CHECK_SAME(findFault(edited, sound).value().place, "objects[0].opens[0]");
    }
};

GRAZE_SUITE(model, TestModel)

} // namespace model_suite

#include "test_model.moc"
