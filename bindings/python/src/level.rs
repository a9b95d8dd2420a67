//! Tiled and LDtk levels.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use carom_bindings::{Error, LevelOptions, Word};
use carom_levels::Motion::{Constant, Shuttle};
use carom_levels::{Placement, Properties, Role, Sprite, Value};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyFileNotFoundError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Arg, Argument, Keywords, refuse_unknown};
use crate::body::Body;
use crate::errors::{LevelFileError, Result, wrong_type};
use crate::queries;
use crate::results::{Object, Pair, Quad, call, pair, quad, record};
use crate::shapes::{outline_to_python, rect, to_python};
use crate::snapshot::bytes_of;
use crate::tiles::TileGrid;
use crate::world::World;

/// From the keywords of `load_level`.
pub fn options(given: Arg) -> Result<LevelOptions> {
    let mut options = LevelOptions::default();
    for (name, value) in given.entries("options")?.iter().filter(|(_, value)| !value.is_none()) {
        match name.text("options")? {
            "level" => options.level = Some(value.text("level")?.into()),
            "all_levels" => options.all_levels = value.flag("all_levels")?,
            "guess" => options.guess = value.flag("guess")?,
            "listing" => {
                options.listing = value.each("listing", |path, name| path.text(name).map(Into::into))?
            }
            "objects" => {
                for (selector, properties) in value.entries("objects")? {
                    for (name, value) in properties.entries("objects")? {
                        options.amend(
                            selector.text("objects")?,
                            name.text("objects")?,
                            value.value("objects")?,
                        )?;
                    }
                }
            }
            _ => options.rules = value.each("roles", |rule, name| rule.text(name).map(Into::into))?,
        }
    }
    Ok(options)
}

fn wrapped(levels: Vec<carom_levels::Level>) -> Vec<Level> {
    levels.into_iter().map(|level| Level(level.into())).collect()
}

/// The one level that the options choose or, with `each`, all of them.
#[pyfunction]
pub fn _open_levels(path: Arg, each: bool, options: Arg) -> Result<Vec<Level>> {
    let options = self::options(options)?;
    let file: PathBuf = path.extract().map_err(|_| wrong_type("path", "a path", path))?;
    let open = || if each { options.open_all(&file) } else { options.open(&file).map(|level| vec![level]) };
    Ok(wrapped(path.py().detach(open)?))
}

#[pyfunction]
pub fn _read_levels(name: Arg, read: Arg, each: bool, options: Arg) -> Result<Vec<Level>> {
    let (options, name) = (self::options(options)?, name.text("name")?);
    let fetch = |path: &str| bytes_of(&read.call1((path,))?, "read(path)");
    // An exception of the game's own is raised as it is, and not as a broken level.
    let mut raised = None;
    let mut resolve = |path: &str| {
        fetch(path).map_err(|error| {
            let py = read.py();
            if error.0.is_instance_of::<PyFileNotFoundError>(py)
                || error.0.is_instance_of::<pyo3::exceptions::PyKeyError>(py)
            {
                return io::ErrorKind::NotFound.into();
            }
            raised = Some(error);
            io::Error::other("`read` failed")
        })
    };
    let bytes = match resolve(name) {
        Ok(bytes) => bytes,
        Err(_) => {
            return Err(
                raised.unwrap_or_else(|| LevelFileError::new_err(format!("{name}: no such file")).into())
            );
        }
    };
    let levels = if each {
        options.read_all(name, &bytes, resolve)
    } else {
        options.read(name, &bytes, resolve).map(|level| vec![level])
    };
    raised.map_or_else(|| Ok(wrapped(levels?)), Err)
}

fn role(any: Arg, name: &str) -> Result<Role> {
    Ok(any.text(name)?.parse().map_err(|error| Error::Value(format!("`{name}`: {error}")))?)
}

fn value<'py>(py: Python<'py>, property: &Value) -> Result<Object<'py>> {
    Ok(match property {
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Int(number) => number.into_bound_py_any(py),
        Value::Float(number) => number.into_bound_py_any(py),
        Value::Color(color) => <(u8, u8, u8, u8)>::from(*color).into_bound_py_any(py),
        Value::Point(point) => pair(*point).into_bound_py_any(py),
        Value::List(items) => {
            items.iter().map(|item| value(py, item)).collect::<Result<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Class(members) => Ok(properties(py, members)?.into_any()),
        other => other.as_text().into_bound_py_any(py),
    }?)
}

