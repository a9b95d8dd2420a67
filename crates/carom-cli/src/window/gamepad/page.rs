//! Gamepads in a browser. The other side is web/page/devices.js.

use carom::vec2;

use super::Pad;
use crate::host::page;

/// The page leaves each change here, as JSON: for each gamepad its stick, with y down, and the buttons that are down.
const FROM_PAGE: &str = "gamepads";

#[derive(Default)]
pub struct Devices(Vec<Pad>);

impl Devices {
    pub fn poll(&mut self, _seconds: f32) -> Vec<Pad> {
        if let Some(news) = page::take(FROM_PAGE) {
            let pads: Vec<([f32; 2], Vec<usize>)> = serde_json::from_str(&news).unwrap_or_default();
            let pad = |([x, y], down): ([f32; 2], Vec<usize>)| Pad {
                stick: vec2(x, -y),
                buttons: std::array::from_fn(|button| down.contains(&button)),
            };
            self.0 = pads.into_iter().map(pad).collect();
        }
        self.0.clone()
    }
}
