//! A world that steps its own characters, and keeps the events of a whole frame.

use carom::{
    BodyId, BodyKind, Event, FixedStep, Interpolator, MoveOptions, Moved, MoverPath, Platformer, Response,
    Side, TopDown, Touching, Tuning, Up, Vec2, World,
};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::character::{Character, Controller};
use crate::error::{Error, Result};
use crate::event::Happening;
use crate::forces::Forces;
use crate::geometry::Geometry;
use crate::kinds::BodyType;
use crate::options::{BodyOptions, Builder, TuningOptions, WorldOptions};
use crate::words::Word;

/// In the order of insertion, so that it gives the same bits everywhere.
pub(crate) type ByBody<T> = IndexMap<BodyId, T, FxBuildHasher>;

/// A set of a body's sides.
#[derive(Clone, Copy)]
pub struct Sides(u8);

impl Sides {
    #[inline]
    fn bit(side: Side) -> u8 {
        1 << side as u8
    }

    #[inline]
    pub fn has(self, side: Side) -> bool {
        self.0 & Self::bit(side) != 0
    }
}

/// Call `world` directly for whatever this has no method for.
#[derive(Clone)]
pub struct Simulation {
    pub world: World,
    pub(crate) game: Game,
}

/// What is kept beside the world. It is saved as JSON, so a new field needs only a default.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Game {
    clock: FixedStep,
    /// `None` unless bodies are drawn between steps.
    interpolator: Option<Interpolator>,
    #[serde(with = "indexmap::map::serde_seq")]
    pub characters: ByBody<Character>,
    pub forces: Forces,
    /// Where movers are to be after the next update. `None` stops one that has arrived.
    #[serde(with = "indexmap::map::serde_seq")]
    targets: ByBody<Option<Vec2>>,
    /// Those of all the steps of the last update.
    #[serde(default)]
    pub events: Vec<Event>,
}

impl Game {
    /// Whether stepping can go ahead, which is only in doubt for a damaged save.
    pub fn fits(&self, world: &World) -> bool {
        let kind = |&body: &BodyId| world.body(body).ok().map(|body| body.kind());
        let fits = |(body, character): (&BodyId, &Character)| {
            character.is_sound(*body) && kind(body) == Some(BodyKind::Actor)
        };
        self.characters.iter().all(fits) && self.forces.fit(world, &self.characters)
    }

    pub fn new(options: &WorldOptions) -> Result<Self> {
        let mut clock = FixedStep::new(options.hz)?;
        if let Some(seconds) = options.longest_frame {
            clock.set_longest_frame(seconds).map_err(|error| Error::renamed(error, "longest_frame"))?;
        }
        let interpolator = options.smooth.then(Interpolator::new);
        Ok(Self {
            clock,
            interpolator,
            characters: ByBody::default(),
            forces: Forces::default(),
            targets: ByBody::default(),
            events: Vec::new(),
        })
    }
}

impl Simulation {
    pub fn new(options: &WorldOptions) -> Result<Self> {
        let world = World::with_settings(options.settings).map_err(|error| match error {
            carom::Error::Invalid { argument: "length_unit", .. } => Error::renamed(error, "unit"),
            other => other.into(),
        })?;
        Ok(Self { world, game: Game::new(options)? })
    }

    /// Becomes a copy of a snapshot, in the memory that it has.
    pub fn restore(&mut self, snapshot: &Self) {
        self.world.clone_from(&snapshot.world);
        self.game.clone_from(&snapshot.game);
    }

    /// The world's state hash, as 16 hex digits.
    pub fn state_hash(&self) -> String {
        format!("{:016x}", self.world.state_hash())
    }

    pub fn clock(&self) -> &FixedStep {
        &self.game.clock
    }

    pub fn is_smooth(&self) -> bool {
        self.game.interpolator.is_some()
    }

