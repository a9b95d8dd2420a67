//! Dynamic bodies: the order of the stages that step them.
//!
//! A step treats each body as simply as it can. One that meets no other dynamic body follows an exact
//! trajectory against the walls (`integrate`). Bodies that press on each other become constraints
//! (`contact`) for the iterative solver (`solver`). Two that bounce, or that would otherwise pass each other,
//! are advanced to their time of impact and exchange one impulse (`ccd`). Whichever it is, a body is moved
//! only by sweeps, so none is ever forced through a wall.

mod ccd;
mod contact;
mod integrate;
mod islands;
mod outlook;
mod pairs;
mod progress;
mod solver;
mod swept_bounds;
mod trajectory;

use alloc::boxed::Box;

use self::ccd::Ccd;
use self::contact::cache::ContactCache;
#[cfg(feature = "serde")]
pub(crate) use self::contact::cache::Other;
use self::contact::narrow_phase;
use self::contact::overlap_ages::OverlapAges;
use self::integrate::offset_velocities;
use self::islands::Islands;
use self::pairs::Pairs;
use self::progress::Progress;
use self::solver::ContactSolver;
use crate::body::{Partitions, Slot};
use crate::context::StepContext;
use crate::sensors::DynamicCrossings;
use crate::util::{clone_reusing_memory, max};
use crate::{Vec2, sleep};

#[derive(Default)]
pub(crate) struct Dynamics {
    /// These two are the only state that outlives a step.
    pub cache: ContactCache,
    pub overlaps: OverlapAges,
    /// Made by the first step that needs it, so that a snapshot has none.
    scratch: Option<Box<Scratch>>,
}

#[derive(Default)]
struct Scratch {
    progress: Progress,
    crossings: DynamicCrossings,
    pairs: Pairs,
    ccd: Ccd,
    solver: ContactSolver,
    islands: Islands,
}

clone_reusing_memory!(Dynamics { cache, overlaps } except { scratch });

impl Dynamics {
    /// `velocity_offsets` are the parts of their velocities that pushed bodies have already spent. Returns
    /// the bodies that have no room, each with what squeezes it.
    pub fn step(&mut self, ctx: &mut StepContext, velocity_offsets: &[(u32, Vec2)]) -> &[(Slot, Slot)] {
        let Self { cache, overlaps, scratch } = self;
        if ctx.bodies.dynamic.active.is_empty() {
            cache.clear();
            overlaps.clear();
            return &[];
        }
        let Scratch { progress, crossings, pairs, ccd, solver, islands } =
            &mut **scratch.get_or_insert_default();
        progress.begin(ctx);
        offset_velocities(&mut ctx.bodies.dynamic, velocity_offsets, -1.0);
        sleep::wake_those_in_the_way(ctx.config, ctx.bodies, ctx.dt);
        crossings.note_starts(ctx.bodies);

        pairs.find(ctx, &progress.obstacles);
        narrow_phase::find_contacts(ctx, &pairs.resting, cache, solver);
        let push_speed = velocity_offsets.iter().fold(0.0, |most, offset| max(most, offset.1.length()));
        solver.solve(ctx, overlaps, push_speed);
        cache.store_impulses(solver, ctx.dt as f32);
        ccd.resolve(ctx, pairs, solver, progress);

        solver.move_bodies(ctx, progress);
        crossings.note_open(ctx.bodies, ctx.sensors);
        progress.advance_all(ctx);
        crossings.sense(ctx.config, ctx.bodies, ctx.sensors);
        offset_velocities(&mut ctx.bodies.dynamic, velocity_offsets, 1.0);
        if ctx.config.sleep && pairs.are_complete() {
            islands.put_to_sleep(ctx, progress.sleep_candidates(), solver);
        }
        // A correction can take a body into one that it had no contact with, even as that falls asleep.
        if ctx.bodies.has(Partitions::ASLEEP) {
            solver.displaced().for_each(|body| sleep::wake_crept_into(ctx.config, ctx.bodies, body, ctx.dt));
        }
        solver.recovery.still_crushed(&ctx.bodies.dynamic)
    }
}
