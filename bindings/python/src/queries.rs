//! Rays, sweeps, overlaps and distances in a world.

use carom::{BodyId, Filter, PairList};
use carom_bindings::{FilterOptions, debug_color};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Arg, Argument, Keywords, configure_with, joined};
use crate::body::Body;
use crate::errors::{Result, wrong_type};
use crate::results::{self, Hit, Object, cell, pair, record};
use crate::shapes::{self, rect, to_python};
use crate::world::World;

pub fn world<'a, 'py>(any: Arg<'a, 'py>) -> Result<&'a Bound<'py, World>> {
    any.cast().map_err(|_| wrong_type("world", "a World", any))
}

pub fn filter(world: &Bound<World>, keywords: Option<Keywords>) -> Result<Filter> {
    filter_without(world, None, keywords)
}

/// One body, or a list of them.
pub fn bodies(world: &Bound<World>, value: Arg, name: &str) -> Result<Vec<BodyId>> {
    match value.sequence_len() {
        Some(_) => value.each(name, |body, name| Body::id_in(world, body, name)),
        None => Ok(vec![Body::id_in(world, value, name)?]),
    }
}

fn filter_without(
    world: &Bound<World>,
    itself: Option<BodyId>,
    keywords: Option<Keywords>,
) -> Result<Filter> {
    let mut options = FilterOptions::default();
    itself.into_iter().try_for_each(|body| options.exclude(body))?;
    let options = configure_with(options, keywords, &["excluding"], |options, name, value| {
        Ok(bodies(world, value, name)?
            .into_iter()
            .filter(|&body| Some(body) != itself)
            .try_for_each(|body| options.exclude(body))?)
    })?;
    Ok(options.filter)
}

/// A body that is asked about as a shape does not find itself.
fn filter_beside(
    world: &Bound<World>,
    shape: Arg,
    keywords: Option<Keywords>,
) -> Result<(Filter, Option<BodyId>)> {
    Ok((filter(world, keywords)?, itself(world, shape)?))
}

fn itself(world: &Bound<World>, shape: Arg) -> Result<Option<BodyId>> {
    shape.is_instance_of::<Body>().then(|| Body::id_in(world, shape, "shape")).transpose()
}

impl World {
    /// Runs a query that fills a list.
    pub fn collect<T>(
        this: &Bound<Self>,
        query: impl FnOnce(&carom::World, &mut Vec<T>) -> carom::Result<()>,
    ) -> Result<Vec<T>> {
        let mut found = Vec::new();
        Self::read(this, |world| query(&world.simulation.world, &mut found))?;
        Ok(found)
    }
}

#[pymethods]
impl World {
    /// The first hit of the ray from `start` to `end`, or None. From inside a body, that is the body.
    ///
    /// Every query takes these filters: `mask`, `excluding` (a body or two), `with_sensors`, `sensors_only`,
    /// `ladders_only` and `ignore_one_way`. With none, it looks at every body that is not a sensor.
    #[pyo3(signature = (start, end, **filters))]
    fn raycast(this: &Bound<Self>, start: Arg, end: Arg, filters: Option<Keywords>) -> Result<Option<Hit>> {
        let (start, end, filter) = (start.vector("start")?, end.vector("end")?, filter(this, filters)?);
        Self::read(this, |world| world.simulation.world.raycast(start, end, filter))?
            .map(|hit| Hit::new(this, hit))
            .transpose()
    }

    /// Every body and tile that a ray enters, nearest first.
    #[pyo3(signature = (start, end, **filters))]
    fn raycast_all(this: &Bound<Self>, start: Arg, end: Arg, filters: Option<Keywords>) -> Result<Vec<Hit>> {
        let (start, end, filter) = (start.vector("start")?, end.vector("end")?, filter(this, filters)?);
        results::hits(this, &Self::collect(this, |world, hits| world.raycast_all(start, end, filter, hits))?)
    }

    /// The first thing that would stop a shape that is moved by `delta`, or None.
    ///
    /// A body that is given as the shape is left out, as one of the two that `excluding` can hold.
    #[pyo3(signature = (shape, delta, **filters))]
    fn sweep(this: &Bound<Self>, shape: Arg, delta: Arg, filters: Option<Keywords>) -> Result<Option<Hit>> {
        let (moving, delta) = (shapes::shape(shape, "shape")?, delta.vector("delta")?);
        let filter = filter_without(this, itself(this, shape)?, filters)?;
        Self::read(this, |world| world.simulation.world.sweep(moving, delta, filter))?
            .map(|hit| Hit::new(this, hit))
            .transpose()
    }

