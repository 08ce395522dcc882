#include "geometry/trig.h"
#include "motions/bounce/bounce.h"
#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "motions/walk/walk.h"
#include "sim/step.h"
#include "support/checks.h"
#include "support/margins.h"
#include "support/plain_level.h"
#include "support/play.h"
#include "support/random_scenes.h"
#include "support/suite.h"

// What must hold of a swept platformer in every tick, whatever the level and the keys.

namespace random_platformers_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// The platformer "p" in one tick.
struct Move {
    const Trial& trial;
    const PlainLevel& level;
    const Frame& before;
    const Frame& now;
    int index;
    bool isStuck; ///< It has said so, and is still in the path object that it was put in.

    [[nodiscard]] const Object& object() const { return now.scene->objects[index]; }
    [[nodiscard]] const Platformer& settings() const { return object().motion.as<Platformer>(); }
    [[nodiscard]] const BodyFrame& start() const { return *before.body(index); }
    [[nodiscard]] const BodyFrame& end() const { return *now.body(index); }
    [[nodiscard]] Convex shapeAt(Vec2 at, double margin = 0) const { return moverAt(object().shape, at, margin); }
    [[nodiscard]] bool holds(Key key) const { return now.input.holds(key); }
    [[nodiscard]] bool raises(EventType type) const { return std::ranges::count(now.events, type, &Event::type) > 0; }

    /// It began on a floor, and did nothing to leave that.
    [[nodiscard]] bool walks() const {
        return *start().grounded && !raises(EventType::Jump) && !holds(Key::Up) && !holds(Key::Down);
    }

    [[nodiscard]] bool isFloor(Vec2 normal) const { return -normal.y >= direction(settings().maxSlope).x - 1e-8; }

    /// The normals of all that blocked it, of which its contacts keep one for each side. It plays the run again.
    [[nodiscard]] std::vector<Vec2> hits() const {
        std::vector<Detail> details;
        static_cast<void>(framesOf(trial.scene, std::span(trial.inputs).first(now.tick), &details));
        std::vector<Vec2> normals;
        for (const SolverStep& step : details.back().steps) {
            if (step.kind == SolverStep::Kind::Hit && step.body == index) {
                normals.push_back(step.vector);
            }
        }
        return normals;
    }

    [[nodiscard]] bool meetsAFloor() const {
        const auto blocksAsFloor = [this](const Contact& own) {
            return own.kind == ContactKind::Block && isFloor(own.normal);
        };
        return std::ranges::any_of(now.contacts, blocksAsFloor) ||
               std::ranges::any_of(hits(), [this](Vec2 normal) { return isFloor(normal); });
    }

    [[nodiscard]] std::vector<Vec2> way() const {
        std::vector<Vec2> places = end().via;
        places.insert(places.begin(), start().at);
        places.push_back(end().at);
        return places;
    }

    /// Whether it overlaps a solid path object, which is not one-way, in that frame.
    [[nodiscard]] bool isInAPath(const Frame& frame) const {
        return std::ranges::any_of(frame.bodies, [&](const BodyFrame& other) {
            const Object& lift = frame.scene->objects[other.object];
            const Hull hull(lift.shape);
            return other.object != index && !lift.surface.oneWay &&
                   overlaps(shapeAt(frame.body(index)->at, touchTolerance - deepest), Placed{&hull, other.at});
        });
    }
};

using Check = Fault (*)(const Move&);

/// The first fault in any move. A respawn is none.
Fault faultInMoves(const Trial& trial, Check check) {
    const std::optional<int> index = trial.scene.objects.find("p");
    const PlainLevel level(trial.scene);
    const std::vector<Frame> frames = framesOf(trial.scene, trial.inputs);
    bool stuck = false;
    for (std::size_t tick = 1; index && tick < frames.size(); ++tick) {
        Move move{trial, level, frames[tick - 1], frames[tick], *index, false};
        move.isStuck = stuck = (stuck || move.raises(EventType::Stuck)) && move.isInAPath(move.now);
        if (const Fault fault = move.end().teleported ? std::nullopt : check(move)) {
            return fmt::format("tick {}, from {} to {}: {}", tick, textOf(move.start().at), textOf(move.end().at),
                               *fault);
        }
    }
    return std::nullopt;
}

