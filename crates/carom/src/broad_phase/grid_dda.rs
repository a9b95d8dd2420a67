//! Grid traversal by DDA: the cells that a short ray crosses, one after another.
//!
//! For a few dozen cells this costs half as much as a [`RowWalk`](super::RowWalk), which has more to
//! set up and to redo after a hit. Each step is chosen by the sign of an integer, without a branch.

use core::hint::select_unpredictable;

use super::grid_rows::cell_of;
use super::query::{HAIR, Path};
use crate::geometry::{DVec2, dvec2};
use crate::util::min;

/// In cells. A longer ray is better off skipping empty space a word at a time.
const LONGEST: f64 = 64.0;
/// A ray that is nearer than this to level or upright could graze several corners in a row.
const LEAST_SLOPE: f64 = 1e-3;
/// Keeps a column from carrying into its row. It is a whole number of any block of cells.
const BIAS: i32 = 1 << 30;

pub(crate) struct Dda {
    from: DVec2,
    delta: DVec2,
    /// 1 or −1 along each axis.
    heading: DVec2,
    /// The row above the column, each with [`BIAS`], so that one addition makes a step.
    place: u64,
    /// What a step across, and a step up or down, adds to `place` and to `lean`.
    step: [u64; 2],
    turn: [i64; 2],
    steps_left: i32,
    /// Which side of the ray the cell's far corner is on: negative if the next step is surely across.
    lean: i64,
    /// A `lean` from zero to this is too near the corner to call.
    doubt: u64,
}

impl Dda {
    /// `None` if the path, which is in cells, is thick, tiny or long, or hugs a grid line.
    #[inline(always)]
    pub fn new(&Path { center: from, half, delta }: &Path, limit: f64) -> Option<Self> {
        let (heading, length) = (dvec2(1_f64.copysign(delta.x), 1_f64.copysign(delta.y)), delta.abs());
        let cell = [cell_of(from.x), cell_of(from.y)];
        let offset = (from - center_of(cell)) * heading;
        let (minor, major) = (min(length.x, length.y), delta.max_norm());
        let suits = (half.max_norm() <= HAIR)
            & (1e-3..=LONGEST).contains(&major)
            & (from.max_norm() < 1e7)
            & (offset.max_norm() < 0.5 - 4.0 * HAIR)
            & ((minor > LEAST_SLOPE * major) | (minor == 0.0));
        if !suits {
            return None;
        }
        let ahead = DVec2::splat(0.5) - offset;
        let reach = offset + length * limit + DVec2::splat(0.5 + HAIR);
        let (sign, doubt) = (|part: f64| (part.to_bits().cast_signed() >> 63 | 1) as u64, 2.0 * HAIR * major);
        Some(Self {
            from,
            delta,
            heading,
            place: ((cell[1] + BIAS) as u64) << 32 | (cell[0] + BIAS) as u64,
            step: [sign(delta.x), sign(delta.y) << 32],
            turn: [fixed(length.y), -fixed(length.x)],
            steps_left: cell_of(reach.x) + cell_of(reach.y),
            lean: fixed(ahead.cross(length) + doubt),
            doubt: fixed(2.0 * doubt) as u64,
        })
    }

    #[inline(always)]
    pub fn cell(&self) -> [i32; 2] {
        unpacked(self.place)
    }

    /// Whether a ray that is cut short at `limit` stops well before it leaves this cell.
    #[inline(always)]
    pub fn ends_here(&self, limit: f64) -> bool {
        let offset = (self.from + self.delta * limit - center_of(self.cell())) * self.heading;
        (offset.x < 0.5 - HAIR) & (offset.y < 0.5 - HAIR) | (limit < 0.0)
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.steps_left <= 0
    }

    /// If the next step is through a corner, the cell on the other side of that.
    #[inline(always)]
    pub fn grazed(&self) -> Option<[i32; 2]> {
        (self.lean as u64 <= self.doubt).then(|| unpacked(self.place.wrapping_add(self.step[0])))
    }

    /// Steps to the next cell. Returns whether that is in another square block, of `1 << shift` to a side.
    #[inline(always)]
    pub fn advance(&mut self, shift: i32) -> bool {
        let before = self.place;
        self.place = before.wrapping_add(select_unpredictable(self.lean < 0, self.step[0], self.step[1]));
        self.lean += select_unpredictable(self.lean < 0, self.turn[0], self.turn[1]);
        self.steps_left -= 1;
        (self.place ^ before) & ((1 << shift) * (1 << 32 | 1)) != 0
    }
}

#[inline(always)]
fn unpacked(place: u64) -> [i32; 2] {
    [place as i32 - BIAS, (place >> 32) as i32 - BIAS]
}

#[inline(always)]
fn center_of([column, row]: [i32; 2]) -> DVec2 {
    dvec2(column.into(), row.into()) + DVec2::splat(0.5)
}

/// For values within ±[`LONGEST`]. Adding a large number leaves the result in the mantissa, which is
/// cheaper than a saturating conversion.
#[inline(always)]
fn fixed(value: f64) -> i64 {
    const OFFSET: f64 = 6.0 * LONGEST;
    (value + OFFSET).to_bits().cast_signed() - OFFSET.to_bits().cast_signed()
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::broad_phase::Query;
    use crate::geometry::Aabb;

    #[test]
    fn a_line_visits_every_cell_that_it_touches_and_none_twice() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut corners = 0;
        for _ in 0..10_000 {
            // Halves send the ray through corners, and end it on grid lines.
            let mut number = |size: f64| match rng.u8(..8) {
                0 => 0.0,
                1..5 => libm::round((rng.f64() - 0.5) * size) / 2.0,
                5 => (rng.f64() - 0.5) * 1e-2,
                _ => (rng.f64() - 0.5) * size,
            };
            let mut vector = |size| dvec2(number(size), number(size));
            let (center, delta) = (vector(8.0), vector(16.0));
            let center = if rng.bool() { center } else { center_of([rng.i32(-2..2), rng.i32(-2..2)]) };
            let path = Path { center, half: DVec2::ZERO, delta };
            let limit = [1.0, 0.5, rng.f64()][rng.usize(..3)];
            let Some(mut line) = Dda::new(&path, 1.0) else { continue };
            let (mut visited, mut grazed) = (Vec::from([line.cell()]), Vec::new());
            while !line.ends_here(limit) && !line.is_spent() {
                grazed.extend(line.grazed());
                let block = |line: &Dda| line.cell().map(|part| part >> 2);
                let (before, crosses) = (block(&line), line.advance(2));
                assert_eq!(crosses, block(&line) != before);
                visited.push(line.cell());
            }
            corners += grazed.len();
            visited.append(&mut grazed);
            let ray = Query::Path(Path { delta: path.delta * limit, ..path });
            for cell in (-13..13).flat_map(|x| (-13..13).map(move |y| [x, y])) {
                let touched = ray.reaches(&Aabb::around(center_of(cell), DVec2::splat(0.5 + 1e-9)));
                let visits = visited.iter().filter(|&&other| other == cell).count();
                assert!(
                    (usize::from(touched)..=1).contains(&visits),
                    "{cell:?}: {:?}",
                    (path.center, path.delta)
                );
            }
        }
        assert!(corners > 200, "{corners}");
    }
}
