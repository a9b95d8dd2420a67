//! A platformer with keys to hold.

use carom::{Jump, Platformer, Rect, Report, Tuning, Vec2, World};

use crate::support::rect;
use crate::support::stage::*;

/// The default run speed and jump height, in pixels.
pub const RUN: f32 = 144.0;
pub const JUMP: f32 = 52.0;

/// Ground whose top is at y = 0, from far left to `right`.
pub fn ground_to(right: f32) -> World {
    let mut world = World::new();
    solid(&mut world, Rect::from_corners([-4000.0, 0.0], [right, 16.0]));
    world
}

pub fn ground() -> World {
    ground_to(4000.0)
}

#[derive(Clone)]
pub struct Player {
    pub world: World,
    pub hero: Platformer,
}

impl Player {
    /// A 12 × 16 box with the middle of its feet at the origin, after one idle tick.
    pub fn new(world: &World, tuning: Tuning) -> Self {
        Self::at(world, tuning, [0.0, 0.0])
    }

    pub fn at(world: &World, tuning: Tuning, [x, y]: [f32; 2]) -> Self {
        let mut world = world.clone();
        let hero = Platformer::spawn(&mut world, rect(x - 6.0, y - 16.0, 12.0, 16.0), tuning).unwrap();
        let mut player = Self { world, hero };
        player.tick("");
        player
    }

    pub fn tick(&mut self, held: &str) -> Report {
        let report = self.hero.update(&mut self.world, keys(held), DT).unwrap();
        self.world.step(DT).unwrap();
        report
    }

    pub fn hold(&mut self, held: &str, ticks: usize) -> Vec<Report> {
        (0..ticks).map(|_| self.tick(held)).collect()
    }

    /// Holds keys until something is so, and gives the number of ticks.
    #[track_caller]
    pub fn hold_until(&mut self, held: &str, done: impl Fn(&Self) -> bool) -> usize {
        let ticks = (1..=1000).find(|_| {
            self.tick(held);
            done(self)
        });
        let Some(ticks) = ticks else { panic!("still waiting at {:?}", self.feet()) };
        ticks
    }

    pub fn feet(&self) -> Vec2 {
        let bounds = bounds(&self.world, self.hero.body());
        Vec2::new(bounds.center().x, bounds.max.y)
    }

    pub fn velocity(&self) -> Vec2 {
        self.hero.velocity()
    }

    pub fn is_grounded(&self) -> bool {
        self.hero.is_grounded()
    }
}

pub fn jumps(reports: &[Report]) -> Vec<Jump> {
    reports.iter().filter_map(|report| report.jumped).collect()
}

/// The greatest height of the feet above y = 0.
pub fn peak(reports: &[Report]) -> f32 {
    reports.iter().map(|report| -8.0 - report.moved.position.y).fold(f32::MIN, f32::max)
}
