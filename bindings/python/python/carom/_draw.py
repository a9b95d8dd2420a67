"""Drawing a world's shapes with pygame, for debugging."""

import math

import pygame

from ._carom import LIMIT, Camera, Capsule, Circle, Polygon, Segment, World
from ._types import Pair


def draw(world: World, surface: pygame.Surface, camera: Camera | None, width: int) -> None:
    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"`surface` must be a pygame.Surface, not {type(surface).__name__}")
    if 0 in surface.get_size():
        return
    camera = camera or Camera(surface.get_size(), up=world.up)
    left, top, across, down = camera.visible
    left, top, right, bottom = (
        max(-LIMIT, min(side, LIMIT)) for side in (left, top, left + across, top + down)
    )
    for part in world.parts_in((left, top, right - left, bottom - top), with_sensors=True):
        shape, color = part.shape, part.color
        # A filled sensor would hide what is in it.
        line = width or int(part.body.sensor)
        if isinstance(shape, Circle):
            radius = max(shape.radius * camera.zoom, 1)
            pygame.draw.circle(surface, color, camera.to_screen(shape.center), radius, line)
        elif isinstance(shape, Segment):
            pygame.draw.line(surface, color, camera.to_screen(shape.a), camera.to_screen(shape.b), line or 1)
        elif isinstance(shape, Polygon | Capsule):
            corners = shape.vertices if isinstance(shape, Polygon) else _rim(shape)
            pygame.draw.polygon(surface, color, [camera.to_screen(corner) for corner in corners], line)
        else:
            box = pygame.Rect(camera.rect_to_screen(shape))
            box.size = max(box.width, 1), max(box.height, 1)
            pygame.draw.rect(surface, color, box, line)


def _rim(capsule: Capsule) -> list[Pair]:
    (ax, ay), (bx, by), radius = capsule.a, capsule.b, capsule.radius
    across = math.atan2(by - ay, bx - ax) + math.pi / 2
    arcs = [
        (x, y, start + math.pi * i / 8)
        for x, y, start in [(ax, ay, across), (bx, by, across + math.pi)]
        for i in range(9)
    ]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for x, y, angle in arcs]
