"""The JavaScript recorder: in Phaser's Arcade physics, in Chromium, and by its own calls.

GRAZE_PHASER is the folder that scripts/fetch-phaser fills.
"""

from __future__ import annotations

import contextlib
import functools
import http.server
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path
from typing import Any, Iterator

from auditing import GAMES, RECORDERS, audit, marked_line, need, play

GAME = GAMES / "phaser"
RECORDER = RECORDERS / "graze_recorder.js"
MODULES = Path(os.environ.get("GRAZE_PHASER", "build/phaser")).resolve() / "node_modules"
PHASER = MODULES / "phaser" / "dist" / "phaser.js"
TRACE = "game.grazetrace"
ONE_FRAME = "const trace = new GrazeRecorder();\ntrace.body('hero', {x: 1, y: 2, w: 3, h: 4});\ntrace.endFrame();\n"


def lines_of(trace: Path) -> list[Any]:
    return [json.loads(line) for line in trace.read_text(encoding="utf-8").splitlines()]


def entries_of(trace: Path, body: str) -> list[Any]:
    return [entry for line in lines_of(trace) for entry in line.get("bodies", []) if entry["id"] == body]


def values_of(trace: Path, body: str, key: str) -> list[Any]:
    """With no repeats in a row."""
    return [value for value, _ in itertools.groupby(entry[key] for entry in entries_of(trace, body) if key in entry)]


def contacts_of(trace: Path) -> set[tuple[Any, ...]]:
    """Each as a, b, and the normal's x and y if it is a block."""
    return {(contact["a"], contact["b"], *contact.get("normal", []))
            for line in lines_of(trace) for contact in line.get("contacts", [])}


def findings_of(trace: Path) -> list[tuple[str, str, str, str | None]]:
    return [(found["kind"], found["a"], found["b"], found.get("where")) for found in audit(trace)["findings"]]


class Browser:
    """Headless Chromium, driven through the DevTools protocol on a pipe."""

    def __init__(self, folder: Path) -> None:
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", "--remote-debugging-pipe",
                 f"--user-data-dir={folder / 'profile'}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        self.process = subprocess.Popen(["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 <&2 >&2', "sh", *flags], bufsize=0,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.unread = b""
        self.session: dict[str, str] = {}
        self.downloads = folder / "downloads"
        self.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))

    def call(self, method: str, **parameters: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps({"id": 1, "method": method, "params": parameters, **self.session}).encode()
                                 + b"\0")
        while True:
            while b"\0" not in self.unread:
                more = self.process.stdout.read(1 << 16)
                assert more, "Chromium has ended"
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            if "id" in (message := json.loads(text)):
                return message

    def open(self, url: str) -> None:
        """Returns once the page's promise `played` is kept."""
        self.session = {}
        target = self.call("Target.createTarget", url=url)["result"]
        self.session = self.call("Target.attachToTarget", flatten=True, **target)["result"]
        for _ in range(1200):
            answer = self.call("Runtime.evaluate", expression="played.then(() => true)", awaitPromise=True)
            if answer.get("result", {}).get("result", {}).get("value"):
                return
            time.sleep(0.05)
        raise AssertionError(f"{url} was not played: {answer}")

    def download_by(self, key: str) -> Path:
        trace = self.downloads / TRACE
        trace.unlink(missing_ok=True)
        self.call("Input.dispatchKeyEvent", type="rawKeyDown", key=key, code=key)
        for _ in range(1200):
            if trace.exists() and trace.stat().st_size > 0:
                return trace
            time.sleep(0.05)
        raise AssertionError(f"{key} downloaded nothing")

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.communicate(timeout=60)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@contextlib.contextmanager
def served(folder: Path) -> Iterator[str]:
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)
        self.trace = self.folder / TRACE
        shutil.copy(RECORDER, self.folder)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")

    def node(self, *arguments: str) -> str:
        return play(["node", *arguments], self.folder, NODE_PATH=str(MODULES))

    def run_script(self, text: str) -> str:
        """The text starts at line 1, and finds the recorder loaded."""
        self.write("main.js", f"require('./graze_recorder.js'); {text}")
        return self.node("main.js")

    def bundle(self, name: str, *flags: str) -> None:
        """The game with its bug, the recorder and Phaser in one file."""
        for part in ("player.js", "game.js"):
            shutil.copy(GAME / part, self.folder)
        self.write("entry.js", "globalThis.PLANTED = true; require('phaser/dist/phaser-arcade-physics.js'); "
                   "require('./graze_recorder.js'); require('./player.js'); require('./game.js');")
        said = play(["esbuild", "entry.js", "--bundle", f"--outfile={name}", "--log-level=warning", *flags],
                    self.folder, NODE_PATH=str(MODULES))
        self.assertEqual(said, "")


