//! The frozen forms of point masses, bounds, springs, the clock and the interpolator.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::exact::Exact;
use crate::error::check;
use crate::geometry::dvec2;
use crate::motion::Load;
use crate::save::Saved;
use crate::{Bounds, FixedStep, Interpolator, PointMass, Rect, Result, Spring, Up, Vec2};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedPointMass {
    position: Vec2,
    velocity: Vec2,
    facing: Vec2,
    mass: f32,
    max_speed: Option<f32>,
    force: [Exact; 2],
    acceleration: [Exact; 2],
    /// Friction, drag and quadratic drag.
    resistance: [Exact; 3],
}

impl Saved for PointMass {
    type V1 = SavedPointMass;

    fn save(&self) -> SavedPointMass {
        let Self { position, velocity, facing, mass, max_speed, load } = *self;
        let [force, acceleration] =
            [load.force, load.acceleration].map(|vector| [vector.x, vector.y].map(Exact));
        let resistance = [load.friction, load.drag, load.quadratic_drag].map(Exact);
        SavedPointMass { position, velocity, facing, mass, max_speed, force, acceleration, resistance }
    }

    fn load(saved: SavedPointMass) -> Result<Self> {
        let SavedPointMass { velocity, facing, force, acceleration, resistance, .. } = saved;
        let mut particle = Self::new(saved.position, saved.mass)?;
        particle.set_max_speed(saved.max_speed)?;
        check::vector(velocity, "velocity")?;
        check::that((facing.length() - 1.0).abs() < 1e-3, "facing", "of length 1")?;
        check::that(resistance.iter().all(|&amount| amount.0 >= 0.0), "resistance", "zero or more")?;
        let ([force, acceleration], [friction, drag, quadratic_drag]) =
            ([force, acceleration].map(|[x, y]| dvec2(x.0, y.0)), resistance.map(f64::from));
        Ok(Self {
            velocity,
            facing,
            load: Load { force, acceleration, friction, drag, quadratic_drag },
            ..particle
        })
    }
}

frozen! {
    enum Edge for crate::Edge { Bounce { restitution: f32 }, Wrap {}, Stop {}, Open {} }
}

frozen! {
    struct SavedBounds for Bounds { area: Rect, left: Edge, right: Edge, top: Edge, bottom: Edge, up: Up }
}

/// Bounds are checked when they are used.
impl Saved for Bounds {
    type V1 = SavedBounds;

    fn save(&self) -> SavedBounds {
        (*self).into()
    }

    fn load(saved: SavedBounds) -> Result<Self> {
        Ok(saved.into())
    }
}

frozen! {
    struct SavedSpring for Spring { rest_length: f32, stiffness: f32, damping: f32 }
}

impl Saved for Spring {
    type V1 = SavedSpring;

    fn save(&self) -> SavedSpring {
        (*self).into()
    }

    fn load(saved: SavedSpring) -> Result<Self> {
        Self::new(saved.rest_length, saved.stiffness, saved.damping)
    }
}

frozen! {
    struct SavedClock for FixedStep { hz: f32, longest_frame: f32, owed: Exact }
}

impl Saved for FixedStep {
    type V1 = SavedClock;

    fn save(&self) -> SavedClock {
        (*self).into()
    }

    fn load(saved: SavedClock) -> Result<Self> {
        Self::new(saved.hz)?.set_longest_frame(saved.longest_frame)?;
        check::that(saved.owed.0.abs() <= 1.0, "owed", "at most one step")?;
        Ok(saved.into())
    }
}

impl Saved for Interpolator {
    /// The generation and position in each slot: of actors and movers, and of dynamic bodies.
    type V1 = [Vec<Option<(u32, Vec2)>>; 2];

    fn save(&self) -> Self::V1 {
        self.earlier.clone()
    }

    fn load(earlier: Self::V1) -> Result<Self> {
        earlier
            .iter()
            .flatten()
            .flatten()
            .try_for_each(|&(_, position)| check::vector(position, "position").map(drop))?;
        Ok(Self { earlier })
    }
}
