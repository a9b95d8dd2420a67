//! rapier, with its default features.

use std::sync::atomic::{AtomicUsize, Ordering};

use carom::{Rect, Vec2, vec2};
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::{
    ActiveEvents, ColliderBuilder, ColliderSet, CollisionEvent, ContactPair, EventHandler, PhysicsWorld,
    Pose, Ray, RigidBodyBuilder, RigidBodyHandle, RigidBodySet, SharedShape, SoftBodySet, SoftBodyTearEvent,
    Vector,
};

use super::{CAPSULE, CHARACTER, Characters, Dynamics, Lift, Stride};
use crate::scenes::{DT, Form, Particle, Piece, Scene, TILE, hill_corners};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
    sleep: bool,
    controller: KinematicCharacterController,
    character_shape: SharedShape,
    presses_into_floors: bool,
    /// Characters that ignore each other need no collider, which spares rapier the upkeep.
    characters: Vec<Stride>,
    lift: Option<RigidBodyHandle>,
}

fn vector(v: Vec2) -> Vector {
    Vector::new(v.x, v.y)
}

fn plain(v: Vector) -> Vec2 {
    vec2(v.x, v.y)
}

fn collider(form: Form) -> ColliderBuilder {
    match form {
        Form::Circle { radius } => ColliderBuilder::ball(radius),
        Form::Box { half } => ColliderBuilder::cuboid(half.x, half.y),
        Form::Hill { half } => {
            let [a, b, c] = hill_corners(half).map(vector);
            ColliderBuilder::triangle(a, b, c)
        }
    }
}

impl Rapier {
    pub fn new(scene: &Scene, solver_iterations: usize) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(scene.gravity);
        let parameters = &mut world.integration_parameters;
        parameters.dt = DT;
        parameters.length_unit = TILE;
        parameters.num_solver_iterations = solver_iterations;
        if scene.uncapped {
            parameters.normalized_max_linear_velocity = f32::MAX;
        }
        // rapier averages the two sides' coefficients, so walls take those of what hits them.
        let (friction, restitution) =
            scene.particles.first().map_or((0.0, 0.0), |p| (p.friction, p.restitution));
        for piece in &scene.fixed {
            let wall = collider(piece.form).friction(friction).restitution(restitution);
            world.insert_collider(wall.translation(vector(piece.center)), None);
        }
        for piece in &scene.sensors {
            let sensor = collider(piece.form).sensor(true).active_events(ActiveEvents::COLLISION_EVENTS);
            world.insert_collider(sensor.translation(vector(piece.center)), None);
        }
        // Queries see nothing until a step has built the tree.
        world.step();
        let controller = KinematicCharacterController {
            up: -Vector::Y,
            max_slope_climb_angle: 0.8,
            min_slope_slide_angle: 0.8,
            ..Default::default()
        };
        let mut rapier = Self {
            world,
            bodies: Vec::new(),
            sleep: scene.sleep,
            controller,
            character_shape: SharedShape::cuboid(CHARACTER.x / 2.0, CHARACTER.y / 2.0),
            presses_into_floors: true,
            characters: Vec::new(),
            lift: None,
        };
        for particle in &scene.particles {
            rapier.add(particle);
        }
        rapier
    }

    /// Leaves gravity out of a grounded character's move, which is faster and stops it sticking on seams.
    pub fn with_tuned_controller(mut self) -> Self {
        self.presses_into_floors = false;
        self
    }

    /// Its character then leaves the ground at a crest, as the others' do, and saves a cast.
    pub fn without_snapping(mut self) -> Self {
        self.controller.snap_to_ground = None;
        self
    }

    pub fn with_capsules(self) -> Self {
        Self { character_shape: SharedShape::capsule_y(CAPSULE.0, CAPSULE.1), ..self }
    }

    pub fn cast_ray(&self, from: Vec2, delta: Vec2) -> Option<f32> {
        let hit = self.world.query_pipeline().cast_ray(&Ray::new(vector(from), vector(delta)), 1.0, true);
        hit.map(|(_, fraction)| fraction)
    }
}

impl Dynamics for Rapier {
    fn add(&mut self, particle: &Particle) -> usize {
        let body = RigidBodyBuilder::dynamic()
            .translation(vector(particle.piece.center))
            .linvel(vector(particle.velocity))
            .lock_rotations()
            .can_sleep(self.sleep)
            .ccd_enabled(particle.bullet);
        let collider = collider(particle.piece.form)
            .mass(particle.mass)
            .friction(particle.friction)
            .restitution(particle.restitution);
        self.bodies.push(self.world.insert(body, collider).0);
        self.bodies.len() - 1
    }

    fn remove(&mut self, body: usize) {
        self.world.remove_body(self.bodies[body]);
    }

    fn position(&self, body: usize) -> Vec2 {
        plain(self.world.bodies[self.bodies[body]].translation())
    }

    fn velocity(&self, body: usize) -> Vec2 {
        plain(self.world.bodies[self.bodies[body]].linvel())
    }

    fn set_velocity(&mut self, body: usize, velocity: Vec2) {
        self.world.bodies[self.bodies[body]].set_linvel(vector(velocity), true);
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn step_and_count_entries(&mut self) -> usize {
        let entries = Entries::default();
        self.world.step_with_events(&(), &entries);
        entries.0.into_inner()
    }
}

#[derive(Default)]
struct Entries(AtomicUsize);

impl EventHandler for Entries {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.0.fetch_add(event.started().into(), Ordering::Relaxed);
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

impl Characters for Rapier {
    fn add_character(&mut self, center: Vec2) -> usize {
        self.characters.push(Stride::at(center));
        self.characters.len() - 1
    }

    fn place(&mut self, character: usize, center: Vec2) {
        self.characters[character] = Stride::at(center);
    }

    fn walk(&mut self, character: usize, mut delta: Vec2) -> Stride {
        let Stride { position, floor, .. } = &mut self.characters[character];
        if *floor && !self.presses_into_floors {
            delta.y = delta.y.min(0.0);
        }
        let mut stride = Stride::default();
        let movement = self.controller.move_shape(
            DT,
            &self.world.query_pipeline(),
            &*self.character_shape,
            &Pose::from_translation(vector(*position)),
            vector(delta),
            |collision| stride.touch(plain(collision.hit.normal1)),
        );
        *position += plain(movement.translation);
        *floor = movement.grounded;
        Stride { position: *position, floor: *floor, ..stride }
    }
}

impl Lift for Rapier {
    fn add_lift(&mut self, platform: Rect) {
        let Piece { center, form } = platform.into();
        let body = RigidBodyBuilder::kinematic_velocity_based().translation(vector(center));
        self.lift = Some(self.world.insert(body, collider(form)).0);
    }

    fn run_lift(&mut self, velocity: Vec2) {
        self.world.bodies[self.lift.expect("a lift was added")].set_linvel(vector(velocity), true);
        self.step();
    }
}
