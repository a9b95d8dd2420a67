//! Dynamic bodies.

mod bodies;
mod bullets;
mod energy;
