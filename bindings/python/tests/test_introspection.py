"""What `help`, an editor and a type checker are told is there, and true."""

import dataclasses
import inspect
import re
import typing

import carom
import pytest
from carom import _carom, _types
from support import STARTER, words

PUBLIC = {name: getattr(carom, name) for name in carom.__all__ if callable(getattr(carom, name))}


def test_everything_public_has_a_docstring():
    things = dict(PUBLIC)
    for name, thing in PUBLIC.items():
        if isinstance(thing, type):
            fields = getattr(thing, "__dataclass_fields__", ())
            members = (key for key in vars(thing) if not key.startswith("_") and key not in fields)
            things |= {f"{name}.{key}": getattr(thing, key) for key in members}
    assert len(things) > 300
    # A dataclass makes one up from its fields.
    assert [name for name, thing in things.items() if not (thing.__doc__ or "").strip().endswith(".")] == []


def test_everything_native_is_exported():
    assert {name for name in dir(_carom) if not name.startswith("_")} <= set(carom.__all__)
    assert re.fullmatch(r"\d+\.\d+\.\d+", carom.__version__)


def test_classes_go_by_their_public_names():
    assert {thing.__module__ for thing in PUBLIC.values() if isinstance(thing, type)} == {"carom"}


def test_records_have_types_that_can_be_resolved():
    for record in filter(dataclasses.is_dataclass, PUBLIC.values()):
        assert list(typing.get_type_hints(record)) == [field.name for field in dataclasses.fields(record)]


def test_the_typed_options_are_the_real_ones():
    for kind, names in _carom._option_names():
        assert set(getattr(_types, kind).__annotations__) == set(names), kind


def test_the_typed_settings_have_the_real_types(world):
    tuning = world.add_platformer((0, 0, 8, 8)).tuning
    assert {name: type(value) for name, value in tuning.items()} | {"time_to_apex": float} == (
        _types.Tuning.__annotations__
    )


def test_every_option_of_a_body_is_a_property_too():
    names = _types.MoverOptions.__annotations__ | _types.DynamicOptions.__annotations__
    assert [name for name in names if not inspect.isdatadescriptor(getattr(carom.Body, name))] == []


@pytest.mark.parametrize(
    ("alias", "call"),
    [
        (_types.Side, carom.opposite_side),
        (_types.Up, lambda word: carom.World(up=word)),
        (_types.Response, lambda word: carom.World().add_actor((0, 0, 1, 1)).move(0, 0, response=word)),
        (_types.Mix, lambda word: carom.World().add_actor((0, 0, 1, 1), restitution_mix=word)),
        (_types.Repeat, lambda word: carom.MoverPath([(0, 0)], 1, repeat=word)),
        (_types.Anchor, lambda word: carom.World().add_actor((0, 0, 1, 1), anchor=word)),
        (_types.Role, lambda word: carom.load_level(STARTER).count(word)),
    ],
)
def test_the_typed_words_are_the_real_ones(alias, call):
    with pytest.raises(ValueError) as refusal:
        call("?")
    listed = re.search(r"(?:one of|the roles are) ([\w, ]+)", str(refusal.value))[1]
    assert set(re.split(", | and ", listed)) == set(words(alias))
