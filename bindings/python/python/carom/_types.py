"""Names for what arguments may be, and the keyword options, for type checkers and editors."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from ._carom import Body, Capsule, Circle, Follow, MoverPath, Outline, Polygon, Segment, Zone


class Numbers(Protocol):
    """A tuple, a list, a pygame Vector2, Rect or FRect, or the like."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> float: ...


class HasRect(Protocol):
    @property
    def rect(self) -> Any: ...


Pair: TypeAlias = tuple[float, float]
Triple: TypeAlias = tuple[float, float, float]
Rect: TypeAlias = tuple[float, float, float, float]
"""Left, top, width and height."""
Shape: TypeAlias = Rect | Pair | Circle | Capsule | Segment | Polygon
RectLike: TypeAlias = Numbers | Sequence[Numbers]
ShapeLike: TypeAlias = RectLike | Circle | Capsule | Segment | Polygon | Outline | HasRect

# Each is written as a union, since stubtest fails on an alias of a single Literal of several words.
# ruff: noqa: PYI030
Verdict: TypeAlias = Literal["solved"] | Literal["not_found", "out_of_budget", "skipped", "error"]
Side: TypeAlias = Literal["top"] | Literal["bottom", "left", "right"]
Up: TypeAlias = Literal["negative_y"] | Literal["positive_y", "negative_x", "positive_x"]
Mix: TypeAlias = Literal["max"] | Literal["average", "multiply", "min"]
Repeat: TypeAlias = Literal["ping_pong"] | Literal["loop", "once"]
Response: TypeAlias = Literal["slide"] | Literal["stop", "bounce", "cross", "ignore"]
Edge: TypeAlias = Literal["bounce", "wrap", "stop", "open"] | float
BodyKind: TypeAlias = Literal["fixed"] | Literal["tiles", "mover", "actor", "dynamic"]
EventKind: TypeAlias = Literal["entered"] | Literal["exited", "contact", "crushed", "out_of_range"]
Jump: TypeAlias = Literal["ground"] | Literal["air", "wall"]
Approach: TypeAlias = Literal["approaching"] | Literal["parallel", "leaving"]
Reach: TypeAlias = Literal["goal"] | Literal["nearest", "stuck"]
Progress: TypeAlias = Literal["underway"] | Literal["arrived", "no_way"]
LinkKind: TypeAlias = Literal["walk"] | Literal["fall", "jump", "air_jump", "climb", "drop"]
Role: TypeAlias = (
    Literal["solid"]
    | Literal[
        "one_way", "ladder", "hazard", "player", "coin", "enemy", "goal", "mover", "ball", "crate", "ignore"
    ]
    | Literal["key", "door", "teleport", "spring"]
)
LayerKind: TypeAlias = Literal["tiles"] | Literal["int_grid", "auto_tiles", "objects", "image"]
WarningKind: TypeAlias = Literal["left_out"] | Literal["repaired", "nothing_solid", "no_motion", "top_down"]
Direction: TypeAlias = (
    Literal["north"]
    | Literal[
        "north_east",
        "east",
        "south_east",
        "south",
        "south_west",
        "west",
        "north_west",
        "lower_depth",
        "higher_depth",
        "overlapping",
        "unknown",
    ]
)
Anchor: TypeAlias = (
    Literal["topleft"]
    | Literal["midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"]
)


class WorldOptions(TypedDict, total=False):
    unit: float
    gravity: Numbers
    up: Up
    sleep: bool
    hz: float
    longest_frame: float
    smooth: bool


class BodyOptions(TypedDict, total=False):
    """Every kind of body takes these."""

    data: Any
    sprite: Any
    anchor: Anchor
    tag: int
    layers: int
    mask: int
    sensor: bool
    one_way: bool
    friction: float
    restitution: float
    restitution_mix: Mix
    conveyor: float
    zone: Zone


class ActorOptions(BodyOptions, total=False):
    bumper: float
    carries_riders: bool
    mass: float


class FixedOptions(BodyOptions, total=False):
    bumper: float
    ladder: bool


class MoverOptions(FixedOptions, total=False):
    velocity: Numbers
    carries_riders: bool
    angular_velocity: float
    pivot: Numbers
    path: MoverPath


class DynamicOptions(BodyOptions, total=False):
    velocity: Numbers
    bullet: bool
    mass: float
    gravity_scale: float
    drag: float
    max_speed: float


class TopDownTuning(TypedDict, total=False):
    run_speed: float
    run_acceleration: float
    ground_friction: float
    corner_correction: float
    dash: bool
    dash_speed: float
    dash_time: float
    push_speed: float


class Tuning(TopDownTuning, total=False):
    gravity: float
    time_to_apex: float
    air_acceleration: float
    air_friction: float
    jump_height: float
    jump_cut: float
    apex_gravity: float
    apex_speed: float
    fall_gravity: float
    max_fall_speed: float
    coyote_time: float
    jump_buffer: float
    max_slope: float
    step_height: float
    floor_snap: float
    wall_slide_speed: float
    wall_jump_speed: float
    climb_speed: float
    air_jumps: int
    slide_on_ceilings: bool
    wall_slide: bool
    wall_jump: bool
    keep_platform_speed: bool
    drop_through: bool


class PlatformerOptions(ActorOptions, Tuning, total=False):
    velocity: Numbers


class TopDownOptions(ActorOptions, TopDownTuning, total=False):
    velocity: Numbers


class MoveOptions(TypedDict, total=False):
    response: Response
    respond: Callable[[Body], Response | None]
    walk: bool
    crossing: int
    through_one_way: bool
    slide_on_ceilings: bool
    max_slope: float
    floor_snap: float
    step_height: float
    corner_correction: float


class Filters(TypedDict, total=False):
    mask: int
    excluding: Body | Collection[Body] | None
    with_sensors: bool
    sensors_only: bool
    ladders_only: bool
    ignore_one_way: bool


class GridOptions(Filters, total=False):
    cell_size: float
    costs: Mapping[int, float]


class GraphOptions(TypedDict, total=False):
    area: RectLike
    spacing: float
    hz: float
    hazard_layers: int
    hazard_tag: int


class TileOptions(TypedDict, total=False):
    one_way: bool
    friction: float
    conveyor: float


class ZoneOptions(TypedDict, total=False):
    gravity: Numbers
    gravity_scale: float
    drag: float
    current: Numbers
    buoyancy: float


class CameraOptions(TypedDict, total=False):
    follow: Follow
    limits: RectLike | Literal[False]
    zoom: float
    offset: Numbers
    dead_zone: Numbers
    look_ahead: Numbers
    pixel_snap: bool
    up: Up
