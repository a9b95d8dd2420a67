"""Hearing of a pygame sprite's `kill`, which only tells the groups that the sprite is in."""

import sys
from typing import Any

from ._carom import Body


def link(group: Any, body: Body, old: object, new: object) -> Any:
    """Moves a body from one sprite to another in its world's group, which it returns."""
    if group is not None:
        group.release(old, body)
    # Only a game that has imported pygame can have one of its sprites.
    sprites = sys.modules.get("pygame.sprite")
    if sprites is None or not isinstance(new, sprites.Sprite):
        return group
    if group is None:
        from ._group import BodyGroup

        group = BodyGroup()
    group.hold(new, body)
    return group
