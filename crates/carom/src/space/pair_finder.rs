//! Finds every touching pair among many boxes, from scratch.
//!
//! The boxes are counting-sorted by the grid cell of their `min` corner into flat arrays. A box's
//! possible partners are then two runs of neighbours in memory, one in its own row and one in the
//! next, tested four at a time. Cell numbers wrap, so the table's size follows the number of boxes
//! and not how far they are spread. The few boxes too big for a cell search the table instead, and
//! then get a coarser table of their own.

use alloc::vec::Vec;
use core::ops::Range;

use wide::f32x4;

use crate::math::{floor_to_int, max, min};
use crate::{Rect, Vec2, parallel};

const LANES: usize = 4;
/// The boxes in one unit of work. It is fixed, so that the output never depends on the threads.
const BATCH: usize = 4096;

/// A box and the caller's number for it.
pub(crate) type Item = (Rect, u32);

#[derive(Default)]
pub(crate) struct PairFinder {
    /// Filled by the caller, and used up by `find`.
    pub items: Vec<Item>,
    table: Table,
    batches: Vec<Batch>,
}

#[derive(Default)]
struct Batch {
    /// A box, the start of four candidates, and which of those touch it.
    matches: Vec<[u32; 3]>,
    pairs: Vec<[u32; 2]>,
}

#[derive(Default)]
struct Table {
    cell: f64,
    per_cell: f64,
    /// The difference between the keys of a cell and the one below it.
    stride: u32,
    key_mask: u32,
    /// Each unsorted item's key.
    keys: Vec<u32>,
    /// Where each key's boxes start. The first keys and their boxes are repeated after the last,
    /// so that a run never has to wrap.
    starts: Vec<u32>,
    /// How many boxes there are, without the repeats.
    len: usize,
    sorted: Vec<(Item, u32)>,
    /// `sorted` as columns of min x, min y, max x and max y.
    sides: [Vec<f32>; 4],
}

fn extent(bounds: &Rect) -> f32 {
    max(bounds.width(), bounds.height())
}

impl PairFinder {
    /// Lists the pairs, in an order that depends only on the items and their order.
    pub fn find(&mut self, least_cell: f32) -> impl Iterator<Item = &[[u32; 2]]> {
        self.batches.iter_mut().for_each(|batch| batch.pairs.clear());
        while self.items.len() > 1 {
            let fitting = max(largest_usual_extent(&self.items), least_cell);
            self.table.fill(&mut self.items, fitting);
            let (table, count) = (&self.table, self.table.len.div_ceil(BATCH));
            if self.batches.len() < count {
                self.batches.resize_with(count, Batch::default);
            }
            parallel::for_each(&mut self.batches[..count], |index, batch| {
                table.pairs_within(index * BATCH..min((index + 1) * BATCH, table.len), batch);
            });
            for item in &self.items {
                table.pairs_with(item, &mut self.batches[0].pairs);
            }
        }
        self.items.clear();
        self.batches.iter().map(|batch| &batch.pairs[..])
    }

    /// One of the lists that the last `find` returned, or nothing past the last.
    pub fn batch(&self, index: usize) -> &[[u32; 2]] {
        self.batches.get(index).map_or(&[], |batch| &batch.pairs)
    }
}

/// The largest extent that is no more than about twice that of nine boxes in ten.
fn largest_usual_extent(items: &[Item]) -> f32 {
    let mut sample = [0.0; 64];
    let taken = min(items.len(), sample.len());
    for (index, slot) in sample[..taken].iter_mut().enumerate() {
        *slot = extent(&items[(index as u64 * items.len() as u64 / taken as u64) as usize].0);
    }
    let usual = 2.0 * *sample[..taken].select_nth_unstable_by(taken * 9 / 10, f32::total_cmp).1;
    items
        .iter()
        .map(|item| extent(&item.0))
        .fold(0.0, |largest, size| max(largest, if size <= usual { size } else { 0.0 }))
}

impl Table {
    #[inline(always)]
    fn coordinates(&self, point: Vec2) -> [i32; 2] {
        let scaled = point.precise() * self.per_cell;
        [floor_to_int(scaled.x), floor_to_int(scaled.y)]
    }

    #[inline(always)]
    fn key(&self, [column, row]: [i32; 2]) -> u32 {
        (row as u32).wrapping_mul(self.stride).wrapping_add(column as u32) & self.key_mask
    }

