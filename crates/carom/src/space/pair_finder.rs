//! Finds every touching pair among many boxes, from scratch.
//!
//! The boxes are counting-sorted by the grid cell of their `min` corner into flat arrays. A box's
//! possible partners are then two runs of neighbours in memory, one in its own row and one in the
//! next. They are tested eight at a time on 16-bit coordinates, which is nearly always the whole
//! run, so the loop has no branch to mispredict. Cell numbers wrap, so the table's size follows the
//! number of boxes and not how far they are spread. The few boxes too big for a cell search the
//! table instead, and then get a coarser table of their own.

use alloc::vec::Vec;
use core::ops::Range;

use wide::bytemuck::cast;
use wide::{f32x4, i16x16};

use crate::math::{max, min};
use crate::{Rect, parallel};

const LANES: usize = 8;
/// The boxes in one unit of work. It is fixed, so that the output never depends on the threads.
const BATCH: usize = 4096;
/// A cell is 64 ticks wide.
const CELL_SHIFT: u32 = 6;
/// The ticks that a box may span, which leaves room in a cell for rounding.
const WIDEST: f32 = 61.0;
/// Up to here, an `f32` is exact to half a tick.
const MOST_TICKS: f32 = (1 << 23) as f32;

/// A box and the caller's number for it.
pub(crate) type Item = (Rect, u32);

/// The low bits of a box's min x, min y, −max x and −max y, in ticks. Rounding keeps the order of
/// numbers, so boxes that touch still do. Far ones may seem to, and are weeded out later.
type Ticks = [i16; 4];

#[derive(Default)]
pub(crate) struct PairFinder {
    /// Filled by the caller, and used up by `find`.
    pub items: Vec<Item>,
    table: Table,
    batches: Vec<Batch>,
}

#[derive(Default)]
struct Batch {
    /// A box, the start of eight candidates, and which of those seem to touch it.
    matches: Vec<[u32; 3]>,
    pairs: Vec<[u32; 2]>,
}

#[derive(Default)]
struct Table {
    ticks_per_unit: f32,
    /// The difference between the keys of a cell and the one below it.
    stride: u32,
    key_mask: u32,
    /// Each item's key, or one past the last key if it is too big.
    keys: Vec<u32>,
    /// Where each key's boxes start. The first keys and their boxes are repeated after the last,
    /// so that a run never has to wrap.
    starts: Vec<u32>,
    /// How many boxes there are, without the repeats.
    len: usize,
    /// Sorted by key, and padded for the last test.
    ticks: Vec<Ticks>,
    /// The place in the items, and the key, of each of `ticks`.
    sources: Vec<[u32; 2]>,
    /// The places of the items that are too big, in order.
    left_out: Vec<u32>,
}

#[inline(always)]
fn extent(bounds: &Rect) -> f32 {
    max(bounds.width(), bounds.height())
}

#[inline(always)]
fn sides(bounds: &Rect) -> f32x4 {
    f32x4::from([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y])
}

#[inline(always)]
fn touch(a: &Rect, b: &Rect) -> bool {
    (a.min.x <= b.max.x) & (a.min.y <= b.max.y) & (b.min.x <= a.max.x) & (b.min.y <= a.max.y)
}

/// Bit 4 × i for each lane i that is less than `end`.
#[inline(always)]
fn lanes_before(end: usize) -> u32 {
    (0x1111_1111_u64 >> (4 * (LANES - min(end, LANES)))) as u32
}

impl PairFinder {
    /// Lists the pairs, in an order that depends only on the items and their order.
    pub fn find(&mut self, least_cell: f32) -> impl Iterator<Item = &[[u32; 2]]> {
        let Self { items, table, batches } = self;
        batches.iter_mut().for_each(|batch| batch.pairs.clear());
        while items.len() > 1 {
            table.fill(items, least_cell);
            let count = table.len.div_ceil(BATCH);
            if batches.len() < count {
                batches.resize_with(count, Batch::default);
            }
            parallel::for_each(&mut batches[..count], |index, batch| {
                table.pairs_within(items, index * BATCH..min((index + 1) * BATCH, table.len), batch);
            });
            for &big in &table.left_out {
                table.pairs_with(items, &items[big as usize], &mut batches[0].pairs);
            }
            for (place, &big) in table.left_out.iter().enumerate() {
                items[place] = items[big as usize];
            }
            items.truncate(table.left_out.len());
        }
        items.clear();
        batches.iter().map(|batch| &batch.pairs[..])
    }

    /// One of the lists that the last `find` returned, or nothing past the last.
    pub fn batch(&self, index: usize) -> &[[u32; 2]] {
        self.batches.get(index).map_or(&[], |batch| &batch.pairs)
    }
}

