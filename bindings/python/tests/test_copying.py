"""Equality, hashing, reprs, saves, pickling and copying."""

import copy
import pickle
from types import SimpleNamespace

import carom
import pytest
from support import DT, STARTER, play

SHAPES = [
    carom.Circle((1, 2), 0.1),
    carom.Capsule((0, 0), (0, 8), 2),
    carom.Segment((0, 0), (8, 4)),
    carom.Polygon([(0, 0), (8, 8), (0, 8)]),
]
SHOWN_AS_CODE = [
    *SHAPES,
    carom.Box3((0, 0, 0), (1, 2, 3)),
    carom.Tile(SHAPES[3], one_way=True, friction=0.5),
    carom.Zone(),
    carom.Zone(gravity=(0, -9), drag=0, buoyancy=0.1),
    carom.Follow.locked(),
    carom.Follow.lag(0.2),
    carom.Follow.spring(9, 6),
    carom.Agent((1, 2), (3, 4), 5, 6),
    carom.PointMass((1, 2), 3, velocity=(4, 5)),
]
SAVEABLE = [
    carom.Outline(SHAPES),
    carom.PointMass((1, 2), 3, velocity=(4, 5), max_speed=9),
    carom.Bounds((1, 2, 3, 4), 0.5, left="wrap"),
    carom.Spring(1, 2, 3),
    carom.FixedStep(30),
    carom.Camera((80, 60), zoom=2, follow=carom.Follow.lag(1)),
    carom.ViewCone((0, 0), (3, 4), 0.5, 10),
    carom.Route([(0, 0), (1, 1)], 2, looped=True),
    carom.Wander(7),
    carom.MoverPath([(0, 0), (9, 9)], 5, repeat="loop", pause=[1, 0], ease=0.5),
]


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.fixture(params=[pickled, copy.deepcopy])
def duplicate(request):
    return request.param


def test_a_body_is_always_the_same_object(world):
    first, twin = world.add_fixed((0, 0, 8, 8)), world.add_fixed((0, 0, 8, 8))
    names = {first: "first", twin: "twin"}
    assert first != twin and first != carom.World().add_fixed((0, 0, 8, 8))
    assert [names[body] for body in world.at_point((4, 4))] == ["first", "twin"]
    first.remove()
    assert names[first] == "first"
    assert world.add_fixed((0, 0, 8, 8)) not in names


def test_equal_shapes_hash_alike():
    assert len({*SHAPES, *map(pickled, SHAPES), SAVEABLE[0], pickled(SAVEABLE[0])}) == 5
    assert len({carom.Circle((0.0, 0), 0), carom.Circle((-0.0, 0), 0)}) == 1


@pytest.mark.parametrize("value", SHOWN_AS_CODE, ids=repr)
def test_a_repr_builds_the_value_again(value):
    assert eval(repr(value), vars(carom)) == value != object()


def test_other_reprs_say_what_matters(world, floor):
    hero = world.add_platformer((0, 0, 8, 8), data=SimpleNamespace())
    floor.data = "ground"
    [hit] = hero.move(0, 100)
    assert repr(world) == "<World of 2 bodies, unit 16, gravity (0.0, 900.0)>"
    assert repr(hero) == "<platformer body of a SimpleNamespace at (0.0, 92.0, 8.0, 8.0)>"
    assert repr(world.snapshot()) == f"<Snapshot of 2 bodies, {world.state_hash()}>"
    floor.remove()
    assert repr(hit) == "<Hit on its bottom at (4.0, 100.0), blocked by <removed body 'ground'>>"
    assert repr(SAVEABLE[2]) == (
        "<Bounds area=(1.0, 2.0, 3.0, 4.0), left='wrap', right=0.5, top=0.5, bottom=0.5, up='negative_y'>"
    )
    level = carom.load_level(STARTER)
    for value in [*SAVEABLE, carom.TileGrid(16), level, level.layers[0], level.objects[2].motion]:
        assert type(value).__name__ in repr(value)
        assert "0x" not in repr(value) and "{" not in repr(value)


