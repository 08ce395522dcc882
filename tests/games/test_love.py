"""The Lua recorder: one line in LÖVE's physics and in bump.lua's interface, its other calls, and its messages."""

from __future__ import annotations

import json
import os
import shutil
import tempfile
import textwrap
import unittest
from pathlib import Path
from typing import Any

from auditing import GAMES, RECORDERS, audit, marked_line, need, play

LOVE = GAMES / "love"
LUAS = [lua for lua in ("lua5.1", "lua5.2", "lua5.3", "lua5.4", "luajit") if shutil.which(lua)]
RECORDER = 'local recorder = require("graze_recorder")\n'
BUMP = RECORDER + 'local world = require(os.getenv("BUMP") or "bump_stand_in").newWorld()\n'
PHYSICS = RECORDER + """
local world = love.physics.newWorld(0, 600)
local function add(data, kind, x, y, w, h)
    local body = love.physics.newBody(world, x, y, kind)
    body:setUserData(data)
    return body, love.physics.newFixture(body, love.physics.newRectangleShape(w, h))
end
"""


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.folder)
        self.trace = self.folder / "game.grazetrace"

    def start(self, *command: str) -> str:
        path = f"{RECORDERS}/?.lua;{LOVE}/?.lua;{os.environ.get('LUA_PATH', ';')}"
        return play(list(command), self.folder, LUA_PATH=path, SDL_VIDEODRIVER="dummy",
                    XDG_RUNTIME_DIR=str(self.folder), XDG_DATA_HOME=str(self.folder))

    def lua(self, head: str, source: str, interpreter: str = "") -> str:
        (self.folder / "game.lua").write_text(head + textwrap.dedent(source), encoding="utf-8")
        return self.start(interpreter or LUAS[0], "game.lua")

    def love(self, head: str, source: str) -> str:
        """Plays it for 240 frames, with the keys of love/main.lua."""
        for name in ("conf.lua", "main.lua"):
            shutil.copy(LOVE / name, self.folder)
        (self.folder / "game.lua").write_text(head + textwrap.dedent(source), encoding="utf-8")
        return self.start("love", ".", "game")

    def line(self, mark: str) -> str:
        return marked_line(self.folder / "game.lua", mark)

    def lines(self) -> list[Any]:
        return [json.loads(line) for line in self.trace.read_text(encoding="utf-8").splitlines()]

    def entries(self, name: str) -> dict[int, Any]:
        """What each tick says of that id."""
        return {frame["tick"]: body for frame in self.lines() for body in frame.get("bodies", []) if body["id"] == name}

    def values(self, name: str, key: str) -> list[Any]:
        return [entry[key] for entry in self.entries(name).values() if key in entry]

    def listed(self, key: str) -> list[Any]:
        return [item for frame in self.lines() for item in frame.get(key, [])]

    def findings(self) -> list[tuple[str, str, str]]:
        return [(finding["kind"], finding["a"], finding["b"]) for finding in audit(self.trace)["findings"]]

    def assert_says(self, printed: str, words: str) -> None:
        self.assertEqual(len(printed.splitlines()), 1, printed)
        self.assertRegex(printed, "^graze_recorder: .*" + words)


