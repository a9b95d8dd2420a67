//! The step's broad phase: which dynamic bodies may meet, and in what way.

use alloc::vec::Vec;

use super::ccd::leg::Leg;
use super::ccd::time_of_impact::predict;
use super::ccd::toi_queue::ToiEvent;
use super::integrate::{look_around, straight_and_drop, wall_reach};
use super::progress::SPARE;
use crate::body::{ActiveBody, BodyData, Flags, Slot, Surroundings, material};
use crate::broad_phase::PairFinder;
use crate::collision::{QueryView, should_collide};
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::tolerance::{CONTACT_MARGIN, LINGERING};
use crate::util::{max, min, parallel};
use crate::{Rect, Vec2};

#[derive(Default)]
pub(crate) struct Pairs {
    finder: PairFinder,
    swept_bounds: Vec<SweptBounds>,
    pub batches: Vec<PairBatch>,
    /// Those of all the batches, in one list.
    pub resting: Vec<[u32; 2]>,
}

/// What a batch of bodies is about to do.
#[derive(Default)]
struct SweptBounds {
    boxes: Vec<(Rect, u32)>,
    /// Bodies that go farther than their boxes cover.
    fast: Vec<u32>,
    has_bullet: bool,
    /// The farthest that any other body goes.
    usual_travel: f32,
}

/// A batch of pairs, each with its lower slot first.
#[derive(Default)]
pub(crate) struct PairBatch {
    /// Pairs that would bounce if they met.
    pub bouncing: Vec<[u32; 2]>,
    /// Those of them that do, as things stand.
    pub impacts: Vec<ToiEvent>,
    /// Pairs that may press on each other.
    resting: Vec<[u32; 2]>,
    /// The paired bodies that a wall may turn.
    walled: Vec<u32>,
}

impl Pairs {
    /// Gives each body a box that covers its move, up to a limit that keeps the pairs few.
    pub fn sweep_bounds(&mut self, ctx: &mut StepContext) {
        let ((view, dynamic), config, dt) = (QueryView::split(ctx.config, ctx.bodies), ctx.config, ctx.dt);
        let margin = (CONTACT_MARGIN * config.pixel) as f32;
        self.swept_bounds.iter_mut().for_each(SweptBounds::clear);
        dynamic.for_each_active(
            &mut self.swept_bounds,
            #[inline(always)]
            |ActiveBody { index, data, .. }, swept| {
                if data.is_sensor() {
                    return;
                }
                let (glide, drop) = straight_and_drop(config, data, dt);
                let (mut travel, reach, mut spread) = (glide + drop, data.usual_reach(config), 0.0);
                let mut distance = max(travel.x.abs(), travel.y.abs());
                let (wall_reach, covers_move) = wall_reach(config, data, glide, drop);
                data.surroundings = if covers_move {
                    look_around(&view, index, data, wall_reach)
                } else {
                    Surroundings::Walls
                };
                // A wall may send it any way.
                if data.surroundings == Surroundings::Walls {
                    spread = min(Leg::free(data, config, 0.0, dt as f32).travel().length() as f32, reach);
                    if spread <= margin && data.support != [0; 2] {
                        data.surroundings = Surroundings::Shelter;
                    }
                }
                if distance > reach {
                    travel = if distance.is_finite() { travel * (reach / distance) } else { Vec2::ZERO };
                    (spread, distance) = (0.5 * reach, 0.0);
                    swept.fast.push(index as u32);
                }
                swept.usual_travel = max(swept.usual_travel, max(distance, spread));
                swept.has_bullet |= data.flags.contains(Flags::BULLET);
                let (half, spread) = (data.half + Vec2::splat(0.5 * margin), Vec2::splat(spread));
                let (min, max) = (travel.min(Vec2::ZERO - spread) - half, travel.max(spread) + half);
                swept.boxes.push((Rect { min, max }.translated(data.position), index as u32));
            },
        );
    }

    /// Pairs the boxes that touch, and sorts the pairs by how they may meet.
    pub fn find(&mut self, ctx: &StepContext) {
        let Self { finder, swept_bounds, batches, resting } = self;
        swept_bounds.iter_mut().for_each(|swept| finder.items.append(&mut swept.boxes));
        let found = ctx.bodies.dynamic.find_pairs(finder, ctx.config.length_unit);
        batches.resize_with(found.len(), PairBatch::default);
        parallel::for_each(batches, |place, batch| {
            batch.clear();
            for &[a, b] in &found[place] {
                batch.add(ctx, [a.min(b), a.max(b)]);
            }
        });
        resting.clear();
        batches.iter().for_each(|batch| resting.extend_from_slice(&batch.resting));
    }

    pub fn fast(&self) -> impl Iterator<Item = u32> {
        self.swept_bounds.iter().flat_map(|swept| swept.fast.iter().copied())
    }

    pub fn walled(&self) -> impl Iterator<Item = u32> {
        self.batches.iter().flat_map(|batch| batch.walled.iter().copied())
    }

    pub fn has_bullet(&self) -> bool {
        self.swept_bounds.iter().any(|swept| swept.has_bullet)
    }

    pub fn usual_travel(&self) -> f64 {
        self.swept_bounds.iter().fold(0.0, |most, swept| max(most, swept.usual_travel.into()))
    }
}

impl SweptBounds {
    fn clear(&mut self) {
        self.boxes.clear();
        self.fast.clear();
        self.fast.reserve(SPARE);
        (self.has_bullet, self.usual_travel) = (false, 0.0);
    }
}

impl PairBatch {
    fn clear(&mut self) {
        self.bouncing.clear();
        self.impacts.clear();
        self.resting.clear();
        self.resting.reserve(SPARE);
        self.walled.clear();
        self.walled.reserve(SPARE);
    }

    #[inline(always)]
    fn add(&mut self, ctx: &StepContext, pair: [u32; 2]) {
        let ([a, b], config) = (ctx.bodies.dynamic.pair(pair), ctx.config);
        if !should_collide((Slot::dynamic(pair[0]), a), (Slot::dynamic(pair[1]), b)) {
            return;
        }
        for (body, data) in pair.into_iter().zip([a, b]) {
            if data.surroundings == Surroundings::Walls {
                self.walled.push(body);
            }
        }
        let restitution = material::restitution(a, b);
        if restitution == 0.0 || (restitution < 1.0 && is_pressed(ctx, pair)) {
            return self.resting.push(pair);
        }
        let leg = |data: &BodyData| Leg::free(data, config, 0.0, ctx.dt as f32);
        let impact = predict((config, &ctx.bodies.dynamic, ctx.dt), pair, [leg(a), leg(b)], true);
        let pressed = a.acceleration(config) != DVec2::ZERO || b.acceleration(config) != DVec2::ZERO;
        if pressed && !impact.is_some_and(|impact| impact.bounces) {
            return self.resting.push(pair);
        }
        self.bouncing.push(pair);
        self.impacts.extend(impact.map(|impact| ToiEvent::new(impact, pair, [0; 2])));
        // With nothing to press them together, they need the solver only to get out of each other.
        let parting = (a.velocity - b.velocity).precise().max_norm() * LINGERING;
        if !pressed
            && parting < f64::from(a.half.x + a.half.y + b.half.x + b.half.y)
            && lingers(ctx, pair, parting)
        {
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
fn lingers(ctx: &StepContext, pair: [u32; 2], parting: f64) -> bool {
    ctx.bodies.dynamic.separation(pair).distance + parting < CONTACT_MARGIN * ctx.config.pixel
}
