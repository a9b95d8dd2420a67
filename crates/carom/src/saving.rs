//! What all saved forms share: a version that is checked before anything else is read.
//!
//! Each saved form is a struct of its own, apart from the live one, so that the library can change
//! without changing what users have stored. To change one, add a field with a default, or raise
//! `FORMAT` and keep reading the old form. The files in `tests/saves/` must always open.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const FORMAT: u32 = 1;

pub(crate) struct Format;

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        FORMAT.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            FORMAT => Ok(Self),
            0 => Err(Error::custom("the save is corrupt: there is no format 0")),
            newer => Err(Error::custom(format_args!(
                "the save has format {newer}, from a newer version of Carom; this one reads up to format {FORMAT}"
            ))),
        }
    }
}

/// "format" sorts before "state", so it is read first even from a map that has been put in order.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Versioned<T> {
    pub format: Format,
    pub state: T,
}

/// Implements serde's traits for a type with `save` and `load` methods.
macro_rules! saved_as {
    ($live:ty, $saved:ty) => {
        impl serde::Serialize for $live {
            fn serialize<S: serde::Serializer>(
                &self,
                serializer: S,
            ) -> core::result::Result<S::Ok, S::Error> {
                $crate::saving::Versioned { format: $crate::saving::Format, state: self.save() }
                    .serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $live {
            fn deserialize<D: serde::Deserializer<'de>>(
                deserializer: D,
            ) -> core::result::Result<Self, D::Error> {
                let saved = $crate::saving::Versioned::<$saved>::deserialize(deserializer)?;
                Self::load(saved.state)
                    .map_err(|error| serde::de::Error::custom(format_args!("the save is corrupt: {error}")))
            }
        }
    };
}
pub(crate) use saved_as;

impl Serialize for crate::Polygon {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.vertices().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for crate::Polygon {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(alloc::vec::Vec::<crate::Vec2>::deserialize(deserializer)?).map_err(Error::custom)
    }
}

/// As two 32-bit numbers, which JavaScript can hold exactly.
impl Serialize for crate::BodyId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [(self.to_bits() >> 32) as u32, self.to_bits() as u32].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for crate::BodyId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[u32; 2]>::deserialize(deserializer)
            .map(|[slot, generation]| Self::from_bits(u64::from(slot) << 32 | u64::from(generation)))
    }
}

/// As its bits, so that a new button changes no format.
impl Serialize for crate::Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for crate::Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u32::deserialize(deserializer).map(Self::from_bits)
    }
}
