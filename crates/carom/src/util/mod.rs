//! Small helpers that know nothing of physics.

mod bit_set;
mod bits;
mod hash;
mod math;
pub(crate) mod parallel;
mod reuse;
pub(crate) mod sort;
pub(crate) mod union_find;

pub(crate) use self::bit_set::BitSet;
pub(crate) use self::bits::{for_each_matching, set_bits};
pub(crate) use self::hash::Digest;
pub(crate) use self::math::{clamp, decay, floor_to_int, max, min, slices, sqrt, ulp};
pub(crate) use self::reuse::{clone_reusing_memory, make_room};
