//! Thrust points at the pointer, but the ship faces where it is really going.

use carom::{PointMass, Result, Vec2};

use super::prelude::*;

const THRUST: Number = Number::new("thrust", "mass·px/s²", 800.0, [0.0, 10_000.0], 50.0);
const TOP_SPEED: Number = Number::new("top_speed", "px/s", 300.0, [0.0, 5000.0], 25.0);
const DRAG: Number = Number::new("drag", "/s", 0.5, [0.0, 100.0], 0.1);
const RADIUS: f32 = 28.0;

pub const LISTING: Listing = Listing {
    name: "ship",
    caption: "it thrusts toward the pointer, and faces where it is going",
    keys: &[("Pointer", "target"), ("Hold click", "coast")],
    numbers: &[THRUST, TOP_SPEED, DRAG],
    poster: 3.05,
    start: |_| {
        let ship = PointMass::new(VIEW.center(), 1.0)?;
        Ok(Box::new(Ship { ship, target: VIEW.center(), thrust: Vec2::ZERO, trail: Trail::default() }))
    },
};

struct Ship {
    ship: PointMass,
    target: Vec2,
    thrust: Vec2,
    trail: Trail,
}

impl Demo for Ship {
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()> {
        let power = if controls.pointer_down { 0.0 } else { numbers[THRUST] };
        self.target = controls.pointer;
        self.thrust = (self.target - self.ship.position()).normalize_or_zero() * power;
        self.ship.apply_force(self.thrust)?;
        self.ship.apply_drag(numbers[DRAG])?;
        self.ship.set_max_speed(Some(numbers[TOP_SPEED]))?;
        self.ship.step(dt)?;
        self.trail.push(self.ship.position());
        Ok(())
    }

    fn draw(&self, picture: &mut Picture, _: &Numbers) -> Result<()> {
        let at = self.ship.position();
        self.trail.draw(picture, SKY);
        sketch::ship(picture, at, self.ship.facing(), RADIUS, SKY);
        sketch::force(picture, at, self.thrust, "thrust", GOLD);
        sketch::velocity(picture, at, self.ship.velocity());
        sketch::pointer(picture, self.target);
        Ok(())
    }

    fn report(&self) -> Result<Report> {
        let heading = Reading::Number(self.ship.facing().to_angle().to_degrees());
        Ok(Report::of_one("ship", &self.ship, RADIUS).with("heading_degrees", heading))
    }

    fn script(&self, seconds: f32) -> Controls {
        script::pointing(script::figure_of_eight(seconds + 1.0))
    }
}
