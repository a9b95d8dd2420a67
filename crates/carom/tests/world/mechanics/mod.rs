//! Outside forces, own up, hanging, carriers, zones, pairs, followers, paths, turning, ropes and bumpers.

mod bumpers;
mod carriers;
mod followers;
mod forces;
mod hanging;
mod own_up;
mod paths;
mod refusals;
mod ropes;
mod turning;
mod zones;

use carom::{Vec2, World};

/// Plays a scene at each step rate, and holds the places that it gives to the guarantee: 1 % or 0.25 px.
#[track_caller]
fn same_at_every_rate(play: impl Fn(u32) -> Vec<Vec2>) {
    let finest = play(240);
    for rate in [30, 60, 144] {
        for (found, expected) in play(rate).into_iter().zip(&finest) {
            let within = (0.01 * expected.length()).max(0.25);
            assert!(found.distance(*expected) <= within, "{found} at {rate} Hz, and {expected} at 240");
        }
    }
}

fn play_for(world: &mut World, seconds: f32, rate: u32) {
    (0..(seconds * rate as f32).round() as u32).for_each(|_| world.step(1.0 / rate as f32).unwrap());
}
