//! Finding the convex parts near a place, whichever kind of body they belong to.

use super::part::{PartRef, PartVisitor, query_body};
use crate::Rect;
use crate::body::{BodyData, BodySet, Config, FixedBodies, MovingBodies, Partitions, Slot, Store};
use crate::broad_phase::Query;
use crate::geometry::Aabb;

/// A read-only view of the bodies.
#[derive(Clone, Copy)]
pub(crate) struct QueryView<'w> {
    pub config: &'w Config,
    pub fixed: &'w FixedBodies,
    pub driven: &'w MovingBodies,
    /// Left out while the step is moving them.
    pub dynamic: Option<&'w MovingBodies>,
}

/// Which bodies a search wants.
#[derive(Clone, Copy)]
pub(crate) struct QueryFilter {
    pub partitions: Partitions,
    pub mask: u32,
    /// The searching body's own layers, which the others' masks must accept. `None` for a query.
    pub layers: Option<u32>,
    pub except: [Slot; 2],
    pub one_way: bool,
}

impl QueryFilter {
    /// The bodies in `groups` that a body meets.
    #[inline(always)]
    pub fn met_by(slot: Slot, data: &BodyData, partitions: Partitions) -> Self {
        Self {
            partitions,
            mask: data.mask,
            layers: Some(data.layers),
            except: [slot, Slot::NONE],
            one_way: true,
        }
    }

    /// The bodies in `groups` that stop a body. Nothing stops a sensor.
    #[inline(always)]
    pub fn blocking(slot: Slot, data: &BodyData, partitions: Partitions) -> Self {
        Self::met_by(
            slot,
            data,
            if data.is_sensor() { Partitions::NONE } else { partitions.union(Partitions::LADDERS) },
        )
    }

    pub fn all(partitions: Partitions) -> Self {
        Self { partitions, mask: u32::MAX, layers: None, except: [Slot::NONE; 2], one_way: true }
    }

    #[inline(always)]
    pub fn accepts(&self, slot: Slot, data: &BodyData) -> bool {
        // With `&`, the two masks are read as one word, which stalls on their fresh separate stores.
        self.mask & data.layers != 0
            && slot != self.except[0]
            && slot != self.except[1]
            && self.layers.is_none_or(|layers| layers & data.mask != 0)
    }
}

impl<'w> QueryView<'w> {
    /// The partitions that have any bodies.
    #[inline(always)]
    pub fn partitions(&self) -> Partitions {
        let dynamic = self.dynamic.map_or(0, |dynamic| dynamic.index.partitions());
        Partitions::from_sets([self.fixed.partitions, self.driven.index.partitions(), dynamic])
    }

    #[inline(always)]
    pub fn has(&self, partitions: Partitions) -> bool {
        self.partitions().intersection(partitions) != Partitions::NONE
    }

    /// False only if no body of these partitions and layers is near a region. It looks no deeper than each index's root.
    #[inline(always)]
    pub fn may_have_any(&self, region: Rect, partitions: Partitions, mask: u32) -> bool {
        let mut trees = partitions.of_set(BodySet::Fixed) & self.fixed.partitions;
        while trees != 0 {
            if self.fixed.trees[trees.trailing_zeros() as usize % 4].may_touch(region) {
                return true;
            }
            trees &= trees - 1;
        }
        self.driven.index.may_have(partitions.of_set(BodySet::Driven), mask)
            || self
                .dynamic
                .is_some_and(|bodies| bodies.index.may_have(partitions.of_set(BodySet::Dynamic), mask))
    }

    /// Visits each selected body whose bounds the search may reach.
    #[inline(always)]
    pub fn query_bodies(
        &self,
        query: &Query,
        filter: &QueryFilter,
        mut visit: impl FnMut(Slot, &'w Store, &mut f64),
    ) {
        let partitions = filter.partitions.intersection(self.partitions());
        let limit = &mut 1.0;
        let mut trees = partitions.of_set(BodySet::Fixed);
        while trees != 0 {
            let store = &self.fixed.store;
            self.fixed.trees[trees.trailing_zeros() as usize % 4].query(query, limit, &mut |index, limit| {
                let slot = Slot::new(BodySet::Fixed, index as usize);
                if filter.accepts(slot, &store.records[index as usize]) {
                    visit(slot, store, limit);
                }
            });
            trees &= trees - 1;
        }
        let wants = |set, bodies: &MovingBodies| bodies.index.may_have(partitions.of_set(set), filter.mask);
        if wants(BodySet::Driven, self.driven)
            || self.dynamic.is_some_and(|bodies| wants(BodySet::Dynamic, bodies))
        {
            self.query_moving(query, filter, limit, &mut visit);
        }
    }

    #[inline(never)]
    fn query_moving(
        &self,
        query: &Query,
        filter: &QueryFilter,
        limit: &mut f64,
        visit: &mut dyn FnMut(Slot, &'w Store, &mut f64),
    ) {
        let partitions = filter.partitions;
        let bounds = query.bounds();
        for (set, bodies) in [(BodySet::Driven, Some(self.driven)), (BodySet::Dynamic, self.dynamic)] {
            let Some(MovingBodies { store, index, .. }) = bodies else { continue };
            index.query(partitions.of_set(set), filter.mask, query, limit, &mut |index, limit| {
                let (slot, data) = (Slot::new(set, index as usize), &store.records[index as usize]);
                if data.bounds().touches(&bounds) && filter.accepts(slot, data) {
                    visit(slot, store, limit);
                }
            });
        }
    }

    /// Visits each selected part that the search may reach.
    #[inline(always)]
    pub fn query(&self, query: &Query, filter: &QueryFilter, mut visit: impl FnMut(&PartRef<'w>, &mut f64)) {
        self.query_parts(query, filter, &mut visit);
    }

    /// One copy serves nearly every caller: a copy for each would double the time to compile.
    #[inline(never)]
    fn query_parts(&self, query: &Query, filter: &QueryFilter, visit: PartVisitor<'_, 'w>) {
        self.query_bodies(query, filter, |slot, store, limit| {
            query_body(store, slot, query, filter.one_way, limit, visit);
        });
    }

    #[inline(always)]
    pub fn parts_in(&self, region: &Aabb, filter: &QueryFilter, mut visit: impl FnMut(&PartRef<'w>)) {
        self.query(&Query::Region(*region), filter, |part, _| visit(part));
    }
}
