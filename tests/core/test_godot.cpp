#include "formats/import/link.h"
#include "formats/import/overrides.h"
#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "motions/walk/walk.h"
#include "support/checks.h"
#include "support/godot.h"
#include "support/suite.h"

// Godot's scenes: tiles, bodies, the player and its numbers, lifts, and bad files.

namespace godot_suite {

using namespace graze;
using namespace graze::testing;

namespace {

/// Tile 0:0 is a whole cell on physics layer 1, 1:0 a one-way bar, 2:0 a block on physics layer 2, and 3:0 has no
/// shape.
const std::string tileSet =
    "[sub_resource type='TileSetAtlasSource' id='a']\n"
    "0:0/0 = 0\n0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)\n"
    "1:0/0 = 0\n1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, -4, -8, -4)\n"
    "1:0/0/physics_layer_0/polygon_0/one_way = true\n"
    "2:0/0 = 0\n2:0/0/physics_layer_1/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)\n"
    "2:0/0/custom_data_0 = 'spike'\n3:0/0 = 0\n"
    "[sub_resource type='TileSet' id='t']\nphysics_layer_0/collision_layer = 1\nphysics_layer_1/collision_layer = 2\n"
    "custom_data_layer_0/name = 'kind'\nsources/0 = SubResource('a')\n";

/// A row of those tiles from 0, 0.
std::string tileMap(const std::vector<int>& tiles, const std::string& more = {}) {
    std::vector<int> data;
    for (int column = 0; const int tile : tiles) {
        data.insert(data.end(), {column++, tile << 16, 0});
    }
    return godotNode(
        "Map", "TileMap", ".",
        fmt::format("tile_set = SubResource('t')\nformat = 2\nlayer_0/tile_data = PackedInt32Array({})\n{}",
                    fmt::join(data, ", "), more));
}

std::string animation(const std::string& path, const std::string& values, const std::string& more) {
    return fmt::format(
        "[sub_resource type='Animation' id='m']\n{}\ntracks/0/type = 'value'\ntracks/0/path = NodePath('{}')\n"
        "tracks/0/keys = {{\n'times': PackedFloat32Array(0, 1, 2),\n'values': [{}]\n}}\n"
        "[sub_resource type='AnimationLibrary' id='l']\n_data = {{'go': SubResource('m')}}\n",
        more, path, values);
}

const std::string animator =
    godotNode("A", "AnimationPlayer", ".", "libraries = {'': SubResource('l')}\nautoplay = 'go'");

} // namespace

class TestGodot : public QObject {
    Q_OBJECT

    Levels m_levels;

    [[nodiscard]] Opened open(const std::string& nodes, const std::string& resources = {}) const {
        return m_levels.open("level.tscn", godotLevel(nodes, resources));
    }

    [[nodiscard]] Opened withScript(const std::string& script, const std::string& properties = {}) const {
        m_levels.put("player.gd", script);
        return open(godotBody("P", "CharacterBody2D", "script = ExtResource('s')\n" + properties),
                    godotReference("Script", "player.gd", "s") + godotReference("Resource", "data.tres", "d"));
    }

private slots:
    void init() { m_levels.put("project.godot", "config_version=5\n"); }

    void theMaskSaysWhichTilesAreSolid() {
        const std::string player = godotBody("Player", "CharacterBody2D", "position = Vector2(8, -20)");
        const Opened level = open(tileMap({0, 1, 2, 3, 9}) + player, tileSet);
        QCOMPARE(level.ids(), "Map Player");
        const auto surfaceAt = [&](int column) {
            const std::vector<TileType> types = allTileTypes(*level.scene.tileTypes);
            return std::ranges::find(types, level.scene.layers[0].cells.at({column, 0}), &TileType::glyph)->surface;
        };
        QVERIFY(surfaceAt(0).solid && surfaceAt(1).oneWay && surfaceAt(2).deadly && !surfaceAt(2).solid);
        QVERIFY(level.scene.layers[0].cells.filled() == 3 && level.warns("no longer has") && !level.scene.world.bounds);
        QCOMPARE(open(tileMap({3, 2}), tileSet).cellBox(), "16 0 32 16");
    }

