//! 2D game physics for platformers, top-down games and ball games.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod camera;
mod character;
mod error;
mod geometry;
#[cfg(doctest)]
mod guide;
mod hash;
mod math;
mod motion;
mod parallel;
mod reuse;
#[cfg(feature = "serde")]
mod saving;
mod sight;
mod space;
mod steering;
mod world;

pub use camera::{Camera, Follow};
pub use character::*;
pub use error::{Error, Result};
pub use geometry::*;
pub use motion::*;
pub use sight::ViewCone;
pub use space::{Tile, TileGrid, TileId};
pub use steering::*;
pub use world::*;