void checkRooms(int seeds, int paths, Check check, std::initializer_list<int> rare = {}) {
    forSeeds(
        seeds,
        [=](int seed) {
            Dice dice(seed);
            const Recipe recipe = randomRecipe(dice);
            const bool slow = paths > 0 && recipe.topSpeed > 1000; // Such a tick has thousands of pushes.
            return faultInMoves(platformerTrial(dice, recipe, paths, slow ? 6 : 120), check);
        },
        rare);
}

Fault entersASolid(const Move& move) {
    if (!move.level.isFree(move.shapeAt(move.end().at, touchTolerance - deepest))) {
        return "it ends in a wall";
    }
    const std::vector<Vec2> way = move.way();
    for (std::size_t leg = 1; leg < way.size(); ++leg) {
        if (!move.level.isFree(move.shapeAt(way[leg - 1], -wayMargin), way[leg] - way[leg - 1])) {
            return "it goes through a wall";
        }
    }
    const bool mayBeIn = move.raises(EventType::Death) || move.isStuck;
    return move.isInAPath(move.now) && !mayBeIn ? Fault("it ends in a path object") : Fault();
}

Fault fallsThroughAPlatform(const Move& move) {
    const std::vector<Vec2> way = move.way();
    for (const PlainLevel::Item& item : move.level.items()) {
        for (std::size_t leg = 1; leg < way.size() && item.surface.oneWay && !move.holds(Key::Down); ++leg) {
            const Vec2 step = way[leg] - way[leg - 1];
            const std::optional<Hit> hit = firstOverlap(move.shapeAt(way[leg - 1], -wayMargin), step, item.placed());
            if (hit && dot(step, hit->normal) < -wayMargin && hit->normal.y < -1e-9 && hit->feature == Feature::Face &&
                !overlaps(move.shapeAt(way[leg - 1] + step * hit->time - unit(step) * 0.01), item.placed()) &&
                !overlaps(move.shapeAt(way[leg - 1]), item.placed())) {
                return "it falls into a one-way solid";
            }
        }
    }
    return std::nullopt;
}

/// There is room ahead if the body could go on both level and up the steepest floor.
Fault isHeldUp(const Move& move) {
    const double way = (move.holds(Key::Right) ? 1 : 0) - (move.holds(Key::Left) ? 1 : 0);
    const double run = move.end().at.x - move.start().at.x;
    if (!move.walks() || way == 0 || move.start().velocity.x * way < 0) {
        return std::nullopt;
    }
    if (move.end().velocity.x != 0 && std::abs(run - move.end().velocity.x) <= wayMargin) {
        return std::nullopt;
    }
    const Vec2 steepest = direction(move.settings().maxSlope - 0.5);
    const bool blocked = std::ranges::any_of(move.level.items(), [&](const PlainLevel::Item& item) {
        const Convex shape = move.shapeAt(move.end().at);
        return item.surface.solid && (firstOverlap(shape, Vec2{way * steepest.x, -steepest.y} * 0.01, item.placed()) ||
                                      firstOverlap(shape, {way * 0.01, 0}, item.placed()));
    });
    // Past the end of its floor, a wall may stop it or a sloped ceiling may send it down to another.
    const auto stopsInFlight = [&](Vec2 normal) {
        const auto isAboveItsEnd = [&](Vec2 place) { return place.y < move.end().at.y; };
        const bool sendsDown = normal.y > 0 && std::ranges::any_of(move.way(), isAboveItsEnd);
        return !move.isFloor(normal) && (!*move.end().grounded || sendsDown);
    };
    return blocked || std::ranges::any_of(move.hits(), stopsInFlight) ? Fault() : "it is held up with room ahead";
}

