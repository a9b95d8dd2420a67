"""Going back to a snapshot."""

import carom
import pytest
from support import DT, play


def test_a_replay_gives_the_same_game(world, floor):
    hero = world.add_platformer((0, 80, 10, 10))
    world.add_dynamic(carom.Circle((30, 0), 4), restitution=0.8)
    hero.control(right=True, jump=True)
    snapshot = world.snapshot()
    first = play(world, 60), world.state_hash(), hero.state_hash()
    hero.control(left=True)
    world.restore(snapshot)
    assert hero.position == (5, 85)
    assert (play(world, 60), world.state_hash(), hero.state_hash()) == first


def test_removed_bodies_come_back_and_added_ones_go(world):
    coin = world.add_fixed((0, 0, 4, 4), data="coin")
    snapshot = world.snapshot()
    coin.remove()
    shot = world.add_actor((9, 9, 1, 1))
    later = world.snapshot()
    world.restore(snapshot)
    assert (world.bodies, coin.rect, coin.data, shot.alive) == ([coin], (0, 0, 4, 4), "coin", False)
    world.restore(later)
    assert (world.bodies, coin.alive) == ([shot], False)


def test_a_body_of_an_undone_future_is_not_taken_for_its_successor(world, floor):
    world.step(DT)
    snapshot = world.snapshot()
    undone = world.add_tiles(carom.TileGrid(16))
    undone.remove()
    world.restore(snapshot)
    [successor] = carom.load_level("map", read={"map": "##"}.__getitem__).add_to(world)
    assert (successor.alive, successor.role, len(world)) == (True, "solid", 2)
    assert not undone.remove()
    with pytest.raises(carom.RemovedError):
        undone.position = (0, 0)


def test_restored_events_know_their_removed_bodies(world):
    coin = world.add_fixed((0, 0, 9, 9), sensor=True, data="coin")
    world.add_actor((0, 0, 4, 4))
    world.step(DT)
    coin.remove()
    snapshot = world.snapshot()
    play(world, 5)
    world.restore(snapshot)
    assert [(event.kind, event.other) for event in play(world, 1)] == [("exited", coin)]


def test_a_snapshot_is_for_its_own_world(world):
    with pytest.raises(ValueError, match="`snapshot`.*another"):
        carom.World().restore(world.snapshot())
