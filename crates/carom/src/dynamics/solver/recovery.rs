//! Overlap recovery: bodies that are inside each other are moved apart at a calm pace, and gain no velocity.
//!
//! Where the shortest way out is blocked they go sideways, and where that is blocked too they are crushed. So are
//! those that have not parted in a second, which go on trying.

use alloc::vec::Vec;

use wide::{CmpLt, f32x4};

use super::batched_gradient::BatchedIsland;
use super::body::SolverBody;
use super::conjugate_gradient::{BUDGET, ConjugateGradient, Row};
use super::contact_batch::ContactBatch;
use super::jams::{buckle, is_confined, is_jammed, turn_aside};
use super::lanes::LANES;
use super::pace::{free_share, longest_move, parting_speed};
use super::stiff_islands::StiffIslands;
use super::swelling::Swelling;
use super::tangle::{Tangle, deep_rows, is_buried};
use crate::body::{BodySet, Flags, MovingBodies, Slot};
use crate::context::StepContext;
use crate::dynamics::contact::overlap_ages::OverlapAges;
use crate::geometry::separation::separation;
use crate::geometry::tolerance::{
    CONFINED_TIME, CONTACT_MARGIN, CONTACT_SLOPS, CREEPING_SPEED, CRUSHING_TIME, DEEP_OVERLAP, MOST_LEEWAY,
    RECOVERY_SPEED, SLOP, STUBBORN_TIME,
};
use crate::geometry::{DVec2, dvec2};
use crate::util::{max, min, set_bits};

/// An island with this many tolerances of overlap for each member is a heap, and not just a hard-pressed pile.
const HEAP_ERROR: f32 = 1.0;
/// How many other ways out of a jam are tried.
const TURNS: usize = 2;

#[derive(Default)]
pub(crate) struct Recovery {
    /// The contacts of bodies that are in each other too deep to rest, in order.
    pub deep: Vec<usize>,
    /// A member of each, and its depth in tolerances.
    errors: Vec<(u32, f32)>,
    /// For how long each has lasted.
    ages: Vec<f32>,
    /// The contacts with movers that are advancing on their members, in order.
    pub presses: Vec<(usize, Slot)>,
    /// How far bodies are to be moved.
    pub corrections: Vec<(u32, DVec2)>,
    swelling: Swelling,
    batched: BatchedIsland,
    /// Each body that has no room, and what squeezes it.
    crushed: Vec<(Slot, Slot)>,
}

impl Recovery {
    pub fn reset(&mut self) {
        self.deep.clear();
        self.presses.clear();
        self.corrections.clear();
        self.swelling.reset();
        self.crushed.clear();
    }

    /// Notes the deep contacts of a batch that has just been measured.
    #[inline(always)]
    pub fn look_at(&mut self, index: usize, batch: &ContactBatch, pixel: f32) {
        let lanes =
            f32x4::from(batch.gap).cmp_lt(f32x4::splat(-DEEP_OVERLAP * pixel)).move_mask().cast_unsigned();
        set_bits(lanes).for_each(|lane| self.deep.push(index * LANES + lane));
    }

    /// Limits each deep contact's gap to what it should gain in this step, which keeps up with a mover that
    /// pushes at `push_speed`. Islands that need it are solved at once, and their gaps are then as corrected.
    pub fn plan(
        &mut self,
        ctx: &StepContext,
        (batches, members, member_of): (&mut [ContactBatch], &mut [SolverBody], &[u32]),
        (islands, exact): (&mut StiffIslands, &mut ConjugateGradient),
        overlaps: &mut OverlapAges,
        push_speed: f32,
    ) {
        let (pixel, dt, dynamic) = (ctx.config.pixel as f32, ctx.dt as f32, &ctx.bodies.dynamic);
        let shallow = DEEP_OVERLAP * pixel;
        // Among the thousands of pairs in a wide pile, some are slow by chance.
        let drift = CREEPING_SPEED as f32 * pixel / if islands.is_wide { 16.0 } else { 1.0 };
        self.errors.clear();
        self.ages.clear();
        self.deep.retain(|&contact| {
            let (batch, lane) = (&mut batches[contact / LANES], contact % LANES);
            let (pair, depth) =
                ([batch.a[lane], batch.b[lane]].map(|member| &members[member as usize]), -batch.gap[lane]);
            let bodies = pair.map(|member| member.index);
            let [a, b] = dynamic.pair(bodies);
            if f64::from(depth) <= CONTACT_SLOPS * ctx.config.slop(&a.bounds()) {
                return false;
            }
            if a.position == b.position {
                batch.set_normal(lane, scattering_normal(dynamic, bodies, pixel));
            }
            let speed = parting_speed([a, b], depth, pixel) + push_speed;
            batch.gap[lane] = -min(depth, speed * dt);
            let is_sunken = depth > CONTACT_MARGIN as f32 * pixel + push_speed * dt;
            let age = if is_sunken || a.still_time > 0.0 { overlaps.renew(bodies, dt) } else { 0.0 };
            let was_crushed = (a.flags | b.flags).contains(Flags::CRUSHED);
            if is_sunken && age + dt > if was_crushed { STUBBORN_TIME } else { CRUSHING_TIME } {
                crush(&mut self.crushed, bodies.map(Slot::dynamic), None);
            }
            // However large its island is, it may not stay like this.
            let stir =
                (a.velocity - b.velocity).precise().max_norm() as f32 + batch.normal_impulse[lane] / a.mass;
            let is_adrift = a.support == [0; 2] && stir <= drift;
            let is_stuck = is_adrift || age > STUBBORN_TIME;
            self.errors.push((batch.a[lane], if is_stuck { f32::INFINITY } else { depth / shallow }));
            self.ages.push(age);
            true
        });
        let noticed = if islands.is_wide { HEAP_ERROR * members.len() as f32 } else { 0.0 };
        if self.errors.iter().map(|error| error.1).sum::<f32>() > noticed {
            islands.find(batches, members.len());
            // Each island sees the corrections of those before it.
            exact.motions.clear();
            self.errors.iter().for_each(|&(member, error)| islands.add_error(member, error, HEAP_ERROR));
            islands.for_each_chosen(batches, |batches, contacts, _| {
                exact.load(contacts.map(|contact| self.row(batches, contact)), members.len());
                self.correct_island(ctx, batches, (members, member_of), exact, overlaps);
            });
        }
        overlaps.end_step();
    }

