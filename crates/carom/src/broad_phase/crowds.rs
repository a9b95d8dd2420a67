//! Crowds: bodies that lie several deep in each other, as when many are spawned at one point.
//!
//! Their pairs grow with the square of their number, so the step keeps only some. A crowd is known by
//! having more area than there is room for, which no pile has, however dense, fast or mixed in size.

use alloc::vec::Vec;

use super::layers::Layers;
use crate::geometry::Convex;
use crate::util::{BitSet, floor_to_int, max, sort};

/// A shape counts for at least this share of a square round it, so that even segments can be a crowd.
const LEAST_FILL: f64 = 1.0 / 32.0;

struct Entry {
    /// A layer on which all of the cell's bodies meet, the cell's size, and its column and row.
    cell: (u32, u32, [i32; 2]),
    place: u32,
    size: f64,
    area: f64,
}

#[derive(Default)]
pub(super) struct Crowds {
    entries: Vec<Entry>,
    /// The places of the bodies that are in one.
    pub members: BitSet,
}

impl Crowds {
    pub fn find<'a>(&mut self, bodies: impl Iterator<Item = (Convex<'a>, Layers)>, least_size: f64) {
        self.entries.clear();
        self.entries.extend((0..).zip(bodies).map(|(place, (shape, layers))| {
            let size = max(2.0 * shape.bounds().half().max_norm(), least_size);
            let (side, center) = (cell_side(size), shape.bounds().center());
            let cell = [center.x, center.y].map(|coordinate| floor_to_int(coordinate / side));
            let cell = ((layers.on & layers.mask).trailing_zeros(), (side as f32).to_bits(), cell);
            Entry { cell, place, size, area: max(shape.area(), LEAST_FILL * size * size) }
        }));
        sort::by_key(&mut self.entries, |entry| (entry.cell, entry.place));
        self.members.clear();
        for cell in self.entries.chunk_by(|a, b| a.cell == b.cell) {
            let largest = cell.iter().fold(0.0, |largest, entry| max(largest, entry.size));
            let room = cell_side(largest) + largest;
            if cell.iter().map(|entry| entry.area).sum::<f64>() > room * room {
                cell.iter().for_each(|entry| self.members.insert(entry.place as usize));
            }
        }
    }
}

/// The least power of two that is at least `size`.
fn cell_side(size: f64) -> f64 {
    const MANTISSA: u64 = (1 << 52) - 1;
    f64::from_bits((size.to_bits() + MANTISSA) & !MANTISSA)
}
