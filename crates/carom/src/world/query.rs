//! Queries: rays, sweeps, overlaps, distances and pairs.

use alloc::vec::Vec;

use super::World;
use crate::collision::{QueryFilter, QueryView, Selection, ShapeCaster, find_pairs, one_way, raycast};
use crate::error::check;
use crate::geometry::ray::Ray;
use crate::geometry::{Aabb, Convex};
use crate::{BodyId, Filter, Hit, Nearest, PairList, Part, Rect, Result, Shape, Vec2};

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
        Ok(raycast::first(&self.config, &self.bodies, &self.ray(from.into(), to.into())?, &filter))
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
        raycast::all(&self.config, &self.bodies, &self.ray(from.into(), to.into())?, &filter, hits);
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
        let Selection { view, filter } = self.select(&filter);
        let caster = ShapeCaster::new(view, filter, Convex::new(&shape, -from), from);
        Ok(caster
            .cast(from, delta)
            .map(|blocked| caster.hit(from + delta * blocked.hit.fraction, &blocked, blocked.hit.fraction)))
    }

    /// Fills `found` with the bodies that [overlap](crate::overlaps) a shape, in handle order.
    ///
    /// Like every query, it is right at any moment, also between two moves. Reuse `found`, and it
    /// does not allocate.
    pub fn overlapping(
        &self,
        shape: impl Into<Shape>,
        filter: Filter,
        found: &mut Vec<BodyId>,
    ) -> Result<()> {
        let shape = shape.into().validate()?;
        self.select(&filter).collect(&Convex::of(&shape), |distance| distance < 0.0, found);
        Ok(())
    }

    /// Fills `found` with the bodies that [contain](crate::contains) a point, in handle order.
    pub fn at_point(&self, point: impl Into<Vec2>, filter: Filter, found: &mut Vec<BodyId>) -> Result<()> {
        let point = Convex::point(check::vector(point.into(), "point")?.precise());
        self.select(&filter).collect(&point, |distance| distance <= 0.0, found);
        Ok(())
    }

    /// Whether any body [overlaps](crate::overlaps) a shape.
    pub fn overlaps_any(&self, shape: impl Into<Shape>, filter: Filter) -> Result<bool> {
        Ok(self.select(&filter).any(&Convex::of(&shape.into().validate()?)))
    }

    /// The body that is nearest to a point, if one is within `range`.
    pub fn nearest(&self, point: impl Into<Vec2>, range: f32, filter: Filter) -> Result<Option<Nearest>> {
        let point = check::vector(point.into(), "point")?.precise();
        let range = check::non_negative(range, "range")?.into();
        Ok(self.select(&filter).nearest(point, range))
    }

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
        find_pairs(&self.config, &self.bodies, &filter, list);
    }

    /// Fills `parts` with the shapes, tiles included, whose bounds touch an area: all that there is
    /// to draw in a camera's [view](crate::Camera::visible). They are in order of handle and cell.
    #[doc(alias = "debug_draw")]
    pub fn parts_in(&self, area: Rect, filter: Filter, parts: &mut Vec<Part>) -> Result<()> {
        self.select(&filter).parts(&area.validate()?.into(), parts);
        Ok(())
    }

    /// Visits each part whose bounds touch an area, with its body and whether a ray finds it one-way.
    pub(crate) fn for_each_wall<'w>(
        &'w self,
        area: &Aabb,
        filter: Filter,
        visit: &mut dyn FnMut(BodyId, &Convex<'w>, bool),
    ) {
        let Selection { view, filter } = self.select(&filter);
        view.parts_in(area, &filter, |part| {
            if part.shape.bounds().touches(area) {
                visit(part.body(), &part.shape, !one_way::stops_every_ray(part));
            }
        });
    }

    #[inline]
    fn ray(&self, from: Vec2, to: Vec2) -> Result<Ray> {
        let (from, to) = (check::vector(from, "from")?.precise(), check::vector(to, "to")?.precise());
        Ok(Ray::new(from, to - from, self.config.slop(&Convex::point(from).bounds())))
    }

    #[inline]
    fn select(&self, filter: &Filter) -> Selection<'_> {
        let Self { config, bodies, .. } = self;
        Selection { view: QueryView::new(config, bodies), filter: QueryFilter::new(filter, bodies) }
    }
}
