//! What the test programs share: the oracle, random shapes, small scenes, and assertions.

#![allow(dead_code, reason = "each test program uses a different part")]

pub mod ledger;
pub mod oracle;
pub mod player;
pub mod random;
pub mod scene;
pub mod stage;

use carom::{Rect, Vec2};

/// The tolerance that the guarantees promise at a coordinate of this size, in pixels.
pub fn tolerance(coordinate: f64) -> f64 {
    (4.0 * ulp(coordinate)).max(0.01)
}

/// The step between neighbouring `f32` values at this size.
pub fn ulp(coordinate: f64) -> f64 {
    let size = coordinate.abs() as f32;
    f64::from(size.next_up() - size)
}

/// A box from its left, top, width and height.
pub fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::from_corner([left, top], [width, height])
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

/// Two points agree to 0.01 px.
#[track_caller]
pub fn assert_at(found: Vec2, expected: impl Into<Vec2>) {
    let expected = expected.into();
    assert!(found.distance(expected) <= 0.01, "{found:?} is not at {expected:?}");
}
