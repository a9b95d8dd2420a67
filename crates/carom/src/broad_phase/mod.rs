//! The broad phase: spatial indexes over boxes with numbers. It knows no bodies.
//!
//! It only narrows a query. The order in which it offers candidates must never reach a result, since
//! that depends on its history.

mod bvh;
mod crowds;
mod grid_dda;
mod grid_rows;
mod layers;
mod loose_grid;
mod pair_finder;
mod pair_table;
mod query;
mod root_grid;
mod shortlist;
mod slants;

pub(crate) use self::bvh::Bvh;
pub(crate) use self::grid_dda::Dda;
pub(crate) use self::grid_rows::{Block, RowWalk, cells_of, cells_under};
pub(crate) use self::layers::{Layers, Wanted};
pub(crate) use self::loose_grid::{Cell, LooseGrid};
pub(crate) use self::pair_finder::{PairFinder, PairSearch};
pub(crate) use self::query::{Path, Query};
pub(crate) use self::shortlist::Shortlist;
pub(crate) use self::slants::Slant;

/// Takes an item and the [limit](Query) of the query. It is a trait object so that each index's
/// query is compiled once, and not for every caller.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(u32, &mut f64);
