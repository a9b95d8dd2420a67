//! Reading and placing many bodies in one call, through buffers.

use std::sync::Arc;

use carom::{BodyId, Vec2};
use carom_bindings::Simulation;
use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::arguments::{Arg, Argument};
use crate::body::Body;
use crate::errors::{Raise, Result, invalid, wrong_type};
use crate::results::{Object, call};
use crate::sprites;
use crate::world::World;

/// A copy of the last long list of bodies, with their ids. A game gives the same one in every frame, and
/// comparing two lists is much quicker than looking into each body. Any removal discards it.
pub struct Listed {
    pub bodies: Py<PyList>,
    ids: Arc<[BodyId]>,
}

const LONG_LIST: usize = 32;

fn ids(world: &Bound<World>, bodies: Arg) -> Result<Arc<[BodyId]>> {
    let each =
        |bodies: Arg| bodies.each("bodies", |body, name| Body::id_in(world, body, name)).map(Arc::from);
    let Some(list) = bodies.cast_exact::<PyList>().ok().filter(|list| list.len() >= LONG_LIST) else {
        return each(bodies);
    };
    let last = World::look(world, |world| {
        world.listed.as_ref().map(|last| (last.bodies.bind(list.py()).clone(), last.ids.clone()))
    })?;
    if let Some((_, ids)) = last.filter(|(known, _)| known.eq(list).unwrap_or(false)) {
        return Ok(ids);
    }
    let copy = list.get_slice(0, list.len());
    let ids: Arc<[BodyId]> = each(&copy)?;
    let _old = World::change(world, |world| {
        world.listed.replace(Listed { bodies: copy.unbind(), ids: ids.clone() })
    })?;
    Ok(ids)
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

/// Returns false if pyo3 does not see floats or doubles there.
fn try_to_fill(into: Arg, numbers: &[f32]) -> Result<bool> {
    // pyo3 takes big-endian numbers for native ones.
    let is_native =
        |format: &std::ffi::CStr| cfg!(target_endian = "big") || !format.to_bytes().starts_with(b">");
    if let Some(buffer) = PyBuffer::get(into).ok().filter(|buffer| is_native(buffer.format())) {
        fill(into.py(), &buffer, numbers)?;
    } else if let Some(buffer) = PyBuffer::get(into).ok().filter(|buffer| is_native(buffer.format())) {
        fill(into.py(), &buffer, &numbers.iter().copied().map(f64::from).collect::<Vec<_>>())?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn read<'py, E: Into<Raise>>(
    this: &Bound<'py, World>,
    bodies: Arg,
    into: Option<Arg<'_, 'py>>,
    vector: impl Fn(&Simulation, BodyId) -> std::result::Result<Vec2, E>,
) -> Result<Object<'py>> {
    let (py, ids) = (this.py(), ids(this, bodies)?);
    let mut pairs = vec![[0.0_f32; 2]; ids.len()];
    World::read(this, |world| {
        let mut places = pairs.iter_mut().zip(&*ids);
        places.try_for_each(|(pair, &id)| vector(&world.simulation, id).map(|found| *pair = found.into()))
    })?;
    let numbers = pairs.as_flattened();
    let Some(into) = into else {
        let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_ne_bytes()).collect();
        return Ok(call!(py, "array", "array", "f", PyBytes::new(py, &bytes)));
    };
    if !try_to_fill(into, numbers)? && !try_to_fill(&call!(py, "carom._buffers", "plain", into), numbers)? {
        return Err(wrong_type("into", "a buffer of floats, such as array('f')", into));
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
        read(this, bodies, into, |simulation, id| simulation.world.position(id))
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
        Self::objects(this, ids.iter().copied())?
            .iter()
            .try_for_each(|body| sprites::follow(this.py(), body.get()))
    }
}
