//! How the camera closes on its target, solved in closed form along one axis.

use core::f64::consts::LN_2;

use crate::Result;
use crate::error::check;
use crate::util::{clamp, sqrt};

/// A goal that moves within less time than this has jumped: its speed would swamp the solution.
pub(super) const INSTANT: f64 = 1e-7;

/// How a [`Camera`](crate::Camera) keeps up with its target. Each mode takes the same path at any
/// frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Follow {
    /// Moves with the target, which stays at the centre of the view or at a fixed
    /// [offset](crate::Camera::set_offset) from it.
    #[default]
    Locked,
    /// Trails the target and never overshoots. See [`Follow::lag`].
    #[non_exhaustive]
    Lag {
        /// The seconds in which the gap to a still target halves.
        half_life: f32,
    },
    /// Is pulled by a spring and slowed by friction. See [`Follow::spring`].
    #[non_exhaustive]
    Spring {
        /// The acceleration for each unit of distance from the target.
        stiffness: f32,
        /// The deceleration for each unit of the camera's speed.
        friction: f32,
    },
}

impl Follow {
    /// Halves the gap to the target every `half_life` seconds. Zero is the same as `Locked`.
    #[doc(alias = "smoothing")]
    pub const fn lag(half_life: f32) -> Self {
        Self::Lag { half_life }
    }

    /// The lag that closes `share` of the gap in each tick of a game that runs at `hz`.
    ///
    /// ```
    /// use carom::Follow;
    ///
    /// assert_eq!(Follow::lag_per_tick(0.5, 10.0)?, Follow::lag(0.1));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn lag_per_tick(share: f32, hz: f32) -> Result<Self> {
        check::that(share > 0.0 && share <= 1.0, "share", "more than 0, up to 1")?;
        let rate = -libm::log1p(-f64::from(share)) * f64::from(check::positive(hz, "hz")?);
        Self::lag((LN_2 / rate) as f32).validate()
    }

    /// A spring with linear friction. It overshoots if `friction` is below 2√`stiffness`.
    pub const fn spring(stiffness: f32, friction: f32) -> Self {
        Self::Spring { stiffness, friction }
    }

    pub(super) fn validate(self) -> Result<Self> {
        match self {
            Self::Locked => {}
            Self::Lag { half_life } => _ = check::non_negative(half_life, "half_life")?,
            Self::Spring { stiffness, friction } => {
                check::positive(stiffness, "stiffness")?;
                check::non_negative(friction, "friction")?;
            }
        }
        Ok(self)
    }
}

/// The camera's state along x or y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axis {
    pub(crate) position: f64,
    pub(crate) velocity: f64,
    /// The middle of the dead zone, which the target drags along and the camera makes for.
    pub(crate) goal: f64,
}

impl Axis {
    pub fn at(position: f64) -> Self {
        Self { position, velocity: 0.0, goal: position }
    }

    /// Follows a target that moves evenly between two places, and is free within `slack` of the goal.
    pub fn track(&mut self, follow: Follow, [from, to]: [f64; 2], slack: f64, time: f64) {
        self.goal = clamp(self.goal, from - slack, from + slack);
        let goal = clamp(self.goal, to - slack, to + slack);
        // The goal stands still until the target reaches the edge of the dead zone.
        let dragged = if to == from { 0.0 } else { clamp((goal - self.goal) / (to - from), 0.0, 1.0) };
        self.chase(follow, self.goal, time * (1.0 - dragged));
        self.chase(follow, goal, time * dragged);
    }

    /// Advances while the goal moves evenly to `goal`. The camera's path is a steady trail behind
    /// the goal, plus an error that dies away.
    fn chase(&mut self, follow: Follow, goal: f64, time: f64) {
        let start = core::mem::replace(&mut self.goal, goal);
        let speed = if time < INSTANT { 0.0 } else { (goal - start) / time };
        match follow {
            Follow::Locked | Follow::Lag { half_life: 0.0 } => *self = Self::at(goal),
            _ if time < INSTANT => {}
            Follow::Lag { half_life } => {
                let rate = LN_2 / f64::from(half_life);
                let closed = -libm::expm1(-rate * time);
                self.position = goal + (self.position - start) * (1.0 - closed) - speed / rate * closed;
                self.velocity = (goal - self.position) * rate;
            }
            Follow::Spring { stiffness, friction } => {
                let (stiffness, damping) = (f64::from(stiffness), f64::from(friction) / 2.0);
                let trail = 2.0 * damping * speed / stiffness;
                let (error, drift) = (self.position - start + trail, self.velocity - speed);
                let (even, odd) = oscillation(stiffness, damping, time);
                self.position = goal - trail + error * even + (drift + damping * error) * odd;
                self.velocity = speed + drift * even - (damping * drift + stiffness * error) * odd;
            }
        }
    }
}

/// The two solutions of x″ + 2·damping·x′ + stiffness·x = 0: e^(−damping·t) times cos ωt and
/// sin(ωt)/ω, or their hyperbolic twins, written so that no term overflows on a long frame.
fn oscillation(stiffness: f64, damping: f64, time: f64) -> (f64, f64) {
    let excess = damping * damping - stiffness;
    let omega = sqrt(excess.abs());
    if excess > 0.0 {
        let slow = libm::exp(-stiffness / (damping + omega) * time);
        let gap = -libm::expm1(-2.0 * omega * time);
        return (slow * (1.0 - gap / 2.0), slow * gap / (2.0 * omega));
    }
    let decay = libm::exp(-damping * time);
    let (sin, cos) = libm::sincos(omega * time);
    (decay * cos, decay * if omega == 0.0 { time } else { sin / omega })
}
