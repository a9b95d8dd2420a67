//! A scene that stops at a moment when there is one of everything that a save can hold.

use carom::*;

pub type Eventful = (World, [Platformer; 3], TopDown);

const DT: f32 = 1.0 / 64.0;

fn rect(left: f32, bottom: f32, width: f32, height: f32) -> Rect {
    Rect::from_corner([left, bottom], [width, height])
}

pub fn eventful() -> Result<Eventful> {
    let mut world = World::with_settings(Settings::default().up(Up::PositiveY).length_unit(20.0))?;
    let mut grid = TileGrid::new([0.0, -20.0], [20.0, 20.0])?;
    let belt = grid.define(Tile::full().conveyor(5.0).friction(0.5))?;
    (0..40).try_for_each(|column| grid.set([column, 0], if column < 2 { belt } else { TileId::FULL }))?;
    world.add(Body::tiles(grid).tag(1))?;
    let specks: [Shape; 2] = [vec2(-50.0, 0.0).into(), Circle::new([-60.0, 0.0], 2.0).into()];
    world.add(Body::fixed(Outline::from_parts(specks)?).tag(2))?;
    world.add(Body::fixed(vec2(-70.0, 0.0)).tag(3))?;
    world.add(Body::fixed(rect(100.0, 100.0, 10.0, 10.0)).sensor().tag(4))?;
    world.add(Body::fixed(rect(200.0, 100.0, 10.0, 10.0)).ladder().tag(5))?;
    world.add(Body::dynamic(rect(300.0, 0.0, 10.0, 10.0)).tag(6))?;
    (0..64).try_for_each(|_| world.step(DT))?;

    // A niche that the first hero fills, so that it touches something on every side.
    for wall in [rect(0.0, 0.0, 10.0, 20.0), rect(20.0, 0.0, 10.0, 20.0), rect(0.0, 20.0, 30.0, 5.0)] {
        world.add(Body::fixed(wall).tag(7))?;
    }
    let tuning = Tuning::default().dash(true).air_jumps(3).jump_cut(2.5).drop_through(false);
    let [a, b, c] =
        [10.0, 600.0, 650.0].map(|left| Platformer::spawn(&mut world, rect(left, 0.0, 10.0, 20.0), tuning));
    let mut heroes = [a?, b?, c?];
    let mut drone = TopDown::spawn(&mut world, Circle::new([700.0, 5.0], 5.0), tuning)?;
    for jumps in [[false, true, true], [false, true, false]] {
        for (hero, jump) in heroes.iter_mut().zip(jumps) {
            hero.update(&mut world, Input::default().jump(jump).left(jump), DT)?;
        }
    }
    drone.update(&mut world, Input::default().right(true).dash(true), DT)?;

    for level in [0.0, 10.0] {
        world.add(Body::dynamic(rect(350.0, level, 10.0, 10.0)).mass(3.0).tag(8))?;
    }
    world.add(Body::dynamic(Circle::new([400.0, 6.0], 4.0)).velocity([0.0, -400.0]).bullet().tag(9))?;
    world.add(Body::dynamic(vec2(LIMIT - 1.0, 0.0)).velocity([640.0, 0.0]).drag(0.5).tag(10))?;
    world.add(Body::actor(rect(500.0, 0.0, 10.0, 10.0)).tag(11))?;
    world.add(Body::mover(rect(480.0, 10.0, 50.0, 10.0)).velocity([0.0, -256.0]).tag(12))?;
    let runner = world.add(Body::actor(rect(80.0, 100.0, 8.0, 8.0)).layers(3).mask(7).tag(13))?;
    let stray = world.add(Body::actor(rect(-LIMIT + 10.0, 0.0, 8.0, 8.0)).tag(14))?;
    let spent = world.add(Body::dynamic(rect(0.0, 500.0, 8.0, 8.0)))?;
    world.move_by(runner, [120.0, 0.0], Response::Slide)?;
    world.step(DT)?;

    world.next_event();
    world.move_by(runner, [-120.0, 0.0], Response::Slide)?;
    world.move_by(stray, [-100.0, 0.0], Response::Slide)?;
    let placed = world.add(Body::dynamic(rect(450.0, -5.0, 10.0, 10.0)).max_speed(99.0).tag(u64::MAX))?;
    world.apply_force(placed, [3.0, 4.0])?;
    world.remove(spent)?;
    Ok((world, heroes, drone))
}
