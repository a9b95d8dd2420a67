//! Sprites that follow their bodies.

use carom::{BodyId, BodyKind, Up, Vec2};
use carom_bindings::{Simulation, Word};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyString, PyTuple, PyType};

use crate::arguments::{Arg, Argument};
use crate::body::Body;
use crate::errors::{Result, wrong_type};
use crate::results::{Object, call, pair};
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

    fn attribute(self, py: Python<'_>) -> &Bound<'_, PyString> {
        static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
        let intern = |word: &&str| PyString::intern(py, word).unbind();
        let [column, row] = self.0.map(usize::from);
        NAMES.get_or_init(py, || Self::WORDS.iter().map(intern).collect())[3 * row + column].bind(py)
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

/// What a sprite is moved by.
#[derive(Clone, Copy)]
pub enum Grip {
    Rect,
    /// The attribute behind the `rect` of pygame-ce's `Sprite`, a property that costs as much as the rest.
    StoredRect,
    /// Its centre, as in Arcade, whose `rect` is a tuple that is only for reading.
    Position,
}

const STORED_RECT: &str = "_Sprite__rect";

impl Grip {
    fn of(sprite: Arg) -> Result<Self> {
        match sprite.getattr("rect").ok().filter(|rect| !rect.is_instance_of::<PyTuple>()) {
            Some(rect) if rect.hasattr("topleft")? && rect.hasattr("size")? => {
                let is_stored = sprite.getattr(STORED_RECT).is_ok_and(|stored| stored.is(&rect));
                Ok(if is_stored { Self::StoredRect } else { Self::Rect })
            }
            None if sprite.hasattr("position")? && !sprite.is_instance_of::<Body>() => Ok(Self::Position),
            _ => Err(wrong_type("sprite", "something with a pygame `rect`, or with a `position`", sprite)),
        }
    }
}

/// Refuses what could not be moved, before anything has changed.
pub fn checked<'a, 'py>(sprite: Arg<'a, 'py>) -> Result<Arg<'a, 'py>> {
    if matches!(Grip::of(sprite)?, Grip::Position) {
        let read_only = |_| wrong_type("sprite", "something whose `position` can be set", sprite);
        sprite.setattr("position", sprite.getattr("position")?).map_err(read_only)?;
    }
    Ok(sprite)
}

/// pygame-ce's `FRect`, once one has been met. It places any anchor itself, in one call.
static FLOAT_RECT: PyOnceLock<Py<PyType>> = PyOnceLock::new();

fn place_rect(rect: Arg, anchor: Anchor, point: Vec2) -> Result {
    let py = rect.py();
    let float_rect = FLOAT_RECT.get(py);
    if float_rect.is_some_and(|class| class.as_ptr() == rect.get_type_ptr().cast()) {
        return Ok(rect.setattr(anchor.attribute(py), pair(point))?);
    }
    let size = rect.getattr(intern!(py, "size"))?;
    let whole = size
        .cast::<PyTuple>()
        .ok()
        .filter(|size| size.get_borrowed_item(0).is_ok_and(|width| width.is_exact_instance_of::<PyInt>()));
    if let Some(Ok((width, height))) = whole.map(|size| size.extract::<(i32, i32)>()) {
        // A Rect would truncate, which makes a sprite lag on its way right and jitter where it rests.
        let corner = point - Vec2::new(width as f32, height as f32) * anchor.share() + Vec2::splat(0.5);
        return Ok(rect.setattr(intern!(py, "topleft"), (corner.x.floor() as i32, corner.y.floor() as i32))?);
    }
    if float_rect.is_none() && rect.get_type().fully_qualified_name()? == "pygame.rect.FRect" {
        FLOAT_RECT.get_or_init(py, || rect.get_type().unbind());
    }
    let corner = point - size.vector("the size of the sprite's rect")? * anchor.share();
    Ok(rect.setattr(intern!(py, "topleft"), pair(corner))?)
}

fn place_center(sprite: Arg, anchor: Anchor, mut point: Vec2) -> Result {
    let py = sprite.py();
    if anchor != Anchor::CENTER
        && let Some(size) = sprite.getattr_opt(intern!(py, "size"))?
    {
        point -= size.vector("the sprite's size")? * (anchor.share() - Vec2::splat(0.5));
    }
    Ok(sprite.setattr(intern!(py, "position"), pair(point))?)
}

/// Where a sprite is to go. Putting it there can run the game's own code, so the world must be let go first.
struct Placing<'py> {
    sprite: Object<'py>,
    grip: Grip,
    anchor: Anchor,
    point: Vec2,
}

impl<'py> Placing<'py> {
    #[inline]
    fn of(py: Python<'py>, body: &Body, simulation: &Simulation) -> Option<Self> {
        let attached = body.attached();
        let (sprite, grip) = (attached.sprite.as_ref().filter(|_| body.alive())?, attached.grip?);
        let anchor = match (attached.anchor, grip, simulation.world.up()) {
            // A pygame rect's top is its least y, whichever way is up.
            (Anchor([column, row]), Grip::Position, Up::PositiveY) => Anchor([column, 2 - row]),
            (anchor, ..) => anchor,
        };
        let point = anchor.on_body(simulation, body.id).ok()?;
        Some(Self { sprite: sprite.bind(py).clone(), grip, anchor, point })
    }

    fn apply(self) -> Result {
        let py = self.sprite.py();
        let name = match self.grip {
            Grip::Rect => intern!(py, "rect"),
            Grip::StoredRect => intern!(py, STORED_RECT),
            Grip::Position => return place_center(&self.sprite, self.anchor, self.point),
        };
        place_rect(&self.sprite.getattr(name)?, self.anchor, self.point)
    }
}

/// Puts a body's sprite, if it has one, where the body is.
#[inline]
pub fn follow(py: Python, body: &Body) -> Result {
    let Some(sprite) = body.sprite(py).filter(|_| body.alive()) else { return Ok(()) };
    if body.attached().grip.is_none() {
        let grip = Grip::of(sprite.bind(py))?;
        body.attached().grip = Some(grip);
    }
    World::look(body.world.bind(py), |world| Placing::of(py, body, &world.simulation))?
        .map_or(Ok(()), Placing::apply)
}

pub fn follow_all(world: &Bound<World>) -> Result {
    let (py, mut placings, mut unpickled) = (world.py(), Vec::new(), Vec::new());
    let _done: Vec<_> = World::change(world, |World { simulation, driving, .. }| {
        placings.reserve(driving.len());
        let is_done = |body: &mut Py<Body>| {
            match Placing::of(py, body.get(), simulation) {
                Some(placing) => placings.push(placing),
                None if !body.get().alive() || body.get().attached().sprite.is_none() => return true,
                None => unpickled.push(body.clone_ref(py)),
            }
            false
        };
        driving.extract_if(.., is_done).inspect(|body| body.get().attached().driven = false).collect()
    })?;
    placings.into_iter().try_for_each(Placing::apply)?;
    unpickled.iter().try_for_each(|body| follow(py, body.get()))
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
            && !std::mem::replace(&mut body.get().attached().driven, true)
        {
            world.driving.push(body.clone().unbind());
        }
    })?;
    follow(py, body.get())
}

pub fn attach(body: &Bound<Body>, sprite: Option<Arg>) -> Result {
    let (py, world) = (body.py(), body.get().world.bind(body.py()));
    body.get().attached().grip = None;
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
