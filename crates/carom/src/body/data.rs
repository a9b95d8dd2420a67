//! What the world keeps for each body.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::def::BodyKind;
use super::id::BodySet;
use crate::broad_phase::Bvh;
use crate::geometry::{Aabb, Convex, DVec2};
use crate::{Outline, Shape, TileGrid, Vec2};

/// Plain data, so that a snapshot of the bodies is one copy.
#[derive(Clone, Copy, Debug)]
// What every search reads is the first 32 bytes, which then lie in one cache line.
#[repr(C, align(32))]
pub(crate) struct BodyData {
    pub position: Vec2,
    /// Half the size of the bounds, which are centred on `position`. Unused for tiles.
    pub half: Vec2,
    pub layers: u32,
    pub mask: u32,
    pub generation: u32,
    pub kind: BodyKind,
    pub shape_kind: ShapeKind,
    pub flags: Flags,
    pub tag: u64,
    pub velocity: Vec2,
    pub friction: f32,
    pub restitution: f32,
    pub conveyor: f32,
    pub mass: f32,
    pub gravity_scale: f32,
    pub drag: f32,
    pub max_speed: f32,
    /// The sum of the forces for the next step.
    pub force: Vec2,
    /// The normal of what a dynamic body rested on in the last step, in 32,767ths, or zero.
    pub support: [i16; 2],
    /// For how long a dynamic body has been still.
    pub still_time: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShapeKind {
    /// The slot is free.
    Vacant,
    Box,
    Ball,
    /// The shape is in a [`SharedShape`].
    Shared,
}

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

impl BodyData {
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.shape_kind != ShapeKind::Vacant
    }

    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.flags.has(Flags::SENSOR)
    }

    /// Its place among its set's four [`Partitions`].
    pub fn partition(&self) -> u8 {
        match self.flags {
            flags if flags.has(Flags::LADDER) => 3,
            flags if flags.has(Flags::SENSOR) => 2,
            flags => u8::from(flags.has(Flags::ASLEEP) || self.kind == BodyKind::Actor),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.position.precise(), self.half.precise())
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.mask & other.layers != 0) & (other.mask & self.layers != 0)
    }

    /// The shape at `center`, if it is a box or a ball.
    #[inline]
    pub fn simple_shape(&self, center: DVec2) -> Option<Convex<'static>> {
        match self.shape_kind {
            ShapeKind::Box => Some(Convex::Box(Aabb::around(center, self.half.precise()))),
            ShapeKind::Ball => Some(Convex::Ball { center, radius: self.half.x.into() }),
            ShapeKind::Vacant | ShapeKind::Shared => None,
        }
    }

    /// Takes on a shape, and returns what does not fit in the record.
    pub fn take_outline(&mut self, outline: &Outline) -> Option<SharedShape> {
        let bounds =
            outline.parts().iter().map(|part| Convex::of(part).bounds()).reduce(|a, b| a.union(&b))?;
        (self.position, self.half) = (bounds.center().rounded(), bounds.half().rounded());
        // As a centre and a size, a long wall could lose the last bits of where its faces are.
        let keeps_its_faces =
            self.bounds() == bounds || matches!(self.kind, BodyKind::Actor | BodyKind::Dynamic);
        self.shape_kind = match outline.parts() {
            [Shape::Rect(_)] if keeps_its_faces => ShapeKind::Box,
            [Shape::Circle(_) | Shape::Point(_)] => ShapeKind::Ball,
            _ => ShapeKind::Shared,
        };
        (self.shape_kind == ShapeKind::Shared).then(|| {
            let center = self.position.precise();
            let half = (bounds.max - center).max(center - bounds.min).rounded();
            self.half = Vec2::new(half.x.next_up(), half.y.next_up());
            SharedShape::Compound(Arc::new(Compound::new(outline.parts().to_vec(), self.position)))
        })
    }
}

/// A shape that is shared between snapshots and not copied.
#[derive(Clone)]
pub(crate) enum SharedShape {
    Compound(Arc<Compound>),
    Tiles(Arc<TileGrid>),
}

/// Shapes exactly as they were given, with the position that the body had then.
pub(crate) struct Compound {
    pub shapes: Vec<Shape>,
    pub anchor: Vec2,
    pub tree: Option<Bvh>,
}

impl Compound {
    pub fn new(shapes: Vec<Shape>, anchor: Vec2) -> Self {
        let bounds = shapes.iter().map(|shape| Convex::of(shape).bounds().rounded_outward());
        Self { tree: (shapes.len() > 1).then(|| Bvh::from_items(bounds)), shapes, anchor }
    }

    #[inline]
    pub fn offset(&self, position: DVec2) -> DVec2 {
        position - self.anchor.precise()
    }
}
