"""Zones, paths, turning, ropes, followers, hanging, ignored pairs and forces on characters."""

import carom
import pytest
from support import DT, near


def run(world, seconds):
    for _ in range(round(seconds / DT)):
        world.step(DT)


def test_a_crate_floats_by_its_mass_and_sinks_once_the_zone_is_taken_away(world, floor):
    pool = world.add_fixed((-99, 0, 200, 100), zone=carom.Zone(buoyancy=4))
    crate = world.add_dynamic((0, -30, 16, 16))
    run(world, 12)
    assert (crate.rect[1], pool.zone, pool.sensor) == (near(-12, 0.1), carom.Zone(buoyancy=4), True)
    pool.zone = None
    run(world, 2)
    assert crate.touching.floor.other is floor


def test_a_mover_on_a_path_carries_one_who_hangs_from_it(world):
    path = carom.MoverPath([(0, 0), (60, 0), (60, 80)], 60, repeat="loop", pause=[0, 0.5, 0])
    bar, hero = world.add_mover((0, 0, 40, 4), path=path), world.add_platformer((-6, 2, 12, 16))
    hero.set_hanging(bar)
    run(world, 2)
    assert (bar.path, bar.path_time, path.duration, path.position_at(2)) == (path, near(2), 4.5, (60, 30))
    assert (hero.hanging, hero.leader, hero.position) == (True, bar, near((60, 40)))
    hero.set_hanging(None)
    bar.start_path(path, 0.5)
    bar.path = None
    run(world, 0.5)
    assert (hero.hanging, bar.path, bar.position) == (False, None, (30, 0))


def test_a_flipper_throws_a_ball_and_a_bumper_adds_its_speed():
    world = carom.World(gravity=(0, 0))
    flipper = world.add_mover((0, 0, 100, 4), pivot=(0, 2), angular_velocity=-6, restitution_mix="min")
    ball = world.add_dynamic(carom.Circle((80, -4), 4), restitution=1)
    world.add_fixed((300, 0, 10, 10), bumper=200)
    puck = world.add_dynamic(carom.Circle((290, 5), 4), velocity=(60, 0))
    run(world, 0.25)
    assert ball.velocity[1] < -400
    assert (flipper.angle, flipper.pivot, puck.velocity) == (near(-1.5), (0, 2), near((-200, 0)))


def test_a_rope_is_tied_to_a_point_or_a_body_reeled_in_and_released(world, floor):
    bob = world.add_dynamic(carom.Circle((0, 0), 4))
    bob.tether((0, -50), 50)
    bob.tether_length -= 30
    run(world, 1)
    assert (bob.position, bob.rope) == (near((0, -30), 0.02), carom.Tether(None, (0, -50), 20))
    bob.tether(floor, 5000, offset=(0, -10))
    assert bob.rope == carom.Tether(floor, (floor.position[0], floor.position[1] - 10), 5000)
    bob.untether()
    assert (bob.rope, bob.tether_length) == (None, None)


def test_a_sword_follows_and_flips_and_an_ignored_floor_is_fallen_through(world, floor):
    hero, sword = world.add_platformer((-6, 84, 12, 16)), world.add_actor((0, 0, 16, 4), sensor=True)
    sword.attach_to(hero, (14, 0))
    sword.flipped = True
    world.ignore_pair(hero, floor)
    run(world, 1)
    assert hero.position[1] > 200 and world.is_pair_ignored(floor, hero)
    assert sword.position == near((hero.position[0] - 14, hero.position[1]))


@pytest.mark.parametrize("fps", [20, 60, 144])
@pytest.mark.parametrize("kind", ["platformer", "top_down"])
def test_a_force_on_a_character_lasts_through_an_update_at_any_frame_rate(world, floor, kind, fps):
    hero = getattr(world, f"add_{kind}")((0, 84, 12, 16), mass=2)
    for _ in range(2 * fps):
        hero.apply_force(800, 0)
        world.update(1 / fps)
    assert hero.velocity == near((50, 0), 0.01)
    hero.apply_impulse(-100, 0)
    assert hero.velocity == near((0, 0), 0.01)


def test_a_character_rides_another_and_falls_its_own_way(world, floor):
    world.add_fixed((-500, -20, 1000, 20))
    hero = world.add_platformer((0, 84, 12, 16), carries_riders=True, run_speed=50)
    rider = world.add_platformer((0, 68, 12, 16))
    hero.control(right=True)
    run(world, 1)
    assert rider.position[0] == near(hero.position[0]) and hero.position[0] > 50
    rider.up = "positive_y"
    run(world, 1)
    assert (rider.on_floor, rider.rect[1], hero.up) == (True, 0, "negative_y")


def test_it_all_survives_a_save(world, floor):
    world.add_fixed((-99, 0, 200, 100), zone=carom.Zone(current=(30, 0)))
    lift = world.add_mover((0, 0, 9, 9), path=carom.MoverPath([(0, 0), (50, -9)], 30), angular_velocity=1)
    hero = world.add_platformer((30, 0, 12, 16))
    hero.tether(lift, 50)
    run(world, 0.5)
    hero.apply_force(90, 0)
    loaded = carom.World.load(world.save())
    run(world, 1)
    run(loaded, 1)
    assert loaded.save() == world.save()
