//! Character controllers. They use only the world's public API, so a game can write its own.

mod input;
mod jump_arc;
mod ladder;
mod platformer;
mod push;
mod ramp;
mod report;
#[cfg(feature = "serde")]
mod saved;
mod top_down;
mod tuning;

pub use input::Input;
pub use platformer::Platformer;
pub use report::{Jump, Report};
pub use top_down::TopDown;
pub use tuning::Tuning;
