//! Tile grids.

use carom::{Outline, Tile, TileGrid, TileId, Vec2};
use carom_bindings::TileOptions;

use super::Call;
use crate::args::Mut;
use crate::error::Result;
use crate::options::Named;
use crate::records::GridCell;

pub fn calls() -> Vec<Call> {
    calls! {
        /// Cell 0, 0 has its corner at the origin. Tile 0 is empty, and tile 1 is full.
        "new_tile_grid"(origin: Vec2, cell_size: Vec2) => TileGrid::new(origin, cell_size)?;
        /// A new kind of tile. Its shape is measured from the cell's corner; with none, it fills the cell.
        "tile_grid.define"(grid: Mut<TileGrid>, shape: Option<Outline>, tile_options: Named) =>
            grid.define(kind(shape, tile_options)?)?;
        /// Changes a kind of tile, in every cell that holds it.
        "tile_grid.redefine"(grid: Mut<TileGrid>, tile: TileId, shape: Option<Outline>, tile_options: Named) =>
            grid.redefine(tile, kind(shape, tile_options)?)?;
        /// What a kind of tile was defined as.
        "tile_grid.get_tile"(grid: Mut<TileGrid>, tile: TileId) => grid.tile(tile).cloned();
        /// The tile in a cell, or 0.
        "tile_grid.get"(grid: Mut<TileGrid>, cell: [i32; 2]) => grid.get(cell);
        /// Puts a tile in a cell. To change a grid that is in a world, call `set_tile` on its body.
        "tile_grid.set"(grid: Mut<TileGrid>, cell: [i32; 2], tile: TileId) => grid.set(cell, tile)?;
        /// Those that are not empty.
        "tile_grid.get_cells"(grid: Mut<TileGrid>) => grid.cells().map(|(cell, tile)| GridCell(cell, tile)).collect::<Vec<_>>();
        /// The column and row that hold a point.
        "tile_grid.cell_at"(grid: Mut<TileGrid>, point: Vec2) => grid.cell_at(point);
        "tile_grid.cell_rect"(grid: Mut<TileGrid>, cell: [i32; 2]) => grid.cell_rect(cell);
        /// The bounds of its cells, unless all are empty.
        "tile_grid.get_rect"(grid: Mut<TileGrid>) => grid.bounds();
        "tile_grid.get_origin"(grid: Mut<TileGrid>) => grid.origin();
        "tile_grid.get_cell_size"(grid: Mut<TileGrid>) => grid.cell_size();
    }
}

fn kind(shape: Option<Outline>, options: Named) -> Result<Tile> {
    Ok(options.apply(TileOptions::new(shape))?.0)
}
