//! A sorted grid for pair finding: boxes of about one size, with those that touch close in memory.
//!
//! The boxes are counting-sorted by the grid cell of their `min` corner into flat arrays. A box's
//! possible partners are then two runs, one in its own row and one in the next. They are tested
//! eight at a time on 16-bit coordinates, which is nearly always the whole run, so the loop has no
//! branch to mispredict. Cell numbers wrap, so the table's size follows the number of boxes and not
//! how far they are spread.

use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;

use arrayvec::ArrayVec;
use bytemuck::cast;
use smallvec::SmallVec;
use wide::{CmpLe, f32x4, i16x8, i16x16, i32x4};

use crate::util::{Digest, for_each_matching, max, min, set_bits, sort};
use crate::{Rect, Vec2};

const LANES: usize = 8;
/// A cell is 64 ticks wide.
const CELL_SHIFT: u32 = 6;
/// The ticks that a box may span, which leaves room in a cell for rounding.
const WIDEST: f32 = 61.0;
/// Up to here, an `f32` is exact to half a tick.
const MOST_TICKS: f32 = (1 << 23) as f32;
/// Keeps a box that is beside a crowd, and touches none of it, from trying all of it.
const MOST_TRIES: u64 = 256;

/// A box and the caller's number for it.
pub(crate) type Item = (Rect, u32);

/// The low bits of a box's min x, min y, −max x and −max y, in ticks. Rounding keeps the order of
/// numbers, so boxes that touch still do. Far ones may seem to, and are weeded out later.
type Ticks = [i16; 4];

/// A box's place in the items, the start of eight candidates, and which of those seem to touch it.
type Match = [u32; 3];
type Matches = ArrayVec<Match, 256>;

#[derive(Default)]
pub(super) struct Table {
    ticks_per_unit: f32,
    /// The largest coordinate of any item.
    farthest: f32,
    /// The difference between the keys of a cell and the one below it.
    stride: u32,
    key_mask: u32,
    /// Each item's key, or one past the last key if it is too big.
    keys: Vec<[u32; 4]>,
    /// Where each key's boxes start. The first keys and their boxes are repeated after the last,
    /// so that a run never has to wrap.
    starts: Vec<u32>,
    /// How many boxes there are, without the repeats.
    pub len: usize,
    /// Sorted by key, and padded for the last test.
    ticks: Vec<Ticks>,
    /// The place in the items, and the key, of each of `ticks`.
    sources: Vec<[u32; 2]>,
    /// The places of the items that are too big, in order.
    pub left_out: Vec<u32>,
}

#[inline(always)]
fn sides(bounds: &Rect) -> f32x4 {
    f32x4::from([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y])
}

#[inline(always)]
fn in_ticks(lengths: f32x4, ticks_per_unit: f32) -> i32x4 {
    (lengths * ticks_per_unit).fast_trunc_int()
}

/// Visits the sides of four boxes at a time, one box to a lane. The last is repeated to make up four.
#[inline(always)]
fn by_fours(items: &[Item], mut visit: impl FnMut([f32x4; 4])) {
    let (fours, rest) = items.as_chunks();
    let last = rest.last().map(|last| [0, 1, 2, 3].map(|lane| *rest.get(lane).unwrap_or(last)));
    for list in [fours, last.as_slice()] {
        for [a, b, c, d] in list {
            visit(f32x4::transpose([sides(&a.0), sides(&b.0), sides(&c.0), sides(&d.0)]));
        }
    }
}

#[inline(always)]
fn extents([left, top, right, bottom]: [f32x4; 4]) -> f32x4 {
    (right - left).fast_max(bottom - top)
}

#[inline(always)]
fn touch(a: &Rect, b: &Rect) -> bool {
    let (low, high) = ([a.min.x, a.min.y, b.min.x, b.min.y], [b.max.x, b.max.y, a.max.x, a.max.y]);
    f32x4::from(low).cmp_le(f32x4::from(high)).all()
}

/// Bit 4 × i for each lane i that is less than `end`.
#[inline(always)]
fn lanes_before(end: usize) -> u32 {
    const MASKS: [u32; LANES + 1] =
        [0, 0x1, 0x11, 0x111, 0x1111, 0x1_1111, 0x11_1111, 0x111_1111, 0x1111_1111];
    MASKS[min(end, LANES)]
}

