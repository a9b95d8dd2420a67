//! A best-first search over real game states for inputs that finish a level. Internal to Carom.
//!
//! The `explorer` tries a few `moves` from each state, and keeps the results whose `state_key` differs
//! from all earlier ones. Merging states can lose a way but never invent one, and every way is
//! replayed from the start before it is reported.
#![forbid(unsafe_code)]

mod expand;
mod explorer;
mod findings;
mod moves;
mod schedule;
mod state_key;
mod targets;
mod tree;

pub use explorer::{AREA_CELL, ESSENTIAL_PASSES, Ending, Limits, Pass, Progress};
pub use findings::{Error, Findings, Verdict, check};
pub use state_key::Resolution;
pub use targets::Approach;
