//! Where things are: tile storage and the spatial indexes.
//!
//! The indexes only narrow a search. The order in which they offer candidates must never reach a
//! result, since it depends on their history.

mod loose_grid;
mod pair_finder;
mod path;
mod plots;
#[cfg(feature = "serde")]
mod saved_grid;
mod slot_set;
mod tile;
mod tile_grid;
mod tree;
mod walk;

pub(crate) use loose_grid::LooseGrid;
pub(crate) use pair_finder::PairFinder;
pub(crate) use path::{Path, Search};
#[cfg(feature = "serde")]
pub(crate) use saved_grid::SavedGrid;
pub(crate) use slot_set::SlotSet;
pub use tile::{Tile, TileId};
pub use tile_grid::TileGrid;
pub(crate) use tree::Tree;
