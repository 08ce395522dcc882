"""Exports in the programs that they are for, with the loaders of docs/export.md as they stand there."""

from __future__ import annotations

import json
import random
import re
import shutil
import struct
import tempfile
import unittest
import zlib
from pathlib import Path
from typing import Any

from auditing import GAMES, need, play
from test_godot_scenes import GODOT, MARGIN, graze, solid_in_graze
from test_phaser import PHASER, Browser

HOSTILE = '"] os.exit(3) --[[\n\\ ]] \u00e9 [node name="x"]'
ROWS = ["#" + "." * 58 + "#", "#" + "." * 50 + "==~~..J#" + "#", "#" * 60, "##..##" * 10, "#" * 60]
FLOOR = 32  # px
LEVEL = {
    "graze": 1,
    "layers": [{"id": "ground", "patches": [{"rows": ROWS}]}],
    "objects": [
        {"id": HOSTILE, "shape": "polygon", "x": 100, "y": -100, "properties": {HOSTILE: [HOSTILE]},
         "points": [[0, 0], [20, 15], [40, 0], [40, 30], [0, 30]]},
        {"id": "ball", "shape": "circle", "x": 200, "y": -80, "r": 12},
        {"id": "plank", "shape": "rect", "x": 20, "y": -60, "w": 40, "h": 10, "angle": 20},
        {"id": "pill", "shape": "capsule", "x": 230, "y": -60, "w": 40, "h": 16},
        {"id": "crate", "shape": "rect", "x": 160, "y": -40, "w": 20, "h": 20}]}
SOLID = [[8, 8], [500, 40], [925, 30], [105, -80], [200, -80], [170, -30], [250, -52]]
FREE = [[500, 20], [40, 56], [914, 18], [120, -98], [840, -5]]

PUSH = """
local world = love.physics.newWorld(0, 900)
load_collision(world, require("level"))
local box = love.physics.newBody(world, 40, %d - 8, "dynamic")
love.physics.newFixture(box, love.physics.newRectangleShape(14, 14)):setFriction(0)
box:setFixedRotation(true)
local slowest = math.huge
for tick = 1, 400 do
    box:setLinearVelocity(tick > 30 and 120 or 0, select(2, box:getLinearVelocity()))
    box:applyForce(0, 4000 * box:getMass())
    world:update(1 / 60)
    slowest = tick > 30 and math.min(slowest, (box:getLinearVelocity())) or slowest
end
print(slowest, box:getX(), box:getY())
os.exit(0)
""" % FLOOR


def loader(language: str) -> str:
    text = (GAMES.parent.parent / "docs" / "export.md").read_text(encoding="utf-8")
    [code] = re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)
    return str(code)


def png(width: int, height: int, opaque: set[tuple[int, int]]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(b"\x60\xff" if (x, y) in opaque else b"\0\0" for x in range(width))
                    for y in range(height))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 4, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


class ExportsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)
        self.write("in.graze", json.dumps(LEVEL))

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")

    def read(self, name: str) -> Any:
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def export(self, name: str, *flags: object, source: str = "in.graze") -> None:
        graze("convert", self.folder / source, self.folder / name, *flags)

    def run_here(self, *command: str) -> str:
        home = str(self.folder)
        return play(list(command), self.folder, HOME=home, XDG_RUNTIME_DIR=home, XDG_DATA_HOME=home, LANG="en_US.UTF-8",
                    SDL_VIDEODRIVER="dummy", QT_QPA_PLATFORM="offscreen")

    def love(self, source: str) -> str:
        shutil.copy(GAMES / "love" / "conf.lua", self.folder)
        self.write("main.lua", loader("lua") + source)
        return self.run_here("love", ".").splitlines()[-1]

    def test_a_box_never_catches_in_love(self) -> None:
        self.export("level.lua")
        slowest, x, y = map(float, self.love(PUSH).split())
        self.assertAlmostEqual(slowest, 120, delta=0.01)
        self.assertAlmostEqual(x, 40 + 370 * 2, delta=0.1)
        self.assertAlmostEqual(y, FLOOR - 7, delta=1)

    def test_love_takes_every_piece_and_text_stays_text(self) -> None:
        self.export("level.lua")
        said = self.love("""
            local level = require("level")
            for _, list in ipairs({level.terrain, level.objects}) do
                for _, entry in ipairs(list) do
                    for _, piece in ipairs(entry.convex or {}) do love.physics.newPolygonShape(flat(piece)) end
                end
            end
            local id = level.objects[1].id
            print(table.concat({level.objects[1].properties[id][1]:byte(1, -1)}, " "))
            os.exit(0)""")
        self.assertEqual(bytes(map(int, said.split())).decode(), HOSTILE)

    def test_love_loads_a_grainy_picture_and_a_large_level(self) -> None:
        dice = random.Random(1)
        grain = {(dice.randrange(60), dice.randrange(60)) for _ in range(2500)}
        (self.folder / "grain.png").write_bytes(png(60, 60, grain))
        rows = ["".join(dice.choice("#..") for _ in range(400)) for _ in range(400)]
        self.write("large.graze", json.dumps({"graze": 1, "layers": [{"id": "a", "patches": [{"rows": rows}]}]}))
        for source in ("grain.png", "large.graze"):
            self.export("level.lua", source=source)
            said = self.love("""print(#load_collision(love.physics.newWorld(), require("level")):getFixtures())
                                os.exit(0)""")
            self.assertGreater(int(said), 100)

    @unittest.skipUnless(PHASER.exists(), "scripts/fetch-phaser gets Phaser")
    def test_phaser_has_the_same_solids(self) -> None:
        self.export("level.json")
        self.write("game.js", loader("js") + f"""
            var played = new Promise(done => new Phaser.Game({{
                type: Phaser.HEADLESS, physics: {{default: 'matter'}}, audio: {{noAudio: true}}, scene: {{create() {{
                    loadCollision(this, {json.dumps(self.read("level.json"))});
                    const solids = this.matter.getMatterBodies().filter(body => !body.isSensor);
                    done({SOLID + FREE}.map(([x, y]) => this.matter.query.point(solids, {{x, y}}).length > 0));
                }}}}}}));""")
        shutil.copy(PHASER, self.folder)
        self.write("index.html", '<body><script src="phaser.js"></script><script src="game.js"></script>')
        browser = Browser(self.folder)
        self.addCleanup(browser.close)
        browser.open((self.folder / "index.html").as_uri())
        answer = browser.call("Runtime.evaluate", expression="played", awaitPromise=True, returnByValue=True)
        self.assertEqual(answer["result"]["result"]["value"], [True] * len(SOLID) + [False] * len(FREE))

    def test_godot_has_the_same_solids(self) -> None:
        self.export("level.tscn", "--godot", 3)
        dice = random.Random(1)
        points = [[dice.uniform(-10, 300), dice.uniform(-110, 90)] for _ in range(1000)]
        self.write("project.godot", "config_version=4\n")
        self.write("points.json", json.dumps(SOLID + FREE + points))
        shutil.copy(GAMES / "godot" / "probe.gd", self.folder)
        self.assertNotIn("Parse Error", self.run_here(GODOT, "-s", "probe.gd"))
        known = len(SOLID + FREE)
        self.assertEqual([index for index in self.read("solid.json") if index < known], list(range(len(SOLID))))
        theirs, near = ({index - known for index in self.read(name) if index >= known}
                        for name in ("solid.json", "near.json"))
        self.assertEqual(theirs - solid_in_graze(self.folder, points, MARGIN), set())
        self.assertEqual(solid_in_graze(self.folder, points, 0.001) - near, set())

    def test_tiled_opens_the_tileset(self) -> None:
        slope = {(x, y) for x in range(48) for y in range(16) if x < 16 or x - 32 + y >= 15 and x >= 32}
        (self.folder / "tiles.png").write_bytes(png(48, 16, slope))
        self.export("tiles.tsx", "--cell", "16x16", source="tiles.png")
        self.run_here("tiled", "--export-tileset", "json", "tiles.tsx", "tiles.json")
        tileset = self.read("tiles.json")
        self.assertEqual((tileset["tilecount"], [tile["id"] for tile in tileset["tiles"]]), (3, [0, 2]))
        [shape] = tileset["tiles"][1]["objectgroup"]["objects"]
        self.assertEqual({(point["x"], point["y"]) for point in shape["polygon"]}, {(16, 0), (16, 16), (0, 16)})


if __name__ == "__main__":
    need("love", GODOT, "tiled", "chromium")
    unittest.main()
