"""The Python recorder under pygame: GRAZE_CLI=… python3 -B tests/games/test_pygame.py"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path
from typing import Any

from auditing import GAMES, RECORDERS, audit, marked_line, play

PLATFORMER = GAMES / "pygame_game" / "platformer.py"
ENVIRONMENT = {"PYTHONPATH": str(RECORDERS), "SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1",
               "PYTHONWARNINGS": "ignore::UserWarning"}
PRELUDE = """
import sys
sys.modules.update(numpy=None, pkg_resources=None)  # pygame does without them, and starts much sooner.
import pygame
from pygame import Rect
from graze_recorder import GrazeRecorder
pygame.display.init()
pygame.display.set_mode((8, 8))
def flip():
    pygame.display.flip()
class Hero(pygame.sprite.Sprite):
    def __init__(self, x=0, y=0, **fields):
        super().__init__()
        self.rect = Rect(x, y, 10, 10)
        vars(self).update(fields)
class Bullet(Hero):
    pass
hero = Hero()
"""


def can_import(python: str, module: str) -> bool:
    command = [python, "-c", f"import {module}"]
    return shutil.which(python) is not None and subprocess.run(command, capture_output=True).returncode == 0


# The system's pygame belongs to the system's Python, which need not be the one that runs this.
PYTHON = next((python for python in (sys.executable, "/usr/bin/python3") if can_import(python, "pygame")), "")


class GameTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.trace, self.source = self.folder / "game.grazetrace", self.folder / "main.py"

    def output_of(self, code: str) -> str:
        self.source.write_text(PRELUDE + textwrap.dedent(code), encoding="utf-8")
        return play([PYTHON, "-B", self.source.name], self.folder, **ENVIRONMENT)

    def run_game(self, code: str) -> None:
        """It must print nothing, and Graze must read its trace with no warning."""
        self.assertEqual(self.output_of(code), "")
        self.report = audit(self.trace)

    def lines(self) -> list[Any]:
        return [json.loads(line) for line in self.trace.read_text(encoding="utf-8").splitlines()]

    def said(self, name: str, key: str) -> list[Any]:
        """Each value that the trace gives for that key of that id."""
        return [body[key] for line in self.lines() for body in line.get("bodies", [])
                if body["id"] == name and key in body]

    def listed(self, key: str) -> list[Any]:
        return [item for line in self.lines() for item in line.get(key, [])]

    def kinds(self) -> list[str]:
        return [finding["kind"] for finding in self.report["findings"]]

    def line(self, mark: str) -> str:
        return marked_line(self.source, mark)


class Platformer(GameTest):
    def test_is_clean_without_its_bug(self) -> None:
        self.assertEqual(play([PYTHON, "-B", str(PLATFORMER)], self.folder, **ENVIRONMENT), "")
        self.assertEqual(audit(self.trace)["findings"], [])
        self.assertEqual(self.lines()[0]["source_root"], str(PLATFORMER.parent))
        self.assertEqual(set(self.listed("input")), {"left", "right", "jump"})
        self.assertEqual({properties.get("state") for properties in self.said("Player", "properties")},
                         {"fall", "stand", "run"})
        self.assertIn(-9, self.said("Player", "vy"))
        self.assertEqual(set(self.said("Player", "grounded")), {True, False})
        touch = {"a": "Player", "b": "Spike", "where": marked_line(PLATFORMER, "The spikes are tested here")}
        self.assertIn(touch, self.listed("contacts"))

    def test_finds_its_bug_at_its_line(self) -> None:
        play([PYTHON, "-B", str(PLATFORMER), "--bug"], self.folder, **ENVIRONMENT)
        found = {(finding["kind"], finding["a"], finding["where"]) for finding in audit(self.trace)["findings"]}
        self.assertIn(("pop", "Player", marked_line(PLATFORMER, "The bug shows here")), found)


class Lines(GameTest):
    def test_names_each_way_to_move(self) -> None:
        self.run_game("""
            class Loose:
                x, y, width, height = 0, 50, 4, 4
            loose = Loose()
            GrazeRecorder.record([hero, loose])
            flip()
            hero.rect.x += 9  # farthest
            hero.rect.y += 1
            loose.x += 1.5  # attribute
            flip()
            hero.rect.move_ip(1, 0)  # method
            hero.rect.y += 5
            hero.rect.y -= 5
            flip()
            hero.rect = Rect(11, 1, 10, 10)  # first new one
            flip()
            hero.rect = Rect(12, 1, 10, 10)  # replaced
            flip()
            hero.rect = Rect(13, 1, 10, 10)
            hero.rect.x += 5  # afterwards
            flip()
            """)
        marks = ("farthest", "method", "first new one", "replaced", "afterwards")
        self.assertEqual(self.said("Hero", "where"), [self.line(f"# {mark}") for mark in marks])
        self.assertEqual(self.said("Loose", "where"), [self.line("# attribute")])
        self.assertNotIn("source_root", self.lines()[0])

    def test_leaves_a_shared_rect_shared(self) -> None:
        [message] = self.output_of("""
            import copy, pickle
            class Followed(Hero):
                def update(self):  # fallback
                    camera.x += 1
            followed = Followed()
            camera = followed.rect
            hero.hitbox = hero.rect
            GrazeRecorder.record([followed, hero])
            flip()
            followed.update()
            flip()
            assert followed.rect is camera and hero.hitbox is hero.rect and isinstance(hero.rect, Rect)
            assert type(pickle.loads(pickle.dumps(hero.rect))) is Rect and copy.deepcopy(hero.rect) == hero.rect
            for _ in range(3):
                hero.hitbox = named = Rect(0, 0, 10, 10)
                assert hero.hitbox is named
                other = Rect(0, 0, 10, 10)
                hero.hitbox = other
                assert hero.hitbox is other
                flip()
            """).splitlines()
        self.assertIn("writes to Followed.rect cannot be seen", message)
        audit(self.trace)
        self.assertEqual(self.said("Followed", "where")[-1], self.line("# fallback"))

    def test_can_be_switched_off(self) -> None:
        self.run_game("""
            trace = GrazeRecorder.record(hero, where=False)
            for _ in range(3):
                hero.rect.x += 1
                trace.body("ball", x=0, y=0, r=1)
                trace.contact("ball", hero)
                flip()
            assert type(hero.rect) is Rect
            """)
        self.assertNotIn("where", self.trace.read_text())

    def test_last_for_one_frame_of_the_kept_seconds(self) -> None:
        self.run_game("""
            trace = GrazeRecorder(keep_seconds=0.2, tick_rate=10, save_key="F9")
            for tick in range(9):
                first = {"wanted": (1, 2), "where": "old.py:1", "state": "idle"} if tick == 0 else {"where": None}
                trace.body("hero", hero, **first)
                trace.body("ball", x=50, y=0, r=1)  # each frame
                trace.end_frame()
            trace.save()
            """)
        self.assertEqual(self.said("hero", "wanted") + self.said("hero", "where"), [])
        self.assertEqual(self.said("hero", "properties"), [{"state": "idle"}])
        self.assertEqual(self.said("ball", "where"), [self.line("# each frame")] * (len(self.lines()) - 1))


class NewBoxes(GameTest):
    def test_a_new_rect_is_hooked_within_its_tick(self) -> None:
        self.run_game("""
            class Slime(Hero):
                def update(self, tick):
                    if tick == 1:
                        self.rect = Rect(*self.rect)
                    self.rect.y += 2
                    self.rect.bottom = 10  # lands
            slime = Slime(30, 0)
            GrazeRecorder.record([hero, slime], Rect(0, 10, 99, 9))
            flip()
            for tick in range(3):
                slime.update(tick)
                flip()
            """)
        block = {"a": "Slime", "b": "wall", "normal": [0, -1], "where": self.line("# lands")}
        self.assertEqual((self.listed("contacts"), self.said("Slime", "wanted")), ([block] * 3, [[30, 2]] * 3))

    def test_a_rect_that_is_hooked_late_is_told_of_once(self) -> None:
        [message] = self.output_of("""
            def renew(sprite):
                box = Rect(*sprite.rect)
                sprite.rect = box
                box.x += 1
            bullet = Bullet(0, 50)
            GrazeRecorder.record([hero, bullet])
            flip()
            for _ in range(2):
                renew(bullet)
                flip()
                bullet.rect.x += 3  # seen
                flip()
            """).splitlines()
        self.assertIn("a new Bullet.rect was seen only at the frame's end", message)
        self.assertEqual(self.said("Bullet", "where").count(self.line("# seen")), 2)

    def test_a_block_is_judged_with_the_size_that_the_box_had(self) -> None:
        self.run_game("""
            GrazeRecorder.record(hero, [Hero(0, 10, name="turf"), Hero(0, 20, name="soil")])
            flip()
            hero.rect.y += 3
            hero.rect.bottom = 10
            hero.rect = Rect(0, -10, 10, 20)  # grows
            flip()
            hero.rect.y += 3
            hero.rect.bottom = 10
            hero.rect.height = 10  # shrinks
            flip()
            """)
        self.assertEqual([contact["b"] for contact in self.listed("contacts")], ["turf"])
        self.assertEqual(self.said("Hero", "wanted"), [[0, -7]])
        self.assertEqual(self.said("Hero", "where"), [self.line("# grows"), self.line("# shrinks")])
        self.assertEqual(self.kinds(), [])

    def test_a_box_that_is_remade_in_steps_is_not_blocked(self) -> None:
        self.run_game("""
            class Loose:
                x, y, width, height = 0, 50, 4, 4
            hero.rect.topleft, loose = (20, 20), Loose()
            GrazeRecorder.record([hero, loose], Rect(0, 30, 99, 9))
            flip()
            hero.rect.height = 16  # taller
            hero.rect.bottom = 30
            loose.width = 6  # wider
            flip()
            hero.rect = pygame.Surface((10, 16)).get_rect()
            hero.rect.left = 20
            hero.rect.bottom = 30
            flip()
            """)
        self.assertEqual(self.listed("contacts") + self.said("Hero", "wanted"), [])
        self.assertEqual(self.said("Hero", "where")[0], self.line("# taller"))
        self.assertEqual(self.said("Loose", "where"), [self.line("# wider")])


class Sprites(GameTest):
    def test_a_block_has_its_normal_line_and_wanted_place(self) -> None:
        self.run_game("""
            GrazeRecorder.record(hero, walls=[(pygame.Surface((1, 1)), Rect(12, 0, 10, 10)), Rect(0, 10, 12, 5)])
            flip()
            hero.rect.x += 5
            hero.rect.right = 12  # block
            hero.rect.y += 1
            hero.rect.y -= 1
            flip()
            """)
        self.assertEqual(self.listed("contacts"),
                         [{"a": "Hero", "b": "wall", "normal": [-1, 0], "where": self.line("# block")}])
        self.assertEqual(self.said("Hero", "wanted"), [[5, 0]])

    def test_a_clamp_to_the_screen_has_a_wanted_place_but_no_contact(self) -> None:
        self.run_game("""
            GrazeRecorder.record(hero)
            flip()
            hero.rect.move_ip(-3, -4)
            hero.rect.clamp_ip(Rect(0, 0, 99, 99))
            flip()
            hero.rect.left += 2
            flip()
            """)
        self.assertEqual((self.said("Hero", "wanted"), self.listed("contacts")), ([[-3, -4]], []))

    def test_only_walls_are_solid_and_only_the_player_can_miss_a_hazard(self) -> None:
        self.run_game("""
            bullet, ledge = Bullet(0, 50), Rect(0, -20, 10, 4)
            GrazeRecorder.record([hero, bullet], [Rect(0, 99, 9, 9), ledge], Rect(40, 0, 2, 70), one_way=ledge,
                                 sensors=Rect(0, 0, 10, 10))
            for x, y in (0, -15), (0, 0), (35, 0), (20, 0), (50, 0):
                hero.rect.topleft, bullet.rect.x = (x, y), x
                flip()
            """)
        self.assertEqual([(finding["kind"], finding["a"], finding["tick"]) for finding in self.report["findings"]],
                         [("missed", "Hero", 4)])

    def test_an_id_rests_before_it_is_used_again(self) -> None:
        self.run_game("""
            bullets = pygame.sprite.Group()
            GrazeRecorder.record([Hero(name="Ada"), bullets, Hero(0, 50, rect=Rect(0, 0, 0, 0))], Rect(45, 0, 9, 9))
            for tick in range(6):
                bullets.empty()
                bullets.add(Bullet(tick % 2 * 60, 0))
                flip()
            """)
        born = [body["id"] for body in self.listed("bodies") if "shape" in body]
        self.assertEqual(born, ["wall", "Ada", "Bullet", "Bullet2", "Bullet3", "Bullet", "Bullet2", "Bullet3"])
        self.assertEqual(self.kinds(), [])

    def test_a_shot_that_hits_is_seen_where_it_went(self) -> None:
        self.run_game("""
            bullets, targets = pygame.sprite.Group(Bullet(100, 0)), pygame.sprite.Group(hero)
            GrazeRecorder.record([targets, bullets])
            for _ in range(8):
                for bullet in bullets:
                    bullet.rect.x -= 19
                pygame.sprite.groupcollide(bullets, targets, True, False)  # test
                flip()
            """)
        self.assertEqual(self.listed("contacts"), [{"a": "Bullet", "b": "Hero", "where": self.line("# test")}])
        self.assertEqual(self.kinds(), [])

    def test_a_velocity_is_recorded_only_in_a_unit_that_fits(self) -> None:
        self.run_game("""
            class Clock:
                def get_time(self):
                    return 20
            class Steered(Hero):
                pass
            clock, hero.vel = Clock(), pygame.Vector2(200, -150)
            bullet, steered = Bullet(change_x=3, change_y=2), Steered(velocity=[1, 1], in_air=True)
            GrazeRecorder.record([hero, bullet, steered])
            for _ in range(9):
                hero.rect.move_ip(4, -3)
                bullet.rect.move_ip(3, 2)
                steered.rect.move_ip(6, 6)
                flip()
            """)
        self.assertEqual([self.said(name, "vx") for name in ("Hero", "Bullet", "Steered")], [[4], [3], []])
        self.assertEqual(self.said("Steered", "grounded"), [False])
        self.assertAlmostEqual(self.lines()[-1]["time"] - self.lines()[1]["time"], 8 * 0.02, places=5)

    def test_any_vector_is_a_velocity(self) -> None:
        game = """
            class Arrow:
                def __init__(self, x, y):
                    self.x, self.y = x, y
            hero.vel = {}
            GrazeRecorder.record(hero, {})
            for _ in range(7):
                hero.rect.move_ip(3, 2)
                flip()
            """
        for vector in "pygame.Vector2(3, 2)", "Arrow(3, 2)", "dict(x=3, y=2)":
            for setting, properties in ("", [{"vel_x": 3, "vel_y": 2}, {}]), ("velocity='per_tick'", [{}]):
                with self.subTest(vector=vector, setting=setting):
                    self.run_game(game.format(vector, setting))
                    self.assertEqual((self.said("Hero", "vx"), self.said("Hero", "vy")), ([3], [2]))
                    self.assertEqual(self.said("Hero", "properties"), properties)

    def test_an_id_is_what_tells_things_apart(self) -> None:
        self.run_game("""
            class Bat(Hero):
                def __init__(self):
                    super().__init__()
                    self.type = "foe"
            class Rat(Hero):
                def __init__(self):
                    super().__init__(type="foe")
            things = [Bat(), Hero(kind="loot"), Bullet(kind="loot"), Bullet(type="dart"), Bullet(type="bolt")]
            GrazeRecorder.record(things)
            flip()
            things.append(Rat())
            flip()
            """)
        self.assertEqual([body["id"] for body in self.listed("bodies")], "Bat Hero Bullet dart bolt Rat".split())

    def test_plain_fields_are_written_when_they_change(self) -> None:
        self.run_game("""
            import enum
            Mood = enum.Enum("Mood", "calm wild")
            vars(hero).update(mood=Mood.calm, _own=1, friends=[], **{f"n{n}": n for n in range(40)})
            trace = GrazeRecorder.record(hero)
            flip()
            flip()
            hero.mood, hero.n0, hero.n1 = Mood.wild, hero, float("nan")
            flip()
            trace.body(hero, teleport=True, note="mine")
            trace.event("death", a=hero)
            flip()
            flip()
            """)
        first, second, third = self.said("Hero", "properties")
        self.assertEqual(first, {"mood": "calm", **{f"n{n}": n for n in range(15)}})
        self.assertEqual((second["mood"], second["n0"], third["note"]), ("wild", None, "mine"))
        self.assertEqual((self.said("Hero", "teleport"), self.said("Hero", "gone")), ([True], [False]))
        self.assertEqual(self.listed("events"), [{"type": "death", "a": "Hero"}])

    def test_a_level_that_scrolls_or_is_made_anew_stands_still(self) -> None:
        self.run_game("""
            tiles = [Hero(x, 10, name="tile") for x in range(0, 50, 10)]
            GrazeRecorder.record(hero, lambda: tiles)
            for _ in range(3):
                flip()
                for tile in tiles:
                    tile.rect.x -= 3
            flip()
            tiles = [Hero(*tile.rect.topleft, name="tile") for tile in tiles]
            flip()
            tiles = [Rect(-20, 50, 90, 10)]
            hero.rect.y = 40
            flip()
            """)
        self.assertEqual(self.said("Hero", "x")[:4], [0, 3, 6, 9])
        self.assertEqual((self.said("tile", "x"), self.said("tile", "gone")), ([0], [False, True]))
        self.assertEqual(self.said("Hero", "teleport"), [True])

    def test_follows_what_comes_and_goes_in_the_level(self) -> None:
        self.run_game("""
            walls, coins, crate = [Rect(0, 10, 50, 5)], pygame.sprite.Group(), Bullet(30, 0)
            GrazeRecorder.record([hero, crate], lambda: [*map(Rect, walls[:1]), *walls[1:]], sensors=coins)
            flip()
            coins.add(Hero(name="coin"))
            flip()
            pygame.sprite.spritecollide(hero, coins, True)
            walls.append(Hero(70, 0, name="lift"))
            flip()
            walls[1].rect.y -= 2
            flip()
            """)
        self.assertEqual([self.said(name, "gone") for name in ("wall", "coin")], [[False], [False, True]])
        self.assertEqual((self.said("lift", "y"), self.said("Hero", "teleport")), ([0, -2], []))
        self.assertEqual([contact["b"] for contact in self.listed("contacts")], ["coin"])
        self.assertEqual(self.kinds(), [])

    def test_one_turn_of_the_loop_is_one_frame(self) -> None:
        self.run_game("""
            GrazeRecorder.record(hero)
            for step in 1, 1, 0, 0, 1:
                hero.rect.move_ip(step, 0) if step else None
                pygame.display.flip()
                pygame.display.update()
            trace = GrazeRecorder.record(hero, tick_rate=120)
            for _ in range(3):
                trace.end_frame()
                trace.end_frame()
                flip()
            trace.close()
            flip()
            """)
        self.assertEqual([line.get("tick") for line in self.lines()], [None, *range(5), None, *range(6)])

    def test_an_animation_in_which_nothing_moves_ends_no_frames(self) -> None:
        for show in "pygame.display.update()", "flip()":
            with self.subTest(show):
                self.run_game(f"""
                    def fade():
                        for _ in range(50):
                            {show}
                    GrazeRecorder.record(hero)
                    for tick in range(12):
                        if tick in (1, 2, 3, 7):
                            hero.rect.x += 2
                        if tick in (3, 7):
                            fade()
                        flip()
                    """)
                # Each fade's first picture ends the tick that it began in, and the loop then ends one more.
                self.assertEqual(self.lines()[-1]["tick"], 13)

    def test_a_later_loop_has_its_idle_frames(self) -> None:
        self.run_game("""
            GrazeRecorder.record(hero)
            pygame.display.update()
            for step in 1, 1, 0, 0, 0:
                hero.rect.move_ip(step, 0) if step else None
                flip()
            """)
        self.assertEqual(self.lines()[-1]["tick"], 5)


class Values(GameTest):
    def test_takes_vectors_sizes_getters_and_flat_points(self) -> None:
        self.run_game("""
            from types import SimpleNamespace as Own
            trace = GrazeRecorder(where=False, ignore=["finding kind=jitter"])
            trace.body("a", Own(x=1, y=2, width=3, height=4), velocity=pygame.Vector2(5, 6), wanted={"x": 7, "y": 8})
            trace.body("b", Own(rect=lambda: Rect(1, 2, 3, 4)), state="run", properties={"n": 1})
            trace.wall("c", position=Own(x=50, y=0), points=[0, 0, 9, 0, 0, 9])
            trace.wall("d", shape="spike", x=0, y=99, height=5)
            trace.end_frame()
            """)
        a, b, c, d = self.listed("bodies")
        self.assertEqual([a[key] for key in ("x", "y", "w", "h", "vx", "vy", "wanted")], [1, 2, 3, 4, 5, 6, [7, 8]])
        self.assertEqual((b["h"], b["properties"]), (4, {"n": 1, "state": "run"}))
        self.assertEqual((c["x"], c["points"], d["height"]), (50, [[0, 0], [9, 0], [0, 9]], 5))

    def test_takes_numpy(self) -> None:
        if not can_import(PYTHON, "numpy"):
            self.skipTest("NumPy is missing")
        self.run_game("""
            del sys.modules["numpy"]
            import numpy
            vars(hero).update(grounded=numpy.bool_(True), fuel=numpy.float32(0.5), vel=numpy.ones(2, "float32"))
            trace = GrazeRecorder.record(hero, velocity="per_tick")
            trace.grid(numpy.array([[0, 0], [1, 1]]), numpy.int64(10), numpy.array([1]))
            trace.body("ball", numpy.array([30, 0, 2, 2]), vx=numpy.float32(2), teleport=numpy.bool_(False))
            trace.cell("map", numpy.int64(1), numpy.int64(1), ".")
            flip()
            hero.fuel = numpy.ones(3)
            flip()
            """)
        self.assertEqual((self.said("Hero", "properties")[0], self.said("Hero", "vy")), ({"fuel": 0.5}, [1]))
        self.assertEqual((self.said("ball", "x"), self.said("ball", "vx")), ([30], [2]))

    def test_a_grid_blocks_hurts_and_changes(self) -> None:
        self.run_game("""
            trace = GrazeRecorder.record(hero)
            trace.grid([0, 3, 2, 1, 1, 9], 10, [1], one_way=2, deadly=[3], columns=3, origin=(0, 0))
            flip()
            hero.rect.move_ip(0, 4)
            hero.rect.bottom = 10
            flip()
            hero.rect.x = 5
            flip()
            hero.rect.x = 0
            flip()
            trace.cell("map", 0, 1, ".")
            hero.rect.y = 5
            flip()
            trace.grid(["", "X"], (10, 10), "X")
            flip()
            """)
        rows = [line["scene"]["layers"][0]["patches"][0]["rows"] for line in self.lines() if "scene" in line]
        self.assertEqual(rows, [[".!=", "##."], ["", "#"]])
        self.assertEqual([(contact["cell"], contact.get("normal")) for contact in self.listed("contacts")],
                         [([0, 1], [0, -1]), ([1, 0], None)])
        self.assertLessEqual({finding["run"] for finding in self.report["findings"]}, {2})

    def test_a_new_grid_keeps_walls_and_bodies(self) -> None:
        self.run_game("""
            trace = GrazeRecorder()
            trace.wall("plank", (0, 25, 10, 2))
            for tick, y in enumerate((0, 10, 10, 30)):
                trace.body("hero", (0, y, 10, 10))
                if tick in (0, 2):
                    trace.grid([[0, 0, tick + 1]], 10)
                trace.end_frame()
            """)
        self.assertEqual([(finding["kind"], finding["run"]) for finding in self.report["findings"]], [("tunnel", 2)])


class Messages(GameTest):
    def test_a_box_that_is_lost_leaves_the_trace_sound(self) -> None:
        [message] = self.output_of("""
            bodies = [hero]
            GrazeRecorder.record(bodies)
            flip()
            bodies.insert(0, Bullet(50, 0))
            hero.rect = None
            flip()
            hero.rect, bodies[0].rect.x = Rect(0, 0, 10, 10), 51
            flip()
            """).splitlines()
        self.assertIn("could not be read", message)
        self.assertEqual(audit(self.trace)["findings"], [])
        self.assertEqual(self.said("Bullet", "shape"), ["rect"])

    def test_a_misspelt_argument_is_told_of_at_once(self) -> None:
        said = self.output_of("GrazeRecorder.record(hero, wall=[]); print('next', file=sys.stderr); flip()")
        self.assertRegex(said, r"walls=\?\nnext\n$")
        self.assertEqual(self.lines()[0], {"graze_trace": 1})

    def test_each_wrong_use_gets_one_with_the_cure(self) -> None:
        cures = {
            "trace = GrazeRecorder()\nfor _ in range(2000): trace.body('hero', hero)": "Call end_frame()",
            "GrazeRecorder().end_frame()": "Call body()",
            "GrazeRecorder.record(hero)": "before the game's loop",
            "GrazeRecorder.record(); flip()": "record(bodies=[player, enemies])",
            "GrazeRecorder.record([]); flip()": "pass a function",
            "GrazeRecorder.record([hero, object(), object()]); flip(); flip()": "Give it a rect",
            "GrazeRecorder.record(lambda: nobody); flip(); flip()": "NameError",
            "GrazeRecorder.record(hero, file='no/such/folder'); flip(); flip()": "Set file=",
            "GrazeRecorder.record(hero, keep_seconds=1); flip()": "Press the save key",
            "GrazeRecorder.record(hero, keep_seconds=1, save_key='F99'); flip(); flip()": "so F9 saves",
            "GrazeRecorder.record(hero, keys={'jump': 'spcae'}); flip(); flip()": "'spcae' in keys=",
            "GrazeRecorder.record(hero).body(Bullet(), teleport=True); flip()": "Add it there",
            "for _ in 1, 2: GrazeRecorder.record(hero, hazard=[hero]); flip()": "Did you mean hazards=?",
            "GrazeRecorder(tickrate=30)": "Did you mean tick_rate=?",
            "GrazeRecorder(walls=[])": "Give it to record().",
            "GrazeRecorder.record(hero, foo=1); flip()": "The names are bodies, walls,",
            "GrazeRecorder.record(hero, velocity='per_tick'); flip()": "velocity=player.motion",
            "GrazeRecorder().grid([1, 0], 16)": "columns=",
            "GrazeRecorder().grid([[1, 0]], 16, solid=7)": "which numbers are solid",
            "GrazeRecorder(scene='a.tmx').grid([[1]], 16)": "Leave out either",
        }
        for code, cure in cures.items():
            with self.subTest(code):
                [message] = self.output_of(code).splitlines()
                self.assertIn(cure, message)


if __name__ == "__main__":
    if not PYTHON:
        print("SKIP   : Python with pygame is missing")
        sys.exit(0)
    unittest.main()
