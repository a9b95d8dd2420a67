"""Every call in the package, with any arguments, either works or is refused by name and changes nothing."""

import functools
import inspect
import json
import math
import re
from array import array

import carom
import pygame
import pytest
from carom import _types
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from support import DT, STARTER

LEVEL = carom.load_level(STARTER)
NUMBERS = [0, -1, 0.5, 3600, 1e-40, carom.LIMIT, -carom.LIMIT, 3e38, 1e39, math.inf, math.nan, 2**31, 10**400]


class Scene:
    """One of everything, and a usable value for every argument."""

    def __init__(self):
        world, grid = carom.World(smooth=True), carom.TileGrid(16)
        grid[0, 2] = grid[1, 2] = kind = grid.define(carom.Tile(friction=0.5))
        adders = ["fixed", "mover", "actor", "dynamic", "platformer", "top_down"]
        self.things = {
            name: getattr(world, f"add_{name}")((12 * i, 0, 8, 8)) for i, name in enumerate(adders)
        }
        self.things["dynamic"].tether((36, -20), 30)
        sword = world.add_actor((0, 0, 8, 2), sensor=True)
        sword.attach_to(self.things["platformer"])
        removed = world.add_platformer((0, -50, 8, 8))
        removed.remove()
        circle, box3 = carom.Circle((0, 0), 4), carom.Box3((0, 0, 0), (1, 1, 1))
        self.things |= {
            "world": world,
            "tiles": world.add_tiles(grid),
            "sword": sword,
            "zone": carom.Zone(buoyancy=2),
            "mover_path": carom.MoverPath([(0, 0), (9, 9)], 5),
            "removed": removed,
            "foreign": carom.World().add_actor((0, 0, 8, 8)),
            "grid": grid,
            "tile": carom.Tile(),
            "snapshot": world.snapshot(),
            "hit": world.raycast((-9, 4), (9, 4)),
            "circle": circle,
            "capsule": carom.Capsule((0, 0), (0, 8), 2),
            "segment": carom.Segment((0, 0), (8, 0)),
            "polygon": carom.Polygon([(0, 0), (8, 8), (0, 8)]),
            "outline": carom.Outline([circle, (9, 9, 4, 4)]),
            "box3": box3,
            "point_mass": carom.PointMass((0, 0)),
            "bounds": carom.Bounds((0, 0, 99, 99), "bounce"),
            "spring": carom.Spring(1, 2, 3),
            "clock": carom.FixedStep(60),
            "camera": carom.Camera((99, 99)),
            "follow": carom.Follow.lag(1),
            "cone": carom.ViewCone((0, -9), (0, 1), 1, 99),
            "agent": carom.Agent((0, 0), (9, 0), 99, 99),
            "route": carom.Route([(0, 0), (9, 9)], 1),
            "wander": carom.Wander(1),
            "level": LEVEL,
            "layer": LEVEL.layers[1],
            "motion": LEVEL.objects[2].motion,
            "nav_grid": (ways := carom.NavGrid(world, (-40, -40, 160, 80), circle)),
            "flow_field": carom.FlowField(ways, (-9, -9)),
            "graph": carom.PlatformGraph(self.things["platformer"]),
        }
        ball, flat = self.things["dynamic"], self.things["fixed"]
        self.usable = self.things | {
            name: value
            for names, value in [
                ("a b center origin offset point position start end delta velocity force impulse", (3, 4)),
                ("acceleration normal vector direction eye facing target threat size view_size", (3, 4)),
                (
                    "target_velocity threat_velocity cell cell_size dead_zone gravity pivot current goal",
                    (3, 4),
                ),
                ("corner min max", (1, 1, 1)),
                ("shape other area view rect limits", (-40, -40, 8, 8)),
                ("points", [(0, 0), (8, 8), (0, 8)]),
                ("parts", [circle]),
                ("bodies neighbors excluding", [ball]),
                ("positions", [(50, -50)]),
                ("weighted", [((1, 1), 1)]),
                ("into", array("f", [0, 0])),
                ("seed width tag layers mask crossing air_jumps thing", 1),
                ("hazard_layers hazard_tag", 2),
                ("costs", {2: 5}),
                ("character", self.things["platformer"]),
                ("id", kind),
                ("dt seconds", DT),
                ("hz unit", 30),
                ("look_ahead", (1, 9, 9)),
                ("edge left right top bottom", "stop"),
                ("response", "stop"),
                ("respond", lambda _: "bounce"),
                ("side", "top"),
                ("restitution_mix", "min"),
                ("repeat", "loop"),
                ("leader", ball),
                ("flipped", True),
                ("up", "negative_y"),
                ("anchor", "midtop"),
                ("role skip", "solid"),
                ("path", STARTER),
                ("surface", pygame.Surface((9, 9))),
                ("sprite data", None),
                ("save", world.save()),
            ]
            for name in names.split()
        }
        self.odd = [
            *[
                None,
                True,
                "",
                "text",
                "\ud800",
                b"ab",
                {},
                {1: 2, 3: 4},
                {1, 2},
                (),
                [None],
                object(),
                len,
                1j,
            ],
            *NUMBERS,
            *[(number, number) for number in NUMBERS],
            *[(0, 0, number, number) for number in NUMBERS],
            *[(1, "2"), (1, 2, 3), (3e38, -3e38, 3e38), [(0, 0)] * 3, ((0, 0), (1, None)), {"solid": -0.5}],
            *[self.things[name] for name in ["world", "tiles", "removed", "foreign", "grid", "outline"]],
            *[flat, circle, [removed], [self.things["foreign"]]],
        ]

    def state(self):
        saves = [thing.save() for thing in self.things.values() if hasattr(thing, "save")]
        return saves, [(body, body.data, body.sprite, body.anchor) for body in self.things["world"]]


