//! Gamepads on Windows and macOS.

use carom::vec2;
use gilrs::{Axis, Button, Gilrs};

use super::Pad;

/// In the standard order.
#[rustfmt::skip]
const BUTTONS: [Button; 16] = {
    use Button::*;
    [South, East, West, North, LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2,
     Select, Start, LeftThumb, RightThumb, DPadUp, DPadDown, DPadLeft, DPadRight]
};

/// The game plays without them if the system has no support.
pub struct Devices(Option<Gilrs>);

impl Default for Devices {
    fn default() -> Self {
        Self(Gilrs::new().ok())
    }
}

impl Devices {
    pub fn poll(&mut self, _seconds: f32) -> Vec<Pad> {
        let Some(gilrs) = &mut self.0 else { return Vec::new() };
        // Taking its events is what brings its state up to date.
        while gilrs.next_event().is_some() {}
        let pads = gilrs.gamepads().map(|(_, pad)| Pad {
            stick: vec2(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY)),
            buttons: BUTTONS.map(|button| pad.is_pressed(button)),
        });
        pads.collect()
    }
}
