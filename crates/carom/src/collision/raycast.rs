//! Ray casts against the bodies: the first hit, or all of them.

use alloc::vec::Vec;

use super::filter::{Filter, QueryFilter};
use super::hit::{FirstHit, Hit, sort_distinct};
use super::one_way;
use super::part::{PartRef, query_body};
use super::view::QueryView;
use crate::Side;
use crate::body::{Bodies, Config, SharedShape, Slot, Store};
use crate::broad_phase::{Path, Query};
use crate::geometry::ray::{Ray, RayHit};
use crate::geometry::separation::separation;
use crate::geometry::sweep::SweepHit;
use crate::geometry::tolerance::{HAIR_SLOPS, TIE};
use crate::geometry::{Convex, DVec2};
use crate::util::min;

#[derive(Clone, Copy)]
struct RayCaster<'w> {
    view: QueryView<'w>,
    filter: QueryFilter,
    ray: &'w Ray,
}

/// The search for a first hit. Games cast many, so it has its own way through boxes, balls and tiles, with no visitors.
struct FirstSearch<'w> {
    caster: RayCaster<'w>,
    first: FirstHit<(PartRef<'w>, f64, DVec2)>,
}

#[inline(never)]
pub(crate) fn first(config: &Config, bodies: &Bodies, ray: &Ray, filter: &Filter) -> Option<Hit> {
    let mut search =
        FirstSearch { caster: RayCaster::new(config, bodies, ray, filter), first: FirstHit::NONE };
    let RayCaster { view, filter, .. } = search.caster;
    match view.sole_body(&filter) {
        Some(slot) => search.cast_at_body(&view.fixed.store, slot, &mut 1.0),
        None => search.cast_at_all(),
    }
    search.first.found.map(|(part, fraction, normal)| search.caster.describe(&part, fraction, normal))
}

pub(crate) fn all(config: &Config, bodies: &Bodies, ray: &Ray, filter: &Filter, hits: &mut Vec<Hit>) {
    let caster = RayCaster::new(config, bodies, ray, filter);
    hits.clear();
    caster.view.query(&Query::Path(caster.path()), &caster.filter, |part, _| {
        hits.extend(caster.cast_at(part).map(|hit| caster.describe(part, hit.fraction, hit.normal)));
    });
    let distinct = sort_distinct(hits);
    hits.truncate(distinct);
}

impl<'w> FirstSearch<'w> {
    #[inline(never)]
    fn cast_at_all(&mut self) {
        let RayCaster { view, filter, .. } = self.caster;
        view.query_bodies(&Query::Path(self.caster.path()), &filter, |slot, store, limit| {
            self.cast_at_body(store, slot, limit)
        });
    }

    #[inline(always)]
    fn cast_at_body(&mut self, store: &'w Store, slot: Slot, limit: &mut f64) {
        let data = &store[slot.index()];
        if let Some(shape) = data.simple_shape(data.position.precise()) {
            *limit = self.cast_at_part(PartRef::of_body(slot, data, shape), *limit);
        } else if let Some(SharedShape::Tiles(grid)) = store.shapes.get(slot.index())
            && let Some(mut tiles) = grid.along(&self.caster.path(), *limit)
        {
            while let Some(found @ (_, tile)) = tiles.next(*limit) {
                let whole = PartRef::of_tile(slot, data, found, grid);
                *limit = match &tile.outline {
                    None => self.cast_at_part(whole, *limit),
                    Some(outline) => {
                        whole.shaped(outline).fold(*limit, |limit, part| self.cast_at_any_part(&part, limit))
                    }
                };
            }
        } else {
            *limit = self.cast_at_any_body(store, slot, *limit);
        }
    }

    /// Like the others below, it returns the new limit.
    #[inline(always)]
    fn cast_at_part(&mut self, part: PartRef<'w>, limit: f64) -> f64 {
        match self.caster.ray.cast_quickly(&part.shape).filter(|_| !part.is_one_way()) {
            Some(hit) => hit.map_or(limit, |hit| self.offer(&part, &hit, limit)),
            None => self.cast_at_any_part(&{ part }, limit),
        }
    }

    #[inline(never)]
    fn cast_at_any_body(&mut self, store: &'w Store, slot: Slot, mut limit: f64) -> f64 {
        query_body(store, slot, &Query::Path(self.caster.path()), true, &mut limit, &mut |part, limit| {
            *limit = self.cast_at_any_part(part, *limit);
        });
        limit
    }

    #[inline(never)]
    fn cast_at_any_part(&mut self, part: &PartRef<'w>, limit: f64) -> f64 {
        let hit = (self.caster.filter.one_way || !part.is_one_way()).then(|| self.caster.cast_at(part));
        hit.flatten().map_or(limit, |hit| self.offer(part, &hit, limit))
    }

    #[inline(always)]
    fn offer(&mut self, part: &PartRef<'w>, hit: &SweepHit, limit: f64) -> f64 {
        let is_first = self.first.offer(hit, part, || Some((*part, hit.fraction, hit.normal)));
        if is_first { min(limit, hit.slop_fraction + TIE) } else { limit }
    }
}

impl<'w> RayCaster<'w> {
    #[inline(always)]
    fn new(config: &'w Config, bodies: &'w Bodies, ray: &'w Ray, filter: &Filter) -> Self {
        Self { view: QueryView::new(config, bodies), filter: QueryFilter::new(filter, bodies), ray }
    }

    #[inline(always)]
    fn path(&self) -> Path {
        Path { center: self.ray.from, half: DVec2::ZERO, delta: self.ray.delta }
    }

    #[inline(always)]
    fn cast_at(&self, part: &PartRef) -> Option<SweepHit> {
        let RayHit { hit, skims } = self.ray.cast(&part.shape)?;
        let stops = one_way::stops_ray(part, &hit, self.view.config)
            && skims.is_none_or(|side| self.is_seam(&hit, side));
        stops.then_some(hit)
    }

    /// Whether a ray that comes to skim a face has something solid on its `open` side too: just
    /// ahead, in a seam, or just behind, where two corners meet.
    #[cold]
    fn is_seam(&self, hit: &SweepHit, open: DVec2) -> bool {
        let (point, heading) = (self.ray.at(hit.fraction), self.ray.delta.normalize_or_zero());
        let hair = HAIR_SLOPS * self.view.config.slop(&Convex::point(point).bounds());
        let is_solid = |along: f64| {
            let beside = Convex::point(point + (open + heading * along) * hair);
            let mut solid = false;
            self.view.parts_in(&beside.bounds(), &self.filter, |part| {
                // The top of a one-way part can only be ahead.
                let stops = one_way::stops_every_ray(part)
                    || along > 0.0 && one_way::stops_ray(part, hit, self.view.config);
                solid |= stops && separation(&beside, &part.shape).distance <= 0.0;
            });
            solid
        };
        is_solid(1.0) || (hit.fraction > 0.0 && is_solid(-1.0))
    }

    #[inline(always)]
    fn describe(&self, part: &PartRef, fraction: f64, normal: DVec2) -> Hit {
        let side = Side::from_normal(normal.rounded(), self.view.config.up);
        Hit::new(part, fraction, [self.ray.at(fraction); 2], normal, side)
    }
}
