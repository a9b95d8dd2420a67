//! Paths: finding one, and pulling it straight.

use carom::Vec2;

use super::jump_points::Search;
use super::{NavGrid, Reach};
use crate::error::{Result, point};

/// A way over a [`NavGrid`], as straight legs along which the agent's shape touches no wall.
///
/// Walk it yourself, or give its points to a [`carom::Route`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    reach: Reach,
    points: Vec<Vec2>,
    grid_cost: f32,
}

impl Path {
    /// Whether it gets to the goal.
    pub fn reach(&self) -> Reach {
        self.reach
    }

    /// The start, each corner, and the end.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The sum of its legs.
    pub fn length(&self) -> f32 {
        self.points.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1]))
    }

    /// Its length before it was pulled straight, in steps of eight directions between cells, with dear ground
    /// counted at its [cost](crate::GridOptions::cost). No way over the grid costs less.
    pub fn grid_cost(&self) -> f32 {
        self.grid_cost
    }
}

/// Finds paths. Keep one for all agents, or one for each thread: a repeated query allocates nothing.
#[doc(alias = "astar", alias = "a_star")]
#[derive(Clone, Default)]
pub struct PathFinder {
    search: Search,
    path: Path,
}

impl PathFinder {
    /// One that has no memory yet. It takes 16 bytes for each cell of the largest grid that it is used on.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cheapest path from `start` to `goal`, or else to the nearest place that can be reached.
    pub fn find(&mut self, grid: &NavGrid, start: impl Into<Vec2>, goal: impl Into<Vec2>) -> Result<&Path> {
        let (start, goal) = (point(start, "start")?, point(goal, "goal")?);
        let Self { search, path } = self;
        path.points.clear();
        (path.reach, path.grid_cost) = (Reach::Stuck, 0.0);
        let Some(first) = grid.entry(start) else { return Ok(path) };

        let entry = grid.entry(goal);
        let found = entry
            .or_else(|| grid.stand_in(goal))
            .filter(|&last| grid.regions.get().is_none_or(|regions| regions.are_joined(first, last)))
            .and_then(|last| Some((last, search.run(grid, first, last)?)));
        let (last, cost) = found.unwrap_or_else(|| {
            let nearest = grid.nearest_reachable(first, goal);
            (nearest, search.run(grid, first, nearest).unwrap_or(0))
        });
        path.reach = if entry == Some(last) { Reach::Goal } else { Reach::Nearest };
        path.grid_cost = grid.length_of(cost);
        path.points.extend((path.reach == Reach::Goal).then_some(goal));
        path.points.extend(search.trail(last).map(|node| grid.lattice.position_of(node)));
        path.points.push(start);
        path.points.dedup();
        // A second pass, from the other end, drops the corners that the first left with nothing to go round.
        pull_straight(grid, &mut path.points);
        path.points.reverse();
        pull_straight(grid, &mut path.points);
        Ok(path)
    }
}

/// Drops each corner that the agent can cut.
fn pull_straight(grid: &NavGrid, points: &mut Vec<Vec2>) {
    let mut kept = 1;
    for index in 1..points.len() {
        let (from, corner) = (points[kept - 1], points[index]);
        let is_in_line =
            |to: Vec2| (corner - from).perp_dot(to - corner) == 0.0 && (corner - from).dot(to - corner) > 0.0;
        if !points.get(index + 1).is_some_and(|&to| is_in_line(to) || grid.is_short_cut([from, corner, to])) {
            points[kept] = corner;
            kept += 1;
        }
    }
    points.truncate(kept);
}

impl std::fmt::Debug for PathFinder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PathFinder").finish_non_exhaustive()
    }
}
