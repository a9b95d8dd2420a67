//! The stateless geometry, held against the oracle for every pair of shapes.

#![allow(clippy::disallowed_methods, reason = "no test's own arithmetic has to match across platforms")]

mod boundaries;
mod outlines;
mod pairs;
#[path = "../support/mod.rs"]
mod support;
