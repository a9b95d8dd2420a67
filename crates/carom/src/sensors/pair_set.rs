//! An index of the overlaps by their pairs. A step asks it about every crossing, and a binary search took a sixth of
//! its time.

use alloc::vec::Vec;

use super::SensorOverlap;

const VACANT: u32 = u32::MAX;

/// Places in a list of overlaps. It is probed linearly, and at most a quarter full.
#[derive(Default)]
pub(super) struct PairSet {
    slots: Vec<u32>,
}

impl PairSet {
    pub fn clear(&mut self) {
        self.slots.clear();
    }

    /// Files the overlaps, unless that has been done since it was cleared.
    pub fn index(&mut self, overlaps: &[SensorOverlap]) {
        if self.slots.is_empty() {
            self.slots.resize((4 * overlaps.len()).next_power_of_two(), VACANT);
            for (place, overlap) in (0..).zip(overlaps) {
                let slot = self.slot_for(overlaps, overlap.pair());
                self.slots[slot] = place;
            }
        }
    }

    #[inline(always)]
    pub fn contains(&self, overlaps: &[SensorOverlap], pair: u128) -> bool {
        self.slots[self.slot_for(overlaps, pair)] != VACANT
    }

    #[inline(always)]
    fn slot_for(&self, overlaps: &[SensorOverlap], pair: u128) -> usize {
        let share = ((pair >> 96) as u32)
            .wrapping_mul(0xc13f_a9a9)
            .wrapping_add(((pair >> 32) as u32).wrapping_mul(0x91e1_0da5));
        let mut slot = ((u64::from(share) * self.slots.len() as u64) >> 32) as usize;
        while overlaps.get(self.slots[slot] as usize).is_some_and(|other| other.pair() != pair) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }
}
