//! The values that options and properties take, and their conversions.

use carom::{TuningValue, Vec2};

use crate::error::{Error, Result};
use crate::words::Word;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Nothing,
    Flag(bool),
    /// Exact, as a tag needs.
    Integer(u64),
    Number(f64),
    Vector(Vec2),
    Text(&'a str),
}

impl Value<'_> {
    fn mismatch<T>(self, name: &str, expected: &str) -> Result<T> {
        let found = match self {
            Self::Nothing => "nothing",
            Self::Flag(_) => "a boolean",
            Self::Integer(_) | Self::Number(_) => "a number",
            Self::Vector(_) => "a pair of numbers",
            Self::Text(_) => "a string",
        };
        Err(Error::Type(format!("`{name}` must be {expected}, not {found}")))
    }

    /// 0 and 1 count too, since C has little else.
    pub fn flag(self, name: &str) -> Result<bool> {
        match self {
            Self::Flag(flag) => Ok(flag),
            Self::Integer(number @ 0..=1) => Ok(number == 1),
            _ => self.mismatch(name, "true or false"),
        }
    }

    pub fn number(self, name: &str) -> Result<f32> {
        match self {
            Self::Integer(number) => Ok(number as f32),
            Self::Number(number) => Ok(number as f32),
            _ => self.mismatch(name, "a number"),
        }
    }

    pub fn integer(self, name: &str, most: u64) -> Result<u64> {
        let whole = match self {
            Self::Integer(number) => Some(number),
            Self::Number(number) => {
                (number == number as u64 as f64 && number < u64::MAX as f64).then_some(number as u64)
            }
            _ => return self.mismatch(name, "a whole number"),
        };
        let out_of_range = || Error::Value(format!("`{name}` must be a whole number from 0 to {most}"));
        whole.filter(|&number| number <= most).ok_or_else(out_of_range)
    }

    /// Layers or a mask. A negative number is in two's complement, so that "all but these" can be typed.
    pub fn bits(self, name: &str) -> Result<u32> {
        match self {
            Self::Number(number)
                if number < 0.0 && number.fract() == 0.0 && number >= -f64::from(u32::MAX) - 1.0 =>
            {
                Ok(number as i64 as u32)
            }
            _ => self.integer(name, u32::MAX.into()).map(|bits| bits as u32),
        }
    }

    pub fn vector(self, name: &str) -> Result<Vec2> {
        if let Self::Vector(vector) = self { Ok(vector) } else { self.mismatch(name, "a pair of numbers") }
    }

    pub fn word<W: Word>(self, name: &str) -> Result<W> {
        if let Self::Text(text) = self { W::parse(name, text) } else { self.mismatch(name, "a string") }
    }
}

macro_rules! value_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value<'static> {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Flag, u32 => Integer, u64 => Integer, f32 => Number, f64 => Number, Vec2 => Vector, &'static str => Text);

impl From<TuningValue> for Value<'static> {
    fn from(value: TuningValue) -> Self {
        match value {
            TuningValue::Number(number) => number.into(),
            TuningValue::Count(count) => count.into(),
            TuningValue::Switch(on) => on.into(),
            _ => Self::Nothing,
        }
    }
}
