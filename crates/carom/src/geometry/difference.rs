//! The Minkowski difference of two cores, which turns "one shape against another" into "the
//! origin against one polygon". Every pair without a fast path goes through it.

use arrayvec::ArrayVec;

use super::convex::{Convex, Core};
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
    pub fn new(moving: &Convex, other: &Convex) -> Self {
        let mut mirrored = moving.core();
        mirrored.iter_mut().for_each(|corner| *corner = -*corner);
        let (a, b) = (from_lowest(mirrored), from_lowest(other.core()));
        let edge_count = |core: &Core| if core.len() > 1 { core.len() } else { 0 };
        let corner = |core: &Core, index: usize| core[if index < core.len() { index } else { 0 }];
        let edge = |core: &Core, index: usize| {
            (index < edge_count(core)).then(|| corner(core, index + 1) - core[index])
        };

        // Both rings turn the same way from the same side, so their edges merge in order of angle.
        let mut edges = ArrayVec::new();
        let (mut i, mut j) = (0, 0);
        loop {
            let start = corner(&a, i) + corner(&b, j);
            let (take_a, take_b) = match (edge(&a, i), edge(&b, j)) {
                (None, None) => break,
                (Some(u), Some(v)) if points_back(u) != points_back(v) => (points_back(v), points_back(u)),
                (Some(u), Some(v)) => (u.cross(v) >= 0.0, u.cross(v) <= 0.0),
                (u, v) => (u.is_some(), v.is_some()),
            };
            // NaN compares false both ways, and must not stall the merge.
            let take_b = take_b || !take_a;
            let mut span = DVec2::ZERO;
            for (take, core, index) in [(take_a, &a, &mut i), (take_b, &b, &mut j)] {
                if take {
                    span += edge(core, *index).unwrap_or_default();
                    *index += 1;
                }
            }
            let length = span.length();
            let plane = Plane {
                normal: -span.perp() / length,
                distance: span.cross(start) / length,
                of_other: take_b,
            };
            edges.push(Edge { start, length, plane });
        }
        Self { first: a[0] + b[0], edges }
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

fn from_lowest(mut core: Core) -> Core {
    let lowest =
        (0..core.len()).fold(0, |a, b| if (core[b].y, core[b].x) < (core[a].y, core[a].x) { b } else { a });
    core.rotate_left(lowest);
    core
}
