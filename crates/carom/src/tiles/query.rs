//! Broad phase queries of a tile grid: the tiles under a region or along a path.

use super::chunks::{BAND, Chunk, SHIFT, SIDE, within_chunk};
use super::tile::Tile;
use super::{MAX_CELL, TileGrid};
use crate::broad_phase::{Block, Dda, Path, Query, RowWalk, cells_of, cells_under};
use crate::geometry::Aabb;
use crate::util::{max, min};

/// The last column or row of a chunk.
const LAST: i32 = SIDE as i32 - 1;

/// The bits from each column on. On baseline x86-64, a load is cheaper than a shift by a variable.
const FROM_COLUMN: [u32; SIDE + 1] = {
    let (mut masks, mut column) = ([0; _], 0);
    while column < SIDE {
        masks[column] = u32::MAX << column;
        column += 1;
    }
    masks
};

type VisitCell<'a> = &'a mut dyn FnMut(&Chunk, [i32; 2], &mut f64);

/// The tiles that a short ray crosses, in its own order.
pub(crate) struct TilesAlong<'a> {
    grid: &'a TileGrid,
    line: Dda,
    chunk: &'a Chunk,
    stage: Stage,
}

/// What has been done about the cell that the line is in.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Entered,
    Offered,
    /// The line leaves it through a corner, and the cell on the other side of that has been offered too.
    Grazed,
}

impl<'a> TilesAlong<'a> {
    /// Takes the [limit](Query) of the ray as it is now.
    #[inline(always)]
    pub fn next(&mut self, limit: f64) -> Option<([i32; 2], &'a Tile)> {
        let Self { grid, line, chunk, stage } = self;
        if *stage == Stage::Offered && line.ends_here(limit) {
            return None;
        }
        let mut done = *stage;
        loop {
            if done == Stage::Entered && chunk.holds(line.cell()) {
                *stage = Stage::Offered;
                return Some((line.cell(), grid.tile(chunk.tile(line.cell()))?));
            }
            if line.is_spent() {
                return None;
            }
            if let Some(cell) = line.grazed().filter(|_| done != Stage::Grazed)
                && let Some(tile) = grid.tile(grid.get(cell))
            {
                *stage = Stage::Grazed;
                return Some((cell, tile));
            }
            if line.advance(SHIFT) {
                *chunk = grid.chunks.holding(line.cell());
            }
            done = Stage::Entered;
        }
    }
}

impl TileGrid {
    /// Visits the occupied cells that a query reaches. They come out of masked words, so empty
    /// space costs next to nothing.
    pub(crate) fn query<'a>(
        &'a self,
        query: &Query,
        limit: &mut f64,
        visit: &mut dyn FnMut([i32; 2], &'a Tile, &mut f64),
    ) {
        let Some(extent) = self.extent else { return };
        let visit = &mut |chunk: &Chunk, cell: [i32; 2], limit: &mut f64| {
            if let Some(tile) = self.tile(chunk.tile(cell)) {
                visit(cell, tile, limit);
            }
        };
        match self.in_cells(query) {
            Query::Region(region) | Query::Boxes(region) => match band_under(&region) {
                Some(block) => self.query_band(block, limit, visit),
                None => self.query_region(&region, extent, limit, visit),
            },
            Query::Path(path) => self.query_rows(&path, extent, limit, visit),
        }
    }

    #[inline(always)]
    fn in_cells(&self, query: &Query) -> Query {
        query.translated(-self.origin.precise()).in_cells(self.overhang, self.per_cell)
    }

