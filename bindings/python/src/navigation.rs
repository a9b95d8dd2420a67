//! Finding the way, from above and from the side.

use carom::Vec2;
use carom_bindings::{self as shared, GraphSpec, GridSpec, Target, Word};
use carom_navigation::Link;
use pyo3::prelude::*;

use crate::arguments::{Arg, Argument, Keywords, configure_with};
use crate::body::Body;
use crate::character::Platformer;
use crate::errors::{Result, wrong_type};
use crate::queries;
use crate::results::{Object, Pair, pair, record};
use crate::shapes::{self, rect};
use crate::world::World;

fn pairs(points: impl IntoIterator<Item = Vec2>) -> Vec<Pair> {
    points.into_iter().map(pair).collect()
}

fn links<'py, 'a>(py: Python<'py>, links: impl IntoIterator<Item = &'a Link>) -> Result<Vec<Object<'py>>> {
    let convert = |link: &Link| -> Result<Object<'py>> {
        let points = pairs(link.points().iter().copied());
        record!(py, "Link", link.kind().word(), pair(link.start()), pair(link.end()), link.seconds(), points)
    };
    links.into_iter().map(convert).collect()
}

/// Where an agent of one shape can go in an area of a world, seen from above. It sees fixed bodies and tiles.
///
/// Options: `cell_size` (the world's unit); a query's filters, which pick the walls; and `costs`, a dict from
/// layers to how many times as long their ground counts, from 1 to 1,000 or `math.inf`.
#[pyclass(frozen, module = "carom")]
pub struct NavGrid(shared::NavGrid);

#[pymethods]
impl NavGrid {
    #[new]
    #[pyo3(signature = (world, area, shape, **options))]
    fn new(world: Arg, area: Arg, shape: Arg, options: Option<Keywords>) -> Result<Self> {
        let (world, area, shape) =
            (queries::world(world)?, rect(area, "area")?, shapes::shape(shape, "shape")?);
        let spec =
            configure_with(GridSpec::default(), options, &["costs", "excluding"], |spec, name, value| {
                if name == "costs" {
                    for (layers, factor) in value.entries(name)? {
                        spec.add_cost(layers.value(name)?, factor.value(name)?)?;
                    }
                    return Ok(());
                }
                Ok(queries::bodies(world, value, name)?
                    .into_iter()
                    .try_for_each(|body| spec.filter.exclude(body))?)
            })?;
        World::read(world, |world| shared::NavGrid::new(&world.simulation.world, area, shape, spec)).map(Self)
    }

    /// Reads the world again round an area in which a tile or a fixed body has come, gone or changed.
    fn update(&self, world: Arg, area: Arg) -> Result {
        let (world, area) = (queries::world(world)?, rect(area, "area")?);
        World::read(world, |world| self.0.update(&world.simulation.world, area))
    }

    /// The cheapest path, pulled straight, or else one to the nearest place that can be reached.
    fn find_path<'py>(&self, start: Arg<'_, 'py>, goal: Arg) -> Result<Object<'py>> {
        let path = self.0.find_path(start.vector("start")?, goal.vector("goal")?)?;
        let points = pairs(path.points().iter().copied());
        record!(start.py(), "Path", path.reach().word(), points, path.length(), path.grid_cost())
    }

    /// Whether the agent can go straight from one position to another.
    fn is_clear(&self, start: Arg, end: Arg) -> Result<bool> {
        Ok(self.0.is_clear(start.vector("start")?, end.vector("end")?)?)
    }

    /// Each place where the agent fits, with the cost of its ground.
    #[getter]
    fn places(&self) -> Vec<(Pair, f32)> {
        self.0.places().into_iter().map(|(at, cost)| (pair(at), cost)).collect()
    }
}

/// The way to one goal from everywhere on a `NavGrid`, for any number of agents.
#[pyclass(module = "carom")]
pub struct FlowField(shared::FlowField);

#[pymethods]
impl FlowField {
    #[new]
    fn new(grid: Arg, goal: Arg) -> Result<Self> {
        let grid = grid.cast::<NavGrid>().map_err(|_| wrong_type("grid", "a NavGrid", grid))?;
        Ok(Self(shared::FlowField::new(&grid.get().0, goal.vector("goal")?)?))
    }

    /// Call it when the goal has moved or the grid has been updated. Returns where it leads: the nearest place,
    /// for a goal that is in a wall.
    fn aim(this: &Bound<Self>, goal: Arg) -> Result<Option<Pair>> {
        let goal = goal.vector("goal")?;
        Ok(this.borrow_mut().0.aim(goal)?.map(pair))
    }

