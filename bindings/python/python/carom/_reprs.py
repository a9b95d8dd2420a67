"""Reprs for the classes whose fields can only be read from their saves."""

import json
import re
from typing import Any


def as_saved(thing: Any) -> str:
    fields = json.loads(thing.save())["state"]
    shown = ", ".join(f"{name}={_plain(value)!r}" for name, value in fields.items())
    return f"<{type(thing).__name__} {shown}>"


def _plain(value: object) -> object:
    """A saved value as the class would be given it."""
    match value:
        case {"min": [left, top], "max": [right, bottom]}:
            return left, top, right - left, bottom - top
        case {"Bounce": {"restitution": share}}:
            return share
        case dict():
            return _plain(next(iter(value), None))
        case list():
            return tuple(value)
        case str():
            return re.sub(r"\B(?=[A-Z])", "_", value).lower()
    return value
