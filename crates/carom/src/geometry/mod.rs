//! The stateless narrow phase: vectors, shapes, and the overlap, distance and sweep of any two.
//!
//! Shapes are stored in `f32` and measured in `f64`, where differences of coordinates are exact.
//! The only error of note is then the rounding of a final position.

mod convex;
pub(crate) mod cover;
mod difference;
mod dvec2;
mod faces;
mod interop;
mod outline;
mod polygon;
mod query;
pub(crate) mod ray;
mod rect;
pub(crate) mod rope;
pub(crate) mod separation;
mod shape;
mod side;
pub(crate) mod sweep;
pub(crate) mod tolerance;
mod triangulation;
mod vec2;

pub(crate) use convex::{Aabb, Convex};
pub(crate) use dvec2::{DVec2, dvec2};
pub use outline::Outline;
pub use polygon::Polygon;
pub use query::{
    Contact, Impact, closest_point, contact, contains, distance, overlaps, raycast, sweep, touches,
};
pub use rect::Rect;
pub use shape::{Capsule, Circle, Segment, Shape};
pub use side::{Side, Up};
pub use tolerance::LIMIT;
pub use vec2::{Vec2, vec2};