/// The largest extent that is no more than about twice that of nine boxes in ten, and the largest
/// coordinate of any box.
fn survey(items: &[Item]) -> (f32, f32) {
    let mut sample = [0.0; 64];
    let taken = min(items.len(), sample.len());
    for (index, slot) in sample[..taken].iter_mut().enumerate() {
        *slot = extent(&items[(index as u64 * items.len() as u64 / taken as u64) as usize].0);
    }
    let usual = 2.0 * *sample[..taken].select_nth_unstable_by(taken * 9 / 10, f32::total_cmp).1;
    let measure = |(bounds, _): &Item| {
        (if extent(bounds) <= usual { extent(bounds) } else { 0.0 }, sides(bounds).abs())
    };
    let larger = |a: (f32, f32x4), b: (f32, f32x4)| (max(a.0, b.0), a.1.fast_max(b.1));
    // In fours, so that each box does not wait for the running maximum of the one before it.
    let (fours, rest) = items.as_chunks();
    let fours = fours
        .iter()
        .map(|[a, b, c, d]| larger(larger(measure(a), measure(b)), larger(measure(c), measure(d))));
    let (largest, farthest) = fours.chain(rest.iter().map(measure)).fold((0.0, f32x4::ZERO), larger);
    (largest, farthest.to_array().into_iter().fold(0.0, max))
}

impl Table {
    #[inline(always)]
    fn in_ticks(&self, bounds: &Rect) -> [i32; 4] {
        (sides(bounds) * f32x4::splat(self.ticks_per_unit)).fast_trunc_int().to_array()
    }

    #[inline(always)]
    fn key(&self, column: i32, row: i32) -> u32 {
        (row as u32).wrapping_mul(self.stride).wrapping_add(column as u32) & self.key_mask
    }

    fn fill(&mut self, items: &[Item], least_cell: f32) {
        let (usual, farthest) = survey(items);
        let fitting = max(max(usual, least_cell), farthest * (WIDEST / MOST_TICKS));
        self.ticks_per_unit = WIDEST / fitting;
        let keys = max((items.len() * 3 / 2).next_power_of_two(), 64);
        self.key_mask = keys as u32 - 1;
        // Near the square root, and sharing few factors with the table along rows, columns or diagonals.
        self.stride = keys.isqrt() as u32 & !7 | 5;
        self.sort(items, fitting);

        self.len = self.starts[keys] as usize;
        self.left_out.clear();
        self.left_out.extend(self.sources.drain(self.len..).map(|[place, _]| place));
        self.ticks.truncate(self.len);
        let repeated = self.stride as usize + 2;
        self.starts.truncate(keys + 1);
        self.starts.extend_from_within(1..=repeated);
        self.starts[keys + 1..].iter_mut().for_each(|start| *start += self.len as u32);
        self.ticks.extend_from_within(..self.starts[repeated] as usize);
        self.ticks.extend([[0; 4]; LANES]);
        self.sources.extend_from_within(..self.starts[repeated] as usize);
    }

    fn sort(&mut self, items: &[Item], fitting: f32) {
        let too_big = self.key_mask + 1;
        let (mut keys, mut starts) = (core::mem::take(&mut self.keys), core::mem::take(&mut self.starts));
        keys.clear();
        keys.extend(items.iter().map(|(bounds, _)| {
            let [left, top, ..] = self.in_ticks(bounds);
            if extent(bounds) <= fitting { self.key(left >> CELL_SHIFT, top >> CELL_SHIFT) } else { too_big }
        }));
        // Room for the repeats is made once, and to size: doubling would waste half of a large table.
        let (entries, repeats) = (too_big as usize + 2, self.stride as usize + 2);
        starts.clear();
        starts.reserve_exact(entries + repeats);
        starts.resize(entries, 0);
        // Each start is held one place late, and ends up right as it counts its own boxes.
        let late = &mut starts[1..];
        for &key in &keys {
            late[key as usize] += 1;
        }
        let mut total = 0;
        for start in &mut *late {
            total += core::mem::replace(start, total);
        }
        let (mut ticks, mut sources) = (core::mem::take(&mut self.ticks), core::mem::take(&mut self.sources));
        resize_with_room(&mut ticks, items.len());
        resize_with_room(&mut sources, items.len());
        for (place, ((bounds, _), &key)) in (0..).zip(items.iter().zip(&keys)) {
            let next = late[key as usize];
            late[key as usize] = next + 1;
            let [left, top, right, bottom] = self.in_ticks(bounds);
            ticks[next as usize] = [left, top, -right, -bottom].map(|tick| tick as i16);
            sources[next as usize] = [place, key];
        }
        (self.keys, self.starts, self.ticks, self.sources) = (keys, starts, ticks, sources);
    }

    /// Bit 4 × i is set if box `first` + i is before `end` and seems to touch a box whose max x,
    /// max y, −min x and −min y are repeated in `limits`.
    #[inline(always)]
    fn candidates(&self, limits: i16x16, first: usize, end: usize) -> u32 {
        let boxes = self.ticks[first..first + LANES].first_chunk::<LANES>().copied().unwrap_or_default();
        let [low, high] = cast::<_, [i16x16; 2]>(boxes).map(|four| (limits - four).to_bitmask());
        let apart = low | high << 16;
        let apart = apart | apart >> 2;
        !(apart | apart >> 1) & lanes_before(end - first)
    }

