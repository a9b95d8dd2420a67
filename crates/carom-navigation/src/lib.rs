//! Finds the way through a [`carom::World`].
//!
//! - From above, a [`NavGrid`] knows where an agent fits. A [`PathFinder`] finds the shortest [`Path`] for
//!   one agent, and a [`FlowField`] leads thousands to one goal.
//! - From the side, a [`PlatformGraph`] knows which walks, falls, jumps and climbs work, because the real
//!   [`carom::Platformer`] has played each of them. A [`Follower`] presses the buttons.
//!
//! Both see only fixed bodies and tiles. The same calls give the same bits on every platform.
#![forbid(unsafe_code)]

mod error;
mod grid;
mod math;
mod platform;

pub use error::{Error, Result};
pub use grid::{FlowField, GridOptions, NavGrid, Path, PathFinder, Reach};
pub use platform::{Follower, GraphOptions, Link, LinkKind, PlatformGraph, Progress};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guide/navigation.md")]
struct Guide;
