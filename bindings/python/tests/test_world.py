"""A world's options, its clock and its events."""

import carom
import pytest
from support import DT, near, play


def test_defaults_scale_with_the_unit():
    assert (carom.World().unit, carom.World().gravity, carom.World().up) == (16, (0, 900), "negative_y")
    assert carom.World(unit=40).gravity == (0, 2250)
    assert carom.World(up="positive_y").gravity == (0, -900)
    assert carom.World(unit=None, gravity=(1, 2)).gravity == (1, 2)


def test_gravity_can_be_changed(world):
    ball = world.add_dynamic(carom.Circle((0, 0), 4))
    world.gravity = (60, 0)
    play(world, 60)
    assert ball.velocity == near((60, 0))


def test_update_takes_as_many_steps_as_fit():
    world = carom.World(hz=64, longest_frame=0.125)
    assert world.dt == 1 / 64
    assert [world.update(1 / 128) for _ in range(4)] == [0, 1, 0, 1]
    assert world.update(1.5) == 8
    assert (world.update(1 / 256), world.alpha) == (0, 0.25)


def test_the_frame_rate_does_not_change_the_game():
    def after_a_second(fps):
        world = carom.World(hz=64)
        ball = world.add_dynamic(carom.Circle((0, 0), 4))
        for _ in range(fps):
            ball.apply_force((100, 0))
            world.update(1 / fps)
        assert ball.velocity == near((100, 900))
        return world.state_hash()

    assert after_a_second(16) == after_a_second(64) == after_a_second(256)


def test_a_smooth_world_draws_between_steps():
    world = carom.World(hz=64, smooth=True)
    lift = world.add_mover((-1, -1, 2, 2), velocity=(64, 0))
    world.update(1.5 / 64)
    assert (lift.position, lift.draw_position) == ((1, 0), (0.5, 0))
    lift.position = (50, 0)
    assert lift.draw_position == (50, 0)


@pytest.mark.parametrize("sleep", [True, False])
def test_bodies_sleep_unless_told_not_to(sleep):
    world = carom.World(sleep=sleep)
    world.add_fixed((-50, 8, 100, 8))
    crate = world.add_dynamic((0, 0, 8, 8))
    play(world, 120)
    assert crate.asleep == sleep
    crate.wake()
    assert not crate.asleep


def test_a_world_is_a_collection_of_its_bodies(world):
    bodies = [world.add_fixed((x, 0, 1, 1)) for x in range(3)]
    assert list(world) == world.bodies == bodies
    assert len(world) == 3
    assert bodies[0] in world and bodies[0] not in carom.World() and "body" not in world


def test_a_body_that_is_removed_during_a_walk_is_passed_over(world):
    first, second, third = (world.add_fixed((x, 0, 1, 1)) for x in range(3))
    seen = []
    for body in world:
        seen.append(body)
        body.remove()
        second.remove()
    assert seen == [first, third]
    assert len(world) == 0


def test_the_events_of_every_step_of_an_update_are_kept(world):
    gate = world.add_fixed((-10, 10, 20, 2), sensor=True)
    ball = world.add_dynamic(carom.Circle((0, 0), 2), velocity=(0, 200))
    world.update(0.2)
    assert world.events == [carom.Event("entered", ball, gate), carom.Event("exited", ball, gate)]
    assert world.update(0) == 0
    assert world.events == []


def test_a_contact_says_where_and_how_hard(world, floor):
    ball = world.add_dynamic(carom.Circle((0, 80), 4), velocity=(0, 300), gravity_scale=0, restitution=0.5)
    [event] = play(world, 10)
    assert (event.kind, event.body, event.other, event.side) == ("contact", ball, floor, "bottom")
    assert (event.point, event.normal, event.speed) == (near((0, 100)), (0, -1), near(300))
    assert ball.velocity == near((0, -150))


def test_an_event_still_knows_a_removed_body(world):
    coin = world.add_fixed((0, 0, 10, 10), sensor=True, data="coin")
    actor = world.add_actor((2, 2, 4, 4))
    world.step(DT)
    for event in world.events:
        event.other.remove()
    assert world.events == [carom.Event("entered", actor, coin)]
    [event] = play(world, 3)
    assert (event.kind, event.other, event.other.data) == ("exited", coin, "coin")


def test_a_mover_crushes(world, floor):
    press = world.add_mover((-20, 70, 40, 10), velocity=(0, 60))
    actor = world.add_actor((-4, 90, 8, 10))
    assert carom.Event("crushed", actor, press) in play(world, 15)
    assert actor.crushed


def test_leaving_the_range_is_an_event(world):
    ball = world.add_dynamic(carom.Circle((0, carom.LIMIT - 20), 4), velocity=(0, 600))
    assert carom.Event("out_of_range", ball, ball) in play(world, 5)
