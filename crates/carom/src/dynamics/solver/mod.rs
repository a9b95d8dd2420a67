//! The contact solver, for bodies that press on each other: stacks, piles and crowds.
//!
//! The step is a leapfrog with a solve in each half. The first finds velocities that bring bodies
//! into contact but no farther, and moves them; the second stops those that now touch. Each solve is a few
//! passes over all contacts, or more in a deep pile, after which the islands that need more get a solve of their own.

mod batched_gradient;
pub(super) mod body;
mod conjugate_gradient;
pub(super) mod contact_batch;
mod deep_piles;
mod interior_point;
mod jams;
pub(super) mod lanes;
mod loading;
mod motion;
mod pace;
mod recovery;
mod shock_propagation;
mod skyline;
mod stiff_islands;
mod swelling;
mod tangle;

use alloc::vec::Vec;

use self::body::{SolverBody, SolverShape};
use self::conjugate_gradient::ConjugateGradient;
use self::contact_batch::{APART, ContactBatch, separate, solve_velocities};
use self::deep_piles::DeepPiles;
use self::lanes::LANES;
use self::recovery::Recovery;
use self::shock_propagation::ShockPropagation;
use self::stiff_islands::StiffIslands;
use super::contact::overlap_ages::OverlapAges;
use crate::body::Config;
use crate::context::StepContext;
use crate::geometry::tolerance::{
    CLINGING_GAP, CONTACT_MARGIN, CORE_SHARE, GROSS_SPEED_ERROR, MOST_LEEWAY, RECOVERY_SPEED, REFINED_SHARE,
    SLOP, SPEED_ERROR,
};
use crate::util::{for_each_matching, min, set_bits};
use crate::{Event, Vec2};

const FIRST_PASSES: usize = 3;
const SECOND_PASSES: usize = 2;

#[derive(Default)]
pub(crate) struct ContactSolver {
    /// Each slot's place among the members, or 0.
    pub member_of: Vec<u32>,
    pub members: Vec<SolverBody>,
    pub shapes: Vec<SolverShape>,
    pub velocities: Vec<Vec2>,
    pub batches: Vec<ContactBatch>,
    pairs: usize,
    /// The members in the last batch, and how full it is.
    open_members: [u32; 2 * LANES],
    lanes_used: usize,
    /// Contacts that are new and closing, with their speed, and their event if they are with a wall.
    pub arrivals: Vec<(usize, f32, Option<Event>)>,
    /// Contacts between bodies that bounce with nothing to press them together. These only get out of each other.
    pub loose: Vec<usize>,
    /// The members of pairs that may touch, but were given no contact.
    pub unconstrained: Vec<[usize; 2]>,
    pub recovery: Recovery,
    /// For continuous collision: pairs that the moves may drive into each other, and bodies that they take
    /// beyond the pair search.
    pub suspects: Vec<[u32; 2]>,
    pub strays: Vec<u32>,
    /// The longest move of a member that is not fast.
    pub usual_travel: f64,
    /// For each batch, a bit for each lane whose members met in the first half step.
    engaged_lanes: Vec<u32>,
    displacements: Vec<Vec2>,
    /// The velocities of a half step, before any contact acts.
    unhindered: Vec<Vec2>,
    shock: ShockPropagation,
    islands: StiffIslands,
    deep_piles: DeepPiles,
    exact: ConjugateGradient,
}

impl ContactSolver {
    pub fn reset(&mut self) {
        for member in self.members.drain(..).skip(1) {
            self.member_of[member.index as usize] = 0;
        }
        self.shapes.clear();
        self.velocities.clear();
        self.batches.clear();
        self.lanes_used = LANES;
        self.loose.clear();
        self.unconstrained.clear();
        self.suspects.clear();
        self.strays.clear();
        self.recovery.reset();
    }

    /// Finds the members' velocities and displacements. Movers have pushed bodies at up to `push_speed`.
    pub fn solve(&mut self, ctx: &mut StepContext, overlaps: &mut OverlapAges, push_speed: f32) {
        let (pixel, down) = (ctx.config.pixel, ctx.config.gravity.normalize_or_zero());
        self.usual_travel = MOST_LEEWAY * pixel;
        if self.batches.is_empty() {
            return overlaps.clear();
        }
        debug_assert!(self.batches.iter().all(ContactBatch::has_distinct_members), "lanes share a body");
        let Self { recovery, batches, members, member_of, islands, exact, .. } = self;
        islands.reset(batches, &self.shapes, self.pairs);
        recovery.plan(ctx, (batches, members, member_of), (islands, exact), overlaps, push_speed);
        self.apply_corrections(ctx);
        for batch in &mut self.batches {
            batch.prepare(ctx.dt as f32, (CLINGING_GAP * pixel) as f32, down);
        }
        self.shock.sort_supports(&self.batches, &self.members, ctx.config);
        self.half_step(FIRST_PASSES, ctx.config);
        self.plan_displacements(ctx);
        self.half_step(SECOND_PASSES, ctx.config);
        // Members that pressed on each other in either half are engaged.
        let members = &mut self.members[..];
        for (batch, earlier) in self.batches.iter().zip(&self.engaged_lanes) {
            let pressed = earlier | batch.pressed().move_mask().cast_unsigned();
            for lane in 0..LANES {
                let engaged = (pressed >> lane & 1 == 1) & (batch.b[lane] != 0);
                members[batch.a[lane] as usize].engaged |= engaged;
                members[batch.b[lane] as usize].engaged |= engaged;
            }
        }
        self.shock.assign_supports(&self.batches, members);
        self.find_strays(ctx);
    }

