"""Holds the JSON Schema of scenes against real files, and against what graze-cli (GRAZE_CLI) accepts."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Iterator

import jsonschema  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "resources/schema/scene.schema.json").read_bytes())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
SAMPLES = sorted((ROOT / "tests/samples").rglob("*.graze"))
EXAMPLES = sorted((ROOT / "resources/examples").glob("*.graze"))

SIZES: dict[str, dict[str, Any]] = {
    "rect": {"w": 4, "h": 4}, "circle": {"r": 4}, "capsule": {"w": 4, "h": 8}, "spike": {"base": 4, "height": 4},
    "polygon": {"points": [[0, 0], [4, 0], [0, 4]]}, "polyline": {"points": [[0, 0], [4, 0]]}, "point": {},
}
NEEDS: dict[str, dict[str, Any]] = {
    "orbit": {"around": "planet"}, "recycle": {"runner": "runner"}, "path": {"points": [[4, 0]]},
}
PLANET_AND_RUNNER = [
    {"id": "planet", "shape": "circle", "x": 0, "y": 0, "r": 50},
    {"id": "runner", "shape": "circle", "x": 0, "y": -54, "r": 4, "motion": {"type": "orbit", "around": "planet"}},
]


def scene(**parts: Any) -> dict[str, Any]:
    return {"graze": 1, **parts}


def one(shape: str, **fields: Any) -> dict[str, Any]:
    """A scene with an object that has only the keys that every object needs, and `fields`."""
    return scene(objects=[{"id": "a", "shape": shape, "x": 0, "y": 0, **fields}, *PLANET_AND_RUNNER])


def box(**fields: Any) -> dict[str, Any]:
    return one("rect", **{**SIZES["rect"], **fields})


BAD = [
    [], {}, scene(graze=2), scene(name=3), scene(objcts=[]), scene(objects={}), scene(objects=[{"id": "a"}]),
    scene(world={"bounds": [0, 0, 0, 8]}), scene(world={"bounds": [0, 0, 8]}), scene(world={"seed": 0.5}),
    scene(world={"edges": {"left": "soft"}}), scene(world={"edges": {"up": "open"}}),
    scene(tile_types={"ab": {}}), scene(tile_types={".": {}}), scene(tile_types={"m": {"friction": 2}}),
    scene(tile_types={"m": {"polygons": [[[0, 0], [1, 1]]]}}),
    scene(layers=[{}]), scene(layers=[{"id": "bounds"}]), scene(layers=[{"id": "a", "cell": [0, 16]}]),
    scene(layers=[{"id": "a", "patches": [{"at": [0.5, 0]}]}]), scene(layers=[{"id": "a", "patches": [{"rows": [1]}]}]),
    scene(breakpoints=[{}]), scene(takes=[{"inputs": []}]), scene(takes=[{"name": "a", "expect": "goal"}]),
    scene(source={"path": 3}), scene(source={"path": "grid.csv", "rule": []}),
    scene(source={"path": "grid.csv", "rules": ["solid"]}), scene(source={"path": "grid.csv", "overrides": {"a": 1}}),
    box(id=""), box(w=0), box(x=1e8), box(solid=1), box(health=0), box(colour="red"), box(hurtbox=[0, 0, 1]),
    box(motion={}), box(motion={"type": "fly"}), box(motion={"type": "walk", "gravity": 1}),
    box(motion={"type": "walk", "method": "best"}), box(motion={"type": "platformer", "coyote": 1.5}),
    box(motion={"type": "path"}), one("star"), one("polygon", points=[[0, 0], [1, 1]]),
]


def keys_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from keys_in(item)


class SchemaTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "grid.csv").write_text("1,0\n")

    def opens_cleanly(self, document: Any) -> bool:
        """Whether Graze reads it with neither an error nor a warning."""
        file = self.folder / "scene.graze"
        file.write_text(json.dumps(document))
        result = subprocess.run([os.environ["GRAZE_CLI"], "run", file, "--ticks", "0"], capture_output=True)
        return result.returncode == 0 and not result.stderr

    def test_it_is_a_schema(self) -> None:
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_the_examples_and_the_frozen_samples_pass(self) -> None:
        self.assertTrue(EXAMPLES and SAMPLES)
        for file in EXAMPLES + SAMPLES:
            with self.subTest(file=file.name):
                VALIDATOR.validate(json.loads(file.read_bytes()))

    def test_the_frozen_samples_have_every_key(self) -> None:
        parts = [SCHEMA, *SCHEMA["definitions"].values()]
        known = {key for part in parts for key in part.get("properties", {})} - {"$schema"}
        used = {key for file in SAMPLES for key in keys_in(json.loads(file.read_bytes()))}
        self.assertEqual(known - used, set())

    def test_bad_scenes_fail_as_they_do_in_graze(self) -> None:
        for good in (box(), box(motion=None), scene(source={"path": "grid.csv"}), scene(source=["notes"])):
            self.assertTrue(VALIDATOR.is_valid(good) and self.opens_cleanly(good), good)
        for document in BAD:
            with self.subTest(document=document):
                self.assertFalse(VALIDATOR.is_valid(document))
                self.assertFalse(self.opens_cleanly(document))

    def test_it_agrees_with_graze_on_each_shape_with_each_size_and_motion(self) -> None:
        self.assertEqual(list(SIZES), SCHEMA["definitions"]["object"]["properties"]["shape"]["enum"])
        motions = SCHEMA["definitions"]["motion"]["properties"]["type"]["enum"]
        for shape, own in SIZES.items():
            documents = [one(shape, **size) for size in SIZES.values()]
            documents += [one(shape, **{**size, **own}) for size in SIZES.values()]
            documents += [one(shape, **own, motion={"type": kind, **NEEDS.get(kind, {})}) for kind in motions]
            for document in documents:
                with self.subTest(object=document["objects"][0]):
                    self.assertEqual(VALIDATOR.is_valid(document), self.opens_cleanly(document))


if __name__ == "__main__":
    unittest.main()
