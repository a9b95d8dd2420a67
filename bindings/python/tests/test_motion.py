"""Point masses, screen edges, springs and the fixed step."""

import math

import carom
import pytest
from support import near


def test_forces_add_up_for_one_step():
    mass = carom.PointMass((0, 0), 2)
    mass.apply_force((4, 0))
    mass.apply_force((4, 0))
    mass.apply_acceleration((0, 6))
    mass.step(0.5)
    assert (mass.velocity, mass.position) == ((2, 3), (1, 1.5))
    mass.step(0.5)
    mass.apply_impulse((2, 2))
    assert (mass.velocity, mass.facing, mass.out_of_range) == ((3, 4), near((0.6, 0.8), 1e-6), False)


def test_properties_can_be_set():
    mass = carom.PointMass((0, 0))
    mass.position, mass.velocity, mass.mass = (1, 2), (3, 4), 5
    assert (mass.position, mass.velocity, mass.mass) == ((1, 2), (3, 4), 5)


@pytest.mark.parametrize(
    ("resist", "speed"),
    [
        (lambda mass: mass.apply_friction(0.5, 8), 6),
        (lambda mass: mass.apply_friction(0.5, 800), 0),
        (lambda mass: mass.apply_drag(1), 10 / math.e),
        (lambda mass: mass.apply_quadratic_drag(0.1), 5),
        (lambda mass: mass.set_max_speed(3), 3),
    ],
)
def test_resistance_slows_and_never_reverses(resist, speed):
    mass = carom.PointMass((0, 0), velocity=(10, 0))
    resist(mass)
    mass.step(1)
    assert mass.velocity == near((speed, 0))


@pytest.mark.parametrize(
    ("edge", "x", "speed"), [("bounce", 100, -10), (0.5, 100, -5), ("wrap", 4, 10), ("stop", 100, 0)]
)
def test_each_rule_for_an_edge(edge, x, speed):
    bounds = carom.Bounds((0, 0, 100, 100), "open", right=edge)
    assert bounds.confine((104, 50), (10, 0)) == ((x, 50), (speed, 0), ["right"])
    assert bounds.confine((-4, 50), (-10, 0))[:2] == ((-4, 50), (-10, 0))


def test_a_point_mass_with_a_size_is_confined():
    mass = carom.PointMass((-1, 99), velocity=(-5, 5))
    assert mass.confine(carom.Bounds((0, 0, 100, 100), "stop"), size=(10, 10)) == ["left", "bottom"]
    assert (mass.position, mass.velocity) == ((5, 95), (0, 0))


def test_a_spring_pulls_and_damps():
    assert carom.Spring(10, 2, 0.5).force((15, 0), (4, 0)) == (-12, 0)


def test_a_fixed_step_keeps_what_is_left_over():
    clock = carom.FixedStep(8, longest_frame=1)
    assert (clock.dt, clock.advance(0.3125), clock.alpha) == (0.125, 2, 0.5)
    clock.reset()
    assert (clock.alpha, clock.advance(60)) == (0, 8)
