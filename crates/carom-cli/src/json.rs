//! The JSON forms that the traces of the game and the demos, and the checker's report, share.

use carom::{Rect, Touching};
use serde::Serialize;

/// A box as level editors show it.
#[derive(Serialize)]
pub struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { x: rect.min.x, y: rect.min.y, w: rect.width(), h: rect.height() }
    }
}

/// A body, and which of its sides are against something.
#[derive(Serialize)]
pub struct WithSides<T> {
    #[serde(flatten)]
    body: T,
    floor: bool,
    ceiling: bool,
    left: bool,
    right: bool,
}

impl<T> WithSides<T> {
    pub fn new(body: T, touching: Touching) -> Self {
        let sides = [touching.floor, touching.ceiling, touching.left, touching.right];
        let [floor, ceiling, left, right] = sides.map(|side| side.is_some());
        Self { body, floor, ceiling, left, right }
    }
}
