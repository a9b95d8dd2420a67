//! Format 1. The names, types and order of the fields and variants in this folder are the format.
//! So it keeps its own words: a realm is a body set, a visit a sensor overlap, and stirred is dirty.

/// Declares a frozen struct or enum, with conversions to and from a live one that has the same fields.
/// If the live one gains or renames a field they stop compiling, and are then written out by hand.
macro_rules! frozen {
    ($(#[$meta:meta])* struct $name:ident for $live:ty { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Serialize, Deserialize)]
        $(#[$meta])*
        pub(crate) struct $name { $($field: $type),* }

        frozen!(@convert $name, $live, |from| Self { $($field: from.$field.into()),* });
    };
    (enum $name:ident for $live:ty { $($variant:ident { $($field:ident: $type:ty),* $(,)? }),* $(,)? }) => {
        #[derive(Serialize, Deserialize)]
        pub(crate) enum $name { $($variant { $($field: $type),* }),* }

        frozen!(@convert $name, $live, |from| match from {
            $(Source::$variant { $($field),* } => Self::$variant { $($field),* }),*
        });
    };
    (@convert $name:ty, $live:ty, |$from:ident| $body:expr) => {
        frozen!(@from $name, $live, $from, $body);
        frozen!(@from $live, $name, $from, $body);
    };
    (@from $source:ty, $target:ty, $from:ident, $body:expr) => {
        impl From<$source> for $target {
            fn from($from: $source) -> Self {
                #[allow(dead_code, reason = "only enums need the name")]
                type Source = $source;
                $body
            }
        }
    };
}

mod body;
mod camera;
mod character;
mod event;
mod exact;
mod grid;
mod motion;
mod steering;
mod world;

pub(super) use self::character::{Controller, PlatformerState, TopDownState};
pub(super) use self::exact::Exact;
pub(super) use self::world::SavedWorld;

fn is_nothing<T>(_: &T) -> bool {
    size_of::<T>() == 0
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use serde::Serialize;
    use serde::de::DeserializeOwned;

    use crate::save::{Saved, Versioned};
    use crate::{Platformer, TopDown, World};

    type Frozen<T> = Versioned<<T as Saved>::V1>;

    fn text(saved: &impl Serialize) -> String {
        serde_json::to_string(saved).unwrap() + "\n"
    }

    /// Into the live type, and back.
    fn reload<T: Saved>(saved: Frozen<T>) -> Frozen<T> {
        Versioned { state: T::load(saved.state).unwrap().save(), ..saved }
    }

    fn assert_nothing_is_lost<T: Serialize + DeserializeOwned>(json: &str, bytes: &[u8], reload: fn(T) -> T) {
        for saved in [serde_json::from_str(json).unwrap(), postcard::from_bytes(bytes).unwrap()] {
            assert_eq!((text(&saved), postcard::to_allocvec(&saved).unwrap()), (json.into(), bytes.into()));
            assert_eq!(text(&reload(saved)), json);
        }
    }

    #[test]
    fn the_frozen_types_and_the_live_ones_hold_all_that_the_fixtures_do() {
        assert_nothing_is_lost(
            include_str!("../../../tests/saves/format-1.json"),
            include_bytes!("../../../tests/saves/format-1.postcard"),
            |(world, hero, drone, step): (_, _, _, u32)| {
                (reload::<World>(world), reload::<Platformer>(hero), reload::<TopDown>(drone), step)
            },
        );
        assert_nothing_is_lost(
            include_str!("../../../tests/saves/format-1-eventful.json"),
            include_bytes!("../../../tests/saves/format-1-eventful.postcard"),
            |(world, heroes, drone): (_, [_; 3], _)| {
                (reload::<World>(world), heroes.map(reload::<Platformer>), reload::<TopDown>(drone))
            },
        );
    }
}
