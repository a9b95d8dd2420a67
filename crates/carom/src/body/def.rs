//! The definition of a body, as a game gives it.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::data::BodyData;
use super::flags::Flags;
use super::id::BodySet;
use super::shape::{ShapeKind, SharedShape};
use super::turn::Turn;
use crate::error::check;
use crate::{Mix, MoverPath, Outline, Result, Shape, TileGrid, Vec2, Zone};

/// Builds a struct with the properties that a [`Body`] sets, copied from another that has them too.
macro_rules! copy_properties {
    ($from:expr => $to:ident { $($rest:tt)* }) => {
        $to {
            tag: $from.tag,
            layers: $from.layers,
            mask: $from.mask,
            velocity: $from.velocity,
            friction: $from.friction,
            restitution: $from.restitution,
            restitution_mix: $from.restitution_mix,
            conveyor: $from.conveyor,
            mass: $from.mass,
            gravity_scale: $from.gravity_scale,
            drag: $from.drag,
            max_speed: $from.max_speed,
            $($rest)*
        }
    };
}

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
    kind: BodyKind,
    flags: Flags,
    tag: u64,
    layers: u32,
    mask: u32,
    velocity: Vec2,
    friction: f32,
    restitution: f32,
    conveyor: f32,
    mass: f32,
    gravity_scale: f32,
    drag: f32,
    max_speed: f32,
    restitution_mix: Mix,
    extras: Option<Box<Extras>>,
}

