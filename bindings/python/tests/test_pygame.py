"""pygame's types go in, and a world is drawn. This runs under pygame and under pygame-ce."""

import carom
import pygame
import pytest
from support import run_python

RECTS = [pygame.Rect, getattr(pygame, "FRect", pygame.Rect), lambda *numbers: numbers]
RECTS += [lambda *numbers: list(numbers), lambda x, y, w, h: (pygame.Vector2(x, y), (w, h))]


@pytest.mark.parametrize("rect", RECTS)
def test_rects_go_in(world, rect):
    body = world.add_actor(rect(1, 2, 3, 4))
    assert body.rect == (1, 2, 3, 4)
    body.rect = rect(5, 6, 3, 4)
    assert pygame.Rect(body.rect) == (5, 6, 3, 4)
    assert world.overlapping(rect(0, 0, 6, 7)) == [body]
    assert carom.overlaps(rect(0, 0, 6, 7), body)
    assert carom.Camera((10, 10), limits=rect(20, 20, 10, 10)).center == (25, 25)


@pytest.mark.parametrize("vector", [pygame.Vector2, lambda *xy: xy, lambda *xy: list(xy)])
def test_vectors_go_in(vector):
    world = carom.World(gravity=vector(0, 5))
    ball = world.add_dynamic(carom.Circle(vector(1, 2), 1), velocity=vector(3, 4))
    ball.position = vector(7, 8)
    ball.apply_impulse(vector(1, 1))
    assert (world.gravity, ball.position, ball.velocity) == ((0, 5), (7, 8), (4, 5))
    assert world.overlapping(vector(7, 8)) == world.at_point(vector(7, 8)) == [ball]


def test_a_vector_can_be_added_to_a_position(world):
    body = world.add_actor((0, 0, 2, 2))
    body.position += pygame.Vector2(0.5, 2)
    assert body.position == (1.5, 3)
    assert carom.reflect_3d(pygame.Vector3(1, 2, 3), pygame.Vector3(1, 0, 0)) == (-1, 2, 3)


def test_it_needs_neither_pygame_nor_numpy():
    program = """
import sys
sys.modules["pygame"] = sys.modules["numpy"] = None
import carom, types
world, sprite = carom.World(), types.SimpleNamespace(position=None)
world.add_mover((0, 0, 2, 2), sprite=sprite, velocity=(1, 0))
world.step(1)
print(sprite.position, list(world.positions(world)))
"""
    assert run_python("-c", program) == "(2.0, 1.0) [2.0, 1.0]\n"


def drawn(surface):
    """The box round all that is not black."""
    surface.set_colorkey("black")
    first, *rest = pygame.mask.from_surface(surface).get_bounding_rects() or [None]
    return first and first.unionall(rest)


@pytest.mark.parametrize(
    "shape",
    [
        (20, 30, 40, 20),
        (50, 50),
        carom.Circle((50, 50), 20),
        carom.Circle((50, 50), 0.25),
        carom.Capsule((30, 30), (60, 50), 10),
        carom.Segment((10, 80), (90, 20)),
        carom.Outline.polygon([(10, 10), (50, 50), (90, 10), (90, 90), (10, 90)]),
    ],
)
@pytest.mark.parametrize("width", [None, 0])
def test_every_shape_is_drawn_where_it_is(world, shape, width):
    body, surface = world.add_fixed(shape), pygame.Surface((100, 100))
    world.draw(surface, width=width)
    assert tuple(drawn(surface)) == pytest.approx(body.rect, abs=1.5)


def test_kinds_have_their_colours_and_sensors_are_never_filled(world):
    grid, surface = carom.TileGrid(10), pygame.Surface((50, 10))
    grid[0, 0] = carom.FULL
    world.add_tiles(grid)
    for i, add in enumerate([world.add_mover, world.add_actor, world.add_dynamic], 1):
        add((10 * i, 0, 10, 10))
    world.add_fixed((40, 0, 10, 10), sensor=True)
    world.draw(surface, width=0)
    assert len({tuple(surface.get_at((x, 0))) for x in range(5, 50, 10)}) == 5
    assert [surface.get_at((x, 5)) == pygame.Color("black") for x in [35, 45]] == [False, True]


def test_drawing_goes_through_a_camera(world):
    world.add_fixed((1000, 1000, 10, 10))
    surface, camera = pygame.Surface((100, 100)), carom.Camera((100, 100), zoom=2)
    world.draw(surface, camera)
    assert drawn(surface) is None
    camera.center = (1000, 1000)
    world.draw(surface, camera)
    assert drawn(surface) == (50, 50, 20, 20)


def test_a_world_with_y_up_is_drawn_the_right_way_up():
    world, surface = carom.World(up="positive_y"), pygame.Surface((100, 100))
    world.add_fixed((0, 0, 100, 10))
    world.draw(surface)
    assert drawn(surface) == (0, 90, 100, 10)
