"""Fixtures, and what must be set before pygame is imported."""

import os

import carom
import pytest

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture
def world():
    return carom.World()


@pytest.fixture
def floor(world):
    """Its top is at y = 100."""
    return world.add_fixed((-1000, 100, 2000, 20))
