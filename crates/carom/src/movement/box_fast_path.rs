//! The fast path for a box that moves among solid boxes, which is most moves in most games.
//!
//! It gives the same bits as a [`MoveSolver`](super::MoveSolver), at half the cost, and leaves the
//! move to one as soon as anything else comes up: a curve, a slope, a one-way surface, an overlap,
//! or a step, corner or drop that a walker might take.

use arrayvec::ArrayVec;

use super::options::{MoveOptions, Moved, Response};
use super::slide::Waypoints;
use crate::body::{Bodies, BodyData, BodySet, Config, Flags, Partitions, ShapeKind, Slot};
use crate::broad_phase::Query;
use crate::collision::{FirstHit, PartRef, QueryFilter, QueryView, query_body_inline};
use crate::geometry::sweep::{SweepHit, heads_into, sweep_boxes};
use crate::geometry::tolerance::{CONTACT_SLOPS, FETCH_SLOPS, ROUNDING, THINNEST_SLOPS};
use crate::geometry::{Aabb, Convex, DVec2, dvec2};
use crate::util::{max, min};
use crate::{Hit, LIMIT, Side, Surface, Touching, Up};

const MOST_BOXES: usize = 16;

/// A moving box, and the boxes that it could meet.
struct BoxMove<'w> {
    view: QueryView<'w>,
    half: DVec2,
    slop: f64,
    parts: ArrayVec<PartRef<'w>, MOST_BOXES>,
}

/// Fills in `moved`, or returns `None` and leaves it and `waypoints` to be thrown away.
#[inline(always)]
pub(crate) fn plan_box_move(
    config: &Config,
    bodies: &Bodies,
    (slot, data): (Slot, &BodyData),
    delta: DVec2,
    options: &MoveOptions,
    moved: &mut Moved,
    mut waypoints: Option<&mut Waypoints>,
) -> Option<()> {
    let (start, half) = (data.position.precise(), data.half.precise());
    let slop = config.slop(&Aabb::around(start, half));
    let region = Aabb::around(start, half).swept(delta).expanded(FETCH_SLOPS * slop);
    let suits = (data.shape_kind == ShapeKind::Box)
        & !data.flags.contains(Flags::PLACED)
        & (options.response == Response::Slide)
        & (options.crossing == 0)
        & data.up.is_none()
        & (min(half.x, half.y) >= THINNEST_SLOPS * slop)
        & (delta.max_norm() <= 8.0 * half.max_norm())
        & (region.max_norm() < f64::from(LIMIT));
    if !suits {
        return None;
    }
    let filter = QueryFilter {
        one_way: !options.through_one_way,
        ..QueryFilter::blocking(slot, data, Partitions::SOLID)
    };
    let mut box_move = BoxMove { view: QueryView::new(config, bodies), half, slop, parts: ArrayVec::new() };
    box_move.fetch(start, region, &filter)?;

    if let Some(waypoints) = &mut waypoints {
        waypoints.push(start);
    }
    if box_move.parts.is_empty() {
        moved.position = (start + delta).rounded();
        if let Some(waypoints) = waypoints.filter(|_| start + delta != start) {
            waypoints.push(start + delta);
        }
        return Some(());
    }
    box_move.slide(start, delta, options, moved, waypoints)
}

impl<'w> BoxMove<'w> {
    #[inline(always)]
    fn fetch(&mut self, start: DVec2, region: Aabb, filter: &QueryFilter) -> Option<()> {
        let mut plain = true;
        self.view.query_bodies(&Query::Region(region), filter, |slot, store, limit| {
            query_body_inline(
                store,
                slot,
                &Query::Region(region),
                filter.one_way,
                limit,
                #[inline(always)]
                |part, limit| {
                    // The body is not placed, so it can start inside only something that moves.
                    let starts_inside = |bounds: &Aabb| {
                        part.slot.set() != BodySet::Fixed
                            && Aabb::around(start, self.half).expanded(-self.slop).touches(bounds)
                    };
                    let is_box = matches!(&part.shape, Convex::Box(bounds) if !starts_inside(bounds));
                    if !is_box || part.is_one_way() || self.parts.try_push(*part).is_err() {
                        (plain, *limit) = (false, -1.0);
                    }
                },
            );
        });
        plain.then_some(())
    }

