//! Pair finding: every touching pair among many boxes, from scratch.
//!
//! Boxes of the usual size go in a [`Table`]. The few that are too big for its cells query it
//! instead, and then get a coarser table of their own.

use alloc::vec::Vec;

use super::pair_table::{Item, Table};
use crate::util::{min, parallel};

/// The boxes in one unit of work. It is fixed, so that the output never depends on the threads.
const BATCH: usize = 4096;

#[derive(Default)]
pub(crate) struct PairFinder {
    /// Filled by the caller, and used up by `find`.
    pub items: Vec<Item>,
    table: Table,
    batches: Vec<Vec<[u32; 2]>>,
}

impl PairFinder {
    /// Lists the pairs in batches, in an order that depends only on the items and their order.
    pub fn find(&mut self, least_cell: f32) -> &[Vec<[u32; 2]>] {
        let Self { items, table, batches } = self;
        batches.iter_mut().for_each(Vec::clear);
        while items.len() > 1 {
            table.fill(items, least_cell);
            let count = table.len.div_ceil(BATCH);
            if batches.len() < count {
                batches.resize_with(count, Vec::new);
            }
            parallel::for_each(&mut batches[..count], |index, pairs| {
                table.pairs_within(items, index * BATCH..min((index + 1) * BATCH, table.len), pairs);
            });
            for &big in &table.left_out {
                table.pairs_with(items, &items[big as usize], &mut batches[0]);
            }
            for (place, &big) in table.left_out.iter().enumerate() {
                items[place] = items[big as usize];
            }
            items.truncate(table.left_out.len());
        }
        items.clear();
        batches
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rect, Vec2, touches, vec2};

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
                items.iter().filter(move |b| a.1 < b.1 && touches(a.0, b.0)).map(move |b| [a.1, b.1])
            };
            let expected: Vec<_> = items.iter().copied().flat_map(partners).collect();
            finder.items.clone_from(&items);
            let mut found: Vec<_> =
                finder.find(4.0 * unit).iter().flatten().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
            found.sort_unstable();
            assert_eq!(found, expected);
        }
    }
}
