"""The platformer and the top-down controller."""

import math

import carom
import pytest
from support import DT, near, play


@pytest.fixture
def hero(world, floor):
    hero = world.add_platformer((0, 90, 10, 10))
    play(world, 2)
    return hero


def rise(hero):
    """How far above the floor it gets in the next second."""
    heights = []
    for _ in range(60):
        hero.world.step(DT)
        heights.append(95 - hero.position[1])
    return max(heights)


def test_buttons_are_held_until_the_next_call(world, hero):
    hero.control(left="any true value")
    play(world, 30)
    assert (hero.velocity, hero.facing, hero.on_floor) == ((-144, 0), -1, True)
    hero.control()
    play(world, 30)
    assert hero.velocity == (0, 0)


def test_a_half_tilted_stick_walks_at_half_speed(world, hero):
    drone = world.add_top_down((0, -900, 10, 10), run_speed=100)
    hero.control(horizontal=-0.5)
    drone.control(horizontal=0.3, vertical=0.4)
    saved = world.snapshot()
    hero.control()
    world.restore(saved)
    play(world, 30)
    assert (hero.velocity, hero.facing) == ((-72, 0), -1)
    assert drone.velocity == near((30, -40))


def test_a_held_jump_reaches_its_height(hero):
    hero.tune(jump_height=40)
    hero.control(jump=True)
    assert rise(hero) == near(40, 0.5)


def test_a_press_shorter_than_a_step_is_not_lost(world, hero):
    hero.control(jump=True)
    assert world.update(DT / 4) == 0
    hero.control(jump=False)
    world.update(3 * DT)
    assert (hero.jumped, hero.on_floor) == ("ground", False)
    assert 5 < rise(hero) < 30


def test_air_jumps_are_used_and_refilled(world, hero):
    jumps = []
    for held in [True, False] * 3:
        hero.control(jump=held)
        world.update(2 * DT)
        jumps.append(hero.jumped)
    assert (list(filter(None, jumps)), hero.air_jumps_left) == (["ground", "air"], 0)
    play(world, 90)
    assert hero.air_jumps_left == 1


def test_a_landing_is_reported_for_one_update(world, floor):
    hero = world.add_platformer((0, 80, 10, 10))
    world.update(0.25)
    assert hero.landed == near(math.sqrt(2 * 900 * 10), 20)
    assert (hero.hits[0].other, hero.hits[0].side) == (floor, "bottom")
    world.update(0)
    assert (hero.landed, hero.hits) == (None, [])


def test_a_launch_goes_to_a_height_or_bumps(world, hero):
    hero.launch(30)
    assert rise(hero) == near(30, 0.5)
    world.add_fixed((-50, 70, 100, 10))
    hero.launch(30)
    world.update(0.2)
    assert hero.bumped


def test_a_dash(world, hero):
    hero.tune(dash=True)
    assert hero.can_dash
    hero.control(right=True, dash=True)
    world.step(DT)
    assert (hero.dashed, hero.dashing, hero.velocity) == (True, True, (384, 0))


def test_a_ladder_is_climbed(world, hero):
    world.add_fixed((0, 0, 10, 100), ladder=True)
    hero.control(up=True)
    play(world, 10)
    assert (hero.climbing, hero.velocity) == (True, (0, -96))


def test_down_and_jump_drop_through(world, floor, hero):
    floor.one_way = True
    hero.control(down=True, jump=True)
    play(world, 30)
    assert hero.position[1] > 130


def test_a_wall_is_slid_down_and_jumped_from(world):
    world.add_fixed((10, 0, 10, 500))
    hero = world.add_platformer((0, 0, 10, 10), wall_slide=True, wall_jump=True)
    hero.control(right=True)
    play(world, 30)
    assert (hero.wall_sliding, hero.velocity[1]) == (True, near(64))
    hero.control(right=True, jump=True)
    world.step(DT)
    assert hero.jumped == "wall"


def test_a_knock_takes_the_steering_and_a_reset_stops_it(world, hero):
    hero.control(right=True)
    hero.knock_back((-200, -100), 0.5)
    play(world, 5)
    assert hero.velocity[0] < -100
    knocked = hero.state_hash()
    hero.reset()
    assert hero.velocity == (0, 0)
    assert hero.state_hash() != knocked


def test_tuning_is_read_back_and_can_be_given_to_another(world, hero):
    before = hero.tuning
    hero.tune(run_speed=300, air_jumps=3, wall_jump=True)
    assert hero.tuning == {**before, "run_speed": 300, "air_jumps": 3, "wall_jump": True}
    assert world.add_platformer((50, 0, 5, 5), **hero.tuning).tuning == hero.tuning
    hero.tune(time_to_apex=1)
    assert hero.tuning["gravity"] < before["gravity"] / 4
    assert carom.World(unit=32).add_platformer((0, 0, 5, 5)).tuning["run_speed"] == 2 * before["run_speed"]


def test_characters_move_in_the_order_that_they_were_added():
    world = carom.World(gravity=(0, 0))
    ahead, behind = (world.add_top_down((x, 0, 10, 10), velocity=(144, 0)) for x in [11, 0])
    ahead.control(right=True)
    behind.control(right=True)
    world.step(DT)
    assert (behind.hits, behind.rect[0]) == ([], near(2.4))


def test_a_diagonal_is_no_faster_from_above(world):
    hero = world.add_top_down((0, 0, 10, 10), run_speed=100)
    hero.control(right=True, up=True)
    play(world, 30)
    assert (hero.velocity, hero.facing) == (near((70.71, -70.71)), near((0.707, -0.707), 0.001))
    hero.steer((0, 0.5))
    play(world, 30)
    assert (hero.velocity, hero.facing) == (near((0, 50)), (0, 1))
