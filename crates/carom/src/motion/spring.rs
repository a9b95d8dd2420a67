//! The damped spring.

use crate::error::check;
use crate::{Result, Vec2};

/// A damped spring. It only works out a force, so it suits any kind of body.
///
/// Like any force, it is held constant over a step. Keep `stiffness` × dt² and `damping` × dt
/// below the mass, or the motion grows instead of dying away.
///
/// ```
/// use carom::{PointMass, Spring, vec2};
///
/// let (anchor, spring) = (vec2(400.0, 0.0), Spring::new(100.0, 20.0, 4.0)?);
/// let mut bob = PointMass::new([400.0, 50.0], 1.0)?;
/// for _ in 0..600 {
///     bob.apply_force(spring.force(bob.position() - anchor, bob.velocity()))?;
///     bob.apply_acceleration([0.0, 500.0])?;
///     bob.step(1.0 / 60.0)?;
/// }
/// assert!(bob.position().distance([400.0, 125.0]) < 0.01);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    pub(crate) rest_length: f32,
    pub(crate) stiffness: f32,
    pub(crate) damping: f32,
}

impl Spring {
    /// `stiffness` is the force for each unit of stretch, and `damping` the force for each unit
    /// of the speed at which it stretches.
    pub fn new(rest_length: f32, stiffness: f32, damping: f32) -> Result<Self> {
        Ok(Self {
            rest_length: check::non_negative(rest_length, "rest_length")?,
            stiffness: check::non_negative(stiffness, "stiffness")?,
            damping: check::non_negative(damping, "damping")?,
        })
    }

    /// The force on one end, from its position and velocity relative to the other end. The other
    /// end feels the opposite force.
    pub fn force(&self, offset: impl Into<Vec2>, velocity: impl Into<Vec2>) -> Vec2 {
        let (offset, velocity) = (offset.into().precise(), velocity.into().precise());
        let length = offset.length();
        // With both ends in one place, the spring lies along the way that they are parting.
        let along = if length > 0.0 { offset } else { velocity }.normalize_or_zero();
        let tension = f64::from(self.stiffness) * (length - f64::from(self.rest_length))
            + f64::from(self.damping) * velocity.dot(along);
        (along * -tension).rounded()
    }
}
