//! Results as Python values: tuples, hits, and the records of `carom._records`.

use carom::{Rect, Side, Surface, Touching, Vec2};
use carom_bindings::{Value, Word};
use pyo3::prelude::*;
use pyo3::types::PyString;
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit, intern};

use crate::body::Body;
use crate::errors::Result;
use crate::world::World;

pub type Pair = (f32, f32);
pub type Quad = (f32, f32, f32, f32);
pub type Object<'py> = Bound<'py, PyAny>;

/// Calls a class or function of one of the package's Python modules, which is looked up once.
macro_rules! call {
    ($py:expr, $module:literal, $name:literal $(, $argument:expr)* $(,)?) => {{
        static FOUND: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        let arguments = [$(pyo3::IntoPyObjectExt::into_bound_py_any($argument, $py)?),*];
        FOUND.import($py, $module, $name)?.call1(pyo3::types::PyTuple::new($py, arguments)?)?
    }};
}
pub(crate) use call;

macro_rules! record {
    ($py:expr, $name:literal $(, $field:expr)* $(,)?) => {
        Ok($crate::results::call!($py, "carom._records", $name $(, $field)*))
    };
}
pub(crate) use record;

#[inline]
pub fn pair(vector: Vec2) -> Pair {
    vector.into()
}

/// Left, top, width and height.
#[inline]
pub fn quad(rect: Rect) -> Quad {
    (rect.min.x, rect.min.y, rect.width(), rect.height())
}

pub fn cell(cell: Option<[i32; 2]>) -> Option<(i32, i32)> {
    cell.map(Into::into)
}

#[inline]
pub fn side_name(py: Python<'_>, side: Side) -> &Bound<'_, PyString> {
    match side {
        Side::Top => intern!(py, "top"),
        Side::Bottom => intern!(py, "bottom"),
        Side::Left => intern!(py, "left"),
        Side::Right => intern!(py, "right"),
    }
}

/// A number as it would be typed: the shortest text that gives the same `f32`.
pub fn shown(Vec2 { x, y }: Vec2) -> String {
    format!("({x:?}, {y:?})")
}

pub fn value<'py>(py: Python<'py>, value: Value) -> Result<Object<'py>> {
    Ok(match value {
        Value::Nothing => Ok(py.None().into_bound(py)),
        Value::Flag(flag) => flag.into_bound_py_any(py),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Vector(vector) => pair(vector).into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
    }?)
}

pub fn touching<'py>(world: &Bound<'py, World>, touching: Touching) -> Result<Object<'py>> {
    let py = world.py();
    let surface = |surface: Option<Surface>| {
        let convert = |Surface {
                           body, cell: place, normal, friction, velocity, conveyor, one_way, ..
                       }|
         -> Result<Object<'py>> {
            record!(
                py,
                "Surface",
                World::body(world, body)?,
                cell(place),
                pair(normal),
                friction,
                pair(velocity),
                pair(conveyor),
                one_way
            )
        };
        surface.map(convert).transpose()
    };
    let Touching { floor, ceiling, left, right, .. } = touching;
    record!(py, "Touching", surface(floor)?, surface(ceiling)?, surface(left)?, surface(right)?)
}

pub fn hits(world: &Bound<World>, hits: &[carom::Hit]) -> Result<Vec<Hit>> {
    hits.iter().map(|&hit| Hit::new(world, hit)).collect()
}

/// Where a move, a sweep or a ray met a body.
#[pyclass(frozen, module = "carom")]
pub struct Hit {
    /// The body that was hit.
    #[pyo3(get)]
    other: Py<Body>,
    hit: Place,
}

/// The rest of a `carom::Hit`, which could not be built again from a pickle.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    side: Side,
    normal: Vec2,
    point: Vec2,
    position: Vec2,
    fraction: f32,
    cell: Option<[i32; 2]>,
    blocked: bool,
}

type PickledPlace = (String, [Pair; 3], f32, Option<[i32; 2]>, bool);

