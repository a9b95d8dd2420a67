//! Acceleration is added to velocity, up to a top speed; the edges wrap.

use carom::{Bounds, Edge, PointMass, Result, vec2};

use super::prelude::*;

const AX: Number = Number::new("ax", "px/s²", -10.0, [-5000.0, 5000.0], 10.0);
const AY: Number = Number::new("ay", "px/s²", 100.0, [-5000.0, 5000.0], 10.0);
const TOP_SPEED: Number = Number::new("top_speed", "px/s", 500.0, [0.0, 5000.0], 50.0);

pub const LISTING: Listing = Listing {
    name: "accelerate",
    caption: "acceleration adds to velocity, up to a top speed; the edges wrap",
    keys: &[],
    numbers: &[AX, AY, TOP_SPEED],
    poster: 2.4,
    start: |_| {
        Ok(Box::new(Accelerate { ball: PointMass::new([400.0, 100.0], 1.0)?, trail: Trail::default() }))
    },
};

struct Accelerate {
    ball: PointMass,
    trail: Trail,
}

impl Demo for Accelerate {
    fn step(&mut self, _: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        self.ball.set_max_speed(Some(numbers[TOP_SPEED]))?;
        self.ball.apply_acceleration([numbers[AX], numbers[AY]])?;
        self.ball.step(dt)?;
        self.ball.confine(&Bounds::new(VIEW, Edge::Wrap), BALL_SIZE)?;
        self.trail.push(self.ball.position());
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        let at = self.ball.position();
        self.trail.draw(picture, VIOLET);
        sketch::ball(picture, at, BALL_RADIUS, VIOLET);
        sketch::velocity(picture, at, self.ball.velocity());
        // Drawn to one side, because it soon points the same way as the velocity.
        sketch::arrow(
            picture,
            at - vec2(90.0, 0.0),
            vec2(numbers[AX], numbers[AY]) * 0.5,
            "acceleration",
            GOLD,
        );
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        Ok(Report::of_one("ball", &self.ball, BALL_RADIUS))
    }
}
