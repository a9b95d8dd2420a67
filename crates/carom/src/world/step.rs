//! The step, and its events.

use super::World;
use crate::body::Flags;
use crate::error::check;
use crate::geometry::tolerance::SHORTEST_STEP;
use crate::movement::put_outside;
use crate::{Event, Result};

impl World {
    /// Advances the world by `dt` seconds: movers first, then dynamic bodies, then sensors.
    ///
    /// The events of the last step are dropped if they have not been read. For the same results
    /// every time, step by a [fixed](crate::FixedStep) `dt`.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        let (mut ctx, kinematics, dynamics) = self.stages();
        ctx.dt = check::time_step(dt)?.into();
        ctx.events.clear();
        ctx.sensors.begin_step();
        ctx.for_each_flagged(Flags::PLACED, put_outside);
        if ctx.dt >= SHORTEST_STEP {
            let velocity_offsets = kinematics.step(&mut ctx);
            let jammed = dynamics.step(&mut ctx, velocity_offsets);
            kinematics.crushes.report(&mut ctx, jammed);
            kinematics.finish_step(&mut ctx);
        }
        ctx.for_each_flagged(Flags::OUT_OF_RANGE, |ctx, slot| {
            ctx.events
                .push(Event::OutOfRange { body: ctx.bodies.id(slot), body_tag: ctx.bodies.data(slot).tag });
        });
        ctx.sensors.update(ctx.config, ctx.bodies, ctx.events);
        ctx.bodies.driven.clear_dirty();
        ctx.bodies.dynamic.clear_dirty();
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
        self.events.next()
    }

    /// All the events of the last step, whether they have been [taken](Self::next_event) or not.
    pub fn events(&self) -> &[Event] {
        &self.events.list
    }
}
