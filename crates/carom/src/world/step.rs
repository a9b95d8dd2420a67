//! The step, and its events.

use super::World;
use crate::body::{BodySet, Flags, Partitions, Slot};
use crate::collision::QueryFilter;
use crate::error::check;
use crate::{BodyKind, Event, Result};

impl World {
    /// Advances the world by `dt` seconds: movers first, then dynamic bodies, then sensors.
    ///
    /// The events of the last step are dropped if they have not been read. For the same results
    /// every time, step by a [fixed](crate::FixedStep) `dt`.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        let dt = f64::from(check::time_step(dt)?);
        self.events.clear();
        self.events_read = 0;
        self.for_each_flagged(Flags::PLACED, Self::put_outside);
        // Shorter than this, dividing by the step would overflow, and nothing could move anyway.
        if dt >= 1e-9 {
            self.move_movers(dt);
            self.step_dynamics(dt);
        }
        self.for_each_flagged(Flags::OUT_OF_RANGE, |world, slot| {
            world.events.push(Event::OutOfRange { body: world.id(slot), body_tag: world.data(slot).tag });
        });
        self.update_sensors();
        self.driven.dirty.clear();
        self.dynamic.dirty.clear();
        Ok(())
    }

    /// Takes the next event of the last step. The world can be changed freely between calls.
    ///
    /// ```
    /// use carom::{Body, Circle, Event, Response, World};
    ///
    /// let mut world = World::new();
    /// let coin = world.add(Body::fixed(Circle::new([50.0, 0.0], 4.0)).sensor())?;
    /// let player = world.add(Body::actor(Circle::new([0.0, 0.0], 8.0)))?;
    /// world.move_by(player, [100.0, 0.0], Response::Slide)?;
    /// world.step(1.0 / 60.0)?;
    /// while let Some(event) = world.next_event() {
    ///     if let Event::Entered { sensor, .. } = event {
    ///         world.remove(sensor)?;
    ///     }
    /// }
    /// assert!(!world.contains(coin));
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        let event = *self.events.get(self.events_read)?;
        self.events_read += 1;
        Some(event)
    }

    /// All the events of the last step, whether they have been [taken](Self::next_event) or not.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Clears a flag on the dirty bodies that have it, and handles each, in handle order.
    fn for_each_flagged(&mut self, flag: Flags, handle: impl Fn(&mut Self, Slot)) {
        if !self.dirty_flags.has(flag) {
            return;
        }
        self.dirty_flags.set(flag, false);
        for set in [BodySet::Driven, BodySet::Dynamic] {
            let mut next = 0;
            while let Some(index) = self.moving(Slot::new(set, 0)).dirty.next_from(next) {
                let slot = Slot::new(set, index);
                if self.data(slot).flags.has(flag) {
                    self.moving_mut(slot).store.records[index].flags.set(flag, false);
                    handle(self, slot);
                }
                next = index + 1;
            }
        }
    }

    pub(crate) fn put_outside(&mut self, slot: Slot) {
        let unyielding = Partitions::FIXED.union(Partitions::MOVERS);
        if self.data(slot).kind != BodyKind::Mover && self.view().has(unyielding) {
            let position = self.place_outside(slot, QueryFilter::blocking(slot, self.data(slot), unyielding));
            self.commit_position(slot, position, &[]);
        }
    }
}