    /// The point for an agent to seek, or None if there is no way from its position.
    fn next_point(this: &Bound<Self>, position: Arg) -> Result<Option<Pair>> {
        let position = position.vector("position")?;
        Ok(this.borrow().0.next_point(position)?.map(pair))
    }

    /// The same for many agents. One with no way gets its own position.
    fn next_points(this: &Bound<Self>, positions: Arg) -> Result<Vec<Pair>> {
        let positions = positions.each("positions", Argument::vector)?;
        Ok(pairs(this.borrow().0.next_points(&positions)?))
    }

    /// The length of the way from a position, with dear ground counted at its cost, or None if there is none.
    fn cost(this: &Bound<Self>, position: Arg) -> Result<Option<f32>> {
        let position = position.vector("position")?;
        Ok(this.borrow().0.cost(position)?)
    }
}

/// The walks, jumps and climbs that work for platformers of this one's shape and tuning, among the fixed bodies
/// and tiles of its world. After a change to those, make a new one. See `Platformer.follow`.
///
/// Options: `hazard_layers` and `hazard_tag` (that of a level's hazards) mark what is never touched; `area`,
/// `spacing` (half the world's unit) and `hz` (the world's) say where and how finely it looks.
#[pyclass(frozen, module = "carom")]
pub struct PlatformGraph(shared::PlatformGraph);

#[pymethods]
impl PlatformGraph {
    #[new]
    #[pyo3(signature = (character, **options))]
    fn new(character: Arg, options: Option<Keywords>) -> Result<Self> {
        let wrong = |_| wrong_type("character", "a Platformer", character);
        let (py, body) =
            (character.py(), character.cast::<Platformer>().map_err(wrong)?.as_super().as_super().get());
        let spec = configure_with(body.read(py, GraphSpec::of)?, options, &["area"], |spec, name, value| {
            spec.0 = spec.0.area(rect(value, name)?);
            Ok(())
        })?;
        body.read(py, |simulation, id| shared::PlatformGraph::new(simulation, id, spec)).map(Self)
    }

    /// Each place where the character can stand or hang on a ladder.
    #[getter]
    fn places(&self) -> Vec<Pair> {
        pairs(self.0.0.places())
    }

    /// Every link between them.
    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> Result<Vec<Object<'py>>> {
        links(py, self.0.0.links())
    }

    /// The quickest chain of links between the places at or under two points, or None if there is none.
    fn route<'py>(&self, start: Arg<'_, 'py>, goal: Arg) -> Result<Option<Vec<Object<'py>>>> {
        let route =
            self.0.0.route(start.vector("start")?, goal.vector("goal")?).map_err(shared::Error::from)?;
        route.map(|route| links(start.py(), route)).transpose()
    }

    /// The places to which there is a route from a point.
    fn reachable(&self, start: Arg) -> Result<Vec<Pair>> {
        Ok(pairs(self.0.0.reachable(start.vector("start")?).map_err(shared::Error::from)?))
    }

    fn __repr__(&self) -> String {
        format!("<PlatformGraph of {} places and {} links>", self.0.0.places().len(), self.0.0.links().len())
    }
}

impl Platformer {
    fn of_pursuit<T>(this: &Bound<Self>, read: fn(&shared::Pursuit) -> T) -> Result<Option<T>> {
        let body = this.as_super().as_super().get();
        body.read(this.py(), |simulation, id| {
            simulation.character(id).map(|found| found.pursuit.as_deref().map(read))
        })
    }
}

#[pymethods]
impl Platformer {
    /// Has it make for a body or a point in every step, until `control` is called.
    ///
    /// A snapshot keeps this, but a save or a pickle does not: call it again after loading.
    fn follow(this: &Bound<Self>, graph: Arg, target: Arg) -> Result {
        let (py, body) = (this.py(), this.as_super().as_super().get());
        let graph =
            graph.cast::<PlatformGraph>().map_err(|_| wrong_type("graph", "a PlatformGraph", graph))?;
        let target = match target.is_instance_of::<Body>() {
            true => Target::Body(Body::id_in(body.world.bind(py), target, "target")?),
            false => Target::Point(target.vector("target")?),
        };
        body.write(py, |simulation, id| simulation.follow(id, &graph.get().0, target))
    }

    /// How its following is getting on: "underway", "arrived" or "no_way". None if it is not following.
    #[getter]
    fn progress(this: &Bound<Self>) -> Result<Option<&'static str>> {
        Self::of_pursuit(this, |pursuit| pursuit.progress().word())
    }

    /// The links that it has still to take.
    #[getter]
    fn route<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        links(this.py(), &Self::of_pursuit(this, shared::Pursuit::route)?.unwrap_or_default())
    }
}
