//! Overlap recovery: bodies that are inside each other are moved apart at a calm pace, and gain no velocity.
//!
//! Where the shortest way out is blocked they go sideways, and where that is blocked too they are crushed.

use alloc::vec::Vec;

use wide::{CmpLt, f32x4};

use super::body::SolverBody;
use super::conjugate_gradient::{ConjugateGradient, Row};
use super::contact_batch::ContactBatch;
use super::jams::{Plight, buckle, is_confined, is_full, is_jammed, needs};
use super::lanes::LANES;
use super::stiff_islands::StiffIslands;
use super::swelling::{Swelling, WIDE, is_large_heap};
use crate::body::{Flags, MovingBodies, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{QueryFilter, one_way};
use crate::context::StepContext;
use crate::dynamics::ccd::time_of_impact::inner_radius;
use crate::geometry::separation::separation;
use crate::geometry::tolerance::{
    BURIED_SHARE, CONTACT_MARGIN, CONTACT_SLOPS, CORE_SHARE, CREEPING_SPEED, DEEP_OVERLAP, MOST_LEEWAY,
    NUDGING_SHARE, RECOVERY_RATE, RECOVERY_SPEED, SLEEP_DELAY, SLOP, STILL_SPEED,
};
use crate::geometry::{DVec2, dvec2};
use crate::util::{max, min, set_bits, sqrt};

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
    /// The contacts with movers that are advancing on their members, in order.
    pub presses: Vec<(usize, Slot)>,
    /// How far bodies are to be moved.
    pub corrections: Vec<(u32, DVec2)>,
    swelling: Swelling,
    /// Each body that has no room, and what squeezes it.
    pub crushed: Vec<(Slot, Slot)>,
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
        push_speed: f32,
    ) {
        let (pixel, dynamic) = (ctx.config.pixel as f32, &ctx.bodies.dynamic);
        let shallow = DEEP_OVERLAP * pixel;
        // Among the thousands of pairs in a wide pile, some are slow by chance.
        let drift = CREEPING_SPEED * ctx.config.pixel / if islands.is_wide { 16.0 } else { 1.0 };
        self.errors.clear();
        self.deep.retain(|&contact| {
            let (batch, lane) = (&mut batches[contact / LANES], contact % LANES);
            let (pair, depth) =
                ([batch.a[lane], batch.b[lane]].map(|member| &members[member as usize]), -batch.gap[lane]);
            let data = &dynamic[pair[0].index];
            if f64::from(depth) <= CONTACT_SLOPS * ctx.config.slop(&data.bounds()) {
                return false;
            }
            if pair[0].position == pair[1].position {
                batch.set_normal(lane, scattering_normal(dynamic, pair.map(|member| member.index), pixel));
            }
            let speed = max(RECOVERY_SPEED * pixel, RECOVERY_RATE * depth) + push_speed;
            batch.gap[lane] = -min(depth, speed * ctx.dt as f32);
            // However large its island is, it may not stay like this.
            let stuck =
                is_stuck(ctx, pair.map(|member| member.index), depth, batch.normal_impulse[lane], drift);
            self.errors.push((batch.a[lane], if stuck { f32::INFINITY } else { depth / shallow }));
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
                self.correct_island(ctx, batches, (members, member_of), exact);
            });
        }
    }

    fn crush(&mut self, [a, b]: [Slot; 2], mover: Option<Slot>) {
        self.crushed.extend([(a, mover.unwrap_or(b)), (b, mover.unwrap_or(a))]);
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

    fn correct_island(
        &mut self,
        ctx: &StepContext,
        batches: &mut [ContactBatch],
        (members, member_of): (&mut [SolverBody], &[u32]),
        exact: &mut ConjugateGradient,
    ) {
        let (slop, stride) = (SLOP * ctx.config.pixel, f64::from(RECOVERY_SPEED) * ctx.config.pixel * ctx.dt);
        let slot = |member: usize| Slot::dynamic(members[member].index);
        let (dynamic, index) = (&ctx.bodies.dynamic, |member: usize| members[member].index);
        let buried = deep_rows(exact).filter(|row| is_buried(dynamic, row.members.map(index))).count();
        let (is_wide, is_heap) = (exact.members.len() >= WIDE, is_large_heap(exact.members.len(), buried));
        let is_tangled = is_wide && is_large_heap(exact.members.len(), deep_rows(exact).count());
        let plight = match is_wide {
            true if is_confined(exact, members, MOST_LEEWAY * ctx.config.pixel) => Plight::Confined,
            true if buried == 0 => Plight::Dented,
            _ => Plight::Ordinary,
        };
        let shapes = exact.members.iter().map(|&member| dynamic.shape(index(member)));
        let (is_full, mut turns) = (is_tangled && plight == Plight::Confined && is_full(shapes), 0);
        if is_tangled {
            buckle(&mut exact.rows, members);
        }
        while is_full || is_jammed(exact, slop, plight) {
            let press = |row: &Row| self.presses.binary_search_by_key(&row.contact, |press| press.0).ok();
            let bearing = || exact.rows.iter().filter(|row| row.impulse.x > 0.0);
            let mover = bearing().find_map(press).map(|found| self.presses[found].1);
            if is_full || turns == TURNS || mover.is_some() {
                for row in deep_rows(exact) {
                    batches[row.contact / LANES].gap[row.contact % LANES] = 0.0;
                    self.crush(row.members.map(slot), mover);
                }
                return exact.scale_motions(0.0);
            }
            // They spread along the wall that bears the most, in the order in which they lie.
            let load = |row: &Row| (row.members[1] == 0, row.impulse.x);
            let wall = bearing().reduce(|a, b| if load(b) > load(a) { b } else { a });
            let along = wall.map_or(DVec2::ZERO, |wall| wall.normal.perp());
            for row in &mut exact.rows {
                let deep = row.slack.x < 0.0;
                // A slanted contact can contradict that order. At the last try, it gives way.
                if deep || (turns == TURNS - 1 && row.members[1] != 0 && row.impulse.x > 0.0) {
                    let [a, b] = row.members.map(|member| members[member].position.precise().dot(along));
                    row.normal = if a > b { along } else { -along };
                    row.slack.x = if deep { min(row.slack.x, -stride) } else { row.slack.x };
                }
                row.impulse = DVec2::ZERO;
            }
            turns += 1;
        }
        let (most, width) = (needs(exact).1, sqrt(exact.members.len() as f64));
        // A heap spreads faster than a pair parts: a large one in proportion to its width, so as to take no longer, and
        // one of many thousands faster yet, since its last overlaps take longer to find.
        let largest =
            exact.members.iter().fold(slop, |largest, &member| max(largest, exact.motions[member].length()));
        let longest = most * max(2.0 * sqrt(width), max(0.6, width / 120.0) * width);
        let mut share = min(longest / largest, 1.0);
        // Where some are buried already, there is no order to keep.
        if buried == 0 {
            let moved = exact.members.iter().filter(|&&member| {
                exact.motions[member].length() * share > CONTACT_MARGIN * ctx.config.pixel
            });
            let motion_of = |body: u32| exact.motions[member_of[body as usize] as usize];
            share =
                moved.fold(share, |share, &member| min(share, free_share(ctx, index(member), &motion_of)));
        }
        // What has been crushed stays so while it is only squirming sideways.
        let was_crushed =
            |row: &&Row| turns > 0 && dynamic[index(row.members[0])].flags.contains(Flags::CRUSHED);
        deep_rows(exact).filter(was_crushed).for_each(|row| self.crush(row.members.map(slot), None));
        exact.scale_motions(share);
        let presses = |row: &Row| batches[row.contact / LANES].presses(row.contact % LANES);
        if is_heap || (is_tangled && !exact.rows.iter().any(presses)) {
            self.swelling.swell(ctx, (exact, members), longest, &mut self.corrections);
            exact.members.iter().for_each(|&member| members[member].heaped |= is_heap);
        }
        for row in &exact.rows {
            let (batch, lane) = (&mut batches[row.contact / LANES], row.contact % LANES);
            let (opened, deep) = (row.parting(&exact.motions).x, row.slack.x < 0.0);
            batch.gap[lane] = if deep { 0.0 } else { batch.gap[lane] + opened as f32 };
            // Its old impulse would hold it shut. But a wide pile that lost its impulses would sink again at once.
            if (opened > slop && !deep && (is_heap || !is_wide)) || row.normal != batch.normal(lane).precise()
            {
                (batch.normal_impulse[lane], batch.tangent_impulse[lane]) = (0.0, 0.0);
                batch.set_normal(lane, row.normal);
            }
        }
        let moved = exact.members.iter().map(|&member| (members[member].index, exact.motions[member]));
        self.corrections.extend(moved.filter(|moved| moved.1 != DVec2::ZERO));
    }
}

