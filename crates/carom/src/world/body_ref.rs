//! Reading bodies: their getters.

use super::World;
use crate::body::{BodyData, BodySet, Flags, ShapeKind, SharedShape};
use crate::{BodyId, BodyKind, Circle, Mix, MoverPath, Rect, Result, Shape, TileGrid, Up, Vec2, Zone};

/// A view of one body in a [`World`].
#[derive(Clone, Copy)]
pub struct BodyRef<'w> {
    pub(super) world: &'w World,
    id: BodyId,
    data: &'w BodyData,
    shared: Option<&'w SharedShape>,
}

impl World {
    /// Looks at a body.
    #[inline]
    pub fn body(&self, body: BodyId) -> Result<BodyRef<'_>> {
        let data = self.bodies.find(body)?;
        Ok(BodyRef {
            world: self,
            id: body,
            data,
            shared: self.bodies.store(body.slot.set()).shapes.get(body.slot.index()),
        })
    }

    /// Every body, in handle order.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let slots = BodySet::ALL.into_iter().flat_map(|set| self.bodies.slots(set));
        slots.filter_map(|slot| self.body(self.bodies.id(slot)).ok())
    }

    /// A body's [position](BodyRef::position).
    #[inline]
    pub fn position(&self, body: BodyId) -> Result<Vec2> {
        self.bodies.find(body).map(|data| data.position)
    }

    /// A body's [velocity](BodyRef::velocity).
    #[inline]
    pub fn velocity(&self, body: BodyId) -> Result<Vec2> {
        self.bodies.find(body).map(|data| data.velocity)
    }
}

impl<'w> BodyRef<'w> {
    /// Its handle.
    #[inline]
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// What moves it.
    #[inline]
    pub fn kind(&self) -> BodyKind {
        self.data.kind
    }

