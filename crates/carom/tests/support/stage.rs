//! Small scenes, and the different ways of driving one body through them.

use carom::{Body, BodyId, Event, Hit, Input, MoveOptions, Outline, Platformer, Rect, Response, Settings};
use carom::{Shape, TileGrid, TileId, Touching, Tuning, Vec2, World, vec2};

pub const DT: f32 = 1.0 / 60.0;

pub fn world_with_gravity(gravity: f32) -> World {
    World::with_settings(Settings::default().gravity([0.0, gravity])).unwrap()
}

pub fn solid(world: &mut World, outline: impl Into<Outline>) -> BodyId {
    world.add(Body::fixed(outline)).unwrap()
}

pub fn bounds(world: &World, id: BodyId) -> Rect {
    world.body(id).unwrap().bounds()
}

pub fn events(world: &mut World) -> Vec<Event> {
    std::iter::from_fn(|| world.next_event()).collect()
}

pub fn run(world: &mut World, ticks: usize) {
    (0..ticks).for_each(|_| world.step(DT).unwrap());
}

/// A grid of 16 px tiles with a full tile at each `#`.
pub fn tiles(origin: [f32; 2], rows: &[&str]) -> Body {
    let mut grid = TileGrid::new(origin, [16.0, 16.0]).unwrap();
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            grid.set([x as i32, y as i32], TileId::FULL).unwrap();
        }
    }
    Body::tiles(grid)
}

/// Four walls of the given thickness, round the outside of `inside`.
pub fn room(world: &mut World, inside: Rect, thickness: f32) {
    let outside = inside.expanded(thickness);
    solid(world, Rect::from_corners(outside.min, [outside.max.x, inside.min.y]));
    solid(world, Rect::from_corners([outside.min.x, inside.max.y], outside.max));
    solid(world, Rect::from_corners(outside.min, [inside.min.x, outside.max.y]));
    solid(world, Rect::from_corners([inside.max.x, outside.min.y], outside.max));
}

/// Held keys by letter: left, right, up, down, jump, and `x` for dash.
pub fn keys(held: &str) -> Input {
    let mut input = Input::default();
    [input.left, input.right, input.up, input.down, input.jump, input.dash] =
        ['l', 'r', 'u', 'd', 'j', 'x'].map(|key| held.contains(key));
    input
}

/// A platformer that flies like a stone, with none of the aids.
pub fn ballistic() -> Tuning {
    let plain = Tuning::default().apex_gravity(1.0).fall_gravity(1.0).jump_cut(1.0).max_fall_speed(1e6);
    plain.ground_friction(0.0).air_friction(0.0).corner_correction(0.0).wall_slide(false)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    /// An actor that game code moves with `Response::Slide`.
    Sliding,
    /// An actor that game code moves with `MoveOptions::walk`.
    Walking,
    Platformer,
    Dynamic,
}

pub const EVERY_DRIVE: [Drive; 4] = [Drive::Sliding, Drive::Walking, Drive::Platformer, Drive::Dynamic];
pub const ACTORS: [Drive; 3] = [Drive::Sliding, Drive::Walking, Drive::Platformer];
/// The drives that do exactly what a velocity says.
pub const STEERED: [Drive; 3] = [Drive::Sliding, Drive::Walking, Drive::Dynamic];
/// The drives that treat a floor like any other surface.
pub const FREE: [Drive; 2] = [Drive::Sliding, Drive::Dynamic];

/// One frictionless body under the world's gravity, however it is driven.
pub struct Subject {
    pub world: World,
    pub id: BodyId,
    /// What an actor hit, and what the world reported, during the last tick.
    pub hits: Vec<Hit>,
    pub events: Vec<Event>,
    drive: Drive,
    hero: Option<Platformer>,
    velocity: Vec2,
}

impl Subject {
    pub fn new(world: &World, drive: Drive, shape: impl Into<Shape>) -> Self {
        println!("driven as {drive:?}");
        let (mut world, shape) = (world.clone(), shape.into());
        let body =
            if drive == Drive::Dynamic { Body::dynamic(shape).friction(0.0) } else { Body::actor(shape) };
        let id = world.add(body).unwrap();
        let hero = (drive == Drive::Platformer).then(|| Platformer::attach(&world, id, ballistic()).unwrap());
        Self { world, id, hits: Vec::new(), events: Vec::new(), drive, hero, velocity: Vec2::ZERO }
    }

    pub fn velocity(&self) -> Vec2 {
        match (&self.hero, self.drive) {
            (Some(hero), _) => hero.velocity(),
            (_, Drive::Dynamic) => self.world.velocity(self.id).unwrap(),
            _ => self.velocity,
        }
    }

    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) {
        match (&mut self.hero, self.drive) {
            (Some(hero), _) => hero.set_velocity(velocity).unwrap(),
            (_, Drive::Dynamic) => self.world.set_velocity(self.id, velocity).unwrap(),
            _ => self.velocity = velocity.into(),
        }
    }

    pub fn tick(&mut self) {
        let gravity = self.world.gravity();
        if let Some(hero) = &mut self.hero {
            self.hits = hero.update(&mut self.world, Input::default(), DT).unwrap().moved.hits().to_vec();
        } else if self.drive != Drive::Dynamic {
            let walks = self.drive == Drive::Walking;
            let options = if walks { MoveOptions::walk() } else { Response::Slide.into() };
            let delta = (self.velocity + gravity * (DT / 2.0)) * DT;
            self.hits = self.world.move_by(self.id, delta, options).unwrap().hits().to_vec();
            self.velocity += gravity * DT;
            for hit in &self.hits {
                let level = walks && hit.normal.y.abs() > 0.7;
                let normal = if level { vec2(0.0, hit.normal.y.signum()) } else { hit.normal };
                self.velocity -= normal * self.velocity.dot(normal).min(0.0);
            }
        }
        self.world.step(DT).unwrap();
        self.events = events(&mut self.world);
    }

    pub fn tick_at(&mut self, velocity: impl Into<Vec2>) {
        self.set_velocity(velocity);
        self.tick();
    }

    /// One tick at a horizontal speed, still falling as before.
    pub fn tick_running(&mut self, speed: f32) {
        self.tick_at([speed, self.velocity().y]);
    }

    pub fn center(&self) -> Vec2 {
        self.world.position(self.id).unwrap()
    }

    pub fn bounds(&self) -> Rect {
        bounds(&self.world, self.id)
    }

    /// The top left.
    pub fn corner(&self) -> Vec2 {
        self.bounds().min
    }

    pub fn touching(&self) -> Touching {
        self.world.touching(self.id).unwrap()
    }

    pub fn is_grounded(&self) -> bool {
        self.touching().floor.is_some()
    }
}