Fault slidesWhenIdle(const Move& move) {
    const bool idle = move.walks() && move.now.input.keys == 0 && move.start().velocity.x == 0;
    return idle && (move.end().at != move.start().at || !*move.end().grounded) ? Fault("it slides") : Fault();
}

Fault isLiftedByASteepFace(const Move& move) {
    if (move.raises(EventType::Jump) || move.holds(Key::Up)) {
        return std::nullopt;
    }
    const double rise = std::min(0.0, move.start().velocity.y);
    const bool lifted = move.end().at.y - move.start().at.y < rise - wayMargin || move.end().velocity.y < rise;
    return lifted && !move.meetsAFloor() ? Fault("it is lifted") : Fault();
}

Fault isWronglyGrounded(const Move& move) {
    if (move.raises(EventType::Death)) {
        return std::nullopt;
    }
    if (move.isStuck) {
        return *move.end().grounded ? Fault("it is stuck, and grounded") : Fault();
    }
    // A tick keeps one contact for each side, so an earlier one can stand for the floor's. Past 45° that is left or
    // right.
    const bool heldUp = std::ranges::any_of(move.now.contacts, [&](const Contact& contact) {
        const bool sideways = move.settings().maxSlope > 45 && contact.side() != Side::Top;
        return contact.kind == ContactKind::Block && (contact.side() == Side::Bottom || sideways);
    });
    if (*move.end().grounded && (move.end().velocity.y != 0 || !heldUp)) {
        return "it is grounded with no floor, or not at rest";
    }
    const bool standsOnAFlat = std::ranges::any_of(move.level.items(), [&](const PlainLevel::Item& item) {
        const std::optional<Hit> hit =
            firstOverlap(move.shapeAt(move.end().at), {0, 2 * touchTolerance}, item.placed());
        return item.isWall() && hit && hit->normal == upward && hit->feature == Feature::Face && hit->time < 0.25;
    });
    return standsOnAFlat && move.end().velocity.y >= 0 && !*move.end().grounded ? Fault("it is not grounded") : Fault();
}

Fault anotherMotionEntersASolid(int seed) {
    Dice dice(seed);
    const Recipe recipe{.topSpeed = dice.pick({4.0, 40.0})};
    Trial trial = platformerTrial(dice, recipe, 3, 60);
    if (const std::optional<int> index = trial.scene.objects.find("p")) {
        trial.scene.objects.edit(*index).motion = dice.pick<Motion>({Walk{}, Bounce{}});
    }
    return faultInMoves(trial, entersASolid);
}

Fault blocksWithNoActiveSegment(int seed) {
    Dice dice(seed);
    const Trial trial = platformerTrial(dice, {}, 2, 60);
    std::vector<Detail> details;
    for (const Frame& frame : framesOf(trial.scene, trial.inputs, &details)) {
        for (const Contact& contact : frame.contacts) {
            if (contact.kind == ContactKind::Block &&
                std::ranges::count(details[frame.tick].active, contact.b, &ActiveSegment::thing) == 0) {
                return fmt::format("tick {}: {} shows nothing", frame.tick, idOf(trial.scene, contact.b));
            }
        }
    }
    return std::nullopt;
}

/// Hills with faces of up to 49°, as the points of their top from the left.
Polygon randomHills(Dice& dice) {
    Polygon top{{-600, 0}};
    while (top.back().x < 600) {
        const double run = dice.pixels(1, 48);
        const double fall = dice.pick({0.0, run, -run, dice.pixels(-1.15 * run, 1.15 * run)});
        top.push_back(top.back() + Vec2{run, fall});
    }
    return top;
}