class Games(Case):
    def test_the_planted_bug_is_found_at_its_line(self) -> None:
        for game in ("physics_game", "bump_game"):
            with self.subTest(game):
                self.assertEqual(self.start("love", str(LOVE), game, "bug"), "")
                found = [(one["kind"], one["a"], one["b"], one["where"]) for one in audit(self.trace)["findings"]]
                self.assertEqual(found, [("tunnel", "hero", "fence", marked_line(LOVE / f"{game}.lua", "planted"))])

    def check_clean_game(self, game: str) -> None:
        self.assertEqual(self.start("love", str(LOVE), game), "")
        self.assertEqual(self.findings(), [])
        header, *frames = self.lines()
        self.assertEqual(header["source_root"], str(LOVE))
        self.assertEqual([frame["tick"] for frame in frames], list(range(240)))
        self.assertAlmostEqual(frames[-1]["time"], 4)
        self.assertEqual(frames[120]["input"], ["jump", "left"])
        self.assertEqual(self.listed("events"), [{"type": "collect", "a": "hero", "b": "coin"}])
        self.assertEqual((self.values("coin", "solid"), self.values("coin", "gone")), ([False], [False, True]))
        self.assertEqual(self.values("hero", "grounded")[:4], [False, True, False, True])
        self.assertEqual(self.values("hero", "properties")[-1]["coins"], 1)
        self.assertAlmostEqual(self.entries("hero")[19]["vx"], 150, 3)
        self.assertTrue(self.values("ball", "via"))
        at_the_fence = self.entries("hero")[105]
        self.assertEqual(at_the_fence["where"], marked_line(LOVE / f"{game}.lua", "The run."))
        self.assertAlmostEqual(at_the_fence["wanted"][0], 190.5, delta=0.6)
        self.assertIn(("hero", "fence", [-1, 0]), [(c["a"], c["b"], c.get("normal")) for c in frames[105]["contacts"]])

    def test_physics(self) -> None:
        self.check_clean_game("physics_game")
        self.assertEqual(self.values("hero", "ignores"), [["curtain"], []])
        self.assertEqual(self.values("ghost", "ignores"), self.values("fence", "tags"))
        self.assertEqual(self.entries("ball")[9]["where"], marked_line(LOVE / "physics_game.lua", "The step."))

    def test_bump(self) -> None:
        self.check_clean_game("bump_game")
        self.assertEqual(self.values("ball", "vx")[0], 180)
        shots = {body["id"] for body in self.listed("bodies") if body["id"].startswith("shot")}
        self.assertIn(len(shots), (2, 3), "seven shots share their ids")
        for shot in shots:
            ticks = [tick for tick, entry in self.entries(shot).items() if "gone" in entry]
            self.assertTrue(all(back - gone > 1 for gone, back in zip(ticks[1::2], ticks[2::2])))


