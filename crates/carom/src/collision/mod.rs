//! Collision queries: the broad phase and the narrow phase put together. Nothing here changes a body.

mod depenetration;
mod filter;
mod gather;
mod hit;
pub(crate) mod one_way;
mod overlap;
mod pairs;
mod part;
pub(crate) mod raycast;
mod shape_cast;
mod touching;
mod view;

pub(crate) use self::depenetration::{is_unyielding, place_outside};
pub use self::filter::Filter;
pub(crate) use self::filter::{QueryFilter, should_collide};
pub(crate) use self::gather::{Neighbours, gather};
pub use self::hit::Hit;
pub(crate) use self::hit::{FirstHit, contact_event, sort_distinct};
pub(crate) use self::overlap::Selection;
pub use self::overlap::{Nearest, Part};
pub use self::pairs::PairList;
pub(crate) use self::pairs::find_pairs;
pub(crate) use self::part::{PartRef, query_body};
pub(crate) use self::shape_cast::{CastHit, ShapeCaster};
pub(crate) use self::touching::{Slopes, feel};
pub use self::touching::{Surface, Touching};
pub(crate) use self::view::QueryView;
