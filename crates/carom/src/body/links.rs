//! What few bodies have: followers, ropes, paths and zones. It is kept in tables beside the bodies, so that a
//! world with none pays for none. Every entry ends when a body that it names is removed.

use alloc::vec::Vec;

use super::id::Slot;
use super::zone::Zone;
use crate::util::clone_reusing_memory;
use crate::{MoverPath, Vec2};

/// A body that keeps its place on another: a sensor that follows, or a character that hangs.
#[derive(Clone, Copy)]
pub(crate) struct Attachment {
    pub leader: Slot,
    pub follower: Slot,
    /// From the leader's position, before the leader's turn.
    pub offset: Vec2,
    pub flipped: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Rope {
    pub anchor: Option<Slot>,
    /// From the anchor's position before its turn, or else from the origin.
    pub offset: Vec2,
    pub length: f32,
}

/// A mover's path, and how far along it is.
#[derive(Clone)]
pub(crate) struct Journey {
    pub path: MoverPath,
    pub seconds: f64,
}

/// At most one entry for each body, in handle order.
pub(crate) struct Table<T> {
    pub entries: Vec<(Slot, T)>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<T: Clone> Clone for Table<T> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.entries.clone_from(&source.entries);
    }
}

impl<T> Table<T> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    fn find(&self, slot: Slot) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&slot, |entry| entry.0)
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Option<&T> {
        self.find(slot).ok().map(|place| &self.entries[place].1)
    }

    pub fn set(&mut self, slot: Slot, value: Option<T>) {
        match (self.find(slot), value) {
            (Ok(place), Some(value)) => self.entries[place].1 = value,
            (Err(place), Some(value)) => self.entries.insert(place, (slot, value)),
            (Ok(place), None) => _ = self.entries.remove(place),
            (Err(_), None) => {}
        }
    }
}

#[derive(Default)]
pub(crate) struct Links {
    /// In order of leader, and then of follower.
    pub attachments: Vec<Attachment>,
    /// The leader of each follower.
    pub leaders: Table<Slot>,
    pub ropes: Table<Rope>,
    pub journeys: Table<Journey>,
    pub zones: Table<Zone>,
    /// False only if no body is a bumper.
    pub bumpers: bool,
}

clone_reusing_memory!(Links { attachments, leaders, ropes, journeys, zones, bumpers });

impl Links {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.attachments.is_empty() & self.ropes.is_empty() & self.journeys.is_empty() & self.zones.is_empty()
    }

    /// The places of a leader's attachments.
    pub fn followers(&self, leader: Slot) -> core::ops::Range<usize> {
        self.attachments.partition_point(|it| it.leader < leader)
            ..self.attachments.partition_point(|it| it.leader <= leader)
    }

    fn place_of(&self, leader: Slot, follower: Slot) -> usize {
        self.attachments.partition_point(|it| (it.leader, it.follower) < (leader, follower))
    }

    pub fn attachment(&self, follower: Slot) -> Option<Attachment> {
        self.leaders.get(follower).map(|&leader| self.attachments[self.place_of(leader, follower)])
    }

    pub fn attach(&mut self, attachment: Attachment) {
        let Attachment { leader, follower, .. } = attachment;
        self.detach(follower);
        self.attachments.insert(self.place_of(leader, follower), attachment);
        self.leaders.set(follower, Some(leader));
    }

    pub fn detach(&mut self, follower: Slot) {
        if let Some(&leader) = self.leaders.get(follower) {
            self.attachments.remove(self.place_of(leader, follower));
            self.leaders.set(follower, None);
        }
    }

    /// For a body that leads none.
    pub fn forget(&mut self, slot: Slot) {
        self.detach(slot);
        self.ropes.entries.retain(|&(body, rope)| body != slot && rope.anchor != Some(slot));
        self.journeys.set(slot, None);
        self.zones.set(slot, None);
    }
}
