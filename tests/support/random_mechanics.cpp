#include "support/random_mechanics.h"

#include "motions/patrol/patrol.h"
#include "support/plain_level.h"

namespace graze::testing {
namespace {

void addAbilities(Dice& dice, Platformer& own, double topSpeed) {
    const auto maybe = [&](double value) { return dice.oneIn(3) ? std::optional(value) : std::nullopt; };
    own.jumps.resize(1 + dice.below(2));
    own.decel = maybe(0.5);
    own.airDecel = maybe(0.5);
    own.fallGravity = maybe(own.gravity * dice.pick({0.5, 2.0}));
    own.hang = maybe(1).value_or(0);
    own.jumpHold = dice.pick({0, 0, 4});
    own.wallSlide = maybe(1);
    own.wallJump = dice.oneIn(3) ? std::optional(dice.pair(1, topSpeed)) : std::nullopt;
    own.dash = dice.oneIn(2) ? std::optional(dice.pixels(2, 2 * topSpeed)) : std::nullopt;
    own.dashTicks = dice.pick({1, 3, 9});
    own.dashes = dice.pick({1, 1, 2});
}

Surface randomMechanic(Dice& dice, double topSpeed) {
    Surface surface{.solid = dice.oneIn(2)};
    switch (dice.below(7)) {
    case 0:
        surface.spring = dice.oneIn(2) ? dice.pair(-topSpeed, topSpeed) : Vec2{0, -dice.pixels(2, 2 * topSpeed)};
        break;
    case 1: surface.conveyor = dice.pair(-topSpeed, topSpeed); break;
    case 2: surface = {.solid = false, .checkpoint = true}; break;
    case 3: surface.pickup = dice.pick({"key", "coin"}); break;
    case 4: surface = {.solid = false, .deadly = true, .stomp = dice.pixels(2, topSpeed)}; break;
    default: surface = {.oneWay = dice.oneIn(4), .crumble = Vec2{1.0 * dice.below(9), 1.0 * dice.below(20)}};
    }
    return surface;
}

void addCells(Scene& scene, Dice& dice, double topSpeed) {
    for (const Glyph glyph : {U'1', U'2', U'3'}) {
        scene.tileTypes.edit().push_back({.glyph = glyph, .surface = randomMechanic(dice, topSpeed)});
        for (int count = 0; count < 3; ++count) {
            scene.layers[0].cells.set({dice.below(roomColumns), dice.below(roomRows)}, glyph);
        }
    }
}

void addThings(Scene& scene, Dice& dice, double topSpeed) {
    const auto add = [&](Part part) {
        part.id += std::to_string(scene.objects.size());
        part.shape.at = dice.pointIn({{}, roomSize - Vec2{16, 16}});
        scene.objects.append(part);
        return part.id;
    };
    for (int count = 0; count < 4; ++count) {
        Part thing = rect("thing", 0, 0, 16, 8).with(randomMechanic(dice, topSpeed));
        thing.shape = dice.oneIn(2) ? thing.shape : dice.anyShape(24);
        add(thing);
    }
    Part gate = rect("gate", 0, 0, 8, 40);
    gate.needs = {{"key", 1}};
    add(gate);
    if (dice.oneIn(2)) {
        Part portal = rect("portal", 0, 0, 12, 16).ghostly();
        portal.leadsTo = add(portal);
        add(portal);
    }
}

void addEnemy(Scene& scene, Dice& dice, double topSpeed) {
    Part enemy = rect("enemy", 0, 0, 0, 0).with({.deadly = true, .stomp = 4});
    enemy.moving(Patrol{.speed = dice.pixels(-topSpeed, topSpeed), .ledges = dice.oneIn(2)});
    enemy.shape = dice.moverShape(14);
    enemy.shape.at = dice.pointIn({{}, roomSize});
    if (PlainLevel(scene).isFree(moverAt(enemy.shape, enemy.shape.at))) {
        scene.objects.append(enemy);
    }
}

} // namespace

Trial mechanicsTrial(Dice& dice, double topSpeed, int ticks) {
    const Recipe recipe{.topSpeed = topSpeed, .objects = 1, .glyphs = "######JL7F=H^"};
    Trial trial{randomRoom(dice, recipe), platformerInputs(dice, ticks)};
    Scene& scene = trial.scene;
    scene.world.onDeath = dice.oneIn(4) ? OnDeath::Restart : OnDeath::Respawn;
    addCells(scene, dice, topSpeed);
    addThings(scene, dice, topSpeed);
    addEnemy(scene, dice, topSpeed);
    addRandomPlatformer(scene, dice, recipe);
    addRandomPaths(scene, dice, recipe, dice.pick({0, 0, 1}));
    if (const std::optional<int> player = scene.objects.find("p")) {
        addAbilities(dice, scene.objects.edit(*player).motion.as<Platformer>(), topSpeed);
    }
    for (Input& input : trial.inputs) {
        input.hold(Key::Dash, dice.oneIn(20));
    }
    return trial;
}

} // namespace graze::testing
