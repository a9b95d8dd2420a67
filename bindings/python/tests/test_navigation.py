"""Grids, flow fields, and platformers that follow a graph."""

import math

import carom
import pytest
from support import DT, near, play

MUD, AREA, RAT = 2, (0, 0, 320, 240), carom.Circle((0, 0), 6)
START, GOAL = (24, 24), (296, 24)


@pytest.fixture
def yard():
    world = carom.World(gravity=(0, 0))
    world.add_fixed((160, 0, 16, 192))
    return world


@pytest.fixture
def pit():
    """A hunter, and a ledge across a pit."""
    world = carom.World()
    world.add_fixed((0, 160, 160, 16))
    world.add_fixed((224, 96, 64, 16))
    hunter = world.add_platformer((16, 146, 12, 14))
    return world, hunter, carom.PlatformGraph(hunter)


def test_a_path_goes_round_a_wall_until_a_door_shuts(yard):
    grid = carom.NavGrid(yard, AREA, RAT)
    path = grid.find_path(START, GOAL)
    assert (path.reach, path.points[0], path.points[-1]) == ("goal", START, GOAL)
    assert 400 < path.length < path.grid_cost
    assert all(map(grid.is_clear, path.points, path.points[1:])) and not grid.is_clear(START, GOAL)
    grid.update(yard, yard.add_fixed((160, 192, 16, 48)).rect)
    assert grid.find_path(START, GOAL).points == [START, (152, 24)]
    assert grid.find_path((168, 24), GOAL) == carom.Path("stuck", [], 0, 0)


def test_filters_and_costs_choose_the_ground(yard):
    [wall] = yard
    yard.add_fixed((64, 0, 32, 240), sensor=True, layers=MUD)

    def cost(**options):
        return carom.NavGrid(yard, AREA, RAT, excluding=wall, **options).find_path(START, GOAL).grid_cost

    assert [cost(), cost(costs={MUD: 3}), cost(costs={MUD: math.inf})] == [272, 272 + 2 * 32, 32]
    assert {factor for _, factor in carom.NavGrid(yard, AREA, RAT, costs={MUD: 3}).places} == {1, 3}


def test_a_flow_field_steers_a_body_to_its_goal(yard):
    field = carom.FlowField(carom.NavGrid(yard, AREA, RAT), GOAL)
    rat = yard.add_dynamic(carom.Circle(START, 6), friction=0)
    for _ in range(600):
        agent = carom.Agent(rat.position, rat.velocity, 80, 1200)
        rat.apply_force(agent.arrive(field.next_point(rat.position), 8))
        yard.step(DT)
    assert math.dist(rat.position, GOAL) < 1 and field.cost(GOAL) == 0
    assert field.next_points([START, (168, 24)]) == [field.next_point(START), (168, 24)]
    assert field.aim((164, 24)) == (152, 24)


def test_a_platformer_follows_a_body_until_it_is_controlled(pit):
    world, hunter, graph = pit
    prey = world.add_fixed((250, 82, 12, 14), sensor=True)
    route = graph.route(hunter.position, prey.position)
    assert {link.kind for link in route} - {"walk"} <= {"jump", "air_jump"} and route[-1].end == (256, 89)
    assert all(link in graph.links for link in route) and graph.reachable(hunter.position) == graph.places
    assert hunter.progress is None
    hunter.follow(graph, prey)
    world.step(DT)
    assert hunter.progress == "underway" and hunter.route[-1] == route[-1]
    play(world, 240)
    assert hunter.progress == "arrived" and math.dist(hunter.position, prey.position) < 1
    prey.remove()
    world.step(DT)
    assert hunter.progress == "no_way"
    hunter.control()
    assert (hunter.progress, hunter.route) == (None, [])


def test_a_snapshot_keeps_a_hunt_and_following_again_does_not_disturb_it(pit):
    world, hunter, graph = pit
    hunter.follow(graph, (256, 89))
    play(world, 60)
    snapshot = world.snapshot()
    play(world, 40)
    expected = world.state_hash(), hunter.state_hash()
    world.restore(snapshot)
    for _ in range(40):
        hunter.follow(graph, (256, 89))
        world.step(DT)
    assert (world.state_hash(), hunter.state_hash()) == expected


def test_a_levels_hazards_are_avoided_with_no_options(tmp_path):
    (tmp_path / "spikes.txt").write_text("P...^^^...G\n###########\n")
    world = carom.World()
    carom.load_level(tmp_path / "spikes.txt").add_to(world)
    hunter = world.add_platformer((2, 2, 12, 14))
    hunter.follow(carom.PlatformGraph(hunter), (168, 9))
    for _ in range(180):
        world.step(DT)
        assert world.events == []
    assert hunter.position == near((168, 9))


def test_what_does_not_suit_is_refused_by_name(pit):
    world, _, graph = pit
    with pytest.raises(ValueError, match="`body` must be of the size that the graph was made for"):
        world.add_platformer((0, 0, 20, 20)).follow(graph, GOAL)
    with pytest.raises(ValueError, match="`area` must be at most 16,777,216 cells"):
        carom.NavGrid(world, (0, 0, 1e6, 1e6), RAT)
    with pytest.raises(ValueError, match="`costs` must be from 1 to 1,000"):
        carom.NavGrid(world, AREA, RAT, costs={MUD: 0.5})
