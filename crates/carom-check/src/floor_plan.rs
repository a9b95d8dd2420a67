//! The level as a grid of places for the player's middle, with no regard to how the player moves.
//!
//! It answers two questions cheaply: what is walled in, and where the way to a target leaves the ground that
//! the search has covered.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use carom::{Filter, Rect, Vec2, vec2};
use carom_game::{Game, Held, layer};
use carom_levels::Role;
use rustc_hash::FxHashMap;

use crate::state_key::player;

const CELL_TILES: f32 = 0.25;
const MOST_CELLS: f32 = 500_000.0;
/// A mover's way is followed for this many seconds.
const RIDE_SECONDS: u32 = 60;
const NEIGHBOURS: [[i32; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];

/// What is at a place, the least daunting first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    Open,
    /// Higher above anything to stand on than the jumps reach.
    Sky,
    Hazard,
    Door,
    /// Too near a wall for the player's box.
    Tight,
    Wall,
}

impl Ground {
    /// Of a step in a direction. Any way round is likelier to be the meant one than a way through a wall.
    fn cost(self, [x, y]: [i32; 2]) -> u64 {
        let length = if x != 0 && y != 0 { 14 } else { 10 };
        length
            * match self {
                Self::Sky if y < 0 => 8,
                Self::Sky if x != 0 => 2,
                Self::Open | Self::Sky => 1,
                Self::Door if y < 0 => 10,
                Self::Door => 3,
                Self::Hazard => 12,
                Self::Tight => 400,
                Self::Wall => 40_000,
            }
    }
}

pub struct FloorPlan {
    origin: Vec2,
    cell: f32,
    size: [i32; 2],
    ground: Vec<Ground>,
    /// From each cell that touches a teleport to the one that it leads to.
    jumps: FxHashMap<usize, Vec<usize>>,
    /// The cells that no wall parts from the start.
    connected: Vec<bool>,
}

/// The cheapest way to every cell from some of them.
pub struct Ways {
    costs: Vec<u64>,
    from: Vec<u32>,
}

impl FloorPlan {
    /// `start` is a whole game that has not made a step.
    pub fn of(start: &Game) -> Self {
        let (stage, home) = (start.stage(), player(start).bounds());
        let (size, mechanisms) = (stage.player_size, &stage.mechanisms);
        let places =
            stage.coins.iter().chain(&stage.goals).chain(mechanisms.keys.iter().map(|key| &key.bounds));
        let places = places.chain(mechanisms.teleports.iter().map(|teleport| &teleport.bounds));
        let area = places.copied().fold(stage.bounds.union(home), Rect::union);
        let fine = (CELL_TILES * stage.unit).min(size.x.min(size.y) / 2.0);
        let is_hemmed_in =
            stage.bounds.min.x <= area.min.x && area.max.max(stage.bounds.max) == stage.bounds.max;
        let area = area.expanded(size.x.max(size.y) + stage.unit);
        let cell = fine
            .max((area.width() * area.height() / MOST_CELLS).sqrt())
            .max((area.width() + area.height()) / MOST_CELLS);
        let counts = [area.width(), area.height()].map(|length| (length / cell) as i32 + 3);
        let mut plan = Self {
            origin: area.min - Vec2::splat(cell),
            cell,
            size: counts,
            ground: Vec::new(),
            jumps: FxHashMap::default(),
            connected: Vec::new(),
        };
        // What the player's box covers wherever in a cell its middle is, less a margin for rounding.
        let core = size - Vec2::splat(cell + stage.unit / 64.0);
        plan.ground = plan.find_walls(start, core.max(Vec2::splat(cell / 2.0)), is_hemmed_in);
        let mut arrivals = vec![plan.index_of(home.center())];
        for teleport in &mechanisms.teleports {
            let Some(feet) = teleport.leads_to else { continue };
            let arrival = plan.index_of(stage.player_at(feet).center());
            arrivals.push(arrival);
            for index in plan.cells_in(widened(teleport.bounds, size)) {
                plan.jumps.entry(index).or_default().push(arrival);
            }
        }
        // One who is put inside a wall may come out on either side of it.
        let is_buried = |&index: &usize| plan.ground[index] >= Ground::Tight;
        let is_proof = core.x.min(core.y) >= cell / 2.0 && !arrivals.iter().any(is_buried);
        plan.connected = if is_proof { plan.flood(arrivals[0]) } else { vec![true; plan.ground.len()] };
        plan.mark_the_rest(start, core.max(Vec2::ZERO));
        plan
    }

