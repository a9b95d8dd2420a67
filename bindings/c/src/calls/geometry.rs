//! Shapes, vectors and reflection, which need no world.

use carom::{Box3, Outline, Rect, Shape, Side, Up, Vec2};

use super::Call;
use crate::args::Mut;
use crate::shapes::Spelt;

pub fn calls() -> Vec<Call> {
    calls! {
        /// Checks a word and its numbers, and splits a concave polygon.
        "new_shape"(shape: Spelt) => shape.0;
        "rect_from_center"(center: Vec2, size: Vec2) => Shape::from(Rect::from_center(center, size).validate()?);
        "rect_from_corners"(a: Vec2, b: Vec2) => Shape::from(Rect::from_corners(a, b).validate()?);
        /// Its bounds.
        "shape.get_rect"(shape: Outline) => shape.bounds();
        "shape.get_center"(shape: Outline) => match shape.parts() {
            [part] => part.center(),
            _ => shape.bounds().center(),
        };
        /// Its convex parts.
        "shape.get_parts"(shape: Outline) => shape.parts().to_vec();
        "shape.translated"(shape: Outline, offset: Vec2) => Outline::from_parts(shape.parts().iter().map(|part| part.translated(offset)))?;
        /// Its bounds, with a margin on every side.
        "shape.expanded"(shape: Outline, margin: f32) => Shape::from(shape.bounds().expanded(margin).validate()?);
        /// The bounds of both.
        "shape.union"(shape: Outline, other: Outline) => Shape::from(shape.bounds().union(other.bounds()));
        /// Whether one reaches inside the other.
        "overlaps"(a: Shape, b: Shape) => carom::overlaps(a, b);
        /// Whether they overlap or share a boundary.
        "touches"(a: Shape, b: Shape) => carom::touches(a, b);
        /// Whether a point is inside a shape or on its boundary.
        "contains"(shape: Shape, point: Vec2) => carom::contains(shape, point);
        /// The shortest way to put the first out of the second.
        "contact"(a: Shape, b: Shape) => carom::contact(a, b);
        /// The gap between two shapes, or 0 if they touch.
        "distance"(a: Shape, b: Shape) => carom::distance(a, b);
        /// The point of a shape that is nearest to another point.
        "closest_point"(shape: Shape, point: Vec2) => carom::closest_point(shape, point);
        /// Where a ray enters a shape.
        "raycast"(from: Vec2, to: Vec2, shape: Shape) => carom::raycast(from, to, shape);
        /// Where a moving shape first meets another.
        "sweep"(shape: Shape, delta: Vec2, other: Shape) => carom::sweep(shape, delta, other);
        /// The moving body's own side, for a normal that points toward it.
        "side_from_normal"(normal: Vec2, up: Option<Up>) => Side::from_normal(normal, up.unwrap_or_default());
        "opposite_side"(side: Side) => side.opposite();
        /// Whether a velocity goes into a surface, along it or away from it.
        "approach"(velocity: Vec2, normal: Vec2) => carom::approach(velocity, normal);
        /// The velocity after hitting a surface. One that is leaving is not changed.
        "bounce"(velocity: Vec2, normal: Vec2, restitution: f32) => carom::bounce(velocity, normal, restitution);
        /// The heading after a bounce off a wall at an angle.
        "reflect_angle"(angle: f32, wall_angle: f32) => carom::reflect_angle(angle, wall_angle);
        "approach_3d"(velocity: [f32; 3], normal: [f32; 3]) => carom::approach_3d(velocity, normal);
        "bounce_3d"(velocity: [f32; 3], normal: [f32; 3], restitution: f32) => carom::bounce_3d(velocity, normal, restitution);
        "reflect_3d"(vector: [f32; 3], normal: [f32; 3]) => carom::reflect_3d(vector, normal);
        "new_box3"(corner: [f32; 3], size: [f32; 3]) => Box3::from_corner(corner, size).validate()?;
        "box3_from_center"(center: [f32; 3], size: [f32; 3]) => Box3::from_center(center, size).validate()?;
        "box3.get_min"(box3: Mut<Box3>) => box3.min;
        "box3.get_max"(box3: Mut<Box3>) => box3.max;
        "box3.contains"(box3: Mut<Box3>, point: [f32; 3]) => box3.contains(point);
        "box3.overlaps"(box3: Box3, other: Box3) => box3.overlaps(other);
        "box3.touches"(box3: Box3, other: Box3) => box3.touches(other);
        "vector.length"(vector: Vec2) => vector.length();
        "vector.length_squared"(vector: Vec2) => vector.length_squared();
        "vector.distance"(a: Vec2, b: Vec2) => a.distance(b);
        "vector.distance_squared"(a: Vec2, b: Vec2) => a.distance_squared(b);
        "vector.dot"(a: Vec2, b: Vec2) => a.dot(b);
        /// A quarter turn, clockwise if y is down.
        "vector.perp"(vector: Vec2) => vector.perp();
        /// Positive if the second is clockwise from the first, with y down.
        "vector.perp_dot"(a: Vec2, b: Vec2) => a.perp_dot(b);
        "vector.lerp"(a: Vec2, b: Vec2, share: f32) => a.lerp(b, share);
        "vector.normalize_or_zero"(vector: Vec2) => vector.normalize_or_zero();
        "vector.clamp_length_max"(vector: Vec2, limit: f32) => vector.clamp_length_max(limit);
        "vector.reflect"(vector: Vec2, normal: Vec2) => vector.reflect(normal);
        "vector.rotate_angle"(vector: Vec2, angle: f32) => vector.rotate_angle(angle);
        "vector.from_angle"(angle: f32) => Vec2::from_angle(angle);
        "vector.to_angle"(vector: Vec2) => vector.to_angle();
    }
}

// A copy, so that a box can be compared with itself.
crate::args::arguments! {
    <'a> |args, name|
    Box3, "Box3" => *args.take::<Mut<Box3>>(name)?;
}
