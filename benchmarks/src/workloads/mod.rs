//! The races between Carom and its peers.

pub mod characters;
pub mod rays;
