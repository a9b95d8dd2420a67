//! The passes of [`ConjugateGradient`], four contacts at a time and in
//! `f32`. That is several times as fast, and fine enough unless masses differ greatly.

use alloc::vec::Vec;
use core::mem::replace;

use wide::f32x4;

use super::conjugate_gradient::{ConjugateGradient, LEAST_PASSES, MOST_PASSES, Row};
use super::contact_batch::ContactBatch;
use super::lanes::{LANES, total};
use crate::Vec2;
use crate::util::clamp;

#[derive(Default)]
pub(super) struct BatchedGradient {
    /// What the last pass, with the step before it, added to each batch's impulses.
    trends: Vec<[f32x4; 2]>,
    /// The motions before that step.
    earlier: Vec<Vec2>,
    /// The energy of the last pass's changes, and the share of the trend that the next step takes.
    size: f32,
    share: f32,
}

impl BatchedGradient {
    pub fn begin(&mut self, batches: &[ContactBatch], motions: &[Vec2]) {
        self.trends.clear();
        self.trends.resize(batches.len(), [f32x4::ZERO; 2]);
        self.earlier.clear();
        self.earlier.extend_from_slice(motions);
        (self.size, self.share) = (0.0, 0.0);
    }

    /// Steps along the trend, and makes a Gauss-Seidel pass. Returns the energy of that pass's changes.
    #[inline(never)]
    pub fn pass(&mut self, batches: &mut [ContactBatch], motions: &mut [Vec2]) -> f32 {
        let (share, mut size) = (self.share, f32x4::ZERO);
        for (motion, earlier) in motions.iter_mut().zip(&mut self.earlier) {
            *motion += (*motion - replace(earlier, *motion)) * share;
        }
        for (batch, trend) in batches.iter_mut().zip(&mut self.trends) {
            let ([normal, tangent], step) = (batch.impulses(), trend.map(|trend| trend * share));
            batch.set_impulses([normal + step[0], tangent + step[1]]);
            let change = batch.relax(motions);
            *trend = [step[0] + change[0], step[1] + change[1]];
            size += (change[0] * change[0] + change[1] * change[1]) * batch.mobility();
        }
        let size = total(size);
        self.share = if size < self.size { size / self.size } else { 0.0 };
        self.size = size;
        size
    }
}

/// One island's rows, which have no friction, packed into batches of its own.
#[derive(Default)]
pub(super) struct BatchedIsland {
    gradient: BatchedGradient,
    batches: Vec<ContactBatch>,
    /// Each member's place among the island's, counted from 1, and the motions in that order.
    places: Vec<u32>,
    motions: Vec<Vec2>,
}

impl BatchedIsland {
    /// As [`ConjugateGradient::solve`] from no impulses, with a budget that counts batches.
    pub fn solve(
        &mut self,
        island: &mut ConjugateGradient,
        tolerance: f64,
        budget: usize,
        hopeless: Option<fn(&ConjugateGradient) -> bool>,
    ) -> bool {
        self.pack(island);
        self.gradient.begin(&self.batches, &self.motions);
        let passes = clamp(budget / self.batches.len(), LEAST_PASSES, MOST_PASSES);
        for pass in 1..=passes {
            if f64::from(self.gradient.pass(&mut self.batches, &mut self.motions)) <= tolerance * tolerance {
                break;
            }
            if pass % LEAST_PASSES == 0 && hopeless.is_some_and(|hopeless| hopeless(self.unpack(island))) {
                return true;
            }
        }
        self.unpack(island);
        false
    }

    fn pack(&mut self, island: &ConjugateGradient) {
        self.places.resize(island.motions.len(), 0);
        (1..).zip(&island.members).for_each(|(place, &member)| self.places[member] = place);
        self.motions.clear();
        self.motions.resize(island.members.len() + 1, Vec2::ZERO);
        self.batches.clear();
        for rows in island.rows.chunk_by(share_a_batch) {
            let mut batch = ContactBatch::default();
            for (lane, row) in rows.iter().enumerate() {
                let [a, b] = row.inverse_masses.map(|inverse| inverse as f32);
                [batch.a[lane], batch.b[lane]] = row.members.map(|member| self.places[member]);
                (batch.inverse_mass_a[lane], batch.inverse_mass_b[lane]) = (a, b);
                (batch.mass[lane], batch.speculative_speed[lane]) = (1.0 / (a + b), row.slack.x as f32);
                batch.set_normal(lane, row.normal);
            }
            self.batches.push(batch);
        }
    }

    fn unpack<'i>(&self, island: &'i mut ConjugateGradient) -> &'i ConjugateGradient {
        for (rows, batch) in island.rows.chunk_by_mut(share_a_batch).zip(&self.batches) {
            rows.iter_mut()
                .zip(batch.normal_impulse)
                .for_each(|(row, impulse)| row.impulse.x = impulse.into());
        }
        for (&member, motion) in island.members.iter().zip(&self.motions[1..]) {
            island.motions[member] = motion.precise();
        }
        island
    }
}

/// Different contacts of one of the solver's batches have no body in common.
fn share_a_batch(a: &Row, b: &Row) -> bool {
    a.contact / LANES == b.contact / LANES && a.contact < b.contact
}
