//! Gamepads, which may be plugged in and out at any time. All of them play the one player.
//!
//! `gilrs` needs libudev to build and to start on Linux, so there the kernel's devices are read through `evdev`.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "desktop.rs")]
#[cfg_attr(not(any(target_os = "linux", windows, target_os = "macos")), path = "page.rs")]
mod system;

use carom::Vec2;

use super::{Controls, Key};

/// A worn stick rests this far from its middle.
const DEAD_ZONE: f32 = 0.2;
/// Few sticks reach their rim.
const FULL_TILT: f32 = 0.95;
/// The key for each button, in the order of the web's standard gamepad.
const KEYS: [Option<Key>; 16] = [
    Some(Key::Space),     // A
    Some(Key::LeftShift), // B
    Some(Key::LeftShift), // X
    Some(Key::LeftShift), // Y
    Some(Key::Backspace), // Left shoulder
    Some(Key::LeftShift), // Right shoulder
    None,
    None,
    Some(Key::R), // Select
    Some(Key::P), // Start
    None,
    None,
    Some(Key::Up),
    Some(Key::Down),
    Some(Key::Left),
    Some(Key::Right),
];

/// One gamepad at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Pad {
    /// The left stick, to the right and upward.
    stick: Vec2,
    /// In the order of [`KEYS`].
    buttons: [bool; KEYS.len()],
}

#[derive(Default)]
pub struct Gamepads {
    devices: system::Devices,
    held: Vec<Key>,
    are_in_use: bool,
}

impl Gamepads {
    /// Adds what the gamepads do to what the keyboard does.
    pub fn read(&mut self, controls: &mut Controls, seconds: f32) {
        let pads = self.devices.poll(seconds);
        self.apply(&pads, controls);
    }

    fn apply(&mut self, pads: &[Pad], controls: &mut Controls) {
        let buttons = pads.iter().flat_map(|pad| pad.buttons.into_iter().zip(KEYS));
        let held: Vec<_> = buttons.filter_map(|(is_down, key)| key.filter(|_| is_down)).collect();
        let sticks = pads.iter().map(|pad| beyond_dead_zone(pad.stick));
        controls.stick = sticks.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        let is_touched = !held.is_empty() || controls.stick != Vec2::ZERO;
        self.are_in_use = is_touched || self.are_in_use && !pads.is_empty() && controls.pressed.is_empty();
        controls.uses_gamepad = self.are_in_use;
        controls.pressed.extend(held.iter().filter(|key| !self.held.contains(key)));
        controls.held.extend(&held);
        self.held = held;
    }
}

/// The tilt grows from nothing at the edge of the dead zone, and keeps its direction.
fn beyond_dead_zone(stick: Vec2) -> Vec2 {
    let tilt = (stick.length() - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE);
    if tilt > 0.0 && stick.is_finite() { stick.normalize_or_zero() * tilt.min(1.0) } else { Vec2::ZERO }
}

#[cfg(test)]
mod tests {
    use carom::vec2;

    use super::*;

    fn frame(gamepads: &mut Gamepads, pads: &[Pad]) -> Controls {
        let mut controls = Controls::default();
        gamepads.apply(pads, &mut controls);
        controls
    }

    #[test]
    fn the_stick_is_analogue_beyond_its_dead_zone() {
        let tilt = |x, y| {
            let pads = [Pad::default(), Pad { stick: vec2(x, y), ..Pad::default() }];
            let input = frame(&mut Gamepads::default(), &pads).buttons();
            [input.horizontal(), input.vertical()]
        };
        assert_eq!([tilt(0.1, -0.1), tilt(f32::NAN, 1.0)], [[0.0; 2]; 2]);
        assert_eq!([tilt(-0.575, 0.0), tilt(0.0, 0.96)], [[-0.5, 0.0], [0.0, 1.0]]);
    }

    #[test]
    fn a_button_is_pressed_once_and_let_go_when_its_gamepad_is_unplugged() {
        let (mut gamepads, mut pad) = (Gamepads::default(), Pad::default());
        pad.buttons[0] = true;
        let states = [&[][..], &[pad], &[pad], &[]].map(|pads| {
            let controls = frame(&mut gamepads, pads);
            [controls.was_pressed(Key::Space), controls.buttons().jump, controls.uses_gamepad]
        });
        assert_eq!(states, [[false; 3], [true; 3], [false, true, true], [false; 3]]);
    }
}
