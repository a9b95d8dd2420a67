//! The error type, and argument validation.

use std::fmt;

use carom::{LIMIT, Vec2};

/// The result of a call that checks its arguments.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A value is NaN, infinite or out of range, or asks for too much memory.
    #[non_exhaustive]
    Invalid {
        /// The name of the argument or option.
        argument: &'static str,
        /// What it must be.
        requirement: &'static str,
    },
    /// The world refused a handle. A bad shape or tuning is [`Invalid`](Self::Invalid), like any bad value.
    World(carom::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { argument, requirement } => write!(f, "`{argument}` must be {requirement}"),
            Self::World(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        match error {
            carom::Error::Invalid { argument, requirement, .. } => Self::Invalid { argument, requirement },
            other => Self::World(other),
        }
    }
}

pub(crate) fn require(holds: bool, argument: &'static str, requirement: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid { argument, requirement }) }
}

pub(crate) fn point(value: impl Into<Vec2>, argument: &'static str) -> Result<Vec2> {
    let value = value.into();
    let in_range = value.x.abs() <= LIMIT && value.y.abs() <= LIMIT;
    require(in_range, argument, "finite and within ±1,000,000").map(|()| value)
}

/// A cell's size, if one is given.
pub(crate) fn size(value: Option<f32>, argument: &'static str) -> Result<()> {
    require(value.is_none_or(|size| (1e-6..=LIMIT).contains(&size)), argument, "from 0.000001 to 1,000,000")
}
