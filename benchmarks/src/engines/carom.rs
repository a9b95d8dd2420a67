//! Carom, through its public API and with its default settings.

use carom::{
    Body, BodyId, Capsule, Event, Filter, Input, MoveOptions, Moved, Platformer, Rect, Settings, Shape,
    TileGrid, Tuning, Vec2, World,
};

use super::{CAPSULE, CHARACTER, Characters, Dynamics, Lift, Stride};
use crate::scenes::{DT, Particle, Scene, TILE};

const SCENERY: u32 = 1;
const CHARACTERS: u32 = 2;

pub struct Carom {
    pub world: World,
    bodies: Vec<BodyId>,
    lift: Option<BodyId>,
    character_shape: Shape,
    gait: MoveOptions,
}

/// Carom multiplies the friction of two sides where the peers take a mean, so this gives each
/// contact the same friction as theirs.
fn grip(particle: &Particle) -> f32 {
    particle.friction.sqrt()
}

impl Carom {
    pub fn new(scene: &Scene) -> Self {
        let settings = Settings::default().length_unit(TILE).gravity(scene.gravity);
        let mut carom = Self {
            world: World::with_settings(settings).unwrap(),
            bodies: Vec::new(),
            lift: None,
            character_shape: Rect::from_center(Vec2::ZERO, CHARACTER).into(),
            gait: MoveOptions::default(),
        };
        let friction = scene.particles.first().map_or(1.0, grip);
        for piece in &scene.fixed {
            carom.world.add(Body::fixed(piece.shape()).friction(friction)).unwrap();
        }
        for piece in &scene.sensors {
            carom.world.add(Body::fixed(piece.shape()).sensor()).unwrap();
        }
        carom.bodies.reserve_exact(scene.particles.len());
        for particle in &scene.particles {
            carom.add(particle);
        }
        carom
    }

    pub fn with_tiles(grid: TileGrid) -> Self {
        let mut carom = Self::new(&Scene::default());
        carom.world.add(Body::tiles(grid)).unwrap();
        carom
    }

    pub fn with_capsules(self) -> Self {
        Self { character_shape: Capsule::new([0.0, -CAPSULE.0], [0.0, CAPSULE.0], CAPSULE.1).into(), ..self }
    }

    pub fn on_foot(self) -> Self {
        Self { gait: MoveOptions::walk(), ..self }
    }

    /// The fraction of `delta` at which a ray first hits something.
    pub fn cast_ray(&self, from: Vec2, delta: Vec2) -> Option<f32> {
        // The whole hit is kept alive, or the compiler could skip the normal and the point.
        let result = self.world.raycast(from, from + delta, Filter::default());
        std::hint::black_box(&result).as_ref().unwrap().as_ref().map(|hit| hit.fraction)
    }

    fn insert(&mut self, body: Body) -> usize {
        self.bodies.push(self.world.add(body).unwrap());
        self.bodies.len() - 1
    }
}

impl Dynamics for Carom {
    fn add(&mut self, particle: &Particle) -> usize {
        let body = Body::dynamic(particle.piece.shape())
            .velocity(particle.velocity)
            .mass(particle.mass)
            .friction(grip(particle))
            .restitution(particle.restitution);
        self.insert(if particle.bullet { body.bullet() } else { body })
    }

    fn remove(&mut self, body: usize) {
        self.world.remove(self.bodies[body]).unwrap();
    }

    fn position(&self, body: usize) -> Vec2 {
        self.world.position(self.bodies[body]).unwrap()
    }

    fn velocity(&self, body: usize) -> Vec2 {
        self.world.velocity(self.bodies[body]).unwrap()
    }

    fn set_velocity(&mut self, body: usize, velocity: Vec2) {
        self.world.set_velocity(self.bodies[body], velocity).unwrap();
    }

    fn step(&mut self) {
        self.world.step(DT).unwrap();
    }

    fn step_and_count_entries(&mut self) -> usize {
        self.step();
        self.world.events().iter().filter(|event| matches!(event, Event::Entered { .. })).count()
    }
}

impl Characters for Carom {
    fn add_character(&mut self, center: Vec2) -> usize {
        self.insert(Body::actor(self.character_shape.translated(center)).layers(CHARACTERS).mask(SCENERY))
    }

    fn place(&mut self, character: usize, center: Vec2) {
        self.world.set_position(self.bodies[character], center).unwrap();
    }

    fn walk(&mut self, character: usize, delta: Vec2) -> Stride {
        stride(&self.world.move_by(self.bodies[character], delta, self.gait).unwrap())
    }

    fn end_frame(&mut self) {
        self.step();
    }
}

impl Lift for Carom {
    fn add_lift(&mut self, platform: Rect) {
        self.lift = Some(self.world.add(Body::mover(platform)).unwrap());
    }

    fn run_lift(&mut self, velocity: Vec2) {
        self.world.set_velocity(self.lift.expect("a lift was added"), velocity).unwrap();
        self.step();
    }
}

fn stride(Moved { position, touching, .. }: &Moved) -> Stride {
    Stride {
        position: *position,
        floor: touching.floor.is_some(),
        ceiling: touching.ceiling.is_some(),
        wall: touching.left.is_some() || touching.right.is_some(),
    }
}

/// Whole controllers, which take from a move only the buttons that would make it.
pub struct Platformers {
    carom: Carom,
    tuning: Tuning,
    heroes: Vec<Platformer>,
}

impl Platformers {
    pub fn new(carom: Carom, tuning: Tuning) -> Self {
        Self { carom, tuning, heroes: Vec::new() }
    }
}

impl Characters for Platformers {
    fn add_character(&mut self, center: Vec2) -> usize {
        let index = self.carom.add_character(center);
        self.heroes
            .push(Platformer::attach(&self.carom.world, self.carom.bodies[index], self.tuning).unwrap());
        index
    }

    fn place(&mut self, character: usize, center: Vec2) {
        self.carom.place(character, center);
        self.heroes[character].reset();
    }

    fn walk(&mut self, character: usize, delta: Vec2) -> Stride {
        let input = Input::default().left(delta.x < 0.0).right(delta.x > 0.0).jump(delta.y < 0.0);
        stride(&self.heroes[character].update(&mut self.carom.world, input, DT).unwrap().moved)
    }

    fn end_frame(&mut self) {
        self.carom.end_frame();
    }
}
