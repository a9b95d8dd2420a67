//! Shock propagation, which keeps heavy bodies from sinking into light ones.
//!
//! Impulses carry a heavy load down a stack only slowly. So each solve ends with one pass up from
//! the ground in which the lower body does not give at all: it cannot, with the ground under it.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use bytemuck::cast;
use wide::{CmpGe, CmpGt, f32x4, i32x4};

use super::body::SolverBody;
use super::contact_batch::ContactBatch;
use super::lanes::LANES;
use crate::Vec2;
use crate::body::Config;
use crate::geometry::tolerance::{CONTACT_MARGIN, LEAST_SUPPORTING};
use crate::util::{max, min, sort};

/// A contact in which one member holds another up, and is itself held up, down to the ground.
#[derive(Clone, Copy)]
struct SupportContact {
    /// The batch and the lane, as one number.
    contact: u32,
    lower: u32,
    upper: u32,
    /// From the lower toward the upper.
    normal: Vec2,
}

impl SupportContact {
    #[inline(always)]
    fn place(&self) -> (usize, usize) {
        (self.contact as usize / LANES, self.contact as usize % LANES)
    }

    #[inline(always)]
    fn members(&self) -> [usize; 2] {
        [self.lower as usize, self.upper as usize]
    }
}

#[derive(Default)]
pub(crate) struct ShockPropagation {
    supports: Vec<SupportContact>,
    /// Each member's height, as a number that sorts as it does.
    heights: Vec<u32>,
    /// Whether it is held up, down to the ground.
    grounded: Vec<bool>,
    /// The height of each contact's upper member, above the contact's number.
    order: Vec<u64>,
    spare: Vec<u64>,
}

impl ShockPropagation {
    /// Lists the contacts that hold bodies up, from the ground upward.
    #[inline(never)]
    pub fn sort_supports(&mut self, batches: &[ContactBatch], members: &[SolverBody], config: &Config) {
        let (up, margin) = (-config.gravity.normalize_or_zero(), (CONTACT_MARGIN * config.pixel) as f32);
        self.supports.clear();
        if up == Vec2::ZERO {
            return;
        }
        self.heights.clear();
        self.heights.extend(members.iter().map(|member| {
            let height = member.position.dot(up).to_bits();
            height ^ ((height.cast_signed() >> 31).cast_unsigned() | 1 << 31)
        }));
        self.order.resize(batches.len() * LANES, 0);
        let (order, heights, mut count) = (&mut self.order[..], &self.heights[..], 0);
        for (first, batch) in (0..).step_by(LANES).zip(batches) {
            let level = f32x4::from(batch.normal_x) * up.x + f32x4::from(batch.normal_y) * up.y;
            let upper = cast::<_, i32x4>(level.cmp_gt(f32x4::ZERO)).blend(cast(batch.a), cast(batch.b));
            let holds = cast::<_, i32x4>(level.abs().cmp_ge(f32x4::splat(LEAST_SUPPORTING)))
                & upper.cmp_gt(i32x4::ZERO);
            for (lane, (upper, holds)) in (0..).zip(upper.to_array().into_iter().zip(holds.to_array())) {
                order[count] = u64::from(heights[upper as usize]) << 32 | (first + lane);
                count += (holds & 1) as usize;
            }
        }
        sort::keyed_places(&mut order[..count], &mut self.spare);
        self.grounded.clear();
        self.grounded.resize(members.len(), false);
        let grounded = &mut self.grounded[..];
        grounded[0] = true;
        for contact in order[..count].iter().map(|&key| key as u32) {
            let (batch, lane) = (&batches[contact as usize / LANES], contact as usize % LANES);
            let (a, b, level) = (batch.a[lane], batch.b[lane], batch.normal(lane).dot(up));
            let (lower, upper) = select_unpredictable(level > 0.0, (b, a), (a, b));
            if grounded[lower as usize] {
                grounded[upper as usize] |= batch.gap[lane] <= margin;
                let normal = batch.normal(lane) * 1_f32.copysign(level);
                self.supports.push(SupportContact { contact, lower, upper, normal });
            }
        }
    }

    /// Gives each member its most level support. One that was held up is engaged, even if no
    /// impulse has reached it yet.
    pub fn assign_supports(&self, batches: &[ContactBatch], members: &mut [SolverBody]) {
        for support @ &SupportContact { normal, .. } in &self.supports {
            let ((batch, lane), [lower, upper]) = (support.place(), support.members());
            let touches = batches[batch].touches(lane);
            members[lower].engaged |= touches;
            let member = &mut members[upper];
            member.engaged |= touches & (lower != 0);
            let is_better = touches & (normal.dot(member.kick) < member.support.dot(member.kick));
            member.support = *select_unpredictable(is_better, &normal, &member.support);
        }
    }

    /// Only ever slows the upper body, so that it adds no energy.
    pub fn propagate_velocities(&self, batches: &[ContactBatch], velocities: &mut [Vec2]) {
        for support @ &SupportContact { normal, .. } in &self.supports {
            let ((batch, lane), [lower, upper]) = (support.place(), support.members());
            let least = min(velocities[lower].dot(normal), 0.0) - batches[batch].speculative_speed[lane];
            let excess = max(least - velocities[upper].dot(normal), 0.0);
            velocities[upper] += normal * excess;
        }
    }

    /// Sets each body down flush on a level face that it presses on, and then lifts it out of anything that it is in.
    pub fn propagate_displacements(&self, batches: &[ContactBatch], displacements: &mut [Vec2]) {
        self.close_gaps(batches, displacements, |normal, batch, lane| {
            (normal.x * normal.y == 0.0) & batch.presses(lane) & batch.touches(lane)
        });
        self.close_gaps(batches, displacements, |_, _, _| false);
    }

    /// Takes away each overlap, and each gap of a contact that `lowers` its upper body.
    #[inline(always)]
    fn close_gaps(
        &self,
        batches: &[ContactBatch],
        displacements: &mut [Vec2],
        lowers: impl Fn(Vec2, &ContactBatch, usize) -> bool,
    ) {
        for support @ &SupportContact { normal, .. } in &self.supports {
            let ((batch, lane), [lower, upper]) = (support.place(), support.members());
            let gap = batches[batch].gap[lane] + (displacements[upper] - displacements[lower]).dot(normal);
            let most = [0.0, f32::INFINITY][usize::from(lowers(normal, &batches[batch], lane))];
            displacements[upper] -= normal * min(gap, most);
        }
    }
}