    void aScaledLayerStaysOneAndATurnedOneBecomesObjects() {
        QCOMPARE(open(tileMap({1}, "position = Vector2(5, 0)\nscale = Vector2(2, 3)"), tileSet).cellBox(), "5 0 37 12");
        QCOMPARE(open(tileMap({3, 0}, "rotation = 1.5708"), tileSet).box("Map@1,0"), "-16 16 0 32");
        QCOMPARE(open(tileMap({0}, "scale = Vector2(-1, 1)"), tileSet).box("Map@0,0"), "-16 0 0 16");
    }

    void aCellCanBeAScene() {
        m_levels.put("crate.tscn", godot4 + godotRect +
                                       godotNode("Crate", "StaticBody2D", {}, "position = Vector2(1, 0)") +
                                       godotNode("S", "CollisionShape2D", ".", "shape = SubResource('r')"));
        const std::string resources =
            godotReference("PackedScene", "crate.tscn", "c") +
            "[sub_resource type='TileSetScenesCollectionSource' id='a']\nscenes/0/scene = ExtResource('c')\n"
            "[sub_resource type='TileSet' id='t']\nsources/0 = SubResource('a')\n";
        const Opened level = open(tileMap({0, 0}), resources);
        QCOMPARE(level.box("Map/crate@1,0/S"), "15 3 35 13");
        QVERIFY(level.warnings.empty());
    }

    void areasGoByTheirWordsAndBodiesByTheirKind() {
        const Opened level =
            open(godotNode("Gems", "Node2D") + godotBody("A", "Area2D", {}, "Gems") + godotBody("KillZone", "Area2D") +
                 godotBody("Wall", "Area2D") + godotBody("Slime", "CharacterBody2D") +
                 godotBody("Hit", "Area2D", {}, "Slime") + godotBody("Barrel", "RigidBody2D") +
                 godotBody("Shelf", "RigidBody2D", "freeze = true") + godotBody("Npc", "CharacterBody2D") +
                 godotBody("Belt", "StaticBody2D", "constant_linear_velocity = Vector2(120, 0)") +
                 godotBody("Hero", "CharacterBody2D"));
        QCOMPARE(level.object("Gems/A/S").surface.pickup, "gem");
        QVERIFY(level.object("KillZone/S").surface.deadly &&
                kindOf(level.object("Slime/S").motion) == MotionKind::Patrol);
        QVERIFY(level.object("Wall/S").marker && level.object("Slime/Hit/S").marker && level.object("Barrel/S").marker);
        QVERIFY(level.object("Shelf/S").surface.solid && !level.object("Shelf/S").marker &&
                !level.object("Npc/S").marker);
        CHECK_SAME(level.object("Belt/S").surface.conveyor.value(), 2, 0);
    }

    void aDoorIsNotWhatItsParentIsCalled() {
        const Opened level = open(godotNode("Enemies", "Node2D") + godotBody("Door", "Area2D", {}, "Enemies") +
                                  godotBody("Way", "Area2D", "target_level = 'res://two.tscn'", "Enemies"));
        QVERIFY(level.object("Enemies/Door/S").marker && level.object("Enemies/Way/S").surface.goal);
    }

    void aHitBoxStandsForAnEnemyWithNoShapeAndRulesSpareOtherParts() {
        const std::string nodes =
            godotBody("Bat", "CharacterBody2D", {}, ".", "disabled = true") + godotBody("Hitbox", "Area2D", {}, "Bat") +
            godotBody("Slime", "CharacterBody2D") + godotBody("Eye", "Area2D", {}, "Slime") +
            godotBody("Hitbox", "Area2D", "scale = Vector2(2, 2)", "Slime") + godotBody("SpikeEnemy", "Area2D") +
            godotBody("Hero", "CharacterBody2D") + godotBody("Hitbox", "Area2D", {}, "Hero");
        const Opened ruled =
            m_levels.open("level.tscn", godotLevel(nodes), {.rules = {"layer:Slime=deadly", "name:Hitbox=deadly"}});
        QVERIFY(ruled.object("Slime/Eye/S").marker && ruled.object("Hero/Hitbox/S").marker &&
                ruled.object("Slime/Hitbox/S").surface.deadly);
        const Opened level = open(godotNode("Enemies", "Node2D") +
                                  godotBody("Fly", "CharacterBody2D", {}, "Enemies", "disabled = true") +
                                  godotBody("Hitbox", "Area2D", {}, "Enemies/Fly") + nodes);
        QVERIFY(level.object("Enemies/Fly/Hitbox/S").surface.deadly && level.warns("hit box is larger"));
        QVERIFY(level.object("Slime/S").surface.stomp && !level.object("SpikeEnemy/S").surface.stomp);
    }

