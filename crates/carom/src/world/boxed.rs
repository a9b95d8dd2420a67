//! The short cut for a box that moves among solid boxes, which is most moves in most games.
//!
//! It gives the same bits as a [`Trip`](super::trip::Trip), at half the cost, and leaves the
//! move to one as soon as anything else comes up: a curve, a slope, a one-way surface, an overlap,
//! or a step, corner or drop that a walker might take.

use arrayvec::ArrayVec;

use super::id::Slot;
use super::record::{Flags, Form, Groups, Record};
use super::scene::{Piece, Selection};
use super::trip::Waypoints;
use crate::geometry::convex::{Aabb, Convex};
use crate::geometry::dvec2::{DVec2, dvec2};
use crate::geometry::sweep::{Touch, heads_into, sweep_boxes};
use crate::math::{max, min};
use crate::space::Search;
use crate::{Hit, LIMIT, MoveOptions, Moved, Response, Side, World};

const MOST_BOXES: usize = 16;

/// A moving box, and the boxes that it could meet.
struct Boxed<'w> {
    world: &'w World,
    half: DVec2,
    slop: f64,
    pieces: ArrayVec<Piece<'w>, MOST_BOXES>,
}

impl World {
    /// Fills in `moved`, or returns `None` and leaves it and `waypoints` to be thrown away.
    #[inline(always)]
    pub(super) fn plan_boxed_move(
        &self,
        (slot, record): (Slot, &Record),
        delta: DVec2,
        options: &MoveOptions,
        moved: &mut Moved,
        mut waypoints: Option<&mut Waypoints>,
    ) -> Option<()> {
        let (start, half) = (record.position.precise(), record.half.precise());
        let slop = self.rules.slop(&Aabb::around(start, half));
        let region = Aabb::around(start, half).swept(delta).expanded(6.0 * slop);
        let suits = (record.form == Form::Box)
            & !record.flags.has(Flags::PLACED)
            & (options.response == Response::Slide)
            & (options.crossing == 0)
            & (min(half.x, half.y) >= 1.5 * slop)
            & (delta.magnitude() <= 8.0 * half.magnitude())
            & (region.magnitude() < f64::from(LIMIT));
        if !suits {
            return None;
        }
        let selection = Selection {
            one_way: !options.through_one_way,
            ..Selection::blocking(slot, record, Groups::SOLID)
        };
        let mut boxed = Boxed { world: self, half, slop, pieces: ArrayVec::new() };
        boxed.fetch(region, &selection)?;

        if let Some(waypoints) = &mut waypoints {
            waypoints.push(start);
        }
        if boxed.pieces.is_empty() {
            moved.position = (start + delta).rounded();
            if let Some(waypoints) = waypoints.filter(|_| start + delta != start) {
                waypoints.push(start + delta);
            }
            return Some(());
        }
        boxed.slide(start, delta, options, moved, waypoints)
    }
}

impl<'w> Boxed<'w> {
    #[inline(always)]
    fn fetch(&mut self, region: Aabb, selection: &Selection) -> Option<()> {
        let mut plain = true;
        self.world.scene().search(
            &Search::Region(region),
            selection,
            #[inline(always)]
            |piece, limit| {
                let is_box = matches!(piece.shape, Convex::Box(_));
                if !is_box || piece.is_one_way() || self.pieces.try_push(*piece).is_err() {
                    (plain, *limit) = (false, -1.0);
                }
            },
        );
        plain.then_some(())
    }

    #[inline(always)]
    fn boxes(&self) -> impl Iterator<Item = (&Aabb, &Piece<'w>)> {
        self.pieces.iter().filter_map(|piece| match &piece.shape {
            Convex::Box(bounds) => Some((bounds, piece)),
            _ => None,
        })
    }

    #[inline(never)]
    fn slide(
        &self,
        start: DVec2,
        delta: DVec2,
        options: &MoveOptions,
        moved: &mut Moved,
        mut waypoints: Option<&mut Waypoints>,
    ) -> Option<()> {
        let (mut at, mut left, mut next) = (start, 1.0, delta);
        let mut last_normal = None;
        while next != DVec2::ZERO {
            let first = self.cast(at, next);
            let end =
                first.map_or(at + next, |(touch, _)| at + next * touch.time + touch.normal * touch.depth);
            if let Some(waypoints) = waypoints.as_mut().filter(|_| end != at) {
                waypoints.push(end);
            }
            at = end;
            let Some((touch, piece)) = first else { break };
            let normal = touch.normal;
            let cornered = touch.time * next.magnitude() <= self.slop;
            let unusual = touch.began_inside | (touch.depth > 1e-6 * self.slop) | (moved.hits.len() == 2);
            if unusual || (options.walk && (last_normal.is_some() || !self.is_floor(normal))) {
                return None;
            }
            left *= 1.0 - touch.time;
            let point = Convex::Box(Aabb::around(at, self.half)).contact_point(&piece.shape, normal);
            moved.hits.push(Hit::new(piece, 1.0 - left, point, normal, self.side(normal)));
            next = (delta * left).along_surface(normal);
            if last_normal.replace(normal).is_some_and(|before| cornered && heads_into(next, before)) {
                break;
            }
        }
        moved.position = at.rounded();
        self.feel(moved)?;
        // A walker that does not end on a floor may have to follow one down.
        let rises = delta.dot(self.world.rules.upward()) > 0.0;
        (!options.walk || options.floor_snap == 0.0 || rises || self.is_flush(at)).then_some(())
    }

