//! The shape of any kind of body, and which kinds take which.

use carom::{Outline, Shape, TileGrid};

use crate::error::{Error, Result};

pub enum Geometry {
    Outline(Outline),
    Tiles(TileGrid),
}

impl Geometry {
    pub(crate) fn outline(self) -> Result<Outline> {
        match self {
            Self::Outline(outline) => Ok(outline),
            Self::Tiles(_) => Err(Error::Type("`shape` must be a shape, not a tile grid".into())),
        }
    }

    pub(crate) fn convex(self) -> Result<Shape> {
        match self.outline()?.parts() {
            &[shape] => Ok(shape),
            _ => Err(Error::Value(
                "`shape` must be convex, with at most 8 corners, for this kind of body".into(),
            )),
        }
    }

    pub(crate) fn grid(self) -> Result<TileGrid> {
        match self {
            Self::Tiles(grid) => Ok(grid),
            Self::Outline(_) => Err(Error::Type("`shape` must be a tile grid".into())),
        }
    }
}
