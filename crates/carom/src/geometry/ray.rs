//! The ray cast against one convex shape.

use super::convex::{Aabb, Convex};
use super::difference::{Difference, ball_entry};
use super::dvec2::{DVec2, dvec2};
use super::separation::separation;
use super::sweep::{SweepHit, heads_into};
use super::tolerance::HAIR_SLOPS;
use crate::util::{max, min};

#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub from: DVec2,
    pub delta: DVec2,
    /// One over each part of `delta`, to save dividing for every box.
    inverse: DVec2,
    /// A ray may start this far inside a surface and still leave it, as a reflected ray does.
    slop: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct RayHit {
    pub hit: SweepHit,
    /// The normal of a face that the ray runs exactly along. Such a ray is only stopped if there
    /// is something solid on the other side of it too, as in the seam between two tiles.
    pub skims: Option<DVec2>,
}

impl Ray {
    #[inline]
    pub fn new(from: DVec2, delta: DVec2, slop: f64) -> Self {
        Self { from, delta, inverse: dvec2(1.0 / delta.x, 1.0 / delta.y), slop }
    }

    #[inline]
    pub fn at(&self, time: f64) -> DVec2 {
        self.from + self.delta * time
    }

    #[inline]
    pub fn cast(&self, shape: &Convex) -> Option<RayHit> {
        self.cast_quickly(shape)
            .map_or_else(|| self.cast_at_any(shape), |hit| Some(RayHit { hit: hit?, skims: None }))
    }

    /// The answer, if the ray comes from outside at a ball, or on a slant at a box.
    #[inline(always)]
    pub fn cast_quickly(&self, shape: &Convex) -> Option<Option<SweepHit>> {
        match *shape {
            Convex::Box(aabb) if self.delta.x * self.delta.y != 0.0 => self.cast_at_box(&aabb),
            Convex::Ball { center, radius } if (center - self.from).length_squared() > radius * radius => {
                let entry =
                    ball_entry(center - self.from, radius, self.delta).filter(|entry| entry.time <= 1.0);
                Some(entry.map(|entry| entering(entry.time, entry.normal, false)))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn cast_at_box(&self, aabb: &Aabb) -> Option<Option<SweepHit>> {
        let (to_min, to_max) = ((aabb.min - self.from) * self.inverse, (aabb.max - self.from) * self.inverse);
        let (near, far) = (to_min.min(to_max), to_min.max(to_max));
        let (enter, leave) = (max(near.x, near.y), min(far.x, far.y));
        if (enter > min(leave, 1.0)) | (leave <= 0.0) {
            return Some(None);
        }
        let normal = if near.x > near.y {
            dvec2(-self.delta.x.signum(), 0.0)
        } else {
            dvec2(0.0, -self.delta.y.signum())
        };
        (enter > 0.0).then(|| Some(entering(enter, normal, near.x == near.y)))
    }

    #[inline(never)]
    fn cast_at_any(&self, shape: &Convex) -> Option<RayHit> {
        let origin = Convex::point(self.from);
        let start = separation(&origin, shape);
        if start.distance < -self.slop {
            return Some(RayHit { hit: SweepHit::from_inside(start.normal), skims: None });
        }
        // A ray that starts on a line with no thickness is on neither side of it.
        let difference = Difference::new(&origin, shape);
        let radius = shape.radius();
        if start.distance <= 0.0 && radius == 0.0 && !difference.has_area() {
            return None;
        }
        if !heads_into(self.delta, start.normal) {
            let ahead = Convex::point(self.from + self.delta.normalize_or_zero() * (HAIR_SLOPS * self.slop));
            let skims = self.delta != DVec2::ZERO
                && start.distance <= 0.0
                && !heads_into(-self.delta, start.normal)
                && separation(&ahead, shape).distance <= 0.0;
            let hit = SweepHit::from_inside(-self.delta.normalize_or_zero());
            return skims.then_some(RayHit { hit, skims: Some(start.normal) });
        }
        let (time, normal) = if start.distance <= 0.0 {
            (0.0, start.normal)
        } else {
            difference
                .entry(self.delta, radius)
                .filter(|entry| entry.time <= 1.0)
                .map(|entry| (entry.time, entry.normal))?
        };
        let hair = 1e-12 * (start.distance + self.delta.max_norm());
        let met = difference
            .planes()
            .filter(|plane| plane.distance - radius + time * self.delta.dot(plane.normal) >= -hair);
        let at_corner = met.clone().filter(|plane| heads_into(self.delta, plane.normal)).count() > 1;
        let parallel = |normal: &DVec2| !heads_into(self.delta, *normal) && !heads_into(-self.delta, *normal);
        let skims = met.map(|plane| plane.normal).find(parallel);
        Some(RayHit { hit: entering(time, normal, at_corner), skims })
    }
}

/// A ray that enters exactly at a corner could be given either face, so it yields to a neighbour
/// that it meets at the same moment through only one.
#[inline]
fn entering(time: f64, normal: DVec2, at_corner: bool) -> SweepHit {
    let priority = if at_corner { time + 1e-12 } else { time };
    SweepHit { fraction: time, slop_fraction: priority, priority, normal, depth: 0.0, began_inside: false }
}
