//! Shape casts: sweeps and overlap tests of one shape against the bodies near it.
//!
//! A move asks many questions about one small neighbourhood, so the parts there are fetched once
//! and kept on the stack. Questions that reach beyond them go back to the broad phase.

use arrayvec::ArrayVec;

use super::filter::QueryFilter;
use super::gather::Neighbours;
use super::hit::{FirstHit, Hit};
use super::one_way;
use super::part::{PartRef, PartVisitor};
use super::view::QueryView;
use crate::body::{Bodies, BodySet, Config, Partitions, Slot};
use crate::broad_phase::Query;
use crate::geometry::separation::{Separation, separation};
use crate::geometry::sweep::{SweepHit, sweep};
use crate::geometry::tolerance::{CONTACT_SLOPS, FETCH_SLOPS, ROUNDING};
use crate::geometry::{Aabb, Convex, DVec2};
use crate::util::{max, min};
use crate::{BodyKind, Side, Up, Vec2};

pub(crate) struct ShapeCaster<'w> {
    pub view: QueryView<'w>,
    pub filter: QueryFilter,
    /// In order, the bodies that do not stop it although they pass the filter.
    pub passed: &'w [Slot],
    pub slop: f64,
    /// Centred on the origin.
    shape: Convex<'w>,
    bounds: Aabb,
    /// The region whose parts are all in `parts`.
    fetched: Option<Aabb>,
    parts: Neighbours<'w>,
}

/// What stopped a sweep.
#[derive(Clone, Copy)]
pub(crate) struct CastHit<'w> {
    pub hit: SweepHit,
    pub part: PartRef<'w>,
}

impl<'w> ShapeCaster<'w> {
    /// `shape` is centred on the origin, and will be tried at and near `at`. Inlined, since a caster is large.
    #[inline(always)]
    pub fn new(view: QueryView<'w>, filter: QueryFilter, shape: Convex<'w>, at: DVec2) -> Self {
        let slop = view.config.slop(&shape.bounds().translated(at));
        let shape = shape.thickened(slop);
        Self {
            view,
            filter,
            passed: &[],
            slop,
            shape,
            bounds: shape.bounds(),
            fetched: None,
            parts: ArrayVec::new(),
        }
    }

    /// With the shape of an actor or dynamic body, which the bodies in `partitions` stop.
    #[inline(always)]
    pub fn of_body(config: &'w Config, bodies: &'w Bodies, slot: Slot, partitions: Partitions) -> Self {
        let (data, shape) = (bodies.data(slot), bodies.shape_of(slot, DVec2::ZERO));
        let filter = QueryFilter::blocking(slot, data, partitions);
        Self::new(QueryView::new(config, bodies), filter, shape, data.position.precise())
    }

    /// The same shape and passed bodies with another filter, for use near `at`.
    pub fn with_filter(&self, filter: QueryFilter, at: DVec2) -> Self {
        Self { passed: self.passed, ..Self::new(self.view, filter, self.shape, at) }
    }

    /// Which way is up for its body.
    #[inline(always)]
    pub fn up(&self) -> Up {
        self.filter.asker.and_then(|asker| asker.up).unwrap_or(self.view.config.up)
    }

    /// Keeps the parts that a move by `delta`, straying by up to `stray`, could meet.
    pub fn fetch(&mut self, at: DVec2, delta: DVec2, stray: DVec2) {
        self.parts.clear();
        self.fetched = None;
        if delta.max_norm() > 8.0 * (self.bounds.max.max_norm() + self.view.config.pixel) {
            return;
        }
        let region = self.bounds_at(at).swept(delta).grown(stray + DVec2::splat(FETCH_SLOPS * self.slop));
        let mut complete = true;
        self.view.query(&Query::Region(region), &self.filter, |part, limit| {
            if self.passed.binary_search(&part.slot).is_err() && self.parts.try_push(*part).is_err() {
                (complete, *limit) = (false, -1.0);
            }
        });
        self.fetched = complete.then_some(region);
    }

    /// Keeps parts that are known to be all that it meets in a region.
    #[inline(always)]
    pub fn keep(&mut self, region: Aabb, parts: &Neighbours<'w>) {
        self.fetched = Some(region);
        self.parts.clear();
        parts.iter().for_each(|part| self.parts.push(*part));
    }

