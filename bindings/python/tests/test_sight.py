"""View cones."""

import math

import carom
from support import near

CONE = carom.ViewCone((0, 0), facing=(1, 0), half_angle=math.pi / 4, range=100)


def test_a_cone_has_an_angle_and_a_range():
    assert [CONE.contains(point) for point in [(50, 49), (50, 51), (101, 0)]] == [True, False, False]
    assert [CONE.touches(carom.Circle((110, 0), radius)) for radius in [11, 9]] == [True, False]


def test_a_wall_hides_points_shapes_and_bodies(world):
    wall, thief = world.add_fixed((30, -10, 5, 20)), world.add_actor((60, -2, 4, 4))
    targets = [thief, (50, 0), carom.Circle((50, 0), 2)]
    assert [CONE.sees(world, target) for target in targets] == [False] * 3
    assert [CONE.sees(world, target, excluding=wall) for target in targets] == [True] * 3
    thief.position = (60, 22)
    assert CONE.sees(world, thief)


def test_the_visible_region_ends_at_a_wall(world):
    world.add_fixed((30, -100, 5, 200))
    eye, *rim = CONE.visible_region(world)
    assert eye == (0, 0)
    assert [x for x, _ in rim] == near([30] * len(rim))
    assert sorted([rim[0][1], rim[-1][1]]) == near([-30, 30])