    /// The outermost cells are open, since the player may go round outside the grid. One who is hemmed in, by
    /// the walls at the map's sides and the fall below it, can do so only over the top.
    fn find_walls(&self, start: &Game, core: Vec2, is_hemmed_in: bool) -> Vec<Ground> {
        let is_solid =
            |rect: Rect| start.world().overlaps_any(rect, Filter::default().mask(layer::SOLID)) == Ok(true);
        let ground = |index: usize| {
            let (middle, [x, y]) = (self.middle(index), self.coordinates(index));
            match () {
                () if y == 0 => Ground::Open,
                () if !is_hemmed_in && (x == 0 || x == self.size[0] - 1 || y == self.size[1] - 1) => {
                    Ground::Open
                }
                () if !is_solid(Rect::from_center(middle, core)) => Ground::Open,
                () if is_solid(Rect::from_center(middle, Vec2::splat(self.cell * 0.99))) => Ground::Wall,
                () => Ground::Tight,
            }
        };
        (0..(self.size[0] * self.size[1]) as usize).map(ground).collect()
    }

    fn flood(&self, first: usize) -> Vec<bool> {
        let (mut connected, mut to_visit) = (vec![false; self.ground.len()], vec![first]);
        connected[first] = true;
        while let Some(index) = to_visit.pop() {
            for (next, _) in self.steps_from(index) {
                if self.ground[next] < Ground::Tight && !std::mem::replace(&mut connected[next], true) {
                    to_visit.push(next);
                }
            }
        }
        connected
    }

    /// Hazards, doors and the sky, which only make one way likelier than another.
    fn mark_the_rest(&mut self, start: &Game, core: Vec2) {
        let (stage, width) = (start.stage(), self.size[0] as usize);
        let (mut footholds, mut marks) = (Vec::new(), Vec::new());
        stage.level.visit_terrain(stage.bounds, |role, shape| match role {
            Role::Hazard => marks.push((shape.bounds(), Ground::Hazard)),
            Role::OneWay | Role::Ladder => footholds.push(shape.bounds()),
            _ => {}
        });
        let doors = stage.mechanisms.locks.iter().filter(|lock| matches!(lock.holds, Held::Door(_)));
        marks.extend(doors.map(|door| (door.bounds, Ground::Door)));
        for (prop, body) in start.props() {
            let offset = |tenth| {
                prop.route
                    .as_ref()
                    .map_or(Vec2::ZERO, |(motion, _)| motion.offset_at(f64::from(tenth) / 10.0))
            };
            let tenths = if prop.route.is_some() { 10 * RIDE_SECONDS } else { 1 };
            footholds.extend((0..tenths).map(|tenth| body.bounds().translated(offset(tenth))));
        }
        for spring in &stage.mechanisms.springs {
            let height = spring.height.unwrap_or(2.0 * stage.abilities.jump_height);
            footholds.push(spring.bounds.union(spring.bounds.translated([0.0, -height])));
        }
        let mut bears = Vec::from_iter(self.ground.iter().map(|&ground| ground >= Ground::Tight));
        for foothold in footholds {
            self.cells_in(widened(foothold, stage.player_size)).for_each(|index| bears[index] = true);
        }
        for (bounds, mark) in marks {
            for index in self.cells_in(widened(bounds, core)) {
                self.ground[index] = self.ground[index].max(mark);
            }
        }
        // No way leads under the level, where a life is lost.
        let abyss = Rect::from_corners([f32::MIN, stage.bounds.max.y + self.cell], [f32::MAX; 2]);
        self.cells_in(abyss).for_each(|index| self.ground[index] = Ground::Wall);
        let reach = if start.world().gravity().y > 0.0 { stage.abilities.climb } else { f32::INFINITY };
        for column in 0..width {
            let mut height = f32::MAX;
            for index in (column..self.ground.len()).step_by(width).rev() {
                height = if bears[index] { 0.0 } else { height + self.cell };
                if height > reach {
                    self.ground[index] = self.ground[index].max(Ground::Sky);
                }
            }
        }
    }

