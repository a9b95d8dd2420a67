//! The `jump` scene, with jumps in the air: each takes a fresh press, and landing refills them.

use carom::{Result, vec2};

use super::jump::{self, ACCELERATION, FLOOR, FRICTION, GRAVITY, LAUNCH, Runner, TOP_SPEED};
use super::prelude::*;

const AIR_JUMPS: Number = Number::new("air_jumps", "jumps", 1.0, [0.0, 9.0], 1.0).whole();

pub const LISTING: Listing = Listing {
    name: "double-jump",
    caption: "one more jump in the air, on a fresh press; landing refills it",
    keys: jump::LISTING.keys,
    numbers: &[AIR_JUMPS, GRAVITY, LAUNCH, ACCELERATION, FRICTION, TOP_SPEED],
    poster: 1.6,
    start: |_| Ok(Box::new(DoubleJump(Runner::new(&[FLOOR])?))),
};

struct DoubleJump(Runner);

impl Demo for DoubleJump {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        self.0.air_jumps = numbers[AIR_JUMPS] as u32;
        self.0.step(controls, numbers, dt)
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        self.0.draw(picture, numbers)?;
        let bounds = self.0.bounds()?;
        for jump in 0..self.0.hero.air_jumps_left() {
            picture.star(vec2(bounds.center().x, bounds.min.y - 14.0 - 20.0 * jump as f32), 9.0, GOLD);
        }
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        Ok(self.0.report()?.with("launches", Reading::Count(self.0.launches)))
    }

    /// Three presses in each flight, of which the third does nothing.
    fn script(&self, seconds: f32) -> Controls {
        let lap = seconds % 3.6;
        let press = [0.3, 1.15, 2.0].iter().any(|&start| (start..start + 0.75).contains(&lap));
        script::holding([
            (Key::Space, press),
            (script::in_turn(&[Key::Left, Key::Right], 3.6, seconds), lap < 0.25),
        ])
    }
}
