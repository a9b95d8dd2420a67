//! Searching the hierarchy, by region or along a path.

use wide::{CmpGe, CmpLe, f32x4};

use super::{Bvh, EMPTY, LEAF, NOWHERE, Node};
use crate::broad_phase::Visitor;
use crate::broad_phase::layers::Wanted;
use crate::broad_phase::query::{Path, Query};
use crate::broad_phase::root_grid::{OUTLYING, SLANTED, WIDE};
use crate::geometry::{Aabb, DVec2};
use crate::util::{clamp, set_bits};
use crate::{LIMIT, Rect, Vec2};

impl Node {
    #[inline(always)]
    fn is_bare(&self) -> bool {
        self.children == [EMPTY; 4]
    }

    #[inline(always)]
    fn lanes_touching(&self, Rect { min, max }: Rect) -> u32 {
        let [min_x, min_y, max_x, max_y] = self.sides.map(f32x4::from);
        let x = min_x.cmp_le(f32x4::splat(max.x)) & max_x.cmp_ge(f32x4::splat(min.x));
        let y = min_y.cmp_le(f32x4::splat(max.y)) & max_y.cmp_ge(f32x4::splat(min.y));
        (x & y).move_mask().cast_unsigned()
    }
}

impl Bvh {
    /// A few boxes that hold everything between them.
    pub fn top_boxes(&self) -> impl Iterator<Item = Rect> {
        let everywhere = Rect { min: Vec2::splat(-2.0 * LIMIT), max: Vec2::splat(2.0 * LIMIT) };
        let roots = self.nodes.iter().take(SLANTED + 1).flat_map(|root| (0..4).map(|lane| root.lane(lane)));
        roots.filter(|&bounds| bounds != NOWHERE).chain((!self.root_grid.is_empty()).then_some(everywhere))
    }

    /// Whether any item's box touches a region. A body in flight asks this every step, and is nearly always clear.
    #[inline(always)]
    pub fn may_touch(&self, region: Rect) -> bool {
        let touches = |root: usize| self.nodes.get(root).is_some_and(|root| root.lanes_touching(region) != 0);
        touches(WIDE) && self.touches_below(WIDE, region)
            || !self.slants.is_empty() && touches(SLANTED)
            || !self.root_grid.is_empty() && self.touches_cells(region)
    }

    #[inline(never)]
    fn touches_cells(&self, region: Rect) -> bool {
        let limit = &mut 1.0;
        self.root_grid.query(&Query::Region(region.into()), self.has_outliers(), limit, |root, limit| {
            if self.nodes[root].lanes_touching(region) != 0 && self.touches_below(root, region) {
                *limit = -1.0;
            }
        });
        *limit < 0.0
    }

    fn touches_below(&self, index: usize, region: Rect) -> bool {
        let node = &self.nodes[index];
        lanes(node.lanes_touching(region)).any(|lane| {
            node.children[lane] & LEAF != 0 || self.touches_below(node.children[lane] as usize, region)
        })
    }

    #[inline(always)]
    pub fn query(
        &self,
        wanted: Wanted,
        query: &Query,
        limit: &mut f64,
        mut visit: impl FnMut(u32, &mut f64),
    ) {
        match self.len {
            _ if *limit < 0.0 => {}
            0 => {}
            // A level is often one tile grid, which knows its own bounds.
            1 => visit(self.sole_item, limit),
            _ => self.query_nodes(wanted, query, limit, &mut visit),
        }
    }

    #[inline(never)]
    fn query_nodes(&self, wanted: Wanted, query: &Query, limit: &mut f64, visit: Visitor) {
        let open = &|node, _| self.lanes_wanted(node, wanted);
        match *query {
            Query::Region(region) | Query::Boxes(region) => {
                let rounded = region.rounded_outward();
                self.query_region(WIDE, rounded, open, limit, visit);
                self.root_grid.query(
                    &Query::Region(region),
                    self.has_outliers(),
                    limit,
                    #[inline(always)]
                    |root, limit| self.query_region(root, rounded, open, limit, visit),
                );
            }
            Query::Path(path) => {
                let slabs = Slabs::new(&path);
                let mut search_below = |root: usize, limit: &mut f64| {
                    let entries = slabs.entries(&self.nodes[root]);
                    if entries.0 != 0 {
                        self.query_path(&self.nodes[root], entries, &slabs, open, limit, visit);
                    }
                };
                if !self.nodes[WIDE].is_bare() {
                    search_below(WIDE, limit);
                }
                self.root_grid.query(&Query::Path(path), self.has_outliers(), limit, search_below);
            }
        }
        if !self.slants.is_empty() {
            self.query_slanted(wanted, query, limit, visit);
        }
    }

