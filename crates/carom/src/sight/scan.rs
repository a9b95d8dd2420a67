//! What a cone sees of a world: a point, a shape, or all that it can.

use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};

use super::ViewCone;
use super::rim::Rim;
use super::walls::Lookout;
use crate::geometry::tolerance::{PIXEL_UNIT, TIE, slop};
use crate::geometry::{Convex, DVec2};
use crate::util::{max, min, ulp};
use crate::{BodyId, Filter, LIMIT, Result, Segment, Shape, Vec2, World, closest_point, overlaps};

/// How far the rim may stray from a curve: in pixels, or as a share of the range.
const FLATNESS: f64 = 0.05;
const RELATIVE_FLATNESS: f64 = 1e-4;

#[derive(Clone, Copy)]
pub(super) struct Scan<'a> {
    cone: &'a ViewCone,
    world: &'a World,
    filter: Filter,
    /// The body being looked for. A ray that reaches it has not been blocked.
    target: Option<BodyId>,
    /// How far it looks.
    reach: f64,
    pixel: f64,
}

impl<'a> Scan<'a> {
    pub fn new(cone: &'a ViewCone, world: &'a World, filter: Filter, target: Option<BodyId>) -> Self {
        let pixel = f64::from(world.length_unit() / PIXEL_UNIT);
        Self { cone, world, filter, target, reach: cone.range, pixel }
    }

    pub fn sees_point(&self, point: Vec2) -> Result<bool> {
        let is_reached = |wall: Vec2| f64::from(wall.distance(point)) <= self.slop(point);
        Ok(self.cone.contains(point) && self.first_wall(point)?.is_none_or(is_reached))
    }

    /// A shape shows if it lies wholly in the visible region or crosses that region's outline.
    pub fn sees_shape(&self, shape: Shape) -> Result<bool> {
        if !self.cone.touches(shape) {
            return Ok(false);
        }
        let (eye, bounds) = (self.cone.eye, shape.bounds());
        if self.sees_point(shape.center())? {
            return Ok(true);
        }
        // The nearest point may just graze the range, where the traced rim falls a little short.
        let nearest = closest_point(shape, eye);
        let inward = (nearest - eye).normalize_or_zero() * self.slop(nearest) as f32;
        if self.cone.contains(nearest) && self.first_wall(nearest + inward)?.is_none() {
            return Ok(true);
        }

        let (bearing, away) = self.cone.bearing(bounds.center().precise());
        let radius = f64::from(bounds.size().length()) / 2.0;
        let narrowed = Self { reach: min(self.reach, away + radius), ..*self };
        let spread = if away > radius { libm::asin(radius / away) } else { PI };
        let mut rim = Vec::new();
        for bearing in [bearing - TAU, bearing, bearing + TAU] {
            let from = max(bearing - spread, -self.cone.half_angle);
            let to = min(bearing + spread, self.cone.half_angle);
            if from <= to {
                rim.push(eye);
                narrowed.trace([from, to], &mut rim);
                rim.push(eye);
            }
        }
        // Pulled in a little, the rim stays clear of a shape that is flush against a wall's far side.
        for point in &mut rim {
            let inward = eye.precise() - point.precise();
            *point = (point.precise() + inward.clamp_length_max(self.slop(*point))).rounded();
        }
        Ok(rim.windows(2).any(|edge| edge[0] != edge[1] && overlaps(Segment::new(edge[0], edge[1]), shape)))
    }

    pub fn region(&self, polygon: &mut Vec<Vec2>) {
        polygon.clear();
        polygon.push(self.cone.eye);
        self.trace([-self.cone.half_angle, self.cone.half_angle], polygon);
    }

    /// Appends the rim between two angles, less the points that lie along a straight wall.
    fn trace(&self, span: [f64; 2], points: &mut Vec<Vec2>) {
        let (eye, range, mut rim) = (self.cone.eye.precise(), self.reach, Rim::new(self.cone.facing, span));
        let flatness = max(FLATNESS * self.pixel, RELATIVE_FLATNESS * range) / 2.0;
        let (slop, up) = (self.slop(self.cone.eye), self.world.up().vector().precise());
        Lookout { eye, range, flatness, slop, up }.add_walls(&mut rim, self.world, self.filter, self.target);
        let (first, mut last) = (points.len(), [DVec2::ZERO; 2]);
        rim.trace(range, flatness, 4.0 * ulp(eye.max_norm() + range), &mut |point| {
            let (before, after) = (last[1] - last[0], point - last[1]);
            let goes_on = before.dot(after) >= 0.0 && before.cross(after).abs() <= TIE * before.dot(after);
            if points.len() >= first + 2 && (goes_on || after.max_norm() <= TIE * range) {
                points.pop();
            } else {
                last[0] = last[1];
            }
            last[1] = point;
            points.push((eye + point * room(eye, point)).rounded());
        });
    }

    fn first_wall(&self, end: Vec2) -> Result<Option<Vec2>> {
        let hit = self.world.raycast(self.cone.eye, end, self.filter)?;
        Ok(hit.filter(|hit| Some(hit.body) != self.target).map(|hit| hit.point))
    }

    fn slop(&self, point: Vec2) -> f64 {
        slop(self.pixel, &Convex::point(point.precise()).bounds())
    }
}

/// The share of a ray that is within the range of coordinates.
fn room(from: DVec2, direction: DVec2) -> f64 {
    if (from + direction).max_norm() <= f64::from(LIMIT) {
        return 1.0;
    }
    let along = |from: f64, step: f64| {
        if step == 0.0 { f64::INFINITY } else { (f64::from(LIMIT).copysign(step) - from) / step }
    };
    min(along(from.x, direction.x), along(from.y, direction.y))
}
