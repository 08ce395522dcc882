#include "document/ready_made.h"

#include "common/text.h"
#include "document/object_edits.h"
#include "geometry/trig.h"
#include "model/limits.h"
#include "motions/bounce/bounce.h"
#include "motions/grid/grid.h"
#include "motions/orbit/orbit.h"
#include "motions/path/path.h"
#include "motions/patrol/patrol.h"
#include "motions/platformer/platformer.h"
#include "motions/pointer/pointer.h"
#include "motions/walk/walk.h"

namespace graze::ui {
namespace {

Object rectAround(const char* id, Vec2 centre, Vec2 size, Motion motion = {}) {
    Object object = Object::of(ShapeKind::Rect);
    object.id = id;
    object.shape.at = centre - size / 2;
    object.shape.size = size;
    object.motion = std::move(motion);
    return object;
}

Object circleAround(const char* id, Vec2 centre, double radius, Motion motion = {}) {
    Object object = Object::of(ShapeKind::Circle);
    object.id = id;
    object.shape.at = centre;
    object.shape.radius = radius;
    object.motion = std::move(motion);
    return object;
}

void addWalker(Draft& draft, Vec2 centre, Vec2 cell) {
    addObject(draft, rectAround("hero", centre, cell * 0.75, Walk{}));
}

void addPlatformer(Draft& draft, Vec2 centre, Vec2 cell) {
    addObject(draft, rectAround("hero", centre, {cell.x * 0.75, cell.y * 0.875}, Platformer{}));
}

void addLift(Draft& draft, Vec2 centre, Vec2 cell) {
    addObject(draft, rectAround("lift", centre, {3 * cell.x, cell.y / 2}, Path{.points = {{0, -4 * cell.y}}}));
}

void addSaw(Draft& draft, Vec2 centre, Vec2 cell) {
    Object saw = circleAround("saw", centre, cell.x / 2, Path{.points = {{4 * cell.x, 0}}});
    saw.surface = {.solid = false, .deadly = true};
    addObject(draft, std::move(saw));
}

void addLabel(Draft& draft, Vec2 centre, Vec2 /*cell*/) {
    Object label = Object::of(ShapeKind::Point);
    label.id = "label";
    label.marker = true;
    label.shape.at = centre;
    addObject(draft, std::move(label));
}

void addGridPlayer(Draft& draft, Vec2 centre, Vec2 cell) {
    const Layer grid = draft.scene.layers.empty() ? Layer{} : draft.scene.layers.front();
    const Vec2 middle = grid.placeOf(grid.cellAt(centre)) + grid.cellSize / 2;
    addObject(draft, rectAround("hero", middle, cell * 0.75, Grid{}));
}

void addPointer(Draft& draft, Vec2 centre, Vec2 cell) {
    addObject(draft, rectAround("box", centre, cell * 3, Pointer{}));
}

void addBouncer(Draft& draft, Vec2 centre, Vec2 cell) {
    addObject(draft, circleAround("ball", centre, cell.x, Bounce{}));
}

void addRunner(Draft& draft, Vec2 centre, Vec2 cell) {
    constexpr double reach = 100; // px from a circle within which a click means that circle
    std::optional<int> found = nearestObject(draft.scene, centre, -1, [&](const Object& other) {
        return other.shape.kind == ShapeKind::Circle && !other.isBody() && other.surface.solid &&
               length(other.shape.at - centre) < other.shape.radius + reach;
    });
    if (!found) {
        found = addObject(draft, circleAround("planet", centre + downward * (9 * cell.x), 8 * cell.x));
    }
    const Object planet = draft.scene.objects[*found];
    Object runner =
        circleAround("runner", centre, std::max(planet.shape.radius / 10, cell.x / 2), Orbit{.around = planet.id});
    placeRound(runner.shape, planet.shape.at, std::round(angleOf(centre - planet.shape.at)),
               planet.shape.radius + runner.shape.radius);
    addObject(draft, std::move(runner));
}

void addGoal(Draft& draft, Vec2 centre, Vec2 cell) {
    Object goal = circleAround("goal", centre, cell.x / 2);
    goal.surface = {.solid = false, .goal = true};
    addObject(draft, std::move(goal));
}

void addHazard(Draft& draft, Vec2 centre, Vec2 cell) {
    Object hazard = rectAround("lava", centre, {2 * cell.x, cell.y});
    hazard.surface = {.solid = false, .deadly = true};
    addObject(draft, std::move(hazard));
}

void addSwitchAndDoor(Draft& draft, Vec2 centre, Vec2 cell) {
    const int door = addObject(draft, rectAround("door", centre + Vec2{3 * cell.x, 0}, {cell.x, 3 * cell.y}));
    Object lever = rectAround("switch", centre, cell * 0.75);
    lever.surface.solid = false;
    lever.opens = {draft.scene.objects[door].id};
    addObject(draft, std::move(lever));
}

void addWith(Draft& draft, Object object, Surface surface) {
    object.surface = std::move(surface);
    addObject(draft, std::move(object));
}

/// The level's first platformer, to which the speeds of new things are fitted.
Platformer heroOf(const Scene& scene) {
    std::optional<Platformer> found;
    scene.objects.forEach([&](int, const Object& object) {
        if (const auto* own = object.motion.ifIs<Platformer>(); !found && own != nullptr && !own->jumps.empty()) {
            found = *own;
        }
    });
    return found.value_or(Platformer{});
}

/// To two decimals, and within what a file may hold.
double shareOf(double speed, double share) {
    return std::min(std::round(speed * share * 100) / 100, core::limits::speed);
}

void addSpring(Draft& draft, Vec2 centre, Vec2 cell) {
    addWith(draft, rectAround("spring", centre, {cell.x, cell.y / 2}),
            {.solid = false, .spring = Vec2{0, -shareOf(heroOf(draft.scene).jumps.front(), 1.6)}});
}

void addConveyor(Draft& draft, Vec2 centre, Vec2 cell) {
    addWith(draft, rectAround("conveyor", centre, {3 * cell.x, cell.y}),
            {.conveyor = Vec2{shareOf(heroOf(draft.scene).speed, 0.5), 0}});
}

void addCheckpoint(Draft& draft, Vec2 centre, Vec2 cell) {
    addWith(draft, rectAround("checkpoint", centre, {cell.x, 2 * cell.y}), {.solid = false, .checkpoint = true});
}

void addCoin(Draft& draft, Vec2 centre, Vec2 cell) {
    addWith(draft, circleAround("coin", centre, cell.x * 0.375), {.solid = false, .pickup = "coin"});
}

void addKeyAndDoor(Draft& draft, Vec2 centre, Vec2 cell) {
    Object door = rectAround("gate", centre + Vec2{4 * cell.x, 0}, {cell.x, 3 * cell.y});
    door.needs = {{"key", 1}};
    addObject(draft, std::move(door));
    addWith(draft, rectAround("key", centre, cell * 0.75), {.solid = false, .pickup = "key"});
}

void addPortals(Draft& draft, Vec2 centre, Vec2 cell) {
    const Vec2 size{cell.x, 2 * cell.y};
    addWith(draft, rectAround("portal", centre + Vec2{5 * cell.x, 0}, size), {.solid = false});
    addWith(draft, rectAround("portal", centre, size), {.solid = false});
    ObjectList& objects = draft.scene.objects;
    const int last = objects.size() - 1;
    objects.edit(last).leadsTo = objects[last - 1].id;
    objects.edit(last - 1).leadsTo = objects[last].id;
}

void addCrumbling(Draft& draft, Vec2 centre, Vec2 cell) {
    addWith(draft, rectAround("crumble", centre, cell), {.crumble = Vec2{30, 120}});
}

void addEnemy(Draft& draft, Vec2 centre, Vec2 cell) {
    const Platformer hero = heroOf(draft.scene);
    addWith(draft, rectAround("enemy", centre, cell * 0.75, Patrol{.speed = shareOf(hero.speed, 0.25)}),
            {.solid = false, .deadly = true, .stomp = shareOf(hero.jumps.front(), 0.8)});
}

} // namespace

std::vector<ReadyMade> readyMadeThings() {
    using enum Placing;
    return {
        {Text::tr("jumper"), Text::tr("A platformer: a player that runs, jumps and climbs, seen from the side"),
         addPlatformer, OnFloor},
        {Text::tr("walker"), Text::tr("A player that walks with the arrow keys, seen from above"), addWalker},
        {Text::tr("stepper"), Text::tr("A player that moves one cell for each press of an arrow key"), addGridPlayer,
         Itself},
        {Text::tr("pointer"), Text::tr("A player that follows the mouse or a finger"), addPointer},
        {Text::tr("runner"), Text::tr("A player that runs round the circle you click on, and jumps"), addRunner,
         Itself},
        {Text::tr("bouncer"), Text::tr("A ball that bounces off all that is solid"), addBouncer},
        {Text::tr("lift"), Text::tr("A moving platform. Drag the points of its path"), addLift},
        {Text::tr("saw"), Text::tr("A hazard that moves along a path"), addSaw},
        {Text::tr("goal"), Text::tr("What a player must reach"), addGoal},
        {Text::tr("hazard"), Text::tr("Kills a player that touches it"), addHazard},
        {Text::tr("door"), Text::tr("A switch, and the door that it opens"), addSwitchAndDoor, OnFloor},
        {Text::tr("spring"), Text::tr("Throws a player up"), addSpring, OnFloor},
        {Text::tr("conveyor"), Text::tr("A floor that carries a player along"), addConveyor, OnGrid},
        {Text::tr("checkpoint"), Text::tr("Where a player that has touched it respawns"), addCheckpoint, OnFloor},
        {Text::tr("coin"), Text::tr("A pickup that is counted. A goal or a door can need some"), addCoin, OnGrid},
        {Text::tr("key"), Text::tr("A key, and a locked door that needs one"), addKeyAndDoor, OnFloor},
        {Text::tr("portals"), Text::tr("Two portals that lead to each other"), addPortals, OnFloor},
        {Text::tr("crumble"), Text::tr("A block that gives way soon after it is touched, and comes back"), addCrumbling,
         OnGrid},
        {Text::tr("enemy"), Text::tr("Walks to and fro. It kills, unless it is stomped from above"), addEnemy, OnFloor},
        {Text::tr("label"), Text::tr("A marker that shows its id, and meets nothing"), addLabel},
    };
}

} // namespace graze::ui
