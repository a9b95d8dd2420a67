//! Body flags, and the partitions into which the broad phase sorts bodies.

use super::id::BodySet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags(pub u16);

impl Flags {
    pub const SENSOR: Self = Self(1);
    pub const ONE_WAY: Self = Self(1 << 1);
    pub const LADDER: Self = Self(1 << 2);
    pub const BULLET: Self = Self(1 << 3);
    pub const ASLEEP: Self = Self(1 << 4);
    /// It, or the geometry round it, was put in place without a sweep, so it may be inside a wall.
    pub const PLACED: Self = Self(1 << 5);
    /// It overlaps a mover and had no way out.
    pub const CRUSHED: Self = Self(1 << 6);
    /// It was stopped at the edge of the range, which the next step reports.
    pub const OUT_OF_RANGE: Self = Self(1 << 7);
    /// Those that take a body out of its set's first two [`Partitions`].
    pub const GROUPING: Self = Self::SENSOR.union(Self::LADDER);

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has any of them.
    #[inline]
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    #[inline]
    pub fn set(&mut self, flag: Self, on: bool) {
        self.0 = if on { self.0 | flag.0 } else { self.0 & !flag.0 };
    }
}

/// A set of the partitions into which the indexes sort bodies: four for each set, so that a search
/// never looks at bodies of a kind that it does not want.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Partitions(u16);

impl Partitions {
    pub const NONE: Self = Self(0);
    pub const FIXED: Self = Self(0x001);
    pub const MOVERS: Self = Self(0x010);
    pub const ACTORS: Self = Self(0x020);
    pub const ASLEEP: Self = Self(0x200);
    pub const DYNAMIC: Self = Self(0x300);
    pub const SOLID: Self = Self(0x333);
    /// Ladders are sensors too.
    pub const SENSORS: Self = Self(0xccc);
    pub const LADDERS: Self = Self(0x888);
    pub const MOVING: Self = Self(0xff0);
    pub const UNMOVING: Self = Self(0x00f);

    #[inline]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn whole(set: BodySet) -> Self {
        Self(0xf << (4 * set as u16))
    }

    #[inline]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn of_set(self, set: BodySet) -> u8 {
        (self.0 >> (4 * set as u16)) as u8 & 0xf
    }

    #[inline]
    pub fn from_sets([fixed, driven, dynamic]: [u8; 3]) -> Self {
        Self(u16::from(fixed) | u16::from(driven) << 4 | u16::from(dynamic) << 8)
    }
}
