//! Signed distance: how far apart two shapes are, or how deeply they overlap.

use super::convex::Convex;
use super::difference::{BoxDifference, Difference};
use super::dvec2::DVec2;
use super::faces::Faces;
use crate::util::max;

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

/// Whether one shape is more than `depth` inside another. For most shapes that takes no root and no branch.
#[inline(always)]
pub(crate) fn is_deeper_than(a: &Convex, b: &Convex, depth: f64) -> bool {
    let (Some(first), Some(second)) = (a.box_core(), b.box_core()) else {
        return between_hulls(a, b).distance - (a.radius() + b.radius()) < -depth;
    };
    let (gap, reach) =
        ((second.min - first.max).max(first.min - second.max), a.radius() + b.radius() - depth);
    (max(gap.x, gap.y) < reach) & ((gap.max(DVec2::ZERO).length_squared() < reach * reach) | (reach == 0.0))
}
