use alloc::sync::Arc;

use super::data::{BodyData, Flags, ShapeKind, SharedShape};
use super::id::BodySet;
use crate::error::check;
use crate::{LIMIT, Outline, Result, Shape, TileGrid, Vec2};

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BodyKind {
    /// Nothing: a wall, a floor, a coin.
    Fixed,
    /// Nothing: a whole [`TileGrid`].
    Tiles,
    /// Its velocity, whatever is in the way: a moving platform.
    Mover,
    /// Game code, through [`World::move_by`](crate::World::move_by): a character.
    Actor,
    /// Forces and collisions: a ball or a crate.
    Dynamic,
}

impl BodyKind {
    pub(crate) fn set(self) -> BodySet {
        match self {
            Self::Fixed | Self::Tiles => BodySet::Fixed,
            Self::Mover | Self::Actor => BodySet::Driven,
            Self::Dynamic => BodySet::Dynamic,
        }
    }
}

/// A body to [add](crate::World::add) to a world, which is when it is checked.
///
/// ```
/// use carom::{Body, Circle, Rect, World};
///
/// let mut world = World::new();
/// world.add(Body::fixed(Rect::from_corner([0.0, 100.0], [200.0, 8.0])).one_way())?;
/// world.add(Body::fixed(Circle::new([50.0, 80.0], 6.0)).sensor().tag(7))?;
/// world.add(Body::dynamic(Circle::new([20.0, 20.0], 8.0)).restitution(0.8))?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    geometry: Geometry,
    data: BodyData,
}

#[derive(Clone, Debug)]
enum Geometry {
    Outline(Outline),
    Tiles(Arc<TileGrid>),
}

impl Body {
    /// Geometry that never moves.
    #[doc(alias = "static")]
    pub fn fixed(outline: impl Into<Outline>) -> Self {
        Self::new(BodyKind::Fixed, Geometry::Outline(outline.into()))
    }

    /// A whole map of tiles, which can be [edited](crate::World::set_tile) later.
    pub fn tiles(grid: TileGrid) -> Self {
        Self::new(BodyKind::Tiles, Geometry::Tiles(Arc::new(grid)))
    }

    /// A moving platform. Each step it moves by its velocity, through anything fixed; it carries
    /// the bodies that stand on it and pushes those in its way.
    #[doc(alias = "kinematic", alias = "platform")]
    pub fn mover(outline: impl Into<Outline>) -> Self {
        Self::new(BodyKind::Mover, Geometry::Outline(outline.into()))
    }

    /// A body that game code moves with [`World::move_by`](crate::World::move_by).
    pub fn actor(shape: impl Into<Shape>) -> Self {
        Self::new(BodyKind::Actor, Geometry::Outline(shape.into().into()))
    }

    /// A body that falls, slides and bounces, but never spins.
    #[doc(alias = "rigid")]
    pub fn dynamic(shape: impl Into<Shape>) -> Self {
        let shape = shape.into();
        // A real ball would roll, and sliding freely is the nearest thing to that.
        let friction = if matches!(shape, Shape::Circle(_) | Shape::Point(_)) { 0.0 } else { 0.5 };
        Self::new(BodyKind::Dynamic, Geometry::Outline(shape.into())).friction(friction)
    }

    fn new(kind: BodyKind, geometry: Geometry) -> Self {
        Self { geometry, data: BodyData { kind, ..BodyData::VACANT } }
    }

    /// Any number of yours, such as an entity id. It comes back in hits and events.
    #[doc(alias = "user_data")]
    pub fn tag(mut self, tag: u64) -> Self {
        self.data.tag = tag;
        self
    }

    /// The layers that the body is on, as bits: 1 by default.
    ///
    /// Two bodies collide with or sense each other only if each one's mask has one of the other's
    /// layers.
    pub fn layers(mut self, layers: u32) -> Self {
        self.data.layers = layers;
        self
    }

    /// The [layers](Self::layers) that the body meets: all of them by default.
    pub fn mask(mut self, mask: u32) -> Self {
        self.data.mask = mask;
        self
    }

    /// Makes it block nothing, and report the bodies that enter and leave it as
    /// [events](crate::Event). It sees any body that is not a sensor, if one of the two can move.
    ///
    /// Nothing blocks a sensor either. For an enemy that walks on floors and hurts on touch, use a
    /// plain actor on a layer that the player's mask leaves out, and look for it with
    /// [`World::overlapping`](crate::World::overlapping).
    #[doc(alias = "trigger", alias = "area")]
    pub fn sensor(self) -> Self {
        self.with(Flags::SENSOR)
    }

    /// Makes it solid only from above.
    pub fn one_way(self) -> Self {
        self.with(Flags::ONE_WAY)
    }

