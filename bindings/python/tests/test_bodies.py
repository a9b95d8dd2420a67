"""Bodies: their properties, shapes, and the ways that movers and dynamic bodies go."""

import math

import carom
import pytest
from support import DT, near, play


def test_a_rect_is_from_its_corner_and_a_position_is_a_centre(world):
    body = world.add_actor((10, 20, 30, 40))
    assert (body.rect, body.position, body.velocity) == ((10, 20, 30, 40), (25, 40), (0, 0))
    body.position = (0, 0)
    assert body.rect == (-15, -20, 30, 40)
    body.rect = ((1, 2), (30, 40))
    assert body.position == (16, 22)
    with pytest.raises(ValueError, match="`rect`.*set `shape`"):
        body.rect = (0, 0, 5, 5)


@pytest.mark.parametrize(
    ("adder", "kind", "cls"),
    [
        ("fixed", "fixed", carom.Body),
        ("mover", "mover", carom.Body),
        ("actor", "actor", carom.Body),
        ("dynamic", "dynamic", carom.Body),
        ("platformer", "actor", carom.Platformer),
        ("top_down", "actor", carom.TopDown),
    ],
)
def test_each_kind_is_added_and_removed(world, adder, kind, cls):
    data = object()
    body = getattr(world, f"add_{adder}")((0, 0, 8, 8), data=data)
    assert (body.kind, type(body), body.world, body.alive, body.role) == (kind, cls, world, True, None)
    assert [body.remove(), body.remove()] == [True, False]
    assert (body.alive, body.data, play(world, 1), world.bodies) == (False, data, [], [])


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        ("fixed", "tag", 2**64 - 1),
        ("fixed", "layers", 6),
        ("fixed", "mask", 5),
        ("fixed", "sensor", True),
        ("fixed", "one_way", True),
        ("fixed", "ladder", True),
        ("fixed", "conveyor", -30),
        ("fixed", "data", 0),
        ("fixed", "anchor", "midbottom"),
        ("mover", "velocity", (3, 4)),
        ("platformer", "velocity", (3, 4)),
        ("dynamic", "bullet", True),
        ("dynamic", "friction", 0.25),
        ("dynamic", "restitution", 0.75),
        ("dynamic", "mass", 4),
        ("dynamic", "gravity_scale", -1),
        ("dynamic", "drag", 2),
        ("dynamic", "max_speed", 50),
    ],
)
def test_an_option_can_be_given_or_set_later(world, kind, name, value):
    add = getattr(world, f"add_{kind}")
    given, later = add((0, 0, 8, 8), **{name: value}), add((20, 0, 8, 8))
    assert getattr(later, name) != value
    setattr(later, name, value)
    assert getattr(given, name) == getattr(later, name) == value


def test_a_mask_can_be_all_but_some(world):
    wall = world.add_fixed((20, 0, 8, 8), layers=2)
    ghost = world.add_actor((0, 0, 8, 8), mask=~2)
    assert ghost.mask == 0xFFFFFFFD
    assert ghost.preview_move(50, 0).hits == []
    wall.layers = 3
    assert ghost.move(50, 0)[0].other is wall


@pytest.mark.parametrize(
    "shape",
    [
        (1, 2, 3, 4),
        carom.Circle((1, 2), 3),
        carom.Capsule((0, 0), (0, 8), 2),
        carom.Segment((0, 0), (8, 4)),
        carom.Polygon([(0, 0), (8, 8), (0, 8)]),
        carom.Outline([(0, 0, 4, 4), carom.Circle((10, 2), 2)]),
    ],
)
def test_a_shape_is_given_back(world, shape):
    assert world.add_fixed(shape).shape == shape


def test_standing_up_needs_room(world, floor):
    roof = world.add_fixed((-20, 80, 40, 8))
    actor = world.add_actor((0, 90, 8, 10))
    with pytest.raises(carom.NoRoomError):
        actor.shape = (0, 80, 8, 20)
    assert actor.shape == (0, 90, 8, 10)
    roof.remove()
    actor.shape = (0, 80, 8, 20)
    assert actor.rect == (0, 80, 8, 20)


def test_a_mover_carries_its_rider_to_a_place_and_stops(world):
    lift, rider = world.add_mover((0, 10, 40, 4)), world.add_platformer((10, 0, 8, 10))
    play(world, 2)
    lift.move_to((26, 12))
    assert world.update(0) == 0
    world.step(0)
    assert world.update(3.5 * DT) == 3
    assert (lift.position, rider.position) == (near((26, 12)), near((20, 5)))
    play(world, 5)
    assert (lift.position, lift.velocity) == (near((26, 12)), (0, 0))


def test_a_conveyor_carries(world, floor):
    floor.conveyor = 30
    hero = world.add_platformer((0, 90, 10, 10))
    play(world, 60)
    assert hero.position[0] == near(35, 1)
    assert hero.touching.floor == carom.Surface(floor, None, (0, -1), 1, (0, 0), (30, 0), False)


def test_forces_and_impulses_are_divided_by_the_mass(world):
    ball = world.add_dynamic(carom.Circle((0, 0), 4), mass=2, gravity_scale=0)
    ball.apply_impulse((20, 0))
    assert ball.velocity == (10, 0)
    ball.apply_force((0, 100))
    ball.apply_force((0, 20))
    play(world, 2)
    assert ball.velocity == near((10, 1), 0.001)


def test_drag_and_a_top_speed_hold_a_body_back(world):
    puck = world.add_dynamic(carom.Circle((0, 0), 4), velocity=(100, 0), drag=1, gravity_scale=0)
    feather = world.add_dynamic(carom.Circle((-50, 0), 4), max_speed=20)
    play(world, 60)
    assert (puck.velocity, feather.velocity) == (near((100 / math.e, 0)), near((0, 20)))


def test_equal_balls_swap_their_velocities():
    world = carom.World(gravity=(0, 0))
    cue = world.add_dynamic(carom.Circle((0, 0), 4), velocity=(100, 0), restitution=1)
    red = world.add_dynamic(carom.Circle((20, 0), 4))
    play(world, 20)
    assert (cue.velocity, red.velocity) == (near((0, 0)), near((100, 0)))


def test_a_push_takes_others_along_as_far_as_a_wall(world):
    first, second = world.add_dynamic((0, 0, 10, 10)), world.add_dynamic((10, 0, 10, 10))
    world.add_fixed((25, 0, 10, 10))
    assert first.push(20, 0) == near((5, 0))
    assert second.rect == near((15, 0, 10, 10))
