//! How one body moves another: by holding it up, by being climbed, or by running into it.

use crate::Vec2;
use crate::body::{BodySet, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{FirstHit, Slopes, feel, query_body};
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::tolerance::{CONTACT_SLOPS, LEAST_CARRYING, SAME_FACE};
use crate::util::{max, min, ulp};

/// A body that is to be carried or pushed.
#[derive(Clone, Copy)]
pub(crate) struct Push {
    pub slot: Slot,
    pub start: Vec2,
    pub delta: DVec2,
    /// The normal of the surface that moves it, if one does.
    pub normal: DVec2,
    pub carried: bool,
    /// The body whose surface that is.
    pub by: Slot,
    /// Where that body is expected to end, if it carries this one.
    pub lead: DVec2,
    /// How many bodies lie between it and the first cause.
    pub depth: u32,
}

impl Push {
    /// A move from where the body is, which no surface causes.
    pub fn new(ctx: &StepContext, slot: Slot, delta: DVec2) -> Self {
        let (start, zero) = (ctx.bodies.data(slot).position, DVec2::ZERO);
        Self { slot, start, delta, normal: zero, carried: false, by: Slot::NONE, lead: zero, depth: 0 }
    }

    /// Whether a body at `at` has made it, but for rounding. One that is pushed need only be out of the way.
    pub fn is_done(&self, at: DVec2) -> bool {
        let rest = self.start.precise() + self.delta - at;
        let short =
            if self.carried || self.normal == DVec2::ZERO { rest.max_norm() } else { rest.dot(self.normal) };
        short <= ulp(at.max_norm())
    }
}

/// A body's seat on `source`, with the move that closes its gap so that rounding never parts the two.
///
/// Only the one surface that supports a body carries it, so two lifts never move it twice.
pub(crate) fn as_rider(ctx: &StepContext, slot: Slot, source: Slot) -> Option<Push> {
    let (data, is_dynamic) = (ctx.bodies.data(slot), slot.set() == BodySet::Dynamic);
    let rested = is_dynamic && data.support != [0; 2];
    if !data.has_weight(ctx.config) || (is_dynamic && !rested && data.velocity != Vec2::ZERO) {
        return None;
    }
    let at = data.position.precise();
    let mut caster = ctx.caster(slot, Partitions::SOLID);
    caster.fetch(at, DVec2::ZERO, DVec2::ZERO);
    let slopes = Slopes { up: data.upward(ctx.config), least_floor: LEAST_CARRYING };
    let margin = || ctx.config.contact_margin(&data.bounds());
    let mut touching = crate::Touching::default();
    feel(&caster, at, slopes, &mut touching);
    let (floor, normal) = match touching.floor {
        Some(floor) => (floor.body.slot, floor.normal.precise()),
        // In a heap, bodies rest on each other across small gaps.
        None if rested => caster.cast(at, slopes.up * -margin()).map(|it| (it.part.slot, it.hit.normal))?,
        None => return None,
    };
    if floor != source || normal.dot(slopes.up) < LEAST_CARRYING {
        return None;
    }
    let mut gap = caster.slop;
    caster.near(at, caster.slop, &mut |part, apart| {
        if part.slot == source && apart.normal.dot(normal) > SAME_FACE {
            gap = min(gap, apart.distance);
        }
    });
    // A shot on its way out of an actor is not its floor.
    if !is_dynamic && source.set() == BodySet::Dynamic && gap < -CONTACT_SLOPS * caster.slop {
        return None;
    }
    let closing = if gap.abs() < caster.slop { normal * -gap } else { DVec2::ZERO };
    Some(Push { normal, carried: true, by: source, ..Push::new(ctx, slot, closing) })
}

/// A climber's hold on the ladder `source`, unless it is more on a fixed one.
pub(super) fn as_climber(ctx: &StepContext, slot: Slot, source: Slot) -> Option<Push> {
    let data = ctx.bodies.data(slot);
    let caster = ctx.caster(slot, Partitions::LADDERS);
    let (ladder, _) = caster.deepest(data.position.precise(), caster.slop, &|part| {
        part.slot == source || part.slot.set() == BodySet::Fixed
    })?;
    (ladder.slot == source).then(|| Push { carried: true, by: source, ..Push::new(ctx, slot, DVec2::ZERO) })
}

/// How `source` pushes a body by moving by `delta`, of which it has already made `done`.
pub(crate) fn as_obstacle(
    ctx: &StepContext,
    slot: Slot,
    source: Slot,
    delta: DVec2,
    done: DVec2,
) -> Option<Push> {
    let caster = ctx.caster(slot, Partitions::SOLID);
    let shape = caster.shape_at(ctx.bodies.data(slot).position.precise() + done);
    let mut first = FirstHit::NONE;
    let query = Query::Region(shape.bounds().expanded(caster.slop).swept(-delta));
    query_body(ctx.bodies.store(source.set()), source, &query, true, &mut 1.0, &mut |part, _| {
        caster.cast_at(&shape, -delta, part, &mut first);
    });
    let hit = first.found?.hit;
    let distance = max(delta.dot(hit.normal) * (1.0 - hit.fraction) + hit.depth, 0.0);
    Some(Push { normal: hit.normal, by: source, ..Push::new(ctx, slot, hit.normal * distance) })
}

/// Whether a body has anything but `other` under it. A push over a crest may have left it `clear` of that.
pub(crate) fn rests_apart_from(ctx: &StepContext, slot: Slot, other: Slot, clear: f64) -> bool {
    let (up, mut caster) = (ctx.bodies.data(slot).upward(ctx.config), ctx.caster(slot, Partitions::SOLID));
    caster.filter.except[1] = other;
    let reach = clear + ctx.config.contact_margin(&ctx.bodies.data(slot).bounds());
    let below = caster.cast(ctx.bodies.data(slot).position.precise(), up * -reach);
    below.is_some_and(|below| below.hit.normal.dot(up) >= LEAST_CARRYING)
}
