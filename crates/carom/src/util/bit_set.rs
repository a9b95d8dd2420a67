//! A growable bit set.

use alloc::vec::Vec;

use super::bits::set_bits;
use super::reuse::clone_reusing_memory;

/// A set of small integers that iterates in order, whatever order they were added in.
#[derive(Default)]
pub(crate) struct BitSet {
    words: Vec<u64>,
    len: u32,
}

clone_reusing_memory!(BitSet { words, len });

impl BitSet {
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        self.words.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
    }

    #[inline]
    pub fn insert(&mut self, slot: usize) {
        let Some(word) = self.words.get_mut(slot / 64) else {
            return self.insert_word(slot / 64, 1 << (slot % 64));
        };
        self.len += (!*word >> (slot % 64) & 1) as u32;
        *word |= 1 << (slot % 64);
    }

    /// Neighbouring slots are gathered into one word first, so a run of them costs little.
    pub fn extend(&mut self, slots: impl Iterator<Item = usize>) {
        let (mut index, mut bits) = (0, 0);
        for slot in slots {
            if slot / 64 != index {
                self.insert_word(index, bits);
                (index, bits) = (slot / 64, 0);
            }
            bits |= 1 << (slot % 64);
        }
        self.insert_word(index, bits);
    }

    #[inline(never)]
    fn insert_word(&mut self, index: usize, bits: u64) {
        if self.words.len() <= index {
            self.words.resize(index + 1, 0);
        }
        self.len += (bits & !self.words[index]).count_ones();
        self.words[index] |= bits;
    }

    #[inline]
    pub fn remove(&mut self, slot: usize) {
        if self.contains(slot) {
            self.len -= 1;
            self.words[slot / 64] &= !(1 << (slot % 64));
        }
    }

    pub fn insert_all(&mut self, other: &Self) {
        if self.words.len() < other.words.len() {
            self.words.resize(other.words.len(), 0);
        }
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            self.len += (other & !*word).count_ones();
            *word |= other;
        }
    }

    /// Visits the members in a range that starts and ends on whole words, or past the last member.
    #[inline]
    pub fn for_each_in(&self, range: core::ops::Range<usize>, mut visit: impl FnMut(usize)) {
        for (index, &word) in
            self.words.iter().enumerate().take(range.end.div_ceil(64)).skip(range.start / 64)
        {
            set_bits(word).for_each(|bit| visit(index * 64 + bit));
        }
    }

    pub fn clear(&mut self) {
        if !self.is_empty() {
            self.words.fill(0);
            self.len = 0;
        }
    }

    /// The first member from `slot` on. Unlike an iterator, this lets the caller change the world
    /// between members.
    #[inline]
    pub fn next_from(&self, slot: usize) -> Option<usize> {
        self.find_from(slot, |_| true)
    }

    /// The same for the first that passes a test.
    #[inline(always)]
    pub fn find_from(&self, slot: usize, test: impl Fn(usize) -> bool) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let mut index = slot / 64;
        let mut word = self.words.get(index)? & (u64::MAX << (slot % 64));
        loop {
            if let Some(bit) = set_bits(word).find(|bit| test(index * 64 + bit)) {
                return Some(index * 64 + bit);
            }
            index += 1;
            word = *self.words.get(index)?;
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        core::iter::successors(self.next_from(0), |slot| self.next_from(slot + 1))
    }
}
