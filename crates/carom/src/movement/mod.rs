//! The character mover: kinematic moves by sweep and slide, for actors and for whatever is pushed.

mod box_fast_path;
mod options;
mod plan;
mod push;
mod slide;
mod walk;

pub use self::options::{MoveOptions, Moved, Response};
pub(crate) use self::plan::is_unyielding;
pub(crate) use self::push::{Push, Pushes};
pub(crate) use self::slide::{MoveSolver, share_in_range};
