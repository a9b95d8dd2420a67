"""Loading levels."""

import functools
import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import ParamSpec, Protocol, TypeAlias, TypeVar

from ._carom import Level, Motion, _open_levels, _read_levels, _unknown_option
from ._types import Pair


class LoadedMap(Protocol):
    """A map that pytmx has loaded."""

    filename: str | None


Source: TypeAlias = str | os.PathLike[str] | LoadedMap
Roles: TypeAlias = Mapping[str, str | Iterable[str]]
Objects: TypeAlias = Mapping[str, Mapping[str, bool | float | str | Pair]]
Reader: TypeAlias = Callable[[str], bytes | str]

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _offering_the_nearest(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Has a function refuse an unknown keyword as the native ones do."""
    names = ["path", *(function.__kwdefaults__ or ())]

    @functools.wraps(function)
    def checked(*args: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        for given in keywords:
            if given not in names:
                raise TypeError(_unknown_option(given, names))
        return function(*args, **keywords)

    return checked


@_offering_the_nearest
def load_level(
    path: Source,
    *,
    roles: Roles | None = None,
    objects: Objects | None = None,
    guess: bool = True,
    level: str | None = None,
    all_levels: bool = False,
    read: Reader | None = None,
    listing: Iterable[str] = (),
) -> Level:
    """Reads a Tiled or LDtk level, and guesses what is solid, what is a coin and so on.

    `path` may be a map that pytmx has loaded, whose file is then read. `roles` outranks the guesses, and any
    `carom.toml` beside the level: `{"solid": "layer:Walls", "coin": ["class:Apple", "tile:7"]}`. `objects`
    gives properties to what a selector picks out: `{"class:Lift": {"dy": -64}}`. `level` chooses one of a
    project's, and `all_levels` joins them. `read` takes the place of the disk, as
    `ZipFile.read` can: it is given a path, and raises FileNotFoundError or KeyError if that is not there.
    With the `listing` of its paths, such as `ZipFile.namelist()`, a map also finds its `.tiled-project`.
    """
    return _load(
        path,
        read,
        False,
        roles,
        objects=objects,
        guess=guess,
        level=level,
        all_levels=all_levels,
        listing=listing,
    )[0]


@_offering_the_nearest
def load_levels(
    path: Source,
    *,
    roles: Roles | None = None,
    objects: Objects | None = None,
    guess: bool = True,
    read: Reader | None = None,
    listing: Iterable[str] = (),
) -> list[Level]:
    """Reads every level of an LDtk project, each by itself. See `load_level`."""
    return _load(path, read, True, roles, objects=objects, guess=guess, listing=listing)


def _load(
    source: Source, read: Reader | None, each: bool, roles: Roles | None, **options: object
) -> list[Level]:
    path = _path_of(source)
    options["roles"] = _rules(roles)
    if read is None:
        return _open_levels(path, each, options)
    if not callable(read):
        raise TypeError("`read` must be a function")
    return _read_levels(os.fspath(path), read, each, options)


def _path_of(source: Source) -> str | os.PathLike[str]:
    path = getattr(source, "filename", source)
    if not isinstance(path, str | os.PathLike):
        raise TypeError("`path` must be a path, or a map that pytmx has loaded from a file")
    return path


def _rules(roles: Roles | None) -> list[str]:
    if not isinstance(roles, Mapping | None):
        raise TypeError('`roles` must be a dict, such as {"solid": "layer:Walls"}')
    return [
        f"{role}={selector}"
        for role, given in (roles or {}).items()
        for selector in (given if isinstance(given, Iterable) and not isinstance(given, str) else [given])
    ]


def _motion(velocity: Pair | None, offset: Pair | None, speed: float, back: float = 0) -> Motion | None:
    """Unpickles a motion. Only a level can make one, so this reads a map that holds just a mover."""
    x, y = velocity or offset or (0, 0)
    numbers = {"vx": x, "vy": y} if velocity else {"dx": x, "dy": y, "speed": speed, "back": back}
    properties = [{"name": name, "type": "float", "value": value} for name, value in numbers.items()]
    mover = {"id": 1, "type": "mover", "x": 0, "y": 0, "width": 16, "height": 16, "properties": properties}
    size = {"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16}
    layers = [{"type": "objectgroup", "name": "", "objects": [mover]}]
    files = {"mover.tmj": json.dumps({"orientation": "orthogonal", **size, "layers": layers})}
    return load_level("mover.tmj", read=files.__getitem__).objects[0].motion
