//! Navigation: grids that their flow fields share, and platformers that follow a graph by themselves.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use carom::{BodyId, BodyKind, BodyRef, Filter, Input, Platformer, Rect, Shape, Vec2, World};
use carom_levels::Role;
use carom_navigation::{
    self as navigation, Follower, GraphOptions, GridOptions, Link, Path, PathFinder, Progress,
};

use crate::error::{Error, Result};
use crate::options::{FilterOptions, Options};
use crate::simulation::Simulation;
use crate::value::Value;

impl From<navigation::Error> for Error {
    fn from(error: navigation::Error) -> Self {
        match error {
            navigation::Error::World(error) => error.into(),
            other => Self::Value(other.to_string()),
        }
    }
}

/// `cell_size` and a query's filters. Each package reads `costs` itself, since it is a table.
#[derive(Clone, Default)]
pub struct GridSpec {
    options: GridOptions,
    pub filter: FilterOptions,
}

impl GridSpec {
    pub fn add_cost(&mut self, layers: Value, factor: Value) -> Result<()> {
        self.options = self.options.clone().cost(layers.bits("costs")?, factor.number("costs")?);
        Ok(())
    }
}

impl Options for GridSpec {
    fn names(&self) -> Vec<&'static str> {
        [vec!["cell_size"], self.filter.names()].concat()
    }

    fn try_set(&mut self, name: &str, value: Value) -> Result<bool> {
        if name != "cell_size" {
            return self.filter.try_set(name, value);
        }
        self.options = self.options.clone().cell_size(value.number(name)?);
        Ok(true)
    }
}

/// A grid with a path finder of its own.
#[derive(Clone)]
pub struct NavGrid(Arc<Mutex<(navigation::NavGrid, PathFinder)>>);

impl NavGrid {
    pub fn new(world: &World, area: Rect, shape: Shape, spec: GridSpec) -> Result<Self> {
        let filter: Filter = spec.filter.filter;
        let grid =
            navigation::NavGrid::new(world, area, shape, spec.options.filter(filter)).map_err(|error| {
                match error {
                    navigation::Error::Invalid { argument: "cost", requirement, .. } => {
                        Error::Value(format!("each factor of `costs` must be {requirement}"))
                    }
                    other => other.into(),
                }
            })?;
        Ok(Self(Arc::new(Mutex::new((grid, PathFinder::new())))))
    }

    fn lock(&self) -> MutexGuard<'_, (navigation::NavGrid, PathFinder)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn update(&self, world: &World, changed: Rect) -> Result<()> {
        Ok(self.lock().0.update(world, changed)?)
    }

    pub fn find_path(&self, start: Vec2, goal: Vec2) -> Result<Path> {
        let (grid, finder) = &mut *self.lock();
        Ok(finder.find(grid, start, goal)?.clone())
    }

    pub fn is_clear(&self, start: Vec2, end: Vec2) -> Result<bool> {
        Ok(self.lock().0.is_clear(start, end)?)
    }

    pub fn places(&self) -> Vec<(Vec2, f32)> {
        self.lock().0.places().collect()
    }
}

/// A flow field with its grid.
pub struct FlowField {
    grid: NavGrid,
    field: navigation::FlowField,
}

impl FlowField {
    pub fn new(grid: &NavGrid, goal: Vec2) -> Result<Self> {
        let mut field = Self { grid: grid.clone(), field: navigation::FlowField::new() };
        field.aim(goal).map(|_| field)
    }

    pub fn aim(&mut self, goal: Vec2) -> Result<Option<Vec2>> {
        Ok(self.field.aim(&self.grid.lock().0, goal)?)
    }

    pub fn next_point(&self, position: Vec2) -> Result<Option<Vec2>> {
        Ok(self.field.next_point(&self.grid.lock().0, position)?)
    }

    /// An agent with no way is told to stay where it is.
    pub fn next_points(&self, positions: &[Vec2]) -> Result<Vec<Vec2>> {
        let grid = &self.grid.lock().0;
        positions.iter().map(|&at| Ok(self.field.next_point(grid, at)?.unwrap_or(at))).collect()
    }

    pub fn cost(&self, position: Vec2) -> Result<Option<f32>> {
        Ok(self.field.cost(&self.grid.lock().0, position)?)
    }
}

/// The options of a graph. Each package reads `area` itself, since it is a rect.
#[derive(Clone, Copy, Default)]
pub struct GraphSpec(pub GraphOptions);

