//! Telling when no moves would part an island's bodies, and trying other ways.
//!
//! In a jam the moves would have to be out of all proportion to the overlaps. By Farkas' lemma, the impulses give a
//! least size for them long before they converge.

use alloc::vec::Vec;

use super::body::SolverBody;
use super::conjugate_gradient::{ConjugateGradient, Row};
use crate::geometry::tolerance::LEAST_PROGRESS;
use crate::geometry::{DVec2, dvec2};
use crate::util::{max, min, sqrt};

/// Moves of this many times the size that an open heap needs are impossible.
const JAMMED: f64 = 8.0;

/// The sum of what the rows must gain, and the most that one must.
pub(super) fn needs(island: &ConjugateGradient) -> (f64, f64) {
    let needs = island.rows.iter().map(|row| max(-row.slack.x, 0.0));
    needs.fold((0.0, 0.0), |(total, most), need| (total + need, max(most, need)))
}

/// Whether the impulses so far show that no moves meet the rows.
pub(super) fn is_jammed(island: &ConjugateGradient) -> bool {
    let ((total, most), width) = (needs(island), sqrt(island.members.len() as f64));
    let work: f64 = island.rows.iter().map(|row| -row.impulse.x * row.slack.x).sum();
    let size = sqrt(island.members.iter().map(|&member| island.motions[member].length_squared()).sum());
    work > JAMMED * min(total, 2.0 * most * width) * width * size
}

/// Crates, and balls along a floor, form straight chains. Pushes along one would have to reach both its ends, and walls
/// may hold those. So bodies that are squarely in each other part on a slant, the way that they already lean.
///
/// A long move across that slant would take them deeper. With `guarded`, each gets a second row that forbids it.
pub(super) fn buckle(rows: &mut Vec<Row>, members: &[SolverBody], guarded: bool) {
    const SLANT: f64 = 0.125;
    for next in 0..rows.len() {
        let mut square = rows[next];
        if square.slack.x < 0.0 && square.normal.x * square.normal.y == 0.0 {
            let ([a, b], aside) =
                (square.members.map(|member| members[member].position), square.normal.perp());
            let lean = if (a - b).precise().dot(aside) < 0.0 { -SLANT } else { SLANT };
            rows[next].normal = (square.normal + aside * lean).normalize_or_zero();
            square.slack.x = 0.0;
            rows.extend(guarded.then_some(square));
        }
    }
}

/// Has jammed bodies spread along the wall that bears the most, in the order in which they lie, by at least `stride`.
/// A slanted contact can contradict that order. At the `last` try, it gives way.
pub(super) fn turn_aside(rows: &mut [Row], members: &[SolverBody], stride: f64, last: bool) {
    let load = |row: &Row| (row.members[1] == 0, row.impulse.x);
    let bearing = rows.iter().filter(|row| row.impulse.x > 0.0);
    let wall = bearing.reduce(|a, b| if load(b) > load(a) { b } else { a });
    let along = wall.map_or(DVec2::ZERO, |wall| wall.normal.perp());
    for row in rows {
        let deep = row.slack.x < 0.0;
        if deep || (last && row.members[1] != 0 && row.impulse.x > 0.0) {
            let [a, b] = row.members.map(|member| members[member].position.precise().dot(along));
            row.normal = if a > b { along } else { -along };
            row.slack.x = if deep { min(row.slack.x, -stride) } else { row.slack.x };
        }
        row.impulse = DVec2::ZERO;
    }
}

/// Whether the members that lie farthest each way have a wall beyond them, give or take `play`. One that has found a
/// way out has none.
pub(super) fn is_confined(island: &ConjugateGradient, members: &[SolverBody], play: f64) -> bool {
    [dvec2(1.0, 0.0), dvec2(-1.0, 0.0), dvec2(0.0, 1.0), dvec2(0.0, -1.0)].iter().all(|&way: &DVec2| {
        let reach = |member: usize| members[member].position.precise().dot(way);
        let farthest =
            island.members.iter().fold(f64::NEG_INFINITY, |most, &member| max(most, reach(member)));
        let mut walls =
            island.rows.iter().filter(|row| row.members[1] == 0 && -row.normal.dot(way) > LEAST_PROGRESS);
        walls.any(|wall| reach(wall.members[0]) + play >= farthest)
    })
}