/// The largest extent that is no more than about twice that of nine boxes in ten, and the largest
/// coordinate of any box.
fn survey(items: &[Item]) -> (f32, f32) {
    let mut sample = [0.0; 32];
    let taken = min(items.len(), sample.len());
    for (index, slot) in sample[..taken].iter_mut().enumerate() {
        // Steps of the golden ratio never fall in with a pattern, such as every hundredth box being big.
        let share = u64::from((index as u32).wrapping_mul(0x9e37_79b9));
        let place = if taken == items.len() { index } else { ((share * items.len() as u64) >> 32) as usize };
        let size = items[place].0.size();
        *slot = max(size.x, size.y);
    }
    sort::ascending(&mut sample[..taken]);
    let usual = f32x4::splat(2.0 * sample[taken * 9 / 10]);
    let (mut largest, mut farthest) = (f32x4::ZERO, f32x4::ZERO);
    by_fours(items, |sides @ [left, top, right, bottom]| {
        largest = largest.fast_max(extents(sides) & extents(sides).cmp_le(usual));
        farthest = farthest.fast_max(right.fast_max(bottom).fast_max(-left.fast_min(top)));
    });
    [largest, farthest].map(|lanes| lanes.to_array().into_iter().fold(0.0, max)).into()
}

impl Table {
    #[inline(always)]
    fn key(&self, column: i32, row: i32) -> u32 {
        (row as u32).wrapping_mul(self.stride).wrapping_add(column as u32) & self.key_mask
    }

    /// Visits the table filled with the items of the usual size, then with the usual ones of the `rest`,
    /// and so on.
    pub fn for_each_size(
        &mut self,
        items: &[Item],
        least_cell: f32,
        rest: &mut Vec<Item>,
        mut visit: impl FnMut(&Self, &[Item]),
    ) {
        self.fill(items, least_cell);
        visit(self, items);
        rest.extend(self.left_out.iter().map(|&big| items[big as usize]));
        while !rest.is_empty() {
            self.fill(rest, least_cell);
            visit(self, rest);
            for (place, &big) in self.left_out.iter().enumerate() {
                rest[place] = rest[big as usize];
            }
            rest.truncate(self.left_out.len());
        }
    }

