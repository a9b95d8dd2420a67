"""The results of steps, moves and queries, and the parts of a level: plain data, which may gain fields."""

import pathlib
from dataclasses import dataclass, field
from typing import Any

from ._carom import Body, Hit, Motion, MoverPath, Outline, TileGrid
from ._types import Direction, EventKind, LinkKind, Pair, Reach, Rect, Role, Shape, Side, WarningKind


@dataclass(slots=True)
class Event:
    """Something that happened to `body` in a step.

    `other` is the sensor that it "entered" or "exited", what a dynamic body made "contact" with, or the body
    that "crushed" it. A body that went "out_of_range" is its own `other`. Either may have been removed since,
    and its `data` can still be read. The remaining fields are for a contact.
    """

    kind: EventKind
    body: Body
    other: Body
    point: Pair | None = None
    normal: Pair | None = None
    side: Side | None = None
    speed: float = 0.0
    cell: tuple[int, int] | None = None


@dataclass(slots=True)
class Surface:
    """A surface that a body touches. `velocity` is that of its body, and `conveyor` that of its belt."""

    other: Body
    cell: tuple[int, int] | None
    normal: Pair
    friction: float
    velocity: Pair
    conveyor: Pair
    one_way: bool


@dataclass(slots=True)
class Touching:
    """What a body touches on each of its sides."""

    floor: Surface | None
    ceiling: Surface | None
    left: Surface | None
    right: Surface | None

    def on(self, side: Side) -> Surface | None:
        """The surface on a side, as a hit names it."""
        sides = {"bottom": self.floor, "top": self.ceiling, "left": self.left, "right": self.right}
        if not isinstance(side, str) or side not in sides:
            raise ValueError(f"`side` must be one of {', '.join(sides)}")
        return sides[side]


@dataclass(slots=True)
class Tether:
    """A body's rope: the body at its far end if any, where that end is, and its greatest length."""

    anchor: Body | None
    point: Pair
    length: float


@dataclass(slots=True)
class Overlap:
    """A body that a move began inside, and the shortest way out of it."""

    other: Body
    cell: tuple[int, int] | None
    normal: Pair
    depth: float


@dataclass(slots=True)
class Moved:
    """What came of a move: where the centre ended, how far it went, and what it met."""

    position: Pair
    delta: Pair
    hits: list[Hit]
    overlapped: list[Overlap]
    touching: Touching
    crushed: bool
    out_of_range: bool


@dataclass(slots=True)
class Nearest:
    """The body that is nearest to a point, and its own nearest point."""

    body: Body
    point: Pair
    distance: float


@dataclass(slots=True)
class Part:
    """One convex part of a body or a tile, with the colour that `World.draw` gives it."""

    body: Body
    shape: Shape
    cell: tuple[int, int] | None
    one_way: bool
    color: tuple[int, int, int]


@dataclass(slots=True)
class Contact:
    """How one shape overlaps another. Moving it by `normal` times `depth` parts them."""

    normal: Pair
    depth: float
    point: Pair
    side: Side


@dataclass(slots=True)
class Impact:
    """Where a ray or a moving shape meets a shape, after `fraction` of its way."""

    fraction: float
    point: Pair
    normal: Pair
    side: Side


@dataclass(slots=True)
class Path:
    """A way over a `NavGrid`: the start, each corner and the end.

    `reach` is "goal", or "nearest" if it ends at the nearest place to a goal that cannot be reached, or
    "stuck", with no points, if the start is in a wall or off the grid. `grid_cost` is its length before it
    was pulled straight, with dear ground counted at its cost.
    """

    reach: Reach
    points: list[Pair]
    length: float
    grid_cost: float


@dataclass(slots=True)
class Link:
    """One move of a `PlatformGraph`, with the `points` that the character's centre went through."""

    kind: LinkKind
    start: Pair
    end: Pair
    seconds: float
    points: list[Pair]


@dataclass(slots=True)
class LevelObject:
    """An object or entity of a level, or a cell that a game should spawn.

    `feet` is the middle of its bottom edge. A point has no size, so put a rect's `midbottom` there.
    `links` are places in `Level.things`: the keys that open a door, or the partner of a teleport. `resembles`
    is a role that it seems to have in its game, and does not play here.
    """

    role: Role | None
    name: str
    class_name: str
    rect: Rect
    shape: Shape | Outline
    feet: Pair
    is_point: bool
    one_way: bool
    motion: Motion | None
    path: MoverPath | None
    properties: dict[str, Any]
    id: str
    tile: int | None
    layer: int
    guessed: bool = False
    resembles: Role | None = None
    links: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Texture:
    """An image that a level's art is cut from, and the colour that stands for transparent in it."""

    path: pathlib.Path
    color_key: tuple[int, int, int] | None


@dataclass(slots=True)
class LevelSprite:
    """A part of one of `Level.textures`: stretch `source` over `rect`, flip it, then turn it.

    `rotation` is clockwise, about the centre. `corners` are where its top left, top right, bottom right and
    bottom left end up. `color` is a tint with an opacity. `thing` is the place in `Level.things` of what
    it shows.
    """

    texture: int
    source: Rect
    rect: Rect
    flip_x: bool
    flip_y: bool
    rotation: float
    corners: tuple[Pair, Pair, Pair, Pair]
    color: tuple[int, int, int, int]
    layer: int | None
    thing: int | None


@dataclass(slots=True)
class Terrain:
    """The cells of one layer that share a role, or one object."""

    role: Role
    tiles: TileGrid | None
    shape: Shape | Outline | None


@dataclass(slots=True)
class Cell:
    """A cell of a layer: its column and row, and the tile or value that it holds."""

    position: tuple[int, int]
    rect: Rect
    number: int
    role: Role | None


@dataclass(slots=True)
class Finding:
    """What some of a layer's contents became and why. `selector` picks them out in `load_level`'s `roles`."""

    role: Role | None
    count: int
    reason: str
    selector: str


@dataclass(slots=True)
class AdjoiningRoom:
    """An LDtk room beside another, in a direction such as "north"."""

    name: str
    direction: Direction


@dataclass(slots=True)
class LevelWarning:
    """Something that was left out of a level, or that its author should know."""

    kind: WarningKind
    message: str
