//! The fast path for a box, a ball or a pill that moves among solid boxes, which is most moves in most games.
//!
//! A round shape moves just as the box round it does, for as long as it meets each face squarely. For a box, this gives
//! the same bits as a [`MoveSolver`](super::MoveSolver), at half the cost. It leaves the move to one as soon as anything
//! else comes up: a slope, a one-way surface, an overlap, a round shape at a corner, or a step or drop that a walker
//! might take.

use super::options::{MoveOptions, Moved, Response};
use super::slide::Waypoints;
use crate::body::{BodySet, Config, ShapeKind, Store};
use crate::collision::{FirstHit, PartRef};
use crate::geometry::sweep::{SweepHit, heads_into, sweep_boxes};
use crate::geometry::tolerance::{HAIR_SLOPS, NEAR_SLOPS, ROUNDING, THINNEST_SLOPS};
use crate::geometry::{Aabb, Convex, DVec2, dvec2};
use crate::util::{max, min, set_bits};
use crate::{Hit, Side, Surface, Up};

/// A moving box, and the boxes that it could meet.
struct BoxMove<'c, 'w> {
    config: &'w Config,
    half: DVec2,
    /// Of its corners.
    radius: f64,
    slop: f64,
    parts: &'c [PartRef<'w>],
}

/// Fills in `moved` for a body that can meet only these `parts`, or returns `None` and leaves it and
/// `waypoints` to be thrown away.
#[inline(always)]
pub(super) fn plan_box_move(
    (config, slop): (&Config, f64),
    (store, index): (&Store, usize),
    parts: &[PartRef],
    delta: DVec2,
    options: &MoveOptions,
    moved: &mut Moved,
    waypoints: Option<&mut Waypoints>,
) -> Option<()> {
    let data = &store[index];
    let (half, radius) = match data.shape_kind {
        ShapeKind::Box => (data.half.precise(), 0.0),
        _ => rounded_box(&store.shapes.shape(index, data, DVec2::ZERO), slop)?,
    };
    let start = data.position.precise();
    let suits = (options.response == Response::Slide)
        & data.up.is_none()
        & (min(half.x, half.y) >= THINNEST_SLOPS * slop);
    if !suits {
        return None;
    }
    let mover = || BoxMove { config, half, radius, slop, parts };
    let Some(end) = mover().glide(start, delta, moved) else {
        return mover().slide(start, delta, options, moved, waypoints);
    };
    if let Some(waypoints) = waypoints.filter(|_| end != start) {
        waypoints.extend([start, end]);
    }
    Some(())
}

/// The half-size and the radius of a ball or a pill that is centred on the origin.
#[inline(always)]
fn rounded_box(shape: &Convex, slop: f64) -> Option<(DVec2, f64)> {
    let (core, radius) = (shape.box_core()?, shape.radius());
    (core.center().max_norm() <= HAIR_SLOPS * slop).then(|| (core.half() + DVec2::splat(radius), radius))
}

