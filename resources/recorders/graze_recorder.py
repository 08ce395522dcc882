"""Records a game for Graze, the 2D collision debugger. For Python 3.9 or later, with no dependencies. MIT licence.

    trace = GrazeRecorder(scene="level1.tmx")    # once
    trace.body("hero", hero.rect)                # each tick, for all that moves
    trace.end_frame()                            # after each tick
"""

from __future__ import annotations

import json
import os
import sys
from collections import deque
from dataclasses import dataclass, field
from typing import Any, Protocol, TextIO, Union

_ONE_FRAME_ONLY = ("teleport", "via")


class _Rect(Protocol):
    """A pygame.Rect, or any other x, y, w and h in a row."""

    def __getitem__(self, index: int, /) -> float: ...


_Place = Union[_Rect, dict[str, Any], None]


def _plain(value: Any) -> Any:
    """Vectors and rects as lists, and other kinds of number as floats."""
    return list(value) if hasattr(value, "__len__") else float(value)


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=_plain)


def _object_of(members: dict[str, str]) -> str:
    return "{" + ",".join(f"{_json(key)}:{value}" for key, value in members.items()) + "}"


def _shaped(rect: _Place, fields: dict[str, Any]) -> dict[str, Any]:
    """The fields of a rect and the others together, with the shape that their sizes imply."""
    if isinstance(rect, dict):
        fields = {**rect, **fields}
    elif rect is not None:
        fields = {**{key: rect[i] for i, key in enumerate("xywh")}, **fields}
    for key, shape in (("r", "circle"), ("points", "polygon"), ("w", "rect")):
        if key in fields:
            fields.setdefault("shape", shape)
    return fields


@dataclass
class _Frame:
    """Its values are JSON already, so that the game may go on changing its own."""

    tick: int = 0
    time: float | None = None
    bodies: dict[str, dict[str, str]] = field(default_factory=dict)
    cells: dict[tuple[str, int, int], str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)

    def line(self) -> str:
        members = {"tick": _json(self.tick)}
        if self.time is not None:
            members["time"] = _json(self.time)
        bodies = [_object_of({"id": _json(name), **fields}) for name, fields in self.bodies.items()]
        for key, items in {"bodies": bodies, "cells": list(self.cells.values()), **self.lists}.items():
            if items:
                members[key] = "[" + ",".join(items) + "]"
        return _object_of(members) + "\n"

    def absorb(self, first: _Frame) -> None:
        """Becomes whole with what lasts of the frame before, which is used up."""
        for name, fields in list(first.bodies.items()):
            for key in _ONE_FRAME_ONLY:
                fields.pop(key, None)
            if fields.get("gone") == "true" and "shape" in fields:
                del first.bodies[name]
        for name, fields in self.bodies.items():
            first.bodies.setdefault(name, {}).update(fields)
        first.cells.update(self.cells)
        self.bodies, self.cells = first.bodies, first.cells


