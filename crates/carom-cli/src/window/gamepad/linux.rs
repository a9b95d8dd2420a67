//! Gamepads on Linux, from the kernel's event devices.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fs, io};

use carom::vec2;
use evdev::raw_stream::RawDevice;
use evdev::{AbsInfo, AbsoluteAxisCode as Axis, AttributeSetRef, KeyCode};

use super::Pad;

const LOOK_SECONDS: f32 = 0.5;
/// In the standard order. Drivers disagree on which of X and Y is north, so those two do the same.
const BUTTONS: [KeyCode; 16] = [
    KeyCode::BTN_SOUTH,
    KeyCode::BTN_EAST,
    KeyCode::BTN_NORTH,
    KeyCode::BTN_WEST,
    KeyCode::BTN_TL,
    KeyCode::BTN_TR,
    KeyCode::BTN_TL2,
    KeyCode::BTN_TR2,
    KeyCode::BTN_SELECT,
    KeyCode::BTN_START,
    KeyCode::BTN_THUMBL,
    KeyCode::BTN_THUMBR,
    KeyCode::BTN_DPAD_UP,
    KeyCode::BTN_DPAD_DOWN,
    KeyCode::BTN_DPAD_LEFT,
    KeyCode::BTN_DPAD_RIGHT,
];

#[derive(Default)]
pub struct Devices {
    /// Each device that has been opened. One that is no gamepad is closed again at once.
    known: BTreeMap<PathBuf, Option<RawDevice>>,
    seconds_to_look: f32,
}

impl Devices {
    pub fn poll(&mut self, seconds: f32) -> Vec<Pad> {
        self.seconds_to_look -= seconds;
        if self.seconds_to_look <= 0.0 {
            self.seconds_to_look = LOOK_SECONDS;
            self.look();
        }
        let mut pads = Vec::new();
        // One that is unplugged stops answering.
        self.known.retain(|_, device| {
            device.as_ref().is_none_or(|device| read(device).map(|pad| pads.push(pad)).is_ok())
        });
        pads
    }

    /// A device that cannot be opened is tried again, since its user gets the right to it only after it appears.
    fn look(&mut self) {
        let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
        let events = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("event"));
        let paths: Vec<_> = events.map(|entry| entry.path()).collect();
        self.known.retain(|path, _| paths.contains(path));
        for path in paths {
            if !self.known.contains_key(&path)
                && let Ok(device) = RawDevice::open(&path)
            {
                let has = |button| device.supported_keys().is_some_and(|keys| keys.contains(button));
                let is_gamepad = has(KeyCode::BTN_SOUTH) || has(KeyCode::BTN_TRIGGER);
                self.known.insert(path, is_gamepad.then_some(device));
            }
        }
    }
}

fn read(device: &RawDevice) -> io::Result<Pad> {
    Ok(pad(&device.get_key_state()?, device.get_absinfo()?))
}

fn pad(down: &AttributeSetRef<KeyCode>, axes: impl Iterator<Item = (Axis, AbsInfo)>) -> Pad {
    let (mut stick, mut hat) = ([0.0; 2], [0.0; 2]);
    for (axis, info) in axes.filter(|(_, info)| info.minimum() < info.maximum()) {
        let [value, least, most] = [info.value(), info.minimum(), info.maximum()].map(|number| number as f32);
        let tilt = 2.0 * (value - least) / (most - least) - 1.0;
        match axis {
            Axis::ABS_X | Axis::ABS_Y => stick[usize::from(axis == Axis::ABS_Y)] = tilt,
            Axis::ABS_HAT0X | Axis::ABS_HAT0Y => hat[usize::from(axis == Axis::ABS_HAT0Y)] = tilt,
            _ => {}
        }
    }
    // A plain joystick numbers its buttons from its trigger, and most report their cross as a hat.
    let numbered = |index: usize| index < 12 && down.contains(KeyCode(KeyCode::BTN_TRIGGER.0 + index as u16));
    let on_hat = |index: usize| index >= 12 && [-hat[1], hat[1], -hat[0], hat[0]][index - 12] > 0.5;
    let buttons =
        std::array::from_fn(|index| down.contains(BUTTONS[index]) || numbered(index) || on_hat(index));
    Pad { stick: vec2(stick[0], -stick[1]), buttons }
}

#[cfg(test)]
mod tests {
    use evdev::AttributeSet;

    use super::*;

    #[test]
    fn any_range_of_an_axis_and_any_kind_of_cross_is_understood() {
        let axis = |value, least, most| AbsInfo::new(value, least, most, 0, 0, 0);
        let axes = [
            (Axis::ABS_X, axis(150, 0, 200)),
            (Axis::ABS_Y, axis(-32768, -32768, 32767)),
            (Axis::ABS_HAT0X, axis(-1, -1, 1)),
        ];
        let down = AttributeSet::from_iter([KeyCode::BTN_TRIGGER, KeyCode::BTN_START, KeyCode::BTN_DPAD_UP]);
        let found = pad(&down, axes.into_iter());
        assert_eq!(found.stick, vec2(0.5, 1.0));
        assert_eq!(Vec::from_iter((0..16).filter(|&index| found.buttons[index])), [0, 9, 12, 14]);
    }
}
