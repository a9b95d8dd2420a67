//! Waypoint following.

use alloc::vec::Vec;

use super::Agent;
use crate::error::check;
use crate::{Result, Vec2};

/// Waypoints for [`Agent::follow_route`], and how far along them one agent has come.
#[doc(alias = "path", alias = "patrol")]
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(crate) points: Vec<Vec2>,
    pub(crate) reach: f32,
    pub(crate) looped: bool,
    pub(crate) reached: usize,
}

impl Route {
    /// A route that ends at its last point. A point counts as visited from within `reach` of it,
    /// so a larger reach rounds the corners more.
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec2>>, reach: f32) -> Result<Self> {
        let points = points.into_iter().map(|point| check::vector(point.into(), "points"));
        let points = points.collect::<Result<Vec<_>>>()?;
        check::that(!points.is_empty(), "points", "at least one point")?;
        Ok(Self { points, reach: check::positive(reach, "reach")?, looped: false, reached: 0 })
    }

    /// Starts again from the first point after the last.
    #[must_use]
    pub fn looped(self) -> Self {
        Self { looped: true, reached: self.reached % self.points.len(), ..self }
    }

    /// The waypoints, in order.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The point that the agent is making for, or `None` once it has visited the last.
    pub fn next_point(&self) -> Option<Vec2> {
        self.points.get(self.reached).copied()
    }
}

impl Agent {
    /// Visits the points of a route in order, and stops on the last unless it loops.
    #[doc(alias = "follow_path")]
    pub fn follow_route(&self, route: &mut Route) -> Vec2 {
        let (count, position) = (route.points.len(), self.position.rounded());
        for _ in 0..count {
            if route.next_point().is_none_or(|point| point.distance(position) > route.reach) {
                break;
            }
            route.reached = if route.looped { (route.reached + 1) % count } else { route.reached + 1 };
        }
        if route.looped || route.reached + 1 < count {
            self.seek(route.points[route.reached])
        } else {
            self.arrive(route.points[count - 1], route.reach)
        }
    }
}
