//! Motion that needs no world.

mod clock;

pub use clock::FixedStep;
