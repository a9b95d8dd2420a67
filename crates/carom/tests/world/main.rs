//! The world and the controllers, through the public API.

#![allow(clippy::disallowed_methods, reason = "no test's own arithmetic has to match across platforms")]

mod jumping;
mod moves;
mod player;
mod queries;
mod sensors;
#[allow(dead_code)]
mod stage;
#[path = "../support/mod.rs"]
mod support;