    #[inline(always)]
    fn has_outliers(&self) -> bool {
        self.nodes.get(OUTLYING).is_some_and(|root| !root.is_bare())
    }

    /// All of a node's lanes, or none.
    #[inline(always)]
    fn lanes_wanted(&self, node: usize, wanted: Wanted) -> u32 {
        if wanted.admits(self.nodes[node].layers) { u32::MAX } else { 0 }
    }

    #[inline(never)]
    fn query_slanted(&self, wanted: Wanted, query: &Query, limit: &mut f64, visit: Visitor) {
        match *query {
            Query::Boxes(region) => self.query_below(
                SLANTED,
                region.rounded_outward(),
                &|node, _| self.lanes_wanted(node, wanted),
                limit,
                visit,
            ),
            Query::Region(region) => {
                let (rounded, region) = (region.rounded_outward(), Aabb::from(region.rounded_outward()));
                let still = Path { center: region.center(), half: region.half(), delta: DVec2::ZERO };
                let open =
                    &|node, _| self.lanes_wanted(node, wanted) & self.slants.lanes_reached(node, &still, 0.0);
                self.query_below(SLANTED, rounded, open, limit, visit);
            }
            Query::Path(path) => {
                let (root, slabs) = (&self.nodes[SLANTED], Slabs::new(&path));
                let open = &|node, limit| {
                    self.lanes_wanted(node, wanted) & self.slants.lanes_reached(node, &path, limit)
                };
                let (lanes, times) = slabs.entries(root);
                self.query_path(root, (lanes & open(SLANTED, *limit), times), &slabs, open, limit, visit);
            }
        }
    }

    /// Most roots are one node, so only those below it take a call.
    #[inline(always)]
    fn query_region(
        &self,
        index: usize,
        region: Rect,
        open: &impl OpenLanes,
        limit: &mut f64,
        visit: Visitor,
    ) {
        let node = &self.nodes[index];
        let touched = node.lanes_touching(region);
        if touched == 0 {
            return;
        }
        for lane in lanes(touched & open(index, *limit)) {
            match node.children[lane] {
                _ if *limit < 0.0 => return,
                child if child & LEAF != 0 => visit(child & !LEAF, limit),
                child => self.query_below(child as usize, region, open, limit, visit),
            }
        }
    }

    #[inline(never)]
    fn query_below(
        &self,
        index: usize,
        region: Rect,
        open: &impl OpenLanes,
        limit: &mut f64,
        visit: Visitor,
    ) {
        self.query_region(index, region, open, limit, visit);
    }

    fn query_path(
        &self,
        node: &Node,
        (mut remaining, times): (u32, [f32; 4]),
        slabs: &Slabs,
        open: &impl OpenLanes,
        limit: &mut f64,
        visit: Visitor,
    ) {
        while let Some(lane) = lanes(remaining).reduce(|a, b| if times[b] < times[a] { b } else { a }) {
            remaining &= !(1 << lane);
            match node.children[lane] {
                _ if f64::from(times[lane]) > *limit => return,
                child if child & LEAF != 0 => visit(child & !LEAF, limit),
                index => {
                    let child = &self.nodes[index as usize];
                    let (lanes, times) = slabs.entries(child);
                    self.query_path(
                        child,
                        (lanes & open(index as usize, *limit), times),
                        slabs,
                        open,
                        limit,
                        visit,
                    );
                }
            }
        }
    }
}

/// For a node and a query's limit, the lanes that the query may reach, their boxes aside.
trait OpenLanes: Fn(usize, f64) -> u32 {}
impl<F: Fn(usize, f64) -> u32> OpenLanes for F {}

