//! Committing a move: storing where it ends, waking what it leaves, and telling the sensors.

use super::follow::{bring_sensors, note_followers};
use super::options::{MoveRules, Moved};
use super::plan::plan_move;
use super::slide::{MoveSolver, Waypoints};
use crate::body::{BodySet, Flags, Partitions, Slot, Stance};
use crate::collision::place_outside;
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::{BodyKind, Side, Vec2, sleep};

pub(crate) fn commit_move(
    ctx: &mut StepContext,
    slot: Slot,
    delta: Vec2,
    rules: MoveRules,
    moved: &mut Moved,
) {
    if ctx.bodies.has(Partitions::SENSORS) {
        return commit_sensed_move(ctx, slot, delta, rules, moved);
    }
    plan_move(ctx.config, ctx.bodies, slot, delta, rules, moved, None);
    commit_plan(ctx, slot, rules, moved, &[]);
}

#[inline(never)]
fn commit_sensed_move(ctx: &mut StepContext, slot: Slot, delta: Vec2, rules: MoveRules, moved: &mut Moved) {
    let mut waypoints = Waypoints::new();
    plan_move(ctx.config, ctx.bodies, slot, delta, rules, moved, Some(&mut waypoints));
    commit_plan(ctx, slot, rules, moved, &waypoints);
}

#[inline(always)]
fn commit_plan(
    ctx: &mut StepContext,
    slot: Slot,
    (options, responses): MoveRules,
    moved: &Moved,
    waypoints: &[DVec2],
) {
    let data = &mut ctx.bodies.moving_mut(slot).store[slot.index()];
    data.flags.remove(Flags::PLACED);
    if data.kind == BodyKind::Actor {
        let landed = || moved.hits.iter().any(|hit| hit.blocked && hit.side == Side::Bottom);
        data.set_stance(match data.stance() {
            _ if options.walk => Stance::Walking,
            Stance::Loose if landed() => Stance::Leaning,
            Stance::Leaning if moved.touching.floor.is_none() => Stance::Loose,
            unchanged => unchanged,
        });
    }
    // A move that crosses walls may end in one, and is then as good as placed there.
    if options.crossing != 0 || responses.iter().any(|(_, response)| !response.blocks()) {
        ctx.bodies.mark_dirty(slot, Flags::PLACED);
    }
    if moved.out_of_range {
        ctx.bodies.mark_dirty(slot, Flags::OUT_OF_RANGE);
    }
    commit_position(ctx, slot, moved.position, waypoints);
}

/// Stores the end of a swept move. `waypoints` is the whole path, or empty if no sensor cares.
#[inline(always)]
pub(crate) fn commit_position(ctx: &mut StepContext, slot: Slot, position: Vec2, waypoints: &[DVec2]) {
    if waypoints.len() > 1 {
        ctx.sensors.note_crossings(ctx.config, ctx.bodies, slot, waypoints);
    }
    if ctx.bodies.has(Partitions::ASLEEP) && position != ctx.bodies.data(slot).position {
        sleep::wake_neighbours(ctx.config, ctx.bodies, slot);
        sleep::wake(ctx.config, ctx.bodies, slot);
    }
    ctx.bodies.moving_mut(slot).set_position(slot.index(), position);
    if !ctx.bodies.links.attachments.is_empty() {
        bring_sensors(ctx, slot, waypoints);
    }
}

pub(crate) fn put_outside(ctx: &mut StepContext, slot: Slot) {
    let unyielding = Partitions::UNYIELDING;
    if ctx.bodies.data(slot).kind != BodyKind::Mover && ctx.bodies.has(unyielding) {
        let position = place_outside(&ctx.caster(slot, unyielding), ctx.bodies.data(slot));
        commit_position(ctx, slot, position, &[]);
    }
}

/// Moves a body by whatever `travel` does with a solver on which `partitions` block it.
pub(crate) fn sweep_body<T: Default>(
    ctx: &mut StepContext,
    slot: Slot,
    partitions: Partitions,
    ignored: Slot,
    mut travel: impl FnMut(&mut MoveSolver) -> T,
) -> T {
    let mut result = T::default();
    let position = sweep_quietly(ctx, slot, partitions, ignored, &mut |solver| result = travel(solver));
    if slot.set() == BodySet::Dynamic && position != ctx.bodies.data(slot).position {
        sleep::wake(ctx.config, ctx.bodies, slot);
    }
    commit_position(ctx, slot, position, &[]);
    result
}

/// As `sweep_body`, but wakes nothing, and returns the position for the caller to store.
pub(crate) fn sweep_quietly(
    ctx: &mut StepContext,
    slot: Slot,
    partitions: Partitions,
    ignored: Slot,
    travel: &mut dyn FnMut(&mut MoveSolver),
) -> Vec2 {
    let start = ctx.bodies.data(slot).position;
    let mut caster = ctx.caster(slot, partitions);
    caster.filter.except[1] = ignored;
    // The piece of ladder below a climber, which moves as well, must not hold it up.
    if ctx.bodies.data(slot).stance() == Stance::Climbing {
        caster.filter.partitions.remove(Partitions::DRIVEN_LADDERS);
    }
    caster.fetch(start.precise(), DVec2::ZERO, DVec2::splat(4.0 * ctx.config.pixel));
    let mut waypoints = Waypoints::new();
    waypoints.push(start.precise());
    let mut solver = MoveSolver::new(&caster, start);
    solver.waypoints = ctx.bodies.has(Partitions::SENSORS).then_some(&mut waypoints);
    travel(&mut solver);
    let (position, out_of_range) = (solver.finish(), solver.out_of_range);
    drop(caster);
    if out_of_range {
        ctx.bodies.mark_dirty(slot, Flags::OUT_OF_RANGE);
    }
    if waypoints.len() > 1 {
        ctx.sensors.note_crossings(ctx.config, ctx.bodies, slot, &waypoints);
        if !ctx.bodies.links.attachments.is_empty() {
            note_followers(ctx, slot, &waypoints);
        }
    }
    position
}
