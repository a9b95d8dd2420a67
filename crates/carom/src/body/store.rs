//! The bodies of each set, in flat arrays, with their broad phase.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut, Index, IndexMut};

use super::data::BodyData;
use super::def::BodyKind;
use super::flags::Flags;
use super::id::Slot;
use super::shape::{SharedShape, SharedShapes};
use crate::broad_phase::{Bvh, LooseGrid, PairFinder, PairSearch, Slant};
use crate::error::check;
use crate::geometry::separation::{Separation, separation};
use crate::geometry::{Aabb, Convex};
use crate::util::{BitSet, clone_reusing_memory, make_room, parallel};
use crate::{Result, Vec2};

/// The slots in one unit of work. It is fixed, so that results never depend on the threads.
const SLOTS_PER_TASK: usize = 2048;

#[derive(Default)]
pub(crate) struct Store {
    records: Vec<BodyData>,
    pub shapes: SharedShapes,
    /// Vacant slots. The last is used first.
    pub free: Vec<u32>,
}

clone_reusing_memory!(Store { records, shapes, free });

impl Store {
    pub fn check_room(&self) -> Result<()> {
        let room = !self.free.is_empty() || self.records.len() < LooseGrid::CAPACITY;
        check::that(room, "body", "one of at most 16,777,216 of its kind")
    }

    /// Puts a body in a free slot. It is not in the broad phase yet.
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
    pub fn parts(&self, index: usize) -> impl Iterator<Item = Convex<'_>> + Clone {
        let center = self[index].position.precise();
        let parts = self.shapes.compound(index).into_iter().flat_map(move |compound| {
            (0..compound.shapes.len()).map(move |part| compound.part(part, center))
        });
        self[index].simple_shape(center).into_iter().chain(parts)
    }
}

/// Every slot, vacant ones included.
impl Deref for Store {
    type Target = [BodyData];

    #[inline]
    fn deref(&self) -> &[BodyData] {
        &self.records
    }
}

impl DerefMut for Store {
    #[inline]
    fn deref_mut(&mut self) -> &mut [BodyData] {
        &mut self.records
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
    /// Inserts or removes a body's proxy.
    pub fn update_tree(&mut self, index: usize, insert: bool) {
        let partition = self.store.records[index].partition();
        let tree = &mut self.trees[usize::from(partition)];
        match self.store.bounds(index).map(|bounds| bounds.rounded_outward()) {
            Some(bounds) if insert => tree.insert(
                index as u32,
                self.store[index].filter(),
                bounds,
                Slant::of(self.store.parts(index), bounds),
            ),
            Some(_) => tree.remove(index as u32),
            None => {}
        }
        self.partitions = self.partitions & !(1 << partition) | u8::from(!tree.is_empty()) << partition;
    }
}

pub(crate) struct MovingBodies {
    pub store: Store,
    pub grid: LooseGrid,
    /// The bodies that the step moves: movers, or dynamic bodies that are awake.
    pub active: BitSet,
    /// The bodies that have moved or changed since the last step. Sensors look at no others.
    pub dirty: BitSet,
    /// While the dynamic bodies move: in order, each that is under an actor, and that actor, which does
    /// not stop it.
    pub carriers: Vec<(Slot, Slot)>,
    /// How many bodies have none of their own layers in their mask.
    pub passing_their_own: u32,
    /// False only if no body [follows](Flags::FOLLOWS).
    pub has_followers: bool,
}

clone_reusing_memory!(MovingBodies { store, grid, active, dirty, passing_their_own, has_followers } except { carriers });

impl MovingBodies {
    pub fn new(length_unit: f32) -> Self {
        let grid = LooseGrid::new(2.0 * f64::from(length_unit));
        Self {
            store: Store::default(),
            grid,
            active: BitSet::default(),
            dirty: BitSet::default(),
            passing_their_own: 0,
            has_followers: false,
            carriers: Vec::new(),
        }
    }

    pub fn insert_proxy(&mut self, index: usize) {
        let data = &self.store.records[index];
        self.grid.insert(index, data.partition(), data.filter(), data.position, data.half);
        self.passing_their_own += u32::from(!data.filter().meets_itself());
        if data.kind != BodyKind::Actor && !data.flags.contains(Flags::ASLEEP) {
            self.active.insert(index);
        }
    }

