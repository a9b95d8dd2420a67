//! Putting bodies to sleep. Those that touch sleep together or not at all, so that nothing is ever
//! left lying on a body that moves away.

use super::Scratch;
use super::solver::Heap;
use super::solver::contact_batch::LANES;
use crate::geometry::tolerance::{CONTACT_MARGIN, SLEEP_DELAY};
use crate::{Vec2, World};

/// The island of every member that is not ready to sleep.
const RESTLESS: u32 = 0;

impl Heap {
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
        if scratch.landings.iter().all(|landing| landing.drowsy.is_empty()) {
            return;
        }
        let (heap, records) = (&mut scratch.heap, &self.dynamic.store.records);
        let is_drowsy = |index: u32| records[index as usize].still_time >= SLEEP_DELAY;
        heap.labels.clear();
        heap.labels.extend(
            (0..)
                .zip(&heap.members)
                .map(|(place, member)| if is_drowsy(member.index) { place } else { RESTLESS }),
        );
        for contact in 0..heap.bundles.len() * LANES {
            let (bundle, lane) = (&heap.bundles[contact / LANES], contact % LANES);
            let (a, b) = (bundle.a[lane], bundle.b[lane]);
            if b != 0
                && (bundle.touches(lane) || f64::from(bundle.gap[lane]) <= CONTACT_MARGIN * self.rules.pixel)
            {
                let (a, b) = (heap.island_of(a), heap.island_of(b));
                heap.labels[a.max(b) as usize] = a.min(b);
            }
        }
        for index in scratch.landings.iter_mut().flat_map(|landing| landing.drowsy.drain(..)) {
            let member = heap.member_of[index as usize];
            if self.dynamic.store.records[index as usize].still_time >= SLEEP_DELAY
                && (member == 0 || heap.island_of(member) != RESTLESS)
            {
                self.dynamic.store.records[index as usize].velocity = Vec2::ZERO;
                self.dynamic.set_asleep(index as usize, true);
            }
        }
    }
}
