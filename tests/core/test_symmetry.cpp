#include "motions/path/path.h"
#include "motions/walk/walk.h"
#include "sim/step.h"
#include "support/checks.h"
#include "support/random_scenes.h"
#include "support/suite.h"

// Promises 3 and 5: seams do not exist, and no rule prefers a direction or a place. Each runs a scene beside a twin,
// which begins every tick from the first one's state, so that rounding cannot add up.

namespace symmetry_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// Hits on curves enlarge the tolerance within a tick; a snag or a bias is a matter of pixels.
constexpr double agreement = 2e-3; // px

/// A mirror or a shift.
struct Mapping {
    Vec2 sign{1, 1};
    Vec2 shift;

    [[nodiscard]] Vec2 way(Vec2 vector) const { return {vector.x * sign.x, vector.y * sign.y}; }
    [[nodiscard]] Vec2 point(Vec2 at) const { return way(at) + shift; }

    /// Where the `x`, `y` of an upright shape go.
    [[nodiscard]] Vec2 place(const Shape& shape, Vec2 at) const {
        return point(at) + Vec2{sign.x < 0 ? -shape.size.x : 0, sign.y < 0 ? -shape.size.y : 0};
    }

    [[nodiscard]] Input input(const Input& own) const {
        Input mapped;
        for (const auto& [key, opposite, flips] :
             {std::tuple(Key::Left, Key::Right, sign.x < 0), std::tuple(Key::Right, Key::Left, sign.x < 0),
              std::tuple(Key::Up, Key::Down, sign.y < 0), std::tuple(Key::Down, Key::Up, sign.y < 0)}) {
            if (own.holds(key)) {
                mapped.hold(flips ? opposite : key);
            }
        }
        if (own.holds(Key::Jump)) {
            mapped.hold(Key::Jump);
        }
        if (own.pointer) {
            mapped.pointer = point(*own.pointer);
        }
        return mapped;
    }
};

Object mappedObject(Object object, const Mapping& mapping) {
    Shape& shape = object.shape;
    if (isMover(kindOf(object.motion))) {
        shape.at = mapping.place(shape, shape.at);
        return object;
    }
    if (Path* path = object.motion.ifIs<Path>()) {
        std::ranges::transform(path->points, path->points.begin(), [&](Vec2 point) { return mapping.way(point); });
    }
    if (shape.kind == ShapeKind::Capsule) {
        // Mirrored, a turned capsule is one that is turned back, from its other corner.
        const bool mirrors = mapping.sign.x != mapping.sign.y;
        const Vec2 corner =
            mirrors ? outlineOf({ShapeKind::Rect, {}, shape.size, 0, shape.angle, {}}).points[3] : Vec2{};
        shape.at = mapping.point(shape.at + corner);
        shape.angle = mirrors ? (mapping.sign.x < 0 ? 180 : 0) - shape.angle : shape.angle;
        return object;
    }
    if (shape.kind != ShapeKind::Circle) {
        const Outline outline = outlineOf(shape);
        shape = {outline.closed ? ShapeKind::Polygon : ShapeKind::Polyline, shape.at, {}, 0, 0, outline.points};
        std::ranges::transform(shape.points, shape.points.begin(), [&](Vec2 point) { return mapping.way(point); });
    }
    shape.at = mapping.point(shape.at);
    return object;
}

Scene mappedScene(const Scene& scene, const Mapping& mapping) {
    Scene twin = scene;
    const Box room = scene.world.bounds->box();
    twin.world.bounds->at = Box::between(mapping.point(room.min), mapping.point(room.max)).min;
    twin.tileTypes.edit() = allTileTypes(*scene.tileTypes);
    for (TileType& type : twin.tileTypes.edit()) {
        for (Polygon& polygon : type.polygons) {
            for (Vec2& point : polygon) {
                point = mapping.way(point - Vec2{0.5, 0.5}) + Vec2{0.5, 0.5};
            }
        }
    }
    Layer& layer = twin.layers.front();
    layer.offset = twin.world.bounds->at;
    layer.cells = {};
    scene.layers.front().cells.forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
        layer.cells.set({mapping.sign.x < 0 ? roomColumns - 1 - cell.column : cell.column,
                         mapping.sign.y < 0 ? roomRows - 1 - cell.row : cell.row},
                        glyph);
    });
    scene.objects.forEach(
        [&](int index, const Object& object) { twin.objects.edit(index) = mappedObject(object, mapping); });
    return twin;
}

