//! Compound shapes: polylines, and concave polygons by convex decomposition.

use alloc::vec::Vec;

use smallvec::{SmallVec, smallvec};

use super::dvec2::DVec2;
use super::polygon::{doubled_area, edges};
use super::triangulation::triangulate;
use crate::error::check;
use crate::util::sort;
use crate::util::{max, min};
use crate::{Capsule, Circle, Polygon, Rect, Result, Segment, Shape, Vec2};

/// Any number of convex parts that act as one surface, without seams: a concave polygon, a chain
/// of segments, or a group of shapes. Every single shape converts into it.
///
/// ```
/// use carom::{Body, Outline, World};
///
/// let valley = Outline::polygon([[0.0, 0.0], [50.0, 40.0], [100.0, 0.0], [100.0, 60.0], [0.0, 60.0]])?;
/// World::new().add(Body::fixed(valley))?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// Never empty.
    parts: SmallVec<[Shape; 1]>,
}

impl Outline {
    /// A filled polygon, convex or not, in either winding and with any number of corners.
    ///
    /// # Errors
    /// If a point is out of range, or the polygon crosses itself or has no area.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let mut ring = distinct_points(points)?;
        if ring.len() > 1 && ring.first() == ring.last() {
            ring.pop();
        }
        if let Ok(convex) = Polygon::new(&ring) {
            return Ok(convex.into());
        }
        check::that(!crosses_itself(&ring), "points", "a polygon that does not cross itself")?;
        let parts = convex_parts(&ring);
        check::that(!parts.is_empty(), "points", "the corners of a polygon with an area")?;
        // A ring can also cross itself at a corner, which leaves its parts with another area.
        let covered: f64 = parts.iter().map(|part| doubled_area(part.vertices())).sum();
        let matches = (covered - doubled_area(&ring).abs()).abs() <= covered * 1e-6;
        check::that(matches, "points", "a polygon that does not cross itself")?;
        Ok(Self { parts: parts.into_iter().map(Shape::Polygon).collect() })
    }

    /// An open chain of segments.
    ///
    /// # Errors
    /// If a point is out of range, or there are not two different points.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let points = distinct_points(points)?;
        check::that(points.len() >= 2, "points", "at least two different points")?;
        Self::from_parts(points.windows(2).map(|ends| Segment::new(ends[0], ends[1])))
    }

    /// A group of shapes, which may touch or overlap.
    ///
    /// # Errors
    /// If there are none, or one is invalid.
    pub fn from_parts(parts: impl IntoIterator<Item = impl Into<Shape>>) -> Result<Self> {
        let parts = parts.into_iter().map(|part| part.into().validate()).collect::<Result<SmallVec<_>>>()?;
        check::that(!parts.is_empty(), "parts", "at least one shape")?;
        Ok(Self { parts })
    }

    /// The convex parts.
    pub fn parts(&self) -> &[Shape] {
        &self.parts
    }

    /// The smallest box that holds every part.
    pub fn bounds(&self) -> Rect {
        self.parts.iter().map(Shape::bounds).reduce(Rect::union).unwrap_or_default()
    }

    pub(crate) fn validate(mut self) -> Result<Self> {
        for part in &mut self.parts {
            *part = part.validate()?;
        }
        Ok(self)
    }
}

macro_rules! outline_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Outline {
            fn from(shape: $source) -> Self {
                Self { parts: smallvec![shape.into()] }
            }
        }
    )*};
}

outline_from!(Shape, Vec2, Rect, Circle, Capsule, Segment, Polygon);

impl From<&Outline> for Outline {
    fn from(outline: &Outline) -> Self {
        outline.clone()
    }
}

fn distinct_points(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Vec<Vec2>> {
    let checked = points.into_iter().map(|point| check::vector(point.into(), "points"));
    let mut points = checked.collect::<Result<Vec<_>>>()?;
    points.dedup();
    Ok(points)
}

/// Sweeps along x, so that only edges that share some of their span are compared.
fn crosses_itself(ring: &[Vec2]) -> bool {
    let straddles =
        |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
    let mut edges: Vec<_> = edges(ring).collect();
    sort::by_key(&mut edges, |(a, b)| min(a.x, b.x));
    edges.iter().enumerate().any(|(index, &edge)| {
        let right = max(edge.0.x, edge.1.x);
        let mut nearby = edges[index + 1..].iter().take_while(|(c, d)| min(c.x, d.x) <= right);
        nearby.any(|&other| straddles(edge, other) && straddles(other, edge))
    })
}

/// Triangulates, and joins each triangle to a neighbouring part while that stays a `Polygon`.
fn convex_parts(ring: &[Vec2]) -> Vec<Polygon> {
    let triangles = triangulate(ring);
    let polygon = |corners: &[u32]| Polygon::new(corners.iter().map(|&corner| ring[corner as usize])).ok();
    let mut parts: Vec<(Vec<u32>, Polygon)> = Vec::new();
    let turns = |[a, b, c]: [u32; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    // Each edge, with the part that its triangle has gone into.
    let mut edges = Vec::new();
    triangles.iter().for_each(|&triangle| edges.extend(turns(triangle).map(|[a, b, _]| ((a, b), None))));
    sort::by_key(&mut edges, |edge| edge.0);
    let place =
        |edges: &[((u32, u32), Option<usize>)], edge| edges.binary_search_by_key(&edge, |edge| edge.0).ok();
    for triangle in triangles {
        let Some(alone) = polygon(&triangle) else { continue };
        let joined = turns(triangle).iter().find_map(|&[a, b, apex]| {
            let part = edges[place(&edges, (b, a))?].1?;
            let mut corners = parts[part].0.clone();
            corners.insert(corners.iter().position(|&corner| corner == a)?, apex);
            parts[part] = (corners.clone(), polygon(&corners)?);
            Some(part)
        });
        let part = joined.unwrap_or_else(|| {
            parts.push((triangle.to_vec(), alone));
            parts.len() - 1
        });
        for [a, b, _] in turns(triangle) {
            if let Some(edge) = place(&edges, (a, b)) {
                edges[edge].1 = Some(part);
            }
        }
    }
    parts.into_iter().map(|(_, polygon)| polygon).collect()
}
