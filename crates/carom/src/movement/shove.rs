//! Shoving a dynamic body, as game code and the controllers do.

use super::commit::put_outside;
use super::contact::Push;
use super::options::MoveOptions;
use super::push::Pushes;
use super::slide::MoveSolver;
use super::walk::walk;
use crate::body::{BodyData, BodySet, Flags, Partitions, Slot};
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::util::{max, min};

#[derive(Clone, Copy)]
pub(crate) struct Shove<'a> {
    pub body: Slot,
    pub delta: DVec2,
    /// The actor that shoves, if one does.
    pub by: Option<Slot>,
    /// How it moves. What a walker shoves keeps its pace up the slopes that the walker can climb.
    pub options: &'a MoveOptions,
}

impl Pushes {
    /// Moves a dynamic body, along with those that it runs into and those that stand on them.
    /// `most` says how far each can be moved. Returns the share of the shove that this allowed.
    pub fn shove(&mut self, ctx: &mut StepContext, shove: Shove, most: &dyn Fn(&BodyData) -> f64) -> f64 {
        if ctx.bodies.data(shove.body).flags.contains(Flags::PLACED) {
            put_outside(ctx, shove.body);
        }
        self.list_shoved(ctx, shove);
        // The slowest body sets the pace, wherever it is in the row, from when it is reached.
        let wanted = shove.delta.length();
        let others = self.list.iter().skip(1).filter(|push| push.slot.set() == BodySet::Dynamic);
        let allowed = others.fold(wanted, |allowed, push| {
            min(allowed, max(wanted - push.delta.length(), 0.0) + most(ctx.bodies.data(push.slot)))
        });
        let share = if allowed < wanted { allowed / wanted } else { 1.0 };
        if share < 1.0 {
            self.clear();
            self.list_shoved(ctx, Shove { delta: shove.delta * share, ..shove });
        }
        self.move_listed(ctx, shove.delta, Slot::NONE);
        self.clear();
        share
    }

    fn list_shoved(&mut self, ctx: &StepContext, Shove { body, delta, by, options }: Shove) {
        let caster = ctx.caster(body, Partitions::UNYIELDING);
        let mut solver = MoveSolver::new(&caster, ctx.bodies.data(body).position);
        if options.walk {
            walk(&mut solver, delta, &MoveOptions::walk(), options.slopes(ctx.config.upward()));
        } else {
            solver.slide(delta);
        }
        by.into_iter().for_each(|actor| self.spare(actor));
        self.add(Push::new(ctx, body, solver.at - solver.start.precise()));
        self.complete(ctx, Partitions::DYNAMIC, Slot::NONE);
    }
}
