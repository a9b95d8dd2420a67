//! The step's broad phase: which dynamic bodies may meet, and in what way.

use alloc::vec::Vec;

use super::ccd::time_of_impact::{ToiEvent, predict};
use super::progress::SPARE;
use crate::body::{ActiveBody, Flags, Slot, material};
use crate::broad_phase::PairFinder;
use crate::collision::should_collide;
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::tolerance::CONTACT_MARGIN;
use crate::util::{max, parallel};
use crate::{Rect, Vec2};

#[derive(Default)]
pub(crate) struct Pairs {
    finder: PairFinder,
    pub swept_bounds: Vec<SweptBounds>,
    pub batches: Vec<PairBatch>,
    /// Those of all the batches, in one list.
    pub resting: Vec<[u32; 2]>,
}

/// What a batch of bodies is about to do.
#[derive(Default)]
pub(crate) struct SweptBounds {
    boxes: Vec<(Rect, u32)>,
    /// Bodies that go farther than their boxes cover.
    pub fast: Vec<u32>,
    pub bullets: Vec<u32>,
    /// The farthest that any other body goes.
    pub usual_travel: f32,
}

/// A batch of pairs, each with its lower slot first.
#[derive(Default)]
pub(crate) struct PairBatch {
    /// Pairs that would bounce if they met.
    pub bouncing: Vec<[u32; 2]>,
    /// Those of them that do, as things stand.
    pub impacts: Vec<ToiEvent>,
    /// Pairs that may press on each other.
    pub resting: Vec<[u32; 2]>,
    /// Pairs that overlap, and that the solver will not see.
    pub overlapping: Vec<[u32; 2]>,
}

impl Pairs {
    /// Gives each body a box that covers its move, up to a limit that keeps the pairs few.
    pub fn sweep_bounds(&mut self, ctx: &mut StepContext, elapsed: &[f32]) {
        let StepContext { config, dt, .. } = *ctx;
        let margin = (0.5 * CONTACT_MARGIN * config.pixel) as f32;
        self.swept_bounds.iter_mut().for_each(SweptBounds::clear);
        ctx.bodies.dynamic.for_each_active(
            &mut self.swept_bounds,
            #[inline(always)]
            |ActiveBody { index, data, .. }, swept| {
                if data.is_sensor() {
                    return;
                }
                let mut travel = data.expected_travel(dt - f64::from(elapsed[index]), config).rounded();
                let (distance, reach) = (max(travel.x.abs(), travel.y.abs()), data.usual_reach(config));
                if distance > reach {
                    travel = if distance.is_finite() { travel * (reach / distance) } else { Vec2::ZERO };
                    swept.fast.push(index as u32);
                } else {
                    swept.usual_travel = max(swept.usual_travel, distance);
                }
                if data.flags.contains(Flags::BULLET) {
                    swept.bullets.push(index as u32);
                }
                let half = data.half + Vec2::splat(margin);
                let (min, max) = (travel.min(Vec2::ZERO) - half, travel.max(Vec2::ZERO) + half);
                swept.boxes.push((Rect { min, max }.translated(data.position), index as u32));
            },
        );
    }

    /// Pairs the boxes that touch, and sorts the pairs by how they may meet.
    pub fn find(&mut self, ctx: &StepContext, elapsed: &[f32]) {
        let Self { finder, swept_bounds, batches, resting } = self;
        swept_bounds.iter_mut().for_each(|swept| finder.items.append(&mut swept.boxes));
        let found = ctx.bodies.dynamic.find_pairs(finder, ctx.config.length_unit);
        batches.resize_with(found.len(), PairBatch::default);
        parallel::for_each(batches, |place, batch| {
            batch.clear();
            for &[a, b] in &found[place] {
                batch.add(ctx, [a.min(b), a.max(b)], elapsed);
            }
        });
        resting.clear();
        batches.iter().for_each(|batch| resting.extend_from_slice(&batch.resting));
    }
}

impl SweptBounds {
    fn clear(&mut self) {
        self.boxes.clear();
        self.fast.clear();
        self.fast.reserve(SPARE);
        self.bullets.clear();
        self.usual_travel = 0.0;
    }
}

impl PairBatch {
    fn clear(&mut self) {
        self.bouncing.clear();
        self.impacts.clear();
        self.resting.clear();
        self.overlapping.clear();
        self.overlapping.reserve(SPARE);
    }

    #[inline(always)]
    fn add(&mut self, ctx: &StepContext, pair: [u32; 2], elapsed: &[f32]) {
        let ([a, b], config) = (ctx.bodies.dynamic.pair(pair), ctx.config);
        if !should_collide((Slot::dynamic(pair[0]), a), (Slot::dynamic(pair[1]), b)) {
            return;
        }
        let bouncing = material::restitution(a, b) > 0.0;
        // With nothing to press them together, bodies that bounce never need the solver.
        let resting =
            !bouncing || a.acceleration(config) != DVec2::ZERO || b.acceleration(config) != DVec2::ZERO;
        if resting {
            self.resting.push(pair);
        }
        if bouncing {
            self.bouncing.push(pair);
            let (time, overlap) = predict(ctx, pair, elapsed);
            self.impacts.extend(time.map(|time| ToiEvent { time: time as f32, pair }));
            if overlap && !resting {
                self.overlapping.push(pair);
            }
        }
    }
}
