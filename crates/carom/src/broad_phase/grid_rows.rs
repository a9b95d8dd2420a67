//! Grid traversal by rows: the cells that a region covers or a path crosses, in units of cells.
//!
//! A path is walked by rows and not cell by cell: where it enters and leaves a row is one
//! multiplication away, with no branch to mispredict, and a tile grid tests the whole run at once.

use core::hint::select_unpredictable;

use wide::{CmpLe, f64x2};

use super::query::Path;
use crate::geometry::{Aabb, DVec2, dvec2};
use crate::util::{clamp, max, min};

/// The least and the greatest cell of a rectangle of cells.
pub(crate) type Block = [[i32; 2]; 2];

pub(crate) const EVERY_CELL: Block = [[-(1 << 30); 2], [1 << 30; 2]];

const UNIT_MANTISSA: f64 = (3_u64 << 51) as f64;

/// The cell that holds a coordinate within [`EVERY_CELL`]. One that is exactly on a grid line may go
/// either way, which makes this a single addition. Searches have a hair of slack to allow for it.
#[inline(always)]
pub(crate) fn cell_of(coordinate: f64) -> i32 {
    (coordinate - 0.5 + UNIT_MANTISSA).to_bits() as i32
}

/// The same for both coordinates at once.
#[inline(always)]
pub(crate) fn cells_of(place: DVec2) -> [i32; 2] {
    (f64x2::from([place.x, place.y]) - 0.5 + UNIT_MANTISSA).to_array().map(|cell| cell.to_bits() as i32)
}

/// The centres of a block's first and last cell.
#[inline(always)]
fn centers([low, high]: Block) -> Aabb {
    let center = |[column, row]: [i32; 2]| dvec2(column.into(), row.into()) + DVec2::splat(0.5);
    Aabb { min: center(low), max: center(high) }
}

#[inline(always)]
pub(crate) fn cells_under(region: &Aabb, clip: Block) -> Option<Block> {
    let both = |vector: DVec2| f64x2::from([vector.x, vector.y]);
    let ([low, high], [min, max]) =
        ([centers(clip).min, centers(clip).max].map(both), [region.min, region.max].map(both));
    let cell = |corner: f64x2| {
        let [x, y] = corner.fast_max(low).fast_min(high).to_array();
        cells_of(dvec2(x, y))
    };
    (min.cmp_le(high + 0.5) & (low - 0.5).cmp_le(max)).all().then(|| [cell(min), cell(max)])
}

/// The columns of one row that are still to be visited.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub first: i32,
    pub last: i32,
    leftward: bool,
}

impl Run {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first > self.last
    }

    /// The column that the path comes to next.
    #[inline(always)]
    pub fn near(&self) -> i32 {
        self.either(self.last, self.first)
    }

    /// As a branch, half of all paths would mispredict this.
    #[inline(always)]
    pub fn either(&self, if_leftward: i32, otherwise: i32) -> i32 {
        select_unpredictable(self.leftward, if_leftward, otherwise)
    }

    #[inline(always)]
    pub fn skip_past(&mut self, column: i32) {
        (self.first, self.last) = (self.either(self.first, column + 1), self.either(column - 1, self.last));
    }
}

pub(crate) struct RowWalk {
    path: Path,
    clip: Aabb,
    /// The next row, and 1 or −1.
    row: i32,
    step: i32,
    rows_left: i64,
    /// The least and greatest x that an endless path would have in the first row.
    first_span: DVec2,
    x_per_row: f64,
    rows_walked: f64,
    /// The least and greatest x of the part of the path that is still of interest.
    left: f64,
    right: f64,
}

