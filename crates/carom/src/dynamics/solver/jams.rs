//! Solving for the moves that part an island's bodies, and telling when there are none.
//!
//! In a jam the moves would have to be out of all proportion to the overlaps. By Farkas' lemma, the impulses give a
//! least size for them long before they converge.

use super::body::SolverBody;
use super::conjugate_gradient::{BUDGET, ConjugateGradient, Row};
use crate::geometry::tolerance::LEAST_PROGRESS;
use crate::geometry::{Convex, DVec2, dvec2};
use crate::util::{max, min, sqrt};

/// Moves of this many times the size that an open heap needs are impossible.
const JAMMED: f64 = 8.0;
/// A wide island would take too many passes to show that. One that fills its room shows this much in a few for each
/// body across it.
const OVERFULL: f64 = 1.0;
const PASSES_ACROSS: f64 = 4.0;
/// The share of a plane that equal balls can cover.
const FULLEST: f64 = 0.907;

/// What sets how long an island's solve may take.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plight {
    Ordinary,
    /// A wide pile that a crash has only dented. It is in no hurry, and would not converge in one step anyway.
    Dented,
    /// A wide island that has reached a wall on every side.
    Confined,
}

/// The sum of what the rows must gain, and the most that one must.
pub(super) fn needs(island: &ConjugateGradient) -> (f64, f64) {
    let needs = island.rows.iter().map(|row| max(-row.slack.x, 0.0));
    needs.fold((0.0, 0.0), |(total, most), need| (total + need, max(most, need)))
}

/// Solves for the moves, unless it finds that there are none.
pub(super) fn is_jammed(island: &mut ConjugateGradient, tolerance: f64, plight: Plight) -> bool {
    let ((total, most), width) = (needs(island), sqrt(island.members.len() as f64));
    let (proportion, budget) = match plight {
        Plight::Ordinary => (JAMMED, BUDGET),
        Plight::Dented => (JAMMED, BUDGET / 4),
        Plight::Confined => (OVERFULL, max(BUDGET, (PASSES_ACROSS * width) as usize * island.rows.len())),
    };
    let farthest = proportion * min(total, 2.0 * most * width) * width;
    island.apply_impulses();
    island.solve(tolerance, budget, |island| {
        let work: f64 = island.rows.iter().map(|row| -row.impulse.x * row.slack.x).sum();
        work > farthest
            * sqrt(island.members.iter().map(|&member| island.motions[member].length_squared()).sum())
    })
}

/// Crates, and balls along a floor, form straight chains. Pushes along one would have to reach both its ends, and walls
/// may hold those. So bodies that are squarely in each other part on a slant, the way that they already lean.
pub(super) fn buckle(rows: &mut [Row], members: &[SolverBody]) {
    const SLANT: f64 = 0.5;
    for row in rows.iter_mut().filter(|row| row.slack.x < 0.0 && row.normal.x * row.normal.y == 0.0) {
        let ([a, b], aside) = (row.members.map(|member| members[member].position), row.normal.perp());
        let lean = if (a - b).precise().dot(aside) < 0.0 { -SLANT } else { SLANT };
        row.normal = (row.normal + aside * lean).normalize_or_zero();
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

/// Whether shapes take up so much of the box round them that, in a jumble, they could never lie apart there.
pub(super) fn is_full<'a>(shapes: impl Iterator<Item = Convex<'a>>) -> bool {
    let measured = shapes.map(|shape| (shape.area(), shape.bounds()));
    let all = measured.reduce(|(area, bounds), next| (area + next.0, bounds.union(&next.1)));
    all.is_some_and(|(area, bounds)| area > FULLEST * 4.0 * bounds.half().x * bounds.half().y)
}
