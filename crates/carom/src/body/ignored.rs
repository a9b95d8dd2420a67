//! The pairs of bodies that pass through each other, whatever their layers.

use alloc::vec::Vec;

use super::id::Slot;
use crate::util::clone_reusing_memory;

#[derive(Default)]
pub(crate) struct IgnoredPairs {
    /// In order, and each with its lower slot first.
    pairs: Vec<[Slot; 2]>,
}

clone_reusing_memory!(IgnoredPairs { pairs });

impl IgnoredPairs {
    #[inline(always)]
    pub fn contains(&self, a: Slot, b: Slot) -> bool {
        !self.pairs.is_empty() && self.find(a, b).is_ok()
    }

    #[cold]
    fn find(&self, a: Slot, b: Slot) -> Result<usize, usize> {
        self.pairs.binary_search(&[a.min(b), a.max(b)])
    }

    pub fn set(&mut self, a: Slot, b: Slot, ignored: bool) {
        match (self.find(a, b), ignored) {
            (Err(place), true) => self.pairs.insert(place, [a.min(b), a.max(b)]),
            (Ok(place), false) => _ = self.pairs.remove(place),
            _ => {}
        }
    }

    #[cold]
    pub fn forget(&mut self, slot: Slot) {
        self.pairs.retain(|pair| !pair.contains(&slot));
    }

    pub fn pairs(&self) -> &[[Slot; 2]] {
        &self.pairs
    }
}
