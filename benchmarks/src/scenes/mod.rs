//! Seeded scenes as plain data, so that every engine is given the same one.

pub mod maze;
pub mod swarm;
pub mod tile_map;

use carom::{Rect, Vec2, vec2};
use fastrand::Rng;

/// Seconds in one step.
pub const DT: f32 = 1.0 / 60.0;
/// Pixels in a tile, which is every engine's length unit.
pub const TILE: f32 = 16.0;

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub fn point_in(rng: &mut Rng, area: Rect) -> Vec2 {
    vec2(between(rng, area.min.x, area.max.x), between(rng, area.min.y, area.max.y))
}

pub fn direction(rng: &mut Rng) -> Vec2 {
    Vec2::from_angle(between(rng, 0.0, std::f32::consts::TAU))
}

pub fn square(side: f32) -> Rect {
    Rect::from_corner(Vec2::ZERO, Vec2::splat(side))
}

/// Four walls just outside `area`.
pub fn walls(area: Rect, thickness: f32) -> Vec<Rect> {
    let outer = area.expanded(thickness);
    vec![
        Rect::from_corners(outer.min, [outer.max.x, area.min.y]),
        Rect::from_corners(outer.min, [area.min.x, outer.max.y]),
        Rect::from_corners([outer.min.x, area.max.y], outer.max),
        Rect::from_corners([area.max.x, outer.min.y], outer.max),
    ]
}

#[derive(Clone, Copy)]
pub enum Form {
    Circle {
        radius: f32,
    },
    Box {
        half: Vec2,
    },
    /// A triangle with its tip in the middle of the top of such a box.
    Hill {
        half: Vec2,
    },
}

pub fn hill_corners(half: Vec2) -> [Vec2; 3] {
    [vec2(0.0, -half.y), half, vec2(-half.x, half.y)]
}

/// A shape in its place.
#[derive(Clone, Copy)]
pub struct Piece {
    pub center: Vec2,
    pub form: Form,
}

impl Piece {
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self { center, form: Form::Circle { radius } }
    }

    /// A circle or a box, with a half-size from `low` to `high`.
    pub fn random(rng: &mut Rng, center: Vec2, low: f32, high: f32) -> Self {
        let half = vec2(between(rng, low, high), between(rng, low, high));
        if rng.bool() { Self::circle(center, half.x) } else { Self { center, form: Form::Box { half } } }
    }

    pub fn half_size(self) -> Vec2 {
        match self.form {
            Form::Circle { radius } => Vec2::splat(radius),
            Form::Box { half } | Form::Hill { half } => half,
        }
    }

    pub fn shape(self) -> carom::Shape {
        match self.form {
            Form::Circle { radius } => carom::Circle::new(self.center, radius).into(),
            Form::Box { half } => Rect::from_center(self.center, half * 2.0).into(),
            Form::Hill { half } => {
                carom::Polygon::new(hill_corners(half).map(|corner| self.center + corner)).unwrap().into()
            }
        }
    }
}

impl From<Rect> for Piece {
    fn from(rect: Rect) -> Self {
        Self { center: rect.center(), form: Form::Box { half: rect.size() * 0.5 } }
    }
}

/// A dynamic body that does not spin.
#[derive(Clone, Copy)]
pub struct Particle {
    pub piece: Piece,
    pub velocity: Vec2,
    pub mass: f32,
    pub friction: f32,
    pub restitution: f32,
    pub bullet: bool,
}

impl Particle {
    /// At rest, frictionless and without bounce.
    pub fn new(piece: Piece) -> Self {
        Self { piece, velocity: Vec2::ZERO, mass: 1.0, friction: 0.0, restitution: 0.0, bullet: false }
    }
}

#[derive(Clone, Default)]
pub struct Scene {
    pub fixed: Vec<Piece>,
    pub sensors: Vec<Piece>,
    pub particles: Vec<Particle>,
    pub gravity: Vec2,
    /// Whether bodies may fall asleep. Where none would, the peers are spared the bookkeeping.
    pub sleep: bool,
    /// Lifts the peers' default limit of 400 length units a second. Carom has none.
    pub uncapped: bool,
}

impl Scene {
    pub fn of_fixed(pieces: impl IntoIterator<Item = impl Into<Piece>>) -> Self {
        Self { fixed: pieces.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}
