//! Moving a body together with all that it carries and pushes.
//!
//! The bodies that are affected are listed first, each with how far it must go. They then move
//! front first, by ordinary sweeps, so that none can be forced through a wall.

use alloc::vec::Vec;

use super::slide::{Trip, Waypoints};
use crate::body::{Flags, Groups, Realm, Slot};
use crate::broad_phase::Search;
use crate::collision::{Blocked, Selection, Slopes, search_body};
use crate::error::check;
use crate::geometry::DVec2;
use crate::geometry::sweep::sweep;
use crate::util::{SlotSet, max, min, sort};
use crate::{BodyId, Result, Vec2, World};

/// Bodies ride on surfaces that are this level or more.
const LEAST_CARRYING: f64 = 0.25;

/// A body that is to be carried or pushed.
#[derive(Clone, Copy)]
pub(crate) struct Shove {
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
pub(crate) struct Shoves {
    pub list: Vec<Shove>,
    /// The listed actors, and the listed dynamic bodies.
    listed: [SlotSet; 2],
    candidates: Vec<Slot>,
}

impl Shoves {
    fn listed(&mut self, slot: Slot) -> &mut SlotSet {
        &mut self.listed[usize::from(slot.realm() == Realm::Dynamic)]
    }

    fn add(&mut self, shove: Shove) {
        self.listed(shove.slot).insert(shove.slot.index());
        self.list.push(shove);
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
        if self.record(body.slot).flags.has(Flags::PLACED) {
            self.put_outside(body.slot);
        }
        let mut shoves = core::mem::take(&mut self.shoves);
        shoves.add(Shove {
            slot: body.slot,
            start,
            delta,
            normal: DVec2::ZERO,
            carried: false,
            by: Slot::NONE,
        });
        // Riders get only as far as the body itself can.
        let probe = self.probe(body.slot, Groups::FIXED.and(Groups::MOVERS).and(Groups::ACTORS));
        let mut trip = Trip::new(&probe, self.record(body.slot).position);
        trip.slide(delta);
        shoves.list[0].delta = trip.at - trip.start.precise();
        drop(probe);
        self.shove_listed(&mut shoves, Groups::DYNAMIC, delta, Slot::NONE);
        shoves.list.clear();
        self.shoves = shoves;
        Ok(self.record(body.slot).position - start)
    }

    /// Lists the bodies in `groups` that `source` carries or pushes by moving by `delta`.
    pub(crate) fn list_shoved(&self, source: Slot, delta: DVec2, groups: Groups, shoves: &mut Shoves) {
        let record = self.record(source);
        if record.is_sensor() && !record.flags.has(Flags::LADDER) {
            return;
        }
        let mut candidates = core::mem::take(&mut shoves.candidates);
        let reach = record.bounds().expanded(4.0 * self.rules.slop(&record.bounds()));
        self.scene().search_bodies(
            &Search::Region(reach.swept(delta)),
            &Selection::met_by(source, record, groups),
            |slot, _, _| {
                candidates.push(slot);
            },
        );
        sort::ascending(&mut candidates);
        for slot in candidates.drain(..) {
            if !shoves.listed(slot).contains(slot.index())
                && let Some(shove) =
                    self.as_rider(slot, source, delta).or_else(|| self.as_obstacle(slot, source, delta))
            {
                shoves.add(shove);
            }
        }
        shoves.candidates = candidates;
    }

    /// Only the one surface that supports a body carries it, so two lifts never move it twice.
    fn as_rider(&self, slot: Slot, source: Slot, delta: DVec2) -> Option<Shove> {
        let record = self.record(slot);
        let set_down =
            || record.velocity == Vec2::ZERO && self.rules.gravity * record.gravity_scale != Vec2::ZERO;
        if slot.realm() == Realm::Dynamic && record.support == [0; 2] && !set_down() {
            return None;
        }
        let at = record.position.precise();
        let mut probe = self.probe(slot, Groups::SOLID);
        probe.fetch(at, DVec2::ZERO, DVec2::ZERO);
        let slopes = Slopes { up: self.rules.upward(), least_floor: LEAST_CARRYING };
        let normal =
            probe.touching(at, slopes).floor.filter(|floor| floor.body.slot == source)?.normal.precise();
        // Closing the gap each time keeps rounding from parting the two.
        let mut gap = probe.slop;
        probe.near(at, probe.slop, &mut |piece, apart| {
            if piece.slot == source && apart.normal.dot(normal) > 0.999 {
                gap = min(gap, apart.distance);
            }
        });
        let closing = if gap.abs() < probe.slop { normal * -gap } else { DVec2::ZERO };
        Some(Shove {
            slot,
            start: record.position,
            delta: delta + closing,
            normal,
            carried: true,
            by: source,
        })
    }

