//! Lenient deserialising of numbers: `16`, `16.0` or `"16"`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};

/// For `deserialize_with`, on a number or on an option, pair or list of numbers.
pub fn loose<'de, T: Numbers, D: Deserializer<'de>>(parser: D) -> Result<T, D::Error> {
    T::Loose::deserialize(parser).map(T::tighten)
}

pub trait Numbers {
    type Loose: de::DeserializeOwned;

    fn tighten(loose: Self::Loose) -> Self;
}

impl<T: Number> Numbers for T {
    type Loose = Loose<T>;

    fn tighten(loose: Loose<T>) -> T {
        loose.0
    }
}

impl<T: Numbers> Numbers for Option<T> {
    type Loose = Option<T::Loose>;

    fn tighten(loose: Self::Loose) -> Self {
        loose.map(T::tighten)
    }
}

impl<T: Numbers> Numbers for [T; 2] {
    type Loose = [T::Loose; 2];

    fn tighten(loose: Self::Loose) -> Self {
        loose.map(T::tighten)
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    type Loose = Vec<T::Loose>;

    fn tighten(loose: Self::Loose) -> Self {
        loose.into_iter().map(T::tighten).collect()
    }
}

pub trait Number: Sized {
    const EXPECTED: &str;

    fn exactly(number: f64) -> Option<Self>;
}

impl Number for f64 {
    const EXPECTED: &str = "a finite number";

    fn exactly(number: f64) -> Option<Self> {
        number.is_finite().then_some(number)
    }
}

impl Number for i64 {
    const EXPECTED: &str = "a whole number";

    fn exactly(number: f64) -> Option<Self> {
        (number as Self as f64 == number).then_some(number as Self)
    }
}

impl Number for u32 {
    const EXPECTED: &str = "a whole number from 0 to 4294967295";

    fn exactly(number: f64) -> Option<Self> {
        (f64::from(number as Self) == number).then_some(number as Self)
    }
}

pub struct Loose<T>(T);

impl<'de, T: Number> Deserialize<'de> for Loose<T> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_any(AnyForm(PhantomData)).map(Self)
    }
}

struct AnyForm<T>(PhantomData<T>);

impl<T: Number> Visitor<'_> for AnyForm<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        T::exactly(number as f64).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        T::exactly(number as f64).ok_or_else(|| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        T::exactly(number).ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.trim()
            .parse()
            .ok()
            .and_then(T::exactly)
            .ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
