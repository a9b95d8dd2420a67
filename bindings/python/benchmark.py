"""Carom against a hand-written FRect loop and pymunk: python bindings/python/benchmark.py

Contenders take turns in short windows of CPU time, and each ratio is the median over the rounds. A peer is
tried in several set-ups, of which the fastest counts. Each contender must first show that it does the job.
"""

import math
import os
import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from statistics import median
from time import process_time
from typing import NamedTuple, TypeAlias

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import carom
import pygame
import pymunk
import pymunk.batch
from pygame import FRect

DT, ROUNDS, WINDOW = 1 / 60, 41, 0.02

Point: TypeAlias = tuple[float, float]


class Game(NamedTuple):
    """`play` runs some frames, and `centers` gives what the last of them read."""

    play: Callable[[int], None]
    centers: Callable[[], list[Point]]


Setup: TypeAlias = Callable[[], Game]


def require(condition: bool, setup: Setup, job: str) -> None:
    if not condition:
        sys.exit(f"{setup} does not {job}")


# A box of 12 × 14 walks, turns at walls, and jumps if it is on the floor in every 60th frame.

TILE, COLUMNS, ROWS = 16, 256, 64
START, SPEED, GRAVITY, JUMP, JUMP_EVERY = (100.0, 482.0, 12.0, 14.0), 90.0, 900.0, 300.0, 60


