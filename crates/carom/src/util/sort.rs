//! Sorting with no allocation in steady state: by comparison, and by radix for long lists of numbers.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::math::max;

/// It is not stable, so `key` must tell apart any items whose order matters. Unlike `total_cmp`, this
/// takes the two zeros as equal.
///
/// Most lists here are short or in order already. For each of their types, the standard sort would take longer to
/// compile than a module does.
pub(crate) fn by_key<T, K: PartialOrd>(list: &mut [T], key: impl Fn(&T) -> K) {
    if (1..list.len()).any(|place| key(&list[place]) < key(&list[place - 1])) {
        tiny_sort::unstable::sort_by(
            list,
            |a, b| if key(a) < key(b) { Ordering::Less } else { Ordering::Greater },
        );
    }
}

/// The standard sort, for the few lists that are long and sorted in every step.
pub(crate) fn many_by_key<T, K: PartialOrd>(list: &mut [T], key: impl Fn(&T) -> K) {
    list.sort_unstable_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal));
}

pub(crate) fn ascending<T: Copy + PartialOrd>(list: &mut [T]) {
    by_key(list, |&item| item);
}

/// A radix sort, for long lists. It looks only at the bits that differ, and never mispredicts.
pub(crate) fn numbers(list: &mut [u64], spare: &mut Vec<u64>) {
    radix(list, spare, u64::MAX);
}

/// The same for 32-bit keys above places that are in order already.
pub(crate) fn keyed_places(list: &mut [u64], spare: &mut Vec<u64>) {
    radix(list, spare, u64::MAX << 32);
}

#[inline(never)]
fn radix(list: &mut [u64], spare: &mut Vec<u64>, sorted_bits: u64) {
    const DIGITS: usize = 512;
    const SHORT: usize = 64;
    // Even for a short list, so that the first long one need not allocate.
    spare.resize(max(list.len(), 4 * SHORT), 0);
    if list.len() < SHORT {
        return ascending(list);
    }
    let mut differing = list.iter().fold(0, |bits, number| bits | (number ^ list[0])) & sorted_bits;
    let (mut to, mut from, mut in_spare) = (&mut spare[..list.len()], list, false);
    while differing != 0 {
        let shift = differing.trailing_zeros();
        differing &= !((DIGITS as u64 - 1) << shift);
        let digit = |number: u64| (number >> shift) as usize % DIGITS;
        let mut places = [0_u32; DIGITS];
        find_starts(from, &mut places, digit);
        let (fours, rest) = from.as_chunks::<4>();
        let mut place = |number: u64| take_place(&mut places[digit(number)]);
        for &[a, b, c, d] in fours {
            let [i, j, k, l] = [place(a), place(b), place(c), place(d)];
            (to[i], to[j], to[k], to[l]) = (a, b, c, d);
        }
        rest.iter().for_each(|&number| to[place(number)] = number);
        (from, to, in_spare) = (to, from, !in_spare);
    }
    if in_spare {
        to.copy_from_slice(from);
    }
}

/// The first half of a counting sort: turns zeros into the place at which each digit's items start.
///
/// Here and in the second half, four items are read before any is written, for the reason given at
/// [`for_each_matching`](super::for_each_matching).
#[inline]
pub(crate) fn find_starts<T: Copy>(items: &[T], starts: &mut [u32], digit: impl Fn(T) -> usize) {
    let (fours, rest) = items.as_chunks();
    for &[a, b, c, d] in fours {
        for digit in [digit(a), digit(b), digit(c), digit(d)] {
            starts[digit] += 1;
        }
    }
    rest.iter().for_each(|&item| starts[digit(item)] += 1);
    starts.iter_mut().fold(0, |total, start| total + core::mem::replace(start, total));
}

/// The second half: the place of the next item whose digit starts at `start`.
#[inline]
pub(crate) fn take_place(start: &mut u32) -> usize {
    core::mem::replace(start, *start + 1) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sorts_agree_with_the_standard_sort() {
        let (mut rng, mut spare) = (fastrand::Rng::with_seed(1), Vec::new());
        for len in (0..200).chain([1000, 20_000]) {
            let bits = [0, 0xff00_0f00_0001, rng.u64(..), u64::MAX][rng.usize(..4)];
            let mut expected: Vec<_> = (0..len).map(|_| rng.u64(..) & bits).collect();
            let mut radix = expected.clone();
            expected.sort_unstable();
            let mut heap = radix.clone();
            ascending(&mut heap);
            assert_eq!(heap, expected);
            numbers(&mut radix, &mut spare);
            assert_eq!(radix, expected);

            let mut keyed: Vec<_> = (0..len).map(|place| (rng.u64(..) & bits) << 32 | place).collect();
            keyed_places(&mut keyed, &mut spare);
            assert!(keyed.is_sorted_by(|a, b| a < b));
        }
    }
}
