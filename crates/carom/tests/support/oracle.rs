//! Geometry by brute force in `f64`. It reads the library's shapes and calls none of its code.
//!
//! Everything follows from one fact: the signed distance between two convex shapes is the widest
//! gap between their shadows on any line. That distance is convex along a straight move, so sweeps
//! and rays are searches over time and need no intersection formula.

use carom::{Shape, Vec2};

pub type Pair = [f64; 2];

pub fn pair(vector: Vec2) -> Pair {
    [vector.x.into(), vector.y.into()]
}

pub fn minus(a: Pair, b: Pair) -> Pair {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn times(a: Pair, factor: f64) -> Pair {
    [a[0] * factor, a[1] * factor]
}

pub fn dot(a: Pair, b: Pair) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn length(a: Pair) -> f64 {
    dot(a, a).sqrt()
}

/// Everything within `radius` of the convex hull of some corners.
#[derive(Clone, Copy)]
pub struct Figure {
    corners: [Pair; 8],
    count: usize,
    radius: f64,
    pub low: Pair,
    pub high: Pair,
}

impl Figure {
    pub fn new(ring: &[Pair], radius: f64) -> Self {
        let mut corners = [[0.0; 2]; 8];
        corners[..ring.len()].copy_from_slice(ring);
        let along = |axis: usize| ring.iter().map(move |corner| corner[axis]);
        let low = [0, 1].map(|axis| along(axis).fold(f64::INFINITY, f64::min) - radius);
        let high = [0, 1].map(|axis| along(axis).fold(f64::NEG_INFINITY, f64::max) + radius);
        Self { corners, count: ring.len(), radius, low, high }
    }

    pub fn between(low: Pair, high: Pair) -> Self {
        Self::new(&[low, [high[0], low[1]], high, [low[0], high[1]]], 0.0)
    }

    pub fn of(shape: impl Into<Shape>) -> Self {
        match shape.into() {
            Shape::Point(point) => Self::new(&[pair(point)], 0.0),
            Shape::Rect(rect) => Self::between(pair(rect.min), pair(rect.max)),
            Shape::Circle(circle) => Self::new(&[pair(circle.center)], circle.radius.into()),
            Shape::Capsule(pill) => Self::new(&[pair(pill.a), pair(pill.b)], pill.radius.into()),
            Shape::Segment(line) => Self::new(&[pair(line.a), pair(line.b)], 0.0),
            Shape::Polygon(polygon) => {
                Self::new(&polygon.vertices().iter().copied().map(pair).collect::<Vec<_>>(), 0.0)
            }
            other => panic!("the oracle does not know {other:?}"),
        }
    }

    pub fn corners(&self) -> &[Pair] {
        &self.corners[..self.count]
    }

    pub fn moved(&self, by: Pair) -> Self {
        let shift = |point: Pair| [point[0] + by[0], point[1] + by[1]];
        Self { corners: self.corners.map(shift), low: shift(self.low), high: shift(self.high), ..*self }
    }

    /// The figure, or its bounds if it is rounded.
    pub fn squared_off(self) -> Self {
        if self.radius > 0.0 { Self::between(self.low, self.high) } else { self }
    }

    pub fn middle(&self) -> Pair {
        [0, 1].map(|axis| (self.low[axis] + self.high[axis]) / 2.0)
    }

    /// A point that is well inside, as the middle of the bounds may not be.
    pub fn centroid(&self) -> Pair {
        [0, 1].map(|axis| self.corners().iter().map(|corner| corner[axis]).sum::<f64>() / self.count as f64)
    }

    /// The largest coordinate, without its sign.
    pub fn extent(&self) -> f64 {
        self.low.iter().chain(&self.high).fold(0.0, |most, value| value.abs().max(most))
    }

    fn edges(&self) -> impl Iterator<Item = Pair> {
        (0..self.count).map(|index| minus(self.corners[(index + 1) % self.count], self.corners[index]))
    }

    /// The ends of the corners' shadow on a line through `origin`.
    fn shadow(&self, origin: Pair, line: Pair) -> (f64, f64) {
        let places = self.corners().iter().map(|&corner| dot(minus(corner, origin), line));
        places.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), at| (low.min(at), high.max(at)))
    }

    /// How far this figure lies beyond the other, in a direction of any length.
    pub fn gap_along(&self, other: &Self, direction: Pair) -> f64 {
        let origin = self.corners[0];
        (self.shadow(origin, direction).0 - other.shadow(origin, direction).1) / length(direction)
            - (self.radius + other.radius)
    }

    /// The distance between two figures, or minus the depth of their overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        let origin = self.corners[0];
        let widen = |widest: f64, line: Pair| {
            if line == [0.0; 2] {
                return widest;
            }
            let (mine, theirs) = (self.shadow(origin, line), other.shadow(origin, line));
            widest.max((mine.0 - theirs.1).max(theirs.0 - mine.1) / length(line))
        };
        let faces = self.edges().chain(other.edges()).map(|[x, y]| [-y, x]);
        let mut widest = faces.chain([[1.0, 0.0]]).fold(f64::NEG_INFINITY, widen);
        if widest >= 0.0 {
            let joins =
                self.corners().iter().flat_map(|&a| other.corners().iter().map(move |&b| minus(a, b)));
            widest = joins.fold(widest, widen);
        }
        widest - (self.radius + other.radius)
    }

    /// Whether the bounds are within `margin` of the other's.
    #[inline(always)]
    pub fn is_near(&self, other: &Self, margin: f64) -> bool {
        (self.low[0] <= other.high[0] + margin)
            & (other.low[0] <= self.high[0] + margin)
            & (self.low[1] <= other.high[1] + margin)
            & (other.low[1] <= self.high[1] + margin)
    }

    /// Whether the bounds come within `margin` of the other's during a move.
    pub fn passes_near(&self, delta: Pair, other: &Self, margin: f64) -> bool {
        (0..2).all(|axis| {
            self.low[axis] + delta[axis].min(0.0) <= other.high[axis] + margin
                && other.low[axis] <= self.high[axis] + delta[axis].max(0.0) + margin
        })
    }

    pub fn gap_after(&self, delta: Pair, time: f64, other: &Self) -> f64 {
        self.moved(times(delta, time)).gap(other)
    }

    /// The time from 0 to 1 at which a move comes closest to the other figure, and the gap then.
    pub fn closest_approach(&self, delta: Pair, other: &Self) -> (f64, f64) {
        let gap = |time| self.gap_after(delta, time, other);
        let (mut early, mut late) = (0.0, 1.0);
        while (late - early) * length(delta) > 1e-7 {
            let third = (late - early) / 3.0;
            if gap(early + third) <= gap(late - third) { late -= third } else { early += third }
        }
        (early, gap(early))
    }

    /// The first time at which a move brings the gap down to `level`.
    pub fn time_of_gap(&self, delta: Pair, other: &Self, level: f64) -> Option<f64> {
        if !self.passes_near(delta, other, level.max(0.0)) {
            return None;
        }
        if self.gap(other) <= level {
            return Some(0.0);
        }
        let (mut early, (mut late, least)) = (0.0, self.closest_approach(delta, other));
        if least > level {
            return None;
        }
        for _ in 0..50 {
            let middle = (early + late) / 2.0;
            if self.gap_after(delta, middle, other) <= level { late = middle } else { early = middle }
        }
        Some(late)
    }

    /// Whether a move takes this figure from one side of the other to the opposite side. Two shapes
    /// with no thickness can do that without ever being deep in each other.
    pub fn crosses(&self, delta: Pair, other: &Self, margin: f64) -> bool {
        let aside = times([-delta[1], delta[0]], margin / length(delta));
        self.gap(other) > margin
            && [aside, times(aside, -1.0)].into_iter().all(|by| {
                let shifted = self.moved(by);
                shifted
                    .time_of_gap(delta, other, 1e-6)
                    .is_some_and(|time| (1.0 - time) * length(delta) > margin)
            })
    }
}

impl std::fmt::Debug for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} grown by {}", self.corners(), self.radius)
    }
}

/// Twice the area of a ring, signed by its winding.
pub fn doubled_area(ring: &[Pair]) -> f64 {
    let from_first = |index: usize| minus(ring[index], ring[0]);
    (2..ring.len())
        .map(|index| (from_first(index - 1), from_first(index)))
        .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
        .sum()
}

/// Whether a point is inside any simple ring, by counting the edges to its right.
pub fn ring_holds(ring: &[Pair], [x, y]: Pair) -> bool {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let to_the_right = edges
        .filter(|(a, b)| (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]));
    to_the_right.count() % 2 == 1
}
