//! Collision queries: the broad phase and the narrow phase put together. Nothing here changes a body.

mod depenetration;
mod filter;
mod hit;
pub(crate) mod overlap;
mod pairs;
mod part;
pub(crate) mod raycast;
mod shape_cast;
mod touching;
mod view;

pub use self::filter::Filter;
pub use self::hit::Hit;
pub(crate) use self::hit::sort_distinct;
pub use self::overlap::Nearest;
pub use self::pairs::PairList;
pub(crate) use self::part::{PartRef, query_body, query_body_inline};
pub(crate) use self::shape_cast::{CastHit, ShapeCaster};
pub(crate) use self::touching::Slopes;
pub use self::touching::{Surface, Touching};
pub(crate) use self::view::{QueryFilter, QueryView};
