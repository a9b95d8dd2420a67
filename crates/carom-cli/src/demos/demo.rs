//! What a teaching scene has to provide.

use carom::{Rect, Result, Vec2, vec2};

use super::numbers::{Number, Numbers};
use super::report::Report;
use crate::picture::Picture;
use crate::window::Controls;

/// The view of most scenes.
pub const VIEW: Rect = Rect { min: Vec2::ZERO, max: vec2(800.0, 600.0) };

/// A scene's entry in the menu.
pub struct Listing {
    pub name: &'static str,
    pub caption: &'static str,
    /// Each key, and what it does.
    pub keys: &'static [(&'static str, &'static str)],
    pub numbers: &'static [Number],
    /// How far into its script the scene makes a good still picture, in seconds.
    pub poster: f32,
    pub start: fn(&Numbers) -> Result<Box<dyn Demo>>,
}

pub trait Demo {
    /// Advances by `dt` seconds. The pointer is in the coordinates of the view.
    fn step(&mut self, controls: &Controls, numbers: &Numbers, dt: f32) -> Result<()>;

    fn draw(&self, picture: &mut Picture, numbers: &Numbers) -> Result<()>;

    /// The state that is shown as text and written to a trace.
    fn report(&self) -> Result<Report>;

    /// The pointer and the held keys, `seconds` after the start, when nobody is playing.
    fn script(&self, _seconds: f32) -> Controls {
        Controls::default()
    }

    fn view(&self) -> Rect {
        VIEW
    }
}
