//! The broad phase for moving bodies: loose spatial hash grids, one for each size and group of body.
//!
//! A body is listed only in the cell that holds its centre, and queries reach out by the size of
//! the largest body instead. So most moves change nothing, the rest relink one node, and the index
//! is right after every single move. Hashing the cells leaves the world unbounded.

use alloc::vec::Vec;

use super::Visitor;
use super::grid_rows::{EVERY_CELL, cells_of};
use super::layers::{Layers, Wanted};
use super::query::Query;
use crate::Vec2;
use crate::geometry::DVec2;
use crate::util::{clone_reusing_memory, make_room, max, min};

const NONE: u32 = u32::MAX;
const SEAT_BITS: u32 = 24;

/// Where an item is filed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cell(u32);

#[derive(Clone, Copy, Default)]
struct Node {
    next: u32,
    previous: u32,
    /// The low 16 bits of the cell's row and column.
    cell: u32,
    /// The level, and below it the place in that level's `members`.
    seat: u32,
}

impl Node {
    #[inline(always)]
    fn level(&self) -> usize {
        (self.seat >> SEAT_BITS) as usize
    }
}

/// The bodies of one partition, one size and one [group](super::layers).
#[derive(Default)]
struct Level {
    partition: u8,
    per_cell: f64,
    /// At least the half-size of every member.
    reach: Vec2,
    /// At least those of every member, so that most queries skip most levels.
    layers: Layers,
    /// The first node of each bucket. The length is a power of two.
    heads: Vec<u32>,
    members: Vec<u32>,
}

clone_reusing_memory!(Level { partition, per_cell, reach, layers, heads, members });

#[inline(always)]
fn cell_key(column: i32, row: i32) -> u32 {
    (row as u32) << 16 | (column as u32 & 0xffff)
}

impl Level {
    #[inline(always)]
    fn cell_of(&self, center: Vec2) -> u32 {
        let [column, row] = cells_of(center.precise() * self.per_cell);
        cell_key(column, row)
    }

    /// Rows are scattered, and the cells of a row stay next to each other in memory.
    #[inline(always)]
    fn bucket(&self, cell: u32) -> usize {
        let row_start = (u64::from((cell >> 16).wrapping_mul(0x9e37_79b9)) * self.heads.len() as u64) >> 32;
        (row_start as usize + (cell & 0xffff) as usize) & (self.heads.len() - 1)
    }

    #[inline]
    fn link(&mut self, nodes: &mut [Node], item: u32) {
        let bucket = self.bucket(nodes[item as usize].cell);
        let next = core::mem::replace(&mut self.heads[bucket], item);
        (nodes[item as usize].next, nodes[item as usize].previous) = (next, NONE);
        if let Some(next) = nodes.get_mut(next as usize) {
            next.previous = item;
        }
    }

    #[inline]
    fn unlink(&mut self, nodes: &mut [Node], item: u32) {
        let Node { next, previous, cell, .. } = nodes[item as usize];
        let bucket = self.bucket(cell);
        *nodes.get_mut(previous as usize).map_or(&mut self.heads[bucket], |node| &mut node.next) = next;
        if let Some(next) = nodes.get_mut(next as usize) {
            next.previous = previous;
        }
    }

    #[inline]
    fn query(&self, nodes: &[Node], query: &Query, limit: &mut f64, visit: Visitor) {
        let cells = query.in_cells(self.reach.precise(), DVec2::splat(self.per_cell));
        let span = cells.bounds().half() * 2.0 + DVec2::splat(1.0);
        let count = match cells {
            Query::Region(_) | Query::Boxes(_) => span.x * span.y,
            Query::Path(path) => span.x * (2.0 * path.half.y + 1.0) + span.y * (2.0 * path.half.x + 1.0),
        };
        // Past 65,536 cells across, keys would repeat. A tiny length unit can run out of cell numbers.
        if count > self.members.len() as f64 || span.max_norm() > 60_000.0 || cells.bounds().max_norm() > 1e9
        {
            for &item in &self.members {
                if *limit < 0.0 {
                    break;
                }
                visit(item, limit);
            }
            return;
        }
        cells.for_each_cell(
            EVERY_CELL,
            limit,
            #[inline(always)]
            |[column, row], limit| {
                let cell = cell_key(column, row);
                let mut item = self.heads[self.bucket(cell)];
                while let Some(node) = nodes.get(item as usize).filter(|_| *limit >= 0.0) {
                    if node.cell == cell {
                        visit(item, limit);
                    }
                    item = node.next;
                }
            },
        );
    }
}

