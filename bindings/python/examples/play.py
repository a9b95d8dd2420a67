"""Plays each example with scripted keys, checks what happens, and saves a picture: python play.py FOLDER

The pygame examples need no display. Arcade needs OpenGL, which `xvfb-run` gives a machine that has none.
"""

import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, TypeAlias
from unittest.mock import patch

MILLISECONDS = 17

Frames: TypeAlias = Iterator[str]
"""The names of the keys that are held, for each frame in turn."""
Snap: TypeAlias = Callable[[], None]
Script: TypeAlias = Callable[[Any, Snap], Frames]
"""It is given the running example, whose globals it reads, and a function that takes the picture."""


def hold(keys: str, frames: int) -> Frames:
    yield from [keys] * frames


def until(what: str, happened: Callable[[], object], keys: str | Callable[[], str] = "") -> Frames:
    """Holds keys until something has happened, and fails if that takes a minute."""
    for _ in range(3600):
        if happened():
            print(" ", what)
            return
        yield keys if isinstance(keys, str) else keys()
    sys.exit(f"It never happened that {what}")


def expect(what: str, holds: object) -> None:
    if not holds:
        sys.exit(f"It is not so that {what}")
    print(" ", what)


def platformer(game: Any, snap: Snap) -> Frames:
    hero, rect = game.hero, game.player.rect
    coins = [sprite for sprite in game.sprites if isinstance(sprite, game.Coin)]
    first, second = game.enemies

    def toward(x: float) -> str:
        return "RIGHT" if rect.centerx < x - 6 else "LEFT" if rect.centerx > x + 6 else ""

    yield from until("a coin is taken", lambda: game.stars == 1, "RIGHT")
    expect("its sprite is gone", sum(not coin.alive() for coin in coins) == 1)
    yield from until("an enemy sends the hero back", lambda: hero.position == game.start, "RIGHT")
    expect("both enemies are left", len(game.enemies) == 2 and game.stars == 1)
    yield from until("the hero is under a platform", lambda: rect.left > 270, "RIGHT")
    yield from hold("SPACE", 50)
    expect("the hero has jumped through it", hero.on_floor and rect.bottom == 320)
    yield from until("its coins are taken", lambda: game.stars == 4, "RIGHT")
    yield from until("an enemy comes near", lambda: 490 < first.rect.centerx < 520)
    yield from until("the hero drops on it", lambda: rect.bottom > 340, lambda: toward(first.rect.centerx))
    snap()
    yield from until("it is stomped", lambda: not first.alive(), lambda: toward(first.rect.centerx))
    expect("the hero bounces off it", hero.velocity[1] < 0 and not first.body.alive)
    yield from until("the hero walks up the hill", lambda: game.stars == 5, "RIGHT")
    yield from hold("", 12)
    expect("the camera has followed", game.camera.visible[0] > 200)
    expect("five stars are lit", [game.screen.get_at((x, 28)).b for x in (188, 220)] == [0, 180])
    yield from until("the hero is at the ladder", lambda: rect.centerx > 1060, "RIGHT")
    yield from until("the hero climbs it", lambda: rect.bottom == 192, "UP")
    yield from until("the coins at the top are taken", lambda: game.stars == 8, "LEFT")
    yield from until("an enemy turns at the pit", lambda: second.rect.right > 1330 and second.direction < 0)


def breakout(game: Any, snap: Snap) -> Frames:
    ball, paddle = game.ball, game.paddle

    def chase() -> str:
        gap = ball.position[0] - paddle.position[0]
        return "RIGHT" if gap > 20 else "LEFT" if gap < -20 else ""

    yield from hold("LEFT", 60)
    expect("the paddle stops at the wall", abs(paddle.rect[0]) < 0.1)
    yield "SPACE"
    yield from until("bricks are broken", lambda: game.score >= 14, chase)
    yield from (chase() for _ in range(20))
    snap()
    expect("they have left the world", len(game.world) == 55 - game.score)
    expect("the paddle has returned every ball", game.lives == 3)
    expect("the ball has kept its speed", abs(abs(complex(*ball.velocity)) - game.BALL_SPEED) < 1)
    yield from until("a missed ball costs a life", lambda: game.lives == 2, "LEFT")
    yield from until("the last life starts a new game", lambda: game.score == 0, "SPACE")
    expect("it has all its bricks", len(game.world) == 55)