    /// The centre of its bounds, the origin of its grid, or the pivot of a mover that turns.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.data.position
    }

    /// Its own velocity, without that of a mover that carries it.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.data.velocity
    }

    /// The smallest box that holds it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self.shared {
            None => self.data.bounds().rounded(),
            Some(shared) => self.shared_bounds(shared),
        }
    }

    fn shared_bounds(&self, shared: &SharedShape) -> Rect {
        match shared {
            SharedShape::Compound(_) => {
                self.shapes().map(|shape| shape.bounds()).reduce(Rect::union).unwrap_or_default()
            }
            SharedShape::Tiles(grid) => {
                grid.bounds().unwrap_or(Rect { min: grid.origin(), max: grid.origin() })
            }
        }
    }

    /// Its convex parts, where they are now. For those of a grid, see [`World::parts_in`].
    pub fn shapes(&self) -> impl Iterator<Item = Shape> + use<'w> {
        let BodyData { position, half, shape_kind, .. } = *self.data;
        let simple = match shape_kind {
            ShapeKind::Box => Some(self.bounds().into()),
            ShapeKind::Ball if half.x == 0.0 => Some(position.into()),
            ShapeKind::Ball => Some(Circle::new(position, half.x).into()),
            ShapeKind::Vacant | ShapeKind::Shared => None,
        };
        let compound =
            if let Some(SharedShape::Compound(compound)) = self.shared { Some(compound) } else { None };
        simple
            .into_iter()
            .chain(compound.into_iter().flat_map(move |compound| compound.shapes_at(position.precise())))
    }

    /// Its grid, if it is one.
    pub fn tiles(&self) -> Option<&'w TileGrid> {
        if let Some(SharedShape::Tiles(grid)) = self.shared { Some(grid) } else { None }
    }

    /// Its [tag](crate::Body::tag).
    #[inline]
    pub fn tag(&self) -> u64 {
        self.data.tag
    }

    /// The [layers](crate::Body::layers) that it is on.
    #[inline]
    pub fn layers(&self) -> u32 {
        self.data.layers
    }

    /// The layers that it [meets](crate::Body::mask).
    #[inline]
    pub fn mask(&self) -> u32 {
        self.data.mask
    }

    /// Its [mass](crate::Body::mass).
    pub fn mass(&self) -> f32 {
        self.data.mass
    }

    /// Its [friction](crate::Body::friction).
    pub fn friction(&self) -> f32 {
        self.data.friction
    }

    /// Its [restitution](crate::Body::restitution).
    pub fn restitution(&self) -> f32 {
        self.data.restitution
    }

    /// Its [`conveyor`](crate::Body::conveyor).
    pub fn conveyor(&self) -> f32 {
        self.data.conveyor
    }

    /// Its [`gravity_scale`](crate::Body::gravity_scale).
    pub fn gravity_scale(&self) -> f32 {
        self.data.gravity_scale
    }

    /// Its [`drag`](crate::Body::drag).
    pub fn drag(&self) -> f32 {
        self.data.drag
    }

    /// Its [`max_speed`](crate::Body::max_speed).
    pub fn max_speed(&self) -> f32 {
        self.data.max_speed
    }

    /// Its [`restitution_mix`](crate::Body::restitution_mix).
    pub fn restitution_mix(&self) -> Mix {
        self.data.restitution_mix
    }

    /// The speed that it adds as a [bumper](crate::Body::bumper).
    pub fn bumper(&self) -> f32 {
        self.data.bumper()
    }

    /// Which way is [up](World::set_up) for it.
    #[inline]
    pub fn up(&self) -> Up {
        self.data.up(&self.world.config)
    }

    /// How far a mover has turned, from −π to π.
    pub fn angle(&self) -> f32 {
        let turn = self.world.bodies.store(self.id.slot.set()).shapes.turn(self.id.slot.index());
        turn.map_or(0.0, |turn| turn.angle as f32)
    }

    /// Its [`angular_velocity`](crate::Body::angular_velocity).
    pub fn angular_velocity(&self) -> f32 {
        self.data.angular_velocity()
    }

    /// What it does as a [zone](crate::Body::zone), if it is one.
    pub fn zone(&self) -> Option<Zone> {
        self.world.bodies.links.zones.get(self.id.slot).copied()
    }

    /// A mover's [path](crate::Body::path), and how many seconds it is into the present round of it.
    pub fn path(&self) -> Option<(&'w MoverPath, f64)> {
        self.world.bodies.links.journeys.get(self.id.slot).map(|journey| (&journey.path, journey.seconds))
    }

    /// The body that it [follows](World::attach) or [hangs from](crate::Platformer::set_hanging).
    pub fn leader(&self) -> Option<BodyId> {
        self.world.bodies.links.leaders.get(self.id.slot).map(|&leader| self.world.bodies.id(leader))
    }

    /// Whether it is a follower that is [flipped](World::set_flipped).
    pub fn is_flipped(&self) -> bool {
        self.world.bodies.links.attachment(self.id.slot).is_some_and(|attachment| attachment.flipped)
    }

    /// Whether it has been made to [carry riders](crate::Body::carries_riders).
    pub fn carries_riders(&self) -> bool {
        self.data.flags.contains(Flags::CARRIES)
    }

    /// Whether it is a sensor, as ladders are.
    pub fn is_sensor(&self) -> bool {
        self.data.is_sensor()
    }

    /// Whether it is solid only from above.
    pub fn is_one_way(&self) -> bool {
        self.data.flags.contains(Flags::ONE_WAY)
    }

    /// Whether it is a ladder.
    pub fn is_ladder(&self) -> bool {
        self.data.flags.contains(Flags::LADDER)
    }

    /// Whether it is a [bullet](crate::Body::bullet).
    pub fn is_bullet(&self) -> bool {
        self.data.flags.contains(Flags::BULLET)
    }

    /// Whether it is a dynamic body that has come to rest and costs no time.
    pub fn is_asleep(&self) -> bool {
        self.data.flags.contains(Flags::ASLEEP)
    }

    /// Whether the last step left it squeezed, with no way out.
    pub fn is_crushed(&self) -> bool {
        self.data.flags.contains(Flags::CRUSHED)
    }
}

impl core::fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("Body");
        fields.field("id", &self.id).field("kind", &self.kind()).field("tag", &self.tag());
        fields.field("bounds", &self.bounds()).field("velocity", &self.velocity()).finish_non_exhaustive()
    }
}
