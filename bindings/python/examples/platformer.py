"""A platformer on a Tiled map. Arrows run and climb, and Space jumps. Needs pygame-ce."""

from pathlib import Path
from typing import Any

import carom
import pygame as pg

SIZE = (800, 480)
ENEMY_SPEED = 60

screen, clock = pg.display.set_mode(SIZE), pg.Clock()

# Carom reads what is solid, and what each object is, from its class in Tiled.
level = carom.load_level(Path(__file__).with_name("hills.tmx"))
art = carom.Art(level)
world = carom.World(unit=level.unit)
level.add_to(world)

sprites: pg.sprite.Group[Any] = pg.sprite.Group()
enemies: pg.sprite.Group[Any] = pg.sprite.Group()


class Figure(pg.sprite.Sprite):
    """A rounded box with eyes. Load a picture of your own in its place."""

    image: pg.Surface
    rect: pg.Rect

    def __init__(self, size: tuple[int, int], color: str, feet: tuple[float, float]) -> None:
        super().__init__(sprites)
        self.image = pg.Surface(size, pg.SRCALPHA)
        pg.draw.rect(self.image, color, self.image.get_rect(), border_radius=7)
        for x in (size[0] // 2 - 5, size[0] // 2 + 5):
            pg.draw.circle(self.image, "white", (x, 9), 4)
            pg.draw.circle(self.image, "black", (x, 9), 2)
        self.rect = self.image.get_rect(midbottom=feet)


class Enemy(Figure):
    def __init__(self, feet: tuple[float, float]) -> None:
        super().__init__((28, 22), "firebrick", feet)
        self.body = world.add_platformer(self.rect, sprite=self, run_speed=ENEMY_SPEED)
        self.direction = -1
        enemies.add(self)

    def update(self) -> None:
        """Turns round at a wall or a ledge."""
        ahead = pg.Vector2(self.rect.center) + (16 * self.direction, 0)
        at_ledge = self.body.on_floor and not world.raycast(ahead, ahead + (0, 50), excluding=self.body)
        at_wall = self.body.touching.left if self.direction < 0 else self.body.touching.right
        if at_ledge or at_wall:
            self.direction *= -1
        self.body.control(left=self.direction < 0, right=self.direction > 0)


class Coin(pg.sprite.Sprite):
    def __init__(self, center: tuple[float, float]) -> None:
        super().__init__(sprites)
        self.image = pg.Surface((18, 18), pg.SRCALPHA)
        pg.draw.circle(self.image, "darkgoldenrod", (9, 9), 9)
        pg.draw.circle(self.image, "gold", (9, 9), 7)
        self.rect = self.image.get_rect(center=center)
        world.add_fixed(carom.Circle(center, 9), sensor=True, sprite=self)


def draw_star(center: tuple[int, int], color: str) -> None:
    points = [center + pg.Vector2(0, -6 if index % 2 else -14).rotate(36 * index) for index in range(10)]
    pg.draw.polygon(screen, color, points)


for thing in level.things:
    if thing.role == "coin":
        Coin(thing.feet)
    elif thing.role == "enemy":
        Enemy(thing.feet)

assert level.player, "the map needs an object of class `player`"
player = Figure((22, 30), "royalblue", level.player.feet)
hero = world.add_platformer(player.rect, sprite=player, run_speed=220, jump_height=110)
start = hero.position
camera = carom.Camera(SIZE, limits=level.bounds, follow=carom.Follow.lag(0.15))
camera.jump_to(start)
stars = 0

while not pg.event.get(pg.QUIT):
    seconds = clock.tick(60) / 1000
    keys = pg.key.get_pressed()
    hero.control(
        left=keys[pg.K_LEFT],
        right=keys[pg.K_RIGHT],
        up=keys[pg.K_UP],
        down=keys[pg.K_DOWN],
        jump=keys[pg.K_SPACE],
    )
    enemies.update()
    world.update(seconds)

    for event in world.events:
        if event.kind == "entered" and event.body is hero and isinstance(event.other.sprite, Coin):
            event.other.remove()  # This kills its sprite too.
            stars += 1

    # Landing on an enemy stomps it. Any other meeting hurts, whichever of the two ran into the other.
    hurt = player.rect.top > level.bounds[3]
    for hit in hero.hits:
        if hit.other.sprite in enemies and hit.side == "bottom":
            hit.other.remove()
            hero.launch(60)
            camera.shake(4, 0.2)
        elif hit.other.sprite in enemies:
            hurt = True
    if hurt or any(hit.other is hero for enemy in enemies for hit in enemy.body.hits):
        hero.position = start
        hero.reset()

    camera.update(hero.position, seconds)
    screen.fill("skyblue")
    art.draw(screen, camera)
    for sprite in sprites:
        screen.blit(sprite.image, camera.rect_to_screen(sprite))
    for index in range(level.count("coin")):
        draw_star((60 + 32 * index, 28), "gold" if index < stars else "steelblue")
    pg.display.flip()
