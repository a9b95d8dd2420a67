//! The 2D vector.

use super::dvec2::DVec2;
use crate::util::{max, min};

/// A position, displacement, velocity or direction.
///
/// Every function that takes a vector also takes an array or a tuple.
///
/// ```
/// use carom::vec2;
///
/// let velocity = vec2(3.0, 4.0);
/// assert_eq!(velocity.length(), 5.0);
/// assert_eq!(velocity.reflect([0.0, -1.0]), vec2(3.0, -4.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[f32; 2]", into = "[f32; 2]"))]
pub struct Vec2 {
    /// Grows to the right.
    pub x: f32,
    /// Grows downward, unless the world's [`Up`](crate::Up) says otherwise.
    pub y: f32,
}

/// Short for [`Vec2::new`].
#[inline]
pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

/// The operators that `Vec2` and its private `f64` twin share.
macro_rules! vector_operators {
    ($vector:ident, $scalar:ty) => {
        vector_operators!(@ $vector, $vector, Add add, AddAssign add_assign, |a, b| (a.x + b.x, a.y + b.y));
        vector_operators!(@ $vector, $vector, Sub sub, SubAssign sub_assign, |a, b| (a.x - b.x, a.y - b.y));
        vector_operators!(@ $vector, $vector, Mul mul, MulAssign mul_assign, |a, b| (a.x * b.x, a.y * b.y));
        vector_operators!(@ $vector, $scalar, Mul mul, MulAssign mul_assign, |a, b| (a.x * b, a.y * b));
        vector_operators!(@ $vector, $scalar, Div div, DivAssign div_assign, |a, b| (a.x / b, a.y / b));

        impl core::ops::Neg for $vector {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { x: -self.x, y: -self.y }
            }
        }
    };
    (@ $vector:ident, $other:ty, $op:ident $method:ident, $assign:ident $assign_method:ident,
     |$a:ident, $b:ident| ($x:expr, $y:expr)) => {
        impl core::ops::$op<$other> for $vector {
            type Output = Self;
            #[inline]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                Self { x: $x, y: $y }
            }
        }

        impl core::ops::$assign<$other> for $vector {
            #[inline]
            fn $assign_method(&mut self, other: $other) {
                *self = core::ops::$op::$method(*self, other);
            }
        }
    };
}
pub(super) use vector_operators;

vector_operators!(Vec2, f32);

impl core::ops::Mul<Vec2> for f32 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl core::iter::Sum for Vec2 {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, |sum, vector| sum + vector)
    }
}

impl core::fmt::Display for Vec2 {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match f.precision() {
            Some(digits) => write!(f, "({:.digits$}, {:.digits$})", self.x, self.y),
            None => write!(f, "({}, {})", self.x, self.y),
        }
    }
}

impl Vec2 {
    /// (0, 0).
    pub const ZERO: Self = vec2(0.0, 0.0);
    /// (1, 1).
    pub const ONE: Self = vec2(1.0, 1.0);
    /// (1, 0).
    pub const X: Self = vec2(1.0, 0.0);
    /// (0, 1).
    pub const Y: Self = vec2(0.0, 1.0);

    /// The vector (`x`, `y`).
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The vector (`value`, `value`).
    #[inline]
    pub const fn splat(value: f32) -> Self {
        vec2(value, value)
    }

    /// The unit vector at `angle` radians from +x toward +y.
    pub fn from_angle(angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle);
        vec2(cos, sin)
    }

    /// The angle from +x toward +y, from −π to π. The zero vector gives 0.
    #[doc(alias = "heading")]
    pub fn to_angle(self) -> f32 {
        if self == Self::ZERO { 0.0 } else { libm::atan2f(self.y, self.x) }
    }

    /// Turned by `angle` radians from +x toward +y.
    #[doc(alias = "rotate")]
    #[must_use]
    pub fn rotate_angle(self, angle: f32) -> Self {
        let turn = Self::from_angle(angle);
        self * turn.x + self.perp() * turn.y
    }

    /// The length.
    #[doc(alias = "magnitude")]
    #[inline]
    pub fn length(self) -> f32 {
        self.precise().length() as f32
    }

    /// The square of the length, which is cheaper and sorts the same way.
    #[inline]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The distance between two points.
    #[inline]
    pub fn distance(self, other: impl Into<Self>) -> f32 {
        (self - other.into()).length()
    }

    /// The square of the distance between two points.
    #[inline]
    pub fn distance_squared(self, other: impl Into<Self>) -> f32 {
        (self - other.into()).length_squared()
    }

    /// The same direction at length 1. Zero stays zero.
    #[doc(alias = "normalize", alias = "normalise")]
    #[inline]
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        self.precise().normalize_or_zero().rounded()
    }

    /// Shortened to `limit` if it is longer.
    #[doc(alias = "limit")]
    #[inline]
    #[must_use]
    pub fn clamp_length_max(self, limit: f32) -> Self {
        // Most are well within it, which `f32` is enough to tell.
        if self.x.abs() + self.y.abs() < limit {
            return self + Self::ZERO;
        }
        self.precise().clamp_length_max(max(f64::from(limit), 0.0)).rounded()
    }

    /// The dot product: positive when the two point the same way.
    #[inline]
    pub fn dot(self, other: impl Into<Self>) -> f32 {
        let other = other.into();
        self.x * other.x + self.y * other.y
    }

    /// Turned a quarter turn from +x toward +y.
    #[doc(alias = "perpendicular")]
    #[inline]
    #[must_use]
    pub fn perp(self) -> Self {
        vec2(-self.y, self.x)
    }

    /// The 2D cross product: positive when `other` lies on the side of [`perp`](Self::perp).
    #[doc(alias = "cross")]
    #[inline]
    pub fn perp_dot(self, other: impl Into<Self>) -> f32 {
        self.perp().dot(other)
    }

    /// The point that is `share` of the way to `other`.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: impl Into<Self>, share: f32) -> Self {
        let from = self.precise();
        (from + (other.into().precise() - from) * f64::from(share)).rounded()
    }

    /// Mirrored in a surface with this normal, which need not have length 1.
    #[must_use]
    pub fn reflect(self, normal: impl Into<Self>) -> Self {
        let (vector, normal) = (self.precise(), normal.into().precise().normalize_or_zero());
        (vector - normal * (2.0 * vector.dot(normal))).rounded()
    }

    /// The smaller x and the smaller y.
    #[inline]
    #[must_use]
    pub fn min(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        vec2(min(self.x, other.x), min(self.y, other.y))
    }

    /// The larger x and the larger y.
    #[inline]
    #[must_use]
    pub fn max(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        vec2(max(self.x, other.x), max(self.y, other.y))
    }

    /// With both signs dropped.
    #[inline]
    #[must_use]
    pub fn abs(self) -> Self {
        vec2(self.x.abs(), self.y.abs())
    }

    /// Whether neither part is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    #[inline]
    pub(crate) fn precise(self) -> DVec2 {
        DVec2 { x: self.x.into(), y: self.y.into() }
    }

    /// How far it goes toward −x, −y, +x and +y.
    #[inline(always)]
    pub(crate) fn outward(self) -> wide::f32x4 {
        self.twice() * wide::f32x4::from([-1.0, -1.0, 1.0, 1.0])
    }

    /// The same as comparing it with `ZERO`, in one test.
    #[inline(always)]
    pub(crate) fn is_zero(self) -> bool {
        (self.x.to_bits() | self.y.to_bits()) << 1 == 0
    }

    #[inline(always)]
    pub(crate) fn twice(self) -> wide::f32x4 {
        wide::f32x4::from([self.x, self.y, self.x, self.y])
    }
}