    /// Takes the items whose extent is at most `fitting`, and leaves the rest.
    fn fill(&mut self, items: &mut Vec<Item>, fitting: f32) {
        self.cell = f64::from(fitting) * 1.0001;
        self.per_cell = 1.0 / self.cell;
        let keys = max((3 * items.len()).next_power_of_two(), 64);
        self.key_mask = keys as u32 - 1;
        // Near the square root, and sharing few factors with the table along rows, columns or diagonals.
        self.stride = keys.isqrt() as u32 & !7 | 5;

        self.starts.clear();
        self.starts.resize(keys + 2, 0);
        let mut item_keys = core::mem::take(&mut self.keys);
        item_keys.clear();
        let key_of = |bounds: &Rect| {
            if extent(bounds) <= fitting { self.key(self.coordinates(bounds.min)) } else { keys as u32 }
        };
        item_keys.extend(items.iter().map(|(bounds, _)| key_of(bounds)));
        for &key in &item_keys {
            self.starts[key as usize + 1] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += core::mem::replace(start, total);
        }
        self.sorted.resize(items.len(), Default::default());
        for (&item, &key) in items.iter().zip(&item_keys) {
            // Each start is held one place late, and ends up right as it counts its own boxes.
            let next = &mut self.starts[key as usize + 1];
            self.sorted[*next as usize] = (item, key);
            *next += 1;
        }
        self.keys = item_keys;
        self.len = self.starts[keys] as usize;
        items.clear();
        items.extend(self.sorted.drain(self.len..).map(|(item, _)| item));

        let repeated = self.stride as usize + 2;
        self.starts.truncate(keys + 1);
        self.starts.extend_from_within(1..=repeated);
        self.starts[keys + 1..].iter_mut().for_each(|start| *start += self.len as u32);
        self.sorted.extend_from_within(..self.starts[repeated] as usize);
        let parts: [fn(&Rect) -> f32; 4] = [|r| r.min.x, |r| r.min.y, |r| r.max.x, |r| r.max.y];
        for (side, part) in self.sides.iter_mut().zip(parts) {
            side.clear();
            side.extend(self.sorted.iter().map(|((bounds, _), _)| part(bounds)).chain([0.0; LANES]));
        }
    }

    /// A bit for each of the four boxes from `start` that is before `end` and touches `bounds`.
    #[inline(always)]
    fn touching(&self, bounds: &Rect, start: usize, end: usize) -> u32 {
        let side = |side: usize| {
            f32x4::from(self.sides[side][start..].first_chunk::<LANES>().copied().unwrap_or_default())
        };
        let x = side(0).simd_le(f32x4::splat(bounds.max.x)) & side(2).simd_ge(f32x4::splat(bounds.min.x));
        let y = side(1).simd_le(f32x4::splat(bounds.max.y)) & side(3).simd_ge(f32x4::splat(bounds.min.y));
        (x & y).to_bitmask() & ((1 << min(end - start, LANES)) - 1)
    }

    fn pairs_within(&self, range: Range<usize>, Batch { matches, pairs }: &mut Batch) {
        // Whether a test finds anything is a coin toss, so results are stored without a branch.
        let mut count = 0;
        for index in range {
            let ((bounds, _), key) = &self.sorted[index];
            let (key, below) = (*key as usize, (key + self.stride) as usize);
            let start = |key: usize| self.starts[key] as usize;
            for (mut first, end) in [(index + 1, start(key + 2)), (start(below - 1), start(below + 2))] {
                loop {
                    if count == matches.len() {
                        matches.resize(2 * count + 64, [0; 3]);
                    }
                    let lanes = self.touching(bounds, first, end);
                    matches[count] = [index as u32, first as u32, lanes];
                    count += usize::from(lanes != 0);
                    first += LANES;
                    if first >= end {
                        break;
                    }
                }
            }
        }
        for &[index, first, lanes] in &matches[..count] {
            self.push_pairs(self.sorted[index as usize].0.1, first as usize, lanes, pairs);
        }
    }

    #[inline(always)]
    fn push_pairs(&self, id: u32, first: usize, mut lanes: u32, pairs: &mut Vec<[u32; 2]>) {
        while lanes != 0 {
            pairs.push([id, self.sorted[first + lanes.trailing_zeros() as usize].0.1]);
            lanes &= lanes - 1;
        }
    }

    /// Pairs a box that is not in the table with those that are.
    fn pairs_with(&self, (bounds, id): &Item, pairs: &mut Vec<[u32; 2]>) {
        let mut scan = |run: Range<usize>| {
            for first in run.clone().step_by(LANES) {
                self.push_pairs(*id, first, self.touching(bounds, first, run.end), pairs);
            }
        };
        let ([left, top], [right, bottom]) =
            (self.coordinates(bounds.min).map(|low| low - 1), self.coordinates(bounds.max));
        let (columns, rows) = (right.abs_diff(left) + 1, bottom.abs_diff(top) + 1);
        let keys = u64::from(self.key_mask) + 1;
        // Wider than the stride, its rows run together; once they go right round, it meets everything.
        let (runs, width) = if columns < self.stride {
            (rows, u64::from(columns))
        } else {
            (1, u64::from(rows - 1) * u64::from(self.stride) + u64::from(columns))
        };
        if u64::from(runs - 1) * u64::from(self.stride) + width >= keys {
            return scan(0..self.len);
        }
        for row in (top..).take(runs as usize) {
            let first = u64::from(self.key([left, row]));
            let start = |key: u64| self.starts[key as usize] as usize;
            scan(start(first)..start(min(first + width, keys)));
            scan(0..start((first + width).saturating_sub(keys)));
        }
    }
}
