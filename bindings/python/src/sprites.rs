//! Sprites that follow their bodies.

use carom::{BodyId, BodyKind, Vec2};
use carom_bindings::{Simulation, Word};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyTuple};

use crate::arguments::{Arg, Argument};
use crate::body::Body;
use crate::errors::{Result, wrong_type};
use crate::results::{call, pair};
use crate::world::World;

/// The point that a sprite's rect and its body's box have in common, in halves of their size from the corner.
#[derive(Clone, Copy, PartialEq)]
pub struct Anchor([u8; 2]);

impl Default for Anchor {
    fn default() -> Self {
        Self::CENTER
    }
}

impl Word for Anchor {
    const VALUES: &[Self] = &[
        Self([0, 0]),
        Self([1, 0]),
        Self([2, 0]),
        Self([0, 1]),
        Self([1, 1]),
        Self([2, 1]),
        Self([0, 2]),
        Self([1, 2]),
        Self([2, 2]),
    ];
    const WORDS: &[&str] = &[
        "topleft",
        "midtop",
        "topright",
        "midleft",
        "center",
        "midright",
        "bottomleft",
        "midbottom",
        "bottomright",
    ];
}

impl Anchor {
    pub const CENTER: Self = Self([1, 1]);

    pub fn named(name: Arg) -> Result<Self> {
        name.word("anchor")
    }

    fn share(self) -> Vec2 {
        Vec2::from(self.0.map(f32::from)) * 0.5
    }

    fn on_body(self, simulation: &Simulation, id: BodyId) -> carom_bindings::Result<Vec2> {
        let center = simulation.draw_position(id)?;
        Ok(match self {
            Self::CENTER => center,
            _ => center + simulation.world.body(id)?.bounds().size() * (self.share() - Vec2::splat(0.5)),
        })
    }
}

/// Refuses what could not be moved, before anything has changed.
pub fn checked<'a, 'py>(sprite: Arg<'a, 'py>) -> Result<Arg<'a, 'py>> {
    let usable = match sprite.getattr("rect") {
        Ok(rect) => rect.hasattr("topleft")? && rect.hasattr("size")?,
        Err(_) => sprite.hasattr("position")? && !sprite.is_instance_of::<Body>(),
    };
    if usable {
        Ok(sprite)
    } else {
        Err(wrong_type("sprite", "something with a pygame `rect`, or with a `position`", sprite))
    }
}

fn place(sprite: Arg, anchor: Anchor, point: Vec2) -> Result {
    let py = sprite.py();
    let Some(rect) = sprite.getattr_opt(intern!(py, "rect"))? else {
        return Ok(sprite.setattr(intern!(py, "position"), pair(point))?);
    };
    let size = rect.getattr(intern!(py, "size"))?;
    let corner = point - size.vector("the size of the sprite's rect")? * anchor.share();
    // A Rect would truncate, which makes a sprite lag on its way right and jitter where it rests.
    if size
        .cast::<PyTuple>()
        .is_ok_and(|size| size.get_borrowed_item(0).is_ok_and(|width| !width.is_instance_of::<PyFloat>()))
    {
        rect.setattr(
            intern!(py, "topleft"),
            ((corner.x + 0.5).floor() as i32, (corner.y + 0.5).floor() as i32),
        )?;
    } else {
        rect.setattr(intern!(py, "topleft"), pair(corner))?;
    }
    Ok(())
}

/// Puts a body's sprite, if it has one, where the body is.
#[inline]
pub fn follow(py: Python, body: &Body) -> Result {
    let found = {
        let attached = body.attached();
        attached.sprite.as_ref().map(|sprite| (sprite.clone_ref(py), attached.anchor))
    };
    let Some((sprite, anchor)) = found.filter(|_| body.alive()) else { return Ok(()) };
    place(sprite.bind(py), anchor, body.read(py, |simulation, id| anchor.on_body(simulation, id))?)
}

pub fn follow_all(world: &Bound<World>) -> Result {
    let py = world.py();
    let (driving, _done): (Vec<_>, Vec<_>) = World::change(world, |world| {
        let done = world
            .driving
            .extract_if(.., |body| !body.get().alive() || body.get().attached().sprite.is_none())
            .collect();
        (world.driving.iter().map(|body| body.clone_ref(py)).collect(), done)
    })?;
    driving.iter().try_for_each(|body| follow(py, body.get()))
}

/// Has the world move a body's sprite from now on, if the body can move.
pub fn drive(body: &Bound<Body>) -> Result {
    let (py, id) = (body.py(), body.get().id);
    World::change(body.get().world.bind(py), |world| {
        if world
            .simulation
            .world
            .body(id)
            .is_ok_and(|body| !matches!(body.kind(), BodyKind::Fixed | BodyKind::Tiles))
        {
            world.driving.push(body.clone().unbind());
        }
    })?;
    follow(py, body.get())
}

pub fn attach(body: &Bound<Body>, sprite: Option<Arg>) -> Result {
    let (py, world) = (body.py(), body.get().world.bind(body.py()));
    let old =
        std::mem::replace(&mut body.get().attached().sprite, sprite.map(|sprite| sprite.clone().unbind()));
    let group = World::look(world, |world| world.group.as_ref().map(|group| group.clone_ref(py)))?;
    let group = call!(py, "carom._sprites", "link", group, body, old.as_ref(), sprite);
    let _old = World::change(world, |world| {
        std::mem::replace(&mut world.group, (!group.is_none()).then(|| group.clone().unbind()))
    })?;
    if old.is_none() && sprite.is_some() { drive(body) } else { follow(py, body.get()) }
}

pub fn kill(py: Python, body: &Body) -> Result {
    if let Some(sprite) = body.sprite(py)
        && let Some(kill) = sprite.bind(py).getattr_opt("kill")?
    {
        kill.call0()?;
    }
    Ok(())
}

#[pymethods]
impl Body {
    /// A sprite that follows it: its `rect` is moved, or with Arcade its `position`.
    ///
    /// Removing the body kills the sprite, and killing a pygame sprite removes the body.
    #[getter]
    pub fn sprite(&self, py: Python) -> Option<Py<PyAny>> {
        self.attached().sprite.as_ref().map(|sprite| sprite.clone_ref(py))
    }

    #[setter]
    fn set_sprite(this: &Bound<Self>, sprite: Option<Arg>) -> Result {
        this.get().read(this.py(), |simulation, id| simulation.world.position(id))?;
        attach(this, sprite.map(checked).transpose()?)
    }

    /// Where its sprite is pinned to it: "center", or another point of a rect, such as "midbottom".
    #[getter]
    fn anchor(&self) -> &'static str {
        self.attached().anchor.word()
    }

    #[setter]
    fn set_anchor(&self, anchor: Arg) -> Result {
        let named = Anchor::named(anchor)?;
        self.attached().anchor = named;
        follow(anchor.py(), self)
    }
}
