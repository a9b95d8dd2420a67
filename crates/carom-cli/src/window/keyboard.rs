//! Keyboard layouts. Letter keys work by their places, so that WASD is a cross on any keyboard, and the
//! help names them by what is printed on them. Punctuation, which layouts hide behind Shift and AltGr, works
//! by what it types.
//!
//! macroquad reports a key by its place on Windows, macOS and the web, and by its symbol on Linux.

use macroquad::input;

use super::Key;
use crate::host::{IN_BROWSER, page};
use crate::picture::{KeyNames, PLACES};

/// In the order of [`PLACES`].
#[rustfmt::skip]
const LETTERS: [Key; PLACES.len()] = {
    use Key::*;
    [Q, W, E, R, T, Y, U, I, O, P, A, S, D, F, G, H, J, K, L, Z, X, C, V, B, N, M]
};
/// What layouts have in the place of a letter, or what the scenes use.
const PUNCTUATION: [(char, Key); 10] = [
    (',', Key::Comma),
    (';', Key::Semicolon),
    ('\'', Key::Apostrophe),
    ('/', Key::Slash),
    ('.', Key::Period),
    ('[', Key::LeftBracket),
    (']', Key::RightBracket),
    ('-', Key::Minus),
    ('=', Key::Equal),
    ('+', Key::Equal),
];
/// The places in which QWERTY, AZERTY and QWERTZ differ.
const UNSETTLED: &str = "QWYAZM";
/// The page leaves the names of the [`PLACES`] here, if its browser tells them.
const FROM_PAGE: &str = "keyboard";

/// The symbol in each of the [`PLACES`].
type Layout = [char; PLACES.len()];

pub struct Keyboard {
    pub names: KeyNames,
    /// Only where keys are reported by their symbols.
    layout: Option<Layout>,
    source: system::Source,
}

impl Keyboard {
    pub fn new() -> Self {
        let mut names = KeyNames::default();
        if !cfg!(target_os = "linux") {
            // They are learned as they are typed.
            names.0 = names.0.map(|name| name.filter(|&name| !UNSETTLED.contains(name)));
        }
        let mut keyboard = Self { names, layout: None, source: system::Source::open() };
        keyboard.look_again();
        keyboard
    }

    /// The keys that are held, and those that went down since the last frame.
    pub fn read(&mut self) -> [Vec<Key>; 2] {
        let [held, pressed] = [input::get_keys_down(), input::get_keys_pressed()].map(Vec::from_iter);
        if !pressed.is_empty() || IN_BROWSER {
            self.look_again();
        }
        self.interpret(&held, &pressed, &Vec::from_iter(std::iter::from_fn(input::get_char_pressed)))
    }

    /// The layout can be changed while the game runs.
    fn look_again(&mut self) {
        if let Some(layout) = self.source.layout().filter(|&layout| Some(layout) != self.layout) {
            self.set_layout(layout);
        }
        if let Some(names) = page::take(FROM_PAGE) {
            self.names.0.iter_mut().zip(names.chars()).for_each(|(known, name)| *known = Some(capital(name)));
        }
    }

    fn set_layout(&mut self, layout: Layout) {
        self.names = KeyNames(layout.map(|symbol| key_of(symbol).map(|_| capital(symbol))));
        self.layout = Some(layout);
    }

    fn interpret(&mut self, held: &[Key], pressed: &[Key], typed: &[char]) -> [Vec<Key>; 2] {
        let by_place = |&key: &Key| {
            let place =
                self.layout.and_then(|layout| layout.iter().position(|&symbol| key_of(symbol) == Some(key)));
            let is_by_symbol = self.layout.is_some() && LETTERS.contains(&key)
                || PUNCTUATION.iter().any(|mark| mark.1 == key);
            place.map(|place| LETTERS[place]).or((!is_by_symbol).then_some(key))
        };
        let [held, mut pressed] =
            [held, pressed].map(|keys| Vec::from_iter(keys.iter().filter_map(by_place)));
        let is_modifier =
            |key: &Key| matches!(key, Key::LeftAlt | Key::RightAlt | Key::LeftControl | Key::RightControl);
        if let (&[key], &[name]) = (&pressed[..], typed)
            && let Some(place) = LETTERS.iter().position(|&letter| letter == key)
            && name.is_alphabetic()
            && !held.iter().any(is_modifier)
        {
            self.names.0[place] = Some(capital(name));
        }
        pressed.extend(
            typed.iter().filter(|symbol| !symbol.is_alphabetic()).filter_map(|&symbol| key_of(symbol)),
        );
        [held, pressed]
    }
}