    pub fn remove_proxy(&mut self, index: usize) {
        self.grid.remove(index);
        self.passing_their_own -= u32::from(!self.store[index].filter().meets_itself());
        self.active.remove(index);
    }

    #[inline(always)]
    pub fn set_position(&mut self, index: usize, position: Vec2) {
        self.store.records[index].position = position;
        self.grid.move_proxy(index, position);
        self.dirty.insert(index);
    }

    pub fn set_following(&mut self, index: usize, follows: bool) {
        self.store[index].flags.set(Flags::FOLLOWS, follows);
        self.has_followers |= follows;
    }

    pub fn set_asleep(&mut self, index: usize, asleep: bool) {
        self.remove_proxy(index);
        let data = &mut self.store.records[index];
        data.flags.set(Flags::ASLEEP, asleep);
        data.still_time = 0.0;
        self.insert_proxy(index);
    }

    /// Brings a body's proxy up to date, after its position was written directly.
    pub fn move_proxy(&mut self, index: u32) {
        self.grid.move_proxy(index as usize, self[index].position);
    }

    /// Pairs the finder's boxes, which are numbered by index. A body in a crowd keeps only a few pairs.
    pub fn find_pairs<'f>(&self, finder: &'f mut PairFinder, length_unit: f32) -> &'f [Vec<[u32; 2]>] {
        finder.find(&PairSearch {
            least_cell: length_unit / 4.0,
            layers_of: &|index| self[index].filter(),
            any_pass_their_own: self.passing_their_own > 0,
            shape_of: Some(&|index| self.shape(index)),
        })
    }

    #[inline]
    pub fn pair(&self, [a, b]: [u32; 2]) -> [&BodyData; 2] {
        [&self[a], &self[b]]
    }

    /// The shape of an actor or dynamic body, where it is.
    #[inline]
    pub fn shape(&self, index: u32) -> Convex<'_> {
        self.store.shapes.shape(index as usize, &self[index], self[index].position.precise())
    }

    pub fn separation(&self, [a, b]: [u32; 2]) -> Separation {
        separation(&self.shape(a), &self.shape(b))
    }

    /// Runs `work` on each active body, perhaps in parallel, with its slot's note and its task's own entry in
    /// `results`.
    #[inline]
    pub fn for_each_active<N: Send, R: Default + Send>(
        &mut self,
        (notes, results): (&mut [N], &mut Vec<R>),
        work: impl Fn(ActiveBody, &mut N, &mut R) + Sync,
    ) {
        let Self { store: Store { records, shapes, .. }, grid, active, .. } = self;
        parallel::for_each_chunk(
            (records, notes),
            SLOTS_PER_TASK,
            results,
            |first, records, notes, result| {
                let notes = &mut notes[..records.len()];
                active.for_each_in(first..first + records.len(), |index| {
                    let body = ActiveBody { index, data: &mut records[index - first], shapes, grid };
                    work(body, &mut notes[index - first], result)
                });
            },
        );
    }

    #[inline]
    pub fn active_body(&mut self, index: usize) -> ActiveBody<'_> {
        let Self { store: Store { records, shapes, .. }, grid, .. } = self;
        ActiveBody { index, data: &mut records[index], shapes, grid }
    }

    /// Ends a step, in which only the dirty bodies can have moved.
    pub fn clear_dirty(&mut self) {
        let strayed = |index: usize| {
            self.store[index].is_alive() && self.grid.cell_for(index, self.store[index].position).1
        };
        debug_assert!(!self.dirty.iter().any(strayed), "a proxy is not in its body's cell");
        self.dirty.clear();
    }
}

impl Index<u32> for MovingBodies {
    type Output = BodyData;

    #[inline]
    fn index(&self, index: u32) -> &BodyData {
        &self.store[index as usize]
    }
}

impl IndexMut<u32> for MovingBodies {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut BodyData {
        &mut self.store[index as usize]
    }
}

/// One body that a task may change, and what it may read beside it.
pub(crate) struct ActiveBody<'a> {
    pub index: usize,
    pub data: &'a mut BodyData,
    pub shapes: &'a SharedShapes,
    pub grid: &'a LooseGrid,
}
