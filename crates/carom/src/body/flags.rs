//! Body flags, and the partitions into which the broad phase sorts bodies.

use bitflags::bitflags;

use super::id::BodySet;

bitflags! {
    /// The bits are part of the state hash.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u16 {
        const SENSOR = 1;
        const ONE_WAY = 1 << 1;
        const LADDER = 1 << 2;
        const BULLET = 1 << 3;
        const ASLEEP = 1 << 4;
        /// It, or the geometry round it, was put in place without a sweep, so it may be inside a wall.
        const PLACED = 1 << 5;
        /// It overlaps a mover and had no way out.
        const CRUSHED = 1 << 6;
        /// It was stopped at the edge of the range, which the next step reports.
        const OUT_OF_RANGE = 1 << 7;
        /// An actor that carries what stands on it, or a sensor that carries what is inside it.
        const CARRIES = 1 << 8;
        /// A sensor that follows a body, and so sees other sensors too.
        const FOLLOWS = 1 << 9;
    }

    /// Each body set has four partitions, so that a query never looks at bodies of a kind that it does
    /// not want. [`BodyData::partition`](super::BodyData::partition) says which a body is in.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Partitions: u16 {
        const FIXED = 1;
        const FIXED_SENSORS = 1 << 2;
        const FIXED_LADDERS = 1 << 3;
        const MOVERS = 1 << 4;
        const ACTORS = 1 << 5;
        const DRIVEN_SENSORS = 1 << 6;
        const DRIVEN_LADDERS = 1 << 7;
        const AWAKE = 1 << 8;
        const ASLEEP = 1 << 9;
        const DYNAMIC_SENSORS = 1 << 10;
    }
}

impl Partitions {
    pub const DYNAMIC: Self = Self::AWAKE.union(Self::ASLEEP);
    /// What a dynamic body cannot push.
    pub const IMMOVABLE: Self = Self::FIXED.union(Self::MOVERS).union(Self::ACTORS);
    /// What a mover can.
    pub const MOVABLE: Self = Self::ACTORS.union(Self::DYNAMIC);
    /// What nothing can.
    pub const UNYIELDING: Self = Self::FIXED.union(Self::MOVERS);
    pub const SOLID: Self = Self::IMMOVABLE.union(Self::DYNAMIC);
    pub const LADDERS: Self = Self::FIXED_LADDERS.union(Self::DRIVEN_LADDERS);
    /// What can stop a dynamic body, other dynamic bodies aside: the top of a ladder can.
    pub const OBSTACLES: Self = Self::IMMOVABLE.union(Self::LADDERS);
    /// Ladders are sensors too.
    pub const SENSORS: Self = Self::all().difference(Self::SOLID);
    pub const UNMOVING: Self = Self::FIXED.union(Self::FIXED_SENSORS).union(Self::FIXED_LADDERS);
    pub const MOVING: Self = Self::all().difference(Self::UNMOVING);

    /// The four bits of one set.
    #[inline]
    pub fn of_set(self, set: BodySet) -> u8 {
        (self.bits() >> (4 * set as u16)) as u8 & 0xf
    }

    #[inline]
    pub fn from_sets([fixed, driven, dynamic]: [u8; 3]) -> Self {
        Self::from_bits_retain(u16::from(fixed) | u16::from(driven) << 4 | u16::from(dynamic) << 8)
    }
}
