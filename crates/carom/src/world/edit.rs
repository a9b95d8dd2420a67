//! Adding, removing and changing bodies.

use alloc::sync::Arc;

use super::World;
use super::body_ref::BodyRef;
use crate::body::{Detail, Flags, Groups, Realm, Record, Slot};
use crate::broad_phase::Search;
use crate::collision::{Piece, Probe, Selection};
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
        let (record, detail) = body.build()?;
        let realm = record.kind.realm();
        self.store(realm).check_room()?;
        let slot = Slot::new(realm, self.store_mut(realm).occupy(record, detail));
        self.list(slot);
        Ok(self.id(slot))
    }

    /// Removes a body. Any sensor that it was in, or any body that was in it, reports an exit in
    /// the next step.
    ///
    /// # Errors
    /// If it has been removed already, which does no harm.
    pub fn remove(&mut self, body: BodyId) -> Result<()> {
        self.find(body)?;
        self.unlist(body.slot);
        self.store_mut(body.slot.realm()).vacate(body.slot.index());
        Ok(())
    }

    /// Removes every body for which `keep` returns false. Each is visited once, in handle order.
    pub fn retain(&mut self, mut keep: impl FnMut(BodyRef<'_>) -> bool) {
        for realm in [Realm::Fixed, Realm::Driven, Realm::Dynamic] {
            for index in 0..self.store(realm).records.len() {
                let id = self.id(Slot::new(realm, index));
                if self.body(id).is_ok_and(|body| !keep(body)) {
                    self.unlist(id.slot);
                    self.store_mut(realm).vacate(index);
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
        let record = self.find(body)?;
        check::vector(position, "position")?;
        if record.kind == BodyKind::Tiles { self.check_grid_position(body, position) } else { Ok(()) }
    }

    #[cold]
    fn check_grid_position(&self, body: BodyId, position: Vec2) -> Result<()> {
        let record = self.record(body.slot);
        if let Some(reach) = self.fixed.store.bounds(body.slot.index()) {
            let moved = reach.translated(position.precise() - record.position.precise());
            check::that(
                moved.magnitude() <= f64::from(LIMIT),
                "position",
                "one that keeps every tile within ±1,000,000",
            )?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn teleport(&mut self, slot: Slot, position: Vec2) {
        if matches!(self.record(slot).kind, BodyKind::Actor | BodyKind::Dynamic) {
            self.arrive(slot, position, &[]);
            self.record_mut(slot).flags.set(Flags::CRUSHED, false);
            self.raise(slot, Flags::PLACED);
            return;
        }
        self.change(slot, |world| {
            world.record_mut(slot).position = position;
            if let Some(Detail::Tiles(grid)) = world.store_mut(slot.realm()).details.get_mut(slot.index()) {
                Arc::make_mut(grid).set_origin(position);
            }
        });
    }

    /// Sets the velocity of a mover or dynamic body. An actor's is only a note of how its game
    /// moves it, which dynamic bodies use when they bounce off it.
    #[inline]
    pub fn set_velocity(&mut self, body: BodyId, velocity: impl Into<Vec2>) -> Result<()> {
        if self.find(body)?.kind.realm() == Realm::Fixed {
            return Err(Error::WrongKind {
                argument: "body",
                expected: "a mover, an actor or a dynamic body",
            });
        }
        let velocity = check::vector(velocity.into(), "velocity")?;
        let changed = core::mem::replace(&mut self.record_mut(body.slot).velocity, velocity) != velocity;
        if changed && body.slot.realm() == Realm::Dynamic {
            self.wake_slot(body.slot.index());
        }
        Ok(())
    }

    /// Changes the velocity of a dynamic body at once, by `impulse` over its mass.
    pub fn apply_impulse(&mut self, body: BodyId, impulse: impl Into<Vec2>) -> Result<()> {
        let record = self.find_dynamic(body)?;
        let velocity = record.velocity + check::finite_vector(impulse.into(), "impulse")? / record.mass;
        check::that(
            velocity.precise().magnitude() <= f64::from(LIMIT),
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
    pub(crate) fn find_dynamic(&self, body: BodyId) -> Result<&Record> {
        let wrong_kind = Error::WrongKind { argument: "body", expected: "a dynamic body" };
        self.find(body)
            .and_then(|record| if record.kind == BodyKind::Dynamic { Ok(record) } else { Err(wrong_kind) })
    }

    /// Changes the acceleration of gravity, and wakes every body. A platformer keeps the gravity that it
    /// had until its [tuning is set](crate::Platformer::set_tuning).
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<()> {
        let gravity = check::vector(gravity.into(), "gravity")?;
        if core::mem::replace(&mut self.rules.gravity, gravity) != gravity {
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
        let mut record = *self.record(slot);
        let detail = record.take_outline(&shape.into());
        let center = record.position.precise();
        let selection = Selection::blocking(slot, &record, Groups::SOLID);
        let probe = Probe::new(self.scene(), selection, Convex::new(&shape, -center), center);
        let old = self.shape_of(slot, self.record(slot).position.precise());
        // Other characters and crates only count if the body is not in them already.
        let in_the_way = |piece: &Piece| {
            is_unyielding(piece)
                || !piece.is_one_way() && separation(&old, &piece.shape).distance >= -probe.slop
        };
        if probe.deepest(center, probe.slop, &in_the_way).is_some() {
            return Err(Error::NoRoom);
        }
        drop(probe);
        self.change(slot, |world| {
            record.flags = world.record(slot).flags;
            *world.record_mut(slot) = record;
            world.store_mut(slot.realm()).details.set(slot.index(), detail);
        });
        Ok(())
    }

    /// Changes the [layers](Body::layers) that a body is on.
    pub fn set_layers(&mut self, body: BodyId, layers: u32) -> Result<()> {
        if self.find(body)?.layers != layers {
            self.change(body.slot, |world| world.record_mut(body.slot).layers = layers);
        }
        Ok(())
    }

    /// Changes the layers that a body [meets](Body::mask).
    pub fn set_mask(&mut self, body: BodyId, mask: u32) -> Result<()> {
        if self.find(body)?.mask != mask {
            self.change(body.slot, |world| world.record_mut(body.slot).mask = mask);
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
        fixed.unlist(index);
        if let Some(Detail::Tiles(grid)) = fixed.store.details.get_mut(index) {
            Arc::make_mut(grid).set(cell, tile)?;
        }
        fixed.list(index);
        self.disturb(&region, !self.record(body.slot).is_sensor());
        Ok(())
    }

    /// Makes a change that the indexes and the neighbours must hear of.
    #[inline(never)]
    fn change(&mut self, slot: Slot, change: impl FnOnce(&mut Self)) {
        self.unlist(slot);
        change(self);
        self.list(slot);
    }

    fn list(&mut self, slot: Slot) {
        if slot.realm() == Realm::Fixed {
            Arc::make_mut(&mut self.fixed).list(slot.index());
        } else {
            self.moving_mut(slot).list(slot.index());
            self.raise(slot, Flags::PLACED);
        }
        self.disturb_around(slot);
    }

    fn unlist(&mut self, slot: Slot) {
        if slot.realm() == Realm::Dynamic {
            self.wake_slot(slot.index());
        }
        self.disturb_around(slot);
        if slot.realm() == Realm::Fixed {
            Arc::make_mut(&mut self.fixed).unlist(slot.index());
        } else {
            self.moving_mut(slot).unlist(slot.index());
        }
    }

    fn disturb_around(&mut self, slot: Slot) {
        let record = self.record(slot);
        if matches!(record.kind, BodyKind::Actor | BodyKind::Dynamic) {
            self.wake_neighbours(slot);
        } else if let Some(region) = self.store(slot.realm()).bounds(slot.index()) {
            self.disturb(&region, !record.is_sensor() || record.flags.has(Flags::LADDER));
        }
    }

    /// Has the next step look again at the bodies in a region whose geometry has changed.
    fn disturb(&mut self, region: &Aabb, solid: bool) {
        let mut found = core::mem::take(&mut self.to_visit);
        let search = Search::Region(region.expanded(self.rules.contact_margin(region)));
        self.scene().search_bodies(&search, &Selection::all(Groups::MOVING), |slot, _, _| found.push(slot));
        for slot in found.drain(..) {
            self.raise(slot, if solid { Flags::PLACED } else { Flags::default() });
        }
        self.to_visit = found;
        if solid {
            self.wake_within(region);
        }
    }
}