    fn fill(&mut self, items: &[Item], least_cell: f32) {
        let (usual, farthest) = survey(items);
        let fitting = max(max(usual, least_cell), farthest * (WIDEST / MOST_TICKS));
        (self.ticks_per_unit, self.farthest) = (WIDEST / fitting, farthest);
        let keys = max(items.len().next_power_of_two(), 64);
        self.key_mask = keys as u32 - 1;
        // Near the square root, and sharing few factors with the table along rows, columns or diagonals.
        self.stride = keys.isqrt() as u32 & !7 | 5;
        self.find_keys(items, fitting);
        self.sort(items);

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

    /// [`key`](Self::key), four at a time.
    fn find_keys(&mut self, items: &[Item], fitting: f32) {
        let (stride, mask) = (i32x4::splat(self.stride as i32), i32x4::splat(self.key_mask as i32));
        let ticks_per_unit = self.ticks_per_unit;
        self.keys.resize(items.len().div_ceil(4), [0; 4]);
        let mut places = self.keys.iter_mut();
        by_fours(items, |sides @ [left, top, ..]| {
            let cell = |side| in_ticks(side, ticks_per_unit) >> CELL_SHIFT;
            let fits: i32x4 = cast(extents(sides).cmp_le(f32x4::splat(fitting)));
            if let Some(place) = places.next() {
                *place = cast(fits.blend((cell(top) * stride + cell(left)) & mask, mask + 1));
            }
        });
    }

    fn sort(&mut self, items: &[Item]) {
        let keys = &self.keys.as_flattened()[..items.len()];
        // Room for the repeats is made once, and to size: doubling would waste half of a large table.
        let (entries, repeats) = (self.key_mask as usize + 3, self.stride as usize + 2);
        self.starts.clear();
        self.starts.reserve_exact(entries + repeats);
        self.starts.resize(entries, 0);
        // Each start is held one place late, and ends up right as it counts its own boxes.
        let late = &mut self.starts[1..];
        sort::find_starts(keys, late, |key| key as usize);
        resize_with_room(&mut self.ticks, items.len());
        resize_with_room(&mut self.sources, items.len());
        let (ticks, sources) = (&mut self.ticks[..items.len()], &mut self.sources[..items.len()]);
        let scale = f32x4::from([1.0, 1.0, -1.0, -1.0]) * self.ticks_per_unit;
        let ticks_of = |a: &Item, b: &Item| -> [Ticks; 2] {
            let whole = [(sides(&a.0) * scale).fast_trunc_int(), (sides(&b.0) * scale).fast_trunc_int()];
            cast(i16x8::from_i32x8_truncate(cast(whole)))
        };
        let mut place = |key: u32| sort::take_place(&mut late[key as usize]);
        let (fours, rest) = items.as_chunks();
        for (first, ([a, b, c, d], &keys)) in (0..).step_by(4).zip(fours.iter().zip(&self.keys)) {
            let four: [Ticks; 4] = cast([ticks_of(a, b), ticks_of(c, d)]);
            let places = [place(keys[0]), place(keys[1]), place(keys[2]), place(keys[3])];
            for lane in 0..4 {
                (ticks[places[lane]], sources[places[lane]]) =
                    (four[lane], [first + lane as u32, keys[lane]]);
            }
        }
        for (index, item) in (4 * fours.len()..).zip(rest) {
            let place = place(keys[index]);
            (ticks[place], sources[place]) = (ticks_of(item, item)[0], [index as u32, keys[index]]);
        }
    }

    /// Bit 4 × i is set if box `first` + i is before `end` and seems to touch a box whose max x,
    /// max y, −min x and −min y are repeated in `limits`.
    #[inline(always)]
    fn candidates(&self, limits: i16x16, first: usize, end: usize) -> u32 {
        let boxes = self.ticks[first..first + LANES].first_chunk::<LANES>().copied().unwrap_or_default();
        let [low, high] =
            cast::<_, [i16x16; 2]>(boxes).map(|four| (limits - four).move_mask().cast_unsigned());
        let apart = low | high << 16;
        let apart = apart | apart >> 2;
        !(apart | apart >> 1) & lanes_before(end - first)
    }

    /// Pairs each of a range of the table's boxes with those after it. It may stop once there are more
    /// than `most` pairs.
    pub fn pairs_within(&self, items: &[Item], range: Range<usize>, most: usize, pairs: &mut Vec<[u32; 2]>) {
        // Whether a test finds anything is unpredictable, so all are kept, and filtered by `found`.
        let (mut tests, mut count, mut found) = ([[0; 3]; 64], 0, 0_u64);
        let mut matches = Matches::new();
        let keys = self.key_mask as usize + 1;
        let (beside, below) =
            (&self.starts[2..][..keys], &self.starts[self.stride as usize - 1..][..keys + 3]);
        let boxes = self.ticks[range.clone()].iter().zip(&self.sources[range.clone()]);
        for (index, (&ticks, &[place, key])) in range.zip(boxes) {
            let [low, high] = cast::<_, [u32; 2]>(ticks);
            let limits = i16x16::ZERO - cast::<_, i16x16>([[high, low]; 4]);
            let mut scan = |mut first: usize, end: usize| loop {
                if count >= tests.len() {
                    self.sift(items, (&tests, found), &mut matches, pairs);
                    (count, found) = (0, 0);
                    if pairs.len() > most {
                        break false;
                    }
                }
                let lanes = self.candidates(limits, first, end);
                tests[count] = [place, first as u32, lanes];
                found = found << 1 | u64::from(lanes != 0);
                count += 1;
                first += LANES;
                if first >= end {
                    break true;
                }
            };
            let key = key as usize;
            let (own_end, below_first, below_end) = (beside[key], below[key], below[key + 3]);
            if !(scan(index + 1, own_end as usize) && scan(below_first as usize, below_end as usize)) {
                return;
            }
        }
        self.sift(items, (&tests[..count], found), &mut matches, pairs);
        self.settle(items, &mut matches, pairs);
    }

    /// Keeps the tests that found something. The lowest bit of `found` is that of the last.
    #[inline(never)]
    fn sift(
        &self,
        items: &[Item],
        (tests, found): (&[Match], u64),
        matches: &mut Matches,
        pairs: &mut Vec<[u32; 2]>,
    ) {
        if matches.remaining_capacity() < tests.len() {
            self.settle(items, matches, pairs);
        }
        let in_order = found.reverse_bits().checked_shr(64 - tests.len() as u32).unwrap_or(0);
        set_bits(in_order).for_each(|test| matches.push(tests[test]));
    }

    /// One candidate of each match is settled in a pass, and matches that have more are kept.
    #[inline(never)]
    fn settle(&self, items: &[Item], matches: &mut Matches, pairs: &mut Vec<[u32; 2]>) {
        while !matches.is_empty() {
            for &[place, first, lanes] in &*matches {
                let [other, _] = self.sources[(first + lanes.trailing_zeros() / 4) as usize];
                let (a, b) = (&items[place as usize], &items[other as usize]);
                if touch(&a.0, &b.0) {
                    pairs.push([a.1, b.1]);
                }
            }
            let (list, mut kept) = (Cell::from_mut(&mut matches[..]).as_slice_of_cells(), 0);
            let others = |[place, first, lanes]: Match| [place, first, lanes & (lanes - 1)];
            for_each_matching(
                list.len(),
                |index| others(list[index].get())[2] != 0,
                |index| {
                    list[kept].set(others(list[index].get()));
                    kept += 1;
                },
            );
            matches.truncate(kept);
        }
    }

    /// Pairs a box that is not in the table with those that are, unless there are more than `most` pairs.
    pub fn pairs_with(&self, items: &[Item], (bounds, id): &Item, most: usize, pairs: &mut Vec<[u32; 2]>) {
        let Some(ticks @ [left, top, right, bottom]) = self.ticks_of(bounds).filter(|_| pairs.len() <= most)
        else {
            return;
        };
        let limits = cast([[right, bottom, -left, -top].map(|tick| tick as i16); 4]);
        let fits_16_bits = max(right - left, bottom - top) < 1 << 14;
        self.runs_near(ticks, |run| {
            for first in run.clone().step_by(LANES) {
                let lanes = if fits_16_bits {
                    self.candidates(limits, first, run.end)
                } else {
                    lanes_before(run.end - first)
                };
                for bit in set_bits(lanes) {
                    let [place, _] = self.sources[first + bit / 4];
                    let (other_bounds, other) = &items[place as usize];
                    if touch(bounds, other_bounds) {
                        pairs.push([*id, *other]);
                    }
                }
            }
        });
    }

    /// The numbers of the table's boxes that touch a box, in an order that is shuffled by its own, so
    /// that the first few are a fair sample. It ends early if very many are near.
    pub fn shuffled_partners(&self, items: &[Item], &(bounds, id): &Item) -> impl Iterator<Item = u32> {
        let mut runs = SmallVec::<[Range<usize>; 6]>::new();
        self.ticks_of(&bounds).into_iter().for_each(|ticks| self.runs_near(ticks, |run| runs.push(run)));
        let period = runs.iter().map(Range::len).sum::<usize>().next_power_of_two() as u64;
        let seed = Digest::new().word(id).finish();
        let mut state = seed >> 32;
        (0..min(period, MOST_TRIES)).filter_map(move |_| {
            // This generator comes to every place once, and falls in with no pattern among the items.
            state = state.wrapping_mul(0x9e37_79b5).wrapping_add(seed | 1) % period;
            let mut place = state as usize;
            let run =
                runs.iter().find(|run| place.checked_sub(run.len()).map(|rest| place = rest).is_none())?;
            let (other_bounds, other) = &items[self.sources[run.start + place][0] as usize];
            touch(&bounds, other_bounds).then_some(*other)
        })
    }

    /// Whether a box is less than half as wide as the table's may be.
    pub fn dwarfs(&self, bounds: &Rect) -> bool {
        2.0 * max(bounds.width(), bounds.height()) * self.ticks_per_unit < WIDEST
    }

    /// The part of any box that is within the items' range, beyond which ticks could overflow.
    #[inline(always)]
    fn ticks_of(&self, bounds: &Rect) -> Option<[i32; 4]> {
        let (range, farthest) = (Vec2::splat(self.farthest), f32x4::splat(self.farthest));
        let within = sides(bounds).fast_min(farthest).fast_max(-farthest);
        touch(bounds, &Rect { min: -range, max: range })
            .then(|| in_ticks(within, self.ticks_per_unit).to_array())
    }

    /// Visits runs of the table that hold, once each, all that a box may touch.
    #[inline(always)]
    fn runs_near(&self, ticks: [i32; 4], mut scan: impl FnMut(Range<usize>)) {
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