def stealth(game: Any, snap: Snap) -> Frames:
    player, (north, middle, _) = game.player, game.guards

    def go(x: float, y: float) -> Frames:
        def keys() -> str:
            dx, dy = x - player.position[0], y - player.position[1]
            wanted = {"RIGHT": dx > 6, "LEFT": dx < -6, "DOWN": dy > 6, "UP": dy < -6}
            return " ".join(key for key in wanted if wanted[key])

        yield from until(f"the player is at {x}, {y}", lambda: not keys(), keys)

    def is_hidden() -> bool:
        return any(guard.cone().contains(player.position) and not guard.alert for guard in game.guards)

    yield from go(80, 280)
    yield from until("a wall hides the player from a cone", is_hidden)
    yield from go(80, 336)
    yield from until("the player is seen", lambda: game.suspicion > 0.3, "RIGHT")
    snap()
    yield from until("the player is caught", lambda: game.caught == 1)
    yield from hold("", 1200)
    expect("no guard can see the start", game.caught == 1)
    yield from until("two guards walk away", lambda: north.facing.y < -0.9 and middle.facing.x > 0.9)
    for corner in [(48, 200), (352, 200), (352, 48)]:
        yield from go(*corner)
    yield from until("the player reaches the door", lambda: game.escaped == 1, "RIGHT UP")
    expect("nobody caught the player on the way", game.caught == 1)


def arcade_lift(module: Any, snap: Snap) -> Frames:
    game = module.game
    hero, lift = game.hero, game.lift
    yield from until("the hero is beside the lift", lambda: hero.position[0] > 360, "RIGHT")
    yield from until("the lift is low", lambda: lift.position[1] < 70 and lift.velocity[1] < 0)
    yield from hold("SPACE", 30)
    yield from until("it carries the hero up", lambda: hero.on_floor and hero.position[1] > 240)
    snap()
    expect("the sprite follows", hero.sprite.position == hero.position)
    yield from until("the lift is at the top", lambda: lift.position[1] > 285)
    yield from hold("SPACE RIGHT", 20)
    yield from until("the coin is taken", lambda: not game.coin.alive, "RIGHT")
    expect("its sprite is gone", len(game.sprites) == len(game.world))
    expect("pygame was never imported", "pygame" not in sys.modules)


def run(example: ModuleType) -> None:
    path = Path(__file__).with_name(f"{example.__name__}.py")
    example.__file__ = str(path)
    SourceFileLoader(example.__name__, str(path)).exec_module(example)


def play_pygame(script: Script, example: ModuleType, picture: Path) -> Frames:
    """Stands in for the keyboard and the clock. Returns what is left of the script."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import pygame as pg

    frames = script(example, lambda: pg.image.save(example.screen, picture))

    def pressed() -> dict[int, bool]:
        keys = next(frames, None)
        if keys is None:
            pg.event.post(pg.Event(pg.QUIT))
        return defaultdict(bool, {getattr(pg, f"K_{name}"): True for name in (keys or "").split()})

    clock = SimpleNamespace(tick=lambda _rate: MILLISECONDS)
    with patch("pygame.key.get_pressed", pressed), patch("pygame.Clock", return_value=clock):
        run(example)
    return frames


def play_arcade(script: Script, example: ModuleType, picture: Path) -> Frames:
    """Stands in for Arcade's loop. Returns what is left of the script."""
    import pyglet

    pyglet.options.audio = ("silent",)
    import arcade

    def snap() -> None:
        arcade.get_window().on_draw()
        arcade.get_image().convert("RGB").save(picture)

    frames = script(example, snap)

    def loop() -> None:
        window, held = arcade.get_window(), set[int]()
        for keys in frames:
            before, held = held, {getattr(arcade.key, name) for name in keys.split()}
            for symbol in before ^ held:
                (window.on_key_press if symbol in held else window.on_key_release)(symbol, 0)
            window.on_update(MILLISECONDS / 1000)

    with patch("arcade.run", loop):
        run(example)
    return frames


SCRIPTS: dict[str, Script] = {
    script.__name__: script for script in (platformer, breakout, stealth, arcade_lift)
}


def main(folder: str, name: str | None = None) -> None:
    if name is None:
        # Each has a process of its own, as it would for a player.
        statuses = [subprocess.call([sys.executable, __file__, folder, name]) for name in SCRIPTS]
        sys.exit(any(statuses))
    print(name)
    Path(folder).mkdir(parents=True, exist_ok=True)
    play = play_arcade if name.startswith("arcade") else play_pygame
    rest = play(SCRIPTS[name], ModuleType(name), Path(folder, f"{name}.png"))
    expect("it ran to the end of the script", next(rest, None) is None)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(f"usage: play.py FOLDER [{' | '.join(SCRIPTS)}]")
    main(*sys.argv[1:])
