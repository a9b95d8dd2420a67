//! A best-first search over real game states for inputs that finish a level. Internal to Carom.
//!
//! The `explorer` tries a few `moves` from each state, and keeps the results whose `state_key` differs
//! from all earlier ones. Merging states can lose a way but never invent one, and every way is
//! replayed from the start before it is reported.
#![forbid(unsafe_code)]

mod expand;
mod explorer;
mod findings;
mod floor_plan;
mod gains;
mod misses;
mod moves;
mod report;
mod schedule;
mod state_key;
mod targets;
mod tree;
mod untested;

pub use explorer::{AREA_CELL, Ending, Limits};
pub use findings::{Aim, Error, Findings, Progress, Search, Verdict};
pub use misses::{Miss, Obstacle};
pub use report::{Demands, Report};
pub use untested::{Doubt, Untested};
