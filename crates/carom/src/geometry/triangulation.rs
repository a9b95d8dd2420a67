//! Triangulation of a polygon by ear clipping. The `earcut` crate would bring in `std`.

use alloc::vec::Vec;

use super::dvec2::DVec2;
use super::polygon::doubled_area;
use crate::Vec2;
use crate::util::sort;

/// What is left of the polygon, as a linked list of corners that turns from +x toward +y.
struct Ring<'p> {
    points: &'p [Vec2],
    /// The corners before and after each one, or `None` once it has been cut off.
    links: Vec<Option<[usize; 2]>>,
    /// In order of x, the corners that were not convex. Only those can lie in an ear.
    reflex: Vec<usize>,
}

/// The corners of each triangle. If the polygon crosses itself, they do not cover it.
pub(super) fn triangulate(points: &[Vec2]) -> Vec<[u32; 3]> {
    clip_ears(points, false).or_else(|| clip_ears(points, true)).unwrap_or_default()
}

/// `None` if it runs out of ears. Being `careful` is slower, and copes with a polygon that runs along itself.
fn clip_ears(points: &[Vec2], careful: bool) -> Option<Vec<[u32; 3]>> {
    let (len, mut triangles) = (points.len(), Vec::new());
    let last = len.checked_sub(1)?;
    let (ahead, mut corner) = if doubled_area(points) > 0.0 { (1, last) } else { (last, 0) };
    let links = (0..len).map(|corner| Some([(corner + len - ahead) % len, (corner + ahead) % len]));
    let mut ring = Ring { points, links: links.collect(), reflex: Vec::new() };
    ring.list_reflex();
    if careful {
        corner = ring.cut_flat_corners(corner).unwrap_or(corner);
    }
    let mut last_cut = corner;
    while let Some([before, after]) = ring.links[corner].filter(|[before, after]| before != after) {
        let triangle = [before, corner, after];
        let is_empty = if careful { Ring::has_no_edge_in } else { Ring::has_no_corner_in };
        if !ring.is_reflex(corner) && is_empty(&ring, triangle) {
            triangles.push(triangle.map(|corner| corner as u32));
            ring.cut(corner);
            (corner, last_cut) = (after, after);
        } else if after != last_cut {
            corner = after;
        } else {
            corner = ring.cut_flat_corners(after)?;
            last_cut = corner;
        }
    }
    Some(triangles)
}

impl Ring<'_> {
    fn at(&self, corner: usize) -> DVec2 {
        self.points[corner].precise()
    }

    /// Positive at a convex corner. `None` once it has been cut off.
    fn turn(&self, corner: usize) -> Option<f64> {
        let [before, after] = self.links[corner]?;
        Some((self.at(corner) - self.at(before)).cross(self.at(after) - self.at(corner)))
    }

    fn is_reflex(&self, corner: usize) -> bool {
        self.turn(corner).is_some_and(|turn| turn <= 0.0)
    }

    fn list_reflex(&mut self) {
        self.reflex = (0..self.points.len()).filter(|&corner| self.is_reflex(corner)).collect();
        sort::by_key(&mut self.reflex, |&corner| self.points[corner].x);
    }

    fn has_no_corner_in(&self, triangle: [usize; 3]) -> bool {
        let [a, b, c] = triangle.map(|corner| self.at(corner));
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        // A polygon that touches itself has two corners at one point, and one may be at `a`.
        let holds = |point: DVec2| {
            (low.y..=high.y).contains(&point.y)
                && point != a
                && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (from - point).cross(to - point) >= 0.0)
        };
        let first = self.reflex.partition_point(|&corner| self.at(corner).x < low.x);
        let mut near = self.reflex[first..].iter().take_while(|&&corner| self.at(corner).x <= high.x);
        !near.any(|&corner| holds(self.at(corner)) && self.is_reflex(corner) && !triangle.contains(&corner))
    }

    fn has_no_edge_in(&self, triangle: [usize; 3]) -> bool {
        let [a, b, c] = triangle.map(|corner| self.at(corner));
        let is_beside = |from: DVec2, to: DVec2, points: &[DVec2]| {
            points.iter().all(|&point| (to - from).cross(point - from) <= 0.0)
        };
        let mut edges = (0..).zip(&self.links).filter_map(|(corner, links)| Some([corner, (*links)?[1]]));
        edges.all(|ends| {
            let [p, q] = ends.map(|corner| self.at(corner));
            [(a, b), (b, c), (c, a)].iter().any(|&(from, to)| is_beside(from, to, &[p, q]))
                || is_beside(p, q, &[a, b, c])
                || is_beside(q, p, &[a, b, c])
        })
    }

    fn cut(&mut self, corner: usize) {
        if let Some([before, after]) = self.links[corner].take() {
            self.links[before] = self.links[before].map(|[earlier, _]| [earlier, after]);
            self.links[after] = self.links[after].map(|[_, later]| [before, later]);
        }
    }

    /// Corners with no turn can block every ear. If there were any, returns a corner that is left.
    fn cut_flat_corners(&mut self, mut corner: usize) -> Option<usize> {
        let (mut end, mut any) = (corner, false);
        loop {
            let [before, after] = self.links[corner]?;
            if after != corner && self.turn(corner) == Some(0.0) {
                self.cut(corner);
                (corner, end, any) = (before, before, true);
            } else if after == end {
                self.list_reflex();
                return any.then_some(end);
            } else {
                corner = after;
            }
        }
    }
}
