//! Steering behaviours: each turns a wish into an acceleration.

mod flock;
mod route;
mod walls;
mod wander;

pub use flock::{Neighbor, NeighborList};
pub use route::Route;
pub use wander::Wander;

use crate::error::check;
use crate::geometry::DVec2;
use crate::util::{max, min, sqrt};
use crate::{Result, Vec2};

/// An agent closes the gap to the velocity it wants over this many seconds. Any step shorter than
/// this is free of jitter.
const RESPONSE: f64 = 0.1;

/// A body as steering sees it. Make one each step, from a [`PointMass`](crate::PointMass), a body
/// in a world or your own data.
///
/// Each behaviour returns an acceleration no longer than the agent's limit, and zero when it has
/// nothing to ask. Mix them with [`blend`](Self::blend). Steer at least ten times a second.
///
/// ```
/// use carom::{Agent, PointMass};
///
/// let mut mouse = PointMass::new([0.0, 0.0], 1.0)?;
/// let (cheese, cat) = ([200.0, 0.0], [100.0, 20.0]);
/// for _ in 0..600 {
///     let agent = Agent::new(mouse.position(), mouse.velocity(), 120.0, 600.0)?;
///     let steering = agent.blend([(agent.arrive(cheese, 60.0), 1.0), (agent.flee(cat, 50.0), 2.0)]);
///     mouse.apply_acceleration(steering)?;
///     mouse.step(1.0 / 60.0)?;
/// }
/// assert!(mouse.position().distance(cheese) < 0.5);
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias = "steering", alias = "boid")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    position: DVec2,
    velocity: DVec2,
    max_speed: f64,
    max_acceleration: f64,
}

impl Agent {
    /// From where the body is, how it moves and what it is capable of.
    pub fn new(
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
        max_speed: f32,
        max_acceleration: f32,
    ) -> Result<Self> {
        Ok(Self {
            position: check::vector(position.into(), "position")?.precise(),
            velocity: check::vector(velocity.into(), "velocity")?.precise(),
            max_speed: check::non_negative(max_speed, "max_speed")?.into(),
            max_acceleration: check::non_negative(max_acceleration, "max_acceleration")?.into(),
        })
    }

    /// Adds up pairs of an acceleration and its weight, and limits the sum.
    pub fn blend(&self, weighted: impl IntoIterator<Item = (Vec2, f32)>) -> Vec2 {
        let add = |sum, (acceleration, weight): (Vec2, f32)| sum + acceleration.precise() * f64::from(weight);
        weighted.into_iter().fold(DVec2::ZERO, add).clamp_length_max(self.max_acceleration).rounded()
    }

    /// Heads for a point at top speed, and so overshoots it.
    pub fn seek(&self, target: impl Into<Vec2>) -> Vec2 {
        self.head(target.into().precise() - self.position)
    }

    /// Runs from a point that is within `range`, which may be infinite.
    pub fn flee(&self, threat: impl Into<Vec2>, range: f32) -> Vec2 {
        let away = self.position - threat.into().precise();
        if away.length() <= range.into() { self.escape(away) } else { Vec2::ZERO }
    }

    /// Heads for a point and stops on it. It starts to slow at `slowing_radius`, or further out
    /// if it could not stop in that distance.
    pub fn arrive(&self, target: impl Into<Vec2>, slowing_radius: f32) -> Vec2 {
        if self.max_speed == 0.0 || self.max_acceleration == 0.0 {
            return self.match_velocity(DVec2::ZERO);
        }
        // At speed s it allows s² / 2a to brake, and s × ease to glide. An ease of four response
        // times is critically damped: any less would overshoot.
        let braking = self.max_speed * self.max_speed / (2.0 * self.max_acceleration);
        let ease = max((f64::from(slowing_radius) - braking) / self.max_speed, 4.0 * RESPONSE);
        let offset = target.into().precise() - self.position;
        let distance = offset.length();
        let speed = 2.0 * distance / (ease + sqrt(ease * ease + 2.0 * distance / self.max_acceleration));
        self.match_velocity(offset.normalize_or_zero() * min(speed, self.max_speed))
    }

    /// Heads for the point at which it can cut off a moving target.
    pub fn pursue(&self, target: impl Into<Vec2>, target_velocity: impl Into<Vec2>) -> Vec2 {
        let (offset, velocity) = (target.into().precise() - self.position, target_velocity.into().precise());
        // Matching the target's sideways speed keeps its bearing constant, so the two must meet.
        let line = offset.normalize_or_zero();
        let sideways = velocity.along_surface(line).clamp_length_max(self.max_speed * 0.9);
        self.head(sideways + line * sqrt(self.max_speed * self.max_speed - sideways.length_squared()))
    }

    /// Runs from where a moving threat within `range` is about to be.
    pub fn evade(&self, threat: impl Into<Vec2>, threat_velocity: impl Into<Vec2>, range: f32) -> Vec2 {
        let (away, velocity) = (self.position - threat.into().precise(), threat_velocity.into().precise());
        if away.length() > range.into() {
            return Vec2::ZERO;
        }
        // Looking ahead only until the two could meet never puts the threat on the far side.
        let closing = self.max_speed + velocity.length();
        self.escape(if closing > 0.0 { away - velocity * (away.length() / closing) } else { away })
    }

    /// Like `head`, but any way will do for an agent that is right on top of the danger.
    fn escape(&self, away: DVec2) -> Vec2 {
        let ways = [away, self.velocity];
        self.head(ways.into_iter().find(|way| *way != DVec2::ZERO).unwrap_or(Vec2::X.precise()))
    }

    /// Makes for top speed in a direction, if there is one.
    fn head(&self, direction: DVec2) -> Vec2 {
        match direction.normalize_or_zero() {
            DVec2::ZERO => Vec2::ZERO,
            direction => self.match_velocity(direction * self.max_speed),
        }
    }

    fn match_velocity(&self, wanted: DVec2) -> Vec2 {
        ((wanted - self.velocity) / RESPONSE).clamp_length_max(self.max_acceleration).rounded()
    }
}
