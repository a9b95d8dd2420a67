//! The values and units of the controllers' settings, for reading and setting them by name.

use crate::error::check;
use crate::{Error, MoveOptions, Result};

/// What a [setting](crate::Tuning::SETTINGS) measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TuningUnit {
    /// The world's units.
    Length,
    /// The world's units a second.
    Speed,
    /// The world's units a second squared.
    Acceleration,
    /// Seconds.
    Seconds,
    /// A positive multiplier.
    Factor,
    /// The angle of a floor in radians, up to 85°.
    Angle,
    /// A whole number.
    Count,
    /// On or off.
    Switch,
}

impl TuningUnit {
    /// What a default is multiplied by, in a world with tiles of this size.
    pub(super) fn scale(self, tile: f32) -> f32 {
        if matches!(self, Self::Length | Self::Speed | Self::Acceleration) { tile } else { 1.0 }
    }

    pub(super) fn check(self, value: f32, name: &'static str) -> Result<f32> {
        match self {
            Self::Factor => check::positive(value, name),
            Self::Angle => {
                MoveOptions::walk().max_slope(check::non_negative(value, name)?).validate().map(|()| value)
            }
            _ => check::non_negative(value, name),
        }
    }
}

/// The value of a [setting](crate::Tuning::set). A count serves as a number, and a whole number as a count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TuningValue {
    /// An amount.
    Number(f32),
    /// A whole number.
    Count(u32),
    /// On or off.
    Switch(bool),
}

impl From<f32> for TuningValue {
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for TuningValue {
    fn from(count: u32) -> Self {
        Self::Count(count)
    }
}

impl From<bool> for TuningValue {
    fn from(on: bool) -> Self {
        Self::Switch(on)
    }
}

impl TuningValue {
    pub(super) fn number(self, argument: &'static str) -> Result<f32> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Count(count) => Ok(count as f32),
            Self::Switch(_) => Err(Error::Invalid { argument, requirement: "a number" }),
        }
    }
}

/// The type of a setting that is not an amount.
pub(super) trait Setting: Sized {
    fn take(value: TuningValue, argument: &'static str) -> Result<Self>;
}

impl Setting for u32 {
    fn take(value: TuningValue, argument: &'static str) -> Result<Self> {
        match value {
            TuningValue::Count(count) => Ok(count),
            TuningValue::Number(number) if f64::from(number) == f64::from(number as u32) => Ok(number as u32),
            _ => Err(Error::Invalid { argument, requirement: "a whole number, zero or more" }),
        }
    }
}

impl Setting for bool {
    fn take(value: TuningValue, argument: &'static str) -> Result<Self> {
        match value {
            TuningValue::Switch(on) => Ok(on),
            _ => Err(Error::Invalid { argument, requirement: "true or false" }),
        }
    }
}
