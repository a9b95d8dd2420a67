//! The frozen forms of tile grids and outlines.

use alloc::vec;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::error::check;
use crate::save::Saved;
use crate::{Outline, Result, Shape, Tile, TileGrid, TileId, Vec2};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedGrid {
    cell_size: Vec2,
    /// The kinds of tile from id 2 on.
    kinds: Vec<SavedTile>,
    /// The least and greatest cell that has ever held a tile.
    extent: Option<[[i32; 2]; 2]>,
    /// A cell, and the tiles from there to the right.
    runs: Vec<([i32; 2], Vec<TileId>)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTile {
    parts: Option<Vec<Shape>>,
    one_way: bool,
    friction: f32,
    conveyor: f32,
}

impl SavedGrid {
    pub fn new(grid: &TileGrid) -> Self {
        let kinds = grid.palette()[1..].iter().map(|tile| SavedTile {
            parts: tile.outline().map(|outline| outline.parts().to_vec()),
            one_way: tile.one_way,
            friction: tile.friction,
            conveyor: tile.conveyor,
        });
        let mut runs: Vec<([i32; 2], Vec<TileId>)> = Vec::new();
        for (cell, tile) in grid.cells() {
            match runs.last_mut() {
                Some(([column, row], tiles)) if [*column + tiles.len() as i32, *row] == cell => {
                    tiles.push(tile)
                }
                _ => runs.push((cell, vec![tile])),
            }
        }
        Self { cell_size: grid.cell_size(), kinds: kinds.collect(), extent: grid.extent(), runs }
    }

    pub fn load(self, origin: Vec2) -> Result<TileGrid> {
        let mut grid = TileGrid::new(origin, self.cell_size)?;
        for SavedTile { parts, one_way, friction, conveyor } in self.kinds {
            grid.define(Tile {
                outline: parts.map(Outline::from_parts).transpose()?,
                one_way,
                friction,
                conveyor,
            })?;
        }
        for corner in self.extent.into_iter().flatten() {
            grid.set(corner, TileId::FULL)?;
            grid.set(corner, TileId::EMPTY)?;
        }
        for ([first, row], tiles) in self.runs {
            for (column, tile) in (first..=i32::MAX).zip(tiles) {
                grid.set([column, row], tile)?;
            }
        }
        check::that(grid.extent() == self.extent, "extent", "around all the tiles")?;
        Ok(grid)
    }
}

impl Saved for TileGrid {
    /// Its origin, and the rest.
    type V1 = (Vec2, SavedGrid);

    fn save(&self) -> Self::V1 {
        (self.origin(), SavedGrid::new(self))
    }

    fn load((origin, grid): Self::V1) -> Result<Self> {
        grid.load(origin)
    }
}

impl Saved for Outline {
    type V1 = Vec<Shape>;

    fn save(&self) -> Vec<Shape> {
        self.parts().to_vec()
    }

    fn load(parts: Vec<Shape>) -> Result<Self> {
        Self::from_parts(parts)
    }
}
