//! Velocity is added to position; an edge reverses the part of it that points out.

use carom::{Bounds, Edge, PointMass, Result};

use super::prelude::*;

const VX: Number = Number::new("vx", "px/s", 300.0, [-5000.0, 5000.0], 50.0).restarting();
const VY: Number = Number::new("vy", "px/s", 500.0, [-5000.0, 5000.0], 50.0).restarting();
const RESTITUTION: Number = Number::new("restitution", "×", 1.0, [0.0, 1.0], 0.05);
const GRAVITY: Number = Number::new("gravity", "px/s²", 0.0, [-5000.0, 5000.0], 50.0);

pub const LISTING: Listing = Listing {
    name: "bounce",
    caption: "an edge reverses the part of the velocity that points out",
    keys: &[("Hold click", "throw toward the pointer")],
    numbers: &[RESTITUTION, GRAVITY, VX, VY],
    poster: 2.75,
    start: |numbers| {
        let mut ball = PointMass::new([100.0, 100.0], 1.0)?;
        ball.set_velocity([numbers[VX], numbers[VY]])?;
        Ok(Box::new(Bounce { ball, trail: Trail::default() }))
    },
};

struct Bounce {
    ball: PointMass,
    trail: Trail,
}

impl Demo for Bounce {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        if controls.pointer_down {
            self.ball.set_velocity((controls.pointer - self.ball.position()).normalize_or_zero() * 600.0)?;
        }
        self.ball.apply_acceleration([0.0, numbers[GRAVITY]])?;
        self.ball.step(dt)?;
        self.ball.confine(&Bounds::new(VIEW, Edge::bounce(numbers[RESTITUTION])), BALL_SIZE)?;
        self.trail.push(self.ball.position());
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        let at = self.ball.position();
        self.trail.draw(picture, SKY);
        sketch::ball(picture, at, BALL_RADIUS, SKY);
        sketch::force(picture, at, [0.0, numbers[GRAVITY]].into(), "gravity", GOLD);
        sketch::velocity(picture, at, self.ball.velocity());
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        Ok(Report::of_one("ball", &self.ball, BALL_RADIUS))
    }
}
