//! Velocity transfer: the speed that a mover gives to the dynamic bodies that it pushes.

use super::momentum::Momentum;
use crate::body::{Bodies, Slot, material};
use crate::collision::{PartRef, contact_event};
use crate::context::StepContext;
use crate::geometry::Convex;
use crate::geometry::separation::separation;
use crate::geometry::tolerance::{LEAST_CLOSING_ON_MOVER, LEAST_LIFTING};
use crate::movement::Push;
use crate::util::{clamp, max};
use crate::{LIMIT, Vec2, sleep};

/// The push has already moved the body, so this returns its index and that much of its new velocity, as an
/// offset for the integrator to leave out. Given `momentum`, a body that is lifted is only lent that much, as a
/// rider is.
pub(super) fn transfer_velocity(
    ctx: &mut StepContext,
    momentum: Option<&mut Momentum>,
    push: &Push,
    mover: Slot,
) -> Option<(u32, Vec2)> {
    let (body, normal, dt) = (PartRef::current(ctx.bodies, push.slot), push.normal, ctx.dt);
    let (data, part) = (body.data, nearest_part(ctx.bodies, mover, &body.shape));
    let own = data.velocity.precise().dot(normal);
    let advancing = part.velocity_at(data.position.precise()).dot(normal);
    let closing = advancing - own;
    let restitution = material::restitution(data, ctx.bodies.data(push.by));
    let press = max(-data.acceleration(ctx.config).dot(normal), 0.0);
    let rebound = restitution * closing + f64::from(ctx.bodies.data(push.by).bumper());
    let bounces =
        !material::is_gentle(rebound, press, dt, ctx.config) && (restitution > 0.0 || rebound > 0.0);
    let lifted = momentum.is_some() && normal.dot(ctx.config.upward()) > LEAST_LIFTING && press > 0.0;
    let speed = match () {
        () if closing <= 0.0 => own,
        () if bounces => advancing + rebound,
        () => advancing,
    };
    if push.by == mover
        && closing > LEAST_CLOSING_ON_MOVER * advancing.abs()
        && material::outlasts_step(closing, press, dt)
    {
        ctx.events.push(contact_event(&body, &part, normal, closing, ctx.config.up));
    }
    let data = ctx.bodies.data_mut(push.slot);
    let pushed = (data.position.precise() - push.start.precise()).dot(normal) / dt;
    // A body that keeps pace with the mover has had all of its move, however late it was met.
    let spent = if speed == advancing { speed } else { clamp(pushed, 0.0, max(speed, 0.0)) };
    let (index, rides) = (push.slot.index() as u32, lifted && !bounces);
    let change = speed - own - if rides { spent } else { 0.0 };
    data.velocity = (data.velocity.precise() + normal * change).clamp_length_max(LIMIT.into()).rounded();
    sleep::wake(ctx.config, ctx.bodies, push.slot);
    if let Some(momentum) = momentum.filter(|_| rides) {
        momentum.lend(index, (normal * spent).rounded());
    }
    (!rides).then_some((index, (normal * spent).rounded()))
}

fn nearest_part<'w>(bodies: &'w Bodies, mover: Slot, shape: &Convex) -> PartRef<'w> {
    let (data, distance) = (bodies.data(mover), |part: &Convex| separation(shape, part).distance);
    let nearest = bodies.driven.store.parts(mover.index()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    PartRef::of_body(mover, data, nearest.unwrap_or(Convex::point(data.position.precise())))
}