@pytest.mark.parametrize("value", SHOWN_AS_CODE + SAVEABLE, ids=repr)
def test_values_are_copied(value, duplicate):
    assert duplicate(value) == value == copy.copy(value)


@pytest.mark.parametrize("value", SAVEABLE, ids=repr)
def test_values_are_saved_as_json(value):
    assert type(value).load(value.save()) == type(value).load(value.save().encode()) == value


def test_a_copy_of_a_grid_is_its_own(duplicate):
    grid = carom.TileGrid(16)
    grid[1, 2] = grid.define(carom.Tile(one_way=True))
    other = duplicate(grid)
    del grid[1, 2]
    assert other.tile(other[1, 2]).one_way


@pytest.mark.parametrize(
    "duplicate", [pickled, copy.deepcopy, copy.copy, lambda w: carom.World.load(w.save())]
)
def test_a_copy_of_a_world_plays_on_alike(world, floor, duplicate):
    world.add_fixed((-50, 40, 100, 1), sensor=True)
    world.add_platformer((0, 0, 10, 10), run_speed=50).control(right=True, jump=True)
    ball = world.add_dynamic(carom.Circle((-20, 30), 4), restitution=0.9)
    lift = world.add_mover((200, 0, 10, 10))
    world.update(0.245)
    ball.apply_force((500, 0))
    lift.move_to((210, 0))
    other = duplicate(world)
    assert [type(body) for body in other] == [type(body) for body in world]
    assert [event.kind for event in other.events] == [event.kind for event in world.events] != []
    for each in [world, other]:
        for _ in range(50):
            each.update(0.021)
    assert other.save() == world.save()


@pytest.mark.parametrize("start", ["world", "body", "owner"])
def test_a_cycle_through_data_is_copied_from_anywhere_on_it(world, duplicate, start):
    owner = SimpleNamespace(name="hero")
    owner.body = world.add_platformer((0, 0, 8, 8), data=owner)
    other = duplicate({"world": world, "body": owner.body, "owner": owner}[start])
    body = other.bodies[0] if start == "world" else other if start == "body" else other.body
    assert (type(body), body.data.name, body.data.body) == (carom.Platformer, "hero", body)
    assert body.world.bodies == [body] != world.bodies
    assert body.data is not owner


def test_a_shallow_copy_shares_data(world):
    data = world.add_fixed((0, 0, 1, 1), data=[]).data
    assert copy.copy(world).bodies[0].data is data
    coin = world.add_fixed((5, 5, 1, 1), sensor=True, data="coin")
    world.add_actor((5, 5, 1, 1))
    world.step(DT)
    coin.remove()
    assert [event.other.data for event in copy.copy(world).events] == ["coin"]


def test_results_and_removed_bodies_are_copied_with_their_world(world, floor, duplicate):
    coin = world.add_fixed((0, 90, 9, 9), sensor=True, data="coin")
    moved = world.add_actor((0, 0, 8, 8)).move_by(0, 200)
    world.step(DT)
    coin.remove()
    other, moved_too, [event] = duplicate((world, moved, world.events))
    assert moved_too.hits[-1].other is moved_too.touching.floor.other is other.bodies[0]
    assert (repr(moved_too), moved_too.hits[-1].fraction) == (repr(moved), moved.hits[-1].fraction)
    assert (event.other.alive, event.other.data) == (False, "coin")
    assert [(later.kind, later.other) for later in play(other, 1)] == [("exited", event.other)]
    twin = duplicate(coin)
    assert (twin.data, twin.world.events[0].other) == ("coin", twin)


def test_the_things_of_a_level_can_be_data(duplicate):
    level = carom.load_level(STARTER)
    assert duplicate(level.things) == level.things
    drifting = STARTER.read_text().replace('"dx"', '"vy"')
    motion = carom.load_level("map", read={"map": drifting}.__getitem__).objects[2].motion
    assert (duplicate(motion), motion.velocity, motion.speed) == (motion, (0, 96), 96)


def test_a_level_is_its_own_copy():
    level = carom.load_level(STARTER)
    layer = level.layers[0]
    assert copy.deepcopy([level, layer]) == [level, layer]
