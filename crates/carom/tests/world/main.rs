//! The world and the controllers, through the public API.

#![allow(clippy::disallowed_methods, reason = "no test's own arithmetic has to match across platforms")]

mod allocation;
mod bad_input;
mod character;
mod cliffs;
mod dynamics;
mod editing;
mod mechanics;
mod movement;
mod queries;
mod rates;
mod sensors;
#[path = "../support/mod.rs"]
mod support;
mod symmetry;
