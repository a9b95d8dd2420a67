//! The world: its bodies' Python objects, stepping and events.

use carom::BodyId;
use carom_bindings::{BodyType, Happening, Simulation, Word, WorldOptions};
use pyo3::exceptions::{PyRuntimeError, PyRuntimeWarning};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use rustc_hash::FxHashMap;

use crate::arguments::{Arg, Argument, Keywords, configure, refuse_unknown};
use crate::body::Body;
use crate::bulk::Listed;
use crate::errors::{Raise, Result, wrong_type};
use crate::results::{Object, Pair, call, cell, pair, record};
use crate::sprites;

pub type Registry = FxHashMap<BodyId, Py<Body>>;

/// Bodies that collide.
///
/// Add bodies, call `update` once a frame, and read `events`. Iterating gives every body.
///
/// Options: `unit`, the size of a typical tile or character (16), which scales every default; `gravity`
/// ((0, 900) at that unit; a top-down game wants (0, 0)); `up` ("negative_y"); `sleep` (True); `hz`, the
/// steps a second of `update` (60); `longest_frame` (0.25 s); and `smooth` (False), to draw between steps.
#[pyclass(module = "carom", weakref)]
pub struct World {
    pub simulation: Simulation,
    /// The one object for each body.
    pub bodies: Registry,
    /// Events can still name the bodies that were removed since the last step, and before it.
    pub removed: [Registry; 2],
    /// Until it has, there are no events, and a game that never steps must not hoard what it removes.
    has_stepped: bool,
    /// The bodies whose sprites move with them.
    pub driving: Vec<Py<Body>>,
    /// The pygame group that tells it of a sprite's `kill`, once there is a sprite.
    pub group: Option<Py<PyAny>>,
    pub listed: Option<Listed>,
    pace: Pace,
}

/// In seconds. No game that can be played has longer frames.
const LONG_FRAME: f32 = 2.0;

/// What the times given to `update` have looked like.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Usual,
    LastWasLong,
    Warned,
}

#[cold]
fn busy() -> Raise {
    PyRuntimeError::new_err("the world is in the middle of another call").into()
}

impl World {
    #[inline]
    pub fn read<T, E: Into<Raise>>(
        this: &Bound<Self>,
        read: impl FnOnce(&Self) -> std::result::Result<T, E>,
    ) -> Result<T> {
        let result = read(&*this.try_borrow().map_err(|_| busy())?);
        result.map_err(Into::into)
    }

    #[inline]
    pub fn write<T, E: Into<Raise>>(
        this: &Bound<Self>,
        write: impl FnOnce(&mut Self) -> std::result::Result<T, E>,
    ) -> Result<T> {
        let result = write(&mut *this.try_borrow_mut().map_err(|_| busy())?);
        result.map_err(Into::into)
    }

    /// [`read`](Self::read), for what cannot fail.
    #[inline]
    pub fn look<T>(this: &Bound<Self>, look: impl FnOnce(&Self) -> T) -> Result<T> {
        Self::read(this, |world| Ok::<_, Raise>(look(world)))
    }

    pub fn change<T>(this: &Bound<Self>, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        Self::write(this, |world| Ok::<_, Raise>(change(world)))
    }

