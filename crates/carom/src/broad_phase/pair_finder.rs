//! Pair finding: the touching pairs among many boxes, from scratch.
//!
//! The boxes are dealt into [groups](super::layers), and only groups that meet are searched. A group's
//! boxes of the usual size go in a [`Table`]. The few that are too big for its cells query it instead,
//! and then get a coarser table of their own. Smaller groups query each of these tables.
//!
//! A bounded search that finds too many pairs starts again, with the [`Crowds`] in groups of their own.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::crowds::Crowds;
use super::layers::Layers;
use super::pair_table::{Item, Table};
use crate::geometry::Convex;
use crate::util::{max, min, parallel, sort};

/// The boxes in one unit of work. It is fixed, so that the output never depends on the threads.
const BATCH: usize = 4096;
/// With more pairs than this for each box, there may be a crowd. A packed pile has about four.
const USUAL_PAIRS: usize = 12;
/// The partners that a member of a crowd picks from a table of others. About as many pick it.
const PICKS: usize = 4;
/// Their centres are within this share of the distance at which their bounds would touch.
const DEEP_SHARE: f64 = 0.625;

/// What the finder may ask about its items, by their numbers.
pub(crate) struct PairSearch<'a> {
    pub least_cell: f32,
    pub layers_of: &'a dyn Fn(u32) -> Layers,
    /// False only if every item has a layer that is in its own mask, which saves asking.
    pub any_pass_their_own: bool,
    /// With this, the search is bounded: a body may keep only a few of its pairs with a crowd, if it is
    /// in one itself or is much smaller than that crowd's members.
    pub shape_of: Option<&'a dyn Fn(u32) -> Convex<'a>>,
}

#[derive(Default)]
struct Group {
    layers: Layers,
    crowded: bool,
    items: Vec<Item>,
}

#[derive(Default)]
pub(crate) struct PairFinder {
    /// Filled by the caller, and used up by `find`.
    pub items: Vec<Item>,
    /// The first is for what meets its own kind and is in no crowd. Empty ones are kept for their memory.
    groups: Vec<Group>,
    crowds: Crowds,
    table: Table,
    rest: Vec<Item>,
    /// Pairs with members of crowds, perhaps twice.
    picked: Vec<[u32; 2]>,
    batches: Vec<Vec<[u32; 2]>>,
}

impl PairFinder {
    /// Whether the last search may have left out pairs within a crowd.
    pub fn found_crowd(&self) -> bool {
        !self.crowds.members.is_empty()
    }

    /// Lists in batches the pairs that touch and meet, and perhaps others that touch, in an order that
    /// depends only on the items and their order.
    pub fn find(&mut self, search: &PairSearch) -> &[Vec<[u32; 2]>] {
        self.groups.resize_with(max(self.groups.len(), 1), Group::default);
        self.batches.resize_with(max(self.batches.len(), self.items.len() / BATCH + 1), Vec::new);
        let budget = if search.shape_of.is_some() { USUAL_PAIRS } else { usize::MAX };
        self.crowds.members.clear();
        self.deal(search, search.any_pass_their_own);
        if let (false, Some(shape_of)) = (self.search_groups(search, budget), search.shape_of) {
            self.groups.iter_mut().for_each(|group| self.items.append(&mut group.items));
            let bodies = self.items.iter().map(|&(_, id)| (shape_of(id), (search.layers_of)(id)));
            self.crowds.find(bodies, f64::from(search.least_cell) / 16.0);
            self.deal(search, true);
            self.search_groups(search, usize::MAX);
        }
        self.groups.iter_mut().for_each(|group| group.items.clear());
        // One list serves as both, so that the usual search holds its items only once.
        core::mem::swap(&mut self.items, &mut self.groups[0].items);
        &self.batches
    }

    /// Moves the items to their groups: if they are not `mixed`, all to the first.
    fn deal(&mut self, search: &PairSearch, mixed: bool) {
        let Self { items, groups, crowds, .. } = self;
        let mut common = if mixed { Layers::default() } else { Layers::ALL };
        if mixed {
            let mut places = 0..;
            items.retain(|&item| {
                let layers = (search.layers_of)(item.1);
                let crowded = places.next().is_some_and(|place| crowds.members.contains(place));
                let stays = layers.meets_itself() && !crowded;
                if stays {
                    common = common.union(layers);
                } else {
                    join(groups, item, layers, crowded);
                }
                stays
            });
        }
        groups[0].layers = common;
        core::mem::swap(items, &mut groups[0].items);
    }

