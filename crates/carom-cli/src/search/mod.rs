//! A best-first search over real game states for inputs that finish a level.
//!
//! The [`explorer`] tries a few [`moves`] from each state, and keeps the results that the [`state_key`]
//! tells apart from all earlier ones. Merging states can lose a way but never invent one, and
//! every way is replayed from the start before it is reported.

pub mod expand;
pub mod explorer;
pub mod findings;
pub mod moves;
pub mod schedule;
pub mod state_key;
pub mod targets;
pub mod tree;
