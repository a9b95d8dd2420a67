//! The broad phase for fixed bodies: a bounding-volume hierarchy (BVH) with four children a node, so
//! that one vector instruction tests them all.
//!
//! A tree needs no cell size and copes with any mix of sizes. It is kept nearly as good as a fresh
//! one by rebuilding any subtree that has changed by half, which also bounds its depth.

use alloc::vec::Vec;
use core::ops::Range;

use wide::{CmpGe, CmpLe, f32x4};

use super::Visitor;
use super::query::{Path, Query};
use super::root_grid::{FEWEST_ITEMS, RootGrid, WIDE};
use crate::util::{clamp, max, min, set_bits, sort};
use crate::{Rect, Vec2, vec2};

const EMPTY: u32 = u32::MAX;
const LEAF: u32 = 1 << 31;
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
}

impl Node {
    const NEW: Self = Self {
        sides: [[f32::INFINITY; 4], [f32::INFINITY; 4], [f32::NEG_INFINITY; 4], [f32::NEG_INFINITY; 4]],
        children: [EMPTY; 4],
        changes_left: 4,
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

    #[inline(always)]
    fn lanes_touching(&self, Rect { min, max }: Rect) -> u32 {
        let [min_x, min_y, max_x, max_y] = self.sides.map(f32x4::from);
        let x = min_x.cmp_le(f32x4::splat(max.x)) & max_x.cmp_ge(f32x4::splat(min.x));
        let y = min_y.cmp_le(f32x4::splat(max.y)) & max_y.cmp_ge(f32x4::splat(min.y));
        (x & y).move_mask().cast_unsigned()
    }
}

/// The first nodes are the roots that [`RootGrid`] names.
#[derive(Clone, Default)]
pub(crate) struct Bvh {
    nodes: Vec<Node>,
    spare_nodes: Vec<u32>,
    root_grid: RootGrid,
    /// How many more items than are removed may be added before the cells are laid out afresh.
    room: usize,
    /// Scratch space for rebuilds.
    leaves: Vec<(u32, Rect)>,
    len: u32,
    /// The exclusive or of every item, which is the item itself if there is only one.
    sole_item: u32,
}

impl Bvh {
    pub fn from_items(items: impl Iterator<Item = Rect>) -> Self {
        let mut leaves: Vec<_> = (0..).zip(items).map(|(item, bounds)| (item | LEAF, bounds)).collect();
        let len = leaves.len() as u32;
        let mut tree = Self { len, sole_item: (0..len).fold(0, |all, item| all ^ item), ..Self::default() };
        tree.lay_out(&mut leaves);
        tree
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn insert(&mut self, item: u32, bounds: Rect) {
        self.len += 1;
        self.sole_item ^= item;
        let leaf = (item | LEAF, bounds);
        if self.room == 0 {
            let roots = 0..min(self.root_grid.roots(), self.nodes.len());
            return self.rebuild(roots, leaf, Self::lay_out);
        }
        self.room -= 1;
        let mut index = self.root_grid.admit(bounds);
        loop {
            let node = &mut self.nodes[index];
            if node.changes_left == 0 {
                return self.rebuild(index..index + 1, leaf, |tree, leaves| tree.build(index, leaves));
            }
            node.changes_left -= 1;
            let growth = |lane: &usize| {
                let (before, after) = (node.lane(*lane).size(), node.lane(*lane).union(bounds).size());
                (after.x + after.y) - (before.x + before.y)
            };
            let vacant = node.children.iter().position(|&child| child == EMPTY);
            let lane = vacant.or_else(|| (0..4).min_by(|a, b| growth(a).total_cmp(&growth(b)))).unwrap_or(0);
            let (child, child_bounds) = (node.children[lane], node.lane(lane));
            if child == EMPTY {
                return node.set(lane, leaf.0, bounds);
            }
            if child & LEAF != 0 {
                let pair = self.new_node();
                self.build(pair, &mut [(child, child_bounds), leaf]);
                return self.nodes[index].set(lane, pair as u32, child_bounds.union(bounds));
            }
            node.set(lane, child, child_bounds.union(bounds));
            index = child as usize;
        }
    }

    /// `bounds` must be what the item was inserted with.
    pub fn remove(&mut self, item: u32, bounds: Rect) {
        let root = self.root_grid.root_for(bounds);
        if !self.is_empty() && self.remove_below(root, item | LEAF, bounds) {
            self.len -= 1;
            self.sole_item ^= item;
            self.room += 1;
        }
    }

    fn remove_below(&mut self, index: usize, leaf: u32, bounds: Rect) -> bool {
        for lane in lanes(self.nodes[index].lanes_touching(bounds)) {
            let child = self.nodes[index].children[lane];
            if child == leaf {
                self.nodes[index].set(lane, EMPTY, NOWHERE);
            } else if child & LEAF == 0 && self.remove_below(child as usize, leaf, bounds) {
                let rest = self.nodes[child as usize].bounds();
                if rest == NOWHERE {
                    self.spare_nodes.push(child);
                }
                self.nodes[index].set(lane, if rest == NOWHERE { EMPTY } else { child }, rest);
            } else {
                continue;
            }
            self.nodes[index].changes_left = self.nodes[index].changes_left.saturating_sub(1);
            return true;
        }
        false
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
        let mut root_grid = RootGrid::over(leaves.iter().map(|leaf| leaf.1));
        self.room = max(leaves.len() / 4, FEWEST_ITEMS / 4);
        self.spare_nodes.clear();
        self.nodes.clear();
        self.nodes.resize(root_grid.roots(), Node::NEW);
        let root_and_place =
            |(place, leaf): (u64, &(u32, Rect))| (root_grid.admit(leaf.1) as u64) << 32 | place;
        let mut order: Vec<_> = (0..).zip(&*leaves).map(root_and_place).collect();
        sort::numbers(&mut order, &mut Vec::new());
        let mut leaves: Vec<_> = order.iter().map(|&key| leaves[key as u32 as usize]).collect();
        for neighbours in leaves.chunk_by_mut(|a, b| root_grid.root_for(a.1) == root_grid.root_for(b.1)) {
            self.build(root_grid.root_for(neighbours[0].1), neighbours);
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

    fn build(&mut self, index: usize, leaves: &mut [(u32, Rect)]) {
        let mut node = Node { changes_left: leaves.len() as u32 / 2 + 2, ..Node::NEW };
        let (first, second) = halve(leaves);
        let ((a, b), (c, d)) = (halve(first), halve(second));
        for (lane, quarter) in [a, b, c, d].into_iter().enumerate() {
            match *quarter {
                [] => {}
                [(leaf, bounds)] => node.set(lane, leaf, bounds),
                _ => {
                    let child = self.new_node();
                    self.build(child, quarter);
                    node.set(lane, child as u32, self.nodes[child].bounds());
                }
            }
        }
        self.nodes[index] = node;
    }

    /// Whether anything may be in a region, as far as the root can tell. A body in flight among a few
    /// walls asks this every step, and is nearly always clear.
    #[inline(always)]
    pub fn may_touch(&self, region: Rect) -> bool {
        !self.root_grid.is_empty()
            || self.nodes.get(WIDE).is_some_and(|root| root.lanes_touching(region) != 0)
    }

    #[inline(always)]
    pub fn query(&self, query: &Query, limit: &mut f64, visit: &mut impl FnMut(u32, &mut f64)) {
        match self.len {
            _ if *limit < 0.0 => {}
            0 => {}
            // A level is often one tile grid, which knows its own bounds.
            1 => visit(self.sole_item, limit),
            _ => self.query_nodes(query, limit, visit),
        }
    }

    #[inline(never)]
    fn query_nodes(&self, query: &Query, limit: &mut f64, visit: Visitor) {
        match *query {
            Query::Region(region) => {
                let rounded = region.rounded_outward();
                self.query_region(WIDE, rounded, limit, visit);
                self.root_grid.query(query, limit, |root, limit| {
                    if self.nodes[root].lanes_touching(rounded) != 0 {
                        self.query_region(root, rounded, limit, visit);
                    }
                });
            }
            Query::Path(path) => {
                let slabs = Slabs::new(&path);
                let mut search_below = |root: usize, limit: &mut f64| {
                    let entries = slabs.entries(&self.nodes[root]);
                    if entries.0 != 0 {
                        self.query_path(&self.nodes[root], entries, &slabs, limit, visit);
                    }
                };
                search_below(WIDE, limit);
                self.root_grid.query(query, limit, search_below);
            }
        }
    }

    fn query_region(&self, index: usize, region: Rect, limit: &mut f64, visit: Visitor) {
        let node = &self.nodes[index];
        for lane in lanes(node.lanes_touching(region)) {
            match node.children[lane] {
                _ if *limit < 0.0 => return,
                child if child & LEAF != 0 => visit(child & !LEAF, limit),
                child => self.query_region(child as usize, region, limit, visit),
            }
        }
    }

    fn query_path(
        &self,
        node: &Node,
        (mut remaining, times): (u32, [f32; 4]),
        slabs: &Slabs,
        limit: &mut f64,
        visit: Visitor,
    ) {
        while let Some(lane) = lanes(remaining).reduce(|a, b| if times[b] < times[a] { b } else { a }) {
            remaining &= !(1 << lane);
            match node.children[lane] {
                _ if f64::from(times[lane]) > *limit => return,
                child if child & LEAF != 0 => visit(child & !LEAF, limit),
                child => {
                    let child = &self.nodes[child as usize];
                    self.query_path(child, slabs.entries(child), slabs, limit, visit);
                }
            }
        }
    }
}

#[inline(always)]
fn lanes(mask: u32) -> impl Iterator<Item = usize> {
    set_bits(mask).map(|lane| lane % 4)
}

type Leaves<'a> = &'a mut [(u32, Rect)];

/// Splits at the median along the axis on which the centres are more spread out.
fn halve(leaves: Leaves<'_>) -> (Leaves<'_>, Leaves<'_>) {
    let middle = leaves.len() / 2;
    if leaves.len() > 2 {
        let centers = leaves.iter().map(|(_, bounds)| Rect { min: bounds.center(), max: bounds.center() });
        let spread = centers.fold(NOWHERE, Rect::union).size();
        let key = |bounds: &Rect| if spread.x > spread.y { bounds.center().x } else { bounds.center().y };
        leaves.select_nth_unstable_by(middle, |a, b| key(&a.1).total_cmp(&key(&b.1)));
    }
    leaves.split_at_mut(middle)
}

/// A path, prepared for testing against four boxes at once.
struct Slabs {
    /// For each axis, the row of `Node::sides` that the path meets first.
    near_side: [usize; 2],
    leading: [f32x4; 2],
    trailing: [f32x4; 2],
    inverse: [f32x4; 2],
}

impl Slabs {
    #[inline]
    fn new(&Path { center, half, delta }: &Path) -> Self {
        // The margin covers the rounding of this test, which is done in f32.
        let margin = 1e-6 * (center.max_norm() + half.max_norm() + delta.max_norm());
        let axes = [(center.x, half.x + margin, delta.x), (center.y, half.y + margin, delta.y)];
        let edge =
            |sign: f64| axes.map(|(at, half, delta)| f32x4::splat((at + sign * half.copysign(delta)) as f32));
        Self {
            near_side: [0, 1].map(|axis| axis + 2 * usize::from(axes[axis].2.is_sign_negative())),
            leading: edge(1.0),
            trailing: edge(-1.0),
            inverse: axes.map(|(_, _, delta)| f32x4::splat(clamp(1.0 / delta, -1e30, 1e30) as f32)),
        }
    }

    /// The lanes that the path enters, and when.
    #[inline(always)]
    fn entries(&self, node: &Node) -> (u32, [f32; 4]) {
        let side = |row: usize| f32x4::from(node.sides[row % 4]);
        let near = |axis: usize| (side(self.near_side[axis]) - self.leading[axis]) * self.inverse[axis];
        let far = |axis: usize| (side(self.near_side[axis] ^ 2) - self.trailing[axis]) * self.inverse[axis];
        let enter = near(0).fast_max(near(1)).fast_max(f32x4::ZERO);
        let leave = far(0).fast_min(far(1)).fast_min(f32x4::ONE);
        (enter.cmp_le(leave).move_mask().cast_unsigned(), enter.to_array())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::sweep::sweep;
    use crate::geometry::{Aabb, Convex};

    #[test]
    fn searches_find_what_a_scan_finds_as_items_come_and_go() {
        let mut rng = fastrand::Rng::with_seed(1);
        for area in [vec2(500.0, 500.0), vec2(5000.0, 0.0), Vec2::ZERO, vec2(1e6, 1e6)] {
            let (mut tree, mut items) = (Bvh::default(), Vec::new());
            for item in 0..1500 {
                let mut rect = || {
                    let largest = if rng.u8(..10) == 0 { 300.0 } else { 10.0 };
                    let corner = vec2(rng.f32() * area.x, rng.f32() * area.y);
                    Rect::from_corner(corner, vec2(rng.f32(), rng.f32()) * largest)
                };
                let (bounds, moving, goal) = (rect(), Aabb::from(rect()), rect().min);
                tree.insert(item, bounds);
                items.push((item, bounds));
                if rng.u8(..3) == 0 {
                    let (item, bounds) = items.swap_remove(rng.usize(..items.len()));
                    tree.remove(item, bounds);
                }
                let delta = (goal.precise() - moving.min) * f64::from(rng.u8(..2));
                let mut found = Vec::new();
                tree.query(&Query::sweep(&moving, delta), &mut 1.0, &mut |item, _| found.push(item));
                found.sort_unstable();
                assert!(found.is_sorted_by(|a, b| a < b), "an item came twice");
                let is_found = |item| found.binary_search(item).is_ok();
                assert_eq!(items.iter().filter(|(item, _)| is_found(item)).count(), found.len());
                for (item, bounds) in &items {
                    let swept = sweep(&Convex::Box(moving), delta, &Convex::Box((*bounds).into()), 0.0);
                    assert!(is_found(item) || (swept.is_none() && !moving.touches(&(*bounds).into())));
                }
            }
        }
    }
}
