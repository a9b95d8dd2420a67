//! The shape of a mover that turns. Its position is its pivot, and its bounds hold every angle, so that turning
//! leaves the broad phase alone.

use alloc::sync::Arc;
use core::f64::consts::TAU;

use super::data::BodyData;
use super::shape::{Compound, ShapeKind, SharedShape};
use crate::error::check;
use crate::geometry::{Convex, DVec2, dvec2};
use crate::util::max;
use crate::{Error, Polygon, Rect, Result, Segment, Shape, Vec2, vec2};

const FAR_PIVOT: Error =
    Error::Invalid { argument: "pivot", requirement: "within 1,000,000 of the whole body" };

/// Where it takes +x.
#[derive(Clone, Copy)]
pub(crate) struct Rotation(DVec2);

impl Rotation {
    pub fn by(angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self(dvec2(cos, sin))
    }

    pub fn reversed(self) -> Self {
        Self(dvec2(self.0.x, -self.0.y))
    }

    pub fn apply(self, vector: DVec2) -> DVec2 {
        vector * self.0.x + vector.perp() * self.0.y
    }
}

#[derive(Clone)]
pub(crate) struct Turn {
    /// The parts at an angle of zero, round a pivot at the origin. Each angle starts from these, so that rounding
    /// never adds up.
    pub rest: Arc<[Shape]>,
    /// From −π to π.
    pub angle: f64,
    pub rotation: Rotation,
}

impl Turn {
    pub fn new(rest: Arc<[Shape]>, angle: f64) -> Self {
        let mut turn = Self { rest, angle: 0.0, rotation: Rotation::by(0.0) };
        turn.set_angle(angle);
        turn
    }

    /// For parts that are to turn round `pivot`.
    pub fn round(pivot: Vec2, parts: impl Iterator<Item = Shape>) -> Result<Self> {
        check::vector(pivot, "pivot")?;
        let rest = parts.map(|part| part.translated(-pivot).validate()).collect::<Result<_>>();
        Ok(Self::new(rest.or(Err(FAR_PIVOT))?, 0.0))
    }

    pub fn set_angle(&mut self, angle: f64) {
        self.angle = libm::remainder(angle, TAU) + 0.0;
        self.rotation = Rotation::by(self.angle);
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.rest.iter().map(|&shape| match shape {
            _ if self.angle == 0.0 => shape,
            Shape::Rect(rect) => self.turned(by_corners(rect)),
            _ => self.turned(shape),
        })
    }

    fn turned(&self, shape: Shape) -> Shape {
        shape.map_points(|point| self.rotation.apply(point.precise()).rounded())
    }

    /// Makes it the shape of a mover whose position is the pivot.
    pub fn give_to(self, data: &mut BodyData) -> SharedShape {
        let reach = |part: Convex| {
            part.core().iter().fold(0.0, |far, corner| max(far, corner.length())) + part.radius()
        };
        let radius = self.rest.iter().map(Convex::of).map(reach).fold(0.0, max);
        (data.shape_kind, data.half) = (ShapeKind::Shared, Vec2::splat((radius as f32).next_up().next_up()));
        let mut compound = Compound::new(self.shapes().collect(), Vec2::ZERO);
        compound.turn = Some(self);
        SharedShape::Compound(Arc::new(compound))
    }
}

/// A box with no area is a segment.
fn by_corners(Rect { min, max }: Rect) -> Shape {
    Polygon::new([min, vec2(max.x, min.y), max, vec2(min.x, max.y)])
        .map_or(Segment::new(min, max).into(), Into::into)
}
