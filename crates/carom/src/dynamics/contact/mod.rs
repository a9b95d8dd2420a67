//! Contacts for the solver: the narrow phase that finds them, and the cache that warm starts them.

pub(super) mod cache;
pub(super) mod narrow_phase;
pub(super) mod overlap_ages;