impl RowWalk {
    #[inline(always)]
    pub fn new(&path: &Path, clip: Block, limit: f64) -> Self {
        let (Path { center, half, delta }, clip) = (path, centers(clip));
        let down = 1.0_f64.copysign(delta.y);
        let row = cell_of(clamp(center.y - half.y * down, clip.min.y, clip.max.y));
        // A level path is as good as one that takes for ever to cross a row.
        let slope = delta.x * clamp(1.0 / delta.y, -1e100, 1e100);
        let middle = center.x + (f64::from(row) + 0.5 - center.y) * slope;
        let reach = half.x + (0.5 + half.y) * slope.abs();
        let mut walk = Self {
            path,
            clip,
            row,
            step: if delta.y.is_sign_negative() { -1 } else { 1 },
            rows_left: 0,
            first_span: dvec2(middle - reach, middle + reach),
            x_per_row: slope * down,
            rows_walked: 0.0,
            left: 0.0,
            right: 0.0,
        };
        walk.end_at(limit);
        walk
    }

    #[inline(always)]
    fn end_at(&mut self, limit: f64) {
        let Path { center, half, delta } = self.path;
        let covered = Aabb::around(center, half).swept(delta * limit);
        let [low, high] =
            [covered.min, covered.max].map(|corner| corner.max(self.clip.min).min(self.clip.max));
        (self.left, self.right) = (low.x, high.x);
        let last_row = select_unpredictable(self.step < 0, cell_of(low.y), cell_of(high.y));
        let after_next = (i64::from(last_row) - i64::from(self.row)) * i64::from(self.step);
        self.rows_left = if limit < 0.0 { 0 } else { after_next + 1 };
    }

    /// A cell at or near which the walk begins.
    #[inline(always)]
    pub fn first_cell(&self) -> [i32; 2] {
        [cell_of(self.path.center.x), self.row]
    }

    /// Takes note of a new limit, which may also cut short the current row's `run`.
    #[inline(always)]
    pub fn shorten(&mut self, limit: f64, run: &mut Run) {
        self.end_at(limit);
        run.first = max(run.first, cell_of(self.left));
        run.last = if limit < 0.0 { i32::MIN } else { min(run.last, cell_of(self.right)) };
    }

    #[inline(always)]
    pub fn next_row(&mut self) -> Option<(i32, Run)> {
        if self.rows_left <= 0 {
            return None;
        }
        let span = self.first_span + DVec2::splat(self.x_per_row * self.rows_walked);
        let span = span.max(DVec2::splat(self.left)).min(DVec2::splat(self.right));
        let run = Run {
            first: cell_of(span.x),
            last: cell_of(span.y),
            leftward: self.path.delta.x.is_sign_negative(),
        };
        let row = self.row;
        self.rows_left -= 1;
        self.row += self.step;
        self.rows_walked += 1.0;
        Some((row, run))
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::super::Query;
    use super::*;
    use crate::geometry::Convex;
    use crate::geometry::sweep::sweep;

    #[test]
    fn a_path_visits_every_cell_that_it_meets_and_none_twice() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            // Whole numbers put the path on grid lines and through corners.
            let mut number = |size: f64| match rng.u8(..4) {
                0 => 0.0,
                1 => libm::round((rng.f64() - 0.5) * size),
                2 => (rng.f64() - 0.5) * 1e-9,
                _ => (rng.f64() - 0.5) * size,
            };
            let mut vector = |size| dvec2(number(size), number(size));
            let path = Path { center: vector(20.0), half: vector(3.0).abs(), delta: vector(30.0) };
            let limit = rng.f64();
            let mut visited = Vec::new();
            let query = Query::Path(path).in_cells(DVec2::ZERO, DVec2::splat(1.0));
            query.for_each_cell([[-8, -8], [7, 7]], &mut 1.0, |cell, shortened| {
                assert!(!visited.contains(&cell) && cell.iter().all(|part| (-8..8).contains(part)));
                visited.push(cell);
                *shortened = limit;
            });
            let body = Aabb::around(path.center, path.half).expanded(1e-7);
            for cell in (-8..8).flat_map(|x| (-8..8).map(move |y| [x, y])) {
                let square = centers([cell; 2]).expanded(0.5);
                let met = sweep(&Convex::Box(body), path.delta * limit, &Convex::Box(square), 0.0);
                assert!(visited.contains(&cell) || (met.is_none() && !body.touches(&square)));
            }
        }
    }
}
