//! Where a grid's nodes are, and the eight ways between them.

use std::ops::Range;

use carom::{Rect, Vec2, vec2};

use crate::error::{Result, require};

const MAX_NODES: f64 = (1 << 24) as f64;

/// The directions in turn round the compass. The even ones are straight, and the odd ones diagonal.
pub const STEPS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// Whole numbers in the ratio of √2 to 12 digits, so that equal paths tie exactly.
pub const STEP_LENGTHS: [u64; 2] = [470_832, 665_857];

/// The bit of the direction that is `eighths` of a turn on from `direction`.
pub const fn turned(direction: usize, eighths: usize) -> u8 {
    1 << ((direction + eighths) % 8)
}

pub fn directions(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(direction)
    })
}

/// A rectangle of nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Block(pub [Range<i32>; 2]);

impl Block {
    pub fn cells(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [columns, rows] = self.0.clone();
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }

    pub fn grown(&self, by: i32) -> Self {
        Self(self.0.clone().map(|range| range.start - by..range.end + by))
    }

    pub fn within(&self, other: &Self) -> Self {
        Self([0, 1].map(|i| self.0[i].start.max(other.0[i].start)..self.0[i].end.min(other.0[i].end)))
    }
}

/// A node is where the agent's centre is when it stands in the middle of the fewest cells that hold it. So
/// it passes every gap between tiles that it fits, whether that is an odd or an even number of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lattice {
    origin: Vec2,
    pub cell: f32,
    pub size: [i32; 2],
}

impl Lattice {
    pub fn new(area: Rect, cell: f32, agent: Vec2) -> Result<Self> {
        const ROUNDING: f64 = 1e-3;
        let axis = |room: f32, agent: f32| {
            let [room, agent] = [room, agent].map(|length| f64::from(length) / f64::from(cell));
            let span = if agent > 1.0 { (agent - ROUNDING).ceil() } else { 1.0 };
            ((span / 2.0) as f32, (room - (span + agent) / 2.0 + ROUNDING).floor() + 1.0)
        };
        let ((x, columns), (y, rows)) = (axis(area.width(), agent.x), axis(area.height(), agent.y));
        require(columns >= 1.0 && rows >= 1.0, "area", "large enough for the agent and for one cell")?;
        require(columns * rows <= MAX_NODES, "area", "at most 16,777,216 cells: use a larger `cell_size`")?;
        Ok(Self { origin: area.min + vec2(x, y) * cell, cell, size: [columns as i32, rows as i32] })
    }

    /// Nodes are stored with a border of blocked ones, so that every real one has eight neighbours.
    pub fn len(&self) -> usize {
        self.stride() * (self.size[1] as usize + 2)
    }

    fn stride(&self) -> usize {
        self.size[0] as usize + 2
    }

    pub fn index(&self, [column, row]: [i32; 2]) -> usize {
        (row + 1) as usize * self.stride() + (column + 1) as usize
    }

    pub fn cell_of(&self, index: usize) -> [i32; 2] {
        let (index, stride) = (index as u32, self.stride() as u32);
        [(index % stride) as i32 - 1, (index / stride) as i32 - 1]
    }

    pub fn neighbor(&self, index: usize, direction: usize) -> usize {
        let [x, y] = STEPS[direction % 8];
        index.wrapping_add_signed(y as isize * self.stride() as isize + x as isize)
    }

    pub fn position(&self, [column, row]: [i32; 2]) -> Vec2 {
        self.origin + vec2(column as f32, row as f32) * self.cell
    }

    pub fn position_of(&self, index: usize) -> Vec2 {
        self.position(self.cell_of(index))
    }

    /// A point in units of cells from the first node.
    pub fn local(&self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.cell
    }

    pub fn nearest(&self, point: Vec2) -> [i32; 2] {
        let local: [f32; 2] = self.local(point).into();
        [0, 1].map(|i| ((local[i] + 0.5) as i32).clamp(0, self.size[i] - 1))
    }

    pub fn whole(&self) -> Block {
        Block(self.size.map(|count| 0..count))
    }

    /// The nodes in an area, and perhaps one more on each side.
    pub fn covering(&self, area: Rect) -> Block {
        let (low, high) = (self.nearest(area.min), self.nearest(area.max));
        Block([0, 1].map(|i| low[i]..high[i] + 1))
    }
}
