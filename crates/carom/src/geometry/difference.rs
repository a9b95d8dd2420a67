//! The Minkowski difference of two cores, which turns "one shape against another" into "the
//! origin against one polygon". Every pair without a fast path goes through it.

use arrayvec::ArrayVec;

use super::convex::{Aabb, Convex};
use super::dvec2::{DVec2, dvec2};
use super::polygon::MAX_CORNERS;
use super::separation::Separation;
use crate::util::sqrt;

/// The normal for two cores at the very same point, where any would do.
pub(super) const ANY_NORMAL: DVec2 = dvec2(0.0, -1.0);

/// A line that bounds the difference, as seen from the origin.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    /// Points out of the difference.
    pub normal: DVec2,
    /// How far outside the origin is.
    pub distance: f64,
    /// Whether it comes from a face of the other core, and not only from one of the moving core.
    pub of_other: bool,
}

#[derive(Clone, Copy)]
struct Edge {
    start: DVec2,
    length: f64,
    plane: Plane,
}

impl Edge {
    /// How far along the edge a point lies.
    fn along(&self, point: DVec2) -> f64 {
        (point - self.start).dot(self.plane.normal.perp())
    }
}

/// Where a ray from the origin first reaches the rounded difference.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub time: f64,
    pub normal: DVec2,
    /// For an entry through a face and not a rounded corner, the origin's distance from the core's.
    pub face_distance: Option<f64>,
}

/// The offsets of the moving core at which it would touch the other.
pub(super) struct Difference {
    /// The whole difference, if there are no edges.
    first: DVec2,
    edges: ArrayVec<Edge, { 2 * MAX_CORNERS }>,
}

impl Difference {
    /// Inlined, so that it is filled where it will stay.
    #[inline(always)]
    pub fn new(moving: &Convex, other: &Convex) -> Self {
        let mut difference = Self { first: DVec2::ZERO, edges: ArrayVec::new() };
        difference.fill(moving, other);
        difference
    }

    fn fill(&mut self, moving: &Convex, other: &Convex) {
        let (mine, theirs) = (moving.core(), other.core());
        let (mut a, mut b) = (Ring::new(&mine, -1.0), Ring::new(&theirs, 1.0));
        self.first = a.corner + b.corner;
        // Both rings turn the same way from the same side, so their edges merge in order of angle.
        while a.left + b.left > 0 {
            let (u, v, start) = (a.edge(), b.edge(), a.corner + b.corner);
            let (take_a, take_b) = if a.left == 0 || b.left == 0 {
                (a.left > 0, b.left > 0)
            } else if points_back(u) != points_back(v) {
                (points_back(v), points_back(u))
            } else {
                (u.cross(v) >= 0.0, u.cross(v) <= 0.0)
            };
            // NaN compares false both ways, and must not stall the merge.
            let take_b = take_b || !take_a;
            let span = a.take(take_a) + b.take(take_b);
            let length = span.length();
            let plane = Plane {
                normal: -span.perp() / length,
                distance: span.cross(start) / length,
                of_other: take_b,
            };
            self.edges.push(Edge { start, length, plane });
        }
    }

    /// Whether it is a polygon, and not a point or a segment.
    pub fn has_area(&self) -> bool {
        self.edges.len() > 2
    }

    pub fn planes(&self) -> impl Iterator<Item = Plane> + Clone {
        self.edges.iter().map(|edge| edge.plane)
    }

    fn corners(&self) -> impl Iterator<Item = DVec2> {
        core::iter::once(self.first).chain(self.edges.iter().skip(1).map(|edge| edge.start))
    }

    /// The separation of the cores, and whether it is measured to a face.
    pub fn separation(&self) -> (Separation, bool) {
        let to_face = |plane: Plane| (Separation { distance: plane.distance, normal: plane.normal }, true);
        let outermost =
            self.edges.iter().reduce(|a, b| if b.plane.distance > a.plane.distance { b } else { a });
        if let Some(edge) = outermost {
            let inside = self.has_area() && edge.plane.distance <= 0.0;
            if inside || (0.0..=edge.length).contains(&edge.along(DVec2::ZERO)) {
                return to_face(edge.plane);
            }
        }
        // Nearly parallel neighbours can swap places by rounding, so try every face before a corner.
        let facing = |edge: &&Edge| {
            edge.plane.distance > 0.0 && (0.0..=edge.length).contains(&edge.along(DVec2::ZERO))
        };
        if let Some(edge) = self.edges.iter().find(facing) {
            return to_face(edge.plane);
        }
        let nearest = self
            .corners()
            .fold(self.first, |a, b| if b.length_squared() < a.length_squared() { b } else { a });
        let distance = nearest.length();
        let on_corner = outermost.map_or(ANY_NORMAL, |edge| edge.plane.normal);
        (Separation { distance, normal: if distance > 0.0 { -nearest / distance } else { on_corner } }, false)
    }

