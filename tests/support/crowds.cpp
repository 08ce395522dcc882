#include "support/crowds.h"

#include "geometry/trig.h"
#include "model/random.h"

#include "motions/bounce/bounce.h"
#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "support/dice.h"

#include <cmath>

namespace graze::testing {
namespace {

constexpr double spacing = 24; // px

/// Rects and circles take turns.
Part shapeAt(const Scene& scene, Vec2 centre, double side) {
    const int index = scene.objects.size();
    const std::string id = std::to_string(index);
    return index % 2 == 0 ? rect(id, centre.x - side / 2, centre.y - side / 2, side, side)
                          : circle(id, centre.x, centre.y, side / 2);
}

void addWalledCrowd(Scene& scene, int count, Vec2 at) {
    const Scene part = crowd(count);
    part.objects.forEach([&](int, Object object) {
        object.id = std::to_string(scene.objects.size());
        object.shape.at = object.shape.at + at;
        scene.objects.append(std::move(object));
    });
    constexpr double thickness = 100; // px
    const Box in = part.world.bounds->box().movedBy(at);
    const Box out = in.grown(thickness);
    for (const Box& wall : {Box{out.min, {in.min.x, out.max.y}}, Box{out.min, {out.max.x, in.min.y}},
                            Box{{in.max.x, out.min.y}, out.max}, Box{{out.min.x, in.max.y}, out.max}}) {
        scene.objects.append(
            rect(std::to_string(scene.objects.size()), wall.min.x, wall.min.y, wall.size().x, wall.size().y));
    }
}

} // namespace

Scene crowdOfMixedSizes(int count) {
    // Large ones come first, and each takes the first free place that chance offers. A ninth of the box is covered.
    Random random(1);
    std::vector<double> sides(count);
    double area = 0;
    for (double& side : sides) {
        side = 1 / random.between(1 / 200.0, 1 / 2.0);
        area += side * side;
    }
    std::ranges::sort(sides, std::greater());
    sides.front() = 200;
    sides.back() = 2;
    const double width = std::ceil(3 * std::sqrt(area));
    const int columns = static_cast<int>(width / 2) + 1; // of 2 px
    std::vector<bool> taken(static_cast<std::size_t>(columns) * columns);
    const auto forSquares = [&](const Box& box, auto visit) {
        for (auto row = static_cast<std::size_t>(box.min.y / 2); static_cast<double>(row) <= box.max.y / 2; ++row) {
            for (auto column = static_cast<std::size_t>(box.min.x / 2); static_cast<double>(column) <= box.max.x / 2;
                 ++column) {
                visit(taken[row * columns + column]);
            }
        }
    };
    Scene scene = bounded({}, {width, width});
    while (scene.objects.size() < count) {
        const double side = sides[scene.objects.size()];
        const Vec2 at{random.between(0, width - side), random.between(0, width - side)};
        const Box box{at, at + Vec2{side, side}};
        bool free = true;
        forSquares(box, [&](auto square) { free = free && !square; });
        if (free) {
            forSquares(box, [](auto square) { square = true; });
            scene.objects.append(shapeAt(scene, box.centre(), side).moving(Bounce{}));
        }
    }
    return scene;
}

Scene crowdWithFastBodies(int count, int fast, double speed) {
    Scene scene = crowd(count);
    for (int i = 0; i < fast; ++i) {
        scene.objects.edit(i * count / fast).motion = Bounce{direction(10 + 37.0 * i) * speed};
    }
    return scene;
}

Scene crowdInTwoClusters(int count) {
    Scene scene;
    addWalledCrowd(scene, count / 2, {});
    addWalledCrowd(scene, count - count / 2, {1e6, 1e6});
    return scene;
}

Scene crowdAmongStillShapes(int count) {
    const int all = count + 10'000;
    const int columns = static_cast<int>(std::ceil(std::sqrt(all)));
    Scene scene = bounded({}, Vec2{1, 1} * (columns * spacing));
    Random random(1);
    for (int i = 0, bouncers = count; i < all; ++i) {
        const int row = i / columns;
        Part part = shapeAt(scene, Vec2{i % columns + 0.5, row + 0.5} * spacing, 8);
        if (random.below(all - i) < bouncers) {
            part.moving(Bounce{});
            --bouncers;
        }
        scene.objects.append(std::move(part));
    }
    return scene;
}

Scene jumble(int seed) {
    Dice dice(seed);
    const int count = dice.pick({10, 40, 150});
    const double width = std::ceil(std::sqrt(count)) * dice.pick({16.0, 32.0});
    const double speed = dice.pick({3.0, 3.0, 40.0});
    const Vec2 origin = dice.pick({Vec2{}, Vec2{-9e6, 9e6}});
    const bool ghosts = dice.oneIn(3);
    Scene scene = sceneOf({}, ". . ..#~ ..J=");
    scene.layers[0].offset = origin;
    scene.world.bounds = Rect{origin, {width, width}};
    scene.world.edges[3] = dice.pick({EdgeKind::Solid, EdgeKind::Deadly});
    const auto add = [&](Part part) {
        part.shape.at = origin + dice.pair(0, width - 8);
        scene.objects.append(std::move(part));
    };
    for (int i = 0; i < count; ++i) {
        Part part = rect(std::to_string(i), 0, 0, 0, 0).moving(Bounce{dice.pair(-speed, speed)});
        part.shape = dice.moverShape(dice.oneIn(30) ? 60 : 12);
        switch (dice.below(30)) {
        case 0: part.tagged("odd"); break;
        case 1: part.ignoring("odd"); break;
        case 2: part.marking(); break;
        case 3: part.moving(Motion()).hazard(); break;
        case 4: part.moving(Path{{dice.pair(-40, 40)}, 2}); break;
        case 5: part.surface.solid = !ghosts; break;
        default: break;
        }
        add(part);
    }
    add(player(0, 0, Platformer{}));
    add(rect("lever", 0, 0, width / 2, width / 2).opening("0"));
    return scene;
}

} // namespace graze::testing
