use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashTable;

use super::walk::{Block, Walk, cells_under};
use super::{Search, Tile, TileId};
use crate::error::check;
use crate::geometry::convex::Aabb;
use crate::geometry::dvec2::{DVec2, dvec2};
use crate::math::{floor_to_int, max, min};
use crate::{LIMIT, Rect, Result, Vec2};

/// Chunks are 32 cells wide, so that one word says which cells of a row are occupied.
const SHIFT: i32 = 5;
const SIDE: usize = 1 << SHIFT;
/// The rows that a search of a region reads at once.
const BAND: usize = 4;
const MAX_OVERHANG_CELLS: f64 = 64.0;
const MAX_CELL: i32 = 1 << 24;

#[derive(Clone)]
#[repr(C)]
struct Chunk {
    /// Padded with empty rows, so that a band can be read from any row.
    occupied: [u32; SIDE + BAND - 1],
    /// The cells that hold anything but `TileId::FULL`. The others are known without reading `tiles`,
    /// which is sixteen times the size and seldom in the cache.
    special: [u32; SIDE],
    tiles: [[TileId; SIDE]; SIDE],
}

/// The bits from each column on. On baseline x86-64, a load is cheaper than a shift by a variable.
const FROM_COLUMN: [u32; SIDE + 1] = {
    let (mut masks, mut column) = ([0; _], 0);
    while column < SIDE {
        masks[column] = u32::MAX << column;
        column += 1;
    }
    masks
};

static EMPTY_CHUNK: Chunk = Chunk { occupied: [0; _], special: [0; _], tiles: [[TileId::EMPTY; SIDE]; SIDE] };

/// A map of tiles, added to a world as one body with [`Body::tiles`](crate::Body::tiles).
///
/// It has no size: cells are `[column, row]`, may be negative, and cost memory only where there
/// are tiles. Clones share their cells until one is changed.
///
/// ```
/// use carom::{Body, Polygon, Tile, TileGrid, TileId, World};
///
/// let mut grid = TileGrid::new([0.0, 0.0], [16.0, 16.0])?;
/// let ramp = grid.define(Tile::shaped(Polygon::new([[0.0, 16.0], [16.0, 16.0], [16.0, 0.0]])?))?;
/// for column in 0..40 {
///     grid.set([column, 10], TileId::FULL)?;
/// }
/// grid.set([20, 9], ramp)?;
/// World::new().add(Body::tiles(grid))?;
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias = "tilemap")]
#[derive(Clone)]
pub struct TileGrid {
    origin: Vec2,
    cell_size: Vec2,
    per_cell: DVec2,
    /// The tile for each id but `EMPTY`.
    palette: Vec<Tile>,
    chunks: HashTable<([i32; 2], Arc<Chunk>)>,
    /// The least and greatest column and row that has ever held a tile.
    extent: Option<Block>,
    /// How far any tile's shape reaches out of its cell.
    overhang: DVec2,
}

