//! A game's immutable data, and the building of its physics world from a level.

use std::sync::Arc;

use carom::{Body, BodyId, Circle, LIMIT, Outline, Rect, Result, Shape, Vec2, World, vec2};
use carom_levels::{Level, Motion, Object, Placement, Role};

use super::faults::Faults;
use super::{Enemy, spawn, standing_on};
use crate::error::StartError;
use crate::settings::{Mode, Settings};

/// The collision layers of the game's world.
pub mod layer {
    /// Solid terrain, and the walls at the level's edges.
    pub const SOLID: u32 = 1;
    /// One-way terrain, ladders and movers.
    pub const PLATFORM: u32 = 1 << 1;
    pub const GROUND: u32 = SOLID | PLATFORM;
    /// Balls and crates.
    pub const LOOSE: u32 = 1 << 2;
    pub const PLAYER: u32 = 1 << 3;
    pub const ENEMY: u32 = 1 << 4;
    pub const HAZARD: u32 = 1 << 5;
    pub const GOAL: u32 = 1 << 6;
    /// Coins and checkpoints.
    pub const PICKUP: u32 = 1 << 7;
    pub const TRIGGER: u32 = HAZARD | GOAL | PICKUP;
}

pub const DEFAULT_HZ: u32 = 60;
const GRAVITY_TILES: f32 = 56.25;
/// Tags from here on index the triggers; the ones below are the level's own.
const FIRST_TRIGGER: u64 = 1 << 32;

/// Where the player begins.
#[derive(Clone, Copy)]
pub enum Start {
    At(Vec2),
    Anywhere,
    Nobody,
}

/// What touching a sensor does.
#[derive(Clone, Copy)]
pub enum Trigger {
    Hazard,
    Goal,
    Coin(usize),
    Checkpoint(usize),
}

/// A mover, a ball or a crate.
pub struct Prop {
    pub name: String,
    pub role: Role,
    pub body: BodyId,
    /// The motion of a mover whose velocity changes, and the position that it is counted from.
    pub route: Option<(Motion, Vec2)>,
}

pub struct Stage {
    pub level: Arc<Level>,
    pub settings: Settings,
    pub hz: u32,
    pub dt: f32,
    /// The length of a tile, which scales every default.
    pub unit: f32,
    pub bounds: Rect,
    pub player_size: Vec2,
    /// Where the player's feet start, if there is a player.
    pub start: Option<Vec2>,
    pub coins: Vec<Rect>,
    pub goals: Vec<Rect>,
    /// Where the feet return to after each checkpoint.
    pub checkpoints: Vec<Vec2>,
    /// Words to show in the level, and where.
    pub signs: Vec<(String, Vec2)>,
    pub props: Vec<Prop>,
    pub enemy_names: Vec<String>,
    pub faults: Faults,
    triggers: Vec<Trigger>,
}

impl Stage {
    pub(super) fn build(
        level: Arc<Level>,
        settings: &Settings,
        hz: u32,
        start: Start,
    ) -> Result<(Self, World, Vec<Enemy>), StartError> {
        let (mut stage, mut world) = Self::bare(level, settings, hz)?;
        stage.add_terrain(&mut world)?;
        stage.add_edge_walls(&mut world)?;
        let enemies = stage.add_objects(&mut world);
        stage.start = match start {
            Start::At(feet) => Some(feet),
            Start::Anywhere => Some(spawn::find(&stage, &world).ok_or(StartError::NoFreeSpot)?),
            Start::Nobody => None,
        };
        Ok((stage, world, enemies))
    }

    /// What a game would leave out of a level, without the cost of its terrain.
    pub fn faults_of(level: Arc<Level>, settings: &Settings) -> Result<Faults> {
        let (mut stage, mut world) = Self::bare(level, settings, 1)?;
        stage.add_objects(&mut world);
        Ok(stage.faults)
    }

