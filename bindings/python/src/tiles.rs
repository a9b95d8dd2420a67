//! Tiles and tile grids.

use carom::TileId;
use carom_bindings::{Geometry, TileOptions};
use pyo3::prelude::*;

use crate::arguments::{Arg, Argument, Keywords, configure};
use crate::body::Body;
use crate::errors::{Result, wrong_type};
use crate::results::{Object, Pair, Quad, call, pair, quad, saveable};
use crate::shapes::{outline, outline_to_python};

/// A kind of tile. With no `shape` it fills its cell; a shape is relative to the cell's top left corner.
///
/// Options: `one_way`, `friction` (1; 0.1 is ice) and `conveyor`.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Tile(carom::Tile);

#[pymethods]
impl Tile {
    #[new]
    #[pyo3(signature = (shape = None, **options))]
    fn new(shape: Option<Arg>, options: Option<Keywords>) -> Result<Self> {
        let shape = shape.map(|shape| outline(shape, "shape")).transpose()?;
        let tile = configure(TileOptions::new(shape), options)?.0;
        // Only the shape has to wait for a grid to be checked.
        let material = carom::Tile::full().friction(tile.friction_factor()).conveyor(tile.conveyor_speed());
        carom::TileGrid::new(carom::Vec2::ZERO, carom::Vec2::splat(16.0))?.define(material)?;
        Ok(Self(tile))
    }