#[inline(always)]
fn hash([x, y]: [i32; 2]) -> u64 {
    let mixed = (u64::from(x as u32) << 32 | u64::from(y as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 32)
}

#[inline(always)]
fn within_chunk(coordinate: i32) -> usize {
    coordinate as usize % SIDE
}

impl TileGrid {
    /// An empty grid whose cell `[0, 0]` has its `min` corner at `origin`.
    pub fn new(origin: impl Into<Vec2>, cell_size: impl Into<Vec2>) -> Result<Self> {
        let (origin, cell_size) = (check::vector(origin.into(), "origin")?, cell_size.into());
        check::positive(cell_size.x, "cell_size")?;
        check::positive(cell_size.y, "cell_size")?;
        Ok(Self {
            origin,
            cell_size,
            per_cell: dvec2(1.0 / f64::from(cell_size.x), 1.0 / f64::from(cell_size.y)),
            palette: vec![Tile::full()],
            chunks: HashTable::new(),
            extent: None,
            overhang: DVec2::ZERO,
        })
    }

    /// Adds a kind of tile, for use in any number of cells. A grid holds up to 65,535 kinds.
    pub fn define(&mut self, tile: Tile) -> Result<TileId> {
        let tile = tile.validate()?;
        check::that(self.palette.len() < usize::from(u16::MAX), "tile", "one of at most 65,535 kinds")?;
        if let Some(outline) = &tile.outline {
            let bounds = Aabb::from(outline.bounds());
            let overhang = (-bounds.min).max(bounds.max - self.cell_size.precise()).max(self.overhang);
            let near = (overhang * self.per_cell).magnitude() <= MAX_OVERHANG_CELLS;
            check::that(near, "tile", "within 64 cells of its own cell")?;
            self.overhang = overhang;
        }
        self.palette.push(tile);
        Ok(TileId(self.palette.len() as u16))
    }

    /// The kind of tile with this id: `None` for [`TileId::EMPTY`].
    #[inline]
    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.palette.get(usize::from(id.0).wrapping_sub(1))
    }

    /// Puts a tile in a cell, or clears it with [`TileId::EMPTY`].
    pub fn set(&mut self, cell: [i32; 2], tile: TileId) -> Result<()> {
        self.check_placement(cell, tile)?;
        let key = cell.map(|coordinate| coordinate >> SHIFT);
        let [x, y] = cell.map(within_chunk);
        if tile == TileId::EMPTY && self.chunk(key).is_none() {
            return Ok(());
        }
        let blank = || (key, Arc::new(EMPTY_CHUNK.clone()));
        let mut entry =
            self.chunks.entry(hash(key), |entry| entry.0 == key, |entry| hash(entry.0)).or_insert_with(blank);
        let chunk = Arc::make_mut(&mut entry.get_mut().1);
        chunk.tiles[y][x] = tile;
        chunk.special[y] = chunk.special[y] & !(1 << x) | u32::from(tile != TileId::FULL) << x;
        if tile == TileId::EMPTY {
            chunk.occupied[y] &= !(1 << x);
            if chunk.occupied == EMPTY_CHUNK.occupied {
                entry.remove();
            }
        } else {
            chunk.occupied[y] |= 1 << x;
            let [low, high] = self.extent.unwrap_or([cell; 2]);
            self.extent = Some([[0, 1].map(|i| min(low[i], cell[i])), [0, 1].map(|i| max(high[i], cell[i]))]);
        }
        Ok(())
    }

    pub(crate) fn check_placement(&self, cell: [i32; 2], tile: TileId) -> Result<()> {
        check::that(usize::from(tile.0) <= self.palette.len(), "tile", "defined in this grid")?;
        let countable = cell.iter().all(|coordinate| (-MAX_CELL..=MAX_CELL).contains(coordinate));
        check::that(countable, "cell", "within ±16,777,216 cells of the origin")?;
        check::that(
            self.cell_box(cell).magnitude() <= f64::from(LIMIT),
            "cell",
            "at coordinates within ±1,000,000",
        )
    }

    /// The tile in a cell.
    #[inline]
    pub fn get(&self, cell: [i32; 2]) -> TileId {
        let [x, y] = cell.map(within_chunk);
        self.chunk(cell.map(|coordinate| coordinate >> SHIFT))
            .map_or(TileId::EMPTY, |chunk| chunk.tiles[y][x])
    }

    /// Every cell that holds a tile, by row and then by column.
    pub fn cells(&self) -> impl Iterator<Item = ([i32; 2], TileId)> {
        let mut chunks: Vec<_> = self.chunks.iter().collect();
        chunks.sort_unstable_by_key(|([x, y], _)| (*y, *x));
        let bands = chunks.chunk_by(|a, b| a.0[1] == b.0[1]);
        let rows =
            bands.flat_map(|band| (0..SIDE).flat_map(move |y| band.iter().map(move |&entry| (entry, y))));
        let rows: Vec<_> = rows.filter(|((_, chunk), y)| chunk.occupied[*y] != 0).collect();
        rows.into_iter().flat_map(|((key, chunk), y)| {
            let cells = (key[0] << SHIFT..).zip(chunk.tiles[y]).filter(|&(_, tile)| tile != TileId::EMPTY);
            cells.map(move |(column, tile)| ([column, (key[1] << SHIFT) + y as i32], tile))
        })
    }

    /// The `min` corner of cell `[0, 0]`.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The cell that holds a point. A point on a grid line goes to the cell with greater numbers.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> [i32; 2] {
        let (offset, size) = (point.into().precise() - self.origin.precise(), self.cell_size.precise());
        [floor_to_int(offset.x / size.x), floor_to_int(offset.y / size.y)]
    }

    /// The box that a cell covers.
    pub fn cell_rect(&self, cell: [i32; 2]) -> Rect {
        self.cell_box(cell).rounded()
    }

    /// A box that holds every tile, or `None` if there have been none. Clearing cells does not
    /// shrink it.
    pub fn bounds(&self) -> Option<Rect> {
        self.reach().map(|reach| reach.rounded())
    }

    pub(crate) fn reach(&self) -> Option<Aabb> {
        self.extent.map(|[low, high]| self.cell_reach(low).union(&self.cell_reach(high)))
    }

    /// All that a tile in this cell could cover.
    pub(crate) fn cell_reach(&self, cell: [i32; 2]) -> Aabb {
        self.cell_box(cell).grown(self.overhang)
    }

    #[cfg(feature = "serde")]
    pub(super) fn extent(&self) -> Option<[[i32; 2]; 2]> {
        self.extent
    }

    pub(crate) fn palette(&self) -> &[Tile] {
        &self.palette
    }

    pub(crate) fn set_origin(&mut self, origin: Vec2) {
        self.origin = origin;
    }

    /// Both edges come from the same formula, so neighbours share theirs exactly.
    #[inline(always)]
    pub(crate) fn cell_box(&self, [column, row]: [i32; 2]) -> Aabb {
        let corner = |index: DVec2| self.origin.precise() + index * self.cell_size.precise();
        let index = dvec2(column.into(), row.into());
        Aabb { min: corner(index), max: corner(index + DVec2::splat(1.0)) }
    }

    #[inline(always)]
    fn chunk(&self, key: [i32; 2]) -> Option<&Chunk> {
        self.chunks.find(hash(key), |entry| entry.0 == key).map(|entry| &*entry.1)
    }

    /// Visits the occupied cells that a search reaches. They come out of masked words, so empty
    /// space costs next to nothing.
    #[inline(always)]
    pub(crate) fn search<'a>(
        &'a self,
        search: &Search,
        limit: &mut f64,
        mut visit: impl FnMut([i32; 2], &'a Tile, &mut f64),
    ) {
        let Some(extent) = self.extent else { return };
        let visit = core::convert::identity(
            #[inline(always)]
            |chunk: &Chunk, cell: [i32; 2], limit: &mut f64| {
                let [x, y] = cell.map(within_chunk);
                let id = if chunk.special[y] >> x & 1 == 0 { TileId::FULL } else { chunk.tiles[y][x] };
                if let Some(tile) = self.tile(id) {
                    visit(cell, tile, limit);
                }
            },
        );
        match search.translated(-self.origin.precise()).in_cells(self.overhang, self.per_cell) {
            Search::Region(region) => {
                if let Some(block) = cells_under(&region, extent) {
                    self.search_block(block, limit, visit);
                }
            }
            Search::Path(path) => self.search_along(Walk::new(&path, extent, *limit), limit, visit),
        }
    }

    /// Four rows are read as one word, so that the cells round a character take one pass of one loop.
    #[inline(always)]
    fn search_block(
        &self,
        [[left, top], [right, bottom]]: Block,
        limit: &mut f64,
        mut visit: impl FnMut(&Chunk, [i32; 2], &mut f64),
    ) {
        const EACH_ROW: u128 = u128::MAX / u32::MAX as u128;
        let mut row = top;
        while row <= bottom {
            let y = within_chunk(row);
            let rows = min(min((bottom - row) as usize + 1, SIDE - y), BAND);
            for chunk_x in left >> SHIFT..(right >> SHIFT) + 1 {
                let Some(chunk) = self.chunk([chunk_x, row >> SHIFT]) else { continue };
                let band =
                    (0..BAND).fold(0, |band, i| band | u128::from(chunk.occupied[y + i]) << (SIDE * i));
                let wanted = u128::from(columns_in_chunk(chunk_x, left, right)) * EACH_ROW;
                let mut bits = band & wanted & u128::MAX >> (SIDE * (BAND - rows));
                while bits != 0 {
                    if *limit < 0.0 {
                        return;
                    }
                    let bit = bits.trailing_zeros() as i32;
                    bits &= bits - 1;
                    visit(chunk, [(chunk_x << SHIFT) + bit % SIDE as i32, row + (bit >> SHIFT)], limit);
                }
            }
            row += rows as i32;
        }
    }

    #[inline(always)]
    fn search_along(
        &self,
        mut walk: Walk,
        limit: &mut f64,
        mut visit: impl FnMut(&Chunk, [i32; 2], &mut f64),
    ) {
        // The first chunk is on its way from memory while the walk is still dividing.
        let mut key = walk.first_cell().map(|coordinate| coordinate >> SHIFT);
        let mut chunk = self.chunk(key).unwrap_or(&EMPTY_CHUNK);
        while let Some((row, mut run)) = walk.next_row() {
            // Most rows lie in the same chunk as the last one and have nothing in the way.
            let elsewhere =
                (run.first >> SHIFT ^ key[0]) | (run.last >> SHIFT ^ key[0]) | (row >> SHIFT ^ key[1]);
            let wanted = FROM_COLUMN[within_chunk(run.first)] & !FROM_COLUMN[within_chunk(run.last) + 1];
            if elsewhere as u32 | (chunk.occupied[within_chunk(row)] & wanted) == 0 {
                continue;
            }
            while !run.is_empty() {
                let here = [run.near() >> SHIFT, row >> SHIFT];
                if key != here {
                    (key, chunk) = (here, self.chunk(here).unwrap_or(&EMPTY_CHUNK));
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
#[inline(always)]
fn columns_in_chunk(chunk_x: i32, first: i32, last: i32) -> u32 {
    let start = chunk_x << SHIFT;
    FROM_COLUMN[within_chunk(max(first - start, 0))] & !FROM_COLUMN[within_chunk(min(last - start, 31)) + 1]
}

impl core::fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("TileGrid");
        fields.field("origin", &self.origin).field("cell_size", &self.cell_size);
        fields.field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