    #[inline(always)]
    fn boxes(&self) -> impl Iterator<Item = (&Aabb, &PartRef<'w>)> {
        self.parts.iter().filter_map(|part| match &part.shape {
            Convex::Box(bounds) => Some((bounds, part)),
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
            // Most often the rest of a move runs along the floor, with nothing else at that height.
            let is_free = last_normal.is_some_and(|normal| self.has_clear_lane(at, normal));
            let first = if is_free { None } else { self.cast(at, next) };
            let end = first.map_or(at + next, |(hit, _)| at + next * hit.fraction + hit.normal * hit.depth);
            if let Some(waypoints) = waypoints.as_mut().filter(|_| end != at) {
                waypoints.push(end);
            }
            at = end;
            let Some((hit, part)) = first else { break };
            let normal = hit.normal;
            let cornered = hit.fraction * next.max_norm() <= self.slop;
            let unusual = hit.began_inside | (hit.depth > ROUNDING * self.slop) | (moved.hits.len() == 2);
            if unusual || (options.walk && (last_normal.is_some() || self.side(normal) != Side::Bottom)) {
                return None;
            }
            left *= 1.0 - hit.fraction;
            let point = Convex::Box(Aabb::around(at, self.half)).contact_point(&part.shape, normal);
            moved.hits.push(Hit::new(part, 1.0 - left, [at, point], normal, self.side(normal)));
            next = (delta * left).along_surface(normal);
            if last_normal.replace(normal).is_some_and(|before| cornered && heads_into(next, before)) {
                break;
            }
        }
        moved.position = at.rounded();
        self.feel(moved)?;
        // A walker that does not end on a floor may have to follow one down.
        let rises = delta.dot(self.view.config.upward()) > 0.0;
        (!options.walk || options.floor_snap == 0.0 || rises || self.is_flush(at)).then_some(())
    }

    /// Whether no box could stop a move along a surface with this normal.
    #[inline(always)]
    fn has_clear_lane(&self, at: DVec2, normal: DVec2) -> bool {
        let body = Aabb::around(at, self.half);
        self.boxes().all(|(other, _)| {
            let gap = (other.min - body.max).max(body.min - other.max);
            (if normal.x == 0.0 { gap.y } else { gap.x }) >= -self.slop
        })
    }

    /// Whether snapping down to the floor would leave the box exactly where it is.
    #[inline(always)]
    fn is_flush(&self, at: DVec2) -> bool {
        let below = self.cast(at, self.view.config.upward() * (-CONTACT_SLOPS * self.slop));
        below.is_some_and(|(hit, _)| hit.fraction == 0.0 && hit.depth == 0.0)
    }

    #[inline(always)]
    fn cast(&self, from: DVec2, delta: DVec2) -> Option<(SweepHit, &PartRef<'w>)> {
        let body = Aabb::around(from, self.half);
        let mut first = FirstHit::NONE;
        for (bounds, part) in self.boxes() {
            if let Some(hit) = sweep_boxes(&body, delta, bounds, self.slop) {
                first.offer(&hit, part, || Some((hit, part)));
            }
        }
        first.found
    }

    /// Fills in what the box touches where it has ended, unless that is inside something.
    #[inline(always)]
    fn feel(&self, moved: &mut Moved) -> Option<()> {
        let body = Aabb::around(moved.position.precise(), self.half);
        let allowed = min(self.slop, self.view.config.slop(&body));
        // The widest contact on the sides of least and greatest y, and then x.
        let [mut low_y, mut high_y, mut low_x, mut high_x] = [None::<(f64, &PartRef)>; 4];
        for (other, part) in self.boxes() {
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
            let offer = |best: Option<(f64, &PartRef)>, width: f64| {
                best.is_none_or(|(most, holder)| (width, holder.order()) > (most, part.order()))
                    .then_some((width, part))
            };
            match (gap.x > gap.y, after.x > before.x, after.y > before.y) {
                (false, _, true) => low_y = offer(low_y, shared.x).or(low_y),
                (false, _, false) => high_y = offer(high_y, shared.x).or(high_y),
                (true, true, _) => low_x = offer(low_x, shared.y).or(low_x),
                (true, false, _) => high_x = offer(high_x, shared.y).or(high_x),
            }
        }
        let config = self.view.config;
        let (floor, ceiling) = if config.up == Up::NegativeY { (high_y, low_y) } else { (low_y, high_y) };
        let Touching { floor: below, ceiling: above, left, right } = &mut moved.touching;
        for (side, contact, normal) in [
            (below, floor, config.upward()),
            (above, ceiling, -config.upward()),
            (left, low_x, dvec2(1.0, 0.0)),
            (right, high_x, dvec2(-1.0, 0.0)),
        ] {
            if let Some((_, part)) = contact {
                *side = Some(Surface::new(part, moved.position.precise(), normal, config.up));
            }
        }
        Some(())
    }

    /// For a normal that is along an axis.
    #[inline(always)]
    fn side(&self, normal: DVec2) -> Side {
        match normal.x {
            0.0 if (normal.y < 0.0) == (self.view.config.up == Up::NegativeY) => Side::Bottom,
            0.0 => Side::Top,
            ..0.0 => Side::Right,
            _ => Side::Left,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::StepContext;
    use crate::movement::plan::plan_any_move;
    use crate::{Body, Rect, Settings, TileGrid, TileId, Vec2, World, vec2};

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
    fn the_short_cut_gives_the_same_bits_as_the_move_solver() {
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
                let (StepContext { config, bodies, .. }, ..) = world.stages();
                let (delta, data) = (vector(&mut rng, 12.0), bodies.data(body.slot));
                let [mut short, mut long] = <[(Moved, Waypoints); 2]>::default();
                let subject = (body.slot, data);
                if plan_box_move(
                    config,
                    bodies,
                    subject,
                    delta.precise(),
                    &options,
                    &mut short.0,
                    Some(&mut short.1),
                )
                .is_some()
                {
                    plan_any_move(
                        config,
                        bodies,
                        body.slot,
                        delta.precise(),
                        (&options, &[]),
                        &mut long.0,
                        Some(&mut long.1),
                    );
                    assert_eq!(short, long, "by {delta:?} with {options:?}");
                    taken_with_hits += usize::from(!short.0.hits.is_empty());
                }
                world.move_by(body, delta, options).unwrap();
            }
        }
        assert!(taken_with_hits > 4000, "{taken_with_hits}");
    }
}
