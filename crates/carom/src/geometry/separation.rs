//! Signed distance: how far apart two shapes are, or how deeply they overlap.

use super::convex::Convex;
use super::difference::{BoxDifference, Difference};
use super::dvec2::DVec2;
use super::faces::Faces;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// Negative for an overlap.
    pub distance: f64,
    /// The direction in which the first shape gets away from the second soonest.
    pub normal: DVec2,
}

#[inline]
pub(crate) fn separation(a: &Convex, b: &Convex) -> Separation {
    let cores = match (a.box_core(), b.box_core()) {
        (Some(a), Some(b)) => BoxDifference::new(&a, &b).separation().0,
        _ => between_hulls(a, b),
    };
    Separation { distance: cores.distance - (a.radius() + b.radius()), normal: cores.normal }
}

#[inline(never)]
fn between_hulls(a: &Convex, b: &Convex) -> Separation {
    let mut faces = Faces::NONE;
    faces
        .find(a, b)
        .then(|| faces.separation())
        .flatten()
        .unwrap_or_else(|| Difference::new(a, b).separation().0)
}