fn properties<'py>(py: Python<'py>, properties: &Properties) -> Result<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    properties
        .iter()
        .try_for_each(|(name, property)| -> Result { Ok(dict.set_item(name, value(py, property)?)?) })?;
    Ok(dict)
}

fn object<'py>(py: Python<'py>, it: &carom_levels::Object) -> Result<Object<'py>> {
    record!(
        py,
        "LevelObject",
        it.role().map(Role::name),
        it.name(),
        it.class(),
        quad(it.bounds()),
        outline_to_python(py, it.outline())?,
        pair(it.feet()),
        it.is_point(),
        it.is_one_way(),
        it.motion().map(Motion),
        it.path().cloned().map(crate::mechanics::MoverPath),
        properties(py, it.properties())?,
        it.id(),
        it.tile(),
        it.layer(),
        it.is_guessed(),
        it.resembles().map(Role::name),
        it.links(),
    )
}

fn sprite<'py>(py: Python<'py>, it: Sprite) -> Result<Object<'py>> {
    let (corners, color) = (<(_, _, _, _)>::from(it.corners().map(pair)), <(_, _, _, _)>::from(it.color));
    let (source, rect) = (quad(it.source), quad(it.rect));
    record!(
        py,
        "LevelSprite",
        it.texture,
        source,
        rect,
        it.flip_x,
        it.flip_y,
        it.rotation,
        corners,
        color,
        it.layer,
        it.thing
    )
}

/// An `f32` would lose the milliseconds of a long game.
fn time(seconds: Option<Arg>) -> Result<f64> {
    seconds.map_or(Ok(0.0), |seconds| seconds.number("seconds").and_then(|_| seconds.unbounded("seconds")))
}

/// How a level's mover moves.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Motion(carom_levels::Motion);

#[pymethods]
impl Motion {
    /// Where it is after some seconds, relative to where it started. Give that place to `Body.move_to`.
    fn offset_at(&self, seconds: Arg) -> Result<Pair> {
        seconds.number("seconds")?;
        Ok(pair(self.0.offset_at(seconds.unbounded("seconds")?)))
    }

    /// It cannot change, so it is its own copy.
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: Arg) -> Bound<'py, Self> {
        this
    }

    /// For one that goes on for ever, its velocity. Otherwise None.
    #[getter]
    fn velocity(&self) -> Option<Pair> {
        if let Constant { velocity, .. } = self.0 { Some(pair(velocity)) } else { None }
    }

    /// For one that goes there and back, the way to where it turns. Otherwise None.
    #[getter]
    fn offset(&self) -> Option<Pair> {
        if let Shuttle { offset, .. } = self.0 { Some(pair(offset)) } else { None }
    }

    /// How fast it goes, in pixels a second.
    #[getter]
    fn speed(&self) -> f32 {
        if let Shuttle { speed, .. } = self.0 { speed } else { self.0.offset_at(1.0).length() }
    }

    /// How far past its start it goes on the way back. Usually zero.
    #[getter]
    fn back(&self) -> f32 {
        if let Shuttle { back, .. } = self.0 { back } else { 0.0 }
    }

    #[allow(clippy::type_complexity, reason = "it is pickle's protocol")]
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> Result<(Object<'py>, (Option<Pair>, Option<Pair>, f32, f32))> {
        Ok((
            py.import("carom._levels")?.getattr("_motion")?,
            (self.velocity(), self.offset(), self.speed(), self.back()),
        ))
    }

    fn __repr__(&self) -> String {
        match self.offset() {
            Some(offset) => format!("<Motion by {offset:?} and back, at {:?}>", self.speed()),
            None => format!("<Motion at {:?}>", self.velocity().unwrap_or_default()),
        }
    }
}

/// A map from Tiled or LDtk, with a role for each of its tiles and objects. See `load_level`.
#[pyclass(frozen, module = "carom")]
pub struct Level(Arc<carom_levels::Level>);

/// Declares read-only properties as expressions of the Rust value.
macro_rules! getters {
    ($class:ident, |$this:ident, $py:ident| { $($(#[doc = $doc:literal])* $name:ident => $read:expr;)* }) => {
        #[pymethods]
        impl $class {$(
            $(#[doc = $doc])*
            #[getter]
            fn $name<'py>(&self, $py: Python<'py>) -> Result<Object<'py>> {
                let $this = self.inner();
                Ok($read.into_bound_py_any($py)?)
            }
        )*}
    };
}

fn list<'py, T>(
    items: impl IntoIterator<Item = T>,
    convert: impl Fn(T) -> Result<Object<'py>>,
) -> Result<Vec<Object<'py>>> {
    items.into_iter().map(convert).collect()
}

