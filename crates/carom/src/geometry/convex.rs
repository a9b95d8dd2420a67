//! The one form in which every shape is measured: a convex core, grown by a radius.

use core::f64::consts::PI;

use arrayvec::ArrayVec;

use super::dvec2::{DVec2, dvec2};
use super::polygon::{MAX_CORNERS, doubled_area};
use super::tolerance::{FLAT, THINNEST_SLOPS};
use crate::util::{max, min};
use crate::{Capsule, Rect, Shape};

/// An `f64` box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: DVec2,
    pub max: DVec2,
}

impl Aabb {
    #[inline]
    pub fn around(center: DVec2, half: DVec2) -> Self {
        Self { min: center - half, max: center + half }
    }

    #[inline]
    pub fn center(&self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn half(&self) -> DVec2 {
        (self.max - self.min) * 0.5
    }

    /// The largest coordinate, without its sign.
    #[inline]
    pub fn max_norm(&self) -> f64 {
        let farthest = self.max.max(-self.min);
        max(farthest.x, farthest.y)
    }

    #[inline]
    pub fn translated(&self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    #[inline]
    pub fn grown(&self, margin: DVec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn expanded(&self, margin: f64) -> Self {
        self.grown(DVec2::splat(margin))
    }

    /// All that the box covers while it moves by `delta`.
    #[inline]
    pub fn swept(&self, delta: DVec2) -> Self {
        Self { min: self.min + delta.min(DVec2::ZERO), max: self.max + delta.max(DVec2::ZERO) }
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// How far apart the two are along each axis: negative where they overlap.
    #[inline(always)]
    pub fn gap(&self, other: &Self) -> DVec2 {
        (other.min - self.max).max(self.min - other.max)
    }

    #[inline]
    pub fn encloses(&self, other: &Self) -> bool {
        (self.min.x <= other.min.x)
            & (other.max.x <= self.max.x)
            & (self.min.y <= other.min.y)
            & (other.max.y <= self.max.y)
    }

    /// [`Convex::contact_point`], for a box or the core of a round shape.
    #[inline(always)]
    pub fn contact_point(&self, Self { min, max }: &Self, normal: DVec2) -> DVec2 {
        let middle = ((self.min.max(*min) + self.max.min(*max)) * 0.5).max(*min).min(*max);
        let face = |normal: f64, low, middle, high| match normal {
            0.0 => middle,
            ..0.0 => low,
            _ => high,
        };
        dvec2(face(normal.x, min.x, middle.x, max.x), face(normal.y, min.y, middle.y, max.y))
    }

    #[inline]
    pub fn rounded(&self) -> Rect {
        Rect { min: self.min.rounded(), max: self.max.rounded() }
    }

    /// A `Rect` that is sure to hold this box.
    #[inline]
    pub fn rounded_outward(&self) -> Rect {
        self.expanded(self.max_norm() * f64::from(f32::EPSILON)).rounded()
    }
}

impl From<Rect> for Aabb {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { min: rect.min.precise(), max: rect.max.precise() }
    }
}

/// A placed convex shape. Boxes, balls and capsules along an axis (pills) are nearly all of any game,
/// so they are held by value, and any two of them are measured as boxes with rounded corners.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Convex<'a> {
    Box(Aabb),
    Ball {
        center: DVec2,
        radius: f64,
    },
    /// It is `reversed` if its first end is the greater.
    Pill {
        core: Aabb,
        radius: f32,
        reversed: bool,
    },
    Hull {
        shape: &'a Shape,
        offset: DVec2,
        padding: f64,
    },
}

/// Corners that turn from +x toward +y, with no repeats.
pub(crate) type Core = ArrayVec<DVec2, MAX_CORNERS>;

impl<'a> Convex<'a> {
    #[inline]
    pub fn new(shape: &'a Shape, offset: DVec2) -> Self {
        match shape {
            Shape::Point(point) => Self::point(point.precise() + offset),
            Shape::Rect(rect) => Self::Box(Aabb::from(*rect).translated(offset)),
            Shape::Circle(circle) => {
                Self::Ball { center: circle.center.precise() + offset, radius: circle.radius.into() }
            }
            &Shape::Capsule(Capsule { a, b, radius }) if (a.x == b.x) | (a.y == b.y) => Self::Pill {
                core: Aabb::from(Rect::from_corners(a, b)).translated(offset),
                radius,
                reversed: a.x > b.x || a.y > b.y,
            },
            _ => Self::Hull { shape, offset, padding: 0.0 },
        }
    }

    #[inline]
    pub fn of(shape: &'a Shape) -> Self {
        Self::new(shape, DVec2::ZERO)
    }

    #[inline]
    pub fn point(center: DVec2) -> Self {
        Self::Ball { center, radius: 0.0 }
    }

    #[inline]
    pub fn translated(&self, by: DVec2) -> Self {
        match *self {
            Self::Box(aabb) => Self::Box(aabb.translated(by)),
            Self::Ball { center, radius } => Self::Ball { center: center + by, radius },
            Self::Pill { core, radius, reversed } => {
                Self::Pill { core: core.translated(by), radius, reversed }
            }
            Self::Hull { shape, offset, padding } => Self::Hull { shape, offset: offset + by, padding },
        }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        match *self {
            Self::Box(aabb) => aabb,
            Self::Ball { center, radius } => Aabb::around(center, DVec2::splat(radius)),
            Self::Pill { core, radius, .. } => core.expanded(radius.into()),
            Self::Hull { shape: Shape::Polygon(polygon), offset, padding } => {
                Aabb::from(polygon.bounds()).translated(offset).expanded(padding)
            }
            Self::Hull { shape, offset, .. } => self.hull_bounds(shape, offset),
        }
    }

    fn hull_bounds(&self, shape: &Shape, offset: DVec2) -> Aabb {
        let core = match shape {
            Shape::Capsule(capsule) => Rect::from_corners(capsule.a, capsule.b),
            _ => shape.bounds(),
        };
        Aabb::from(core).translated(offset).expanded(self.radius())
    }

    /// Sweeps ignore overlap within the slop, so a shape thinner than that could slip down the
    /// seam between two tiles. This gives it enough thickness to be stopped.
    #[inline]
    pub fn thickened(&self, slop: f64) -> Self {
        let least = THINNEST_SLOPS * slop;
        match *self {
            Self::Box(aabb) if min(aabb.half().x, aabb.half().y) >= least => *self,
            Self::Box(aabb) => Self::Box(Aabb::around(aabb.center(), aabb.half().max(DVec2::splat(least)))),
            Self::Ball { center, radius } => Self::Ball { center, radius: max(radius, least) },
            Self::Pill { core, radius, reversed } => {
                Self::Pill { core, radius: max(radius, least as f32), reversed }
            }
            Self::Hull { shape, offset, .. } => {
                Self::Hull { shape, offset, padding: if inner_radius(shape) < least { least } else { 0.0 } }
            }
        }
    }

    #[inline]
    pub fn radius(&self) -> f64 {
        match *self {
            Self::Box(_) => 0.0,
            Self::Ball { radius, .. } => radius,
            Self::Pill { radius, .. } => radius.into(),
            Self::Hull { shape: Shape::Capsule(capsule), padding, .. } => f64::from(capsule.radius) + padding,
            Self::Hull { padding, .. } => padding,
        }
    }

    /// The core, if it is a box, a point, or a line along an axis.
    #[inline]
    pub fn box_core(&self) -> Option<Aabb> {
        match *self {
            Self::Box(core) | Self::Pill { core, .. } => Some(core),
            Self::Ball { center, .. } => Some(Aabb { min: center, max: center }),
            Self::Hull { .. } => None,
        }
    }

    #[inline(always)]
    pub fn core(&self) -> Core {
        let mut core = Core::new();
        self.fill_core(&mut core);
        core
    }

    fn fill_core(&self, core: &mut Core) {
        let mut add = |corner: DVec2| {
            if core.last() != Some(&corner) && core.first() != Some(&corner) {
                core.push(corner);
            }
        };
        match *self {
            Self::Box(Aabb { min, max }) | Self::Pill { core: Aabb { min, max }, .. } => {
                [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)].into_iter().for_each(add)
            }
            Self::Ball { center, .. } => add(center),
            Self::Hull { shape, offset, .. } => {
                let corners: &[_] = match shape {
                    Shape::Capsule(capsule) => &[capsule.a, capsule.b],
                    Shape::Segment(segment) => &[segment.a, segment.b],
                    Shape::Polygon(polygon) => polygon.vertices(),
                    _ => &[shape.center()],
                };
                corners.iter().for_each(|corner| add(corner.precise() + offset));
            }
        }
    }

    pub fn area(&self) -> f64 {
        let (core, radius) = (self.core(), self.radius());
        let edges = core.iter().zip(core.iter().cycle().skip(1)).map(|(&a, &b)| (a - core[0], b - a));
        edges.fold(PI * radius * radius, |area, (from, edge)| {
            area + 0.5 * from.cross(edge) + edge.length() * radius
        })
    }

    /// How far the shape reaches along a unit direction.
    pub fn reach(&self, direction: DVec2) -> f64 {
        self.core().iter().fold(f64::NEG_INFINITY, |far, corner| max(far, corner.dot(direction)))
            + self.radius()
    }

    /// The span, across `normal`, of the corner or face that lies farthest along `direction`, and how far that is.
    fn leading_span(&self, direction: DVec2, across: DVec2) -> (f64, f64, f64) {
        let core = self.core();
        let tip = core.iter().copied().reduce(|a, b| if b.dot(direction) > a.dot(direction) { b } else { a });
        let tip = tip.unwrap_or_default();
        let level =
            core.iter().filter(|&&corner| (tip - corner).dot(direction) <= FLAT * (tip - corner).max_norm());
        let start = tip.dot(across);
        level.fold((start, start, tip.dot(direction)), |(low, high, reach), corner| {
            (min(low, corner.dot(across)), max(high, corner.dot(across)), reach)
        })
    }

    /// Whether it has a flat face with this normal, and not a corner or a curve there.
    pub fn has_face(&self, normal: DVec2) -> bool {
        let (low, high, _) = self.leading_span(normal, normal.perp());
        low < high
    }

    /// The middle of where `self` meets `other`, on the surface of `other`. The normal points from
    /// `other` toward `self`.
    #[inline]
    pub fn contact_point(&self, other: &Convex, normal: DVec2) -> DVec2 {
        match (self.box_core(), other) {
            (_, &Convex::Ball { center, radius }) => center + normal * radius,
            (Some(a), Convex::Box(b)) if normal.x == 0.0 || normal.y == 0.0 || self.radius() > 0.0 => {
                a.contact_point(b, normal)
            }
            _ => self.general_contact_point(other, normal),
        }
    }

    #[inline(never)]
    fn general_contact_point(&self, other: &Convex, normal: DVec2) -> DVec2 {
        let across = normal.perp();
        let (mine, theirs) = (self.leading_span(-normal, across), other.leading_span(normal, across));
        let middle = 0.5 * (max(mine.0, theirs.0) + min(mine.1, theirs.1));
        across * crate::util::clamp(middle, theirs.0, theirs.1) + normal * (theirs.2 + other.radius())
    }
}

/// At most the radius of the largest circle inside the shape.
fn inner_radius(shape: &Shape) -> f64 {
    match shape {
        Shape::Capsule(capsule) => capsule.radius.into(),
        Shape::Polygon(polygon) => {
            let size = shape.bounds().size().precise();
            doubled_area(polygon.vertices()) / (4.0 * (size.x + size.y))
        }
        _ => 0.0,
    }
}
