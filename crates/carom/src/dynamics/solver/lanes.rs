//! Four contacts' worth of numbers and vectors, one to a lane.

use bytemuck::cast;
use wide::{f32x4, f64x2, u32x4};

use crate::Vec2;

pub(crate) const LANES: usize = 4;
pub(crate) type Lanes<T = f32> = [T; LANES];

/// One vector for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vectors {
    pub x: f32x4,
    pub y: f32x4,
}

impl Vectors {
    #[inline(always)]
    pub fn from_fn(at: impl Fn(usize) -> Vec2) -> Self {
        Packed::from_fn(at).into()
    }
}

/// The same as they lie in memory, two to a register. Moving them between the forms costs more than a sum does.
#[derive(Clone, Copy)]
pub(crate) struct Packed([f32x4; 2]);

impl Packed {
    #[inline(always)]
    pub fn gather(from: &[Vec2], members: &Lanes<u32>) -> Self {
        Self::from_fn(|lane| from[members[lane] as usize])
    }

    #[inline(always)]
    fn from_fn(at: impl Fn(usize) -> Vec2) -> Self {
        let word = |lane: usize| cast::<_, f64>(<[f32; 2]>::from(at(lane)));
        Self([cast(f64x2::from([word(0), word(1)])), cast(f64x2::from([word(2), word(3)]))])
    }

    #[inline(always)]
    pub fn zip(self, other: Self, with: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self([with(self.0[0], other.0[0]), with(self.0[1], other.0[1])])
    }

    #[inline(always)]
    pub fn scatter(self, to: &mut [Vec2], members: &Lanes<u32>) {
        let vectors: Lanes<[f32; 2]> = cast(self.0);
        for lane in 0..LANES {
            to[members[lane] as usize] = vectors[lane].into();
        }
    }
}

impl From<Packed> for Vectors {
    #[inline(always)]
    fn from(Packed([low, high]): Packed) -> Self {
        let (p, q) = (low.to_array(), high.to_array());
        Self { x: [p[0], p[2], q[0], q[2]].into(), y: [p[1], p[3], q[1], q[3]].into() }
    }
}

impl From<Vectors> for Packed {
    #[inline(always)]
    fn from(Vectors { x, y }: Vectors) -> Self {
        let (x, y) = (x.to_array(), y.to_array());
        Self([[x[0], y[0], x[1], y[1]].into(), [x[2], y[2], x[3], y[3]].into()])
    }
}

/// Whether no member comes twice, given that none is paired with itself.
#[inline(always)]
pub(crate) fn are_distinct(a: Lanes<u32>, b: Lanes<u32>) -> bool {
    let turned =
        |lanes: Lanes<u32>, by: usize| u32x4::from([0, 1, 2, 3].map(|lane| lanes[(lane + by) % LANES]));
    let meet =
        |first: Lanes<u32>, second: Lanes<u32>, by: usize| u32x4::from(first).cmp_eq(turned(second, by));
    let alike = meet(a, a, 1) | meet(a, a, 2) | meet(b, b, 1) | meet(b, b, 2);
    cast::<_, f32x4>(alike | meet(a, b, 1) | meet(a, b, 2) | meet(a, b, 3)).none()
}

/// The sum of the lanes, in one order on every processor.
#[inline(always)]
pub(crate) fn total(lanes: f32x4) -> f32 {
    lanes.to_array().iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_that_comes_twice_is_noticed_in_any_two_lanes() {
        assert!(are_distinct([1, 2, 3, 4], [5, 6, 7, 8]));
        for (from, to) in (0..8).flat_map(|from| (0..8).map(move |to| (from, to))) {
            let mut members = [[1, 2, 3, 4], [5, 6, 7, 8]];
            members[to / LANES][to % LANES] = from as u32 + 1;
            assert!(from % LANES == to % LANES || !are_distinct(members[0], members[1]), "{members:?}");
        }
    }
}
