"""What is no longer used is freed."""

import gc
import weakref

import carom
import pygame
import pytest
from support import DT, play, run_python


class Owner:
    pass


def is_freed(kind):
    """A weak reference is cleared even for a cycle that cannot be broken, so this looks for the objects."""
    gc.collect()
    return not any(type(thing) is kind for thing in gc.get_objects())


@pytest.mark.parametrize("adder", ["add_fixed", "add_platformer", "add_top_down", "add_tiles"])
@pytest.mark.parametrize("held", ["body", "world", "snapshot", "hit", "removed"])
def test_a_cycle_through_data_is_collected(adder, held):
    world, owner = carom.World(), Owner()
    grid = carom.TileGrid(8)
    grid[0, 0] = carom.FULL
    body = getattr(world, adder)(grid if adder == "add_tiles" else (0, 0, 8, 8))
    world.step(0)
    hit = world.raycast((-5, 4), (5, 4))
    # A tuple cannot break a cycle, which leaves that to Carom.
    body.data = owner, {"world": world, "snapshot": world.snapshot(), "hit": hit}.get(held, body)
    if held == "removed":
        body.remove()
    del world, owner, body, hit
    assert is_freed(Owner)


def test_a_world_with_sprites_is_collected():
    class Ball(pygame.sprite.Sprite):
        def __init__(self, world):
            super().__init__()
            self.rect = pygame.Rect(0, 0, 8, 8)
            self.body = world.add_dynamic(self.rect, sprite=self)

    Ball(carom.World()).body.world.step(DT)
    assert is_freed(Ball)


def test_a_body_keeps_its_world():
    body = carom.World().add_fixed((0, 0, 8, 8), data=[1])
    gc.collect()
    assert (body.rect, body.data, body.world.bodies) == ((0, 0, 8, 8), [1], [body])


@pytest.mark.parametrize("steps", [0, 3])
def test_a_living_world_lets_go_of_removed_bodies(world, steps):
    play(world, steps)
    body = world.add_actor((0, 0, 8, 8), data=Owner())
    data = weakref.ref(body.data)
    body.remove()
    del body
    play(world, steps)
    assert data() is None


def test_a_long_chain_of_bodies_does_not_overflow_the_stack():
    program = """
import carom, threading

def build_and_drop():
    world, tail = carom.World(), None
    for _ in range(20_000):
        tail = world.add_fixed((0, 0, 1, 1), data=tail)
        tail.remove()
    del tail
    print("freed")

threading.stack_size(512 * 1024)
threading.Thread(target=build_and_drop).start()
"""
    assert run_python("-c", program) == "freed\n"
