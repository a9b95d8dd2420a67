"""Every public Rust item has a counterpart in Python, or a reason for having none."""

import inspect
import re
import typing

import carom
from carom import _records, _types
from support import ROOT, words

# Where a Rust type's members are, if not under its own name.
HOMES = {
    "": "carom",
    "Adjacency": "Direction",
    "Body": "Body",
    "BodyRef": "Body",
    "Camera": "CameraOptions",
    "EdgesMet": "Side",
    "Event": "EventKind",
    "Filter": "Filters",
    "Follower": "Platformer",
    "GraphOptions": "Body",
    "Input": "Character.control",
    "Loader": "carom.load_level",
    "Object": "LevelObject",
    "Placement": "Level.add_to",
    "Platformer": "Body",
    "Report": "Platformer",
    "Settings": "WorldOptions",
    "Shape": "Circle carom",
    "Sprite": "LevelSprite",
    "TileId": "carom",
    "Warning": "LevelWarning",
    "TopDown": "Body",
    "World": "Body",
}

# Counterparts under other names. A type's name stands for all its members.
RENAMED = """
    World.add=World.add_fixed World.with_settings=World.new World.contains=World.__contains__
    World.length_unit=World.unit World.next_event=World.events World.retain=Body.remove
    World.move_with=MoveOptions.respond World.preview_move_with=MoveOptions.respond
    World.set_outline=Body.shape World.set_target=Body.move_to World.set_tiles=Tiles.grid
    World.set_tile=Tiles.__setitem__ Settings.length_unit=WorldOptions.unit
    Body.fixed=World.add_fixed Body.tiles=World.add_tiles Body.mover=World.add_mover
    Body.actor=World.add_actor Body.dynamic=World.add_dynamic
    BodyRef.bounds=Body.rect BodyRef.shapes=Body.shape BodyRef.tiles=Tiles.grid
    Platformer.spawn=World.add_platformer Platformer.update=Character.control
    Platformer.set_tuning=Character.tune Platformer.is_grounded=Body.on_floor
    TopDown.spawn=World.add_top_down TopDown.update=Character.control TopDown.set_tuning=Character.tune
    TopDown.update_toward=TopDown.steer Report.moved=Character.hits
    Tuning.SETTINGS=Character.tuning Tuning.get=Character.tuning Tuning.set=Character.tune
    Hit.body=Hit.other Overlap.body=Overlap.other Surface.body=Surface.other
    Event.sensor=Event.other Event.by=Event.other Interpolator=Body.draw_position
    Neighbor=Body.neighbors NeighborList=Body.neighbors PairList=World.pairs
    Follow.half_life=Follow.lag Follow.stiffness=Follow.spring Follow.friction=Follow.spring
    Edge.restitution=Bounds.edge Side.opposite=carom.opposite_side Side.from_normal=carom.side_from_normal
    FixedStep.set_longest_frame=FixedStep.longest_frame
    Vec2.reflect=carom.reflect Box3.from_corner=Box3.new Outline.from_parts=Outline.new
    Tile.full=Tile.new Tile.shaped=Tile.new Tile.outline=Tile.shape Tile.conveyor_speed=Tile.conveyor
    Tile.friction_factor=Tile.friction TileGrid.get=TileGrid.__getitem__ TileGrid.set=TileGrid.__setitem__
    ViewCone.sees_body=ViewCone.sees ViewCone.sees_point=ViewCone.sees ViewCone.sees_shape=ViewCone.sees
    Level.open=carom.load_level Level.length_unit=Level.unit Level.visit_terrain=Level.terrain_in
    Level.world=Level.add_to Room.bodies=Level.add_to Room.remove_from=Body.remove
    Loader.new=carom.load_level Loader.open=carom.load_level Loader.read_alone=carom.load_level
    Loader.open_all=carom.load_levels Loader.read_all=carom.load_levels
    Layer.class=Layer.class_name Object.class=LevelObject.class_name Object.bounds=LevelObject.rect
    Object.outline=LevelObject.shape Terrain.outline=Terrain.shape Role.from_tag=Body.role
    Motion.Constant=Motion.velocity Motion.Shuttle=Motion.offset
    World.attach=Body.attach_to MoverPath.repeats=MoverPath.repeat MoverPath.pauses=MoverPath.pause
    Level.visit_art=Level.art_in Amendment=carom.load_level Loader.amend=carom.load_level
    PathFinder=NavGrid.find_path GridOptions.cost=GridOptions.costs GridOptions.filter=GridOptions.mask
    Follower.new=Platformer.follow Follower.input=Platformer.follow
"""

