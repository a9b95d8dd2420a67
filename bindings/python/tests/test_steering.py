"""Steering behaviours."""

import math

import carom
from support import DT, near

AGENT = carom.Agent((0, 0), (0, 0), max_speed=100, max_acceleration=50)


def heading(vector):
    return near(tuple(part / math.hypot(*vector) for part in vector), 0.001)


def test_seeking_and_fleeing():
    assert AGENT.seek((30, 40)) == near((30, 40))
    assert AGENT.flee((30, 40)) == near((-30, -40))
    assert AGENT.flee((30, 40), range=10) == AGENT.evade((30, 40), (0, 0), range=10) == (0, 0)


def test_a_moving_target_is_led():
    assert AGENT.pursue((100, 0), (0, 50))[1] > 10
    assert AGENT.evade((100, 0), (0, 50))[1] < -10


def test_arriving_stops_on_the_target():
    mass = carom.PointMass((0, 0))
    for _ in range(600):
        mass.apply_acceleration(carom.Agent(mass.position, mass.velocity, 100, 400).arrive((80, 60), 40))
        mass.step(DT)
    assert (mass.position, mass.velocity) == (near((80, 60), 0.5), near((0, 0), 0.5))


def test_a_seed_gives_the_same_walk():
    def walk(seed):
        dice = carom.Wander(seed)
        return [AGENT.wander(dice, 0.1) for _ in range(10)]

    assert walk(1) == walk(1) != walk(2)


def test_a_route_is_visited_in_order():
    for looped, after in [(False, None), (True, (0, 0))]:
        route = carom.Route([(0, 0), (0, 50)], reach=5, looped=looped)
        assert (heading(AGENT.follow_route(route)), route.next_point) == ((0, 1), (0, 50))
        carom.Agent((0, 48), (0, 0), 100, 50).follow_route(route)
        assert (route.next_point, route.points) == (after, [(0, 0), (0, 50)])


def test_walls_are_avoided(world, floor):
    agent = carom.Agent((0, 70), (50, 50), 100, 50)
    assert agent.avoid_walls(world, radius=5, seconds=1)[1] < 0
    assert agent.avoid_walls(world, radius=5, seconds=1, excluding=floor) == (0, 0)


def test_a_flock_takes_bodies_point_masses_or_pairs(world):
    bird, other, _far = (world.add_dynamic(carom.Circle((x, 0), 1), velocity=(0, 9)) for x in [0, 10, 90])
    assert bird.neighbors(20) == [other]
    for flock in [bird.neighbors(20), [carom.PointMass((10, 0), velocity=(0, 9))], [((10, 0), (0, 9))]]:
        assert heading(AGENT.separate(flock, spacing=20)) == (-1, 0)
        assert heading(AGENT.cohere(flock)) == (1, 0)
        assert heading(AGENT.align(flock)) == (0, 1)


def test_a_blend_is_weighted_and_limited():
    assert AGENT.blend([((10, 0), 2), ((0, 10), 0.5)]) == (20, 5)
    assert AGENT.blend([((300, 400), 1)]) == near((30, 40))