class Bump(Case):
    def test_every_lua_writes_the_same(self) -> None:
        traces = []
        for lua in LUAS:
            self.assertEqual(self.lua(BUMP, """
                Player = {}
                local ball = world:add(setmetatable({ spin = 0.5 }, Player), 0, 0, 4, 4)
                world:add("wall", 10, -50, 4, 100)
                local trace = recorder.record(world)
                for _, response in ipairs({ "slide", "touch", "bounce", "cross" }) do
                    world:update(ball, 0, 0)
                    trace:end_frame()
                    world:move(ball, 12, 6, function() return response end) -- move
                    trace:end_frame()
                end""", lua), "")
            traces.append(self.lines())
        self.assertTrue(all(trace == traces[0] for trace in traces))
        self.assertEqual([contact.get("normal") for contact in self.listed("contacts")], [[-1, 0]] * 3 + [None])
        self.assertEqual({contact["where"] for contact in self.listed("contacts")}, {self.line("-- move")})
        self.assertEqual(self.values("Player", "wanted"), [[12, 6]] * 3)
        self.assertEqual(self.values("Player", "via"), [[[6, 3]]] * 2)
        self.assertEqual(self.values("Player", "ignores"), [["wall"]])

    def test_a_one_way_platform_is_learnt_and_a_slip_through_it_found(self) -> None:
        for slip, expected in ((0, []), (0.001, [("tunnel", "hero", "shelf")])):
            self.lua(BUMP, f"""
                local trace = recorder.record(world)
                world:add("shelf", 0, 20, 50, 2) world:add("hero", 0, 30, 8, 8)
                local function filter() return select(2, world:getRect("hero")) + 8 <= 20 and "slide" end
                for tick, dy in ipairs({{ -8, -8, -8, 4, 4, 4, 4, 4, 4 }}) do
                    local _, y = world:getRect("hero")
                    if tick == 7 then world:update("hero", 0, y + {slip}) end
                    world:move("hero", 0, y + dy, filter)
                    trace:end_frame()
                end""")
            self.assertEqual(self.values("shelf", "one_way"), [True])
            self.assertEqual(self.findings(), expected)

    def test_a_response_of_the_games_own_blocks_only_when_it_stops_the_body(self) -> None:
        self.lua(BUMP, """
            world:addResponse("top", function(_, collision, _, _, _, _, x, y)
                return x, collision.normal.y < 0 and not collision.overlaps and collision.touch.y or y, {}, 0
            end)
            local trace = recorder.record(world)
            world:add("shelf", 0, 20, 50, 2) world:add("hero", 0, 25, 8, 8)
            for _, y in ipairs({ 18, 10, 14 }) do
                world:move("hero", 0, y, function() return "top" end)
                trace:end_frame()
            end""")
        self.assertEqual([contact.get("normal") for contact in self.listed("contacts")], [None, None, [0, -1]])
        self.assertEqual((self.values("shelf", "one_way"), self.findings()), ([True], []))

    def test_a_body_that_stops_shots_may_walk_over_another(self) -> None:
        self.lua(BUMP, """
            local trace = recorder.record(world)
            world:add("hero", 0, 0, 8, 8) world:add("pig", 12, 0, 8, 8) world:add("shot", 30, 0, 2, 2)
            for tick = 1, 9 do
                world:move("hero", 0, 0, function() return "cross" end)
                world:move("pig", 12 - 2 * tick, 0, function() return "cross" end)
                world:move("shot", 30, 0, function(_, other) return other == "pig" and "touch" end)
                trace:end_frame()
            end""")
        self.assertEqual((self.values("pig", "solid"), self.findings()), ([True], []))

    def test_probes_and_things_that_never_collide_raise_nothing(self) -> None:
        self.lua(BUMP, """
            local trace = recorder.record(world)
            world:add("floor", 0, 8, 200, 8) world:add("hero", 0, 0, 8, 8) world:add("sword", 0, 0, 12, 12)
            for tick = 1, 9 do
                local x, y = world:check("hero", tick, 1, function(_, other) return other == "floor" and "slide" end)
                world:check("hero", tick, 30, function(_, other) return other == "floor" and "cross" end)
                world:update("hero", x, y)
                world:update("sword", x, y)
                if tick == 4 then world:add("smoke", 0, 0, 30, 30) end
                trace:end_frame()
            end
            world:update("hero", 150, 0)
            trace:end_frame()""")
        self.assertEqual(self.findings(), [])
        self.assertEqual([(c["b"], c["normal"]) for c in self.listed("contacts")], [("floor", [0, -1])] * 9)
        self.assertEqual([self.values(name, "solid") for name in ("floor", "sword", "smoke")], [[], [False], [False]])
        self.assertTrue(self.entries("hero")[9]["teleport"])

    def test_a_velocity_counts_only_if_the_moves_bear_it_out(self) -> None:
        self.lua(BUMP, """
            local trace = recorder.record(world)
            local walker = { dx = 1, dy = 0 }
            world:add(walker, 0, 0, 8, 8)
            local runner = world:add({ name = "runner", velocity = { 120, 0 }, physics = { onGround = false } },
                0, 50, 8, 8)
            for tick = 1, 3 do
                world:move(walker, 3 * tick, 0)
                world:move(runner, 2 * tick, 50)
                trace:end_frame()
            end""")
        self.assertEqual((self.values("walker", "vx"), self.values("runner", "vx")), ([], [120]))
        self.assertEqual((self.values("walker", "x"), self.values("runner", "grounded")), ([3, 6, 9], [False]))

    def test_properties_follow_the_entity_and_the_game_may_add_to_it(self) -> None:
        self.lua(BUMP, """
            local trace = recorder.record(world)
            local hero = world:add({ name = "hero", x = 0, a = 1, world = world, text = ("x"):rep(99) }, 0, 0, 8, 8)
            local crowded, lava = world:add({ name = "crowded" }, 0, 90, 8, 8), world:add("lava", 50, 0, 8, 8)
            for i = 1, 99 do crowded["z" .. i] = i end
            for tick = 0, 4 do
                if tick == 2 then hero.a, hero.b = nil, 0 / 0 end
                if tick == 3 then hero.b = nil end
                if tick == 4 then trace:body(hero, { teleport = true, mood = "glad" }) end
                world:move(hero, 0, 0)
                trace:wall(lava, { solid = false, deadly = true })
                trace:end_frame()
            end""")
        self.assertEqual({tick: one["properties"] for tick, one in self.entries("hero").items() if "properties" in one},
                         {0: {"a": 1, "name": "hero"}, 2: {"name": "hero", "b": "NaN"}, 3: {"name": "hero"},
                          4: {"name": "hero", "mood": "glad"}})
        self.assertEqual(len(self.values("crowded", "properties")[0]), 24)
        self.assertEqual((self.values("lava", "deadly"), self.values("lava", "solid")), ([True], [False]))
        self.assertEqual(self.values("hero", "teleport"), [True])

    def test_each_new_world_is_a_run_and_a_pause_leaves_no_frames(self) -> None:
        self.assertEqual(self.love(BUMP, """
            local frame = 0
            function love.update()
                frame = frame + 1
                if frame % 120 == 1 then
                    world = require("bump_stand_in").newWorld()
                    world:add("hero", 0, 0, 8, 8)
                end
                recorder.record(world, { keys = { jump = "X" } })
                if frame % 120 > 20 then world:move("hero", frame % 120, 0) end
                if frame == 50 then
                    local update = love.update
                    function love.update(dt) update(dt) end
                end
            end"""), "")
        self.assertEqual(sum("graze_trace" in line for line in self.lines()), 2)
        self.assertEqual(len(self.lines()), 2 * (1 + 99))
        self.assertEqual(self.listed("input").count("jump"), 1)


