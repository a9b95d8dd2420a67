//! The faces of the difference between a box, a ball or a pill and a polygon: a character and a slope.
//!
//! They are the polygon's slanted faces and its bounds, and cost a third of a whole
//! [`Difference`](super::difference::Difference). Only a corner of the difference needs that.

use arrayvec::ArrayVec;

use super::convex::{Aabb, Convex};
use super::difference::{Entry, Plane};
use super::dvec2::{DVec2, dvec2};
use super::polygon::MAX_CORNERS;
use super::separation::Separation;
use crate::util::{max, min, set_bits};
use crate::{Polygon, Shape};

pub(super) struct Faces(ArrayVec<Plane, { MAX_CORNERS + 4 }>);

impl Faces {
    pub const NONE: Self = Self(ArrayVec::new_const());

    /// Returns false, and stays empty, for any other pair of shapes.
    #[inline(always)]
    pub fn find(&mut self, moving: &Convex, other: &Convex) -> bool {
        let (core, polygon, offset, is_other) = match (moving, other) {
            (_, &Convex::Hull { shape: Shape::Polygon(polygon), offset, .. }) => {
                (moving.box_core(), polygon, offset, true)
            }
            (&Convex::Hull { shape: Shape::Polygon(polygon), offset, .. }, _) => {
                (other.box_core(), polygon, offset, false)
            }
            _ => return false,
        };
        core.inspect(|core| self.fill(&core.translated(-offset), polygon, is_other)).is_some()
    }

    fn fill(&mut self, core: &Aabb, polygon: &Polygon, is_other: bool) {
        let (bounds, sign) = (Aabb::from(polygon.bounds()), if is_other { 1.0 } else { -1.0 });
        let (before, after) = (bounds.min - core.max, core.min - bounds.max);
        let side = |bit: u8, x: f64, y: f64, distance| Plane {
            normal: dvec2(x, y) * sign + DVec2::ZERO,
            distance,
            of_other: !is_other | (polygon.flat_sides & bit != 0),
        };
        self.0.push(side(1, 0.0, -1.0, before.y));
        self.0.push(side(2, 1.0, 0.0, after.x));
        self.0.push(side(4, 0.0, 1.0, after.y));
        self.0.push(side(8, -1.0, 0.0, before.x));
        for end in set_bits(polygon.slanted) {
            let (edge, to) = (polygon.edge_to(end), polygon.vertices()[end].precise());
            // The corner of the core that is deepest behind the edge.
            let crosses = |corner: DVec2| (corner - to) * dvec2(edge.y, edge.x);
            let (low, high, length) = (crosses(core.min), crosses(core.max), edge.length());
            let distance = (min(low.x, high.x) - max(low.y, high.y)) / length;
            self.0.push(Plane { normal: -edge.perp() / length * sign, distance, of_other: is_other });
        }
    }

    #[inline(always)]
    pub fn planes(&self) -> &[Plane] {
        &self.0
    }

    /// Whether a point in the plane of one face is on that face.
    #[inline(always)]
    fn is_on(&self, face: &Plane, point: DVec2) -> bool {
        self.0.iter().fold(true, |on, other| {
            on & (core::ptr::eq(face, other) | (other.distance + point.dot(other.normal) <= 0.0))
        })
    }

    /// The separation of the cores, unless it is measured to a corner.
    #[inline]
    pub fn separation(&self) -> Option<Separation> {
        let face @ &Plane { normal, distance, .. } =
            self.0.iter().reduce(|a, b| if b.distance > a.distance { b } else { a })?;
        (distance <= 0.0 || self.is_on(face, normal * -distance)).then_some(Separation { distance, normal })
    }

    /// As [`Difference::entry`](super::difference::Difference::entry), if that is through a face.
    #[inline]
    pub fn entry(&self, direction: DVec2, radius: f64) -> Option<Entry> {
        self.0.iter().find_map(|face @ &Plane { normal, distance, .. }| {
            let closing = -direction.dot(normal);
            let time = (closing > 0.0 && distance >= radius).then(|| (distance - radius) / closing)?;
            self.is_on(face, direction * time - normal * radius).then_some(Entry {
                time,
                normal,
                face_distance: Some(distance),
            })
        })
    }
}
