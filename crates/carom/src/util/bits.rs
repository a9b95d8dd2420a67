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
        let passed: u64 = (first..end).rev().fold(0, |word, place| word << 1 | u64::from(test(place)));
        set_bits(passed).for_each(|bit| visit(first + bit));
        first = end;
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut word = word.into();
    core::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize % 64)?;
        word &= word - 1;
        Some(place)
    })
}
