//! The keyboard, pointer and gamepads during one frame, as plain data that a script can fill too.

use carom::{Input, Vec2, vec2};
pub use macroquad::input::KeyCode as Key;
use macroquad::input::{self, MouseButton};
use macroquad::window::{screen_height, screen_width};

use super::keyboard::Keyboard;

#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// The size of the window, in the pixels of its picture.
    pub size: Vec2,
    pub pointer: Vec2,
    pub pointer_down: bool,
    pub clicked: bool,
    /// A letter stands for the key in its place on a US keyboard, and a gamepad's buttons count as keys.
    pub held: Vec<Key>,
    /// The keys that went down since the last frame.
    pub pressed: Vec<Key>,
    /// A gamepad's, to the right and upward.
    pub stick: Vec2,
    /// A gamepad was touched more lately than the keyboard.
    pub uses_gamepad: bool,
}

impl Controls {
    /// Reads the real keyboard and pointer.
    pub(super) fn read(keyboard: &mut Keyboard) -> Self {
        let [held, pressed] = keyboard.read();
        Self {
            size: vec2(screen_width().max(1.0), screen_height().max(1.0)),
            pointer: input::mouse_position().into(),
            pointer_down: input::is_mouse_button_down(MouseButton::Left),
            clicked: input::is_mouse_button_pressed(MouseButton::Left),
            held,
            pressed,
            ..Self::default()
        }
    }

    /// A tap shorter than a frame counts as held for that frame.
    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key) || self.was_pressed(key)
    }

    pub fn was_pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// The arrows, WASD or the stick, Space to jump and Shift to dash.
    pub fn buttons(&self) -> Input {
        let either = |one, other| self.is_held(one) || self.is_held(other);
        Input::default()
            .stick(self.stick.x, self.stick.y)
            .unwrap_or_default()
            .left(either(Key::Left, Key::A))
            .right(either(Key::Right, Key::D))
            .up(either(Key::Up, Key::W))
            .down(either(Key::Down, Key::S))
            .jump(self.is_held(Key::Space))
            .dash(either(Key::LeftShift, Key::RightShift))
    }
}
