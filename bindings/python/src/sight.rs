//! View cones.

use pyo3::prelude::*;

use crate::arguments::{Arg, Argument, Keywords};
use crate::body::Body;
use crate::errors::Result;
use crate::queries::{self, filter};
use crate::results::{Pair, pair, saveable, shown_as_saved};
use crate::shapes;
use crate::world::World;

/// What an eye sees: all that is within `range`, and within `half_angle` radians of the direction `facing`.
///
/// The methods that take a world take a query's filters too. They pick the walls, and should leave out the
/// watcher's own body.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct ViewCone(carom::ViewCone);

#[pymethods]
impl ViewCone {
    #[new]
    fn new(eye: Arg, facing: Arg, half_angle: Arg, range: Arg) -> Result<Self> {
        let (eye, facing) = (eye.vector("eye")?, facing.free_vector("facing")?);
        Ok(Self(carom::ViewCone::new(eye, facing, half_angle.number("half_angle")?, range.number("range")?)?))
    }

    /// Whether a point is in the cone, walls aside.
    fn contains(&self, point: Arg) -> Result<bool> {
        Ok(self.0.contains(point.vector("point")?))
    }

    /// Whether any part of a shape is in the cone, walls aside.
    fn touches(&self, shape: Arg) -> Result<bool> {
        Ok(self.0.touches(shapes::shape(shape, "shape")?))
    }

    /// Whether any part of a body, a shape or a point is in the cone with no wall before it.
    #[pyo3(signature = (world, target, **filters))]
    fn sees(&self, world: Arg, target: Arg, filters: Option<Keywords>) -> Result<bool> {
        let world = queries::world(world)?;
        let filter = filter(world, filters)?;
        if target.is_instance_of::<Body>() {
            let body = Body::id_in(world, target, "target")?;
            return World::read(world, |world| self.0.sees_body(&world.simulation.world, body, filter));
        }
        let shape = shapes::shape(target, "target")?;
        World::read(world, |world| match shape {
            carom::Shape::Point(point) => self.0.sees_point(&world.simulation.world, point, filter),
            _ => self.0.sees_shape(&world.simulation.world, shape, filter),
        })
    }

    /// The polygon of all that it sees, starting at the eye, as `pygame.draw.polygon` takes it.
    #[pyo3(signature = (world, **filters))]
    fn visible_region(&self, world: Arg, filters: Option<Keywords>) -> Result<Vec<Pair>> {
        let world = queries::world(world)?;
        let filter = filter(world, filters)?;
        Ok(World::collect(world, |world, polygon| self.0.visible_region(world, filter, polygon))?
            .into_iter()
            .map(pair)
            .collect())
    }
}

saveable!(ViewCone);
shown_as_saved!(ViewCone);
