//! A playable character: `cargo run --example hello`. The arrows move, and Space jumps.

use carom::{Body, Input, Platformer, Rect, Settings, Tuning, World};
use macroquad::prelude::*;

#[macroquad::main("Carom")]
async fn main() -> carom::Result<()> {
    let mut world = World::with_settings(Settings::default().length_unit(40.0))?;
    world.add(Body::fixed(Rect::from_corner([0.0, 550.0], [800.0, 50.0])))?;
    world.add(Body::fixed(Rect::from_corner([0.0, 0.0], [20.0, 550.0])))?;
    world.add(Body::fixed(Rect::from_corner([780.0, 0.0], [20.0, 550.0])))?;
    world.add(Body::fixed(Rect::from_corner([450.0, 440.0], [200.0, 10.0])).one_way())?;
    let shape = Rect::from_corner([200.0, 100.0], [30.0, 50.0]);
    let mut hero = Platformer::spawn(&mut world, shape, Tuning::default())?;

    loop {
        let input = Input::default()
            .left(is_key_down(KeyCode::Left))
            .right(is_key_down(KeyCode::Right))
            .down(is_key_down(KeyCode::Down))
            .jump(is_key_down(KeyCode::Space));
        let dt = get_frame_time().min(0.1);
        hero.update(&mut world, input, dt)?;
        world.step(dt)?;

        for body in world.bodies() {
            let (rect, color) = (body.bounds(), if body.id() == hero.body() { GOLD } else { GRAY });
            draw_rectangle(rect.min.x, rect.min.y, rect.width(), rect.height(), color);
        }
        next_frame().await;
    }
}
