"""The programs in the manual and the README run."""

import re

import carom
import pygame
import pytest
from support import ROOT, STARTER, near, run_python


def blocks(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


class SteadyClock:
    """Does not wait, and closes the window after two seconds of play."""

    frames = 0

    def tick(self, _fps=0):
        self.frames += 1
        if self.frames == 125:
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        return 16


@pytest.fixture(autouse=True)
def window(monkeypatch):
    monkeypatch.setattr(pygame, "Clock", SteadyClock, raising=False)
    monkeypatch.setattr(pygame.time, "Clock", SteadyClock)
    monkeypatch.chdir(STARTER.parent)
    yield
    pygame.display.quit()


def test_the_first_program_runs_in_real_time():
    assert "The first program runs" in run_python(ROOT / "bindings/python/tools/first_program.py")


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_first_program_draws_its_hero_on_the_floor(page):
    names = {}
    exec(blocks(page)[0], names)  # noqa: S102
    assert names["hero"].on_floor
    assert names["hero"].rect == near((200, 500, 30, 50))
    assert names["screen"].get_at((215, 525)) == pygame.Color("gold")


def test_every_block_of_the_manual_runs_after_those_before_it():
    names, programs = {}, blocks("docs/python.md")
    for number, program in enumerate(programs, 1):
        exec(compile(program, f"block {number} of docs/python.md", "exec"), names)  # noqa: S102
    assert len(programs) > 5
    assert isinstance(names["world"], carom.World)


def test_the_manual_names_only_what_exists():
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    owners = {"carom": carom, "world": carom.World, "body": carom.Body, "hero": carom.Platformer}
    named = re.findall(rf"[`( ]({'|'.join(owners)})\.(\w+)", manual)
    assert len(named) > 30
    assert [f"{owner}.{name}" for owner, name in named if not hasattr(owners[owner], name)] == []
