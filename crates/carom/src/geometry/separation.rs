//! Signed distance: how far apart two shapes are, or how deeply they overlap.

use super::convex::{Aabb, Convex};
use super::difference::Difference;
use super::dvec2::{DVec2, dvec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// Negative for an overlap.
    pub distance: f64,
    /// The direction in which the first shape gets away from the second soonest.
    pub normal: DVec2,
}

pub(crate) fn separation(a: &Convex, b: &Convex) -> Separation {
    let cores = match (a.box_core(), b.box_core()) {
        (Some(a), Some(b)) => between_boxes(&a, &b),
        _ => between_hulls(a, b),
    };
    Separation { distance: cores.distance - (a.radius() + b.radius()), normal: cores.normal }
}

#[inline(never)]
fn between_hulls(a: &Convex, b: &Convex) -> Separation {
    Difference::new(a, b).separation().0
}

#[inline]
fn between_boxes(a: &Aabb, b: &Aabb) -> Separation {
    let (before, after) = (b.min - a.max, a.min - b.max);
    let gap = before.max(after);
    let away =
        dvec2(if after.x > before.x { 1.0 } else { -1.0 }, if after.y > before.y { 1.0 } else { -1.0 });
    if gap.x > 0.0 && gap.y > 0.0 {
        let distance = gap.length();
        Separation { distance, normal: gap * away / distance }
    } else if gap.x > gap.y {
        Separation { distance: gap.x, normal: dvec2(away.x, 0.0) }
    } else {
        Separation { distance: gap.y, normal: dvec2(0.0, away.y) }
    }
}
