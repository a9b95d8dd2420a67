//! The bodies of each realm, in flat arrays, with their index.

use alloc::vec::Vec;

use super::data::{Detail, Flags, Form, Record};
use super::def::BodyKind;
use crate::broad_phase::{LooseGrid, Tree};
use crate::error::check;
use crate::geometry::{Aabb, Convex, DVec2};
use crate::util::{SlotSet, clone_reusing_memory, make_room};
use crate::{Rect, Result, Vec2};

#[derive(Default)]
pub(crate) struct Store {
    pub records: Vec<Record>,
    pub details: Details,
    /// Vacant slots. The last is used first.
    pub free: Vec<u32>,
}

clone_reusing_memory!(Store { records, details, free });

/// Each slot's [`Detail`]. It is only as long as it must be, so boxes and balls pay nothing.
#[derive(Default)]
pub(crate) struct Details {
    by_slot: Vec<Option<Detail>>,
}

clone_reusing_memory!(Details { by_slot });

impl Details {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&Detail> {
        self.by_slot.get(index)?.as_ref()
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut Detail> {
        self.by_slot.get_mut(index)?.as_mut()
    }

    pub fn set(&mut self, index: usize, detail: Option<Detail>) {
        if detail.is_some() && index >= self.by_slot.len() {
            self.by_slot.resize(index + 1, None);
        }
        if let Some(slot) = self.by_slot.get_mut(index) {
            *slot = detail;
        }
    }

    /// The shape of a body that has only one part, as actors and dynamic bodies do, at `center`.
    #[inline(always)]
    pub fn shape(&self, index: usize, record: &Record, center: DVec2) -> Convex<'_> {
        record.simple_shape(center).unwrap_or_else(|| match self.get(index) {
            Some(Detail::Parts(parts)) => Convex::new(&parts.shapes[0], parts.offset(center)),
            _ => Convex::point(center),
        })
    }
}

impl Store {
    pub fn check_room(&self) -> Result<()> {
        let room = !self.free.is_empty() || self.records.len() < LooseGrid::CAPACITY;
        check::that(room, "body", "one of at most 16,777,216 of its kind")
    }

    /// Puts a body in a free slot. It is not in the index yet.
    pub fn occupy(&mut self, record: Record, detail: Option<Detail>) -> usize {
        let index = self.free.pop().map(|index| index as usize).unwrap_or_else(|| {
            let len = self.records.len();
            make_room(&mut self.records, len + 1);
            self.records.push(Record::VACANT);
            self.records.len() - 1
        });
        self.records[index] = Record { generation: self.records[index].generation, ..record };
        self.details.set(index, detail);
        index
    }

    pub fn vacate(&mut self, index: usize) {
        let generation = self.records[index].generation + 1;
        self.records[index] = Record { generation, ..Record::VACANT };
        self.details.set(index, None);
        // A slot that has run out of generations is retired, so that no handle is issued twice.
        if generation < u32::MAX {
            self.free.push(index as u32);
        }
    }

    /// `None` for a grid with no tiles.
    pub fn bounds(&self, index: usize) -> Option<Aabb> {
        match self.details.get(index) {
            Some(Detail::Tiles(grid)) => grid.reach(),
            _ => Some(self.records[index].bounds()),
        }
    }

    /// Each convex part of a body that is not a grid.
    pub fn parts(&self, index: usize) -> impl Iterator<Item = Convex<'_>> {
        let record = &self.records[index];
        let center = record.position.precise();
        let (shapes, offset) = match self.details.get(index) {
            Some(Detail::Parts(parts)) if record.form == Form::Detailed => {
                (&parts.shapes[..], parts.offset(center))
            }
            _ => (&[][..], DVec2::ZERO),
        };
        record
            .simple_shape(center)
            .into_iter()
            .chain(shapes.iter().map(move |shape| Convex::new(shape, offset)))
    }
}

#[derive(Clone, Default)]
pub(crate) struct FixedBodies {
    pub store: Store,
    /// One for each group.
    pub trees: [Tree; 4],
    /// A bit for each tree that has bodies.
    pub groups: u8,
}

impl FixedBodies {
    pub fn list(&mut self, index: usize) {
        self.update_tree(index, Tree::insert);
    }

    pub fn unlist(&mut self, index: usize) {
        self.update_tree(index, Tree::remove);
    }

    fn update_tree(&mut self, index: usize, change: fn(&mut Tree, u32, Rect)) {
        let group = self.store.records[index].group();
        let tree = &mut self.trees[usize::from(group)];
        if let Some(bounds) = self.store.bounds(index) {
            change(tree, index as u32, bounds.rounded_outward());
        }
        self.groups = self.groups & !(1 << group) | u8::from(!tree.is_empty()) << group;
    }
}

pub(crate) struct MovingBodies {
    pub store: Store,
    pub index: LooseGrid,
    /// The bodies that the step moves: movers, or dynamic bodies that are awake.
    pub active: SlotSet,
    /// The bodies that have moved or changed since the last step. The step looks at no others.
    pub stirred: SlotSet,
}

clone_reusing_memory!(MovingBodies { store, index, active, stirred });

impl MovingBodies {
    pub fn new(length_unit: f32) -> Self {
        let index = LooseGrid::new(2.0 * f64::from(length_unit));
        Self { store: Store::default(), index, active: SlotSet::default(), stirred: SlotSet::default() }
    }

    pub fn list(&mut self, index: usize) {
        let record = &self.store.records[index];
        self.index.insert(index, record.group(), record.layers, record.position, record.half);
        if record.kind != BodyKind::Actor && !record.flags.has(Flags::ASLEEP) {
            self.active.insert(index);
        }
    }

    pub fn unlist(&mut self, index: usize) {
        self.index.remove(index);
        self.active.remove(index);
    }

    #[inline(always)]
    pub fn relocate(&mut self, index: usize, position: Vec2) {
        self.store.records[index].position = position;
        self.index.relocate(index, position);
        self.stirred.insert(index);
    }

    pub fn set_asleep(&mut self, index: usize, asleep: bool) {
        self.unlist(index);
        let record = &mut self.store.records[index];
        record.flags.set(Flags::ASLEEP, asleep);
        record.still_time = 0.0;
        self.list(index);
    }
}
