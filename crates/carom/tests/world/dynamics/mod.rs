//! Dynamic bodies.

mod bodies;
mod bullets;
mod crowds;
mod energy;