    /// Whether snapping down to the floor would leave the box exactly where it is.
    #[inline(always)]
    fn is_flush(&self, at: DVec2) -> bool {
        let below = self.cast(at, self.world.rules.upward() * (-2.0 * self.slop));
        below.is_some_and(|(touch, _)| touch.time == 0.0 && touch.depth == 0.0)
    }

    #[inline(always)]
    fn cast(&self, from: DVec2, delta: DVec2) -> Option<(Touch, &Piece<'w>)> {
        let body = Aabb::around(from, self.half);
        let mut first: Option<(Touch, &Piece)> = None;
        for (bounds, piece) in self.boxes() {
            if let Some(touch) = sweep_boxes(&body, delta, bounds, self.slop)
                && first
                    .is_none_or(|(best, other)| (touch.claim, piece.order()) < (best.claim, other.order()))
            {
                first = Some((touch, piece));
            }
        }
        first
    }

    /// Fills in what the box touches where it has ended, unless that is inside something.
    #[inline(always)]
    fn feel(&self, moved: &mut Moved) -> Option<()> {
        let body = Aabb::around(moved.position.precise(), self.half);
        let allowed = min(self.slop, self.world.rules.slop(&body));
        // For each side, the widest contact.
        let mut widest: [Option<(f64, &Piece, DVec2)>; 4] = [None; 4];
        for (other, piece) in self.boxes() {
            let (before, after) = (other.min - body.max, body.min - other.max);
            let gap = before.max(after);
            let distance = max(gap.x, gap.y);
            if distance < -allowed {
                return None;
            }
            if (distance > self.slop) | (min(gap.x, gap.y) >= -self.slop) {
                continue;
            }
            let shared = body.max.min(other.max) - body.min.max(other.min);
            let away = |before: f64, after: f64| if after > before { 1.0 } else { -1.0 };
            let (width, normal) = if gap.x > gap.y {
                (shared.y, dvec2(away(before.x, after.x), 0.0))
            } else {
                (shared.x, dvec2(0.0, away(before.y, after.y)))
            };
            let best = &mut widest[self.side(normal) as usize];
            if best.is_none_or(|(most, holder, _)| (width, holder.order()) > (most, piece.order())) {
                *best = Some((width, piece, normal));
            }
        }
        for side in [Side::Top, Side::Bottom, Side::Left, Side::Right] {
            if let Some((_, piece, normal)) = widest[side as usize] {
                *moved.touching.side_mut(side) = Some(piece.surface(normal, &self.world.rules));
            }
        }
        Some(())
    }

    #[inline(always)]
    fn side(&self, normal: DVec2) -> Side {
        Side::from_normal(normal.rounded(), self.world.rules.up)
    }

    #[inline(always)]
    fn is_floor(&self, normal: DVec2) -> bool {
        self.side(normal) == Side::Bottom
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Body, Rect, Settings, TileGrid, TileId, Up, Vec2, vec2};

    /// Whole numbers, numbers within the slop of them, and any others.
    fn number(rng: &mut fastrand::Rng, size: f32) -> f32 {
        let any = (2.0 * rng.f32() - 1.0) * size;
        match rng.u8(..8) {
            0 => 0.0,
            1..4 => libm::roundf(any),
            4 => libm::roundf(any) + (rng.f32() - 0.5) * 0.01,
            _ => any,
        }
    }

    fn vector(rng: &mut fastrand::Rng, size: f32) -> Vec2 {
        vec2(number(rng, size), number(rng, size))
    }

    #[test]
    fn the_short_cut_gives_the_same_bits_as_a_trip() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut taken_with_hits = 0;
        for _ in 0..200 {
            let up = if rng.bool() { Up::NegativeY } else { Up::PositiveY };
            let mut world = World::with_settings(Settings::default().up(up)).unwrap();
            let origin = vector(&mut rng, 20_000.0);
            let mut grid = TileGrid::new(origin, [16.0, 16.0]).unwrap();
            for _ in 0..60 {
                grid.set([rng.i32(-6..6), rng.i32(-6..6)], TileId::FULL).unwrap();
            }
            world.add(Body::tiles(grid)).unwrap();
            let mut rect = || {
                Rect::from_corner(
                    origin + vector(&mut rng, 80.0),
                    vector(&mut rng, 14.0).abs() + Vec2::splat(2.0),
                )
            };
            for _ in 0..6 {
                world.add(Body::fixed(rect())).unwrap();
                world.add(Body::actor(rect())).unwrap();
            }
            let body = world.add(Body::actor(rect())).unwrap();
            for _ in 0..200 {
                let walk = MoveOptions::walk().floor_snap(number(&mut rng, 6.0).abs());
                let options = if rng.bool() {
                    MoveOptions::default()
                } else {
                    walk.step_height(4.0).corner_correction(3.0)
                };
                let (delta, record) = (vector(&mut rng, 12.0), world.record(body.slot));
                let [mut short, mut long] = <[(Moved, Waypoints); 2]>::default();
                let subject = (body.slot, record);
                if world
                    .plan_boxed_move(subject, delta.precise(), &options, &mut short.0, Some(&mut short.1))
                    .is_some()
                {
                    world.plan_trip(body.slot, delta.precise(), &options, &mut long.0, Some(&mut long.1));
                    assert_eq!(short, long, "by {delta:?} with {options:?}");
                    taken_with_hits += usize::from(!short.0.hits.is_empty());
                }
                world.move_by(body, delta, options).unwrap();
            }
        }
        assert!(taken_with_hits > 4000, "{taken_with_hits}");
    }
}
