"""Breakout. Arrows move the paddle, and Space serves. Needs pygame-ce."""

import carom
import pygame as pg

WIDTH, HEIGHT = 640, 480
PADDLE_WIDTH, PADDLE_SPEED, BALL_SPEED, RADIUS = 90, 480, 360, 7
COLORS = ["tomato", "orange", "gold", "yellowgreen", "deepskyblue"]


def add_bricks() -> set[carom.Body]:
    return {
        world.add_fixed((22 + 60 * column, 70 + 24 * row, 56, 20), data=color)
        for row, color in enumerate(COLORS)
        for column in range(10)
    }


pg.init()
screen, clock, font = pg.display.set_mode((WIDTH, HEIGHT)), pg.Clock(), pg.Font(size=30)

world = carom.World(gravity=(0, 0))
for wall in [(-20, 0, 20, 2 * HEIGHT), (WIDTH, 0, 20, 2 * HEIGHT), (0, -20, WIDTH, 20)]:
    world.add_fixed(wall)
bricks = add_bricks()
# An actor goes where `move` takes it, and stops at the walls.
paddle = world.add_actor(((WIDTH - PADDLE_WIDTH) / 2, 440, PADDLE_WIDTH, 12))
ball = world.add_dynamic(carom.Circle((0, 0), RADIUS), restitution=1)
serving, score, lives = True, 0, 3

while not pg.event.get(pg.QUIT):
    seconds = clock.tick(60) / 1000
    keys = pg.key.get_pressed()
    paddle.move((keys[pg.K_RIGHT] - keys[pg.K_LEFT]) * PADDLE_SPEED * seconds, 0)
    if serving:
        ball.position, ball.velocity = pg.Vector2(paddle.position) - (0, 16), (0, 0)
        if keys[pg.K_SPACE]:
            ball.velocity, serving = pg.Vector2(0, -BALL_SPEED).rotate(25), False
    world.update(seconds)

    # The ball has bounced already. The events say off what.
    for event in world.events:
        if event.other in bricks:
            bricks.remove(event.other)
            event.other.remove()
            score += 1
        elif event.other is paddle and event.side == "bottom":
            # The nearer to an end of the paddle, the wider the angle.
            offset = (ball.position[0] - paddle.position[0]) / PADDLE_WIDTH
            ball.velocity = pg.Vector2(0, -BALL_SPEED).rotate(110 * offset)

    if ball.position[1] > HEIGHT + RADIUS:
        serving, lives = True, lives - 1
    if not lives:
        for brick in bricks:
            brick.remove()
        bricks, score, lives = set(), 0, 3
    if not bricks:
        bricks, serving = add_bricks(), True

    screen.fill("gray10")
    for brick in bricks:
        pg.draw.rect(screen, brick.data, brick.rect, border_radius=3)
    pg.draw.rect(screen, "white", paddle.rect, border_radius=6)
    pg.draw.circle(screen, "white", ball.position, RADIUS)
    hint = "    Space serves" if serving else ""
    screen.blit(font.render(f"Score {score}    Lives {lives}{hint}", True, "white"), (22, 22))
    pg.display.flip()
