use alloc::vec::Vec;

use super::filter::Filter;
use super::part::search_body;
use super::view::Selection;
use crate::body::{Flags, Form, Groups, Realm, Record, Slot};
use crate::broad_phase::{PairFinder, Search};
use crate::geometry::separation::separation;
use crate::util::{sieve, sort};
use crate::{BodyId, Rect, World};

/// The result of [`World::pairs`], with the memory that finding it needs. Keep one and reuse it.
#[derive(Default)]
pub struct PairList {
    pairs: Vec<[BodyId; 2]>,
    /// Each pair's two slots in one number, which sorts faster than handles.
    keys: Vec<u64>,
    spare: Vec<u64>,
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
        let PairList { pairs, keys, spare, finder } = list;
        let selection = self.selection(&filter);
        let fixed = Selection { groups: selection.groups.within(Groups::UNMOVING), ..selection };
        keys.clear();
        for realm in [Realm::Driven, Realm::Dynamic] {
            let groups = selection.groups.of_realm(realm);
            // Few bodies have any of these, so the rest share one answer.
            let (unusual, usual_is_wanted) = (Flags::GROUPING.and(Flags::ONE_WAY), groups & 0b11 == 0b11);
            let is_wanted = |record: &Record| {
                (usual_is_wanted && !record.flags.has(unusual))
                    || (groups >> record.group() & 1 == 1
                        && (selection.one_way || !record.flags.has(Flags::ONE_WAY)))
            };
            let records = &self.store(realm).records;
            for (slot, record) in (Slot::new(realm, 0).0..).zip(records) {
                if record.is_alive() && is_wanted(record) && selection.accepts(Slot(slot), record) {
                    // Rounding keeps the order of numbers, so boxes that touch still do.
                    let Record { position, half, .. } = *record;
                    finder.items.push((Rect { min: position - half, max: position + half }, slot));
                }
            }
        }
        if self.scene().has(fixed.groups) {
            finder.items.iter().for_each(|&(_, slot)| self.pair_with_fixed(Slot(slot), &fixed, keys));
        }
        for found in finder.find(self.rules.length_unit / 4.0) {
            keys.extend(found.iter().map(|&[a, b]| key(Slot(a), Slot(b))));
        }
        sort::numbers(keys, spare);
        keys.dedup();
        pairs.clear();
        let realms = [Realm::Fixed, Realm::Driven, Realm::Dynamic, Realm::Dynamic]
            .map(|realm| &self.store(realm).records[..]);
        let record = |slot: Slot| &realms[slot.realm_bits()][slot.index()];
        let slots = |key: u64| [Slot((key >> 32) as u32), Slot(key as u32)];
        let id = |slot: Slot| BodyId { slot, generation: record(slot).generation };
        // In a large world each record is a cache miss. The short loop that makes the handles has
        // many of those in flight at once, and leaves the records at hand for the exact test.
        let mut ids = [[BodyId::from_bits(0); 2]; 64];
        for keys in keys.chunks(ids.len()) {
            for (ids, &key) in ids.iter_mut().zip(keys) {
                *ids = [id(slots(key)[0]), id(slots(key)[1])];
            }
            let overlap = |place: usize| {
                let [a, b] = slots(keys[place]);
                let (first, second) = (record(a), record(b));
                a.realm() == Realm::Fixed
                    || first.meets(second) & self.bodies_overlap([a, b], [first, second])
            };
            sieve(keys.len(), overlap, |place| pairs.push(ids[place]));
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
    fn bodies_overlap(&self, [a, b]: [Slot; 2], [first, second]: [&Record; 2]) -> bool {
        let (offset, reach) = (
            first.position.precise() - second.position.precise(),
            first.half.precise() + second.half.precise(),
        );
        match (first.form, second.form) {
            (Form::Ball, Form::Ball) => offset.length_squared() < reach.x * reach.x,
            (Form::Box, Form::Box) => (offset.x.abs() < reach.x) & (offset.y.abs() < reach.y),
            _ => self.parts_overlap(a, b),
        }
    }

    #[inline(never)]
    fn parts_overlap(&self, a: Slot, b: Slot) -> bool {
        self.store(a.realm()).parts(a.index()).any(|part| {
            let mut any = false;
            search_body(
                self.store(b.realm()),
                b,
                &Search::Region(part.bounds()),
                true,
                &mut 1.0,
                &mut |piece, _| {
                    any |= separation(&part, &piece.shape).distance < 0.0;
                },
            );
            any
        })
    }
}