#[inline(always)]
fn lanes(mask: u32) -> impl Iterator<Item = usize> {
    set_bits(mask).map(|lane| lane % 4)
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
    use alloc::vec::Vec;

    use super::*;
    use crate::broad_phase::layers::Layers;
    use crate::broad_phase::slants::Slant;
    use crate::geometry::Convex;
    use crate::geometry::separation::separation;
    use crate::geometry::sweep::sweep;
    use crate::{Capsule, Polygon, Segment, Shape, vec2};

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
                tree.insert(item, Layers::ALL, bounds, None);
                items.push((item, bounds));
                if rng.u8(..3) == 0 {
                    tree.remove(items.swap_remove(rng.usize(..items.len())).0);
                }
                let delta = (goal.precise() - moving.min) * f64::from(rng.u8(..2));
                let mut found = Vec::new();
                tree.query(Wanted::ANY, &Query::sweep(&moving, delta), &mut 1.0, |item, _| found.push(item));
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

    fn add(tree: &mut Bvh, item: u32, shape: &Shape) {
        let bounds = Convex::of(shape).bounds().rounded_outward();
        tree.insert(item, Layers::ALL, bounds, Slant::of([Convex::of(shape)].into_iter(), bounds));
    }

    fn offered(tree: &Bvh, query: Query) -> Vec<u32> {
        let mut found = Vec::new();
        tree.query(Wanted::ANY, &query, &mut 1.0, |item, _| found.push(item));
        found.sort_unstable();
        found
    }

    fn stick(kind: u32, a: Vec2, b: Vec2) -> Shape {
        match kind % 3 {
            0 => Segment::new(a, b).into(),
            1 => Capsule::new(a, b, 1.0).into(),
            _ => Polygon::new([a, b, b + (b - a).perp().normalize_or_zero() * 2.0]).unwrap().into(),
        }
    }

    #[test]
    fn slanted_items_are_found_as_a_scan_finds_them_whatever_the_history() {
        let mut rng = fastrand::Rng::with_seed(1);
        for origin in [0.0, 900_000.0].map(Vec2::splat) {
            let (mut tree, mut items) = (Bvh::default(), Vec::new());
            for item in 0..600 {
                let mut point = || origin + vec2(rng.f32(), rng.f32()) * 1000.0;
                let (start, end, place, goal) = (point(), point(), point(), point());
                let shape = stick(
                    item,
                    start,
                    start + (end - start).normalize_or_zero() * [20.0, 900.0][rng.usize(..2)],
                );
                add(&mut tree, item, &shape);
                items.push((item, shape));
                if rng.u8(..3) == 0 {
                    tree.remove(items.swap_remove(rng.usize(..items.len())).0);
                }
                let moving = Aabb::around(place.precise(), DVec2::splat(rng.f64() * 20.0));
                let delta = (goal - place).precise();
                let [here, boxes, ahead] =
                    [Query::Region(moving), Query::Boxes(moving), Query::sweep(&moving, delta)]
                        .map(|query| offered(&tree, query));
                let mut fresh = Bvh::default();
                for (item, shape) in &items {
                    let part = Convex::of(shape);
                    assert!(here.contains(item) || separation(&Convex::Box(moving), &part).distance > 0.0);
                    assert!(boxes.contains(item) || !moving.touches(&part.bounds()));
                    assert!(ahead.contains(item) || sweep(&Convex::Box(moving), delta, &part, 0.0).is_none());
                }
                if item % 10 == 0 {
                    items.iter().rev().for_each(|(item, shape)| add(&mut fresh, *item, shape));
                    assert_eq!(offered(&fresh, Query::Region(moving)), here);
                }
            }
        }
    }

    #[test]
    fn a_place_between_long_diagonals_is_offered_none_of_them() {
        for axis in [0.1, 0.8, 2.0].map(Vec2::from_angle) {
            let mut tree = Bvh::default();
            let lane = |offset: f32| axis.perp() * 20.0 * offset;
            for item in 0..300 {
                add(
                    &mut tree,
                    item,
                    &stick(item, lane(item as f32) - axis * 5000.0, lane(item as f32) + axis * 5000.0),
                );
            }
            let around = |offset| Query::Region(Aabb::around(lane(offset).precise(), DVec2::splat(4.0)));
            assert_eq!(
                (offered(&tree, around(150.5)), offered(&tree, around(150.0))),
                ([].into(), [150].into())
            );
        }
    }

    #[test]
    fn a_heap_of_items_on_other_layers_is_skipped() {
        let (mut tree, here) = (Bvh::default(), Rect::from_corner(Vec2::ZERO, Vec2::ONE));
        for item in 0..3000 {
            let (on, mask) = if item % 1000 == 0 { (1, 1) } else { [(2, 1), (2, 2)][item as usize % 2] };
            tree.insert(item, Layers { on, mask }, here, None);
        }
        let (mut found, wanted) = (Vec::new(), Wanted { mask: 1, asker: Some(1) });
        tree.query(wanted, &Query::Region(here.into()), &mut 1.0, |item, _| found.push(item));
        assert!(found.len() < 60 && [0, 1000, 2000].iter().all(|item| found.contains(item)));
    }
}
