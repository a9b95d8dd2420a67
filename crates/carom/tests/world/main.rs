//! The world and the controllers, through the public API.

#![allow(clippy::disallowed_methods, reason = "no test's own arithmetic has to match across platforms")]

mod allocation;
mod bad_input;
mod bullets;
mod dynamics;
mod editing;
mod energy;
mod jumping;
mod movers;
mod moves;
mod one_way;
mod player;
mod queries;
mod rates;
mod riding;
mod seams;
mod sensors;
mod stage;
#[path = "../support/mod.rs"]
mod support;
mod surfaces;
mod symmetry;
mod terrain;
mod top_down;
