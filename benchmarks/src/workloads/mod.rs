//! The races between Carom and its peers.

pub mod characters;
pub mod crowds;
pub mod gameplay;
pub mod navigation;
pub mod pairs;
pub mod rays;
pub mod snapshots;
