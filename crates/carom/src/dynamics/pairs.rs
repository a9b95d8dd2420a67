//! The step's broad phase: which dynamic bodies may meet, and in what way.

use alloc::vec::Vec;

use super::ccd::leg::Leg;
use super::ccd::time_of_impact::predict;
use super::ccd::toi_queue::ToiEvent;
use super::progress::SPARE;
use super::swept_bounds::{SweptBounds, sweep};
use crate::body::{BodyData, Slot, Surroundings, material};
use crate::broad_phase::{PairFinder, Shortlist};
use crate::collision::should_collide;
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::tolerance::{CONTACT_MARGIN, LINGERING};
use crate::util::{max, min, parallel};

/// Pairs come in order of place, so neighbours in the list share bodies. Dealing them out from this many parts of it at
/// once fills the solver's batches, and lets the processor overlap one batch with the next.
const STREAMS: usize = 16;

#[derive(Default)]
pub(crate) struct Pairs {
    finder: PairFinder,
    swept_bounds: Vec<SweptBounds>,
    inert: Vec<u8>,
    pub batches: Vec<PairBatch>,
    /// Those of all the batches, in one list, and then as they are dealt.
    joined: Vec<[u32; 2]>,
    pub resting: Vec<[u32; 2]>,
}

/// A batch of pairs, each with its lower slot first.
#[derive(Default)]
pub(crate) struct PairBatch {
    /// Pairs that would bounce if they met, or that are far apart.
    pub bouncing: Vec<[u32; 2]>,
    /// Those of them that do, as things stand.
    pub impacts: Vec<ToiEvent>,
    /// Pairs that may press on each other.
    resting: Vec<[u32; 2]>,
    /// The paired bodies that a wall may turn.
    walled: Vec<u32>,
}

impl Pairs {
    /// Pairs the bodies whose moves come near, and sorts the pairs by how they may meet.
    pub fn find(&mut self, ctx: &mut StepContext, obstacles: &Shortlist) {
        let Self { finder, swept_bounds, inert, batches, joined, resting } = self;
        inert.resize(ctx.bodies.dynamic.store.len(), 0);
        let stretched = sweep(ctx, obstacles, swept_bounds, inert);
        let (ctx, dynamic) = (&*ctx, &ctx.bodies.dynamic);
        let plain = if stretched || !ctx.config.ignored.pairs().is_empty() { 0 } else { u8::MAX };
        // The first list is only lent, so that one thread holds the boxes once.
        finder.items = core::mem::take(&mut swept_bounds[0].boxes);
        swept_bounds[1..].iter_mut().for_each(|swept| finder.items.append(&mut swept.boxes));
        let found = dynamic.find_pairs(finder, ctx.config.length_unit);
        batches.resize_with(found.len(), PairBatch::default);
        parallel::for_each(batches, |place, batch| {
            batch.clear();
            let is_inert = |[a, b]: [u32; 2]| inert[a as usize] & inert[b as usize] & plain != 0;
            let in_order = |&[a, b]: &[u32; 2]| [a.min(b), a.max(b)];
            for pairs in found[place].chunks(32) {
                if pairs.iter().all(|&pair| is_inert(pair)) {
                    batch.resting.extend(pairs.iter().map(in_order));
                    continue;
                }
                let bodies = pairs.as_flattened().iter();
                core::hint::black_box(bodies.fold(0, |all, &body| all ^ dynamic[body].read_ahead()));
                for pair in pairs.iter().map(in_order) {
                    if is_inert(pair) { batch.resting.push(pair) } else { batch.add(ctx, pair, stretched) }
                }
            }
        });
        swept_bounds[0].boxes = core::mem::take(&mut finder.items);
        joined.clear();
        batches.iter().for_each(|batch| joined.extend_from_slice(&batch.resting));
        resting.clear();
        let stream = joined.len().div_ceil(STREAMS);
        (0..stream).for_each(|first| resting.extend(joined[first..].iter().step_by(stream)));
    }

