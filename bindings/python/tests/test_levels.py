"""Tiled and LDtk levels, and maps that pytmx has loaded."""

import json
import pickle
import zipfile

import carom
import pytest
import pytmx
from support import STARTER, near, play


@pytest.fixture(scope="module")
def level():
    return carom.load_level(STARTER)


def from_text(text, **options):
    return carom.load_level("map", read={"map": text}.__getitem__, **options)


def tiled(*objects):
    size = {"width": 4, "height": 4, "tilewidth": 16, "tileheight": 16}
    layers = [{"type": "objectgroup", "name": "Things", "objects": objects}]
    return json.dumps({"orientation": "orthogonal", **size, "layers": layers})


def ldtk():
    def room(name, x, neighbours):
        walls = {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "layerDefUid": 1}
        layers = [{**walls, "__cWid": 2, "__cHei": 1, "intGridCsv": [1, 0]}]
        place = {"worldX": x, "worldY": 0, "pxWid": 32, "pxHei": 16, "__neighbours": neighbours}
        return {"identifier": name, "iid": name, **place, "layerInstances": layers}

    levels = [room("Hall", 0, [{"levelIid": "Cave", "dir": "e"}]), room("Cave", 32, [])]
    defs = {"layers": [{"uid": 1, "intGridValues": [{"value": 1}]}], "tilesets": []}
    return json.dumps({"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": levels, "defs": defs})


def test_a_level_describes_itself(level):
    assert (level.name, level.files, level.bounds) == ("starter", [STARTER], (0, 0, 640, 240))
    assert level.images == [STARTER.with_name("tiles.png")]
    assert (level.unit, level.tile_size, level.background) == (16, (16, 16), (0x1B, 0x22, 0x40))
    assert (level.properties, level.warnings, level.looks_top_down) == ({}, [], False)
    assert [level.count(role) for role in ["coin", "ladder", "enemy"]] == [6, 6, 1]
    assert level.roles_at((8, 200)) == ["solid"]
    assert ("ladder", (304, 96, 16, 16)) in level.terrain_in((305, 97, 2, 2))
    assert (level.terrain[0].role, level.terrain[0].shape) == ("solid", None)
    assert len(level.terrain[1].tiles.cells()) == 3


def test_layers_explain_the_guesses(level):
    tiles, things = level.layers
    assert (tiles.name, tiles.path, tiles.kind, things.kind) == ("Tiles", "Tiles", "tiles", "objects")
    assert (tiles.visible, tiles.class_name, tiles.properties) == (True, "", {})
    assert tiles.cells[0] == carom.Cell((21, 5), (336, 80, 16, 16), 7, "coin")
    assert carom.Finding("ladder", 6, 'the class is "ladder"', "class:ladder") in tiles.findings


def test_objects(level):
    assert (level.player.name, level.player.feet, level.player.is_point) == ("start", (32, 192), True)
    [ferry] = (thing for thing in level.things if thing.role == "mover")
    assert (ferry.rect, ferry.id, ferry.layer) == ((384, 192, 48, 8), "3", 1)
    assert (ferry.motion.offset, ferry.motion.speed, ferry.motion.velocity) == ((96, 0), 40, None)
    assert [ferry.motion.offset_at(seconds) for seconds in [1, 3.8]] == [(40, 0), near((40, 0))]
    assert ferry in level.objects


def test_properties_become_python_values():
    given = [
        ("bool", True, True),
        ("int", 3, 3),
        ("float", 0.5, 0.5),
        ("string", "é", "é"),
        ("color", "#80ff0000", (255, 0, 0, 128)),
        ("class", {"inner": 1}, {"inner": 1}),
    ]
    properties = [{"name": kind, "type": kind, "value": value} for kind, value, _ in given]
    [sign] = from_text(tiled({"id": 1, "x": 0, "y": 0, "properties": properties})).objects
    assert sign.properties == {kind: expected for kind, _, expected in given}


def test_a_hero_stands_in_a_level_until_it_is_taken_out(level, world):
    bodies = level.add_to(world)
    roles = [("solid", False), ("one_way", False), ("ladder", True), ("hazard", True)]
    assert [(body.role, body.sensor) for body in bodies] == roles
    hero = world.add_platformer((26, 150, 12, 14))
    play(world, 60)
    assert (hero.rect, hero.touching.floor.other) == (near((26, 178, 12, 14)), bodies[0])
    for body in bodies:
        body.remove()
    assert world.bodies == [hero]


