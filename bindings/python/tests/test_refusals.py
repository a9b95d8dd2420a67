"""What the commonest mistakes are told."""

import carom
import pytest
from support import STARTER

BOX = (0, 0, 8, 8)


def actor():
    return carom.World().add_actor(BOX)


def hero():
    return carom.World().add_platformer(BOX)


@pytest.mark.parametrize(
    ("call", "given", "nearest"),
    [
        (carom.World, "gravty", "gravity"),
        (lambda **o: carom.World().add_fixed(BOX, **o), "oneWay", "one_way"),
        (lambda **o: carom.World().add_fixed(BOX, **o), "sprit", "sprite"),
        (lambda **o: carom.World().add_platformer(BOX, **o), "air_jump", "air_jumps"),
        (lambda **o: carom.World().at_point((0, 0), **o), "exclude", "excluding"),
        (lambda **o: carom.World().draw(None, **o), "witdh", "width"),
        (lambda **o: actor().move(1, 1, **o), "responce", "response"),
        (lambda **o: hero().tune(**o), "jump_hieght", "jump_height"),
        (lambda **o: hero().control(**o), "jmup", "jump"),
        (carom.Tile, "fricton", "friction"),
        (lambda **o: carom.Camera((9, 9), **o), "deadzone", "dead_zone"),
        (lambda **o: carom.PointMass((0, 0), **o), "maxspeed", "max_speed"),
        (lambda **o: carom.Bounds(BOX, "wrap", **o), "botom", "bottom"),
        (lambda **o: carom.FixedStep(60, **o), "longest", "longest_frame"),
        (lambda **o: carom.Route([(0, 0)], 1, **o), "loop", "looped"),
        (lambda **o: carom.load_level(STARTER, **o), "role", "roles"),
        (lambda **o: carom.load_level(STARTER).add_to(carom.World(), **o), "ofset", "offset"),
    ],
)
@pytest.mark.parametrize("value", [1, None])
def test_a_misspelt_option_names_the_nearest(call, given, nearest, value):
    with pytest.raises(TypeError, match=f"`{given}`; did you mean `{nearest}`"):
        call(**{given: value})


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: actor().move(1, 1, response="slid"), ValueError, "did you mean `slide`"),
        (lambda: actor().move((1, 1), 0), TypeError, "`dx` must be a number, not tuple of length 2"),
        (
            lambda: actor().move(1, 1, respond=lambda _: None, walk=True, response="stop"),
            ValueError,
            "`walk`",
        ),
        (lambda: actor().apply_force((1, 1)), TypeError, "`body` must be a dynamic body"),
        (lambda: hero().control(True), TypeError, "by name"),
        (lambda: carom.World(unit="16"), TypeError, "`unit` must be a number, not str"),
        (lambda: carom.World(unit=0), ValueError, "`unit` must be"),
        (lambda: carom.World(gravity=900), TypeError, "`gravity` must be a pair of numbers, not int"),
        (lambda: carom.World(sleep=object()), TypeError, "`sleep` must be True or False, not object"),
        (lambda: carom.World(hz=[1, 2, 3]), TypeError, "`hz` must be a number, not list of length 3"),
        (lambda: carom.World().update(-1), ValueError, "`seconds`"),
        (lambda: carom.World().step(float("nan")), ValueError, "`dt`"),
        (lambda: carom.World().add_fixed((0, 0, 8)), TypeError, "`shape` must be a rect.*of length 3"),
        (lambda: carom.World().add_fixed((0, 0, -8, 8)), ValueError, "`shape`.*`size`"),
        (lambda: carom.World().add_fixed(BOX, velocity=(1, 0)), ValueError, "`velocity`.*a mover"),
        (lambda: carom.Follow.lag(-1), ValueError, "`half_life`"),
        (lambda: carom.Tile(friction=-1), ValueError, "`friction`"),
        (lambda: carom.World.load("{}"), ValueError, "`save` cannot be read"),
    ],
)
def test_a_message_says_what_is_wrong(call, error, message):
    with pytest.raises(error, match=message):
        call()


USES = [
    lambda world, body: world.positions([body]),
    lambda world, body: world.set_positions([body], [(0, 0)]),
    lambda world, body: world.raycast((0, 0), (1, 1), excluding=body),
    lambda world, body: world.overlapping(body),
    lambda world, body: world.overlaps_any(body),
    lambda world, body: world.sweep(body, (1, 1)),
    lambda world, body: carom.ViewCone((0, 0), (1, 0), 1, 9).sees(world, body),
]


@pytest.mark.parametrize("use", USES)
def test_a_body_of_another_world_is_not_taken_for_its_twin(world, use):
    world.add_actor(BOX)
    with pytest.raises(ValueError, match="belongs to another"):
        use(world, actor())


@pytest.mark.parametrize("use", [*USES, lambda _, body: body.rect, lambda _, body: body.move(1, 1)])
def test_a_removed_body_is_not_taken_for_its_successor(world, use):
    body = world.add_actor(BOX)
    body.remove()
    world.add_actor(BOX)
    with pytest.raises(carom.RemovedError, match="removed from its world"):
        use(world, body)
