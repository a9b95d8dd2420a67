//! Traces the rim of the visible region with rays.
//!
//! The rim can only jump at a wall's corner or tangent, so a ray goes just either side of each.
//! Between those it is continuous, and is split until it is straight.

use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};

use super::ViewCone;
use crate::geometry::tolerance::{PIXEL_UNIT, slop};
use crate::geometry::{Convex, DVec2};
use crate::util::{max, min, sort, ulp};
use crate::{
    BodyId, Filter, LIMIT, Rect, Result, Segment, Shape, Vec2, World, closest_point, distance, overlaps,
};

/// The widest angle between two rays, so that no bulge hides between them.
const WIDEST: f64 = 0.1;

/// Rays closer than this angle are not split again.
const NARROWEST: f64 = 1e-5;

/// How far the rim may stray from a curve: in pixels, or as a share of the rays' length.
const FLATNESS: f64 = 0.05;
const RELATIVE_FLATNESS: f64 = 1e-4;

#[derive(Clone, Copy)]
struct Sample {
    angle: f64,
    point: Vec2,
}

#[derive(Clone, Copy)]
pub(super) struct Scan<'a> {
    cone: &'a ViewCone,
    world: &'a World,
    filter: Filter,
    /// The body being looked for. A ray that reaches it has not been blocked.
    target: Option<BodyId>,
    /// The length of the rays.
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
        let between = bounds.union(Rect { min: eye, max: eye });
        let spread = half_width(radius, away).unwrap_or(PI);
        let mut rim = Vec::new();
        for bearing in [bearing - TAU, bearing, bearing + TAU] {
            let from = max(bearing - spread, -self.cone.half_angle);
            let to = min(bearing + spread, self.cone.half_angle);
            if from <= to {
                rim.push(eye);
                narrowed.trace([from, to], between, &mut rim)?;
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

    pub fn region(&self, polygon: &mut Vec<Vec2>) -> Result<()> {
        let ViewCone { eye, half_angle, range, .. } = *self.cone;
        polygon.clear();
        polygon.push(eye);
        self.trace([-half_angle, half_angle], Rect { min: eye, max: eye }.expanded(range as f32), polygon)
    }

    /// Appends the rim between two angles. Only walls that touch `area` are sure to be noticed.
    fn trace(&self, span: [f64; 2], area: Rect, rim: &mut Vec<Vec2>) -> Result<()> {
        let angles = self.ray_angles(span, area)?;
        let mut samples = alloc::vec![self.cast(span[0])?];
        for &angle in &angles[1..] {
            self.extend(&mut samples, self.cast(angle)?)?;
        }
        self.straighten(&samples, rim);
        Ok(())
    }

    /// In order, from one end of the span to the other.
    fn ray_angles(&self, [from, to]: [f64; 2], area: Rect) -> Result<Vec<f64>> {
        let pieces = ((to - from) / WIDEST) as u32 + 1;
        let even = (0..=pieces).map(|piece| from + (to - from) * f64::from(piece) / f64::from(pieces));
        let mut angles: Vec<f64> = even.collect();
        let rounding = 4.0 * ulp(self.cone.eye.precise().max_norm() + self.reach);
        let mut walls = Vec::new();
        let in_range = |corner: Vec2| corner.max(Vec2::splat(-LIMIT)).min(Vec2::splat(LIMIT));
        let area = Rect { min: in_range(area.min), max: in_range(area.max) };
        self.world.parts_in(area, self.filter, &mut walls)?;
        for wall in walls.iter().map(|wall| Convex::of(&wall.shape)) {
            for &corner in wall.core().iter() {
                let (bearing, away) = self.cone.bearing(corner);
                let Some(tangent) = half_width(wall.radius(), away) else { continue };
                let margin = rounding / away;
                for offset in [-tangent - margin, -tangent + margin, tangent - margin, tangent + margin] {
                    let angle = libm::remainder(bearing + offset, TAU);
                    if from < angle && angle < to {
                        angles.push(angle);
                    }
                }
            }
        }
        sort::ascending(&mut angles);
        angles.dedup();
        Ok(angles)
    }

    /// Appends `end`, after as many samples as it takes to follow the rim there.
    fn extend(&self, samples: &mut Vec<Sample>, end: Sample) -> Result<()> {
        let start = samples[samples.len() - 1];
        if end.angle - start.angle > NARROWEST {
            let middle = self.cast((start.angle + end.angle) / 2.0)?;
            let flatness = max(FLATNESS * self.pixel, RELATIVE_FLATNESS * self.reach);
            // On the line between the two, the middle ray's length is fixed by the other two.
            let [a, b, found] = [start, end, middle].map(|it| f64::from(it.point.distance(self.cone.eye)));
            let chord = 2.0 * a * b * libm::cos(middle.angle - start.angle);
            if (found * (a + b) - chord).abs() > flatness / 2.0 * (a + b) {
                self.extend(samples, middle)?;
                return self.extend(samples, end);
            }
        }
        samples.push(end);
        Ok(())
    }

    /// Appends the samples, less those that lie along a straight wall.
    fn straighten(&self, samples: &[Sample], rim: &mut Vec<Vec2>) {
        let mut kept = 0;
        rim.push(samples[0].point);
        for next in 2..samples.len() {
            let chord = Segment::new(samples[kept].point, samples[next].point);
            let strays = |index: usize| {
                let point = samples[index].point;
                f64::from(distance(point, chord)) > self.slop(point)
            };
            if strays(next - 1) || strays((kept + next) / 2) {
                kept = next - 1;
                rim.push(samples[kept].point);
            }
        }
        rim.push(samples[samples.len() - 1].point);
    }

    fn cast(&self, angle: f64) -> Result<Sample> {
        let (eye, direction) = (self.cone.eye.precise(), self.cone.direction(angle));
        let end = (eye + direction * min(self.reach, room(eye, direction))).rounded();
        Ok(Sample { angle, point: self.first_wall(end)?.unwrap_or(end) })
    }

    fn first_wall(&self, end: Vec2) -> Result<Option<Vec2>> {
        let hit = self.world.raycast(self.cone.eye, end, self.filter)?;
        Ok(hit.filter(|hit| Some(hit.body) != self.target).map(|hit| hit.point))
    }

    fn slop(&self, point: Vec2) -> f64 {
        slop(self.pixel, &Convex::point(point.precise()).bounds())
    }
}

/// Half the angle that a circle fills, seen from outside it.
fn half_width(radius: f64, away: f64) -> Option<f64> {
    (away > radius).then(|| libm::asin(radius / away))
}

/// How far a ray can go before it leaves the range of coordinates.
fn room(from: DVec2, direction: DVec2) -> f64 {
    let along = |from: f64, step: f64| {
        if step == 0.0 { f64::INFINITY } else { (f64::from(LIMIT).copysign(step) - from) / step }
    };
    min(along(from.x, direction.x), along(from.y, direction.y))
}
