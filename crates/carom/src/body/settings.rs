//! World settings: units, up, gravity and sleep.

use super::ignored::IgnoredPairs;
use crate::error::check;
use crate::geometry::tolerance::PIXEL_UNIT;
use crate::geometry::{Aabb, DVec2, tolerance};
use crate::util::clone_reusing_memory;
use crate::{Result, Up, Vec2};

const DEFAULT_GRAVITY: f32 = 900.0;

/// What holds for a whole [`World`](crate::World). The default is y down, in pixels.
///
/// ```
/// use carom::{Settings, Up, World};
///
/// let in_metres = World::with_settings(Settings::default().length_unit(1.0).up(Up::PositiveY))?;
/// assert!(in_metres.gravity().y < 0.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Settings {
    length_unit: f32,
    up: Up,
    gravity: Option<Vec2>,
    sleep: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { length_unit: PIXEL_UNIT, up: Up::NegativeY, gravity: None, sleep: true }
    }
}

impl Settings {
    /// The size of a typical tile or character in your units: 16 by default, 1 for metres. It
    /// scales every tolerance and every default length, speed and acceleration.
    pub fn length_unit(self, length_unit: f32) -> Self {
        Self { length_unit, ..self }
    }

    /// Which way is up, along y, for floors, one-way platforms and the default gravity.
    pub fn up(self, up: Up) -> Self {
        Self { up, ..self }
    }

    /// The acceleration of gravity. By default it points down, at 900 for a length unit of 16.
    pub fn gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: Some(gravity.into()), ..self }
    }

    /// Whether dynamic bodies that have come to rest stop costing time. They do by default.
    pub fn sleep(self, sleep: bool) -> Self {
        Self { sleep, ..self }
    }

    pub(crate) fn validate(self) -> Result<Config> {
        let sensible = (0.001..=10_000.0).contains(&self.length_unit);
        check::that(sensible, "length_unit", "from 0.001 to 10,000")?;
        check::that(!self.up.is_sideways(), "up", "along y for a world (an actor can have its own)")?;
        let gravity = self.gravity.map(|gravity| check::vector(gravity, "gravity")).transpose()?;
        Ok(Self { gravity, ..self }.config())
    }

    pub(crate) fn config(self) -> Config {
        let pixel = f64::from(self.length_unit / PIXEL_UNIT);
        let down = -self.up.vector().precise();
        let gravity = self.gravity.unwrap_or((down * (f64::from(DEFAULT_GRAVITY) * pixel)).rounded());
        Config {
            length_unit: self.length_unit,
            pixel,
            up: self.up,
            gravity,
            sleep: self.sleep,
            ignored: IgnoredPairs::default(),
        }
    }
}

/// The rules of a world: its checked settings, with their defaults filled in, and the exceptions to its layers.
pub(crate) struct Config {
    pub length_unit: f32,
    /// The length of the pixel in which tolerances are written.
    pub pixel: f64,
    pub up: Up,
    pub gravity: Vec2,
    pub sleep: bool,
    pub ignored: IgnoredPairs,
}

clone_reusing_memory!(Config { length_unit, pixel, up, gravity, sleep, ignored });

impl Config {
    #[inline]
    pub fn slop(&self, place: &Aabb) -> f64 {
        tolerance::slop(self.pixel, place)
    }

    /// Dynamic bodies that are this close may be resting on each other.
    #[inline]
    pub fn contact_margin(&self, place: &Aabb) -> f64 {
        tolerance::CONTACT_MARGIN * self.pixel + self.slop(place)
    }

    #[inline]
    pub fn upward(&self) -> DVec2 {
        self.up.vector().precise()
    }
}
