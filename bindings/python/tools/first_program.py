"""Plays the manual's first program with no window, against whichever Carom is installed."""

import os
import re
from pathlib import Path
from typing import Any

import pygame

os.environ["SDL_VIDEODRIVER"] = "dummy"
manual = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
program = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0]
names: dict[str, Any] = {}

pygame.init()
pygame.time.set_timer(pygame.QUIT, 3000)
exec(program, names)
assert names["hero"].on_floor, names["hero"]
print("The first program runs with", names["carom"].__file__)
