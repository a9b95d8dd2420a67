//! Format 2: format 1, with `extras` at the end of a world and of each controller. The names, types and order of
//! the fields and variants in this folder are the format.
//!
//! Two numbers are in fields that format 1 left at zero: a bumper's speed is its body's `still_time`, and the bits of
//! a mover's angular velocity are its `support`, high half first.

mod character;
mod world;
