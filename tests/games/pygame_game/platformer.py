"""A small platformer that plays itself. With --bug it looks for walls only after it has moved along both axes."""

from __future__ import annotations

import sys
from collections import defaultdict

import pygame

from graze_recorder import GrazeRecorder

TILE = 24  # px
LEVEL = ["#                  #",
         "#                  #",
         "#                  #",
         "#                  #",
         "# P   ^    ###  B  #",
         "####################"]
KEYS = [(20, []), (22, [pygame.K_RIGHT]), (1, [pygame.K_RIGHT, pygame.K_SPACE]), (60, [pygame.K_RIGHT]), (10, []),
        (40, [pygame.K_LEFT]), (20, [])]  # For how many frames each is held.
HAS_BUG = "--bug" in sys.argv


class Block(pygame.sprite.Sprite):
    rect: pygame.Rect

    def __init__(self, x: int, y: int, height: int = TILE) -> None:
        super().__init__()
        self.rect = pygame.Rect(x, y + TILE - height, TILE, height)


class Spike(Block):
    pass


class Walker(Block):
    def __init__(self, x: int, y: int) -> None:
        super().__init__(x, y - 30, 16)
        self.rect.width = 12
        self.vx = self.vy = 0
        self.on_ground = False

    def walls_hit(self) -> list[pygame.Rect]:
        return [tile.rect for tile in tiles if self.rect.colliderect(tile.rect)]

    def move(self, checks_sides: bool = True) -> None:
        self.rect.x += self.vx
        wanted = self.rect.x
        for wall in self.walls_hit() if checks_sides else []:
            if self.vx > 0:
                self.rect.right = wall.left
            else:
                self.rect.left = wall.right
        if self.rect.x != wanted:
            self.vx = 0
        self.vy = min(self.vy + 1, 10)
        self.rect.y += self.vy
        floors = self.walls_hit()
        self.on_ground = bool(floors)
        if floors:
            self.rect.bottom = min(floor.top for floor in floors)  # The bug shows here.
            self.vy = 0


class Player(Walker):
    state = "fall"
    hurts = 0

    def act(self, held: dict[int, bool]) -> None:
        self.vx = 3 * (held[pygame.K_RIGHT] - held[pygame.K_LEFT])
        if held[pygame.K_SPACE] and self.on_ground:
            self.vy = -10
        self.move(checks_sides=not HAS_BUG)
        self.state = "fall" if not self.on_ground else "run" if self.vx else "stand"
        if pygame.sprite.spritecollideany(self, spikes):  # The spikes are tested here.
            self.hurts += 1


class Beetle(Walker):
    heading = 1

    def update(self, *arguments: object, **named: object) -> None:
        self.vx = self.heading
        self.move()
        if not self.vx:
            self.heading *= -1


def places_of(letter: str) -> list[tuple[int, int]]:
    return [(x * TILE, y * TILE) for y, row in enumerate(LEVEL) for x, own in enumerate(row) if own == letter]


pygame.display.init()
pygame.display.set_mode((len(LEVEL[0]) * TILE, len(LEVEL) * TILE))
tiles = [Block(x, y) for x, y in places_of("#")]
spikes = pygame.sprite.Group([Spike(x, y, 8) for x, y in places_of("^")])
beetles = pygame.sprite.Group([Beetle(x, y) for x, y in places_of("B")])
player = Player(*places_of("P")[0])

GrazeRecorder.record(bodies=[player, beetles], walls=tiles, hazards=spikes)

for frames, keys in KEYS:
    held = defaultdict(bool, dict.fromkeys(keys, True))
    setattr(pygame.key, "get_pressed", lambda: held)  # With no display there is no key to press.
    for _ in range(frames):
        player.act(held)
        beetles.update()
        pygame.display.flip()
