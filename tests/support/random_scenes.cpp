#include "support/random_scenes.h"

#include "motions/bounce/bounce.h"
#include "motions/grid/grid.h"
#include "motions/orbit/orbit.h"
#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "motions/pointer/pointer.h"
#include "motions/recycle/recycle.h"
#include "motions/walk/walk.h"
#include "support/plain_level.h"

namespace graze::testing {
namespace {

Box roomOf(const Recipe& recipe) {
    return {recipe.origin, recipe.origin + roomSize};
}

Object randomObstacle(Dice& dice, const Recipe& recipe, int number) {
    Object object;
    object.id = "still" + std::to_string(number);
    object.shape = dice.anyShape(40);
    object.shape.at = dice.pointIn(roomOf(recipe));
    if (dice.oneIn(4)) {
        const bool oneWays = recipe.glyphs.find('=') != std::string_view::npos;
        object.surface =
            dice.pick<Surface>({{.solid = false, .goal = true}, {.solid = false, .damage = 1}, {.oneWay = oneWays}});
    }
    return object;
}

Motion randomMotion(Dice& dice, double topSpeed) {
    switch (dice.below(5)) {
    case 0: return Pointer{Method::Swept};
    case 1:
    case 2: return Walk{.speed = dice.pixels(1, topSpeed), .normalize = dice.oneIn(4)};
    default: return Bounce{dice.pair(-topSpeed, topSpeed)};
    }
}

void addRunner(Scene& scene, Dice& dice, Vec2 centre) {
    scene.objects.append(circle("planet", centre.x, centre.y, 30).ghostly());
    scene.objects.append(
        circle("runner", centre.x, centre.y - 35, 5).moving(Orbit{.around = "planet", .speed = dice.pixels(1, 9)}));
    for (const double side : {-29, 29}) {
        Part thorn = spike(side < 0 ? "west" : "east", centre.x + side, centre.y);
        scene.objects.append(thorn.with({.solid = false, .damage = 5}).moving(Recycle{"runner", 10, 25, true}));
    }
}

} // namespace

Recipe randomRecipe(Dice& dice) {
    Recipe recipe;
    recipe.origin = dice.pick<Vec2>({{}, {}, {-80, -64}, {9'900'000, -9'900'000}});
    recipe.topSpeed = dice.pick({4.0, 4.0, 16.0, 100.0, 10'000.0});
    recipe.bodies = dice.pick({1, 3, 10});
    recipe.objects = dice.pick({0, 4, 8});
    return recipe;
}

Scene randomRoom(Dice& dice, const Recipe& recipe) {
    Scene scene;
    scene.world.bounds = Rect{recipe.origin, roomSize};
    scene.tileTypes.edit() = {
        {.glyph = 'm', .polygons = {{{0, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}}},
        {.glyph = 'c', .polygons = {{{0, 0}, {0.5, 0.75}, {1, 0}, {1, 1}, {0, 1}}}},
    };
    Layer& layer = scene.layers.emplace_back();
    layer.id = "map";
    layer.offset = recipe.origin;
    const int rarity = dice.pick({2, 3, 8});
    for (int i = 0; i < roomColumns * roomRows; ++i) {
        if (dice.oneIn(rarity)) {
            const char glyph = recipe.glyphs[dice.below(static_cast<int>(recipe.glyphs.size()))];
            layer.cells.set({i % roomColumns, i / roomColumns}, static_cast<Glyph>(glyph));
        }
    }
    for (int number = 0; number < recipe.objects; ++number) {
        scene.objects.append(randomObstacle(dice, recipe, number));
    }
    return scene;
}

void addRandomBodies(Scene& scene, Dice& dice, const Recipe& recipe) {
    const PlainLevel level(scene);
    std::vector<Convex> placed;
    for (int tries = 0; tries < 20 * recipe.bodies && std::ssize(placed) < recipe.bodies; ++tries) {
        Object body;
        body.shape = dice.moverShape(16);
        body.shape.at = dice.pointIn(roomOf(recipe));
        const Convex shape = moverAt(body.shape, body.shape.at);
        if (level.isFree(shape) &&
            std::ranges::none_of(placed, [&](const Convex& other) { return overlaps(shape, other); })) {
            body.id = "body" + std::to_string(placed.size());
            body.motion = randomMotion(dice, recipe.topSpeed);
            body.surface.solid = !dice.oneIn(5);
            scene.objects.append(std::move(body));
            placed.push_back(shape);
        }
    }
}

std::vector<Input> randomInputs(Dice& dice, const Recipe& recipe, int ticks) {
    std::vector<Input> inputs;
    Input input;
    for (int tick = 0; tick < ticks; ++tick) {
        if (tick == 0 || dice.oneIn(6)) {
            input.keys = static_cast<std::uint8_t>(dice.below(bitsOf(Key::Dash)));
            input.pointer = dice.pointIn(roomOf(recipe).grown(std::ceil(recipe.topSpeed)));
        }
        inputs.push_back(input);
    }
    return inputs;
}

Platformer randomPlatformer(Dice& dice, double topSpeed) {
    return {.speed = dice.pixels(1, topSpeed),
            .gravity = dice.pick({0.25, 0.25, 0.3, topSpeed / 4}),
            .maxFall = std::max(8.0, topSpeed),
            .jumps = {dice.pixels(2, std::max(6.0, topSpeed)), 3},
            .corner = dice.pick({0.0, 4.0, 4.0}),
            .maxSlope = dice.pick({50.0, 50.0, 50.0, 45.0, 30.0, 70.0})};
}

Path randomPath(Dice& dice, double topSpeed, double reach) {
    Path path{.speed = dice.pixels(1, topSpeed), .loop = dice.oneIn(3)};
    for (int count = 1 + dice.below(3); count > 0; --count) {
        const Vec2 point = dice.pair(-reach, reach);
        path.points.push_back(dice.pick<Vec2>({point, {point.x, 0}, {0, point.y}}));
    }
    return path;
}

void addRandomPaths(Scene& scene, Dice& dice, const Recipe& recipe, int count) {
    for (int number = 0; number < count; ++number) {
        Object object = rect("lift" + std::to_string(number), 0, 0, 48, 8);
        if (dice.oneIn(2)) {
            object.shape = dice.anyShape(40);
        }
        object.shape.at = dice.pointIn(roomOf(recipe));
        object.surface.oneWay = dice.oneIn(3);
        object.motion = randomPath(dice, dice.pick({2.0, recipe.topSpeed}), 64);
        scene.objects.append(std::move(object));
    }
}

void addRandomPlatformer(Scene& scene, Dice& dice, const Recipe& recipe) {
    const PlainLevel level(scene);
    for (int tries = 0; tries < 100; ++tries) {
        Object body = player(0, 0, randomPlatformer(dice, recipe.topSpeed));
        body.shape = dice.moverShape(16);
        body.shape.at = dice.pointIn(roomOf(recipe));
        if (level.isFree(moverAt(body.shape, body.shape.at))) {
            scene.objects.append(std::move(body));
            return;
        }
    }
}

std::vector<Input> platformerInputs(Dice& dice, int ticks) {
    std::vector<Input> inputs;
    while (std::ssize(inputs) < ticks) {
        Input input;
        if (!dice.oneIn(4)) {
            input.hold(dice.pick({Key::Left, Key::Right}));
        }
        if (dice.oneIn(3)) {
            input.hold(Key::Jump);
        }
        if (dice.oneIn(5)) {
            input.hold(dice.pick({Key::Up, Key::Down}));
        }
        inputs.insert(inputs.end(), 1 + dice.below(16), input);
    }
    inputs.resize(ticks);
    return inputs;
}

Trial platformerTrial(Dice& dice, const Recipe& recipe, int paths, int ticks) {
    Scene scene = randomRoom(dice, recipe);
    addRandomPlatformer(scene, dice, recipe);
    addRandomPaths(scene, dice, recipe, paths);
    return {std::move(scene), platformerInputs(dice, ticks)};
}

Trial randomTrial(Dice& dice, const Recipe& recipe, int ticks) {
    Scene scene = randomRoom(dice, recipe);
    addRandomBodies(scene, dice, recipe);
    return {std::move(scene), randomInputs(dice, recipe, ticks)};
}

Trial busyTrial(int seed, int ticks) {
    Dice dice(seed);
    Recipe recipe = randomRecipe(dice);
    recipe.topSpeed = std::min(recipe.topSpeed, 100.0);
    Trial trial = randomTrial(dice, recipe, ticks);
    Scene& scene = trial.scene;
    scene.world.seed = seed;
    scene.world.onDeath = dice.oneIn(4) ? OnDeath::Restart : OnDeath::Respawn;
    scene.world.edges[3] = dice.pick({EdgeKind::Solid, EdgeKind::Deadly});
    const auto add = [&](Part part) {
        part.shape.at = dice.pointIn(roomOf(recipe));
        scene.objects.append(std::move(part));
    };
    for (const Method method : {Method::Axis, Method::AxisSnap, Method::Pixel, Method::Overlap}) {
        add(rect(std::string(keyword(method)), 0, 0, 6, 9).moving(Walk{method, dice.pixels(1, 5), 0.75}));
    }
    for (const Method method :
         {Method::Swept, dice.pick({Method::Axis, Method::AxisSnap, Method::Pixel, Method::Overlap})}) {
        Part jumper = rect("jumper_" + std::string(keyword(method)), 0, 0, 0, 0);
        jumper.shape = dice.moverShape(16);
        Platformer settings = randomPlatformer(dice, recipe.topSpeed);
        settings.method = method;
        add(jumper.moving(settings));
    }
    addRandomPaths(scene, dice, recipe, 2);
    add(rect("stepper", 0, 0, 8, 8).moving(Grid{}).ignoring("wall"));
    add(circle("drifter", 0, 0, 3).moving(Bounce{}).hazard());
    add(rect("door", 0, 0, 8, 40));
    add(rect("lever", 0, 0, 20, 20).opening("door"));
    addRunner(scene, dice, roomOf(recipe).centre());
    return trial;
}

} // namespace graze::testing
