//! The hash function behind state hashes.

use crate::Vec2;

/// A 64-bit digest of simulation state that does not depend on the platform, unlike `core::hash`,
/// which feeds lengths in as `usize`.
#[derive(Clone, Copy)]
pub(crate) struct Digest(u64);

impl Digest {
    pub fn new() -> Self {
        Self(0x243f_6a88_85a3_08d3)
    }

    pub fn word(self, word: impl Into<u64>) -> Self {
        let mixed = (self.0 ^ word.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ (mixed >> 29))
    }

    pub fn number(self, value: f32) -> Self {
        self.word(value.to_bits())
    }

    pub fn vector(self, value: Vec2) -> Self {
        self.word(u64::from(value.x.to_bits()) << 32 | u64::from(value.y.to_bits()))
    }

    pub fn finish(self) -> u64 {
        self.word(0_u64).0
    }
}
