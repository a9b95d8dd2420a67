//! What the keyboard has printed on its letter keys, for the help on screen.

/// The letters of a US keyboard, row by row. Carom names a letter key by the one that is in its place.
pub const PLACES: &str = "QWERTYUIOPASDFGHJKLZXCVBNM";

/// The character on each of the [`PLACES`], where that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyNames(pub [Option<char>; PLACES.len()]);

impl Default for KeyNames {
    fn default() -> Self {
        Self(std::array::from_fn(|place| PLACES.chars().nth(place)))
    }
}

impl KeyNames {
    /// Renames the keys of a hint such as `Arrows/WASD` or `Z/Backspace`, and leaves out those that have no name.
    pub fn rename(&self, keys: &str) -> String {
        let rename = |keys: &str| match keys {
            _ if keys == "WASD" || keys.len() == 1 && PLACES.contains(keys) => {
                keys.chars().map(|key| self.0[PLACES.find(key)?]).collect()
            }
            _ => Some(keys.to_owned()),
        };
        keys.split('/').filter_map(rename).collect::<Vec<_>>().join("/")
    }
}
