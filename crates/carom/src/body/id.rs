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
        write!(f, "{:?}#{}v{}", self.slot.realm(), self.slot.index(), self.generation)
    }
}

/// Bodies are stored by what moves them. That lets snapshots share the fixed ones, and lets the
/// step move dynamic ones on many threads while it reads the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Realm {
    Fixed,
    /// Actors and movers.
    Driven,
    Dynamic,
}

/// A realm and an index in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(pub u32);

impl Slot {
    pub const NONE: Self = Self(u32::MAX);
    const INDEX_BITS: u32 = 30;

    #[inline]
    pub fn new(realm: Realm, index: usize) -> Self {
        Self((realm as u32) << Self::INDEX_BITS | index as u32)
    }

    #[inline]
    pub fn realm(self) -> Realm {
        match self.realm_bits() {
            0 => Realm::Fixed,
            1 => Realm::Driven,
            _ => Realm::Dynamic,
        }
    }

    /// From 0 to 3.
    #[inline]
    pub fn realm_bits(self) -> usize {
        (self.0 >> Self::INDEX_BITS) as usize
    }

    /// Whether the realm's bits name one. Only a handle made from arbitrary bits fails this.
    #[inline]
    pub fn is_well_formed(self) -> bool {
        self.0 >> Self::INDEX_BITS <= Realm::Dynamic as u32
    }

    #[inline]
    pub fn index(self) -> usize {
        (self.0 % (1 << Self::INDEX_BITS)) as usize
    }
}
