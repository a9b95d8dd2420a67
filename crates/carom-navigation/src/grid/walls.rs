//! A grid's own copy of the walls, in chunks, against which the agent's real shape is swept.

use carom::{Rect, Shape, Vec2, overlaps, sweep};

use super::lattice::{Block, Lattice};
use crate::math::{max, min};

/// The side of a chunk, in nodes.
const CHUNK: i32 = 16;

#[derive(Clone, Debug)]
pub struct Wall {
    shape: Shape,
    /// The agent can meet it only while its centre is in here.
    pub reach: Rect,
}

impl Wall {
    pub fn new(shape: Shape, agent: &Shape) -> Self {
        let (bounds, own) = (shape.bounds(), agent.bounds());
        Self { shape, reach: Rect { min: bounds.min - own.max, max: bounds.max - own.min } }
    }

    pub fn holds(&self, agent: &Shape, at: Vec2) -> bool {
        self.is_near(at, at) && overlaps(agent.translated(at), self.shape)
    }

    pub fn stops(&self, agent: &Shape, from: Vec2, to: Vec2) -> bool {
        self.is_near(from, to) && sweep(agent.translated(from), to - from, self.shape).is_some()
    }

    /// Whether a line meets `reach`.
    fn is_near(&self, from: Vec2, to: Vec2) -> bool {
        let (low, high, Rect { min, max }) = (from.min(to), from.max(to), self.reach);
        let across = (to - from).perp();
        (low.x <= max.x && min.x <= high.x && low.y <= max.y && min.y <= high.y)
            && across.dot(self.reach.center() - from).abs() <= 0.501 * across.abs().dot(max - min)
    }
}

/// Joins boxes that follow each other and share a whole side, as tiles do: first into columns, then blocks.
pub fn join_boxes(shapes: &mut Vec<Shape>) {
    for _ in 0..2 {
        shapes.dedup_by(|next, last| {
            let (Shape::Rect(b), Shape::Rect(a)) = (next, last) else { return false };
            let below = (a.min.x, a.max.x, a.max.y) == (b.min.x, b.max.x, b.min.y);
            let beside = (a.min.y, a.max.y, a.max.x) == (b.min.y, b.max.y, b.min.x);
            if below || beside {
                a.max = b.max;
            }
            below || beside
        });
    }
}

/// A chunk lists every wall that the agent can meet from within a cell of its nodes.
#[derive(Clone, Debug)]
pub struct Walls {
    lattice: Lattice,
    columns: i32,
    chunks: Vec<Vec<Wall>>,
}

impl Walls {
    pub fn new(lattice: Lattice) -> Self {
        let [columns, rows] = lattice.size.map(|count| (count + CHUNK - 1) / CHUNK);
        Self { lattice, columns, chunks: vec![Vec::new(); (columns * rows) as usize] }
    }

    pub fn chunks_of(nodes: &Block) -> Block {
        Block(nodes.0.clone().map(|range| range.start / CHUNK..(range.end - 1) / CHUNK + 1))
    }

    pub fn nodes_of(&self, chunk: [i32; 2]) -> Block {
        Block(chunk.map(|at| at * CHUNK..(at + 1) * CHUNK)).within(&self.lattice.whole())
    }

    pub fn set(&mut self, [column, row]: [i32; 2], walls: Vec<Wall>) {
        self.chunks[(row * self.columns + column) as usize] = walls;
    }

    fn chunk(&self, [column, row]: [i32; 2]) -> &[Wall] {
        &self.chunks[(row * self.columns + column) as usize]
    }

    fn chunk_at(&self, point: Vec2) -> [i32; 2] {
        self.lattice.nearest(point).map(|at| at / CHUNK)
    }

    pub fn has_room(&self, agent: &Shape, at: Vec2) -> bool {
        !self.chunk(self.chunk_at(at)).iter().any(|wall| wall.holds(agent, at))
    }

    pub fn is_clear(&self, agent: &Shape, from: Vec2, to: Vec2) -> bool {
        let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
        let (first, last) = (self.chunk_at(top)[1], self.chunk_at(bottom)[1]);
        // Where the line passes from one row of chunks to the next.
        let entering = |row: i32| {
            let y = self.lattice.position([0, row * CHUNK]).y - 0.5 * self.lattice.cell;
            top.lerp(bottom, min(max((y - top.y) / (bottom.y - top.y), 0.0), 1.0))
        };
        (first..=last).all(|row| {
            let a = self.chunk_at(if row == first { top } else { entering(row) })[0];
            let b = self.chunk_at(if row == last { bottom } else { entering(row + 1) })[0];
            let mut walls = (a.min(b)..=a.max(b)).flat_map(|column| self.chunk([column, row]));
            !walls.any(|wall| wall.stops(agent, from, to))
        })
    }
}
