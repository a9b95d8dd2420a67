//! Ray casts against the bodies: the first hit, or all of them.

use alloc::vec::Vec;

use super::filter::{Filter, QueryFilter};
use super::hit::{FirstHit, Hit, sort_distinct};
use super::one_way;
use super::part::{PartRef, query_body_inline};
use super::view::QueryView;
use crate::Side;
use crate::body::{Bodies, Config};
use crate::broad_phase::{Path, Query};
use crate::geometry::ray::{Ray, RayHit};
use crate::geometry::separation::separation;
use crate::geometry::sweep::SweepHit;
use crate::geometry::tolerance::{HAIR_SLOPS, TIE};
use crate::geometry::{Convex, DVec2};
use crate::util::min;

struct RayCaster<'w> {
    view: QueryView<'w>,
    filter: QueryFilter,
    ray: &'w Ray,
}

pub(crate) fn first(config: &Config, bodies: &Bodies, ray: &Ray, filter: &Filter) -> Option<Hit> {
    let caster = RayCaster::new(config, bodies, ray, filter);
    let mut first = FirstHit::NONE;
    caster.view.query_bodies(&caster.query(), &caster.filter, |slot, store, limit| {
        query_body_inline(
            store,
            slot,
            &caster.query(),
            caster.filter.one_way,
            limit,
            #[inline(always)]
            |part, limit| {
                if let Some(hit) = caster.cast_at(part)
                    && first.offer(&hit, part, || Some(caster.describe(part, &hit)))
                {
                    *limit = min(*limit, hit.slop_fraction + TIE);
                }
            },
        );
    });
    first.found
}

pub(crate) fn all(config: &Config, bodies: &Bodies, ray: &Ray, filter: &Filter, hits: &mut Vec<Hit>) {
    let caster = RayCaster::new(config, bodies, ray, filter);
    hits.clear();
    caster.view.query(&caster.query(), &caster.filter, |part, _| {
        hits.extend(caster.cast_at(part).map(|hit| caster.describe(part, &hit)));
    });
    let distinct = sort_distinct(hits);
    hits.truncate(distinct);
}

impl<'w> RayCaster<'w> {
    #[inline(always)]
    fn new(config: &'w Config, bodies: &'w Bodies, ray: &'w Ray, filter: &Filter) -> Self {
        Self { view: QueryView::new(config, bodies), filter: QueryFilter::new(filter, bodies), ray }
    }

    #[inline(always)]
    fn query(&self) -> Query {
        Query::Path(Path { center: self.ray.from, half: DVec2::ZERO, delta: self.ray.delta })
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
    fn describe(&self, part: &PartRef, hit: &SweepHit) -> Hit {
        let side = Side::from_normal(hit.normal.rounded(), self.view.config.up);
        Hit::new(part, hit.fraction, [self.ray.at(hit.fraction); 2], hit.normal, side)
    }
}