impl GraphSpec {
    /// Those that suit a character in its world. The hazards of a level are avoided.
    pub fn of(simulation: &Simulation, body: BodyId) -> Result<Self> {
        let (body, hz) =
            (simulation.world.body(body)?, (1.0 / simulation.clock().dt()).round().clamp(10.0, 1000.0));
        let options = GraphOptions::default().layers(body.layers()).mask(body.mask());
        // A game's own solids may have the same tag.
        let is_solid_twin = |body: BodyRef| {
            let is_terrain = matches!(body.kind(), BodyKind::Fixed | BodyKind::Tiles);
            is_terrain && body.tag() == Role::Hazard.tag() && !body.is_sensor()
        };
        let is_free = !simulation.world.bodies().any(is_solid_twin);
        Ok(Self(if is_free { options.hazard_tag(Role::Hazard.tag()) } else { options }.hz(hz)))
    }
}

impl Options for GraphSpec {
    fn names(&self) -> Vec<&'static str> {
        vec!["spacing", "hz", "hazard_layers", "hazard_tag"]
    }

    fn try_set(&mut self, name: &str, value: Value) -> Result<bool> {
        self.0 = match name {
            "spacing" => self.0.spacing(value.number(name)?),
            "hz" => self.0.hz(value.number(name)?),
            "hazard_layers" => self.0.hazard_layers(value.bits(name)?),
            "hazard_tag" => self.0.hazard_tag(value.integer(name, u64::MAX)?),
            _ => return Ok(false),
        };
        Ok(true)
    }
}

/// A graph, which characters and their snapshots share.
#[derive(Clone)]
pub struct PlatformGraph(pub Arc<navigation::PlatformGraph>);

impl PlatformGraph {
    /// For the shape and the tuning of a platformer.
    pub fn new(simulation: &Simulation, body: BodyId, spec: GraphSpec) -> Result<Self> {
        let (world, tuning) = (&simulation.world, simulation.character(body)?.platformer()?.tuning());
        let shape = world.body(body)?.shapes().next().ok_or(Error::Removed)?;
        Ok(Self(Arc::new(navigation::PlatformGraph::new(world, shape, tuning, spec.0)?)))
    }
}

/// What a character follows.
#[derive(Clone, Copy)]
pub enum Target {
    Point(Vec2),
    Body(BodyId),
}

/// A follower that presses a character's buttons in each step.
#[derive(Clone)]
pub struct Pursuit {
    graph: PlatformGraph,
    target: Target,
    follower: Follower,
    /// The target has been removed, or the character no longer suits the graph.
    is_lost: bool,
}

impl Pursuit {
    fn try_input(&mut self, world: &World, platformer: &Platformer, dt: f32) -> Result<Input> {
        let target = match self.target {
            Target::Point(point) => point,
            Target::Body(body) => world.position(body)?,
        };
        Ok(self.follower.input(&self.graph.0, world, platformer, target, dt)?)
    }

    /// A step must not fail half way through the characters.
    pub(crate) fn input(&mut self, world: &World, platformer: &Platformer, dt: f32) -> Input {
        let input = self.try_input(world, platformer, dt);
        self.is_lost = input.is_err();
        input.unwrap_or_default()
    }

    pub fn progress(&self) -> Progress {
        if self.is_lost { Progress::NoWay } else { self.follower.progress() }
    }

    pub(crate) fn state_hash(&self) -> u64 {
        self.follower.state_hash()
    }

    pub fn route(&self) -> Vec<Link> {
        self.follower.route(&self.graph.0).filter(|_| !self.is_lost).cloned().collect()
    }
}

impl Simulation {
    /// Has a platformer make for a target in each step, until it is next controlled.
    pub fn follow(&mut self, body: BodyId, graph: &PlatformGraph, target: Target) -> Result<()> {
        let character = self.character(body)?;
        let follower = character.pursuit.as_ref().map(|it| it.follower.clone()).unwrap_or_default();
        let pursuit = Pursuit { graph: graph.clone(), target, follower, is_lost: false };
        // A copy tries a step, so that whatever is wrong is refused now.
        pursuit.clone().try_input(&self.world, character.platformer()?, self.clock().dt()).map_err(
            |error| match error {
                Error::Value(message) => Error::Value(message.replace("`character`", "`body`")),
                other => other,
            },
        )?;
        self.character_mut(body)?.pursue(pursuit);
        Ok(())
    }
}
