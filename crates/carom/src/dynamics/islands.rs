//! Putting bodies to sleep. Those that touch sleep together or not at all, so that nothing is ever
//! left lying on a body that moves away.

use super::Scratch;
use super::solver::ContactSolver;
use super::solver::contact_batch::LANES;
use crate::geometry::tolerance::{CONTACT_MARGIN, SLEEP_DELAY};
use crate::{Vec2, World};

/// The island of every member that is not ready to sleep.
const RESTLESS: u32 = 0;

impl ContactSolver {
    fn island_of(&mut self, mut member: u32) -> u32 {
        while self.labels[member as usize] != member {
            let grandparent = self.labels[self.labels[member as usize] as usize];
            self.labels[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }
}

impl World {
    pub(crate) fn put_to_sleep(&mut self, scratch: &mut Scratch) {
        if scratch.results.iter().all(|result| result.sleep_candidates.is_empty()) {
            return;
        }
        let (solver, records) = (&mut scratch.solver, &self.dynamic.store.records);
        let is_ready = |index: u32| records[index as usize].still_time >= SLEEP_DELAY;
        solver.labels.clear();
        solver.labels.extend(
            (0..)
                .zip(&solver.members)
                .map(|(place, member)| if is_ready(member.index) { place } else { RESTLESS }),
        );
        for contact in 0..solver.batches.len() * LANES {
            let (batch, lane) = (&solver.batches[contact / LANES], contact % LANES);
            let (a, b) = (batch.a[lane], batch.b[lane]);
            if b != 0
                && (batch.touches(lane) || f64::from(batch.gap[lane]) <= CONTACT_MARGIN * self.config.pixel)
            {
                let (a, b) = (solver.island_of(a), solver.island_of(b));
                solver.labels[a.max(b) as usize] = a.min(b);
            }
        }
        for index in scratch.results.iter_mut().flat_map(|result| result.sleep_candidates.drain(..)) {
            let member = solver.member_of[index as usize];
            if self.dynamic.store.records[index as usize].still_time >= SLEEP_DELAY
                && (member == 0 || solver.island_of(member) != RESTLESS)
            {
                self.dynamic.store.records[index as usize].velocity = Vec2::ZERO;
                self.dynamic.set_asleep(index as usize, true);
            }
        }
    }
}
