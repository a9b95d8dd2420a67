//! Tying bodies with ropes.

use super::World;
use crate::body::{Rope, Slot};
use crate::error::check;
use crate::ropes::End;
use crate::{BodyId, BodyRef, Error, Result, Vec2, sleep};

/// What a [tether](World::tether) is tied to. It converts from a point, from a body, and from a body with an
/// offset from its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    body: Option<BodyId>,
    offset: Vec2,
}

macro_rules! anchor_from {
    ($($source:ty => |$from:pat_param| $body:expr, $offset:expr;)*) => {$(
        impl From<$source> for Anchor {
            fn from($from: $source) -> Self {
                Self { body: $body, offset: $offset }
            }
        }
    )*};
}

anchor_from! {
    Vec2 => |point| None, point;
    [f32; 2] => |point| None, point.into();
    (f32, f32) => |point| None, point.into();
    BodyId => |body| Some(body), Vec2::ZERO;
    (BodyId, Vec2) => |(body, offset)| Some(body), offset;
}

/// A body's [tether](World::tether), as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tether {
    /// The body at its far end, if any.
    pub anchor: Option<BodyId>,
    /// Where its far end is.
    pub point: Vec2,
    /// Its greatest length.
    pub length: f32,
}

impl World {
    /// Ties a body's position to an anchor, by a rope of at most `length`, in place of any that it has. Any number
    /// can be tied to one anchor. It ends when either body is removed.
    ///
    /// The rope has no weight, and passes through everything. It pulls whichever of its ends are dynamic, by their
    /// masses. If neither is, it holds an actor, and a [`Platformer`](crate::Platformer) swings on it. So does
    /// a rope to a dynamic body that is snagged on a wall, or whose own ropes lead to something that is not dynamic.
    ///
    /// ```
    /// use carom::{Body, Circle, World};
    ///
    /// let mut world = World::new();
    /// let bob = world.add(Body::dynamic(Circle::new([100.0, 0.0], 8.0)))?;
    /// world.tether(bob, [0.0, 0.0], 100.0)?;
    /// for _ in 0..30 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.position(bob)?.length() - 100.0).abs() < 0.01);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias = "rope", alias = "joint", alias = "grapple")]
    pub fn tether(&mut self, body: BodyId, anchor: impl Into<Anchor>, length: f32) -> Result<()> {
        let Anchor { body: other, offset } = anchor.into();
        self.bodies.find(body)?;
        other.map(|other| self.check_pair(body, other, "anchor")).transpose()?;
        let (mut offset, length) = (check::vector(offset, "anchor")?, check::non_negative(length, "length")?);
        if let Some(other) = other {
            offset = check::vector(self.bodies.unturned(other.slot, offset.precise()).rounded(), "anchor")?;
        }
        self.tie(body.slot, Some(Rope { anchor: other.map(|other| other.slot), offset, length }));
        Ok(())
    }

    /// Reels a body's [tether](Self::tether) in or out. The next step takes up the difference, and adds no speed.
    pub fn set_tether_length(&mut self, body: BodyId, length: f32) -> Result<()> {
        self.bodies.find(body)?;
        let rope = self.bodies.links.ropes.get(body.slot);
        let rope = *rope.ok_or(Error::WrongKind { argument: "body", expected: "one that has a tether" })?;
        self.tie(body.slot, Some(Rope { length: check::non_negative(length, "length")?, ..rope }));
        Ok(())
    }

    /// Releases a body's [tether](Self::tether), if it has one. It keeps its velocity.
    pub fn untether(&mut self, body: BodyId) -> Result<()> {
        self.bodies.find(body)?;
        self.tie(body.slot, None);
        Ok(())
    }

    fn tie(&mut self, slot: Slot, rope: Option<Rope>) {
        let anchors =
            [self.bodies.links.ropes.get(slot), rope.as_ref()].map(|rope| rope.and_then(|rope| rope.anchor));
        self.bodies.links.ropes.set(slot, rope);
        anchors
            .into_iter()
            .flatten()
            .chain([slot])
            .for_each(|end| sleep::wake(&self.config, &mut self.bodies, end));
    }

    /// For a body that has been removed.
    pub(super) fn wake_those_tied_to(&mut self, slot: Slot) {
        for next in 0..self.bodies.links.ropes.entries.len() {
            let other = match self.bodies.links.ropes.entries[next] {
                (body, rope) if body == slot => rope.anchor,
                (body, rope) => Some(body).filter(|_| rope.anchor == Some(slot)),
            };
            other.into_iter().for_each(|other| sleep::wake(&self.config, &mut self.bodies, other));
        }
    }
}

impl BodyRef<'_> {
    /// Its [tether](World::tether), if it has one.
    pub fn tether(&self) -> Option<Tether> {
        let (bodies, slot) = (&self.world.bodies, self.id().slot);
        bodies.links.ropes.get(slot).map(|rope| Tether {
            anchor: rope.anchor.map(|anchor| bodies.id(anchor)),
            point: End::both(bodies, slot, rope)[1].at.rounded(),
            length: rope.length,
        })
    }
}
