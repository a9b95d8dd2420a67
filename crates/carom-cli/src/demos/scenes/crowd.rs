//! Ten thousand elastic balls: two gases mix, and no energy is lost or gained.

use std::f32::consts::TAU;

use carom::{Body, BodyId, Circle, Filter, Result, Vec2, World, vec2};
use macroquad::miniquad::date::now;

use super::prelude::*;

const COUNT: Number = Number::new("count", "balls", 10_000.0, [1.0, 100_000.0], 1000.0).whole().restarting();
const SPEED: Number = Number::new("speed", "px/s", 120.0, [10.0, 5000.0], 20.0).restarting();
const RESTITUTION: Number = Number::new("restitution", "×", 1.0, [0.0, 1.0], 0.05).restarting();
const GRAVITY: Number = Number::new("gravity", "px/s²", 0.0, [-2000.0, 2000.0], 25.0);

pub const LISTING: Listing = Listing {
    name: "crowd",
    caption: "elastic balls trade energy, and the total stays the same",
    keys: &[("Hold click", "blast")],
    numbers: &[GRAVITY, RESTITUTION, SPEED, COUNT],
    poster: 3.0,
    start,
};

struct Crowd {
    world: World,
    balls: Vec<BodyId>,
    /// One that starts near the middle, and is drawn with its velocity.
    marked: BodyId,
    radius: f32,
    gravity: f32,
    first_energy: f64,
    step_seconds: f64,
}

fn start(numbers: &Numbers) -> Result<Box<dyn Demo>> {
    let mut world = World::new();
    sketch::enclose(&mut world, VIEW)?;
    let count = numbers[COUNT] as usize;
    let columns = (numbers[COUNT] * VIEW.width() / VIEW.height()).sqrt().ceil() as usize;
    let cell = vec2(VIEW.width() / columns as f32, VIEW.height() / count.div_ceil(columns) as f32);
    let (radius, mut random) = ((cell.x.min(cell.y) * 0.28).min(BALL_RADIUS), fastrand::Rng::with_seed(1));
    let balls = (0..count).map(|index| {
        let center = cell * vec2((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5);
        let ball =
            Body::dynamic(Circle::new(center, radius)).gravity_scale(0.0).restitution(numbers[RESTITUTION]);
        let velocity = Vec2::from_angle(random.f32() * TAU) * numbers[SPEED];
        world.add(ball.velocity(velocity).tag((center.x < VIEW.center().x).into()))
    });
    let balls = balls.collect::<Result<Vec<_>>>()?;
    let marked = balls[(count / 2 / columns * columns + columns / 2).min(count - 1)];
    let gravity = numbers[GRAVITY];
    let first_energy = energy(&world, &balls, gravity)?;
    Ok(Box::new(Crowd { world, balls, marked, radius, gravity, first_energy, step_seconds: 0.0 }))
}

/// Kinetic, and potential from the edge that gravity pulls toward. Every mass is 1.
fn energy(world: &World, balls: &[BodyId], gravity: f32) -> Result<f64> {
    let floor = if gravity < 0.0 { VIEW.min.y } else { VIEW.max.y };
    let energies = balls.iter().map(|&ball| {
        let ball = world.body(ball)?;
        Ok(f64::from(ball.velocity().length_squared() / 2.0 + gravity * (floor - ball.position().y)))
    });
    energies.sum()
}

impl Demo for Crowd {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        if controls.pointer_down {
            let mut caught = Vec::new();
            self.world.overlapping(Circle::new(controls.pointer, 60.0), Filter::default(), &mut caught)?;
            for &ball in caught.iter().filter(|ball| self.balls.contains(ball)) {
                let away = (self.world.position(ball)? - controls.pointer).normalize_or_zero();
                self.world.apply_force(ball, away * 4000.0)?;
            }
        }
        self.gravity = numbers[GRAVITY];
        if self.gravity != 0.0 {
            self.balls.iter().try_for_each(|&ball| self.world.apply_force(ball, [0.0, self.gravity]))?;
        }
        let started = now();
        self.world.step(dt)?;
        // Smoothed, so that it can be read.
        let weight = if self.step_seconds == 0.0 { 1.0 } else { 0.1 };
        self.step_seconds += (now() - started - self.step_seconds) * weight;
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, _: &Numbers) -> Result<()> {
        for &ball in &self.balls {
            let ball = self.world.body(ball)?;
            picture.circle(
                ball.position(),
                self.radius,
                if ball.tag() == 1 { SKY } else { CORAL }.mix(NIGHT, 0.2),
            );
        }
        let marked = self.world.body(self.marked)?;
        picture.ring(marked.position(), self.radius + 5.0, 3.0, INK);
        sketch::arrow(picture, marked.position(), marked.velocity() * 0.5, "velocity", INK);
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let energy = energy(&self.world, &self.balls, self.gravity)?;
        Ok(Report { step_seconds: Some(self.step_seconds), ..Report::of_crowd("ball", &self.world) }
            .with("balls", Reading::Count(self.balls.len()))
            .with("energy", Reading::Count(energy.round() as usize))
            .with("percent_of_start", Reading::Number((100.0 * energy / self.first_energy) as f32)))
    }
}
