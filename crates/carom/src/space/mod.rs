//! Where things are: tile storage and the spatial indexes.
//!
//! The indexes only narrow a search. The order in which they offer candidates must never reach a
//! result, since it depends on their history.

mod line;
mod loose_grid;
mod pair_finder;
mod pair_table;
mod path;
mod plots;
mod slot_set;
mod tile;
mod tile_grid;
mod tree;
mod walk;

pub(crate) use loose_grid::{Cell, LooseGrid};
pub(crate) use pair_finder::PairFinder;
pub(crate) use path::{Path, Search};
pub(crate) use slot_set::SlotSet;
pub use tile::{Tile, TileId};
pub use tile_grid::TileGrid;
pub(crate) use tree::Tree;

/// Takes an item and the [limit](Search) of the search. It is a trait object so that each index's
/// search is compiled once, and not for every caller.
type Visit<'a> = &'a mut dyn FnMut(u32, &mut f64);
