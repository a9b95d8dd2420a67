use crate::geometry::convex::Aabb;
use crate::geometry::dvec2::{DVec2, dvec2};
use crate::math::{floor_to_int, max, min};

/// What an index is asked for. Visitors return the share of a path that is still of interest, so
/// that a search for the first hit can stop early; returning a negative share ends any search.
#[derive(Clone, Copy)]
pub(crate) enum Search {
    Region(Aabb),
    Path(Path),
}

/// A box on the move.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub center: DVec2,
    pub half: DVec2,
    pub delta: DVec2,
}

impl Search {
    /// A long path is walked; a short one is cheaper to treat as the region that it covers.
    #[inline(always)]
    pub fn sweep(bounds: &Aabb, delta: DVec2) -> Self {
        let half = bounds.half();
        if delta.magnitude() <= 2.0 * half.magnitude() {
            Self::Region(bounds.swept(delta))
        } else {
            Self::Path(Path { center: bounds.center(), half, delta })
        }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Region(region) => *region,
            Self::Path(path) => Aabb::around(path.center, path.half).swept(path.delta),
        }
    }

    #[inline(always)]
    pub fn translated(&self, offset: DVec2) -> Self {
        match *self {
            Self::Region(region) => Self::Region(region.translated(offset)),
            Self::Path(path) => Self::Path(Path { center: path.center + offset, ..path }),
        }
    }

    /// The same search in units of cells, grown by `margin` first.
    #[inline(always)]
    pub fn in_cells(&self, margin: DVec2, per_cell: DVec2) -> Self {
        // A hair of slack, so that a search that ends exactly on a grid line sees both sides.
        const HAIR: f64 = 1e-6;
        match *self {
            Self::Region(region) => {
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

    /// For a search [in cells](Self::in_cells), visits each row within `rows` that it reaches,
    /// with the first and last column that it reaches there. A path's rows come in its own order.
    #[inline(always)]
    pub fn for_each_row(
        &self,
        rows: [i32; 2],
        limit: &mut f64,
        mut visit: impl FnMut(i32, [i32; 2], &mut f64),
    ) {
        let bounds = self.bounds();
        let (top, bottom) =
            (max(floor_to_int(bounds.min.y), rows[0]), min(floor_to_int(bounds.max.y), rows[1]));
        let (path, upward) = match self {
            Self::Path(path) if path.delta.y != 0.0 => (Some(path), path.delta.y < 0.0),
            _ => (None, false),
        };
        let per_row = path.map_or(0.0, |path| 1.0 / path.delta.y);
        let every_column = [floor_to_int(bounds.min.x), floor_to_int(bounds.max.x)];
        let (mut row, step) = if upward { (bottom, -1) } else { (top, 1) };
        while (top..=bottom).contains(&row) && *limit >= 0.0 {
            let mut columns = every_column;
            if let Some(Path { center, half, delta }) = path {
                let near = f64::from(row) - center.y;
                let edges = dvec2(near - half.y, near + 1.0 + half.y) * per_row;
                let (enter, leave) = (max(min(edges.x, edges.y), 0.0), min(max(edges.x, edges.y), *limit));
                if enter > *limit {
                    return;
                }
                let (a, b) = (center.x + delta.x * enter, center.x + delta.x * leave);
                columns = [floor_to_int(min(a, b) - half.x), floor_to_int(max(a, b) + half.x)];
            }
            visit(row, columns, limit);
            row += step;
        }
    }
}