BUG = [("tunnel", "hero", "gate", marked_line(GAME / "game.js", "// The bug."))]


class Game(InFolder):
    def test_the_bug_is_found_at_its_line(self) -> None:
        self.assertEqual(self.node(str(GAME / "main.js"), "bug"), "")
        self.assertEqual(findings_of(self.trace), BUG)

    def test_without_it_all_is_recorded_and_clean(self) -> None:
        self.assertEqual(self.node(str(GAME / "main.js")), "")
        self.assertEqual(findings_of(self.trace), [])
        header, *frames = lines_of(self.trace)
        self.assertEqual(header["source_root"], str(GAME))
        self.assertEqual(contacts_of(self.trace), {("hero", "ground", 0, -1), ("hero", "ground", -1, 0),
                                                   ("hero", "gate", -1, 0), ("hero", "coin")})
        self.assertEqual({key for frame in frames for key in frame.get("input", [])}, {"left", "right", "jump"})
        self.assertEqual(values_of(self.trace, "hero", "properties")[:3],
                         [{"state": "idle", "coins": 0}, {"state": "run", "coins": 0}, {"state": "run", "coins": 1}])
        self.assertEqual(values_of(self.trace, "hero", "grounded")[:3], [False, True, False])
        self.assertIn([225.5, 130.1667], values_of(self.trace, "hero", "wanted"))
        for mark in ("// The run.", "// The jump."):
            self.assertIn(marked_line(GAME / "game.js", mark), values_of(self.trace, "hero", "where"))

    def test_two_scenes_take_turns_but_cannot_share_a_file(self) -> None:
        parts = [str(GAME / name) for name in ("headless.js", "player.js")]
        said = self.run_script(f"{json.dumps(parts)}.forEach((part) => require(part));" + """
            let first;
            const scene = (key) => ({key, active: true, create() {
                GrazeRecorder.record(this);
                this.physics.add.image(9, 9).setName(key);
                first = first || this;
            }});
            const keys = (frame) => { if (frame === 10) first.sys.pause(); return []; };
            play([scene("a"), scene("b")], {frames: 20, keys});
            """)
        self.assertRegex(said, r'^Graze: two scenes .* its own "file".\n$')
        starts = [line for line in lines_of(self.trace) if line.get("tick") == 0]
        self.assertEqual([line["bodies"][0]["id"] for line in starts], ["a", "b"])

    @unittest.skipUnless(shutil.which("esbuild"), "esbuild is missing")
    def test_a_bundle_with_no_source_map_names_no_wrong_line(self) -> None:
        self.bundle("bundle.js")
        self.assertRegex(self.run_script(f"require({json.dumps(str(GAME / 'headless.js'))}); require('./bundle.js')"),
                         r"^Graze: .*source maps.*\n$")
        self.assertEqual(findings_of(self.trace), [("tunnel", "hero", "gate", None)])


