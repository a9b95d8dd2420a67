//! Geometry and reflection that need no world.

use carom::{Side, Up};
use carom_bindings::{Error, Word};
use pyo3::prelude::*;

use crate::arguments::{Arg, Argument};
use crate::errors::{Result, invalid};
use crate::results::{Object, Pair, pair, record};
use crate::shapes;

type Triple = (f32, f32, f32);

fn two(a: Arg, b: Arg) -> Result<(carom::Shape, carom::Shape)> {
    Ok((shapes::shape(a, "a")?, shapes::shape(b, "b")?))
}

fn impact(py: Python<'_>, impact: Option<carom::Impact>) -> Result<Option<Object<'_>>> {
    impact
        .map(|hit| record!(py, "Impact", hit.fraction, pair(hit.point), pair(hit.normal), hit.side().word()))
        .transpose()
}

fn share(restitution: Option<Arg>) -> Result<f32> {
    let share = restitution.map_or(Ok(1.0), |share| share.number("restitution"))?;
    if (0.0..=1.0).contains(&share) { Ok(share) } else { Err(invalid("restitution", "from 0 to 1")) }
}

/// Whether one shape reaches inside the other. Sharing an edge is not enough.
#[pyfunction]
pub fn overlaps(a: Arg, b: Arg) -> Result<bool> {
    two(a, b).map(|(a, b)| carom::overlaps(a, b))
}

/// Whether two shapes overlap or share an edge.
#[pyfunction]
pub fn touches(a: Arg, b: Arg) -> Result<bool> {
    two(a, b).map(|(a, b)| carom::touches(a, b))
}

/// The gap between two shapes.
#[pyfunction]
pub fn distance(a: Arg, b: Arg) -> Result<f32> {
    two(a, b).map(|(a, b)| carom::distance(a, b))
}

/// How `a` overlaps `b`, with the side and the shortest way out, or None.
#[pyfunction]
pub fn contact<'py>(a: Arg<'_, 'py>, b: Arg) -> Result<Option<Object<'py>>> {
    let found = two(a, b).map(|(a, b)| carom::contact(a, b))?;
    found
        .map(|found| {
            record!(
                a.py(),
                "Contact",
                pair(found.normal),
                found.depth,
                pair(found.point),
                found.side().word()
            )
        })
        .transpose()
}

/// Whether a point is in a shape or on its edge.
#[pyfunction]
pub fn contains(shape: Arg, point: Arg) -> Result<bool> {
    Ok(carom::contains(shapes::shape(shape, "shape")?, point.vector("point")?))
}

/// The point of a shape that is nearest to `point`.
#[pyfunction]
pub fn closest_point(shape: Arg, point: Arg) -> Result<Pair> {
    Ok(pair(carom::closest_point(shapes::shape(shape, "shape")?, point.vector("point")?)))
}

/// Where the ray from `start` to `end` enters a shape, or None.
#[pyfunction]
pub fn raycast<'py>(start: Arg<'_, 'py>, end: Arg, shape: Arg) -> Result<Option<Object<'py>>> {
    impact(
        start.py(),
        carom::raycast(start.vector("start")?, end.vector("end")?, shapes::shape(shape, "shape")?),
    )
}

/// Where a shape that is moved by `delta` first meets another, or None.
#[pyfunction]
pub fn sweep<'py>(shape: Arg<'_, 'py>, delta: Arg, other: Arg) -> Result<Option<Object<'py>>> {
    impact(
        shape.py(),
        carom::sweep(shapes::shape(shape, "shape")?, delta.vector("delta")?, shapes::shape(other, "other")?),
    )
}

/// The side of a body that a contact with this normal is on.
#[pyfunction]
#[pyo3(signature = (normal, up = None))]
pub fn side_from_normal(normal: Arg, up: Option<Arg>) -> Result<&'static str> {
    Ok(Side::from_normal(normal.free_vector("normal")?, up.map_or(Ok(Up::default()), |up| up.word("up"))?)
        .word())
}

/// The side across from this one: where the other body was hit.
#[pyfunction]
pub fn opposite_side(side: Arg) -> Result<&'static str> {
    Ok(side.word::<Side>("side")?.opposite().word())
}

/// A vector mirrored in a surface with this normal.
#[pyfunction]
pub fn reflect(vector: Arg, normal: Arg) -> Result<Pair> {
    Ok(pair(vector.free_vector("vector")?.reflect(normal.free_vector("normal")?)))
}

