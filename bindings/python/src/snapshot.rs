//! Snapshots, saves, pickling and copying of worlds.

use carom::BodyId;
use carom_bindings::{BodyType, Simulation, Word};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use pyo3::{PyTraverseError, PyVisit};

use crate::arguments::{Arg, Argument};
use crate::body::{Attached, Body};
use crate::errors::{Result, invalid, wrong_type};
use crate::results::Object;
use crate::sprites;
use crate::world::{Registry, World};

/// A moment of a world, from `World.snapshot`.
#[pyclass(frozen, module = "carom")]
pub struct Snapshot {
    world: Py<World>,
    simulation: Simulation,
    bodies: Registry,
    /// Its events may name these. After a restore, those removed later must not answer to ids that are reused.
    removed: [Registry; 2],
}

#[pymethods]
impl Snapshot {
    fn __repr__(&self) -> String {
        format!("<Snapshot of {} bodies, {}>", self.bodies.len(), self.simulation.state_hash())
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.removed
            .iter()
            .chain([&self.bodies])
            .flat_map(Registry::values)
            .try_for_each(|body| visit.call(body))?;
        visit.call(&self.world)
    }
}

fn copied(py: Python, bodies: &Registry) -> Registry {
    bodies.iter().map(|(&id, body)| (id, body.clone_ref(py))).collect()
}

pub fn bytes_of(any: Arg, name: &str) -> Result<Vec<u8>> {
    match any.cast::<PyBytes>() {
        Ok(bytes) => Ok(bytes.as_bytes().into()),
        Err(_) if any.is_instance_of::<PyString>() => Ok(any.text(name)?.into()),
        Err(_) => Err(wrong_type(name, "a str or bytes", any)),
    }
}

/// A body's id, data, sprite and anchor.
type Pickled = (u64, Option<Py<PyAny>>, Option<Py<PyAny>>, String);
/// A world's bodies, the removed ones that its events can still name, and its group of sprites.
type State = (Vec<Pickled>, [Vec<Py<Body>>; 2], Option<Py<PyAny>>);

#[pymethods]
impl World {
    /// This moment, for `restore`. It is quick enough to take in every frame.
    fn snapshot(this: &Bound<Self>) -> Result<Snapshot> {
        Self::look(this, |world| Snapshot {
            world: this.clone().unbind(),
            simulation: world.simulation.clone(),
            bodies: copied(this.py(), &world.bodies),
            removed: world.removed.each_ref().map(|removed| copied(this.py(), removed)),
        })
    }

    /// Goes back to a snapshot. Bodies that were removed since come back, as the same objects, and those
    /// that were added are removed. `data`, and the groups that a sprite is in, are yours to put back.
    fn restore(this: &Bound<Self>, snapshot: Arg) -> Result {
        let py = this.py();
        let snapshot =
            snapshot.cast::<Snapshot>().map_err(|_| wrong_type("snapshot", "a Snapshot", snapshot))?.get();
        if !snapshot.world.is(this) {
            return Err(invalid("snapshot", "of this world, but it is of another"));
        }
        let (before, revived, _forgotten) = Self::change(this, |world| {
            world.simulation.restore(&snapshot.simulation);
            world.listed = None;
            let revived: Vec<_> = snapshot.bodies.values().filter(|body| !body.get().alive()).collect();
            let before = std::mem::replace(&mut world.bodies, copied(py, &snapshot.bodies));
            before.values().for_each(|body| body.get().set_alive(false));
            snapshot.bodies.values().for_each(|body| body.get().set_alive(true));
            let removed = snapshot.removed.each_ref().map(|removed| copied(py, removed));
            (before, revived, std::mem::replace(&mut world.removed, removed))
        })?;
        before
            .values()
            .filter(|body| !body.get().alive())
            .try_for_each(|body| sprites::kill(py, body.get()))?;
        for body in revived {
            let sprite = body.get().attached().sprite.take();
            if let Some(sprite) = sprite {
                sprites::attach(body.bind(py), Some(sprite.bind(py)))?;
            }
        }
        sprites::follow_all(this)
    }

    /// The world and its characters as JSON, which Rust and Lua open too. `data` and sprites are left out:
    /// find bodies again by their `tag`, or use `pickle`.
    fn save(&self) -> Result<String> {
        Ok(self.simulation.save()?)
    }

