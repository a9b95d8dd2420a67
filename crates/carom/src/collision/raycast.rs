//! Questions about what lies along a path.

use alloc::vec::Vec;

use super::filter::Filter;
use super::hit::{Hit, sort_distinct};
use super::part::{PartRef, query_body_inline};
use super::shape_cast::ShapeCaster;
use super::view::QueryFilter;
use crate::body::Slot;
use crate::broad_phase::{Path, Query};
use crate::error::check;
use crate::geometry::ray::{Ray, RayHit};
use crate::geometry::separation::separation;
use crate::geometry::sweep::SweepHit;
use crate::geometry::tolerance::ONE_WAY_FACING;
use crate::geometry::{Convex, DVec2};
use crate::util::min;
use crate::{Result, Shape, Side, Vec2, World};

#[inline(always)]
fn along(ray: &Ray) -> Query {
    Query::Path(Path { center: ray.from, half: DVec2::ZERO, delta: ray.delta })
}

impl World {
    /// The first body that the ray from `from` to `to` enters.
    ///
    /// A ray that starts inside a body hits it at fraction 0, so [exclude](Filter::excluding) the
    /// body that casts it. A ray that leaves a surface or runs along it does not hit it.
    ///
    /// ```
    /// use carom::{Body, Filter, Rect, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.add(Body::fixed(Rect::from_corner([100.0, -50.0], [10.0, 100.0])))?;
    /// let hit = world.raycast([0.0, 0.0], [400.0, 0.0], Filter::default())?.unwrap();
    /// assert_eq!((hit.body, hit.fraction), (wall, 0.25));
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[inline]
    pub fn raycast(&self, from: impl Into<Vec2>, to: impl Into<Vec2>, filter: Filter) -> Result<Option<Hit>> {
        Ok(self.first_on_ray(&self.ray(from.into(), to.into())?, &filter))
    }

    /// Fills `hits` with each body, and each cell of a grid, that a [ray](Self::raycast) enters:
    /// nearest first, and then in handle order.
    pub fn raycast_all(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: Filter,
        hits: &mut Vec<Hit>,
    ) -> Result<()> {
        let ray = self.ray(from.into(), to.into())?;
        hits.clear();
        let filter = self.filter(&filter);
        self.view().query(&along(&ray), &filter, |part, _| {
            hits.extend(self.cast_at(&ray, part, &filter).map(|hit| self.ray_hit(&ray, part, &hit)));
        });
        let distinct = sort_distinct(hits);
        hits.truncate(distinct);
        Ok(())
    }

    /// The first body that would stop a shape moved by `delta`, by the same rules as a
    /// [move](Self::move_by).
    #[doc(alias = "shapecast")]
    pub fn sweep(
        &self,
        shape: impl Into<Shape>,
        delta: impl Into<Vec2>,
        filter: Filter,
    ) -> Result<Option<Hit>> {
        let shape = shape.into().validate()?;
        let delta = check::vector(delta.into(), "delta")?.precise();
        let from = shape.center().precise();
        let caster = ShapeCaster::new(self.view(), self.filter(&filter), Convex::new(&shape, -from), from);
        Ok(caster
            .cast(from, delta)
            .map(|blocked| caster.hit(from + delta * blocked.hit.fraction, &blocked, blocked.hit.fraction)))
    }

    #[inline(always)]
    fn ray(&self, from: Vec2, to: Vec2) -> Result<Ray> {
        let (from, to) = (check::vector(from, "from")?.precise(), check::vector(to, "to")?.precise());
        Ok(Ray::new(from, to - from, self.config.slop(&Convex::point(from).bounds())))
    }

    fn first_on_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        let filter = self.filter(filter);
        let (mut first, mut to_beat) = (None, (f64::INFINITY, (Slot::NONE, [0; 2], 0)));
        self.view().query_bodies(&along(ray), &filter, |slot, store, limit| {
            query_body_inline(
                store,
                slot,
                &along(ray),
                filter.one_way,
                limit,
                #[inline(always)]
                |part, limit| {
                    if let Some(hit) = self.cast_at(ray, part, &filter)
                        && (hit.priority, part.order()) < to_beat
                    {
                        *limit = min(*limit, hit.slop_fraction + 1e-9);
                        (first, to_beat) =
                            (Some(self.ray_hit(ray, part, &hit)), (hit.priority, part.order()));
                    }
                },
            );
        });
        first
    }

    #[inline(always)]
    fn cast_at(&self, ray: &Ray, part: &PartRef, filter: &QueryFilter) -> Option<SweepHit> {
        let RayHit { hit, skims } = ray.cast(&part.shape)?;
        let from_above = || !hit.began_inside && hit.normal.dot(self.config.upward()) >= ONE_WAY_FACING;
        let stops = (!part.is_one_way() || part.data.is_sensor() || from_above())
            && skims.is_none_or(|side| self.is_seam(ray, hit.fraction, side, filter));
        stops.then_some(hit)
    }

    /// Whether a ray that comes to skim a face has something solid on its `open` side too: just
    /// ahead, in a seam, or just behind, where two corners meet.
    #[cold]
    fn is_seam(&self, ray: &Ray, time: f64, open: DVec2, filter: &QueryFilter) -> bool {
        let hair = 0.25 * self.config.slop(&Convex::point(ray.at(time)).bounds());
        let is_solid = |along: f64| {
            let beside = Convex::point(ray.at(time) + (open + ray.delta.normalize_or_zero() * along) * hair);
            let mut solid = false;
            self.view().parts_in(&beside.bounds(), filter, |part| {
                let stops = !part.is_one_way() || part.data.is_sensor();
                solid |= stops && separation(&beside, &part.shape).distance <= 0.0;
            });
            solid
        };
        is_solid(1.0) || (time > 0.0 && is_solid(-1.0))
    }

    #[inline(always)]
    fn ray_hit(&self, ray: &Ray, part: &PartRef, hit: &SweepHit) -> Hit {
        Hit::new(
            part,
            hit.fraction,
            ray.at(hit.fraction),
            hit.normal,
            Side::from_normal(hit.normal.rounded(), self.config.up),
        )
    }
}
