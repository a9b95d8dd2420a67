//! A scene that is written once, with y down about the origin, and played in any place, either way round,
//! either way up and at any step rate.

use carom::{Body, BodyId, Capsule, Circle, Event, Outline, Platformer, Polygon, Rect, Report, Settings};
use carom::{Shape, Tuning, Up, Vec2, World, vec2};

use crate::support::random::Dice;
use crate::support::stage::keys;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Box,
    Circle,
    Capsule,
    Diamond,
    Hexagon,
}

pub const BUILDS: [Build; 5] = [Build::Box, Build::Circle, Build::Capsule, Build::Diamond, Build::Hexagon];

#[derive(Clone)]
pub struct Scene {
    pub world: World,
    pub heroes: Vec<Platformer>,
    pub rate: f32,
    /// All that the world has reported.
    pub events: Vec<Event>,
    origin: Vec2,
    flip: Vec2,
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} Hz at {:?}, flipped by {:?}:", self.rate, self.origin, self.flip)?;
        self.world
            .bodies()
            .take(16)
            .try_for_each(|it| write!(f, " {:?} {:?};", it.kind(), self.feet(it.id())))
    }
}

impl Scene {
    pub fn new(dice: &mut Dice) -> Self {
        Self::with_gravity(dice, 900.0)
    }

    pub fn with_gravity(dice: &mut Dice, gravity: f32) -> Self {
        let flip = vec2(dice.pick(&[1.0, -1.0]), dice.pick(&[1.0, -1.0]));
        let up = if flip.y < 0.0 { Up::PositiveY } else { Up::NegativeY };
        let far = [dice.vector(1000.0), dice.vector(14_000.0)];
        Self {
            world: World::with_settings(Settings::default().up(up).gravity([0.0, gravity * flip.y])).unwrap(),
            heroes: Vec::new(),
            rate: dice.pick(&[30.0, 60.0, 60.0, 90.0, 144.0, 240.0]),
            events: Vec::new(),
            origin: dice.pick(&[Vec2::ZERO, vec2(0.0, 100.0), far[0], far[1]]),
            flip,
        }
    }

    /// A vector of the scene in the world, or the other way round.
    pub fn turned(&self, vector: impl Into<Vec2>) -> Vec2 {
        vector.into() * self.flip
    }

    pub fn point(&self, point: impl Into<Vec2>) -> Vec2 {
        self.origin + self.turned(point)
    }

    pub fn rect(&self, left: f32, top: f32, width: f32, height: f32) -> Rect {
        Rect::from_corners(self.point([left, top]), self.point([left + width, top + height]))
    }

    pub fn outline(&self, corners: impl IntoIterator<Item = [f32; 2]>) -> Outline {
        Outline::polygon(corners.into_iter().map(|corner| self.point(corner))).unwrap()
    }

    /// A shape with the middle of its feet at a point. A circle is as wide as it is high.
    pub fn shape(&self, build: Build, [x, y]: [f32; 2], [width, height]: [f32; 2]) -> Shape {
        let at = |across: f32, up: f32| self.point([x + across * width, y - up * height]);
        let polygon =
            |corners: &[[f32; 2]]| Polygon::new(corners.iter().map(|&[a, b]| at(a, b))).unwrap().into();
        let radius = width.min(height) / 2.0;
        match build {
            Build::Box => Rect::from_corners(at(-0.5, 0.0), at(0.5, 1.0)).into(),
            Build::Circle => Circle::new(at(0.0, 0.5), height / 2.0).into(),
            Build::Capsule => {
                Capsule::new(at(0.0, radius / height), at(0.0, 1.0 - radius / height), radius).into()
            }
            Build::Diamond => polygon(&[[0.0, 0.0], [0.5, 0.5], [0.0, 1.0], [-0.5, 0.5]]),
            Build::Hexagon => {
                polygon(&[[-0.25, 0.0], [0.25, 0.0], [0.5, 0.5], [0.25, 1.0], [-0.25, 1.0], [-0.5, 0.5]])
            }
        }
    }

    pub fn add(&mut self, body: Body) -> BodyId {
        self.world.add(body).unwrap()
    }

    /// Ground whose top is at y = 0, with a belt of this speed.
    pub fn add_ground(&mut self, belt: f32) -> BodyId {
        self.add(Body::fixed(self.rect(-2000.0, 0.0, 4000.0, 16.0)).conveyor(belt * self.flip.x))
    }

    pub fn add_crate(&mut self, feet: [f32; 2], size: f32, mass: f32) -> BodyId {
        self.add(Body::dynamic(self.shape(Build::Box, feet, [size, size])).mass(mass))
    }

    pub fn add_hero(&mut self, build: Build, feet: [f32; 2], tuning: Tuning) -> BodyId {
        self.add_hero_shaped(self.shape(build, feet, [12.0, 16.0]), tuning)
    }

    pub fn add_hero_shaped(&mut self, shape: Shape, tuning: Tuning) -> BodyId {
        self.heroes.push(Platformer::spawn(&mut self.world, shape, tuning).unwrap());
        self.heroes[self.heroes.len() - 1].body()
    }

    /// The middle of the bottom of a body's bounds.
    pub fn feet(&self, id: BodyId) -> Vec2 {
        let body = self.world.body(id).unwrap();
        self.turned(body.position() - self.origin) + vec2(0.0, body.bounds().height() / 2.0)
    }

    pub fn set_velocity(&mut self, id: BodyId, velocity: impl Into<Vec2>) {
        self.world.set_velocity(id, self.turned(velocity)).unwrap();
    }

    pub fn ticks(&self, seconds: f32) -> usize {
        (seconds * self.rate).round() as usize
    }

    /// One step, in which the first hero holds these keys and the others none.
    pub fn tick(&mut self, held: &str) -> Report {
        let (mut input, mut first) = (keys(held), None);
        if self.flip.x < 0.0 {
            (input.left, input.right) = (input.right, input.left);
        }
        for hero in &mut self.heroes {
            let report = hero.update(&mut self.world, std::mem::take(&mut input), 1.0 / self.rate).unwrap();
            first.get_or_insert(report);
        }
        self.world.step(1.0 / self.rate).unwrap();
        self.events.extend_from_slice(self.world.events());
        first.unwrap_or_default()
    }

    pub fn hold(&mut self, held: &str, seconds: f32) {
        (0..self.ticks(seconds)).for_each(|_| drop(self.tick(held)));
    }

    /// How far a body gets above where it is, while keys are held.
    pub fn rise_of(&mut self, id: BodyId, held: &str, seconds: f32) -> f32 {
        let start = self.feet(id).y;
        (0..self.ticks(seconds)).fold(0.0, |most, _| {
            self.tick(held);
            most.max(start - self.feet(id).y)
        })
    }

    #[track_caller]
    pub fn assert_near(&self, found: f32, expected: f32, within: f32) {
        assert!(
            (found - expected).abs() <= within,
            "{found} is not within {within} of {expected}, in {self:?}"
        );
    }

    #[track_caller]
    pub fn assert_at(&self, found: Vec2, expected: impl Into<Vec2>, within: f32) {
        let expected = expected.into();
        assert!(found.distance(expected) <= within, "{found:?} is not at {expected:?}, in {self:?}");
    }
}

/// Runs a test on this many seeded scenes.
pub fn for_scenes(count: u64, mut test: impl FnMut(&mut Dice, Scene)) {
    crate::support::random::for_seeds(count, |seed| {
        let mut dice = Dice::new(seed);
        let scene = Scene::new(&mut dice);
        test(&mut dice, scene);
    });
}
