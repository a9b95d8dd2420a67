//! Swept collision (the shape cast): where a moving shape first meets another.
//!
//! Two rules make abutting shapes act as one surface. A move that can never get deeper than the
//! slop is a graze, not a hit, so a body sliding along one tile ignores the side of the next. And
//! a hit near a corner counts only from when it would pass the slop, so the face that the body is
//! really on always wins over the hidden face of its neighbour.

use arrayvec::ArrayVec;

use super::convex::{Aabb, Convex};
use super::difference::{BoxDifference, Difference, Entry, Plane, ball_entry};
use super::dvec2::{DVec2, dvec2};
use super::faces::Faces;
use super::polygon::MAX_CORNERS;
use super::separation::{Separation, is_deeper_than, separation};
use super::tolerance::{FLAT, PARALLEL, ROUNDING, THINNEST_SLOPS, TIE};
use crate::util::{max, min};

#[derive(Clone, Copy, Debug)]
pub(crate) struct SweepHit {
    /// The share of the move that is free, from 0 to 1.
    pub fraction: f64,
    /// When the overlap would pass the slop.
    pub slop_fraction: f64,
    /// Of several hits, the one with the least counts. It is from `fraction` to `slop_fraction`.
    pub priority: f64,
    pub normal: DVec2,
    /// The overlap at `fraction`, within the slop. Backing out by it leaves the shapes flush.
    pub depth: f64,
    /// Whether the shapes overlapped by more than the slop before the move.
    pub began_inside: bool,
}

impl SweepHit {
    /// A shape that begins inside another may move out or along, but no deeper.
    #[inline]
    pub(super) fn from_inside(way_out: DVec2) -> Self {
        Self {
            fraction: 0.0,
            slop_fraction: 0.0,
            priority: 0.0,
            normal: way_out,
            depth: 0.0,
            began_inside: true,
        }
    }
}

/// The priority of a hit through a face, given when the move gets past the slop of the next nearest
/// face. The small share of `slop_fraction` settles hits at one moment by how squarely they are met.
#[inline]
fn priority(time: f64, slop_fraction: f64, clear_of_corner: f64) -> f64 {
    let earliest = max(time, clear_of_corner);
    earliest + 1e-3 * (slop_fraction - earliest)
}

/// Whether `delta` goes into a surface with this normal.
#[inline]
pub(crate) fn heads_into(delta: DVec2, normal: DVec2) -> bool {
    -delta.dot(normal) > PARALLEL * delta.max_norm()
}

#[inline]
pub(crate) fn sweep(moving: &Convex, delta: DVec2, other: &Convex, slop: f64) -> Option<SweepHit> {
    match (moving, other) {
        (Convex::Box(a), Convex::Box(b)) => sweep_boxes(a, delta, b, slop),
        _ if !moving.bounds().swept(delta).touches(&other.bounds().expanded(slop)) => None,
        _ => sweep_others(moving, delta, other, slop),
    }
}

/// Whether a shape is deeper in another than the slop, or gets so on its way by `delta`.
#[inline]
pub(crate) fn penetrates(moving: &Convex, delta: DVec2, other: &Convex, slop: f64) -> bool {
    is_deeper_than(moving, other, slop)
        || sweep(moving, delta, other, slop).is_some_and(|hit| hit.slop_fraction < 1.0)
}