    fn bare(level: Arc<Level>, settings: &Settings, hz: u32) -> Result<(Self, World)> {
        let unit = level.length_unit();
        let (gravity, height) = match settings.mode {
            Mode::Platformer => (settings.gravity.unwrap_or(GRAVITY_TILES * unit), 0.875 * unit),
            Mode::TopDown => (0.0, 0.75 * unit),
        };
        let world =
            World::with_settings(carom::Settings::default().length_unit(unit).gravity([0.0, gravity]))?;
        let stage = Self {
            level: Arc::clone(&level),
            settings: settings.clone(),
            hz,
            dt: 1.0 / hz as f32,
            unit,
            bounds: level.bounds(),
            player_size: vec2(
                settings.player_width.unwrap_or(0.75 * unit),
                settings.player_height.unwrap_or(height),
            ),
            start: None,
            coins: Vec::new(),
            goals: Vec::new(),
            checkpoints: Vec::new(),
            signs: Vec::new(),
            props: Vec::new(),
            enemy_names: Vec::new(),
            faults: Faults::default(),
            triggers: Vec::new(),
        };
        Ok((stage, world))
    }

    /// An object that the world refuses is left out, and the level goes on.
    fn add_objects(&mut self, world: &mut World) -> Vec<Enemy> {
        let (level, mut enemies) = (Arc::clone(&self.level), Vec::new());
        let markers = level.objects().iter().filter(|object| object.role().is_none());
        for object in level.things().iter().chain(markers) {
            if let Err(error) = self.add_object(world, &mut enemies, object) {
                self.faults.add(&level, object, format_args!("{error}; the object is left out"));
            }
        }
        enemies
    }

    fn add_terrain(&mut self, world: &mut World) -> Result<()> {
        let placement = Placement::default()
            .layers(Role::Solid, layer::SOLID)
            .layers(Role::OneWay, layer::PLATFORM)
            .layers(Role::Ladder, layer::PLATFORM)
            .layers(Role::Hazard, layer::HAZARD)
            .mask(Role::Hazard, layer::PLAYER)
            .tag(Role::Hazard, self.tag(Trigger::Hazard));
        let placement = match self.settings.mode {
            Mode::Platformer => placement,
            Mode::TopDown => placement.one_way_as_solid(true).skip(Role::Ladder),
        };
        self.level.add_to(world, &placement).map(drop)
    }

    fn add_edge_walls(&self, world: &mut World) -> Result<()> {
        let Rect { min, max } = self.bounds;
        let outer = self.bounds.expanded(self.unit * 4.0);
        // Higher than anything can be thrown.
        let tall = self.bounds.expanded(self.unit * 4096.0);
        let sides = [
            ([outer.min.x, tall.min.y], [min.x, tall.max.y]),
            ([max.x, tall.min.y], [outer.max.x, tall.max.y]),
        ];
        let ends = [([min.x, outer.min.y], [max.x, min.y]), ([min.x, max.y], [max.x, outer.max.y])];
        for (a, b) in
            sides.into_iter().chain(ends.into_iter().filter(|_| self.settings.mode == Mode::TopDown))
        {
            let wall = Rect::from_corners(in_range(a.into()), in_range(b.into()));
            world.add(Body::fixed(wall).layers(layer::SOLID))?;
        }
        Ok(())
    }

