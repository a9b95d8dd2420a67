//! Moving platforms: they carry, they push, and when nothing else will do they crush.

mod velocity_transfer;

use alloc::vec::Vec;

use crate::body::{Flags, Groups, Realm, Slot};
use crate::geometry::DVec2;
use crate::geometry::separation::separation;
use crate::geometry::sweep::sweep;
use crate::movement::{Shove, share_in_range};
use crate::util::{clone_reusing_memory, sort};
use crate::{BodyId, BodyKind, Event, Vec2, World};

#[derive(Default)]
pub(crate) struct Crushes {
    /// The bodies that the last step left crushed, in order.
    pub bodies: Vec<BodyId>,
    /// Each body found crushed in this step, and its mover.
    found: Vec<(Slot, Slot)>,
}

clone_reusing_memory!(Crushes { bodies } except { found });

impl World {
    pub(crate) fn move_movers(&mut self, dt: f64) {
        let mut next = 0;
        while let Some(index) = self.driven.active.next_from(next) {
            self.move_mover(Slot::new(Realm::Driven, index), dt);
            next = index + 1;
        }
        if !self.crushes.bodies.is_empty() || !self.crushes.found.is_empty() {
            self.update_crushes();
        }
    }

    fn move_mover(&mut self, mover: Slot, dt: f64) {
        let record = self.record(mover);
        let (from, wanted) = (record.position.precise(), record.velocity.precise() * dt);
        let allowed = share_in_range(from, wanted);
        let target = (from + wanted * allowed).rounded();
        // Riders follow the move as it is stored, so that rounding never parts them from it.
        let delta = target.precise() - from;
        if delta != DVec2::ZERO {
            let movable = Groups::ACTORS.and(Groups::DYNAMIC);
            let mut shoves = core::mem::take(&mut self.shoves);
            self.list_shoved(mover, delta, movable, &mut shoves);
            self.shove_listed(&mut shoves, movable, delta, mover);
            let path = [from, from + delta];
            self.arrive(mover, target, if self.scene().has(Groups::SENSORS) { &path } else { &[] });
            for shove in shoves.list.drain(..) {
                if shove.by == mover {
                    self.finish_push(&shove, delta);
                }
                if let Some(by) = self.relieve(shove.slot) {
                    self.crushes.found.push((shove.slot, by));
                }
                if shove.slot.realm() == Realm::Dynamic && !shove.carried {
                    self.pass_on_speed(&shove, mover, dt);
                }
            }
            self.shoves = shoves;
        }
        if allowed < 1.0 {
            self.record_mut(mover).velocity = Vec2::ZERO;
            self.raise(mover, Flags::OUT_OF_RANGE);
        }
    }

    /// What stops a body that is being squeezed. Dynamic bodies give way to each other later.
    fn squeeze(&mut self, slot: Slot, normal: DVec2, distance: f64, ignored: Slot) -> bool {
        let unyielding = Groups::FIXED.and(Groups::MOVERS).and(Groups::ACTORS);
        let groups = if slot.realm() == Realm::Dynamic { unyielding } else { Groups::SOLID };
        self.sweep_body(slot, groups, ignored, |trip| {
            distance <= trip.probe.slop || trip.squeeze(normal, distance) <= trip.probe.slop
        })
    }

    /// Makes up what a slide has lost of a push. If it cannot, the body is crushed, even though a
    /// fast mover may have passed right through it.
    fn finish_push(&mut self, shove: &Shove, mover_delta: DVec2) {
        let moved = self.record(shove.slot).position.precise() - shove.start.precise();
        if self.squeeze(shove.slot, shove.normal, (shove.delta - moved).dot(shove.normal), shove.by)
            || self.record(shove.by).flags.has(Flags::ONE_WAY)
        {
            return;
        }
        let shape = self.shape_of(shove.slot, self.record(shove.slot).position.precise());
        let slop = self.rules.slop(&shape.bounds());
        let run_over = self.driven.store.parts(shove.by.index()).any(|part| {
            separation(&shape, &part).distance < -slop
                || sweep(&shape, mover_delta, &part, slop).is_some_and(|touch| touch.rank < 1.0)
        });
        if run_over {
            self.crushes.found.push((shove.slot, shove.by));
        }
    }

    /// Slides a body out of any mover that it is in. Returns the mover that it is left in.
    fn relieve(&mut self, slot: Slot) -> Option<Slot> {
        const TRIES: usize = 4;
        let mut stuck = false;
        for attempt in 0.. {
            let probe = self.probe(slot, Groups::MOVERS);
            let at = self.record(slot).position.precise();
            let (piece, apart) = probe.deepest(at, probe.slop, &|piece| {
                !piece.is_one_way() && piece.record.kind == BodyKind::Mover
            })?;
            let mover = piece.slot;
            drop(probe);
            if stuck || attempt == TRIES {
                return Some(mover);
            }
            stuck = !self.squeeze(slot, apart.normal, -apart.distance, Slot::NONE);
        }
        None
    }

    fn update_crushes(&mut self) {
        let mut before = core::mem::take(&mut self.crushes.bodies);
        // A teleport ends a crush, so that a respawn is not crushed as well.
        before.retain(|&body| self.find(body).is_ok_and(|record| record.flags.has(Flags::CRUSHED)));
        for body in &before {
            self.record_mut(body.slot).flags.set(Flags::CRUSHED, false);
            if let Some(by) = self.relieve(body.slot) {
                self.crushes.found.push((body.slot, by));
            }
        }
        let mut found = core::mem::take(&mut self.crushes.found);
        sort::ascending(&mut found);
        found.dedup_by_key(|(slot, _)| *slot);
        for &(slot, by) in &found {
            self.record_mut(slot).flags.set(Flags::CRUSHED, true);
            let (body, body_tag, by_tag) = (self.id(slot), self.record(slot).tag, self.record(by).tag);
            if before.binary_search(&body).is_err() {
                self.events.push(Event::Crushed { body, by: self.id(by), body_tag, by_tag });
            }
        }
        before.clear();
        before.extend(found.drain(..).map(|(slot, _)| self.id(slot)));
        self.crushes = Crushes { bodies: before, found };
    }
}
