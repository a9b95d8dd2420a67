//! Collision response for two dynamic bodies: one exact impulse at their time of impact.

use crate::LIMIT;
use crate::body::{BodyData, Partitions, Slot, material};
use crate::collision::{PartRef, contact_event, one_way};
use crate::context::StepContext;
use crate::dynamics::progress::Progress;
use crate::geometry::DVec2;
use crate::geometry::separation::Separation;
use crate::geometry::tolerance::{LEAST_CLOSING, UPRIGHT};
use crate::movement::sweep_body;
use crate::util::{clamp, max};

/// Advances two bodies to `time` and, if no wall has turned either aside, bounces them. Those of
/// a bullet's `shot` are too fast to be left to the solver, however little they bounce.
pub(crate) fn collide(
    ctx: &mut StepContext,
    pair: [u32; 2],
    time: f64,
    shot: bool,
    progress: &mut Progress,
) -> bool {
    let ([a, b], dt) = (ctx.bodies.dynamic.pair(pair), ctx.dt);
    let restitution = material::restitution(a, b);
    // A bounce that gravity would undo at once is a rest, and is left to the solver.
    let pull = max(a.acceleration(ctx.config).max_norm(), b.acceleration(ctx.config).max_norm());
    if pull > 0.0 && !shot {
        let closing =
            (b.velocity.precise() - a.velocity.precise()).dot(ctx.bodies.dynamic.separation(pair).normal);
        if !material::outlasts_step(restitution * closing, pull, dt) {
            return false;
        }
    }
    pair.iter().for_each(|&index| progress.advance_to(ctx, index, time));

    let [a, b] = ctx.bodies.dynamic.pair(pair);
    let apart @ Separation { normal, .. } = ctx.bodies.dynamic.separation(pair);
    let relative = a.velocity.precise() - b.velocity.precise();
    let closing = -relative.dot(normal);
    let slack = ctx.config.contact_margin(&a.bounds())
        + (pull + f64::from(a.forces(ctx.config).drag + b.forces(ctx.config).drag) * closing) * dt * dt;
    if closing <= LEAST_CLOSING * relative.max_norm()
        || apart.distance > slack
        || one_way::passes_through(ctx.config, a, b, &apart)
    {
        return false;
    }
    // A body that is struck against its floor can give way only along it.
    let response = |data: &BodyData, push: DVec2| match data.support_normal() {
        floor if push.dot(floor) < -UPRIGHT => push.along_surface(floor) / f64::from(data.mass),
        _ => push / f64::from(data.mass),
    };
    let (mut change_a, mut change_b) = (response(a, normal), response(b, -normal));
    let mobility = (change_a - change_b).dot(normal);
    if mobility <= 0.0 {
        return false;
    }
    let impulse = (1.0 + restitution) * closing / mobility;
    (change_a, change_b) = (change_a * impulse, change_b * impulse);
    let grip = material::friction(f64::from(a.friction), b.friction.into()) * impulse;
    if grip > 0.0 {
        let (per_a, per_b) = (1.0 / f64::from(a.mass), 1.0 / f64::from(b.mass));
        let slip = (relative + change_a - change_b).dot(normal.perp());
        let sideways = normal.perp() * clamp(-slip / (per_a + per_b), -grip, grip);
        (change_a, change_b) = (change_a + sideways * per_a, change_b - sideways * per_b);
    }
    report_contact(ctx, pair, normal, closing);
    for (index, change) in pair.into_iter().zip([change_a, change_b]) {
        let data = &mut ctx.bodies.dynamic[index];
        data.velocity = (data.velocity.precise() + change).clamp_length_max(LIMIT.into()).rounded();
    }
    true
}

/// Moves two overlapping bodies apart without changing their speed.
pub(crate) fn push_apart(ctx: &mut StepContext, pair: [u32; 2]) {
    let apart = ctx.bodies.dynamic.separation(pair);
    let [a, b] = ctx.bodies.dynamic.pair(pair);
    if apart.distance >= 0.0 || one_way::passes_through(ctx.config, a, b, &apart) {
        return;
    }
    let share = f64::from(b.mass) / (f64::from(a.mass) + f64::from(b.mass));
    // Whatever a wall keeps the first from doing falls to the second.
    let mut left = -apart.distance;
    for (index, direction, share) in [(pair[0], apart.normal, share), (pair[1], -apart.normal, 1.0)] {
        left -= sweep_body(ctx, Slot::dynamic(index), Partitions::IMMOVABLE, Slot::NONE, |solver| {
            solver.slide(direction * (left * share));
            (solver.at - solver.start.precise()).dot(direction)
        });
    }
}

pub(crate) fn report_contact(ctx: &mut StepContext, [a, b]: [u32; 2], normal: DVec2, speed: f64) {
    let part = |index: u32| PartRef::current(ctx.bodies, Slot::dynamic(index));
    ctx.events.push(contact_event(&part(a), &part(b), normal, speed, ctx.config.up));
}
