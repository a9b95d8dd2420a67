//! Teleporting many bodies in one call.

use alloc::vec::Vec;

use super::data::{Flags, Partitions};
use super::def::BodyKind;
use super::id::{BodyId, BodySet, Slot};
use super::store::MovingBodies;
use crate::broad_phase::Cell;
use crate::util::{for_each_matching, max};
use crate::{LIMIT, Result, Vec2, World};

/// What a batch has done to one set. It says nothing about the next batch.
#[derive(Default)]
pub(crate) struct Log {
    /// The first `len` are in use.
    entries: Vec<Entry>,
    len: usize,
    /// No body from this index on has been named.
    unnamed: u32,
    strays: Vec<(u32, Cell)>,
}

/// A body as it was before, with the cell that it is now in and whether that may be a new one.
#[derive(Clone, Copy, Default)]
struct Entry {
    index: u32,
    position: Vec2,
    flags: Flags,
    cell: Cell,
    strayed: bool,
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
    /// data of a large world runs at the speed of main memory.
    #[inline(always)]
    fn teleport_all_or_none(&mut self, mut positions: impl Iterator<Item = (BodyId, Vec2)>) -> bool {
        if self.view().has(Partitions::ASLEEP) {
            return false;
        }
        let [driven_log, dynamic_log] = &mut self.teleports;
        let mut sets = [(&mut self.driven, driven_log), (&mut self.dynamic, dynamic_log)];
        let mut pending = positions.next();
        while let Some(first @ (BodyId { slot, .. }, _)) =
            pending.filter(|(body, _)| body.slot.set() != BodySet::Fixed)
        {
            let (bodies, log) = &mut sets[usize::from(slot.set() == BodySet::Dynamic)];
            let before = log.len;
            pending = bodies.teleport_run(Slot::new(slot.set(), 0), first, &mut positions, log);
            if log.len == before {
                break;
            }
        }
        for (bodies, log) in sets {
            bodies.conclude(log, pending.is_none());
        }
        self.dirty_flags.set(Flags::PLACED, self.dirty_flags.has(Flags::PLACED) || pending.is_none());
        pending.is_none()
    }
}

impl MovingBodies {
    /// Moves data for as long as the bodies are usual ones of the set that starts at `base`.
    /// Returns the first that is not.
    #[inline(always)]
    fn teleport_run(
        &mut self,
        base: Slot,
        first: (BodyId, Vec2),
        rest: &mut impl Iterator<Item = (BodyId, Vec2)>,
        log: &mut Log,
    ) -> Option<(BodyId, Vec2)> {
        let records = &mut self.store.records[..];
        log.entries.resize(records.len(), Entry::default());
        let (entries, mut len, mut pending) = (&mut log.entries[..], log.len, Some(first));
        let mut unnamed = log.unnamed;
        while let Some((body, position)) = pending {
            let index = body.slot.0.wrapping_sub(base.0);
            // Only a batch that names bodies over and over runs out of room.
            let (Some(data), Some(entry)) = (records.get_mut(index as usize), entries.get_mut(len)) else {
                break;
            };
            let usual = data.generation == body.generation
                && data.is_alive()
                && data.kind != BodyKind::Mover
                && position.x.abs() <= LIMIT
                && position.y.abs() <= LIMIT;
            if !usual {
                break;
            }
            let (cell, strayed) = self.index.cell_for(index as usize, position);
            // A body that is named out of order may have been named before, and filed somewhere else.
            let strayed = strayed | (index < unnamed);
            unnamed = max(unnamed, index + 1);
            *entry = Entry { index, position: data.position, flags: data.flags, cell, strayed };
            data.position = position;
            data.flags.set(Flags::PLACED, true);
            data.flags.set(Flags::CRUSHED, false);
            (len, pending) = (len + 1, rest.next());
        }
        (log.len, log.unnamed) = (len, unnamed);
        pending
    }

    /// Brings the indexes up to date with the data, or else puts the data back.
    fn conclude(&mut self, log: &mut Log, keep: bool) {
        let entries = &log.entries[..core::mem::take(&mut log.len)];
        log.unnamed = 0;
        if keep {
            self.dirty.extend(entries.iter().map(|entry| entry.index as usize));
            let note = |place: usize| log.strays.push((entries[place].index, entries[place].cell));
            for_each_matching(entries.len(), |place| entries[place].strayed, note);
            self.index.move_proxies(&log.strays);
            log.strays.clear();
        } else {
            for &Entry { index, position, flags, .. } in entries.iter().rev() {
                let data = &mut self.store.records[index as usize];
                (data.position, data.flags) = (position, flags);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use crate::{Body, BodyId, Circle, Filter, Rect, World, vec2};

    #[test]
    fn a_batch_does_what_single_teleports_do_or_nothing() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut world = World::new();
        world.add(Body::fixed(Rect::from_corner([90.0, -2.0], [20.0, 20.0]))).unwrap();
        let kinds = [Body::actor, Body::dynamic, Body::actor, Body::dynamic];
        let ball = Circle::new([0.0, 0.0], 4.0);
        let bodies: Vec<_> = (0..20).map(|index| world.add(kinds[index % 4](ball)).unwrap()).collect();
        let unusual = [Body::mover(ball), Body::fixed(ball)].map(|body| world.add(body).unwrap());
        let outcome = |mut world: World| {
            let found = [0.0, 100.0, 200.0].map(|x| {
                let mut found = Vec::new();
                world.overlapping(Circle::new([x, 0.0], 8.0), Filter::default(), &mut found).unwrap();
                found
            });
            let hash = world.state_hash();
            world.step(0.01).unwrap();
            (hash, found, world.state_hash())
        };
        for _ in 0..500 {
            let mut batch: Vec<_> = (0..rng.usize(1..30))
                .map(|_| (bodies[rng.usize(..bodies.len())], vec2(100.0 * f32::from(rng.u8(..3)), 0.0)))
                .collect();
            let (odd_one, fault) = (rng.usize(..batch.len()), rng.u8(..8));
            match fault {
                0 => batch[odd_one].1.x = f32::NAN,
                1 => batch[odd_one].0 = BodyId::from_bits(batch[odd_one].0.to_bits() | 3 << 62),
                2 => batch[odd_one].0 = unusual[rng.usize(..2)],
                _ => {}
            }
            let mut expected = world.clone();
            assert_eq!(world.set_positions(batch.iter().copied()).is_ok(), fault > 1);
            if fault > 1 {
                batch.into_iter().for_each(|(body, position)| expected.set_position(body, position).unwrap());
            }
            assert_eq!(outcome(world.clone()), outcome(expected));
        }
    }
}
