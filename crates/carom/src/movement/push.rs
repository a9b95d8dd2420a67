//! Moving a body together with all that it carries and pushes.
//!
//! The bodies that are affected are listed first, each with how far it must go. They then move
//! front first, by ordinary sweeps, so that none can be forced through a wall.

use alloc::vec::Vec;

use super::commit::{put_outside, sweep_body};
use super::slide::MoveSolver;
use crate::Vec2;
use crate::body::{BodySet, Flags, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{FirstHit, QueryFilter, Slopes, query_body, touching};
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::tolerance::{LEAST_CARRYING, NEAR_SLOPS, SAME_FACE};
use crate::util::{BitSet, max, min, sort};

/// A body that is to be carried or pushed.
#[derive(Clone, Copy)]
pub(crate) struct Push {
    pub slot: Slot,
    pub start: Vec2,
    pub delta: DVec2,
    /// The normal of the surface that moves it.
    pub normal: DVec2,
    pub carried: bool,
    /// The body whose surface that is.
    pub by: Slot,
}

#[derive(Default)]
pub(crate) struct Pushes {
    pub list: Vec<Push>,
    /// The listed actors, and the listed dynamic bodies.
    listed: [BitSet; 2],
    candidates: Vec<Slot>,
}

impl Pushes {
    fn listed(&mut self, slot: Slot) -> &mut BitSet {
        &mut self.listed[usize::from(slot.set() == BodySet::Dynamic)]
    }

    fn add(&mut self, push: Push) {
        self.listed(push.slot).insert(push.slot.index());
        self.list.push(push);
    }

    /// Slides a dynamic body, along with those that it runs into and those that stand on them.
    pub fn push_body(&mut self, ctx: &mut StepContext, slot: Slot, delta: DVec2) {
        let start = ctx.bodies.data(slot).position;
        if ctx.bodies.data(slot).flags.contains(Flags::PLACED) {
            put_outside(ctx, slot);
        }
        // Riders get only as far as the body itself can.
        let caster = ctx.caster(slot, Partitions::IMMOVABLE);
        let mut solver = MoveSolver::new(&caster, ctx.bodies.data(slot).position);
        solver.slide(delta);
        let possible = solver.at - solver.start.precise();
        drop(caster);
        self.add(Push { slot, start, delta: possible, normal: DVec2::ZERO, carried: false, by: Slot::NONE });
        self.push_listed(ctx, Partitions::DYNAMIC, delta, Slot::NONE);
        self.list.clear();
    }

    /// Lists the bodies in `partitions` that `source` carries or pushes by moving by `delta`.
    pub fn list_pushed(&mut self, ctx: &StepContext, source: Slot, delta: DVec2, partitions: Partitions) {
        let data = ctx.bodies.data(source);
        if data.is_sensor() && !data.flags.contains(Flags::LADDER) {
            return;
        }
        self.candidates.clear();
        let reach = data.bounds().expanded(NEAR_SLOPS * ctx.config.slop(&data.bounds()));
        let (query, filter) =
            (Query::Region(reach.swept(delta)), QueryFilter::met_by(source, data, partitions));
        ctx.view().query_bodies(&query, &filter, |slot, _, _| self.candidates.push(slot));
        sort::ascending(&mut self.candidates);
        for next in 0..self.candidates.len() {
            let slot = self.candidates[next];
            if !self.listed(slot).contains(slot.index())
                && let Some(push) =
                    as_rider(ctx, slot, source, delta).or_else(|| as_obstacle(ctx, slot, source, delta))
            {
                self.add(push);
            }
        }
    }

    /// Adds all that the listed bodies carry and push in turn, and moves them. `direction` is that
    /// of the first cause, `ignored`, which has not moved yet and so must not block them.
    pub fn push_listed(
        &mut self,
        ctx: &mut StepContext,
        partitions: Partitions,
        direction: DVec2,
        ignored: Slot,
    ) {
        let mut next = 0;
        while let Some(&Push { slot, delta, .. }) = self.list.get(next) {
            self.list_pushed(ctx, slot, delta, partitions);
            next += 1;
        }
        sort::by_key(&mut self.list, |push| (-push.start.precise().dot(direction), push.slot));
        // A body that was blocked by one that had yet to move gets a second try.
        for _ in 0..2 {
            let mut blocked = false;
            for &Push { slot, start, delta, normal, carried, .. } in &self.list {
                let rest = start.precise() + delta - ctx.bodies.data(slot).position.precise();
                blocked |= sweep_body(ctx, slot, Partitions::SOLID, ignored, |solver| {
                    if rest.max_norm() > 0.0
                        && (solver.start == start || rest.max_norm() > solver.caster.slop)
                    {
                        solver.slide(rest);
                    }
                    // A slide up a slope falls short, and would hold up whoever is being pushed behind.
                    let short = (start.precise() + delta - solver.at).dot(normal);
                    if !carried && short > solver.caster.slop {
                        solver.squeeze(normal, short);
                    }
                    solver.left > 0.0 && solver.at != solver.start.precise() + rest
                });
            }
            if !blocked || self.list.len() == 1 {
                break;
            }
        }
        for index in 0..self.list.len() {
            let slot = self.list[index].slot;
            self.listed(slot).remove(slot.index());
        }
    }
}

/// Only the one surface that supports a body carries it, so two lifts never move it twice.
fn as_rider(ctx: &StepContext, slot: Slot, source: Slot, delta: DVec2) -> Option<Push> {
    let data = ctx.bodies.data(slot);
    let set_down = || data.velocity == Vec2::ZERO && ctx.config.gravity * data.gravity_scale != Vec2::ZERO;
    if slot.set() == BodySet::Dynamic && data.support == [0; 2] && !set_down() {
        return None;
    }
    let at = data.position.precise();
    let mut caster = ctx.caster(slot, Partitions::SOLID);
    caster.fetch(at, DVec2::ZERO, DVec2::ZERO);
    let slopes = Slopes { up: ctx.config.upward(), least_floor: LEAST_CARRYING };
    let normal =
        touching(&caster, at, slopes).floor.filter(|floor| floor.body.slot == source)?.normal.precise();
    // Closing the gap each time keeps rounding from parting the two.
    let mut gap = caster.slop;
    caster.near(at, caster.slop, &mut |part, apart| {
        if part.slot == source && apart.normal.dot(normal) > SAME_FACE {
            gap = min(gap, apart.distance);
        }
    });
    let closing = if gap.abs() < caster.slop { normal * -gap } else { DVec2::ZERO };
    Some(Push { slot, start: data.position, delta: delta + closing, normal, carried: true, by: source })
}

fn as_obstacle(ctx: &StepContext, slot: Slot, source: Slot, delta: DVec2) -> Option<Push> {
    let start = ctx.bodies.data(slot).position;
    let mut caster = ctx.caster(slot, Partitions::SOLID);
    caster.filter.partitions = Partitions::SOLID | Partitions::LADDERS;
    let shape = caster.shape_at(start.precise());
    let mut first = FirstHit::NONE;
    let query = Query::Region(shape.bounds().expanded(caster.slop).swept(-delta));
    query_body(ctx.bodies.store(source.set()), source, &query, true, &mut 1.0, &mut |part, _| {
        caster.cast_at(&shape, -delta, part, &mut first);
    });
    let hit = first.found?.hit;
    let distance = max(delta.dot(hit.normal) * (1.0 - hit.fraction) + hit.depth, 0.0);
    Some(Push { slot, start, delta: hit.normal * distance, normal: hit.normal, carried: false, by: source })
}
