//! The axis-aligned box.

use crate::error::check;
use crate::{Result, Vec2};

/// A box whose sides are parallel to the axes.
///
/// It stores its corners, so that neighbours built from the same numbers share an edge exactly.
///
/// ```
/// use carom::Rect;
///
/// let ground = Rect::from_corner([50.0, 550.0], [700.0, 50.0]);
/// assert_eq!(ground, Rect::from_center([400.0, 575.0], [700.0, 50.0]));
/// ```
#[doc(alias = "aabb", alias = "box")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The corner with the smaller coordinates: the top left when y points down.
    pub min: Vec2,
    /// The opposite corner.
    pub max: Vec2,
}

impl Rect {
    /// From the corner with the smaller coordinates, and the width and height.
    #[inline]
    pub fn from_corner(corner: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let min = corner.into();
        Self { min, max: min + size.into() }
    }

    /// From two opposite corners, in any order.
    #[inline]
    pub fn from_corners(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        let (a, b) = (a.into(), b.into());
        // The operands are swapped so that a NaN in either survives, to be refused later.
        Self { min: a.min(b), max: b.max(a) }
    }

    /// From the centre, and the width and height.
    #[inline]
    pub fn from_center(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (center, half) = (center.into(), size.into() * 0.5);
        Self { min: center - half, max: center + half }
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The extent along x.
    #[inline]
    pub fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    /// The extent along y.
    #[inline]
    pub fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    /// Moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// With every side moved outward by `margin`.
    #[inline]
    #[must_use]
    pub fn expanded(self, margin: f32) -> Self {
        Self { min: self.min - Vec2::splat(margin), max: self.max + Vec2::splat(margin) }
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Checks that the corners are in range and the size is not negative.
    pub fn validate(self) -> Result<Self> {
        check::vector(self.min, "corner")?;
        check::vector(self.max, "corner + size")?;
        check::that(self.min.x <= self.max.x && self.min.y <= self.max.y, "size", "zero or more")?;
        Ok(self)
    }
}
