//! A best-first search over real game states for inputs that finish a level. Internal to Carom.
//!
//! The `explorer` tries a few `moves` from each state, and keeps the results whose `state_key` differs
//! from all earlier ones. Merging states can lose a way but never invent one, and every way is
//! replayed from the start before it is reported.
//!
//! It needs no files, clock or threads: a [`Search`] is advanced in slices by its caller, and where there are no
//! threads, as in a browser, `rayon` plays each slice on the caller's.
#![forbid(unsafe_code)]

mod expand;
mod explorer;
mod findings;
mod fixes;
mod floor_plan;
mod gains;
mod listing;
mod misses;
mod moves;
mod replay;
mod report;
mod roof;
mod schedule;
mod state_key;
mod targets;
mod tree;
mod untested;
mod words;

pub use explorer::{AREA_CELL, Ending, Limits};
pub use findings::{Aim, Error, Findings, Progress, Search, Verdict};
pub use listing::Listing;
pub use misses::{Miss, Obstacle};
pub use report::{Demands, Report};
pub use untested::{Doubt, Untested};
