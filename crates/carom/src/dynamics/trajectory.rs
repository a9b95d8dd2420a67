//! Trajectories: motion under a constant acceleration and drag, in closed form.

use crate::body::{Config, Forces};
use crate::geometry::DVec2;
use crate::geometry::tolerance::DRAG_STOP_SPEED;
use crate::util::{clamp, decay, max, sqrt};

#[derive(Clone, Copy)]
pub(crate) struct Trajectory {
    pub velocity: DVec2,
    pub acceleration: DVec2,
    pub drag: f64,
}

impl Trajectory {
    #[inline(always)]
    pub fn new(velocity: DVec2, Forces { acceleration, drag }: Forces) -> Self {
        Self { velocity, acceleration, drag: drag.into() }
    }

    /// The displacement and the velocity after `time`.
    #[inline(always)]
    pub fn after(&self, time: f64) -> (DVec2, DVec2) {
        let (first, second) = decay(self.drag, time);
        (self.velocity * first + self.acceleration * second, self.velocity + self.net_acceleration() * first)
    }

    #[inline(always)]
    pub fn net_acceleration(&self) -> DVec2 {
        self.acceleration - self.velocity * self.drag
    }

    /// The time in which the velocity changes by `share` times the net acceleration, if it ever does.
    pub fn time_to_change(&self, share: f64) -> Option<f64> {
        match self.drag * share {
            0.0 => Some(share),
            ..1.0 => Some(-libm::log1p(-self.drag * share) / self.drag),
            _ => None,
        }
    }

    /// When the speed, which is below `limit`, reaches it.
    pub fn time_to_speed(&self, limit: f64) -> Option<f64> {
        let change = self.net_acceleration();
        let (square, along) = (change.length_squared(), change.dot(self.velocity));
        let room = max(limit * limit - self.velocity.length_squared(), 0.0);
        self.time_to_change((sqrt(along * along + square * room) - along) / square)
    }

    /// When the arc comes down onto a plane that is `gap` below it, which it does by `latest`.
    pub fn time_to_plane(&self, normal: DVec2, gap: f64, latest: f64) -> f64 {
        let (rising, pull) = (self.velocity.dot(normal), -self.net_acceleration().dot(normal));
        let root = sqrt(max(rising * rising + 2.0 * pull * gap, 0.0));
        // Each form is the one that does not subtract nearly equal numbers.
        let time = if rising < 0.0 { 2.0 * gap / (root - rising) } else { (rising + root) / pull };
        let mut time = if time >= 0.0 { clamp(time, 0.0, latest) } else { latest };
        if self.drag > 0.0 {
            for _ in 0..4 {
                let (displacement, velocity) = self.after(time);
                if velocity.dot(normal) < 0.0 {
                    time = clamp(time - (displacement.dot(normal) + gap) / velocity.dot(normal), 0.0, latest);
                }
            }
        }
        time
    }

    #[inline(always)]
    pub fn with_drag_stop(&self, velocity: DVec2, config: &Config) -> DVec2 {
        let spent = self.drag > 0.0
            && self.acceleration == DVec2::ZERO
            && velocity.max_norm() < DRAG_STOP_SPEED * config.pixel;
        if spent { DVec2::ZERO } else { velocity }
    }
}
