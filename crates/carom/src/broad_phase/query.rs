//! Broad phase queries: a region, or a swept box.

use super::grid_rows::{Block, RowWalk, cells_under};
use crate::geometry::{Aabb, DVec2};

/// Slack, in cells, so that a query that ends exactly on a grid line sees both sides.
pub(super) const HAIR: f64 = 1e-6;

/// What an index is asked for. Visitors are given a limit, the share of a path that is still of
/// interest. Lowering it lets a query for the first hit stop early, and a negative one ends any query.
#[derive(Clone, Copy)]
pub(crate) enum Query {
    Region(Aabb),
    /// A region that wants all whose boxes touch it, even if their shapes do not.
    Boxes(Aabb),
    Path(Path),
}

/// A box on the move.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub center: DVec2,
    pub half: DVec2,
    pub delta: DVec2,
}

impl Query {
    /// A long path is walked; a short one is cheaper to treat as the region that it covers.
    #[inline(always)]
    pub fn sweep(bounds: &Aabb, delta: DVec2) -> Self {
        let half = bounds.half();
        if delta.max_norm() <= 2.0 * half.max_norm() {
            Self::Region(bounds.swept(delta))
        } else {
            Self::Path(Path { center: bounds.center(), half, delta })
        }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Region(region) | Self::Boxes(region) => *region,
            Self::Path(path) => Aabb::around(path.center, path.half).swept(path.delta),
        }
    }

    /// The exact answer, for callers whose results must not depend on what an index offers.
    #[inline(always)]
    pub fn reaches(&self, bounds: &Aabb) -> bool {
        self.bounds().touches(bounds)
            && match self {
                Self::Region(_) | Self::Boxes(_) => true,
                Self::Path(Path { center, half, delta }) => {
                    let across = delta.perp();
                    (bounds.center() - *center).dot(across).abs() <= (bounds.half() + *half).dot(across.abs())
                }
            }
    }

    #[inline(always)]
    pub fn translated(&self, offset: DVec2) -> Self {
        match *self {
            Self::Region(region) => Self::Region(region.translated(offset)),
            Self::Boxes(region) => Self::Boxes(region.translated(offset)),
            Self::Path(path) => Self::Path(Path { center: path.center + offset, ..path }),
        }
    }

    /// The same query in units of cells, grown by `margin` first.
    #[inline(always)]
    pub fn in_cells(&self, margin: DVec2, per_cell: DVec2) -> Self {
        match *self {
            Self::Region(region) | Self::Boxes(region) => {
                let Aabb { min, max } = region.grown(margin);
                Self::Region(Aabb { min: min * per_cell, max: max * per_cell }.expanded(HAIR))
            }
            Self::Path(Path { center, half, delta }) => Self::Path(Path {
                center: center * per_cell,
                half: (half + margin) * per_cell + DVec2::splat(HAIR),
                delta: delta * per_cell,
            }),
        }
    }

    /// For a query [in cells](Self::in_cells), visits each cell of `clip` that it reaches. A path's
    /// cells come in its own order.
    #[inline(always)]
    pub fn for_each_cell(&self, clip: Block, limit: &mut f64, mut visit: impl FnMut([i32; 2], &mut f64)) {
        match self {
            Self::Region(region) | Self::Boxes(region) => {
                let Some([[left, top], [right, bottom]]) = cells_under(region, clip) else { return };
                for row in top..bottom + 1 {
                    for column in left..right + 1 {
                        if *limit < 0.0 {
                            return;
                        }
                        visit([column, row], limit);
                    }
                }
            }
            Self::Path(path) => {
                let mut walk = RowWalk::new(path, clip, *limit);
                while let Some((row, mut run)) = walk.next_row() {
                    while !run.is_empty() {
                        let (column, before) = (run.near(), *limit);
                        visit([column, row], limit);
                        run.skip_past(column);
                        if *limit != before {
                            walk.shorten(*limit, &mut run);
                        }
                    }
                }
            }
        }
    }
}
