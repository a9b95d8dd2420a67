//! One shape, tried at several places.
//!
//! A move asks many questions about one small neighbourhood, so the pieces there are fetched once
//! and kept on the stack. Questions that reach beyond them go back to the indexes.

use arrayvec::ArrayVec;

use super::hit::Hit;
use super::part::Piece;
use super::view::{Scene, Selection};
use crate::body::{Flags, Realm};
use crate::broad_phase::Search;
use crate::geometry::separation::{Separation, separation};
use crate::geometry::sweep::{Touch, sweep};
use crate::geometry::tolerance::ONE_WAY_FACING;
use crate::geometry::{Aabb, Convex, DVec2};
use crate::util::{max, min};
use crate::{Shape, Side, Vec2};

pub(crate) struct Probe<'w> {
    pub scene: Scene<'w>,
    pub selection: Selection,
    pub slop: f64,
    /// Centred on the origin.
    shape: Convex<'w>,
    bounds: Aabb,
    /// The region whose pieces are all in `pieces`.
    fetched: Option<Aabb>,
    pieces: ArrayVec<Piece<'w>, 16>,
}

/// What stopped a sweep.
#[derive(Clone, Copy)]
pub(crate) struct Blocked<'w> {
    pub touch: Touch,
    pub piece: Piece<'w>,
}

impl Blocked<'_> {
    #[inline(always)]
    pub fn yields_to(&self, touch: &Touch, piece: &Piece) -> bool {
        touch.claim < self.touch.claim
            || (touch.claim == self.touch.claim && piece.order() < self.piece.order())
    }
}

impl<'w> Probe<'w> {
    /// `shape` is centred on the origin, and will be tried at and near `at`.
    pub fn new(scene: Scene<'w>, selection: Selection, shape: Convex<'w>, at: DVec2) -> Self {
        let slop = scene.rules.slop(&shape.bounds().translated(at));
        let shape = shape.thickened(slop);
        Self { scene, selection, slop, shape, bounds: shape.bounds(), fetched: None, pieces: ArrayVec::new() }
    }

    /// Keeps the pieces that a move by `delta`, straying by up to `stray`, could meet.
    pub fn fetch(&mut self, at: DVec2, delta: DVec2, stray: DVec2) {
        self.pieces.clear();
        self.fetched = None;
        if delta.magnitude() > 8.0 * (self.bounds.max.magnitude() + self.scene.rules.pixel) {
            return;
        }
        let region = self.bounds_at(at).swept(delta).grown(stray + DVec2::splat(6.0 * self.slop));
        let mut complete = true;
        self.scene.search(&Search::Region(region), &self.selection, |piece, limit| {
            if self.pieces.try_push(*piece).is_err() {
                (complete, *limit) = (false, -1.0);
            }
        });
        self.fetched = complete.then_some(region);
    }

