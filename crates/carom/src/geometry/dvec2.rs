//! The double-precision vector.

use super::vec2::vector_operators;
use crate::util::{max, min, sqrt};
use crate::{Vec2, vec2};

/// The `f64` vector in which shapes are measured and moves are worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DVec2 {
    pub x: f64,
    pub y: f64,
}

#[inline]
pub(crate) const fn dvec2(x: f64, y: f64) -> DVec2 {
    DVec2 { x, y }
}

vector_operators!(DVec2, f64);
vector_operators!(@ DVec2, DVec2, Div div, DivAssign div_assign, |a, b| (a.x / b.x, a.y / b.y));

impl DVec2 {
    pub const ZERO: Self = dvec2(0.0, 0.0);

    #[inline]
    pub const fn splat(value: f64) -> Self {
        dvec2(value, value)
    }

    /// Adding zero turns −0 into 0, so that equal states have equal bits.
    #[inline]
    pub fn rounded(self) -> Vec2 {
        vec2(self.x as f32 + 0.0, self.y as f32 + 0.0)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn perp(self) -> Self {
        dvec2(-self.y, self.x)
    }

    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub fn length(self) -> f64 {
        sqrt(self.length_squared())
    }

    /// The larger of |x| and |y|: a cheap stand-in for the length.
    #[inline]
    pub fn max_norm(self) -> f64 {
        max(self.x.abs(), self.y.abs())
    }

    #[inline]
    pub fn normalize_or_zero(self) -> Self {
        let length = self.length();
        if length > 0.0 && length.is_finite() { self / length } else { Self::ZERO }
    }

    #[inline]
    pub fn clamp_length_max(self, limit: f64) -> Self {
        if self.length_squared() > limit * limit { self * (limit / self.length()) } else { self }
    }

    /// What is left after removing the part along a unit normal. Built from the tangent, so that
    /// the result is parallel to the surface however little is left.
    #[inline]
    pub fn along_surface(self, normal: Self) -> Self {
        normal.perp() * normal.cross(self)
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        dvec2(min(self.x, other.x), min(self.y, other.y))
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        dvec2(max(self.x, other.x), max(self.y, other.y))
    }

    #[inline]
    pub fn abs(self) -> Self {
        dvec2(self.x.abs(), self.y.abs())
    }
}
