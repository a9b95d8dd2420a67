//! Shapes. A box is four numbers and a point is two; the rest are classes.

use std::hash::{DefaultHasher, Hash, Hasher};

use carom::{Rect, Shape, Vec2};
use carom_bindings::Error;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{IntoPyObjectExt, intern};

use crate::arguments::{Arg, Argument};
use crate::body::Body;
use crate::errors::{Named, Result, invalid, wrong_type};
use crate::results::{Object, Pair, Quad, pair, quad, saveable, shown};

/// A disc.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Circle(carom::Circle);

#[pymethods]
impl Circle {
    #[new]
    fn new(center: Arg, radius: Arg) -> Result<Self> {
        Ok(Self(carom::Circle::new(center.vector("center")?, radius.number("radius")?).validate()?))
    }

    /// The distance from the centre to the edge.
    #[getter]
    fn radius(&self) -> f32 {
        self.0.radius
    }

    fn __repr__(&self) -> String {
        format!("Circle({}, {:?})", shown(self.0.center), self.0.radius)
    }
}

/// A pill: everything within a radius of the line from `a` to `b`.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Capsule(carom::Capsule);

#[pymethods]
impl Capsule {
    #[new]
    fn new(a: Arg, b: Arg, radius: Arg) -> Result<Self> {
        Ok(Self(carom::Capsule::new(a.vector("a")?, b.vector("b")?, radius.number("radius")?).validate()?))
    }

    /// Half its thickness.
    #[getter]
    fn radius(&self) -> f32 {
        self.0.radius
    }

    fn __repr__(&self) -> String {
        format!("Capsule({}, {}, {:?})", shown(self.0.a), shown(self.0.b), self.0.radius)
    }
}

/// A line from `a` to `b`, which is solid from both sides.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Segment(carom::Segment);

#[pymethods]
impl Segment {
    #[new]
    fn new(a: Arg, b: Arg) -> Result<Self> {
        Ok(Self(carom::Segment::new(a.vector("a")?, b.vector("b")?)))
    }

    fn __repr__(&self) -> String {
        format!("Segment({}, {})", shown(self.0.a), shown(self.0.b))
    }
}

/// A convex polygon with up to 8 corners. For any other, see `Outline.polygon`.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Polygon(carom::Polygon);

#[pymethods]
impl Polygon {
    #[new]
    fn new(points: Arg) -> Result<Self> {
        Ok(Self(carom::Polygon::new(points.each("points", Argument::vector)?)?))
    }

    /// Its corners, in order.
    #[getter]
    fn vertices(&self) -> Vec<Pair> {
        self.0.vertices().iter().copied().map(pair).collect()
    }

    fn __repr__(&self) -> String {
        format!("Polygon({:?})", self.vertices())
    }
}

macro_rules! ends {
    ($($class:ident),*) => {$(
        #[pymethods]
        impl $class {
            /// One end.
            #[getter]
            fn a(&self) -> Pair {
                pair(self.0.a)
            }

            /// The other end.
            #[getter]
            fn b(&self) -> Pair {
                pair(self.0.b)
            }
        }
    )*};
}

macro_rules! convex {
    ($($class:ident),*) => {$(
        #[pymethods]
        impl $class {
            /// The smallest box that holds it: left, top, width and height.
            #[getter]
            fn bounds(&self) -> Quad {
                quad(Shape::from(self.0).bounds())
            }

            /// The middle of its bounds.
            #[getter]
            fn center(&self) -> Pair {
                pair(Shape::from(self.0).center())
            }

            /// A copy that is moved by `offset`.
            fn translated<'py>(&self, offset: Arg<'_, 'py>) -> Result<Object<'py>> {
                let moved = Shape::from(self.0).translated(offset.vector("offset")?);
                to_python(offset.py(), moved.validate().named("offset")?)
            }

            fn __hash__(&self) -> u64 {
                hash_of(Shape::from(self.0).bounds())
            }

            fn __reduce__<'py>(this: &Bound<'py, Self>) -> Result<(Object<'py>, Object<'py>)> {
                Ok((this.get_type().into_any(), arguments_of(this.py(), this.get().0.into())?))
            }
        }
    )*};
}

ends!(Capsule, Segment);
convex!(Circle, Capsule, Segment, Polygon);

/// Any number of shapes that act as one surface, for a fixed body, a mover or a tile.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Outline(pub carom::Outline);

#[pymethods]
impl Outline {
    #[new]
    fn new(parts: Arg) -> Result<Self> {
        Ok(Self(carom::Outline::from_parts(parts.each("parts", shape)?)?))
    }

    /// A filled polygon, convex or not, with any number of corners.
    #[staticmethod]
    fn polygon(points: Arg) -> Result<Self> {
        Ok(Self(carom::Outline::polygon(points.each("points", Argument::vector)?)?))
    }

    /// An open chain of segments.
    #[staticmethod]
    fn polyline(points: Arg) -> Result<Self> {
        Ok(Self(carom::Outline::polyline(points.each("points", Argument::vector)?)?))
    }

    /// Its convex parts.
    #[getter]
    fn parts<'py>(&self, py: Python<'py>) -> Result<Vec<Object<'py>>> {
        self.0.parts().iter().map(|&part| to_python(py, part)).collect()
    }

    /// The smallest box that holds it: left, top, width and height.
    #[getter]
    fn bounds(&self) -> Quad {
        quad(self.0.bounds())
    }

    fn __hash__(&self) -> u64 {
        hash_of(self.0.bounds())
    }

    fn __repr__(&self) -> String {
        format!("<Outline of {} parts in {:?}>", self.0.parts().len(), self.bounds())
    }
}

