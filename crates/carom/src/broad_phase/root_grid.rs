//! A uniform grid over a [`Bvh`](super::Bvh)'s items, in which each cell has a root of its own.
//!
//! Coming down from a single root costs a mispredicted branch at every level, which is most of the
//! cost of a short ray. Cells skip those levels. Since each is a tree, a crowded one costs no more
//! than the single root would have, and items that suit no cell go under three more.

use super::query::Query;
use crate::Rect;
use crate::geometry::{Aabb, DVec2};
use crate::util::{floor_to_int, max, sqrt};

/// On average. A node holds four, and this keeps most cells to one node.
const ITEMS_IN_A_CELL: f64 = 3.0;
/// Fewer items than this are only a few levels deep anyway.
pub(super) const FEWEST_ITEMS: usize = 64;

/// The root for items that are wider than a cell, and for all items if there are no cells.
pub(super) const WIDE: usize = 0;
/// The root for [slanted](super::slants) items.
pub(super) const SLANTED: usize = 1;
/// The root for items that were added beyond the grid. Mixed with the wide ones, they would deepen
/// every query that comes near a long wall.
pub(super) const OUTLYING: usize = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct RootGrid {
    origin: DVec2,
    per_cell: f64,
    /// Columns and rows.
    size: [i32; 2],
    /// An item belongs to the cell that holds its centre, and this is the largest half-size.
    reach: DVec2,
}

impl RootGrid {
    pub fn over(items: impl Iterator<Item = Rect> + Clone) -> Self {
        let count = items.clone().count();
        let wanted = count as f64 / ITEMS_IN_A_CELL;
        let enough = count >= FEWEST_ITEMS;
        let centers = items.map(|bounds| Aabb::around(Aabb::from(bounds).center(), DVec2::ZERO));
        let Some(area) = centers.reduce(|a, b| a.union(&b)).filter(|area| enough && area.min != area.max)
        else {
            return Self::default();
        };
        let extent = area.max - area.min;
        // The second term keeps down the number of cells when the items lie along a line.
        let per_cell = 1.0 / max(sqrt(extent.x * extent.y / wanted), extent.max_norm() / wanted);
        let size = [extent.x, extent.y].map(|length| floor_to_int(length * per_cell) + 1);
        Self { origin: area.min, per_cell, size, reach: DVec2::ZERO }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.size[0] == 0
    }

    pub fn roots(&self) -> usize {
        if self.is_empty() { OUTLYING } else { self.root_at([0, self.size[1]]) }
    }

    #[inline(always)]
    fn root_at(&self, [column, row]: [i32; 2]) -> usize {
        OUTLYING + 1 + (row * self.size[0] + column) as usize
    }

    /// The node that an upright item belongs under.
    fn root_for(&self, bounds: Rect) -> usize {
        let bounds = Aabb::from(bounds);
        let place = (bounds.center() - self.origin) * self.per_cell;
        let cell = [floor_to_int(place.x), floor_to_int(place.y)];
        let inside = (0..self.size[0]).contains(&cell[0]) && (0..self.size[1]).contains(&cell[1]);
        if self.is_empty() || bounds.half().max_norm() * self.per_cell > 0.5 {
            WIDE
        } else if inside {
            self.root_at(cell)
        } else {
            OUTLYING
        }
    }

    /// [`root_for`](Self::root_for) an item that is being added.
    pub fn admit(&mut self, bounds: Rect) -> usize {
        let root = self.root_for(bounds);
        if root > OUTLYING {
            self.reach = self.reach.max(Aabb::from(bounds).half());
        }
        root
    }

    /// Visits each root but `WIDE` and `SLANTED` whose items a query may reach: `OUTLYING` only if there are
    /// `outliers`.
    #[inline(always)]
    pub fn query(
        &self,
        query: &Query,
        outliers: bool,
        limit: &mut f64,
        mut visit: impl FnMut(usize, &mut f64),
    ) {
        if !self.is_empty() {
            if outliers {
                visit(OUTLYING, limit);
            }
            let root_grid = query.translated(-self.origin).in_cells(self.reach, DVec2::splat(self.per_cell));
            root_grid.for_each_cell(
                [[0, 0], self.size.map(|size| size - 1)],
                limit,
                #[inline(always)]
                |cell, limit| visit(self.root_at(cell), limit),
            );
        }
    }
}
