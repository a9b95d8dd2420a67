//! Navigation from above: a grid of the places where an agent fits, paths over it, and flow fields.

mod flow_field;
mod jump_points;
mod lattice;
mod options;
mod path;
mod regions;
mod survey;
mod walls;

use std::sync::OnceLock;

use carom::{Rect, Shape, Vec2, World, contains};

pub use flow_field::FlowField;
use lattice::{Block, Lattice, STEP_LENGTHS, directions};
pub use options::GridOptions;
pub use path::{Path, PathFinder};
use regions::Regions;
use walls::Walls;

use crate::error::{Result, point};
use crate::math::{slimmed, slop};

/// The weight of ground that costs nothing extra.
const PLAIN_WEIGHT: u16 = 64;

/// How far a [`Path`] gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reach {
    /// All the way.
    Goal,
    /// The goal is cut off, inside a wall or off the grid. The path ends at the nearest place to it.
    Nearest,
    /// The start is inside a wall, off the grid, or in a nook that the grid does not reach. The path is empty.
    #[default]
    Stuck,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Node {
    is_free: bool,
    weight: u16,
    /// A bit for each of the first four directions in which a wall is in the way.
    cut: u8,
    /// A bit for each direction in which it can step.
    steps: u8,
    /// Whether it is beside a thin wall or a change of cost, where a grid's symmetries do not hold.
    is_odd: bool,
    /// A bit for each direction of travel in which a shortest path may have to turn here.
    turns: u8,
}

/// Where an agent of one shape can go, seen from above.
///
/// It keeps what it needs of the world's fixed bodies and tiles, and ignores everything that moves. Positions
/// are those of the agent's centre.
///
/// ```
/// use carom::{Body, Circle, Rect, World};
/// use carom_navigation::{GridOptions, NavGrid, PathFinder, Reach};
///
/// let mut world = World::new();
/// let wall = Rect::from_corner([96.0, 0.0], [16.0, 160.0]);
/// let door = world.add(Body::fixed(wall))?;
/// let area = Rect::from_corner([0.0, 0.0], [320.0, 160.0]);
/// let mut grid = NavGrid::new(&world, area, Circle::new([0.0, 0.0], 6.0), GridOptions::default())?;
///
/// let mut finder = PathFinder::new();
/// assert_eq!(finder.find(&grid, [20.0, 20.0], [300.0, 90.0])?.reach(), Reach::Nearest);
/// world.remove(door)?;
/// grid.update(&world, wall)?;
/// assert_eq!(finder.find(&grid, [20.0, 20.0], [300.0, 90.0])?.points().len(), 2);
/// # Ok::<(), carom_navigation::Error>(())
/// ```
#[doc(alias = "navmesh")]
#[derive(Clone)]
pub struct NavGrid {
    area: Rect,
    /// About the origin.
    agent: Shape,
    options: GridOptions,
    lattice: Lattice,
    nodes: Vec<Node>,
    walls: Walls,
    regions: OnceLock<Regions>,
}

impl NavGrid {
    /// Surveys `area` for an agent of this shape, wherever that is placed. Cells start at the area's `min`
    /// corner, so put that on a corner of the tiles.
    ///
    /// # Errors
    /// If an argument is invalid, or the area has more than 16,777,216 cells.
    pub fn new(world: &World, area: Rect, shape: impl Into<Shape>, options: GridOptions) -> Result<Self> {
        let (area, shape) = (area.validate()?, shape.into().validate()?);
        options.validate()?;
        let cell = options.cell_size.unwrap_or(world.length_unit());
        let lattice = Lattice::new(area, cell, shape.bounds().size())?;
        let agent = slimmed(shape, slop(world.length_unit(), area));
        let nodes = vec![Node::default(); lattice.len()];
        let (walls, regions) = (Walls::new(lattice), OnceLock::new());
        let mut grid = Self { area, agent, options, lattice, nodes, walls, regions };
        grid.survey(world, area)?;
        Ok(grid)
    }

    /// Reads the world again round an area in which a tile or a fixed body has come, gone or changed. The time
    /// depends on the size of that area, and not of the grid.
    pub fn update(&mut self, world: &World, changed: Rect) -> Result<()> {
        self.survey(world, changed.validate()?)
    }

