"""A game's own code may use the world whenever it gets to run: in callbacks, finalizers and threads."""

import gc
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import carom
import pygame
import pytest
from support import DT, near


@pytest.fixture
def actor(world, floor):
    return world.add_actor((0, 0, 10, 10))


def test_a_response_may_read_and_change_the_world(world, floor, actor):
    def respond(other):
        assert world.at_point(other.position) == [other]
        other.remove()
        world.add_fixed((0, 150, 10, 10))
        world.step(DT)

    actor.move(0, 200, respond=respond)
    assert (floor.alive, actor.rect[1]) == (False, near(140))


def test_a_response_may_remove_the_mover(actor):
    with pytest.raises(carom.RemovedError):
        actor.move(0, 200, respond=lambda _: actor.remove() and None)


@pytest.mark.parametrize(
    ("respond", "error", "message"),
    [
        (lambda _: 1 / 0, ZeroDivisionError, "zero"),
        (lambda _: True, TypeError, "respond"),
        (lambda _: "slip", ValueError, "respond"),
    ],
)
def test_a_response_that_fails_moves_nothing(world, actor, respond, error, message):
    before = world.save()
    with pytest.raises(error, match=message):
        actor.move(0, 200, respond=respond)
    assert world.save() == before


def test_an_argument_may_remove_the_body_while_it_is_read(world, actor):
    class Number:
        def __float__(self):
            actor.remove()
            return 1.0

    def bodies():
        yield ball
        ball.remove()

    with pytest.raises(carom.RemovedError):
        actor.position = (Number(), 0)
    ball = world.add_dynamic((0, 0, 1, 1))
    with pytest.raises(carom.RemovedError):
        world.positions(bodies())


def test_a_sprite_may_remove_bodies_while_it_is_moved(world):
    class Mine:
        def explode(self, position):
            if position[0] > 1:
                for body in world:
                    body.remove()

        position = property(lambda _: (0, 0), explode)

    for _ in range(3):
        world.add_mover((0, 0, 2, 2), sprite=Mine(), velocity=(60, 0))
    world.step(DT)
    assert len(world) == 0


def test_a_finalizer_may_use_the_world(world, actor):
    sizes = []

    class Last:
        def __del__(self):
            world.add_fixed((0, 0, 1, 1)).remove()
            sizes.append(len(world))

    actor.data = Last()
    actor.data = None
    world.step(DT)
    snapshot = world.snapshot()
    world.add_fixed((0, 0, 1, 1), data=Last())
    world.restore(snapshot)
    world.add_fixed((0, 0, 1, 1), data=Last()).remove()
    world.step(DT)
    world.step(DT)
    assert sizes == [2, 2, 2]


def test_the_collector_may_run_at_any_allocation(world, actor):
    camera, mass, grid = carom.Camera((9, 9)), carom.PointMass((0, 0)), carom.TileGrid(8)
    outcomes, kept = set(), []

    def meddle(_phase, _info):
        try:
            actor.tag = 1
            camera.zoom = mass.mass = grid[0, 0] = 1
            outcomes.add("fine")
        except BaseException as error:  # noqa: BLE001 - a panic is not an Exception
            outcomes.add(repr(error))

    things = [world, actor, camera, mass, grid]
    names = [(thing, name) for thing in things for name in dir(thing) if not name.startswith("_")]
    thresholds = gc.get_threshold()
    gc.collect()
    gc.callbacks.append(meddle)
    gc.set_threshold(1, 10**6, 10**6)
    try:
        # Keeping the results uses up the spare tuples, which are handed out without a collection.
        for thing, name in names:
            kept += [getattr(thing, name) for _ in range(50)]
        kept += [(actor.move_by(0, 5), world.snapshot(), repr(actor), grid.cells()) for _ in range(50)]
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(meddle)
    assert outcomes == {"fine"}


def test_threads_share_a_world(world, floor):
    camera = carom.Camera((100, 100))

    def play(seed):
        dice, kept = random.Random(seed), []
        for _ in range(150):
            sprite = pygame.sprite.Sprite()
            sprite.rect = pygame.Rect(dice.randrange(-900, 900), 80, 8, 8)
            add = dice.choice([world.add_actor, world.add_dynamic, world.add_platformer])
            body = add(sprite.rect, sprite=sprite, data=seed)
            body.move(0, 30, respond=lambda _: time.sleep(0))
            world.update(DT)
            camera.update(body.position, DT)
            assert {event.body.world for event in world.events} <= {world}
            assert body in world.overlapping(body.rect)
            if dice.random() < 0.1:
                kept.append(body)
            else:
                dice.choice([body.remove, sprite.kill])()
        return kept

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            kept = [body for bodies in pool.map(play, range(4)) for body in bodies]
    finally:
        sys.setswitchinterval(interval)
    assert set(world) == {floor, *kept}
    assert carom.World.load(world.save()).state_hash() == world.state_hash()
