//! Point masses, springs, the edges of a screen and the clock.

use carom::{Bounds, FixedStep, PointMass, Rect, Spring, Vec2};

use super::Call;
use crate::args::Mut;
use crate::options::{Named, bounds};

pub fn calls() -> Vec<Call> {
    calls! {
        /// A particle that forces move, with no world.
        "new_point_mass"(position: Vec2, mass: Option<f32>) => PointMass::new(position, mass.unwrap_or(1.0))?;
        /// Moves it by the forces that were applied since the last step, and forgets them.
        "point_mass.step"(point: Mut<PointMass>, dt: f32) => point.step(dt)?;
        /// For the next step only.
        "point_mass.apply_force"(point: Mut<PointMass>, force: Vec2) => point.apply_force(force)?;
        /// For the next step only, whatever its mass.
        "point_mass.apply_acceleration"(point: Mut<PointMass>, acceleration: Vec2) => point.apply_acceleration(acceleration)?;
        /// Changes its velocity at once, by the impulse over its mass.
        "point_mass.apply_impulse"(point: Mut<PointMass>, impulse: Vec2) => point.apply_impulse(impulse)?;
        /// Applied in every step, it leaves e^-rate of the speed after a second.
        "point_mass.apply_drag"(point: Mut<PointMass>, rate: f32) => point.apply_drag(rate)?;
        /// A force of the coefficient times the square of its speed.
        "point_mass.apply_quadratic_drag"(point: Mut<PointMass>, coefficient: f32) => point.apply_quadratic_drag(coefficient)?;
        /// Slows it in the next step, and never turns it back.
        "point_mass.apply_friction"(point: Mut<PointMass>, coefficient: f32, normal_force: f32) =>
            point.apply_friction(coefficient, normal_force)?;
        /// Applies the edges to a body of this size. Call it after each step.
        "point_mass.confine"(point: Mut<PointMass>, bounds: Mut<Bounds>, size: Vec2) => point.confine(&bounds, size)?;
        "point_mass.get_position"(point: Mut<PointMass>) => point.position();
        "point_mass.set_position"(point: Mut<PointMass>, position: Vec2) => point.set_position(position)?;
        "point_mass.get_velocity"(point: Mut<PointMass>) => point.velocity();
        "point_mass.set_velocity"(point: Mut<PointMass>, velocity: Vec2) => point.set_velocity(velocity)?;
        "point_mass.get_mass"(point: Mut<PointMass>) => point.mass();
        "point_mass.set_mass"(point: Mut<PointMass>, mass: f32) => point.set_mass(mass)?;
        "point_mass.set_max_speed"(point: Mut<PointMass>, max_speed: Option<f32>) => point.set_max_speed(max_speed)?;
        /// The direction of its velocity, or at rest the last one.
        "point_mass.get_facing"(point: Mut<PointMass>) => point.facing();
        "point_mass.is_out_of_range"(point: Mut<PointMass>) => point.is_out_of_range();
        "new_spring"(rest_length: f32, stiffness: f32, damping: f32) => Spring::new(rest_length, stiffness, damping)?;
        /// On one end, from its position and velocity relative to the other.
        "spring.force"(spring: Mut<Spring>, offset: Vec2, velocity: Vec2) => spring.force(offset, velocity);
        /// The edges of an area. Each is a word, or the restitution of a bounce; `edge` sets all four.
        "new_bounds"(area: Rect, bounds_options: Named) => bounds(area, bounds_options)?;
        /// The new position and velocity of a body of this size, and the edges that it met.
        "bounds.confine"(bounds: Mut<Bounds>, position: Vec2, velocity: Vec2, size: Vec2) => {
            let met = bounds.confine(&mut position, &mut velocity, size)?;
            ((position, velocity), met)
        };
        /// A clock for what is stepped outside a world.
        "new_fixed_step"(hz: f32) => FixedStep::new(hz)?;
        /// How many steps to take.
        "fixed_step.advance"(clock: Mut<FixedStep>, seconds: f32) => clock.advance(seconds)?;
        "fixed_step.get_dt"(clock: Mut<FixedStep>) => clock.dt();
        /// How far it is into the next step, from 0 to 1.
        "fixed_step.get_alpha"(clock: Mut<FixedStep>) => clock.alpha();
        "fixed_step.reset"(clock: Mut<FixedStep>) => clock.reset();
        /// The most seconds that it takes from one frame.
        "fixed_step.set_longest_frame"(clock: Mut<FixedStep>, seconds: f32) => clock.set_longest_frame(seconds)?;
    }
}
