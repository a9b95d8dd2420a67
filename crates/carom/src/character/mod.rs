//! Character controllers. They are built on the world's public queries and moves, as a game's own can be.

mod carrier;
mod input;
mod jump_arc;
mod ladder;
mod outside;
mod platformer;
mod push;
mod ramp;
mod report;
mod top_down;
mod tuning;
mod tuning_value;

pub use input::Input;
pub use platformer::Platformer;
pub use report::{Jump, Report};
pub use top_down::TopDown;
pub use tuning::Tuning;
pub use tuning_value::{TuningUnit, TuningValue};
#[cfg(feature = "serde")]
pub(crate) use {
    jump_arc::JumpArc,
    platformer::{Outside, State as PlatformerState},
    top_down::State as TopDownState,
    tuning::{Feel, Values},
};
