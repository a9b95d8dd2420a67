//! Each engine behind the same few calls, so that a workload is written once.

mod box2d;
mod carom;
mod rapier;

use ::carom::{Rect, Vec2, vec2};

pub use self::box2d::Box2d;
pub use self::carom::{Carom, Platformers};
pub use self::rapier::Rapier;
use crate::scenes::{Particle, Scene};

/// The box of a character. Box2D's mover is the capsule that fits in it.
pub const CHARACTER: Vec2 = vec2(12.0, 24.0);

/// Half the length of that capsule's core, and its radius.
const CAPSULE: (f32, f32) = ((CHARACTER.y - CHARACTER.x) / 2.0, CHARACTER.x / 2.0);

/// Dynamic bodies, numbered in the order in which they were added.
pub trait Dynamics {
    fn add(&mut self, particle: &Particle) -> usize;
    fn remove(&mut self, body: usize);
    fn position(&self, body: usize) -> Vec2;
    fn velocity(&self, body: usize) -> Vec2;
    fn set_velocity(&mut self, body: usize, velocity: Vec2);
    fn step(&mut self);
    /// Steps, and reads how many times a body entered a sensor.
    fn step_and_count_entries(&mut self) -> usize;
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
        self.wall |= normal.y.abs() <= 0.7;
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

/// One moving platform, for characters to ride.
pub trait Lift: Characters {
    fn add_lift(&mut self, platform: Rect);
    /// Steps the world with the lift at this velocity.
    fn run_lift(&mut self, velocity: Vec2);
}

/// A name, and how to load a scene into that engine.
pub type Simulator = (&'static str, fn(&Scene) -> Box<dyn Dynamics>);

/// Carom, then each peer at its cheapest setting and at its default.
pub const SIMULATORS: [Simulator; 5] = [
    ("Carom", |scene| Box::new(Carom::new(scene))),
    ("Box2D, 1 substep", |scene| Box::new(Box2d::new(scene, 1))),
    ("rapier, 1 iteration", |scene| Box::new(Rapier::new(scene, 1))),
    ("Box2D, 4 substeps", |scene| Box::new(Box2d::new(scene, 4))),
    ("rapier, 4 iterations", |scene| Box::new(Rapier::new(scene, 4))),
];

/// Carom, then each peer at its default.
pub const DEFAULT_SIMULATORS: [Simulator; 3] = [SIMULATORS[0], SIMULATORS[3], SIMULATORS[4]];
