//! The techniques of a 2D game course: their reference numbers, and the traps in the usual recipes.

mod camera;
mod clock;
mod motion;
mod reflection;
mod sight;
mod steering;
mod traps;

use std::fmt::Debug;

use carom::{Error, Result, Vec2};

const DT: f32 = 1.0 / 60.0;

#[track_caller]
fn assert_near(found: impl Into<Vec2>, expected: impl Into<Vec2>, tolerance: f32) {
    let (found, expected) = (found.into(), expected.into());
    let error = (found - expected).abs();
    assert!(error.x <= tolerance && error.y <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_close(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, name: &str) {
    assert!(matches!(result, Err(Error::Invalid { argument, .. }) if argument == name), "{name}: {result:?}");
}