/// What few bodies are given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub zone: Option<Zone>,
    pub path: Option<MoverPath>,
    pivot: Option<Vec2>,
    angular_velocity: f32,
    bumper: f32,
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
        copy_properties!(BodyData::VACANT => Self { geometry, kind, flags: Flags::empty(), extras: None })
    }

    /// Any number of yours, such as an entity id. It comes back in hits and events.
    #[doc(alias = "user_data")]
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// The layers that the body is on, as bits: 1 by default.
    ///
    /// Two bodies collide with or sense each other only if each one's mask has one of the other's
    /// layers.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The [layers](Self::layers) that the body meets: all of them by default.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Makes it block nothing, and report the bodies that enter and leave it as
    /// [events](crate::Event). It sees any body that is not a sensor, if one of the two can move. One that
    /// [follows a body](crate::World::attach) sees sensors too.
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

    fn with(self, flag: Flags) -> Self {
        Self { flags: self.flags | flag, ..self }
    }

    /// The velocity of a mover or dynamic body.
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// The coefficient of friction. Those of two bodies in contact are multiplied.
    ///
    /// It is 0 by default for a dynamic circle, 0.5 for any other dynamic body, and 1 for the rest.
    /// A floor's friction also scales a character's grip, so 0.1 is ice.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The share of its speed that a bounce returns, from 0 (the default) to 1. Of two bodies in
    /// contact, the larger counts, unless one [chooses otherwise](Self::restitution_mix).
    #[doc(alias = "bounciness", alias = "elasticity")]
    pub fn restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// Makes it carry what stands on it to the right at this speed, or to the left if negative.
    pub fn conveyor(self, speed: f32) -> Self {
        Self { conveyor: speed, ..self }
    }

    /// The mass of a dynamic body, or of an actor as a load on another: 1 by default, whatever its size.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Multiplies the world's gravity for a dynamic body: 1 by default. An actor that it leaves
    /// with no weight rides on nothing, unless it [walks](crate::MoveOptions::walk).
    pub fn gravity_scale(self, scale: f32) -> Self {
        Self { gravity_scale: scale, ..self }
    }

    /// Air resistance on a dynamic body: each second, it keeps e<sup>−drag</sup> of its velocity.
    #[doc(alias = "damping")]
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// The top speed of a dynamic body. By default the only limit is [`LIMIT`](crate::LIMIT).
    pub fn max_speed(self, speed: f32) -> Self {
        Self { max_speed: speed, ..self }
    }

    /// How its restitution is mixed with that of what it meets.
    pub fn restitution_mix(self, restitution_mix: Mix) -> Self {
        Self { restitution_mix, ..self }
    }

    /// Makes it add this speed, straight out from its surface, to each dynamic body and character that hits it.
    /// Any body but a dynamic one can be a bumper.
    #[doc(alias = "spring", alias = "trampoline")]
    pub fn bumper(self, speed: f32) -> Self {
        self.with_extra(|extras| extras.bumper = speed)
    }

    /// Makes an actor carry what stands on it, as a mover does. An actor or mover that is a
    /// [sensor](Self::sensor) becomes a raft, which carries each body whose centre is inside it.
    #[doc(alias = "raft")]
    pub fn carries_riders(self) -> Self {
        self.with(Flags::CARRIES)
    }

    /// Makes it a [sensor](Self::sensor) with its own gravity, drag, current and buoyancy. It acts on the
    /// characters and dynamic bodies that its layers meet.
    pub fn zone(self, zone: Zone) -> Self {
        self.sensor().with_extra(|extras| extras.zone = Some(zone))
    }

    /// Puts a mover's position at the start of a path, and has each step take it on, in place of its velocity.
    pub fn path(self, path: MoverPath) -> Self {
        self.with_extra(|extras| extras.path = Some(path))
    }

    /// Turns a mover, in radians a second from +x toward +y: clockwise when y points down. It carries its riders
    /// round, and throws what it strikes. The limit is 1,000.
    #[doc(alias = "spin", alias = "rotate")]
    pub fn angular_velocity(self, angular_velocity: f32) -> Self {
        self.with_extra(|extras| extras.angular_velocity = angular_velocity)
    }

    /// The point round which a mover turns: its centre by default. That point is then its position.
    #[doc(alias = "hinge")]
    pub fn pivot(self, pivot: impl Into<Vec2>) -> Self {
        self.with_extra(|extras| extras.pivot = Some(pivot.into()))
    }

    fn with_extra(mut self, set: impl FnOnce(&mut Extras)) -> Self {
        set(self.extras.get_or_insert_default());
        self
    }

    pub(crate) fn build(self) -> Result<(BodyData, Option<SharedShape>, Option<Box<Extras>>)> {
        let mut data =
            copy_properties!(self => BodyData { kind: self.kind, flags: self.flags, ..BodyData::VACANT });
        let shared = match self.geometry {
            Geometry::Outline(outline) => {
                let outline = outline.validate()?;
                let shared = data.take_outline(&outline);
                let turns = |extras: &&Extras| extras.pivot.is_some() || extras.angular_velocity != 0.0;
                match self.extras.as_deref().filter(turns) {
                    Some(extras) => {
                        data.position = extras.pivot.unwrap_or(data.position);
                        Some(Turn::round(data.position, outline.parts().iter().copied())?.give_to(&mut data))
                    }
                    None => shared,
                }
            }
            Geometry::Tiles(grid) => {
                (data.shape_kind, data.position) = (ShapeKind::Shared, grid.origin());
                Some(SharedShape::Tiles(grid))
            }
        };
        if let Some(extras) = &self.extras {
            extras.apply(&mut data)?;
        }
        data.validate()?;
        Ok((data, shared, self.extras))
    }
}

impl Extras {
    fn apply(&self, data: &mut BodyData) -> Result<()> {
        let is_mover = data.kind == BodyKind::Mover;
        check::that(is_mover || self.pivot.is_none(), "pivot", "for a mover")?;
        check::that(is_mover || self.path.is_none(), "path", "for a mover")?;
        self.zone.map(Zone::validate).transpose()?;
        if let Some(path) = &self.path {
            data.position = path.clone().validate()?.position_at(0.0);
        }
        data.set_angular_velocity(self.angular_velocity)?;
        data.set_bumper(self.bumper)
    }
}
