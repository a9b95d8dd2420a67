//! Reflection of velocities and angles. The 2D functions are the 3D ones with z = 0.

use core::f64::consts::TAU;

use crate::util::sqrt;
use crate::{Vec2, vec2};

/// A velocity within this sine of a surface runs along it. It covers the rounding of `f32`.
const GRAZING: f64 = 2e-7;

/// How a velocity relates to a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Approach {
    /// Heading into the surface.
    Approaching,
    /// Moving along it, or at rest.
    Parallel,
    /// Heading away from it.
    Leaving,
}

/// Whether a velocity heads into, along or away from a surface with this outward normal.
pub fn approach(velocity: impl Into<Vec2>, normal: impl Into<Vec2>) -> Approach {
    approach_3d(lifted(velocity.into()), lifted(normal.into()))
}

/// The velocity after meeting a surface with this outward normal, which need not have length 1.
///
/// `restitution` is the share of the speed into the surface that comes back; the speed along it
/// is kept. A velocity that is not approaching is returned as it is, so a body cannot bounce twice
/// and stick. For a plain mirror image, see [`Vec2::reflect`].
///
/// ```
/// use carom::{bounce, vec2};
///
/// let floor = [0.0, -1.0];
/// assert_eq!(bounce([3.0, 4.0], floor, 0.5), vec2(3.0, -2.0));
/// assert_eq!(bounce([3.0, -2.0], floor, 0.5), vec2(3.0, -2.0));
/// ```
pub fn bounce(velocity: impl Into<Vec2>, normal: impl Into<Vec2>, restitution: f32) -> Vec2 {
    let [x, y, _] = bounce_3d(lifted(velocity.into()), lifted(normal.into()), restitution);
    vec2(x, y)
}

/// The heading, from −π to π, after a heading of `angle` is mirrored in a wall that lies at
/// `wall_angle`: twice the wall's angle, less the heading.
pub fn reflect_angle(angle: f32, wall_angle: f32) -> f32 {
    libm::remainder(2.0 * f64::from(wall_angle) - f64::from(angle), TAU) as f32
}

/// [`approach`] in three dimensions.
pub fn approach_3d(velocity: [f32; 3], normal: [f32; 3]) -> Approach {
    let (outward, margin) =
        (dot(velocity, normal), GRAZING * sqrt(dot(velocity, velocity) * dot(normal, normal)));
    if outward < -margin {
        Approach::Approaching
    } else if outward > margin {
        Approach::Leaving
    } else {
        Approach::Parallel
    }
}

/// [`bounce`] in three dimensions.
pub fn bounce_3d(velocity: [f32; 3], normal: [f32; 3], restitution: f32) -> [f32; 3] {
    match approach_3d(velocity, normal) {
        Approach::Approaching => reversed_along(velocity, normal, restitution),
        Approach::Parallel | Approach::Leaving => velocity,
    }
}

/// [`Vec2::reflect`] in three dimensions. A zero normal changes nothing.
pub fn reflect_3d(vector: [f32; 3], normal: [f32; 3]) -> [f32; 3] {
    reversed_along(vector, normal, 1.0)
}

fn reversed_along(vector: [f32; 3], normal: [f32; 3], kept: f32) -> [f32; 3] {
    let length_squared = dot(normal, normal);
    if length_squared == 0.0 {
        return vector;
    }
    let change = (1.0 + f64::from(kept)) * dot(vector, normal) / length_squared;
    core::array::from_fn(|axis| (f64::from(vector[axis]) - change * f64::from(normal[axis])) as f32)
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f64 {
    (0..3).map(|axis| f64::from(a[axis]) * f64::from(b[axis])).sum()
}

fn lifted(vector: Vec2) -> [f32; 3] {
    [vector.x, vector.y, 0.0]
}
