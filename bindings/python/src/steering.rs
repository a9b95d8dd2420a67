//! Steering behaviours.

use carom::{Neighbor, Vec2};
use pyo3::prelude::*;

use crate::arguments::{Arg, Argument, Keywords, refuse_unknown};
use crate::body::Body;
use crate::errors::{Result, invalid, wrong_type};
use crate::queries::{self, filter};
use crate::results::{Object, Pair, pair, saveable, shown_as_saved};
use crate::world::World;

/// Something that steers, as it is in this frame. Each behaviour returns an acceleration, to apply as a
/// force or add to a velocity, and `blend` mixes several.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Agent(carom::Agent, (Pair, Pair, f32, f32));

/// Anything with a position and a velocity, such as a body or a point mass, or those two as a pair.
fn neighbor(any: Arg, name: &str) -> Result<Neighbor> {
    const EXPECTED: &str = "bodies, or pairs of a position and a velocity";
    let [position, velocity]: [Vec2; 2] = match (any.getattr_opt("position")?, any.getattr_opt("velocity")?) {
        (Some(position), Some(velocity)) => [position.vector(name)?, velocity.vector(name)?],
        _ => any.array(name, EXPECTED, Argument::vector)?,
    };
    Ok(Neighbor::new(position, velocity))
}

fn reach(range: Option<Arg>) -> Result<f32> {
    range.map_or(Ok(f32::INFINITY), |range| Ok(range.unbounded("range")? as f32))
}

#[pymethods]
impl Agent {
    #[new]
    fn new(position: Arg, velocity: Arg, max_speed: Arg, max_acceleration: Arg) -> Result<Self> {
        let (position, velocity) = (position.vector("position")?, velocity.vector("velocity")?);
        let (speed, acceleration) =
            (max_speed.number("max_speed")?, max_acceleration.number("max_acceleration")?);
        Ok(Self(
            carom::Agent::new(position, velocity, speed, acceleration)?,
            (pair(position), pair(velocity), speed, acceleration),
        ))
    }

    /// Heads for a point at top speed, and so overshoots it.
    fn seek(&self, target: Arg) -> Result<Pair> {
        Ok(pair(self.0.seek(target.vector("target")?)))
    }

    /// Runs from a point, if that is within `range`.
    #[pyo3(signature = (threat, range = None))]
    fn flee(&self, threat: Arg, range: Option<Arg>) -> Result<Pair> {
        Ok(pair(self.0.flee(threat.vector("threat")?, reach(range)?)))
    }

    /// Heads for a point and stops on it.
    fn arrive(&self, target: Arg, slowing_radius: Arg) -> Result<Pair> {
        Ok(pair(self.0.arrive(target.vector("target")?, slowing_radius.number("slowing_radius")?)))
    }

    /// Heads for where it can cut off a moving target.
    fn pursue(&self, target: Arg, target_velocity: Arg) -> Result<Pair> {
        Ok(pair(self.0.pursue(target.vector("target")?, target_velocity.vector("target_velocity")?)))
    }

    /// Runs from where a moving threat is about to be.
    #[pyo3(signature = (threat, threat_velocity, range = None))]
    fn evade(&self, threat: Arg, threat_velocity: Arg, range: Option<Arg>) -> Result<Pair> {
        Ok(pair(self.0.evade(
            threat.vector("threat")?,
            threat_velocity.vector("threat_velocity")?,
            reach(range)?,
        )))
    }

    /// Roams in smooth random curves.
    fn wander(&self, wander: Arg, dt: Arg) -> Result<Pair> {
        let (state, dt) = (
            wander.cast::<Wander>().map_err(|_| wrong_type("wander", "a Wander", wander))?,
            dt.number("dt")?,
        );
        Ok(pair(self.0.wander(&mut state.borrow_mut().0, dt)?))
    }

    /// Visits the points of a route in order.
    fn follow_route(&self, route: Arg) -> Result<Pair> {
        let route = route.cast::<Route>().map_err(|_| wrong_type("route", "a Route", route))?;
        Ok(pair(self.0.follow_route(&mut route.borrow_mut().0)))
    }

    /// Turns away from what a circle of `radius` would run into within `seconds`. The filters pick the walls.
    #[pyo3(signature = (world, radius, seconds, **filters))]
    fn avoid_walls(&self, world: Arg, radius: Arg, seconds: Arg, filters: Option<Keywords>) -> Result<Pair> {
        let (world, radius, seconds) =
            (queries::world(world)?, radius.number("radius")?, seconds.number("seconds")?);
        let filter = filter(world, filters)?;
        match World::look(world, |world| {
            self.0.avoid_walls(&world.simulation.world, filter, radius, seconds)
        })? {
            Err(carom::Error::Invalid { argument: "delta", .. }) => {
                Err(invalid("seconds", "so few that it goes no farther than 1,000,000"))
            }
            other => Ok(pair(other?)),
        }
    }