    /// The crushed, as the step leaves them. Two that a blow has flung apart since were not jammed after all.
    pub fn still_crushed(&mut self, dynamic: &MovingBodies) -> &[(Slot, Slot)] {
        self.crushed.retain(|&(body, by)| {
            by.set() != BodySet::Dynamic
                || dynamic.store[body.index()].flags.contains(Flags::CRUSHED)
                || dynamic.separation([body, by].map(|slot| slot.index() as u32)).distance < 0.0
        });
        &self.crushed
    }

    fn is_deep(&self, contact: usize) -> bool {
        self.deep.binary_search(&contact).is_ok()
    }

    /// A contact as a constraint on displacements, among bodies of one mass.
    fn row(&self, batches: &[ContactBatch], contact: usize) -> Row {
        let (mut row, gap) =
            (Row::new(batches, contact), f64::from(batches[contact / LANES].gap[contact % LANES]));
        row.inverse_masses = row.members.map(|member| f64::from(u8::from(member != 0)));
        row.slack = dvec2(if gap < 0.0 && !self.is_deep(contact) { 0.0 } else { gap }, 0.0);
        (row.friction, row.impulse) = (0.0, DVec2::ZERO);
        row
    }

    /// Solves for an island's moves. Returns how often it had to turn them aside, or nothing if it is crushed.
    fn find_moves(
        &mut self,
        ctx: &StepContext,
        members: &[SolverBody],
        exact: &mut ConjugateGradient,
        tangle: Tangle,
    ) -> Option<usize> {
        let (slop, stride) = (SLOP * ctx.config.pixel, f64::from(RECOVERY_SPEED) * ctx.config.pixel * ctx.dt);
        let (contacts, is_stubborn) = (exact.rows.len(), tangle.is_stubborn());
        // A wide pile that a crash has only dented is in no hurry, and would not converge in one step anyway.
        let budget = BUDGET / if tangle.is_wide() && tangle.buried == 0 && !is_stubborn { 8 } else { 2 };
        // A few overlaps are parted straight if they can be.
        if tangle.is_mesh() && is_stubborn && !tangle.has_many_deep() {
            self.batched.solve(exact, slop, budget, None);
            if exact.rows.iter().all(|row| row.parting(&exact.motions).x + row.slack.x >= -slop) {
                return Some(0);
            }
        }
        if tangle.is_mesh() && (is_stubborn || tangle.has_many_deep()) {
            buckle(&mut exact.rows, members, !tangle.is_heap());
        }
        // A mesh nearly always has a jammed chain somewhere, which gives way as the rest moves. But a mover does not wait.
        let press = |row: &Row| self.presses.binary_search_by_key(&row.contact, |press| press.0).ok();
        let hopeless = exact.rows.iter().find_map(press).and(Some(is_jammed as fn(&_) -> _));
        for turns in 0..=TURNS {
            exact.apply_impulses();
            let is_jammed = match tangle.is_mesh() {
                true => self.batched.solve(exact, slop, budget, hopeless),
                false => exact.solve(slop, BUDGET, is_jammed),
            };
            exact.rows.truncate(contacts);
            if !is_jammed {
                return Some(turns);
            }
            let mover = exact.rows.iter().filter(|row| row.impulse.x > 0.0).find_map(press);
            if turns == TURNS || mover.is_some() {
                let mover = mover.map(|found| self.presses[found].1);
                deep_rows(exact).for_each(|row| crush(&mut self.crushed, slots(row, members), mover));
                break;
            }
            turn_aside(&mut exact.rows, members, stride, turns + 1 == TURNS);
        }
        None
    }