    void whatAScriptLeavesInDoubtIsAWarning() {
        QVERIFY(withScript("const gravity = Globals.GRAVITY\n").warns("works its gravity out"));
        QVERIFY(!withScript("func f():\n\tvelocity += get_gravity()\n").warns("works its gravity out"));
        QVERIFY(
            withScript("<<<<<<< HEAD\nvar speed = 90\n=======\nvar speed = 80\n>>>>>>> b\n").warns("merge conflict"));
        QVERIFY(withScript("var can_double_jump = true\n").warns("a double jump"));
    }

    void theOnlyGravityAndTimersAreRead() {
        const Opened level = withScript("var world_gravity = 360\nvar gravity_multiplier = 2\n",
                                        "\n" + godotNode("WallCoyote", "Timer", "P", "wait_time = 0.5") +
                                            godotNode("CoyoteTimer", "Timer", "P", "wait_time = 0.1"));
        const auto& hero = level.object("P").motion.as<Platformer>();
        QVERIFY(qFuzzyCompare(hero.gravity, 0.1) && hero.coyote == 6);
    }

    void anEditOfOneNumberLeavesTheOthersToTheScript() {
        Scene scene = withScript("var speed = 120\nvar acceleration = 900\n").scene;
        const auto edit = [&](const auto& change) {
            const Scene before = scene;
            change(*scene.objects.edit(scene.objects.find("P").value()).motion.ifIs<Platformer>());
            QVERIFY(!recordOverrides(before, scene));
        };
        edit([](Platformer& hero) { hero.coyote = 6; });
        edit([](Platformer& hero) { hero.accel.reset(); });
        QVERIFY(saveScene(scene, m_levels.path("s.graze")));
        m_levels.put("player.gd", "var speed = 240\nvar acceleration = 900\n");
        const Opened again = m_levels.load("s.graze");
        const auto& hero = again.object("P").motion.as<Platformer>();
        QVERIFY(hero.speed == 4 && hero.coyote == 6 && !hero.accel);
    }

    void groupsAreTags() {
        const std::string box = "[node name='Box' type='Area2D' parent='.' groups=['doom']]\n" +
                                godotNode("S", "CollisionShape2D", "Box", "shape = SubResource('r')");
        QVERIFY(
            m_levels.open("l.tscn", godotLevel(box), withRules({"tag:doom=deadly"})).object("Box/S").surface.deadly);
    }