    /// Makes it a [sensor](Self::sensor) that a [`Platformer`](crate::Platformer) can climb, with a
    /// top that can be stood on.
    pub fn ladder(self) -> Self {
        self.sensor().one_way().with(Flags::LADDER)
    }

    /// Makes a dynamic body sweep against other dynamic bodies too, so that it cannot miss one
    /// however fast either goes. Any other body can, once it goes more than its own size in a step.
    #[doc(alias = "ccd")]
    pub fn bullet(self) -> Self {
        self.with(Flags::BULLET)
    }

    fn with(mut self, flag: Flags) -> Self {
        self.data.flags.set(flag, true);
        self
    }

    /// The velocity of a mover or dynamic body.
    pub fn velocity(mut self, velocity: impl Into<Vec2>) -> Self {
        self.data.velocity = velocity.into();
        self
    }

    /// The coefficient of friction. Those of two bodies in contact are multiplied.
    ///
    /// It is 0 by default for a dynamic circle, 0.5 for any other dynamic body, and 1 for the rest.
    /// A floor's friction also scales a character's grip, so 0.1 is ice.
    pub fn friction(mut self, friction: f32) -> Self {
        self.data.friction = friction;
        self
    }

    /// The share of its speed that a bounce returns, from 0 (the default) to 1. Of two bodies in
    /// contact, the larger counts.
    #[doc(alias = "bounciness", alias = "elasticity")]
    pub fn restitution(mut self, restitution: f32) -> Self {
        self.data.restitution = restitution;
        self
    }

    /// Makes it carry what stands on it to the right at this speed, or to the left if negative.
    pub fn conveyor(mut self, speed: f32) -> Self {
        self.data.conveyor = speed;
        self
    }

    /// The mass of a dynamic body: 1 by default, whatever its size.
    pub fn mass(mut self, mass: f32) -> Self {
        self.data.mass = mass;
        self
    }

    /// Multiplies the world's gravity for a dynamic body: 1 by default.
    pub fn gravity_scale(mut self, scale: f32) -> Self {
        self.data.gravity_scale = scale;
        self
    }

    /// Air resistance on a dynamic body: each second, it keeps e<sup>−drag</sup> of its velocity.
    #[doc(alias = "damping")]
    pub fn drag(mut self, drag: f32) -> Self {
        self.data.drag = drag;
        self
    }

    /// The top speed of a dynamic body. By default the only limit is [`LIMIT`].
    pub fn max_speed(mut self, speed: f32) -> Self {
        self.data.max_speed = speed;
        self
    }

    pub(crate) fn build(self) -> Result<(BodyData, Option<SharedShape>)> {
        let mut data = self.data;
        let shared = match self.geometry {
            Geometry::Outline(outline) => data.take_outline(&outline.validate()?),
            Geometry::Tiles(grid) => {
                (data.shape_kind, data.position) = (ShapeKind::Shared, grid.origin());
                Some(SharedShape::Tiles(grid))
            }
        };
        data.validate()?;
        Ok((data, shared))
    }
}

impl BodyData {
    /// A free slot, whose other fields are every body's defaults.
    pub(crate) const VACANT: Self = Self {
        position: Vec2::ZERO,
        half: Vec2::ZERO,
        layers: 1,
        mask: u32::MAX,
        generation: 0,
        kind: BodyKind::Fixed,
        shape_kind: ShapeKind::Vacant,
        flags: Flags(0),
        tag: 0,
        velocity: Vec2::ZERO,
        friction: 1.0,
        restitution: 0.0,
        conveyor: 0.0,
        mass: 1.0,
        gravity_scale: 1.0,
        drag: 0.0,
        max_speed: LIMIT,
        force: Vec2::ZERO,
        support: [0; 2],
        still_time: 0.0,
    };

    pub(crate) fn validate(&self) -> Result<()> {
        check::vector(self.position, "position")?;
        check::vector(self.velocity, "velocity")?;
        check::non_negative(self.friction, "friction")?;
        check::share(self.restitution, "restitution")?;
        check::in_range(self.conveyor, "conveyor")?;
        check::positive(self.mass, "mass")?;
        check::in_range(self.gravity_scale, "gravity_scale")?;
        check::non_negative(self.drag, "drag")?;
        check::non_negative(self.max_speed, "max_speed")?;
        let still = self.kind.set() != BodySet::Fixed || self.velocity == Vec2::ZERO;
        check::that(still, "velocity", "zero for a fixed body (a mover can have one)")?;
        let climbable =
            !self.flags.has(Flags::LADDER) || !matches!(self.kind, BodyKind::Actor | BodyKind::Dynamic);
        check::that(climbable, "ladder", "a fixed body, a tile grid or a mover")
    }
}
