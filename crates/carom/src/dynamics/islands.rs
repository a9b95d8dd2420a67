//! Islands, and putting them to sleep. Bodies that touch sleep together or not at all, so that nothing
//! is ever left lying on a body that moves away.

use alloc::vec::Vec;

use super::solver::ContactSolver;
use crate::context::StepContext;
use crate::geometry::tolerance::SLEEP_DELAY;
use crate::util::union_find::{join, root};
use crate::util::{floor_to_int, max};
use crate::{Vec2, sleep};

/// The island of every body that is not ready to sleep.
const RESTLESS: u32 = 0;

/// While this many bodies are ready and others are not, islands are found once in this many seconds.
const FEW: usize = 64;
const LOOKING_PERIOD: f32 = 0.25;

/// A union-find, in which a body's node is one more than its index.
#[derive(Default)]
pub(crate) struct Islands {
    /// All `RESTLESS` between steps.
    parents: Vec<u32>,
}

impl Islands {
    /// Puts to sleep the `candidates` whose whole island is ready. Bodies that touch share one, and those that
    /// overlap keep theirs awake.
    pub fn put_to_sleep(
        &mut self,
        ctx: &mut StepContext,
        candidates: impl Iterator<Item = u32> + Clone,
        solver: &ContactSolver,
    ) {
        let (dynamic, dt) = (&ctx.bodies.dynamic, ctx.dt as f32);
        // Most of a pile is ready long before the rest, so islands are found only now and then.
        let (count, longest) = candidates
            .clone()
            .fold((0, 0.0), |(count, longest), index| (count + 1, max(longest, dynamic[index].still_time)));
        let is_due = floor_to_int((longest / LOOKING_PERIOD).into())
            != floor_to_int(((longest - dt) / LOOKING_PERIOD).into());
        if count == 0 || !(is_due || count < FEW || count >= dynamic.active.len()) {
            return;
        }
        let sleepers = sleep::sleepers(ctx.config, ctx.bodies);
        for index in candidates.clone() {
            if sleepers.touches(ctx.bodies.dynamic[index].sides()) {
                sleep::wake_crept_into(ctx.config, ctx.bodies, index, ctx.dt);
            }
        }
        let (parents, dynamic) = (&mut self.parents, &mut ctx.bodies.dynamic);
        parents.resize(dynamic.store.len() + 1, RESTLESS);
        for index in candidates.clone().filter(|&index| dynamic[index].still_time >= SLEEP_DELAY) {
            parents[index as usize + 1] = index + 1;
        }
        solver.overlapping().for_each(|index| parents[index as usize + 1] = RESTLESS);
        solver.for_each_touching(ctx.config, |[a, b]| {
            if parents[a as usize + 1] != parents[b as usize + 1] {
                join(parents, a + 1, b + 1);
            }
        });
        for index in candidates.clone().filter(|&index| root(parents, index + 1) != RESTLESS) {
            dynamic[index].velocity = Vec2::ZERO;
            dynamic.set_asleep(index as usize, true);
        }
        candidates.for_each(|index| parents[index as usize + 1] = RESTLESS);
    }
}
