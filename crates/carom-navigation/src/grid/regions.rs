//! The parts of a grid that are cut off from each other.
//!
//! A search for a goal that is cut off visits all that it can reach. So the first to fail has the grid
//! labelled, and the others are spared until the next update. No result depends on whether it is.

use super::NavGrid;
use super::lattice::Block;

#[derive(Clone)]
pub struct Regions {
    /// For each node, one more than its place in `bounds`, or 0 if it is in a wall.
    labels: Vec<u32>,
    bounds: Vec<Block>,
}

impl Regions {
    pub fn of(grid: &NavGrid) -> Self {
        let (mut labels, mut bounds, mut flood) = (vec![0; grid.nodes.len()], Vec::new(), Vec::new());
        for seed in 0..labels.len() {
            if labels[seed] != 0 || !grid.nodes[seed].is_free {
                continue;
            }
            let (label, mut block) = (bounds.len() as u32 + 1, grid.lattice.cell_of(seed).map(|at| at..at));
            labels[seed] = label;
            flood.push(seed);
            while let Some(node) = flood.pop() {
                for (range, at) in block.iter_mut().zip(grid.lattice.cell_of(node)) {
                    *range = range.start.min(at)..range.end.max(at + 1);
                }
                for (next, _) in grid.neighbors(node) {
                    if std::mem::replace(&mut labels[next], label) == 0 {
                        flood.push(next);
                    }
                }
            }
            bounds.push(Block(block));
        }
        Self { labels, bounds }
    }

    pub fn are_joined(&self, a: usize, b: usize) -> bool {
        self.labels[a] == self.labels[b]
    }

    /// A block that holds all that can be reached from a free node.
    pub fn around(&self, node: usize) -> &Block {
        &self.bounds[self.labels[node] as usize - 1]
    }
}