    /// Gives up, and returns false, if there are more than about `budget` pairs for each item.
    fn search_groups(&mut self, search: &PairSearch, budget: usize) -> bool {
        let Self { groups, table, rest, picked, batches, .. } = self;
        batches.iter_mut().for_each(Vec::clear);
        // The first batch also takes the pairs that queries find.
        let count = groups.iter().map(|group| group.items.len()).sum();
        let most = |batch: usize| budget.saturating_mul(if batch == 0 { count } else { BATCH });
        for (place, group) in groups.iter().enumerate() {
            let within = group.layers.meets_itself() && !group.crowded && group.items.len() > 1;
            let askers = groups.iter().enumerate().filter(|&(other_place, other)| {
                // Calm groups query crowds, so that a body can stop at a few partners from one.
                let lesser = (other.crowded, other.items.len(), other_place)
                    < (group.crowded, group.items.len(), place);
                !other.items.is_empty()
                    && other.layers.meets(group.layers)
                    && (lesser || other.crowded && group.crowded)
            });
            if group.items.is_empty() || !within && askers.clone().next().is_none() {
                continue;
            }
            table.for_each_size(&group.items, search.least_cell, rest, |table, items| {
                if within {
                    parallel::for_each(&mut batches[..table.len.div_ceil(BATCH)], |batch, pairs| {
                        let range = batch * BATCH..min((batch + 1) * BATCH, table.len);
                        table.pairs_within(items, range, most(batch), pairs);
                    });
                    for &big in &table.left_out {
                        table.pairs_with(items, &items[big as usize], most(0), &mut batches[0]);
                    }
                }
                for (_, other) in askers.clone() {
                    for asker in
                        other.items.iter().filter(|item| (search.layers_of)(item.1).meets(group.layers))
                    {
                        // Any number of small bodies can be deep in a crowd of large ones.
                        let picks = (other.crowded || group.crowded && table.dwarfs(&asker.0))
                            .then(|| pick(search, asker.1, table.shuffled_partners(items, asker)));
                        match picks.filter(|picks| other.crowded || picks.is_full()) {
                            Some(picks) => picked.extend(picks),
                            None => table.pairs_with(items, asker, most(0), &mut batches[0]),
                        }
                    }
                }
            });
        }
        sort::ascending(picked);
        picked.dedup();
        batches[0].append(picked);
        batches.iter().enumerate().all(|(batch, pairs)| pairs.len() <= most(batch))
    }
}

/// Pairs an item with the first few of its `partners` that it meets and is deep in. Those that it has got out of
/// make way for others.
fn pick(search: &PairSearch, id: u32, partners: impl Iterator<Item = u32>) -> ArrayVec<[u32; 2], PICKS> {
    let layers = (search.layers_of)(id);
    let met = partners.filter(|&other| other != id && layers.meets((search.layers_of)(other)));
    let bounds = |id: u32| search.shape_of.map(|shape_of| shape_of(id).bounds());
    let is_deep = |&other: &u32| {
        bounds(id).zip(bounds(other)).is_none_or(|(a, b)| {
            let (offset, reach) = ((a.center() - b.center()).abs(), (a.half() + b.half()) * DEEP_SHARE);
            offset.x <= reach.x && offset.y <= reach.y
        })
    };
    met.filter(is_deep).take(PICKS).map(|other| [min(id, other), max(id, other)]).collect()
}

