//! Generational handles, and the slots that they name.

/// A handle to a body in a [`World`](crate::World).
///
/// Once the body is removed its handle is stale for good: it never comes to name another body.
/// Handles have a fixed order, which settles ties between results.
#[doc(alias = "handle")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    pub(crate) slot: Slot,
    pub(crate) generation: u32,
}

impl BodyId {
    /// The handle as a number, for storing it or passing it to another language.
    pub const fn to_bits(self) -> u64 {
        (self.slot.0 as u64) << 32 | self.generation as u64
    }

    /// The reverse of [`to_bits`](Self::to_bits). Any other number gives a handle that is most
    /// likely stale.
    pub const fn from_bits(bits: u64) -> Self {
        Self { slot: Slot((bits >> 32) as u32), generation: bits as u32 }
    }
}

impl core::fmt::Debug for BodyId {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{:?}#{}v{}", self.slot.set(), self.slot.index(), self.generation)
    }
}

/// Bodies are stored by what moves them. That lets snapshots share the fixed ones, and lets the
/// step move dynamic ones on many threads while it reads the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BodySet {
    Fixed,
    /// Actors and movers.
    Driven,
    Dynamic,
}

impl BodySet {
    /// In handle order.
    pub const ALL: [Self; 3] = [Self::Fixed, Self::Driven, Self::Dynamic];
    pub const MOVING: [Self; 2] = [Self::Driven, Self::Dynamic];
}

/// A body set and an index in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(pub u32);

impl Slot {
    pub const NONE: Self = Self(u32::MAX);
    const INDEX_BITS: u32 = 30;

    #[inline]
    pub fn new(set: BodySet, index: usize) -> Self {
        Self((set as u32) << Self::INDEX_BITS | index as u32)
    }

    #[inline]
    pub fn set(self) -> BodySet {
        match self.set_bits() {
            0 => BodySet::Fixed,
            1 => BodySet::Driven,
            _ => BodySet::Dynamic,
        }
    }

    /// From 0 to 3.
    #[inline]
    pub fn set_bits(self) -> usize {
        (self.0 >> Self::INDEX_BITS) as usize
    }

    /// Whether the set's bits name one. Only a handle made from arbitrary bits fails this.
    #[inline]
    pub fn is_well_formed(self) -> bool {
        self.0 >> Self::INDEX_BITS <= BodySet::Dynamic as u32
    }

    #[inline]
    pub fn index(self) -> usize {
        (self.0 % (1 << Self::INDEX_BITS)) as usize
    }

    #[inline]
    pub fn dynamic(index: u32) -> Self {
        Self::new(BodySet::Dynamic, index as usize)
    }
}