#[pyfunction]
pub fn _make_hit(other: Py<Body>, place: PickledPlace) -> Result<Hit> {
    let (side, vectors, fraction, cell, blocked) = place;
    let (side, [normal, point, position]) = (Side::parse("side", &side)?, vectors.map(Vec2::from));
    Ok(Hit { other, hit: Place { side, normal, point, position, fraction, cell, blocked } })
}

impl Hit {
    #[inline]
    pub fn new(world: &Bound<World>, hit: carom::Hit) -> Result<Self> {
        let carom::Hit { body, side, normal, point, position, fraction, cell, blocked, .. } = hit;
        let hit = Place { side, normal, point, position, fraction, cell, blocked };
        Ok(Self { other: World::body(world, body)?, hit })
    }
}

#[pymethods]
impl Hit {
    /// The moving body's own side that made contact: "top", "bottom", "left" or "right".
    #[getter]
    fn side<'py>(&self, py: Python<'py>) -> &Bound<'py, PyString> {
        side_name(py, self.hit.side)
    }

    /// The unit vector that points out of the surface that was hit.
    #[getter]
    fn normal(&self) -> Pair {
        pair(self.hit.normal)
    }

    /// The middle of the contact.
    #[getter]
    fn point(&self) -> Pair {
        pair(self.hit.point)
    }

    /// Where the moving body's centre was.
    #[getter]
    fn position(&self) -> Pair {
        pair(self.hit.position)
    }

    /// The share of the move or ray that had been used, from 0 to 1.
    #[getter]
    fn fraction(&self) -> f32 {
        self.hit.fraction
    }

    /// The column and row, if a tile was hit.
    #[getter]
    fn cell(&self) -> Option<(i32, i32)> {
        cell(self.hit.cell)
    }

    /// False if the move crossed the body and went on.
    #[getter]
    fn blocked(&self) -> bool {
        self.hit.blocked
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, (Py<Body>, PickledPlace))> {
        let Place { side, normal, point, position, fraction, cell, blocked } = self.hit;
        let place = (side.word().into(), [normal, point, position].map(pair), fraction, cell, blocked);
        Ok((py.import("carom._carom")?.getattr("_make_hit")?, (self.other.clone_ref(py), place)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.other.is(&other.other) && self.hit == other.hit
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        let (verb, other) =
            (if self.hit.blocked { "blocked by" } else { "crossed" }, self.other.bind(py).repr()?);
        Ok(format!("<Hit on its {} at {}, {verb} {other}>", self.hit.side.word(), shown(self.hit.point)))
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        visit.call(&self.other)
    }
}

/// Gives a class that wraps one Rust value `save`, `load`, pickling and copying, through its serde form.
/// A check after `=>` is for a value that Rust would only refuse once it was used.
macro_rules! saveable {
    ($($class:ident $(=> $check:expr)?),*) => {$(
        #[pymethods]
        impl $class {
            /// Its state as JSON, which Rust and Lua open too.
            fn save(&self) -> Result<String> {
                Ok(carom_bindings::to_json(&self.0)?)
            }

            /// Opens what `save` gave.
            #[staticmethod]
            fn load(save: Arg) -> Result<Self> {
                let value = carom_bindings::from_json(&$crate::snapshot::bytes_of(save, "save")?)?;
                $($check(&value).map_err(|error| carom_bindings::Error::Value(format!("`save` cannot be read: {error}")))?;)?
                Ok(Self(value))
            }

            fn __reduce__<'py>(this: &Bound<'py, Self>) -> Result<(Bound<'py, PyAny>, (String,))> {
                let save = this.borrow().save()?;
                Ok((this.get_type().getattr("load")?, (save,)))
            }
        }
    )*};
}
pub(crate) use saveable;

/// Gives a saveable class, whose fields Rust keeps to itself, a repr that is made from its save.
macro_rules! shown_as_saved {
    ($($class:ident),*) => {$(
        #[pymethods]
        impl $class {
            fn __repr__<'py>(this: &Bound<'py, Self>) -> Result<Bound<'py, PyAny>> {
                Ok($crate::results::call!(this.py(), "carom._reprs", "as_saved", this))
            }
        }
    )*};
}
pub(crate) use shown_as_saved;