    #[inline(always)]
    pub fn shape_at(&self, at: DVec2) -> Convex<'w> {
        self.shape.translated(at)
    }

    #[inline(always)]
    pub fn bounds_at(&self, at: DVec2) -> Aabb {
        self.bounds.translated(at)
    }

    /// Visits at least the pieces that `bounds` passes on its way by `delta`.
    #[inline(always)]
    pub fn along(&self, bounds: &Aabb, delta: DVec2, mut visit: impl FnMut(&Piece<'w>, &mut f64)) {
        if self.fetched.is_some_and(|region| region.encloses(&bounds.swept(delta))) {
            self.pieces.iter().for_each(|piece| visit(piece, &mut 1.0));
        } else {
            self.scene.search(&Search::sweep(bounds, delta), &self.selection, visit);
        }
    }

    /// Visits each piece within `margin` of the shape.
    pub fn near(&self, at: DVec2, margin: f64, visit: &mut dyn FnMut(&Piece<'w>, Separation)) {
        let shape = self.shape_at(at);
        let reach = self.bounds_at(at).expanded(margin.abs());
        self.along(&reach, DVec2::ZERO, |piece, _| {
            if !reach.touches(&piece.shape.bounds()) {
                return;
            }
            let apart = separation(&shape, &piece.shape);
            if apart.distance <= margin {
                visit(piece, apart);
            }
        });
    }

    /// The piece that the shape is deepest in, of those that count and that it is in by more than
    /// `tolerance`.
    pub fn deepest(
        &self,
        at: DVec2,
        tolerance: f64,
        counts: &dyn Fn(&Piece) -> bool,
    ) -> Option<(Piece<'w>, Separation)> {
        let mut deepest: Option<(Piece, Separation)> = None;
        self.near(at, 0.0, &mut |piece, apart| {
            let deeper = |(best, depth): (Piece, Separation)| {
                (apart.distance, piece.order()) < (depth.distance, best.order())
            };
            if apart.distance < -tolerance && counts(piece) && deepest.is_none_or(deeper) {
                deepest = Some((*piece, apart));
            }
        });
        deepest
    }

    /// The first thing that stops the shape on its way from `from` by `delta`.
    pub fn cast(&self, from: DVec2, delta: DVec2) -> Option<Blocked<'w>> {
        let shape = self.shape_at(from);
        let mut first: Option<Blocked> = None;
        self.along(&self.bounds_at(from).expanded(self.slop), delta, |piece, limit| {
            if let Some(touch) = sweep(&shape, delta, &piece.shape, self.slop)
                && first.as_ref().is_none_or(|first| first.yields_to(&touch, piece))
                && (!piece.is_one_way()
                    || self.lands_on(&shape.translated(delta * touch.time), &touch, piece))
            {
                *limit = min(*limit, touch.claim);
                first = Some(Blocked { touch, piece: *piece });
            }
        });
        first
    }

    /// Whether a one-way piece stops `shape`, which is where it would touch.
    #[inline(never)]
    pub fn lands_on(&self, shape: &Convex, touch: &Touch, piece: &Piece) -> bool {
        if touch.began_inside || touch.normal.dot(self.scene.rules.upward()) < ONE_WAY_FACING {
            return false;
        }
        // A body that is part way through a one-way surface must not land on a joint inside it.
        // A face holds whatever else stands on it, but for a rung of a ladder or a cut in one outline.
        let is_ladder = |piece: &Piece| piece.record.flags.has(Flags::LADDER);
        let on_face = !is_ladder(piece) && piece.shape.has_face(touch.normal);
        let is_line = matches!(piece.shape, Convex::Hull { shape: Shape::Segment(_), .. });
        let is_joined = |other: &Piece| match other.slot == piece.slot {
            same_body if on_face => same_body && other.cell == piece.cell && !is_line,
            true => true,
            false => {
                [other, piece].iter().all(|piece| piece.slot.realm() == Realm::Fixed)
                    && is_ladder(other) == is_ladder(piece)
            }
        };
        let point = Convex::point(shape.contact_point(&piece.shape, touch.normal));
        let mut buried = false;
        self.along(&point.bounds().expanded(self.slop), DVec2::ZERO, |other, _| {
            buried |= other.is_one_way()
                && is_joined(other)
                && other.order() != piece.order()
                && separation(shape, &other.shape).distance < -2.0 * self.slop
                && separation(&point, &other.shape).distance <= self.slop;
        });
        !buried
    }

    /// Where a blocked move ends: flush with the surface, unless that would push the shape into
    /// the far side of a gap that it only just fits.
    pub fn stop(&self, from: DVec2, delta: DVec2, touch: &Touch) -> DVec2 {
        let reached = from + delta * touch.time;
        let flush = reached + touch.normal * touch.depth;
        let negligible = touch.depth <= 1e-6 * self.slop;
        if negligible || self.deepest(flush, self.slop, &|piece| !piece.is_one_way()).is_none() {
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
        let slop = min(self.slop, self.scene.rules.slop(&self.bounds_at(at)));
        self.deepest(at, slop, &|piece| piece.is_wall()).is_none()
    }

    #[cold]
    fn settle_nearby(&self, start: Vec2, end: DVec2) -> Vec2 {
        let mut backed_out = end;
        for _ in 0..2 {
            if let Some((_, apart)) = self.deepest(backed_out, 0.0, &|piece| piece.is_wall()) {
                backed_out -= apart.normal * max(apart.distance, -2.0 * self.slop);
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

    /// Describes a touch for the user. The shape is at `at`.
    pub fn hit(&self, at: DVec2, &Blocked { touch, ref piece }: &Blocked, fraction: f64) -> Hit {
        let point = self.shape_at(at).contact_point(&piece.shape, touch.normal);
        Hit::new(
            piece,
            fraction,
            point,
            touch.normal,
            Side::from_normal(touch.normal.rounded(), self.scene.rules.up),
        )
    }
}