/// `sweep_planes` for the four planes of two boxes, unrolled by axis.
#[inline]
pub(crate) fn sweep_boxes(a: &Aabb, delta: DVec2, b: &Aabb, slop: f64) -> Option<SweepHit> {
    let (before, after) = (b.min - a.max, a.min - b.max);
    let ahead =
        dvec2(if delta.x < 0.0 { after.x } else { before.x }, if delta.y < 0.0 { after.y } else { before.y });
    let behind =
        dvec2(if delta.x < 0.0 { before.x } else { after.x }, if delta.y < 0.0 { before.y } else { after.y });
    let speed = delta.abs();
    if (ahead.x > speed.x) | (ahead.y > speed.y) | (behind.x >= -slop) | (behind.y >= -slop) {
        return None;
    }
    let least = PARALLEL * delta.max_norm();
    let (moves_x, moves_y) = (speed.x > least, speed.y > least);
    if (!moves_x & (ahead.x >= -slop)) | (!moves_y & (ahead.y >= -slop)) {
        return None;
    }
    let time_to = |gap: f64, speed: f64, moves: bool| if moves { gap / speed } else { f64::NEG_INFINITY };
    let time = max(max(time_to(ahead.x, speed.x, moves_x), time_to(ahead.y, speed.y, moves_y)), 0.0);
    if (behind.x + time * speed.x >= -slop) | (behind.y + time * speed.y >= -slop) {
        return None;
    }
    let slop_fraction =
        dvec2(time_to(ahead.x + slop, speed.x, moves_x), time_to(ahead.y + slop, speed.y, moves_y));
    if max(slop_fraction.x, slop_fraction.y) < 0.0 {
        let way_out = separation(&Convex::Box(*a), &Convex::Box(*b)).normal;
        return heads_into(delta, way_out).then(|| SweepHit::from_inside(way_out));
    }
    let priority =
        priority(time, max(slop_fraction.x, slop_fraction.y), min(slop_fraction.x, slop_fraction.y));
    let (slop_fraction, normal, depth) = if slop_fraction.x > slop_fraction.y {
        (slop_fraction.x, dvec2(-delta.x.signum(), 0.0), time * speed.x - ahead.x)
    } else {
        (slop_fraction.y, dvec2(0.0, -delta.y.signum()), time * speed.y - ahead.y)
    };
    Some(SweepHit { fraction: time, slop_fraction, priority, normal, depth, began_inside: false })
}

#[inline(never)]
fn sweep_others(moving: &Convex, delta: DVec2, other: &Convex, slop: f64) -> Option<SweepHit> {
    let radius = moving.radius() + other.radius();
    // A rounding finer than the slop could never be entered deeply enough to count.
    let usable_radius = max(radius, THINNEST_SLOPS * slop);
    if let (&Convex::Ball { center: from, .. }, &Convex::Ball { center, .. }) = (moving, other) {
        let start = separation(&Convex::point(from), &Convex::point(center));
        let entry = |radius| ball_entry(center - from, radius, delta);
        return sweep_rounded((start, false), entry, (other, usable_radius), delta, slop);
    }
    if let (Some(mine), Some(theirs), true) = (moving.box_core(), other.box_core(), radius > 0.0) {
        let difference = BoxDifference::new(&mine, &theirs);
        let entry = |radius| difference.entry(delta, radius);
        return sweep_rounded(difference.separation(), entry, (other, usable_radius), delta, slop);
    }
    sweep_hulls(moving, delta, other, [radius, usable_radius], slop)
}

#[inline(never)]
fn sweep_hulls(
    moving: &Convex,
    delta: DVec2,
    other: &Convex,
    [radius, usable_radius]: [f64; 2],
    slop: f64,
) -> Option<SweepHit> {
    let mut faces = Faces::NONE;
    if faces.find(moving, other) {
        if radius == 0.0 {
            return sweep_planes(faces.planes(), delta, slop);
        }
        if let Some(start) = faces.separation() {
            let entry = |radius| {
                faces.entry(delta, radius).or_else(|| Difference::new(moving, other).entry(delta, radius))
            };
            return sweep_rounded((start, true), entry, (other, usable_radius), delta, slop);
        }
    }
    let difference = Difference::new(moving, other);
    if radius == 0.0 && difference.has_area() {
        sweep_planes(&difference.planes().collect::<ArrayVec<_, { 2 * MAX_CORNERS }>>(), delta, slop)
    } else {
        let entry = |radius| difference.entry(delta, radius);
        sweep_rounded(difference.separation(), entry, (other, usable_radius), delta, slop)
    }
}

