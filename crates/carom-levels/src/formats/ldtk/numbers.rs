//! Lenient deserialising: numbers as `16`, `16.0` or `"16"`, and values that a level can do without.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, Unexpected, Visitor};

/// A finite number.
#[derive(Clone, Copy, Default)]
pub struct Real(pub f64);

/// A whole number that only tells things apart.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Id(pub i64);

/// A count, a tile or an IntGrid value.
#[derive(Clone, Copy)]
pub struct Natural(pub u32);

/// Nothing, if it is absent or unusable.
#[derive(Clone, Copy)]
pub struct Lenient<T>(pub Option<T>);

impl<T> Default for Lenient<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        Ok(Self(serde_json::from_value(serde_json::Value::deserialize(parser)?).ok()))
    }
}

impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        let exactly = |number: f64| number.is_finite().then_some(Self(number));
        parser.deserialize_any(AnyForm { expected: "a finite number", exactly })
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        let exactly = |number| (number as i64 as f64 == number).then_some(Self(number as i64));
        parser.deserialize_any(AnyForm { expected: "a whole number", exactly })
    }
}

impl<'de> Deserialize<'de> for Natural {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        let exactly = |number| (f64::from(number as u32) == number).then_some(Self(number as u32));
        parser.deserialize_any(AnyForm { expected: "a whole number from 0 to 4294967295", exactly })
    }
}

struct AnyForm<F> {
    expected: &'static str,
    exactly: F,
}

impl<T, F: Fn(f64) -> Option<T>> Visitor<'_> for AnyForm<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        (self.exactly)(number as f64).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        (self.exactly)(number as f64).ok_or_else(|| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        (self.exactly)(number).ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        let number = text.trim().parse().ok().and_then(&self.exactly);
        number.ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
