//! Teleporting many bodies in one call.

use super::id::{Realm, Slot};
use super::record::{Flags, Groups};
use super::store::MovingBodies;
use crate::{BodyId, BodyKind, LIMIT, Result, Vec2, World};

/// A body as it was before the batch.
pub(super) struct Undo {
    slot: Slot,
    position: Vec2,
    flags: Flags,
    stirred: bool,
}

impl World {
    /// [Teleports](Self::set_position) many bodies. If any is refused, none is moved.
    pub fn set_positions<P: Into<Vec2>>(
        &mut self,
        positions: impl IntoIterator<Item = (BodyId, P), IntoIter: Clone>,
    ) -> Result<()> {
        let positions = positions.into_iter().map(|(body, position)| (body, position.into()));
        if self.teleport_all_or_none(positions.clone()) {
            return Ok(());
        }
        positions.clone().try_for_each(|(body, position)| self.check_position(body, position))?;
        for (body, position) in positions {
            // A clone of an iterator need not yield the same items, so these are not taken on trust.
            self.check_position(body, position)?;
            self.teleport(body.slot, position);
        }
        Ok(())
    }

    /// The usual batch: valid, of actors and dynamic bodies, and with no sleeper to wake. It is
    /// applied as it is checked, and undone if it turns out otherwise, since each pass over the
    /// records of a large world runs at the speed of main memory.
    #[inline(always)]
    fn teleport_all_or_none(&mut self, mut positions: impl Iterator<Item = (BodyId, Vec2)>) -> bool {
        if self.scene().has(Groups::ASLEEP) {
            return false;
        }
        let mut log = core::mem::take(&mut self.teleported);
        let usual = positions.all(|(body, position)| {
            let bodies = match body.slot.realm() {
                Realm::Driven => &mut self.driven,
                Realm::Dynamic if body.slot.is_well_formed() => &mut self.dynamic,
                _ => return false,
            };
            bodies.try_teleport(body, position).map(|undo| log.push(undo)).is_some()
        });
        if usual {
            self.raised.set(Flags::PLACED, true);
        } else {
            log.iter().rev().for_each(|undo| self.moving_mut(undo.slot).undo(undo));
        }
        log.clear();
        self.teleported = log;
        usual
    }
}

impl MovingBodies {
    #[inline(always)]
    fn try_teleport(&mut self, BodyId { slot, generation }: BodyId, position: Vec2) -> Option<Undo> {
        let record = self.store.records.get_mut(slot.index())?;
        let usual = record.generation == generation
            && record.is_alive()
            && record.kind != BodyKind::Mover
            && position.x.abs() <= LIMIT
            && position.y.abs() <= LIMIT;
        if !usual {
            return None;
        }
        let stirred = self.stirred.contains(slot.index());
        let undo = Undo { slot, position: record.position, flags: record.flags, stirred };
        record.flags.set(Flags::PLACED, true);
        record.flags.set(Flags::CRUSHED, false);
        record.position = position;
        self.index.relocate(slot.index(), position);
        if !stirred {
            self.stirred.insert(slot.index());
        }
        Some(undo)
    }

    fn undo(&mut self, &Undo { slot, position, flags, stirred }: &Undo) {
        self.store.records[slot.index()].flags = flags;
        self.relocate(slot.index(), position);
        if !stirred {
            self.stirred.remove(slot.index());
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use crate::{Body, Circle, Filter, Rect, World, vec2};

    #[test]
    fn a_batch_does_what_single_teleports_do_or_nothing() {
        let mut start = World::new();
        let ball = Circle::new([0.0, 0.0], 4.0);
        start.add(Body::fixed(Rect::from_corner([190.0, -2.0], [20.0, 20.0]))).unwrap();
        let bodies = [Body::actor(ball), Body::dynamic(ball), Body::mover(ball), Body::fixed(ball)];
        let [actor, dynamic, mover, fixed] = bodies.map(|body| start.add(body).unwrap());
        start.step(0.01).unwrap();
        let outcome = |mut world: World| {
            let (hash, mut found) = (world.state_hash(), Vec::new());
            world.overlapping(Circle::new([200.0, 0.0], 8.0), Filter::default(), &mut found).unwrap();
            world.step(0.01).unwrap();
            (hash, found, world.state_hash())
        };
        for (last, x) in [(dynamic, 300.0), (mover, 300.0), (fixed, 300.0), (dynamic, f32::NAN)] {
            let batch = [(actor, vec2(100.0, 0.0)), (actor, vec2(200.0, 0.0)), (last, vec2(x, 0.0))];
            let (mut batched, mut expected) = (start.clone(), start.clone());
            assert_eq!(batched.set_positions(batch).is_ok(), x.is_finite());
            if x.is_finite() {
                batch.into_iter().for_each(|(body, position)| expected.set_position(body, position).unwrap());
            }
            assert_eq!(outcome(batched), outcome(expected));
        }
    }
}
