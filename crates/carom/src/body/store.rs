//! The bodies of each set, in flat arrays, with their index.

use alloc::vec::Vec;

use super::data::{BodyData, Flags, ShapeKind, SharedShape};
use super::def::BodyKind;
use crate::broad_phase::{Bvh, LooseGrid};
use crate::error::check;
use crate::geometry::{Aabb, Convex, DVec2};
use crate::util::{BitSet, clone_reusing_memory, make_room};
use crate::{Rect, Result, Vec2};

#[derive(Default)]
pub(crate) struct Store {
    pub records: Vec<BodyData>,
    pub shapes: SharedShapes,
    /// Vacant slots. The last is used first.
    pub free: Vec<u32>,
}

clone_reusing_memory!(Store { records, shapes, free });

/// Each slot's [`SharedShape`]. It is only as long as it must be, so boxes and balls pay nothing.
#[derive(Default)]
pub(crate) struct SharedShapes {
    by_slot: Vec<Option<SharedShape>>,
}

clone_reusing_memory!(SharedShapes { by_slot });

impl SharedShapes {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&SharedShape> {
        self.by_slot.get(index)?.as_ref()
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut SharedShape> {
        self.by_slot.get_mut(index)?.as_mut()
    }

    pub fn set(&mut self, index: usize, shared: Option<SharedShape>) {
        if shared.is_some() && index >= self.by_slot.len() {
            self.by_slot.resize(index + 1, None);
        }
        if let Some(slot) = self.by_slot.get_mut(index) {
            *slot = shared;
        }
    }

    /// The shape of a body that has only one part, as actors and dynamic bodies do, at `center`.
    #[inline(always)]
    pub fn shape(&self, index: usize, data: &BodyData, center: DVec2) -> Convex<'_> {
        data.simple_shape(center).unwrap_or_else(|| match self.get(index) {
            Some(SharedShape::Compound(parts)) => Convex::new(&parts.shapes[0], parts.offset(center)),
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
    pub fn occupy(&mut self, data: BodyData, shared: Option<SharedShape>) -> usize {
        let index = self.free.pop().map(|index| index as usize).unwrap_or_else(|| {
            let len = self.records.len();
            make_room(&mut self.records, len + 1);
            self.records.push(BodyData::VACANT);
            self.records.len() - 1
        });
        self.records[index] = BodyData { generation: self.records[index].generation, ..data };
        self.shapes.set(index, shared);
        index
    }

    pub fn vacate(&mut self, index: usize) {
        let generation = self.records[index].generation + 1;
        self.records[index] = BodyData { generation, ..BodyData::VACANT };
        self.shapes.set(index, None);
        // A slot that has run out of generations is retired, so that no handle is issued twice.
        if generation < u32::MAX {
            self.free.push(index as u32);
        }
    }

    /// `None` for a grid with no tiles.
    pub fn bounds(&self, index: usize) -> Option<Aabb> {
        match self.shapes.get(index) {
            Some(SharedShape::Tiles(grid)) => grid.reach(),
            _ => Some(self.records[index].bounds()),
        }
    }

    /// Each convex part of a body that is not a grid.
    pub fn parts(&self, index: usize) -> impl Iterator<Item = Convex<'_>> {
        let data = &self.records[index];
        let center = data.position.precise();
        let (shapes, offset) = match self.shapes.get(index) {
            Some(SharedShape::Compound(parts)) if data.shape_kind == ShapeKind::Shared => {
                (&parts.shapes[..], parts.offset(center))
            }
            _ => (&[][..], DVec2::ZERO),
        };
        data.simple_shape(center)
            .into_iter()
            .chain(shapes.iter().map(move |shape| Convex::new(shape, offset)))
    }
}

#[derive(Clone, Default)]
pub(crate) struct FixedBodies {
    pub store: Store,
    /// One for each partition.
    pub trees: [Bvh; 4],
    /// A bit for each tree that has bodies.
    pub partitions: u8,
}

impl FixedBodies {
    pub fn insert_proxy(&mut self, index: usize) {
        self.update_tree(index, Bvh::insert);
    }

    pub fn remove_proxy(&mut self, index: usize) {
        self.update_tree(index, Bvh::remove);
    }

    fn update_tree(&mut self, index: usize, change: fn(&mut Bvh, u32, Rect)) {
        let partition = self.store.records[index].partition();
        let tree = &mut self.trees[usize::from(partition)];
        if let Some(bounds) = self.store.bounds(index) {
            change(tree, index as u32, bounds.rounded_outward());
        }
        self.partitions = self.partitions & !(1 << partition) | u8::from(!tree.is_empty()) << partition;
    }
}

pub(crate) struct MovingBodies {
    pub store: Store,
    pub index: LooseGrid,
    /// The bodies that the step moves: movers, or dynamic bodies that are awake.
    pub active: BitSet,
    /// The bodies that have moved or changed since the last step. The step looks at no others.
    pub dirty: BitSet,
}

clone_reusing_memory!(MovingBodies { store, index, active, dirty });

impl MovingBodies {
    pub fn new(length_unit: f32) -> Self {
        let index = LooseGrid::new(2.0 * f64::from(length_unit));
        Self { store: Store::default(), index, active: BitSet::default(), dirty: BitSet::default() }
    }

    pub fn insert_proxy(&mut self, index: usize) {
        let data = &self.store.records[index];
        self.index.insert(index, data.partition(), data.layers, data.position, data.half);
        if data.kind != BodyKind::Actor && !data.flags.has(Flags::ASLEEP) {
            self.active.insert(index);
        }
    }

    pub fn remove_proxy(&mut self, index: usize) {
        self.index.remove(index);
        self.active.remove(index);
    }

    #[inline(always)]
    pub fn set_position(&mut self, index: usize, position: Vec2) {
        self.store.records[index].position = position;
        self.index.move_proxy(index, position);
        self.dirty.insert(index);
    }

    pub fn set_asleep(&mut self, index: usize, asleep: bool) {
        self.remove_proxy(index);
        let data = &mut self.store.records[index];
        data.flags.set(Flags::ASLEEP, asleep);
        data.still_time = 0.0;
        self.insert_proxy(index);
    }
}