/// Each bounce off a curve multiplies the rounding error, so after many in one tick there is nothing left to compare.
/// Faces that are upright or at 45° only swap and negate the parts of a velocity, and are always compared.
bool hasRattled(const State& before, const State& after, const Scratch& scratch) {
    const auto slantOf = [](const BodyState& body) { return std::abs(body.velocity.x * body.velocity.y); };
    for (std::size_t body = 0; body < scratch.flights.size(); ++body) {
        if (scratch.flights[body].hits > 5 &&
            std::abs(slantOf(before.bodies[body]) - slantOf(after.bodies[body])) > 1e-9) {
            return true;
        }
    }
    return false;
}

/// Whether both twins went left where left and right were a tie: out of a solid, or past a ceiling's corner.
bool bothWentLeft(const Detail& own, const Detail& twins) {
    const auto goesLeft = [](const SolverStep& step) {
        return (step.kind == SolverStep::Kind::Slip || step.kind == SolverStep::Kind::Escape) && step.vector.x < 0;
    };
    const auto first = std::ranges::find_if(own.steps, goesLeft);
    const auto second = std::ranges::find_if(twins.steps, goesLeft);
    return first != own.steps.end() && second != twins.steps.end() && length(first->vector - second->vector) < 1e-7;
}

Fault twinsDiffer(const Trial& trial, const Scene& twinScene, const Mapping& mapping = {}) {
    const Level level(trial.scene);
    const Level twinLevel(twinScene);
    State state = startState(level);
    Scratch scratch;
    const auto placeOf = [&](int body) {
        const Shape& shape = level.bodies()[body].source->shape;
        return twinLevel.bodies()[body].source->shape.at + mapping.way(state.bodies[body].at - shape.at);
    };
    for (const Input& input : trial.inputs) {
        const State before = state;
        State twin = state;
        for (int body = 0; body < std::ssize(twin.bodies); ++body) {
            twin.bodies[body].at = placeOf(body);
            twin.bodies[body].velocity = mapping.way(state.bodies[body].velocity);
        }
        Detail detail;
        Detail twinDetail;
        const bool mayTie = mapping.sign.x < 0 && !input.pointer;
        step(level, state, input, scratch, mayTie ? &detail : nullptr);
        step(twinLevel, twin, mapping.input(input), scratch, mayTie ? &twinDetail : nullptr);
        if (bothWentLeft(detail, twinDetail)) {
            continue;
        }
        for (int body = 0; body < std::ssize(twin.bodies) && !hasRattled(before, state, scratch); ++body) {
            const Vec2 velocity = mapping.way(state.bodies[body].velocity);
            if (length(twin.bodies[body].at - placeOf(body)) > agreement ||
                length(twin.bodies[body].velocity - velocity) > agreement) {
                return fmt::format("tick {}, body {} from {}: at {} by {}, not {} by {}", state.tick, body,
                                   textOf(before.bodies[body].at), textOf(twin.bodies[body].at),
                                   textOf(twin.bodies[body].velocity), textOf(placeOf(body)), textOf(velocity));
            }
        }
    }
    return std::nullopt;
}

/// Nothing kills, since a respawn inside another body leaves by the named ties.
Recipe twinRecipe(Dice& dice, std::string_view glyphs) {
    return {.topSpeed = dice.pick({4.0, 16.0, 40.0}), .bodies = dice.pick({1, 1, 4}), .objects = 0, .glyphs = glyphs};
}