saveable!(Outline);

fn hash_of(Rect { min, max }: Rect) -> u64 {
    let mut hasher = DefaultHasher::new();
    // Adding zero makes the two zeros, which are equal, hash alike.
    [min.x, min.y, max.x, max.y].map(|number| (number + 0.0).to_bits()).hash(&mut hasher);
    hasher.finish()
}

/// What builds the shape: the arguments of its class, or the tuple that it is.
fn arguments_of(py: Python<'_>, shape: Shape) -> Result<Object<'_>> {
    Ok(match shape {
        Shape::Point(point) => pair(point).into_bound_py_any(py),
        Shape::Circle(circle) => (pair(circle.center), circle.radius).into_bound_py_any(py),
        Shape::Capsule(capsule) => (pair(capsule.a), pair(capsule.b), capsule.radius).into_bound_py_any(py),
        Shape::Segment(segment) => (pair(segment.a), pair(segment.b)).into_bound_py_any(py),
        Shape::Polygon(polygon) => (Polygon(polygon).vertices(),).into_bound_py_any(py),
        _ => quad(shape.bounds()).into_bound_py_any(py),
    }?)
}

pub fn to_python(py: Python<'_>, shape: Shape) -> Result<Object<'_>> {
    Ok(match shape {
        Shape::Circle(circle) => Circle(circle).into_bound_py_any(py)?,
        Shape::Capsule(capsule) => Capsule(capsule).into_bound_py_any(py)?,
        Shape::Segment(segment) => Segment(segment).into_bound_py_any(py)?,
        Shape::Polygon(polygon) => Polygon(polygon).into_bound_py_any(py)?,
        _ => arguments_of(py, shape)?,
    })
}

/// An outline of one part is given as that shape, which more calls take.
pub fn outline_to_python<'py>(py: Python<'py>, outline: &carom::Outline) -> Result<Object<'py>> {
    if let &[part] = outline.parts() {
        to_python(py, part)
    } else {
        Ok(Outline(outline.clone()).into_bound_py_any(py)?)
    }
}

/// Four numbers or two pairs, as `pygame.Rect` takes them.
pub fn rect(any: Arg, name: &str) -> Result<Rect> {
    const EXPECTED: &str = "a rect: left, top, width and height";
    let [corner, size]: [Vec2; 2] = if any.sequence_len() == Some(2) {
        any.array(name, EXPECTED, Argument::vector)?
    } else {
        let [left, top, width, height] = any.array(name, EXPECTED, Argument::number)?;
        [[left, top].into(), [width, height].into()]
    };
    let rect = Rect::from_corner(corner, size).validate();
    rect.map_err(|error| Error::Value(format!("`{name}` is not a usable rect: {error}")).into())
}

const SHAPE: &str =
    "a rect (left, top, width, height), a point or a shape such as carom.Circle(center, radius)";

/// A shape, or the several arguments of a rect, as one value.
pub fn gathered<'py>(first: Arg<'_, 'py>, rest: &Bound<'py, PyTuple>) -> Result<Object<'py>> {
    let starts_a_rect = || first.sequence_len() == Some(2) || first.extract::<f64>().is_ok();
    match rest.len() {
        0 => Ok(first.clone()),
        _ if starts_a_rect() => {
            let all: Vec<_> = std::iter::once(first.clone()).chain(rest).collect();
            Ok(PyTuple::new(first.py(), all)?.into_any())
        }
        _ => Err(Error::Type("options after `shape` are given by name, as in mask=1".into()).into()),
    }
}

/// Whatever has a shape: a rect, a point, one of the classes, a body, or a sprite with a `rect`.
pub fn outline(any: Arg, name: &str) -> Result<carom::Outline> {
    let shape: Shape = match any.sequence_len() {
        Some(2) if any.get_item(0).is_ok_and(|first| first.sequence_len().is_none()) => {
            any.vector(name)?.into()
        }
        Some(2) if any.get_item(1).is_ok_and(|second| second.sequence_len().is_none()) => {
            return Err(Error::Type(format!("`{name}` must be {SHAPE}, not a point and one value")).into());
        }
        Some(2 | 4) => rect(any, name)?.into(),
        Some(_) => return Err(wrong_type(name, SHAPE, any)),
        None => {
            if let Ok(circle) = any.cast::<Circle>() {
                circle.get().0.into()
            } else if let Ok(capsule) = any.cast::<Capsule>() {
                capsule.get().0.into()
            } else if let Ok(segment) = any.cast::<Segment>() {
                segment.get().0.into()
            } else if let Ok(polygon) = any.cast::<Polygon>() {
                polygon.get().0.into()
            } else if let Ok(outline) = any.cast::<Outline>() {
                return Ok(outline.get().0.clone());
            } else if let Ok(body) = any.cast::<Body>() {
                return body
                    .get()
                    .outline(any.py())?
                    .ok_or_else(|| invalid(name, "a body with a shape, not tiles"));
            } else if let Ok(found) = any.getattr(intern!(any.py(), "rect")) {
                rect(&found, name)?.into()
            } else {
                return Err(wrong_type(name, SHAPE, any));
            }
        }
    };
    Ok(shape.into())
}

pub fn shape(any: Arg, name: &str) -> Result<Shape> {
    if let &[shape] = outline(any, name)?.parts() {
        Ok(shape)
    } else {
        Err(invalid(name, "one convex shape"))
    }
}
