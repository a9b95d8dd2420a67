"""Asking a world what is where."""

import carom
import pytest
from support import near


@pytest.fixture
def row(world):
    """Four boxes, 20 apart."""
    options = [{"one_way": True}, {"layers": 2}, {"sensor": True}, {"ladder": True}]
    return [world.add_fixed((20 * i, 0, 10, 10), **given) for i, given in enumerate(options)]


def test_a_ray_finds_the_first_or_all(world):
    far, close = world.add_fixed((60, 0, 10, 10)), world.add_fixed(carom.Circle((30, 5), 5))
    hit = world.raycast((0, 5), (100, 5))
    assert (hit.other, hit.point, hit.normal, hit.fraction) == (close, (25, 5), (-1, 0), 0.25)
    assert [hit.other for hit in world.raycast_all((0, 5), (100, 5))] == [close, far]
    assert world.raycast((0, 50), (100, 50)) is None


@pytest.mark.parametrize(
    ("filters", "places"),
    [
        ({}, [0, 1]),
        ({"mask": 2}, [1]),
        ({"ignore_one_way": True}, [1]),
        ({"with_sensors": True}, [0, 1, 2, 3]),
        ({"with_sensors": False}, [0, 1]),
        ({"sensors_only": True}, [2, 3]),
        ({"ladders_only": True}, [3]),
    ],
)
def test_filters(world, row, filters, places):
    assert world.overlapping((0, 0, 100, 10), **filters) == [row[place] for place in places]


def test_one_body_or_two_can_be_excluded(world, row):
    assert world.overlapping((0, 0, 100, 10), excluding=row[0]) == [row[1]]
    assert not world.overlaps_any((0, 0, 100, 10), excluding=set(row[:2]))
    with pytest.raises(ValueError, match="`excluding`.*`mask`"):
        world.overlapping((0, 0, 100, 10), excluding=row)


def test_a_body_does_not_find_itself(world, row):
    actor = world.add_actor((25, 0, 10, 10))
    assert (world.overlapping(actor), world.overlaps_any(actor)) == ([row[1]], True)
    assert world.pairs() in ([(actor, row[1])], [(row[1], actor)])
    actor.rect = (100, 0, 10, 10)
    assert (world.overlapping(actor), world.overlaps_any(actor), world.pairs()) == ([], False, [])
    assert world.sweep(actor, (-100, 0)).other is row[1]
    assert world.sweep(actor, (-100, 0), excluding=[actor, row[1]]) is None


def test_a_sweep_says_where_a_shape_would_stop(world, floor):
    hit = world.sweep(carom.Circle((0, 0), 10), (0, 180))
    assert (hit.other, hit.side, hit.position, hit.fraction) == (floor, "bottom", near((0, 90)), near(0.5))


def test_points(world, row):
    assert (world.at_point((25, 5)), world.at_point((15, 5))) == ([row[1]], [])
    assert world.nearest((33, 14), 10) == carom.Nearest(row[1], (30, 10), 5)
    assert world.nearest((33, 14), 4) is None


def test_parts_are_shapes_and_tiles_to_draw(world):
    grid = carom.TileGrid(16)
    grid[1, 0] = grid[50, 0] = grid.define(carom.Tile(one_way=True))
    tiles = world.add_tiles(grid)
    [part] = world.parts_in((0, 0, 100, 100))
    assert (part.body, part.shape, part.cell, part.one_way) == (tiles, (16, 0, 16, 16), (1, 0), True)
