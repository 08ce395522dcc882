"""The GDScript recorder, as an autoload of the game in godot/, under Godot 3."""

from __future__ import annotations

import json
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import Any

from auditing import GAMES, RECORDERS, audit, marked_line, need, play

GODOT = "godot3-server"


def bodies_at_end(frames: list[Any]) -> dict[str, Any]:
    """All that has been said of each id, with the later over the earlier."""
    bodies: dict[str, Any] = {}
    for frame in frames:
        for entry in frame.get("bodies", []):
            bodies.setdefault(entry["id"], {}).update(entry)
    return bodies


def all_of(frames: list[Any], key: str) -> list[Any]:
    return [item for frame in frames for item in frame.get(key, [])]


class GodotTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name).resolve()
        self.game = self.home / "game"
        self.trace = self.game / "game.grazetrace"
        shutil.copytree(GAMES / "godot", self.game)
        shutil.copy(RECORDERS / "graze_recorder.gd", self.game)

    def configure(self, *settings: str) -> None:
        with (self.game / "project.godot").open("a", encoding="utf-8") as project:
            project.write("\n".join(["[graze]", *settings, ""]))

    def play(self, case: str = "", *flags: str, bug: str = "0", warnings: int = 0) -> str:
        command = [GODOT, "--fixed-fps", "60", *flags, "cases.tscn" if case else "level.tscn"]
        output = play(command, self.game, CASE=case, BUG=bug, HOME=str(self.home), LANG="en_US.UTF-8")
        self.assertNotIn("ERROR", output)
        self.assertEqual(output.count("Graze: "), warnings, output)
        return output

    def lines(self) -> list[Any]:
        return [json.loads(line) for line in self.trace.read_text(encoding="utf-8").splitlines()]

    def assert_clean(self) -> None:
        self.assertEqual([finding["text"] for finding in audit(self.trace)["findings"]], [])

    def test_the_bug_is_found_at_its_line(self) -> None:
        self.play(bug="1")
        found = [(one["kind"], one["a"], one["b"], one["where"]) for one in audit(self.trace)["findings"]]
        self.assertEqual(found, [("tunnel", "Hero", "Gate", marked_line(self.game / "hero.gd", "The bug."))])

    def test_the_game_is_clean_without_it(self) -> None:
        self.play()
        self.assert_clean()
        self.assertEqual(audit(self.trace)["notes"], [])

    def test_what_the_autoload_records(self) -> None:
        self.play()
        header, *frames = self.lines()
        [layer] = header["scene"]["layers"]
        self.assertEqual((layer["id"], layer["patches"][-1]), ("Ground", {"at": [0, 6], "rows": ["#" * 21]}))
        self.assertNotIn("source_root", header)
        bodies = bodies_at_end(frames)
        hero = bodies["Hero"]
        self.assertEqual(hero["where"], marked_line(self.game / "hero.gd", "The usual move."))
        self.assertEqual((hero["w"], hero["h"], hero["vx"], hero["grounded"]), (10, 14, 0, True))
        self.assertEqual(hero["properties"], {"state": "stand", "has_bug": False})
        self.assertGreater(hero["wanted"][1], hero["y"])
        self.assertIn("via", hero)
        self.assertFalse(bodies["Coin"]["solid"])
        self.assertTrue(any(entry.get("grounded") and entry["y"] < 60 for entry in all_of(frames, "bodies")))
        self.assertEqual({(one["b"], "normal" in one) for one in all_of(frames, "contacts")},
                         {("Ground", True), ("Gate", True), ("Coin", False)})
        self.assertEqual(all_of(frames, "events"), [{"type": "entered", "a": "Hero", "b": "Coin"}])
        self.assertEqual(set(all_of(frames, "input")), {"left", "right", "jump", "dash"})

    def test_tiles_and_shapes_are_where_godot_has_them(self) -> None:
        for case, least_hit in (("tiles", 15), ("shapes", 7)):
            with self.subTest(case):
                self.play(case)
                self.assert_clean()
                self.assertGreaterEqual(len({one["b"] for one in all_of(self.lines(), "contacts")}), least_hit)
        bodies = bodies_at_end(self.lines())
        self.assertEqual(bodies["Lines"]["points"], [[-20, -20], [20, -20], [20, 20]])
        self.assertEqual(min(y for _, y in bodies["Plane"]["points"]), 0)

    def test_layers_masks_and_exceptions(self) -> None:
        self.play("filters")
        self.assert_clean()
        stopped = {id for id, body in bodies_at_end(self.lines()).items() if id.startswith("At") and body["x"] < 20}
        self.assertEqual(stopped, {"AtSolid", "AtMasking"})
        self.assertEqual(bodies_at_end(self.lines())["AtSolid"]["ignores"], ["layer_2_mask_0"])

    def test_lifts_and_frozen_bodies_are_level(self) -> None:
        self.play("roles")
        self.assert_clean()
        bodies = bodies_at_end(self.lines())
        self.assertEqual((bodies["Lift"]["static"], bodies["Lift"]["y"]), (True, -20))
        self.assertEqual((bodies["Crate"]["static"], bodies["Crate"]["gone"]), (True, True))
        self.assertGreater(bodies["Crate2"]["vy"], 0)

    def test_tiles_that_change(self) -> None:
        self.play("changing_tiles")
        self.assert_clean()
        lines = self.lines()
        self.assertEqual(all_of(lines, "cells"), [["Map", 1, 0, "."]])
        self.assertEqual({one["b"] for one in all_of(lines[:18], "contacts")}, {"Map", "Map/2,0"})
        self.assertEqual(["graze_trace" in line for line in lines].count(True), 2)

    def test_a_map_that_moves_becomes_walls(self) -> None:
        self.play("moving_tiles")
        lines = self.lines()
        self.assertEqual(["graze_trace" in line for line in lines].count(True), 2)
        self.assertEqual(bodies_at_end(lines)["Map/1,0"]["y"], 10.5)
        self.assertEqual(all_of(lines, "contacts")[-1]["b"], "Map/1,0")

    def test_where_follows_a_state_machine(self) -> None:
        self.play("states")
        self.assertEqual(bodies_at_end(self.lines())["Hero"]["where"], marked_line(self.game / "state.gd", "slide("))

    def test_ids_come_back_but_not_at_once(self) -> None:
        self.play("bullets")
        self.assert_clean()
        self.assertEqual(set(bodies_at_end(self.lines())), {"Bullet", "Bullet2"})
        self.assertEqual(audit(self.trace)["notes"], [])

    def test_a_scene_is_a_run(self) -> None:
        self.play("scene_change")
        self.assert_clean()
        lines = self.lines()
        [_, second] = [index for index, line in enumerate(lines) if "graze_trace" in line]
        self.assertEqual(set(bodies_at_end(lines[:second])), {"Hero", "own"})
        self.assertEqual(set(bodies_at_end(lines[second:])), {"Hero", "Gate", "Coin"})

    def test_calls_by_hand(self) -> None:
        self.play("by_hand", "--debug")
        self.assert_clean()
        header, *frames = self.lines()
        rows, flat = header["scene"]["layers"]
        self.assertEqual(rows["patches"], [{"at": [2, 0], "rows": ["="]}, {"at": [0, 1], "rows": ["##!"]}])
        self.assertEqual((flat["id"], flat["cell"], flat["offset"], flat["patches"][1]["at"]),
                         ("flat", [8, 4], [99, 0], [0, 1]))
        self.assertEqual(header["tolerance"], 0.25)
        bodies = bodies_at_end(frames)
        hero = bodies["hero"]
        self.assertEqual((hero["x"], hero["y"], hero["gone"], hero["properties"]), (11, 11, True, {"state": "run"}))
        self.assertEqual(hero["where"], marked_line(self.game / "cases.gd", "By hand."))
        self.assertEqual((bodies["ramp"]["gone"], bodies["Ghost"]["teleport"]), (True, True))
        self.assertEqual((frames[0]["log"], frames[0]["input"]), (['a "line"\n'], ["jump"]))
        self.assertEqual(frames[5]["cells"], [["map", 2, 0, "."]])
        self.assertEqual(frames[5]["events"], [{"type": "goal", "a": "Ghost"}])
        self.assertEqual(frames[5]["marks"][0]["points"], [[0, 0], [5, 5]])

    def test_numbers_that_are_not_finite(self) -> None:
        self.play("not_finite")
        self.assertEqual([finding["kind"] for finding in audit(self.trace)["findings"]], ["not-finite"])

    def test_kept_seconds_stand_alone(self) -> None:
        self.play("kept")
        self.assert_clean()
        _, *frames = self.lines()
        self.assertEqual([frame["tick"] for frame in frames], list(range(frames[0]["tick"], 271)))
        self.assertTrue(60 <= len(frames) <= 122, len(frames))
        first = bodies_at_end(frames[:1])
        self.assertEqual(set(first), {"Hero", "Wall"})
        self.assertEqual((round(first["Hero"]["x"]), first["Hero"]["vx"]), (16, 60))
        self.assertEqual(first["Hero"]["properties"], {"bounces": False})
        self.assertNotIn("via", first["Hero"])
        self.assertEqual(frames[0]["cells"], [["Map", 9, 9, "."]])

    def test_settings_of_the_project(self) -> None:
        self.trace = self.home / "elsewhere.grazetrace"
        self.configure(f'file="{self.trace}"', "where=false", 'ignore=["finding kind=tunnel"]')
        self.play(bug="1")
        self.assert_clean()
        self.assertEqual(self.lines()[0]["source_root"], str(self.game))
        self.assertNotIn("where", bodies_at_end(self.lines())["Hero"])

    def test_standard_output(self) -> None:
        self.configure('file="-"')
        self.trace.write_text(self.play(bug="1"), encoding="utf-8")
        self.assertEqual(len(audit(self.trace)["findings"]), 1)

    def test_a_file_that_cannot_be_written(self) -> None:
        self.configure('file="missing/game.grazetrace"')
        self.assertIn("cannot be written. Give the setting file", self.play(warnings=1))

    def test_kept_seconds_that_are_never_saved(self) -> None:
        self.assertIn("never saved. Press F9", self.play("never_saved", warnings=1))

    def test_nothing_to_record(self) -> None:
        self.assertIn("no body has been found", self.play("nothing", warnings=1))

    def test_wrong_use_is_told_once_each(self) -> None:
        output = self.play("wrong_use", warnings=7)
        for told in ('"F99" is no key', '"flie" is no setting', "where takes a value such as true", 'no action "leap"',
                     '"shapeless" needs a place and a size', "grid() takes rows", "cell() takes the id of a grid"):
            self.assertIn(told, output)
        self.assert_clean()


if __name__ == "__main__":
    need(GODOT)
    unittest.main()
