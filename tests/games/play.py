"""The game that each recorder plays in its own language: python3 play.py FILE KEEP_SECONDS"""

import math
import sys
from collections import defaultdict
from unittest import mock

import pygame

from graze_recorder import GrazeRecorder

pygame.display.init()
trace = GrazeRecorder(sys.argv[1], float(sys.argv[2]), scene="room.graze", tick_rate=10)
trace.wall("plank", pygame.Rect(100, 60, 60, 4))
trace.wall('the "lava"', pygame.Rect(200, 60, 60, 4), solid=False, deadly=True)
places = [(120, 46), (120, 72), (220, 40), (220, 52), (220, 40), (220, 80), (0, 4), (0, 20), (math.nan, 20)]
for tick in range(49):
    step = tick - 40
    x, y = places[tick if tick < 2 else max(step, 0)]
    trace.body("hero", x=x, y=y, w=12, h=12, teleport=tick == 2 or step in (2, 6))
    if tick < 3 or step >= 7:
        trace.body(7, x=130, y=60 if step == 8 else 0, r=2)
    if tick == 5:
        trace.cell("map", 0, 1, ".")
    if step == 3:
        trace.contact("hero", 'the "lava"')
        trace.event("burn", a="hero")
        trace.input("left", "dash")
        trace.log("ouch\n✓")
        trace.mark("ray", shape="polyline", points=[pygame.Vector2(0, 0), pygame.Vector2(5, 5)])
    if tick < 48:
        trace.end_frame()

# With no display there is no key to press, so F9 is put into pygame's answer.
with mock.patch("pygame.key.get_pressed", return_value=defaultdict(bool, {pygame.K_F9: True})):
    trace.end_frame()
