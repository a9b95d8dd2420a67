//! The definition of a zone.

use crate::error::check;
use crate::{Result, Vec2};

const FLUID_DRAG: f32 = 3.0;

/// What a region does to the characters and dynamic bodies in it: water, wind or other gravity.
///
/// A zone acts by the share of a body's bounds that is inside it, so a crate floats at a steady depth. One that
/// floats has all the drag, and soon settles. Where zones overlap, their drags add, their buoyancies add, their
/// currents are averaged by drag, and their gravities are averaged. The order in which they were added does not matter.
///
/// ```
/// use carom::{Body, Rect, World, Zone};
///
/// let mut world = World::new();
/// let water = Zone::default().buoyancy(2.0);
/// world.add(Body::fixed(Rect::from_corner([0.0, 100.0], [200.0, 200.0])).zone(water))?;
/// let crate_ = world.add(Body::dynamic(Rect::from_center([100.0, 50.0], [16.0, 16.0])))?;
/// for _ in 0..600 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.position(crate_)?.y - 100.0).abs() < 0.1); // half under
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Zone {
    /// An acceleration that takes the place of the world's gravity.
    pub gravity: Option<Vec2>,
    /// Multiplies gravity, whichever way that pulls a body: 1 by default.
    pub gravity_scale: f32,
    /// Each second, a body keeps e<sup>−drag</sup> of its velocity through the current. By default it is 3 in a
    /// zone with a current or buoyancy, and 0 in any other.
    pub drag: Option<f32>,
    /// The velocity to which drag brings a body.
    pub current: Vec2,
    /// The greatest mass that floats. A body of half this mass floats half under, whatever its size. The lift
    /// is at most ten times a body's weight.
    pub buoyancy: f32,
}

impl Default for Zone {
    fn default() -> Self {
        Self { gravity: None, gravity_scale: 1.0, drag: None, current: Vec2::ZERO, buoyancy: 0.0 }
    }
}

impl Zone {
    /// With its own [gravity](field@Self::gravity).
    pub fn gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: Some(gravity.into()), ..self }
    }

    /// With gravity [multiplied](field@Self::gravity_scale).
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// With this [drag](field@Self::drag).
    pub fn drag(self, drag: f32) -> Self {
        Self { drag: Some(drag), ..self }
    }

    /// With a [current](field@Self::current), or a wind.
    #[doc(alias = "wind")]
    pub fn current(self, current: impl Into<Vec2>) -> Self {
        Self { current: current.into(), ..self }
    }

    /// With this [buoyancy](field@Self::buoyancy).
    #[doc(alias = "water")]
    pub fn buoyancy(self, buoyancy: f32) -> Self {
        Self { buoyancy, ..self }
    }

    pub(crate) fn resistance(&self) -> f32 {
        self.drag.unwrap_or(if self.current != Vec2::ZERO || self.buoyancy > 0.0 { FLUID_DRAG } else { 0.0 })
    }

    /// Checks that its numbers are in range, as giving it to a body does.
    pub fn validate(self) -> Result<Self> {
        check::vector(self.gravity.unwrap_or_default(), "gravity")?;
        check::in_range(self.gravity_scale, "gravity_scale")?;
        check::vector(self.current, "current")?;
        check::non_negative(self.buoyancy, "buoyancy")?;
        check::non_negative(self.resistance(), "drag").map(|_| self)
    }
}
