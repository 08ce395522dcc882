"""Godot 3 loads seeded random scenes, and says which points are solid. Graze's import must agree."""

from __future__ import annotations

import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from auditing import GAMES, need, play

GODOT = "godot3-server"
SEEDS = 12
PROBES = 1500
REACH = 200  # px from 0, 0 in which all lies
MARGIN = 0.3  # px; Graze makes polygons of ellipses, so a point nearer to an outline may be on either side.

SHAPES = """
[sub_resource type="RectangleShape2D" id=1]
extents = Vector2( 14, 6 )
[sub_resource type="CircleShape2D" id=2]
radius = 9.0
[sub_resource type="CapsuleShape2D" id=3]
radius = 5.0
height = 16.0
[sub_resource type="ConvexPolygonShape2D" id=4]
points = PoolVector2Array( 0, 0, 22, 4, 6, 30 )
"""

CRATE = f"""[gd_scene format=2]{SHAPES}
[node name="Crate" type="StaticBody2D"]
position = Vector2( 900, 900 )
[node name="Box" type="CollisionShape2D" parent="."]
position = Vector2( 10, 0 )
shape = SubResource( 1 )
[node name="Hook" type="CollisionPolygon2D" parent="."]
polygon = PoolVector2Array( 0, 10, 30, 10, 30, 40, 20, 40, 20, 20, 0, 20 )
"""

TILE_SET = """
[sub_resource type="ImageTexture" id=5]
[sub_resource type="TileSet" id=6]
0/texture = SubResource( 5 )
0/region = Rect2( 0, 0, 24, 40 )
0/shapes = [ { "shape": SubResource( 4 ), "shape_transform": Transform2D( 1, 0, 0, 1, 1, 2 ) } ]
1/texture = SubResource( 5 )
1/region = Rect2( 0, 0, 64, 16 )
1/tile_mode = 2
1/autotile/tile_size = Vector2( 32, 16 )
1/shapes = [ { "autotile_coord": Vector2( 1, 0 ), "shape": SubResource( 1 ),
"shape_transform": Transform2D( 1, 0, 0, 1, 14, 6 ) } ]
"""


def placing(dice: random.Random, reach: int, turns: bool = True) -> str:
    size = dice.choice([1, 1, 1.5])
    angle = dice.choice([0, 1.5708, dice.uniform(-3, 3)]) if turns else 0
    mirror = dice.choice([1, -1]) if turns else 1
    return (f"position = Vector2( {dice.randint(-reach, reach)}, {dice.randint(-reach, reach)} )\n"
            f"rotation = {angle}\nscale = Vector2( {size * mirror}, {size} )\n")


def signed(bits: int) -> int:
    return bits - (1 << 32) if bits >> 31 else bits


def tile_map(dice: random.Random, name: str, turns: bool) -> str:
    data: list[int] = []
    for column, row in {(dice.randint(-6, 6), dice.randint(-6, 6)) for _ in range(14)}:
        tile = dice.randint(0, 2)  # The tile set has no tile 2.
        data += [signed((row & 0xFFFF) << 16 | column & 0xFFFF), signed(dice.randint(0, 7) << 29 | tile),
                 dice.randint(0, 1) if tile == 1 else 0]
    return (f'[node name="{name}" type="TileMap" parent="."]\n{placing(dice, 20, turns)}tile_set = SubResource( 6 )\n'
            f"cell_size = Vector2( 16, 16 )\ncentered_textures = {dice.choice(['true', 'false'])}\nformat = 1\n"
            f"tile_data = PoolIntArray( {', '.join(map(str, data))} )\n")


def level(dice: random.Random) -> str:
    text = f'[gd_scene format=2]\n[ext_resource path="res://crate.tscn" type="PackedScene" id=1]{SHAPES}{TILE_SET}'
    text += f'[node name="Level" type="Node2D"]\n[node name="Group" type="Node2D" parent="."]\n{placing(dice, 30)}'
    text += '[node name="Plain" type="Node" parent="Group"]\n'
    for index in range(8):
        parent = dice.choice(["Group", "Group/Plain"])
        text += f'[node name="B{index}" type="StaticBody2D" parent="{parent}"]\n{placing(dice, 100)}'
        text += f'[node name="S" type="CollisionShape2D" parent="{parent}/B{index}"]\n{placing(dice, 10)}'
        text += f"shape = SubResource( {index % 4 + 1} )\ndisabled = {dice.choice(['true', 'false', 'false'])}\n"
    for index in range(3):
        text += f'[node name="C{index}" parent="Group" instance=ExtResource( 1 )]\n{placing(dice, 100)}'
        text += f'[node name="Box" parent="Group/C{index}" index="0"]\n{placing(dice, 20)}' if index else ""
    return text + tile_map(dice, "Upright", False) + tile_map(dice, "Turned", True)


def graze(*words: object) -> str:
    command = [os.environ["GRAZE_CLI"], *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def solid_in_graze(folder: Path, points: list[list[float]], radius: float) -> set[int]:
    """The points at which a still ball of that radius meets something."""
    graze("convert", folder / "level.tscn", folder / "level.graze")
    scene: dict[str, Any] = json.loads((folder / "level.graze").read_text(encoding="utf-8"))
    del scene["source"]
    scene["objects"] += [{"id": str(index), "shape": "circle", "x": x, "y": y, "r": radius, "tags": ["probe"],
                          "ignores": ["probe"], "motion": {"type": "bounce", "velocity": [0, 0]}}
                         for index, (x, y) in enumerate(points)]
    (folder / "probed.graze").write_text(json.dumps(scene), encoding="utf-8")
    frame = json.loads(graze("run", folder / "probed.graze", "--ticks", 1, "--last").splitlines()[-1])
    return {int(contact["a"]) for contact in frame["contacts"]}


class GodotScenesTest(unittest.TestCase):
    def test_the_same_points_are_solid(self) -> None:
        for seed in range(SEEDS):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as name:
                folder, dice = Path(name), random.Random(seed)
                points = [[dice.uniform(-REACH, REACH), dice.uniform(-REACH, REACH)] for _ in range(PROBES)]
                files = {"project.godot": "config_version=4\n", "crate.tscn": CRATE, "level.tscn": level(dice),
                         "points.json": json.dumps(points)}
                for file, text in files.items():
                    (folder / file).write_text(text, encoding="utf-8")
                shutil.copy(GAMES / "godot" / "probe.gd", folder)
                play([GODOT, "-s", "probe.gd"], folder, HOME=name, LANG="en_US.UTF-8")
                theirs = {int(index) for index in json.loads((folder / "solid.json").read_text(encoding="utf-8"))}
                near = {int(index) for index in json.loads((folder / "near.json").read_text(encoding="utf-8"))}
                self.assertGreater(len(theirs), 30)
                self.assertEqual(theirs - solid_in_graze(folder, points, MARGIN), set())
                self.assertEqual(solid_in_graze(folder, points, 0.001) - near, set())


if __name__ == "__main__":
    need(GODOT)
    unittest.main()