    void aHalfPlaneReachesPastAllElse() {
        const Opened level = open(godotBody("Far", "StaticBody2D", "position = Vector2(50000, 0)") +
                                      godotNode("Floor", "StaticBody2D", ".", "position = Vector2(0, 90)") +
                                      godotNode("S", "CollisionShape2D", "Floor", "shape = SubResource('w')"),
                                  "[sub_resource type='WorldBoundaryShape2D' id='w']\ndistance = -10.0\n");
        const Box box = boundsOf(level.object("Floor/S").shape);
        QVERIFY(box.min.y == 100 && box.max.x > 55'000 && box.min.x < -5000 && box.max.y > 5000);
    }

    void aSkewedRectIsAPolygon() {
        const Opened level = open(godotBody("B", "StaticBody2D", "skew = 0.785398163397448"));
        QVERIFY(level.object("B/S").shape.kind == ShapeKind::Polygon);
        QCOMPARE(level.box("B/S"), "-13.54 -3.54 13.54 3.54");
    }

    void theLevelsValueWinsOverDataAndThatOverTheScript() {
        m_levels.put("base.gd",
                     "class_name Actor extends CharacterBody2D\nconst UNIT := 30\nvar gravity: float = 5 # weak\n");
        m_levels.put("data.tres",
                     "[gd_resource type='Resource' format=3]\n[resource]\ngravity = 1800.0\nspeed = 1.0\n");
        const Opened level = withScript("extends Actor\r\n@export_range(0, 9) var Speed = 7\r\nconst JUMP_FORCE: = "
                                        "-(UNIT + 2 * UNIT) * 4\r\nvar coyote_time = 0.1\r\n"
                                        "var max_fall_speed = OS.execute(5)\r\nfunc f():\r\n\tvar jump_buffer = 9\r\n",
                                        "speed = 180\ndata = ExtResource('d')");
        const auto& hero = level.object("P").motion.as<Platformer>();
        CHECK_SAME((Vec2{hero.speed, hero.jumps.at(0)}), 3, 6);
        QVERIFY(qFuzzyCompare(hero.gravity, 0.5) && hero.coyote == 6 && hero.buffer == 0 && hero.maxFall > 1000 &&
                hero.jumpCut == 1);
        VERIFY_SAYS(QString::fromStdString(fmt::format("{}", fmt::join(level.report->remarks, " "))),
                    "JUMP_FORCE = -360 (player.gd, line 3)");
        QVERIFY(std::ranges::count(level.report->map.files, m_levels.path("base.gd")) == 1);
    }

    void gravityIsPerStepUnlessItIsTimed() {
        const auto gravityWith = [this](const std::string& line) {
            return withScript("const GRAVITY = 36\nfunc f(delta):\n\t" + line)
                .object("P")
                .motion.as<Platformer>()
                .gravity;
        };
        QCOMPARE(gravityWith("velocity.y += GRAVITY"), 0.6);
        QCOMPARE(gravityWith("velocity.y += GRAVITY * delta"), 0.01);
        const Platformer timed =
            withScript("var jump_height = 90\nvar jump_time = 0.5\n").object("P").motion.as<Platformer>();
        QVERIFY(qFuzzyCompare(timed.gravity, 0.2) && qFuzzyCompare(timed.jumps.at(0), 6));
    }

    void aNumberIsReadAsTheScriptUsesIt() {
        const auto heroWith = [this](const std::string& script) {
            return withScript(script).object("P").motion.as<Platformer>();
        };
        QCOMPARE(heroWith("const SPEED = 7200\nfunc f(delta):\n\tvelocity.x = way * SPEED * delta\n\tmove_and_slide()")
                     .speed,
                 2);
        QCOMPARE(heroWith("var jump_height = 300\nfunc f():\n\tvelocity.y = -jump_height").jumps.at(0), 5);
        QCOMPARE(
            heroWith(
                "var gravity = 900\nvar jump_height = 32\nfunc f():\n\tvelocity.y = -sqrt(2 * gravity * jump_height)")
                .jumps.at(0),
            4);
        QVERIFY(withScript("var gravity = pull()\n").warns("works its gravity out"));
    }

    void aFloatingBodyOrAScriptWithNoFallWalks() {
        QCOMPARE(withScript("const SPEED = 90\n", "motion_mode = 1").object("P").motion.as<Walk>().speed, 1.5);
        QVERIFY(withScript("func f():\n\tvelocity = Input.get_vector(a, b, c, d)\n").report->motion ==
                MotionKind::Walk);
    }

    void aLevelWithNoPlayerTakesThatOfTheSceneThatHoldsIt() {
        const Levels game;
        game.put("project.godot", "");
        game.put("main.tscn",
                 godotLevel("[node name='Room' parent='.' instance=ExtResource('r')]\nposition = Vector2(100, 0)\n" +
                                godotBody("Player", "CharacterBody2D", "position = Vector2(130, 0)"),
                            godotReference("PackedScene", "room.tscn", "r")));
        QCOMPARE(game.open("room.tscn", godotLevel(godotBody("Floor", "StaticBody2D"))).box("Player"), "20 -5 40 5");
        game.put("player.tscn", godot4 + godotRect + godotNode("Player", "CharacterBody2D", {}) +
                                    godotNode("S", "CollisionShape2D", ".", "shape = SubResource('r')"));
        QCOMPARE(
            game.open("other.tscn", godotLevel(godotNode("SpawnPoint", "Marker2D", ".", "position = Vector2(50, 50)")))
                .box("SpawnPoint"),
            "40 45 60 55");
    }

    void anAnimatedLiftGoesItsWayInItsTime() {
        const std::string lift = godotBody("Lift", "AnimatableBody2D") + animator;
        const Opened there = open(lift, animation("Lift:position", "Vector2(5, 0), Vector2(5, -60), Vector2(5, 0)",
                                                  "length = 2.0\nloop_mode = 1"));
        QCOMPARE(there.box("Lift/S"), "-5 -5 15 5");
        QVERIFY((there.object("Lift/S").motion == Path{{{0, -60}}, 1, false}));
        QVERIFY(open(lift, animation("Lift:rotation", "0.0, 3.0, 6.0", {})).warns("stays as it is saved"));
    }

    void aLiftFollowsAPathByRemote() {
        const std::string nodes =
            godotNode("Way", "Path2D", ".", "position = Vector2(10, 0)\ncurve = SubResource('c')") +
            godotNode("F", "PathFollow2D", "Way", "rotates = false") +
            godotNode("R", "RemoteTransform2D", "Way/F", "remote_path = NodePath('../../../Lift')") +
            godotBody("Lift", "AnimatableBody2D") + animator;
        const Opened level =
            open(nodes, "[sub_resource type='Curve2D' id='c']\n_data = {'points': PackedVector2Array(0, 0, 0, 0, 0, 0, "
                        "0, 0, 0, 0, 240, 0)}\n" +
                            animation("Way/F:progress_ratio", "0.0, 1.0", "length = 2.0\nloop_mode = 2"));
        QCOMPARE(level.box("Lift/S"), "0 -5 20 5");
        QVERIFY((level.object("Lift/S").motion == Path{{{240, 0}}, 2, false}));
    }

    void aMovedFileIsFoundByItsUidOrInAnotherLetterCase() {
        m_levels.put("parts/box.tscn", "[gd_scene format=3 uid='uid://abc']\n" + godotRect +
                                           godotNode("Box", "StaticBody2D", {}) +
                                           godotNode("S", "CollisionShape2D", ".", "shape = SubResource('r')"));
        const std::string instance = "[node name='B' parent='.' instance=ExtResource('b')]\n";
        QCOMPARE(
            open(instance, "[ext_resource type='PackedScene' uid='uid://abc' path='res://old.tscn' id='b']\n").ids(),
            "B/S");
        QCOMPARE(open(instance, godotReference("PackedScene", "Parts/Box.tscn", "b")).ids(), "B/S");
    }

    void badFilesAreRefusedWithTheirPlace() {
        const auto refusal = [this](const std::string& text) { return m_levels.refusal("bad.tscn", text); };
        VERIFY_SAYS(refusal(godot4 + "[node name='A' type='Node2D']\nposition = Vector2(1,"),
                    "line 3: this ( is never closed");
        VERIFY_SAYS(refusal(godot4 + "[node name='A' type='Node2D']\n<<<<<<< HEAD\nx = 1"),
                    "line 3: this is the mark of a conflict");
        VERIFY_SAYS(refusal(godotLevel(godotNode("A", "Node2D", ".", "position = Vector2(nan, 1)"))),
                    "no finite number");
        VERIFY_SAYS(refusal(godotLevel(godotNode("A", "Node2D", ".", "position = Vector2(1e9, 1)"))), "past the limit");
        VERIFY_SAYS(refusal(godot4 + "x = " + std::string(100'000, '[')), "nested past the limit");
        VERIFY_SAYS(refusal(godotLevel(tileMap({0}), tileSet + "tile_shape = 3\n")), "hexagonal");
        VERIFY_SAYS(refusal(godotLevel(tileMap({0}))), "no sub_resource with the id \"t\"");
        VERIFY_SAYS(refusal(godot4), "has no nodes");
        VERIFY_SAYS(refusal(""), "no Godot scene");
        VERIFY_SAYS(m_levels.refusal("a.scn", std::string("RSRC\0\0\0\0", 8)), "Save it as text");
        VERIFY_SAYS(m_levels.refusal("a.tres", "[gd_resource type='TileSet' format=3]\n[resource]\n"), "not a scene");
        VERIFY_SAYS(m_levels.refusal("project.godot", "config_version=5\n"), "Open one of its .tscn");
    }

    void scenesThatDoubleAtEachDepthAreRefused() {
        m_levels.put("s0.tscn", godotLevel({}));
        for (int depth = 1; depth <= 40; ++depth) {
            m_levels.put(fmt::format("s{}.tscn", depth),
                         godotLevel("[node name='A' parent='.' instance=ExtResource('s')]\n[node name='B' parent='.' "
                                    "instance=ExtResource('s')]\n",
                                    godotReference("PackedScene", fmt::format("s{}.tscn", depth - 1), "s")));
        }
        VERIFY_SAYS(QString::fromStdString(loadLevel(m_levels.path("s40.tscn"), {}).error().message()),
                    "more nodes than the limit");
    }
};

GRAZE_SUITE(godot, TestGodot)

} // namespace godot_suite

#include "test_godot.moc"
