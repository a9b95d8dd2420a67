//! All of a world's bodies, by handle and by slot.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::batch::UndoLog;
use super::data::BodyData;
use super::def::BodyKind;
use super::flags::{Flags, Partitions};
use super::id::{BodyId, BodySet, Slot};
use super::links::Links;
use super::store::{FixedBodies, MovingBodies, Store};
use crate::error::check;
use crate::geometry::{Convex, DVec2};
use crate::util::clone_reusing_memory;
use crate::{Error, Result};

pub(crate) struct Bodies {
    /// Shared with snapshots until one of them changes.
    pub fixed: Arc<FixedBodies>,
    pub driven: MovingBodies,
    pub dynamic: MovingBodies,
    pub links: Links,
    /// Flags that some dirty body may have, so that the step only looks for those.
    pub dirty_flags: Flags,
    /// Scratch space for a flood fill: the bodies still to visit.
    pub to_visit: Vec<Slot>,
    pub(super) undo_logs: [UndoLog; 2],
}

clone_reusing_memory!(Bodies { fixed, driven, dynamic, links, dirty_flags } except { to_visit, undo_logs });

impl Bodies {
    pub fn new(length_unit: f32) -> Self {
        let mut driven = MovingBodies::new(length_unit);
        driven.grid.make_sparse();
        Self {
            fixed: Arc::default(),
            driven,
            dynamic: MovingBodies::new(length_unit),
            links: Links::default(),
            dirty_flags: Flags::empty(),
            to_visit: Vec::new(),
            undo_logs: Default::default(),
        }
    }

    #[inline]
    pub fn find(&self, body: BodyId) -> Result<&BodyData> {
        let data = self.store(body.slot.set()).get(body.slot.index());
        data.filter(|data| {
            data.generation == body.generation && data.is_alive() && body.slot.is_well_formed()
        })
        .ok_or(Error::StaleHandle { argument: "body" })
    }

    #[inline]
    pub fn store(&self, set: BodySet) -> &Store {
        match set {
            BodySet::Fixed => &self.fixed.store,
            BodySet::Driven => &self.driven.store,
            BodySet::Dynamic => &self.dynamic.store,
        }
    }

    /// For the fixed set, this first stops sharing it with any snapshot.
    pub fn store_mut(&mut self, set: BodySet) -> &mut Store {
        match set {
            BodySet::Fixed => &mut Arc::make_mut(&mut self.fixed).store,
            BodySet::Driven => &mut self.driven.store,
            BodySet::Dynamic => &mut self.dynamic.store,
        }
    }

    /// The bodies among which a slot that is not fixed lies.
    #[inline]
    pub fn moving(&self, slot: Slot) -> &MovingBodies {
        if slot.set() == BodySet::Driven { &self.driven } else { &self.dynamic }
    }

    #[inline]
    pub fn moving_mut(&mut self, slot: Slot) -> &mut MovingBodies {
        if slot.set() == BodySet::Driven { &mut self.driven } else { &mut self.dynamic }
    }

    #[inline]
    pub fn data(&self, slot: Slot) -> &BodyData {
        &self.store(slot.set())[slot.index()]
    }

    #[inline]
    pub fn data_mut(&mut self, slot: Slot) -> &mut BodyData {
        &mut self.store_mut(slot.set())[slot.index()]
    }

    #[inline]
    pub fn id(&self, slot: Slot) -> BodyId {
        BodyId { slot, generation: self.data(slot).generation }
    }

    /// The shape of an actor or dynamic body, centred on `center`.
    #[inline]
    pub fn shape_of(&self, slot: Slot, center: DVec2) -> Convex<'_> {
        self.store(slot.set()).shapes.shape(slot.index(), self.data(slot), center)
    }

    /// An offset on a body, turned as the body is.
    pub fn turned(&self, slot: Slot, offset: DVec2) -> DVec2 {
        self.store(slot.set()).shapes.turn(slot.index()).map_or(offset, |turn| turn.rotation.apply(offset))
    }

    /// The reverse of [`turned`](Self::turned).
    pub fn unturned(&self, slot: Slot, offset: DVec2) -> DVec2 {
        self.store(slot.set())
            .shapes
            .turn(slot.index())
            .map_or(offset, |turn| turn.rotation.reversed().apply(offset))
    }

    /// Flags a moving body for the attention of the next step.
    #[inline]
    pub fn mark_dirty(&mut self, slot: Slot, flag: Flags) {
        self.dirty_flags.insert(flag);
        let bodies = self.moving_mut(slot);
        bodies.store[slot.index()].flags.insert(flag);
        bodies.dirty.insert(slot.index());
    }

    /// The slot of a body that walls can stop.
    #[inline]
    pub fn find_actor_or_dynamic(&self, body: BodyId) -> Result<Slot> {
        let is_free = matches!(self.find(body)?.kind, BodyKind::Actor | BodyKind::Dynamic);
        check::kind(is_free, "an actor or a dynamic body").map(|()| body.slot)
    }

    #[inline]
    pub fn find_dynamic(&self, body: BodyId) -> Result<&BodyData> {
        let data = self.find(body)?;
        check::kind(data.kind == BodyKind::Dynamic, "a dynamic body").map(|()| data)
    }

    /// Every slot of a set, vacant ones included.
    pub fn slots(&self, set: BodySet) -> impl Iterator<Item = Slot> + use<> {
        (0..self.store(set).len()).map(move |index| Slot::new(set, index))
    }

    /// Whether any of these partitions has a body.
    #[inline]
    pub fn has(&self, partitions: Partitions) -> bool {
        let sets = [self.fixed.partitions, self.driven.grid.partitions(), self.dynamic.grid.partitions()];
        Partitions::from_sets(sets).intersects(partitions)
    }

    #[inline]
    pub fn is_dirty(&self, slot: Slot) -> bool {
        slot.set() != BodySet::Fixed && self.moving(slot).dirty.contains(slot.index())
    }

    /// Enters a body in the broad phase.
    pub fn insert_proxy(&mut self, slot: Slot) {
        match slot.set() {
            BodySet::Fixed => Arc::make_mut(&mut self.fixed).update_tree(slot.index(), true),
            _ => self.moving_mut(slot).insert_proxy(slot.index()),
        }
    }

    pub fn remove_proxy(&mut self, slot: Slot) {
        match slot.set() {
            BodySet::Fixed => Arc::make_mut(&mut self.fixed).update_tree(slot.index(), false),
            _ => self.moving_mut(slot).remove_proxy(slot.index()),
        }
    }
}
