//! The data that the world keeps for each body.

use alloc::sync::Arc;
use core::hint::select_unpredictable;

use wide::f32x4;

use super::def::BodyKind;
use super::flags::Flags;
use super::id::BodySet;
use super::material::Mix;
use super::settings::Config;
use super::shape::{Compound, ShapeKind, SharedShape};
use crate::broad_phase::Layers;
use crate::error::check;
use crate::geometry::separation::RoundedBox;
use crate::geometry::tolerance::{SAME_FACE, UPRIGHT};
use crate::geometry::{Aabb, Convex, DVec2};
use crate::util::max;
use crate::{LIMIT, Outline, Result, Shape, Up, Vec2};

/// Plain data, so that a snapshot of the bodies is one copy.
#[derive(Clone, Copy, Debug)]
// What every query reads is the first 32 bytes, which then lie in one cache line.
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
    /// The sum of the forces for the next step. A mover has none, and keeps its last velocity here.
    pub force: Vec2,
    /// The normal of what a dynamic body rested on in the last step, in 32,767ths, or zero. An actor
    /// keeps its [`Stance`] here, and a mover its angular velocity.
    pub support: [i16; 2],
    /// For how long a dynamic body has been still. Any other keeps its bumper's speed here.
    pub still_time: f32,
    pub surroundings: Surroundings,
    pub restitution_mix: Mix,
    /// An actor's own up, if that is not the world's.
    pub up: Option<Up>,
}

/// Whether there are walls within a dynamic body's reach in this step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surroundings {
    /// Between steps, once an impact has changed its reach, and when only the chord of its arc is known to be clear.
    Unknown,
    Open,
    /// Open, and with no force or limit to mind.
    Adrift,
    /// Walls, among which it hardly moves.
    Shelter,
    /// Walls that may turn it.
    Walls,
}

/// What acts on a dynamic body, contacts aside.
#[derive(Clone, Copy)]
pub(crate) struct Forces {
    pub acceleration: DVec2,
    pub drag: f32,
}

/// What an actor's moves have shown of how it keeps itself up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    /// Nothing: it may fall, fly, or be seen from above.
    Loose,
    Walking,
    Climbing,
    /// It was moved down against its floor, as by gravity of the game's own, and has not left it.
    Leaning,
}

impl Stance {
    pub fn is_on_foot(self) -> bool {
        matches!(self, Self::Walking | Self::Climbing)
    }
}

/// Keeps the solver's `f32` sums finite, whatever force is put on whatever mass.
const MAX_ACCELERATION: f64 = 1e12;
const MAX_TURN_RATE: f32 = 1000.0;

