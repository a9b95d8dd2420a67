//! A read-only view of the bodies, and broad phase queries over all their sets.

use super::filter::QueryFilter;
use super::part::{PartRef, PartVisitor, query_body};
use crate::Rect;
use crate::body::{Bodies, BodySet, Config, FixedBodies, MovingBodies, Partitions, Slot, Store};
use crate::broad_phase::{Query, Shortlist};
use crate::geometry::Aabb;
use crate::geometry::tolerance::NEAR_SLOPS;
use crate::util::set_bits;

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

    /// False only if no body of these partitions and layers is near a region. It looks only at boxes.
    #[inline(always)]
    pub fn may_have_any(&self, region: Rect, partitions: Partitions, mask: u32) -> bool {
        for tree in set_bits(partitions.of_set(BodySet::Fixed) & self.fixed.partitions) {
            if self.fixed.trees[tree % 4].may_touch(region) {
                return true;
            }
        }
        self.may_have_moving(partitions, mask)
    }

    /// Boxes that hold all that is within `margin` of an [obstacle](Partitions::OBSTACLES).
    pub fn obstacles(&self, margin: f64) -> Shortlist {
        let mut list = Shortlist::default();
        let mut add = |wall: Aabb| {
            list.push(wall.expanded(margin + NEAR_SLOPS * self.config.slop(&wall)).rounded_outward())
        };
        for tree in set_bits(Partitions::OBSTACLES.of_set(BodySet::Fixed) & self.fixed.partitions) {
            self.fixed.trees[tree % 4].top_boxes().for_each(|wall| _ = add(wall.into()));
        }
        let driven = Partitions::OBSTACLES.of_set(BodySet::Driven);
        self.driven.grid.visit_all(driven, |index| add(self.driven[index].bounds()));
        list
    }

    /// The one body that a filter accepts, if it is fixed and there can be no other. A level is often one tile grid.
    #[inline(always)]
    pub fn sole_body(&self, filter: &QueryFilter) -> Option<Slot> {
        let slot = Slot::new(BodySet::Fixed, self.fixed.trees[0].sole_item()? as usize);
        let is_sole = filter.partitions.contains(Partitions::FIXED)
            && !self.may_have(filter.partitions - Partitions::FIXED, filter.mask);
        (is_sole && filter.accepts(self.config, slot, &self.fixed.store[slot.index()])).then_some(slot)
    }

    /// False only if there is no such body anywhere.
    #[inline(always)]
    pub fn may_have(&self, partitions: Partitions, mask: u32) -> bool {
        partitions.of_set(BodySet::Fixed) & self.fixed.partitions != 0
            || self.may_have_moving(partitions, mask)
    }

    #[inline(always)]
    fn may_have_moving(&self, partitions: Partitions, mask: u32) -> bool {
        let may_have = |set, bodies: &MovingBodies| bodies.grid.may_have(partitions.of_set(set), mask);
        may_have(BodySet::Driven, self.driven)
            || self.dynamic.is_some_and(|bodies| may_have(BodySet::Dynamic, bodies))
    }

    /// Visits each body that the filter accepts and whose bounds the query may reach.
    #[inline(always)]
    pub fn query_bodies(
        &self,
        query: &Query,
        filter: &QueryFilter,
        mut visit: impl FnMut(Slot, &'w Store, &mut f64),
    ) {
        let partitions = filter.partitions.intersection(self.partitions());
        let limit = &mut 1.0;
        for tree in set_bits(partitions.of_set(BodySet::Fixed)) {
            let store = &self.fixed.store;
            self.fixed.trees[tree % 4].query(
                filter.wanted(),
                query,
                limit,
                #[inline(always)]
                |index, limit| {
                    let slot = Slot::new(BodySet::Fixed, index as usize);
                    if filter.accepts(self.config, slot, &store[index as usize]) {
                        visit(slot, store, limit);
                    }
                },
            );
        }
        if self.may_have_moving(partitions, filter.mask) {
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
        let bounds = query.bounds();
        for (set, bodies) in [(BodySet::Driven, Some(self.driven)), (BodySet::Dynamic, self.dynamic)] {
            let partitions = filter.partitions.of_set(set);
            let wanted = bodies.filter(|bodies| bodies.grid.may_have(partitions, filter.mask));
            let Some(MovingBodies { store, grid, carriers, .. }) = wanted else { continue };
            let rides =
                |slot| filter.asker.is_some_and(|it| carriers.binary_search(&(it.slot, slot)).is_ok());
            grid.query(partitions, filter.wanted(), query, limit, &mut |index, limit| {
                let (slot, data) = (Slot::new(set, index as usize), &store[index as usize]);
                if data.bounds().touches(&bounds) && filter.accepts(self.config, slot, data) && !rides(slot) {
                    visit(slot, store, limit);
                }
            });
        }
    }

    /// Visits each part that the filter accepts and the query may reach.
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