    /// Whether it is proved that the player's middle can get to none of these areas.
    pub fn is_walled_in(&self, areas: &[Rect]) -> bool {
        !areas.is_empty() && !areas.iter().any(|&area| self.cells_in(area).any(|index| self.connected[index]))
    }

    /// Dijkstra's algorithm, from all of `places` at once.
    pub fn ways_from(&self, places: impl Iterator<Item = Vec2>) -> Ways {
        let count = self.ground.len();
        let (mut costs, mut from) = (vec![u64::MAX; count], Vec::from_iter(0..count as u32));
        places.for_each(|place| costs[self.index_of(place)] = 0);
        let mut open =
            BinaryHeap::from_iter((0..count).filter(|&at| costs[at] == 0).map(|at| Reverse((0, at))));
        while let Some(Reverse((cost, index))) = open.pop() {
            if cost > costs[index] {
                continue;
            }
            for (next, way) in self.steps_from(index) {
                let cost = cost + self.ground[next].cost(way);
                if cost < costs[next] {
                    (costs[next], from[next]) = (cost, index as u32);
                    open.push(Reverse((cost, next)));
                }
            }
        }
        Ways { costs, from }
    }

    /// The cheapest of the ways to any of these areas, with its cost.
    pub fn way_to(&self, ways: &Ways, areas: &[Rect]) -> Option<(u64, Vec<(Vec2, Ground)>)> {
        let ends = areas.iter().flat_map(|&area| self.cells_in(area));
        let end = ends.min_by_key(|&index| ways.costs[index])?;
        let back =
            std::iter::successors(Some(end), |&at| Some(ways.from[at] as usize).filter(|&from| from != at));
        let mut way = Vec::from_iter(back.map(|index| (self.middle(index), self.ground[index])));
        way.reverse();
        Some((ways.costs[end], way))
    }

    fn steps_from(&self, index: usize) -> impl Iterator<Item = (usize, [i32; 2])> {
        let [x, y] = self.coordinates(index);
        let beside = NEIGHBOURS.into_iter().filter_map(move |way| {
            let is_inside =
                (0..self.size[0]).contains(&(x + way[0])) && (0..self.size[1]).contains(&(y + way[1]));
            is_inside.then(|| (((y + way[1]) * self.size[0] + x + way[0]) as usize, way))
        });
        beside.chain(self.jumps.get(&index).into_iter().flatten().map(|&arrival| (arrival, [0, 0])))
    }

    fn coordinates(&self, index: usize) -> [i32; 2] {
        [index as i32 % self.size[0], index as i32 / self.size[0]]
    }

    fn middle(&self, index: usize) -> Vec2 {
        let [x, y] = self.coordinates(index);
        self.origin + vec2(x as f32 + 0.5, y as f32 + 0.5) * self.cell
    }

    /// A place outside the grid counts as in the nearest cell.
    pub fn index_of(&self, place: Vec2) -> usize {
        let Vec2 { x, y } = (place - self.origin) / self.cell;
        ((y as i32).clamp(0, self.size[1] - 1) * self.size[0] + (x as i32).clamp(0, self.size[0] - 1))
            as usize
    }

    fn cells_in(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let ([left, top], [right, bottom]) =
            [area.min, area.max].map(|at| self.coordinates(self.index_of(at))).into();
        let width = self.size[0];
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| (y * width + x) as usize))
    }
}

/// Where the middle of a box of this size is when it touches `rect`.
pub fn widened(rect: Rect, size: Vec2) -> Rect {
    Rect::from_center(rect.center(), rect.size() + size)
}

/// Whether solid terrain covers all of a box.
pub fn is_inside_solid(start: &Game, rect: Rect) -> bool {
    const SHARES: [f32; 5] = [0.01, 0.25, 0.5, 0.75, 0.99];
    // A speck, since a point on the seam between two tiles is inside neither.
    let speck =
        |x, y| Rect::from_center(rect.min + vec2(rect.width() * x, rect.height() * y), rect.size() / 128.0);
    let is_solid =
        |speck| start.world().overlaps_any(speck, Filter::default().mask(layer::SOLID)) == Ok(true);
    SHARES.iter().all(|&x| SHARES.iter().all(|&y| is_solid(speck(x, y))))
}
