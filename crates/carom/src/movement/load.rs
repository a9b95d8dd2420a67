//! A walker's move under a load: it lifts what is over its head, and takes along what stands there.

use smallvec::SmallVec;

use super::commit::commit_move;
use super::contact::{Push, as_obstacle, as_rider, rests_apart_from};
use super::options::{MoveOptions, Moved, Response, Responses};
use super::plan::plan_move;
use super::push::Pushes;
use crate::Vec2;
use crate::body::{BodySet, Flags, Partitions, Slot, Stance};
use crate::collision::PartRef;
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::separation::separation;
use crate::geometry::tolerance::LEAST_CARRYING;
use crate::util::{clamp, max, min};

#[derive(Clone, Copy)]
pub(crate) struct LadenMove<'a> {
    pub actor: Slot,
    pub delta: Vec2,
    pub options: &'a MoveOptions,
    pub grounded: bool,
}

/// Whether a body that a walker's head touches also rests on something else, and so is in its way and not
/// its load.
pub(crate) fn is_in_the_way(ctx: &StepContext, slot: Slot, laden: LadenMove) -> bool {
    let LadenMove { actor, delta, options, grounded } = laden;
    let slopes = options.slopes(ctx.bodies.data(actor).upward(ctx.config));
    grounded && rests_apart_from(ctx, slot, actor, slopes.rise_over(slopes.across(delta.precise())))
}

type Seats = SmallVec<[Push; 4]>;

impl Pushes {
    /// The mass of the heaviest body that a move would lift, or zero.
    pub fn weigh_load(&mut self, ctx: &StepContext, laden: LadenMove) -> f32 {
        self.list_lifted(ctx, laden);
        let heaviest = self.heaviest(ctx);
        self.clear();
        heaviest
    }

    /// Makes the move. A load heavier than `strength` rises more slowly than the actor would. `drift` is the
    /// part of the move's run by which the actor is itself carried: from the rest, a load stays behind, unless
    /// the actor carries riders.
    pub fn move_laden(
        &mut self,
        ctx: &mut StepContext,
        laden: LadenMove,
        strength: f32,
        drift: f64,
    ) -> Moved {
        let LadenMove { actor, delta, options, .. } = laden;
        let seats = self.list_lifted(ctx, laden);
        let heaviest = self.heaviest(ctx);
        if heaviest > strength {
            let share = f64::from(strength / heaviest);
            for push in &mut self.list {
                (push.delta, push.lead) = (push.delta * share, push.lead - push.delta * (1.0 - share));
            }
        }
        let slopes = options.slopes(ctx.bodies.data(actor).upward(ctx.config));
        self.move_listed(ctx, slopes.up, Slot::NONE);
        self.clear();

        let (start, mut moved) = (ctx.bodies.data(actor).position.precise(), Moved::default());
        commit_move(ctx, actor, delta, (options, &[]), &mut moved);

        let went = moved.position.precise() - start;
        let own_run = slopes.across(delta.precise()) - drift;
        let drifted = clamp(slopes.across(went) - own_run, min(drift, 0.0), max(drift, 0.0));
        let carries = ctx.bodies.data(actor).flags.contains(Flags::CARRIES);
        let carried = if carries { went } else { slopes.right() * drifted + slopes.up * went.dot(slopes.up) };
        self.spare(actor);
        for seat in seats.iter().filter(|_| carried != DVec2::ZERO) {
            let start = ctx.bodies.data(seat.slot).position;
            let delta = seat.start.precise() + seat.delta + carried - start.precise();
            self.add(Push { start, delta, ..*seat });
        }
        if !self.list.is_empty() {
            self.complete(ctx, Partitions::empty(), Slot::NONE);
            self.move_listed(ctx, self.list[0].delta, Slot::NONE);
            let mut after = Moved::default();
            plan_move(ctx.config, ctx.bodies, actor, Vec2::ZERO, (options, &[]), &mut after, None);
            moved.touching.ceiling = after.touching.ceiling;
        }
        self.clear();
        moved
    }

    fn heaviest(&self, ctx: &StepContext) -> f32 {
        self.list.iter().fold(0.0, |most, push| max(most, ctx.bodies.data(push.slot).mass))
    }

    /// Lists what must rise to let the move by. Returns the seats of those that stand on the actor.
    fn list_lifted(&mut self, ctx: &StepContext, laden: LadenMove) -> Seats {
        let LadenMove { actor, delta, options, grounded } = laden;
        let body = PartRef::current(ctx.bodies, actor);
        let slopes = options.slopes(body.data.upward(ctx.config));
        let (up, run) = (slopes.up, slopes.across(delta.precise()));
        let climb = f64::from(options.step_height) + slopes.rise_over(run);
        self.spare(actor);
        self.find_candidates(
            ctx,
            actor,
            slopes.right() * run + up * (max(delta.precise().dot(up), 0.0) + climb),
        );
        let (mut seats, mut overhead) = (Seats::new(), Responses::new());
        for &slot in &self.candidates {
            let other = PartRef::current(ctx.bodies, slot);
            if separation(&other.shape, &body.shape).normal.dot(up) < LEAST_CARRYING
                || is_in_the_way(ctx, slot, laden)
            {
                continue;
            }
            // An actor that a jump has only bumped into may well be hovering.
            let is_dynamic = slot.set() == BodySet::Dynamic;
            let stands = is_dynamic || grounded || other.data.stance() == Stance::Walking;
            let seat = as_rider(ctx, slot, actor).filter(|_| stands);
            seats.extend(seat);
            overhead.push((slot, Response::Ignore));
        }
        if overhead.is_empty() || (!grounded && delta.precise().dot(up) <= 0.0) {
            return seats;
        }
        let mut free = Moved::default();
        plan_move(ctx.config, ctx.bodies, actor, delta, (options, &overhead), &mut free, None);
        if free.delta.precise().dot(up) > 0.0 {
            // With no room to spare, rounding would decide whether the head hits the load.
            let path = free.delta.precise() + up * ctx.config.slop(&body.shape.bounds());
            let yields =
                |slot: Slot| slot.set() == BodySet::Dynamic || seats.iter().any(|it| it.slot == slot);
            for (slot, _) in overhead.into_iter().filter(|entry| yields(entry.0)) {
                let push = as_obstacle(ctx, slot, actor, path, DVec2::ZERO);
                if let Some(push) = push.filter(|push| push.normal.dot(up) >= LEAST_CARRYING) {
                    self.offer(Push { delta: up * (push.delta.length() / push.normal.dot(up)), ..push });
                }
            }
            self.complete(ctx, Partitions::DYNAMIC, Slot::NONE);
        }
        seats
    }
}
