//! The public overlap, contact, distance, ray and sweep tests of two shapes.

use super::convex::Convex;
use super::dvec2::DVec2;
use super::ray::Ray;
use super::separation::{Separation, separation};
use super::sweep::SweepHit;
use super::tolerance::slop;
use crate::util::max;
use crate::{Shape, Side, Up, Vec2};

/// How two shapes that touch or overlap meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The unit vector from the second shape toward the first: the first one's shortest way out.
    pub normal: Vec2,
    /// How far the first must move along the normal to only touch. Zero if it only touches now.
    pub depth: f32,
    /// The middle of the contact, on the surface of the second shape.
    pub point: Vec2,
}

/// Where a ray or a moving shape first meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The share of the way that was free, from 0 to 1.
    pub fraction: f32,
    /// The middle of the contact, on the surface that was hit.
    pub point: Vec2,
    /// The unit vector that points out of the surface that was hit.
    pub normal: Vec2,
}

impl Contact {
    /// The first shape's side that is in contact, with y down. For y up, see [`Side::from_normal`].
    pub fn side(&self) -> Side {
        Side::from_normal(self.normal, Up::NegativeY)
    }
}

impl Impact {
    fn new(hit: &SweepHit, point: DVec2) -> Self {
        Self { fraction: hit.fraction as f32, point: point.rounded(), normal: hit.normal.rounded() }
    }

    /// The moving shape's side that was hit, with y down. For y up, see [`Side::from_normal`].
    pub fn side(&self) -> Side {
        Side::from_normal(self.normal, Up::NegativeY)
    }
}

#[inline]
fn measure(a: impl Into<Shape>, b: impl Into<Shape>) -> Separation {
    separation(&Convex::of(&a.into()), &Convex::of(&b.into()))
}

/// Whether one shape reaches inside or crosses the other. A shared boundary is not enough.
///
/// ```
/// use carom::{Circle, Rect, overlaps, touches};
///
/// let tile = Rect::from_corner([0.0, 0.0], [16.0, 16.0]);
/// let resting = Circle::new([8.0, -4.0], 4.0);
/// assert!(touches(resting, tile) && !overlaps(resting, tile));
/// assert!(overlaps([8.0, 8.0], tile));
/// ```
#[doc(alias = "intersects", alias = "collides")]
#[inline]
pub fn overlaps(a: impl Into<Shape>, b: impl Into<Shape>) -> bool {
    measure(a, b).distance < 0.0
}

/// Whether two shapes overlap or share a boundary.
#[inline]
pub fn touches(a: impl Into<Shape>, b: impl Into<Shape>) -> bool {
    measure(a, b).distance <= 0.0
}

/// Whether a point is inside a shape or on its boundary.
#[inline]
pub fn contains(shape: impl Into<Shape>, point: impl Into<Vec2>) -> bool {
    touches(point.into(), shape)
}

/// The shortest distance between two shapes: zero if they touch.
#[inline]
pub fn distance(a: impl Into<Shape>, b: impl Into<Shape>) -> f32 {
    max(measure(a, b).distance, 0.0) as f32
}

/// The point of a shape that is nearest to `point`: `point` itself if it is inside.
pub fn closest_point(shape: impl Into<Shape>, point: impl Into<Vec2>) -> Vec2 {
    let point = point.into();
    let Separation { distance, normal } = measure(point, shape);
    (point.precise() - normal * max(distance, 0.0)).rounded()
}

/// The normal, depth and side of the contact between two shapes, if they [touch](touches).
///
/// ```
/// use carom::{Rect, Side, contact};
///
/// let floor = Rect::from_corner([0.0, 100.0], [200.0, 20.0]);
/// let sunk = contact(Rect::from_corner([10.0, 87.0], [16.0, 16.0]), floor).unwrap();
/// assert_eq!((sunk.depth, sunk.side()), (3.0, Side::Bottom));
/// ```
pub fn contact(a: impl Into<Shape>, b: impl Into<Shape>) -> Option<Contact> {
    let (a, b) = (a.into(), b.into());
    let (a, b) = (Convex::of(&a), Convex::of(&b));
    let Separation { distance, normal } = separation(&a, &b);
    (distance <= 0.0).then(|| Contact {
        normal: normal.rounded(),
        depth: (0.0 - distance) as f32,
        point: a.contact_point(&b, normal).rounded(),
    })
}

/// Where the ray from `from` to `to` first enters a shape.
///
/// A ray that starts inside hits at fraction 0. One that leaves a surface, or only runs along it,
/// does not hit.
pub fn raycast(from: impl Into<Vec2>, to: impl Into<Vec2>, shape: impl Into<Shape>) -> Option<Impact> {
    let from = from.into().precise();
    let ray = Ray::new(from, to.into().precise() - from, slop(0.0, &Convex::point(from).bounds()));
    let hit = ray.cast(&Convex::of(&shape.into())).filter(|found| found.skims.is_none())?.hit;
    Some(Impact::new(&hit, ray.at(hit.fraction)))
}

/// Where `shape`, moved by `delta`, first meets `other`, however thin that is and however long
/// the move.
///
/// Sliding along a surface or leaving it is not a hit. Shapes that overlap at the start hit at
/// fraction 0 if the move would take them deeper.
///
/// ```
/// use carom::{Rect, Side, sweep};
///
/// let shelf = Rect::from_corner([0.0, 100.0], [200.0, 1.0]);
/// let hit = sweep(Rect::from_corner([50.0, 34.0], [16.0, 16.0]), [0.0, 1000.0], shelf).unwrap();
/// assert_eq!((hit.fraction, hit.side()), (0.05, Side::Bottom));
/// ```
#[doc(alias = "shapecast")]
pub fn sweep(shape: impl Into<Shape>, delta: impl Into<Vec2>, other: impl Into<Shape>) -> Option<Impact> {
    let (shape, other, delta) = (shape.into(), other.into(), delta.into().precise());
    let (moving, other) = (Convex::of(&shape), Convex::of(&other));
    // With no world there is no unit, so the only slop is that of the coordinates themselves.
    let slop = slop(0.0, &moving.bounds().swept(delta));
    // Two shapes with no thickness could cross without ever being deeper than the slop.
    let is_thin = |shape: &Convex| shape.thickened(slop).bounds() != shape.bounds();
    let swept = if is_thin(&moving) && is_thin(&other) { moving.thickened(slop) } else { moving };
    let hit = super::sweep::sweep(&swept, delta, &other, slop)?;
    Some(Impact::new(&hit, moving.translated(delta * hit.fraction).contact_point(&other, hit.normal)))
}
