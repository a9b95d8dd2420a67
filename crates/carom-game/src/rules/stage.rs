//! A game's immutable data, and the building of its physics world from a level.

use std::sync::Arc;

use carom::{Body, BodyId, Filter, LIMIT, Rect, Result, Vec2, World, vec2};
use carom_levels::{Level, Placement, Role};

use super::course::Course;
use super::faults::Faults;
use super::hunt::Atlas;
use super::{Abilities, Enemy, LooseEnds, Mechanisms, exits, spawn, standing_on};
use crate::error::StartError;
use crate::settings::{Chase, Mode, Settings, Win};

/// The collision layers of the game's world.
pub mod layer {
    /// Solid terrain, and the walls at the level's edges.
    pub const SOLID: u32 = 1;
    /// One-way terrain, ladders, movers and doors.
    pub const PLATFORM: u32 = 1 << 1;
    pub const GROUND: u32 = SOLID | PLATFORM;
    /// Balls and crates.
    pub const LOOSE: u32 = 1 << 2;
    pub const PLAYER: u32 = 1 << 3;
    pub const ENEMY: u32 = 1 << 4;
    pub const HAZARD: u32 = 1 << 5;
    pub const GOAL: u32 = 1 << 6;
    /// Coins, checkpoints, keys and teleports.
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
    /// With the lock that must be open, if it has one.
    Goal(Option<usize>),
    Key(usize),
    Teleport(usize),
    Coin(usize),
    Checkpoint(usize),
}

/// A mover, a ball or a crate.
pub struct Prop {
    /// Its index in [`Level::things`].
    pub thing: usize,
    pub name: String,
    pub role: Role,
    pub body: BodyId,
    /// The motion of a mover whose velocity changes, and the position that it is counted from.
    pub route: Option<(Course, Vec2)>,
    /// The lock that a mover waits for.
    pub lock: Option<usize>,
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
    pub starts_in_solid: bool,
    pub coins: Vec<Rect>,
    /// A game that is won in another way has none.
    pub goals: Vec<Rect>,
    /// The index in [`Level::things`] of each coin, goal and enemy.
    pub coin_things: Vec<usize>,
    pub goal_things: Vec<usize>,
    pub enemy_things: Vec<usize>,
    /// The strip along the edge that wins.
    pub edge: Option<Rect>,
    pub loose_ends: LooseEnds,
    pub mechanisms: Mechanisms,
    pub abilities: Abilities,
    /// Where the feet return to after each checkpoint.
    pub checkpoints: Vec<Vec2>,
    /// Words to show in the level, and where.
    pub signs: Vec<(String, Vec2)>,
    pub props: Vec<Prop>,
    pub enemy_names: Vec<String>,
    pub faults: Faults,
    pub(super) enemy_bodies: Vec<Body>,
    pub(super) fastest_mover: f32,
    /// Only if enemies hunt.
    pub(super) atlas: Option<Atlas>,
    triggers: Vec<Trigger>,
}

impl Stage {
    pub(super) fn build(
        level: Arc<Level>,
        settings: &Settings,
        hz: u32,
        start: Start,
        wings: Option<&mut World>,
    ) -> Result<(Self, World, Vec<Enemy>), StartError> {
        let (mut stage, mut world) = Self::bare(level, settings, hz)?;
        stage.add_terrain(&mut world)?;
        stage.add_edge_walls(&mut world)?;
        stage.atlas = (settings.enemy_chase == Chase::Hunt).then(|| Atlas::new(&world));
        if let Some(edge) = stage.edge {
            stage.add_trigger(
                &mut world,
                Rect::from_corners(in_range(edge.min), in_range(edge.max)),
                Trigger::Goal(None),
            )?;
        }
        let enemies = stage.add_objects(&mut world, wings);
        stage.abilities.allow_for(&stage.mechanisms.springs);
        stage.start = match start {
            Start::At(feet) => Some(feet),
            Start::Anywhere => Some(spawn::find(&stage, &world).ok_or(StartError::NoFreeSpot)?),
            Start::Nobody => None,
        };
        // Feet a little inside the floor are common, and harmless.
        let body = stage
            .start
            .map(|feet| Rect::from_center(stage.player_at(feet).center(), stage.player_size / 16.0));
        let solid = Filter::default().mask(layer::GROUND).ignore_one_way();
        stage.starts_in_solid = body.is_some_and(|body| world.overlaps_any(body, solid) == Ok(true));
        if stage.starts_in_solid {
            stage.faults.note("the player starts inside something solid, and is put out on its nearest side");
        }
        Ok((stage, world, enemies))
    }

