//! Where things are: tile storage and the spatial indexes.
//!
//! The indexes only narrow a search. The order in which they offer candidates must never reach a
//! result, since it depends on their history.

mod bvh;
mod grid_dda;
mod grid_rows;
mod loose_grid;
mod pair_finder;
mod pair_table;
mod query;
mod root_grid;

pub(crate) use self::bvh::Bvh;
pub(crate) use self::grid_dda::Dda;
pub(crate) use self::grid_rows::{Block, RowWalk, cell_of, cells_under};
pub(crate) use self::loose_grid::{Cell, LooseGrid};
pub(crate) use self::pair_finder::PairFinder;
pub(crate) use self::query::{Path, Query};

/// Takes an item and the [limit](Query) of the search. It is a trait object so that each index's
/// search is compiled once, and not for every caller.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(u32, &mut f64);