fn capital(symbol: char) -> char {
    symbol.to_uppercase().next().unwrap_or(symbol)
}

/// macroquad's name for the key that has a symbol.
fn key_of(symbol: char) -> Option<Key> {
    let mark = || PUNCTUATION.iter().find(|mark| mark.0 == symbol).map(|mark| mark.1);
    PLACES.find(symbol.to_ascii_uppercase()).map(|place| LETTERS[place]).or_else(mark)
}

#[cfg(target_os = "linux")]
mod system {
    use x11rb::protocol::xproto::ConnectionExt;
    use x11rb::rust_connection::RustConnection;

    /// Wayland alone tells nobody but the window, so there the keys stay with their letters.
    pub struct Source(Option<RustConnection>);

    impl Source {
        pub fn open() -> Self {
            Self(RustConnection::connect(None).ok().map(|(connection, _)| connection))
        }

        pub fn layout(&self) -> Option<super::Layout> {
            const FIRST: u8 = 24;
            const SPACE: u8 = 65;
            let map = self.0.as_ref()?.get_keyboard_mapping(FIRST, SPACE - FIRST + 1).ok()?.reply().ok()?;
            let symbol = |code: u8| {
                char::from_u32(
                    *map.keysyms.get(usize::from(code - FIRST) * usize::from(map.keysyms_per_keycode))?,
                )
            };
            let symbols =
                (24..=33).chain(38..=46).chain(52..=58).map(|code| symbol(code).unwrap_or_default());
            // A server on another system may number its keys in another way.
            Vec::from_iter(symbols).try_into().ok().filter(|_| symbol(SPACE) == Some(' '))
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub struct Source;

    impl Source {
        pub fn open() -> Self {
            Self
        }

        pub fn layout(&self) -> Option<super::Layout> {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_symbols(symbols: &str) -> Keyboard {
        let mut keyboard = Keyboard::new();
        keyboard.set_layout(Vec::from_iter(symbols.chars()).try_into().unwrap());
        keyboard
    }

    #[test]
    fn keys_that_are_reported_by_symbol_work_by_place() {
        use Key::*;
        for (symbols, keys, help) in [
            ("qwertyuiopasdfghjklzxcvbnm", [W, A, S, D, Z, P], "WASD/Z/P"),
            ("azertyuiopqsdfghjklwxcvbn,", [Z, Q, S, D, W, P], "ZQSD/W/P"),
            ("qwertzuiopasdfghjklyxcvbnm", [W, A, S, D, Y, P], "WASD/Y/P"),
            ("',.pyfgcrlaoeuidhtn;qjkxbm", [Comma, A, O, E, Semicolon, L], ",AOE/;/L"),
        ] {
            let mut keyboard = with_symbols(symbols);
            assert_eq!(keyboard.interpret(&keys, &[Left], &[]), [vec![W, A, S, D, Z, P], vec![Left]]);
            assert_eq!(keyboard.names.rename("WASD/Z/P"), help);
        }
    }

    #[test]
    fn keys_that_are_reported_by_place_are_named_once_they_are_typed() {
        let mut keyboard = Keyboard { names: KeyNames([None; 26]), layout: None, ..Keyboard::new() };
        assert_eq!(keyboard.names.rename("Z/Backspace"), "Backspace");
        keyboard.interpret(&[Key::RightAlt], &[Key::Z], &['ł']);
        assert_eq!(keyboard.names.rename("Z/Backspace"), "Backspace");
        assert_eq!(keyboard.interpret(&[], &[Key::Z], &['y'])[1], [Key::Z]);
        assert_eq!(keyboard.names.rename("Z/Backspace"), "Y/Backspace");
    }

    #[test]
    fn punctuation_works_by_what_it_types() {
        let mut keyboard = with_symbols("qwertzuiopasdfghjklyxcvbnm");
        assert_eq!(keyboard.interpret(&[], &[Key::Key8], &['['])[1], [Key::Key8, Key::LeftBracket]);
        assert_eq!(keyboard.interpret(&[], &[Key::Minus], &['ß'])[1], []);
    }
}
