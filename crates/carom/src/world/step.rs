//! The step, and its events.

use alloc::vec::Vec;

use super::World;
use crate::body::{Flags, Slot};
use crate::context::StepContext;
use crate::error::check;
use crate::geometry::tolerance::SHORTEST_STEP;
use crate::kinematic::steer_along_paths;
use crate::movement::follow::{carry_hangers, sweep_sensors};
use crate::movement::put_outside;
use crate::ropes::Ropes;
use crate::zones::Zones;
use crate::{Event, Result};

/// The scratch space of the stages that only a world with links has.
#[derive(Default)]
pub(super) struct LinkStages {
    zones: Zones,
    ropes: Ropes,
    scraped_off: Vec<Slot>,
}

impl LinkStages {
    #[cold]
    fn before_moves(&mut self, ctx: &mut StepContext) {
        steer_along_paths(ctx.bodies, ctx.dt);
        if !ctx.bodies.links.zones.is_empty() {
            self.zones.lend(ctx);
        }
        self.ropes.tighten(ctx);
    }

    /// Before actors follow the dynamic bodies under them.
    #[cold]
    fn after_dynamics(&mut self, ctx: &mut StepContext) {
        self.zones.correct(ctx);
        self.ropes.hold(ctx);
    }

    #[cold]
    fn after_moves(&mut self, ctx: &mut StepContext) {
        self.zones.take_back(ctx);
        sweep_sensors(ctx, 0..ctx.bodies.links.attachments.len());
        carry_hangers(ctx, &mut self.scraped_off);
    }
}

impl World {
    /// Advances the world by `dt` seconds: movers first, then dynamic bodies, then sensors.
    ///
    /// The events of the last step are dropped if they have not been read. For the same results
    /// every time, step by a [fixed](crate::FixedStep) `dt`.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        let Self { config, bodies, sensors, events, kinematics, dynamics, link_stages } = self;
        let mut ctx = StepContext { config, bodies, sensors, events, dt: check::time_step(dt)?.into() };
        ctx.events.clear();
        ctx.sensors.begin_step();
        dynamics.overlaps.forget_placed(&ctx.bodies.dynamic);
        ctx.for_each_flagged(Flags::PLACED, put_outside);
        if ctx.dt >= SHORTEST_STEP {
            let mut links = (!ctx.bodies.links.is_empty()).then(|| link_stages.get_or_insert_default());
            links.iter_mut().for_each(|links| links.before_moves(&mut ctx));
            let velocity_offsets = kinematics.step(&mut ctx);
            let jammed = dynamics.step(&mut ctx, velocity_offsets);
            kinematics.crushes.report(&mut ctx, jammed);
            links.iter_mut().for_each(|links| links.after_dynamics(&mut ctx));
            kinematics.finish_step(&mut ctx);
            links.iter_mut().for_each(|links| links.after_moves(&mut ctx));
        }
        ctx.for_each_flagged(Flags::OUT_OF_RANGE, |ctx, slot| {
            ctx.events
                .push(Event::OutOfRange { body: ctx.bodies.id(slot), body_tag: ctx.bodies.data(slot).tag });
        });
        ctx.sensors.update(ctx.config, ctx.bodies, ctx.events);
        ctx.bodies.driven.clear_dirty();
        ctx.bodies.dynamic.clear_dirty();
        while let Some(hanger) = self.link_stages.as_mut().and_then(|stages| stages.scraped_off.pop()) {
            self.release(hanger);
        }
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