    /// Whether the agent can go straight from one position to another, on the grid and touching no wall.
    #[doc(alias = "line_of_sight")]
    pub fn is_clear(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Result<bool> {
        let (from, to) = (point(from, "from")?, point(to, "to")?);
        Ok(self.has_room(from) && contains(self.area, to) && self.sees(from, to))
    }

    /// Each place where the agent fits, and how many times as long its ground counts: all that there is to draw.
    pub fn places(&self) -> impl Iterator<Item = (Vec2, f32)> {
        self.lattice.whole().cells().filter_map(|cell| {
            let node = self.nodes[self.lattice.index(cell)];
            node.is_free.then(|| (self.lattice.position(cell), node.factor()))
        })
    }

    fn has_room(&self, at: Vec2) -> bool {
        contains(self.area, at) && self.walls.has_room(&self.agent, at)
    }

    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.walls.is_clear(&self.agent, from, to)
    }

    /// The nearest free node of a block, within `cells` of a point, that is `accept`ed.
    fn nearest_node(
        &self,
        point: Vec2,
        cells: i32,
        block: &Block,
        accept: impl Fn(usize, Vec2) -> bool,
    ) -> Option<usize> {
        let around = Block(self.lattice.nearest(point).map(|at| at..at + 1)).grown(cells);
        let mut best = (f32::INFINITY, None);
        for cell in around.within(block).cells() {
            let (index, at) = (self.lattice.index(cell), self.lattice.position(cell));
            if self.nodes[index].is_free && at.distance_squared(point) < best.0 && accept(index, at) {
                best = (at.distance_squared(point), Some(index));
            }
        }
        best.1
    }

    /// The node at which an agent here joins the grid.
    fn entry(&self, at: Vec2) -> Option<usize> {
        let within =
            |cells| self.nearest_node(at, cells, &self.lattice.whole(), |_, node| self.sees(at, node));
        self.has_room(at).then(|| within(0).or_else(|| within(2)))?
    }

    /// The nearest node to a goal that has no entry, whether or not anything can get there.
    fn stand_in(&self, goal: Vec2) -> Option<usize> {
        self.nearest_anywhere(goal, &self.lattice.whole(), |_| true)
    }

    /// Of all the nodes that can be reached from `start`, the nearest to a goal.
    fn nearest_reachable(&self, start: usize, goal: Vec2) -> usize {
        let regions = self.regions.get_or_init(|| Regions::of(self));
        self.nearest_anywhere(goal, regions.around(start), |node| regions.are_joined(start, node))
            .unwrap_or(start)
    }

    fn nearest_anywhere(&self, goal: Vec2, block: &Block, accept: impl Fn(usize) -> bool) -> Option<usize> {
        let goal = goal.max(self.area.min).min(self.area.max);
        let within = |cells| self.nearest_node(goal, cells, block, |node, _| accept(node));
        let (mut cells, widest) = (2, self.lattice.size[0].max(self.lattice.size[1]));
        while within(cells).is_none() && cells < widest {
            cells *= 2;
        }
        // One in the corner of a square is further than one just outside its side.
        within(cells + cells / 2 + 1)
    }

    /// Each node that is one step from this one, with the step's direction.
    fn neighbors(&self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        directions(self.nodes[index].steps).map(move |way| (self.lattice.neighbor(index, way), way))
    }

    /// Half of a step is on the ground of each of its ends.
    fn step_cost(&self, from: usize, to: usize, direction: usize) -> u64 {
        STEP_LENGTHS[direction % 2] * (u64::from(self.nodes[from].weight) + u64::from(self.nodes[to].weight))
    }

    /// A sum of step costs, as a length on plain ground.
    fn length_of(&self, cost: u64) -> f32 {
        let cells = cost as f64 / (2 * u64::from(PLAIN_WEIGHT) * STEP_LENGTHS[0]) as f64;
        (cells * f64::from(self.lattice.cell)) as f32
    }

    /// Whether going straight from `from` to `to` is possible, and no dearer than going by `corner`.
    fn is_short_cut(&self, [from, corner, to]: [Vec2; 3]) -> bool {
        let is_cheap = || {
            self.line_cost(from, to) <= 1.0001 * (self.line_cost(from, corner) + self.line_cost(corner, to))
        };
        self.sees(from, to) && (self.options.costs.is_empty() || is_cheap())
    }

    fn line_cost(&self, from: Vec2, to: Vec2) -> f32 {
        let samples = (4.0 * from.distance(to) / self.lattice.cell) as u32 + 1;
        let weight = |sample: u32| {
            let at = from.lerp(to, (sample as f32 + 0.5) / samples as f32);
            u64::from(self.nodes[self.lattice.index(self.lattice.nearest(at))].weight)
        };
        (0..samples).map(weight).sum::<u64>() as f32 / samples as f32 * from.distance(to)
    }
}

impl Node {
    fn factor(self) -> f32 {
        f32::from(self.weight) / f32::from(PLAIN_WEIGHT)
    }
}

impl std::fmt::Debug for NavGrid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NavGrid")
            .field("area", &self.area)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
