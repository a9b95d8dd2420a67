//! The frozen form of an `f64`.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::check;

/// Saved as its bits: by default, `serde_json` can read a decimal back one bit off.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "i64", try_from = "i64")]
pub(crate) struct Exact(pub f64);

impl From<f64> for Exact {
    fn from(number: f64) -> Self {
        Self(number)
    }
}

impl From<Exact> for f64 {
    fn from(Exact(number): Exact) -> Self {
        number
    }
}

impl From<Exact> for i64 {
    fn from(Exact(number): Exact) -> Self {
        number.to_bits().cast_signed()
    }
}

impl TryFrom<i64> for Exact {
    type Error = Error;

    fn try_from(bits: i64) -> Result<Self, Error> {
        let number = f64::from_bits(bits.cast_unsigned());
        // What is worked out from a larger one could overflow an `f32`.
        check::that(number.abs() <= 1e30, "a saved number", "within ±1e30").map(|()| Self(number))
    }
}