    /// The bodies that overlap a shape. Given a body, the other bodies that overlap it.
    #[pyo3(signature = (shape, *rest, **filters))]
    fn overlapping<'py>(
        this: &Bound<Self>,
        shape: Arg<'_, 'py>,
        rest: &Bound<'py, PyTuple>,
        filters: Option<Keywords>,
    ) -> Result<Vec<Py<Body>>> {
        let shape = &shapes::gathered(shape, rest)?;
        let (area, (filter, itself)) = (shapes::shape(shape, "shape")?, filter_beside(this, shape, filters)?);
        let found = Self::collect(this, |world, found| world.overlapping(area, filter, found))?;
        Self::objects(this, found.into_iter().filter(|&id| Some(id) != itself))
    }

    /// Whether `overlapping` would find any.
    #[pyo3(signature = (shape, *rest, **filters))]
    fn overlaps_any<'py>(
        this: &Bound<'py, Self>,
        shape: Arg<'_, 'py>,
        rest: &Bound<'py, PyTuple>,
        filters: Option<Keywords>,
    ) -> Result<bool> {
        let shape = &shapes::gathered(shape, rest)?;
        match (shapes::shape(shape, "shape")?, filter_beside(this, shape, filters)?) {
            (area, (filter, None)) => {
                Self::read(this, |world| world.simulation.world.overlaps_any(area, filter))
            }
            _ => Ok(!Self::overlapping(this, shape, &PyTuple::empty(this.py()), filters)?.is_empty()),
        }
    }

    /// The bodies that contain a point.
    #[pyo3(signature = (point, y = None, **filters))]
    fn at_point<'py>(
        this: &Bound<Self>,
        point: Arg<'_, 'py>,
        y: Option<Arg<'_, 'py>>,
        filters: Option<Keywords>,
    ) -> Result<Vec<Py<Body>>> {
        let (point, filter) = (joined(point, y)?.vector("point")?, filter(this, filters)?);
        Self::objects(this, Self::collect(this, |world, found| world.at_point(point, filter, found))?)
    }

    /// The body that is nearest to a point, if one is within `range`.
    #[pyo3(signature = (point, range, **filters))]
    fn nearest<'py>(
        this: &Bound<'py, Self>,
        point: Arg,
        range: Arg,
        filters: Option<Keywords>,
    ) -> Result<Option<Object<'py>>> {
        let (point, range, filter) = (point.vector("point")?, range.number("range")?, filter(this, filters)?);
        let found = Self::read(this, |world| world.simulation.world.nearest(point, range, filter))?;
        found
            .map(|found| {
                record!(
                    this.py(),
                    "Nearest",
                    Self::body(this, found.body)?,
                    pair(found.point),
                    found.distance
                )
            })
            .transpose()
    }

    /// Every two bodies that overlap, of which at least one can move, and whose layers meet.
    #[pyo3(signature = (**filters))]
    fn pairs(this: &Bound<Self>, filters: Option<Keywords>) -> Result<Vec<(Py<Body>, Py<Body>)>> {
        let (filter, mut list) = (filter(this, filters)?, PairList::new());
        Self::look(this, |world| world.simulation.world.pairs(filter, &mut list))?;
        list.iter().map(|&[a, b]| Ok((Self::body(this, a)?, Self::body(this, b)?))).collect()
    }

    /// The shapes, tiles included, that may be in a rect: all that there is to draw in a camera's view.
    #[pyo3(signature = (area, **filters))]
    fn parts_in<'py>(
        this: &Bound<'py, Self>,
        area: Arg,
        filters: Option<Keywords>,
    ) -> Result<Vec<Object<'py>>> {
        let (py, area, filter) = (this.py(), rect(area, "area")?, filter(this, filters)?);
        let colored = Self::collect(this, |world, colored| {
            let mut parts = Vec::new();
            world.parts_in(area, filter, &mut parts)?;
            parts.into_iter().try_for_each(|part| {
                world.body(part.body).map(|body| colored.push((part, debug_color(&body, part.one_way))))
            })
        })?;
        let convert = |(part, color): (carom::Part, [u8; 3])| {
            let (body, color) = (Self::body(this, part.body)?, <(u8, u8, u8)>::from(color));
            record!(py, "Part", body, to_python(py, part.shape)?, cell(part.cell), part.one_way, color)
        };
        colored.into_iter().map(convert).collect()
    }
}
