"""Prints what the Python recorder costs a pygame game of 100 moving bodies, with `where` on: python3 bench_pygame.py"""

from __future__ import annotations

import os
import random
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "resources" / "recorders"))

import pygame  # noqa: E402
from graze_recorder import GrazeRecorder  # noqa: E402

BODIES = 100
FRAMES = 200
ROUNDS = 7
TILE = 32  # px
COLUMNS, ROWS = 40, 20


class Hopper:
    """Runs between the walls, and jumps now and then. Its age changes its properties in every frame."""

    def __init__(self, chance: random.Random) -> None:
        self.rect = pygame.Rect(chance.randrange(TILE, (COLUMNS - 2) * TILE), chance.randrange(TILE, 500), 12, 12)
        self.vx, self.vy = chance.choice((-3, -2, 2, 3)), 0.0
        self.grounded = False
        self.state = "fall"
        self.age = chance.randrange(60)
        self.lives = 3

    def update(self, walls: list[pygame.Rect]) -> None:
        self.age += 1
        self.vy = -9 if self.grounded and self.age % 30 == 0 else self.vy + 1
        self.rect.x += self.vx
        if (hit := self.rect.collidelist(walls)) >= 0:
            if self.vx > 0:
                self.rect.right = walls[hit].left
            else:
                self.rect.left = walls[hit].right
            self.vx = -self.vx
        self.rect.y += int(self.vy)
        self.grounded = (hit := self.rect.collidelist(walls)) >= 0
        if self.grounded:
            self.rect.bottom = walls[hit].top
            self.vy = 0
        self.state = "run" if self.grounded else "fall"


def milliseconds_a_frame(**settings: Any) -> float:
    """Of CPU time. With no settings, nothing is recorded."""
    chance = random.Random(1)
    walls = [pygame.Rect(column * TILE, row * TILE, TILE, TILE) for row in range(ROWS) for column in range(COLUMNS)
             if column in (0, COLUMNS - 1) or row == ROWS - 1]
    hoppers = [Hopper(chance) for _ in range(BODIES)]
    trace = GrazeRecorder.record(bodies=hoppers, walls=walls, **settings) if settings else None
    pygame.display.flip()
    start = time.process_time()
    for _ in range(FRAMES):
        for hopper in hoppers:
            hopper.update(walls)
        pygame.display.flip()
    seconds = time.process_time() - start
    if trace is not None:
        trace.close()
    return seconds * 1000 / FRAMES


def main() -> None:
    pygame.display.init()
    pygame.display.set_mode((16, 16))
    with tempfile.TemporaryDirectory() as folder:
        rounds = [(milliseconds_a_frame(), milliseconds_a_frame(file=Path(folder, "game.grazetrace")))
                  for _ in range(ROUNDS)]
    alone, recorded = (min(times[index] for times in rounds) for index in (0, 1))
    print(f"pygame: {recorded - alone:.2f} ms a frame for {BODIES} bodies")


if __name__ == "__main__":
    main()
