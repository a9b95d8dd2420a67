//! Reading and placing many bodies in one call, through buffers.

use carom::{BodyId, Vec2};
use carom_bindings::Simulation;
use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{Arg, Argument};
use crate::body::Body;
use crate::errors::{Result, invalid, wrong_type};
use crate::results::{Object, call};
use crate::sprites;
use crate::world::World;

fn ids(world: &Bound<World>, bodies: Arg) -> Result<Vec<BodyId>> {
    bodies.each("bodies", |body, name| Body::id_in(world, body, name))
}

fn fill<T: Element>(py: Python, buffer: &PyBuffer<T>, numbers: &[T]) -> Result {
    match () {
        () if buffer.readonly() => Err(invalid("into", "writable")),
        () if buffer.item_count() != numbers.len() => Err(invalid(
            "into",
            &format!("of {} numbers, two for each body, but it has {}", numbers.len(), buffer.item_count()),
        )),
        () => Ok(buffer.copy_from_slice(py, numbers)?),
    }
}

fn read<'py>(
    this: &Bound<'py, World>,
    bodies: Arg,
    into: Option<Arg<'_, 'py>>,
    vector: impl Fn(&Simulation, BodyId) -> carom_bindings::Result<Vec2>,
) -> Result<Object<'py>> {
    let (py, ids) = (this.py(), ids(this, bodies)?);
    let pairs: Vec<[f32; 2]> = World::read(this, |world| {
        ids.iter()
            .map(|&id| vector(&world.simulation, id).map(Into::into))
            .collect::<carom_bindings::Result<_>>()
    })?;
    let numbers = pairs.as_flattened();
    let Some(into) = into else {
        let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_ne_bytes()).collect();
        return Ok(call!(py, "array", "array", "f", PyBytes::new(py, &bytes)));
    };
    if let Ok(buffer) = PyBuffer::get(into) {
        fill(py, &buffer, numbers)?;
    } else {
        let buffer = PyBuffer::get(into)
            .map_err(|_| wrong_type("into", "a buffer of floats, such as array('f')", into))?;
        fill(py, &buffer, &numbers.iter().copied().map(f64::from).collect::<Vec<_>>())?;
    }
    Ok(into.clone())
}

#[pymethods]
impl World {
    /// The centres of many bodies, as x, y, x, y and so on, in a new `array('f')`.
    ///
    /// `into` is filled instead, if given: any buffer of just that many floats or doubles, numpy's too.
    #[pyo3(signature = (bodies, into = None))]
    fn positions<'py>(
        this: &Bound<'py, Self>,
        bodies: Arg,
        into: Option<Arg<'_, 'py>>,
    ) -> Result<Object<'py>> {
        read(this, bodies, into, |simulation, id| Ok(simulation.world.position(id)?))
    }

    /// The velocities of many bodies, in the same way as `positions`.
    #[pyo3(signature = (bodies, into = None))]
    fn velocities<'py>(
        this: &Bound<'py, Self>,
        bodies: Arg,
        into: Option<Arg<'_, 'py>>,
    ) -> Result<Object<'py>> {
        read(this, bodies, into, Simulation::velocity)
    }

    /// Teleports many bodies, to a point each or to numbers as `positions` gives them. If any is refused,
    /// none is moved.
    fn set_positions(this: &Bound<Self>, bodies: Arg, positions: Arg) -> Result {
        let ids = ids(this, bodies)?;
        let points = if positions.sequence_len() == Some(2 * ids.len()) {
            positions
                .each("positions", Argument::coordinate)?
                .as_chunks()
                .0
                .iter()
                .map(|&pair| Vec2::from(pair))
                .collect()
        } else {
            positions.each("positions", Argument::vector)?
        };
        if points.len() != ids.len() {
            return Err(invalid("positions", "one point for each body"));
        }
        let placed: Vec<_> = ids.iter().copied().zip(points).collect();
        Self::write(this, |world| world.simulation.set_positions(&placed))?;
        Self::objects(this, ids)?.iter().try_for_each(|body| sprites::follow(this.py(), body.get()))
    }
}