    /// Where an endless ray from the origin, which is outside, enters the difference grown by
    /// `radius`.
    pub fn entry(&self, direction: DVec2, radius: f64) -> Option<Entry> {
        for edge in &self.edges {
            let Plane { normal, distance, .. } = edge.plane;
            let closing = -direction.dot(normal);
            if closing > 0.0 && distance >= radius {
                let time = (distance - radius) / closing;
                // The margin closes the crack that rounding would leave between two segments.
                let margin = 1e-12 * (edge.length + edge.start.max_norm());
                if (-margin..=edge.length + margin).contains(&edge.along(direction * time)) {
                    return Some(Entry { time, normal, face_distance: Some(distance) });
                }
            }
        }
        self.corners()
            .filter_map(|corner| ball_entry(corner, radius, direction))
            .reduce(|a, b| if b.time < a.time { b } else { a })
    }
}

/// Where an endless ray from the origin, which is outside, enters a ball.
#[inline]
pub(super) fn ball_entry(center: DVec2, radius: f64, direction: DVec2) -> Option<Entry> {
    let (ahead, aside, square) = (center.dot(direction), center.cross(direction), direction.length_squared());
    // This form of the discriminant stays accurate for a small ball far away.
    let discriminant = radius * radius * square - aside * aside;
    (ahead > 0.0 && discriminant > 0.0).then(|| {
        let time = crate::util::max((ahead - sqrt(discriminant)) / square, 0.0);
        Entry { time, normal: (direction * time - center).normalize_or_zero(), face_distance: None }
    })
}

/// Whether an edge's angle is half a turn or more.
fn points_back(edge: DVec2) -> bool {
    edge.y < 0.0 || (edge.y == 0.0 && edge.x < 0.0)
}

/// A walk round a core, or its mirror image, from its lowest corner.
struct Ring<'a> {
    core: &'a [DVec2],
    sign: f64,
    corner: DVec2,
    /// The place of the corner after it.
    next: usize,
    /// The edges still to go.
    left: usize,
}

impl<'a> Ring<'a> {
    #[inline(always)]
    fn new(core: &'a [DVec2], sign: f64) -> Self {
        let is_lower = |a: DVec2, b: DVec2| (a.y < b.y) | ((a.y == b.y) & (a.x < b.x));
        let lowest =
            (1..core.len()).fold(0, |a, b| if is_lower(core[b] * sign, core[a] * sign) { b } else { a });
        let mut ring = Self { core, sign, corner: DVec2::ZERO, next: lowest, left: 1 };
        ring.take(true);
        Self { left: if core.len() > 1 { core.len() } else { 0 }, ..ring }
    }

    #[inline(always)]
    fn edge(&self) -> DVec2 {
        self.core[self.next] * self.sign - self.corner
    }

    /// Goes along the next edge if it is `wanted`, and returns how far that was.
    #[inline(always)]
    fn take(&mut self, wanted: bool) -> DVec2 {
        if !wanted {
            return DVec2::ZERO;
        }
        let edge = self.edge();
        self.corner = self.core[self.next] * self.sign;
        self.next = if self.next + 1 < self.core.len() { self.next + 1 } else { 0 };
        self.left -= 1;
        edge
    }
}

/// The difference of two cores that are boxes, which is a box. It answers as a [`Difference`] would.
pub(super) struct BoxDifference(Aabb);

impl BoxDifference {
    #[inline(always)]
    pub fn new(moving: &Aabb, other: &Aabb) -> Self {
        Self(Aabb { min: other.min - moving.max, max: other.max - moving.min })
    }

    #[inline(always)]
    pub fn separation(&self) -> (Separation, bool) {
        let (before, after) = (self.0.min, -self.0.max);
        let gap = before.max(after);
        let away =
            dvec2(if after.x > before.x { 1.0 } else { -1.0 }, if after.y > before.y { 1.0 } else { -1.0 });
        if gap.x > 0.0 && gap.y > 0.0 {
            let distance = gap.length();
            (Separation { distance, normal: gap * away / distance }, false)
        } else if gap.x > gap.y {
            (Separation { distance: gap.x, normal: dvec2(away.x, 0.0) }, self.0.min.y < self.0.max.y)
        } else {
            (Separation { distance: gap.y, normal: dvec2(0.0, away.y) }, self.0.min.x < self.0.max.x)
        }
    }

    #[inline(always)]
    pub fn entry(&self, direction: DVec2, radius: f64) -> Option<Entry> {
        let Self(Aabb { min, max }) = *self;
        let ahead = dvec2(
            if direction.x < 0.0 { -max.x } else { min.x },
            if direction.y < 0.0 { -max.y } else { min.y },
        );
        let time_to = |gap: f64, speed: f64| {
            if speed != 0.0 && gap >= radius { (gap - radius) / speed.abs() } else { -1.0 }
        };
        let times = dvec2(time_to(ahead.x, direction.x), time_to(ahead.y, direction.y));
        let time = crate::util::max(crate::util::max(times.x, times.y), 0.0);
        let (at, margin) = (direction * time, 1e-12 * self.0.max_norm());
        let is_on = |low: f64, at: f64, high: f64| low < high && (low - margin..=high + margin).contains(&at);
        if times.y == time && is_on(min.x, at.x, max.x) {
            Some(Entry { time, normal: dvec2(0.0, -direction.y.signum()), face_distance: Some(ahead.y) })
        } else if times.x == time && is_on(min.y, at.y, max.y) {
            Some(Entry { time, normal: dvec2(-direction.x.signum(), 0.0), face_distance: Some(ahead.x) })
        } else {
            // Beside a corner, a ray cannot reach a face without going through that corner's ball.
            ball_entry(at.max(min).min(max), radius, direction)
        }
    }
}
