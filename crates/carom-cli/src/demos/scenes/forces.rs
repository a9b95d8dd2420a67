//! Forces add up, and the sum is divided by the mass.

use carom::{Bounds, Edge, PointMass, Result, Spring, Vec2, vec2};

use super::prelude::*;

pub const WIND: Number = Number::new("wind", "mass·px/s²", 100.0, [-5000.0, 5000.0], 25.0);
pub const GRAVITY: Number = Number::new("gravity", "mass·px/s²", 500.0, [-5000.0, 5000.0], 50.0);
pub const MASS: Number = Number::new("mass", "mass", 2.0, [0.5, 100.0], 0.5);
pub const DRAG: Number = Number::new("drag", "/s", 0.0, [0.0, 100.0], 0.1);
pub const RESTITUTION: Number = Number::new("restitution", "×", 1.0, [0.0, 1.0], 0.05);

pub const LISTING: Listing = Listing {
    name: "forces",
    caption: "the same forces move a ball of twice the mass half as far",
    keys: &[("Hold click", "tie a spring to the pointer")],
    numbers: &[WIND, GRAVITY, MASS, DRAG, RESTITUTION],
    poster: 2.25,
    start: |numbers| Ok(Box::new(Forces::new(numbers)?)),
};

pub struct Forces {
    /// One of mass 1, and one whose mass can be changed.
    pub balls: [PointMass; 2],
    anchor: Option<Vec2>,
    trails: [Trail; 2],
}

impl Forces {
    pub fn new(numbers: &Numbers) -> Result<Self> {
        let ball = |mass| PointMass::new([400.0, 100.0], mass);
        Ok(Self { balls: [ball(1.0)?, ball(numbers[MASS])?], anchor: None, trails: Default::default() })
    }
}

fn spring_force(ball: &PointMass, anchor: Vec2) -> Result<Vec2> {
    Ok(Spring::new(100.0, 15.0, 2.0)?.force(ball.position() - anchor, ball.velocity()))
}

impl Demo for Forces {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        let bounds = Bounds::new(VIEW, Edge::bounce(numbers[RESTITUTION])).top(Edge::Open);
        self.anchor = controls.pointer_down.then_some(controls.pointer);
        self.balls[1].set_mass(numbers[MASS])?;
        for (ball, trail) in self.balls.iter_mut().zip(&mut self.trails) {
            ball.apply_force([numbers[WIND], 0.0])?;
            ball.apply_force([0.0, numbers[GRAVITY]])?;
            ball.apply_drag(numbers[DRAG])?;
            if let Some(anchor) = self.anchor {
                ball.apply_force(spring_force(ball, anchor)?)?;
            }
            ball.step(dt)?;
            ball.confine(&bounds, BALL_SIZE)?;
            trail.push(ball.position());
        }
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()> {
        for ((ball, trail), color) in self.balls.iter().zip(&self.trails).zip([SKY, VIOLET]) {
            let at = ball.position();
            trail.draw(picture, color);
            if let Some(anchor) = self.anchor {
                picture.line(anchor, at, 2.0, DIM);
                sketch::force(picture, at, spring_force(ball, anchor)?, "spring", WOOD);
            }
            picture.circle(at, BALL_RADIUS, color);
            picture.text(&ball.mass().to_string(), at, 22.0, Align::Center, NIGHT);
            sketch::force(picture, at, vec2(numbers[WIND], 0.0), "wind", INK);
            sketch::force(picture, at, vec2(0.0, numbers[GRAVITY]), "gravity", GOLD);
            sketch::velocity(picture, at, ball.velocity());
        }
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let [light, heavy] = &self.balls;
        let mut report = Report::of_one("ball", light, BALL_RADIUS);
        report.bodies.push(Thing::point_mass("heavy", "ball", heavy, BALL_RADIUS));
        Ok(report.with("heavy_speed", Reading::Number(heavy.velocity().length())))
    }
}
