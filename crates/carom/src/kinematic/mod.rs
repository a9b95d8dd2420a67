//! Moving platforms: they carry, they push, and when nothing else will do they crush.

mod velocity_transfer;

use alloc::vec::Vec;

use crate::body::{BodySet, Flags, Partitions, Slot};
use crate::geometry::DVec2;
use crate::geometry::separation::separation;
use crate::geometry::sweep::sweep;
use crate::movement::{Push, share_in_range};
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
            self.move_mover(Slot::new(BodySet::Driven, index), dt);
            next = index + 1;
        }
        if !self.crushes.bodies.is_empty() || !self.crushes.found.is_empty() {
            self.update_crushes();
        }
    }

    fn move_mover(&mut self, mover: Slot, dt: f64) {
        let data = self.data(mover);
        let (from, wanted) = (data.position.precise(), data.velocity.precise() * dt);
        let allowed = share_in_range(from, wanted);
        let target = (from + wanted * allowed).rounded();
        // Riders follow the move as it is stored, so that rounding never parts them from it.
        let delta = target.precise() - from;
        if delta != DVec2::ZERO {
            let movable = Partitions::ACTORS.union(Partitions::DYNAMIC);
            let mut pushes = core::mem::take(&mut self.pushes);
            self.list_pushed(mover, delta, movable, &mut pushes);
            self.push_listed(&mut pushes, movable, delta, mover);
            let path = [from, from + delta];
            self.commit_position(
                mover,
                target,
                if self.view().has(Partitions::SENSORS) { &path } else { &[] },
            );
            for push in pushes.list.drain(..) {
                if push.by == mover {
                    self.finish_push(&push, delta);
                }
                if let Some(by) = self.push_out_of_movers(push.slot) {
                    self.crushes.found.push((push.slot, by));
                }
                if push.slot.set() == BodySet::Dynamic && !push.carried {
                    self.transfer_velocity(&push, mover, dt);
                }
            }
            self.pushes = pushes;
        }
        if allowed < 1.0 {
            self.data_mut(mover).velocity = Vec2::ZERO;
            self.mark_dirty(mover, Flags::OUT_OF_RANGE);
        }
    }

    /// What stops a body that is being squeezed. Dynamic bodies give way to each other later.
    fn squeeze(&mut self, slot: Slot, normal: DVec2, distance: f64, ignored: Slot) -> bool {
        let unyielding = Partitions::FIXED.union(Partitions::MOVERS).union(Partitions::ACTORS);
        let partitions = if slot.set() == BodySet::Dynamic { unyielding } else { Partitions::SOLID };
        self.sweep_body(slot, partitions, ignored, |solver| {
            distance <= solver.caster.slop || solver.squeeze(normal, distance) <= solver.caster.slop
        })
    }

    /// Makes up what a slide has lost of a push. If it cannot, the body is crushed, even though a
    /// fast mover may have passed right through it.
    fn finish_push(&mut self, push: &Push, mover_delta: DVec2) {
        let moved = self.data(push.slot).position.precise() - push.start.precise();
        if self.squeeze(push.slot, push.normal, (push.delta - moved).dot(push.normal), push.by)
            || self.data(push.by).flags.has(Flags::ONE_WAY)
        {
            return;
        }
        let shape = self.shape_of(push.slot, self.data(push.slot).position.precise());
        let slop = self.config.slop(&shape.bounds());
        let run_over = self.driven.store.parts(push.by.index()).any(|part| {
            separation(&shape, &part).distance < -slop
                || sweep(&shape, mover_delta, &part, slop).is_some_and(|hit| hit.slop_fraction < 1.0)
        });
        if run_over {
            self.crushes.found.push((push.slot, push.by));
        }
    }

    /// Slides a body out of any mover that it is in. Returns the mover that it is left in.
    fn push_out_of_movers(&mut self, slot: Slot) -> Option<Slot> {
        const TRIES: usize = 4;
        let mut stuck = false;
        for attempt in 0.. {
            let caster = self.caster(slot, Partitions::MOVERS);
            let at = self.data(slot).position.precise();
            let (part, apart) = caster
                .deepest(at, caster.slop, &|part| !part.is_one_way() && part.data.kind == BodyKind::Mover)?;
            let mover = part.slot;
            drop(caster);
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
        before.retain(|&body| self.find(body).is_ok_and(|data| data.flags.has(Flags::CRUSHED)));
        for body in &before {
            self.data_mut(body.slot).flags.set(Flags::CRUSHED, false);
            if let Some(by) = self.push_out_of_movers(body.slot) {
                self.crushes.found.push((body.slot, by));
            }
        }
        let mut found = core::mem::take(&mut self.crushes.found);
        sort::ascending(&mut found);
        found.dedup_by_key(|(slot, _)| *slot);
        for &(slot, by) in &found {
            self.data_mut(slot).flags.set(Flags::CRUSHED, true);
            let (body, body_tag, by_tag) = (self.id(slot), self.data(slot).tag, self.data(by).tag);
            if before.binary_search(&body).is_err() {
                self.events.push(Event::Crushed { body, by: self.id(by), body_tag, by_tag });
            }
        }
        before.clear();
        before.extend(found.drain(..).map(|(slot, _)| self.id(slot)));
        self.crushes = Crushes { bodies: before, found };
    }
}
