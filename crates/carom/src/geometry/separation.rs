//! Signed distance: how far apart two shapes are, or how deeply they overlap.

use super::convex::{Aabb, Convex};
use super::difference::{BoxDifference, Difference};
use super::dvec2::DVec2;
use super::faces::Faces;
use super::tolerance::THINNEST_SLOPS;
use crate::util::{max, min};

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
    RoundedBox { core: first, radius: a.radius() }
        .is_deeper_than(&RoundedBox { core: second, radius: b.radius() }, depth)
}

/// A box, a ball or a pill in one form, which is measured with no branch on which it is.
#[derive(Clone, Copy)]
pub(crate) struct RoundedBox {
    pub core: Aabb,
    pub radius: f64,
}

impl RoundedBox {
    /// Whether it needs no [thickening](Convex::thickened).
    #[inline(always)]
    pub fn is_thick(&self, slop: f64) -> bool {
        min(self.core.half().x, self.core.half().y) + self.radius >= THINNEST_SLOPS * slop
    }

    #[inline(always)]
    pub fn is_deeper_than(&self, other: &Self, depth: f64) -> bool {
        let (gap, reach) = (self.core.gap(&other.core), self.radius + other.radius - depth);
        (max(gap.x, gap.y) < reach)
            & ((gap.max(DVec2::ZERO).length_squared() < reach * reach) | (reach == 0.0))
    }
}
