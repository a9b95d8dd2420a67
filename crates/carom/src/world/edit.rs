//! Adding, removing and changing bodies.

use alloc::sync::Arc;

use super::World;
use super::body_ref::BodyRef;
use crate::body::{BodyData, BodySet, Flags, Partitions, SharedShape, Slot};
use crate::broad_phase::Query;
use crate::collision::{PartRef, QueryFilter, ShapeCaster};
use crate::error::check;
use crate::geometry::separation::separation;
use crate::geometry::{Aabb, Convex};
use crate::movement::is_unyielding;
use crate::{Body, BodyId, BodyKind, Error, LIMIT, Result, Shape, TileId, Vec2};

impl World {
    /// Adds a body, and returns its handle.
    ///
    /// # Errors
    /// If its shape or one of its settings is invalid.
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        let (data, shared) = body.build()?;
        let set = data.kind.set();
        self.store(set).check_room()?;
        let slot = Slot::new(set, self.store_mut(set).occupy(data, shared));
        self.insert_proxy(slot);
        Ok(self.id(slot))
    }

    /// Removes a body. Any sensor that it was in, or any body that was in it, reports an exit in
    /// the next step.
    ///
    /// # Errors
    /// If it has been removed already, which does no harm.
    pub fn remove(&mut self, body: BodyId) -> Result<()> {
        self.find(body)?;
        self.remove_proxy(body.slot);
        self.store_mut(body.slot.set()).vacate(body.slot.index());
        Ok(())
    }

    /// Removes every body for which `keep` returns false. Each is visited once, in handle order.
    pub fn retain(&mut self, mut keep: impl FnMut(BodyRef<'_>) -> bool) {
        for set in [BodySet::Fixed, BodySet::Driven, BodySet::Dynamic] {
            for index in 0..self.store(set).records.len() {
                let id = self.id(Slot::new(set, index));
                if self.body(id).is_ok_and(|body| !keep(body)) {
                    self.remove_proxy(id.slot);
                    self.store_mut(set).vacate(index);
                }
            }
        }
    }

    /// Teleports a body's centre, or a grid's origin. It crosses no sensors on the way. If it lands
    /// inside a wall, its next move or the next step puts it out.
    #[doc(alias = "teleport")]
    #[inline]
    pub fn set_position(&mut self, body: BodyId, position: impl Into<Vec2>) -> Result<()> {
        let position = position.into();
        self.check_position(body, position)?;
        self.teleport(body.slot, position);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn check_position(&self, body: BodyId, position: Vec2) -> Result<()> {
        let data = self.find(body)?;
        check::vector(position, "position")?;
        if data.kind == BodyKind::Tiles { self.check_grid_position(body, position) } else { Ok(()) }
    }

    #[cold]
    fn check_grid_position(&self, body: BodyId, position: Vec2) -> Result<()> {
        let data = self.data(body.slot);
        if let Some(reach) = self.fixed.store.bounds(body.slot.index()) {
            let moved = reach.translated(position.precise() - data.position.precise());
            check::that(
                moved.max_norm() <= f64::from(LIMIT),
                "position",
                "one that keeps every tile within ±1,000,000",
            )?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn teleport(&mut self, slot: Slot, position: Vec2) {
        if matches!(self.data(slot).kind, BodyKind::Actor | BodyKind::Dynamic) {
            self.commit_position(slot, position, &[]);
            self.data_mut(slot).flags.set(Flags::CRUSHED, false);
            self.mark_dirty(slot, Flags::PLACED);
            return;
        }
        self.change(slot, |world| {
            world.data_mut(slot).position = position;
            if let Some(SharedShape::Tiles(grid)) = world.store_mut(slot.set()).shapes.get_mut(slot.index()) {
                Arc::make_mut(grid).set_origin(position);
            }
        });
    }

    /// Sets the velocity of a mover or dynamic body. An actor's is only a note of how its game
    /// moves it, which dynamic bodies use when they bounce off it.
    #[inline]
    pub fn set_velocity(&mut self, body: BodyId, velocity: impl Into<Vec2>) -> Result<()> {
        if self.find(body)?.kind.set() == BodySet::Fixed {
            return Err(Error::WrongKind {
                argument: "body",
                expected: "a mover, an actor or a dynamic body",
            });
        }
        let velocity = check::vector(velocity.into(), "velocity")?;
        let changed = core::mem::replace(&mut self.data_mut(body.slot).velocity, velocity) != velocity;
        if changed && body.slot.set() == BodySet::Dynamic {
            self.wake_slot(body.slot.index());
        }
        Ok(())
    }

    /// Changes the velocity of a dynamic body at once, by `impulse` over its mass.
    pub fn apply_impulse(&mut self, body: BodyId, impulse: impl Into<Vec2>) -> Result<()> {
        let data = self.find_dynamic(body)?;
        let velocity = data.velocity + check::finite_vector(impulse.into(), "impulse")? / data.mass;
        check::that(
            velocity.precise().max_norm() <= f64::from(LIMIT),
            "impulse",
            "one that keeps the speed within ±1,000,000",
        )?;
        self.set_velocity(body, velocity)
    }

    /// Pushes on a dynamic body for the whole of the next step. Forces add up.
    #[inline]
    pub fn apply_force(&mut self, body: BodyId, force: impl Into<Vec2>) -> Result<()> {
        let force = force.into();
        let total = check::finite_vector(self.find_dynamic(body)?.force + force, "force")?;
        self.dynamic.store.records[body.slot.index()].force = total;
        if force != Vec2::ZERO {
            self.wake_slot(body.slot.index());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn find_dynamic(&self, body: BodyId) -> Result<&BodyData> {
        let wrong_kind = Error::WrongKind { argument: "body", expected: "a dynamic body" };
        self.find(body)
            .and_then(|data| if data.kind == BodyKind::Dynamic { Ok(data) } else { Err(wrong_kind) })
    }

    /// Changes the acceleration of gravity, and wakes every body. A platformer keeps the gravity that it
    /// had until its [tuning is set](crate::Platformer::set_tuning).
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<()> {
        let gravity = check::vector(gravity.into(), "gravity")?;
        if core::mem::replace(&mut self.config.gravity, gravity) != gravity {
            (0..self.dynamic.store.records.len()).for_each(|index| self.wake_slot(index));
        }
        Ok(())
    }

    /// Gives an actor or dynamic body another shape, placed as given, as for crouching.
    ///
    /// # Errors
    /// [`Error::NoRoom`] if the shape would be inside something solid to the body.
    pub fn set_shape(&mut self, body: BodyId, shape: impl Into<Shape>) -> Result<()> {
        let slot = self.free_body(body)?;
        let shape = shape.into().validate()?;
        let mut data = *self.data(slot);
        let shared = data.take_outline(&shape.into());
        let center = data.position.precise();
        let filter = QueryFilter::blocking(slot, &data, Partitions::SOLID);
        let caster = ShapeCaster::new(self.view(), filter, Convex::new(&shape, -center), center);
        let old = self.shape_of(slot, self.data(slot).position.precise());
        // Other characters and crates only count if the body is not in them already.
        let in_the_way = |part: &PartRef| {
            is_unyielding(part)
                || !part.is_one_way() && separation(&old, &part.shape).distance >= -caster.slop
        };
        if caster.deepest(center, caster.slop, &in_the_way).is_some() {
            return Err(Error::NoRoom);
        }
        drop(caster);
        self.change(slot, |world| {
            data.flags = world.data(slot).flags;
            *world.data_mut(slot) = data;
            world.store_mut(slot.set()).shapes.set(slot.index(), shared);
        });
        Ok(())
    }

    /// Changes the [layers](Body::layers) that a body is on.
    pub fn set_layers(&mut self, body: BodyId, layers: u32) -> Result<()> {
        if self.find(body)?.layers != layers {
            self.change(body.slot, |world| world.data_mut(body.slot).layers = layers);
        }
        Ok(())
    }

    /// Changes the layers that a body [meets](Body::mask).
    pub fn set_mask(&mut self, body: BodyId, mask: u32) -> Result<()> {
        if self.find(body)?.mask != mask {
            self.change(body.slot, |world| world.data_mut(body.slot).mask = mask);
        }
        Ok(())
    }

    /// Changes one cell of a tile grid. A body that the new tile buries is put out by its next move
    /// or the next step.
    pub fn set_tile(&mut self, body: BodyId, cell: [i32; 2], tile: TileId) -> Result<()> {
        let grid =
            self.body(body)?.tiles().ok_or(Error::WrongKind { argument: "body", expected: "a tile grid" })?;
        grid.check_placement(cell, tile)?;
        if grid.get(cell) == tile {
            return Ok(());
        }
        let region = grid.cell_reach(cell);
        let (fixed, index) = (Arc::make_mut(&mut self.fixed), body.slot.index());
        fixed.remove_proxy(index);
        if let Some(SharedShape::Tiles(grid)) = fixed.store.shapes.get_mut(index) {
            Arc::make_mut(grid).set(cell, tile)?;
        }
        fixed.insert_proxy(index);
        self.disturb(&region, !self.data(body.slot).is_sensor());
        Ok(())
    }

    /// Makes a change that the indexes and the neighbours must hear of.
    #[inline(never)]
    fn change(&mut self, slot: Slot, change: impl FnOnce(&mut Self)) {
        self.remove_proxy(slot);
        change(self);
        self.insert_proxy(slot);
    }

    fn insert_proxy(&mut self, slot: Slot) {
        if slot.set() == BodySet::Fixed {
            Arc::make_mut(&mut self.fixed).insert_proxy(slot.index());
        } else {
            self.moving_mut(slot).insert_proxy(slot.index());
            self.mark_dirty(slot, Flags::PLACED);
        }
        self.disturb_around(slot);
    }

    fn remove_proxy(&mut self, slot: Slot) {
        if slot.set() == BodySet::Dynamic {
            self.wake_slot(slot.index());
        }
        self.disturb_around(slot);
        if slot.set() == BodySet::Fixed {
            Arc::make_mut(&mut self.fixed).remove_proxy(slot.index());
        } else {
            self.moving_mut(slot).remove_proxy(slot.index());
        }
    }

    fn disturb_around(&mut self, slot: Slot) {
        let data = self.data(slot);
        if matches!(data.kind, BodyKind::Actor | BodyKind::Dynamic) {
            self.wake_neighbours(slot);
        } else if let Some(region) = self.store(slot.set()).bounds(slot.index()) {
            self.disturb(&region, !data.is_sensor() || data.flags.has(Flags::LADDER));
        }
    }

    /// Has the next step look again at the bodies in a region whose geometry has changed.
    fn disturb(&mut self, region: &Aabb, solid: bool) {
        let mut found = core::mem::take(&mut self.to_visit);
        let query = Query::Region(region.expanded(self.config.contact_margin(region)));
        self.view()
            .query_bodies(&query, &QueryFilter::all(Partitions::MOVING), |slot, _, _| found.push(slot));
        for slot in found.drain(..) {
            self.mark_dirty(slot, if solid { Flags::PLACED } else { Flags::default() });
        }
        self.to_visit = found;
        if solid {
            self.wake_within(region);
        }
    }
}