def test_a_level_is_placed_as_asked(level, world):
    numbers = {"layers": {"solid": 2}, "mask": {"solid": ~1}, "tag": {"solid": 9}}
    solid, ledge = level.add_to(
        world, offset=(0, 8), skip=["ladder", "hazard"], one_way_as_solid=True, **numbers
    )
    assert (solid.layers, solid.mask, solid.tag, ledge.one_way) == (2, 0xFFFFFFFE, 9, False)
    assert world.raycast((8, 0), (8, 300)).point == (8, 200)
    assert len(level.add_to(world, skip="hazard")) == 3


def test_roles_outrank_the_guesses_and_the_file_beside_the_level(tmp_path):
    path = tmp_path / "map.tmj"
    path.write_text(tiled({"id": 1, "name": "wall", "x": 0, "y": 0, "width": 8, "height": 8}))

    def role(**options):
        return carom.load_level(path, **options).objects[0].role

    assert (role(), role(guess=False)) == ("solid", None)
    assert carom.load_level(path, guess=False).warnings[0].kind == "nothing_solid"
    (tmp_path / "carom.toml").write_text('[roles]\nhazard = ["name:wall"]')
    assert role() == "hazard"
    assert role(roles={"coin": "name:wall"}) == role(roles={"coin": ["layer:Things"]}) == "coin"


def test_the_rooms_of_an_ldtk_project():
    hall, cave = carom.load_levels("map", read={"map": ldtk()}.__getitem__)
    assert (hall.name, hall.level_names) == ("Hall", [hall.full_name, cave.full_name])
    assert (hall.neighbors, cave.world_position) == ([carom.AdjoiningRoom(cave.full_name, "east")], (32, 0))
    assert from_text(ldtk(), level="Cave").name == "Cave"
    assert from_text(ldtk(), all_levels=True).bounds == (0, 0, 64, 16)


def test_a_level_is_read_from_a_zip_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        archive.write(STARTER, "maps/first.tmx")
        assert carom.load_level("maps/first.tmx", read=archive.read).count("coin") == 6
        with pytest.raises(carom.LevelFileError, match="second.tmx"):
            carom.load_level("maps/second.tmx", read=archive.read)


def test_a_map_from_pytmx_gives_its_solids(world):
    loaded = pytmx.TiledMap(str(STARTER))
    solid, *_ = carom.load_level(loaded).add_to(world)
    tiles = loaded.get_layer_by_name("Tiles").iter_data()
    expected = {(x, y) for x, y, gid in tiles if gid and loaded.tiledgidmap[gid] <= 3}
    assert {cell for cell, _ in solid.grid.cells()} == expected
    with pytest.raises(TypeError, match="`path`.*from a file"):
        carom.load_level(pytmx.TiledMap())


def test_errors_name_the_file(tmp_path):
    with pytest.raises(OSError, match="gone.tmx") as missing:
        carom.load_level(tmp_path / "gone.tmx")
    assert isinstance(missing.value, carom.LevelFileError)
    with pytest.raises(carom.LevelError, match="map"):
        from_text("<map")


def test_an_exception_from_the_reader_is_raised_as_it_is():
    with pytest.raises(ZeroDivisionError):
        carom.load_level("map", read=lambda path: "##" if path == "map" else 1 / 0)


def test_objects_are_given_properties_and_doors_know_their_keys():
    classes = ["key", "door", "mover", "Portal"]
    objects = "".join(
        f'<object type="{name}" x="{i * 16}" width="8" height="8"/>' for i, name in enumerate(classes)
    )
    size = 'width="9" height="1" tilewidth="16" tileheight="16"'
    files = {"map.tmx": f"<map {size}><objectgroup>{objects}</objectgroup></map>"}
    given = {"class:mover": {"dx": 32, "back": 8.0, "one_way": True}}
    key, door, mover, portal = carom.load_level("map.tmx", read=files.__getitem__, objects=given).things
    assert (key.role, door.role, door.links, door.guessed, portal.guessed) == (
        "key",
        "door",
        [0],
        False,
        True,
    )
    assert (mover.motion.offset, mover.motion.back, mover.one_way) == ((32, 0), 8, True)
    assert pickle.loads(pickle.dumps(mover.motion)) == mover.motion
    assert carom.load_level("map.tmx", read=files.__getitem__).things[2].resembles == "mover"
    with pytest.raises(TypeError, match='"dx" in `objects`'):
        carom.load_level("map.tmx", read=files.__getitem__, objects={"class:mover": {"dx": None}})
