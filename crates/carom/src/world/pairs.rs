use alloc::vec::Vec;

use super::id::{Realm, Slot};
use super::record::{Flags, Groups};
use super::scene::{Selection, search_body};
use crate::geometry::convex::Convex;
use crate::geometry::separation::separation;
use crate::space::{PairFinder, Search};
use crate::{BodyId, Filter, Rect, World};

/// The result of [`World::pairs`], with the memory that finding it needs. Keep one and reuse it.
#[derive(Default)]
pub struct PairList {
    pairs: Vec<[BodyId; 2]>,
    /// Each pair's two slots in one number, which sorts faster than handles.
    keys: Vec<u64>,
    finder: PairFinder,
}

impl PairList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }
}

impl core::ops::Deref for PairList {
    type Target = [[BodyId; 2]];

    fn deref(&self) -> &Self::Target {
        &self.pairs
    }
}

impl core::fmt::Debug for PairList {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.pairs.fmt(f)
    }
}

fn key(a: Slot, b: Slot) -> u64 {
    u64::from(a.min(b).0) << 32 | u64::from(a.max(b).0)
}

impl World {
    /// Fills `list` with every two bodies that [overlap](crate::overlaps), of which at least one
    /// can move, whose layers meet and which both pass the filter. Each pair, and the list, is in
    /// handle order.
    ///
    /// ```
    /// use carom::{Body, Circle, Filter, PairList, World};
    ///
    /// let mut world = World::new();
    /// let a = world.add(Body::actor(Circle::new([0.0, 0.0], 5.0)))?;
    /// let b = world.add(Body::actor(Circle::new([8.0, 0.0], 5.0)))?;
    /// let mut pairs = PairList::new();
    /// world.pairs(Filter::default(), &mut pairs);
    /// assert_eq!(*pairs, [[a, b]]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias = "broad_phase")]
    pub fn pairs(&self, filter: Filter, list: &mut PairList) {
        let PairList { pairs, keys, finder } = list;
        let selection = self.selection(&filter);
        let fixed = Selection { groups: selection.groups.within(Groups::UNMOVING), ..selection };
        keys.clear();
        for realm in [Realm::Driven, Realm::Dynamic] {
            let groups = selection.groups.of_realm(realm);
            let records = self.store(realm).records.iter().enumerate();
            for (slot, record) in records.map(|(index, record)| (Slot::new(realm, index), record)) {
                let wanted = record.is_alive()
                    && groups >> record.group() & 1 == 1
                    && (selection.one_way || !record.flags.has(Flags::ONE_WAY));
                if wanted && selection.accepts(slot, record) {
                    // Rounding keeps the order of numbers, so boxes that touch still do.
                    let bounds =
                        Rect { min: record.position - record.half, max: record.position + record.half };
                    finder.items.push((bounds, slot.0));
                }
            }
        }
        if self.scene().has(fixed.groups) {
            finder.items.iter().for_each(|&(_, slot)| self.pair_with_fixed(Slot(slot), &fixed, keys));
        }
        for found in finder.find(self.rules.length_unit / 4.0) {
            keys.extend(found.iter().map(|&[a, b]| key(Slot(a), Slot(b))));
        }
        keys.sort_unstable();
        keys.dedup();
        pairs.clear();
        // In a large world each record is a cache miss. The short loop that makes the handles has
        // many of those in flight at once, and leaves the records at hand for the exact test.
        for keys in keys.chunks(256) {
            let first = pairs.len();
            let mut kept = first;
            pairs.extend(keys.iter().map(|&key| [key >> 32, key].map(|slot| self.id(Slot(slot as u32)))));
            for index in first..pairs.len() {
                let [a, b] = pairs[index];
                pairs[kept] = [a, b];
                kept += usize::from(a.slot.realm() == Realm::Fixed || self.bodies_overlap(a.slot, b.slot));
            }
            pairs.truncate(kept);
        }
    }

    fn pair_with_fixed(&self, slot: Slot, fixed: &Selection, keys: &mut Vec<u64>) {
        let record = self.record(slot);
        for part in self.store(slot.realm()).parts(slot.index()) {
            self.scene().pieces_in(&part.bounds(), fixed, |piece| {
                if record.meets(piece.record) && separation(&part, &piece.shape).distance < 0.0 {
                    keys.push(key(slot, piece.slot));
                }
            });
        }
    }

    #[inline(always)]
    fn bodies_overlap(&self, a: Slot, b: Slot) -> bool {
        let (first, second) = (self.record(a), self.record(b));
        let shapes =
            (first.simple_shape(first.position.precise()), second.simple_shape(second.position.precise()));
        first.meets(second)
            && match shapes {
                (
                    Some(Convex::Ball { center: a, radius: r }),
                    Some(Convex::Ball { center: b, radius: s }),
                ) => (a - b).length_squared() < (r + s) * (r + s),
                (Some(a), Some(b)) => separation(&a, &b).distance < 0.0,
                _ => self.parts_overlap(a, b),
            }
    }

    fn parts_overlap(&self, a: Slot, b: Slot) -> bool {
        self.store(a.realm()).parts(a.index()).any(|part| {
            let mut any = false;
            search_body(self.store(b.realm()), b, &Search::Region(part.bounds()), &mut 1.0, |piece, _| {
                any |= separation(&part, &piece.shape).distance < 0.0;
            });
            any
        })
    }
}
