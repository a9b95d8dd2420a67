//! Crushing: a body that is squeezed, with no way out.

use alloc::vec::Vec;

use crate::body::{BodySet, Flags, Partitions, Slot};
use crate::collision::PartRef;
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::sweep::penetrates;
use crate::movement::{Push, Pushes, sweep_body};
use crate::util::{clone_reusing_memory, sort};
use crate::{BodyId, BodyKind, Event};

#[derive(Default)]
pub(crate) struct Crushes {
    /// The bodies that the last step left crushed, in order.
    pub bodies: Vec<BodyId>,
    /// Each body found crushed in this step, and its mover.
    found: Vec<(Slot, Slot)>,
    pushes: Pushes,
}

clone_reusing_memory!(Crushes { bodies } except { found, pushes });

impl Crushes {
    /// Makes up what a slide has lost of a push. If it cannot, the body is crushed, even though a
    /// fast mover may have passed right through it.
    pub fn finish_push(&mut self, ctx: &mut StepContext, push: &Push, mover_delta: DVec2) {
        let moved = ctx.bodies.data(push.slot).position.precise() - push.start.precise();
        if squeeze(ctx, push.slot, push.normal, (push.delta - moved).dot(push.normal), push.by)
            || ctx.bodies.data(push.by).flags.contains(Flags::ONE_WAY)
        {
            return;
        }
        let shape = ctx.bodies.shape_of(push.slot, ctx.bodies.data(push.slot).position.precise());
        let slop = ctx.config.slop(&shape.bounds());
        let mut parts = ctx.bodies.driven.store.parts(push.by.index());
        if parts.any(|part| penetrates(&shape, mover_delta, &part, slop)) {
            self.found.push((push.slot, push.by));
        }
    }

    /// Slides a body out of the movers. If it cannot get out, it is crushed.
    pub fn free_or_crush(&mut self, ctx: &mut StepContext, slot: Slot) {
        const TRIES: usize = 4;
        let is_mover = |part: &PartRef| !part.is_one_way() && part.data.kind == BodyKind::Mover;
        let mut stuck = false;
        for attempt in 0.. {
            let caster = ctx.caster(slot, Partitions::MOVERS);
            let at = ctx.bodies.data(slot).position.precise();
            let Some((mover, apart)) = caster.deepest(at, caster.slop, &is_mover) else { return };
            if stuck || attempt == TRIES {
                return self.found.push((slot, mover.slot));
            }
            drop(caster);
            stuck = !squeeze(ctx, slot, apart.normal, -apart.distance, Slot::NONE)
                && !self.make_way(ctx, slot, apart.normal, at.dot(apart.normal) - apart.distance);
        }
    }

    /// Moves a body as far as `goal` along `normal`, with whatever loose bodies block it. Returns whether it
    /// got there.
    #[cold]
    fn make_way(&mut self, ctx: &mut StepContext, slot: Slot, normal: DVec2, goal: f64) -> bool {
        let left = |ctx: &StepContext| goal - ctx.bodies.data(slot).position.precise().dot(normal);
        self.pushes.add(Push { normal, ..Push::new(ctx, slot, normal * left(ctx)) });
        self.pushes.complete(ctx, Partitions::MOVABLE, Slot::NONE);
        if self.pushes.list.len() > 1 {
            self.pushes.move_listed(ctx, normal, Slot::NONE);
        }
        self.pushes.clear();
        left(ctx) <= ctx.config.slop(&ctx.bodies.data(slot).bounds())
    }

    /// Looks again at the bodies that were crushed before.
    pub fn update(&mut self, ctx: &mut StepContext) {
        // A teleport ends a crush, so that a respawn is not crushed as well.
        self.bodies
            .retain(|&body| ctx.bodies.find(body).is_ok_and(|data| data.flags.contains(Flags::CRUSHED)));
        for next in 0..self.bodies.len() {
            self.free_or_crush(ctx, self.bodies[next].slot);
        }
    }

    /// Marks those that were found crushed, and those that are `jammed` among dynamic bodies. Reports the new.
    pub fn report(&mut self, ctx: &mut StepContext, jammed: &[(Slot, Slot)]) {
        self.bodies.iter().for_each(|body| ctx.bodies.data_mut(body.slot).flags.remove(Flags::CRUSHED));
        self.found.extend(jammed);
        sort::ascending(&mut self.found);
        self.found.dedup_by_key(|(slot, _)| *slot);
        for &(slot, by) in &self.found {
            ctx.bodies.data_mut(slot).flags.insert(Flags::CRUSHED);
            let (body, body_tag, by_tag) =
                (ctx.bodies.id(slot), ctx.bodies.data(slot).tag, ctx.bodies.data(by).tag);
            if self.bodies.binary_search(&body).is_err() {
                ctx.events.push(Event::Crushed { body, by: ctx.bodies.id(by), body_tag, by_tag });
            }
        }
        self.bodies.clear();
        self.bodies.extend(self.found.drain(..).map(|(slot, _)| ctx.bodies.id(slot)));
    }
}

/// What stops a body that is being squeezed. Dynamic bodies give way to each other later, unless it is
/// known that they cannot.
fn squeeze(ctx: &mut StepContext, slot: Slot, normal: DVec2, distance: f64, ignored: Slot) -> bool {
    let yields = slot.set() == BodySet::Dynamic && !ctx.bodies.data(slot).flags.contains(Flags::CRUSHED);
    let partitions = if yields { Partitions::IMMOVABLE } else { Partitions::SOLID };
    sweep_body(ctx, slot, partitions, ignored, |solver| {
        distance <= solver.caster.slop || solver.squeeze(normal, distance) <= solver.caster.slop
    })
}
