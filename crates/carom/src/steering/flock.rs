//! Flocking: separation, alignment and cohesion.

use alloc::vec::Vec;

use super::Agent;
use crate::error::check;
use crate::geometry::DVec2;
use crate::{BodyId, Circle, Filter, Result, Vec2, World};

/// Another member of a flock.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbor {
    /// Where it is.
    pub position: Vec2,
    /// How it moves.
    pub velocity: Vec2,
}

impl Neighbor {
    /// For a flock that is not in a world. Otherwise see [`NeighborList`].
    pub fn new(position: impl Into<Vec2>, velocity: impl Into<Vec2>) -> Self {
        Self { position: position.into(), velocity: velocity.into() }
    }
}

/// Finds neighbours through a world's spatial index. One list serves a whole flock, and stops
/// allocating once it has grown.
///
/// ```
/// use carom::{Agent, Body, Circle, Filter, NeighborList, World};
///
/// let mut world = World::new();
/// let bird = world.add(Body::dynamic(Circle::new([0.0, 0.0], 2.0)))?;
/// world.add(Body::dynamic(Circle::new([10.0, 0.0], 2.0)))?;
///
/// let mut list = NeighborList::new();
/// let near = list.find(&world, bird, 40.0, Filter::default())?;
/// let agent = Agent::new(world.position(bird)?, world.velocity(bird)?, 100.0, 300.0)?;
/// assert!(agent.separate(near, 15.0).x < 0.0 && agent.cohere(near).x > 0.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct NeighborList {
    bodies: Vec<BodyId>,
    neighbors: Vec<Neighbor>,
}

impl NeighborList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// The other bodies that pass `filter` and reach within `range` of the centre of `body`, in
    /// the order of [`World::overlapping`].
    pub fn find(&mut self, world: &World, body: BodyId, range: f32, filter: Filter) -> Result<&[Neighbor]> {
        let around = Circle::new(world.position(body)?, check::non_negative(range, "range")?);
        world.overlapping(around, filter, &mut self.bodies)?;
        self.neighbors.clear();
        for &id in self.bodies.iter().filter(|&&id| id != body) {
            let other = world.body(id)?;
            self.neighbors.push(Neighbor::new(other.position(), other.velocity()));
        }
        Ok(&self.neighbors)
    }
}

impl Agent {
    /// Moves away from the neighbours within `spacing`, harder the closer they are. One in exactly
    /// the same place gives no direction, and is ignored.
    pub fn separate(&self, neighbors: &[Neighbor], spacing: f32) -> Vec2 {
        let spacing = f64::from(spacing);
        let push = sum(neighbors, |neighbor| {
            let away = self.position - neighbor.position.precise();
            let distance = away.length();
            if distance > 0.0 && distance < spacing {
                away * (1.0 / distance - 1.0 / spacing)
            } else {
                DVec2::ZERO
            }
        });
        (push.clamp_length_max(1.0) * self.max_acceleration).rounded()
    }

    /// Turns to fly the way that the neighbours do, harder the more they agree.
    pub fn align(&self, neighbors: &[Neighbor]) -> Vec2 {
        let total = sum(neighbors, |neighbor| neighbor.velocity.precise().normalize_or_zero());
        self.head(total) * (total.length() / neighbors.len().max(1) as f64) as f32
    }

    /// Heads for the middle of the neighbours: hard from the edge of the group, and not at all
    /// from its middle.
    pub fn cohere(&self, neighbors: &[Neighbor]) -> Vec2 {
        let offset = |neighbor: &Neighbor| neighbor.position.precise() - self.position;
        let spread: f64 = neighbors.iter().map(|neighbor| offset(neighbor).length()).sum();
        if spread > 0.0 {
            (sum(neighbors, offset) * (self.max_acceleration / spread)).rounded()
        } else {
            Vec2::ZERO
        }
    }
}

fn sum(neighbors: &[Neighbor], term: impl Fn(&Neighbor) -> DVec2) -> DVec2 {
    neighbors.iter().fold(DVec2::ZERO, |sum, neighbor| sum + term(neighbor))
}