class Physics(Case):
    def test_the_games_callbacks_and_filter_are_its_own(self) -> None:
        printed = self.love(PHYSICS, """
            recorder.record(world)
            add("net", "static", 0, 30, 50, 4) add("floor", "static", 0, 100, 50, 4) add("box", "dynamic", 0, 0, 8, 8)
            local calls, callbacks = {}, {}
            for i = 1, 4 do callbacks[i] = function() calls[i] = "called" end end
            local function filter(a, b)
                return a:getBody():getUserData() ~= "net" and b:getBody():getUserData() ~= "net"
            end
            select(2, add("ball", "dynamic", 15, 0, 8, 8)):setRestitution(0.5)
            world:setCallbacks(unpack(callbacks))
            world:setContactFilter(filter)
            for _ = 1, 90 do world:update(1 / 60) end
            print(world:getCallbacks() == callbacks[1], world:getContactFilter() == filter, unpack(calls))""")
        self.assertEqual(printed.split(), ["true"] * 2 + ["called"] * 4)
        self.assertEqual(len(self.lines()), 1 + 90)
        self.assertEqual(self.findings(), [])

    def test_a_game_with_no_user_data_is_named_by_its_variables(self) -> None:
        self.assertEqual(self.love(PHYSICS, """
            objects = { ground = { body = add(nil, "static", 0, 20, 50, 4) } }
            recorder.record(world)
            local hero = { state = "idle", physics = { body = love.physics.newBody(world, 0, 0, "dynamic") } }
            love.physics.newFixture(hero.physics.body, love.physics.newCircleShape(4))
            add(nil, "dynamic", 15, 0, 4, 4)
            function love.update(dt) world:update(dt) end"""), "")
        self.assertEqual({body["id"] for body in self.listed("bodies")}, {"ground", "hero", "body"})
        self.assertEqual(self.values("hero", "properties"), [{"state": "idle"}])

    def test_lifts_joints_limbs_and_a_destroyed_world(self) -> None:
        self.assertEqual(self.love(PHYSICS, """
            recorder.record({ box2d_world = world })
            add("lift", "kinematic", 0, 20, 50, 4):setLinearVelocity(0, -10)
            local rider = add({ name = "rider", grounded = true }, "dynamic", 0, 13.6, 8, 8)
            rider:setFixedRotation(true)
            love.physics.newFixture(rider, love.physics.newCircleShape(0, -8, 4))
            love.physics.newFixture(rider, love.physics.newRectangleShape(0, 5, 4, 4)):setSensor(true)
            local post, arm = add("post", "static", 99, 0, 8, 8), add("arm", "dynamic", 109, 0, 30, 4)
            love.physics.newRevoluteJoint(post, arm, 99, 0)
            local frame = 0
            function love.update(dt)
                frame = frame + 1
                if frame <= 99 then world:update(dt / 2) world:update(dt / 2) end
                if frame == 99 then world:destroy() end
            end"""), "")
        self.assertEqual(self.findings(), [])
        self.assertEqual(len(self.lines()), 1 + 198)
        self.assertEqual([self.values(name, "grounded") for name in ("rider", "rider_part")], [[True], []])
        self.assertEqual(self.values("rider_part", "r"), [4])
        self.assertEqual((self.values("lift", "static"), self.values("rider_sensor", "solid")), ([True], [False]))