    fn correct_island(
        &mut self,
        ctx: &StepContext,
        batches: &mut [ContactBatch],
        (members, member_of): (&mut [SolverBody], &[u32]),
        exact: &mut ConjugateGradient,
        overlaps: &mut OverlapAges,
    ) {
        let (dynamic, index) = (&ctx.bodies.dynamic, |member: usize| members[member].index);
        let age = |row: &Row| self.deep.binary_search(&row.contact).map_or(0.0, |found| self.ages[found]);
        let tangle = Tangle::of(exact, |row| is_buried(dynamic, row.members.map(index)), age);
        // In a room that is too small, pairs keep parting and others meet, so none need last its second.
        if tangle.is_mesh() && tangle.is_deep_throughout() {
            let age = overlaps.renew_heap(exact.members.iter().map(|&member| index(member)), ctx.dt as f32);
            let is_overdue = tangle.is_heap() && age + ctx.dt as f32 > CRUSHING_TIME;
            if is_overdue
                || (age > CONFINED_TIME && is_confined(exact, members, MOST_LEEWAY * ctx.config.pixel))
            {
                let pairs = exact.rows.iter().filter(|row| row.members[1] != 0);
                pairs.for_each(|row| crush(&mut self.crushed, slots(row, members), None));
            }
        }
        let Some(turns) = self.find_moves(ctx, members, exact, tangle) else {
            deep_rows(exact).for_each(|row| batches[row.contact / LANES].gap[row.contact % LANES] = 0.0);
            return exact.scale_motions(0.0);
        };
        let (slop, longest) = (SLOP * ctx.config.pixel, longest_move(exact, tangle));
        let largest =
            exact.members.iter().fold(slop, |largest, &member| max(largest, exact.motions[member].length()));
        let mut share = min(longest / largest, 1.0);
        // Where some are buried already, there is no order to keep.
        if tangle.buried == 0 {
            let moved = exact.members.iter().filter(|&&member| {
                exact.motions[member].length() * share > CONTACT_MARGIN * ctx.config.pixel
            });
            let motion_of = |body: u32| exact.motions[member_of[body as usize] as usize];
            share =
                moved.fold(share, |share, &member| min(share, free_share(ctx, index(member), &motion_of)));
        }
        // What has been crushed stays so while it is only squirming sideways.
        let was_crushed = |row: &Row| dynamic[index(row.members[0])].flags.contains(Flags::CRUSHED);
        for row in deep_rows(exact).filter(|row| turns > 0 && was_crushed(row)) {
            crush(&mut self.crushed, slots(row, members), None);
        }
        exact.scale_motions(share);
        let presses = |row: &Row| batches[row.contact / LANES].presses(row.contact % LANES);
        let (is_heap, is_wide) = (tangle.is_heap(), tangle.is_wide());
        if is_heap || (is_wide && tangle.has_many_deep() && !exact.rows.iter().any(presses)) {
            self.swelling.swell(ctx, (exact, members), longest, &mut self.corrections);
            exact.members.iter().for_each(|&member| members[member].heaped |= is_heap);
        }
        // A contact's old impulse would hold it shut. But a wide pile that lost many of them would sink again at once.
        let lets_go = is_heap || !is_wide || (tangle.is_stubborn() && !tangle.has_many_deep());
        for row in &exact.rows {
            let (batch, lane) = (&mut batches[row.contact / LANES], row.contact % LANES);
            let (opened, deep) = (row.parting(&exact.motions).x, row.slack.x < 0.0);
            batch.gap[lane] = if deep { 0.0 } else { batch.gap[lane] + opened as f32 };
            if (opened > slop && !deep && lets_go) || row.normal != batch.normal(lane).precise() {
                (batch.normal_impulse[lane], batch.tangent_impulse[lane]) = (0.0, 0.0);
                batch.set_normal(lane, row.normal);
            }
        }
        let moved = exact.members.iter().map(|&member| (members[member].index, exact.motions[member]));
        self.corrections.extend(moved.filter(|moved| moved.1 != DVec2::ZERO));
    }
}

fn slots(row: &Row, members: &[SolverBody]) -> [Slot; 2] {
    row.members.map(|member| Slot::dynamic(members[member].index))
}

/// Each is squeezed by the mover, or else by the other.
fn crush(crushed: &mut Vec<(Slot, Slot)>, [a, b]: [Slot; 2], mover: Option<Slot>) {
    crushed.extend([(a, mover.unwrap_or(b)), (b, mover.unwrap_or(a))]);
}

/// The way out for bodies with one centre. Each is taken to lie a hair off it, at a place of its own, so that
/// many of them spread in all directions.
fn scattering_normal(dynamic: &MovingBodies, pair: [u32; 2], pixel: f32) -> DVec2 {
    let [a, b] = pair.map(|index| {
        // Steps by the powers of the plastic number fill a square evenly.
        let [x, y] = [0xc13f_a9a9_u32, 0x91e1_0da5].map(|step| f64::from(index.wrapping_mul(step)));
        dynamic.shape(index).translated(dvec2(x, y) * (SLOP * f64::from(pixel) / f64::from(u32::MAX)))
    });
    separation(&a, &b).normal
}
