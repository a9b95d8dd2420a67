//! Moving a body together with all that it carries and pushes.
//!
//! The bodies that are affected are listed first, each with how far it must go. They then move
//! front first, by ordinary sweeps, so that none can be forced through a wall.

use alloc::vec::Vec;

use super::slide::{MoveSolver, Waypoints};
use crate::body::{BodySet, Flags, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{CastHit, QueryFilter, Slopes, query_body};
use crate::error::check;
use crate::geometry::DVec2;
use crate::geometry::sweep::sweep;
use crate::util::{BitSet, max, min, sort};
use crate::{BodyId, Result, Vec2, World};

/// Bodies ride on surfaces that are this level or more.
const LEAST_CARRYING: f64 = 0.25;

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
}

impl World {
    /// Slides a dynamic body by `delta`, at once, along with the dynamic bodies that it runs into
    /// and those that stand on them. Returns how far it went. No velocity changes.
    ///
    /// This is how the controllers push crates.
    pub fn push(&mut self, body: BodyId, delta: impl Into<Vec2>) -> Result<Vec2> {
        let start = self.find_dynamic(body)?.position;
        let delta = check::vector(delta.into(), "delta")?.precise();
        if self.data(body.slot).flags.has(Flags::PLACED) {
            self.put_outside(body.slot);
        }
        let mut pushes = core::mem::take(&mut self.pushes);
        pushes.add(Push {
            slot: body.slot,
            start,
            delta,
            normal: DVec2::ZERO,
            carried: false,
            by: Slot::NONE,
        });
        // Riders get only as far as the body itself can.
        let caster =
            self.caster(body.slot, Partitions::FIXED.union(Partitions::MOVERS).union(Partitions::ACTORS));
        let mut solver = MoveSolver::new(&caster, self.data(body.slot).position);
        solver.slide(delta);
        pushes.list[0].delta = solver.at - solver.start.precise();
        drop(caster);
        self.push_listed(&mut pushes, Partitions::DYNAMIC, delta, Slot::NONE);
        pushes.list.clear();
        self.pushes = pushes;
        Ok(self.data(body.slot).position - start)
    }

    /// Lists the bodies in `groups` that `source` carries or pushes by moving by `delta`.
    pub(crate) fn list_pushed(
        &self,
        source: Slot,
        delta: DVec2,
        partitions: Partitions,
        pushes: &mut Pushes,
    ) {
        let data = self.data(source);
        if data.is_sensor() && !data.flags.has(Flags::LADDER) {
            return;
        }
        let mut candidates = core::mem::take(&mut pushes.candidates);
        let reach = data.bounds().expanded(4.0 * self.config.slop(&data.bounds()));
        self.view().query_bodies(
            &Query::Region(reach.swept(delta)),
            &QueryFilter::met_by(source, data, partitions),
            |slot, _, _| {
                candidates.push(slot);
            },
        );
        sort::ascending(&mut candidates);
        for slot in candidates.drain(..) {
            if !pushes.listed(slot).contains(slot.index())
                && let Some(push) =
                    self.as_rider(slot, source, delta).or_else(|| self.as_obstacle(slot, source, delta))
            {
                pushes.add(push);
            }
        }
        pushes.candidates = candidates;
    }

    /// Only the one surface that supports a body carries it, so two lifts never move it twice.
    fn as_rider(&self, slot: Slot, source: Slot, delta: DVec2) -> Option<Push> {
        let data = self.data(slot);
        let set_down =
            || data.velocity == Vec2::ZERO && self.config.gravity * data.gravity_scale != Vec2::ZERO;
        if slot.set() == BodySet::Dynamic && data.support == [0; 2] && !set_down() {
            return None;
        }
        let at = data.position.precise();
        let mut caster = self.caster(slot, Partitions::SOLID);
        caster.fetch(at, DVec2::ZERO, DVec2::ZERO);
        let slopes = Slopes { up: self.config.upward(), least_floor: LEAST_CARRYING };
        let normal =
            caster.touching(at, slopes).floor.filter(|floor| floor.body.slot == source)?.normal.precise();
        // Closing the gap each time keeps rounding from parting the two.
        let mut gap = caster.slop;
        caster.near(at, caster.slop, &mut |part, apart| {
            if part.slot == source && apart.normal.dot(normal) > 0.999 {
                gap = min(gap, apart.distance);
            }
        });
        let closing = if gap.abs() < caster.slop { normal * -gap } else { DVec2::ZERO };
        Some(Push { slot, start: data.position, delta: delta + closing, normal, carried: true, by: source })
    }