pub(crate) struct LooseGrid {
    finest_cell: f64,
    buckets_an_item: usize,
    nodes: Vec<Node>,
    levels: Vec<Level>,
    /// A bit for each partition that has members.
    partitions: u8,
    /// The layers of all the levels.
    layers: u32,
}

clone_reusing_memory!(LooseGrid { finest_cell, buckets_an_item, nodes, levels, partitions, layers });

impl LooseGrid {
    /// How many items one index can hold.
    pub const CAPACITY: usize = 1 << SEAT_BITS;

    pub fn new(finest_cell: f64) -> Self {
        Self {
            finest_cell,
            buckets_an_item: 1,
            nodes: Vec::new(),
            levels: Vec::new(),
            partitions: 0,
            layers: 0,
        }
    }

    /// For items that are searched far more often than they are copied. An empty cell then seldom shares its
    /// bucket, and is passed with no mispredicted branch.
    pub fn make_sparse(&mut self) {
        self.buckets_an_item = 4;
    }

    #[inline]
    pub fn partitions(&self) -> u8 {
        self.partitions
    }

    pub fn insert(&mut self, item: usize, partition: u8, layers: Layers, center: Vec2, half: Vec2) {
        let mut cell = self.finest_cell;
        while cell < 2.0 * f64::from(max(half.x, half.y)) {
            cell *= 2.0;
        }
        let per_cell = 1.0 / cell;
        let occupied = self.levels.iter().enumerate().filter(|(_, level)| !level.members.is_empty());
        let alike =
            occupied.clone().filter(|(_, level)| level.partition == partition && level.per_cell == per_cell);
        let (found, layers) =
            layers.choose_group(alike.map(|(index, level)| (index, level.layers)), || occupied.count());
        let vacant = || self.levels.iter().position(|level| level.members.is_empty());
        let index = found.or_else(vacant).unwrap_or(self.levels.len());
        if index == self.levels.len() {
            self.levels.push(Level::default());
        }
        let level = &mut self.levels[index];
        (level.partition, level.per_cell) = (partition, per_cell);
        if level.members.len() * self.buckets_an_item >= level.heads.len() {
            level.heads.clear();
            level.heads.resize(((level.members.len() + 1) * self.buckets_an_item).next_power_of_two(), NONE);
            for seat in 0..level.members.len() {
                level.link(&mut self.nodes, level.members[seat]);
            }
        }
        if item >= self.nodes.len() {
            make_room(&mut self.nodes, item + 1);
            self.nodes.resize(item + 1, Node::default());
        }
        self.nodes[item].cell = level.cell_of(center);
        self.nodes[item].seat = (index as u32) << SEAT_BITS | level.members.len() as u32;
        level.members.push(item as u32);
        level.link(&mut self.nodes, item as u32);
        level.reach = level.reach.max(half);
        level.layers = level.layers.union(layers);
        self.partitions |= 1 << partition;
        self.layers |= layers.on;
    }

    pub fn remove(&mut self, item: usize) {
        let node = self.nodes[item];
        let level = &mut self.levels[node.level()];
        level.unlink(&mut self.nodes, item as u32);
        let seat = node.seat as usize % Self::CAPACITY;
        level.members.swap_remove(seat);
        if let Some(&moved) = level.members.get(seat) {
            self.nodes[moved as usize].seat = node.seat;
        }
        if level.members.is_empty() {
            (level.reach, level.layers) = (Vec2::ZERO, Layers::default());
            let occupied = self.levels.iter().filter(|level| !level.members.is_empty());
            self.partitions = occupied.fold(0, |partitions, level| partitions | 1 << level.partition);
            self.layers = self.levels.iter().fold(0, |layers, level| layers | level.layers.on);
        }
    }

    /// The cell that an item belongs in with this centre, and whether that is a new one.
    #[inline(always)]
    pub fn cell_for(&self, item: usize, center: Vec2) -> (Cell, bool) {
        let node = &self.nodes[item];
        let cell = self.levels[node.level()].cell_of(center);
        (Cell(cell), cell != node.cell)
    }

    #[inline(always)]
    pub fn move_proxy(&mut self, item: usize, center: Vec2) {
        if let (cell, true) = self.cell_for(item, center) {
            self.relink(item as u32, cell);
        }
    }

