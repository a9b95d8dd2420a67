//! The broad phase for fixed bodies: a bounding-volume hierarchy (BVH) with four children a node, so
//! that one vector instruction tests them all.
//!
//! A tree needs no cell size and copes with any mix of sizes. It is kept nearly as good as a fresh
//! one by rebuilding any subtree that has changed by half, which also bounds its depth.

mod search;

use alloc::vec::Vec;
use core::ops::Range;

use super::layers::Layers;
use super::root_grid::{FEWEST_ITEMS, RootGrid, SLANTED};
use super::slants::{Slant, Slants};
use crate::util::{max, min, sort};
use crate::{Rect, Vec2, vec2};

const EMPTY: u32 = u32::MAX;
const LEAF: u32 = 1 << 31;
/// A wider band costs more searches than a wider box does, since the box is mostly empty.
const BAND_WEIGHT: f32 = 4.0;
const NOWHERE: Rect = Rect { min: Vec2::splat(f32::INFINITY), max: Vec2::splat(f32::NEG_INFINITY) };

/// Aligned so that it never spans three cache lines.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Node {
    /// Each child's min x, min y, max x and max y. Unused lanes are inside out, and match nothing.
    sides: [[f32; 4]; 4],
    children: [u32; 4],
    /// How many more insertions and removals below it are allowed before a rebuild.
    changes_left: u32,
    /// `EMPTY` for a root.
    parent: u32,
    /// At least those of every item below it.
    layers: Layers,
}

impl Node {
    const NEW: Self = Self {
        sides: [[f32::INFINITY; 4], [f32::INFINITY; 4], [f32::NEG_INFINITY; 4], [f32::NEG_INFINITY; 4]],
        children: [EMPTY; 4],
        changes_left: 4,
        parent: EMPTY,
        layers: Layers { on: 0, mask: 0 },
    };

    fn lane(&self, lane: usize) -> Rect {
        let [min_x, min_y, max_x, max_y] = self.sides.map(|side| side[lane]);
        Rect { min: vec2(min_x, min_y), max: vec2(max_x, max_y) }
    }

    fn set(&mut self, lane: usize, child: u32, Rect { min, max }: Rect) {
        self.children[lane] = child;
        for (side, value) in self.sides.iter_mut().zip([min.x, min.y, max.x, max.y]) {
            side[lane] = value;
        }
    }

    fn bounds(&self) -> Rect {
        (0..4).map(|lane| self.lane(lane)).fold(NOWHERE, Rect::union)
    }
}

#[derive(Clone, Copy, Default)]
struct Item {
    /// The node that holds it. A search by its box could have to try all that lie at one place.
    home: u32,
    layers: Layers,
}

/// The first nodes are the roots that [`RootGrid`] names.
#[derive(Clone, Default)]
pub(crate) struct Bvh {
    nodes: Vec<Node>,
    spare_nodes: Vec<u32>,
    root_grid: RootGrid,
    slants: Slants,
    items: Vec<Item>,
    /// How many more items than are removed may be added before the cells are laid out afresh.
    room: usize,
    /// Scratch space for rebuilds.
    leaves: Vec<(u32, Rect)>,
    len: u32,
    /// The exclusive or of every item, which is the item itself if there is only one.
    sole_item: u32,
}

