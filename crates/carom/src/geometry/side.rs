//! The up direction, and the side of a collision.

use crate::{Vec2, vec2};

/// Which way is up. A world's is along y, and an [actor's own](crate::World::set_up) can be sideways too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Up {
    /// y grows downward, as on a screen and in Tiled, LDtk and macroquad.
    #[default]
    NegativeY,
    /// y grows upward, as in Bevy.
    PositiveY,
    /// Toward smaller x, for an actor that stands on a wall to its right.
    NegativeX,
    /// Toward larger x, for an actor that stands on a wall to its left.
    PositiveX,
}

impl Up {
    /// The unit vector that points up.
    #[inline]
    pub const fn vector(self) -> Vec2 {
        const VECTORS: &[Vec2; 4] = &[vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(1.0, 0.0)];
        VECTORS[self as usize]
    }

    /// The unit vector that counts as right: along +x, or along +y when up is sideways.
    #[inline]
    pub const fn right(self) -> Vec2 {
        vec2(self.vector().y.abs(), self.vector().x.abs())
    }

    #[inline]
    pub(crate) const fn is_sideways(self) -> bool {
        matches!(self, Self::NegativeX | Self::PositiveX)
    }

    /// A vector as its rightward and upward parts.
    #[inline]
    pub(crate) fn to_local(self, vector: Vec2) -> Vec2 {
        vec2(vector.dot(self.right()), vector.dot(self.vector()))
    }

    /// The vector with these rightward and upward parts.
    #[inline(always)]
    pub(crate) fn to_world(self, local: Vec2) -> Vec2 {
        self.right() * local.x + self.vector() * local.y + Vec2::ZERO
    }
}

/// A side of the moving body. A body that lands is hit on its `Bottom`.
///
/// A box has four sides for good, so this enum can be matched exhaustively.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Its head met a ceiling.
    Top,
    /// Its feet met a floor.
    Bottom,
    /// It met a wall on its left.
    Left,
    /// It met a wall on its right.
    Right,
}

impl Side {
    /// The side that a contact is on, from the normal that points toward the body. A slope of
    /// exactly 45° is a floor or a ceiling.
    #[inline]
    pub fn from_normal(normal: impl Into<Vec2>, up: Up) -> Self {
        let normal = up.to_local(normal.into());
        match normal.y.abs() >= normal.x.abs() {
            true if normal.y > 0.0 => Self::Bottom,
            true => Self::Top,
            false if normal.x > 0.0 => Self::Left,
            false => Self::Right,
        }
    }

    /// The same contact as the other body has it.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