# Arguments that mean something else in one call than in the rest.
EXCEPTIONS = {
    r"_3d$|Box3|box3": dict.fromkeys(["vector", "normal", "velocity", "point", "center", "size"], (1, 1, 1)),
    r"box3\.(overlaps|touches)": {"other": carom.Box3((0, 0, 0), (1, 1, 1))},
    r"__setitem__": {"tile": carom.FULL},
    r"add_to$": {"layers": {"solid": 2}, "mask": {"solid": 2}, "tag": {"solid": 2}, "one_way_as_solid": True},
    r"\.check$": {"strict": True, "every_coin": True, "memory": 64, "config": None, "air_jumps": 1},
    r"load_level|\.check$": {
        "roles": {"coin": "tile:7"},
        "guess": True,
        "all_levels": False,
        "level": None,
        "read": None,
        "objects": {"class:mover": {"dx": 8}},
        "listing": ["a.tmx"],
    },
    r"Route": {"looped": True},
    r"NavGrid": {"area": (-40, -40, 160, 80), "cell_size": 8},
    r"add_platformer|add_top_down|tune": {"gravity": 500},
}


# These only take the rest of a rect or a pair, whose items are made odd in its own place.
SPREAD = {"rest", "y"}

pytestmark = pytest.mark.filterwarnings("ignore:`update` takes seconds")


class SomeSettings:
    """One of each kind that `check` takes."""

    air_jumps: int
    jump_height: float
    wall_jump: bool


def options_of(label):
    """The typed dict for a call's `**options`."""
    kinds = {
        r"World$": _types.WorldOptions,
        r"add_platformer": _types.PlatformerOptions,
        r"add_top_down": _types.TopDownOptions,
        r"add_dynamic": _types.DynamicOptions,
        r"add_actor": _types.ActorOptions,
        r"add_mover": _types.MoverOptions,
        r"\.add_": _types.FixedOptions,
        r"tune": _types.Tuning,
        r"\.check$": SomeSettings,
        r"move(_by)?$": _types.MoveOptions,
        r"Zone$": _types.ZoneOptions,
        r"NavGrid$": _types.GridOptions,
        r"PlatformGraph$": _types.GraphOptions,
        r"Tile$": _types.TileOptions,
        r"[cC]amera": _types.CameraOptions,
    }
    return next((kind for pattern, kind in kinds.items() if re.search(pattern, label)), _types.Filters)


