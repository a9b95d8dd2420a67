//! Materials: how two bodies' restitution and friction are mixed, and when a bounce is a rest.

use core::ops::Mul;

use super::data::BodyData;
use super::settings::Config;
use crate::geometry::tolerance::{LEAST_HOP, PRESSED_DEPTH};
use crate::util::{max, min};

/// How a body's restitution is mixed with that of another. If the two choose differently, the one that is later
/// in this list counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mix {
    /// The larger, so that a rubber ball bounces on any floor.
    #[default]
    Max,
    /// Halfway between the two.
    Average,
    /// Their product.
    Multiply,
    /// The smaller, so that nothing bounces on sand.
    Min,
}

#[inline]
pub(crate) fn restitution(a: &BodyData, b: &BodyData) -> f64 {
    match (a.restitution_mix, b.restitution_mix) {
        (Mix::Max, Mix::Max) => max(a.restitution, b.restitution).into(),
        (first, second) => mixed(max(first, second), a.restitution.into(), b.restitution.into()),
    }
}

#[cold]
fn mixed(mix: Mix, a: f64, b: f64) -> f64 {
    match mix {
        Mix::Max => max(a, b),
        Mix::Average => 0.5 * (a + b),
        Mix::Multiply => a * b,
        Mix::Min => min(a, b),
    }
}

/// Bodies that are `depth` inside each other, or of which one is stalled, are pressed together. Unless they lose
/// nothing in a bounce, they would trade ever smaller ones without end, which is called inelastic collapse.
#[inline]
pub(crate) fn restitution_at(a: &BodyData, b: &BodyData, depth: f64, config: &Config) -> f64 {
    let restitution = restitution(a, b);
    let pressed = || depth > PRESSED_DEPTH * config.pixel || a.is_stalled() || b.is_stalled();
    if restitution < 1.0 && pressed() { 0.0 } else { restitution }
}

/// The two are multiplied, so that ice is slippery under anything. The precision is the caller's.
#[inline]
pub(crate) fn friction<T: Mul<Output = T>>(a: T, b: T) -> T {
    a * b
}

/// Bounce or rest, for a body on an exact trajectory: whether a hop at this speed, against this
/// acceleration, is too low or too brief to follow.
pub(crate) fn is_gentle(speed: f64, press: f64, dt: f64, config: &Config) -> bool {
    speed * speed < 2.0 * press * LEAST_HOP * config.pixel || 16.0 * speed < press * dt
}

/// Bounce or rest, for a body that the solver could take: whether a hop is still rising after two steps.
#[inline]
pub(crate) fn outlasts_step(speed: f64, press: f64, dt: f64) -> bool {
    speed > 2.0 * press * dt
}
