//! Moving a body together with all that it carries and pushes.
//!
//! The bodies that are affected are listed first, each with how far it must go. They then move
//! front first, by ordinary sweeps, so that none can be forced through a wall.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::carry::as_passenger;
use super::commit::sweep_body;
use super::contact::{Push, as_climber, as_obstacle, as_rider};
use super::slide::MoveSolver;
use crate::body::{BodySet, Flags, Partitions, Slot, Stance};
use crate::broad_phase::Query;
use crate::collision::QueryFilter;
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::tolerance::NEAR_SLOPS;
use crate::util::{BitSet, min, sort};

/// A heap that has not got where it is going after this many tries is jammed.
const MOST_TRIES: usize = 8;

/// A body in motion, which may move others.
#[derive(Clone, Copy)]
struct Source {
    slot: Slot,
    delta: DVec2,
    /// How many bodies pass the motion on, from the first cause to those that this one moves.
    depth: u32,
}

#[derive(Default)]
pub(crate) struct Pushes {
    pub list: Vec<Push>,
    /// Bodies far down a chain that the first cause would also run into, were they held back.
    pub overtaken: Vec<Push>,
    /// Those that a ladder has carried, so that a second one does not. Its user clears it.
    pub climbers: Vec<Slot>,
    /// The listed or spared actors, and the listed or spared dynamic bodies.
    listed: [BitSet; 2],
    spared: Vec<Slot>,
    pub(super) candidates: Vec<Slot>,
    /// Bodies near a source that do not ride on it.
    beside: Vec<(Slot, Source)>,
    /// Pushes that count unless their body is listed with a longer one first.
    offers: Vec<Push>,
}

impl Pushes {
    fn listed(&mut self, slot: Slot) -> &mut BitSet {
        &mut self.listed[usize::from(slot.set() == BodySet::Dynamic)]
    }

    fn is_listed(&mut self, slot: Slot) -> bool {
        self.listed(slot).contains(slot.index())
    }

    pub fn clear(&mut self) {
        while let Some(slot) = self.list.pop().map(|push| push.slot).or_else(|| self.spared.pop()) {
            self.listed(slot).remove(slot.index());
        }
        self.overtaken.clear();
    }

    pub fn add(&mut self, push: Push) {
        self.listed(push.slot).insert(push.slot.index());
        self.list.push(push);
    }

    /// Leaves it to [`complete`](Self::complete) to list a push, or to find that the body must go farther.
    pub fn offer(&mut self, push: Push) {
        self.offers.push(push);
    }

    /// Keeps a body off the list.
    pub fn spare(&mut self, slot: Slot) {
        self.listed(slot).insert(slot.index());
        self.spared.push(slot);
    }

    /// Lists all that a mover carries by moving by `delta`, and all in `pushable` that it pushes.
    pub fn list_moved_by(&mut self, ctx: &StepContext, mover: Slot, delta: DVec2, pushable: Partitions) {
        self.find_candidates(ctx, mover, delta);
        self.sort_candidates(ctx, Source { slot: mover, delta, depth: 0 }, pushable);
        self.complete(ctx, pushable, mover);
    }

    /// Adds all that the listed bodies carry in turn, and all in `pushable` that they push. `ignored`
    /// is the first cause, if it must not block them.
    pub fn complete(&mut self, ctx: &StepContext, pushable: Partitions, ignored: Slot) {
        let mut next = 0;
        while next < self.list.len() || !self.beside.is_empty() || !self.offers.is_empty() {
            // Riders come first: one that a neighbour also nudges must still go the whole way.
            while let Some(&push) = self.list.get(next) {
                next += 1;
                self.find_candidates(ctx, push.slot, push.delta);
                if !self.candidates.is_empty() {
                    let (delta, depth) = (possible(ctx, &push, ignored), push.depth + 1);
                    self.sort_candidates(ctx, Source { slot: push.slot, delta, depth }, pushable);
                }
            }
            while let Some((slot, Source { slot: by, delta, depth })) = self.beside.pop() {
                if depth == 0 || !self.is_listed(slot) {
                    self.offers.extend(
                        as_obstacle(ctx, slot, by, delta, DVec2::ZERO).map(|push| Push { depth, ..push }),
                    );
                }
            }
            self.accept_longest(ctx);
        }
    }

    /// Lists the longest push on offer, and those that are too nearly as long for their body to be behind
    /// its body. One that is behind may have to go farther yet, to make room.
    fn accept_longest(&mut self, ctx: &StepContext) {
        sort::by_key(&mut self.offers, |push| (push.delta.length_squared(), Reverse((push.slot, push.by))));
        let mut least = None;
        while let Some(push) =
            self.offers.pop_if(|push| least.is_none_or(|least| push.delta.length() >= least))
        {
            if !self.is_listed(push.slot) {
                let half = ctx.bodies.data(push.slot).half;
                least.get_or_insert(push.delta.length() - f64::from(min(half.x, half.y)));
                self.add(push);
            } else if push.depth == 0 {
                self.overtaken.push(push);
            }
        }
    }

