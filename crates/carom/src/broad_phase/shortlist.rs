//! A few boxes that each of many bodies is tested against, which costs far less than a search for each.

use wide::{CmpGe, f32x4};

use crate::util::min;
use crate::{Rect, Vec2};

const FOURS: usize = 4;

#[repr(align(16))]
pub(crate) struct Shortlist {
    /// For each four boxes, how far [outward](Vec2::outward) each side of another must reach to touch them.
    limits: [[[f32; 4]; 4]; FOURS],
    len: usize,
}

impl Default for Shortlist {
    fn default() -> Self {
        Self { limits: [[[f32::INFINITY; 4]; 4]; FOURS], len: 0 }
    }
}

impl Shortlist {
    /// Stands for too many boxes to list, and touches everything.
    const EVERYWHERE: Self = Self { limits: [[[f32::NEG_INFINITY; 4]; 4]; FOURS], len: 4 * FOURS };

    /// Returns false once there are too many.
    pub fn push(&mut self, Rect { min, max }: Rect) -> bool {
        let Some(four) = self.limits.get_mut(self.len / 4) else {
            *self = Self::EVERYWHERE;
            return false;
        };
        four.iter_mut()
            .zip([-max.x, -max.y, min.x, min.y])
            .for_each(|(side, limit)| side[self.len % 4] = limit);
        self.len += 1;
        true
    }

    /// The outward sides of a large box, round a point if that is clear, whose inside touches none of them.
    pub fn clearing(&self, point: Vec2) -> f32x4 {
        let (point, mut clearing) = (point.outward().to_array(), [f32::INFINITY; 4]);
        for place in 0..self.len {
            let limit = |side: usize| self.limits[place / 4][side][place % 4];
            let gap = |side: usize| limit(side) - point[side];
            let side = (1..4).fold(0, |best, side| if gap(side) > gap(best) { side } else { best });
            clearing[side] = min(clearing[side], limit(side));
        }
        clearing.into()
    }

    /// Whether one touches the box with these outward sides.
    #[inline(always)]
    pub fn touches(&self, sides: f32x4) -> bool {
        let sides = sides.to_array();
        let touches = |four: &[[f32; 4]; 4]| {
            let reaches = |side: usize| f32x4::splat(sides[side]).cmp_ge(f32x4::from(four[side]));
            (reaches(0) & reaches(1) & reaches(2) & reaches(3)).any()
        };
        touches(&self.limits[0]) || self.len > 4 && self.limits[1..self.len.div_ceil(4)].iter().any(touches)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use wide::CmpLt;

    use super::*;
    use crate::{touches, vec2};

    #[test]
    fn touches_what_its_boxes_touch_until_they_are_too_many() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut rect = || {
            let mut whole = |most: u8| vec2(rng.u8(..most).into(), rng.u8(..most).into());
            Rect::from_corner(whole(60), whole(9))
        };
        let (mut list, mut boxes) = (Shortlist::default(), Vec::new());
        for count in 0..20 {
            for probe in core::iter::repeat_with(&mut rect).take(200) {
                let sides = f32x4::from([-probe.min.x, -probe.min.y, probe.max.x, probe.max.y]);
                let expected = count > 4 * FOURS || boxes.iter().any(|&other: &Rect| touches(probe, other));
                assert_eq!(list.touches(sides), expected);
                assert!(!(expected && sides.cmp_lt(list.clearing(vec2(30.0, 30.0))).all()));
            }
            boxes.push(rect());
            assert_eq!(list.push(boxes[count]), count < 4 * FOURS);
        }
    }
}
