//! The query for all overlapping pairs.

use alloc::vec::Vec;

use super::filter::{Filter, QueryFilter, should_collide};
use super::part::query_body;
use super::view::QueryView;
use crate::body::{Bodies, BodyData, BodySet, Config, Flags, Partitions, ShapeKind, Slot};
use crate::broad_phase::{PairFinder, PairSearch, Query};
use crate::geometry::separation::separation;
use crate::util::{for_each_matching, sort};
use crate::{BodyId, Rect};

/// The result of [`World::pairs`](crate::World::pairs), with the memory that finding it needs. Keep one and reuse it.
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

pub(crate) fn find_pairs(config: &Config, bodies: &Bodies, filter: &Filter, list: &mut PairList) {
    let PairList { pairs, keys, spare, finder } = list;
    let filter = QueryFilter::new(filter, bodies);
    let fixed = QueryFilter { partitions: filter.partitions.intersection(Partitions::UNMOVING), ..filter };
    keys.clear();
    for set in BodySet::MOVING {
        let partitions = filter.partitions.of_set(set);
        let is_wanted = |data: &BodyData| {
            partitions >> data.partition() & 1 == 1
                && (filter.one_way || !data.flags.contains(Flags::ONE_WAY))
        };

        for (slot, data) in (Slot::new(set, 0).0..).zip(bodies.store(set).iter()) {
            if data.is_alive() && is_wanted(data) && filter.accepts(config, Slot(slot), data) {
                // Rounding keeps the order of numbers, so boxes that touch still do.
                let BodyData { position, half, .. } = *data;
                finder.items.push((Rect { min: position - half, max: position + half }, slot));
            }
        }
    }
    if bodies.has(fixed.partitions) {
        finder.items.iter().for_each(|&(_, slot)| pair_with_fixed(config, bodies, Slot(slot), &fixed, keys));
    }
    let search = PairSearch {
        least_cell: config.length_unit / 4.0,
        layers_of: &|slot| bodies.data(Slot(slot)).filter(),
        any_pass_their_own: bodies.driven.passing_their_own + bodies.dynamic.passing_their_own > 0,
        shape_of: None,
    };
    for found in finder.find(&search) {
        keys.extend(found.iter().map(|&[a, b]| key(Slot(a), Slot(b))));
    }
    sort::numbers(keys, spare);
    keys.dedup();
    pairs.clear();
    let sets =
        [BodySet::Fixed, BodySet::Driven, BodySet::Dynamic, BodySet::Dynamic].map(|set| bodies.store(set));
    let data = |slot: Slot| &sets[slot.set_bits()][slot.index()];
    let slots = |key: u64| [Slot((key >> 32) as u32), Slot(key as u32)];
    let id = |slot: Slot| BodyId { slot, generation: data(slot).generation };
    // In a large world each body is a cache miss. The short loop that makes the handles has
    // many of those in flight at once, and leaves the data at hand for the exact test.
    let mut ids = [[BodyId::from_bits(0); 2]; 64];
    for keys in keys.chunks(ids.len()) {
        for (ids, &key) in ids.iter_mut().zip(keys) {
            *ids = [id(slots(key)[0]), id(slots(key)[1])];
        }
        let overlap = |place: usize| {
            let [a, b] = slots(keys[place]);
            let (first, second) = (data(a), data(b));
            a.set() == BodySet::Fixed
                || should_collide(config, (a, first), (b, second))
                    & bodies_overlap(bodies, [a, b], [first, second])
        };
        for_each_matching(keys.len(), overlap, |place| pairs.push(ids[place]));
    }
}

fn pair_with_fixed(config: &Config, bodies: &Bodies, slot: Slot, fixed: &QueryFilter, keys: &mut Vec<u64>) {
    let filter = QueryFilter { asker: Some((slot, bodies.data(slot)).into()), ..*fixed };
    for shape in bodies.store(slot.set()).parts(slot.index()) {
        QueryView::new(config, bodies).parts_in(&shape.bounds(), &filter, |part| {
            if separation(&shape, &part.shape).distance < 0.0 {
                keys.push(key(slot, part.slot));
            }
        });
    }
}

#[inline(always)]
fn bodies_overlap(bodies: &Bodies, [a, b]: [Slot; 2], [first, second]: [&BodyData; 2]) -> bool {
    let (offset, reach) =
        (first.position.precise() - second.position.precise(), first.half.precise() + second.half.precise());
    match (first.shape_kind, second.shape_kind) {
        (ShapeKind::Ball, ShapeKind::Ball) => offset.length_squared() < reach.x * reach.x,
        (ShapeKind::Box, ShapeKind::Box) => (offset.x.abs() < reach.x) & (offset.y.abs() < reach.y),
        _ => parts_overlap(bodies, a, b),
    }
}

#[inline(never)]
fn parts_overlap(bodies: &Bodies, a: Slot, b: Slot) -> bool {
    let store = bodies.store(b.set());
    bodies.store(a.set()).parts(a.index()).any(|shape| {
        let mut any = false;
        query_body(store, b, &Query::Region(shape.bounds()), true, &mut 1.0, &mut |part, _| {
            any |= separation(&shape, &part.shape).distance < 0.0;
        });
        any
    })
}