/// `reflect` in three dimensions.
#[pyfunction]
pub fn reflect_3d(vector: Arg, normal: Arg) -> Result<Triple> {
    Ok(carom::reflect_3d(vector.vector_3d("vector")?, normal.vector_3d("normal")?).into())
}

/// A heading mirrored in a wall, both in radians.
#[pyfunction]
pub fn reflect_angle(angle: Arg, wall_angle: Arg) -> Result<f32> {
    Ok(carom::reflect_angle(angle.number("angle")?, wall_angle.number("wall_angle")?))
}

/// The velocity after a bounce, which by default loses nothing. One that is already leaving is unchanged.
#[pyfunction]
#[pyo3(signature = (velocity, normal, restitution = None))]
pub fn bounce(velocity: Arg, normal: Arg, restitution: Option<Arg>) -> Result<Pair> {
    Ok(pair(carom::bounce(
        velocity.free_vector("velocity")?,
        normal.free_vector("normal")?,
        share(restitution)?,
    )))
}

/// `bounce` in three dimensions.
#[pyfunction]
#[pyo3(signature = (velocity, normal, restitution = None))]
pub fn bounce_3d(velocity: Arg, normal: Arg, restitution: Option<Arg>) -> Result<Triple> {
    Ok(carom::bounce_3d(velocity.vector_3d("velocity")?, normal.vector_3d("normal")?, share(restitution)?)
        .into())
}

/// How a velocity stands to a surface: "approaching", "parallel" or "leaving".
#[pyfunction]
pub fn approach(velocity: Arg, normal: Arg) -> Result<&'static str> {
    Ok(carom::approach(velocity.free_vector("velocity")?, normal.free_vector("normal")?).word())
}

/// `approach` in three dimensions.
#[pyfunction]
pub fn approach_3d(velocity: Arg, normal: Arg) -> Result<&'static str> {
    Ok(carom::approach_3d(velocity.vector_3d("velocity")?, normal.vector_3d("normal")?).word())
}

/// A box in three dimensions, from its least corner and its size.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Box3(carom::Box3);

impl Box3 {
    fn checked(found: carom::Box3, arguments: &str) -> Result<Self> {
        let unusable = |error| Error::Value(format!("{arguments} do not make a usable box: {error}"));
        Ok(Self(found.validate().map_err(unusable)?))
    }

    fn other(any: Arg) -> Result<carom::Box3> {
        Ok(any.cast::<Self>().map_err(|_| crate::errors::wrong_type("other", "a Box3", any))?.get().0)
    }
}

#[pymethods]
impl Box3 {
    #[new]
    fn new(corner: Arg, size: Arg) -> Result<Self> {
        Ok(Self(carom::Box3::from_corner(corner.vector_3d("corner")?, size.vector_3d("size")?).validate()?))
    }

    /// From its centre and its size.
    #[staticmethod]
    fn from_center(center: Arg, size: Arg) -> Result<Self> {
        let found = carom::Box3::from_center(center.vector_3d("center")?, size.vector_3d("size")?);
        Self::checked(found, "`center` and `size`")
    }

    /// From its least and its greatest corner.
    #[staticmethod]
    fn from_corners(min: Arg, max: Arg) -> Result<Self> {
        Self::checked(
            carom::Box3 { min: min.vector_3d("min")?, max: max.vector_3d("max")? },
            "`min` and `max`",
        )
    }

    /// Its least corner.
    #[getter]
    fn min(&self) -> Triple {
        self.0.min.into()
    }

    /// Its greatest corner.
    #[getter]
    fn max(&self) -> Triple {
        self.0.max.into()
    }

    /// Whether a point is in it or on its surface.
    fn contains(&self, point: Arg) -> Result<bool> {
        Ok(self.0.contains(point.vector_3d("point")?))
    }

    /// Whether it reaches inside another.
    fn overlaps(&self, other: Arg) -> Result<bool> {
        Ok(self.0.overlaps(Self::other(other)?))
    }

    /// Whether it overlaps another or shares a face with it.
    fn touches(&self, other: Arg) -> Result<bool> {
        Ok(self.0.touches(Self::other(other)?))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Result<(Object<'py>, (Triple, Triple))> {
        Ok((this.get_type().getattr("from_corners")?, (this.get().min(), this.get().max())))
    }

    fn __repr__(&self) -> String {
        format!("Box3.from_corners({:?}, {:?})", self.min(), self.max())
    }
}