    pub fn add(&mut self, options: BodyOptions) -> Result<BodyId> {
        let BodyOptions { body: Builder(body), settings: TuningOptions { body_type, tuning } } = options;
        if !body_type.is_character() {
            return Ok(self.world.add(body)?);
        }
        // A refused tuning must leave no trace, not even a used handle, so it is tried elsewhere first.
        let settings = carom::Settings::default().length_unit(self.world.length_unit()).up(self.world.up());
        TopDown::spawn(
            &mut World::with_settings(settings.gravity(self.world.gravity()))?,
            Vec2::ZERO,
            tuning,
        )?;
        let body = self.world.add(body)?;
        self.attach(body, body_type, tuning)?;
        let velocity = self.world.velocity(body)?;
        if velocity != Vec2::ZERO {
            self.character_mut(body)?.set_velocity(velocity)?;
        }
        Ok(body)
    }

    /// Gives an actor a controller, as one from a world that Rust saved needs.
    pub fn attach(&mut self, body: BodyId, body_type: BodyType, tuning: Tuning) -> Result<()> {
        let controller = match body_type {
            BodyType::Platformer => Controller::Platformer(Platformer::attach(&self.world, body, tuning)?),
            BodyType::TopDown => Controller::TopDown(TopDown::attach(&self.world, body, tuning)?),
            other => return Err(Error::Value(format!("\"{}\" is not a kind of character", other.word()))),
        };
        self.game.characters.insert(body, Character::new(controller));
        Ok(())
    }

    pub fn remove(&mut self, body: BodyId) -> Result<()> {
        self.world.remove(body)?;
        self.game.characters.shift_remove(&body);
        Ok(())
    }

    pub fn body_type(&self, body: BodyId) -> Result<BodyType> {
        Ok(
            match (
                self.world.body(body)?.kind(),
                self.game.characters.get(&body).map(|found| &found.controller),
            ) {
                (_, Some(Controller::Platformer(_))) => BodyType::Platformer,
                (_, Some(Controller::TopDown(_))) => BodyType::TopDown,
                (BodyKind::Tiles, _) => BodyType::Tiles,
                (BodyKind::Mover, _) => BodyType::Mover,
                (BodyKind::Actor, _) => BodyType::Actor,
                (BodyKind::Dynamic, _) => BodyType::Dynamic,
                _ => BodyType::Fixed,
            },
        )
    }

    #[inline]
    pub fn character(&self, body: BodyId) -> Result<&Character> {
        self.game.characters.get(&body).ok_or_else(|| not_a_character(&self.world, body))
    }

    #[inline]
    pub fn character_mut(&mut self, body: BodyId) -> Result<&mut Character> {
        self.game.characters.get_mut(&body).ok_or_else(|| not_a_character(&self.world, body))
    }

    pub fn tuning(&self, body: BodyId) -> Result<TuningOptions> {
        Ok(TuningOptions { tuning: self.character(body)?.tuning(), body_type: self.body_type(body)? })
    }

    pub fn set_tuning(&mut self, body: BodyId, tuning: Tuning) -> Result<()> {
        let character =
            self.game.characters.get_mut(&body).ok_or_else(|| not_a_character(&self.world, body))?;
        character.set_tuning(&self.world, tuning)
    }