Fault mappingChangesTheRun(int seed, const Mapping& mapping) {
    Dice dice(seed);
    Recipe recipe = twinRecipe(dice, mapping.sign.y < 0 ? "###JL7F~*mc" : "###JL7F~*mc==");
    recipe.objects = dice.pick({0, 5});
    Trial trial = randomTrial(dice, recipe, 40);
    for (int index = 0; index < trial.scene.objects.size(); ++index) {
        Object& object = trial.scene.objects.edit(index);
        if (kindOf(object.motion) == MotionKind::Pointer && object.shape.kind != ShapeKind::Circle) {
            object.motion = Walk{}; // One pointer cannot be mirrored for top lefts of several sizes.
        }
    }
    return twinsDiffer(trial, mappedScene(trial.scene, mapping), mapping);
}

Fault mappingChangesAPlatformer(int seed, const Mapping& mapping) {
    Dice dice(seed);
    Recipe recipe = twinRecipe(dice, "###IJL7FJL~mc==HH");
    recipe.objects = dice.pick({0, 5});
    const Trial trial = platformerTrial(dice, recipe, dice.pick({0, 0, 2}), 100);
    return twinsDiffer(trial, mappedScene(trial.scene, mapping), mapping);
}

/// Each slope is an object, and the walls are rects that run both ways, so that they abut and overlap.
Scene withObjectsForCells(const Scene& scene) {
    Scene twin = scene;
    twin.layers.clear();
    const Layer& layer = scene.layers.front();
    const std::vector<TileType> types = allTileTypes(*scene.tileTypes);
    const auto add = [&](Part part) {
        part.id = std::to_string(twin.objects.size());
        twin.objects.append(std::move(part));
    };
    layer.cells.forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
        const Vec2 at = layer.placeOf(cell);
        if (glyph != '#') {
            Part slope = polygon("", std::ranges::find(types, glyph, &TileType::glyph)->outlines({16, 16})[0].points);
            slope.shape.at = at;
            add(slope);
            return;
        }
        add(rect("", at.x, at.y, layer.cells.at({cell.column + 1, cell.row}) == '#' ? 32 : 16, 16));
        add(rect("", at.x + 4, at.y, 8, layer.cells.at({cell.column, cell.row + 1}) == '#' ? 32 : 16));
    });
    return twin;
}

/// Ground of steps and slopes as cells, and its outline.
std::pair<Scene, Polygon> randomGround(Dice& dice) {
    Scene scene = bounded(sceneOf({}, "."), roomSize);
    TileGrid& cells = scene.layers.front().cells;
    Polygon outline{roomSize, {0, roomSize.y}};
    for (int column = 0; column < roomColumns; ++column) {
        const int top = 3 + dice.below(3);
        const Glyph glyph = dice.pick({U'#', U'#', U'J', U'L'});
        for (int row = top; row < roomRows; ++row) {
            cells.set({column, row}, row == top ? glyph : '#');
        }
        outline.push_back(Vec2{column + 0.0, top + (glyph == 'J' ? 1.0 : 0.0)} * 16);
        outline.push_back(Vec2{column + 1.0, top + (glyph == 'L' ? 1.0 : 0.0)} * 16);
    }
    return {scene, outline};
}

} // namespace

class TestSymmetry : public QObject {
    Q_OBJECT

private slots:
    void cellsActAsObjectsOfTheSameUnion() {
        forSeeds(1500, [](int seed) {
            Dice dice(seed);
            const Trial trial = randomTrial(dice, twinRecipe(dice, seed % 3 == 0 ? "#" : "####JL7F"), 40);
            return twinsDiffer(trial, withObjectsForCells(trial.scene));
        });
    }

    void cellsActAsOnePolygon() {
        forSeeds(1500,
                 [](int seed) {
                     Dice dice(seed);
                     const Recipe recipe = twinRecipe(dice, "");
                     auto [scene, outline] = randomGround(dice);
                     addRandomBodies(scene, dice, recipe);
                     Scene twin = scene;
                     twin.layers.clear();
                     twin.objects.append(polygon("ground", outline));
                     return twinsDiffer({scene, randomInputs(dice, recipe, 60)}, twin);
                 },
                 {30944, 44586, 63130, 77346});
    }