impl Bvh {
    pub fn from_items(items: impl Iterator<Item = (Rect, Option<Slant>)>) -> Self {
        let mut tree = Self::default();
        let mut leaves: Vec<_> = (0..)
            .zip(items)
            .map(|(item, (bounds, slant))| tree.register(item, Layers::ALL, bounds, slant))
            .collect();
        tree.lay_out(&mut leaves);
        tree
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn sole_item(&self) -> Option<u32> {
        (self.len == 1).then_some(self.sole_item)
    }

    /// Takes note of an item, and returns its leaf.
    fn register(&mut self, item: u32, layers: Layers, bounds: Rect, slant: Option<Slant>) -> (u32, Rect) {
        self.len += 1;
        self.sole_item ^= item;
        self.items.resize(max(self.items.len(), item as usize + 1), Item::default());
        self.items[item as usize].layers = layers;
        self.slants.set(item, slant);
        (item | LEAF, bounds)
    }

    pub fn insert(&mut self, item: u32, layers: Layers, bounds: Rect, slant: Option<Slant>) {
        let leaf = self.register(item, layers, bounds, slant);
        if self.room == 0 {
            let roots = 0..min(self.root_grid.roots(), self.nodes.len());
            return self.rebuild(roots, leaf, Self::lay_out);
        }
        self.room -= 1;
        let mut index = if slant.is_some() { SLANTED } else { self.root_grid.admit(bounds) };
        loop {
            let node = &mut self.nodes[index];
            if node.changes_left == 0 {
                return self.rebuild(index..index + 1, leaf, |tree, leaves| tree.build(index, leaves));
            }
            node.changes_left -= 1;
            node.layers = node.layers.union(layers);
            let growth = |&lane: &usize| {
                let (before, after) = (node.lane(lane).size(), node.lane(lane).union(bounds).size());
                let of_band = slant.map_or(0.0, |slant| BAND_WEIGHT * self.slants.growth(index, lane, slant));
                (after.x + after.y) - (before.x + before.y) + of_band
            };
            let vacant = node.children.iter().position(|&child| child == EMPTY);
            let lane = vacant.or_else(|| (0..4).min_by(|a, b| growth(a).total_cmp(&growth(b)))).unwrap_or(0);
            let (child, child_bounds) = (node.children[lane], node.lane(lane));
            if child == EMPTY {
                return self.fill_lane(index, lane, &mut [leaf]);
            }
            if child & LEAF != 0 {
                return self.fill_lane(index, lane, &mut [(child, child_bounds), leaf]);
            }
            node.set(lane, child, child_bounds.union(bounds));
            slant.into_iter().for_each(|slant| self.slants.widen(index, lane, slant));
            index = child as usize;
        }
    }

    /// The item must be in the tree. Bands and layers are left as they are until the next rebuild.
    pub fn remove(&mut self, item: u32) {
        self.len -= 1;
        self.sole_item ^= item;
        self.room += 1;
        let (mut child, mut rest, mut index) = (item | LEAF, NOWHERE, self.items[item as usize].home);
        while let Some(node) = self.nodes.get_mut(index as usize) {
            let lane = node.children.iter().position(|&other| other == child).unwrap_or(0);
            if node.lane(lane) == rest {
                break;
            }
            node.set(lane, if rest == NOWHERE { EMPTY } else { child }, rest);
            node.changes_left = node.changes_left.saturating_sub(1);
            if rest == NOWHERE && child & LEAF == 0 {
                self.spare_nodes.push(child);
            }
            (child, rest, index) = (index, node.bounds(), node.parent);
        }
    }

    fn new_node(&mut self) -> usize {
        self.spare_nodes.pop().map(|index| index as usize).unwrap_or_else(|| {
            self.nodes.push(Node::NEW);
            self.nodes.len() - 1
        })
    }

    /// Takes apart all that is below `roots`, and has `build` put it together again with one more leaf.
    fn rebuild(&mut self, roots: Range<usize>, extra: (u32, Rect), build: impl FnOnce(&mut Self, Leaves)) {
        let mut leaves = core::mem::take(&mut self.leaves);
        leaves.push(extra);
        roots.for_each(|root| self.dismantle(root, &mut leaves));
        build(self, &mut leaves);
        leaves.clear();
        self.leaves = leaves;
    }

    fn lay_out(&mut self, leaves: Leaves) {
        let is_upright = |leaf: &(u32, Rect)| self.slants.get(leaf.0 & !LEAF).is_none();
        let mut root_grid = RootGrid::over(leaves.iter().filter(|leaf| is_upright(leaf)).map(|leaf| leaf.1));
        self.room = max(leaves.len() / 4, FEWEST_ITEMS / 4);
        self.spare_nodes.clear();
        self.nodes.clear();
        self.nodes.resize(root_grid.roots(), Node::NEW);
        let mut root_of = |leaf| if is_upright(leaf) { root_grid.admit(leaf.1) } else { SLANTED };
        let mut order: Vec<_> =
            (0..).zip(&*leaves).map(|(place, leaf)| (root_of(leaf) as u64) << 32 | place).collect();
        sort::numbers(&mut order, &mut Vec::new());
        let mut neighbours = Vec::new();
        for keys in order.chunk_by(|a, b| a >> 32 == b >> 32) {
            neighbours.clear();
            neighbours.extend(keys.iter().map(|&key| leaves[key as u32 as usize]));
            self.build((keys[0] >> 32) as usize, &mut neighbours);
        }
        self.root_grid = root_grid;
    }

    fn dismantle(&mut self, index: usize, leaves: &mut Vec<(u32, Rect)>) {
        let node = self.nodes[index];
        for (lane, child) in node.children.into_iter().enumerate().filter(|&(_, child)| child != EMPTY) {
            if child & LEAF != 0 {
                leaves.push((child, node.lane(lane)));
            } else {
                self.dismantle(child as usize, leaves);
                self.spare_nodes.push(child);
            }
        }
    }

    fn build(&mut self, index: usize, leaves: Leaves) {
        let changes_left = leaves.len() as u32 / 2 + 2;
        self.nodes[index] = Node { changes_left, parent: self.nodes[index].parent, ..Node::NEW };
        let (first, second) = halve(leaves, &self.slants);
        let ((a, b), (c, d)) = (halve(first, &self.slants), halve(second, &self.slants));
        for (lane, quarter) in [a, b, c, d].into_iter().enumerate() {
            self.fill_lane(index, lane, quarter);
        }
    }

    fn fill_lane(&mut self, index: usize, lane: usize, leaves: Leaves) {
        let (child, bounds, layers) = match *leaves {
            [] => return,
            [(leaf, bounds)] => {
                let item = &mut self.items[(leaf & !LEAF) as usize];
                item.home = index as u32;
                (leaf, bounds, item.layers)
            }
            _ => {
                let child = self.new_node();
                self.nodes[child].parent = index as u32;
                self.build(child, leaves);
                (child as u32, self.nodes[child].bounds(), self.nodes[child].layers)
            }
        };
        self.nodes[index].set(lane, child, bounds);
        self.nodes[index].layers = self.nodes[index].layers.union(layers);
        self.slants.enclose(index, lane, items_of(leaves));
    }
}

type Leaves<'a> = &'a mut [(u32, Rect)];

fn items_of(leaves: &[(u32, Rect)]) -> impl Iterator<Item = u32> + Clone {
    leaves.iter().map(|leaf| leaf.0 & !LEAF)
}

/// Splits at the median: for upright items, along the axis on which the centres are more spread out.
fn halve<'a>(leaves: Leaves<'a>, slants: &Slants) -> (Leaves<'a>, Leaves<'a>) {
    let middle = leaves.len() / 2;
    if leaves.len() <= 2 {
        return leaves.split_at_mut(middle);
    }
    let centers = leaves.iter().map(|(_, bounds)| Rect { min: bounds.center(), max: bounds.center() });
    let (split, spread) = (slants.split_for(items_of(leaves)), centers.fold(NOWHERE, Rect::union).size());
    let key = |(leaf, bounds): &(u32, Rect)| match split {
        Some(split) => slants.key(leaf & !LEAF, split),
        None if spread.x > spread.y => bounds.center().x.into(),
        None => bounds.center().y.into(),
    };
    leaves.select_nth_unstable_by(middle, |a, b| key(a).total_cmp(&key(b)));
    leaves.split_at_mut(middle)
}
