"""Ride the lift to the coin, under Arcade, where y is up. Arrows run, and Space jumps."""

import arcade
import carom
from arcade import color, key
from arcade.types import Color


class Game(arcade.Window):
    def __init__(self) -> None:
        super().__init__(640, 480, "Carom under Arcade")
        self.background_color = color.DARK_MIDNIGHT_BLUE
        self.sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self.held: set[int] = set()
        self.label = arcade.Text("Ride the lift to the coin", 36, 440, font_size=18)

        # With y up, a rect is left, bottom, width and height. Each body moves its own sprite.
        self.world = world = carom.World(unit=32, up="positive_y")
        for wall in [(0, 0, 640, 40), (0, 40, 20, 440), (620, 40, 20, 440), (440, 280, 180, 20)]:
            world.add_fixed(wall).sprite = self.box(wall[2], wall[3], color.SLATE_GRAY)
        self.lift = world.add_mover(
            (330, 40, 100, 12), one_way=True, velocity=(0, 80), sprite=self.box(100, 12, color.ORANGE)
        )
        self.coin = world.add_fixed(
            carom.Circle((570, 324), 10), sensor=True, sprite=self.disc(10, color.GOLD)
        )
        for index in range(5):
            ball = carom.Circle((80 + 40 * index, 260 + 30 * index), 9)
            world.add_dynamic(ball, restitution=0.9, velocity=(-60, 0), sprite=self.disc(9, color.PINK))
        self.hero = world.add_platformer(
            (230, 40, 24, 36), run_speed=200, jump_height=90, sprite=self.box(24, 36, color.AQUA)
        )

    def box(self, width: int, height: int, fill: Color) -> arcade.Sprite:
        self.sprites.append(arcade.SpriteSolidColor(width, height, color=fill))
        return self.sprites[-1]

    def disc(self, radius: int, fill: Color) -> arcade.Sprite:
        self.sprites.append(arcade.SpriteCircle(radius, fill))
        return self.sprites[-1]

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held.add(symbol)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)

    def on_update(self, delta_time: float) -> None:
        held, height = self.held, self.lift.position[1]
        self.hero.control(left=key.LEFT in held, right=key.RIGHT in held, jump=key.SPACE in held)
        if not 46 < height < 294:
            self.lift.velocity = (0, 80 if height <= 46 else -80)
        self.world.update(delta_time)
        for event in self.world.events:
            if event.kind == "entered" and event.body is self.hero and event.other is self.coin:
                self.coin.remove()  # This takes its sprite out of the list too.
                self.label.text = "You have the coin!"

    def on_draw(self) -> None:
        self.clear()
        self.sprites.draw()
        self.label.draw()


game = Game()
arcade.run()
