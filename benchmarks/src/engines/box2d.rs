//! Box2D, through its C API.
//!
//! Every `unsafe` block is a call into Box2D with the ids of the live world that `Box2d` owns and
//! with pointers to values that outlive the call.

use std::ffi::c_void;

use boxdd_sys::ffi::*;
use carom::{Rect, Vec2, vec2};

use super::{CAPSULE, Characters, Dynamics, Lift, Stride};
use crate::scenes::{DT, Form, Particle, Piece, Scene, TILE, hill_corners};

const EVERYTHING: b2QueryFilter = b2QueryFilter { categoryBits: u64::MAX, maskBits: u64::MAX };
const MOVER_ITERATIONS: usize = 5;

pub struct Box2d {
    world: b2WorldId,
    substeps: i32,
    bodies: Vec<b2BodyId>,
    /// A mover is no body, only a position that the game keeps.
    characters: Vec<Vec2>,
    planes: Vec<b2CollisionPlane>,
    lift: Option<b2BodyId>,
    has_sensors: bool,
}

fn vector(v: Vec2) -> b2Vec2 {
    b2Vec2 { x: v.x, y: v.y }
}

fn plain(v: b2Vec2) -> Vec2 {
    vec2(v.x, v.y)
}

impl Box2d {
    pub fn new(scene: &Scene, substeps: i32) -> Self {
        let world = unsafe {
            b2SetLengthUnitsPerMeter(TILE);
            let mut definition = b2DefaultWorldDef();
            definition.gravity = vector(scene.gravity);
            definition.enableSleep = scene.sleep;
            // Otherwise slow balls would not bounce at all.
            definition.restitutionThreshold = 0.0;
            if scene.uncapped {
                definition.maximumLinearSpeed = 1e9;
            }
            b2CreateWorld(&definition)
        };
        let mut box2d = Self {
            world,
            substeps,
            bodies: Vec::new(),
            characters: Vec::new(),
            planes: Vec::new(),
            lift: None,
            has_sensors: !scene.sensors.is_empty(),
        };
        // Friction is the geometric mean of the two sides', so walls take that of what hits them.
        let friction = scene.particles.first().map_or(0.0, |particle| particle.friction);
        for &piece in &scene.fixed {
            box2d.create(b2BodyType_b2_staticBody, &Particle { friction, ..Particle::new(piece) }, false);
        }
        for &piece in &scene.sensors {
            box2d.create(b2BodyType_b2_staticBody, &Particle::new(piece), true);
        }
        unsafe { b2World_RebuildStaticTree(world) };
        for particle in &scene.particles {
            box2d.add(particle);
        }
        box2d
    }

    fn create(&mut self, kind: b2BodyType, particle: &Particle, is_sensor: bool) -> b2BodyId {
        unsafe {
            let mut definition = b2DefaultBodyDef();
            definition.type_ = kind;
            definition.position = vector(particle.piece.center);
            definition.linearVelocity = vector(particle.velocity);
            definition.motionLocks.angularZ = true;
            definition.isBullet = particle.bullet;
            let body = b2CreateBody(self.world, &definition);
            let mut shape = b2DefaultShapeDef();
            shape.isSensor = is_sensor;
            shape.enableSensorEvents = is_sensor || (self.has_sensors && kind == b2BodyType_b2_dynamicBody);
            shape.material.friction = particle.friction;
            shape.material.restitution = particle.restitution;
            match particle.piece.form {
                Form::Circle { radius } => {
                    shape.density = particle.mass / (std::f32::consts::PI * radius * radius);
                    b2CreateCircleShape(body, &shape, &b2Circle { center: vector(Vec2::ZERO), radius })
                }
                Form::Box { half } => {
                    shape.density = particle.mass / (4.0 * half.x * half.y);
                    b2CreatePolygonShape(body, &shape, &b2MakeBox(half.x, half.y))
                }
                Form::Hill { half } => {
                    let hull = b2ComputeHull(hill_corners(half).map(vector).as_ptr(), 3);
                    b2CreatePolygonShape(body, &shape, &b2MakePolygon(&hull, 0.0))
                }
            };
            body
        }
    }

    pub fn cast_ray(&self, from: Vec2, delta: Vec2) -> Option<f32> {
        let result = unsafe { b2World_CastRayClosest(self.world, vector(from), vector(delta), EVERYTHING) };
        result.hit.then_some(result.fraction)
    }

