//! A body and its properties.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use carom::{BodyId, Outline, Vec2};
use carom_bindings::{BodyType, Error, Geometry, Simulation, Word};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::arguments::{Arg, Argument, joined};
use crate::character::{Character, Platformer, TopDown};
use crate::errors::{Named, Raise, RemovedError, Result, invalid, wrong_type};
use crate::results::{self, Object, Pair, Quad, pair, quad};
use crate::shapes::{self, outline_to_python};
use crate::sprites::{self, Anchor};
use crate::tiles::{Tiles, geometry};
use crate::world::World;

/// One thing in a `World`, from one of its `add_` methods.
///
/// A body is always the same object, so `is`, `==`, sets and dicts all work.
#[pyclass(frozen, subclass, weakref, module = "carom")]
pub struct Body {
    /// The world that it was added to.
    #[pyo3(get)]
    pub world: Py<World>,
    pub id: BodyId,
    /// The id cannot tell: after a restore, another body may be given it.
    alive: AtomicBool,
    attached: Mutex<Attached>,
}

#[derive(Default)]
pub struct Attached {
    pub data: Option<Py<PyAny>>,
    pub sprite: Option<Py<PyAny>>,
    pub anchor: Anchor,
    /// Whether it is in its world's `driving`.
    pub driven: bool,
    /// `None` until the sprite is first moved.
    pub grip: Option<sprites::Grip>,
}

impl Body {
    pub fn create<'py>(
        world: &Bound<'py, World>,
        id: BodyId,
        body_type: BodyType,
        alive: bool,
    ) -> Result<Bound<'py, Self>> {
        let body =
            Self { world: world.clone().unbind(), id, alive: alive.into(), attached: Mutex::default() };
        let (py, body) = (world.py(), PyClassInitializer::from(body));
        Ok(match body_type {
            BodyType::Platformer => Bound::new(py, body.add_subclass(Character).add_subclass(Platformer))?
                .into_super()
                .into_super(),
            BodyType::TopDown => {
                Bound::new(py, body.add_subclass(Character).add_subclass(TopDown))?.into_super().into_super()
            }
            BodyType::Tiles => Bound::new(py, body.add_subclass(Tiles))?.into_super(),
            _ => Bound::new(py, body)?,
        })
    }

    /// The id of an argument that must be a body of this world.
    #[inline]
    pub fn id_in(world: &Bound<World>, any: Arg, name: &str) -> Result<BodyId> {
        let body = any.cast::<Self>().map_err(|_| wrong_type(name, "a body", any))?.get();
        match () {
            () if !body.world.is(world) => Err(invalid(name, "of this world, but it belongs to another")),
            () if !body.alive() => {
                Err(RemovedError::new_err(format!("`{name}` has been removed from its world")).into())
            }
            () => Ok(body.id),
        }
    }

    #[inline]
    pub fn read<T, E: Into<Raise>>(
        &self,
        py: Python,
        read: impl FnOnce(&Simulation, BodyId) -> std::result::Result<T, E>,
    ) -> Result<T> {
        self.alive().then_some(()).ok_or(Error::Removed)?;
        World::read(self.world.bind(py), |world| read(&world.simulation, self.id))
    }

    #[inline]
    pub fn write<T, E: Into<Raise>>(
        &self,
        py: Python,
        write: impl FnOnce(&mut Simulation, BodyId) -> std::result::Result<T, E>,
    ) -> Result<T> {
        self.alive().then_some(()).ok_or(Error::Removed)?;
        World::write(self.world.bind(py), |world| write(&mut world.simulation, self.id))
    }

    /// [`write`](Self::write), for what may move it.
    #[inline]
    pub fn place<T, E: Into<Raise>>(
        &self,
        py: Python,
        place: impl FnOnce(&mut Simulation, BodyId) -> std::result::Result<T, E>,
    ) -> Result<T> {
        let result = self.write(py, place)?;
        sprites::follow(py, self)?;
        Ok(result)
    }

    /// No Python object may be dropped while this is held.
    #[inline]
    pub fn attached(&self) -> MutexGuard<'_, Attached> {
        self.attached.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_alive(&self, alive: bool) {
        self.alive.store(alive, Ordering::Relaxed);
    }

    /// `None` for tiles.
    pub fn outline(&self, py: Python) -> Result<Option<Outline>> {
        self.read(py, |simulation, id| {
            simulation.world.body(id).map(|body| Outline::from_parts(body.shapes()).ok())
        })
    }
}

impl Drop for Body {
    /// Bodies may be chained through `data`. Python frees nested tuples without recursing all the way down,
    /// but knows no such trick for this class.
    fn drop(&mut self) {
        let data = self.attached().data.take();
        if let Some(data) = data {
            Python::try_attach(|py| drop(PyTuple::new(py, [data])));
        }
    }
}

