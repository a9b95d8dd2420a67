//! A set of pairs of handles. A step asks it about every crossing, and a binary search took a sixth of its time.

use alloc::vec::Vec;

/// No pair has the same handle twice.
const VACANT: u128 = 0;

/// Probed linearly, and at most a quarter full.
#[derive(Default)]
pub(super) struct PairSet {
    slots: Vec<u128>,
}

impl PairSet {
    pub fn fill(&mut self, pairs: impl ExactSizeIterator<Item = u128>) {
        self.slots.clear();
        self.slots.resize((4 * pairs.len() + 4).next_power_of_two(), VACANT);
        for pair in pairs {
            let slot = self.slot_for(pair);
            self.slots[slot] = pair;
        }
    }

    #[inline(always)]
    pub fn contains(&self, pair: u128) -> bool {
        self.slots[self.slot_for(pair)] == pair
    }

    #[inline(always)]
    fn slot_for(&self, pair: u128) -> usize {
        let share = ((pair >> 96) as u32)
            .wrapping_mul(0xc13f_a9a9)
            .wrapping_add(((pair >> 32) as u32).wrapping_mul(0x91e1_0da5));
        let mut slot = ((u64::from(share) * self.slots.len() as u64) >> 32) as usize;
        while self.slots[slot] != pair && self.slots[slot] != VACANT {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }
}