getters!(Level, |level, py| {
    /// The name of the LDtk level, or else of the file.
    name => level.name();
    /// The name that `load_level` and `neighbors` know it by.
    full_name => level.full_name();
    /// The full names of all the levels in its file.
    level_names => level.level_names();
    /// The files that it was read from, its own first.
    files => level.files();
    /// The images that its files name. They have not been decoded, and may be missing.
    images => level.images();
    /// The images that its art is cut from.
    textures => list(level.textures(), |it| record!(py, "Texture", &it.path, it.color_key.map(<(u8, u8, u8)>::from)))?;
    /// Its rect, as a camera's `limits` take it.
    bounds => quad(level.bounds());
    /// The width and height of a cell.
    tile_size => pair(level.tile_size());
    /// The scale to play it at, as `World` takes it.
    unit => level.length_unit();
    /// Its background colour as red, green and blue, or None.
    background => level.background().map(<(u8, u8, u8)>::from);
    /// Its custom properties, as a new dict.
    properties => properties(py, level.properties())?;
    /// Where an LDtk room is in its world.
    world_position => pair(level.world_position());
    /// The LDtk rooms that adjoin it.
    neighbors => list(level.neighbors(), |room| record!(py, "AdjoiningRoom", &room.name, room.direction.word()))?;
    /// Every object and entity, with a role or without.
    objects => list(level.objects(), |it| object(py, it))?;
    /// What a game spawns: its players, coins, enemies, goals, movers, keys, doors and the rest.
    things => list(level.things(), |it| object(py, it))?;
    /// Where the player starts, or None.
    player => level.player().map(|it| object(py, it)).transpose()?;
    /// What `add_to` puts in a world.
    terrain => list(level.terrain(), |it| {
        let shape = it.outline().map(|outline| outline_to_python(py, outline)).transpose()?;
        record!(py, "Terrain", it.role().name(), it.tiles().cloned().map(TileGrid), shape)
    })?;
    /// What was left out, and what its author should know.
    warnings => list(level.warnings(), |warning| record!(py, "LevelWarning", warning.kind().word(), warning.to_string()))?;
    /// Whether it seems to be seen from above.
    looks_top_down => level.looks_top_down();
});

impl Level {
    fn inner(&self) -> &carom_levels::Level {
        &self.0
    }
}