    /// Visits the pairs of dynamic bodies that ended the step in contact.
    pub fn for_each_touching(&self, config: &Config, mut visit: impl FnMut([u32; 2])) {
        let margin = CONTACT_MARGIN * config.pixel;
        let touches = |contact: usize| {
            let (batch, lane) = (&self.batches[contact / LANES], contact % LANES);
            (batch.b[lane] != 0) & (batch.touches(lane) | (f64::from(batch.gap[lane]) <= margin))
        };
        for_each_matching(self.batches.len() * LANES, touches, |contact| visit(self.bodies_of(contact)));
    }

    /// The bodies that began the step too deep in another to sleep.
    pub fn overlapping(&self) -> impl Iterator<Item = u32> {
        self.recovery.deep.iter().flat_map(|&contact| self.bodies_of(contact))
    }

    /// Those, and the bodies that have made room for them.
    pub fn displaced(&self) -> impl Iterator<Item = u32> {
        self.overlapping().chain(self.recovery.corrections.iter().map(|&(body, _)| body))
    }

    fn bodies_of(&self, contact: usize) -> [u32; 2] {
        let (batch, lane) = (&self.batches[contact / LANES], contact % LANES);
        [batch.a[lane], batch.b[lane]].map(|member| self.members[member as usize].index)
    }

    fn half_step(&mut self, passes: usize, config: &Config) {
        let Self { batches, velocities, unhindered, islands, shapes, exact, deep_piles, .. } = self;
        for &contact in &self.loose {
            batches[contact / LANES].speculative_speed[contact % LANES] = APART;
        }
        for (velocity, member) in velocities.iter_mut().zip(&self.members) {
            *velocity = *velocity * member.kept + member.kick;
        }
        unhindered.clone_from(velocities);
        let pixel = config.pixel as f32;
        let tolerance = SPEED_ERROR * pixel;
        let noticed = if islands.is_wide { GROSS_SPEED_ERROR * pixel } else { REFINED_SHARE * tolerance };
        // Judged before a deep pile's passes, which leave a chain's errors too smooth to be noticed.
        let unsettled = solve_velocities(batches, velocities, passes, noticed);
        if deep_piles.solve(batches, velocities, islands, config) {
            deep_piles.stop_rebounds((batches, velocities), (unhindered, shapes), islands, pixel);
        }
        if unsettled {
            islands.find(batches, velocities.len());
            for batch in &*batches {
                let lanes = batch.unsettled(batch.a.map(|member| tolerance * islands.allowance(member)));
                set_bits(lanes).for_each(|lane| islands.add_error(batch.a[lane % LANES], f32::INFINITY, 0.0));
            }
            islands.for_each_chosen(batches, |batches, contacts, allowance| {
                let start = (&unhindered[..], &shapes[..]);
                exact.refine(
                    batches,
                    contacts,
                    start,
                    velocities,
                    (REFINED_SHARE * tolerance * allowance).into(),
                );
            });
        }
        self.shock.propagate_velocities(batches, velocities);
    }

    /// Turns velocities into moves that end in no overlap, and readies the second solve.
    fn plan_displacements(&mut self, ctx: &StepContext) {
        let [slop, clinging, margin] =
            [SLOP, CLINGING_GAP, CONTACT_MARGIN].map(|length| (length * ctx.config.pixel) as f32);
        self.displacements.clear();
        self.displacements.push(Vec2::ZERO);
        for (member, velocity) in self.members.iter().zip(&mut self.velocities).skip(1) {
            *velocity = velocity.clamp_length_max(member.max_speed);
            self.displacements.push(*velocity * ctx.dt as f32);
        }
        separate(&mut self.batches, &mut self.displacements, slop, clinging);
        self.shock.propagate_displacements(&self.batches, &mut self.displacements);
        self.engaged_lanes.clear();
        let stride = RECOVERY_SPEED * (ctx.config.pixel * ctx.dt) as f32;
        for batch in &mut self.batches {
            let (met, gaps, sinking) = batch.close(&self.displacements, slop, clinging, margin);
            self.engaged_lanes.push(met);
            for lane in set_bits(sinking).map(|lane| lane % LANES) {
                let [a, b] = [batch.a[lane], batch.b[lane]].map(|member| member as usize);
                // A gap that recovery has limited hides how deep they are.
                let core =
                    CORE_SHARE as f32 * (self.shapes[a].inner_radius() + self.shapes[b].inner_radius());
                let heaped = self.members[a].heaped & self.members[b].heaped;
                if b != 0 && !heaped && -gaps[lane] > min(core, stride) {
                    self.suspects.push([self.members[a].index, self.members[b].index]);
                }
            }
        }
        for &[a, b] in &self.unconstrained {
            if (self.displacements[a] - self.displacements[b]).precise().max_norm() > margin.into() {
                self.suspects.push([self.members[a].index, self.members[b].index]);
            }
        }
    }
}
