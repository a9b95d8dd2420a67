//! A heap swells as a whole, to make room for its members to part.
//!
//! Pushes between neighbours reach the rim of a large heap only slowly. Scaling all places about one point reaches
//! it at once, and brings no two convex bodies nearer. So whatever lies in its way is scaled with it.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::body::SolverBody;
use super::conjugate_gradient::ConjugateGradient;
use crate::body::{Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{CastHit, QueryFilter};
use crate::context::StepContext;
use crate::geometry::tolerance::{CONTACT_MARGIN, SAME_WALL};
use crate::geometry::{DVec2, dvec2};
use crate::util::{BitSet, max, min, sort, sqrt};

/// Bodies that lie at random need more room than their overlaps show.
const EAGERNESS: f64 = 8.0;
/// A body with this many neighbours, or with more than this many bodies in its way, is deep in the heap. Looking round
/// each of those would be quadratic.
const HEMMED_IN: u8 = 6;
const MOST_IN_THE_WAY: usize = 32;

#[derive(Default)]
pub(super) struct Swelling {
    /// The heap's bodies, and then those in its way.
    bodies: Vec<u32>,
    /// All that have been part of a swelling in this step.
    swollen: BitSet,
}

impl Swelling {
    pub fn reset(&mut self) {
        self.swollen.clear();
    }

    /// Adds to an island's motions the swelling that best fits what its contacts must gain, and to `corrections` the
    /// moves of the bodies in its way. None goes beyond `longest`.
    pub fn swell(
        &mut self,
        ctx: &StepContext,
        (island, bodies): (&mut ConjugateGradient, &[SolverBody]),
        longest: f64,
        corrections: &mut Vec<(u32, DVec2)>,
    ) {
        let ConjugateGradient { rows, members, motions, .. } = island;
        self.bodies.clear();
        self.bodies.extend(members.iter().map(|&member| bodies[member].index));
        if self.bodies.iter().any(|&body| self.swollen.contains(body as usize)) {
            return;
        }
        self.swollen.extend(self.bodies.iter().map(|&body| body as usize));
        let place = |body: u32| ctx.bodies.dynamic[body].position.precise();
        let (mut gain, mut spread) = (0.0, ctx.config.pixel * ctx.config.pixel);
        for row in rows.iter().filter(|row| row.members[1] != 0) {
            let distance =
                (place(bodies[row.members[0]].index) - place(bodies[row.members[1]].index)).length();
            (gain, spread) = (gain + max(-row.slack.x, 0.0) * distance, spread + distance * distance);
        }
        let (heap, count) = (|| members.iter().map(|&member| bodies[member].index), members.len() as f64);
        let middle = heap().fold(DVec2::ZERO, |sum, body| sum + place(body)) / count;
        // The rim of an even disc goes √2 times as far as the root mean square.
        let share_of = |motion: &dyn Fn(u32) -> DVec2| {
            let squares: f64 = heap().map(|body| motion(body).length_squared()).sum();
            longest / max(sqrt(2.0 * squares / count), longest)
        };
        let growth = min(EAGERNESS * gain / spread, 1.0);
        let growth = growth * share_of(&|body| (place(body) - middle) * growth);
        let outward = |body: u32| ((place(body) - middle) * growth).clamp_length_max(longest);
        let is_inner =
            |place: usize| members.get(place).is_some_and(|&member| bodies[member].neighbours >= HEMMED_IN);
        self.add_those_in_the_way(ctx, &outward, &is_inner);

        // It backs away from walls, and between two it swells only along them.
        let pushes = || members.iter().map(|&member| motions[member]).chain(core::iter::repeat(DVec2::ZERO));
        let shift_for = |axes: DVec2| {
            let moves = self.bodies.iter().zip(pushes());
            shift_off_walls(ctx, moves.map(|(&body, push)| (body, (outward(body) + push) * axes)))
        };
        let mut choices = [dvec2(1.0, 1.0), dvec2(0.0, 1.0), dvec2(1.0, 0.0)].into_iter();
        let Some((axes, shift)) = choices.find_map(|axes| Some((axes, shift_for(axes)?))) else { return };
        let backed = |body: u32| outward(body) * axes + shift;
        let share = share_of(&backed);
        let swelling = |body: u32| (backed(body) * share).clamp_length_max(longest);
        if shift != DVec2::ZERO {
            self.add_those_in_the_way(ctx, &swelling, &is_inner);
        }
        for (&member, body) in members.iter().zip(heap()) {
            motions[member] = (motions[member] + swelling(body)).clamp_length_max(longest);
        }
        corrections.extend(self.bodies[members.len()..].iter().map(|&body| (body, swelling(body))));
    }

    fn add_those_in_the_way(
        &mut self,
        ctx: &StepContext,
        motion_of: &dyn Fn(u32) -> DVec2,
        is_inner: &dyn Fn(usize) -> bool,
    ) {
        let (dynamic, mut next) = (&ctx.bodies.dynamic, 0);
        while let Some(&body) = self.bodies.get(next) {
            next += 1;
            if is_inner(next - 1) {
                continue;
            }
            let (data, known, mut met) = (&dynamic[body], self.bodies.len(), 0);
            let way = Query::Region(data.bounds().swept(motion_of(body)));
            let filter = QueryFilter::met_by(Slot::dynamic(body), data, Partitions::DYNAMIC);
            ctx.view().query_bodies(&way, &filter, |other, store, limit| {
                let index = other.index();
                if way.reaches(&store[index].bounds()) {
                    met += 1;
                    self.bodies.extend((!self.swollen.contains(index)).then_some(index as u32));
                    *limit = if met > MOST_IN_THE_WAY { -1.0 } else { *limit };
                }
            });
            // A search that is cut short has found what the index happened to offer first.
            self.bodies.truncate(if met > MOST_IN_THE_WAY { known } else { usize::MAX });
            sort::ascending(&mut self.bodies[known..]);
            self.swollen.extend(self.bodies[known..].iter().map(|&body| body as usize));
        }
    }
}

/// What to add to all these moves so that none meets a wall, unless they meet walls on opposite sides.
fn shift_off_walls(ctx: &StepContext, moves: impl Iterator<Item = (u32, DVec2)>) -> Option<DVec2> {
    const PASSES: usize = 64;
    // Each normal, and how far the moves go beyond the walls that have it.
    let mut walls = ArrayVec::<(DVec2, f64), 16>::new();
    for (body, motion) in moves {
        let caster = ctx.caster(Slot::dynamic(body), Partitions::IMMOVABLE);
        let Some(CastHit { hit, .. }) = caster.cast(ctx.bodies.dynamic[body].position.precise(), motion)
        else {
            continue;
        };
        let beyond = motion.dot(hit.normal) * (hit.fraction - 1.0);
        match walls.iter_mut().find(|wall| wall.0.dot(hit.normal) > SAME_WALL) {
            Some(wall) => wall.1 = max(wall.1, beyond),
            None => walls.try_push((hit.normal, beyond)).ok()?,
        }
    }
    let shortfall = |shift: DVec2, &(normal, beyond): &(DVec2, f64)| max(beyond - shift.dot(normal), 0.0);
    let visits = walls.iter().cycle().take(PASSES * walls.len());
    let shift = visits.fold(DVec2::ZERO, |shift, wall| shift + wall.0 * shortfall(shift, wall));
    walls.iter().all(|wall| shortfall(shift, wall) <= CONTACT_MARGIN * ctx.config.pixel).then_some(shift)
}
