//! The keyboard and pointer during one frame, as plain data that a script can fill too.

use carom::{Input, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Space,
    Enter,
    Escape,
    Tab,
    Shift,
    Backspace,
    /// A lower-case letter, a digit or a punctuation mark.
    Char(char),
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// The size of the window, in the pixels of its picture.
    pub size: Vec2,
    pub pointer: Vec2,
    pub pointer_down: bool,
    pub clicked: bool,
    pub held: Vec<Key>,
    /// The keys that went down since the last frame.
    pub pressed: Vec<Key>,
}

impl Controls {
    /// A tap shorter than a frame counts as held for that frame.
    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key) || self.was_pressed(key)
    }

    pub fn was_pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// The arrows or WASD, Space to jump and Shift to dash.
    pub fn buttons(&self) -> Input {
        let either = |arrow, letter| self.is_held(arrow) || self.is_held(Key::Char(letter));
        let mut input = Input::default();
        input.left = either(Key::Left, 'a');
        input.right = either(Key::Right, 'd');
        input.up = either(Key::Up, 'w');
        input.down = either(Key::Down, 's');
        input.jump = self.is_held(Key::Space);
        input.dash = self.is_held(Key::Shift);
        input
    }
}
