"""What the tests of the engines share: running a game, and auditing its trace with the graze-cli in GRAZE_CLI."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

GAMES = Path(__file__).resolve().parent
RECORDERS = GAMES.parent.parent / "resources" / "recorders"


def need(*programs: str) -> None:
    """Ends the test as skipped unless all of them are installed."""
    for program in programs:
        if shutil.which(program) is None:
            print(f"SKIP   : {program} is missing")
            sys.exit(0)


def play(command: list[str], folder: Path, **environment: str) -> str:
    """Runs a game in that folder, and returns all that it printed. It must exit with 0."""
    done = subprocess.run(command, cwd=folder, env={**os.environ, **environment}, text=True, timeout=240,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    assert done.returncode == 0, done.stdout
    return done.stdout


def audit(trace: Path) -> Any:
    """The audit's JSON, for a trace that is read with no warning."""
    done = subprocess.run([os.environ["GRAZE_CLI"], "audit", str(trace), "--json"], text=True, capture_output=True,
                          check=False)
    assert done.returncode in (0, 1) and not done.stderr, done.stderr
    return json.loads(done.stdout)


def marked_line(source: Path, mark: str) -> str:
    """The one line of a game that holds `mark`, as a recorder names it, such as "main.lua:12"."""
    lines = source.read_text(encoding="utf-8").splitlines()
    [number] = [number for number, line in enumerate(lines, 1) if mark in line]
    return f"{source.name}:{number}"
