//! A heap swells as a whole, to make room for its members to part.
//!
//! Pushes between neighbours reach the rim of a large heap only slowly. Scaling all places about one point reaches
//! it at once, and brings no two convex bodies nearer.

use super::body::SolverBody;
use super::conjugate_gradient::ConjugateGradient;
use crate::body::{Partitions, Slot};
use crate::context::StepContext;
use crate::geometry::{DVec2, dvec2};
use crate::util::{max, min, sqrt};

/// Pushes alone part fewer members than this.
pub(super) const LEAST_MEMBERS: usize = 32;
/// Bodies that lie at random need more room than their overlaps show.
const EAGERNESS: f64 = 8.0;

/// Adds to an island's motions the swelling that best fits what its contacts must gain. None goes beyond `longest`.
pub(super) fn swell(ctx: &StepContext, island: &mut ConjugateGradient, bodies: &[SolverBody], longest: f64) {
    let ConjugateGradient { rows, members, motions, .. } = island;
    let (place, count) = (|member: usize| bodies[member].position.precise(), members.len() as f64);
    let (mut gain, mut spread) = (0.0, ctx.config.pixel * ctx.config.pixel);
    for row in rows.iter().filter(|row| row.members[1] != 0) {
        let distance = (place(row.members[0]) - place(row.members[1])).length();
        (gain, spread) = (gain + max(-row.slack.x, 0.0) * distance, spread + distance * distance);
    }
    let middle = members.iter().fold(DVec2::ZERO, |sum, &member| sum + place(member)) / count;
    // The rim of an even disc goes √2 times as far as the root mean square.
    let share_of = |motion: &dyn Fn(usize) -> DVec2| {
        let squares: f64 = members.iter().map(|&member| motion(member).length_squared()).sum();
        longest / max(sqrt(2.0 * squares / count), longest)
    };
    let growth = min(EAGERNESS * gain / spread, 1.0);
    let growth = growth * share_of(&|member| (place(member) - middle) * growth);
    let outward = |member: usize| (place(member) - middle) * growth;

    // It backs away from a wall, and does not swell between two.
    let (mut low, mut high) = (DVec2::ZERO, DVec2::ZERO);
    for &member in &*members {
        let caster = ctx.caster(Slot::dynamic(bodies[member].index), Partitions::IMMOVABLE);
        let motion = outward(member) + motions[member];
        if let Some(wall) = caster.cast(place(member), motion) {
            let back = wall.hit.normal * (motion.dot(wall.hit.normal) * (wall.hit.fraction - 1.0));
            (low, high) = (low.min(back), high.max(back));
        }
    }
    let [x, y] = [low.x * high.x, low.y * high.y].map(|product| f64::from(u8::from(product == 0.0)));
    let swelling = |member: usize| (outward(member) + low + high) * dvec2(x, y);
    let share = share_of(&swelling);
    for &member in &*members {
        motions[member] = (motions[member] + swelling(member) * share).clamp_length_max(longest);
    }
}
