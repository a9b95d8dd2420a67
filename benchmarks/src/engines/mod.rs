//! Each engine behind the same few calls, so that a workload is written once.

mod box2d;
mod carom;
mod rapier;

use ::carom::{Vec2, vec2};

pub use self::box2d::Box2d;
pub use self::carom::Carom;
pub use self::rapier::Rapier;
use crate::scenes::Particle;

/// The box of a character. Box2D's mover is the capsule that fits in it.
pub const CHARACTER: Vec2 = vec2(12.0, 24.0);

/// Dynamic bodies, numbered in the order in which they were added.
pub trait Dynamics {
    fn add(&mut self, particle: &Particle) -> usize;
    fn step(&mut self);
}

/// Where a character's move ended, and what it then touched.
#[derive(Clone, Copy, Default)]
pub struct Stride {
    pub position: Vec2,
    pub floor: bool,
    pub ceiling: bool,
    pub wall: bool,
}

impl Stride {
    pub fn at(position: Vec2) -> Self {
        Self { position, ..Self::default() }
    }

    fn touch(&mut self, normal: Vec2) {
        self.floor |= normal.y < -0.7;
        self.ceiling |= normal.y > 0.7;
        self.wall |= normal.x.abs() > 0.7;
    }
}

/// Characters that ignore each other, numbered in the order in which they were added.
pub trait Characters {
    fn add_character(&mut self, center: Vec2) -> usize;
    /// Puts a character somewhere else without sweeping it there.
    fn place(&mut self, character: usize, center: Vec2);
    /// Moves and slides, and tests for ground.
    fn walk(&mut self, character: usize, delta: Vec2) -> Stride;
    /// Whatever the engine needs once a frame when only characters have moved.
    fn end_frame(&mut self) {}
}
