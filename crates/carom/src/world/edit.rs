//! Adding, removing and changing bodies.

use super::World;
use super::body_ref::BodyRef;
use crate::body::{BodyData, BodySet, Flags, SharedShape, Slot, Turn, teleport_all_or_none};
use crate::error::check;
use crate::movement::follow::bring_sensors;
use crate::{
    Body, BodyId, BodyKind, Error, LIMIT, Mix, Outline, Result, Shape, TileGrid, TileId, Up, Vec2, lifecycle,
    sleep,
};

macro_rules! setters {
    ($($setter:ident $field:ident;)*) => {$(
        #[doc = concat!("Changes a body's [`", stringify!($field), "`](Body::", stringify!($field), ").")]
        pub fn $setter(&mut self, body: BodyId, $field: f32) -> Result<()> {
            let data = self.bodies.find(body)?;
            BodyData { $field, ..*data }.validate()?;
            if data.$field != $field {
                self.bodies.data_mut(body.slot).$field = $field;
                self.wake_around(body);
            }
            Ok(())
        }
    )*};
}

impl World {
    /// Adds a body, and returns its handle.
    ///
    /// # Errors
    /// If its shape or one of its settings is invalid.
    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        let (data, shared, extras) = body.build()?;
        self.bodies.store(data.kind.set()).check_room()?;
        let slot = lifecycle::add(&mut self.context(), data, shared);
        if slot.set() == BodySet::Dynamic {
            self.dynamics.cache.forget(slot.index());
        }
        if let Some(extras) = extras {
            self.link(slot, *extras);
        }
        Ok(self.bodies.id(slot))
    }

    /// Removes a body. Any sensor that it was in, or any body that was in it, reports an exit in
    /// the next step.
    ///
    /// # Errors
    /// If it has been removed already, which does no harm.
    pub fn remove(&mut self, body: BodyId) -> Result<()> {
        self.bodies.find(body)?;
        self.discard(body.slot);
        Ok(())
    }

    /// Removes every body for which `keep` returns false. Each is visited once, in handle order.
    pub fn retain(&mut self, mut keep: impl FnMut(BodyRef<'_>) -> bool) {
        for set in BodySet::ALL {
            for slot in self.bodies.slots(set) {
                if self.body(self.bodies.id(slot)).is_ok_and(|body| !keep(body)) {
                    self.discard(slot);
                }
            }
        }
    }

    /// Teleports a body's centre, or a grid's origin. It crosses no sensors on the way. If it lands
    /// inside a wall, its next move or the next step puts it out. It leaves its path, stops following or hanging
    /// from another, and drops those who hang from it.
    #[doc(alias = "teleport")]
    #[inline]
    pub fn set_position(&mut self, body: BodyId, position: impl Into<Vec2>) -> Result<()> {
        let position = position.into();
        self.check_position(body, position)?;
        self.teleport(body.slot, position);
        Ok(())
    }

    /// [Teleports](Self::set_position) many bodies. If any is refused, none is moved.
    pub fn set_positions<P: Into<Vec2>>(
        &mut self,
        positions: impl IntoIterator<Item = (BodyId, P), IntoIter: Clone>,
    ) -> Result<()> {
        let positions = positions.into_iter().map(|(body, position)| (body, position.into()));
        if teleport_all_or_none(&mut self.bodies, positions.clone()) {
            return Ok(());
        }
        positions.clone().try_for_each(|(body, position)| self.check_position(body, position))?;
        for (body, position) in positions {
            // A clone of an iterator need not yield the same items, so these are not taken on trust.
            self.check_position(body, position)?;
            self.teleport(body.slot, position);
        }
        Ok(())
    }

    #[inline]
    fn teleport(&mut self, slot: Slot, position: Vec2) {
        if !self.bodies.links.is_empty() {
            self.cut_loose(slot);
        }
        lifecycle::teleport(&mut self.context(), slot, position);
    }

    #[inline]
    fn check_position(&self, body: BodyId, position: Vec2) -> Result<()> {
        let data = self.bodies.find(body)?;
        check::vector(position, "position")?;
        if data.kind == BodyKind::Tiles { self.check_grid_position(body, position) } else { Ok(()) }
    }

    #[cold]
    fn check_grid_position(&self, body: BodyId, position: Vec2) -> Result<()> {
        let Some(reach) = self.bodies.fixed.store.bounds(body.slot.index()) else { return Ok(()) };
        let moved = reach.translated(position.precise() - self.bodies.data(body.slot).position.precise());
        let in_range = moved.max_norm() <= f64::from(LIMIT);
        check::that(in_range, "position", "one that keeps every tile within ±1,000,000")
    }

    /// Sets the velocity of a mover or dynamic body. An actor's is only a note of how its game
    /// moves it, which dynamic bodies use when they bounce off it. That of a body that rides a mover
    /// is its own, on top of the mover's.
    #[inline]
    pub fn set_velocity(&mut self, body: BodyId, velocity: impl Into<Vec2>) -> Result<()> {
        let can_move = self.bodies.find(body)?.kind.set() != BodySet::Fixed;
        check::kind(can_move, "a mover, an actor or a dynamic body")?;
        let velocity = check::vector(velocity.into(), "velocity")?;
        if core::mem::replace(&mut self.bodies.data_mut(body.slot).velocity, velocity) != velocity {
            sleep::wake(&self.config, &mut self.bodies, body.slot);
        }
        Ok(())
    }

    /// Changes the velocity of a dynamic body at once, by `impulse` over its mass.
    pub fn apply_impulse(&mut self, body: BodyId, impulse: impl Into<Vec2>) -> Result<()> {
        let data = self.bodies.find_dynamic(body)?;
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
        let total = check::finite_vector(self.bodies.find_dynamic(body)?.force + force, "force")?;
        self.bodies.dynamic.store[body.slot.index()].force = total;
        if force != Vec2::ZERO {
            sleep::wake(&self.config, &mut self.bodies, body.slot);
        }
        Ok(())
    }

    /// Changes the acceleration of gravity, and wakes every body. A platformer keeps the gravity that it
    /// had until its [tuning is set](crate::Platformer::set_tuning).
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<()> {
        let gravity = check::vector(gravity.into(), "gravity")?;
        if core::mem::replace(&mut self.config.gravity, gravity) != gravity {
            for slot in self.bodies.slots(BodySet::Dynamic) {
                sleep::wake(&self.config, &mut self.bodies, slot);
            }
        }
        Ok(())
    }

    /// Gives an actor or dynamic body another shape, placed as given, as for crouching.
    ///
    /// # Errors
    /// [`Error::NoRoom`] if the shape would be inside something solid to the body.
    pub fn set_shape(&mut self, body: BodyId, shape: impl Into<Shape>) -> Result<()> {
        let slot = self.bodies.find_actor_or_dynamic(body)?;
        lifecycle::set_shape(&mut self.context(), slot, shape.into().validate()?)
    }

    /// Gives a fixed body or a mover another outline, placed as given. A body that this buries is put
    /// out by its next move or the next step. A mover that turns keeps its pivot, and its angle starts again at 0.
    pub fn set_outline(&mut self, body: BodyId, outline: impl Into<Outline>) -> Result<()> {
        let mut data = *self.bodies.find(body)?;
        if !matches!(data.kind, BodyKind::Fixed | BodyKind::Mover) {
            return Err(Error::WrongKind { argument: "body", expected: "a fixed body or a mover" });
        }
        let (outline, pivot) = (outline.into().validate()?, data.position);
        let mut shared = data.take_outline(&outline);
        if self.bodies.store(body.slot.set()).shapes.turn(body.slot.index()).is_some() {
            data.position = pivot;
            shared = Some(Turn::round(pivot, outline.parts().iter().copied())?.give_to(&mut data));
        }
        lifecycle::replace(&mut self.context(), body.slot, data, shared);
        Ok(())
    }

    /// Replaces a whole tile grid, with its origin and its kinds of tile. To change some of those, edit
    /// a clone of [the one that it has](BodyRef::tiles), which shares its cells.
    pub fn set_tiles(&mut self, body: BodyId, grid: TileGrid) -> Result<()> {
        self.grid(body)?;
        let data = BodyData { position: grid.origin(), ..*self.bodies.data(body.slot) };
        lifecycle::replace(&mut self.context(), body.slot, data, Some(SharedShape::Tiles(grid.into())));
        Ok(())
    }

    fn grid(&self, body: BodyId) -> Result<&TileGrid> {
        self.body(body)?.tiles().ok_or(Error::WrongKind { argument: "body", expected: "a tile grid" })
    }

    /// Makes a body a [sensor](Body::sensor), or solid. A ladder or a zone that is made solid is no longer
    /// one, and a follower stops following.
    pub fn set_sensor(&mut self, body: BodyId, sensor: bool) -> Result<()> {
        self.set_flags(body, if sensor { Flags::SENSOR } else { Flags::SENSOR | Flags::LADDER }, sensor)
    }

    /// Makes a body [solid only from above](Body::one_way), or from every side, which also ends a ladder.
    pub fn set_one_way(&mut self, body: BodyId, one_way: bool) -> Result<()> {
        self.set_flags(body, if one_way { Flags::ONE_WAY } else { Flags::ONE_WAY | Flags::LADDER }, one_way)
    }

    /// Makes a body a [ladder](Body::ladder), or makes a ladder plainly solid.
    pub fn set_ladder(&mut self, body: BodyId, ladder: bool) -> Result<()> {
        if self.body(body)?.is_ladder() == ladder {
            return Ok(());
        }
        self.set_flags(body, Flags::SENSOR | Flags::ONE_WAY | Flags::LADDER, ladder)
    }

    /// Changes whether a body is a [bullet](Body::bullet).
    pub fn set_bullet(&mut self, body: BodyId, bullet: bool) -> Result<()> {
        self.set_flags(body, Flags::BULLET, bullet)
    }

    /// Changes whether an actor or a mover [carries riders](Body::carries_riders).
    pub fn set_carries_riders(&mut self, body: BodyId, carries_riders: bool) -> Result<()> {
        self.set_flags(body, Flags::CARRIES, carries_riders)
    }

    pub(super) fn set_flags(&mut self, body: BodyId, flags: Flags, on: bool) -> Result<()> {
        let mut data = *self.bodies.find(body)?;
        data.flags.set(flags, on);
        data.validate()?;
        let (before, slot) = (self.bodies.data(body.slot).flags, body.slot);
        if (data.flags ^ before).contains(Flags::SENSOR) {
            self.release(slot);
        }
        if data.flags != before {
            lifecycle::change(&mut self.context(), body.slot, |store, index| {
                store[index].flags.set(flags, on)
            });
        }
        if !data.is_sensor() {
            self.bodies.links.zones.set(slot, None);
        }
        Ok(())
    }

    /// Changes the [layers](Body::layers) that a body is on.
    pub fn set_layers(&mut self, body: BodyId, layers: u32) -> Result<()> {
        if self.bodies.find(body)?.layers != layers {
            lifecycle::change(&mut self.context(), body.slot, |store, index| store[index].layers = layers);
        }
        Ok(())
    }

    /// Changes the layers that a body [meets](Body::mask).
    pub fn set_mask(&mut self, body: BodyId, mask: u32) -> Result<()> {
        if self.bodies.find(body)?.mask != mask {
            lifecycle::change(&mut self.context(), body.slot, |store, index| store[index].mask = mask);
        }
        Ok(())
    }

    /// Changes one cell of a tile grid. A body that the new tile buries is put out by its next move
    /// or the next step.
    pub fn set_tile(&mut self, body: BodyId, cell: [i32; 2], tile: TileId) -> Result<()> {
        let grid = self.grid(body)?;
        grid.check_placement(cell, tile)?;
        if grid.get(cell) == tile {
            return Ok(());
        }
        let region = grid.cell_reach(cell);
        lifecycle::set_tile(&mut self.context(), body.slot, cell, tile, &region)?;
        if !self.bodies.links.attachments.is_empty() {
            self.drop_hangers_by(body, &region);
        }
        Ok(())
    }

    /// Wakes a dynamic body and those that it rests with. Anything that could disturb a sleeping
    /// body already does this.
    pub fn wake(&mut self, body: BodyId) -> Result<()> {
        self.bodies.find(body)?;
        sleep::wake(&self.config, &mut self.bodies, body.slot);
        Ok(())
    }

    setters! {
        set_friction friction;
        set_restitution restitution;
        set_conveyor conveyor;
        set_mass mass;
        set_gravity_scale gravity_scale;
        set_drag drag;
        set_max_speed max_speed;
    }

    /// Changes how a body's restitution is [mixed](Body::restitution_mix).
    pub fn set_restitution_mix(&mut self, body: BodyId, mix: Mix) -> Result<()> {
        if self.bodies.find(body)?.restitution_mix != mix {
            self.bodies.data_mut(body.slot).restitution_mix = mix;
        }
        Ok(())
    }

    /// Changes the speed that a body adds as a [bumper](Body::bumper).
    pub fn set_bumper(&mut self, body: BodyId, speed: f32) -> Result<()> {
        let mut data = *self.bodies.find(body)?;
        data.set_bumper(speed)?;
        data.validate()?;
        if self.bodies.data(body.slot).bumper() != speed {
            *self.bodies.data_mut(body.slot) = data;
            self.bodies.links.bumpers = true;
            self.wake_around(body);
        }
        Ok(())
    }

    /// Gives an actor an up of its own. Its floors, slopes, one-way platforms, lifts and contact flags all go by
    /// that, and so do a [`Platformer`](crate::Platformer)'s gravity and buttons.
    #[doc(alias = "flip_gravity")]
    pub fn set_up(&mut self, body: BodyId, up: Up) -> Result<()> {
        check::kind(self.bodies.find(body)?.kind == BodyKind::Actor, "an actor")?;
        self.bodies.data_mut(body.slot).up = Some(up).filter(|&up| up != self.config.up);
        bring_sensors(&mut self.context(), body.slot, &[]);
        Ok(())
    }

    /// Changes a body's [`tag`](crate::Body::tag).
    pub fn set_tag(&mut self, body: BodyId, tag: u64) -> Result<()> {
        self.bodies.find(body)?;
        self.bodies.data_mut(body.slot).tag = tag;
        self.sensors.retag(body, tag);
        Ok(())
    }

    /// Gives a mover the velocity that takes it to `position` in a step of `dt`. Unlike a teleport,
    /// this carries and pushes, so it is the way to put a platform on a curve of your own. Call it before every
    /// step, since the velocity lasts.
    pub fn set_target(&mut self, body: BodyId, position: impl Into<Vec2>, dt: f32) -> Result<()> {
        let data = self.bodies.find(body)?;
        check::kind(data.kind == BodyKind::Mover, "a mover")?;
        let way = check::vector(position.into(), "position")? - data.position;
        let velocity = if check::time_step(dt)? > 0.0 { way / dt } else { Vec2::ZERO };
        let in_reach = check::vector(velocity, "position").is_ok();
        check::that(in_reach, "position", "within reach in `dt`, at a speed of up to 1,000,000")?;
        self.set_velocity(body, velocity)
    }

    fn wake_around(&mut self, body: BodyId) {
        if body.slot.set() == BodySet::Dynamic {
            sleep::wake(&self.config, &mut self.bodies, body.slot);
        } else if let Some(region) = self.bodies.store(body.slot.set()).bounds(body.slot.index()) {
            sleep::wake_within(&self.config, &mut self.bodies, &region);
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use crate::{Body, BodyId, Circle, Filter, Rect, World, vec2};

    #[test]
    fn a_batch_does_what_single_teleports_do_or_nothing() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut world = World::new();
        world.add(Body::fixed(Rect::from_corner([90.0, -2.0], [20.0, 20.0]))).unwrap();
        let kinds = [Body::actor, Body::dynamic, Body::actor, Body::dynamic];
        let ball = Circle::new([0.0, 0.0], 4.0);
        let bodies: Vec<_> = (0..20).map(|index| world.add(kinds[index % 4](ball)).unwrap()).collect();
        let unusual = [Body::mover(ball), Body::fixed(ball)].map(|body| world.add(body).unwrap());
        let outcome = |mut world: World| {
            let found = [0.0, 100.0, 200.0].map(|x| {
                let mut found = Vec::new();
                world.overlapping(Circle::new([x, 0.0], 8.0), Filter::default(), &mut found).unwrap();
                found
            });
            let hash = world.state_hash();
            world.step(0.01).unwrap();
            (hash, found, world.state_hash())
        };
        for _ in 0..500 {
            let mut batch: Vec<_> = (0..rng.usize(1..30))
                .map(|_| (bodies[rng.usize(..bodies.len())], vec2(100.0 * f32::from(rng.u8(..3)), 0.0)))
                .collect();
            let (odd_one, fault) = (rng.usize(..batch.len()), rng.u8(..8));
            match fault {
                0 => batch[odd_one].1.x = f32::NAN,
                1 => batch[odd_one].0 = BodyId::from_bits(batch[odd_one].0.to_bits() | 3 << 62),
                2 => batch[odd_one].0 = unusual[rng.usize(..2)],
                _ => {}
            }
            let mut expected = world.clone();
            assert_eq!(world.set_positions(batch.iter().copied()).is_ok(), fault > 1);
            if fault > 1 {
                batch.into_iter().for_each(|(body, position)| expected.set_position(body, position).unwrap());
            }
            assert_eq!(outcome(world.clone()), outcome(expected));
        }
    }
}
