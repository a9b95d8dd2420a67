//! The error type, and argument validation.

use core::fmt;

use crate::{LIMIT, Vec2};

/// The result of a call that checks its arguments.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A value is NaN, infinite, negative, degenerate or out of range.
    #[non_exhaustive]
    Invalid {
        /// The name of the argument or setting.
        argument: &'static str,
        /// What it must be.
        requirement: &'static str,
    },
    /// A handle names a body that has been removed.
    #[non_exhaustive]
    StaleHandle {
        /// The name of the argument.
        argument: &'static str,
    },
    /// The call does not apply to this kind of body.
    #[non_exhaustive]
    WrongKind {
        /// The name of the argument.
        argument: &'static str,
        /// The kinds that the call accepts.
        expected: &'static str,
    },
    /// The new shape would not fit where the body is.
    NoRoom,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { argument, requirement } => write!(f, "`{argument}` must be {requirement}"),
            Self::StaleHandle { argument } => write!(f, "`{argument}` is no longer in the world"),
            Self::WrongKind { argument, expected } => write!(f, "`{argument}` must be {expected}"),
            Self::NoRoom => f.write_str("there is no room for the new shape"),
        }
    }
}

impl core::error::Error for Error {}

/// Argument checks. Each is written so that NaN fails it.
pub(crate) mod check {
    use super::{Error, LIMIT, Result, Vec2};

    const IN_RANGE: &str = "finite and within ±1,000,000";

    #[inline]
    pub fn that(holds: bool, argument: &'static str, requirement: &'static str) -> Result<()> {
        if holds { Ok(()) } else { Err(Error::Invalid { argument, requirement }) }
    }

    /// Whether the argument `body` is of a kind that the call accepts.
    #[inline]
    pub fn kind(holds: bool, expected: &'static str) -> Result<()> {
        if holds { Ok(()) } else { Err(Error::WrongKind { argument: "body", expected }) }
    }

    #[inline]
    pub fn finite_vector(value: Vec2, argument: &'static str) -> Result<Vec2> {
        that(value.is_finite(), argument, "finite").map(|()| value)
    }

    #[inline]
    pub fn in_range(value: f32, argument: &'static str) -> Result<f32> {
        that(value.abs() <= LIMIT, argument, IN_RANGE).map(|()| value)
    }

    /// A coordinate, velocity or displacement.
    #[inline]
    pub fn vector(value: Vec2, argument: &'static str) -> Result<Vec2> {
        that((value.x.abs() <= LIMIT) & (value.y.abs() <= LIMIT), argument, IN_RANGE).map(|()| value)
    }

    #[inline]
    pub fn non_negative(value: f32, argument: &'static str) -> Result<f32> {
        that((0.0..=LIMIT).contains(&value), argument, "from 0 to 1,000,000").map(|()| value)
    }

    #[inline]
    pub fn positive(value: f32, argument: &'static str) -> Result<f32> {
        that((1.0 / LIMIT..=LIMIT).contains(&value), argument, "positive, from 0.000001 to 1,000,000")
            .map(|()| value)
    }

    /// A width and a height, neither of them negative.
    pub fn size(value: Vec2, argument: &'static str) -> Result<Vec2> {
        non_negative(value.x, argument).and(non_negative(value.y, argument)).map(|_| value)
    }

    pub fn positive_size(value: Vec2, argument: &'static str) -> Result<Vec2> {
        positive(value.x, argument).and(positive(value.y, argument)).map(|_| value)
    }

    #[inline]
    pub fn share(value: f32, argument: &'static str) -> Result<f32> {
        that((0.0..=1.0).contains(&value), argument, "from 0 to 1").map(|()| value)
    }

    #[inline]
    pub fn time_step(dt: f32) -> Result<f32> {
        that((0.0..=3600.0).contains(&dt), "dt", "from 0 to 3,600 seconds").map(|()| dt)
    }
}