    /// Whether there are so many items that reading any one is likely to wait for memory.
    #[inline(always)]
    pub fn outgrows_the_cache(&self) -> bool {
        self.nodes.len() > 20_000
    }

    /// Reads an item's node, so that it is at hand when the item moves.
    #[inline(always)]
    pub fn read_ahead(&self, item: u32) -> u32 {
        self.nodes[item as usize].cell
    }

    /// Moves items to the cells that [`cell_for`](Self::cell_for) gave.
    pub fn move_proxies(&mut self, changes: &[(u32, Cell)]) {
        for changes in changes.chunks(64) {
            // Relinking waits for one miss after another. Reading ahead has many in flight at once.
            if self.outgrows_the_cache() {
                let links = changes.iter().fold(0, |all, &(item, Cell(cell))| {
                    let node = self.nodes[item as usize];
                    let level = &self.levels[node.level()];
                    let [old, new] = [level.heads[level.bucket(node.cell)], level.heads[level.bucket(cell)]];
                    let read = |other: u32| self.nodes[min(other as usize, self.nodes.len() - 1)].cell;
                    all ^ old ^ read(new) ^ read(node.next) ^ read(node.previous)
                });
                core::hint::black_box(links);
            }
            changes.iter().for_each(|&(item, cell)| self.relink(item, cell));
        }
    }

    #[inline(never)]
    fn relink(&mut self, item: u32, Cell(cell): Cell) {
        let level = &mut self.levels[self.nodes[item as usize].level()];
        level.unlink(&mut self.nodes, item);
        self.nodes[item as usize].cell = cell;
        level.link(&mut self.nodes, item);
    }

    #[inline(always)]
    pub fn may_have(&self, partitions: u8, mask: u32) -> bool {
        partitions & self.partitions != 0 && mask & self.layers != 0
    }

    /// Visits the items in `partitions`, for as long as `visit` says to go on.
    pub fn visit_all(&self, partitions: u8, visit: impl FnMut(u32) -> bool) {
        let levels = self.levels.iter().filter(|level| partitions >> level.partition & 1 == 1);
        _ = levels.flat_map(|level| &level.members).copied().all(visit);
    }

    /// Visits, once each, at least the wanted items in `partitions` that the query reaches.
    #[inline(never)]
    pub fn query(&self, partitions: u8, wanted: Wanted, query: &Query, limit: &mut f64, visit: Visitor) {
        for level in &self.levels {
            if partitions >> level.partition & 1 == 1 && wanted.admits(level.layers) {
                level.query(&self.nodes, query, limit, visit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Aabb;

    fn offered(grid: &LooseGrid, asker: Layers) -> Vec<u32> {
        let (mut found, here) = (Vec::new(), Query::Region(Aabb::around(DVec2::ZERO, DVec2::splat(1.0))));
        grid.query(1, Wanted { mask: asker.mask, asker: Some(asker.on) }, &here, &mut 1.0, &mut |item, _| {
            found.push(item)
        });
        found
    }

    #[test]
    fn a_spark_is_offered_only_the_few_that_it_can_meet() {
        let mut grid = LooseGrid::new(32.0);
        // Each kind of spark wants the layer of the next, which does not want it back.
        let spark = |kind: usize| Layers { on: 2 << kind, mask: 4 << kind | 1 };
        grid.insert(0, 0, Layers { on: 1, mask: u32::MAX }, Vec2::ZERO, Vec2::ONE);
        (1..1000).for_each(|item| grid.insert(item, 0, spark(item % 8), Vec2::ZERO, Vec2::ONE));
        (0..8).for_each(|kind| assert_eq!(offered(&grid, spark(kind)), [0]));
    }

    #[test]
    fn any_number_of_kinds_are_found_as_they_come_and_go() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut grid, mut items) = (LooseGrid::new(32.0), Vec::new());
        for item in 0..2000 {
            let on = rng.u32(..) & rng.u32(..) & rng.u32(..);
            let layers = Layers { on, mask: rng.u32(..) & rng.u32(..) & [!on, !on, !0][rng.usize(..3)] };
            let found = offered(&grid, layers);
            assert!(items.iter().all(|&(item, other)| !layers.meets(other) || found.contains(&item)));
            grid.insert(item as usize, 0, layers, Vec2::ZERO, Vec2::splat(rng.f32() * 100.0));
            items.push((item, layers));
            while rng.u8(..5) < 2 && !items.is_empty() {
                grid.remove(items.swap_remove(rng.usize(..items.len())).0 as usize);
            }
        }
    }
}