    fn as_obstacle(&self, slot: Slot, source: Slot, delta: DVec2) -> Option<Shove> {
        let start = self.record(slot).position;
        let mut probe = self.probe(slot, Groups::SOLID);
        probe.selection.groups = Groups::SOLID.and(Groups::LADDERS);
        let shape = probe.shape_at(start.precise());
        let mut first: Option<Blocked> = None;
        let search = Search::Region(shape.bounds().expanded(probe.slop).swept(-delta));
        search_body(self.store(source.realm()), source, &search, true, &mut 1.0, &mut |piece, _| {
            if let Some(touch) = sweep(&shape, -delta, &piece.shape, probe.slop)
                && first.as_ref().is_none_or(|first| first.yields_to(&touch, piece))
                && (!piece.is_one_way()
                    || probe.lands_on(&shape.translated(delta * -touch.time), &touch, piece))
            {
                first = Some(Blocked { touch, piece: *piece });
            }
        });
        let touch = first?.touch;
        let distance = max(delta.dot(touch.normal) * (1.0 - touch.time) + touch.depth, 0.0);
        Some(Shove {
            slot,
            start,
            delta: touch.normal * distance,
            normal: touch.normal,
            carried: false,
            by: source,
        })
    }

    /// Adds all that the listed bodies carry and push in turn, and moves them. `direction` is that
    /// of the first cause, `ignored`, which has not moved yet and so must not block them.
    pub(crate) fn shove_listed(
        &mut self,
        shoves: &mut Shoves,
        groups: Groups,
        direction: DVec2,
        ignored: Slot,
    ) {
        let mut next = 0;
        while let Some(&Shove { slot, delta, .. }) = shoves.list.get(next) {
            self.list_shoved(slot, delta, groups, shoves);
            next += 1;
        }
        sort::by_key(&mut shoves.list, |shove| (-shove.start.precise().dot(direction), shove.slot));
        // A body that was blocked by one that had yet to move gets a second try.
        for _ in 0..2 {
            let mut blocked = false;
            for &Shove { slot, start, delta, normal, carried, .. } in &shoves.list {
                let rest = start.precise() + delta - self.record(slot).position.precise();
                blocked |= self.sweep_body(slot, Groups::SOLID, ignored, |trip| {
                    if rest.magnitude() > 0.0 && (trip.start == start || rest.magnitude() > trip.probe.slop) {
                        trip.slide(rest);
                    }
                    // A slide up a slope falls short, and would hold up whoever is being pushed behind.
                    let short = (start.precise() + delta - trip.at).dot(normal);
                    if !carried && short > trip.probe.slop {
                        trip.squeeze(normal, short);
                    }
                    trip.left > 0.0 && trip.at != trip.start.precise() + rest
                });
            }
            if !blocked || shoves.list.len() == 1 {
                break;
            }
        }
        for index in 0..shoves.list.len() {
            let slot = shoves.list[index].slot;
            shoves.listed(slot).remove(slot.index());
        }
    }

    /// Moves a body by whatever `travel` does with a trip on which `groups` block it.
    pub(crate) fn sweep_body<T>(
        &mut self,
        slot: Slot,
        groups: Groups,
        ignored: Slot,
        travel: impl FnOnce(&mut Trip) -> T,
    ) -> T {
        let mut waypoints = Waypoints::new();
        let (position, result) = self.try_trip(slot, groups, ignored, &mut waypoints, travel);
        if slot.realm() == Realm::Dynamic && position != self.record(slot).position {
            self.wake_slot(slot.index());
        }
        self.arrive(slot, position, &waypoints);
        result
    }

    /// As `sweep_body`, for a body that is settling among its neighbours and should wake none.
    pub(crate) fn sweep_quietly<T>(
        &mut self,
        slot: Slot,
        groups: Groups,
        travel: impl FnOnce(&mut Trip) -> T,
    ) -> T {
        let mut waypoints = Waypoints::new();
        let (position, result) = self.try_trip(slot, groups, Slot::NONE, &mut waypoints, travel);
        if waypoints.len() > 1 {
            self.note_crossings(slot, &waypoints);
        }
        self.moving_mut(slot).relocate(slot.index(), position);
        result
    }

    fn try_trip<T>(
        &mut self,
        slot: Slot,
        groups: Groups,
        ignored: Slot,
        waypoints: &mut Waypoints,
        travel: impl FnOnce(&mut Trip) -> T,
    ) -> (Vec2, T) {
        let start = self.record(slot).position;
        let mut probe = self.probe(slot, groups);
        probe.selection.except[1] = ignored;
        probe.fetch(start.precise(), DVec2::ZERO, DVec2::splat(4.0 * self.rules.pixel));
        waypoints.push(start.precise());
        let mut trip = Trip::new(&probe, start);
        trip.waypoints = self.scene().has(Groups::SENSORS).then_some(waypoints);
        let result = travel(&mut trip);
        let (position, out_of_range) = (trip.finish(), trip.out_of_range);
        drop(probe);
        if out_of_range {
            self.raise(slot, Flags::OUT_OF_RANGE);
        }
        (position, result)
    }

    /// Whether the controllers need to look for anything to push.
    pub(crate) fn has_dynamic_bodies(&self) -> bool {
        self.scene().has(Groups::DYNAMIC)
    }
}
