//! What plain Rust makes of a scene, for the packages' tests to match.
//!
//! With no argument it plays the scene, and prints the state hash and then the save. Given the path of a
//! saved world, it prints its hash, and its hash after 60 more steps.

use carom::*;

const DT: f32 = 1.0 / 60.0;

fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::from_corner([left, top], [width, height])
}

fn play() -> Result<World> {
    let mut world = World::with_settings(Settings::default().length_unit(20.0))?;
    let mut grid = TileGrid::new([0.0, 200.0], [20.0, 20.0])?;
    let ramp = grid.define(Tile::shaped(Polygon::new([[0.0, 20.0], [20.0, 20.0], [20.0, 0.0]])?))?;
    (0..30).try_for_each(|column| grid.set([column, 0], TileId::FULL))?;
    grid.set([12, -1], ramp)?;
    world.add(Body::tiles(grid))?;
    world.add(Body::fixed(rect(590.0, 0.0, 10.0, 200.0)).restitution(0.5))?;
    world.add(Body::fixed(Circle::new([150.0, 190.0], 12.0)).sensor().tag(7))?;
    world.add(Body::mover(rect(300.0, 150.0, 60.0, 8.0)).one_way().velocity([10.0, -5.0]))?;
    let mut balls = Vec::new();
    for index in 0..8_u8 {
        let ball = Circle::new([310.0 + 15.0 * f32::from(index), 20.0], 6.0);
        balls.push(world.add(Body::dynamic(ball).restitution(0.7).mass(1.0 + f32::from(index)))?);
    }
    let drone = world.add(Body::actor(Capsule::new([500.0, 50.0], [500.0, 60.0], 5.0)))?;
    let mut hero =
        Platformer::spawn(&mut world, rect(30.0, 170.0, 14.0, 20.0), Tuning::default().air_jumps(2))?;
    for step in 0..240 {
        world.apply_force(balls[0], [50.0, 0.0])?;
        world.move_by(drone, [0.5, 1.25], Response::Slide)?;
        hero.update(&mut world, Input::default().right(true).jump(step % 50 > 40), DT)?;
        world.step(DT)?;
    }
    Ok(world)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Some(path) = std::env::args_os().nth(1) else {
        let world = play()?;
        println!("{:016x}\n{}", world.state_hash(), serde_json::to_string(&world)?);
        return Ok(());
    };
    let mut world: World = serde_json::from_slice(&std::fs::read(path)?)?;
    println!("{:016x}", world.state_hash());
    (0..60).try_for_each(|_| world.step(DT))?;
    println!("{:016x}", world.state_hash());
    Ok(())
}