REASONS = {
    "errors are exceptions": "Error ErrorKind Result",
    "tuples, with pygame's Vector2 and Rect for arithmetic": "vec2 Vec2 Rect Shape.Point Shape.Rect",
    "plain Python values": "TuningUnit TuningValue Value Properties TileId.from_bits TileId.to_bits",
    "buttons are keywords": "Input.direction Input.stick Input.from_bits Input.to_bits",
    "a snapshot holds the input, and keywords are sent as they are": "Input.pack Input.unpack",
    "an enum is its word": "Role.ALL Role.name Role.tag Role.is_terrain Adjacency.symbol Up.vector Up.right",
    "rules are the strings in `roles`": "Rule Selector Loader.rule Loader.rules",
    "the rules of a `carom.toml` are read for you": "Loader.default_rules Loader.shared_rules",
    "every shape is checked when it is made": "*.validate",
    "a body is its own handle": "BodyId BodyRef.id World.body Platformer.body TopDown.body",
    "the body is at hand": "*.tag Event.body_tag Event.other_tag Event.sensor_tag Event.by_tag Surface.kind",
    "a body keeps its class: add a character with the actor's shape": "*.attach",
}

CRATES = ["carom", "carom_levels", "carom_navigation"]
API = "".join((ROOT / f"api/{name}.txt").read_text(encoding="utf-8") for name in CRATES)
STUBS = (ROOT / "bindings/python/python/carom/_carom.pyi").read_text(encoding="utf-8")


def items(api):
    """The type and the name of each function, constant, field and variant."""
    owner = ""
    for line in api.splitlines():
        if declared := re.match(r"(?:\S+ )?pub (struct|enum) (\w+)(.*)", line):
            kind, owner, rest = declared.groups()
            yield from ((owner, field) for field in re.findall(r"(\w+): ", rest))
            if kind == "enum":
                variants = re.sub(r"\{[^{}]*\}|\([^()]*\)", "", rest.partition("{")[2])
                yield from ((owner, variant) for variant in re.findall(r"\b[A-Z]\w*", variants))
        elif not line.lstrip().startswith("impl"):
            name = re.search(r"pub (?:const fn|fn|const|type) (\w+)", line)[1]
            yield owner if line.startswith(" ") else "", name


def members(home):
    """Those of a module, a class with its constructor, a dict of options, a literal type or a function."""
    first, _, rest = home.partition(".")
    places = (getattr(module, first) for module in [carom, _types, _records] if hasattr(module, first))
    found = carom if first == "carom" else next(places, None)
    if rest:
        return list(inspect.signature(getattr(found, rest)).parameters)
    if typing.is_typeddict(found):
        return list(found.__annotations__)
    if isinstance(found, type):
        has_constructor = found.__text_signature__ is not None
        return dir(found) + (["new", *inspect.signature(found).parameters] if has_constructor else [])
    return dir(carom) if found is carom else words(found)


def is_settable(home, name):
    """Only the stubs tell a property that can be set from one that cannot."""
    stub = re.search(rf"^class {home}\b.*\n(?: .*\n)*", STUBS, re.MULTILINE)
    return stub is None or f"@{name}.setter" in stub[0] or f"\n    {name}: " in stub[0]


def has(home, name):
    forms = {name, re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower(), name.removeprefix("is_")}
    if name.startswith("set_") and is_settable(home, name[4:]):
        forms.add(name[4:])
    return not forms.isdisjoint(members(home))


def problems(api, renamed=RENAMED, reasons=REASONS):
    found, used = [], set()
    excuses = {item for listed in reasons.values() for item in listed.split()}
    for rust, home, name in re.findall(r"(\S+)=(\w+)\.(\w+)", renamed):
        excuses.add(rust)
        if not has(home, name):
            found.append(f"{rust} is renamed to nothing")
    for owner, name in items(api):
        if not any(has(home, name) for home in f"{owner} {HOMES.get(owner, '')}".split()):
            item = f"{owner}.{name}".lstrip(".")
            excuse = next((excuse for excuse in [item, owner, f"*.{name}"] if excuse in excuses), None)
            used.add(excuse)
            if excuse is None:
                found.append(f"{item} is missing")
    return found + [f"{excuse} needs no excuse" for excuse in sorted(excuses - used)]


def test_all_of_the_rust_api_is_here():
    assert sorted(path.stem for path in (ROOT / "api").glob("*.txt")) == CRATES
    assert problems(API) == []


def test_a_new_rust_item_is_noticed():
    added = "pub struct Rope { pub slack: f32, }\n    pub fn cut(&self)\npub enum Side { Front, }\n"
    assert problems(API + added) == ["Rope.slack is missing", "Rope.cut is missing", "Side.Front is missing"]


def test_a_stale_excuse_is_noticed():
    reasons = {**REASONS, "stale": "Rope World.step"}
    assert problems(API, reasons=reasons) == ["Rope needs no excuse", "World.step needs no excuse"]
    renamed = RENAMED.replace("Body.move_to", "Body.glide")
    assert problems(API, renamed) == ["World.set_target is renamed to nothing"]