    fn add_object(&mut self, world: &mut World, enemies: &mut Vec<Enemy>, object: &Object) -> Result<()> {
        let (unit, place) = (self.unit, object.feet());
        // A point has no size of its own.
        let or_else =
            |default: Shape| if object.is_point() { default.into() } else { object.outline().clone() };
        let standing =
            |width: f32, height: f32| or_else(standing_on(place, vec2(width, height) * unit).into());
        let round = |radius: f32| or_else(Circle::new(place, radius * unit).into());
        match object.role() {
            Some(Role::Coin) => {
                self.add_trigger(world, round(0.3), Trigger::Coin(self.coins.len()))?;
                self.coins.push(round(0.3).bounds());
            }
            Some(Role::Goal) => {
                // Centred, so that a point on the floor and one in mid-air can both be touched.
                let goal = or_else(Rect::from_center(place, Vec2::splat(unit)).into());
                let bounds = goal.bounds();
                self.add_trigger(world, goal, Trigger::Goal)?;
                self.goals.push(bounds);
            }
            Some(Role::Enemy) => {
                enemies.push(Enemy::spawn(world, object.bounds(), unit)?);
                self.enemy_names.push(object.name().to_owned());
            }
            Some(Role::Mover) => self.add_mover(world, object, standing(3.0, 0.5))?,
            Some(Role::Ball) => {
                let bounds = round(0.5).bounds();
                let ball = Circle::new(bounds.center(), (bounds.width() + bounds.height()) / 4.0);
                self.add_loose(world, object, Role::Ball, Body::dynamic(ball).restitution(0.6))?;
            }
            Some(Role::Crate) => {
                self.add_loose(world, object, Role::Crate, Body::dynamic(standing(1.0, 1.0).bounds()))?
            }
            None if is_checkpoint(object) => {
                let trigger = Trigger::Checkpoint(self.checkpoints.len());
                self.add_trigger(world, standing(1.0, 6.0), trigger)?;
                self.checkpoints.push(place);
            }
            None if object.class().eq_ignore_ascii_case("sign") => {
                self.signs.extend(object.properties().text("text").map(|text| (text.to_owned(), place)));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_trigger(&mut self, world: &mut World, outline: Outline, trigger: Trigger) -> Result<()> {
        let layers = if matches!(trigger, Trigger::Goal) { layer::GOAL } else { layer::PICKUP };
        let sensor = Body::fixed(outline).sensor().layers(layers).mask(layer::PLAYER);
        world.add(sensor.tag(self.tag(trigger))).map(drop)
    }

    fn add_mover(&mut self, world: &mut World, object: &Object, outline: Outline) -> Result<()> {
        let mut mover = Body::mover(outline).layers(layer::PLATFORM);
        if object.is_one_way() && self.settings.mode == Mode::Platformer {
            mover = mover.one_way();
        }
        let body = world.add(mover)?;
        let route = match object.motion() {
            Some(Motion::Constant { velocity, .. }) => world.set_velocity(body, velocity).map(|()| None)?,
            Some(motion) => Some((motion, world.position(body)?)),
            None => None,
        };
        self.props.push(Prop { name: object.name().to_owned(), role: Role::Mover, body, route });
        Ok(())
    }

    fn add_loose(&mut self, world: &mut World, object: &Object, role: Role, mut body: Body) -> Result<()> {
        type Builder = fn(Body, f32) -> Body;
        let mut number = |name, build: Builder| self.faults.usable_number(&self.level, object, name, build);
        let vx = number("vx", |body, vx| body.velocity([vx, 0.0]));
        let vy = number("vy", |body, vy| body.velocity([0.0, vy]));
        let builders: [(_, Builder); 3] =
            [("mass", Body::mass), ("restitution", Body::restitution), ("friction", Body::friction)];
        let values @ [.., friction] = builders.map(|(name, build)| number(name, build));
        for ((_, build), value) in builders.into_iter().zip(values) {
            body = value.into_iter().fold(body, build);
        }
        // Seen from above, a crate is slowed by the floor that it lies on.
        if self.settings.mode == Mode::TopDown && role == Role::Crate {
            body = body.drag((16.0 * friction.unwrap_or(0.5)).min(LIMIT));
        }
        let velocity = [vx, vy].map(Option::unwrap_or_default);
        let body = world.add(body.velocity(velocity).layers(layer::LOOSE))?;
        self.props.push(Prop { name: object.name().to_owned(), role, body, route: None });
        Ok(())
    }

    fn tag(&mut self, trigger: Trigger) -> u64 {
        self.triggers.push(trigger);
        FIRST_TRIGGER + self.triggers.len() as u64 - 1
    }

    pub(super) fn trigger(&self, tag: u64) -> Option<Trigger> {
        self.triggers.get(usize::try_from(tag.checked_sub(FIRST_TRIGGER)?).ok()?).copied()
    }

    /// Aims each mover at where its route is at the end of `step`, so that rounding never adds up.
    pub(super) fn steer_movers(&self, world: &mut World, step: u64) -> Result<()> {
        for prop in &self.props {
            if let Some((motion, home)) = &prop.route {
                let target = *home + motion.offset_at(step as f64 / f64::from(self.hz));
                let velocity = (target - world.position(prop.body)?) / self.dt;
                world.set_velocity(prop.body, in_range(velocity))?;
            }
        }
        Ok(())
    }

    pub(super) fn steps_in(&self, seconds: f32) -> u32 {
        (seconds * self.hz as f32).ceil() as u32
    }

    pub(super) fn is_below_level(&self, bounds: Rect) -> bool {
        bounds.min.y > self.bounds.max.y
    }
}

pub fn is_checkpoint(object: &Object) -> bool {
    object.role().is_none() && object.class().eq_ignore_ascii_case("checkpoint")
}

fn in_range(vector: Vec2) -> Vec2 {
    vector.min(Vec2::splat(LIMIT)).max(Vec2::splat(-LIMIT))
}
