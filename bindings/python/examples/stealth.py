"""Reach the green door unseen. Arrows move. Needs pygame-ce."""

import carom
import pygame as pg

TILE = 32
MAP = """
####################
#..................#
#..................#
#...####....####...#
#...####....####...#
#..................#
#..................#
#........##........#
#..##....##....##..#
#..##..........##..#
#..................#
#......######......#
#..................#
#..................#
####################
"""
START, DOOR = (48, 432), (560, 32, 48, 16)
WALLS, PEOPLE = 1, 2  # Layers. Only walls block the view.

pg.init()
screen, clock, font = pg.display.set_mode((640, 480)), pg.Clock(), pg.Font(size=28)

grid = carom.TileGrid(TILE)
for row, line in enumerate(MAP.split()):
    for column, letter in enumerate(line):
        if letter == "#":
            grid[column, row] = carom.FULL

world = carom.World(unit=TILE, gravity=(0, 0))
world.add_tiles(grid, layers=WALLS)
door = world.add_fixed(DOOR, sensor=True)
player = world.add_top_down(carom.Circle(START, 10), layers=PEOPLE, run_speed=140)


class Guard:
    def __init__(self, *points: tuple[float, float]) -> None:
        self.body = world.add_top_down(carom.Circle(points[0], 11), layers=PEOPLE, run_speed=70)
        self.points = [pg.Vector2(point) for point in points]
        self.facing = (self.points[1] - self.points[0]).normalize()
        self.alert = False

    def cone(self) -> carom.ViewCone:
        return carom.ViewCone(self.body.position, self.facing, half_angle=0.5, range=170)

    def update(self, seconds: float) -> None:
        """Stares at the player, or else walks from point to point."""
        self.alert = self.cone().sees(world, player, mask=WALLS)
        if self.points[0].distance_to(self.body.position) < 8:
            self.points.append(self.points.pop(0))
        way = (pg.Vector2(player.position) if self.alert else self.points[0]) - self.body.position
        self.body.steer((0, 0) if self.alert else way)
        turn = (self.facing.angle_to(way) + 180) % 360 - 180
        self.facing.rotate_ip(pg.math.clamp(turn, -240 * seconds, 240 * seconds))


guards = [
    Guard((80, 192), (320, 192), (320, 64), (80, 64)),
    Guard((432, 208), (432, 336), (208, 336), (432, 336)),
    Guard((560, 416), (272, 416)),
]
suspicion, caught, escaped = 0.0, 0, 0

while not pg.event.get(pg.QUIT):
    seconds = clock.tick(60) / 1000
    keys = pg.key.get_pressed()
    player.control(left=keys[pg.K_LEFT], right=keys[pg.K_RIGHT], up=keys[pg.K_UP], down=keys[pg.K_DOWN])
    for guard in guards:
        guard.update(seconds)
    world.update(seconds)

    # Half a second in view is too long.
    suspicion = suspicion + seconds if any(guard.alert for guard in guards) else 0
    if suspicion > 0.5:
        player.position, suspicion, caught = START, 0, caught + 1
    for event in world.events:
        if event.kind == "entered" and event.body is player and event.other is door:
            player.position, escaped = START, escaped + 1

    screen.fill("gray12")
    for guard in guards:
        region = guard.cone().visible_region(world, mask=WALLS)
        pg.draw.polygon(screen, "darkred" if guard.alert else "khaki4", region)
    for cell, _ in grid.cells():
        pg.draw.rect(screen, "slategray", grid.cell_rect(cell))
    pg.draw.rect(screen, "limegreen", door.rect)
    for guard in guards:
        pg.draw.circle(screen, "orange", guard.body.position, 11)
    pg.draw.circle(screen, "deepskyblue", player.position, 10)
    screen.blit(font.render(f"Escaped {escaped}    Caught {caught}", True, "white"), (36, 7))
    pg.display.flip()