    /// Writes the world into `image`, in one pass if that is already large enough.
    pub fn save(&self, image: &mut Vec<u8>) {
        loop {
            let room = image.len();
            let start = if room == 0 { std::ptr::null_mut() } else { image.as_mut_ptr() };
            let size = unsafe { b2World_Snapshot(self.world, start, room as i32) } as usize;
            image.resize(size, 0);
            if size <= room {
                return;
            }
        }
    }

    pub fn restore(&mut self, image: &[u8]) {
        assert!(unsafe { b2World_Restore(self.world, image.as_ptr(), image.len() as i32) });
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) };
    }
}

impl Dynamics for Box2d {
    fn add(&mut self, particle: &Particle) -> usize {
        let body = self.create(b2BodyType_b2_dynamicBody, particle, false);
        self.bodies.push(body);
        self.bodies.len() - 1
    }

    fn remove(&mut self, body: usize) {
        unsafe { b2DestroyBody(self.bodies[body]) };
    }

    fn position(&self, body: usize) -> Vec2 {
        plain(unsafe { b2Body_GetPosition(self.bodies[body]) })
    }

    fn velocity(&self, body: usize) -> Vec2 {
        plain(unsafe { b2Body_GetLinearVelocity(self.bodies[body]) })
    }

    fn set_velocity(&mut self, body: usize, velocity: Vec2) {
        unsafe { b2Body_SetLinearVelocity(self.bodies[body], vector(velocity)) };
    }

    fn step(&mut self) {
        unsafe { b2World_Step(self.world, DT, self.substeps) };
    }

    fn step_and_count_entries(&mut self) -> usize {
        self.step();
        unsafe { b2World_GetSensorEvents(self.world) }.beginCount as usize
    }
}

/// `planes` is the `Vec<b2CollisionPlane>` that `walk` passes to `b2World_CollideMover`.
unsafe extern "C" fn keep_plane(_: b2ShapeId, result: *const b2PlaneResult, planes: *mut c_void) -> bool {
    let (plane, planes) = unsafe { ((*result).plane, &mut *planes.cast::<Vec<b2CollisionPlane>>()) };
    planes.push(b2CollisionPlane { plane, pushLimit: f32::MAX, push: 0.0, clipVelocity: true });
    true
}

impl Characters for Box2d {
    fn add_character(&mut self, center: Vec2) -> usize {
        self.characters.push(center);
        self.characters.len() - 1
    }

    fn place(&mut self, character: usize, center: Vec2) {
        self.characters[character] = center;
    }

    /// Collide, solve and cast, stopping at the first cast that goes all the way. The planes double as
    /// the ground test, so most moves cost one overlap query and one cast.
    fn walk(&mut self, character: usize, delta: Vec2) -> Stride {
        let (end, radius) = (vec2(0.0, CAPSULE.0), CAPSULE.1);
        let capsule = b2Capsule { center1: vector(-end), center2: vector(end), radius };
        let mut stride = Stride::at(self.characters[character]);
        let target = stride.position + delta;
        for _ in 0..MOVER_ITERATIONS {
            let (origin, planes) = (vector(stride.position), &mut self.planes);
            planes.clear();
            let (translation, fraction) = unsafe {
                let context = std::ptr::from_mut(planes).cast();
                b2World_CollideMover(self.world, origin, &capsule, EVERYTHING, Some(keep_plane), context);
                let wanted = vector(target - stride.position);
                let translation = b2SolvePlanes(wanted, planes.as_mut_ptr(), planes.len() as i32).translation;
                (translation, b2World_CastMover(self.world, origin, &capsule, translation, EVERYTHING))
            };
            for pushing in planes.iter().filter(|plane| plane.push > 0.0) {
                stride.touch(plain(pushing.plane.normal));
            }
            stride.position += plain(translation) * fraction;
            if fraction == 1.0 {
                break;
            }
        }
        self.characters[character] = stride.position;
        stride
    }
}

impl Lift for Box2d {
    fn add_lift(&mut self, platform: Rect) {
        self.lift =
            Some(self.create(b2BodyType_b2_kinematicBody, &Particle::new(Piece::from(platform)), false));
    }

    fn run_lift(&mut self, velocity: Vec2) {
        unsafe { b2Body_SetLinearVelocity(self.lift.expect("a lift was added"), vector(velocity)) };
        self.step();
    }
}