/// One polyline, one polygon, or an object for each face.
Scene groundOf(Polygon top, Dice& dice) {
    constexpr double bottom = 2000;
    const int kind = dice.below(4);
    if (kind == 0) {
        return sceneOf({polyline("ground", top)});
    }
    if (kind == 1) {
        top.insert(top.end(), {{top.back().x, bottom}, {top.front().x, bottom}});
        return sceneOf({polygon("ground", top)});
    }
    Scene scene;
    for (std::size_t i = 1; i < top.size(); ++i) {
        const Polygon column{top[i - 1], top[i], {top[i].x, bottom}, {top[i - 1].x, bottom}};
        Part face = kind == 2 ? polygon(std::to_string(i), column) : polyline(std::to_string(i), {top[i - 1], top[i]});
        scene.objects.append(kind == 3 ? face.oneWay() : face);
    }
    return scene;
}

Fault stumblesOverHills(int seed) {
    Dice dice(seed);
    Scene scene = groundOf(randomHills(dice), dice);
    const double speed = dice.pixels(0.5, dice.pick({3.0, 12.0, 100.0}));
    Part hero = player(0, 0, Platformer{.speed = speed, .gravity = 2000, .maxFall = 2000});
    hero.shape = dice.moverShape(24);
    hero.shape.at = {dice.pixels(-20, 20), -900};
    scene.objects.append(hero);
    const int ticks = std::min(60, static_cast<int>(500 / speed));
    const std::vector<Frame> frames = [&] {
        std::vector<Input> inputs(1 + 2 * ticks);
        for (int tick = 1; tick <= 2 * ticks; ++tick) {
            inputs[tick].hold((tick <= ticks) == (seed % 4 < 2) ? Key::Right : Key::Left);
        }
        return framesOf(scene, inputs);
    }();
    for (std::size_t tick = 2; tick < frames.size(); ++tick) {
        const BodyFrame& body = frames[tick].bodies[0];
        const double run = std::abs(body.at.x - frames[tick - 1].bodies[0].at.x);
        if (!*body.grounded || std::abs(run - speed) > 1e-9) {
            return fmt::format("tick {}, at {}: it ran {} of {}, grounded {}", tick, textOf(body.at), run, speed,
                               *body.grounded);
        }
    }
    const Vec2 first = frames[1].bodies[0].at;
    const Vec2 last = frames.back().bodies[0].at;
    return length(last - first) <= wayMargin ? Fault() : mismatch("its place on coming back", last, first);
}

/// A room on a path, with space to spare: as one polyline, one concave polygon with a slit, or four objects.
Scene randomCage(Dice& dice) {
    const Path path = randomPath(dice, dice.pick({2.0, 8.0, 60.0}), 200);
    switch (dice.below(3)) {
    case 0: return sceneOf({polyline("cage", {{0, 0}, {64, 0}, {64, 48}, {32, 64}, {0, 64}, {0, 0}}).moving(path)});
    case 1:
        return sceneOf(
            {polygon("cage",
                     {{1, 0}, {1, -4}, {68, -4}, {68, 68}, {-4, 68}, {-4, -4}, {0, -4}, {0, 64}, {64, 64}, {64, 0}})
                 .moving(path)});
    default:
        return sceneOf({rect("left", -4, 0, 4, 64).moving(path), rect("right", 64, 0, 4, 64).moving(path),
                        rect("roof", 0, -4, 64, 4).moving(path), rect("floor", 0, 64, 64, 4).moving(path)});
    }
}

