//! Moving an actor or a dynamic body at once.

use carom::{Moved, Response, Side, Vec2};
use carom_bindings::MoveSpec;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arguments::{Arg, Argument, Keywords, configure_with};
use crate::body::Body;
use crate::errors::{Result, wrong_type};
use crate::results::{self, Hit, Object, cell, pair, record, side_name};
use crate::world::World;

type Slid<'py> = (f32, f32, bool, bool, Option<Bound<'py, PyString>>);

impl Body {
    #[inline]
    fn travel(&self, dx: Arg, dy: Arg, keywords: Option<Keywords>, preview: bool) -> Result<Moved> {
        let (py, delta, mut respond) = (dx.py(), Vec2::new(dx.coordinate("dx")?, dy.coordinate("dy")?), None);
        let spec = configure_with(MoveSpec::default(), keywords, &["respond"], |_, name, value| {
            respond = Some(
                value
                    .is_callable()
                    .then(|| value.clone())
                    .ok_or_else(|| wrong_type(name, "a function", value))?,
            );
            Ok(())
        })?;
        let options = spec.build()?;
        let Some(respond) = respond else {
            return match preview {
                true => self.read(py, |simulation, id| simulation.world.preview_move(id, delta, options)),
                false => self.place(py, |simulation, id| simulation.world.move_by(id, delta, options)),
            };
        };
        let ask = |other| -> Result<(_, Response)> {
            let answer = respond.call1((World::body(self.world.bind(py), other)?,))?;
            Ok((other, if answer.is_none() { spec.response } else { answer.word("answer of respond")? }))
        };
        let near = self.read(py, |simulation, id| simulation.bodies_in_reach(id, delta, options))?;
        let responses = near.into_iter().map(ask).collect::<Result<Vec<_>>>()?;
        self.place(py, |simulation, id| simulation.move_among(id, delta, options, &responses, preview))
    }

    fn describe<'py>(&self, py: Python<'py>, moved: &Moved) -> Result<Object<'py>> {
        let world = self.world.bind(py);
        let overlapped = moved.overlapped().iter().map(|overlap| {
            record!(
                py,
                "Overlap",
                World::body(world, overlap.body)?,
                cell(overlap.cell),
                pair(overlap.normal),
                overlap.depth
            )
        });
        let (hits, overlapped) =
            (results::hits(world, moved.hits())?, overlapped.collect::<Result<Vec<_>>>()?);
        let touching = results::touching(world, moved.touching)?;
        record!(
            py,
            "Moved",
            pair(moved.position),
            pair(moved.delta),
            hits,
            overlapped,
            touching,
            moved.crushed,
            moved.out_of_range
        )
    }
}

#[pymethods]
impl Body {
    /// Moves an actor at once, never through anything solid, and returns what it hit, in order.
    ///
    /// `response` is what a hit does: "slide" (the default), "stop", "bounce", "cross" or "ignore".
    /// `respond` is a function that is given each body within reach, and returns the response for it.
    /// `walk=True` stands still on slopes and keeps its pace on them, with `max_slope`, `floor_snap`,
    /// `step_height`, `corner_correction` and `slide_on_ceilings`. `crossing` is layers to cross, and
    /// `through_one_way` drops through one-way platforms.
    #[pyo3(name = "move", signature = (dx, dy, **options))]
    fn move_and_list_hits<'py>(
        &self,
        dx: Arg<'_, 'py>,
        dy: Arg,
        options: Option<Keywords>,
    ) -> Result<Bound<'py, PyList>> {
        let (py, world) = (dx.py(), self.world.bind(dx.py()));
        let hits = if options.is_some() {
            self.travel(dx, dy, options, false)?.hits().to_vec()
        } else {
            let delta = Vec2::new(dx.coordinate("dx")?, dy.coordinate("dy")?);
            // A `Moved` is large, so it is read where it lies.
            self.place(py, |simulation, id| match &simulation.world.move_by(id, delta, Response::Slide) {
                Ok(moved) => Ok(moved.hits().to_vec()),
                Err(error) => Err(*error),
            })?
        };
        Ok(match hits[..] {
            [] => PyList::empty(py),
            [hit] => PyList::new(py, [Hit::new(world, hit)?])?,
            _ => PyList::new(py, results::hits(world, &hits)?)?,
        })
    }

    /// The same as `move` with no options, and faster, for when only the sides matter.
    ///
    /// Returns the new left and top, whether a floor and a ceiling blocked it, and which wall did: "left",
    /// "right" or None.
    fn slide<'py>(&self, dx: Arg<'_, 'py>, dy: Arg) -> Result<Slid<'py>> {
        let (py, delta) = (dx.py(), Vec2::new(dx.coordinate("dx")?, dy.coordinate("dy")?));
        let (corner, sides) = self.place(py, |simulation, id| simulation.slide(id, delta))?;
        let wall = [Side::Left, Side::Right].into_iter().find(|&side| sides.has(side));
        let wall = wall.map(|side| side_name(py, side).clone());
        Ok((corner.x, corner.y, sides.has(Side::Bottom), sides.has(Side::Top), wall))
    }

    /// The same as `move`, with all that there is to say about it.
    #[pyo3(signature = (dx, dy, **options))]
    fn move_by<'py>(&self, dx: Arg<'_, 'py>, dy: Arg, options: Option<Keywords>) -> Result<Object<'py>> {
        self.describe(dx.py(), &self.travel(dx, dy, options, false)?)
    }

    /// What `move_by` would do, without doing it.
    #[pyo3(signature = (dx, dy, **options))]
    fn preview_move<'py>(&self, dx: Arg<'_, 'py>, dy: Arg, options: Option<Keywords>) -> Result<Object<'py>> {
        self.describe(dx.py(), &self.travel(dx, dy, options, true)?)
    }
}
