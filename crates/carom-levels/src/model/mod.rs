//! The level as every format gives it: the public types, and the limits on their size.

mod adjoining;
mod cells;
mod error;
mod layer;
mod level;
pub(crate) mod limits;
mod motion;
mod object;
mod properties;
mod role;
mod rule;
mod terrain;
mod warning;

pub use adjoining::*;
pub(crate) use cells::*;
pub use error::*;
pub use layer::*;
pub use level::*;
pub(crate) use limits::{Allowance, Budget};
pub use motion::*;
pub use object::*;
pub use properties::*;
pub use role::*;
pub use rule::*;
pub use terrain::*;
pub use warning::*;
