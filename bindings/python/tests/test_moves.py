"""Moving an actor at once."""

import carom
import pytest
from support import near


@pytest.fixture
def actor(world):
    return world.add_actor((0, 0, 10, 10))


@pytest.fixture
def wall(world):
    return world.add_fixed((30, -100, 10, 200))


def test_hits_come_in_order_of_time(actor, wall, floor):
    first, second = actor.move(100, 200)
    assert (first.other, first.side, first.normal, first.blocked) == (wall, "right", (-1, 0), True)
    assert (first.fraction, first.position, first.point) == (near(0.2), near((25, 45)), near((30, 45)))
    assert (second.other, second.side, second.cell) == (floor, "bottom", None)
    assert actor.rect == near((20, 90, 10, 10))
    touching = actor.touching
    assert (touching.floor.other, touching.on("right").other, touching.left) == (floor, wall, None)
    assert actor.on_floor


def test_slide_gives_the_corner_and_the_sides_that_blocked(world, actor, wall, floor):
    world.add_fixed((-100, -30, 200, 10))
    world.add_fixed((-50, -100, 10, 200))
    assert actor.slide(1, 2) == (1, 2, False, False, None)
    assert actor.slide(100, 200) == (20, 90, True, False, "right")
    assert actor.slide(-100, -500) == (-40, -20, False, True, "left")


def test_slide_is_the_same_move(world, actor, wall, floor):
    before = world.snapshot()
    actor.move(33.3, 120.7)
    moved = world.state_hash()
    world.restore(before)
    actor.slide(33.3, 120.7)
    assert world.state_hash() == moved


@pytest.mark.parametrize(
    ("response", "corner", "blocked"),
    [
        ("slide", (20, 20), [True]),
        ("stop", (20, 10), [True]),
        ("bounce", (0, 20), [True]),
        ("cross", (40, 20), [False]),
        ("ignore", (40, 20), []),
    ],
)
@pytest.mark.parametrize("asked", [False, True])
def test_each_response(actor, wall, response, corner, blocked, asked):
    options = {"respond": lambda _: response} if asked else {"response": response}
    assert [hit.blocked for hit in actor.move(40, 20, **options)] == blocked
    assert actor.rect[:2] == near(corner)


def test_one_move_treats_each_body_in_its_own_way(world, actor):
    adders = [world.add_dynamic, world.add_actor, world.add_mover, world.add_fixed] * 10
    row = [add((20 + 5 * i, 0, 2, 10), data=["cross", "ignore"][i % 2]) for i, add in enumerate(adders)]
    wall = world.add_fixed((300, 0, 10, 10))
    hits = actor.move(400, 0, respond=lambda other: other.data)
    assert [hit.other for hit in hits] == [*row[::2], wall]
    assert actor.rect[0] == near(290)


def test_what_lies_behind_a_bounce_is_asked_about(world, actor, wall):
    ghost = world.add_fixed((-30, 0, 10, 10))
    actor.move(100, 0, response="bounce", respond=lambda other: "cross" if other is ghost else None)
    assert actor.rect[0] == near(-60)


def test_a_preview_is_the_move_without_the_moving(world, actor, wall):
    before = world.save()
    preview = actor.preview_move(50, 5)
    assert actor.preview_move(50, 5, respond=lambda _: "slide") == preview
    assert world.save() == before
    assert actor.move_by(50, 5) == preview
    assert (preview.delta, preview.position) == (near((20, 5)), actor.position)
    assert (preview.touching.right.other, preview.crushed, preview.out_of_range) == (wall, False, False)


def test_a_move_reports_what_it_began_inside(actor, wall):
    actor.rect = (23, 0, 10, 10)
    assert actor.move_by(0, 0).overlapped == [carom.Overlap(wall, None, (-1, 0), near(3))]


def test_layers_can_be_crossed(actor, wall):
    wall.layers = 4
    assert [hit.blocked for hit in actor.move(50, 0, crossing=4)] == [False]


def test_a_one_way_platform_stops_only_a_fall(world, actor):
    world.add_fixed((0, -20, 10, 2), one_way=True)
    assert actor.move(0, -50) == []
    assert [hit.side for hit in actor.move(0, 50)] == ["bottom"]
    assert actor.move(0, 50, through_one_way=True) == []


def test_a_walker_stands_on_a_slope_and_climbs_a_step(world, actor, floor):
    world.add_fixed(carom.Polygon([(-50, 20), (50, 70), (-50, 70)]))
    assert actor.preview_move(0, 60).delta[0] > 1
    assert actor.preview_move(0, 60, walk=True).delta == near((0, 35))
    world.add_fixed((220, 97, 50, 3))
    actor.rect = (200, 90, 10, 10)
    assert actor.preview_move(30, 0, walk=True).delta == near((10, 0))
    assert actor.preview_move(30, 0, walk=True, step_height=4).delta == near((30, -3))
