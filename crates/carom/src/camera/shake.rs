//! Screen shake.

use crate::geometry::{DVec2, dvec2};

/// A tremor that fades out. It is a function of its age, so it is the same at any frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shake {
    pub(crate) amplitude: f64,
    pub(crate) seconds: f64,
    /// The age at which it was last renewed.
    pub(crate) started: f64,
    pub(crate) age: f64,
}

impl Shake {
    pub fn strength(&self) -> f64 {
        let elapsed = self.age - self.started;
        if elapsed >= self.seconds {
            return 0.0;
        }
        let left = 1.0 - elapsed / self.seconds;
        self.amplitude * left * left
    }

    pub fn offset(&self) -> DVec2 {
        let strength = self.strength();
        if strength == 0.0 {
            return DVec2::ZERO;
        }
        // Unrelated frequencies look random; all are slow enough to show at 30 frames a second.
        let wave = |slow: f64, fast: f64| 0.6 * libm::sin(slow * self.age) + 0.4 * libm::sin(fast * self.age);
        dvec2(wave(47.0, 83.0), wave(-59.0, 73.0)) * strength
    }
}