    /// The tiles along a path, if it suits a [`Dda`].
    #[inline(always)]
    pub(crate) fn along(&self, path: &Path, limit: f64) -> Option<TilesAlong<'_>> {
        let Query::Path(path) = self.in_cells(&Query::Path(*path)) else { return None };
        let line = Dda::new(&path, limit)?;
        Some(TilesAlong { grid: self, chunk: self.chunks.holding(line.cell()), line, stage: Stage::Entered })
    }

    /// The tiles under a region, if it lies within one band, as that of most moves does.
    #[inline(always)]
    pub(crate) fn band(&self, region: &Aabb) -> Option<impl Iterator<Item = ([i32; 2], &Tile)>> {
        let (chunk, cells) = self.occupied(band_under(&self.in_cells(&Query::Region(*region)).bounds())?);
        Some(cells.filter_map(|cell| Some((cell, self.tile(chunk.tile(cell))?))))
    }

    /// The occupied cells in a band: up to four rows of one chunk. They are read as one word, so that the cells round
    /// a character take one pass of one loop.
    #[inline(always)]
    fn occupied(
        &self,
        [[left, top], [right, bottom]]: Block,
    ) -> (&Chunk, impl Iterator<Item = [i32; 2]> + use<>) {
        const ROWS: [u128; BAND] = [u128::MAX >> 96, u128::MAX >> 64, u128::MAX >> 32, u128::MAX];
        let chunk = self.chunks.holding([left, top]);
        let band = (0..BAND)
            .fold(0, |band, i| band | u128::from(chunk.occupied[within_chunk(top) + i]) << (SIDE * i));
        let columns = u64::from(columns_between(left, right)) * (1 << SIDE | 1);
        let mut bits =
            band & (u128::from(columns) << 64 | u128::from(columns)) & ROWS[(bottom - top) as usize % BAND];
        let cells = core::iter::from_fn(move || {
            let bit = (bits != 0).then_some(bits.trailing_zeros() as i32)?;
            bits &= bits - 1;
            Some([left & !LAST | bit & LAST, top + (bit >> SHIFT)])
        });
        (chunk, cells)
    }

    #[inline(always)]
    fn query_band(&self, band: Block, limit: &mut f64, mut visit: impl FnMut(&Chunk, [i32; 2], &mut f64)) {
        let (chunk, cells) = self.occupied(band);
        for cell in cells {
            if *limit < 0.0 {
                return;
            }
            visit(chunk, cell, limit);
        }
    }

    #[inline(never)]
    fn query_region(&self, region: &Aabb, extent: Block, limit: &mut f64, visit: VisitCell) {
        let Some([[left, mut row], [right, bottom]]) = cells_under(region, extent) else { return };
        while row <= bottom && *limit >= 0.0 {
            let (mut column, last_row) = (left, min(min(row + BAND as i32 - 1, row | LAST), bottom));
            while column <= right {
                self.query_band([[column, row], [min(column | LAST, right), last_row]], limit, &mut *visit);
                column = (column | LAST) + 1;
            }
            row = last_row + 1;
        }
    }

    #[inline(never)]
    fn query_rows(&self, path: &Path, extent: Block, limit: &mut f64, visit: VisitCell) {
        let mut walk = RowWalk::new(path, extent, *limit);
        // The first chunk is on its way from memory while the walk is still dividing.
        let mut key = walk.first_cell().map(|coordinate| coordinate >> SHIFT);
        let mut chunk = self.chunks.get(key);
        while let Some((row, mut run)) = walk.next_row() {
            // Most rows lie in the same chunk as the last one and have nothing in the way.
            let elsewhere =
                (run.first >> SHIFT ^ key[0]) | (run.last >> SHIFT ^ key[0]) | (row >> SHIFT ^ key[1]);
            let wanted = columns_between(run.first, run.last);
            if elsewhere as u32 | (chunk.occupied[within_chunk(row)] & wanted) == 0 {
                continue;
            }
            while !run.is_empty() {
                let here = [run.near() >> SHIFT, row >> SHIFT];
                if key != here {
                    (key, chunk) = (here, self.chunks.get(here));
                }
                let bits = chunk.occupied[within_chunk(row)] & columns_in_chunk(key[0], run.first, run.last);
                // With no tile in the way, this is the chunk's far edge.
                let x = run.either((bits | 1).ilog2() as i32, (bits | 1 << 31).trailing_zeros() as i32);
                let column = (key[0] << SHIFT) + x;
                run.skip_past(column);
                if bits != 0 {
                    visit(chunk, [column, row], limit);
                    walk.shorten(*limit, &mut run);
                }
            }
        }
    }
}

/// A bit for each column from `first` to `last` in a chunk, which must hold at least one of them.
#[inline]
fn columns_in_chunk(chunk_x: i32, first: i32, last: i32) -> u32 {
    let start = chunk_x << SHIFT;
    columns_between(max(first, start), min(last, start + LAST))
}

/// The same for two columns of one chunk.
#[inline]
fn columns_between(first: i32, last: i32) -> u32 {
    FROM_COLUMN[within_chunk(first)] & !FROM_COLUMN[within_chunk(last) + 1]
}

/// The cells under a region, if they are one band of one chunk.
#[inline(always)]
fn band_under(region: &Aabb) -> Option<Block> {
    let [[left, top], [right, bottom]] = [cells_of(region.min), cells_of(region.max)];
    let fits = ((left ^ right) | (top ^ bottom)) >> SHIFT == 0 && bottom - top < BAND as i32;
    (fits && region.max_norm() < f64::from(2 * MAX_CELL)).then_some([[left, top], [right, bottom]])
}