    #[inline(always)]
    pub fn shape_at(&self, at: DVec2) -> Convex<'w> {
        self.shape.translated(at)
    }

    #[inline(always)]
    pub fn bounds_at(&self, at: DVec2) -> Aabb {
        self.bounds.translated(at)
    }

    /// Visits at least the parts that `bounds` passes on its way by `delta`.
    #[inline(always)]
    pub fn along(&self, bounds: &Aabb, delta: DVec2, mut visit: impl FnMut(&PartRef<'w>, &mut f64)) {
        if self.fetched.is_some_and(|region| region.encloses(&bounds.swept(delta))) {
            self.parts.iter().for_each(|part| visit(part, &mut 1.0));
        } else {
            self.search(bounds, delta, &mut visit);
        }
    }

    #[inline(never)]
    fn search(&self, bounds: &Aabb, delta: DVec2, visit: PartVisitor<'_, 'w>) {
        self.view.query(&Query::sweep(bounds, delta), &self.filter, |part, limit| {
            if self.passed.binary_search(&part.slot).is_err() {
                visit(part, limit);
            }
        });
    }

    /// Visits each part within `margin` of the shape.
    pub fn near(&self, at: DVec2, margin: f64, visit: &mut dyn FnMut(&PartRef<'w>, Separation)) {
        let shape = self.shape_at(at);
        let reach = self.bounds_at(at).expanded(margin);
        self.along(&self.bounds_at(at).expanded(margin.abs()), DVec2::ZERO, |part, _| {
            if !reach.touches(&part.shape.bounds()) {
                return;
            }
            let apart = separation(&shape, &part.shape);
            if apart.distance <= margin {
                visit(part, apart);
            }
        });
    }

    /// The part that the shape is deepest in, of those that count and that it is in by more than
    /// `tolerance`.
    pub fn deepest(
        &self,
        at: DVec2,
        tolerance: f64,
        counts: &dyn Fn(&PartRef) -> bool,
    ) -> Option<(PartRef<'w>, Separation)> {
        let mut deepest: Option<(PartRef, Separation)> = None;
        self.near(at, 0.0, &mut |part, apart| {
            let deeper = |(best, depth): (PartRef, Separation)| {
                (apart.distance, part.order()) < (depth.distance, best.order())
            };
            if apart.distance < -tolerance && counts(part) && deepest.is_none_or(deeper) {
                deepest = Some((*part, apart));
            }
        });
        deepest
    }

    /// The first thing that stops the shape on its way from `from` by `delta`.
    pub fn cast(&self, from: DVec2, delta: DVec2) -> Option<CastHit<'w>> {
        let (shape, bounds) = (self.shape_at(from), self.bounds_at(from).expanded(self.slop));
        let mut first = FirstHit::NONE;
        self.along(&bounds, delta, |part, limit| {
            if let Some(priority) = self.cast_at(&shape, delta, part, &mut first) {
                *limit = min(*limit, priority);
            }
        });
        first.found
    }

    /// Offers one part to `first`. Returns the priority of its hit, if that is now the earliest.
    #[inline(always)]
    pub fn cast_at(
        &self,
        shape: &Convex,
        delta: DVec2,
        part: &PartRef<'w>,
        first: &mut FirstHit<CastHit<'w>>,
    ) -> Option<f64> {
        let hit = sweep(shape, delta, &part.shape, self.slop)?;
        let accept = || {
            let stops = one_way::stops_shape(self, shape, delta, &hit, part)
                && !(hit.began_inside && self.is_passing_through(shape, part));
            stops.then_some(CastHit { hit, part: *part })
        };
        first.offer(&hit, part, accept).then_some(hit.priority)
    }

    /// Whether these are an actor and a dynamic body of which one is well inside the other, as a new
    /// shot is in its shooter. Nothing would ever part them, so neither holds the other back.
    #[cold]
    pub fn is_passing_through(&self, shape: &Convex, part: &PartRef) -> bool {
        let Some(asker) = self.filter.asker else { return false };
        let holds = |outer: &Convex, inner: &Convex| {
            separation(&Convex::point(inner.bounds().center()), outer).distance <= 0.0
        };
        let mixed = match asker.slot.set() {
            BodySet::Dynamic => part.data.kind == BodyKind::Actor,
            _ => part.data.kind == BodyKind::Dynamic,
        };
        mixed && (holds(&part.shape, shape) || holds(shape, &part.shape))
    }

    /// Where a blocked move ends: flush with the surface, unless that would push the shape into
    /// the far side of a gap that it only just fits.
    pub fn stop(&self, from: DVec2, delta: DVec2, hit: &SweepHit) -> DVec2 {
        let reached = from + delta * hit.fraction;
        let flush = reached + hit.normal * hit.depth;
        let negligible = hit.depth <= ROUNDING * self.slop;
        if negligible || self.deepest(flush, self.slop, &|part| !part.is_one_way()).is_none() {
            flush
        } else {
            reached
        }
    }

    /// Rounds the end of a move to `f32`. Whatever happened on the way, the result is in no wall
    /// by more than the slop, if `start` was not.
    pub fn settle(&self, start: Vec2, end: DVec2) -> Vec2 {
        let rounded = end.rounded();
        if rounded == start || self.is_clear(rounded) { rounded } else { self.settle_nearby(start, end) }
    }

    fn is_clear(&self, position: Vec2) -> bool {
        let at = position.precise();
        let slop = min(self.slop, self.view.config.slop(&self.bounds_at(at)));
        let mut clear = true;
        // Bounds that overlap by no more than the slop hold nothing that is deeper.
        self.near(at, -slop, &mut |part, apart| clear &= apart.distance >= -slop || !part.is_wall());
        clear
    }

    #[cold]
    fn settle_nearby(&self, start: Vec2, end: DVec2) -> Vec2 {
        let mut backed_out = end;
        for _ in 0..2 {
            if let Some((_, apart)) = self.deepest(backed_out, 0.0, &|part| part.is_wall()) {
                backed_out -= apart.normal * max(apart.distance, -CONTACT_SLOPS * self.slop);
            }
        }
        let both_ways = |exact: f64| {
            let nearest = exact as f32;
            [nearest, if f64::from(nearest) < exact { nearest.next_up() } else { nearest.next_down() }]
        };
        let around = |point: DVec2| {
            both_ways(point.x).into_iter().flat_map(move |x| both_ways(point.y).map(|y| Vec2::new(x, y)))
        };
        around(backed_out).chain(around(end)).find(|&position| self.is_clear(position)).unwrap_or(start)
    }

    /// Describes a hit for the user. The shape is at `at`.
    pub fn hit(&self, at: DVec2, &CastHit { hit, ref part }: &CastHit, fraction: f64) -> Hit {
        let point = self.shape_at(at).contact_point(&part.shape, hit.normal);
        Hit::new(part, fraction, [at, point], hit.normal, Side::from_normal(hit.normal.rounded(), self.up()))
    }
}
