//! Bodies that keep their place on another: sensors that follow it, and characters that hang from it.

use alloc::vec::Vec;

use super::commit::sweep_body;
use super::slide::Waypoints;
use crate::LIMIT;
use crate::body::{Attachment, Partitions, Slot};
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::util::max;

/// A character that is held this many pixels from its place has been scraped off.
pub(crate) const GRIP: f64 = 1.0;

/// From a leader's position to its follower's.
fn arm(ctx: &StepContext, &Attachment { leader, offset, flipped, .. }: &Attachment) -> DVec2 {
    let (offset, right) = (offset.precise(), ctx.bodies.data(leader).up(ctx.config).right().precise());
    ctx.bodies.turned(leader, if flipped { offset - right * (2.0 * offset.dot(right)) } else { offset })
}

fn place(ctx: &StepContext, attachment: &Attachment) -> DVec2 {
    let limit = DVec2::splat(LIMIT.into());
    (ctx.bodies.data(attachment.leader).position.precise() + arm(ctx, attachment)).max(-limit).min(limit)
}

/// Notes what a leader's sensors cross while its centre takes a path.
pub(super) fn note_followers(ctx: &mut StepContext, leader: Slot, waypoints: &[DVec2]) {
    for next in ctx.bodies.links.followers(leader) {
        let attachment = ctx.bodies.links.attachments[next];
        if ctx.bodies.data(attachment.follower).is_sensor() {
            let arm = arm(ctx, &attachment);
            let path: Waypoints = waypoints.iter().map(|&point| point + arm).collect();
            ctx.sensors.note_crossings(ctx.config, ctx.bodies, attachment.follower, &path);
        }
    }
}

/// Puts a leader's sensors in their places. `waypoints` is its path, or empty if it has crossed nothing.
#[cold]
pub(crate) fn bring_sensors(ctx: &mut StepContext, leader: Slot, waypoints: &[DVec2]) {
    if waypoints.len() > 1 {
        note_followers(ctx, leader, waypoints);
    }
    for next in ctx.bodies.links.followers(leader) {
        let attachment @ Attachment { follower, .. } = ctx.bodies.links.attachments[next];
        let position = place(ctx, &attachment).rounded();
        if ctx.bodies.data(follower).is_sensor() && ctx.bodies.data(follower).position != position {
            ctx.bodies.driven.set_position(follower.index(), position);
        }
    }
}

/// Sweeps the sensors at these places in the table from where they are to where they belong.
pub(crate) fn sweep_sensors(ctx: &mut StepContext, places: core::ops::Range<usize>) {
    for next in places {
        let attachment @ Attachment { follower, .. } = ctx.bodies.links.attachments[next];
        let (data, to) = (ctx.bodies.data(follower), place(ctx, &attachment).rounded());
        if data.is_sensor() && data.position != to {
            let path = [data.position.precise(), to.precise()];
            ctx.sensors.note_crossings(ctx.config, ctx.bodies, follower, &path);
            ctx.bodies.driven.set_position(follower.index(), to);
        }
    }
}

/// Takes each hanging character after what it hangs from. Lists those that something holds back.
pub(crate) fn carry_hangers(ctx: &mut StepContext, scraped_off: &mut Vec<Slot>) {
    for next in 0..ctx.bodies.links.attachments.len() {
        let attachment @ Attachment { leader, follower, .. } = ctx.bodies.links.attachments[next];
        let (data, goal) = (ctx.bodies.data(follower), place(ctx, &attachment));
        let (grip, slop) = (GRIP * ctx.config.pixel, ctx.config.slop(&data.bounds()));
        // A box that hangs on a turning wall cannot keep its exact place, and may be this far from it.
        let play =
            if ctx.bodies.data(leader).angular_velocity() == 0.0 { 0.0 } else { data.half.length().into() };
        let holds = data.is_sensor()
            || data.position == goal.rounded()
            || sweep_body(ctx, follower, Partitions::SOLID, Slot::NONE, |solver| {
                solver.slide(goal - solver.at);
                (goal - solver.at).length() <= max(grip, 2.0 * slop) + play
            });
        if !holds {
            scraped_off.push(follower);
        }
    }
}
