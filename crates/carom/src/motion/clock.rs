//! The fixed time step accumulator.

use crate::Result;
use crate::error::check;
use crate::util::{clamp, min};

/// A frame this close to completing a step completes it. Otherwise the rounding of a frame time
/// such as 1/60 would give frames of no steps and of two.
const EARLY: f64 = 1e-4;

/// Turns uneven frames into equal simulation steps.
///
/// ```
/// use carom::{FixedStep, vec2};
///
/// let mut clock = FixedStep::new(100.0)?;
/// let (mut before, mut now) = (vec2(0.0, 0.0), vec2(0.0, 0.0));
/// for _ in 0..clock.advance(0.025)? {
///     before = now;
///     now.x += 100.0 * clock.dt();
/// }
/// let drawn = before.lerp(now, clock.alpha());
/// assert!((drawn.x - 1.5).abs() < 1e-4);
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias = "timestep", alias = "accumulator")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedStep {
    pub(crate) hz: f32,
    pub(crate) longest_frame: f32,
    /// Time not yet simulated, in steps.
    pub(crate) owed: f64,
}

impl FixedStep {
    /// A clock that gives `hz` steps a second, from 1 to 1,000,000.
    pub fn new(hz: f32) -> Result<Self> {
        check::that((1.0..=1e6).contains(&hz), "hz", "from 1 to 1,000,000")?;
        Ok(Self { hz, longest_frame: 0.25, owed: 0.0 })
    }

    /// Sets how much of one frame counts; the default is 0.25 s. The rest is dropped, so that a
    /// stall slows the game down instead of causing ever longer frames.
    pub fn set_longest_frame(&mut self, seconds: f32) -> Result<()> {
        check::that(seconds > 0.0 && seconds <= 3600.0, "seconds", "positive, up to 3,600")?;
        self.longest_frame = seconds;
        Ok(())
    }

    /// Adds a frame's time, and returns how many steps are now due.
    pub fn advance(&mut self, frame_seconds: f32) -> Result<u32> {
        let is_time = frame_seconds >= 0.0 && frame_seconds.is_finite();
        check::that(is_time, "frame_seconds", "finite and zero or more")?;
        self.owed += f64::from(min(frame_seconds, self.longest_frame)) * f64::from(self.hz);
        let steps = (self.owed + EARLY) as u32;
        self.owed -= f64::from(steps);
        Ok(steps)
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f32 {
        1.0 / self.hz
    }

    /// The share of a step that has passed since the last one, from 0 to 1. Draw each body this
    /// far from its previous position to its current one.
    #[doc(alias = "interpolation")]
    pub fn alpha(&self) -> f32 {
        clamp(self.owed as f32, 0.0, 1.0)
    }

    /// Forgets the time that is left over, as after a pause.
    pub fn reset(&mut self) {
        self.owed = 0.0;
    }
}
