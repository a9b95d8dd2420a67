//! Circles, capsules and segments, and the enum of all convex shapes.

use crate::error::check;
use crate::{Polygon, Rect, Result, Vec2};

/// A disc.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// The distance from the middle to the edge.
    pub radius: f32,
}

/// Everything within a radius of a segment: a pill.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Capsule {
    /// The centre of one rounded end.
    pub a: Vec2,
    /// The centre of the other.
    pub b: Vec2,
    /// Half the thickness.
    pub radius: f32,
}

/// A straight line between two points. It has no thickness, and is solid from both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Segment {
    /// One end.
    pub a: Vec2,
    /// The other end.
    pub b: Vec2,
}

impl Circle {
    /// From its centre and radius.
    #[inline]
    pub fn new(center: impl Into<Vec2>, radius: f32) -> Self {
        Self { center: center.into(), radius }
    }

    /// Checks that the centre is in range and the radius is not negative.
    pub fn validate(self) -> Result<Self> {
        check::vector(self.center, "center")?;
        check::non_negative(self.radius, "radius")?;
        Ok(self)
    }
}

impl Capsule {
    /// From the centres of its two ends, and its radius.
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32) -> Self {
        Self { a: a.into(), b: b.into(), radius }
    }

    /// Checks that the ends are in range and the radius is not negative.
    pub fn validate(self) -> Result<Self> {
        Segment::new(self.a, self.b).validate()?;
        check::non_negative(self.radius, "radius")?;
        Ok(self)
    }
}

impl Segment {
    /// From its two ends.
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self { a: a.into(), b: b.into() }
    }

    /// Checks that the ends are in range.
    pub fn validate(self) -> Result<Self> {
        check::vector(self.a, "a")?;
        check::vector(self.b, "b")?;
        Ok(self)
    }
}

/// Any convex shape, placed in the world. Each kind converts into it, as do points.
///
/// Shapes are plain data. A [`World`](crate::World) checks each one that it is given; the
/// stateless functions do not, and give meaningless answers (but never panic) for a shape that
/// fails [`validate`](Self::validate).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Shape {
    /// A single point.
    Point(Vec2),
    /// An axis-aligned box.
    Rect(Rect),
    /// A disc.
    Circle(Circle),
    /// A pill.
    Capsule(Capsule),
    /// A line between two points.
    Segment(Segment),
    /// A convex polygon.
    Polygon(Polygon),
}

impl Shape {
    /// The smallest box that holds the shape.
    pub fn bounds(&self) -> Rect {
        match *self {
            Self::Point(point) => Rect { min: point, max: point },
            Self::Rect(rect) => rect,
            Self::Circle(Circle { center, radius }) => Rect { min: center, max: center }.expanded(radius),
            Self::Capsule(Capsule { a, b, radius }) => Rect::from_corners(a, b).expanded(radius),
            Self::Segment(Segment { a, b }) => Rect::from_corners(a, b),
            Self::Polygon(ref polygon) => polygon.bounds(),
        }
    }

    /// The middle of the shape's bounds, which is the position of a body with this shape.
    pub fn center(&self) -> Vec2 {
        match self {
            Self::Circle(circle) => circle.center,
            _ => self.bounds().center(),
        }
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn translated(&self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        self.map_points(|point| point + offset)
    }

    /// Checks that every coordinate is finite and in range, and that no size is negative.
    pub fn validate(self) -> Result<Self> {
        match self {
            Self::Point(point) => check::vector(point, "point").map(Self::Point),
            Self::Rect(rect) => rect.validate().map(Self::Rect),
            Self::Circle(circle) => circle.validate().map(Self::Circle),
            Self::Capsule(capsule) => capsule.validate().map(Self::Capsule),
            Self::Segment(segment) => segment.validate().map(Self::Segment),
            Self::Polygon(polygon) => polygon.validate().map(Self::Polygon),
        }
    }

    /// With its extent along a unit axis reversed. A polygon must be [validated](Self::validate) afterwards.
    pub(crate) fn mirrored(&self, axis: Vec2) -> Self {
        match self.map_points(|point| point.reflect(axis)) {
            Self::Rect(Rect { min, max }) => Rect::from_corners(min, max).into(),
            other => other,
        }
    }

    /// `translate` must keep the distances between points, and for a box their directions too.
    pub(crate) fn map_points(&self, translate: impl Fn(Vec2) -> Vec2) -> Self {
        match *self {
            Self::Point(point) => Self::Point(translate(point)),
            Self::Rect(Rect { min, max }) => Rect { min: translate(min), max: translate(max) }.into(),
            Self::Circle(Circle { center, radius }) => Circle::new(translate(center), radius).into(),
            Self::Capsule(Capsule { a, b, radius }) => {
                Capsule::new(translate(a), translate(b), radius).into()
            }
            Self::Segment(Segment { a, b }) => Segment::new(translate(a), translate(b)).into(),
            Self::Polygon(polygon) => polygon.map_points(translate).into(),
        }
    }
}

macro_rules! shape_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Shape {
            #[inline]
            fn from(shape: $source) -> Self {
                Self::$variant(shape.into())
            }
        }
    )*};
}

shape_from!(Vec2 => Point, [f32; 2] => Point, (f32, f32) => Point);
shape_from!(Rect => Rect, Circle => Circle, Capsule => Capsule, Segment => Segment, Polygon => Polygon);

impl<T: Copy + Into<Shape>> From<&T> for Shape {
    #[inline]
    fn from(shape: &T) -> Self {
        (*shape).into()
    }
}
