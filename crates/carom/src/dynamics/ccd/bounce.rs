//! Collision response for two dynamic bodies: one exact impulse at their time of impact.

use crate::LIMIT;
use crate::body::{BodyData, Slot, Surroundings, material};
use crate::collision::{PartRef, contact_event};
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::separation::Separation;
use crate::geometry::tolerance::{LEAST_CLOSING, STILL_SPEED, UPRIGHT};
use crate::util::{clamp, max};

pub(crate) enum Outcome {
    Bounced,
    /// They go on together.
    Pressed,
    /// Their true paths have not brought them together yet.
    Apart,
    /// They touch, but are not closing.
    Parting,
}

/// Gives two bodies that have been advanced to their time of impact their new velocities. Unless it
/// was predicted that it `bounces`, it is one that presses them together.
pub(crate) fn collide(ctx: &mut StepContext, pair: [u32; 2], bounces: bool) -> Outcome {
    let ([a, b], dt) = (ctx.bodies.dynamic.pair(pair), ctx.dt);
    let restitution = material::restitution_at(a, b, if bounces { 0.0 } else { f64::INFINITY }, ctx.config);
    let pull = max(a.acceleration(ctx.config).max_norm(), b.acceleration(ctx.config).max_norm());
    let Separation { normal, distance } = ctx.bodies.dynamic.separation(pair);
    let relative = a.velocity.precise() - b.velocity.precise();
    let (closing, margin) = (-relative.dot(normal), ctx.config.contact_margin(&a.bounds()));
    let drag = f64::from(a.forces(ctx.config).drag + b.forces(ctx.config).drag);
    if distance > margin + (pull + drag * closing) * dt * dt {
        return Outcome::Apart;
    }
    if closing <= LEAST_CLOSING * relative.max_norm() {
        return Outcome::Parting;
    }
    // A body that is struck against its floor can give way only along it.
    let response = |data: &BodyData, push: DVec2| match data.floor() {
        floor if push.dot(floor) < -UPRIGHT => push.along_surface(floor) / f64::from(data.mass),
        _ => push / f64::from(data.mass),
    };
    let (mut change_a, mut change_b) = (response(a, normal), response(b, -normal));
    let mobility = (change_a - change_b).dot(normal);
    if mobility <= 0.0 {
        return Outcome::Parting;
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
    if restitution > 0.0 || closing * dt > margin {
        report_contact(ctx, pair, normal, closing);
    }
    for (index, change) in pair.into_iter().zip([change_a, change_b]) {
        let data = &mut ctx.bodies.dynamic[index];
        data.velocity = (data.velocity.precise() + change).clamp_length_max(LIMIT.into()).rounded();
        data.surroundings = Surroundings::Unknown;
        if restitution < 1.0 && data.velocity.precise().max_norm() <= STILL_SPEED * ctx.config.pixel {
            data.still_time = dt as f32;
        }
    }
    if restitution > 0.0 { Outcome::Bounced } else { Outcome::Pressed }
}

pub(crate) fn report_contact(ctx: &mut StepContext, [a, b]: [u32; 2], normal: DVec2, speed: f64) {
    let part = |index: u32| PartRef::current(ctx.bodies, Slot::dynamic(index));
    ctx.events.push(contact_event(&part(a), &part(b), normal, speed, ctx.config.up));
}