    fn as_obstacle(&self, slot: Slot, source: Slot, delta: DVec2) -> Option<Push> {
        let start = self.data(slot).position;
        let mut caster = self.caster(slot, Partitions::SOLID);
        caster.filter.partitions = Partitions::SOLID.union(Partitions::LADDERS);
        let shape = caster.shape_at(start.precise());
        let mut first: Option<CastHit> = None;
        let query = Query::Region(shape.bounds().expanded(caster.slop).swept(-delta));
        query_body(self.store(source.set()), source, &query, true, &mut 1.0, &mut |part, _| {
            if let Some(hit) = sweep(&shape, -delta, &part.shape, caster.slop)
                && first.as_ref().is_none_or(|first| first.yields_to(&hit, part))
                && (!part.is_one_way()
                    || caster.lands_on(&shape.translated(delta * -hit.fraction), &hit, part))
            {
                first = Some(CastHit { hit, part: *part });
            }
        });
        let hit = first?.hit;
        let distance = max(delta.dot(hit.normal) * (1.0 - hit.fraction) + hit.depth, 0.0);
        Some(Push {
            slot,
            start,
            delta: hit.normal * distance,
            normal: hit.normal,
            carried: false,
            by: source,
        })
    }

    /// Adds all that the listed bodies carry and push in turn, and moves them. `direction` is that
    /// of the first cause, `ignored`, which has not moved yet and so must not block them.
    pub(crate) fn push_listed(
        &mut self,
        pushes: &mut Pushes,
        partitions: Partitions,
        direction: DVec2,
        ignored: Slot,
    ) {
        let mut next = 0;
        while let Some(&Push { slot, delta, .. }) = pushes.list.get(next) {
            self.list_pushed(slot, delta, partitions, pushes);
            next += 1;
        }
        sort::by_key(&mut pushes.list, |push| (-push.start.precise().dot(direction), push.slot));
        // A body that was blocked by one that had yet to move gets a second try.
        for _ in 0..2 {
            let mut blocked = false;
            for &Push { slot, start, delta, normal, carried, .. } in &pushes.list {
                let rest = start.precise() + delta - self.data(slot).position.precise();
                blocked |= self.sweep_body(slot, Partitions::SOLID, ignored, |solver| {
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
            if !blocked || pushes.list.len() == 1 {
                break;
            }
        }
        for index in 0..pushes.list.len() {
            let slot = pushes.list[index].slot;
            pushes.listed(slot).remove(slot.index());
        }
    }

    /// Moves a body by whatever `travel` does with a trip on which `groups` block it.
    pub(crate) fn sweep_body<T>(
        &mut self,
        slot: Slot,
        partitions: Partitions,
        ignored: Slot,
        travel: impl FnOnce(&mut MoveSolver) -> T,
    ) -> T {
        let mut waypoints = Waypoints::new();
        let (position, result) = self.solve_move(slot, partitions, ignored, &mut waypoints, travel);
        if slot.set() == BodySet::Dynamic && position != self.data(slot).position {
            self.wake_slot(slot.index());
        }
        self.commit_position(slot, position, &waypoints);
        result
    }

    /// As `sweep_body`, for a body that is settling among its neighbours and should wake none.
    pub(crate) fn sweep_quietly<T>(
        &mut self,
        slot: Slot,
        partitions: Partitions,
        travel: impl FnOnce(&mut MoveSolver) -> T,
    ) -> T {
        let mut waypoints = Waypoints::new();
        let (position, result) = self.solve_move(slot, partitions, Slot::NONE, &mut waypoints, travel);
        if waypoints.len() > 1 {
            self.note_crossings(slot, &waypoints);
        }
        self.moving_mut(slot).set_position(slot.index(), position);
        result
    }

    fn solve_move<T>(
        &mut self,
        slot: Slot,
        partitions: Partitions,
        ignored: Slot,
        waypoints: &mut Waypoints,
        travel: impl FnOnce(&mut MoveSolver) -> T,
    ) -> (Vec2, T) {
        let start = self.data(slot).position;
        let mut caster = self.caster(slot, partitions);
        caster.filter.except[1] = ignored;
        caster.fetch(start.precise(), DVec2::ZERO, DVec2::splat(4.0 * self.config.pixel));
        waypoints.push(start.precise());
        let mut solver = MoveSolver::new(&caster, start);
        solver.waypoints = self.view().has(Partitions::SENSORS).then_some(waypoints);
        let result = travel(&mut solver);
        let (position, out_of_range) = (solver.finish(), solver.out_of_range);
        drop(caster);
        if out_of_range {
            self.mark_dirty(slot, Flags::OUT_OF_RANGE);
        }
        (position, result)
    }

    /// Whether the controllers need to look for anything to push.
    pub(crate) fn has_dynamic_bodies(&self) -> bool {
        self.view().has(Partitions::DYNAMIC)
    }
}
