//! The level as every format gives it: the public types, and the limits on their size.

mod adjoining;
mod art;
mod box_index;
mod cells;
mod error;
mod joining;
mod layer;
mod level;
pub(crate) mod limits;
mod motion;
mod object;
mod overhang;
mod properties;
mod role;
mod rule;
mod sprite;
mod terrain;
mod warning;

pub use adjoining::*;
pub(crate) use art::*;
pub(crate) use box_index::BoxIndex;
pub(crate) use cells::*;
pub use error::*;
pub(crate) use joining::join;
pub use layer::*;
pub use level::*;
pub(crate) use limits::{Allowance, Budget};
pub use motion::*;
pub use object::*;
pub(crate) use overhang::*;
pub use properties::*;
pub use role::*;
pub use rule::*;
pub use sprite::{Sprite, Texture};
pub use terrain::*;
pub use warning::*;
