//! Convex polygons.

use arrayvec::ArrayVec;

use super::dvec2::DVec2;
use crate::error::check;
use crate::{Rect, Result, Vec2};

pub(crate) const MAX_CORNERS: usize = 8;

/// A convex polygon with three to eight corners. For any other, see [`Outline`](crate::Outline).
///
/// ```
/// let ramp = carom::Polygon::new([[0.0, 32.0], [64.0, 32.0], [64.0, 0.0]])?;
/// assert!(carom::contains(ramp, [60.0, 30.0]));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Polygon {
    corners: [Vec2; MAX_CORNERS],
    len: u8,
    /// A bit for each edge that is along neither axis, by the corner at which it ends.
    pub(super) slanted: u8,
    /// A bit for each side of its bounds on which it has an edge: −y, +x, +y and −x.
    pub(super) flat_sides: u8,
    /// Nearly every test starts with these.
    bounds: Rect,
}

impl Polygon {
    /// From its corners, in either winding. Repeated points, and points in the middle of an edge,
    /// are dropped.
    ///
    /// # Errors
    /// If a point is out of range, or the polygon has no area, is not convex or has more than
    /// eight corners.
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        const FEW: &str = "at most 8 corners (an Outline takes more)";
        let mut ring = ArrayVec::<Vec2, { 2 * MAX_CORNERS }>::new();
        for point in points {
            let point = check::vector(point.into(), "points")?;
            if ring.last() != Some(&point) {
                check::that(ring.try_push(point).is_ok(), "points", FEW)?;
            }
        }
        if ring.len() > 1 && ring.first() == ring.last() {
            ring.pop();
        }
        let area = doubled_area(&ring);
        check::that(area != 0.0, "points", "the corners of a polygon with an area")?;
        if area < 0.0 {
            ring.reverse();
        }
        check::that(is_convex(&ring), "points", "convex (an Outline takes a concave polygon)")?;

        let mut polygon = Self {
            corners: [Vec2::ZERO; MAX_CORNERS],
            len: 0,
            slanted: 0,
            flat_sides: 0,
            bounds: Rect { min: Vec2::ZERO, max: Vec2::ZERO },
        };
        for corner in (0..ring.len()).filter(|&corner| turn(&ring, corner) > 0.0) {
            check::that(usize::from(polygon.len) < MAX_CORNERS, "points", FEW)?;
            polygon.corners[usize::from(polygon.len)] = ring[corner];
            polygon.len += 1;
        }
        check::that(polygon.len >= 3, "points", "the corners of a polygon with an area")?;
        Ok(polygon.map_points(|corner| corner))
    }

    /// The corners, turning from +x toward +y: clockwise when y points down.
    #[inline]
    pub fn vertices(&self) -> &[Vec2] {
        &self.corners[..usize::from(self.len)]
    }

    /// Checks that the polygon is still in range and convex, as it may not be after a long
    /// [translation](crate::Shape::translated) has rounded its corners.
    pub fn validate(self) -> Result<Self> {
        Self::new(self.vertices())
    }

    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline(always)]
    pub(super) fn edge_to(&self, end: usize) -> DVec2 {
        let start = core::hint::select_unpredictable(end == 0, usize::from(self.len), end) - 1;
        self.corners[end % MAX_CORNERS].precise() - self.corners[start % MAX_CORNERS].precise()
    }

    pub(super) fn map_points(mut self, translate: impl Fn(Vec2) -> Vec2) -> Self {
        for corner in &mut self.corners[..usize::from(self.len)] {
            *corner = translate(*corner);
        }
        let first = Rect { min: self.corners[0], max: self.corners[0] };
        self.bounds = self
            .vertices()
            .iter()
            .fold(first, |bounds, &corner| bounds.union(Rect { min: corner, max: corner }));
        (self.slanted, self.flat_sides) = (0, 0);
        for end in 0..usize::from(self.len) {
            match self.edge_to(end) {
                DVec2 { x, y: 0.0 } => self.flat_sides |= if x > 0.0 { 1 } else { 4 },
                DVec2 { x: 0.0, y } => self.flat_sides |= if y > 0.0 { 2 } else { 8 },
                _ => self.slanted |= 1 << end,
            }
        }
        self
    }
}

impl core::fmt::Debug for Polygon {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Polygon").field(&self.vertices()).finish()
    }
}

/// Each edge of a closed ring, as its two ends.
pub(super) fn edges(ring: &[Vec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..ring.len()).map(|index| (ring[index].precise(), ring[(index + 1) % ring.len()].precise()))
}

/// Positive if the ring turns from +x toward +y.
pub(super) fn doubled_area(ring: &[Vec2]) -> f64 {
    let origin = ring.first().copied().unwrap_or_default().precise();
    edges(ring).map(|(a, b)| (a - origin).cross(b - origin)).sum()
}

/// Positive if the ring turns from +x toward +y at this corner.
pub(super) fn turn(ring: &[Vec2], corner: usize) -> f64 {
    let [before, at, after] = [ring.len() - 1, 0, 1].map(|step| ring[(corner + step) % ring.len()].precise());
    (at - before).cross(after - at)
}

/// Every point against every edge, since turns alone would pass a five-pointed star.
fn is_convex(ring: &[Vec2]) -> bool {
    let goes_round_once = || ring.iter().enumerate().all(|(index, point)| !ring[..index].contains(point));
    edges(ring).all(|(a, b)| ring.iter().all(|point| (b - a).cross(point.precise() - a) >= 0.0))
        && goes_round_once()
}
