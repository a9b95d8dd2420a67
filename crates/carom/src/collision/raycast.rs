//! Questions about what lies along a path.

use alloc::vec::Vec;

use super::filter::Filter;
use super::hit::{Hit, sort_distinct};
use super::part::{Piece, search_body_inline};
use super::shape_cast::Probe;
use super::view::Selection;
use crate::body::Slot;
use crate::broad_phase::{Path, Search};
use crate::error::check;
use crate::geometry::ray::{Ray, RayTouch};
use crate::geometry::separation::separation;
use crate::geometry::sweep::Touch;
use crate::geometry::tolerance::ONE_WAY_FACING;
use crate::geometry::{Convex, DVec2};
use crate::util::min;
use crate::{Result, Shape, Side, Vec2, World};

#[inline(always)]
fn along(ray: &Ray) -> Search {
    Search::Path(Path { center: ray.from, half: DVec2::ZERO, delta: ray.delta })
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
        let selection = self.selection(&filter);
        self.scene().search(&along(&ray), &selection, |piece, _| {
            hits.extend(
                self.ray_touch(&ray, piece, &selection).map(|touch| self.ray_hit(&ray, piece, &touch)),
            );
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
        let probe = Probe::new(self.scene(), self.selection(&filter), Convex::new(&shape, -from), from);
        Ok(probe
            .cast(from, delta)
            .map(|blocked| probe.hit(from + delta * blocked.touch.time, &blocked, blocked.touch.time)))
    }

    #[inline(always)]
    fn ray(&self, from: Vec2, to: Vec2) -> Result<Ray> {
        let (from, to) = (check::vector(from, "from")?.precise(), check::vector(to, "to")?.precise());
        Ok(Ray::new(from, to - from, self.rules.slop(&Convex::point(from).bounds())))
    }

    fn first_on_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        let selection = self.selection(filter);
        let (mut first, mut to_beat) = (None, (f64::INFINITY, (Slot::NONE, [0; 2], 0)));
        self.scene().search_bodies(&along(ray), &selection, |slot, store, limit| {
            search_body_inline(
                store,
                slot,
                &along(ray),
                selection.one_way,
                limit,
                #[inline(always)]
                |piece, limit| {
                    if let Some(touch) = self.ray_touch(ray, piece, &selection)
                        && (touch.claim, piece.order()) < to_beat
                    {
                        *limit = min(*limit, touch.rank + 1e-9);
                        (first, to_beat) =
                            (Some(self.ray_hit(ray, piece, &touch)), (touch.claim, piece.order()));
                    }
                },
            );
        });
        first
    }

    #[inline(always)]
    fn ray_touch(&self, ray: &Ray, piece: &Piece, selection: &Selection) -> Option<Touch> {
        let RayTouch { touch, skims } = ray.cast(&piece.shape)?;
        let from_above = || !touch.began_inside && touch.normal.dot(self.rules.upward()) >= ONE_WAY_FACING;
        let stops = (!piece.is_one_way() || piece.record.is_sensor() || from_above())
            && skims.is_none_or(|side| self.is_seam(ray, touch.time, side, selection));
        stops.then_some(touch)
    }

    /// Whether a ray that comes to skim a face has something solid on its `open` side too: just
    /// ahead, in a seam, or just behind, where two corners meet.
    #[cold]
    fn is_seam(&self, ray: &Ray, time: f64, open: DVec2, selection: &Selection) -> bool {
        let hair = 0.25 * self.rules.slop(&Convex::point(ray.at(time)).bounds());
        let is_solid = |along: f64| {
            let beside = Convex::point(ray.at(time) + (open + ray.delta.normalize_or_zero() * along) * hair);
            let mut solid = false;
            self.scene().pieces_in(&beside.bounds(), selection, |piece| {
                let stops = !piece.is_one_way() || piece.record.is_sensor();
                solid |= stops && separation(&beside, &piece.shape).distance <= 0.0;
            });
            solid
        };
        is_solid(1.0) || (time > 0.0 && is_solid(-1.0))
    }

    #[inline(always)]
    fn ray_hit(&self, ray: &Ray, piece: &Piece, touch: &Touch) -> Hit {
        Hit::new(
            piece,
            touch.time,
            ray.at(touch.time),
            touch.normal,
            Side::from_normal(touch.normal.rounded(), self.rules.up),
        )
    }
}
