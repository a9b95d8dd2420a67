//! The vertical motion of a platformer character. Speeds are positive upward.

use super::ramp::Ramp;
use super::tuning::{Feel, Values};
use crate::LIMIT;
use crate::util::{max, min, sqrt};

/// Which gravity applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum JumpArc {
    /// Not a jump: a fall, a bounce or a knock.
    #[default]
    Plain,
    /// A jump with the button still held, which hangs at the top.
    Held,
    /// A jump that has been cut short.
    Released,
}

/// How much longer the top of a held jump lasts than it would under plain gravity, as a share.
fn hang(values: &Values) -> f64 {
    1.0 / f64::from(values.apex_gravity) - 1.0
}

#[inline]
fn slow_to(ramp: &mut Ramp, speed: f32, gravity: f32) {
    if ramp.speed > f64::from(speed) {
        ramp.approach(speed, gravity);
    }
}

impl JumpArc {
    /// The launch speed that reaches `height` on this arc.
    pub fn launch_speed(self, feel: &Feel, height: f32) -> f32 {
        let plain = 2.0 * f64::from(feel.gravity) * f64::from(height);
        let apex = f64::from(feel.apex_speed);
        let within_apex = plain * f64::from(feel.apex_gravity);
        let squared = match self {
            Self::Held if within_apex <= apex * apex => within_apex,
            Self::Held => plain - apex * apex * hang(feel),
            Self::Plain | Self::Released => plain,
        };
        min(sqrt(squared) as f32, LIMIT)
    }

    /// The gravity under which a held jump takes `time` to reach its height.
    pub fn gravity_for(values: &Values, time: f32) -> f32 {
        let (height, time, apex) =
            (f64::from(values.jump_height), f64::from(time), f64::from(values.apex_speed));
        if 2.0 * height <= apex * time {
            return (2.0 * height / (time * time * f64::from(values.apex_gravity))) as f32;
        }
        let extra = apex * hang(values);
        let launch =
            (height + sqrt(max(height * height + time * extra * (2.0 * height - time * apex), 0.0))) / time;
        ((launch + extra) / time) as f32
    }

    /// Spends a ramp's time on rising, as far as the top, with gravity multiplied by `weight`.
    #[inline]
    pub(super) fn climb(self, ramp: &mut Ramp, feel: &Feel, weight: f32) {
        let gravity = feel.gravity * weight;
        match self {
            Self::Plain => slow_to(ramp, 0.0, gravity),
            Self::Released => slow_to(ramp, 0.0, gravity * feel.jump_cut),
            Self::Held => {
                slow_to(ramp, feel.apex_speed, gravity);
                slow_to(ramp, 0.0, gravity * feel.apex_gravity);
            }
        }
    }

    /// Slows a throw under way by a ramp's time. A jump that is cut short goes on as that throw once it has no more
    /// speed, and this spends the time until then.
    #[cold]
    pub(super) fn rejoin(&mut self, ramp: &mut Ramp, feel: &Feel, thrown: &mut f32) {
        let (gravity, whole) = (f64::from(feel.gravity), ramp.time_left);
        let meeting =
            max(ramp.speed - f64::from(*thrown), 0.0) / (gravity * (f64::from(feel.jump_cut) - 1.0));
        if *self == Self::Released
            && (0.0..whole).contains(&meeting)
            && f64::from(*thrown) > gravity * meeting
        {
            ramp.time_left = meeting;
            self.climb(ramp, feel, 1.0);
            (*self, ramp.time_left) = (Self::Plain, ramp.time_left + whole - meeting);
        }
        *thrown = max(f64::from(*thrown) - gravity * whole, 0.0) as f32;
    }

    /// Spends a ramp's time in the air, falling no faster than `fall_limit`.
    #[inline]
    pub(super) fn fly(self, ramp: &mut Ramp, feel: &Feel, fall_limit: f32) {
        /// Multiplies gravity to shed speed over the limit, as on catching a wall.
        const BRAKING: f32 = 4.0;
        let (gravity, apex) = (feel.gravity, feel.apex_speed);
        let mut fall_to = |speed: f32, gravity: f32| slow_to(ramp, speed, gravity);
        match self {
            Self::Plain => fall_to(0.0, gravity),
            Self::Released => fall_to(0.0, gravity * feel.jump_cut),
            Self::Held => {
                fall_to(apex, gravity);
                fall_to(-min(apex, fall_limit), gravity * feel.apex_gravity);
            }
        }
        fall_to(-fall_limit, gravity * feel.fall_gravity);
        ramp.approach(-fall_limit, gravity * BRAKING);
    }
}