impl BodyData {
    /// A free slot, whose other fields are every body's defaults.
    pub const VACANT: Self = Self {
        position: Vec2::ZERO,
        half: Vec2::ZERO,
        layers: 1,
        mask: u32::MAX,
        generation: 0,
        kind: BodyKind::Fixed,
        shape_kind: ShapeKind::Vacant,
        flags: Flags::empty(),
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
        surroundings: Surroundings::Unknown,
        restitution_mix: Mix::Max,
        up: None,
    };

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.shape_kind != ShapeKind::Vacant
    }

    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.flags.contains(Flags::SENSOR)
    }

    #[inline]
    pub fn filter(&self) -> Layers {
        Layers { on: self.layers, mask: self.mask }
    }

    /// Its place among its set's four [`Partitions`].
    pub fn partition(&self) -> u8 {
        match self.flags {
            flags if flags.contains(Flags::LADDER) => 3,
            flags if flags.contains(Flags::SENSOR) => 2,
            flags => u8::from(flags.contains(Flags::ASLEEP) || self.kind == BodyKind::Actor),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.position.precise(), self.half.precise())
    }

    /// Reads from each cache line that it lies in. Doing so for many bodies has many misses in flight at once.
    #[inline(always)]
    pub fn read_ahead(&self) -> u32 {
        self.layers ^ self.still_time.to_bits()
    }

    /// Its bounds, as how far they reach [outward](Vec2::outward).
    #[inline(always)]
    pub fn sides(&self) -> f32x4 {
        self.position.outward() + self.half.twice()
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

    /// The same where it is, in one form.
    #[inline(always)]
    pub fn rounded_box(&self) -> Option<RoundedBox> {
        let radius = self.radius().into();
        let core = Aabb::around(self.position.precise(), self.half.precise() - DVec2::splat(radius));
        matches!(self.shape_kind, ShapeKind::Box | ShapeKind::Ball).then_some(RoundedBox { core, radius })
    }

    /// That of a ball, or else zero. As a branch, this would be mispredicted in every mixed pile.
    #[inline(always)]
    pub fn radius(&self) -> f32 {
        f32::from_bits(select_unpredictable(self.shape_kind == ShapeKind::Ball, self.half.x.to_bits(), 0))
    }

    /// Takes on a shape, and returns what does not fit in its data.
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

    pub fn validate(&self) -> Result<()> {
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
        check::non_negative(self.bumper(), "bumper")?;
        check::that(
            self.angular_velocity().abs() <= MAX_TURN_RATE,
            "angular_velocity",
            "within ±1,000 radians a second",
        )?;
        let can_carry = self.kind.set() == BodySet::Driven || !self.flags.contains(Flags::CARRIES);
        check::that(can_carry, "carries_riders", "for an actor or a mover")?;
        let climbable =
            !self.flags.contains(Flags::LADDER) || !matches!(self.kind, BodyKind::Actor | BodyKind::Dynamic);
        check::that(climbable, "ladder", "a fixed body, a tile grid or a mover")
    }

    /// The one source of a dynamic body's acceleration and drag.
    #[inline]
    pub fn forces(&self, config: &Config) -> Forces {
        let mut acceleration = config.gravity.precise() * f64::from(self.gravity_scale);
        if !self.force.is_zero() {
            acceleration += self.force.precise() / f64::from(self.mass);
            acceleration = acceleration.clamp_length_max(MAX_ACCELERATION);
        }
        Forces { acceleration, drag: self.drag }
    }

    #[inline]
    pub fn acceleration(&self, config: &Config) -> DVec2 {
        self.forces(config).acceleration
    }

    #[inline]
    pub fn set_support(&mut self, normal: DVec2) {
        self.support = [normal.x, normal.y].map(|component| (component * f64::from(i16::MAX)) as i16);
    }

    #[inline]
    pub fn support_normal(&self) -> DVec2 {
        DVec2 { x: self.support[0].into(), y: self.support[1].into() }.normalize_or_zero()
    }

    #[inline]
    pub fn stance(&self) -> Stance {
        match (self.kind, self.support) {
            (BodyKind::Actor, [0, 1]) => Stance::Walking,
            (BodyKind::Actor, [0, 2]) => Stance::Climbing,
            (BodyKind::Actor, [0, 3]) => Stance::Leaning,
            _ => Stance::Loose,
        }
    }

    #[inline]
    pub fn set_stance(&mut self, stance: Stance) {
        self.support = [0, stance as i16];
    }

    #[inline]
    pub fn up(&self, config: &Config) -> Up {
        self.up.unwrap_or(config.up)
    }

    #[inline]
    pub fn upward(&self, config: &Config) -> DVec2 {
        self.up(config).vector().precise()
    }

    #[inline]
    pub fn bumper(&self) -> f32 {
        if self.kind == BodyKind::Dynamic { 0.0 } else { self.still_time }
    }

    pub fn set_bumper(&mut self, speed: f32) -> Result<()> {
        if self.kind == BodyKind::Dynamic {
            return check::that(speed == 0.0, "bumper", "zero for a dynamic body (any other can have one)");
        }
        self.still_time = speed + 0.0;
        Ok(())
    }

    #[inline]
    pub fn angular_velocity(&self) -> f32 {
        let [high, low] = self.support.map(|half| u32::from(half.cast_unsigned()));
        if self.kind == BodyKind::Mover { f32::from_bits(high << 16 | low) } else { 0.0 }
    }

    pub fn set_angular_velocity(&mut self, rate: f32) -> Result<()> {
        if self.kind != BodyKind::Mover {
            return check::that(rate == 0.0, "angular_velocity", "zero for any body but a mover");
        }
        let bits = (rate + 0.0).to_bits();
        self.support = [(bits >> 16) as i16, bits as i16];
        Ok(())
    }

    #[inline(always)]
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        match self.angular_velocity() {
            0.0 => self.velocity.precise(),
            rate => self.velocity.precise() + (point - self.position.precise()).perp() * f64::from(rate),
        }
    }

    /// Whether it carries what is inside it.
    #[inline]
    pub fn is_raft(&self) -> bool {
        self.flags & (Flags::SENSOR | Flags::LADDER | Flags::CARRIES) == Flags::SENSOR | Flags::CARRIES
    }

    /// Whether it presses on what is under it. A walker does so even if its gravity is its own.
    #[inline]
    pub fn has_weight(&self, config: &Config) -> bool {
        let up = config.up.vector();
        config.gravity.dot(up) * self.gravity_scale < 0.0
            || self.force.dot(up) < 0.0
            || self.stance() != Stance::Loose
    }

    /// Notes a mover's velocity for the next step, and returns that of the last.
    #[inline]
    pub fn swap_last_velocity(&mut self) -> Vec2 {
        core::mem::replace(&mut self.force, self.velocity)
    }

    /// The normal of its support, or zero if it has none or has been knocked off it.
    #[inline]
    pub fn floor(&self) -> DVec2 {
        if self.support == [0; 2] {
            return DVec2::ZERO;
        }
        let (normal, velocity) = (self.support_normal(), self.velocity.precise());
        if velocity.dot(normal).abs() <= UPRIGHT * velocity.max_norm() { normal } else { DVec2::ZERO }
    }

    /// Whether it is heading into what held it up in the last step.
    #[inline]
    pub fn is_stalled(&self) -> bool {
        self.support != [0; 2]
            && self.velocity.precise().dot(self.support_normal())
                < -SAME_FACE * self.velocity.precise().length()
    }

    /// Whether it is known to have no wall in reach.
    #[inline(always)]
    pub fn is_in_the_open(&self) -> bool {
        matches!(self.surroundings, Surroundings::Open | Surroundings::Adrift)
    }

    /// Whether nothing but contacts can change its velocity.
    #[inline(always)]
    pub fn coasts(&self, config: &Config) -> bool {
        let forces = self.forces(config);
        (forces.acceleration == DVec2::ZERO) & (forces.drag == 0.0)
    }

    /// A body that goes farther than this in a step is fast: the pair search covers only this much.
    #[inline]
    pub fn usual_reach(&self, config: &Config) -> f32 {
        max(2.0 * max(self.half.x, self.half.y), config.length_unit / 2.0)
    }

    /// About how far it will go if nothing is in the way.
    #[inline]
    pub fn expected_travel(&self, time: f64, config: &Config) -> DVec2 {
        (self.velocity.precise() + self.acceleration(config) * (0.5 * time)) * time
    }
}
