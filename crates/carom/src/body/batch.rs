//! Teleporting many bodies in one call, with an undo log.

use alloc::vec::Vec;

use super::bodies::Bodies;
use super::def::BodyKind;
use super::flags::{Flags, Partitions};
use super::id::{BodyId, BodySet, Slot};
use super::store::MovingBodies;
use crate::broad_phase::Cell;
use crate::util::{for_each_matching, max};
use crate::{LIMIT, Vec2};

/// What a batch has done to one set. It is empty between batches.
#[derive(Default)]
pub(crate) struct UndoLog {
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

/// The usual batch: valid, of actors and dynamic bodies, and with no sleeper to wake or follower to bring. It is
/// applied as it is checked, and undone if it turns out otherwise, since each pass over the
/// data of a large world runs at the speed of main memory.
#[inline]
pub(crate) fn teleport_all_or_none(
    bodies: &mut Bodies,
    mut positions: impl Iterator<Item = (BodyId, Vec2)>,
) -> bool {
    if bodies.has(Partitions::ASLEEP) || !bodies.links.is_empty() {
        return false;
    }
    let [driven_log, dynamic_log] = &mut bodies.undo_logs;
    let mut sets = [(&mut bodies.driven, driven_log), (&mut bodies.dynamic, dynamic_log)];
    let mut pending = positions.next();
    while let Some(first @ (BodyId { slot, .. }, _)) =
        pending.filter(|(body, _)| body.slot.set() != BodySet::Fixed)
    {
        let (bodies, log) = &mut sets[usize::from(slot.set() == BodySet::Dynamic)];
        let before = log.len;
        pending = log.teleport_run(bodies, Slot::new(slot.set(), 0), first, &mut positions);
        if log.len == before {
            break;
        }
    }
    for (bodies, log) in sets {
        log.conclude(bodies, pending.is_none());
    }
    bodies.dirty_flags.set(Flags::PLACED, bodies.dirty_flags.contains(Flags::PLACED) || pending.is_none());
    pending.is_none()
}

impl UndoLog {
    /// Moves bodies for as long as they are usual ones of the set that starts at `base`.
    /// Returns the first that is not.
    #[inline]
    fn teleport_run(
        &mut self,
        bodies: &mut MovingBodies,
        base: Slot,
        first: (BodyId, Vec2),
        rest: &mut impl Iterator<Item = (BodyId, Vec2)>,
    ) -> Option<(BodyId, Vec2)> {
        let records = &mut bodies.store[..];
        self.entries.resize(records.len(), Entry::default());
        let (entries, mut len, mut pending) = (&mut self.entries[..], self.len, Some(first));
        let mut unnamed = self.unnamed;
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
            let (cell, strayed) = bodies.grid.cell_for(index as usize, position);
            // A body that is named out of order may have been named before, and filed somewhere else.
            let strayed = strayed | (index < unnamed);
            unnamed = max(unnamed, index + 1);
            *entry = Entry { index, position: data.position, flags: data.flags, cell, strayed };
            data.position = position;
            data.flags.insert(Flags::PLACED);
            data.flags.remove(Flags::CRUSHED);
            (len, pending) = (len + 1, rest.next());
        }
        (self.len, self.unnamed) = (len, unnamed);
        pending
    }

    /// Brings the proxies up to date with the bodies, or else puts the bodies back.
    fn conclude(&mut self, bodies: &mut MovingBodies, keep: bool) {
        let entries = &self.entries[..core::mem::take(&mut self.len)];
        self.unnamed = 0;
        if keep {
            bodies.dirty.extend(entries.iter().map(|entry| entry.index as usize));
            let note = |place: usize| self.strays.push((entries[place].index, entries[place].cell));
            for_each_matching(entries.len(), |place| entries[place].strayed, note);
            bodies.grid.move_proxies(&self.strays);
            self.strays.clear();
        } else {
            for &Entry { index, position, flags, .. } in entries.iter().rev() {
                let data = &mut bodies.store[index as usize];
                (data.position, data.flags) = (position, flags);
            }
        }
    }
}