def is_solid(column: int, row: int) -> bool:
    """Floors with walls on them, inside a border."""
    return column in (0, COLUMNS - 1) or row == 0 or row % 8 == 7 or (column + 8 * (row // 8)) % 64 == 0


def solid_cells() -> Iterator[tuple[int, int]]:
    return ((column, row) for row in range(ROWS) for column in range(COLUMNS) if is_solid(column, row))


def tiled_world() -> carom.World:
    world, grid = carom.World(unit=TILE, gravity=(0, GRAVITY)), carom.TileGrid(TILE)
    for cell in solid_cells():
        grid[cell] = carom.FULL
    world.add_tiles(grid)
    return world


def carom_actor() -> Game:
    body = tiled_world().add_actor(START)
    state, center = (SPEED, 0.0, 0), body.position

    def play(frames: int) -> None:
        nonlocal state, center
        vx, vy, age = state
        for frame in range(age, age + frames):
            vy += GRAVITY * DT
            for hit in body.move(vx * DT, vy * DT):
                side = hit.side
                if side == "bottom":
                    vy = 0.0 if frame % JUMP_EVERY else -JUMP
                elif side == "top":
                    vy = 0.0
                else:
                    vx = -vx
            center = body.position
        state = vx, vy, age + frames

    return Game(play, lambda: [center])


def carom_slider() -> Game:
    body = tiled_world().add_actor(START)
    state, left, top = (SPEED, 0.0, 0), START[0], START[1]

    def play(frames: int) -> None:
        nonlocal state, left, top
        vx, vy, age = state
        for frame in range(age, age + frames):
            vy += GRAVITY * DT
            left, top, floor, ceiling, wall = body.slide(vx * DT, vy * DT)
            if floor:
                vy = 0.0 if frame % JUMP_EVERY else -JUMP
            elif ceiling:
                vy = 0.0
            if wall:
                vx = -vx
        state = vx, vy, age + frames

    return Game(play, lambda: [FRect((left, top), START[2:]).center])


def carom_platformer() -> Game:
    world = tiled_world()
    hero = world.add_platformer(
        START, run_speed=SPEED, jump_height=JUMP**2 / (2 * GRAVITY), apex_gravity=1, fall_gravity=1
    )
    state, center = (True, 0), hero.position

    def play(frames: int) -> None:
        nonlocal state, center
        right, age = state
        for frame in range(age, age + frames):
            hero.control(left=not right, right=right, jump=frame % JUMP_EVERY < 30)
            world.step(DT)
            for hit in hero.hits:
                if hit.side == ("right" if right else "left"):
                    right = not right
            center = hero.position
        state = right, age + frames

    return Game(play, lambda: [center])


def frect_loop() -> Game:
    """Moves in x and then in y, and each time looks up only the cells that the box covers."""
    tiles = {(x, y): FRect(x * TILE, y * TILE, TILE, TILE) for x, y in solid_cells()}
    rect = FRect(START)
    state, center = (SPEED, 0.0, 0), rect.center

    def touched() -> FRect | None:
        left, top, width, height = rect
        for row in range(int(top) // TILE, int(top + height) // TILE + 1):
            for column in range(int(left) // TILE, int(left + width) // TILE + 1):
                tile = tiles.get((column, row))
                if tile is not None and rect.colliderect(tile):
                    return tile
        return None

    def play(frames: int) -> None:
        nonlocal state, center
        vx, vy, age = state
        for frame in range(age, age + frames):
            vy += GRAVITY * DT
            rect.x += vx * DT
            if (tile := touched()) is not None:
                if vx > 0:
                    rect.right = tile.left
                else:
                    rect.left = tile.right
                vx = -vx
            rect.y += vy * DT
            if (tile := touched()) is not None:
                if vy > 0:
                    rect.bottom, vy = tile.top, 0.0 if frame % JUMP_EVERY else -JUMP
                else:
                    rect.top, vy = tile.bottom, 0.0
            center = rect.center
        state = vx, vy, age + frames

    return Game(play, lambda: [center])


def frect_table() -> Game:
    """The same with no loop in Python: `collidelist` on a list of the tiles around each cell, made ahead."""
    around: list[list[list[FRect]]] = [[[] for _ in range(COLUMNS + 1)] for _ in range(ROWS + 1)]
    for x, y in solid_cells():
        tile = FRect(x * TILE, y * TILE, TILE, TILE)
        for row in (y - 1, y, y + 1):
            for column in (x - 1, x, x + 1):
                around[row][column].append(tile)
    rect = FRect(START)
    state, center = (SPEED, 0.0, 0), rect.center

    def play(frames: int) -> None:
        nonlocal state, center
        vx, vy, age = state
        for frame in range(age, age + frames):
            near = around[int(center[1]) // TILE][int(center[0]) // TILE]
            vy += GRAVITY * DT
            rect.x += vx * DT
            if (index := rect.collidelist(near)) >= 0:
                if vx > 0:
                    rect.right = near[index].left
                else:
                    rect.left = near[index].right
                vx = -vx
            rect.y += vy * DT
            if (index := rect.collidelist(near)) >= 0:
                if vy > 0:
                    rect.bottom, vy = near[index].top, 0.0 if frame % JUMP_EVERY else -JUMP
                else:
                    rect.top, vy = near[index].bottom, 0.0
            center = rect.center
        state = vx, vy, age + frames

    return Game(play, lambda: [center])


def add_box(space: pymunk.Space, left: float, top: float, width: float, height: float) -> pymunk.Poly:
    right, bottom = left + width, top + height
    box = pymunk.Poly(space.static_body, [(left, top), (right, top), (right, bottom), (left, bottom)])
    space.add(box)
    return box


def pymunk_level(iterations: int) -> tuple[pymunk.Space, pymunk.Body]:
    """Tiles are merged into long boxes."""
    space = pymunk.Space()
    space.gravity, space.iterations = (0, GRAVITY), iterations
    for row in range(ROWS):
        for solid, run in groupby(range(COLUMNS), partial(is_solid, row=row)):
            if solid:
                columns = list(run)
                add_box(space, columns[0] * TILE, row * TILE, len(columns) * TILE, TILE)
    body = pymunk.Body(1, math.inf)
    body.position, body.velocity = FRect(START).center, (SPEED, 0)
    space.add(body, pymunk.Poly.create_box(body, START[2:]))
    return space, body


def pymunk_steered(iterations: int) -> Game:
    """Like the others, it is given its speed in every frame, and learns in each what it has hit."""
    space, body = pymunk_level(iterations)
    vx, on_floor, age, center = SPEED, False, 0, body.position

    def feel(arbiter: pymunk.Arbiter) -> None:
        nonlocal vx, on_floor
        x, y = arbiter.normal
        if y > 0.5:
            on_floor = True
        elif x * vx > 0.5 * SPEED:
            vx = -vx

    def play(frames: int) -> None:
        nonlocal on_floor, age, center
        for frame in range(age, age + frames):
            body.velocity = vx, -JUMP if on_floor and not frame % JUMP_EVERY else body.velocity.y
            space.step(DT)
            on_floor = False
            body.each_arbiter(feel)
            center = body.position
        age += frames

    return Game(play, lambda: [center])


def pymunk_coasting(iterations: int) -> Game:
    """The least that follows the same path: it is steered only to turn or jump, and feels only to jump."""
    space, body = pymunk_level(iterations)
    state, center = (SPEED, 0), body.position

    def jump(arbiter: pymunk.Arbiter, vx: float) -> None:
        if arbiter.normal.y > 0.5:
            body.velocity = vx, -JUMP

    def play(frames: int) -> None:
        nonlocal state, center
        vx, age = state
        for frame in range(age, age + frames):
            before = center
            space.step(DT)
            center = body.position
            if (center[0] - before[0]) * vx < 1:
                vx = -vx
                body.velocity = vx, body.velocity.y
            if not frame % JUMP_EVERY:
                body.each_arbiter(jump, vx)
        state = vx, age + frames

    return Game(play, lambda: [center])


def check_character(setup: Setup) -> None:
    game, path = setup(), []
    for _ in range(3600):
        game.play(1)
        path += game.centers()
    xs, ys = zip(*path, strict=True)
    floor = FRect(START).centery
    jumps = sum(before >= floor - 35 > after for before, after in pairwise(ys))
    walked = sum(abs(after - before) for before, after in pairwise(xs))
    require(abs(walked / (60 * SPEED) - 1) < 0.05, setup, "keep walking")
    require(abs(min(xs) - 22) < 2 and abs(max(xs) - 634) < 2, setup, "turn at both walls")
    require(abs(jumps - 3600 / JUMP_EVERY) <= 2, setup, "jump once a second")
    require(max(ys) < floor + 6, setup, "stay on the floor")


# Balls bounce off each other and four walls, with no gravity and no loss.

BALLS, RADIUS, BALL_SPEED, BOX = 2000, 4, 100, FRect(0, 0, 1600, 1280)
WALLS = [(-20, -20, 1640, 20), (-20, 1280, 1640, 20), (-20, 0, 20, 1280), (1600, 0, 20, 1280)]


class Ball(pygame.sprite.Sprite):
    rect: FRect

    def __init__(self) -> None:
        super().__init__()
        self.rect = FRect(0, 0, 2 * RADIUS, 2 * RADIUS)


def ball_starts() -> Iterator[tuple[Point, Point]]:
    for index in range(BALLS):
        velocity = BALL_SPEED * math.cos(index * index), BALL_SPEED * math.sin(index * index)
        yield (16 + index % 50 * 32, 16 + index // 50 * 32), velocity


def repeating(frame: Callable[[], object]) -> Callable[[int], None]:
    def play(frames: int) -> None:
        for _ in range(frames):
            frame()

    return play


def in_pairs(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def carom_balls(into_sprites: bool) -> Game:
    world = carom.World(gravity=(0, 0))
    for wall in WALLS:
        world.add_fixed(wall)
    balls = [
        world.add_dynamic(carom.Circle(center, RADIUS), velocity=velocity, restitution=1)
        for center, velocity in ball_starts()
    ]
    if into_sprites:
        for ball in balls:
            ball.sprite = Ball()
        return Game(repeating(lambda: world.step(DT)), lambda: [ball.sprite.rect.center for ball in balls])
    buffer = array("f", [0] * 2 * BALLS)

    def frame() -> None:
        world.step(DT)
        world.positions(balls, into=buffer)

    return Game(repeating(frame), lambda: in_pairs(buffer))


def pymunk_space(cell: int | None) -> pymunk.Space:
    """`cell` is that of a spatial hash, in place of the tree. One iteration is enough for a gas."""
    space = pymunk.Space()
    space.iterations = 1
    if cell:
        space.use_spatial_hash(cell, 10 * BALLS)
    for center, velocity in ball_starts():
        body = pymunk.Body(1, math.inf)
        body.position, body.velocity = center, velocity
        circle = pymunk.Circle(body, RADIUS)
        circle.elasticity = 1
        space.add(body, circle)
    for wall in WALLS:
        add_box(space, *wall).elasticity = 1
    return space


def pymunk_balls(cell: int | None) -> Game:
    space = pymunk_space(cell)
    pairs = [(Ball().rect, body) for body in space.bodies]

    def frame() -> None:
        space.step(DT)
        for rect, body in pairs:
            x, y = body.position  # pygame reads a plain tuple faster than a Vec2d.
            rect.center = x, y

    return Game(repeating(frame), lambda: [rect.center for rect, _ in pairs])


def pymunk_batch(into_sprites: bool, cell: int | None) -> Game:
    space, buffer, rects = pymunk_space(cell), pymunk.batch.Buffer(), [Ball().rect for _ in range(BALLS)]

    def numbers() -> Sequence[float]:
        return memoryview(buffer.float_buf()).cast("d")

    def frame() -> None:
        space.step(DT)
        buffer.clear()
        pymunk.batch.get_space_bodies(space, pymunk.batch.BodyFields.POSITION, buffer)
        if into_sprites:
            each = iter(numbers())
            for rect, x, y in zip(rects, each, each, strict=False):
                rect.center = x, y

    def centers() -> list[Point]:
        return [rect.center for rect in rects] if into_sprites else in_pairs(numbers())[:BALLS]

    return Game(repeating(frame), centers)


def check_balls(setup: Setup) -> None:
    game = setup()
    game.play(300)
    before = game.centers()
    game.play(1)
    after = game.centers()
    speeds = [math.dist(*ends) / DT / BALL_SPEED for ends in zip(before, after, strict=True)]
    require(sum(map(BOX.collidepoint, after)) == BALLS, setup, "keep every ball in the box")
    require(abs(sum(speed**2 for speed in speeds) / BALLS - 1) < 0.1, setup, "keep the balls' energy")
    require(sum(abs(speed - 1) > 0.01 for speed in speeds) > 0.9 * BALLS, setup, "collide the balls")


def seconds_per_frame(game: Game, frames: int) -> float:
    began = process_time()
    game.play(frames)
    return (process_time() - began) / frames


def frames_per_window(game: Game) -> int:
    frames = 1
    while (seconds := seconds_per_frame(game, frames)) * frames < WINDOW:
        frames *= 2
    return math.ceil(WINDOW / seconds)


def race(check: Callable[[Setup], None], ours: dict[str, Setup], peers: dict[str, list[Setup]]) -> None:
    """Prints a row for each of ours against the fastest set-up of each peer."""
    setups = [*ours.values(), *(setup for peer in peers.values() for setup in peer)]
    for setup in setups:
        check(setup)
    games = {setup: setup() for setup in setups}
    frames = {setup: frames_per_window(game) for setup, game in games.items()}
    times: dict[Setup, list[float]] = {setup: [] for setup in setups}
    for _ in range(ROUNDS):
        for setup, game in games.items():
            times[setup].append(seconds_per_frame(game, frames[setup]))

    def ratio(mine: Setup, theirs: Setup) -> float:
        return median(slow / fast for slow, fast in zip(times[theirs], times[mine], strict=True))

    def cost(setup: Setup) -> str:
        micros = median(times[setup]) * 1e6
        return f"{micros:.2f} µs" if micros < 100 else f"{micros:,.0f} µs"

    for job, mine in ours.items():
        for name, peer in peers.items():
            best = min(peer, key=partial(ratio, mine))
            print(f"| {job} | {cost(mine)} | {name} | {cost(best)} | {ratio(mine, best):.1f}× |", flush=True)


def main() -> None:
    print(f"Python {sys.version.split()[0]}, pygame-ce {pygame.version.ver}, pymunk {pymunk.version}\n")
    print("| A frame of | Carom | Against | Its time | Speed-up |\n|---|--:|---|--:|--:|")
    race(
        check_character,
        {
            "A character, by `slide`": carom_slider,
            "A character, by `move`": carom_actor,
            "A character, by `add_platformer`": carom_platformer,
        },
        {
            "An `FRect` loop over nearby tiles": [frect_loop],
            "`collidelist` on lists made ahead": [frect_table],
            "pymunk, steered": [partial(pymunk_steered, iterations) for iterations in (1, 10)],
            "pymunk, coasting": [partial(pymunk_coasting, iterations) for iterations in (1, 10)],
        },
    )
    cells = (None, 16, 24, 32)
    race(
        check_balls,
        {f"{BALLS:,} balls, into sprites": partial(carom_balls, True)},
        {
            "pymunk, by `body.position`": [partial(pymunk_balls, cell) for cell in cells],
            "`pymunk.batch`": [partial(pymunk_batch, True, cell) for cell in cells],
        },
    )
    race(
        check_balls,
        {f"{BALLS:,} balls, into a buffer": partial(carom_balls, False)},
        {"`pymunk.batch`": [partial(pymunk_batch, False, cell) for cell in cells]},
    )


if __name__ == "__main__":
    main()
