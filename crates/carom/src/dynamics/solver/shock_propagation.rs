//! Shock propagation, which keeps heavy bodies from sinking into light ones.
//!
//! Impulses carry a heavy load down a stack only slowly. So each solve ends with one pass up from
//! the ground in which the lower body does not give at all: it cannot, with the ground under it.

use alloc::vec::Vec;

use super::body::SolverBody;
use super::contact_batch::{ContactBatch, LANES};
use crate::Vec2;
use crate::body::Config;
use crate::geometry::tolerance::{CONTACT_MARGIN, LEAST_SUPPORTING};
use crate::util::{max, min, sort};

/// A contact in which one member holds another up, and is itself held up, down to the ground.
#[derive(Clone, Copy)]
struct SupportContact {
    /// The batch and the lane, as one number.
    contact: usize,
    lower: usize,
    upper: usize,
    /// From the lower toward the upper.
    normal: Vec2,
}

#[derive(Default)]
pub(crate) struct ShockPropagation {
    supports: Vec<SupportContact>,
    /// The height of each contact's upper member, above the contact's number.
    order: Vec<u64>,
    spare: Vec<u64>,
}

impl ShockPropagation {
    /// Lists the contacts that hold bodies up, from the ground upward.
    #[inline(never)]
    pub fn sort_supports(&mut self, batches: &[ContactBatch], members: &mut [SolverBody], config: &Config) {
        let (up, margin) = (-config.gravity.normalize_or_zero(), (CONTACT_MARGIN * config.pixel) as f32);
        self.supports.clear();
        if up == Vec2::ZERO {
            return;
        }
        let support = |contact: usize| {
            let (batch, lane) = (&batches[contact / LANES], contact % LANES);
            let (a, b, normal) = (batch.a[lane] as usize, batch.b[lane] as usize, batch.normal(lane));
            let (lower, upper, sign) = if normal.dot(up) > 0.0 { (b, a, 1.0) } else { (a, b, -1.0) };
            SupportContact { contact, lower, upper, normal: normal * sign }
        };
        self.order.resize(batches.len() * LANES, 0);
        let mut count = 0;
        for contact in 0..self.order.len() {
            let SupportContact { upper, normal, .. } = support(contact);
            let height = members[upper].position.dot(up).to_bits();
            let ordered = height ^ ((height.cast_signed() >> 31).cast_unsigned() | 1 << 31);
            self.order[count] = u64::from(ordered) << 32 | contact as u64;
            count += usize::from((normal.dot(up) >= LEAST_SUPPORTING) & (upper != 0));
        }
        sort::keyed_places(&mut self.order[..count], &mut self.spare);
        for &key in &self.order[..count] {
            let support @ SupportContact { contact, lower, upper, .. } = support(key as u32 as usize);
            if members[lower].grounded {
                members[upper].grounded |= batches[contact / LANES].gap[contact % LANES] <= margin;
                self.supports.push(support);
            }
        }
    }

    /// Gives each member its most level support. One that was held up is engaged, even if no
    /// impulse has reached it yet.
    pub fn assign_supports(&self, batches: &[ContactBatch], members: &mut [SolverBody]) {
        for &SupportContact { contact, lower, upper, normal } in &self.supports {
            if batches[contact / LANES].touches(contact % LANES) {
                members[lower].engaged = true;
                let member = &mut members[upper];
                member.engaged |= lower != 0;
                if normal.dot(member.kick) < member.support.dot(member.kick) {
                    member.support = normal;
                }
            }
        }
    }

    /// Only ever slows the upper body, so that it adds no energy.
    pub fn propagate_velocities(&self, batches: &[ContactBatch], velocities: &mut [Vec2]) {
        for &SupportContact { contact, lower, upper, normal } in &self.supports {
            let least = min(velocities[lower].dot(normal), 0.0)
                - batches[contact / LANES].speculative_speed[contact % LANES];
            let excess = max(least - velocities[upper].dot(normal), 0.0);
            velocities[upper] += normal * excess;
        }
    }

    /// Sets each body down flush on a level face that it presses on, and then lifts it out of anything that it is in.
    pub fn propagate_displacements(&self, batches: &[ContactBatch], displacements: &mut [Vec2]) {
        for lowering in [true, false] {
            for &SupportContact { contact, lower, upper, normal } in &self.supports {
                let (batch, lane) = (&batches[contact / LANES], contact % LANES);
                let gap = batch.gap[lane] + (displacements[upper] - displacements[lower]).dot(normal);
                let most = if lowering
                    & (normal.x * normal.y == 0.0)
                    & (batch.normal_impulse[lane] > 0.0)
                    & batch.touches(lane)
                {
                    gap
                } else {
                    0.0
                };
                displacements[upper] -= normal * min(gap, most);
            }
        }
    }
}
