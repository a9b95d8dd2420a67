//! The `forces` scene, with one more force: friction of constant size, against the velocity.

use carom::Result;

use super::forces::{self, DRAG, Forces, GRAVITY, MASS, RESTITUTION, WIND};
use super::prelude::*;

const FRICTION: Number = Number::new("friction", "mass·px/s²", 100.0, [0.0, 10_000.0], 25.0);
const NORMAL_FORCE: f32 = 1.0;

pub const LISTING: Listing = Listing {
    name: "friction",
    caption: "friction pushes against the velocity, and stops at exactly zero",
    keys: forces::LISTING.keys,
    numbers: &[FRICTION, WIND, GRAVITY, MASS, DRAG, RESTITUTION],
    poster: 2.55,
    start: |numbers| Ok(Box::new(Friction(Forces::new(numbers)?))),
};

struct Friction(Forces);

impl Demo for Friction {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        for ball in &mut self.0.balls {
            ball.apply_friction(numbers[FRICTION], NORMAL_FORCE)?;
        }
        self.0.step(controls, numbers, dt)
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        self.0.draw(picture, numbers)?;
        for ball in &self.0.balls {
            let friction = -ball.velocity().normalize_or_zero() * numbers[FRICTION] * NORMAL_FORCE;
            sketch::force(picture, ball.position(), friction, "friction", CORAL);
        }
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        self.0.report()
    }
}
