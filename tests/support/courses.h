#pragma once

#include "geometry/trig.h"
#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "support/dice.h"
#include "support/platformers.h"

// Levels with a goal, for the solver.

namespace graze::testing {

[[nodiscard]] inline Part flag(double x, double y) {
    return rect("flag", x, y, 8, 16).goal();
}

/// A platformer, three cells of floor, a deadly pit, three more cells and the flag.
[[nodiscard]] inline Scene pitCourse(int cells, Platformer settings = {}) {
    const double width = 16.0 * (cells + 6);
    Scene scene = bounded(sceneOf({hero(0, 84, std::move(settings)), flag(width - 8, 80)},
                                  ". . . . . . ###" + std::string(cells, '.') + "###"),
                          {width, 112});
    scene.world.edges[static_cast<std::size_t>(Side::Bottom)] = EdgeKind::Deadly;
    return scene;
}

/// 200 × 30 cells of pits, spikes, steps, ferries and lifts. Each stretch can be passed with the default jump.
[[nodiscard]] inline Scene longCourse(int seed) {
    constexpr int columns = 200;
    constexpr int rows = 30;
    Dice dice(seed);
    int floor = rows - 3;
    int column = 0;
    Scene scene = bounded(sceneOf({hero(16, 16 * floor - 12)}, "."), {16 * columns, 16 * rows});
    scene.world.edges[static_cast<std::size_t>(Side::Bottom)] = EdgeKind::Deadly;
    const auto ground = [&](int length, Glyph top = emptyGlyph) {
        for (; length > 0; --length, ++column) {
            scene.layers[0].cells.set({column, floor - 1}, top);
            for (int row = floor; row < rows; ++row) {
                scene.layers[0].cells.set({column, row}, '#');
            }
        }
    };
    const auto platform = [&](Vec2 way) {
        const double speed = dice.pick({0.5, 0.75, 1.0});
        scene.objects.append(
            rect("lift" + std::to_string(column), 16 * column, 16 * floor, 32, 8).moving(Path{{way}, speed}));
    };
    for (int stretch = 0; column < columns - 24; ++stretch) {
        ground(4 + dice.below(3));
        if (stretch % 5 == 0) {
            column += 3 + dice.below(3);
        } else if (stretch % 5 == 1) {
            ground(1 + dice.below(3), '^');
        } else if (stretch % 5 == 2) {
            const int width = 10 + dice.below(4);
            platform({16.0 * (width - 2), 0});
            column += width;
        } else if (stretch % 5 == 3) {
            const int rise = 6 + dice.below(3);
            platform({0, -16.0 * rise});
            column += 2;
            floor -= rise;
        } else {
            floor = std::min(rows - 3, floor + 3 + dice.below(4));
        }
    }
    ground(columns - column);
    scene.objects.append(flag(16 * columns - 24, 16 * floor - 16));
    return scene;
}

/// A platformer beside a star of long thin spikes, whose boxes nearly all overlap, and a flag in the star's middle.
inline Scene starCourse(int points) {
    Polygon star;
    for (int i = 0; i < points; ++i) {
        star.push_back(direction(360.0 * i / points) * (i % 2 == 0 ? 500 : 100));
    }
    return bounded(
        sceneOf({player(594, 80, Platformer{}),
                 Part{{.id = "star", .shape = {.kind = ShapeKind::Polygon, .at = {600, 600}, .points = star}}},
                 rect("flag", 596, 596, 8, 8).goal()}),
        {1200, 1200});
}

} // namespace graze::testing
