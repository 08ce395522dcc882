"""Runs clang-tidy on each unit, and checks that each file of a unit also compiles alone. See scripts/lint."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "graze-tidy"
TIDY = ("clang-tidy-16", "--quiet", f"--config-file={ROOT / '.clang-tidy'}")
CLANG = "clang++-16"


@cache
def includes_in(file: Path) -> list[str]:
    return re.findall(r'^#include [<"](.+)[>"]', file.read_text(), re.MULTILINE)


@dataclass(frozen=True)
class Source:
    """A file or a unit, with the options that compile it."""

    path: Path
    options: tuple[str, ...]

    @property
    def is_unit(self) -> bool:
        return self.path.parent.name == "Unity"

    @property
    def files(self) -> list[Path]:
        return [Path(name).resolve() for name in includes_in(self.path)] if self.is_unit else [self.path]

    @cached_property
    def reached(self) -> dict[str, Path | None]:
        """All that it includes through the project's files, by name. A system header has no path."""
        folders = [Path(option[2:]) for option in self.options if option.startswith("-I")]
        reached: dict[str, Path | None] = {}
        waiting = self.files
        while waiting:
            file = waiting.pop()
            for name in includes_in(file):
                if name not in reached:
                    places = (folder / name for folder in [file.parent, *folders])
                    reached[name] = path = next((place for place in places if place.is_file()), None)
                    waiting += [path] if path else []
        return reached

    @cached_property
    def headers(self) -> frozenset[str]:
        """The same, as an include from anywhere would spell them."""
        return frozenset(f'"{path}"' if path else f"<{name}>" for name, path in self.reached.items())


def options_of(command: str) -> Iterator[str]:
    """Leaves out the compiler, its input and output, and its precompiled header, which no other can read."""
    words = iter(shlex.split(command)[1:])
    for word in words:
        if word in ("-o", "-c", "-include", "-Xclang"):
            next(words)
        elif word not in ("-Werror", "-Winvalid-pch", "-Wno-subobject-linkage") and not word.startswith("--param"):
            yield word


def read_sources() -> list[Source]:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    sources = [Source(Path(entry["file"]).resolve(), tuple(options_of(entry["command"]))) for entry in entries]
    return [source for source in sources if source.is_unit or not source.path.is_relative_to(BUILD)]


def cover(sources: list[Source], files: set[Path]) -> list[Source]:
    """Those of the sources that it takes to read all the files, in order. A file may be built more than once."""
    chosen = []
    left = set(files)
    for source in sources:
        if left.intersection(source.files):
            left.difference_update(source.files)
            chosen.append(source)
    if left:
        sys.exit(f"The build that scripts/test leaves has no place for: {', '.join(map(str, sorted(left)))}")
    return chosen


@cache
def version_of(program: str) -> str:
    return subprocess.run([program, "--version"], capture_output=True, text=True, check=True).stdout


def stamp_of(program: str, source: Source) -> Path:
    """Exists if the program has passed this very source, in whichever checkout."""
    paths = [Path(__file__), ROOT / ".clang-tidy", *source.files, *filter(None, source.reached.values())]
    texts = [version_of(program), *source.options, *(path.read_text() for path in paths if path.suffix != ".moc")]
    return PASSED / hashlib.sha256("\0".join(texts).replace(str(ROOT), "").encode()).hexdigest()


def check(command: list[str], stamp: Path) -> bool:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout, flush=True)
    return done.returncode == 0


def tidy(source: Source, precompiled: Future[list[str]]) -> bool:
    command = [*TIDY, str(source.path), "--", *source.options, *precompiled.result(), "-Werror"]
    return check(command, stamp_of(TIDY[0], source))


def shared_headers(group: list[Source]) -> frozenset[str]:
    """Those that every file includes, so that precompiling them hides no missing one."""
    return frozenset.intersection(*(source.headers for source in group))


def usual_system_headers(group: list[Source]) -> frozenset[str]:
    uses = Counter(name for source in group for name in source.headers if name.startswith("<"))
    return frozenset(name for name, count in uses.items() if 2 * count > len(group))


def precompile(group: list[Source], names: frozenset[str], header: Path) -> list[str]:
    """Gives the options with which the files of the group use the result."""
    if len(group) < 3:  # It would cost what it saves.
        return []
    lines = "#if __has_include({0})\n#include {0}\n#endif\n"  # Some are for other systems.
    header.write_text("".join(lines.format(name) for name in sorted(names)))
    subprocess.run([CLANG, *group[0].options, "-fpch-instantiate-templates", "-x", "c++-header", header,
                    "-o", f"{header}.pch"], check=True)
    return ["-include-pch", f"{header}.pch"]


def compile_alone(source: Source, precompiled: Future[list[str]]) -> bool:
    command = [CLANG, *source.options, *precompiled.result(), "-Werror", "-fsyntax-only", str(source.path)]
    return check(command, stamp_of(CLANG, source))


@cache
def cost_of(headers: frozenset[str]) -> int:
    """Roughly, in ordinary headers. One of Qt or fmt brings many more with it."""
    return sum(10 if name.startswith(("<Q", "<fmt")) else 1 for name in headers)


def share_left_to_read(group: list[Source]) -> float:
    saved = (len(group) - 1) * cost_of(shared_headers(group))
    return 1 - saved / sum(cost_of(source.headers) for source in group)


def group_by_headers(sources: list[Source]) -> Iterator[list[Source]]:
    """Takes out the users of one header at a time: those for whom precompiling saves the most."""
    while sources:
        users = defaultdict(list)
        for source in sources:
            for name in source.headers:
                users[source.options, name].append(source)
        group = min(users.values(), key=share_left_to_read, default=sources[:1])
        sources = [source for source in sources if source not in group]
        yield group


def group_by_options(sources: list[Source]) -> list[list[Source]]:
    groups = defaultdict(list)
    for source in sources:
        groups[source.options].append(source)
    return list(groups.values())


def main(places: list[Path]) -> bool:
    files = {file for place in places for file in (place.rglob("*.cpp") if place.is_dir() else [place])}
    sources = read_sources()
    to_tidy = cover(sorted(sources, key=lambda source: not source.is_unit), files)
    in_company = files.intersection(file for unit in to_tidy if len(unit.files) > 1 for file in unit.files)
    alone = cover([source for source in sources if not source.is_unit], in_company)
    to_tidy = [source for source in to_tidy if not stamp_of(TIDY[0], source).exists()]
    alone = [source for source in alone if not stamp_of(CLANG, source).exists()]
    print(f"Tidying {len(to_tidy)} units, and compiling {len(alone)} files alone.", flush=True)

    PASSED.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        work = [(tidy, group, usual_system_headers(group)) for group in group_by_options(to_tidy)]
        work += [(compile_alone, group, shared_headers(group)) for group in group_by_headers(alone)]
        ready = [(run, group, pool.submit(precompile, group, names, Path(folder, f"{index}.h")))
                 for index, (run, group, names) in enumerate(work)]
        checks = [pool.submit(run, source, precompiled) for run, group, precompiled in ready for source in group]
    return all(result.result() for result in checks)


if __name__ == "__main__":
    sys.exit(0 if main([Path(name).resolve() for name in sys.argv[1:]]) else 1)
