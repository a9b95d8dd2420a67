//! Events, and the queue that holds a step's.

use alloc::vec::Vec;

use super::id::BodyId;
use crate::util::clone_reusing_memory;
use crate::{Side, Vec2};

/// Something that happened in a [step](crate::World::step).
///
/// Events carry tags as well as handles, since a body may be gone by the time that its event is
/// read. Match them with `..`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Event {
    /// A body began to overlap a sensor, or crossed it.
    #[non_exhaustive]
    Entered {
        /// The sensor.
        sensor: BodyId,
        /// The body that entered it.
        body: BodyId,
        /// The sensor's tag.
        sensor_tag: u64,
        /// The body's tag.
        body_tag: u64,
    },
    /// A body left a sensor, or one of them was removed. Every `Entered` gets exactly one.
    #[non_exhaustive]
    Exited {
        /// The sensor.
        sensor: BodyId,
        /// The body that left it.
        body: BodyId,
        /// The sensor's tag.
        sensor_tag: u64,
        /// The body's tag.
        body_tag: u64,
    },
    /// A dynamic body ran into something. Resting and sliding report nothing more.
    #[non_exhaustive]
    Contact {
        /// The dynamic body. If both are, the one with the lower handle.
        body: BodyId,
        /// What it met.
        other: BodyId,
        /// The dynamic body's tag.
        body_tag: u64,
        /// The other's tag.
        other_tag: u64,
        /// The cell that it met, if `other` is a tile grid.
        cell: Option<[i32; 2]>,
        /// Where they met.
        point: Vec2,
        /// The unit vector from `other` toward `body`.
        normal: Vec2,
        /// The side of `body` that made contact.
        side: Side,
        /// How fast they were closing along the normal.
        speed: f32,
    },
    /// A body began to be squeezed with no way out: by a mover, or among dynamic bodies that have no room.
    #[non_exhaustive]
    Crushed {
        /// The actor or dynamic body.
        body: BodyId,
        /// The mover, or else a dynamic body that it is inside.
        by: BodyId,
        /// The body's tag.
        body_tag: u64,
        /// The tag of `by`.
        by_tag: u64,
    },
    /// A body reached the [`LIMIT`](crate::LIMIT) of the world, and was stopped.
    #[non_exhaustive]
    OutOfRange {
        /// The body.
        body: BodyId,
        /// Its tag.
        body_tag: u64,
    },
}

/// The events of the last step.
#[derive(Default)]
pub(crate) struct EventQueue {
    pub list: Vec<Event>,
    /// How many the game has taken.
    pub read: usize,
}

clone_reusing_memory!(EventQueue { list, read });

impl EventQueue {
    #[inline]
    pub fn push(&mut self, event: Event) {
        self.list.push(event);
    }

    #[inline]
    pub fn next(&mut self) -> Option<Event> {
        let event = *self.list.get(self.read)?;
        self.read += 1;
        Some(event)
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.read = 0;
    }
}
