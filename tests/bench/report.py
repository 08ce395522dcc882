"""Prints the benchmarks' figures as Markdown tables, each ratio beside its aim. See scripts/bench."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from measure import Build, Figures, Unmeasured, bouncers, cells

Table = Iterator[list[str]]
"""The heading, and then the rows."""

MISSED = "**missed**"


def short(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def shown(figures: Figures, keys: Iterable[str]) -> list[str]:
    return [short(figures[key]) if key in figures else "" for key in keys]


def at_least(value: float, aim: float) -> list[str]:
    return [short(value), f"≥ {aim:g}" + ("" if value >= aim else f" {MISSED}")]


def at_most(value: float, aim: float) -> list[str]:
    return [short(value), f"≤ {aim:g}" + ("" if value <= aim else f" {MISSED}")]


def crowds(build: Build) -> Table:
    yield ["crowd", "bodies", "Graze, ms", "Chipmunk's tree", "its hash", "Box2D", "the faster ÷ Graze", "aim"]
    for name, figures in build.run("bench_crowds").items():
        _, scene, count = name.split("/")
        times = shown(figures, ("graze", "chipmunk", "chipmunk_hash", "box2d"))
        ratio = min(figures["chipmunk"], figures["chipmunk_hash"]) / figures["graze"]
        aim = {"1000": 2, "10000": 3.5, "100000": 5}[count] if scene == "even" else 1
        verdict = [short(ratio), "none"] if scene == "storm" else at_least(ratio, aim)
        yield [scene.replace("_", " "), f"{int(count):,}", *times, *verdict]


def levels(build: Build) -> Table:
    yield ["a platformer's tick", "µs", "in 64 × 64 cells", "ratio", "aim"]
    results = build.run("bench_tick")
    for name, text in (("cells", "in 4096 × 4096 cells"), ("objects", "among 100,000 still objects")):
        small, large = (results[f"platformer/{name}"][size] for size in ("small", "large"))
        yield [text, short(large), short(small), *at_most(large / small, 1.5)]


def canvas(build: Build) -> Table:
    yield ["work", "ms", "against", "ms", "ratio", "aim"]
    times = {name: figures["real"] for name, figures in build.run("bench_canvas").items()}
    own, items = times["crowdOnCanvas"], times["crowdAsItems"]
    yield ["10,000 bodies, an item each", short(items), "the canvas", short(own), *at_least(items / own, 5)]
    for stem, text in (("frameOf", "a frame"), ("strokeIn", "a stroke and its undo")):
        large = max(time for name, time in times.items() if name.startswith(f"{stem}LargeLevel"))
        small = times[f"{stem}SmallLevel"]
        yield [f"{text} in 4096 × 4096 cells, at the worst zoom", short(large), "a level that fills the view",
               short(small), *at_most(large / small, 2)]


def memory(build: Build) -> Table:
    yield ["`graze-cli run`", "peak MB", "aim"]
    yield ["100,000 bouncers, 600 ticks with `--last`", *at_most(build.peak_of_run(bouncers, ["--last"]), 250)]
    yield ["100,000 bouncers, 130 ticks, all printed", *at_most(build.peak_of_run(bouncers, ["--ticks", "130"]), 250)]
    yield ["4096 × 4096 filled cells, 600 ticks, all printed", *at_most(build.peak_of_run(cells, []), 250)]


def files(build: Build) -> Table:
    yield ["work", "ms", "times a tenth's", "aim", "MB", "times a tenth's", "aim"]
    for name, figures in build.run_apart("bench_files").items():
        work, scene = name.split("/")
        size = {"objects": "100,000 objects", "cells": "4096 × 4100 cells", "nodes": "100,000 nodes of Godot's",
                "tiles": "1,000 × 1,000 cells of Godot's", "picture": "a picture of 4096 × 4096",
                "sprite": "a sprite of 512 × 512", "caves": "1,000 × 1,000 cells, merged"}[scene]
        if scene == "sprite":  # Its aim is to answer at once.
            yield [f"{work} {size}", short(figures["large"]), "", "", short(figures["large_MB"]), "", ""]
            continue
        yield [f"{work.removesuffix('Scene')} {size}",
               short(figures["large"]), *at_most(figures["large"] / figures["small"], 12),
               short(figures["large_MB"]), *at_most(figures["large_MB"] / figures["small_MB"], 12)]


def growth(build: Build) -> Table:
    yield ["work", "ms", "against", "ms", "ratio", "aim"]
    results = build.run("bench_growth")
    for name, text, against, aim in (
        ("freshIds", "the audit of half an hour of bullets, each with a new id", "32 ids used again", 2),
        ("longerTrace", "the same", "three minutes of them", 12),
        ("pile/whole", "lint of 20,000 piled rects on whole pixels", "2,000", 12),
        ("pile/fractions", "the same at any places", "2,000", 12),
        ("stair", "the same in a staircase", "2,000", 12),
        ("star/budget", "a search beside a star of 10,000 points", "the time that it is allowed", 1.5),
        ("star/cancelled", "the same, with no limit", "the time until it is cancelled", 1.5),
    ):
        large, small = (results[name][size] for size in ("large", "small"))
        yield [text, short(large), against, short(small), *at_most(large / small, aim)]


def listed(program: str, counters: dict[str, str]) -> Callable[[Build], Table]:
    """For figures that have no aim. `counters` gives the heading of each that is shown."""
    def table(build: Build) -> Table:
        yield [f"`{program}`", "ms", *counters.values()]
        for name, figures in build.run_apart(program).items():
            yield [f"`{name}`", *shown(figures, ("cpu", *counters))]
    return table


def recorders(build: Build) -> Table:
    yield ["recorder", "ms a frame", "aim"]
    for name, time in build.recorder_costs():
        yield [name, *at_most(time, 1)]


def imports(build: Build) -> Table:
    if "GRAZE_MAP" not in os.environ:
        raise Unmeasured("Set GRAZE_MAP to the whole path of a large Tiled map.")
    yield ["reading a map and writing JSON", "ms"]
    results = build.run("bench_import")
    yield ["`graze-cli convert`", short(results["program/graze"]["real"])]
    yield ["Tiled's `--export-map`", short(results["program/tiled"]["real"])]
    yield ["Graze's reading alone", short(results["importAlone"]["cpu"])]


PARTS: dict[str, Callable[[Build], Table]] = {
    "crowds": crowds,
    "levels": levels,
    "canvas": canvas,
    "memory": memory,
    "files": files,
    "growth": growth,
    "runs": listed("bench_replay", {"peak_MB": "peak MB", "most_ticks_simulated": "most ticks simulated"}),
    "traces": listed("bench_trace", {"peak_MB": "peak MB", "times_real_time": "times real time"}),
    "recorders": recorders,
    "solver": listed("bench_solve", {"peak_MB": "peak MB", "states": "states"}),
    "import": imports,
}


def main(folder: str, *parts: str) -> int:
    if unknown := [part for part in parts if part not in PARTS]:
        print(f"There is no part {unknown[0]}. Choose from: {', '.join(PARTS)}.", file=sys.stderr)
        return 2
    failed = False
    for part in parts or PARTS:
        try:
            heading, *rows = PARTS[part](Build(Path(folder)))
            lines = ["| " + " | ".join(row) + " |" for row in [heading, *rows]]
            text = "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])
            failed = failed or MISSED in text
        except Unmeasured as reason:
            text = f"Not measured. {reason}"
            failed = failed or part != "import" or "GRAZE_MAP" in os.environ
        print(f"## {part}\n\n{text}\n", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
