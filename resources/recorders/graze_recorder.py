"""Records a game for Graze, the 2D collision debugger. For Python 3.9 or later, with no dependencies. MIT licence.

With pygame it takes one line, before the game's loop:

    GrazeRecorder.record(bodies=[player, enemies], walls=tiles, hazards=spikes)

In any other game:

    trace = GrazeRecorder(scene="level1.tmx")    # once
    trace.body("hero", hero.rect)                # each tick, for all that moves
    trace.end_frame()                            # after each tick
"""

from __future__ import annotations

import atexit
import contextlib
import difflib
import dis
import enum
import functools
import itertools
import json
import math
import operator
import os
import sys
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import FrameType, FunctionType
from typing import IO, Any, Optional

_Fields = dict[str, Any]
_Point = tuple[float, float]
_Box = tuple[float, float, float, float]  # x, y, w, h
_Move = tuple[float, float, float, float, str, Optional[str]]  # The box after a write, what was written, and the line.

_ONE_FRAME_ONLY = frozenset(("teleport", "via", "where", "wanted"))
_BODY_KEYS = frozenset("""
    x y vx vy angle health grounded teleport via where wanted gone static shape w h r base height points motion solid
    one_way deadly damage goal opens needs leads_to climbable speed_factor friction spring conveyor checkpoint pickup
    crumble stomp hurtbox marker tags ignores color visible locked imported properties""".split())
_HEADER_KEYS = ("graze_trace", "scene", "level", "rules", "anchor", "y_up", "scale", "angle_unit", "velocity",
                "tick_rate", "tolerance", "ignore", "source_root")
_OWN_SETTINGS = ("file", "keep_seconds", "save_key", "where")
_RECORD_ARGUMENTS = ("bodies", "walls", "hazards", "one_way", "sensors", "box", "keys")
_NUMBERS = (int, float)
_SCALARS = frozenset((int, float, str, bool, type(None)))
_UNSAID = object()

_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


# The game's values

def _plain(value: Any, depth: int = 8) -> Any:
    """A copy that JSON can hold, so that the game may go on changing its own. `depth` ends a cycle."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if hasattr(value, "tolist"):  # NumPy
        return _plain(value.tolist(), depth - 1)
    if isinstance(value, str) or depth <= 0:
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item, depth - 1) for key, item in value.items()}
    if hasattr(value, "__len__") and (hasattr(value, "__iter__") or hasattr(value, "__getitem__")):
        return [_plain(item, depth - 1) for item in value]
    if hasattr(value, "x") and hasattr(value, "y"):
        return [_plain(_got(value.x), depth - 1), _plain(_got(value.y), depth - 1)]
    return float(value) if hasattr(value, "__float__") else str(value)


def _got(value: Any) -> Any:
    return value() if callable(value) else value


def _pair(vector: Any) -> Any:
    vector = _plain(vector)
    return [vector.get("x"), vector.get("y")] if isinstance(vector, dict) else vector


def _pairs(points: Any) -> list[Any]:
    items = [_pair(point) for point in points]
    return items if not items or isinstance(items[0], list) else [items[i:i + 2] for i in range(0, len(items), 2)]


_READERS: dict[str, Callable[[Any], Any]] = {"points": _pairs, "via": _pairs, "wanted": _pair, "normal": _pair,
                                             "point": _pair, "offset": _pair}
_SYNONYMS = {"width": ("w",), "height": ("h",), "radius": ("r",), "position": ("x", "y"), "velocity": ("vx", "vy")}
_SYNONYM_NAMES = frozenset(_SYNONYMS)


def _copied(fields: _Fields) -> _Fields:
    if _SCALARS.issuperset(map(type, fields.values())):
        return fields
    return {key: value if type(value) in _SCALARS else _READERS.get(key, _plain)(_got(value))
            for key, value in fields.items()}


def _fields_of(place: Any) -> _Fields:
    """Of a dict, an object with x, y and a size, a sprite, a getter of any of these, or x, y, w and h in a row."""
    if hasattr(place, "w") and hasattr(place, "x"):
        return {"x": place.x, "y": place.y, "w": place.w, "h": place.h}
    if isinstance(place, Mapping):
        return dict(place)
    if hasattr(place, "rect") or callable(place):
        return _fields_of(_got(getattr(place, "rect", place)))
    if hasattr(place, "x"):
        return {key: getattr(place, key) for key in ("x", "y", "width", "height", "r", "radius") if hasattr(place, key)}
    return dict(zip("xywh", place))


def _shaped(place: Any, fields: _Fields) -> _Fields:
    """The fields of a place and the others together, under the format's names, with the shape that they imply."""
    fields = _copied(fields if place is None else {**_fields_of(place), **fields})
    for name in _SYNONYM_NAMES.intersection(fields):
        keys = _SYNONYMS[name]
        values = [fields[name]] if len(keys) == 1 else _pair(fields[name])
        of_spike = name == "height" and "w" not in fields and "width" not in fields
        if isinstance(values, list) and not of_spike and keys[0] not in fields:
            del fields[name]
            fields.update(zip(keys, values))
    for key, shape in (("r", "circle"), ("points", "polygon"), ("w", "rect")):
        if key in fields:
            fields.setdefault("shape", shape)
    return fields


def _with_properties(fields: _Fields) -> _Fields:
    if not _BODY_KEYS.issuperset(fields):
        own = fields["properties"] = fields.get("properties") or {}
        for key in [key for key in fields if key not in _BODY_KEYS and key.lower() not in _BODY_KEYS]:
            own[key] = fields.pop(key)
    return fields


# The game's lines

class _Lines(dict[int, str]):
    """The names of one file's lines, such as "player.py:212"."""

    def __init__(self, path: str) -> None:
        super().__init__()
        self._path = path

    def __missing__(self, number: int) -> str:
        return self.setdefault(number, f"{self._path}:{number}")


class _Sources(dict[str, Optional[_Lines]]):
    """The lines of each file of code, or None if it is not the game's. Paths start at `root`."""

    def __init__(self, root: str) -> None:
        super().__init__()
        self.root = root

    def __missing__(self, file: str) -> _Lines | None:
        path = os.path.abspath(file)
        foreign = (file.startswith("<") or path == os.path.abspath(__file__)
                   or path.startswith(os.path.dirname(os.__file__) + os.sep)
                   or any(part.endswith("-packages") and part not in self.root for part in path.split(os.sep)))
        try:
            path = os.path.relpath(path, self.root)
        except ValueError:  # It is on another drive.
            pass
        self[file] = None if foreign else _Lines(path.replace(os.sep, "/"))
        return self[file]

    def line_of(self, frame: FrameType | None) -> str | None:
        """The game's innermost line at or above `frame`."""
        while frame is not None:
            lines = self[frame.f_code.co_filename]
            if lines is not None:
                return lines[frame.f_lineno]
            frame = frame.f_back
        return None


def _game_folder() -> str:
    script: str = getattr(sys.modules.get("__main__"), "__file__", None) or ""
    is_own = script and "-packages" not in script and not script.startswith(os.path.dirname(os.__file__) + os.sep)
    return os.path.dirname(os.path.abspath(script)) if is_own else os.getcwd()


# The trace

@dataclass
class _Frame:
    tick: int = 0
    time: float | None = None
    bodies: dict[str, _Fields] = field(default_factory=dict)
    cells: dict[tuple[str, int, int], str] = field(default_factory=dict)
    lists: dict[str, list[Any]] = field(default_factory=dict)

    def entry(self, name: str) -> _Fields:
        return self.bodies.setdefault(name, {"id": name})

    def line(self) -> str:
        members: _Fields = {"tick": self.tick} if self.time is None else {"tick": self.tick, "time": self.time}
        cells = [[*cell, glyph] for cell, glyph in self.cells.items()]
        for key, items in {"bodies": list(self.bodies.values()), "cells": cells, **self.lists}.items():
            if items:
                members[key] = items
        return _json(members) + "\n"

    def absorb(self, first: _Frame, names: Iterable[str]) -> None:
        """Becomes whole with what lasts of the frame before, which is used up. `names` are those that it changed."""
        for name in names:
            fields = first.bodies[name]
            for key in _ONE_FRAME_ONLY:
                fields.pop(key, None)
            if fields.get("gone") and "shape" in fields:
                del first.bodies[name]
        for name, fields in self.bodies.items():
            first.bodies.setdefault(name, fields).update(fields)
        first.cells.update(self.cells)
        self.bodies, self.cells = first.bodies, first.cells


