//! Branchless filtering, and iteration over the set bits of a word.

use super::math::min;

/// Visits, in order, the places below `len` that pass a test.
///
/// The answers are gathered in a word, 64 at a time. A branch for each would be mispredicted.
/// Storing every item and advancing only past the wanted ones is slow too: on processors that are set
/// not to read ahead of a store whose address is unknown, each test waits for the one before it.
#[inline]
pub(crate) fn for_each_matching(len: usize, test: impl Fn(usize) -> bool, mut visit: impl FnMut(usize)) {
    let mut first = 0;
    while first < len {
        let end = min(first + 64, len);
        let passed = (first..end).rev().fold(0, |word, place| word << 1 | u64::from(test(place)));
        for_each_bit(passed, |bit| visit(first + bit));
        first = end;
    }
}

#[inline]
pub(crate) fn for_each_bit(mut word: u64, mut visit: impl FnMut(usize)) {
    while word != 0 {
        visit(word.trailing_zeros() as usize % 64);
        word &= word - 1;
    }
}
