//! Carom's C library. `exports` holds every function of the header, and all the `unsafe` code.
#![deny(unsafe_code)]

mod abi;
mod args;
mod calls;
mod error;
#[allow(unsafe_code)]
mod exports;
mod moves;
mod objects;
mod options;
mod records;
mod results;
mod shapes;
