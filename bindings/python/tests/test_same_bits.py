"""Python and Rust agree to the bit, and open each other's saves."""

import json
import subprocess

import carom
import pytest
from support import DT, ROOT, play


def rust(*arguments):
    program = ROOT / "bindings/target/release/examples/reference"
    hint = "in bindings/, run: cargo build --release -p carom-bindings --example reference"
    assert program.exists() or program.with_suffix(".exe").exists(), hint
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=True).stdout.split()


@pytest.fixture
def scene():
    """The calls of bindings/core/examples/reference.rs."""
    world = carom.World(unit=20)
    grid = carom.TileGrid(20, origin=(0, 200))
    ramp = grid.define(carom.Tile(carom.Polygon([(0, 20), (20, 20), (20, 0)])))
    for column in range(30):
        grid[column, 0] = carom.FULL
    grid[12, -1] = ramp
    world.add_tiles(grid)
    world.add_fixed((590, 0, 10, 200), restitution=0.5)
    world.add_fixed(carom.Circle((150, 190), 12), sensor=True, tag=7)
    world.add_mover((300, 150, 60, 8), one_way=True, velocity=(10, -5))
    balls = [
        world.add_dynamic(carom.Circle((310 + 15 * i, 20), 6), restitution=0.7, mass=1 + i) for i in range(8)
    ]
    drone = world.add_actor(carom.Capsule((500, 50), (500, 60), 5))
    hero = world.add_platformer((30, 170, 14, 20), air_jumps=2)
    for step in range(240):
        balls[0].apply_force((50, 0))
        drone.move(0.5, 1.25)
        hero.control(right=True, jump=step % 50 > 40)
        world.step(DT)
    return world


def test_the_same_calls_give_the_same_hash_and_the_same_save(scene):
    state_hash, save = rust()
    assert scene.state_hash() == state_hash
    ours = json.loads(scene.save())
    del ours["game"]
    assert ours == json.loads(save)


def test_a_save_from_rust_plays_on_alike(tmp_path):
    _, save = rust()
    (tmp_path / "save.json").write_text(save)
    world = carom.World.load(save.encode())
    assert [body.sensor for body in world if body.tag == 7] == [True]
    before = world.state_hash()
    play(world, 60)
    assert [before, world.state_hash()] == rust(tmp_path / "save.json")


def test_a_save_from_python_plays_on_alike(scene, tmp_path):
    path = tmp_path / "save.json"
    path.write_text(scene.save())
    assert rust(path)[0] == scene.state_hash()
    # Rust's world leaves it to the game to move characters.
    [hero] = (body for body in scene if isinstance(body, carom.Character))
    hero.remove()
    path.write_text(scene.save())
    play(scene, 60)
    assert rust(path)[1] == scene.state_hash()