@dataclass
class _Grid:
    name: str
    size: list[float]
    origin: list[float]
    rows: list[str]
    changes: dict[tuple[int, int], str] = field(default_factory=dict)

    def layer(self, scale: float, y_up: bool) -> _Fields:
        """Graze converts the game's units in frames, but never in a level."""
        x, y = self.origin
        return {"id": self.name, "cell": [side * scale for side in self.size],
                "offset": [x * scale, (0 - y if y_up else y) * scale], "patches": [{"rows": self.rows}]}

    def cells_in(self, box: _Box, glyphs: str) -> Iterator[tuple[list[int], _Box]]:
        """The column and row, and the box, of each such cell that `box` overlaps."""
        (w, h), (left, top) = self.size, self.origin
        x, y = box[0] - left, box[1] - top
        for row in range(max(0, int(y // h)), min(len(self.rows), -int(-(y + box[3]) // h))):
            for column in range(max(0, int(x // w)), min(len(self.rows[row]), -int(-(x + box[2]) // w))):
                if self.changes.get((column, row), self.rows[row][column]) in glyphs:
                    yield [column, row], (left + column * w, top + row * h, w, h)


_DEADLY_TILE = {"!": {"name": "deadly", "solid": False, "deadly": True}}


def _test_of(numbers: Any) -> Callable[[Any], Any]:
    """From a test, a collection of numbers, or one number."""
    if callable(numbers):
        return numbers  # type: ignore[no-any-return]
    listed = _plain(numbers)
    return set(listed if isinstance(listed, (list, str)) else [listed]).__contains__


def _is_filled(number: Any) -> bool:
    return number not in " .0" if isinstance(number, str) else bool(number) and number > 0


def _rows_of(numbers: Any, columns: int | None) -> list[Any]:
    items = list(numbers.tolist() if hasattr(numbers, "tolist") else numbers)
    if columns:
        return [items[start:start + columns] for start in range(0, len(items), columns)]
    return items if all(hasattr(row, "__len__") for row in items) else []


def _key_code(pygame: Any, name: str | int) -> int | None:
    """Of a name such as "F9", "space" or "left shift" in any letter case, or of a constant such as pygame.K_F9."""
    if isinstance(name, int):
        return name
    try:
        code = getattr(pygame, "K_" + name.upper(), None) or getattr(pygame, "K_" + name.lower(), None)
        return int(code or pygame.key.key_code(name.lower())) or None
    except (ValueError, AttributeError, NotImplementedError):
        return None


def _take_unknown(settings: _Fields, own: Container[str] = ()) -> list[str]:
    """Takes out what is neither the header's nor `own`, and returns a message for each."""
    unknown = [name for name in settings if name not in own and name.lower() not in _HEADER_KEYS]
    for name in unknown:
        del settings[name]
    return [f"{name}= is no setting here, and is left out. {_cure_for(name)}" for name in unknown]


def _cure_for(name: str) -> str:
    if name in _OWN_SETTINGS + _RECORD_ARGUMENTS:
        return "Give it to record()" + (" or GrazeRecorder()." if name in _OWN_SETTINGS else ".")
    names = _RECORD_ARGUMENTS + _OWN_SETTINGS + _HEADER_KEYS[1:]
    meant = difflib.get_close_matches(name.lower(), names, 1)
    return f"Did you mean {meant[0]}=?" if meant else f"The names are {', '.join(names)}."


class GrazeRecorder:
    """Writes each frame to `file` at once; "-" is standard output.

    With `keep_seconds` it keeps only the last seconds, until save() is called or, with pygame, `save_key` is pressed.
    With `where`, each body and contact names the game's line that it comes from.
    All other arguments go into the trace's header: scene, anchor, y_up, scale, velocity, tick_rate, ignore and so on.
    """

    def __init__(self, file: str | os.PathLike[str] = "game.grazetrace", keep_seconds: float = 0,
                 save_key: str | int = "f9", *, where: bool = True, **header: Any) -> None:
        self._file = os.fspath(file) if file == "-" else os.path.abspath(file)
        self._keep_seconds = keep_seconds
        self._save_key = save_key
        self._key_was_down = False
        self._where = where
        self._header: _Fields = {"graze_trace": 1}
        self._sources = _Sources(self._root_of(header.get("source_root")))
        self._stream: IO[str] | None = None
        self._engine: _Pygame | None = None
        self._grids: dict[str, _Grid] = {}
        self._frame = _Frame()
        self._kept: deque[tuple[_Frame, list[str]]] = deque()  # The first is whole. Each has the ids that it changed.
        self._known: dict[str, _Fields] = {}  # What the trace has said of each id that is in the game.
        self._last_seen: dict[str, int] = {}
        self._repeats = 0  # How often a body was given again in this frame.
        self._warned: set[str] = set()
        self._has_ended_frame = self._has_body = self._has_written = self._has_velocity = False
        self.restart(**header)
        atexit.register(self._say_what_is_missing)

    @classmethod
    def record(cls, bodies: Any = (), walls: Any = (), hazards: Any = (), *, one_way: Any = (), sensors: Any = (),
               box: str | None = None, keys: Mapping[str, Any] | None = None, **settings: Any) -> GrazeRecorder:
        """Records a pygame game from now on, with a frame at each pygame.display.flip() or update().

        Each of the five kinds is a sprite, a Rect, a group, a list of any of these, or a function that returns one, as
        in walls=lambda: level.tiles. The first of `bodies` is the player. `box` names the attribute with the collision
        box, if that is not `hitbox` or `rect`. `keys` changes the keys of an input, as in {"jump": ["z", "up"]}.
        All other settings are the constructor's. To call it again for the same file begins another run.
        """
        mistakes = _take_unknown(settings, _OWN_SETTINGS)
        recorder = cls(**settings)
        former = _Pygame.current
        if former is not None:
            former.recorder._hand_over(recorder)
        for mistake in mistakes:  # Only now does it know what its forerunner has said.
            recorder._warn(mistake)
        pygame = sys.modules.get("pygame")
        if pygame is None:
            recorder._warn("record() found no pygame. Import pygame first, or call body() and end_frame() yourself.")
        elif bodies == ():
            recorder._warn("record() was given no bodies. Pass what moves, as in record(bodies=[player, enemies]).")
        else:
            level = {"wall": walls, "one_way": one_way, "hazard": hazards, "sensor": sensors}
            recorder._engine = _Pygame(recorder, pygame, bodies, level, box, keys or {})
        return recorder

    def body(self, name: Any, rect: Any = None, **fields: Any) -> None:
        """Records something that moves. It is gone from the first frame that leaves it out.

        Give a rect (x, y, w, h), or x, y and r or points; for an object of the level, x and y alone.
        Also vx, vy, angle, grounded, teleport, via, wanted, solid, and any other field of an object. Other keys go
        into its properties. After record(), this adds to a sprite's frame: body(player, teleport=True).
        """
        fields = _with_properties(_shaped(rect, fields))
        if self._engine is not None:
            self._has_velocity = self._has_velocity or "vx" in fields or "vy" in fields
            if self._engine.amend(name, fields):
                return
        name = str(name)
        if self._last_seen.get(name) == self._frame.tick:
            self._count_repeat()
        self._last_seen[name] = self._frame.tick
        self._has_body = True
        self._update(name, self._placed(fields))

    def wall(self, name: Any, rect: Any = None, **fields: Any) -> None:
        """Records a part of the level, which stays until it is removed. It is solid unless it says solid=False."""
        self._update(self._id_of(name), {**_with_properties(_shaped(rect, fields)), "static": True})

    def grid(self, numbers: Any, cell_size: Any, solid: Any = _is_filled, *, one_way: Any = (), deadly: Any = (),
             columns: int | None = None, origin: Any = (0, 0), id: str = "map") -> None:
        """Records a level that is rows of numbers or letters, or one flat list with `columns`, as the layer `id`.

        `solid`, `one_way` and `deadly` are each some numbers, or a test of one; by default all above 0 are solid.
        `origin` is the top left. After the first frame, this begins another run.
        """
        rows, size = _rows_of(numbers, columns), _pair(cell_size)
        size = size if isinstance(size, list) else [size, size]
        if not isinstance(self._header.get("scene", {}), dict):
            self._warn("grid() cannot add to a level file. Leave out either grid() or the setting scene.")
        elif not rows or not all(_is_number(side) and side > 0 for side in size):
            self._warn("grid() needs rows, or a flat list and columns=, and a cell's size, as in grid(rows, 16).")
        else:
            tests = [("!", _test_of(deadly)), ("=", _test_of(one_way)), ("#", _test_of(solid))]
            glyph_of = functools.cache(lambda number: next((glyph for glyph, test in tests if test(number)), "."))
            grid = _Grid(id, size, _pair(origin), ["".join(map(glyph_of, row)) for row in rows])
            if all(set(row) <= {"."} for row in grid.rows):
                self._warn(f"grid() found only empty cells for {id!r}. Say which numbers are solid, as solid=[1, 2].")
            self._grids[id] = grid
            if self._frame.tick > 0:
                self._carry_into_new_run()

    def remove(self, name: Any) -> None:
        """Takes away a wall, or an object of the level."""
        name = self._id_of(name)
        self._known.pop(name, None)
        self._last_seen.pop(name, None)
        self._frame.entry(name)["gone"] = True

    def contact(self, a: Any, b: Any, **fields: Any) -> None:
        """The body `a` met `b`. With normal=(x, y), the way that `a` is pushed, it is a block; else a touch."""
        self._add("contacts", self._placed({"a": self._id_of(a), "b": self._id_of(b), **_copied(fields)}))

    def event(self, word: str, **fields: Any) -> None:
        """A "death", "goal", "jump", "damage", or a word of your own, with fields such as a and b."""
        names = {key: self._id_of(fields.pop(key)) for key in "ab" if key in fields}
        self._add("events", {"type": word, **names, **_copied(fields)})

    def input(self, *keys: str) -> None:
        """Those held in this tick: "left", "right", "up", "down", "jump" or your own."""
        for key in keys:
            self._add("input", _plain(key))

    def log(self, text: str) -> None:
        self._add("log", str(text))

    def mark(self, label: str, rect: Any = None, **fields: Any) -> None:
        """Draws a shape in this frame, such as a ray: shape="polyline", points=[start, end]."""
        self._add("marks", {"label": str(label), "shape": "point", **_shaped(rect, fields)})

    def cell(self, layer: str, column: int, row: int, glyph: str) -> None:
        """What a cell is from now on: "." is empty and "#" a wall. In a grid(), "=" is one-way and "!" deadly."""
        column, row = _plain(column), _plain(row)
        self._frame.cells[layer, column, row] = glyph
        if layer in self._grids:
            self._grids[layer].changes[column, row] = glyph or "."

    def end_frame(self, time: float | None = None) -> None:
        """`time` is seconds since any start, if the time step varies. After record(), it replaces the display's."""
        if self._engine is None:
            self._end_frame(_plain(time))
        else:
            self._engine.end_frame_by_hand(_plain(time))

    def restart(self, **header: Any) -> None:
        """Begins another run, with these changes to the header. Record the walls again."""
        for mistake in _take_unknown(header):
            self._warn(mistake)
        self._header.update(_plain(header, depth=64))
        if "scene" in header:
            self._grids.clear()
        for grid in self._grids.values():
            grid.changes.clear()
        self._frame = _Frame()
        self._kept.clear()
        self._known.clear()
        self._last_seen.clear()
        if self._engine is not None:
            self._engine.forget()

    def save(self) -> None:
        """Writes the kept seconds over the file."""
        if self._keep_seconds:
            self._put(self._header_line() + "".join(frame.line() for frame, _ in self._kept))
            self._close_file()

    def close(self) -> None:
        """Lets go of the file, and ends what record() began. Nothing is lost without it."""
        if self._engine is not None:
            self._engine.stop()
            self._engine = None
        self._close_file()

    def _close_file(self) -> None:
        if self._stream is not None and self._file != "-":
            self._stream.close()
        self._stream = None

    def _hand_over(self, successor: GrazeRecorder) -> None:
        if successor._file == self._file:
            successor._has_written, successor._has_body = self._has_written, self._has_body
            successor._has_ended_frame, successor._warned = self._has_ended_frame, self._warned
            atexit.unregister(self._say_what_is_missing)
        self.close()

    def _carry_into_new_run(self) -> None:
        """A header cannot change within a run."""
        frame = self._frame
        self._last_seen = {name: tick - frame.tick for name, tick in self._last_seen.items()}
        frame.tick = 0
        frame.bodies = {name: {**known, **frame.entry(name)} for name, known in self._known.items()}
        frame.cells = {(name, *cell): glyph for name, grid in self._grids.items()
                       for cell, glyph in grid.changes.items()}
        self._kept.clear()
        if self._engine is not None:
            self._engine.forget()

    def _end_frame(self, seconds: float | None) -> None:
        frame = self._frame
        for name in [name for name, tick in self._last_seen.items() if tick < frame.tick]:
            self.remove(name)
        frame.time = seconds
        self._frame = _Frame(frame.tick + 1)
        self._repeats = 0
        self._has_ended_frame = True
        if not self._keep_seconds:
            self._put((self._header_line() if frame.tick == 0 else "") + frame.line())
            return
        self._kept.append((frame, list(frame.bodies)))
        now = self._seconds_at(frame)
        while len(self._kept) > 1 and now - self._seconds_at(self._kept[0][0]) > self._keep_seconds:
            first, names = self._kept.popleft()
            self._kept[0][0].absorb(first, names)
        self._watch_key()

    def _root_of(self, given: Any) -> str:
        return _game_folder() if given is None else os.path.abspath(os.path.join(os.path.dirname(self._file), given))

    def _header_line(self) -> str:
        header = dict(self._header)
        if self._where and self._sources.root != os.path.dirname(self._file):
            header.setdefault("source_root", self._sources.root)
        if self._grids:
            scene = header.get("scene", {})
            layers = [grid.layer(header.get("scale", 1), header.get("y_up", False)) for grid in self._grids.values()]
            header["scene"] = {"graze": 1, **scene, "tile_types": {**_DEADLY_TILE, **scene.get("tile_types", {})},
                               "layers": scene.get("layers", []) + layers}
        return _json(header) + "\n"

    def _seconds_at(self, frame: _Frame) -> float:
        return frame.tick / float(self._header.get("tick_rate", 60)) if frame.time is None else frame.time

    def _watch_key(self) -> None:
        pygame = sys.modules.get("pygame")
        if pygame is None or not pygame.display.get_init():
            return
        code = _key_code(pygame, self._save_key)
        if code is None:
            self._warn(f'save_key {self._save_key!r} is no key, so F9 saves. Use a name such as "f5" or "s".')
            self._save_key = code = pygame.K_F9
        down = bool(pygame.key.get_pressed()[code])
        if down and not self._key_was_down:
            self.save()
        self._key_was_down = down

    def _id_of(self, name: Any) -> str:
        return str(name) if self._engine is None or isinstance(name, (str, int)) else self._engine.id_of(name)

    def _placed(self, fields: _Fields) -> _Fields:
        if self._where and "where" not in fields:
            fields["where"] = self._sources.line_of(sys._getframe(2))
        if not fields.get("where"):
            fields.pop("where", None)
        return fields

    def _update(self, name: str, fields: _Fields) -> None:
        """Writes only what has changed."""
        known = self._known.setdefault(name, {})
        if "shape" in fields and fields["shape"] != known.get("shape"):
            known.clear()
        fields["gone"] = False
        changed = {key: value for key, value in fields.items() if known.get(key, _UNSAID) != value}
        known.update(changed)
        for key in _ONE_FRAME_ONLY.intersection(changed):
            if not known.pop(key):
                del changed[key]
        if changed:
            self._frame.entry(name).update(changed)

    def _add(self, key: str, item: Any) -> None:
        self._frame.lists.setdefault(key, []).append(item)

    def _put(self, text: str) -> None:
        """Flushes at once, so that a crash loses nothing."""
        try:
            if self._stream is None:
                mode = "a" if self._has_written and not self._keep_seconds else "w"
                self._stream = sys.stdout if self._file == "-" else open(self._file, mode, encoding="utf-8")
            self._has_written = True
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            if not isinstance(error, BrokenPipeError):  # Else Graze, at the pipe's other end, was closed.
                self._warn(f"cannot write {self._file}: {error.strerror}. Set file= to a place that can be written.")
            if self._stream is not None:  # What is left in its buffer must not fail again when it is closed.
                nowhere = os.open(os.devnull, os.O_WRONLY)
                os.dup2(nowhere, self._stream.fileno())
                os.close(nowhere)

    def _warn(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            print("graze_recorder: " + text, file=sys.stderr)

    def _count_repeat(self) -> None:
        self._repeats += 1
        if self._repeats == 600 * len(self._last_seen):  # Ten seconds' worth.
            self._warn(_NO_FRAME)

    def _say_what_is_missing(self) -> None:
        if self._warned:
            return
        if not self._has_ended_frame:
            self._warn(_NO_FRAME if self._engine is None else _NO_FLIP)
        elif not self._has_body:
            self._warn("no body was recorded. " + ("Call body() in each tick." if self._engine is None else _NO_BODY))
        elif not self._has_written:
            self._warn("the kept seconds were never saved. Press the save key or call save(), or drop keep_seconds.")
        elif "velocity" in self._header and self._engine and not (self._has_velocity or self._engine.has_velocity()):
            self._warn(_NO_VELOCITY)


_NO_FRAME = "no frame is being written. Call end_frame() after each tick."
_NO_FLIP = ("no frame was written, since pygame.display.flip() and update() were not called by those names after "
            "record(). Call record() before the game's loop, or call end_frame() on what it returns after each tick.")
_NO_BODY = "The groups in bodies= stayed empty. If the game makes new ones, pass a function: bodies=lambda: [player]."
_UNSEEN = ("writes to {} cannot be seen, so their lines and blocks are missing. Make it a plain pygame.Rect that "
           "nothing else holds, as in self.rect = pygame.Rect(box), or pass where=False.")
_SEEN_LATE = ("a new {} was seen only at the frame's end, so lines and blocks of that tick are missing. Assign it in "
              "one step, in a method of the sprite, as in self.rect = pygame.Rect(box).")
_NO_VELOCITY = ("velocity= is set, but no body has a field such as vx and vy, or vel with x and y. Give it in each "
                "tick, as in trace.body(player, velocity=player.motion).")


# pygame: the game's things

_BOX_NAMES = ("hitbox", "hit_box", "hit_rect", "hitbox_rect", "collision_rect", "rect", "get_rect")
_PLAIN_BOXES = (("x", "y", "w", "h"), ("x", "y", "width", "height"))
_VELOCITY_NAMES = (("vx", "vy"), ("vel_x", "vel_y"), ("velx", "vely"), ("velocity_x", "velocity_y"), ("x_vel", "y_vel"),
                   ("xvel", "yvel"), ("x_velocity", "y_velocity"), ("change_x", "change_y"), ("speed_x", "speed_y"),
                   ("speedx", "speedy"), ("x_speed", "y_speed"), ("dx", "dy"), ("velocity",), ("vel",), ("speed",))
_GROUNDED_NAMES = ("grounded", "is_grounded", "isGrounded", "on_ground", "is_on_ground", "onGround", "onground",
                   "on_floor", "is_on_floor")
_AIRBORNE_NAMES = ("in_air", "is_in_air", "airborne")
_KEYS = {"left": ("left", "a"), "right": ("right", "d"), "up": ("up", "w"), "down": ("down", "s"), "jump": ("space",)}
_ROLES: dict[str, _Fields] = {  # A thing that is given twice takes the first.
    "one_way": {"one_way": True}, "wall": {}, "hazard": {"solid": False, "deadly": True, "tags": ["hazards"]},
    "sensor": {"solid": False}}
_SOLID_ROLES = ("wall", "one_way")
_BODY_ROLES: dict[str, _Fields] = {"body player": {}, "body": {"ignores": ["hazards", "deadly"]},
                                   "body hazard": {"deadly": True, "tags": ["hazards"]}}
_SNAPS = frozenset(("left", "right", "top", "bottom", "clamp_ip"))  # How games put a box against something.
_NO_BOX = (AttributeError, KeyError, TypeError, ValueError)  # From reading a box that the game has put aside.
_MOST_PROPERTIES = 16
_MOST_MOVES = 256  # Of one body in one frame.
_PROBE = 2  # px; a game feels for the ground by moving that far and back.
_FLUSH = 0.01  # px; an FRect has only 32 bits.

# PyPy counts no references. NaN equals no count, so no Rect is swapped there.
_references_to: Callable[[Any], float] = getattr(sys, "getrefcount", lambda value: math.nan)


def _is_number(value: Any) -> bool:
    return type(value) not in (str, bool) and hasattr(value, "__float__") and getattr(value, "ndim", 0) == 0


def _is_box(value: Any) -> bool:
    return hasattr(value, "colliderect") or (isinstance(value, (tuple, list)) and len(value) == 4
                                             and all(map(_is_number, value)))


def _is_property(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) <= 80
    return type(value) in _SCALARS or isinstance(value, enum.Enum) or _is_number(value)


def _values_of(item: Any) -> Mapping[str, Any]:
    """Its own fields. Properties are left alone, since a game's may move things to test them."""
    if isinstance(item, Mapping):
        return item
    if hasattr(item, "__dict__"):
        values: _Fields = vars(item)
        return values
    slots = [name for kind in type(item).__mro__ for name in vars(kind).get("__slots__", ())]
    return {name: getattr(item, name) for name in slots if hasattr(item, name)}


def _reader_of(item: Any, names: Sequence[str]) -> tuple[Callable[[], Any], Sequence[str]] | None:
    """A function that gives the box of `item`, and the attributes that hold it. None if it is no thing with a box."""
    if _is_box(item):
        return (lambda: item), ()
    if isinstance(item, (tuple, list)):  # Such as (image, rect).
        inner = [part for part in item[:3] if hasattr(part, "colliderect")]
        is_record = len(inner) == 1 and len(item) <= 3 and any(hasattr(p, "blit") or type(p) in _SCALARS for p in item)
        return _reader_of(inner[0], names) if is_record else None
    is_dict = isinstance(item, Mapping)
    get: Any = item.get if is_dict else functools.partial(getattr, item)
    for name in names:
        value = get(name, None)
        if _is_box(value):
            return functools.partial(get, name), (() if is_dict else (name,))
        if callable(value) and not hasattr(item, "blit") and _takes_nothing(value) and _is_box(value()):
            return value, ()
    for four in _PLAIN_BOXES:
        if all(_is_number(get(name, None)) for name in four):
            getter: Any = operator.itemgetter(*four) if is_dict else operator.attrgetter(*four)
            return functools.partial(getter, item), (() if is_dict else four)
    return None


def _takes_nothing(method: Any) -> bool:
    code = getattr(method, "__code__", None)
    return code is not None and code.co_argcount - len(method.__defaults__ or ()) <= hasattr(method, "__self__")


def _box_of(box: Any) -> _Box:
    if hasattr(box, "colliderect"):
        return box.x, box.y, box.w, box.h
    x, y, w, h = box if _SCALARS.issuperset(map(type, box)) else _plain(box)
    return x, y, w, h


def _overlap(a: _Box, b: _Box) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def _was_pushed_out(box: _Box, dx: float, dy: float, solid: _Box) -> bool:
    """Whether `box` lies against the face of `solid` that it came out of, by a move along one axis."""
    (x, y, w, h), (left, top, width, height) = box, solid
    if dy:
        gap = y - top - height if dy > 0 else top - y - h
        return -_FLUSH < gap < _FLUSH and x < left + width and left < x + w and abs(dy) < h + height
    gap = x - left - width if dx > 0 else left - x - w
    return -_FLUSH < gap < _FLUSH and y < top + height and top < y + h and abs(dx) < w + width


def _is_on_way(place: _Point, start: _Box, end: _Box) -> bool:
    """Whether a trace shows a body there: along x and then y, or along y and then x."""
    return any(place[axis] in (start[axis], end[axis])
               and (place[1 - axis] - start[1 - axis]) * (place[1 - axis] - end[1 - axis]) <= 0 for axis in (0, 1))


def _has_same_face(box: _Box, other: _Box, dx: float, dy: float) -> bool:
    """Whether the side that a push by dx or dy acts on is at the same place in both."""
    axis, is_far = (1, dy < 0) if dy else (0, dx < 0)
    return abs(box[axis] - other[axis] + is_far * (box[axis + 2] - other[axis + 2])) < _FLUSH


def _is_aligned(box: Sequence[Any], other: Sequence[Any], axis: int) -> bool:
    """Whether they have an edge or the middle in common. A Rect rounds its middle."""
    shift, growth = box[axis] - other[axis], box[axis + 2] - other[axis + 2]
    return any(abs(shift + growth * share) < 1 for share in (0, 0.5, 1))


def _with_placings_joined(moves: list[_Move], start: _Box) -> list[_Move]:
    """A box is often remade in steps, as in rect.h = 40 and then rect.bottom = feet. Those are no moves, but one."""
    joined: list[_Move] = [(*start, "", None)]
    old, is_blank = joined[0], False
    loose: set[int] = set()  # The axes along which the new box has yet to be placed.
    for move in moves:
        last = joined[-1]
        axes = {axis for axis in (0, 1) if move[axis] != last[axis]}
        if move[2:4] != last[2:4] or axes and move[:2] == (0, 0):
            old, loose, is_blank = old if loose else last, {0, 1}, bool(axes) and move[:2] == (0, 0)
            joined.append(move)
        elif loose and axes <= loose and (is_blank or all(_is_aligned(move, old, axis) for axis in axes)):
            joined[-1], loose = (*move[:4], *last[4:]), loose - axes
        else:
            joined.append(move)
            loose = set()
    return joined[1:]


def _is_bare(kind: type) -> bool:
    """Whether the class is none of the game's, so that its name says nothing."""
    return kind.__module__.split(".")[0] in ("builtins", "pygame", "types", "abc", "typing", __name__)


def _labels_of(item: Any) -> list[str]:
    values = _values_of(item)
    return [values[key] for key in ("name", "type", "kind") if isinstance(values.get(key), str) and values[key]]


def _spelt_by(kind: type) -> set[str]:
    """The strings that are written out in its constructors."""
    codes = [getattr(vars(base).get("__init__"), "__code__", None) for base in kind.__mro__ if not _is_bare(base)]
    return {value for code in codes if code for value in code.co_consts if isinstance(value, str)}


def _family_of(kind: type) -> set[type]:
    """The classes that have one of the game's bases in common with it."""
    family, waiting = set(), [base for base in kind.__mro__ if not _is_bare(base)]
    while waiting:
        if (member := waiting.pop()) not in family:
            family.add(member)
            waiting += type.__subclasses__(member)
    return family


class _Words:
    """Chooses what things are called. A label that several classes share, such as "Mob", says less than the class."""

    def __init__(self) -> None:
        self._classes: dict[str, set[type]] = defaultdict(set)  # Of each label.
        self._met: set[type] = set()

    def meet(self, items: Iterable[Any]) -> None:
        """Comes before any of them is named, so that the first is named like the rest."""
        for item in items:
            if not _is_bare(kind := type(item)):
                for label in _labels_of(item):
                    self._classes[label].add(kind)
                    if kind not in self._met:
                        self._meet_family(kind, label)
                self._met.add(kind)

    def word_for(self, item: Any, role: str) -> str:
        labels, kind = _labels_of(item), type(item)
        if _is_bare(kind):
            return labels[0] if labels else role.split()[0]
        return next((label for label in labels if len(self._classes[label]) < 2), kind.__name__)

    def _meet_family(self, kind: type, label: str) -> None:
        """An id cannot change, and the other classes may appear only later. Their code already shows the label."""
        if label in _spelt_by(kind):
            self._classes[label].update(other for other in _family_of(kind) if label in _spelt_by(other))


class _Ids:
    """Numbers things, as Bullet and Bullet2. The trace remembers what an id was, so it returns only for the like."""

    def __init__(self) -> None:
        self._issued = {"bounds"}
        self._counts: dict[str, int] = defaultdict(int)
        self._free: dict[Any, deque[tuple[int, str]]] = defaultdict(deque)

    def take(self, thing: _Thing, tick: int, taken: Callable[[str], bool]) -> str:
        free = self._free[thing.likeness]
        if free and free[0][0] < tick - 1:
            return free.popleft()[1]
        while True:
            self._counts[thing.word] += 1
            name = thing.word + (str(self._counts[thing.word]) if self._counts[thing.word] > 1 else "")
            if name not in self._issued and not taken(name):
                self._issued.add(name)
                return name

    def give_back(self, thing: _Thing, tick: int) -> None:
        self._free[thing.likeness].append((tick, thing.name))


class _Thing:
    """One of the game's objects. `box` is in the game's own coordinates, as it was when last read."""

    def __init__(self, item: Any, role: str, word: str, read: Callable[[], Any], attributes: Sequence[str]) -> None:
        self.item, self.role, self.word, self.read, self.attributes = item, role, word, read, attributes
        self.likeness = (self.word, role, type(item))
        self.name = ""
        self.box = _box_of(read())
        self.place: _Box | None = None  # As the trace has it; None while it is not there.


class _Pace:
    """Learns what a class's velocity is counted in, by which unit explains its moves along each axis.

    It may be px a tick, px a second, or a mere direction, so until then it is not recorded as a velocity.
    """

    _ENOUGH = 4  # Moves in a row.

    def __init__(self, units: list[str] | None = None) -> None:
        self.units = units
        self.is_found = False  # Whether any of the class has a velocity at all.
        self._guesses = ["", ""]
        self._streaks = [0, 0]

    def learn(self, move: _Point, velocity: _Point, scales: dict[str, float]) -> None:
        """A Rect drops fractions, so a move may be 1 px off, and a short one tells nothing."""
        for axis in (0, 1):
            if self._streaks[axis] < self._ENOUGH and abs(move[axis]) >= 2:
                steps = ((unit, velocity[axis] * scale) for unit, scale in scales.items())
                guess = next((unit for unit, step in steps
                              if abs(step) > 1.25 and abs(move[axis] - step) <= 1 + abs(step) / 10), "")
                self._streaks[axis] = self._streaks[axis] + 1 if guess and guess == self._guesses[axis] else 1
                self._guesses[axis] = guess
        if min(self._streaks) >= self._ENOUGH:
            self.units = self._guesses


class _Body(_Thing):
    """A thing that moves, with the writes to its box since the last frame, and what the trace has said of it."""

    def __init__(self, item: Any, role: str, word: str, read: Callable[[], Any], attributes: Sequence[str]) -> None:
        super().__init__(item, role, word, read, attributes)
        self.moves: list[_Move] = []
        self.rect: Any = None  # The box as an object, while it is watched.
        self.is_unhooked = False  # Whether `rect` is a Rect whose writes are not seen.
        self.was_blank = False  # Whether it was given a box at 0, 0 in this frame, as by image.get_rect().
        self.line: str | None = None  # For a move that no hook saw.
        self.blocker: _Thing | None = None  # The likeliest next one.
        self.amendments: _Fields = {}  # The game's own fields for this frame.
        self.fields = _OwnFields(self, _Pace())


class _OwnFields:
    """A body's velocity, `grounded` and properties, each written when it changes."""

    def __init__(self, body: _Body, pace: _Pace) -> None:
        self._item, self._box_names, self._pace = body.item, body.attributes, pace
        self._values = body.item if isinstance(body.item, Mapping) else getattr(body.item, "__dict__", None)
        self._given: _Fields = {}
        self.forget()

    def forget(self) -> None:
        self._count = -1
        self._velocity: Any = None
        self._grounded: bool | None = None
        self._properties: _Fields | None = None

    def give(self, properties: _Fields) -> None:
        self._given, self._last = properties, None

    def write(self, entry: _Fields, start: _Box, end: _Box, scales: dict[str, float]) -> None:
        values = self._values or _values_of(self._item)
        if len(values) != self._count or self._units is not self._pace.units:
            self._survey(values)
        try:
            if self._get_velocity is not None:
                vx, vy = self._get_velocity(values)
                if type(vx) not in _NUMBERS or type(vy) not in _NUMBERS:
                    vx, vy = float(vx), float(vy)
                if self._units is None:
                    self._pace.learn((end[0] - start[0], end[1] - start[1]), (vx, vy), scales)
                elif (velocity := (vx * scales[self._units[0]], vy * scales[self._units[1]])) != self._velocity:
                    entry["vx"], entry["vy"] = self._velocity = velocity
            if self._flag and (grounded := (not values[self._flag]) is self._flag_is_airborne) is not self._grounded:
                entry["grounded"] = self._grounded = grounded
            if (now := self._get_properties(values)) != self._last:
                self._write_properties(entry, now)
        except _NO_BOX:  # A field is gone, or holds another kind of thing.
            self._count = -1

    def _write_properties(self, entry: _Fields, now: Any) -> None:
        self._last = now
        if not _SCALARS.issuperset(map(type, now)):
            now = [_plain(value) if _is_property(value) else None for value in now]
        properties = dict(zip(self._keys, now))
        if self._given:
            properties.update(self._given)
        if properties != self._properties:
            entry["properties"] = self._properties = properties

    def _survey(self, values: Mapping[str, Any]) -> None:
        self._count, self._units, self._last = len(values), self._pace.units, None
        velocity_names, self._get_velocity = _find_velocity(values)
        self._pace.is_found = self._pace.is_found or bool(velocity_names)
        self._flag = next((name for name in _GROUNDED_NAMES + _AIRBORNE_NAMES if name in values), None)
        self._flag_is_airborne = self._flag in _AIRBORNE_NAMES
        apart = (*self._box_names, self._flag, *(velocity_names if self._units else ()))
        self._keys = [key for key, value in values.items() if isinstance(key, str) and not key.startswith("_")
                      and key not in apart and _is_property(value)][:_MOST_PROPERTIES]
        # One key alone would give no tuple.
        self._get_properties: Any = operator.itemgetter(*self._keys, self._keys[0]) if self._keys else lambda _: ()
        if len(velocity_names) == 1 and not self._units:
            self._show_vector(velocity_names[0], self._get_velocity)

    def _show_vector(self, name: str, get_vector: Any) -> None:
        """Until its unit is known, a vector is two properties, as a velocity in two fields is."""
        get_others = self._get_properties
        self._keys = [f"{name}_x", f"{name}_y", *self._keys]
        self._get_properties = lambda values: (*get_vector(values), *get_others(values))


def _find_velocity(values: Mapping[str, Any]) -> tuple[Sequence[str], Callable[[Any], Any] | None]:
    """The fields that hold it, and a function that gives vx and vy from `values`."""
    for names in _VELOCITY_NAMES:
        for get in _pair_getters(names) if names[0] in values else ():
            with contextlib.suppress(*_NO_BOX):
                vx, vy = get(values)
                if _is_number(vx) and _is_number(vy):
                    return names, get
    return (), None


def _pair_getters(names: Sequence[str]) -> list[Callable[[Any], Any]]:
    """For two fields or a sequence, an object with x and y, and a dict of them."""
    get = operator.itemgetter(*names)
    return [get, lambda values: ((vector := get(values)).x, vector.y),
            lambda values: ((vector := get(values))["x"], vector["y"])]


@functools.cache
def _assigns_later(kind: type, attribute: str) -> bool:
    """Whether a method other than the constructor has a line such as self.rect = new_rect."""
    methods = [method for base in kind.__mro__ if not _is_bare(base) for name, method in vars(base).items()
               if name != "__init__" and isinstance(method, FunctionType) and attribute in method.__code__.co_names]
    return any(step.opname == "STORE_ATTR" and step.argval == attribute
               for method in methods for step in dis.get_instructions(method))


def _keys_with(values: Mapping[str, Any], wanted: Any) -> list[str]:
    return [key for key, value in values.items() if value is wanted]


class _Hooks:
    """Wraps pygame, and the boxes of bodies. A hook stays for good, and does nothing more once nothing is watched."""

    def __init__(self) -> None:
        self.sources = _Sources("")
        self.by_rect: dict[int, _Body] = {}
        self.by_item: dict[int, _Body] = {}
        self._rect_types: dict[type, type] = {}
        self._wrapped: set[Any] = set()
        self._box_names = {"rect"}  # Of all bodies. Every other write to a sprite must pass as fast as it can.
        self._lone_holders = self._holders({"rect": object()}, "rect")
        self._last_holders = 0.0
        self._fresh_holders = self._count_fresh_holders()

    def wrap(self, owner: Any, name: str, after: Callable[[_Pygame, Any, Any], None]) -> None:
        """Calls `after` with the arguments and the result of each call of a function."""
        function = getattr(owner, name)
        if function in self._wrapped:
            return

        @functools.wraps(function)
        def wrapper(*arguments: Any, **named: Any) -> Any:
            result = function(*arguments, **named)
            if _Pygame.current is not None:
                after(_Pygame.current, arguments, result)
            return result

        self._wrapped.add(wrapper)
        setattr(owner, name, wrapper)

    def watch(self, body: _Body, is_cheap: bool) -> None:
        """To watch a class slows each write to its sprites, so that needs a reason, unless it `is_cheap`."""
        kind: type = type(body.item)
        self.by_item[id(body.item)] = body
        self._box_names.update(body.attributes)
        if len(body.attributes) == 1:
            self.hook_rect(body)
        if body.attributes and (is_cheap or not hasattr(body.rect, "colliderect")
                                or _assigns_later(kind, body.attributes[0])):
            self.watch_class(kind)

    def hook_rect(self, body: _Body) -> None:
        """A Rect cannot be hooked, so it is swapped for one that can, unless something else holds it too."""
        self._follow(body, None)  # The recorder must not count as a holder.
        values = getattr(body.item, "__dict__", {})
        keys = _keys_with(values, body.read())
        if keys and self._holders(values, keys[0]) == self._lone_holders + len(keys) - 1:
            values.update(dict.fromkeys(keys, self._watchable(values[keys[0]])))
        self._follow(body, body.read())

    def unwatch(self, body: _Body) -> None:
        self.by_item.pop(id(body.item), None)
        self._follow(body, None)

    def watch_class(self, kind: Any) -> None:
        """Sees writes to the sprite itself, as in self.x += 1 or self.rect = new_rect."""
        write, by_item, names = kind.__setattr__, self.by_item, self._box_names
        if write in self._wrapped:
            return

        def __setattr__(item: Any, name: str, value: Any) -> None:
            if name not in names or (body := by_item.get(id(item))) is None or name not in body.attributes:
                write(item, name, value)
                return
            self._last_holders = _references_to(value)
            write(item, name, self._watchable(value) if self._last_holders == self._fresh_holders else value)
            self._note_write(body, name)

        try:
            kind.__setattr__ = __setattr__
            self._wrapped.add(__setattr__)
        except TypeError:  # It is a built-in class.
            pass

    def _note_write(self, body: _Body, name: str) -> None:
        try:
            box = body.read()
            if len(body.attributes) == 1:
                self._follow(body, box)
            x, y, w, h = _box_of(box)
        except _NO_BOX:
            return
        body.was_blank = body.was_blank or x == y == 0
        if len(body.moves) < _MOST_MOVES:
            body.moves.append((x, y, w, h, name, self.sources.line_of(sys._getframe(2))))

    def _follow(self, body: _Body, rect: Any) -> None:
        self.by_rect.pop(id(body.rect), None)
        body.rect = rect
        body.is_unhooked = hasattr(rect, "colliderect") and type(rect) not in self._rect_types.values()
        if rect is not None:
            self.by_rect[id(rect)] = body

    @staticmethod
    def _holders(values: Mapping[str, Any], key: str) -> float:
        return _references_to(values[key])

    def _count_fresh_holders(self) -> float:
        """What the hook of a class counts for a value that the game has under no other name; -1 if it cannot tell."""
        probe: Any = type("Probe", (), {})()
        probe.rect = (0, 0, 1, 1)
        self._fresh_holders = -1
        self.by_item[id(probe)] = _Body(probe, "body", "", lambda: (0, 0, 1, 1), ("rect",))
        self.watch_class(type(probe))
        probe.rect = object()
        fresh, named = self._last_holders, object()
        probe.rect = named
        self.unwatch(self.by_item[id(probe)])
        return fresh if self._last_holders > fresh else -1

    def _watchable(self, rect: Any) -> Any:
        kind = type(rect)
        if kind.__module__.split(".")[0] != "pygame" or not hasattr(kind, "colliderect"):
            return rect
        if kind not in self._rect_types:
            members = {name: self._noting(getattr(kind, name), name) for name in dir(kind)
                       if name.endswith("_ip") or name in ("update", "normalize", "__setitem__")}
            members.update(__slots__=(), __module__=__name__, __setattr__=self._noting_attribute(kind.__setattr__),
                           __reduce__=lambda own: (kind, tuple(own)))
            self._rect_types[kind] = type(kind.__name__, (kind,), members)
        return self._rect_types[kind](rect.x, rect.y, rect.w, rect.h)

    def _noting_attribute(self, write: Any) -> Any:
        by_rect, frame_at = self.by_rect, sys._getframe

        def __setattr__(rect: Any, name: str, value: Any) -> None:
            write(rect, name, value)
            body = by_rect.get(id(rect))
            if body is not None and len(body.moves) < _MOST_MOVES:
                frame = frame_at(1)
                lines = self.sources[frame.f_code.co_filename]  # The first turn of line_of(), without the call.
                line = self.sources.line_of(frame) if lines is None else lines[frame.f_lineno]
                body.moves.append((rect.x, rect.y, rect.w, rect.h, name, line))

        return __setattr__

    def _noting(self, method: Any, name: str) -> Any:
        def noting(rect: Any, *arguments: Any, **named: Any) -> Any:
            result = method(rect, *arguments, **named)
            body = self.by_rect.get(id(rect))
            if body is not None and len(body.moves) < _MOST_MOVES:
                body.moves.append((rect.x, rect.y, rect.w, rect.h, name, self.sources.line_of(sys._getframe(1))))
            return result

        return noting


@functools.cache
def _hooks() -> _Hooks:
    return _Hooks()


# pygame: a frame

class _Squares:
    """Things by the squares of the world that they lie in."""

    _SIZE = 64  # px

    def __init__(self) -> None:
        self._squares: dict[tuple[int, int] | None, list[_Thing]] = {}

    def __bool__(self) -> bool:
        return bool(self._squares)

    def move(self, thing: _Thing, old: _Box | None, new: _Box | None) -> None:
        for key in self._keys_of(old) if old else ():
            self._squares[key].remove(thing)
            if not self._squares[key]:
                del self._squares[key]
        for key in self._keys_of(new) if new else ():
            self._squares.setdefault(key, []).append(thing)

    def near(self, box: _Box) -> list[_Thing]:
        """A thing may come more than once."""
        return [thing for key in (*self._keys_of(box), None) for thing in self._squares.get(key, ())]

    def _keys_of(self, box: _Box) -> Iterable[tuple[int, int] | None]:
        """None stands for everywhere."""
        (x, y, w, h), size = box, self._SIZE
        if not (w + size) * (h + size) < 1000 * size * size or not math.isfinite(x + y):
            return (None,)
        return itertools.product(range(int(x // size), int((x + w) // size) + 1),
                                 range(int(y // size), int((y + h) // size) + 1))


class _Level:
    """The walls, hazards and sensors. A game that scrolls by moving them all is recorded as if they stood still."""

    def __init__(self, engine: _Pygame) -> None:
        self._engine, self._recorder = engine, engine.recorder
        self.things: dict[int, _Thing] = {}
        self.items: dict[str, list[Any]] = {}
        self._members: dict[str, dict[int, Any]] = {}
        self.solids, self.hazards = _Squares(), _Squares()
        self.scroll: tuple[float, float] = (0, 0)  # From the game's coordinates to the trace's.
        self.was_replaced = False
        self._order: list[_Thing] = []
        self._reads: list[Callable[[], Any]] = []
        self._boxes: list[Any] = []  # Copies of the game's own, which compare fastest.

    def take(self, items: dict[str, list[Any]], bodies: Container[int]) -> None:
        """Follows what has come and gone. A hazard that is also among `bodies` is left to them."""
        changed: dict[int, Any] = {}
        for role in [role for role in _ROLES if not _is_same(items[role], self.items.get(role))]:
            old, new = self._members.get(role, {}), dict(zip(map(id, items[role]), items[role]))
            changed.update({key: item for one, other in ((old, new), (new, old))
                            for key, item in one.items() if key not in other})
            self.items[role], self._members[role] = items[role], new
        left = [self._unlist(key) for key in changed if key in self.things]
        self.follow_moves()
        vacant = {(thing.likeness, thing.box): thing for thing in left}
        stayed = len(self.things)
        self._engine.words.meet(changed.values())
        for key, item in changed.items():
            role = next((role for role in _ROLES if key in self._members[role]), "")
            if role and (role != "hazard" or key not in bodies):
                stayed += self._add(item, role, vacant)
        gone = [thing for thing in left if self.things.get(id(thing.item)) is not thing]
        for thing in gone:
            self._place(thing, None)
            self._engine.ids.give_back(thing, self._recorder._frame.tick)
        walls_gone = sum(thing.role == "wall" for thing in gone)
        self.was_replaced = self.was_replaced or stayed < min(walls_gone, len(self.things) - stayed)

    def follow_moves(self) -> None:
        boxes = [read() for read in self._reads]
        shifts: dict[_Thing, tuple[float, float]] = {}
        for index in itertools.compress(itertools.count(), map(operator.ne, boxes, self._boxes)):
            thing, self._boxes[index] = self._order[index], _copy_of(boxes[index])
            old, thing.box = thing.box, _box_of(boxes[index])
            shifts[thing] = (thing.box[0] - old[0], thing.box[1] - old[1])
        for thing in self._order if len(shifts) >= 3 and self._follow_scroll(shifts) else shifts:
            self._place(thing, self.placed(thing.box))

    def placed(self, box: _Box) -> _Box:
        return box[0] + self.scroll[0], box[1] + self.scroll[1], box[2], box[3]

    def _follow_scroll(self, shifts: dict[_Thing, tuple[float, float]]) -> bool:
        walls = [shifts.get(thing, (0, 0)) for thing in self._order if thing.role == "wall"]
        (dx, dy), count = Counter(walls).most_common(1)[0] if walls else ((0, 0), 0)
        if count < max(3, 0.75 * len(walls)) or (dx, dy) == (0, 0):
            return False
        self.scroll = (self.scroll[0] - dx, self.scroll[1] - dy)
        return True

    def _add(self, item: Any, role: str, vacant: dict[Any, _Thing]) -> bool:
        """Whether it took the place of its like, as when the game makes its Rects anew."""
        reader = self._engine.reader_of(item)
        if reader is None:
            return False
        thing = _Thing(item, role, self._engine.words.word_for(item, role), *reader)
        former = vacant.pop((thing.likeness, thing.box), None)
        if former is not None:
            former.item, former.read = item, thing.read
        else:
            thing.name = self._engine.new_id(thing)
            self._place(thing, self.placed(thing.box))
        self.things[id(item)] = former or thing
        self._order.append(former or thing)
        self._reads.append(thing.read)
        self._boxes.append(_copy_of(thing.read()))
        return former is not None

    def _place(self, thing: _Thing, box: _Box | None) -> None:
        box = box if box is not None and box[2] > 0 and box[3] > 0 else None
        if box == thing.place:
            return
        if thing.role != "sensor":
            (self.hazards if thing.role == "hazard" else self.solids).move(thing, thing.place, box)
        thing.place = box
        if box is None:
            self._recorder.remove(thing.name)
        else:
            fields = {"shape": "rect", **dict(zip("xywh", box)), "static": True, **_ROLES[thing.role]}
            self._recorder._update(thing.name, fields)

    def _unlist(self, key: int) -> _Thing:
        index = self._order.index(self.things.pop(key))
        del self._reads[index], self._boxes[index]
        return self._order.pop(index)


def _copy_of(box: Any) -> Any:
    return box if isinstance(box, tuple) else box.copy()


def _is_same(items: Any, others: Any) -> bool:
    try:
        return bool(items == others)
    except ValueError:  # They hold NumPy arrays.
        return False


class _Stopwatch:
    """The game's time. Its own Clock knows the step that this frame was moved by; the wall clock is a frame ahead."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._clock: Any = None
        self._last = time.perf_counter()

    def find_clock(self, frame: FrameType | None) -> None:
        while frame is not None:
            own = getattr(frame.f_locals.get("self"), "__dict__", {})
            for value in (*frame.f_locals.values(), *own.values(), *frame.f_globals.values()):
                if type(value).__name__ == "Clock" and hasattr(value, "get_time"):
                    self._clock = value
                    return
            frame = frame.f_back

    def step(self) -> float:
        before, self._last = self._last, time.perf_counter()
        milliseconds: int = self._clock.get_time() if self._clock is not None else 0
        return milliseconds / 1000 or max(self._last - before, 1e-5)


class _Loop:
    """Tells the game's loop from other code that shows a picture, such as a fade or a death's animation.

    A site is a line and the depth of its call, since both may draw through one function. The loop is the first site,
    until another has ended two frames in a row. One is not enough: an animation's first picture ends the tick in
    which it began.
    """

    def __init__(self) -> None:
        self.site: Any = None
        self.last: Any = None  # The site that ended the last frame.
        self._former: set[Any] = set()

    def note_frame(self, site: Any) -> None:
        if self.site is None or site == self.last or site in self._former:
            self.site = site
            self._former.add(site)
        self.last = site


def _depth_of(frame: FrameType | None) -> int:
    depth = 0
    while frame is not None:
        frame, depth = frame.f_back, depth + 1
    return depth


class _Pygame:
    """Reads the game's sprites at the end of each frame."""

    current: _Pygame | None = None

    def __init__(self, recorder: GrazeRecorder, pygame: Any, bodies: Any, level: _Fields, box: str | None,
                 keys: Mapping[str, Any]) -> None:
        self.recorder, self._pygame = recorder, pygame
        self._sources = {role: list(source) if isinstance(source, Iterator) else source
                         for role, source in {**level, "body": bodies}.items()}
        self._box_names = (box, *_BOX_NAMES) if box else _BOX_NAMES
        self._key_names = {**_KEYS, **keys}
        self._stopwatch = _Stopwatch()
        self._scales: dict[str, float] = {}  # From each unit of velocity to px in this tick.
        self._paces: dict[type, _Pace] = {}
        self._loop = _Loop()
        self.words = _Words()
        self._by_hand = False
        self._bodies: dict[int, _Body] = {}
        self.forget()
        _hooks().sources = recorder._sources
        for name in ("flip", "update"):
            _hooks().wrap(pygame.display, name, _Pygame._after_flip)
        for name in ("spritecollide", "spritecollideany"):
            _hooks().wrap(pygame.sprite, name, _Pygame._after_test)
        _Pygame.current = self

    def forget(self) -> None:
        for body in self._bodies.values():
            _hooks().unwatch(body)
        self.ids = _Ids()
        self._level = _Level(self)
        self._bodies = {}
        self._named: dict[str, _Body] = {}
        self._items: Any = None
        self._known: set[int] = set()
        self._touches: dict[tuple[_Thing, _Thing], str | None] = {}
        self._contacts: list[_Fields] = []

    def stop(self) -> None:
        self.forget()
        _Pygame.current = None

    def end_frame_by_hand(self, seconds: float | None) -> None:
        if not self._by_hand:
            self._stopwatch.find_clock(sys._getframe(2))
        self._by_hand = True
        self._end_frame(seconds, may_skip=False)

    def id_of(self, item: Any) -> str:
        if id(item) not in self._known:
            self._guarded(self._take_members)
        thing = self._thing_of(item)
        return type(item).__name__.lower() if thing is None else thing.name

    def amend(self, given: Any, fields: _Fields) -> bool:
        """Adds to what is read of a sprite, given as itself or by its id. False for an id of the game's own."""
        is_id = isinstance(given, (str, int))
        if self._items is None:
            self._guarded(self._take_members)
        body = self._named.get(str(given) if is_id else self.id_of(given))
        if body is not None:
            if "properties" in fields:
                body.fields.give(fields.pop("properties"))
            body.amendments.update(fields)
        elif not is_id:
            self.recorder._warn(f"body() was given a {type(given).__name__} that is not among record()'s bodies. Add "
                                'it there, or give it an id and a box, as in body("ball", rect).')
        return body is not None or not is_id

    def has_velocity(self) -> bool:
        return any(pace.is_found for pace in self._paces.values())

    def reader_of(self, item: Any) -> tuple[Callable[[], Any], Sequence[str]] | None:
        reader = _reader_of(item, self._box_names)
        if reader is None:
            self.recorder._warn(f"a {type(item).__name__} has no box, and is left out. Give it a rect, or x, y, width "
                                'and height, or name its box, as in box="bounds".')
        return reader

    def new_id(self, thing: _Thing) -> str:
        recorder = self.recorder
        return self.ids.take(thing, recorder._frame.tick,
                             lambda name: name in recorder._known or name in recorder._grids)

    def _thing_of(self, item: Any) -> _Thing | None:
        return self._bodies.get(id(item)) or self._level.things.get(id(item))

    def _after_flip(self, arguments: Any, result: Any) -> None:
        """A call that finds nothing new ends a frame only if it is the loop's own."""
        if self._by_hand:
            return
        recorder, caller = self.recorder, sys._getframe(2)
        site = recorder._sources.line_of(caller), _depth_of(caller)
        if self._end_frame(None, may_skip=site != self._loop.site and recorder._frame.tick > 0):
            if site != self._loop.last:
                self._stopwatch.find_clock(caller)
            self._loop.note_frame(site)
        elif recorder._keep_seconds:  # The screen after a death is where the key is most likely pressed.
            recorder._watch_key()

    def _after_test(self, arguments: Any, hits: Any) -> None:
        own = self._thing_of(arguments[0]) if hits and arguments else None
        if own is None or own.role in _SOLID_ROLES:
            return
        for other in map(self._thing_of, hits if isinstance(hits, list) else (hits,)):
            if other is not None and other is not own and other.role not in _SOLID_ROLES:
                pair = (own, other) if isinstance(own, _Body) else (other, own)
                with contextlib.suppress(*_NO_BOX):
                    if isinstance(pair[0], _Body) and _overlap(_box_of(own.read()), _box_of(other.read())):
                        line = self.recorder._sources.line_of(sys._getframe(2)) if self.recorder._where else None
                        self._touches.setdefault(pair, line)

    def _guarded(self, action: Callable[[], None]) -> bool:
        try:
            action()
        except Exception as error:  # The game's own functions and values can raise anything.
            self.recorder._warn(f"the trace has holes, as the game could not be read: {error!r}. Check what record() "
                                "was given.")
            return False
        return True

    def _end_frame(self, seconds: float | None, may_skip: bool) -> bool:
        recorder, frame = self.recorder, self.recorder._frame
        if not self._guarded(self._take_members) or not self._guarded(self._level.follow_moves):
            return False
        if may_skip and not (frame.bodies or frame.cells or frame.lists or self._has_moved()):
            return False
        self._keep_time(seconds)
        self._guarded(self._read_frame)  # What was read must be written, since only changes follow.
        is_fixed = seconds is None and "tick_rate" in recorder._header
        recorder._end_frame(None if is_fixed else round(self._stopwatch.seconds, 6))
        return True

    def _has_moved(self) -> bool:
        try:
            return any(body.moves or not body.place or _box_of(body.read()) != body.box
                       for body in self._bodies.values())
        except _NO_BOX:
            return True

    def _keep_time(self, seconds: float | None) -> None:
        header, stopwatch = self.recorder._header, self._stopwatch
        fixed = 1 / float(header.get("tick_rate", 60))
        step = seconds - stopwatch.seconds if seconds is not None else fixed if "tick_rate" in header else None
        step = stopwatch.step() if step is None else step
        stopwatch.seconds += step
        self._scales = {"tick": 1, "step": step, "fixed step": fixed}

    def _members(self, source: Any) -> list[Any]:
        if hasattr(source, "sprites") and callable(source.sprites):
            return list(source.sprites())
        if id(source) in self._known or _reader_of(source, self._box_names):
            return [source]
        if callable(source):
            return self._members(source())
        if isinstance(source, str) or not isinstance(source, Iterable):
            return [] if source is None else [source]
        members, known = [], self._known
        for item in source.values() if isinstance(source, Mapping) else source:
            if id(item) in known or hasattr(item, "colliderect"):
                members.append(item)
            else:
                members += self._members(item)
        return members

    def _take_members(self) -> None:
        source = self._sources["body"]
        source = source() if callable(source) else source
        is_list = isinstance(source, (list, tuple)) and source and not _reader_of(source, self._box_names)
        first, rest = (source[0], source[1:]) if is_list else (source, None)
        items = (self._members(first), self._members(rest))
        level = {role: self._members(self._sources[role]) for role in _ROLES}
        if _is_same(items, self._items) and _is_same(level, self._level.items):
            return
        players, bodies = set(map(id, items[0])), {id(item): item for item in items[0] + items[1]}
        if not _is_same(level, self._level.items):
            self._level.take(level, bodies)
            self._known = set(self._level.things)
        self._items = items
        self._take_bodies(bodies, players, set(map(id, level["hazard"])))

    def _take_bodies(self, items: dict[int, Any], players: Container[int], hazards: Container[int]) -> None:
        for key in self._bodies.keys() - items.keys():
            self._drop(self._bodies.pop(key))
            self._known.discard(key)
        self.words.meet(item for key, item in items.items() if key not in self._bodies)
        for key, item in items.items():
            reader = None if key in self._bodies or key in self._level.things else self.reader_of(item)
            if reader is not None:
                role = "body hazard" if key in hazards else "body player" if key in players else "body"
                body = _Body(item, role, self.words.word_for(item, role), *reader)
                is_lone_player = key in players and operator.countOf(map(type, items.values()), type(item)) == 1
                self._bodies[key] = self._new_body(body, is_lone_player)
        self._known.update(self._bodies)

    def _new_body(self, body: _Body, is_lone_player: bool) -> _Body:
        kind = type(body.item)
        body.name = self.new_id(body)
        self._named[body.name] = body
        pace = _Pace(["tick", "tick"] if "velocity" in self.recorder._header else None)  # Then Graze converts it.
        body.fields = _OwnFields(body, self._paces.setdefault(kind, pace))
        if self.recorder._where:
            _hooks().watch(body, is_lone_player)
            code = getattr(getattr(kind, "update", None), "__code__", None)
            if code is not None and (lines := self.recorder._sources[code.co_filename]) is not None:
                body.line = lines[code.co_firstlineno]
        return body

    def _drop(self, body: _Body) -> None:
        """Its last place is recorded too, since a contact may tell why it went."""
        if body.place:
            with contextlib.suppress(*_NO_BOX):
                x, y, _, _ = self._level.placed(_box_of(body.read()))
                self.recorder._frame.entry(body.name).update(x=x, y=y)
            self.recorder.remove(body.name)
        _hooks().unwatch(body)
        del self._named[body.name]
        self.ids.give_back(body, self.recorder._frame.tick)

    def _read_frame(self) -> None:
        recorder, level = self.recorder, self._level
        self._contacts = []
        for body in self._bodies.values():
            self._read_body(body, recorder._frame)
        if level.was_replaced:
            for body in self._bodies.values():
                if body.place:
                    recorder._frame.entry(body.name)["teleport"] = True
        self._find_touches()
        if self._contacts and "scene" not in recorder._header:  # The hazards of a level file would all seem missed.
            recorder._frame.lists.setdefault("contacts", []).extend(self._contacts)
        level.was_replaced = False
        self._read_keys()

    def _read_body(self, body: _Body, frame: _Frame) -> None:
        rect, start, was, (left, top) = body.read(), body.box, body.place, self._level.scroll
        x, y, w, h = body.box = (rect.x, rect.y, rect.w, rect.h) if hasattr(rect, "colliderect") else _box_of(rect)
        if not (w > 0 and h > 0):
            self._hide(body)
            return
        place = body.place = (x + left, y + top, w, h)
        entry: _Fields = {"id": body.name} if place == was else {"id": body.name, "x": place[0], "y": place[1]}
        if was is None:
            entry.update(_BODY_ROLES[body.role], shape="rect", w=w, h=h, gone=False)
            self.recorder._has_body = True
        elif w != was[2] or h != was[3]:
            entry.update(w=w, h=h)
        if body.is_unhooked or rect is not body.rect and body.rect is not None:
            del rect  # It would count as a holder.
            self._hook_again(body, start)
        line = self._follow_writes(body, start, entry) if body.moves else body.line if place != was else None
        if line:
            entry["where"] = line
        body.fields.write(entry, start, body.box, self._scales)
        if body.amendments:
            entry.update(body.amendments)
            body.amendments.clear()
        if len(entry) > 1:
            frame.bodies[body.name] = entry

    def _hook_again(self, body: _Body, start: _Box) -> None:
        """What held its Rect, such as a local variable, may have let go by now."""
        _hooks().hook_rect(body)
        _hooks().watch_class(type(body.item))
        was_missed = body.box != (body.moves[-1][:4] if body.moves else start)
        if was_missed and hasattr(body.rect, "colliderect") and _keys_with(_values_of(body.item), body.rect):
            text = _UNSEEN if body.is_unhooked else _SEEN_LATE
            self.recorder._warn(text.format(f"{type(body.item).__name__}.{body.attributes[0]}"))

    def _hide(self, body: _Body) -> None:
        """A trace has no box without a size."""
        if body.place:
            self.recorder.remove(body.name)
        body.place = None
        body.moves.clear()
        body.fields.forget()

    def _follow_writes(self, body: _Body, start: _Box, entry: _Fields) -> str | None:
        """Notes the blocks, and returns the line that resized the box, or else the one that moved it farthest."""
        moves, body.moves = body.moves, []
        is_resized = start[2] != body.box[2] or start[3] != body.box[3]
        if is_resized or body.was_blank:
            moves, body.was_blank = _with_placings_joined(moves, start), False
        farthest = self._follow_moves(body, moves, start, entry)
        return next((move[5] for move in moves if move[2:4] == body.box[2:]), body.line) if is_resized else farthest

    def _follow_moves(self, body: _Body, moves: list[_Move], start: _Box, entry: _Fields) -> str | None:
        """Returns the line of the longest, but for a move that was at once undone."""
        x, y, w, h = start
        from_x, from_y = x, y
        longest: float = 0
        last_dx = last_dy = push_x = push_y = longest
        farthest = moves[-1][5]
        before = longest, farthest
        for next_x, next_y, next_w, next_h, name, line in moves:
            dx, dy, x, y = next_x - x, next_y - y, next_x, next_y
            if next_w != w or next_h != h:  # Its corner may have moved, but it has not travelled.
                from_x, from_y, w, h, last_dx, last_dy = from_x + dx, from_y + dy, next_w, next_h, 0, 0
                continue
            if not (length := abs(dx) + abs(dy)):
                continue
            undoes = dx == -last_dx and dy == -last_dy
            is_back, is_snap = dx * (x - dx - from_x) + dy * (y - dy - from_y) < 0, name in _SNAPS
            if is_snap or is_back and not (undoes and length <= _PROBE):
                if (self._note_block(body, start, (x, y, w, h), dx, dy, line)
                        or is_snap and is_back and (w, h) == body.box[2:]):
                    push_x, push_y = push_x + dx, push_y + dy
            if undoes:
                (longest, farthest), dx, dy = before, 0, 0
            else:
                before = longest, farthest
                if length >= longest:
                    longest, farthest = length, line
            last_dx, last_dy = dx, dy
        if body.place and (push_x or push_y):
            entry["wanted"] = body.place[0] - push_x, body.place[1] - push_y
        return farthest

    def _note_block(self, body: _Body, start: _Box, box: _Box, dx: float, dy: float, line: str | None) -> bool:
        """A block is a write that moved the box by dx or dy to `box`: out of a solid, and flush with its face."""
        if dx and dy:
            return False
        if box != body.box:
            if box[2:] != body.box[2:]:
                # A trace has only the last size, so the block holds only if that box has the same face there.
                if not _has_same_face(box, body.box, dx, dy):
                    return False
                box = body.box
            elif not _is_on_way(box[:2], start, body.box):
                return False
        (x, y, w, h), (left, top) = box, self._level.scroll
        box, last = (x + left, y + top, w, h), body.blocker
        if last is not None and last.place and _was_pushed_out(box, dx, dy, last.place):
            contact: _Fields | None = {"a": body.name, "b": last.name}
        else:
            contact = self._find_blocker(body, box, dx, dy)
        if contact is None:
            return False
        contact["normal"] = (0, 1 if dy > 0 else -1) if dy else (1 if dx > 0 else -1, 0)
        if line:
            contact["where"] = line
        self._contacts.append(contact)
        return True

    def _find_blocker(self, body: _Body, box: _Box, dx: float, dy: float) -> _Fields | None:
        inside = (box[0] - dx, box[1] - dy, box[2], box[3])
        for thing in self._level.solids.near(inside):
            if thing.place and _was_pushed_out(box, dx, dy, thing.place):
                body.blocker = thing
                return {"a": body.name, "b": thing.name}
        for grid in self.recorder._grids.values():
            for cell, place in grid.cells_in(inside, "#="):
                if _was_pushed_out(box, dx, dy, place):
                    return {"a": body.name, "b": grid.name, "cell": cell}
        return None

    def _find_touches(self) -> None:
        """Rect.colliderect cannot be watched, so a player touches each hazard that it overlaps."""
        level, grids = self._level, self.recorder._grids.values()
        deadly = [body for body in self._bodies.values() if body.role == "body hazard" and body.place]
        for body in self._bodies.values() if deadly or grids or level.hazards else ():
            if body.role == "body player" and (box := body.place):
                for other in (*level.hazards.near(box), *deadly):
                    if other.place and _overlap(box, other.place):
                        self._touches.setdefault((body, other), None)
                self._contacts += [{"a": body.name, "b": grid.name, "cell": cell}
                                   for grid in grids for cell, _ in grid.cells_in(box, "!")]
        for (a, b), line in self._touches.items():
            if all(thing.place for thing in (a, b) if isinstance(thing, _Body)):
                self._contacts.append({"a": a.name, "b": b.name, **({"where": line} if line else {})})
        self._touches.clear()

    @functools.cached_property
    def _key_codes(self) -> list[tuple[str, int]]:
        codes = []
        for word, names in self._key_names.items():
            for name in [names] if isinstance(names, (str, int)) else names:
                code = _key_code(self._pygame, name)
                if code is None:
                    self.recorder._warn(f'{name!r} in keys= is no key. Use a name such as "z", "up" or "left shift".')
                else:
                    codes.append((word, code))
        return codes

    def _read_keys(self) -> None:
        if self._pygame.display.get_init() and "input" not in self.recorder._frame.lists:
            pressed = self._pygame.key.get_pressed()
            self.recorder.input(*{word: None for word, code in self._key_codes if pressed[code]})