    /// Whether every overlap has been seen.
    pub fn are_complete(&self) -> bool {
        !self.finder.found_crowd()
    }

    pub fn fast(&self) -> impl Iterator<Item = u32> {
        self.swept_bounds.iter().flat_map(|swept| swept.fast.iter().map(|fast| fast.1))
    }

    pub fn walled(&self) -> impl Iterator<Item = u32> {
        self.batches.iter().flat_map(|batch| batch.walled.iter().copied())
    }

    pub fn has_bullet(&self) -> bool {
        self.swept_bounds.iter().any(|swept| swept.has_bullet)
    }

    pub fn usual_travel(&self) -> f64 {
        self.swept_bounds.iter().flat_map(|swept| swept.usual_travel.to_array()).fold(0.0, max).into()
    }
}

impl PairBatch {
    fn clear(&mut self) {
        self.bouncing.clear();
        self.impacts.clear();
        // Their number swings more than that of the pairs, and each new high would allocate.
        self.impacts.reserve(self.bouncing.capacity() / 2);
        self.resting.clear();
        self.resting.reserve(SPARE);
        self.walled.clear();
        self.walled.reserve(SPARE);
    }

    #[inline(always)]
    fn add(&mut self, ctx: &StepContext, pair: [u32; 2], stretched: bool) {
        let ([a, b], config) = (ctx.bodies.dynamic.pair(pair), ctx.config);
        if !should_collide(config, (Slot::dynamic(pair[0]), a), (Slot::dynamic(pair[1]), b)) {
            return;
        }
        if (a.surroundings == Surroundings::Walls) | (b.surroundings == Surroundings::Walls) {
            self.walled.extend(
                pair.into_iter().filter(|&body| ctx.bodies.dynamic[body].surroundings == Surroundings::Walls),
            );
        }
        let restitution = material::restitution(a, b);
        let overlap = a.half + b.half - (a.position - b.position).abs();
        // From afar, the solver could not tell where they will meet.
        let is_near =
            !stretched || -min(overlap.x, overlap.y) <= max(a.usual_reach(config), b.usual_reach(config));
        if is_near && (restitution == 0.0 || (restitution < 1.0 && is_pressed(ctx, pair))) {
            return self.resting.push(pair);
        }
        let leg = |data: &BodyData| Leg::free(data, config, 0.0, ctx.dt as f32);
        let impact = predict((config, &ctx.bodies.dynamic, ctx.dt), pair, [leg(a), leg(b)], true, false);
        let is_pulled = |data: &BodyData| {
            data.surroundings != Surroundings::Adrift && data.acceleration(config) != DVec2::ZERO
        };
        let pulled = is_pulled(a) || is_pulled(b);
        if is_near && pulled && !impact.is_some_and(|impact| impact.bounces) {
            return self.resting.push(pair);
        }
        self.bouncing.push(pair);
        self.impacts.extend(impact.map(|impact| ToiEvent::new(impact, pair, [0; 2])));
        // With nothing to press them together, they need the solver only to get out of each other.
        let parting = (a.velocity - b.velocity).abs();
        let parting = max(parting.x, parting.y) * LINGERING - (CONTACT_MARGIN * config.pixel) as f32;
        if !pulled && parting < min(overlap.x, overlap.y) && lingers(ctx, pair, parting) {
            self.resting.push(pair);
        }
    }
}

#[inline(never)]
fn is_pressed(ctx: &StepContext, pair: [u32; 2]) -> bool {
    let [a, b] = ctx.bodies.dynamic.pair(pair);
    let near = a.bounds().touches(&b.bounds());
    let depth = if near { -ctx.bodies.dynamic.separation(pair).distance } else { 0.0 };
    material::restitution_at(a, b, depth, ctx.config) == 0.0
}

#[inline(never)]
fn lingers(ctx: &StepContext, pair: [u32; 2], parting: f32) -> bool {
    ctx.bodies.dynamic.separation(pair).distance < f64::from(-parting)
}