/// Declares properties that the simulation reads, and perhaps sets, by name.
macro_rules! properties {
    ($class:ident { $($(#[doc = $doc:literal])* $name:ident $(, $setter:ident)?;)* }) => {
        #[pymethods]
        impl $class {$(
            $(#[doc = $doc])*
            #[getter]
            fn $name<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
                let body = this.cast::<Body>().map_err(PyErr::from)?.get();
                $crate::results::value(this.py(), body.read(this.py(), |simulation, id| simulation.get(id, stringify!($name)))?)
            }
            $(
                #[setter]
                fn $setter(&self, value: Arg) -> Result {
                    let given = value.value(stringify!($name))?;
                    let set = |simulation: &mut Simulation, id| Ok::<_, Raise>(simulation.set(id, stringify!($name), given));
                    self.write(value.py(), set)?.map_err(|error| value.refused(error, stringify!($name)))
                }
            )?
        )*}
    };
}
pub(crate) use properties;

properties!(Body {
    /// What moves it: "fixed", "tiles", "mover", "actor" or "dynamic". A character is an actor.
    kind;
    /// A whole number of yours, which unlike `data` is kept in saves.
    tag, set_tag;
    /// For a level's terrain, "solid", "one_way", "ladder" or "hazard". Otherwise None.
    role;
    /// The layers that it is on, as bits (1). Two bodies meet only if each one's mask has a layer of the other.
    layers, set_layers;
    /// The layers that it meets, as bits (all). `~2` is all but the second.
    mask, set_mask;
    /// Whether it blocks nothing, and gives "entered" and "exited" events instead.
    sensor, set_sensor;
    /// Whether it is solid only from above.
    one_way, set_one_way;
    /// Whether it is a sensor that a platformer can climb, with a top to stand on.
    ladder, set_ladder;
    /// Whether a dynamic body cannot miss another, however fast either goes.
    bullet, set_bullet;
    /// Its coefficient of friction: 0 for a dynamic circle, 0.5 for other dynamic bodies, else 1. 0.1 is ice.
    friction, set_friction;
    /// The share of its speed that a bounce returns, from 0 to 1 (0). See `restitution_mix`.
    restitution, set_restitution;
    /// The speed at which it carries what stands on it to the right (0).
    conveyor, set_conveyor;
    /// The mass of a dynamic body or a character (1). Forces are divided by it, and it decides what floats.
    mass, set_mass;
    /// What gravity is multiplied by for a dynamic body (1).
    gravity_scale, set_gravity_scale;
    /// Air resistance: each second, a dynamic body keeps exp(-drag) of its velocity (0).
    drag, set_drag;
    /// The top speed of a dynamic body.
    max_speed, set_max_speed;
    /// Its velocity in pixels a second, without that of a platform that carries it.
    velocity, set_velocity;
    /// Where to draw its centre: between two steps in a `smooth` world, and otherwise its position.
    draw_position;
    /// Whether a character, an actor or a dynamic body stands on something.
    on_floor;
    /// Whether it is a dynamic body that has come to rest, and costs no time.
    asleep;
    /// Whether it is squeezed, with no way out.
    crushed;
});

#[pymethods]
impl Body {
    /// Any object of yours, such as its sprite. It can still be read after the body is removed.
    #[getter]
    pub fn data(&self, py: Python) -> Option<Py<PyAny>> {
        self.attached().data.as_ref().map(|data| data.clone_ref(py))
    }

    #[setter]
    pub fn set_data(&self, data: Option<Arg>) {
        let _old = std::mem::replace(&mut self.attached().data, data.map(|data| data.clone().unbind()));
    }

    /// False once it has been removed.
    #[getter]
    #[inline]
    pub fn alive(&self) -> bool {
        self.alive.load(Ordering::Relaxed)
    }

    /// Its centre. Setting it is a teleport; a body that lands in a wall is put out by the next step.
    #[getter]
    fn position(&self, py: Python) -> Result<Pair> {
        self.read(py, |simulation, id| simulation.world.position(id)).map(pair)
    }

    #[setter]
    fn set_position(&self, position: Arg) -> Result {
        let place = position.vector("position")?;
        self.place(position.py(), |simulation, id| simulation.set_position(id, place))
    }

    /// The box round it: left, top, width and height. To teleport it there, set one of the same size.
    #[getter]
    fn rect(&self, py: Python) -> Result<Quad> {
        self.read(py, |simulation, id| simulation.world.body(id).map(|body| quad(body.bounds())))
    }

    #[setter]
    fn set_rect(&self, rect: Arg) -> Result {
        let wanted = shapes::rect(rect, "rect")?;
        self.place(rect.py(), |simulation, id| -> Result {
            let body = simulation.world.body(id)?;
            let (bounds, position) = (body.bounds(), body.position());
            if (wanted.size() - bounds.size()).length() > 0.01 * simulation.world.length_unit() {
                return Err(invalid("rect", "of the body's own size; to resize it, set `shape`"));
            }
            Ok(simulation.set_position(id, wanted.center() + (position - bounds.center()))?)
        })
    }

    /// Its shape, where it is now; None for tiles. Set another, placed as given, to crouch or grow. That
    /// raises `NoRoomError` if an actor or dynamic body would be inside something.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        self.outline(py)?.map(|outline| outline_to_python(py, &outline)).transpose()
    }

    #[setter]
    fn set_shape(&self, shape: Arg) -> Result {
        let geometry: Geometry = geometry(shape, "shape")?;
        self.place(shape.py(), |simulation, id| simulation.set_shape(id, geometry))
    }

    /// What a character, an actor or a dynamic body touches on each side.
    #[getter]
    fn touching<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        results::touching(self.world.bind(py), self.read(py, Simulation::touching)?)
    }

    /// Takes it out of the world, and kills its sprite. Returns False if it was gone already.
    ///
    /// This is safe while walking the bodies or the events.
    fn remove(&self, py: Python) -> Result<bool> {
        let removed = self._discard(py)?;
        if removed {
            sprites::kill(py, self)?;
        }
        Ok(removed)
    }

    /// `remove`, for a sprite that is being killed already.
    fn _discard(&self, py: Python) -> Result<bool> {
        let alive = self.alive();
        if alive {
            World::write(self.world.bind(py), |world| world.forget(self.id))?;
            self.set_alive(false);
        }
        Ok(alive)
    }

    /// Pushes on a dynamic body or a character through the next `update` or `step`, as wind does. Forces add up.
    #[pyo3(signature = (force, y = None))]
    fn apply_force<'py>(&self, force: Arg<'_, 'py>, y: Option<Arg<'_, 'py>>) -> Result {
        let amount = joined(force, y)?.free_vector("force")?;
        self.write(force.py(), |simulation, id| simulation.apply_force(id, amount))
    }

    /// Changes the velocity of a dynamic body or a character at once, by `impulse` over its mass, as a kick does.
    #[pyo3(signature = (impulse, y = None))]
    fn apply_impulse<'py>(&self, impulse: Arg<'_, 'py>, y: Option<Arg<'_, 'py>>) -> Result {
        let amount = joined(impulse, y)?.free_vector("impulse")?;
        self.write(impulse.py(), |simulation, id| simulation.apply_impulse(id, amount))
    }

    /// Has a mover travel to a position during the next `update` or `step`, and stop there.
    ///
    /// Unlike a teleport, this carries and pushes, so it is how a paddle follows the mouse. See also `path`.
    #[pyo3(signature = (position, y = None))]
    fn move_to<'py>(&self, position: Arg<'_, 'py>, y: Option<Arg<'_, 'py>>) -> Result {
        let target = joined(position, y)?.vector("position")?;
        self.write(position.py(), |simulation, id| simulation.move_to(id, target))
    }

    /// Slides a dynamic body at once, with those that it runs into. Returns how far it went.
    fn push(&self, dx: Arg, dy: Arg) -> Result<Pair> {
        let (py, delta) = (dx.py(), Vec2::new(dx.coordinate("dx")?, dy.coordinate("dy")?));
        let pushed = self.write(py, |simulation, id| simulation.world.push(id, delta).named("dx, dy"))?;
        sprites::follow_all(self.world.bind(py))?;
        Ok(pair(pushed))
    }

    /// Wakes a sleeping body. Anything that could disturb it already does.
    fn wake(&self, py: Python) -> Result {
        self.write(py, |simulation, id| simulation.world.wake(id))
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        let described = self
            .read(py, |simulation, id| simulation.body_type(id))
            .and_then(|kind| Ok((kind, self.rect(py)?)));
        // Other data is not shown, since its own repr may well show this body.
        let of = match self.data(py).map(|data| data.into_bound(py)) {
            Some(data) if data.is_exact_instance_of::<PyString>() => format!(" {}", data.repr()?),
            Some(data) => format!(" of a {}", data.get_type().name()?),
            None => String::new(),
        };
        Ok(match described {
            Ok((kind, rect)) => format!("<{} body{of} at {rect:?}>", kind.word()),
            Err(_) => format!("<removed body{of}>"),
        })
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        visit.call(&self.world)?;
        let Ok(attached) = self.attached.try_lock() else { return Ok(()) };
        visit.call(&attached.data)?;
        visit.call(&attached.sprite)
    }

    fn __clear__(&self) {
        let _old = std::mem::take(&mut *self.attached());
    }
}
