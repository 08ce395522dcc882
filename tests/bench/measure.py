"""Runs the benchmark programs, and graze-cli for its memory."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

Figures = dict[str, float]
"""A benchmark's counters, and its "cpu" and "real" time in ms."""

MILLISECONDS = {"ns": 1e-6, "us": 1e-3, "ms": 1.0, "s": 1e3}


class Unmeasured(Exception):
    """Says why a part has no figures."""


class Build:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()

    def program(self, name: str) -> Path:
        path = self.folder / "tests" / "bin" / name
        if not path.exists():
            raise Unmeasured(f"{name} is not built, for want of a library.")
        return path

    def run(self, name: str, only: str = ".") -> dict[str, Figures]:
        """By the benchmark's name, without its settings."""
        print(f"Running {name} {'' if only == '.' else only}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "figures.json"
            command = [str(self.program(name)), f"--benchmark_filter={only}", f"--benchmark_out={out}"]
            done = subprocess.run(command, cwd=self.folder.parent, capture_output=True, text=True)
            if done.returncode != 0:
                raise Unmeasured(f"{name} failed: {done.stderr.strip()}")
            entries = json.loads(out.read_text())["benchmarks"]
        results = {}
        for entry in entries:
            if entry.get("error_occurred"):
                raise Unmeasured(f"{entry['name']}: {entry['error_message']}")
            figures = {key: float(value) for key, value in entry.items() if isinstance(value, (int, float))}
            unit = MILLISECONDS[entry["time_unit"]]
            figures.update(cpu=figures["cpu_time"] * unit, real=figures["real_time"] * unit)
            results[entry["name"].split("/iterations")[0]] = figures
        return results

    def run_apart(self, name: str) -> dict[str, Figures]:
        """Gives each benchmark a process of its own, so that the peak memory is its own too."""
        listed = subprocess.check_output([self.program(name), "--benchmark_list_tests"], text=True)
        return {key: value for line in listed.split() for key, value in self.run(name, f"^{line}$").items()}

    def recorder_costs(self) -> Iterator[tuple[str, float]]:
        """The ms a frame that each recorder costs its game, by the name that its program prints."""
        root = self.folder.parent
        folder = Path("tests/bench/recorders")
        environment = {**os.environ, "NODE_PATH": str(self.folder / "phaser" / "node_modules")}
        with tempfile.TemporaryDirectory() as home:
            for command, start in (
                (["love", str(folder)], root),
                (["node", str(folder / "bench_phaser.js")], root),
                (["/usr/bin/python3", "-B", str(folder / "bench_pygame.py")], root),
                (["godot3-server", "--fixed-fps", "60", "-s", "bench.gd"], root / folder / "godot"),
            ):
                print(f"Running {' '.join(command)}", file=sys.stderr)
                done = subprocess.run(command, cwd=start, env={**environment, "XDG_DATA_HOME": home},
                                      capture_output=True, text=True)
                costs = re.findall(r"^(.+?): ([\d.]+) ms a frame", done.stdout, re.MULTILINE)
                if done.returncode != 0 or not costs:
                    raise Unmeasured(f"{command[0]} failed: {done.stderr.strip()}")
                yield from ((name, float(time)) for name, time in costs)

    def peak_of_run(self, scene: Callable[[], Iterator[str]], options: list[str]) -> float:
        """The most MB of memory that graze-cli run has."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "scene.graze"
            with path.open("w") as file:
                file.writelines(scene())  # Piece by piece, since a child's peak starts at its parent's.
            command = [str(self.folder / "bin" / "graze-cli"), "run", str(path), *options]
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        if status != 0:
            raise Unmeasured("graze-cli run failed.")
        return float(usage.ru_maxrss) * (1 if sys.platform == "darwin" else 1024) / 1e6


def bouncers() -> Iterator[str]:
    """100,000 of them, as in the even crowd."""
    columns = 317
    yield f'{{"graze": 1, "world": {{"bounds": [0, 0, {24 * columns}, {24 * columns}]}}, "objects": ['
    for index in range(100_000):
        x, y = 24 * (index % columns) + 12, 24 * (index // columns) + 12
        shape = {"shape": "circle", "r": 4} if index % 2 else {"shape": "rect", "w": 8, "h": 8}
        body = {"id": str(index), "x": x, "y": y, "motion": {"type": "bounce"}}
        yield ("," if index else "") + json.dumps(body | shape)
    yield "]}"


def cells() -> Iterator[str]:
    """4096 × 4096 of them, none empty, under a platformer."""
    dice = random.Random(1)
    hero = {"id": "hero", "shape": "rect", "x": 64, "y": -32, "w": 12, "h": 12, "motion": {"type": "platformer"}}
    yield f'{{"graze": 1, "objects": [{json.dumps(hero)}], "layers": [{{"id": "map", "patches": [{{"rows": ['
    for row in range(4096):
        yield ("," if row else "") + json.dumps("".join(dice.choices("####~=JL", k=4096)))
    yield "]}]}]}"