    /// Opens what `save` gave, or a world that Rust or Lua saved as JSON.
    #[staticmethod]
    fn load<'py>(save: Arg<'_, 'py>) -> Result<Bound<'py, Self>> {
        Self::around(save.py(), Simulation::load(&bytes_of(save, "save")?)?)
    }

    /// A world of its own, whose bodies share their `data` with these, and have no sprites.
    fn __copy__<'py>(this: &Bound<'py, Self>) -> Result<Bound<'py, Self>> {
        let py = this.py();
        let (simulation, bodies) =
            Self::look(this, |world| (world.simulation.clone(), copied(py, &world.bodies)))?;
        let copy = Self::around(py, simulation)?;
        for (id, body) in bodies {
            Self::body(&copy, id)?.get().set_data(body.get().data(py).as_ref().map(|data| data.bind(py)));
        }
        for (age, bodies) in Self::lately_removed(this)?.into_iter().enumerate() {
            for body in bodies {
                let twin = Body::create(&copy, body.get().id, BodyType::Fixed, false)?;
                twin.get().set_data(body.get().data(py).as_ref().map(|data| data.bind(py)));
                Self::change(&copy, |world| world.removed[age].insert(body.get().id, twin.unbind()))?;
            }
        }
        Ok(copy)
    }

    /// The Python objects are state and not arguments, since they may lead back to this world.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Result<(Object<'py>, (String,), State)> {
        let py = this.py();
        let (save, bodies, group) = Self::read(this, |world| {
            world.save().map(|save| {
                (save, copied(py, &world.bodies), world.group.as_ref().map(|group| group.clone_ref(py)))
            })
        })?;
        let pickled = |body: &Body| {
            let (data, sprite, attached) = (body.data(py), body.sprite(py), body.attached());
            (body.id.to_bits(), data, sprite, attached.anchor.word().into())
        };
        let bodies = bodies.values().map(|body| pickled(body.get())).collect();
        Ok((this.get_type().getattr("load")?, (save,), (bodies, Self::lately_removed(this)?, group)))
    }

    /// The sprites may be only half unpickled, so they are not touched.
    fn __setstate__(this: &Bound<Self>, state: State) -> Result {
        let (bodies, removed, group) = state;
        for (id, data, sprite, anchor) in bodies {
            let body = Self::body(this, BodyId::from_bits(id))?;
            let (anchor, driven) = (Word::parse("anchor", &anchor)?, sprite.is_some());
            let _old = std::mem::replace(
                &mut *body.get().attached(),
                Attached { data, sprite, anchor, grip: None, driven },
            );
            if driven {
                Self::change(this, |world| world.driving.push(body))?;
            }
        }
        let removed = removed.map(|bodies| bodies.into_iter().map(|body| (body.get().id, body)).collect());
        Self::change(this, |world| {
            (std::mem::replace(&mut world.removed, removed), std::mem::replace(&mut world.group, group))
        })
        .map(drop)
    }
}

impl World {
    fn lately_removed(this: &Bound<Self>) -> Result<[Vec<Py<Body>>; 2]> {
        let listed = |bodies: &Registry| bodies.values().map(|body| body.clone_ref(this.py())).collect();
        Self::look(this, |world| world.removed.each_ref().map(listed))
    }
}

#[pymethods]
impl Body {
    /// A body is pickled or deeply copied with its whole world.
    #[allow(clippy::type_complexity, reason = "it is pickle's protocol")]
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> Result<(Object<'py>, (Py<World>, u64, bool), Option<(Py<PyAny>,)>)> {
        // The world brings the data of those that are still in it.
        let data = self.data(py).filter(|_| !self.alive());
        Ok((
            py.import("carom._carom")?.getattr("_find_body")?,
            (self.world.clone_ref(py), self.id.to_bits(), self.alive()),
            data.map(|data| (data,)),
        ))
    }

    fn __setstate__(&self, state: (Bound<PyAny>,)) {
        self.set_data(Some(&state.0));
    }
}

#[pyfunction]
pub fn _find_body(world: &Bound<World>, id: u64, alive: bool) -> Result<Py<Body>> {
    let id = BodyId::from_bits(id);
    // After a restore, a living body may have the id of a removed one.
    if alive || !World::look(world, |world| world.simulation.world.contains(id))? {
        World::body(world, id)
    } else {
        Ok(Body::create(world, id, BodyType::Fixed, false)?.unbind())
    }
}