/// Adds an item to a group other than the first.
fn join(groups: &mut Vec<Group>, item: Item, layers: Layers, crowded: bool) {
    let in_use = groups.iter().enumerate().skip(1).take_while(|(_, group)| !group.items.is_empty());
    let alike = in_use.clone().filter(|(_, group)| group.crowded == crowded);
    let (found, layers) =
        layers.choose_group(alike.map(|(place, group)| (place, group.layers)), || in_use.clone().count());
    let place = found.unwrap_or_else(|| in_use.count() + 1);
    groups.resize_with(max(groups.len(), place + 1), Group::default);
    let group = &mut groups[place];
    group.layers = if found.is_some() { group.layers.union(layers) } else { layers };
    group.crowded = crowded;
    group.items.push(item);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Circle, Rect, Segment, Shape, Vec2, touches, vec2};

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
            assert_eq!(find(&mut finder, &items, unit, &|_| Layers::ALL, None), expected);

            let kinds: Vec<_> = (0..[1, 3, 10, 200][rng.usize(..4)])
                .map(|_| {
                    let on = [1 << rng.u32(..4), rng.u32(..) & rng.u32(..)][rng.usize(..2)];
                    Layers { on, mask: rng.u32(..) & [!on, !on, !0][rng.usize(..3)] }
                })
                .collect();
            let layers_of = |id: u32| kinds[id as usize % kinds.len()];
            let meets = |&[a, b]: &[u32; 2]| layers_of(a).meets(layers_of(b));
            let found = find(&mut finder, &items, unit, &layers_of, None);
            assert!(found.into_iter().filter(meets).eq(expected.into_iter().filter(meets)));
        }
    }

    /// In order. With `shapes`, the search is bounded.
    fn find(
        finder: &mut PairFinder,
        items: &[Item],
        unit: f32,
        layers_of: &dyn Fn(u32) -> Layers,
        shapes: Option<&[Shape]>,
    ) -> Vec<[u32; 2]> {
        let shape_of = |id: u32| Convex::of(&shapes.unwrap()[id as usize]);
        let search = PairSearch {
            least_cell: 4.0 * unit,
            layers_of,
            any_pass_their_own: items.iter().any(|item| !layers_of(item.1).meets_itself()),
            shape_of: shapes.map(|_| &shape_of as _),
        };
        finder.items.extend(items);
        let mut found: Vec<_> =
            finder.find(&search).iter().flatten().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        found.sort_unstable();
        found
    }

    /// The pairs among shapes whose boxes reach `margin` beyond them.
    fn pairs(
        shapes: &[Shape],
        margin: f32,
        layers_of: &dyn Fn(u32) -> Layers,
        bounded: bool,
    ) -> Vec<[u32; 2]> {
        let items: Vec<_> = shapes.iter().map(|shape| shape.bounds().expanded(margin)).zip(0..).collect();
        find(&mut PairFinder::default(), &items, 1.0, layers_of, bounded.then_some(shapes))
    }

    #[test]
    fn sparks_are_paired_only_with_the_few_that_they_meet() {
        // Each kind of spark wants the layer of the next, which does not want it back.
        let layers_of = |id: u32| match id {
            0 => Layers { on: 1, mask: u32::MAX },
            _ => Layers { on: 2 << (id % 8), mask: 4 << (id % 8) | 1 },
        };
        let found = pairs(&[Circle::new(Vec2::ZERO, 2.0).into(); 2000], 0.0, &layers_of, false);
        assert!(found.into_iter().eq((1..2000).map(|spark| [0, spark])));
    }

    #[test]
    fn each_body_in_a_crowd_keeps_a_few_pairs() {
        let teams = |id: u32| Layers { on: 1 << (id % 2), mask: 2 >> (id % 2) };
        let worlds = |id: u32| Layers { on: 1 << (id % 5), mask: 1 << (id % 5) };
        let shapes: [Shape; 4] = [
            Circle::new([0.0, 0.0], 3.0).into(),
            Rect::from_corner([-7.0, 900.0], [40.0, 2.0]).into(),
            Segment::new([0.0, 0.0], [9.0, 9.0]).into(),
            vec2(5.0, 5.0).into(),
        ];
        for layers_of in [&(|_| Layers::ALL) as &dyn Fn(u32) -> Layers, &teams, &worlds] {
            for shape in shapes {
                let (found, mut counts) = (pairs(&[shape; 5000], 0.1, layers_of, true), [0; 5000]);
                assert!(found.is_sorted_by(|a, b| a < b), "a pair came twice");
                assert!(found.iter().all(|&[a, b]| layers_of(a).meets(layers_of(b))));
                found.iter().flatten().for_each(|&id| counts[id as usize] += 1);
                assert!(counts.iter().all(|count| (PICKS..=6 * PICKS).contains(count)));
            }
        }
    }

    #[test]
    fn grains_inside_a_crowd_of_boulders_keep_a_few_pairs() {
        let grain = |id: u32| Circle::new(vec2((id % 30) as f32, (id / 30) as f32) * 2.0, 0.5).into();
        let mut shapes: Vec<Shape> = (0..900).map(grain).collect();
        shapes.extend([Shape::from(Circle::new([30.0, 30.0], 50.0)); 900]);
        let found = pairs(&shapes, 0.0, &|_| Layers::ALL, true);
        assert!((0..900).all(|grain| found.iter().filter(|pair| pair[0] == grain).count() == PICKS));
    }

    #[test]
    fn only_pairs_within_a_crowd_are_left_out() {
        // Fine grains whose boxes reach far, on eight layers that ignore each other; boulders; a crowd.
        let grain = |id: u32| Rect::from_corner([(id / 8 % 20) as f32, (id / 160) as f32], [1.0, 1.0]).into();
        let mut shapes: Vec<Shape> = (0..3200).map(grain).collect();
        shapes.extend([-100.0, 120.0].map(|x| Shape::from(Circle::new([x, 10.0], 100.0))));
        let calm = shapes.len() as u32;
        shapes.extend([Shape::from(Circle::new([10.0, -3.0], 2.0)); 300]);
        let layers_of =
            |id: u32| if id < 3200 { Layers { on: 1 << (id % 8), mask: 1 << (id % 8) } } else { Layers::ALL };
        let [mut all, mut kept] = [false, true].map(|bounded| pairs(&shapes, 2.0, &layers_of, bounded));
        assert!(kept.iter().filter(|pair| pair[0] >= calm).count() <= 300 * PICKS);
        for list in [&mut all, &mut kept] {
            list.retain(|&[a, b]| a < calm && layers_of(a).meets(layers_of(b)));
        }
        assert_eq!(kept, all);
    }
}