    void oneWayCellsActAsOnePlatform() {
        forSeeds(500, [](int seed) {
            Dice dice(seed);
            const Recipe recipe = twinRecipe(dice, "");
            Scene scene = bounded(sceneOf({}, ". . . ..====== ..====== . ..======"), roomSize);
            addRandomBodies(scene, dice, recipe);
            Scene twin = scene;
            twin.layers.clear();
            for (const int row : {3, 4, 6}) {
                twin.objects.append(rect(std::to_string(row), 32, 16 * row, 96, 16).oneWay());
            }
            return twinsDiffer({scene, randomInputs(dice, recipe, 60)}, twin);
        });
    }

    void toAPlatformerCellsActAsObjectsOfTheSameUnion() {
        forSeeds(500, [](int seed) {
            Dice dice(seed);
            const Trial trial = platformerTrial(dice, twinRecipe(dice, "####JL7F"), dice.pick({0, 0, 1}), 100);
            return twinsDiffer(trial, withObjectsForCells(trial.scene));
        });
    }

    void toAPlatformerCellsActAsOnePolygonOrPolyline() {
        forSeeds(500,
                 [](int seed) {
                     Dice dice(seed);
                     auto [scene, outline] = randomGround(dice);
                     const Recipe recipe = twinRecipe(dice, "");
                     addRandomPlatformer(scene, dice, recipe);
                     Scene twin = scene;
                     twin.layers.clear();
                     twin.objects.append(dice.oneIn(2) ? polygon("ground", outline) : polyline("ground", outline));
                     return twinsDiffer({scene, platformerInputs(dice, 150)}, twin);
                 },
                 {2274, 2724, 24918, 32960});
    }

    void toAPlatformerOneWayCellsActAsOnePlatform() {
        forSeeds(300, [](int seed) {
            Dice dice(seed);
            Scene scene = bounded(sceneOf({}, ". . . ..====== ..====== . ..======"), roomSize);
            const Recipe recipe = twinRecipe(dice, "");
            addRandomPlatformer(scene, dice, recipe);
            Scene twin = scene;
            twin.layers.clear();
            for (const int row : {3, 4, 6}) {
                twin.objects.append(rect(std::to_string(row), 32, 16 * row, 96, 16).oneWay());
            }
            return twinsDiffer({scene, platformerInputs(dice, 150)}, twin);
        });
    }

    void toAPlatformerLeftIsAsRight() {
        forSeeds(500,
                 [](int seed) {
                     return mappingChangesAPlatformer(seed, {{-1, 1}, {}});
                 },
                 {2523, 4883, 5502, 6950, 7111, 17671, 18847, 19444, 19960, 20887, 22692, 29419, 37160, 42726});
    }

    void toAPlatformerHereIsAsThere() {
        forSeeds(500, [](int seed) { return mappingChangesAPlatformer(seed, {{1, 1}, {-1000.3, 777.7}}); }, {31290});
    }

    void leftIsAsRight() {
        forSeeds(1000, [](int seed) { return mappingChangesTheRun(seed, {{-1, 1}, {}}); }, {83286});
    }

    void upIsAsDown() {
        forSeeds(1000, [](int seed) { return mappingChangesTheRun(seed, {{1, -1}, {}}); });
    }

    void hereIsAsThere() {
        forSeeds(1000, [](int seed) { return mappingChangesTheRun(seed, {{1, 1}, {-1000.3, 777.7}}); }, {74762, 86720});
    }

    void nearIsAsFar() {
        forSeeds(1000,
                 [](int seed) {
                     return mappingChangesTheRun(seed, {{1, 1}, {9'900'000, -9'900'000}});
                 },
                 {48991, 74762, 86720});
    }
};

GRAZE_SUITE(symmetry, TestSymmetry)

} // namespace symmetry_suite

#include "test_symmetry.moc"