class Calls(Case):
    def test_it_takes_the_games_own_values(self) -> None:
        for lua in LUAS:
            self.assertEqual(self.lua(RECORDER, """
                local trace = recorder.new()
                local Box = { width = 4, height = 6, getPosition = function() return 1, 2 end }
                local box = setmetatable({ state = "run", facing = { x = 1, y = 0 } }, { __index = Box })
                box.self = box
                trace:body("box", box) -- body
                trace:body("ball", { pos = { x = 50, y = 0 }, radius = 2, vel = { 1, 0 }, wanted = { x = 5, y = 6 } })
                trace:wall("ramp", { x = 0, y = 50, points = { 0, 0, 9, 0, 9, 9 } })
                trace:contact("box", "label", { normal = { x = 0, y = -1 } }) -- contact
                trace:end_frame()""", lua), "")
            self.assertEqual(self.entries("box")[0], {
                "id": "box", "shape": "rect", "x": 1, "y": 2, "w": 4, "h": 6, "gone": False,
                "properties": {"state": "run", "facing": {"x": 1, "y": 0}}, "where": self.line("-- body")})
            self.assertEqual([self.values("ball", key) for key in ("x", "r", "vx", "wanted")],
                             [[50], [2], [1], [[5, 6]]])
            self.assertEqual(self.values("ramp", "points"), [[[0, 0], [9, 0], [9, 9]]])
            self.assertEqual(self.listed("contacts"),
                             [{"a": "box", "b": "label", "normal": [0, -1], "where": self.line("-- contact")}])
            self.assertEqual(self.lines()[0], {"graze_trace": 1})

    def test_where_can_be_off_and_starts_from_the_games_folder(self) -> None:
        (self.folder / "out").mkdir()
        self.trace = self.folder / "out" / "game.grazetrace"
        for where, root in (("true", str(self.folder)), ("false", None)):
            self.lua(RECORDER, f"""
                local trace = recorder.new({{ file = "out/game.grazetrace", where = {where} }})
                trace:body("hero", {{ x = 0, y = 0, r = 1 }}) trace:end_frame()""")
            self.assertEqual(self.lines()[0].get("source_root"), root)
            self.assertEqual(self.values("hero", "where"), [self.line("trace:body")] if root else [])

    def test_a_grid(self) -> None:
        for numbers, columns in (("{ { 0, 3, 4 }, { 1, 2, 5 } }", "nil"), ("{ [0] = 0, 3, 4, 1, 2, 5 }", "3")):
            self.assertEqual(self.lua(RECORDER, f"""
                local trace = recorder.new()
                trace:grid({numbers}, 10, {{ 1, 2 }},
                    {{ columns = {columns}, one_way = 3, deadly = {{ 4 }}, origin = {{ x = 100, y = 0 }} }})
                for tick = 0, 1 do
                    trace:body("hero", {{ x = 102, y = 2, w = 4, h = 4 }})
                    if tick == 1 then trace:cell("map", 0, 0, 2) end
                    trace:end_frame()
                end"""), "")
            self.assertEqual(self.lines()[0]["scene"]["layers"][0]["patches"], [{"rows": [".=!", "##."]}])
            self.assertEqual(self.findings(), [("sunk", "hero", "map")])

    def test_kept_seconds_are_saved_by_the_key_in_any_case_and_drop_what_held_for_one_frame(self) -> None:
        self.assertEqual(self.love(BUMP, """
            local trace = recorder.record(world, { keep_seconds = 1, save_key = "X" })
            world:add("wall", 10, 0, 8, 8) world:add("hero", 0, 0, 8, 8) world:add("ball", 0, 50, 8, 8)
            world:move("hero", 5, 0)
            function love.update() world:move("ball", 0, 50) end"""), "")
        self.assertEqual(self.lines()[-1]["tick"], 214)
        self.assertIn(len(self.lines()), (1 + 60, 1 + 61))
        self.assertEqual([set(entry) & {"x", "wanted", "where"} for entry in self.entries("hero").values()], [{"x"}])
        self.assertEqual(self.findings(), [])