class Scenes(unittest.TestCase):
    folder: Path
    said: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.said = play(["node", str(GAME / "scenes.js")], cls.folder, NODE_PATH=str(MODULES))

    def trace(self, name: str) -> Path:
        return self.folder / f"{name}.grazetrace"

    def test_none_has_a_finding_or_a_message(self) -> None:
        self.assertEqual(self.said, "")
        for trace in self.folder.glob("*.grazetrace"):
            with self.subTest(trace.stem):
                self.assertEqual(findings_of(trace), [])

    def test_what_lets_a_body_through_still_carries_it(self) -> None:
        for jumper in ("jumper", "jumper2", "jumper3"):
            self.assertEqual(values_of(self.trace("filters"), jumper, "y")[-1], 50)
            self.assertEqual(values_of(self.trace("filters"), jumper, "ignores")[-1], ["bounds"])
        self.assertEqual(values_of(self.trace("filters"), "top", "one_way"), [True])

    def test_only_colliders_that_run_block(self) -> None:
        self.assertEqual(contacts_of(self.trace("ghosts")), {("dying", "ground", 0, -1)})
        self.assertEqual(values_of(self.trace("ghosts"), "dying", "ignores"), [["bounds"], ["bounds", "ground"]])
        self.assertEqual(values_of(self.trace("byHand"), "hero", "ignores"), [["bounds"]])

    def test_tiles_change_and_are_touched(self) -> None:
        header, *frames = lines_of(self.trace("tiles"))
        [layer] = header["scene"]["layers"]
        self.assertEqual((layer["cell"], layer["offset"]), ([16, 8], [8, -4]))
        self.assertCountEqual([cell[1:3] for frame in frames for cell in frame.get("cells", [])], [[1, 3], [19, 0]])
        self.assertEqual(contacts_of(self.trace("tiles")), {("hero", "ground", 0, -1), ("hero", "ground")})

    def test_bodies_and_bounds_block(self) -> None:
        self.assertEqual(contacts_of(self.trace("lift")), {("hero", "lift", 0, -1)})
        self.assertIn(("hero", "crate", -1, 0), contacts_of(self.trace("crate")))
        self.assertEqual(values_of(self.trace("ball"), "ball", "r"), [6])
        self.assertLessEqual({("hero", "bounds", -1, 0), ("pet", "edge-right", -1, 0), ("hero", "edge2-bottom", 0, -1)},
                             contacts_of(self.trace("bounds")))

    def test_the_game_may_name_its_objects(self) -> None:
        events = [event for line in lines_of(self.trace("teleports")) for event in line.get("events", [])]
        self.assertEqual(events, [{"type": "portal", "a": "told", "b": "wall"}])
        for body in ("reset", "wrapped", "told"):
            self.assertEqual(values_of(self.trace("teleports"), body, "teleport"), [True])
        self.assertEqual(values_of(self.trace("amended"), "lava", "deadly"), [True])
        self.assertEqual(values_of(self.trace("amended"), "hero", "properties"), [{"mood": "brave"}])

    def test_an_id_rests_before_it_is_used_again(self) -> None:
        frames = lines_of(self.trace("bullets"))[1:]
        ids = {entry["id"] for frame in frames for entry in frame.get("bodies", [])}
        self.assertEqual(ids, {"wall", "Bullet", "Bullet2", "Bullet3", "Bullet4"})
        self.assertEqual(values_of(self.trace("bullets"), "Bullet", "gone")[:4], [False, True, False, True])
        self.assertEqual(values_of(self.trace("bullets"), "Bullet2", "properties")[0], {"power": 4})
        for frame in lines_of(self.trace("pool"))[3:]:
            self.assertCountEqual([entry["gone"] for entry in frame["bodies"]], [False, True])

    def test_lines_in_a_crowd(self) -> None:
        steered, moved = (marked_line(GAME / "scenes.js", mark) for mark in ("// Steered.", "// Moved."))
        self.assertEqual(values_of(self.trace("crowd"), "ant40", "where")[1:], [steered, moved, steered])

    def test_the_games_go_as_they_do_with_no_recorder(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            play(["node", str(GAME / "scenes.js"), "bare"], Path(folder), NODE_PATH=str(MODULES))
            self.assertEqual(lines_of(Path(folder) / "ends.jsonl"), lines_of(self.folder / "ends.jsonl"))

    def test_a_tick_is_a_step_on_any_screen(self) -> None:
        usual = values_of(self.trace("byHand"), "hero", "y")
        for name, frames in (("slowScreen", 288), ("fastScreen", 50)):
            self.assertAlmostEqual(len(lines_of(self.trace(name))) - 1, frames, delta=1)
            self.assertEqual(values_of(self.trace(name), "hero", "y")[:10], usual[:10])

    def test_a_restart_is_another_run_and_the_last_is_kept(self) -> None:
        for name in ("restart", "kept"):
            self.assertEqual(sum("graze_trace" in line for line in lines_of(self.trace(name))), 2)
        self.assertNotIn("where", self.trace("kept").read_text(encoding="utf-8"))


class Calls(InFolder):
    def test_the_games_own_values(self) -> None:
        self.run_script("""const trace = new GrazeRecorder();
            class Hero { constructor() { this.state = "run"; this.act = () => {}; this.velocity = {x: 1, y: 2}; }
                         get x() { return 5; } get y() { return 6; } get width() { return 7; } height = 8; }
            trace.body("hero", new Hero());
            trace.body("ball", {position: {x: 40, y: 2}, radius: 3, wanted: {x: 41, y: 2}, via: [{x: 39, y: 2}]});
            trace.wall("ramp", {x: 0, y: 50, points: new Float32Array([0, 0, 8, 0, 8, 8])});
            trace.contact("hero", "ramp", {normal: {x: 0, y: -1}});
            trace.endFrame();""")
        header, frame = lines_of(self.trace)
        self.assertEqual(header, {"graze_trace": 1})
        hero, ball, ramp = frame["bodies"]
        self.assertEqual(hero, {"id": "hero", "shape": "rect", "x": 5, "y": 6, "w": 7, "h": 8, "vx": 1, "vy": 2,
                                "properties": {"state": "run"}, "where": "main.js:4", "gone": False})
        self.assertEqual([ball[key] for key in ("x", "r", "wanted", "via")], [40, 3, [41, 2], [[39, 2]]])
        self.assertEqual(ramp["points"], [[0, 0], [8, 0], [8, 8]])
        self.assertEqual(frame["contacts"], [{"a": "hero", "b": "ramp", "normal": [0, -1], "where": "main.js:7"}])

    def test_a_grid_is_a_layer(self) -> None:
        self.run_script("""const trace = new GrazeRecorder();
            const level = Uint8Array.of(0, 2, 3, 1, 1, 1);
            for (const y of [80, 140, 80]) {
                trace.grid(level, 16, [1], {columns: 3, oneWay: 2, deadly: (n) => n > 2, origin: {x: 0, y: 100}});
                trace.body("hero", {x: 2, y, w: 8, h: 8});
                trace.endFrame();
                level[3] = y < 100;
            }
            trace.cell("map", 0, 0, 2);
            trace.endFrame();""")
        header, *frames = lines_of(self.trace)
        self.assertEqual(header["scene"]["layers"][0]["patches"], [{"rows": [".=!", "###"]}])
        self.assertEqual([frame.get("cells") for frame in frames[2:]], [[["map", 0, 1, "."]], [["map", 0, 0, "="]]])
        self.assertEqual(findings_of(self.trace), [("tunnel", "hero", "map", "main.js:5")])

    def test_kept_seconds_drop_what_holds_for_one_frame(self) -> None:
        self.run_script("""const trace = new GrazeRecorder({keepSeconds: 1, where: false});
            for (let tick = 0; tick < 99; ++tick) {
                trace.body("hero", {x: 0, y: 0, r: 1, ...(tick ? {} : {where: "a.js:1", wanted: [1, 1], lives: 3})});
                trace.endFrame();
            }
            trace.save();""")
        self.assertEqual(entries_of(self.trace, "hero"), [
            {"id": "hero", "shape": "circle", "x": 0, "y": 0, "r": 1, "properties": {"lives": 3}, "gone": False}])

    def test_calls_in_one_frame_add_up(self) -> None:
        self.run_script("""const trace = new GrazeRecorder();
            trace.body("hero", {teleport: true});
            trace.body("hero", {x: -0.05, y: 1 / 3, r: 1234.5678, vx: NaN});
            trace.endFrame();""")
        [hero] = entries_of(self.trace, "hero")
        self.assertEqual([hero[key] for key in ("teleport", "x", "y", "r")], [True, -0.05, 1 / 3, 1234.5678])
        self.assertEqual(str(hero["vx"]), "nan")

    def test_wrong_use_gets_one_message_with_the_cure(self) -> None:
        for cure, script in {
            "Call endFrame": ONE_FRAME.replace("trace.endFrame();", ""),
            "Call body": "new GrazeRecorder().endFrame();",
            "Call save": ONE_FRAME.replace("()", "({keepSeconds: 1})", 1),
            'Set "file"': ONE_FRAME.replace("()", "({file: 'no/such/folder'})", 1) + "trace.endFrame();",
            "Use a name such as": ONE_FRAME.replace("()", "({keepSeconds: 1, saveKey: 'F99'})", 1) + "trace.save();",
            "takes an id": ONE_FRAME + "trace.body({x: 1, y: 2});",
            "{ columns }": ONE_FRAME + "trace.grid([1, 0, 1], 16);",
            "before the first endFrame": ONE_FRAME + "trace.grid([[1]], 16);",
            '"arcade"': "GrazeRecorder.record({}).log('The game goes on.');",
        }.items():
            with self.subTest(cure):
                [message] = self.run_script(script).splitlines()
                self.assertRegex(message, "^Graze: ")
                self.assertIn(cure, message)

    def test_a_stack_that_is_only_text(self) -> None:
        self.run_script("delete Error.captureStackTrace; Error.prepareStackTrace = (_, sites) => sites.map((site) => "
                        "`f@${site.getFileName()}:${site.getLineNumber()}:1`).join('\\n'); " + ONE_FRAME)
        self.assertEqual(values_of(self.trace, "hero", "where"), ["main.js:2"])

    def test_every_way_to_import_it(self) -> None:
        self.write("older.cjs", "delete process.getBuiltinModule; // As in Node 18.")
        self.write("main.mjs", f"import './graze_recorder.js'; {ONE_FRAME}")
        for kind in ("commonjs", "module"):
            for flags in (["--"], ["--require", "./older.cjs"]):
                with self.subTest(kind=kind, flags=flags):
                    self.trace.unlink(missing_ok=True)
                    self.write("package.json", json.dumps({"type": kind}))
                    self.assertEqual(self.node(*flags, "main.mjs"), "")
                    self.assertEqual(values_of(self.trace, "hero", "where"), ["main.mjs:2"])
        self.write("main.mjs", f"import './graze_recorder.js'; {ONE_FRAME} process.exit();")
        self.assertIn("graze_recorder.cjs", self.node("--require", "./older.cjs", "main.mjs"))


@unittest.skipUnless(shutil.which("chromium"), "Chromium is missing")
class InChromium(InFolder):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, folder, ignore_errors=True)
        cls.browser = Browser(folder)
        cls.addClassCleanup(cls.browser.close)

    def test_script_tags_from_files(self) -> None:
        for source in (PHASER, GAME / "player.js", GAME / "game.js"):
            shutil.copy(source, self.folder)
        tags = [f'<script src="{name}.js"></script>' for name in ("phaser", "graze_recorder", "player", "game")]
        self.write("index.html", f"<body><script>PLANTED = true</script>{''.join(tags)}")
        self.browser.open((self.folder / "index.html").as_uri())
        trace = self.browser.download_by("F9")
        self.assertEqual(findings_of(trace), BUG)
        self.assertEqual(lines_of(trace)[0]["source_root"], str(self.folder))

    def test_a_module_with_a_key_of_its_own(self) -> None:
        script = ONE_FRAME.replace("()", "({saveKey: 'f8'})", 1)
        self.write("index.html", f"""<script type="module">import "./graze_recorder.js"; {script}
            window.played = Promise.resolve();</script>""")
        with served(self.folder) as origin:
            self.browser.open(f"{origin}/index.html")
            self.assertEqual(values_of(self.browser.download_by("F8"), "hero", "where"), ["index.html:2"])

    @unittest.skipUnless(shutil.which("esbuild"), "esbuild is missing")
    def test_a_bundle_leads_to_its_source(self) -> None:
        self.bundle("out/bundle.js", "--sourcemap", "--sources-content=false", "--minify")
        self.write("index.html", '<body><script src="out/bundle.js"></script>')
        with served(self.folder) as origin:
            self.browser.open(f"{origin}/index.html")
            self.assertEqual(findings_of(self.browser.download_by("F9")), BUG)


if __name__ == "__main__":
    need("node")
    if not PHASER.exists():
        print("SKIP   : Phaser is missing; scripts/fetch-phaser gets it")
        sys.exit(0)
    unittest.main()
