//! Portable arithmetic, and the shape that stands for an agent in a test for room.
//!
//! `carom` has its own `min`, `max` and tolerances. They stay private there, so that they can change.

use carom::{BodyKind, BodyRef, Capsule, Circle, LIMIT, Polygon, Rect, Shape, Vec2};

/// Unlike `f32::min`, it treats signed zeros alike everywhere.
pub fn min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

pub fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

pub fn clamp(value: f32, least: f32, most: f32) -> f32 {
    min(max(value, least), most)
}

/// The part of a box that a world accepts.
pub fn in_range(area: Rect) -> Rect {
    let limit = |corner: Vec2| corner.max(Vec2::splat(-LIMIT)).min(Vec2::splat(LIMIT));
    Rect { min: limit(area.min), max: limit(area.max) }
}

pub fn is_terrain(body: BodyRef<'_>) -> bool {
    matches!(body.kind(), BodyKind::Fixed | BodyKind::Tiles)
}

/// How deep a body that rests on a wall may be in it, anywhere in `area`. It is a little over the
/// world's own tolerance, and half of the overlap that the guarantees allow.
pub fn slop(length_unit: f32, area: Rect) -> f32 {
    let far = area.min.abs().max(area.max.abs());
    max(length_unit / 3200.0, 2.0 * f32::EPSILON * max(far.x, far.y))
}

/// A shape about the origin, thinner by `slop` on each side, so that it fits a gap of exactly its size.
pub fn slimmed(shape: Shape, slop: f32) -> Shape {
    let shape = shape.translated(-shape.center());
    let size = shape.bounds().size();
    // What has no thickness would slip between two tiles.
    let boxed = Rect::from_center(Vec2::ZERO, (size - Vec2::splat(2.0 * slop)).max(Vec2::splat(2.0 * slop)));
    match shape {
        Shape::Circle(circle) if circle.radius > 2.0 * slop => {
            Circle::new(circle.center, circle.radius - slop).into()
        }
        Shape::Capsule(Capsule { a, b, radius }) if radius > 2.0 * slop => {
            Capsule::new(a, b, radius - slop).into()
        }
        Shape::Polygon(polygon) => {
            let corners = polygon.vertices();
            let middle = corners.iter().fold(Vec2::ZERO, |sum, &corner| sum + corner) / corners.len() as f32;
            let inward = |&corner: &Vec2| corner + (middle - corner).clamp_length_max(2.0 * slop);
            Polygon::new(corners.iter().map(inward)).map_or(boxed.into(), Shape::from)
        }
        _ => boxed.into(),
    }
}