Fault leavesItsCage(int seed) {
    Dice dice(seed);
    Scene scene = randomCage(dice);
    Part hero = player(0, 0, dice.pick<Motion>({randomPlatformer(dice, 8), Platformer{}, Walk{}, Bounce{}}));
    hero.shape = dice.moverShape(16);
    hero.shape.at = dice.pair(16, 28);
    scene.objects.append(hero);
    for (const Frame& frame : framesOf(scene, platformerInputs(dice, 100))) {
        const Vec2 offset = frame.bodies.front().at - scene.objects[0].shape.at;
        const Box box = moverAt(hero.shape, frame.bodies.back().at - offset, -wayMargin).bounds();
        if (box.min.x < 0 || box.min.y < 0 || box.max.x > 64 || box.max.y > 64) {
            return fmt::format("tick {}: it is out, at {}", frame.tick, textOf(box.min));
        }
        if (std::ranges::count(frame.events, EventType::Death, &Event::type) > 0) {
            return fmt::format("tick {}: it is crushed, at {}", frame.tick, textOf(box.min));
        }
    }
    return std::nullopt;
}

/// In the open, with no gravity, a path object that comes by must push the body and cannot crush it.
Fault isSkippedByAPath(int seed) {
    Dice dice(seed);
    Part hero = player(0, 0, Platformer{.gravity = 0});
    hero.shape = dice.moverShape(16);
    Part ram = rect("ram", 0, 0, 0, 0);
    ram.shape = dice.anyShape(30);
    ram.shape.at = {-80, dice.pixels(-30, 30)};
    const Vec2 far{10'000, dice.pixels(-1500, 1500)};
    const double speed = dice.pixels(1, dice.pick({8.0, 100.0, 10'000.0}));
    ram.moving(Path{{far}, speed});
    const std::vector<Frame> frames =
        framesOf(sceneOf({hero, ram}), std::vector<Input>(1 + static_cast<int>(160 / speed)));
    const Hull hull(ram.shape);
    for (std::size_t tick = 1; tick < frames.size(); ++tick) {
        const Vec2 from = frames[tick - 1].bodies[0].at;
        const Vec2 to = frames[tick].bodies[0].at;
        const BodyFrame& now = frames[tick].bodies[1];
        const Placed before{&hull, frames[tick - 1].bodies[1].at};
        if (from == to && firstOverlap(moverAt(hero.shape, from, -wayMargin), -now.velocity, before)) {
            return fmt::format("tick {}: it went through", tick);
        }
        if (overlaps(moverAt(hero.shape, to, -wayMargin), Placed{&hull, now.at}) || !frames[tick].events.empty()) {
            return fmt::format("tick {}: it is inside or crushed", tick);
        }
    }
    return std::nullopt;
}

} // namespace

class TestRandomPlatformers : public QObject {
    Q_OBJECT

private slots:
    void itNeverEntersASolid() { checkRooms(400, 0, entersASolid); }
    void itNeverEntersASolidAmongPaths() { checkRooms(400, 3, entersASolid); }
    void norDoesAWalkerOrABouncer() { forSeeds(200, anotherMotionEntersASolid); }
    void whatBlocksItIsActive() { forSeeds(100, blocksWithNoActiveSegment); }
    void itNeverFallsThroughAPlatform() { checkRooms(300, 0, fallsThroughAPlatform, {16114}); }
    void withRoomAheadItRunsAtFullSpeed() { checkRooms(400, 0, isHeldUp, {9635, 17106, 26564}); }
    void idleItNeverSlides() { checkRooms(400, 0, slidesWhenIdle); }
    void aSteepFaceNeverLiftsIt() { checkRooms(400, 0, isLiftedByASteepFace, {16065}); }
    void itIsGroundedOnAFloorAndOnlyThere() { checkRooms(300, 2, isWronglyGrounded, {1138}); }
    void itCrossesAnyHillsAtFullSpeedAndOnTheGround() { forSeeds(600, stumblesOverHills, {1704, 4834}); }
    void aMovingCageKeepsItInAndAlive() { forSeeds(400, leavesItsCage); }
    void noPathObjectGoesThroughIt() { forSeeds(400, isSkippedByAPath, {11050, 18716, 22184, 23299, 35011}); }
};

GRAZE_SUITE(random_platformers, TestRandomPlatformers)

} // namespace random_platformers_suite

#include "test_random_platformers.moc"
