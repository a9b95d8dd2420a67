//! Reads Tiled maps, LDtk projects and text grids into one [`Level`], and puts its terrain in a
//! [`carom::World`].
//!
//! Each cell and object gets a [`Role`], guessed from the names and properties that people commonly
//! use or assigned by a [`Rule`]. Terrain goes into the world; the game spawns the rest.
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

mod adjoining;
mod advice;
mod cells;
mod decode;
mod disk;
mod error;
mod figure;
mod files;
mod layer;
mod ldtk;
mod level;
mod level_file;
mod limits;
mod loader;
mod motion;
mod object;
mod properties;
mod role;
mod roles;
mod rule;
mod terrain;
mod text_grid;
mod things;
mod tiled;
mod tree;
mod warning;

pub use adjoining::{Adjacency, AdjoiningRoom};
pub use error::{Error, ErrorKind, Result};
pub use layer::{Cell, Finding, Layer, LayerKind};
pub use level::Level;
pub use loader::Loader;
pub use motion::Motion;
pub use object::Object;
pub use properties::{Properties, Value};
pub use role::Role;
pub use rule::{Rule, Selector};
pub use terrain::{Placement, Room, Terrain};
pub use warning::{Warning, WarningKind};