    pub fn around(py: Python<'_>, simulation: Simulation) -> Result<Bound<'_, Self>> {
        let ids: Vec<_> = simulation.world.bodies().map(|body| body.id()).collect();
        let (bodies, removed, driving) = Default::default();
        let this = Bound::new(
            py,
            Self {
                simulation,
                bodies,
                removed,
                has_stepped: !ids.is_empty(),
                driving,
                group: None,
                listed: None,
                pace: Pace::Usual,
            },
        )?;
        ids.into_iter().try_for_each(|id| Self::register(&this, id).map(drop))?;
        Ok(this)
    }

    /// Makes the object for a body that has just been added.
    pub fn register<'py>(this: &Bound<'py, Self>, id: BodyId) -> Result<Bound<'py, Body>> {
        let body = Body::create(this, id, Self::read(this, |world| world.simulation.body_type(id))?, true)?;
        let known = Self::change(this, |world| {
            world.bodies.entry(id).or_insert_with(|| body.clone().unbind()).clone_ref(this.py())
        })?;
        Ok(known.into_bound(this.py()))
    }

    /// The object for a body that a result names.
    #[inline]
    pub fn body(this: &Bound<Self>, id: BodyId) -> Result<Py<Body>> {
        let find = |world: &Self| {
            let found =
                world.bodies.get(&id).or_else(|| world.removed.iter().find_map(|removed| removed.get(&id)));
            found.map(|body| body.clone_ref(this.py())).ok_or_else(|| world.simulation.world.contains(id))
        };
        Ok(match Self::look(this, find)? {
            Ok(body) => body,
            // A level has just added it, or another thread is in the middle of doing so.
            Err(true) => Self::register(this, id)?.unbind(),
            Err(false) => Body::create(this, id, BodyType::Fixed, false)?.unbind(),
        })
    }

    pub fn objects(this: &Bound<Self>, ids: impl IntoIterator<Item = BodyId>) -> Result<Vec<Py<Body>>> {
        ids.into_iter().map(|id| Self::body(this, id)).collect()
    }

    /// Takes a body out. The caller holds its object, so none is dropped here.
    pub fn forget(&mut self, id: BodyId) -> Result {
        self.simulation.remove(id)?;
        self.listed = None;
        if let Some(body) = self.bodies.remove(&id).filter(|_| self.has_stepped) {
            self.removed[0].insert(id, body);
        }
        Ok(())
    }

    /// Warns once of milliseconds. One long frame may be a real pause, but not a whole number, or two in a row.
    fn check_pace(this: &Bound<Self>, seconds: f32) -> Result {
        let warns = Self::change(this, |world| {
            let before = world.pace;
            world.pace = match before {
                Pace::Warned => Pace::Warned,
                _ if seconds <= LONG_FRAME => Pace::Usual,
                Pace::Usual if seconds.fract() != 0.0 => Pace::LastWasLong,
                _ => Pace::Warned,
            };
            world.pace == Pace::Warned && before != Pace::Warned
        })?;
        if warns {
            let message =
                c"`update` takes seconds, and was given what look like milliseconds: divide by 1000";
            PyErr::warn(this.py(), &this.py().get_type::<PyRuntimeWarning>(), message, 1)?;
        }
        Ok(())
    }

    fn advance(
        this: &Bound<Self>,
        run: impl FnOnce(&mut Simulation) -> carom_bindings::Result<u32>,
    ) -> Result<u32> {
        let (steps, _gone) = Self::write(this, |world| -> Result<_> {
            let steps = run(&mut world.simulation)?;
            let gone = (steps > 0).then(|| std::mem::take(&mut world.removed[1]));
            if steps > 0 {
                world.removed.swap(0, 1);
                world.has_stepped = true;
            }
            Ok((steps, gone))
        })?;
        sprites::follow_all(this)?;
        Ok(steps)
    }
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (**options))]
    fn new<'py>(py: Python<'py>, options: Option<Keywords>) -> Result<Bound<'py, Self>> {
        Self::around(py, Simulation::new(&configure(WorldOptions::default(), options)?)?)
    }

    /// Advances by a frame's time in seconds, in as many fixed steps as fit, and returns how many.
    ///
    /// A press that is shorter than a step is not lost, and the events of all the steps are kept.
    fn update(this: &Bound<Self>, seconds: Arg) -> Result<u32> {
        let seconds = seconds.number("seconds")?;
        Self::check_pace(this, seconds)?;
        Self::advance(this, |simulation| simulation.update(seconds))
    }

    /// One step of `dt` seconds: the characters with their held input, in the order added, then the rest.
    fn step(this: &Bound<Self>, dt: Arg) -> Result {
        let dt = dt.number("dt")?;
        Self::advance(this, |simulation| simulation.step(dt).map(|()| 1)).map(drop)
    }

    /// What happened in the last `update` or `step`, in order.
    #[getter]
    fn events<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        let convert = |Happening { kind, body, other, contact, cell: place, .. }| {
            let (body, other) = (Self::body(this, body)?, Self::body(this, other.unwrap_or(body))?);
            let Some((point, normal, side, speed)) = contact else {
                return record!(this.py(), "Event", kind, body, other);
            };
            record!(
                this.py(),
                "Event",
                kind,
                body,
                other,
                pair(point),
                pair(normal),
                side.word(),
                speed,
                cell(place)
            )
        };
        Self::look(this, |world| world.simulation.events().collect::<Vec<_>>())?
            .into_iter()
            .map(convert)
            .collect()
    }

    /// The acceleration of gravity. A platformer keeps its own: see `Character.tune`.
    #[getter]
    fn gravity(this: &Bound<Self>) -> Result<Pair> {
        Self::look(this, |world| pair(world.simulation.world.gravity()))
    }

    #[setter]
    fn set_gravity(this: &Bound<Self>, gravity: Arg) -> Result {
        let gravity = gravity.vector("gravity")?;
        Self::write(this, |world| world.simulation.world.set_gravity(gravity))
    }

    /// The size of a typical tile or character.
    #[getter]
    fn unit(&self) -> f32 {
        self.simulation.world.length_unit()
    }

    /// Which way is up: "negative_y" or "positive_y".
    #[getter]
    fn up(&self) -> &'static str {
        self.simulation.world.up().word()
    }

    /// The length of one of `update`'s steps, in seconds.
    #[getter]
    fn dt(&self) -> f32 {
        self.simulation.clock().dt()
    }

    /// How far the clock is into the next step, from 0 to 1.
    #[getter]
    fn alpha(&self) -> f32 {
        self.simulation.clock().alpha()
    }

    /// Every body, in a fixed order.
    #[getter]
    pub fn bodies(this: &Bound<Self>) -> Result<Vec<Py<Body>>> {
        Self::objects(
            this,
            Self::look(this, |world| {
                world.simulation.world.bodies().map(|body| body.id()).collect::<Vec<_>>()
            })?,
        )
    }

    /// 16 hex digits that stand for the whole state. The same calls give the same ones in Rust and Lua.
    fn state_hash(&self) -> String {
        self.simulation.state_hash()
    }

    /// Draws every shape on a pygame surface, for debugging. A `width` of 0 fills them.
    #[pyo3(
        signature = (surface, camera = None, *, width = None, **unknown),
        text_signature = "($self, surface, camera=None, *, width=None)"
    )]
    fn draw(
        this: &Bound<Self>,
        surface: Arg,
        camera: Option<Arg>,
        width: Option<Arg>,
        unknown: Option<Keywords>,
    ) -> Result {
        refuse_unknown(unknown, &["camera", "width"])?;
        if let Some(camera) = camera.filter(|camera| !camera.is_instance_of::<crate::camera::Camera>()) {
            return Err(wrong_type("camera", "a carom.Camera", camera));
        }
        let width = width.map_or(Ok(1), |width| width.whole::<u16>("width"))?;
        call!(this.py(), "carom._draw", "draw", this, surface, camera, width);
        Ok(())
    }

    /// A body that is removed meanwhile is passed over.
    fn __iter__<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        let py = this.py();
        Ok(call!(py, "builtins", "filter", call!(py, "operator", "attrgetter", "alive"), Self::bodies(this)?))
    }

    fn __len__(&self) -> usize {
        self.bodies.len()
    }

    fn __contains__(this: &Bound<Self>, body: Arg) -> bool {
        Body::id_in(this, body, "body").is_ok()
    }

    fn __repr__(&self) -> String {
        let gravity = pair(self.simulation.world.gravity());
        format!("<World of {} bodies, unit {}, gravity {gravity:?}>", self.bodies.len(), self.unit())
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        let registered = self.removed.iter().chain([&self.bodies]).flat_map(Registry::values);
        registered.chain(&self.driving).try_for_each(|body| visit.call(body))?;
        visit.call(self.listed.as_ref().map(|listed| &listed.bodies))?;
        visit.call(&self.group)
    }

    fn __clear__(this: &Bound<Self>) {
        use std::mem::take;
        Self::change(this, |world| {
            let World { bodies, removed, driving, group, listed, .. } = world;
            (take(bodies), take(removed), take(driving), take(group), take(listed))
        })
        .ok();
    }
}
