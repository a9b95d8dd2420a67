//! The fast path for a box that moves among solid boxes, which is most moves in most games.
//!
//! It gives the same bits as a [`MoveSolver`](super::MoveSolver), at half the cost, and leaves the
//! move to one as soon as anything else comes up: a curve, a slope, a one-way surface, an overlap,
//! or a step, corner or drop that a walker might take.

use super::options::{MoveOptions, Moved, Response};
use super::slide::Waypoints;
use crate::body::{BodyData, BodySet, Config, ShapeKind};
use crate::collision::{FirstHit, PartRef};
use crate::geometry::sweep::{SweepHit, heads_into, sweep_boxes};
use crate::geometry::tolerance::{ROUNDING, THINNEST_SLOPS};
use crate::geometry::{Aabb, Convex, DVec2, dvec2};
use crate::util::{max, min, set_bits};
use crate::{Hit, Side, Surface, Up};

/// A moving box, and the boxes that it could meet.
struct BoxMove<'c, 'w> {
    config: &'w Config,
    half: DVec2,
    slop: f64,
    parts: &'c [PartRef<'w>],
}

/// Fills in `moved` for a body that can meet only these `parts`, or returns `None` and leaves it and
/// `waypoints` to be thrown away.
#[inline(always)]
pub(super) fn plan_box_move(
    (config, data, slop): (&Config, &BodyData, f64),
    parts: &[PartRef],
    delta: DVec2,
    options: &MoveOptions,
    moved: &mut Moved,
    mut waypoints: Option<&mut Waypoints>,
) -> Option<()> {
    let (start, half) = (data.position.precise(), data.half.precise());
    // The body is not placed, so it can start inside only something that moves.
    let starts_inside = |part: &PartRef, bounds: &Aabb| {
        part.slot.set() != BodySet::Fixed && Aabb::around(start, half).expanded(-slop).touches(bounds)
    };
    let is_plain = |part: &PartRef| {
        matches!(&part.shape, Convex::Box(bounds) if !starts_inside(part, bounds)) && !part.is_one_way()
    };
    let suits = (data.shape_kind == ShapeKind::Box)
        & (options.response == Response::Slide)
        & data.up.is_none()
        & (min(half.x, half.y) >= THINNEST_SLOPS * slop);
    if !suits || !parts.iter().all(is_plain) {
        return None;
    }
    if let Some(waypoints) = &mut waypoints {
        waypoints.push(start);
    }
    BoxMove { config, half, slop, parts }.slide(start, delta, options, moved, waypoints)
}

impl<'w> BoxMove<'_, 'w> {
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
        let is_flush = self.feel(moved)?;
        // A walker that does not end on a floor may have to follow one down.
        let rises = delta.dot(self.config.upward()) > 0.0;
        (!options.walk
            || options.floor_snap == 0.0
            || rises
            || is_flush && moved.position.precise().y == at.y)
            .then_some(())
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

    /// Fills in what the box touches where it has ended, unless that is inside something. Returns whether
    /// snapping down to the floor would leave it exactly where it is.
    #[inline(always)]
    fn feel(&self, moved: &mut Moved) -> Option<bool> {
        const NORMALS: [DVec2; 4] = [dvec2(0.0, -1.0), dvec2(0.0, 1.0), dvec2(-1.0, 0.0), dvec2(1.0, 0.0)];
        let body = Aabb::around(moved.position.precise(), self.half);
        let allowed = min(self.slop, self.config.slop(&body));
        let floor = usize::from(self.config.up != Up::NegativeY);
        // The widest contact with each of those normals.
        let (mut widest, mut faces, mut floor_gap) = ([None::<(f64, &PartRef)>; 4], 0_u32, f64::INFINITY);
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
            let (face, width) = match gap.x > gap.y {
                false => (usize::from(after.y > before.y), shared.x),
                true => (2 + usize::from(after.x > before.x), shared.y),
            };
            if widest[face]
                .is_none_or(|(most, holder)| width > most || width == most && part.order() < holder.order())
            {
                widest[face] = Some((width, part));
            }
            faces |= 1 << face;
            floor_gap = if face == floor { min(floor_gap, distance) } else { floor_gap };
        }
        for face in set_bits(faces).map(|face| face % 4) {
            let side = [Side::Bottom, Side::Top, Side::Right, Side::Left]
                [if face < 2 { face ^ floor } else { face }];
            *moved.touching.side_mut(side) = widest[face]
                .map(|(_, part)| Surface::new(part, moved.position.precise(), NORMALS[face], self.config.up));
        }
        Some(floor_gap == 0.0)
    }

    /// For a normal that is along an axis.
    #[inline(always)]
    fn side(&self, normal: DVec2) -> Side {
        match normal.x {
            0.0 if (normal.y < 0.0) == (self.config.up == Up::NegativeY) => Side::Bottom,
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
    use crate::movement::plan::{plan_move, plan_unusual_move};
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
                let (delta, rules) = (vector(&mut rng, 12.0), (&options, &[][..]));
                let [mut short, mut long] = <[(Moved, Waypoints); 2]>::default();
                plan_move(config, bodies, body.slot, delta, rules, &mut short.0, Some(&mut short.1));
                plan_unusual_move(
                    config,
                    bodies,
                    body.slot,
                    delta.precise(),
                    rules,
                    &mut long.0,
                    Some(&mut long.1),
                );
                // A path of one point is no path.
                [&mut short, &mut long].into_iter().filter(|it| it.1.len() < 2).for_each(|it| it.1.clear());
                (long.0.delta, long.0.crushed) = (short.0.delta, short.0.crushed);
                assert_eq!(short, long, "by {delta:?} with {options:?}");
                taken_with_hits += usize::from(!short.0.hits.is_empty());
                world.move_by(body, delta, options).unwrap();
            }
        }
        assert!(taken_with_hits > 4000, "{taken_with_hits}");
    }
}
