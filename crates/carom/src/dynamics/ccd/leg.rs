//! Legs: a body's path through the step, as straight pieces on which times of impact are found.

use crate::Vec2;
use crate::body::{BodyData, Config, Surroundings};
use crate::dynamics::trajectory::Trajectory;
use crate::geometry::DVec2;
use crate::util::min;

/// It begins at the body's stored position.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    /// Times within the step.
    pub start: f32,
    pub end: f32,
    /// The velocity along the chord.
    pub pace: Vec2,
    /// What it would strike with: for a body that the solver moves, its velocity after its contacts.
    pub velocity: Vec2,
}

impl Leg {
    #[inline(always)]
    pub fn straight(start: f32, end: f32, pace: Vec2) -> Self {
        Self { start, end, pace, velocity: pace }
    }

    /// The rest of the step, for a body that meets no wall but the one that it rests on.
    #[inline(always)]
    pub fn free(data: &BodyData, config: &Config, start: f32, end: f32) -> Self {
        let pace = if data.surroundings == Surroundings::Adrift || data.coasts(config) {
            data.velocity
        } else {
            chord_pace(data, config, (end - start).into())
        };
        Self::straight(start, end, pace)
    }

    #[inline(always)]
    pub fn offset_at(&self, time: f32) -> DVec2 {
        self.pace.precise() * (f64::from(time) - f64::from(self.start))
    }

    #[inline(always)]
    pub fn travel(&self) -> DVec2 {
        self.offset_at(self.end)
    }
}

#[inline(never)]
fn chord_pace(data: &BodyData, config: &Config, time: f64) -> Vec2 {
    let mut trajectory = Trajectory::new(data.velocity.precise(), data.forces(config));
    trajectory.acceleration -= data.floor() * min(trajectory.acceleration.dot(data.floor()), 0.0);
    let pace = if time > 0.0 { trajectory.after(time).0 / time } else { DVec2::ZERO };
    pace.clamp_length_max(data.max_speed.into()).rounded()
}
