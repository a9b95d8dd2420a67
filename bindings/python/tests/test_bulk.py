"""Reading and placing many bodies through buffers."""

import ctypes
import gc
import weakref
from array import array

import carom
import pytest


@pytest.fixture
def balls(world):
    return [world.add_dynamic(carom.Circle((10 * i, i), 1), velocity=(i, -i)) for i in [1, 2]]


def test_a_new_array_is_in_the_order_asked_for(world, balls):
    assert world.positions(balls) == array("f", [10, 1, 20, 2])
    assert world.velocities(reversed(balls)) == array("f", [2, -2, 1, -1])
    assert world.positions(world) == world.positions(tuple(balls))


def test_no_bodies_give_no_numbers(world):
    assert world.positions([]) == world.positions([], into=array("f")) == world.velocities([], array("d"))
    assert len(world.positions([])) == 0


@pytest.mark.parametrize(
    "buffer",
    [
        array("f", [0] * 4),
        array("d", [0] * 4),
        (ctypes.c_float * 4)(),
        memoryview(bytearray(16)).cast("f"),
        memoryview(array("f", [0] * 8))[::2],
    ],
)
def test_any_buffer_of_floats_is_filled(world, balls, buffer):
    assert world.positions(balls, into=buffer) is buffer
    assert list(buffer) == [10, 1, 20, 2]


def test_a_buffer_may_have_a_row_for_each_body(world, balls):
    assert world.velocities(balls, memoryview(bytearray(16)).cast("f", (2, 2))).tolist() == [[1, -1], [2, -2]]


@pytest.mark.parametrize(
    ("buffer", "error"),
    [
        (array("f", [0] * 3), ValueError),
        (array("d", [0] * 5), ValueError),
        (memoryview(bytes(16)).cast("f"), ValueError),
        (array("i", [0] * 4), TypeError),
        ((ctypes.c_float.__ctype_be__ * 4)(), TypeError),
        (memoryview((ctypes.c_float.__ctype_be__ * 4)()), TypeError),
        (bytearray(16), TypeError),
        ([0.0] * 4, TypeError),
    ],
)
def test_another_buffer_is_refused_and_left_alone(world, balls, buffer, error):
    with pytest.raises(error, match="`into`"):
        world.positions(balls, into=buffer)
    assert not any(bytes(buffer) if isinstance(buffer, memoryview) else buffer)


@pytest.mark.parametrize("positions", [[(1, 2), (3, 4)], array("f", [1, 2, 3, 4]), [1, 2, 3, 4]])
def test_many_bodies_are_placed(world, balls, positions):
    world.set_positions(balls, positions)
    assert [ball.position for ball in balls] == [(1, 2), (3, 4)]


@pytest.mark.parametrize("positions", [[(1, 2)], [(1, 2), (3, 1e9)], [1, 2, 3, float("nan")]])
def test_if_one_place_is_refused_none_is_taken(world, balls, positions):
    with pytest.raises(ValueError, match="`positions`"):
        world.set_positions(balls, positions)
    assert balls[0].position == (10, 1)


@pytest.fixture
def crowd(world):
    """A list that is long enough for the world to remember, and that it has seen."""
    crowd = [world.add_dynamic(carom.Circle((10 * i, 0), 1)) for i in range(100)]
    world.positions(crowd)
    return crowd


def test_a_long_list_may_change_between_calls(world, crowd):
    for change in [lambda: None, crowd.reverse, crowd.pop, lambda: crowd.append(crowd[3])]:
        change()
        crowd[0].position = (crowd[0].position[0], len(crowd))
        assert list(world.positions(crowd)) == [number for body in crowd for number in body.position]
    crowd[50] = "ball"
    with pytest.raises(TypeError, match="`bodies`"):
        world.positions(crowd)


def test_a_long_list_keeps_no_removed_body(world, crowd):
    crowd[50].remove()
    gone = weakref.ref(crowd[50])
    with pytest.raises(carom.RemovedError, match="`bodies`"):
        world.positions(crowd)
    del crowd[50]
    gc.collect()
    assert gone() is None


def test_a_long_list_does_not_name_the_body_that_took_an_id_after_a_restore(world, crowd):
    snapshot = world.snapshot()
    crowd.append(world.add_dynamic((0, 50, 1, 1)))
    world.positions(crowd)
    world.restore(snapshot)
    world.add_dynamic((0, 90, 1, 1))
    with pytest.raises(carom.RemovedError):
        world.positions(crowd)


def test_a_world_that_remembers_a_list_is_collected():
    world = carom.World()
    world.positions([world.add_fixed((i, 0, 1, 1)) for i in range(100)])
    gone = weakref.ref(world)
    del world
    gc.collect()
    assert gone() is None
