//! The walls round an eye, as the edges that stop its rays.

use alloc::vec::Vec;

use super::rim::{Rim, follow_arc};
use crate::geometry::separation::separation;
use crate::geometry::tolerance::ONE_WAY_FACING;
use crate::geometry::{Aabb, Convex, DVec2, dvec2};
use crate::util::{sort, sqrt};
use crate::{BodyId, Filter, World};

/// Brings a wall so near that it is at the eye.
const BLINDING: f64 = 1e15;

struct Wall<'w> {
    /// Relative to the eye.
    shape: Convex<'w>,
    one_way: bool,
    body: BodyId,
}

pub(super) struct Lookout {
    pub eye: DVec2,
    pub range: f64,
    /// How far an edge may stray from a curve.
    pub flatness: f64,
    pub slop: f64,
    pub up: DVec2,
}

impl Lookout {
    /// Adds to `rim` all that passes the filter, but for the `target`.
    pub fn add_walls(&self, rim: &mut Rim, world: &World, filter: Filter, target: Option<BodyId>) {
        let origin = Aabb::around(DVec2::ZERO, DVec2::splat(self.slop));
        let area = rim.extremes().fold(origin, |area, way| area.union(&origin.translated(way * self.range)));
        let mut walls = Vec::<Wall>::with_capacity(128);
        world.for_each_wall(&area.translated(self.eye), filter, &mut |body, shape, one_way| {
            let wall = Wall { shape: shape.translated(-self.eye), one_way, body };
            if Some(body) != target && !walls.last_mut().is_some_and(|last| last.absorbs(&wall)) {
                walls.push(wall);
            }
        });
        // Nearest first, so that most are found hidden. The broad phase's order of bodies must not show.
        let keys = walls.iter().enumerate().map(|(place, wall)| {
            let bounds = wall.shape.bounds();
            let distance = bounds.min.max(-bounds.max).max(DVec2::ZERO).length_squared();
            (distance.to_bits(), wall.body.to_bits(), place)
        });
        let mut order: Vec<_> = keys.filter(|key| f64::from_bits(key.0) <= self.range * self.range).collect();
        sort::ascending(&mut order);
        for (distance, _, place) in order {
            if distance != 0 || !self.add_if_touched(rim, &walls[place]) {
                self.add(rim, &walls[place]);
            }
        }
    }

    fn stops(&self, wall: &Wall, normal: DVec2) -> bool {
        !wall.one_way || normal.dot(self.up) >= ONE_WAY_FACING * normal.length()
    }

    /// An eye that is on or in a wall sees nothing in the directions that lead through it.
    #[cold]
    fn add_if_touched(&self, rim: &mut Rim, wall: &Wall) -> bool {
        let apart = separation(&Convex::point(DVec2::ZERO), &wall.shape);
        let (inside, out) = (apart.distance < -self.slop, apart.normal);
        if apart.distance > 0.0 || !self.stops(wall, out) || (inside && wall.one_way) {
            return apart.distance <= 0.0;
        }
        if inside || wall.shape.radius() > 0.0 {
            let ways = [out.perp(), -out, -out.perp(), out, out.perp()];
            ways.windows(2)
                .take(if inside { 4 } else { 2 })
                .for_each(|way| rim.add(way[0], way[1], BLINDING));
        } else {
            let far_faces = edges(&wall.shape).filter(|&(a, b)| a.cross(b) > self.slop * (b - a).length());
            far_faces.for_each(|(a, b)| rim.add(a, b, BLINDING));
        }
        true
    }

    fn add(&self, rim: &mut Rim, wall: &Wall) {
        let mut add_face = |rim: &mut Rim, a: DVec2, b: DVec2| {
            if self.stops(wall, (a - b).perp()) {
                rim.add(b, a, 1.0);
            }
        };
        if let Convex::Box(Aabb { min, max }) = wall.shape {
            let corners = [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y), min];
            let facing = [min.y > 0.0, max.x < 0.0, max.y < 0.0, min.x > 0.0];
            return (0..4)
                .filter(|&side| facing[side])
                .for_each(|side| add_face(rim, corners[side], corners[side + 1]));
        }
        let radius = wall.shape.radius();
        for (a, b) in edges(&wall.shape).filter(|(a, b)| a != b) {
            let out = (a - b).perp().normalize_or_zero() * radius;
            add_face(rim, a + out, b + out);
        }
        for &center in wall.shape.core().iter().filter(|_| radius > 0.0) {
            self.add_circle(rim, center, radius, &mut add_face);
        }
    }

    /// From one tangent to the other, so that its shadow's edges are exact.
    fn add_circle(
        &self,
        rim: &mut Rim,
        center: DVec2,
        radius: f64,
        add_face: &mut dyn FnMut(&mut Rim, DVec2, DVec2),
    ) {
        let away = center.length();
        let (near, cosine) = (center * (-radius / away), radius / away);
        let aside = near.perp() * sqrt(1.0 - cosine * cosine);
        let [first, last] = [near * cosine - aside, near * cosine + aside];
        // No part of it is nearer than the line between its tangents would be, if that touched its front.
        let times = (away - radius * cosine) / (away - radius);
        if away > radius && rim.would_show(center + last, center + first, times) {
            let mut from = center + first;
            let mut go_to =
                |to: DVec2| add_face(rim, core::mem::replace(&mut from, center + to), center + to);
            follow_arc(first, near, radius, self.flatness, &mut go_to);
            follow_arc(near, last, radius, self.flatness, &mut go_to);
        }
    }
}

impl Wall<'_> {
    /// Grows to take in the next tile of its row, if that is one.
    fn absorbs(&mut self, next: &Wall) -> bool {
        let (Convex::Box(own), Convex::Box(other)) = (&mut self.shape, &next.shape) else { return false };
        let abuts = other.min == dvec2(own.max.x, own.min.y) && other.max.y == own.max.y;
        let joins = abuts && (self.body, self.one_way) == (next.body, next.one_way);
        if joins {
            own.max = other.max;
        }
        joins
    }
}

/// Those of its core, turning from +x toward +y.
fn edges(shape: &Convex) -> impl Iterator<Item = (DVec2, DVec2)> + use<> {
    let core = shape.core();
    (0..core.len()).map(move |corner| (core[corner], core[(corner + 1) % core.len()]))
}
