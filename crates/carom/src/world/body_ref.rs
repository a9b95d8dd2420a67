//! Reading bodies.

use super::World;
use crate::body::{Detail, Flags, Form, Realm, Record, Slot};
use crate::{BodyId, BodyKind, Circle, Rect, Result, Shape, TileGrid, Vec2};

/// A view of one body in a [`World`].
#[derive(Clone, Copy)]
pub struct BodyRef<'w> {
    id: BodyId,
    record: &'w Record,
    detail: Option<&'w Detail>,
}

impl World {
    /// Looks at a body.
    #[inline]
    pub fn body(&self, body: BodyId) -> Result<BodyRef<'_>> {
        let record = self.find(body)?;
        Ok(BodyRef { id: body, record, detail: self.store(body.slot.realm()).details.get(body.slot.index()) })
    }

    /// Every body, in handle order.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        [Realm::Fixed, Realm::Driven, Realm::Dynamic].into_iter().flat_map(move |realm| {
            (0..self.store(realm).records.len())
                .filter_map(move |index| self.body(self.id(Slot::new(realm, index))).ok())
        })
    }

    /// A body's [position](BodyRef::position).
    #[inline]
    pub fn position(&self, body: BodyId) -> Result<Vec2> {
        self.find(body).map(|record| record.position)
    }

    /// A body's [velocity](BodyRef::velocity).
    #[inline]
    pub fn velocity(&self, body: BodyId) -> Result<Vec2> {
        self.find(body).map(|record| record.velocity)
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
        self.record.kind
    }

    /// The centre of its bounds, or the origin of its grid.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.record.position
    }

    /// Its own velocity, without that of a mover that carries it.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.record.velocity
    }

    /// The smallest box that holds it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self.detail {
            None => self.record.bounds().rounded(),
            Some(Detail::Parts(_)) => {
                self.shapes().map(|shape| shape.bounds()).reduce(Rect::union).unwrap_or_default()
            }
            Some(Detail::Tiles(grid)) => {
                grid.bounds().unwrap_or(Rect { min: grid.origin(), max: grid.origin() })
            }
        }
    }

    /// Its convex parts, where they are now. For those of a grid, see [`World::parts_in`].
    pub fn shapes(&self) -> impl Iterator<Item = Shape> + use<'w> {
        let Record { position, half, form, .. } = *self.record;
        let simple = match form {
            Form::Box => Some(self.bounds().into()),
            Form::Ball if half.x == 0.0 => Some(position.into()),
            Form::Ball => Some(Circle::new(position, half.x).into()),
            Form::Vacant | Form::Detailed => None,
        };
        let parts = if let Some(Detail::Parts(parts)) = self.detail { Some(parts) } else { None };
        simple.into_iter().chain(parts.into_iter().flat_map(move |parts| {
            let offset = parts.offset(position.precise());
            parts
                .shapes
                .iter()
                .map(move |shape| shape.map_points(|point| (point.precise() + offset).rounded()))
        }))
    }

    /// Its grid, if it is one.
    pub fn tiles(&self) -> Option<&'w TileGrid> {
        if let Some(Detail::Tiles(grid)) = self.detail { Some(grid) } else { None }
    }

    /// Its [tag](crate::Body::tag).
    #[inline]
    pub fn tag(&self) -> u64 {
        self.record.tag
    }

    /// The [layers](crate::Body::layers) that it is on.
    #[inline]
    pub fn layers(&self) -> u32 {
        self.record.layers
    }

    /// The layers that it [meets](crate::Body::mask).
    #[inline]
    pub fn mask(&self) -> u32 {
        self.record.mask
    }

    /// Its [mass](crate::Body::mass).
    pub fn mass(&self) -> f32 {
        self.record.mass
    }

    /// Its [friction](crate::Body::friction).
    pub fn friction(&self) -> f32 {
        self.record.friction
    }

    /// Its [restitution](crate::Body::restitution).
    pub fn restitution(&self) -> f32 {
        self.record.restitution
    }

    /// Its [`conveyor`](crate::Body::conveyor).
    pub fn conveyor(&self) -> f32 {
        self.record.conveyor
    }

    /// Its [`gravity_scale`](crate::Body::gravity_scale).
    pub fn gravity_scale(&self) -> f32 {
        self.record.gravity_scale
    }

    /// Its [`drag`](crate::Body::drag).
    pub fn drag(&self) -> f32 {
        self.record.drag
    }

    /// Its [`max_speed`](crate::Body::max_speed).
    pub fn max_speed(&self) -> f32 {
        self.record.max_speed
    }

    /// Whether it is a sensor, as ladders are.
    pub fn is_sensor(&self) -> bool {
        self.record.is_sensor()
    }

    /// Whether it is solid only from above.
    pub fn is_one_way(&self) -> bool {
        self.record.flags.has(Flags::ONE_WAY)
    }

    /// Whether it is a ladder.
    pub fn is_ladder(&self) -> bool {
        self.record.flags.has(Flags::LADDER)
    }

    /// Whether it is a dynamic body that has come to rest and costs no time.
    pub fn is_asleep(&self) -> bool {
        self.record.flags.has(Flags::ASLEEP)
    }

    /// Whether the last step left it squeezed by a mover, with no way out.
    pub fn is_crushed(&self) -> bool {
        self.record.flags.has(Flags::CRUSHED)
    }
}

impl core::fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("Body");
        fields.field("id", &self.id).field("kind", &self.kind()).field("tag", &self.tag());
        fields.field("bounds", &self.bounds()).field("velocity", &self.velocity()).finish_non_exhaustive()
    }
}
