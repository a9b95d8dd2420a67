//! Flow fields: the way to one goal from everywhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use carom::Vec2;

use super::NavGrid;
use super::lattice::Lattice;
use crate::error::{Result, point, require};

/// How many nodes ahead an agent looks, so that it is not held to eight directions.
const LOOK_AHEAD: usize = 3;
/// In place of a direction, at the goal and wherever there is no way to it.
const NOWHERE: u8 = u8::MAX;

/// The cheapest way to one goal from every cell of a [`NavGrid`], for any number of agents.
///
/// ```
/// use carom::{Agent, Circle, Rect, World};
/// use carom_navigation::{FlowField, GridOptions, NavGrid};
///
/// let area = Rect::from_corner([0.0, 0.0], [320.0, 160.0]);
/// let grid = NavGrid::new(&World::new(), area, Circle::new([0.0, 0.0], 6.0), GridOptions::default())?;
/// let mut field = FlowField::new();
/// field.aim(&grid, [300.0, 24.0])?;
///
/// let (position, velocity) = ([24.0, 24.0], [0.0, 0.0]);
/// let agent = Agent::new(position, velocity, 80.0, 600.0)?;
/// let acceleration = field.next_point(&grid, position)?.map(|point| agent.seek(point));
/// assert!(acceleration.is_some_and(|push| push.x > 0.0));
/// # Ok::<(), carom_navigation::Error>(())
/// ```
#[doc(alias = "dijkstra_map")]
#[derive(Clone, Default)]
pub struct FlowField {
    lattice: Lattice,
    end: Vec2,
    costs: Vec<u64>,
    /// The direction of the first step from each node.
    ways: Vec<u8>,
    open: BinaryHeap<Reverse<(u64, u32)>>,
}

impl FlowField {
    /// One that leads nowhere yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes it lead to `goal`, or to the nearest place to it if that is inside a wall or off the grid. Returns
    /// where it leads: `None` if the agent fits nowhere.
    ///
    /// Call it again when the goal has moved or the grid has been updated. It then allocates nothing.
    pub fn aim(&mut self, grid: &NavGrid, goal: impl Into<Vec2>) -> Result<Option<Vec2>> {
        let goal = point(goal, "goal")?;
        self.lattice = grid.lattice;
        self.costs.clear();
        self.costs.resize(grid.nodes.len(), u64::MAX);
        self.ways.clear();
        self.ways.resize(grid.nodes.len(), NOWHERE);
        let stand_in = || grid.stand_in(goal).map(|node| (node, grid.lattice.position_of(node)));
        let Some((last, end)) = grid.entry(goal).map(|node| (node, goal)).or_else(stand_in) else {
            return Ok(None);
        };
        (self.end, self.costs[last]) = (end, 0);
        self.open.push(Reverse((0, last as u32)));
        while let Some(Reverse((cost, node))) = self.open.pop() {
            let node = node as usize;
            if cost > self.costs[node] {
                continue;
            }
            for (next, way) in grid.neighbors(node) {
                let cost = cost + grid.step_cost(node, next, way);
                if cost < self.costs[next] {
                    (self.costs[next], self.ways[next]) = (cost, (way as u8 + 4) % 8);
                    self.open.push(Reverse((cost, next as u32)));
                }
            }
        }
        Ok(Some(end))
    }

    /// The point for an agent at `position` to [seek](carom::Agent::seek): a few cells along its way, and in
    /// a clear line from it. `None` if there is no way from there.
    #[doc(alias = "direction")]
    pub fn next_point(&self, grid: &NavGrid, position: impl Into<Vec2>) -> Result<Option<Vec2>> {
        let position = point(position, "position")?;
        let Some(mut node) = self.entry(grid, position)? else { return Ok(None) };
        let mut ahead = grid.lattice.position_of(node);
        for look in 0..LOOK_AHEAD {
            let way = self.ways[node];
            let next = if way == NOWHERE { node } else { grid.lattice.neighbor(node, way.into()) };
            let further = if way == NOWHERE { self.end } else { grid.lattice.position_of(next) };
            // The first step is taken whatever it costs, or an agent would settle on its node.
            if !(if look == 0 {
                grid.sees(position, further)
            } else {
                grid.is_short_cut([position, ahead, further])
            }) {
                break;
            }
            (node, ahead) = (next, further);
        }
        Ok(Some(ahead))
    }

    /// The [cost over the grid](crate::Path::grid_cost) from `position` to the goal, if there is a way.
    pub fn cost(&self, grid: &NavGrid, position: impl Into<Vec2>) -> Result<Option<f32>> {
        Ok(self.entry(grid, point(position, "position")?)?.map(|node| grid.length_of(self.costs[node])))
    }

    fn entry(&self, grid: &NavGrid, position: Vec2) -> Result<Option<usize>> {
        if self.costs.is_empty() {
            return Ok(None);
        }
        require(self.lattice == grid.lattice, "grid", "the one that the field was aimed on")?;
        Ok(grid.entry(position).filter(|&node| self.costs[node] != u64::MAX))
    }
}

impl std::fmt::Debug for FlowField {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FlowField").field("end", &self.end).finish_non_exhaustive()
    }
}