/// Whether nothing but recovery is going to part two bodies that are `depth` inside each other, and press with `impulse`.
/// A speed of up to `drift` is as good as none.
fn is_stuck(ctx: &StepContext, pair: [u32; 2], depth: f32, impulse: f32, drift: f64) -> bool {
    let (dynamic, pixel) = (&ctx.bodies.dynamic, ctx.config.pixel);
    let [a, b] = dynamic.pair(pair);
    let closing = (a.velocity - b.velocity).precise().max_norm();
    let is_adrift = || closing + f64::from(impulse * (1.0 / a.mass)) <= drift;
    let is_wedged = || {
        closing <= STILL_SPEED * pixel
            && f64::from(depth)
                > NUDGING_SHARE * (inner_radius(dynamic, pair[0]) + inner_radius(dynamic, pair[1]))
    };
    a.still_time >= SLEEP_DELAY || if a.support == [0; 2] { is_adrift() } else { is_wedged() }
}

fn deep_rows(exact: &ConjugateGradient) -> impl Iterator<Item = &Row> {
    exact.rows.iter().filter(|row| row.slack.x < 0.0)
}

/// The share of its correction that drives a body into the core of no other, with or without a contact.
fn free_share(ctx: &StepContext, body: u32, motion_of: &dyn Fn(u32) -> DVec2) -> f64 {
    let (dynamic, mut share) = (&ctx.bodies.dynamic, 1.0);
    let (data, motion, margin) = (&dynamic[body], motion_of(body), CONTACT_MARGIN * ctx.config.pixel);
    // Of two that close, the one that goes farther finds the other.
    let region = Query::Region(data.bounds().expanded(2.0 * motion.max_norm()));
    let filter = QueryFilter::met_by(Slot::dynamic(body), data, Partitions::DYNAMIC);
    ctx.view().query_bodies(&region, &filter, |other, _, _| {
        let pair = [body, other.index() as u32];
        let (apart, [a, b]) = (dynamic.separation(pair), dynamic.pair(pair));
        let closing = (motion_of(pair[1]) - motion).dot(apart.normal);
        if closing > margin && !one_way::passes_through(ctx.config, a, b, &apart) {
            let radii = inner_radius(dynamic, pair[0]) + inner_radius(dynamic, pair[1]);
            share = min(share, (max(apart.distance, 0.0) + max(NUDGING_SHARE * radii, margin)) / closing);
        }
    });
    share
}

fn is_buried(dynamic: &MovingBodies, pair: [u32; 2]) -> bool {
    let radii = inner_radius(dynamic, pair[0]) + inner_radius(dynamic, pair[1]);
    -dynamic.separation(pair).distance > BURIED_SHARE * CORE_SHARE * radii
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
