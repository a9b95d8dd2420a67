//! A* with jump points (Harabor and Grastien, 2011).
//!
//! Of the many equal paths over open ground it follows only the one that takes its diagonals first, so it
//! queues only the nodes where that may have to turn. Beside a thin wall or a change of cost every node is
//! one, and it is plain A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lattice::{STEP_LENGTHS, directions, turned};
use super::{NavGrid, PLAIN_WEIGHT};

/// Without a limit, a short trip over a wide plain would scan all of it.
const LONGEST_JUMP: u64 = 64;

#[derive(Clone, Copy, Default)]
struct Visit {
    cost: u64,
    parent: u32,
    /// The rest means nothing unless this is the current search.
    search: u16,
    /// The directions in which to leave, and those that have been followed.
    wanted: u8,
    followed: u8,
}

#[derive(Clone, Default)]
pub struct Search {
    visits: Vec<Visit>,
    current: u16,
    /// The estimate of the whole cost, that of the rest, and the node.
    open: BinaryHeap<Reverse<(u64, u64, u32)>>,
}

impl Search {
    fn begin(&mut self, grid: &NavGrid) {
        self.current = self.current.wrapping_add(1);
        if self.current == 0 {
            (self.current, _) = (1, self.visits.clear());
        }
        self.visits.resize(self.visits.len().max(grid.nodes.len()), Visit::default());
        self.open.clear();
    }

    /// The cost of the cheapest path, if there is any.
    pub fn run(&mut self, grid: &NavGrid, start: usize, goal: usize) -> Option<u64> {
        self.begin(grid);
        let target = grid.lattice.cell_of(goal);
        self.arrive(start, start, [0, 0], u8::MAX);
        while let Some(Reverse((_, _, node))) = self.open.pop() {
            let (node, visit) = (node as usize, self.visits[node as usize]);
            if node == goal {
                return Some(visit.cost);
            }
            self.visits[node].followed = visit.wanted;
            for way in directions(visit.wanted & !visit.followed & grid.nodes[node].steps) {
                let Some((next, steps)) = jump(grid, node, way, goal) else { continue };
                let cost = visit.cost + steps * grid.step_cost(node, next, way);
                let rest = least_cost(grid.lattice.cell_of(next), target);
                self.arrive(next, node, [cost, rest], onward(grid, next, way));
            }
        }
        None
    }

    fn arrive(&mut self, node: usize, parent: usize, [cost, rest]: [u64; 2], ways: u8) {
        let visit = &mut self.visits[node];
        if visit.search != self.current || cost < visit.cost {
            *visit = Visit { cost, parent: parent as u32, search: self.current, wanted: ways, followed: 0 };
        } else if cost == visit.cost && ways & !visit.wanted != 0 {
            visit.wanted |= ways;
        } else {
            return;
        }
        self.open.push(Reverse((cost + rest, rest, node as u32)));
    }

    /// The jump points of the path that was just found, from its end back to its start.
    pub fn trail(&self, end: usize) -> impl Iterator<Item = usize> {
        let parent = |&node: &usize| Some(self.visits[node].parent as usize).filter(|&parent| parent != node);
        std::iter::successors(Some(end), parent)
    }
}

/// The octile distance over plain ground.
fn least_cost(from: [i32; 2], to: [i32; 2]) -> u64 {
    let [x, y] = [0, 1].map(|i| u64::from(from[i].abs_diff(to[i])));
    (x.abs_diff(y) * STEP_LENGTHS[0] + x.min(y) * STEP_LENGTHS[1]) * 2 * u64::from(PLAIN_WEIGHT)
}

/// The next node in a direction at which a path may turn, and how many steps away it is.
fn jump(grid: &NavGrid, mut node: usize, way: usize, goal: usize) -> Option<(usize, u64)> {
    let stride = grid.lattice.neighbor(0, way);
    for steps in 1..=LONGEST_JUMP {
        if grid.nodes[node].steps & turned(way, 0) == 0 {
            return None;
        }
        node = node.wrapping_add(stride);
        let branches = || [7, 1].into_iter().any(|side| jump(grid, node, (way + side) % 8, goal).is_some());
        if node == goal || grid.nodes[node].turns & turned(way, 0) != 0 || (way % 2 == 1 && branches()) {
            return Some((node, steps));
        }
    }
    Some((node, LONGEST_JUMP))
}

/// The directions in which to leave a node that was reached going `way`.
fn onward(grid: &NavGrid, node: usize, way: usize) -> u8 {
    let node = grid.nodes[node];
    if node.turns == u8::MAX {
        return u8::MAX;
    }
    if way % 2 == 1 {
        return turned(way, 7) | turned(way, 0) | turned(way, 1);
    }
    let round_corner = |[ahead, aside, back]: [usize; 3]| {
        let is_corner = node.steps & turned(way, aside) != 0 && node.steps & turned(way, back) == 0;
        if is_corner { turned(way, ahead) | turned(way, aside) } else { 0 }
    };
    turned(way, 0) | round_corner([1, 2, 3]) | round_corner([7, 6, 5])
}
