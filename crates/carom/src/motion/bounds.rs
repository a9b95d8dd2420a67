//! Screen edges that stop, bounce or wrap a point mass.

use crate::error::check;
use crate::util::clamp;
use crate::{LIMIT, Rect, Result, Up, Vec2};

/// What an edge of [`Bounds`] does to a body that goes past it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edge {
    /// Sends it back. See [`Edge::bounce`].
    #[non_exhaustive]
    Bounce {
        /// The share of its speed across the edge that it keeps, from 0 to 1.
        restitution: f32,
    },
    /// Once it is wholly outside, brings it in again from the opposite side.
    Wrap,
    /// Stops it, and lets it slide along the edge.
    Stop,
    /// Lets it leave.
    Open,
}

impl Edge {
    /// An edge that returns this share of a body's speed across it.
    pub const fn bounce(restitution: f32) -> Self {
        Self::Bounce { restitution }
    }
}

/// The edges that bounced, wrapped or stopped a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EdgesMet {
    /// The left edge.
    pub left: bool,
    /// The right edge.
    pub right: bool,
    /// The ceiling.
    pub top: bool,
    /// The floor.
    pub bottom: bool,
}

/// A rectangular play area with a rule for each edge.
///
/// ```
/// use carom::{Bounds, Edge, Rect, vec2};
///
/// let screen = Rect::from_corner([0.0, 0.0], [800.0, 600.0]);
/// let bounds = Bounds::new(screen, Edge::bounce(0.5)).top(Edge::Open);
/// let (mut position, mut velocity) = (vec2(400.0, 580.0), vec2(0.0, 200.0));
/// assert!(bounds.confine(&mut position, &mut velocity, [60.0, 60.0])?.bottom);
/// assert_eq!((position.y, velocity.y), (570.0, -100.0));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Bounds {
    pub(crate) area: Rect,
    pub(crate) left: Edge,
    pub(crate) right: Edge,
    pub(crate) top: Edge,
    pub(crate) bottom: Edge,
    pub(crate) up: Up,
}

impl Bounds {
    /// An area with the same rule on all four edges.
    pub const fn new(area: Rect, edge: Edge) -> Self {
        Self { area, left: edge, right: edge, top: edge, bottom: edge, up: Up::NegativeY }
    }

    /// Sets the rule for the left edge.
    pub const fn left(self, left: Edge) -> Self {
        Self { left, ..self }
    }

    /// Sets the rule for the right edge.
    pub const fn right(self, right: Edge) -> Self {
        Self { right, ..self }
    }

    /// Sets the rule for the ceiling.
    pub const fn top(self, top: Edge) -> Self {
        Self { top, ..self }
    }

    /// Sets the rule for the floor.
    pub const fn bottom(self, bottom: Edge) -> Self {
        Self { bottom, ..self }
    }

    /// Says which edge is the top. By default y points down.
    pub const fn up(self, up: Up) -> Self {
        Self { up, ..self }
    }

    /// Applies the edges to a body of this width and height, centred at `position`.
    ///
    /// A body past a solid edge is put back against it, and its velocity changes only if it is
    /// still heading out. One that is too large to fit between two solid edges is centred.
    pub fn confine(
        &self,
        position: &mut Vec2,
        velocity: &mut Vec2,
        size: impl Into<Vec2>,
    ) -> Result<EdgesMet> {
        let (Rect { min, max }, size) = (self.area.validate()?, size.into());
        check::vector(*position, "position")?;
        check::vector(*velocity, "velocity")?;
        check::size(size, "size")?;
        for edge in [self.left, self.right, self.top, self.bottom] {
            if let Edge::Bounce { restitution } = edge {
                check::share(restitution, "restitution")?;
            }
        }

        let across = Span { low: min.x, high: max.x, edges: [self.left, self.right] };
        let [left, right] = across.confine(&mut position.x, &mut velocity.x, size.x / 2.0);
        let down = Span { low: min.y, high: max.y, edges: self.oriented([self.top, self.bottom]) };
        let [top, bottom] = self.oriented(down.confine(&mut position.y, &mut velocity.y, size.y / 2.0));
        Ok(EdgesMet { left, right, top, bottom })
    }

    /// Converts between top-then-bottom and low-then-high.
    fn oriented<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.up == Up::PositiveY { [second, first] } else { [first, second] }
    }
}

/// The bounds along one axis.
struct Span {
    low: f32,
    high: f32,
    edges: [Edge; 2],
}

impl Span {
    fn confine(&self, position: &mut f32, velocity: &mut f32, half: f32) -> [bool; 2] {
        let is_solid = |edge: &Edge| matches!(edge, Edge::Bounce { .. } | Edge::Stop);
        if self.high - self.low < 2.0 * half && self.edges.iter().all(is_solid) {
            (*position, *velocity) = ((self.low + self.high) / 2.0, 0.0);
            return [true; 2];
        }
        let ends = [(self.edges[0], self.low, -1.0), (self.edges[1], self.high, 1.0)];
        let met = ends.map(|(edge, place, outward)| {
            let (flush, clear) = (place - outward * half, place + outward * half);
            let restitution = match edge {
                Edge::Bounce { restitution } => restitution,
                Edge::Stop => 0.0,
                Edge::Wrap if (*position - clear) * outward > 0.0 => {
                    let lap = self.high - self.low + 2.0 * half;
                    let overshoot = if lap > 0.0 { libm::fmodf(*position - clear, lap) } else { 0.0 };
                    *position = clear - outward * lap + overshoot;
                    return true;
                }
                Edge::Wrap | Edge::Open => return false,
            };
            let past = (*position - flush) * outward > 0.0;
            if past {
                *position = flush;
                if *velocity * outward > 0.0 {
                    *velocity = 0.0 - *velocity * restitution;
                }
            }
            past
        });
        *position = clamp(*position, -LIMIT, LIMIT);
        met
    }
}
