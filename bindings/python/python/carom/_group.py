"""The pygame group that holds a world's sprites."""

from typing import Any

import pygame

from ._carom import Body


class BodyGroup(pygame.sprite.AbstractGroup):  # type: ignore[type-arg]
    """Removes the bodies of a sprite that leaves it."""

    def __init__(self) -> None:
        super().__init__()
        self.bodies: dict[object, list[Body]] = {}

    def hold(self, sprite: pygame.sprite.Sprite, body: Body) -> None:
        self.bodies.setdefault(sprite, []).append(body)
        self.add(sprite)

    def release(self, sprite: Any, body: Body) -> None:
        if isinstance(sprite, pygame.sprite.Sprite) and body in self.bodies.get(sprite, ()):
            self.bodies[sprite].remove(body)
            if not self.bodies[sprite]:
                self.remove(sprite)

    def remove_internal(self, sprite: Any) -> None:
        super().remove_internal(sprite)
        for body in self.bodies.pop(sprite, ()):
            body._discard()
