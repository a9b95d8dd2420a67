//! Replays: input files, the check that one fits its game, and rewinding.

mod digest;
mod notes;
mod recording;
mod timeline;

pub use recording::Recording;
pub use timeline::Timeline;