    /// Its shape, or None if it fills its cell.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        self.0.outline().map(|outline| outline_to_python(py, outline)).transpose()
    }

    /// Whether it is solid only from above.
    #[getter]
    fn one_way(&self) -> bool {
        self.0.is_one_way()
    }

    /// What it multiplies its grid's friction by.
    #[getter]
    fn friction(&self) -> f32 {
        self.0.friction_factor()
    }

    /// The speed at which it carries what stands on it to the right.
    #[getter]
    fn conveyor(&self) -> f32 {
        self.0.conveyor_speed()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> Result<((Option<Object<'py>>,), Object<'py>)> {
        let options =
            (("one_way", self.one_way()), ("friction", self.friction()), ("conveyor", self.conveyor()));
        Ok(((self.shape(py)?,), call!(py, "builtins", "dict", options)))
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        let (shape, one_way) =
            (call!(py, "builtins", "repr", self.shape(py)?), if self.one_way() { "True" } else { "False" });
        Ok(format!(
            "Tile({shape}, one_way={one_way}, friction={}, conveyor={})",
            self.friction(),
            self.conveyor()
        ))
    }
}

fn tile(any: Arg) -> Result<carom::Tile> {
    Ok(any.cast::<Tile>().map_err(|_| wrong_type("tile", "a Tile", any))?.get().0.clone())
}

fn tile_id(any: Arg, name: &str) -> Result<TileId> {
    any.whole(name).map(TileId::from_bits)
}

/// A map of tiles, for `World.add_tiles`. It has no size, and cells may be negative.
///
/// `grid[column, row] = carom.FULL` fills a cell, `carom.EMPTY` clears it, and `define` gives other ids.
/// `cell_size` is one number or two, and `origin` is the top left corner of cell (0, 0).
#[pyclass(mapping, module = "carom")]
pub struct TileGrid(pub carom::TileGrid);

#[pymethods]
impl TileGrid {
    #[new]
    #[pyo3(signature = (cell_size, origin = None))]
    fn new(cell_size: Arg, origin: Option<Arg>) -> Result<Self> {
        let size = match cell_size.sequence_len() {
            Some(_) => cell_size.vector("cell_size")?,
            None => carom::Vec2::splat(cell_size.number("cell_size")?),
        };
        Ok(Self(carom::TileGrid::new(
            origin.map_or(Ok(carom::Vec2::ZERO), |origin| origin.vector("origin"))?,
            size,
        )?))
    }

    /// Adds a kind of tile, and returns its id.
    fn define(this: &Bound<Self>, tile: Arg) -> Result<u16> {
        let kind = self::tile(tile)?;
        Ok(this.borrow_mut().0.define(kind)?.to_bits())
    }

    /// Changes a kind of tile, in every cell that holds it.
    fn redefine(this: &Bound<Self>, id: Arg, tile: Arg) -> Result {
        let (id, kind) = (tile_id(id, "id")?, self::tile(tile)?);
        Ok(this.borrow_mut().0.redefine(id, kind)?)
    }

    /// The kind of tile that has an id, or None.
    fn tile(this: &Bound<Self>, id: Arg) -> Result<Option<Tile>> {
        let id = tile_id(id, "id")?;
        Ok(this.borrow().0.tile(id).cloned().map(Tile))
    }

    /// Each cell that holds a tile, with its id, row by row.
    fn cells(this: &Bound<Self>) -> Vec<((i32, i32), u16)> {
        this.borrow().0.cells().map(|(cell, id)| (cell.into(), id.to_bits())).collect()
    }

    /// The column and row that hold a point.
    fn cell_at(this: &Bound<Self>, point: Arg) -> Result<(i32, i32)> {
        let point = point.vector("point")?;
        Ok(this.borrow().0.cell_at(point).into())
    }

    /// The rect that a cell covers.
    fn cell_rect(this: &Bound<Self>, cell: Arg) -> Result<Quad> {
        let cell = cell.cell("cell")?;
        Ok(quad(this.borrow().0.cell_rect(cell)))
    }

    /// The top left corner of cell (0, 0).
    #[getter]
    fn origin(this: &Bound<Self>) -> Pair {
        pair(this.borrow().0.origin())
    }

    /// The width and height of a cell.
    #[getter]
    fn cell_size(this: &Bound<Self>) -> Pair {
        pair(this.borrow().0.cell_size())
    }

    /// A rect that holds every tile, or None if there have been none.
    #[getter]
    fn bounds(this: &Bound<Self>) -> Option<Quad> {
        this.borrow().0.bounds().map(quad)
    }

    fn __getitem__(this: &Bound<Self>, cell: Arg) -> Result<u16> {
        let cell = cell.cell("cell")?;
        Ok(this.borrow().0.get(cell).to_bits())
    }

    fn __setitem__(this: &Bound<Self>, cell: Arg, tile: Arg) -> Result {
        let (cell, id) = (cell.cell("cell")?, tile_id(tile, "tile")?);
        Ok(this.borrow_mut().0.set(cell, id)?)
    }

    fn __delitem__(this: &Bound<Self>, cell: Arg) -> Result {
        let cell = cell.cell("cell")?;
        Ok(this.borrow_mut().0.set(cell, TileId::EMPTY)?)
    }

    fn __repr__(&self) -> String {
        format!("<TileGrid of {} tiles of {:?}>", self.0.cells().count(), pair(self.0.cell_size()))
    }
}

saveable!(TileGrid);

pub fn geometry(any: Arg, name: &str) -> Result<Geometry> {
    match any.cast::<TileGrid>() {
        Ok(grid) => Ok(Geometry::Tiles(grid.borrow().0.clone())),
        Err(_) if name == "grid" => Err(wrong_type(name, "a TileGrid", any)),
        Err(_) => outline(any, name).map(Geometry::Outline),
    }
}

/// A tile grid in a world. `tiles[column, row]` reads a cell's id, and can be set or deleted.
#[pyclass(frozen, mapping, extends = Body, module = "carom")]
pub struct Tiles;

impl Tiles {
    fn look<T>(this: &Bound<Self>, look: impl FnOnce(&carom::TileGrid) -> T) -> Result<Option<T>> {
        this.as_super()
            .get()
            .read(this.py(), |simulation, id| simulation.world.body(id).map(|body| body.tiles().map(look)))
    }

    fn set(this: &Bound<Self>, cell: Arg, tile: TileId) -> Result {
        let cell = cell.cell("cell")?;
        this.as_super().get().write(this.py(), |simulation, id| simulation.world.set_tile(id, cell, tile))
    }
}

#[pymethods]
impl Tiles {
    /// A copy of its grid. To change kinds of tile, change the copy and set it back.
    #[getter]
    fn grid(this: &Bound<Self>) -> Result<Option<TileGrid>> {
        Self::look(this, |grid| TileGrid(grid.clone()))
    }

    #[setter]
    fn set_grid(this: &Bound<Self>, grid: Arg) -> Result {
        let grid = geometry(grid, "grid")?;
        this.as_super().get().write(this.py(), |simulation, id| simulation.set_shape(id, grid))
    }

    fn __getitem__(this: &Bound<Self>, cell: Arg) -> Result<Option<u16>> {
        let cell = cell.cell("cell")?;
        Self::look(this, |grid| grid.get(cell).to_bits())
    }

    fn __setitem__(this: &Bound<Self>, cell: Arg, tile: Arg) -> Result {
        Self::set(this, cell, tile_id(tile, "tile")?)
    }

    fn __delitem__(this: &Bound<Self>, cell: Arg) -> Result {
        Self::set(this, cell, TileId::EMPTY)
    }
}
