//! Pieces of the scripts that play the scenes when nobody else does.

use carom::{Vec2, vec2};

use crate::window::{Controls, Key};

pub fn pointing(pointer: impl Into<Vec2>) -> Controls {
    Controls { pointer: pointer.into(), ..Controls::default() }
}

/// Holds each key whose condition is true.
pub fn holding(keys: impl IntoIterator<Item = (Key, bool)>) -> Controls {
    let held = keys.into_iter().filter_map(|(key, is_held)| is_held.then_some(key)).collect();
    Controls { held, ..Controls::default() }
}

/// The arrow keys that lead along `way`, give or take `slack`.
pub fn arrows(way: Vec2, slack: f32) -> [(Key, bool); 4] {
    [
        (Key::Left, way.x < -slack),
        (Key::Right, way.x > slack),
        (Key::Up, way.y < -slack),
        (Key::Down, way.y > slack),
    ]
}

/// A figure of eight over the view.
pub fn figure_of_eight(seconds: f32) -> Vec2 {
    let wave = |rate: f32| Vec2::from_angle(seconds * rate).y;
    vec2(400.0 + 280.0 * wave(0.8), 300.0 + 180.0 * wave(1.6))
}

/// Each item in turn for `each` seconds, over and over.
pub fn in_turn<T: Copy>(items: &[T], each: f32, seconds: f32) -> T {
    items[(seconds / each) as usize % items.len()]
}