impl<'w> BoxMove<'_, 'w> {
    #[inline(always)]
    fn boxes(&self) -> impl Iterator<Item = (&Aabb, &PartRef<'w>)> {
        self.parts.iter().filter_map(|part| match &part.shape {
            Convex::Box(bounds) => Some((bounds, part)),
            _ => None,
        })
    }

    /// What [`slide`](Self::slide) comes to if the body begins and ends flush on a level floor, with nothing else near.
    /// Returns where it ends, or leaves `moved` as it was.
    #[inline(always)]
    fn glide(&self, start: DVec2, delta: DVec2, moved: &mut Moved) -> Option<DVec2> {
        let (up, end) = (self.config.upward(), dvec2(start.x + delta.x, start.y));
        let (soles, position) = (start.y - self.half.y * up.y, end.rounded());
        // A part holds it up if they share more than this. A round shape must have its core over it.
        let (reach, least) =
            (self.half.x - self.radius, if self.radius > 0.0 { -f64::MIN_POSITIVE } else { self.slop });
        let (mut first, mut widest) = (None::<(&Aabb, &PartRef)>, None::<(f64, &PartRef)>);
        for part in self.parts {
            let Convex::Box(floor) = &part.shape else { return None };
            if (if up.y < 0.0 { floor.min.y } else { floor.max.y }) != soles || part.is_one_way() {
                return None;
            }
            let holds = |x: f64| min(x + reach - floor.min.x, floor.max.x - (x - reach)) > least;
            if holds(start.x) && first.is_none_or(|first| part.order() < first.1.order()) {
                first = Some((floor, part));
            }
            let x = f64::from(position.x);
            let width = min(x + reach, floor.max.x) - max(x - reach, floor.min.x);
            if holds(x) {
                self.keep_widest(&mut widest, width, part);
            }
        }
        let ((floor, hit), (_, holder)) = (first?, widest?);
        if heads_into(delta, up) {
            let point = self.core(start).contact_point(floor, up);
            moved.hits.push(Hit::new(hit, 0.0, [start, point], up, Side::Bottom));
        } else if delta.y != 0.0 {
            return None;
        }
        moved.position = position;
        moved.touching.floor = Some(Surface::new(holder, position.precise(), up, self.config.up));
        Some(end)
    }

    /// A round shape touches each at one point.
    #[inline(always)]
    fn keep_widest<'p>(
        &self,
        widest: &mut Option<(f64, &'p PartRef<'w>)>,
        width: f64,
        part: &'p PartRef<'w>,
    ) {
        let width = if self.radius > 0.0 { 0.0 } else { width };
        if widest.is_none_or(|(most, holder)| width > most || width == most && part.order() < holder.order())
        {
            *widest = Some((width, part));
        }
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
        // The body is not placed, so a box can start inside only something that moves.
        let starts_inside = |part: &PartRef, bounds: &Aabb| {
            ((part.slot.set() != BodySet::Fixed) | (self.radius > 0.0))
                && Aabb::around(start, self.half).expanded(-self.slop).touches(bounds)
        };
        let is_plain = |part: &PartRef| {
            matches!(&part.shape, Convex::Box(bounds) if !starts_inside(part, bounds)) && !part.is_one_way()
        };
        if !self.parts.iter().all(is_plain) {
            return None;
        }
        waypoints.iter_mut().for_each(|waypoints| waypoints.push(start));
        let (mut at, mut left, mut next) = (start, 1.0, delta);
        let mut last_normal = None;
        while next != DVec2::ZERO {
            // Most often the rest of a move runs along the floor, with nothing else at that height.
            let is_free = last_normal.is_some_and(|normal| self.has_clear_lane(at, normal));
            let first = if is_free { None } else { self.cast(at, next)? };
            let end = first.map_or(at + next, |(hit, ..)| at + next * hit.fraction + hit.normal * hit.depth);
            if let Some(waypoints) = waypoints.as_mut().filter(|_| end != at) {
                waypoints.push(end);
            }
            at = end;
            let Some((hit, bounds, part)) = first else { break };
            let normal = hit.normal;
            let cornered = hit.fraction * next.max_norm() <= self.slop;
            let unusual = hit.began_inside | (hit.depth > ROUNDING * self.slop) | (moved.hits.len() == 2);
            if unusual || (options.walk && (last_normal.is_some() || self.side(normal) != Side::Bottom)) {
                return None;
            }
            left *= 1.0 - hit.fraction;
            let point = self.core(at).contact_point(bounds, normal);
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
            let gap = body.gap(other);
            (if normal.x == 0.0 { gap.y } else { gap.x }) >= -self.slop
        })
    }

    /// What is left of it without its rounding.
    #[inline(always)]
    fn core(&self, at: DVec2) -> Aabb {
        Aabb::around(at, self.half - DVec2::splat(self.radius))
    }

    /// Whether it has only a rounded corner toward the face of a box that lies across x, or else across y.
    #[inline(always)]
    fn is_beside(&self, at: DVec2, other: &Aabb, across_x: bool) -> bool {
        let gap = self.core(at).gap(other);
        self.radius > 0.0 && (if across_x { gap.y } else { gap.x }) > 0.0
    }

    /// The first hit, if any, unless that may be on a rounded corner.
    #[inline(always)]
    fn cast(&self, from: DVec2, delta: DVec2) -> Option<Option<(SweepHit, &Aabb, &PartRef<'w>)>> {
        let body = Aabb::around(from, self.half);
        let (mut first, mut corner) = (FirstHit::NONE, 2.0);
        for (bounds, part) in self.boxes() {
            let Some(hit) = sweep_boxes(&body, delta, bounds, self.slop) else { continue };
            if self.is_beside(from + delta * hit.fraction, bounds, hit.normal.x != 0.0) {
                corner = min(corner, hit.fraction);
            } else {
                first.offer(&hit, part, || Some((hit, bounds, part)));
            }
        }
        (first.found.map_or(1.0, |(hit, ..)| hit.fraction) <= corner).then_some(first.found)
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
        let is_round = self.radius > 0.0;
        for (other, part) in self.boxes() {
            let gap = body.gap(other);
            let distance = max(gap.x, gap.y);
            // A round shape is felt by casts, which reach a little farther.
            if distance < -allowed || (is_round && distance > self.slop && distance <= NEAR_SLOPS * self.slop)
            {
                return None;
            }
            if (distance > self.slop) | (min(gap.x, gap.y) >= -self.slop) {
                continue;
            }
            let shared = body.max.min(other.max) - body.min.max(other.min);
            let (face, width) = match gap.x > gap.y {
                false => (usize::from(gap.y > other.min.y - body.max.y), shared.x),
                true => (2 + usize::from(gap.x > other.min.x - body.max.x), shared.y),
            };
            faces |= 1 << face;
            if self.is_beside(moved.position.precise(), other, face >= 2) {
                continue;
            }
            self.keep_widest(&mut widest[face], width, part);
            floor_gap = if face == floor { min(floor_gap, distance) } else { floor_gap };
        }
        for face in set_bits(faces).map(|face| face % 4) {
            let side = [Side::Bottom, Side::Top, Side::Right, Side::Left]
                [if face < 2 { face ^ floor } else { face }];
            *moved.touching.side_mut(side) =
                Some(Surface::new(widest[face]?.1, moved.position.precise(), NORMALS[face], self.config.up));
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
    use alloc::vec::Vec;

    use super::*;
    use crate::context::StepContext;
    use crate::movement::plan::{plan_move, plan_unusual_move};
    use crate::{Body, Capsule, Circle, Rect, Settings, Shape, TileGrid, TileId, Vec2, World, vec2};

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
    fn a_box_gets_the_same_bits_as_from_the_move_solver() {
        compare(Shape::from, |short, long| short == long);
    }

    #[test]
    fn a_round_shape_gets_the_same_move_as_from_the_move_solver() {
        let round = |rect: Rect| {
            let (half, radius) = (rect.size() / 2.0, min(rect.width(), rect.height()) / 2.0);
            let arm = half - Vec2::splat(radius);
            match (rect.min.x as i32 % 2, rect.center()) {
                (0, center) => Shape::from(Circle::new(center, radius)),
                (_, center) => Capsule::new(center - arm, center + arm, radius).into(),
            }
        };
        compare(round, |(short, _), (long, _)| {
            let hits =
                |moved: &Moved| moved.hits.iter().map(|hit| (hit.normal, hit.side)).collect::<Vec<_>>();
            let sides = |moved: &Moved| {
                [Side::Bottom, Side::Top, Side::Left, Side::Right]
                    .map(|side| moved.touching.on(side).map(|it| it.normal))
            };
            short.position.distance(long.position) <= 0.004
                && hits(short) == hits(long)
                && sides(short) == sides(long)
        });
    }

    fn compare(
        shape: impl Fn(Rect) -> Shape,
        agree: impl Fn(&(Moved, Waypoints), &(Moved, Waypoints)) -> bool,
    ) {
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
            let body = world.add(Body::actor(shape(rect()))).unwrap();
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
                assert!(agree(&short, &long), "by {delta:?} with {options:?}:\n{short:?}\n{long:?}");
                taken_with_hits += usize::from(!short.0.hits.is_empty());
                world.move_by(body, delta, options).unwrap();
            }
        }
        assert!(taken_with_hits > 4000, "{taken_with_hits}");
    }
}
