//! Reads the real keyboard and pointer.

use carom::vec2;
use macroquad::input::{self, KeyCode, MouseButton};
use macroquad::window::{screen_height, screen_width};

use super::{Controls, Key};

pub fn read() -> Controls {
    let (held, pressed) = (input::get_keys_down(), input::get_keys_pressed());
    Controls {
        size: vec2(screen_width().max(1.0), screen_height().max(1.0)),
        pointer: input::mouse_position().into(),
        pointer_down: input::is_mouse_button_down(MouseButton::Left),
        clicked: input::is_mouse_button_pressed(MouseButton::Left),
        held: held.into_iter().filter_map(key).collect(),
        pressed: pressed.into_iter().filter_map(key).collect(),
    }
}

fn key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Space => Key::Space,
        KeyCode::Enter | KeyCode::KpEnter => Key::Enter,
        KeyCode::Escape => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::LeftShift | KeyCode::RightShift => Key::Shift,
        KeyCode::Backspace => Key::Backspace,
        // The codes of printable keys are their ASCII values.
        printable => {
            let ascii = u8::try_from(printable as u16).ok();
            Key::Char(ascii.filter(u8::is_ascii_graphic)?.to_ascii_lowercase().into())
        }
    })
}