    /// Moves away from the neighbours that are within `spacing`. `Body.neighbors` finds them.
    fn separate(&self, neighbors: Arg, spacing: Arg) -> Result<Pair> {
        Ok(pair(self.0.separate(&neighbors.each("neighbors", neighbor)?, spacing.number("spacing")?)))
    }

    /// Turns to go the way that the neighbours do.
    fn align(&self, neighbors: Arg) -> Result<Pair> {
        Ok(pair(self.0.align(&neighbors.each("neighbors", neighbor)?)))
    }

    /// Heads for the middle of the neighbours.
    fn cohere(&self, neighbors: Arg) -> Result<Pair> {
        Ok(pair(self.0.cohere(&neighbors.each("neighbors", neighbor)?)))
    }

    /// Adds up pairs of an acceleration and its weight, and limits the sum.
    fn blend(&self, weighted: Arg) -> Result<Pair> {
        let read = |entry: Arg, name: &str| match (entry.sequence_len(), entry.get_item(0), entry.get_item(1))
        {
            (Some(2), Ok(acceleration), Ok(weight)) => {
                Ok((acceleration.free_vector(name)?, weight.number(name)?))
            }
            _ => Err(wrong_type(name, "pairs of an acceleration and a weight", entry)),
        };
        Ok(pair(self.0.blend(weighted.each("weighted", read)?)))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Object<'py>, (Pair, Pair, f32, f32)) {
        (this.get_type().into_any(), this.get().1)
    }

    fn __repr__(&self) -> String {
        format!("Agent{:?}", self.1)
    }
}

#[pymethods]
impl Body {
    /// The other bodies that reach within `range` of its centre. It takes a query's filters.
    #[pyo3(signature = (range, **filters))]
    fn neighbors(&self, range: Arg, filters: Option<Keywords>) -> Result<Vec<Py<Self>>> {
        let (py, world) = (range.py(), self.world.bind(range.py()));
        let (range, filter) = (range.number("range")?, filter(world, filters)?);
        let around =
            carom::Circle::new(self.read(py, |simulation, id| simulation.world.position(id))?, range);
        let around = crate::errors::Named::named(around.validate(), "range")?;
        let found = World::collect(world, |world, found| world.overlapping(around, filter, found))?;
        World::objects(world, found.into_iter().filter(|&id| id != self.id))
    }
}

/// Waypoints for `Agent.follow_route`, and how far one agent has come. A point is visited from within `reach`.
#[pyclass(eq, module = "carom")]
#[derive(PartialEq)]
pub struct Route(carom::Route);

#[pymethods]
impl Route {
    #[new]
    #[pyo3(signature = (points, reach, *, looped = None, **unknown), text_signature = "(points, reach, *, looped=None)")]
    fn new(points: Arg, reach: Arg, looped: Option<Arg>, unknown: Option<Keywords>) -> Result<Self> {
        refuse_unknown(unknown, &["looped"])?;
        let route = carom::Route::new(points.each("points", Argument::vector)?, reach.number("reach")?)?;
        Ok(Self(if looped.map_or(Ok(false), |looped| looped.flag("looped"))? {
            route.looped()
        } else {
            route
        }))
    }

    /// The waypoints, in order.
    #[getter]
    fn points(this: &Bound<Self>) -> Vec<Pair> {
        this.borrow().0.points().iter().copied().map(pair).collect()
    }

    /// The point that the agent is making for, or None once it has visited the last.
    #[getter]
    fn next_point(this: &Bound<Self>) -> Option<Pair> {
        this.borrow().0.next_point().map(pair)
    }

    fn __repr__(&self) -> String {
        format!("<Route of {} points>", self.0.points().len())
    }
}

/// The dice behind `Agent.wander`. Keep one for each agent; the same seed gives the same walk.
#[pyclass(eq, module = "carom")]
#[derive(PartialEq)]
pub struct Wander(carom::Wander);

#[pymethods]
impl Wander {
    #[new]
    fn new(seed: Arg) -> Result<Self> {
        Ok(Self(carom::Wander::new(seed.whole("seed")?)))
    }
}

saveable!(Route, Wander);
shown_as_saved!(Wander);
