//! The up direction, and the side of a collision.

use crate::{Vec2, vec2};

/// Which way is up. In both cases x grows to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Up {
    /// y grows downward, as on a screen and in Tiled, LDtk and macroquad.
    #[default]
    NegativeY,
    /// y grows upward, as in Bevy.
    PositiveY,
}

impl Up {
    /// The unit vector that points up.
    #[inline]
    pub const fn vector(self) -> Vec2 {
        match self {
            Self::NegativeY => vec2(0.0, -1.0),
            Self::PositiveY => vec2(0.0, 1.0),
        }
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
        let normal = normal.into();
        match (normal.y.abs() >= normal.x.abs(), normal.dot(up.vector()) > 0.0, normal.x > 0.0) {
            (true, true, _) => Self::Bottom,
            (true, false, _) => Self::Top,
            (false, _, true) => Self::Left,
            (false, _, false) => Self::Right,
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
