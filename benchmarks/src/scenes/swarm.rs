//! Circles of radius 2 to 6 that fly at 50 to 200 px/s.

use std::f32::consts::PI;

use carom::{Rect, Vec2, vec2};
use fastrand::Rng;

use super::{Particle, Piece, Scene, TILE, between, direction, square, walls};

/// The share of an arena that its circles cover.
pub const COVER: f32 = 0.1;

pub fn radii(rng: &mut Rng, count: usize) -> Vec<f32> {
    (0..count).map(|_| between(rng, 2.0, 6.0)).collect()
}

pub fn velocity(rng: &mut Rng) -> Vec2 {
    direction(rng) * between(rng, 50.0, 200.0)
}

/// The square of which these circles cover the share `cover`.
pub fn arena_for(radii: &[f32], cover: f32) -> Rect {
    let area: f64 = radii.iter().map(|radius| f64::from(PI * radius * radius)).sum();
    square((area as f32 / cover).sqrt())
}

/// Elastic, frictionless balls in a walled square, and that square.
pub fn balls(count: usize) -> (Scene, Rect) {
    let mut rng = Rng::with_seed(1);
    let radii = radii(&mut rng, count);
    let arena = arena_for(&radii, COVER);
    (balls_in(&mut rng, &radii, arena), arena)
}

/// Elastic balls that start apart, each somewhere in its own cell of a lattice over `arena`.
pub fn balls_in(rng: &mut Rng, radii: &[f32], arena: Rect) -> Scene {
    let columns = (radii.len() as f32 * arena.width() / arena.height()).sqrt().ceil() as usize;
    let rows = radii.len().div_ceil(columns);
    let cell = vec2(arena.width() / columns as f32, arena.height() / rows as f32);
    // Shuffled, since bodies that are made in the order in which they lie flatter every cache.
    let mut places: Vec<_> = (0..columns * rows).collect();
    rng.shuffle(&mut places);
    let particles = radii.iter().zip(places).map(|(&radius, place)| {
        let corner = arena.min + vec2((place % columns) as f32 * cell.x, (place / columns) as f32 * cell.y);
        let center = super::point_in(rng, Rect::from_corner(corner, cell).expanded(-radius));
        let ball = Particle::new(Piece::circle(center, radius));
        Particle { velocity: velocity(rng), mass: radius * radius / 16.0, restitution: 1.0, ..ball }
    });
    Scene { particles: particles.collect(), ..Scene::of_fixed(walls(arena, TILE)) }
}
