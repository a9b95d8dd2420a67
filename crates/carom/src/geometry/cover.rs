//! How much of a box a shape covers.

use arrayvec::ArrayVec;

use super::convex::{Aabb, Convex};
use super::dvec2::DVec2;
use super::polygon::MAX_CORNERS;
use super::separation::separation;
use crate::util::{clamp, min};

/// The share of `area`, which has some, that is inside `shape`. It is exact unless the shape is curved.
pub(crate) fn share(area: &Aabb, shape: &Convex) -> f64 {
    let (size, bounds) = (area.max - area.min, shape.bounds());
    let shared = (area.max.min(bounds.max) - area.min.max(bounds.min)).max(DVec2::ZERO);
    let in_bounds = shared.x * shared.y / (size.x * size.y);
    match shape {
        _ if in_bounds == 0.0 => 0.0,
        Convex::Box(_) => in_bounds,
        _ if shape.radius() == 0.0 => clipped_area(area, &shape.core()) / (size.x * size.y),
        _ => {
            // As if the nearest part of the curve were straight.
            let apart = separation(&Convex::point(area.center()), shape);
            min(in_bounds, clamp(0.5 - apart.distance / apart.normal.abs().dot(size), 0.0, 1.0))
        }
    }
}

/// Cuts the box by each edge of a convex ring in turn.
fn clipped_area(area: &Aabb, ring: &[DVec2]) -> f64 {
    type Corners = ArrayVec<DVec2, { 2 * MAX_CORNERS }>;
    let edges = |ring: &[DVec2], corner: usize| (ring[corner], ring[(corner + 1) % ring.len()]);
    if ring.len() < 3 {
        return 0.0;
    }
    let mut kept: Corners = Convex::Box(*area).core().into_iter().collect();
    for (from, to) in (0..ring.len()).map(|corner| edges(ring, corner)) {
        let (before, depth) = (kept.take(), |point: DVec2| (to - from).cross(point - from));
        for (a, b) in (0..before.len()).map(|corner| edges(&before, corner)) {
            let crossing = ((depth(a) < 0.0) != (depth(b) < 0.0))
                .then(|| a + (b - a) * (depth(a) / (depth(a) - depth(b))));
            (depth(a) >= 0.0)
                .then_some(a)
                .into_iter()
                .chain(crossing)
                .for_each(|point| _ = kept.try_push(point));
        }
    }
    let doubled =
        (0..kept.len()).map(|corner| edges(&kept, corner)).map(|(a, b)| (a - area.min).cross(b - area.min));
    0.5 * doubled.sum::<f64>()
}