    /// What a game would leave out of a level, without the cost of its terrain.
    pub fn faults_of(level: Arc<Level>, settings: &Settings) -> Result<Faults> {
        let (mut stage, mut world) = Self::bare(level, settings, 1)?;
        stage.add_objects(&mut world, None);
        Ok(stage.faults)
    }

    /// That of a platformer.
    pub(super) fn gravity(settings: &Settings, unit: f32) -> f32 {
        settings.gravity.unwrap_or(GRAVITY_TILES * unit)
    }

    pub(super) fn bare(level: Arc<Level>, settings: &Settings, hz: u32) -> Result<(Self, World)> {
        let unit = level.length_unit();
        let (gravity, height) = match settings.mode {
            Mode::Platformer => (Self::gravity(settings, unit), 0.875 * unit),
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
            starts_in_solid: false,
            coins: Vec::new(),
            goals: Vec::new(),
            coin_things: Vec::new(),
            goal_things: Vec::new(),
            enemy_things: Vec::new(),
            edge: exits::edge(settings.win, level.bounds(), unit),
            loose_ends: LooseEnds::of(&level, settings.win),
            mechanisms: Mechanisms::default(),
            abilities: Abilities::of(settings, &world)?,
            checkpoints: Vec::new(),
            signs: Vec::new(),
            props: Vec::new(),
            enemy_names: Vec::new(),
            faults: Faults::default(),
            enemy_bodies: Vec::new(),
            fastest_mover: 0.0,
            atlas: None,
            triggers: Vec::new(),
        };
        Ok((stage, world))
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
        let is_top_down = self.settings.mode == Mode::TopDown;
        let top = (is_top_down || self.settings.ceiling).then_some(([min.x, outer.min.y], [max.x, min.y]));
        let bottom = is_top_down.then_some(([min.x, max.y], [max.x, outer.max.y]));
        for (a, b) in sides.into_iter().chain(top).chain(bottom) {
            let wall = Rect::from_corners(in_range(a.into()), in_range(b.into()));
            world.add(Body::fixed(wall).layers(layer::SOLID))?;
        }
        Ok(())
    }

    pub(super) fn tag(&mut self, trigger: Trigger) -> u64 {
        self.triggers.push(trigger);
        FIRST_TRIGGER + self.triggers.len() as u64 - 1
    }

    pub(super) fn trigger(&self, tag: u64) -> Option<Trigger> {
        self.triggers.get(usize::try_from(tag.checked_sub(FIRST_TRIGGER)?).ok()?).copied()
    }

    /// The player's box with its feet at a place.
    pub fn player_at(&self, feet: Vec2) -> Rect {
        standing_on(feet, self.player_size)
    }

    /// Whether anything can win the game.
    pub fn has_ending(&self) -> bool {
        match self.settings.win {
            Win::Coins => !self.coins.is_empty(),
            _ => !self.goals.is_empty() || self.edge.is_some(),
        }
    }

    pub(super) fn steps_in(&self, seconds: f32) -> u32 {
        (seconds * self.hz as f32).ceil() as u32
    }

    pub(super) fn is_below_level(&self, bounds: Rect) -> bool {
        bounds.min.y > self.bounds.max.y
    }
}

pub(super) fn in_range(vector: Vec2) -> Vec2 {
    vector.min(Vec2::splat(LIMIT)).max(Vec2::splat(-LIMIT))
}