class Call:
    """A function, a constructor, a method or a setter, to be found in any scene."""

    def __init__(self, owner, name, thing):
        self.owner, self.name, self.label = owner, name, f"{owner}.{name}"
        self.is_property = inspect.isdatadescriptor(getattr(type(thing), name, None))
        self.optional, self.flags = [], []
        if self.is_property:
            self.required = [name]
            options = _types.MoverOptions.__annotations__ | _types.DynamicOptions.__annotations__
            self.flags = [name] if options.get(name) is bool else []
        elif name.endswith("item__"):
            self.required = ["cell", "tile"] if name == "__setitem__" else ["cell"]
        else:
            self.required = []
            for parameter in inspect.signature(getattr(thing, name)).parameters.values():
                if parameter.kind is parameter.VAR_KEYWORD:
                    options = options_of(self.label).__annotations__
                    self.optional += options
                    self.flags += [option for option, kind in options.items() if kind is bool]
                elif parameter.name not in SPREAD:
                    (self.required if parameter.default is parameter.empty else self.optional).append(
                        parameter.name
                    )

    def __repr__(self):
        return self.label

    def usable(self, scene, name):
        for pattern, values in EXCEPTIONS.items():
            if name in values and re.search(pattern, self.label):
                return values[name]
        if name == "path" and not re.search("level|check", self.label):
            return scene.things["mover_path"]
        if (self.name, name) in {("tether", "anchor"), ("set_hanging", "other")} or "ignore" in self.name:
            return {"body": scene.things["dynamic"], "ignore": True}.get(name, scene.things["fixed"])
        if name == "grid" and self.name == "FlowField":
            return scene.things["nav_grid"]
        if name == "save":
            [thing] = (thing for thing in scene.things.values() if type(thing).__name__ == self.owner)
            return thing.save()
        return True if name in self.flags else scene.usable.get(name, 0.5)

    def attempt(self, scene, changes):
        """Returns whether it worked."""
        thing = scene.things[self.owner] if self.owner in scene.things else getattr(carom, self.owner, carom)
        given = {name: self.usable(scene, name) for name in self.required} | changes
        if self.name == "check":
            given = {"budget": 0} | given  # Its arguments are in question here, and not its search.
        before = scene.state()
        try:
            if self.is_property:
                setattr(thing, self.name, given[self.name])
            else:
                keywords = {name: value for name, value in given.items() if name not in self.required}
                repr(getattr(thing, self.name)(*(given[name] for name in self.required), **keywords))
        except (TypeError, ValueError) as error:
            named = {*re.findall(r"\w+", " ".join(re.findall(r"`.*?`|^unknown \w+", str(error))))}
            is_clear = isinstance(error, carom.RemovedError | carom.NoRoomError | carom.LevelError)
            assert is_clear or named & {*given, "body"}, f"{self}({given}) names no argument: {error}"
            assert scene.state() == before, f"{self}({given}) was refused, but left a trace: {error}"
            return False
        return True


def is_settable(thing, name):
    try:
        setattr(thing, name, object())
    except (TypeError, ValueError):
        pass
    except AttributeError:
        return False
    return True


@functools.cache
def calls():
    found = []
    for name in carom.__all__:
        thing = getattr(carom, name)
        if inspect.isroutine(thing) or isinstance(thing, type) and thing.__text_signature__:
            found.append(Call("carom", name, carom))
    statics = set()
    for owner, thing in Scene().things.items():
        for name in dir(thing):
            member = inspect.getattr_static(thing, name)
            if name.startswith("_") and not name.endswith("item__"):
                continue
            if isinstance(member, staticmethod):
                statics.add((type(thing).__name__, name))
            elif not inspect.isdatadescriptor(member) or is_settable(thing, name):
                found.append(Call(owner, name, thing))
    return found + [Call(owner, name, getattr(carom, owner)) for owner, name in sorted(statics)]