#[pymethods]
impl Level {
    /// Adds its solids, one-way platforms, ladders and hazards to a world, and returns those bodies.
    ///
    /// Ladders and hazards are sensors, and each body's `role` says what it is. `skip` is roles to leave out.
    /// `layers`, `mask` and `tag` are dicts from a role to that option of its bodies.
    #[pyo3(signature = (world, *, offset = None, one_way_as_solid = None, skip = None, layers = None, mask = None, tag = None, **unknown))]
    #[pyo3(
        text_signature = "($self, world, *, offset=None, one_way_as_solid=None, skip=None, layers=None, mask=None, tag=None)"
    )]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn add_to(
        &self,
        world: Arg,
        offset: Option<Arg>,
        one_way_as_solid: Option<Arg>,
        skip: Option<Arg>,
        layers: Option<Arg>,
        mask: Option<Arg>,
        tag: Option<Arg>,
        unknown: Option<Keywords>,
    ) -> Result<Vec<Py<Body>>> {
        refuse_unknown(unknown, &["offset", "one_way_as_solid", "skip", "layers", "mask", "tag"])?;
        let (world, mut placement) = (queries::world(world)?, Placement::default());
        if let Some(offset) = offset {
            placement = placement.offset(offset.vector("offset")?);
        }
        if let Some(solid) = one_way_as_solid {
            placement = placement.one_way_as_solid(solid.flag("one_way_as_solid")?);
        }
        if let Some(skip) = skip {
            let roles =
                if skip.text("skip").is_ok() { vec![role(skip, "skip")?] } else { skip.each("skip", role)? };
            placement = roles.into_iter().fold(placement, Placement::skip);
        }
        for (name, given) in [("layers", layers), ("mask", mask), ("tag", tag)] {
            for (key, number) in given.map_or(Ok(Vec::new()), |given| given.entries(name))? {
                let (role, number) = (role(&key, name)?, number.value(name)?);
                placement = match name {
                    "layers" => placement.layers(role, number.bits(name)?),
                    "mask" => placement.mask(role, number.bits(name)?),
                    _ => placement.tag(role, number.integer(name, u64::MAX)?),
                };
            }
        }
        let room = World::change(world, |world| self.0.add_to(&mut world.simulation.world, &placement))?;
        let room = room.map_err(|error| match offset {
            Some(_) => Error::Value(format!("the level does not fit at this `offset`: {error}")),
            None => error.into(),
        })?;
        World::objects(world, room.bodies().iter().map(|entry| entry.0))
    }

    /// Its layers, from the bottom up.
    #[getter]
    fn layers(&self) -> Vec<Layer> {
        (0..self.0.layers().len()).map(|index| Layer(Arc::clone(&self.0), index)).collect()
    }

    /// How many cells and objects have a role.
    fn count(&self, role: Arg) -> Result<usize> {
        Ok(self.0.count(self::role(role, "role")?))
    }

    /// The roles of the terrain and the things at a point.
    fn roles_at(&self, point: Arg) -> Result<Vec<&'static str>> {
        Ok(self.0.roles_at(point.vector("point")?).into_iter().map(Role::name).collect())
    }

    /// The role and the shape of each piece of terrain that may be in a rect, for drawing.
    fn terrain_in<'py>(&self, view: Arg<'_, 'py>) -> Result<Vec<(&'static str, Object<'py>)>> {
        let mut found = Vec::new();
        self.0.visit_terrain(rect(view, "view")?, |role, shape| found.push((role.name(), shape)));
        found.into_iter().map(|(role, shape)| Ok((role, to_python(view.py(), shape)?))).collect()
    }

    /// Which part of which texture goes where in a rect, from the bottom up. `Art` draws them with pygame.
    ///
    /// Animations are as they are after `seconds`, and parallax goes by the centre of the rect.
    #[pyo3(signature = (view, seconds = None))]
    fn art_in<'py>(&self, view: Arg<'_, 'py>, seconds: Option<Arg>) -> Result<Vec<Object<'py>>> {
        let mut found = Vec::new();
        self.0.visit_art(rect(view, "view")?, time(seconds)?, |sprite| found.push(sprite));
        list(found, |it| sprite(view.py(), it))
    }

    /// The sprites of the thing at a place in `things`, where that starts.
    #[pyo3(signature = (thing, seconds = None))]
    fn art_of<'py>(&self, thing: Arg<'_, 'py>, seconds: Option<Arg>) -> Result<Vec<Object<'py>>> {
        let index = thing.whole::<u32>("thing")? as usize;
        if index >= self.0.things().len() {
            return Err(Error::Value("`thing` must be a place in `things`".to_owned()).into());
        }
        list(self.0.art_of(index, time(seconds)?), |it| sprite(thing.py(), it))
    }

    /// It cannot change, so it is its own copy.
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: Arg) -> Bound<'py, Self> {
        this
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        let (name, bounds): (_, Quad) = (call!(py, "builtins", "repr", self.0.name()), quad(self.0.bounds()));
        Ok(format!("<Level {name} in {bounds:?}>"))
    }
}

/// One layer of a level.
#[pyclass(frozen, module = "carom")]
pub struct Layer(Arc<carom_levels::Level>, usize);

impl Layer {
    fn inner(&self) -> &carom_levels::Layer {
        &self.0.layers()[self.1]
    }
}

getters!(Layer, |layer, py| {
    /// Its name, which other layers may share.
    name => layer.name();
    /// Its name after those of its groups, as in "Cave/Walls".
    path => layer.path();
    /// Its class, or an empty string.
    class_name => layer.class();
    /// What it holds: "tiles", "int_grid", "auto_tiles", "objects" or "image".
    kind => layer.kind().word();
    /// Whether the editor shows it.
    visible => layer.is_visible();
    /// Its custom properties, and those of its groups.
    properties => properties(py, layer.properties())?;
    /// Its cells that are not empty, row by row.
    cells => list(layer.cells(), |cell| record!(py, "Cell", <(i32, i32)>::from(cell.position), quad(cell.rect), cell.number, cell.role.map(Role::name)))?;
    /// What became of its contents, and why.
    findings => list(layer.findings(), |it| record!(py, "Finding", it.role.map(Role::name), it.count, &it.reason, it.selector.to_string()))?;
});

#[pymethods]
impl Layer {
    /// It cannot change, so it is its own copy.
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: Arg) -> Bound<'py, Self> {
        this
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        Ok(format!("<Layer {}>", call!(py, "builtins", "repr", self.inner().path())))
    }
}