    fn pairs_within(&self, items: &[Item], range: Range<usize>, Batch { matches, pairs }: &mut Batch) {
        // Whether a test finds anything is a coin toss, so results are stored without a branch.
        let mut count = 0;
        let boxes = self.ticks[range.clone()].iter().zip(&self.sources[range.clone()]);
        for (index, (&[left, top, right, bottom], &[place, key])) in range.zip(boxes) {
            let limits = i16x16::ZERO - cast::<_, i16x16>([[right, bottom, left, top]; 4]);
            let starts = &self.starts[key as usize + 2..][..self.stride as usize + 1];
            let Some(&[below_first, _, _, below_end]) = starts.last_chunk() else { continue };
            let mut scan = |mut first: usize, end: usize| loop {
                if count == matches.len() {
                    matches.resize(2 * count + 64, [0; 3]);
                }
                let lanes = self.candidates(limits, first, end);
                matches[count] = [place, first as u32, lanes];
                count += usize::from(lanes != 0);
                first += LANES;
                if first >= end {
                    break;
                }
            };
            scan(index + 1, starts[0] as usize);
            scan(below_first as usize, below_end as usize);
        }
        // One candidate of each match is settled in a pass, and matches that have more are kept.
        while count > 0 {
            let mut found = pairs.len();
            pairs.resize(found + count, [0; 2]);
            for index in 0..core::mem::take(&mut count) {
                let [place, first, lanes] = matches[index];
                let [other, _] = self.sources[(first + lanes.trailing_zeros() / 4) as usize];
                let (a, b) = (&items[place as usize], &items[other as usize]);
                pairs[found] = [a.1, b.1];
                found += usize::from(touch(&a.0, &b.0));
                matches[count] = [place, first, lanes & (lanes - 1)];
                count += usize::from(lanes & (lanes - 1) != 0);
            }
            pairs.truncate(found);
        }
    }

    /// Pairs a box that is not in the table with those that are.
    fn pairs_with(&self, items: &[Item], (bounds, id): &Item, pairs: &mut Vec<[u32; 2]>) {
        let ticks @ [left, top, right, bottom] = self.in_ticks(bounds);
        let limits = cast([[right, bottom, -left, -top].map(|tick| tick as i16); 4]);
        let fits_16_bits = max(right - left, bottom - top) < 1 << 14;
        let mut scan = |run: Range<usize>| {
            for first in run.clone().step_by(LANES) {
                let mut lanes = if fits_16_bits {
                    self.candidates(limits, first, run.end)
                } else {
                    lanes_before(run.end - first)
                };
                while lanes != 0 {
                    let [place, _] = self.sources[first + lanes.trailing_zeros() as usize / 4];
                    let (other_bounds, other) = &items[place as usize];
                    if touch(bounds, other_bounds) {
                        pairs.push([*id, *other]);
                    }
                    lanes &= lanes - 1;
                }
            }
        };
        let [left, top, right, bottom] = ticks.map(|tick| tick >> CELL_SHIFT);
        let (left, top) = (left - 1, top - 1);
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
            let first = u64::from(self.key(left, row));
            let start = |key: u64| self.starts[key as usize] as usize;
            scan(start(first)..start(min(first + width, keys)));
            if first + width > keys {
                scan(0..start(first + width - keys));
            }
        }
    }
}

/// Leaves room for the repeats, so that their number can vary without a new allocation.
fn resize_with_room<T: Copy + Default>(list: &mut Vec<T>, len: usize) {
    if list.capacity() < len + len / 8 + 4 * LANES {
        list.reserve_exact(len + len / 4 + 8 * LANES - list.len());
    }
    list.resize(len, T::default());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Vec2, vec2};

    #[test]
    fn finds_each_pair_that_a_scan_finds_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut finder = PairFinder::default();
        for _ in 0..300 {
            let area = vec2(rng.f32(), rng.f32()) * [0.0, 30.0, 300.0, 3000.0][rng.usize(..4)];
            let origins = [0.0, -100.0, 16_384.0, -990_000.0].map(Vec2::splat);
            let (groups, unit) = (rng.usize(1..=4), [0.01, 1.0][rng.usize(..2)]);
            let items: Vec<_> = (0..rng.u32(..400))
                .map(|id| {
                    let largest = [12.0, 300.0, 1e5]
                        [[rng.u8(..20), rng.u8(..5)].iter().take_while(|&&n| n == 0).count()];
                    // Whole numbers make boxes that only just touch.
                    let mut whole =
                        |most: Vec2| vec2(libm::roundf(rng.f32() * most.x), libm::roundf(rng.f32() * most.y));
                    let (corner, size) = (whole(area), whole(Vec2::splat(largest)));
                    (Rect::from_corner((origins[rng.usize(..groups)] + corner) * unit, size * unit), id)
                })
                .collect();
            let partners = |a: Item| {
                items.iter().filter(move |b| a.1 < b.1 && touch(&a.0, &b.0)).map(move |b| [a.1, b.1])
            };
            let expected: Vec<_> = items.iter().copied().flat_map(partners).collect();
            finder.items.clone_from(&items);
            let mut found: Vec<_> =
                finder.find(4.0 * unit).flatten().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
            found.sort_unstable();
            assert_eq!(found, expected);
        }
    }
}