def test_the_scene_has_one_of_every_native_class():
    native = {thing for thing in vars(carom._carom).values() if isinstance(thing, type)}
    assert native - {type(thing) for thing in Scene().things.values()} == {carom.Character}


def test_every_call_works_with_usable_arguments_on_some_kind_of_thing():
    """Otherwise the tests below could be refused at the first argument, and never reach the rest."""
    worked = {}
    for call in calls():
        for option in [None, *call.optional]:
            scene = Scene()
            is_body = isinstance(scene.things.get(call.owner), carom.Body)
            is_shared = option and call.owner == "world" and call.name.startswith("add_")
            key = "add" if is_shared else call.name if is_body else call.label, option
            if not worked.get(key):
                worked[key] = call.attempt(scene, {option: call.usable(scene, option)} if option else {})
    unsuited = [key for key, fine in worked.items() if not fine]
    assert unsuited == []


@pytest.mark.parametrize("owner", sorted({call.owner for call in calls() if call.required + call.optional}))
def test_each_odd_value_in_each_place(owner):
    refusals, tried = 0, set()
    for call in (call for call in calls() if call.owner == owner):
        for name in call.required + call.optional:
            # Calls that share their options read them with the same code.
            key = (options_of(call.label), name) if len(call.optional) > 5 else None
            if name in call.required or key is None or key not in tried:
                tried.add(key)
                scene = Scene()
                refusals += sum(not call.attempt(scene, {name: value}) for value in scene.odd)
                scene.things["world"].step(DT)
    assert refusals > 0


numbers = st.one_of(
    st.integers(-40, 80), st.floats(-99, 99), st.sampled_from(NUMBERS), st.floats(), st.integers()
)
values = st.one_of(
    numbers,
    st.tuples(numbers, numbers),
    st.tuples(numbers, numbers, numbers, numbers),
    st.recursive(numbers | st.text(max_size=3) | st.booleans() | st.none(), st.lists, max_leaves=8),
)
SETTINGS = settings(max_examples=250, deadline=None, database=None, suppress_health_check=list(HealthCheck))


@seed(1)
@SETTINGS
@given(st.data())
def test_any_calls_in_any_order(data):
    scene = Scene()
    world = scene.things["world"]
    for call in data.draw(st.lists(st.sampled_from(calls()), min_size=5, max_size=20)):
        changes, names = {}, call.required + call.optional
        for name in data.draw(st.sets(st.sampled_from(names), max_size=2).map(sorted)) if names else ():
            changes[name] = data.draw(st.just(call.usable(scene, name)) | values | st.sampled_from(scene.odd))
        call.attempt(scene, changes)
        world.step(DT)
    for body in world:
        assert all(map(math.isfinite, body.rect + body.velocity))
    assert carom.World.load(world.save()).state_hash() == world.state_hash()


def places(value):
    """Each container in some JSON, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@seed(2)
@SETTINGS
@given(st.data())
def test_a_damaged_save_is_refused_or_usable(data):
    scene = Scene()
    scene.things["world"].step(DT)
    saveable = [name for name, thing in scene.things.items() if hasattr(thing, "save")]
    name = data.draw(st.just("world") | st.sampled_from(saveable))
    save = json.loads(scene.things[name].save())
    everywhere = list(places(save))
    container, key = everywhere[data.draw(st.integers(0, len(everywhere) - 1))]
    container[key] = data.draw(values)
    try:
        loaded = scene.things[name] = type(scene.things[name]).load(json.dumps(save))
    except ValueError as error:
        assert "`save`" in str(error)
        return
    if name == "world":
        repr([loaded.update(3 * DT), loaded.events, loaded.bodies])
    else:
        for call in (call for call in calls() if call.owner == name):
            call.attempt(scene, {})
    assert type(loaded).load(loaded.save()).save() == loaded.save()
