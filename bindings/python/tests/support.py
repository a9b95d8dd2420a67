"""What several files of tests share."""

import os
import subprocess
import sys
import typing
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
STARTER = ROOT / "docs/starter/starter.tmx"
DT = 1 / 60


def near(expected, within=0.05):
    return pytest.approx(expected, abs=within)


def play(world, steps):
    """Returns the events of all the steps."""
    events = []
    for _ in range(steps):
        world.step(DT)
        events += world.events
    return events


def words(alias):
    """The strings that a literal type allows."""
    return [alias] if isinstance(alias, str) else [w for part in typing.get_args(alias) for w in words(part)]


def run_python(*arguments):
    """For what needs an interpreter of its own. Returns what it printed."""
    environment = {**os.environ, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