class Messages(Case):
    FRAME = 'trace:body("hero", { x = 0, y = 0, r = 1 }) trace:end_frame() '

    def test_wrong_use_gets_one_message_and_the_game_goes_on(self) -> None:
        for source, words in (
            ('recorder.new():body("hero", { x = 0, y = 0, r = 1 })', r"trace:end_frame\(\)"),
            ('recorder.record(world) world:add("a", 0, 0, 1, 1) '
             'for _ = 1, 2000 do world:move("a", 0, 0) end os.exit(0)', r"trace:end_frame\(\)"),
            ('local trace = recorder.new({ file = "no/such" }) ' + 2 * self.FRAME, "cannot write no/such .*`file`"),
            ("local trace = recorder.new({ keep_seconds = 1 }) " + self.FRAME, r"never saved.*save\(\)"),
            ("recorder.record(nil):end_frame()", "no world"),
            ("recorder:record(world)", "no world"),
            ("recorder.record(world):end_frame()", "nothing has moved"),
            ('local trace = recorder.record(world) trace:wall({}, { deadly = true }) world:add("a", 0, 0, 1, 1) '
             'world:move("a", 0, 0) trace:end_frame()', "not in the world"),
            ('local trace = recorder.new() trace:body("a", {}) trace:end_frame()', "no place"),
            ("local trace = recorder.new() trace:grid({ 1, 1 }, 8) " + self.FRAME, "columns"),
            ("local trace = recorder.new() trace:grid({ { 1 } }, 8, 2) " + self.FRAME, "nothing solid"),
            ("local trace = recorder.new() " + self.FRAME + "trace:grid({ { 1 } }, 8)", r"restart\(\)"),
        ):
            for lua in {LUAS[0], *LUAS[-2:]}:
                with self.subTest(source, lua=lua):
                    self.assert_says(self.lua(BUMP, source, lua), words)

    def test_keys_in_love(self) -> None:
        game = 'local trace = recorder.new({ keep_seconds = 1, save_key = "%s" }) ' + self.FRAME + "trace:save()"
        self.assertEqual(self.love(RECORDER, game % "F9"), "")
        self.assert_says(self.love(RECORDER, game % "F99"), 'save_key: LÖVE has no key "F99"')

    def test_a_world_that_is_never_stepped(self) -> None:
        self.assert_says(self.love(PHYSICS, "recorder.record(world)"), "nothing has moved")


if __name__ == "__main__":
    need("love", "luajit")
    unittest.main()
