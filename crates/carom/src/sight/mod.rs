//! View cones, and what walls hide from them.

mod rim;
mod scan;
mod walls;

use alloc::vec::Vec;
use core::f32::consts::PI;

use crate::error::check;
use crate::geometry::DVec2;
use crate::{BodyId, Filter, Result, Segment, Shape, Vec2, World, closest_point, touches};
use scan::Scan;

/// Cosines this close are equal, so that a cone of no width still sees what is dead ahead.
const SAME_COSINE: f64 = 1e-13;

/// What an eye can see: everything within a range and within a half-angle of the way it faces.
///
/// [`contains`](Self::contains) and [`touches`](Self::touches) need no world. The other methods
/// let walls block the view: their `filter` picks the walls, and should leave out the watcher's
/// own body.
///
/// ```
/// use carom::{Body, Filter, Rect, ViewCone, World};
///
/// let mut world = World::new();
/// world.add(Body::fixed(Rect::from_corner([100.0, 0.0], [10.0, 50.0])))?;
/// let guard = ViewCone::new([0.0, 0.0], [1.0, 0.0], 30_f32.to_radians(), 300.0)?;
///
/// // The thief's middle is behind the wall, but his head shows over it.
/// let thief = Rect::from_corner([150.0, -5.0], [20.0, 55.0]);
/// assert!(!guard.sees_point(&world, thief.center(), Filter::default())?);
/// assert!(guard.sees_shape(&world, thief, Filter::default())?);
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias = "fov", alias = "line_of_sight", alias = "vision")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewCone {
    pub(crate) eye: Vec2,
    pub(crate) facing: DVec2,
    pub(crate) half_angle: f64,
    pub(crate) cosine: f64,
    pub(crate) range: f64,
}

impl ViewCone {
    /// `facing` is a direction of any length but zero. A `half_angle` of π sees all round.
    pub fn new(eye: impl Into<Vec2>, facing: impl Into<Vec2>, half_angle: f32, range: f32) -> Result<Self> {
        let facing = facing.into().precise().normalize_or_zero();
        check::that(facing != DVec2::ZERO, "facing", "finite and not zero")?;
        check::that((0.0..=PI).contains(&half_angle), "half_angle", "from 0 to π radians")?;
        Ok(Self {
            eye: check::vector(eye.into(), "eye")?,
            facing,
            half_angle: half_angle.into(),
            cosine: libm::cos(half_angle.into()),
            range: check::non_negative(range, "range")?.into(),
        })
    }

    /// Whether a point is in the cone or on its boundary, walls aside.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let offset = point.into().precise() - self.eye.precise();
        let distance = offset.length();
        distance <= self.range && offset.dot(self.facing) >= distance * (self.cosine - SAME_COSINE)
    }

    /// Whether any part of a shape is in the cone or on its boundary, walls aside.
    pub fn touches(&self, shape: impl Into<Shape>) -> bool {
        let shape = shape.into();
        // A convex shape whose nearest point is outside the cone can only enter across a side.
        let crosses = |angle| {
            let end = self.eye.precise() + self.direction(angle) * self.range;
            touches(Segment::new(self.eye, end.rounded()), shape)
        };
        self.contains(closest_point(shape, self.eye)) || crosses(-self.half_angle) || crosses(self.half_angle)
    }

    /// Whether one point is in the cone with no wall before it. A body whose centre is hidden may
    /// still show: see [`sees_shape`](Self::sees_shape).
    pub fn sees_point(&self, world: &World, point: impl Into<Vec2>, filter: Filter) -> Result<bool> {
        Scan::new(self, world, filter, None).sees_point(check::vector(point.into(), "point")?)
    }

    /// Whether any part of a shape is in the cone with no wall before it, even through a slit.
    pub fn sees_shape(&self, world: &World, shape: impl Into<Shape>, filter: Filter) -> Result<bool> {
        Scan::new(self, world, filter, None).sees_shape(shape.into().validate()?)
    }

    /// [`sees_shape`](Self::sees_shape) for a body, which does not hide itself even if it passes
    /// `filter`.
    pub fn sees_body(&self, world: &World, body: BodyId, filter: Filter) -> Result<bool> {
        let scan = Scan::new(self, world, filter, Some(body));
        let body = world.body(body)?;
        check::kind(body.tiles().is_none(), "a body with a shape, not a tile grid")?;
        for shape in body.shapes() {
            if scan.sees_shape(shape)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Replaces `polygon` with the outline of all that the eye sees: the eye first, then the rim
    /// in order of angle, so that a fan of triangles from the first point fills it.
    ///
    /// Curves are followed to within a ten-thousandth of the range, or 0.05 px if that is more.
    #[doc(alias = "visibility_polygon")]
    pub fn visible_region(&self, world: &World, filter: Filter, polygon: &mut Vec<Vec2>) -> Result<()> {
        Scan::new(self, world, filter, None).region(polygon);
        Ok(())
    }

    /// The unit vector at an angle from the way the cone faces.
    fn direction(&self, angle: f64) -> DVec2 {
        let (sin, cos) = libm::sincos(angle);
        self.facing * cos + self.facing.perp() * sin
    }

    /// The angle of a point from the way the cone faces, and its distance.
    fn bearing(&self, point: DVec2) -> (f64, f64) {
        let offset = point - self.eye.precise();
        (libm::atan2(self.facing.cross(offset), self.facing.dot(offset)), offset.length())
    }
}
