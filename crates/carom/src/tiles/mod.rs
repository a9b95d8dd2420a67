//! Tile maps: a sparse, editable grid of tiles that is one body.

mod chunks;
mod query;
mod tile;

use alloc::vec;
use alloc::vec::Vec;

use self::chunks::{Chunks, SHIFT, SIDE};
pub use self::tile::{Tile, TileId};
use crate::broad_phase::Block;
use crate::error::check;
use crate::geometry::{Aabb, DVec2, dvec2};
use crate::util::{floor_to_int, max, min, sort};
use crate::{LIMIT, Rect, Result, Vec2};

const MAX_OVERHANG_CELLS: f64 = 64.0;
pub(super) const MAX_CELL: i32 = 1 << 24;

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
    chunks: Chunks,
    /// The least and greatest column and row that has ever held a tile.
    extent: Option<Block>,
    /// How far any tile's shape reaches out of its cell.
    overhang: DVec2,
}

impl TileGrid {
    /// An empty grid whose cell `[0, 0]` has its `min` corner at `origin`.
    pub fn new(origin: impl Into<Vec2>, cell_size: impl Into<Vec2>) -> Result<Self> {
        let (origin, cell_size) = (check::vector(origin.into(), "origin")?, cell_size.into());
        check::positive_size(cell_size, "cell_size")?;
        Ok(Self {
            origin,
            cell_size,
            per_cell: dvec2(1.0 / f64::from(cell_size.x), 1.0 / f64::from(cell_size.y)),
            palette: vec![Tile::full()],
            chunks: Chunks::default(),
            extent: None,
            overhang: DVec2::ZERO,
        })
    }

    /// Adds a kind of tile, for use in any number of cells. A grid holds up to 65,535 kinds.
    pub fn define(&mut self, tile: Tile) -> Result<TileId> {
        check::that(self.palette.len() < usize::from(u16::MAX), "tile", "one of at most 65,535 kinds")?;
        let tile = self.admit(tile)?;
        self.palette.push(tile);
        Ok(TileId(self.palette.len() as u16))
    }

    /// Changes a kind of tile that was [defined](Self::define), in every cell that holds it.
    pub fn redefine(&mut self, id: TileId, tile: Tile) -> Result<()> {
        check::that(
            id > TileId::FULL && self.tile(id).is_some(),
            "id",
            "one that `define` gave for this grid",
        )?;
        self.palette[usize::from(id.0) - 1] = self.admit(tile)?;
        // So that a save, which has only the kinds as they are now, loads as the same grid.
        self.overhang = self.palette.iter().fold(DVec2::ZERO, |most, tile| self.overhang_of(tile).max(most));
        Ok(())
    }

    /// Checks a kind of tile, and makes room for its overhang.
    fn admit(&mut self, tile: Tile) -> Result<Tile> {
        let tile = tile.validate()?;
        let overhang = self.overhang_of(&tile).max(self.overhang);
        check::that(
            (overhang * self.per_cell).max_norm() <= MAX_OVERHANG_CELLS,
            "tile",
            "within 64 cells of its own cell",
        )?;
        self.overhang = overhang;
        Ok(tile)
    }

    fn overhang_of(&self, tile: &Tile) -> DVec2 {
        let bounds = tile.outline.as_ref().map(|outline| Aabb::from(outline.bounds()));
        bounds.map_or(DVec2::ZERO, |bounds| (-bounds.min).max(bounds.max - self.cell_size.precise()))
    }

    /// The kind of tile with this id: `None` for [`TileId::EMPTY`].
    #[inline]
    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.palette.get(usize::from(id.0).wrapping_sub(1))
    }

    /// Puts a tile in a cell, or clears it with [`TileId::EMPTY`].
    pub fn set(&mut self, cell: [i32; 2], tile: TileId) -> Result<()> {
        self.check_placement(cell, tile)?;
        self.chunks.set(cell, tile);
        if tile != TileId::EMPTY {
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
            self.cell_box(cell).max_norm() <= f64::from(LIMIT),
            "cell",
            "at coordinates within ±1,000,000",
        )
    }

    /// The tile in a cell.
    #[inline]
    pub fn get(&self, cell: [i32; 2]) -> TileId {
        self.chunks.holding(cell).tile(cell)
    }

    /// Every cell that holds a tile, by row and then by column.
    pub fn cells(&self) -> impl Iterator<Item = ([i32; 2], TileId)> {
        let mut chunks: Vec<_> = self.chunks.iter().collect();
        sort::by_key(&mut chunks, |([x, y], _)| (*y, *x));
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
    pub(crate) fn extent(&self) -> Option<[[i32; 2]; 2]> {
        self.extent
    }

    pub(crate) fn palette(&self) -> &[Tile] {
        &self.palette
    }

    pub(crate) fn set_origin(&mut self, origin: Vec2) {
        self.origin = origin;
    }

    /// Both edges come from the same formula, so neighbours share theirs exactly.
    #[inline]
    pub(crate) fn cell_box(&self, [column, row]: [i32; 2]) -> Aabb {
        let corner = |index: DVec2| self.origin.precise() + index * self.cell_size.precise();
        let index = dvec2(column.into(), row.into());
        Aabb { min: corner(index), max: corner(index + DVec2::splat(1.0)) }
    }
}

impl core::fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("TileGrid");
        fields.field("origin", &self.origin).field("cell_size", &self.cell_size);
        fields.field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