class GrazeRecorder:
    """Writes each frame to `file` at once; "-" is standard output.

    With `keep_seconds` it keeps only the last seconds, until save() is called or, with pygame, `save_key` is pressed.
    All other arguments go into the trace's header: scene, anchor, y_up, scale, velocity, tick_rate and so on.
    """

    def __init__(self, file: str = "game.grazetrace", keep_seconds: float = 0, save_key: str = "f9",
                 **header: Any) -> None:
        self._file = file
        self._keep_seconds = keep_seconds
        self._save_key = save_key
        self._key_was_down = False
        self._header: dict[str, Any] = {"graze_trace": 1}
        self._stream: TextIO | None = None
        self._frame = _Frame()
        self._kept: deque[_Frame] = deque()  # The first is whole, and the others hold what changed.
        self._known: dict[str, dict[str, str]] = {}  # What the trace has said of each id that is in the game.
        self._last_seen: dict[str, int] = {}
        self.restart(**header)

    def body(self, name: str | int, rect: _Place = None, **fields: Any) -> None:
        """Records something that moves. It is gone from the first frame that leaves it out.

        Give a rect (x, y, w, h), or x, y and r or points; for an object of the level, x and y alone.
        Also vx, vy, angle, grounded, teleport, via, solid, and any other field of an object.
        """
        self._last_seen[str(name)] = self._frame.tick
        self._update(str(name), _shaped(rect, fields))

    def wall(self, name: str | int, rect: _Place = None, **fields: Any) -> None:
        """Records a part of the level, which stays until it is removed. It is solid unless it says solid=False."""
        self._update(str(name), {**_shaped(rect, fields), "static": True})

    def remove(self, name: str | int) -> None:
        """Takes away a wall, or an object of the level."""
        self._known.pop(str(name), None)
        self._last_seen.pop(str(name), None)
        self._frame.bodies.setdefault(str(name), {})["gone"] = "true"

    def contact(self, a: str | int, b: str | int, **fields: Any) -> None:
        """The body `a` met `b`. With normal=(x, y), the way that `a` is pushed, it is a block; else a touch."""
        self._add("contacts", {"a": a, "b": b, **fields})

    def event(self, word: str, **fields: Any) -> None:
        """A "death", "goal", "jump", "damage", or a word of your own, with fields such as a and b."""
        self._add("events", {"type": word, **fields})

    def input(self, *keys: str) -> None:
        """Those held in this tick: "left", "right", "up", "down", "jump" or your own."""
        for key in keys:
            self._add("input", key)

    def log(self, text: str) -> None:
        self._add("log", str(text))

    def mark(self, label: str, rect: _Place = None, **fields: Any) -> None:
        """Draws a shape in this frame, such as a ray: shape="polyline", points=[start, end]."""
        self._add("marks", {"label": label, "shape": "point", **_shaped(rect, fields)})

    def cell(self, layer: str, column: int, row: int, glyph: str) -> None:
        """What a cell is from now on: "." is empty and "#" a wall."""
        self._frame.cells[layer, column, row] = _json([layer, column, row, glyph])

    def end_frame(self, time: float | None = None) -> None:
        """`time` is seconds since any start, if the time step varies."""
        frame = self._frame
        for name in [name for name, tick in self._last_seen.items() if tick < frame.tick]:
            self.remove(name)
        frame.time = time
        self._frame = _Frame(frame.tick + 1)
        if not self._keep_seconds:
            self._put(frame.line())
            return
        self._kept.append(frame)
        while len(self._kept) > 1 and self._seconds_at(frame) - self._seconds_at(self._kept[0]) > self._keep_seconds:
            first = self._kept.popleft()
            self._kept[0].absorb(first)
        self._watch_key()

    def restart(self, **header: Any) -> None:
        """Begins another run, with these changes to the header. Record the walls again."""
        self._header.update(header)
        self._frame = _Frame()
        self._kept.clear()
        self._known.clear()
        self._last_seen.clear()
        if not self._keep_seconds:
            self._put(_json(self._header) + "\n")

    def save(self) -> None:
        """Writes the kept seconds over the file."""
        if self._keep_seconds:
            self._put(_json(self._header) + "\n" + "".join(frame.line() for frame in self._kept))
            self.close()

    def close(self) -> None:
        """Lets go of the file. Nothing is lost without it."""
        if self._stream is not None and self._file != "-":
            self._stream.close()
        self._stream = None

    def _seconds_at(self, frame: _Frame) -> float:
        return frame.tick / float(self._header.get("tick_rate", 60)) if frame.time is None else frame.time

    def _watch_key(self) -> None:
        pygame = sys.modules.get("pygame")
        if pygame is not None and pygame.display.get_init():
            down = bool(pygame.key.get_pressed()[pygame.key.key_code(self._save_key)])
            if down and not self._key_was_down:
                self.save()
            self._key_was_down = down

    def _update(self, name: str, fields: dict[str, Any]) -> None:
        """Writes only what has changed."""
        now = {key: _json(value) for key, value in {**fields, "gone": False}.items()}
        known = self._known.setdefault(name, {})
        if "shape" in now and now["shape"] != known.get("shape"):
            known.clear()
        for key, value in now.items():
            if value != ("false" if key in _ONE_FRAME_ONLY else known.get(key)):
                known[key] = self._frame.bodies.setdefault(name, {})[key] = value

    def _add(self, key: str, item: Any) -> None:
        self._frame.lists.setdefault(key, []).append(_json(item))

    def _put(self, text: str) -> None:
        """Flushes at once, so that a crash loses nothing."""
        if self._stream is None:
            self._stream = sys.stdout if self._file == "-" else open(self._file, "w", encoding="utf-8")
        try:
            self._stream.write(text)
            self._stream.flush()
        except BrokenPipeError:  # Graze, at the pipe's other end, was closed. The game goes on.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
