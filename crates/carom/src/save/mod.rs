//! Serialization: the format number that starts every save, and the dispatch on it.
//!
//! Each format has a folder of frozen types that are copied to and from the live ones, so the library
//! can change without changing what users have stored. A frozen type never changes: formats such as
//! postcard store no field names, so even a new field with a default would break their files. New state
//! needs a new folder, and an arm in `State`. The files in `tests/saves/` must always open.
//!
//! Each type is written in the last format that changed it.

mod v1;
mod v2;
mod values;

use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Bounds, Camera, Filter, FixedStep, Interpolator, Outline, Platformer, PointMass, Route, Spring};
use crate::{MoverPath, TileGrid, TopDown, Tuning, ViewCone, Wander, World};

/// The newest format.
const FORMAT: u32 = 2;

/// A live type, and its first frozen form.
pub(crate) trait Saved: Sized {
    type V1: Serialize + DeserializeOwned;

    fn save(&self) -> Self::V1;

    fn load(saved: Self::V1) -> crate::Result<Self>;
}

/// A live type as format 2 has it. In a format that names its fields, this also reads format 1.
trait SavedSince2: Saved {
    const FORMAT: u32;
    type V2: Serialize + DeserializeOwned;

    fn save_2(&self) -> Self::V2;
    fn load_2(saved: Self::V2) -> crate::Result<Self>;
}

/// "format" sorts before "state", so it is read first even from a map that has been put in order.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    state: T,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Key {
    Format,
    State,
    /// What the Python, Lua and C packages keep beside a world.
    Game,
}

fn known<E: Error>(format: u32) -> Result<u32, E> {
    match format {
        0 => Err(E::custom("the save is corrupt: there is no format 0")),
        1..=FORMAT => Ok(format),
        newer => Err(E::custom(format_args!(
            "the save has format {newer}, from a newer version of Carom; this one reads up to format {FORMAT}"
        ))),
    }
}

/// Reads the state that follows a format number.
struct State<T>(u32, PhantomData<T>);

impl<'de, T: SavedSince2> DeserializeSeed<'de> for State<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        let loaded = match self.0 {
            1 => T::load(T::V1::deserialize(deserializer)?),
            2 => T::load_2(T::V2::deserialize(deserializer)?),
            format => return Err(Error::custom(format_args!("there is no reader for format {format}"))),
        };
        loaded.map_err(|error| Error::custom(format_args!("the save is corrupt: {error}")))
    }
}

/// Reads a [`Versioned`] of any format.
struct AnyFormat<T>(PhantomData<T>);

impl<'de, T: SavedSince2> Visitor<'de> for AnyFormat<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a save, which has a format and a state")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let format = known(fields.next_element()?.ok_or_else(|| Error::missing_field("format"))?)?;
        fields.next_element_seed(State(format, PhantomData))?.ok_or_else(|| Error::missing_field("state"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let (mut format, mut state) = (None, None);
        while let Some(key) = fields.next_key()? {
            match key {
                Key::Format => format = Some(known(fields.next_value()?)?),
                Key::Game => _ = fields.next_value::<IgnoredAny>()?,
                // Formats 1 and 2 open with their keys in either order.
                Key::State => state = Some(fields.next_value_seed(State(format.unwrap_or(2), PhantomData))?),
            }
        }
        format.ok_or_else(|| Error::missing_field("format"))?;
        state.ok_or_else(|| Error::missing_field("state"))
    }
}

macro_rules! versioned {
    ($($live:ty),*) => {$(
        impl Serialize for $live {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Versioned { format: Self::FORMAT, state: self.save_2() }.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $live {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_struct("Versioned", &["format", "state"], AnyFormat(PhantomData))
            }
        }
    )*};
}

/// For types that have had one form since a format.
macro_rules! unchanged_since {
    ($format:literal: $($live:ty),*) => {$(
        impl SavedSince2 for $live {
            const FORMAT: u32 = $format;
            type V2 = Self::V1;

            fn save_2(&self) -> Self::V1 {
                self.save()
            }

            fn load_2(saved: Self::V1) -> crate::Result<Self> {
                Self::load(saved)
            }
        }

        versioned!($live);
    )*};
}

versioned!(World, Platformer, TopDown);
unchanged_since!(1: Tuning, TileGrid, Outline, Filter, Interpolator, FixedStep);
unchanged_since!(1: Camera, PointMass, Bounds, Spring, Route, Wander, ViewCone);
unchanged_since!(2: MoverPath);
