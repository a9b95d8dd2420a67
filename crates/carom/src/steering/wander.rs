//! Seeded wandering.

use core::f64::consts::PI;

use super::Agent;
use crate::error::check;
use crate::geometry::DVec2;
use crate::util::{Digest, sqrt};
use crate::{Result, Vec2};

/// The typical angle, in radians, between where a wanderer is going and where it wants to go.
const SWERVE: f64 = 0.2;

/// The seconds for which it tends to keep turning one way.
const WHIM: f64 = 0.5;

/// The seeded generator behind [`Agent::wander`]. Keep one for each agent; the same seed gives
/// the same walk on every platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wander {
    pub(crate) seed: u64,
    pub(crate) draws: u64,
    pub(crate) swerve: f64,
}

impl Wander {
    /// A generator that starts from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, draws: 0, swerve: 0.0 }
    }

    /// From −1 to 1.
    fn signed(&mut self) -> f64 {
        self.draws = self.draws.wrapping_add(1);
        let bits = Digest::new().word(self.seed).word(self.draws).word(self.seed).finish();
        f64::from((bits >> 32) as i32) / f64::from(i32::MAX)
    }
}

impl Agent {
    /// Roams at top speed in smooth random curves, which are as tight at any step rate.
    pub fn wander(&self, wander: &mut Wander, dt: f32) -> Result<Vec2> {
        // The noise makes up exactly the variance that the fading takes away.
        let kept = libm::exp(-f64::from(check::time_step(dt)?) / WHIM);
        wander.swerve = wander.swerve * kept + wander.signed() * SWERVE * sqrt(3.0 * (1.0 - kept * kept));
        let heading = if self.velocity == DVec2::ZERO {
            Vec2::from_angle((wander.signed() * PI) as f32)
        } else {
            self.velocity.rounded()
        };
        Ok(self.head(heading.rotate_angle(wander.swerve as f32).precise()))
    }
}