    /// Finds, in order, the bodies near the path of `source` that are not listed.
    pub(super) fn find_candidates(&mut self, ctx: &StepContext, source: Slot, delta: DVec2) {
        self.candidates.clear();
        let data = ctx.bodies.data(source);
        if data.is_sensor() && !data.flags.intersects(Flags::LADDER | Flags::CARRIES) {
            return;
        }
        let reach = data.bounds().expanded(NEAR_SLOPS * ctx.config.slop(&data.bounds()));
        let filter = QueryFilter::met_by(source, data, Partitions::MOVABLE);
        ctx.view().query_bodies(&Query::Region(reach.swept(delta)), &filter, |slot, _, _| {
            if !self.is_listed(slot) {
                self.candidates.push(slot);
            }
        });
        sort::ascending(&mut self.candidates);
    }

    /// Lists the candidates that ride on `source`, and keeps the others for later.
    fn sort_candidates(&mut self, ctx: &StepContext, source: Source, pushable: Partitions) {
        let data = ctx.bodies.data(source.slot);
        for next in 0..self.candidates.len() {
            let slot = self.candidates[next];
            let kind = if slot.set() == BodySet::Dynamic { Partitions::DYNAMIC } else { Partitions::ACTORS };
            let climbs =
                data.flags.contains(Flags::LADDER) && ctx.bodies.data(slot).stance() == Stance::Climbing;
            if climbs && self.climbers.contains(&slot) {
                continue;
            }
            if data.is_raft() {
                if let Some(seat) = as_passenger(ctx, slot, source.slot) {
                    let lead = data.position.precise() + source.delta;
                    self.add(Push { delta: source.delta, lead, depth: source.depth, ..seat });
                }
                continue;
            }
            let hold = if climbs { as_climber(ctx, slot, source.slot) } else { None };
            if let Some(seat) = hold.or_else(|| as_rider(ctx, slot, source.slot)) {
                self.climbers.extend(climbs.then_some(slot));
                let (delta, lead) = (source.delta + seat.delta, data.position.precise() + source.delta);
                self.add(Push { delta, lead, depth: source.depth, ..seat });
            } else if pushable.contains(kind) && !climbs {
                self.beside.push((slot, source));
            }
        }
    }

    /// Moves the listed bodies, and leaves them in order, front first. `direction` is that of the
    /// first cause.
    pub fn move_listed(&mut self, ctx: &mut StepContext, direction: DVec2, ignored: Slot) {
        let front_first = |list: &mut [Push], way: DVec2| {
            sort::by_key(list, |push| (-push.start.precise().dot(way), push.slot));
        };
        let upright = DVec2 { x: 0.0, ..direction };
        let mut tries = 0;
        // One that was blocked by one that had yet to move tries again. A stack may lean either way,
        // so every other try goes by height.
        while tries < MOST_TRIES {
            front_first(&mut self.list, if tries % 2 == 0 { direction } else { upright });
            let (mut short, mut gained) = (false, false);
            for push in &self.list {
                let before = ctx.bodies.data(push.slot).position;
                if (tries == 0 || !push.is_done(before.precise())) && !go(ctx, push, ignored) {
                    short = true;
                }
                gained |= ctx.bodies.data(push.slot).position != before;
            }
            tries += 1;
            if !short || !gained || self.list.len() == 1 {
                break;
            }
        }
        if self.keep_seats(ctx, ignored) || tries % 2 == 0 {
            front_first(&mut self.list, direction);
        }
    }

    /// Takes each rider back to its carrier, if that was held up. Returns whether any was.
    fn keep_seats(&mut self, ctx: &mut StepContext, ignored: Slot) -> bool {
        let lag = |ctx: &StepContext, push: &Push| {
            let carrier = (push.carried && push.depth > 0).then(|| ctx.bodies.data(push.by))?;
            let lag = carrier.position.precise() - push.lead;
            (lag.max_norm() > ctx.config.slop(&carrier.bounds())).then_some(lag)
        };
        if self.list.iter().all(|push| lag(ctx, push).is_none()) {
            return false;
        }
        sort::by_key(&mut self.list, |push| (push.depth, push.slot));
        for push in &mut self.list {
            if let Some(lag) = lag(ctx, push) {
                push.delta += lag;
                go(ctx, push, ignored);
            }
        }
        true
    }
}

/// Moves a body toward the end of its push. Returns whether it got there.
fn go(ctx: &mut StepContext, push: &Push, ignored: Slot) -> bool {
    sweep_body(ctx, push.slot, Partitions::SOLID, ignored, |solver| {
        follow(solver, push);
        let arrived = push.is_done(solver.at);
        // Down a long chain, what rounding takes from each body would add up.
        if arrived && push.carried && solver.last_normal.is_some() {
            solver.advance_to(push.start.precise() + push.delta);
        }
        arrived
    })
}

#[inline]
fn follow(solver: &mut MoveSolver, push: &Push) {
    let end = push.start.precise() + push.delta;
    solver.slide(end - solver.at);
    // A slide up a slope falls short, and would hold up whoever is being pushed behind.
    let short = (end - solver.at).dot(push.normal);
    if !push.carried && short > solver.caster.slop {
        solver.squeeze(push.normal, short);
    }
}

/// How far the walls let a push go, which is as far as it moves others.
fn possible(ctx: &StepContext, push: &Push, ignored: Slot) -> DVec2 {
    let start = ctx.bodies.data(push.slot).position;
    let mut caster = ctx.caster(push.slot, Partitions::UNYIELDING);
    caster.filter.except[1] = ignored;
    let mut solver = MoveSolver::new(&caster, start);
    follow(&mut solver, push);
    solver.at - start.precise()
}
