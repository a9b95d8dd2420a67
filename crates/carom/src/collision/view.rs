//! A read-only view of the bodies, and broad phase queries over all their sets.

use super::filter::QueryFilter;
use super::part::{PartRef, PartVisitor, query_body};
use crate::Rect;
use crate::body::{Bodies, BodySet, Config, FixedBodies, MovingBodies, Partitions, Slot, Store};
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

impl<'w> QueryView<'w> {
    #[inline(always)]
    pub fn new(config: &'w Config, bodies: &'w Bodies) -> Self {
        Self { config, fixed: &bodies.fixed, driven: &bodies.driven, dynamic: Some(&bodies.dynamic) }
    }

    /// A view of all but the dynamic bodies, and those to move meanwhile.
    #[inline(always)]
    pub fn split(config: &'w Config, bodies: &'w mut Bodies) -> (Self, &'w mut MovingBodies) {
        (Self { config, fixed: &bodies.fixed, driven: &bodies.driven, dynamic: None }, &mut bodies.dynamic)
    }

    #[inline(always)]
    pub fn without_dynamic(self) -> Self {
        Self { dynamic: None, ..self }
    }

    /// The partitions that have any bodies.
    #[inline(always)]
    pub fn partitions(&self) -> Partitions {
        let dynamic = self.dynamic.map_or(0, |dynamic| dynamic.grid.partitions());
        Partitions::from_sets([self.fixed.partitions, self.driven.grid.partitions(), dynamic])
    }

    #[inline(always)]
    pub fn has(&self, partitions: Partitions) -> bool {
        self.partitions().intersects(partitions)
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
        self.driven.grid.may_have(partitions.of_set(BodySet::Driven), mask)
            || self
                .dynamic
                .is_some_and(|bodies| bodies.grid.may_have(partitions.of_set(BodySet::Dynamic), mask))
    }

    /// Visits each selected body whose bounds the query may reach.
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
                if filter.accepts(slot, &store[index as usize]) {
                    visit(slot, store, limit);
                }
            });
            trees &= trees - 1;
        }
        let wants = |set, bodies: &MovingBodies| bodies.grid.may_have(partitions.of_set(set), filter.mask);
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
            let Some(MovingBodies { store, grid, .. }) = bodies else { continue };
            grid.query(partitions.of_set(set), filter.mask, query, limit, &mut |index, limit| {
                let (slot, data) = (Slot::new(set, index as usize), &store[index as usize]);
                if data.bounds().touches(&bounds) && filter.accepts(slot, data) {
                    visit(slot, store, limit);
                }
            });
        }
    }

    /// Visits each selected part that the query may reach.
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
