//! Reads Tiled maps, LDtk projects and text grids into one [`Level`], and puts its terrain in a
//! [`carom::World`].
//!
//! Each cell and object gets a [`Role`], guessed from the names and properties that people commonly
//! use or assigned by a [`Rule`]. Terrain goes into the world; the game spawns the rest.
//! [`Level::visit_art`] says which part of which image to draw where.
//!
//! ```
//! use carom_levels::{Loader, Role};
//!
//! let grid = ".P...o..\n####..##";
//! let level = Loader::new().read_alone("jam.txt", grid.as_bytes())?;
//! let world = level.world()?;
//! for thing in level.things() {
//!     println!("{:?} at {:?}", thing.role(), thing.feet());
//! }
//! assert_eq!(level.count(Role::Solid), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod classify;
mod formats;
mod io;
mod loader;
mod model;

pub use loader::Loader;
pub use model::{
    Adjacency, AdjoiningRoom, Amendment, Cell, Error, ErrorKind, Finding, Layer, LayerKind, Level, Motion,
    Object, Placement, Properties, Result, Role, Room, Rule, Selector, Sprite, Terrain, Texture, Value,
    Warning, WarningKind,
};
