//! Kinds of tile, and their ids.

use crate::error::check;
use crate::{Outline, Result};

/// Names a kind of tile in one [`TileGrid`](crate::TileGrid).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TileId(pub(crate) u16);

impl TileId {
    /// No tile. Every grid knows it.
    pub const EMPTY: Self = Self(0);
    /// A plain tile that fills its cell. Every grid knows it.
    pub const FULL: Self = Self(1);

    /// The id as a number: 0 for `EMPTY`, 1 for `FULL`, and then in the order of definition.
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The reverse of [`to_bits`](Self::to_bits). A grid refuses an id that it has not defined.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }
}

/// A kind of tile: its shape and its surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// `None` fills the cell.
    pub(crate) outline: Option<Outline>,
    pub(crate) one_way: bool,
    pub(crate) friction: f32,
    pub(crate) conveyor: f32,
}

impl Tile {
    /// A tile that fills its cell.
    pub const fn full() -> Self {
        Self { outline: None, one_way: false, friction: 1.0, conveyor: 0.0 }
    }

    /// A slope, a half tile or any other shape, in coordinates relative to the cell's `min` corner.
    /// It may overhang the cell by up to 64 cells.
    pub fn shaped(outline: impl Into<Outline>) -> Self {
        Self { outline: Some(outline.into()), ..Self::full() }
    }

    /// Makes it solid only from above.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Multiplies the grid's friction: 1 is ordinary ground, 0.1 is ice.
    #[must_use]
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Makes it carry what stands on it to the right at this speed, or to the left if negative.
    #[must_use]
    pub fn conveyor(self, speed: f32) -> Self {
        Self { conveyor: speed, ..self }
    }

    /// The shape, or `None` for a tile that fills its cell.
    pub fn outline(&self) -> Option<&Outline> {
        self.outline.as_ref()
    }

    /// Whether it is solid only from above.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    /// What it [multiplies](Self::friction) the grid's friction by.
    pub fn friction_factor(&self) -> f32 {
        self.friction
    }

    /// The speed of its [conveyor](Self::conveyor).
    pub fn conveyor_speed(&self) -> f32 {
        self.conveyor
    }

    pub(super) fn validate(mut self) -> Result<Self> {
        check::non_negative(self.friction, "friction")?;
        check::in_range(self.conveyor, "conveyor")?;
        self.outline = self.outline.map(Outline::validate).transpose()?;
        Ok(self)
    }
}
