"""What the commonest mistakes are told."""

import warnings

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
        (lambda: hero().control(horizontal="left"), TypeError, "horizontal"),
        (lambda: hero().control(vertical=float("nan")), ValueError, "vertical"),
        (lambda: carom.World(unit="16"), TypeError, "`unit` must be a number, not str"),
        (lambda: carom.World(unit=0), ValueError, "`unit` must be"),
        (lambda: carom.World(gravity=900), TypeError, "`gravity` must be a pair of numbers, not int"),
        (lambda: carom.World(sleep=object()), TypeError, "`sleep` must be True or False, not object"),
        (lambda: carom.World(hz=[1, 2, 3]), TypeError, "`hz` must be a number, not list of length 3"),
        (lambda: carom.World().update(-1), ValueError, "`seconds`"),
        (lambda: carom.World().step(float("nan")), ValueError, "`dt`"),
        (lambda: carom.World().add_fixed((0, 0, 8)), TypeError, "`shape` must be a rect.*of length 3"),
        (lambda: carom.World().add_fixed((0, 0, -8, 8)), ValueError, "`shape`.*`size`"),
        (lambda: carom.World().add_dynamic(((1, 2), 3)), TypeError, "must be a rect.*Circle"),
        (lambda: carom.World().add_dynamic((1, 2), 3), TypeError, "must be a rect.*Circle"),
        (lambda: carom.World().add_dynamic(1, 2, 3), TypeError, "must be a rect.*Circle"),
        (lambda: carom.World().add_fixed(BOX, True), TypeError, "given by name"),
        (lambda: hero().move_to((1, 1)), TypeError, "a mover; a platformer.*`knock_back`"),
        (lambda: actor().move_to(1, 1), TypeError, "a mover; an actor.*`move`"),
        (lambda: carom.Follow.lag(-1), ValueError, "`half_life`"),
        (lambda: carom.Tile(friction=-1), ValueError, "`friction`"),
        (lambda: carom.World.load("{}"), ValueError, "`save` cannot be read"),
    ],
)
def test_a_message_says_what_is_wrong(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("kind", "option", "why"),
    [
        ("fixed", {"drag": 3}, "a fixed body: it is for dynamic bodies"),
        ("fixed", {"velocity": (1, 0)}, "a fixed body: .* but a mover does"),
        ("mover", {"mass": 3}, "a mover: it is for dynamic bodies"),
        ("actor", {"velocity": (1, 0)}, "an actor: .* `move`"),
        ("actor", {"run_speed": 3}, "an actor: it is for characters"),
        ("dynamic", {"ladder": True}, "a dynamic body: it is for fixed bodies"),
        ("dynamic", {"gravity": 0}, "a dynamic body: .* did you mean `gravity_scale`"),
        ("platformer", {"gravity_scale": 2}, "a platformer: .* did you mean `gravity`"),
        ("top_down", {"max_speed": 50}, "a top-down character: .* did you mean `run_speed`"),
        ("top_down", {"jump_height": 50}, "a top-down character: it is for platformers"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(world, kind, option, why):
    with pytest.raises(TypeError, match=f"`{next(iter(option))}` is not an option of {why}"):
        getattr(world, f"add_{kind}")(BOX, **option)
    assert len(world) == 0


def test_nor_can_it_be_set_later(world):
    walker = world.add_top_down(BOX)
    with pytest.raises(TypeError, match="did you mean `run_speed`"):
        walker.max_speed = 50
    with pytest.raises(TypeError, match="it is for platformers"):
        walker.tune(air_jumps=2)
    walker.tune(**walker.tuning)


@pytest.mark.parametrize(
    ("kind", "given", "meant"),
    [
        ("dynamic", "bounce", "restitution"),
        ("dynamic", "elasticity", "restitution"),
        ("dynamic", "damping", "drag"),
        ("dynamic", "speed", "velocity"),
        ("top_down", "speed", "run_speed"),
        ("platformer", "jump_force", "jump_height"),
        ("dynamic", "color", None),
        ("dynamic", "angle", None),
        ("fixed", "drg", None),
        ("top_down", "jump_hieght", None),
    ],
)
def test_only_a_likely_option_that_applies_is_suggested(world, kind, given, meant):
    with pytest.raises(TypeError, match=f"`{given}`; did you mean `{meant}`" if meant else r"` \(one of "):
        getattr(world, f"add_{kind}")(BOX, **{given: 1})


def test_a_lone_rect_or_pair_may_be_spread():
    def play(spread):
        world, give = carom.World(), (lambda value: value) if spread else (lambda value: [value])
        wall = world.add_fixed(*give((0, 50, 10, 10)))
        ball = world.add_dynamic(*give(((20, 0), (4, 4))), mass=2)
        ball.apply_impulse(*give((3, 4)))
        ball.apply_force(*give((5, 6)))
        world.add_mover(*give((40, 0, 4, 4))).move_to(*give((45, 0)))
        world.add_top_down(*give((60, 0, 4, 4))).steer(*give((1, 0)))
        world.step(0.1)
        assert world.at_point(*give((5, 55))) == world.overlapping(*give((1, 51, 2, 2))) == [wall]
        return world.state_hash(), carom.Camera((9, 9)).to_world(*give((1, 2)))

    assert play(spread=True) == play(spread=False)


@pytest.mark.parametrize(
    ("times", "count"), [([16, 17, 16], 1), ([16.6, 16.7, 0.1, 16], 1), ([0.016, 7.3, 0.016, 4.1, 1], 0)]
)
def test_milliseconds_are_warned_of_once_but_a_pause_is_not(world, times, count):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for seconds in times:
            world.update(seconds)
    assert [(w.filename, "milliseconds" in str(w.message)) for w in caught] == [(__file__, True)] * count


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
