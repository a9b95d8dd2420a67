"""Plays the manual's first program with no window, against whichever Carom is installed."""

import os
import re
from pathlib import Path
from typing import Any

import pygame

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
manual = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
program = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0]
names: dict[str, Any] = {}

# The original pygame has it only in `pygame.time`, as the manual says.
vars(pygame).setdefault("Clock", pygame.time.Clock)
pygame.init()
pygame.time.set_timer(pygame.QUIT, 3000)
exec(program, names)  # noqa: S102
assert names["hero"].on_floor, names["hero"]
print("The first program runs with", names["carom"].__file__)
