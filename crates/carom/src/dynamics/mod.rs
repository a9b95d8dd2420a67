//! Dynamic bodies: the order of the stages that step them.
//!
//! A step treats each body as simply as it can. One that meets no other dynamic body follows an exact
//! trajectory against the walls (`integrate`). Two that bounce are advanced to their time of impact and
//! exchange one impulse, which conserves energy (`ccd`). Only bodies that press on each other become
//! constraints (`contact`) for the iterative solver (`solver`). Whichever it is, a body is moved only
//! by sweeps, so none is ever forced through a wall.

mod ccd;
mod contact;
mod integrate;
mod islands;
mod pairs;
mod progress;
mod solver;
mod trajectory;

use self::ccd::bullets;
use self::ccd::toi_queue::ToiQueue;
pub(crate) use self::contact::cache::ContactCache;
#[cfg(feature = "serde")]
pub(crate) use self::contact::cache::Other;
use self::contact::narrow_phase;
use self::integrate::offset_velocities;
use self::islands::Islands;
use self::pairs::Pairs;
use self::progress::Progress;
use self::solver::ContactSolver;
use crate::context::StepContext;
use crate::sensors::DynamicCrossings;
use crate::util::clone_reusing_memory;
use crate::{Vec2, sleep};

#[derive(Default)]
pub(crate) struct Dynamics {
    /// The only state that outlives a step.
    pub cache: ContactCache,
    progress: Progress,
    crossings: DynamicCrossings,
    pairs: Pairs,
    impacts: ToiQueue,
    solver: ContactSolver,
    islands: Islands,
}

clone_reusing_memory!(Dynamics { cache } except { progress, crossings, pairs, impacts, solver, islands });

impl Dynamics {
    /// `velocity_offsets` are the parts of their velocities that pushed bodies have already spent.
    pub fn step(&mut self, ctx: &mut StepContext, velocity_offsets: &[(u32, Vec2)]) {
        let Self { cache, progress, crossings, pairs, impacts, solver, islands } = self;
        if ctx.bodies.dynamic.active.is_empty() {
            return cache.clear();
        }
        progress.begin(ctx.bodies.dynamic.store.len());
        offset_velocities(&mut ctx.bodies.dynamic, velocity_offsets, -1.0);
        sleep::wake_those_in_the_way(ctx.config, ctx.bodies, ctx.dt);
        crossings.note_starts(ctx.bodies);

        // The broad phase and continuous collision.
        pairs.sweep_bounds(ctx, &progress.elapsed);
        if bullets::advance(ctx, &pairs.swept_bounds, progress) {
            pairs.sweep_bounds(ctx, &progress.elapsed);
        }
        pairs.find(ctx, &progress.elapsed);
        impacts.resolve(ctx, &mut pairs.batches, progress);

        // The narrow phase and the contact solver.
        narrow_phase::find_contacts(ctx, &pairs.resting, cache, solver);
        solver.solve(ctx, &progress.elapsed);
        cache.store_impulses(solver, ctx.dt as f32);
        solver.move_bodies(ctx, progress);

        progress.advance_all(ctx);
        crossings.sense(ctx.config, ctx.bodies, ctx.sensors);
        offset_velocities(&mut ctx.bodies.dynamic, velocity_offsets, 1.0);
        if ctx.config.sleep {
            let touching = solver.touching_pairs(ctx.config);
            islands.put_to_sleep(&mut ctx.bodies.dynamic, progress.sleep_candidates(), touching);
        }
    }
}
