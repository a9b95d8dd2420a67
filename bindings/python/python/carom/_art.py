"""Drawing a level's own art with pygame."""

import io
import math
from collections.abc import Callable, Container
from typing import TYPE_CHECKING

from ._carom import Camera, Level
from ._records import LevelSprite, Texture
from ._types import Pair

if TYPE_CHECKING:
    from pygame import Surface

MOST_KEPT = 4096


class Art:
    """Loads the images of a level, and draws it on a pygame surface as its editor shows it.

    `read` takes the place of the disk, as it does for `load_level`.
    """

    __module__ = "carom"

    def __init__(self, level: Level, *, read: Callable[[str], bytes] | None = None) -> None:
        if not isinstance(level, Level):
            raise TypeError(f"`level` must be a carom.Level, not {type(level).__name__}")
        self._level = level
        self._images = [_load(texture, read) for texture in level.textures]
        # Each part of an image as it was last stretched, flipped, turned and tinted.
        self._kept: dict[object, Surface] = {}
        self._zoom = 1.0

    def draw(
        self,
        surface: "Surface",
        camera: Camera | None = None,
        seconds: float = 0,
        *,
        skip: Container[int] = (),
    ) -> None:
        """Draws what the camera sees, with animations as they are after `seconds`.

        `skip` is places in `Level.things`, such as those of taken coins and of enemies that have moved.
        """
        camera = camera or Camera(surface.get_size())
        sprites = self._level.art_in(camera.visible, seconds)
        self._blit(
            surface,
            camera,
            [each for each in sprites if each.thing is None or each.thing not in skip],
            (0, 0),
        )

    def draw_thing(
        self, surface: "Surface", camera: Camera | None, thing: int, offset: Pair = (0, 0), seconds: float = 0
    ) -> None:
        """Draws the thing at a place in `Level.things`, `offset` from where it started."""
        self._blit(surface, camera or Camera(surface.get_size()), self._level.art_of(thing, seconds), offset)

    def _blit(self, surface: "Surface", camera: Camera, sprites: list[LevelSprite], offset: Pair) -> None:
        (across, down), zoom = camera.to_screen(offset), camera.zoom
        if zoom != self._zoom or len(self._kept) > MOST_KEPT:
            self._kept, self._zoom = {}, zoom
        for sprite in sprites:
            # Each edge is rounded by itself, so that neighbours meet at any zoom.
            xs = [math.floor(x * zoom + across + 0.5) for x, _ in sprite.corners]
            ys = [math.floor(y * zoom + down + 0.5) for _, y in sprite.corners]
            size = (
                round(math.hypot(xs[1] - xs[0], ys[1] - ys[0])),
                round(math.hypot(xs[3] - xs[0], ys[3] - ys[0])),
            )
            key = (
                sprite.texture,
                sprite.source,
                size,
                sprite.flip_x,
                sprite.flip_y,
                sprite.rotation,
                sprite.color,
            )
            if key not in self._kept:
                self._kept[key] = _prepared(self._images[sprite.texture], sprite, size)
            surface.blit(self._kept[key], (min(xs), min(ys)))


def _load(texture: Texture, read: Callable[[str], bytes] | None) -> "Surface":
    import pygame

    file = io.BytesIO(read(texture.path.as_posix())) if read else texture.path
    image = pygame.image.load(file, texture.path.name)
    if texture.color_key:
        image.set_colorkey(texture.color_key)
    # Unlike `convert_alpha`, this needs no window.
    plain = pygame.Surface(image.get_size(), pygame.SRCALPHA)
    plain.blit(image, (0, 0))
    return plain


def _prepared(image: "Surface", sprite: LevelSprite, size: tuple[int, int]) -> "Surface":
    import pygame

    left, top, width, height = (round(length) for length in sprite.source)
    part = pygame.Surface((max(width, 1), max(height, 1)), pygame.SRCALPHA)
    part.blit(image, (-left, -top))
    part.fill(sprite.color, special_flags=pygame.BLEND_RGBA_MULT)
    part = pygame.transform.flip(pygame.transform.scale(part, size), sprite.flip_x, sprite.flip_y)
    return pygame.transform.rotate(part, -round(math.degrees(sprite.rotation), 3))