/// A hit must head into every face that is within the slop of where it enters.
fn sweep_planes(planes: &[Plane], delta: DVec2, slop: f64) -> Option<SweepHit> {
    // Most neighbours are beyond a face that the move never reaches, or never goes into.
    let least = PARALLEL * delta.max_norm();
    let parts = |plane: &Plane| {
        let closing = -delta.dot(plane.normal);
        (plane.distance > closing) & (closing > least) | (closing <= 0.0) & (plane.distance >= -slop)
    };
    if planes.iter().fold(false, |any, plane| any | parts(plane)) {
        return None;
    }
    let planes = planes.iter().copied();
    let mut time = 0.0;
    let mut last: Option<(f64, Plane)> = None;

    let closing = |plane: &Plane| -delta.dot(plane.normal);
    let ahead = planes.clone().filter(|plane| heads_into(delta, plane.normal));
    for plane in ahead.clone() {
        time = max(time, plane.distance / closing(&plane));
        let slop_fraction = (plane.distance + slop) / closing(&plane);
        if last.is_none_or(|(latest, _)| slop_fraction > latest) {
            last = Some((slop_fraction, plane));
        }
    }
    let distance_then = |plane: &Plane| plane.distance + time * delta.dot(plane.normal);
    if time > 1.0
        || planes.clone().any(|plane| !heads_into(delta, plane.normal) && distance_then(&plane) >= -slop)
    {
        return None;
    }
    let (slop_fraction, plane) = last?;
    if slop_fraction < 0.0 {
        let way_out = planes.reduce(|a, b| if b.distance > a.distance { b } else { a })?.normal;
        return heads_into(delta, way_out).then(|| SweepHit::from_inside(way_out));
    }
    // At a corner, any face within the slop could be the one. The moving shape's own would wedge a
    // point in a seam, and of the other's, the one that is met most squarely may be hidden in it.
    let faces = ahead.filter(|face| face.of_other);
    let in_reach = faces.clone().filter(|face| distance_then(face) >= -slop);
    let plane = in_reach.reduce(|a, b| if closing(&b) < closing(&a) { b } else { a }).unwrap_or(plane);
    let beside = faces.filter(|face| face.normal != plane.normal);
    let clear_of_corner =
        beside.fold(0.0, |latest, face| max(latest, (face.distance + slop) / closing(&face)));
    let priority = priority(time, slop_fraction, clear_of_corner);
    let (normal, depth) = (plane.normal, -distance_then(&plane));
    Some(SweepHit { fraction: time, slop_fraction, priority, normal, depth, began_inside: false })
}

/// Casts against the true surface for `fraction`, and against one a slop smaller for `slop_fraction`.
#[inline(always)]
fn sweep_rounded(
    (start, on_face): (Separation, bool),
    entry: impl Fn(f64) -> Option<Entry>,
    (other, radius): (&Convex, f64),
    delta: DVec2,
    slop: f64,
) -> Option<SweepHit> {
    let gap = start.distance - radius;
    // Distance is convex along a line, so this alone rules out most neighbours.
    if !heads_into(delta, start.normal) || gap + delta.dot(start.normal) > slop {
        return None;
    }
    if gap < -slop {
        return Some(SweepHit::from_inside(start.normal));
    }
    let at_start =
        Entry { time: 0.0, normal: start.normal, face_distance: on_face.then_some(start.distance) };
    let outer = if gap <= TIE * slop { at_start } else { entry(radius).filter(|outer| outer.time <= 1.0)? };
    let inner = entry(max(radius - slop * (1.0 + ROUNDING), 0.0));
    let face = [inner, Some(outer)]
        .into_iter()
        .flatten()
        .find_map(|entry| Some((entry.normal, entry.face_distance?)));
    let time = outer.time;
    let (slop_fraction, normal, depth, through_face) = match face {
        // The other's face may go on in a neighbour, and so get deeper than the slop. The moving shape's own cannot.
        Some((normal, distance))
            if heads_into(delta, normal) && (inner.is_some() || has_face(other, normal)) =>
        {
            let closing = -delta.dot(normal);
            let slop_fraction = inner.map_or((distance - radius + slop) / closing, |inner| inner.time);
            (slop_fraction, normal, radius - distance + time * closing, outer.face_distance.is_some())
        }
        _ => (inner?.time, outer.normal, max(-gap, 0.0), false),
    };
    let priority = if through_face { priority(time, slop_fraction, 0.0) } else { slop_fraction };
    Some(SweepHit { fraction: time, slop_fraction, priority, normal, depth, began_inside: false })
}

#[cold]
fn has_face(shape: &Convex, normal: DVec2) -> bool {
    let core = shape.core();
    let mut edges = (0..core.len()).map(|corner| core[(corner + 1) % core.len()] - core[corner]);
    edges.any(|edge| edge.dot(normal).abs() < FLAT * edge.length())
}
