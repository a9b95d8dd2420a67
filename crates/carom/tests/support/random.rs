//! Seeded random shapes.

use std::f32::consts::TAU;

use carom::{Capsule, Circle, Polygon, Rect, Segment, Shape, Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Point,
    Rect,
    Circle,
    Capsule,
    Segment,
    Polygon,
}

pub const KINDS: [Kind; 6] =
    [Kind::Point, Kind::Rect, Kind::Circle, Kind::Capsule, Kind::Segment, Kind::Polygon];
pub const KINDS_WITH_AREA: [Kind; 4] = [Kind::Rect, Kind::Circle, Kind::Capsule, Kind::Polygon];

pub struct Dice {
    rng: fastrand::Rng,
    /// Where the scene is.
    pub origin: Vec2,
    /// Lengths are multiples of this, unless it is zero. A coarse lattice makes exact ties common.
    pub lattice: f32,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), origin: Vec2::ZERO, lattice: 0.0 }
    }

    /// On a lattice or off it, and anywhere up to a million pixels out.
    pub fn anywhere(seed: u64) -> Self {
        let mut dice = Self::new(seed);
        dice.lattice = dice.pick(&[0.0, 0.0, 0.5, 4.0]);
        let reach = dice.pick(&[0.0, 0.0, 1000.0, 15_000.0, 980_000.0]);
        dice.origin = dice.vector(reach);
        dice
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.rng.u32(..count as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.rng.f32() < share
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.f32()
    }

    pub fn length(&mut self, low: f32, high: f32) -> f32 {
        let length = self.between(low, high);
        if self.lattice == 0.0 { length } else { (length / self.lattice).ceil() * self.lattice }
    }

    pub fn vector(&mut self, reach: f32) -> Vec2 {
        vec2(self.length(-reach, reach), self.length(-reach, reach))
    }

    /// A displacement that is often along an axis.
    pub fn delta(&mut self, reach: f32) -> Vec2 {
        let Vec2 { x, y } = self.vector(reach);
        self.pick(&[vec2(x, y), vec2(x, y), vec2(x, y), vec2(x, 0.0), vec2(0.0, y)])
    }

    pub fn place(&mut self, reach: f32) -> Vec2 {
        self.origin + self.vector(reach)
    }

    /// A shape that reaches up to about `size` from `at`.
    pub fn shape(&mut self, kind: Kind, at: Vec2, size: f32) -> Shape {
        let arm = self.delta(size * 0.7);
        let half = vec2(self.length(size / 8.0, size), self.length(size / 8.0, size));
        match kind {
            Kind::Point => at.into(),
            Kind::Rect => Rect::from_corners(at - half, at + half).into(),
            Kind::Circle => Circle::new(at, half.x).into(),
            Kind::Capsule => Capsule::new(at - arm, at + arm, half.x / 2.0).into(),
            Kind::Segment => Segment::new(at - arm, at + arm).into(),
            Kind::Polygon => self.polygon(at, size).into(),
        }
    }

    pub fn shape_among(&mut self, kinds: &[Kind], at: Vec2, size: f32) -> Shape {
        let kind = self.pick(kinds);
        self.shape(kind, at, size)
    }

    fn polygon(&mut self, at: Vec2, size: f32) -> Polygon {
        loop {
            let (corners, radius) = (3 + self.below(6), self.between(size / 2.0, size) + self.lattice);
            if let Ok(polygon) = Polygon::new(self.ring(at, corners, radius, radius)) {
                return polygon;
            }
        }
    }

    /// Points in order of angle round `at`, which are the corners of a simple polygon.
    pub fn ring(&mut self, at: Vec2, corners: usize, near: f32, far: f32) -> Vec<Vec2> {
        let start = self.between(0.0, TAU);
        let corner = |index: usize| {
            let angle = start + (index as f32 + self.between(0.0, 0.45)) * TAU / corners as f32;
            let arm = Vec2::from_angle(angle) * self.between(near, far);
            at + vec2(self.length(arm.x, arm.x), self.length(arm.y, arm.y))
        };
        (0..corners).map(corner).collect()
    }
}

/// Runs a property once for each seed, and names the seed that fails. `CAROM_EFFORT=100` tries a
/// hundred times as many, and `CAROM_SEED=7` only that one.
pub fn for_seeds(count: u64, mut property: impl FnMut(u64)) {
    struct Witness(u64);
    impl Drop for Witness {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    for seed in
        setting("CAROM_SEED").map_or(0..count * setting("CAROM_EFFORT").unwrap_or(1), |seed| seed..seed + 1)
    {
        let _witness = Witness(seed);
        property(seed);
    }
}

/// A whole number from the environment.
pub fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    Some(
        text.replace('_', "")
            .parse()
            .unwrap_or_else(|_| panic!("{name} must be a whole number, not {text:?}")),
    )
}
