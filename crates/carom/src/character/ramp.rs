//! Exact integration of acceleration and friction along one axis.

use crate::util::min;

/// Motion along one axis through a step, integrated exactly: each change of acceleration starts a
/// new piece, so the result does not depend on the step rate.
pub(super) struct Ramp {
    pub speed: f64,
    pub distance: f64,
    pub time_left: f64,
}

impl Ramp {
    pub fn new(speed: f32, time: f32) -> Self {
        Self { speed: speed.into(), distance: 0.0, time_left: time.into() }
    }

    /// Changes speed at `rate` until it reaches `target` or the time is up.
    #[inline(always)]
    pub fn approach(&mut self, target: f32, rate: f32) {
        let (change, rate) = (f64::from(target) - self.speed, f64::from(rate));
        if change == 0.0 {
            return;
        }
        let (time, end) = if change.abs() <= rate * self.time_left {
            (min(change.abs() / rate, self.time_left), target.into())
        } else {
            (self.time_left, self.speed + rate.copysign(change) * self.time_left)
        };
        self.distance += 0.5 * (self.speed + end) * time;
        (self.speed, self.time_left) = (end, self.time_left - time);
    }

    /// Runs toward `target`: brakes to a stop if going the wrong way, then speeds up, or lets
    /// friction take off any excess.
    #[inline(always)]
    pub fn run(&mut self, target: f32, acceleration: f32, friction: f32) {
        if self.speed * f64::from(target) < 0.0 {
            self.approach(0.0, crate::util::max(acceleration, friction));
        }
        self.approach(
            target,
            if self.speed.abs() < f64::from(target.abs()) { acceleration } else { friction },
        );
    }

    /// Spends the rest of the time at the speed reached. Returns the distance and that speed.
    pub fn finish(self) -> (f32, f32) {
        ((self.distance + self.speed * self.time_left) as f32, self.speed as f32 + 0.0)
    }
}