    /// One step: the characters with their held input, in the order added, and then the world.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        if !(0.0..=3600.0).contains(&dt) {
            // It is refused, with the reason.
            return Ok(self.world.step(dt)?);
        }
        self.run(1, dt)
    }

    /// As many fixed steps as fit, which it returns.
    pub fn update(&mut self, seconds: f32) -> Result<u32> {
        let steps = self.game.clock.advance(seconds).map_err(|error| Error::renamed(error, "seconds"))?;
        self.run(steps, self.game.clock.dt()).map(|()| steps)
    }

    fn run(&mut self, steps: u32, dt: f32) -> Result<()> {
        let Self { world, game: Game { characters, interpolator, forces, targets, events, .. } } = self;
        events.clear();
        characters.values_mut().for_each(Character::begin_frame);
        if steps > 0 && dt > 0.0 {
            targets.retain(|&body, target| aim(world, body, target.take(), steps as f32 * dt));
        }
        for step in 0..steps {
            forces.apply(world, characters, step)?;
            if let Some(interpolator) = interpolator {
                interpolator.record(world);
            }
            characters.values_mut().try_for_each(|character| character.step(world, dt))?;
            world.step(dt)?;
            events.extend_from_slice(world.events());
        }
        forces.end_frame(world, steps)
    }

    /// The events of all the steps of the last update.
    pub fn events(&self) -> impl Iterator<Item = Happening> {
        self.game.events.iter().filter_map(Happening::of)
    }

    /// If a body is of the wrong kind to be moved in some way, adds how it is moved.
    #[cold]
    pub(crate) fn advise(&self, body: BodyId, error: carom::Error) -> Error {
        match (error, self.body_type(body)) {
            (carom::Error::WrongKind { .. }, Ok(body_type)) => {
                Error::Type(format!("{error}; {}", body_type.how_it_moves()))
            }
            _ => error.into(),
        }
    }

    /// Has a mover travel to a position in the next update that takes a step, and stop there.
    pub fn move_to(&mut self, body: BodyId, position: Vec2) -> Result<()> {
        // Over the longest step, only the arguments themselves can be refused.
        let velocity = self.world.velocity(body)?;
        self.world.set_target(body, position, 3600.0).map_err(|error| self.advise(body, error))?;
        self.world.set_velocity(body, velocity)?;
        self.game.targets.insert(body, Some(position));
        Ok(())
    }

    /// Puts a mover on a path, some seconds after its start, or takes it off.
    pub fn set_path(&mut self, body: BodyId, path: Option<MoverPath>, seconds: f64) -> Result<()> {
        self.world.set_path(body, path, seconds)?;
        self.game.targets.shift_remove(&body);
        self.game.interpolator.iter_mut().for_each(|interpolator| interpolator.forget(body));
        Ok(())
    }

    /// Gives an actor or a character an up of its own.
    pub fn set_up(&mut self, body: BodyId, up: Up) -> Result<()> {
        Ok(match self.game.characters.get_mut(&body).map(|found| &mut found.controller) {
            Some(Controller::Platformer(platformer)) => platformer.set_up(&mut self.world, up),
            _ => self.world.set_up(body, up),
        }?)
    }

    /// Has a platformer hang from a body, or let go.
    pub fn set_hanging(&mut self, body: BodyId, from: Option<BodyId>) -> Result<()> {
        let character =
            self.game.characters.get_mut(&body).ok_or_else(|| not_a_character(&self.world, body))?;
        character.platformer_mut()?.set_hanging(&mut self.world, from).map_err(|error| match error {
            carom::Error::Invalid { argument: "from", .. } => Error::renamed(error, "other"),
            other => other.into(),
        })
    }

    /// A character's own velocity, or the body's.
    #[inline]
    pub fn velocity(&self, body: BodyId) -> Result<Vec2> {
        self.game
            .characters
            .get(&body)
            .map_or_else(|| Ok(self.world.velocity(body)?), |found| Ok(found.velocity()))
    }

    pub fn set_velocity(&mut self, body: BodyId, velocity: Vec2) -> Result<()> {
        match self.game.characters.get_mut(&body) {
            Some(character) => character.set_velocity(velocity)?,
            None => self.world.set_velocity(body, velocity)?,
        }
        self.game.targets.shift_remove(&body);
        Ok(())
    }

    pub fn set_position(&mut self, body: BodyId, position: Vec2) -> Result<()> {
        self.world.set_position(body, position)?;
        self.game.interpolator.iter_mut().for_each(|interpolator| interpolator.forget(body));
        Ok(())
    }

    pub fn set_positions(&mut self, positions: &[(BodyId, Vec2)]) -> Result<()> {
        self.world.set_positions(positions.iter().copied())?;
        if let Some(interpolator) = &mut self.game.interpolator {
            positions.iter().for_each(|&(body, _)| interpolator.forget(body));
        }
        Ok(())
    }

    /// Gives any body another shape, or a grid another grid, placed as given.
    pub fn set_shape(&mut self, body: BodyId, geometry: Geometry) -> Result<()> {
        match self.world.body(body)?.kind() {
            BodyKind::Tiles => self.world.set_tiles(body, geometry.grid()?),
            BodyKind::Actor | BodyKind::Dynamic => self.world.set_shape(body, geometry.convex()?),
            _ => self.world.set_outline(body, geometry.outline()?),
        }?;
        self.game.interpolator.iter_mut().for_each(|interpolator| interpolator.forget(body));
        Ok(())
    }

    /// Where to draw a body's centre: between its last two steps in a smooth world, and otherwise where it is.
    #[inline]
    pub fn draw_position(&self, body: BodyId) -> Result<Vec2> {
        Ok(match &self.game.interpolator {
            Some(interpolator) => interpolator.position(&self.world, body, self.game.clock.alpha())?,
            None => self.world.position(body)?,
        })
    }

    /// What a character touched at the end of its last step, or what another body touches now.
    pub fn touching(&self, body: BodyId) -> Result<Touching> {
        self.game
            .characters
            .get(&body)
            .map_or_else(|| Ok(self.world.touching(body)?), |found| Ok(found.touching()))
    }

    pub fn is_on_floor(&self, body: BodyId) -> Result<bool> {
        match self.game.characters.get(&body).map(|found| &found.controller) {
            Some(Controller::Platformer(platformer)) => Ok(platformer.is_grounded()),
            _ => Ok(self.touching(body)?.floor.is_some()),
        }
    }

    /// A move with no options. Returns the least corner of the body's bounds, and the sides that were blocked.
    #[inline]
    pub fn slide(&mut self, body: BodyId, delta: Vec2) -> carom::Result<(Vec2, Sides)> {
        // A `Moved` is large, so it is read where it lies.
        let sides = match &self.world.move_by(body, delta, Response::Slide) {
            Ok(moved) => Sides(moved.hits().iter().fold(0, |bits, hit| bits | Sides::bit(hit.side))),
            Err(error) => return Err(*error),
        };
        Ok((self.world.body(body)?.bounds().min, sides))
    }

    /// The bodies that a move could meet, in handle order. A package asks its game about each, with the
    /// world free to be read, and gives the answers to [`move_among`](Self::move_among).
    pub fn bodies_in_reach(&self, body: BodyId, delta: Vec2, options: MoveOptions) -> Result<Vec<BodyId>> {
        let mut found = Vec::new();
        self.world.preview_move_with(body, delta, options, |other| {
            found.push(other.id());
            Response::Ignore
        })?;
        Ok(found)
    }

    /// A move, or its preview, with responses in handle order. It slides on any other body.
    pub fn move_among(
        &mut self,
        body: BodyId,
        delta: Vec2,
        options: MoveOptions,
        responses: &[(BodyId, Response)],
        preview: bool,
    ) -> Result<Moved> {
        let respond = |other: carom::BodyRef| {
            responses
                .binary_search_by_key(&other.id(), |entry| entry.0)
                .map_or(Response::Slide, |place| responses[place].1)
        };
        Ok(if preview {
            self.world.preview_move_with(body, delta, options, respond)
        } else {
            self.world.move_with(body, delta, options, respond)
        }?)
    }
}

#[cold]
fn not_a_character(world: &World, body: BodyId) -> Error {
    if world.contains(body) {
        Error::Type("`body` must be a platformer or a top-down character".into())
    } else {
        Error::Removed
    }
}

/// Sets a mover's velocity for a frame. Returns whether it is on its way, and so must be stopped later.
fn aim(world: &mut World, body: BodyId, target: Option<Vec2>, seconds: f32) -> bool {
    match target {
        // Farther than the top speed can take it, it jumps.
        Some(position) => {
            world.set_target(body, position, seconds).or_else(|_| world.set_position(body, position)).is_ok()
        }
        None => {
            // It may have been removed.
            world.set_velocity(body, Vec2::ZERO).ok();
            false
        }
    }
}
