//! Carriers: actors that take along what stands on them, and rafts, which take along what is inside them.

use smallvec::SmallVec;

use super::commit::commit_move;
use super::contact::{Push, as_climber, as_rider};
use super::options::{MoveRules, Moved, Response, Responses};
use super::plan::plan_move;
use super::push::Pushes;
use crate::Vec2;
use crate::body::{Partitions, Slot, Stance};
use crate::collision::{PartRef, QueryFilter};
use crate::context::StepContext;
use crate::geometry::separation::separation;
use crate::geometry::{Convex, DVec2};
use crate::util::sort;

/// A body's place on a raft that holds its centre. Of several rafts, only the first carries it.
#[cold]
pub(super) fn as_passenger(ctx: &StepContext, slot: Slot, raft: Slot) -> Option<Push> {
    let data = ctx.bodies.data(slot);
    let (centre, mut first) = (Convex::point(data.position.precise()), Slot::NONE);
    ctx.view().parts_in(
        &centre.bounds(),
        &QueryFilter::met_by(slot, data, Partitions::DRIVEN_SENSORS),
        |part| {
            if part.data.is_raft() && separation(&centre, &part.shape).distance <= 0.0 {
                first = first.min(part.slot);
            }
        },
    );
    (first == raft).then(|| Push { carried: true, by: raft, ..Push::new(ctx, slot, DVec2::ZERO) })
}

/// A body's place on or in `source`, however that carries it.
pub(crate) fn seat_on(ctx: &StepContext, slot: Slot, source: Slot) -> Option<Push> {
    match ctx.bodies.data(source) {
        data if data.is_raft() => as_passenger(ctx, slot, source),
        data if data.is_sensor() && ctx.bodies.data(slot).stance() == Stance::Climbing => {
            as_climber(ctx, slot, source)
        }
        _ => as_rider(ctx, slot, source),
    }
}

impl Pushes {
    /// Moves an actor that carries riders. They go first, and one that cannot make way stops it.
    #[cold]
    pub fn move_carrier(
        &mut self,
        ctx: &mut StepContext,
        actor: Slot,
        delta: Vec2,
        rules: MoveRules,
        moved: &mut Moved,
    ) {
        self.find_candidates(ctx, actor, DVec2::ZERO);
        let seats: SmallVec<[Push; 4]> =
            self.candidates.iter().filter_map(|&slot| seat_on(ctx, slot, actor)).collect();
        if seats.is_empty() {
            return commit_move(ctx, actor, delta, rules, moved);
        }
        let ((options, responses), mut free) = (rules, Moved::default());
        let passing = |riders: &mut dyn Iterator<Item = &Push>| {
            let mut all: Responses = riders.map(|seat| (seat.slot, Response::Ignore)).collect();
            all.extend_from_slice(responses);
            sort::by_key(&mut all, |&(slot, response)| (slot, response != Response::Ignore));
            all.dedup_by_key(|entry| entry.0);
            all
        };
        plan_move(
            ctx.config,
            ctx.bodies,
            actor,
            delta,
            (options, &passing(&mut seats.iter())),
            &mut free,
            None,
        );
        let start = ctx.bodies.data(actor).position.precise();
        self.take_along(ctx, &seats, free.position.precise() - start, actor);

        let arrived = ctx.bodies.shape_of(actor, free.position.precise());
        let slop = ctx.config.slop(&arrived.bounds());
        let is_clear = |seat: &&Push| {
            separation(&PartRef::current(ctx.bodies, seat.slot).shape, &arrived).distance >= -2.0 * slop
        };
        let cleared = passing(&mut seats.iter().filter(is_clear));
        commit_move(ctx, actor, delta, (options, &cleared), moved);
        if moved.position != free.position {
            self.take_along(ctx, &seats, moved.position.precise() - start, Slot::NONE);
        }
        plan_move(ctx.config, ctx.bodies, actor, Vec2::ZERO, rules, &mut free, None);
        moved.touching.ceiling = free.touching.ceiling;
    }

    /// Brings riders, and all that they carry, to `went` from their seats.
    fn take_along(&mut self, ctx: &mut StepContext, seats: &[Push], went: DVec2, ignored: Slot) {
        self.spare(seats[0].by);
        for seat in seats {
            let start = ctx.bodies.data(seat.slot).position;
            let delta = seat.start.precise() + seat.delta + went - start.precise();
            if (start.precise() + delta).rounded() != start {
                self.add(Push { start, delta, ..*seat });
            }
        }
        self.complete(ctx, Partitions::empty(), ignored);
        self.move_listed(ctx, went, ignored);
        self.clear();
    }
}
