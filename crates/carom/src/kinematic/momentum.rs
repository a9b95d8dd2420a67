//! The momentum of the dynamic bodies that movers carry.
//!
//! A rider's velocity is its own, without that of its mover, which only *lends* it the rest for the step.
//! One that ends the step in the air keeps what it was lent, and one that lands gives it up again.

use alloc::vec::Vec;

use crate::body::{BodySet, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{PartRef, QueryFilter};
use crate::context::StepContext;
use crate::geometry::separation::separation;
use crate::geometry::sweep::sweep;
use crate::geometry::tolerance::{CONTACT_SLOPS, LEAST_CARRYING, LEAST_THROW};
use crate::geometry::{Aabb, DVec2, dvec2};
use crate::movement::{Push, Pushes, sweep_body};
use crate::util::{clamp, max, min, sort};
use crate::{LIMIT, Vec2, sleep};

#[derive(Default)]
pub(super) struct Momentum {
    /// Dynamic bodies, and the velocity that each is lent.
    loans: Vec<(u32, Vec2)>,
    /// The movers and riders that go sideways, and how fast.
    carriers: Vec<(Slot, f32)>,
    /// The fastest that any of them rises.
    rise: f64,
    falling: Vec<u32>,
}

impl Momentum {
    pub fn lend(&mut self, index: u32, velocity: Vec2) {
        self.loans.push((index, velocity));
    }

    pub fn note_carrier(&mut self, ctx: &StepContext, slot: Slot, velocity: Vec2) {
        if velocity.x != 0.0 {
            self.rise = max(self.rise, velocity.precise().dot(ctx.config.upward()));
            self.carriers.push((slot, velocity.x));
        }
    }

    /// Notes a body that a mover, which has gone by `delta`, has carried.
    pub fn note_rider(&mut self, ctx: &StepContext, push: &Push, mover: Slot, delta: DVec2) {
        let data = ctx.bodies.data(push.slot);
        let went = data.position.precise() - push.start.precise();
        let kept_up = (went - delta).max_norm() <= CONTACT_SLOPS * ctx.config.slop(&data.bounds());
        let velocity = if kept_up { ctx.bodies.data(mover).velocity } else { (went / ctx.dt).rounded() };
        self.note_carrier(ctx, push.slot, velocity);
        if push.slot.set() == BodySet::Dynamic {
            self.lend(push.slot.index() as u32, velocity);
        }
    }

    /// Makes riders of the bodies that will land on a carrier in this step. As for a platformer, only
    /// speed that they already share with it becomes a loan: the rest takes them along at once.
    pub fn catch_falling(&mut self, ctx: &mut StepContext) {
        let up = ctx.config.upward();
        self.falling.clear();
        if !self.carriers.is_empty() {
            let dynamic = &ctx.bodies.dynamic;
            self.falling.extend(dynamic.active.iter().map(|index| index as u32).filter(|&index| {
                let data = &dynamic[index];
                (data.support == [0; 2] && data.velocity.x != 0.0 && !data.is_sensor())
                    && data.has_weight(ctx.config)
                    && (self.rise > 0.0 || data.expected_travel(ctx.dt, ctx.config).dot(up) < 0.0)
            }));
        }
        let bounds = self.carriers.iter().map(|carrier| ctx.bodies.data(carrier.0).bounds());
        let Some(mut all) = bounds.take_while(|_| !self.falling.is_empty()).reduce(|a, b| a.union(&b)) else {
            return;
        };
        sort::by_key(&mut self.carriers, |&carrier| carrier);
        // Each may land on one that has just been caught, which is lower and about where a carrier is.
        let height = |index: u32| ctx.bodies.dynamic[index].position.precise().dot(up);
        self.falling.retain(|&index| {
            let path = path_of(ctx, index);
            path.min.x <= all.max.x && all.min.x <= path.max.x
        });
        sort::by_key(&mut self.falling, |&index| (height(index), index));
        for next in 0..self.falling.len() {
            let (index, slot) = (self.falling[next], Slot::dynamic(self.falling[next]));
            let path = path_of(ctx, index);
            let Some((shared, lift)) =
                path.touches(&all).then(|| self.shared_speed(ctx, slot, &path)).flatten()
            else {
                continue;
            };
            let (lent, dt) = (Vec2::new(shared, 0.0), ctx.dt);
            sweep_body(ctx, slot, Partitions::SOLID, Slot::NONE, |solver| {
                solver.slide(up * lift);
                solver.slide(lent.precise() * dt);
            });
            ctx.bodies.dynamic[index].velocity.x -= shared;
            self.lend(index, lent);
            self.carriers.insert(self.carriers.partition_point(|carrier| carrier.0 < slot), (slot, shared));
            all = all.union(&ctx.bodies.dynamic[index].bounds());
        }
    }

    /// The speed that a falling body shares with the first carrier that it will land on, and how far
    /// that one has risen past its feet by moving first.
    fn shared_speed(&self, ctx: &StepContext, slot: Slot, path: &Aabb) -> Option<(f32, f64)> {
        let (PartRef { shape, data, .. }, up) = (PartRef::current(ctx.bodies, slot), ctx.config.upward());
        let travel = data.expected_travel(ctx.dt, ctx.config);
        // One that is rising counts while it is within reach of a corner of the carrier.
        let travel = travel - up * (max(travel.dot(up), 0.0) + ctx.config.contact_margin(path));
        let (own, mut first) = (data.velocity.x, None);
        let filter = QueryFilter::blocking(slot, data, Partitions::MOVERS | Partitions::MOVABLE);
        ctx.view().query(&Query::Region(*path), &filter, |part, _| {
            let place = self.carriers.partition_point(|carrier| carrier.0 < part.slot);
            let Some(&(_, speed)) = self.carriers.get(place).filter(|carrier| carrier.0 == part.slot) else {
                return;
            };
            let shared = clamp(speed, min(own, 0.0), max(own, 0.0));
            let shift = dvec2(f64::from(shared) * ctx.dt, 0.0);
            let (shape, slop) = (shape.translated(shift), ctx.config.slop(path));
            let apart = separation(&shape, &part.shape);
            let hit = match apart.distance < -slop {
                true => Some((0.0, apart.normal, -apart.distance)),
                false => sweep(&shape, travel - shift, &part.shape, slop)
                    .map(|hit| (hit.fraction, hit.normal, 0.0)),
            };
            if let Some((time, normal, depth)) = hit.filter(|hit| hit.1.dot(up) >= LEAST_CARRYING)
                && first.is_none_or(|(earliest, _)| (time, part.order()) < earliest)
            {
                let lift = min(depth / normal.dot(up), self.rise * ctx.dt);
                first = Some(((time, part.order()), (shared, lift)));
            }
        });
        first.map(|(_, found)| found).filter(|&(shared, _)| shared != 0.0)
    }

    /// After the dynamic bodies have moved: those in the air keep what they were lent.
    pub fn settle(&mut self, ctx: &mut StepContext) {
        self.carriers.clear();
        self.rise = 0.0;
        for (index, lent) in self.loans.drain(..) {
            let data = &mut ctx.bodies.dynamic[index];
            if data.support == [0; 2] {
                data.velocity =
                    (data.velocity.precise() + lent.precise()).clamp_length_max(LIMIT.into()).rounded();
            }
        }
    }
}

fn path_of(ctx: &StepContext, index: u32) -> Aabb {
    let data = &ctx.bodies.dynamic[index];
    let path = data.bounds().swept(data.expected_travel(ctx.dt, ctx.config));
    path.expanded(ctx.config.contact_margin(&path))
}

/// A mover that was rising fast, and brakes harder than gravity does, throws its dynamic riders.
#[inline]
pub(super) fn throw_riders(ctx: &mut StepContext, pushes: &mut Pushes, mover: Slot) {
    let (data, up) = (ctx.bodies.data_mut(mover), ctx.config.upward());
    let (before, now) = (data.swap_last_velocity().precise(), data.velocity.precise());
    let (rise, press) = (before.dot(up), max(-ctx.config.gravity.precise().dot(up), 0.0));
    if rise <= 0.0
        || data.is_raft()
        || rise - now.dot(up) <= press * ctx.dt
        || rise * rise <= 2.0 * press * LEAST_THROW * ctx.config.pixel
    {
        return;
    }
    let climbers = pushes.climbers.len();
    pushes.list_moved_by(ctx, mover, DVec2::ZERO, Partitions::empty());
    for push in pushes.list.iter().filter(|push| push.slot.set() == BodySet::Dynamic) {
        sleep::wake(ctx.config, ctx.bodies, push.slot);
        let data = ctx.bodies.data_mut(push.slot);
        data.velocity = (data.velocity.precise() + before).clamp_length_max(LIMIT.into()).rounded();
        data.support = [0; 2];
    }
    pushes.climbers.truncate(climbers);
    pushes.clear();
}
