//! Bullets: continuous collision for bodies that look along their whole path for other dynamic bodies.
//!
//! A body that a bullet knocks to a high speed, or flies behind, is followed with it. Otherwise a wall
//! could stop that body later in the step, and the bullet would fly on through it.

use arrayvec::ArrayVec;

use super::bounce::collide;
use super::time_of_impact::time_of_impact;
use crate::body::{Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{PartRef, QueryFilter, should_collide};
use crate::context::StepContext;
use crate::dynamics::integrate::MAX_SUBSTEPS;
use crate::dynamics::pairs::SweptBounds;
use crate::dynamics::progress::Progress;
use crate::geometry::DVec2;
use crate::geometry::sweep::{heads_into, sweep};
use crate::geometry::tolerance::{CONTACT_MARGIN, ROUNDING, SAME_MOMENT};
use crate::sleep;
use crate::util::{max, min};

/// A bullet and what it has set flying.
struct Shot<'s, 'w> {
    ctx: &'s mut StepContext<'w>,
    progress: &'s mut Progress,
    /// The other bodies, as their swept bounds show them.
    traffic: &'s [SweptBounds],
    /// The farthest that any of those goes, but for the fast ones.
    usual_travel: f64,
    followed: ArrayVec<u32, 16>,
    /// Pairs that touch without closing, since the last change of any velocity.
    grazing: ArrayVec<[u32; 2], 16>,
}

/// When a followed body next meets something: another body or, if `None`, a wall.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Meeting {
    time: f64,
    body: u32,
    other: Option<u32>,
}

fn in_order(a: u32, b: u32) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

fn earlier(a: Meeting, b: Meeting) -> Meeting {
    if b < a { b } else { a }
}

/// Follows each bullet from impact to impact. Returns whether any body may have been moved.
pub(crate) fn advance(ctx: &mut StepContext, traffic: &[SweptBounds], progress: &mut Progress) -> bool {
    let usual_travel = traffic.iter().fold(0.0, |most, swept| max(most, f64::from(swept.usual_travel)));
    let mut moved = false;
    if traffic.iter().any(|swept| !swept.fast.is_empty()) {
        for &bullet in traffic.iter().flat_map(|swept| &swept.bullets) {
            let (followed, grazing) = (ArrayVec::from_iter([bullet]), ArrayVec::new());
            moved |= Shot { ctx, progress, traffic, usual_travel, followed, grazing }.follow();
        }
    }
    moved
}

impl Shot<'_, '_> {
    fn follow(&mut self) -> bool {
        let mut now = 0.0;
        for turn in 0..MAX_SUBSTEPS {
            self.add_those_in_front();
            let meetings = self.followed.iter().filter_map(|&body| self.look_ahead(body));
            let Some(meeting) = meetings.reduce(earlier) else { return turn > 0 };
            now = meeting.time;
            if !self.follow_to(meeting) {
                break;
            }
        }
        // Unwatched, they could pass through each other, so the rest of their time is dropped.
        for &body in &self.followed {
            self.progress.advance_to(self.ctx, body, now);
            self.ctx.bodies.dynamic.move_proxy(body);
            self.progress.elapsed[body as usize] = self.ctx.dt as f32;
        }
        true
    }

    /// Adds the bodies that a followed one would run into if they stopped, as far as there is room.
    fn add_those_in_front(&mut self) {
        let mut next = 0;
        while let Some(&body) = self.followed.get(next).filter(|_| !self.followed.is_full()) {
            next += 1;
            self.followed.extend(self.leader_of(body).filter(|leader| !self.followed.contains(leader)));
        }
    }

    fn leader_of(&self, body: u32) -> Option<u32> {
        if self.is_slow(body) {
            return None;
        }
        let StepContext { config, dt, .. } = *self.ctx;
        let PartRef { slot, data, shape, .. } = PartRef::current(self.ctx.bodies, Slot::dynamic(body));
        let travel = data.expected_travel(dt - f64::from(self.progress.elapsed[body as usize]), config);
        let (filter, slop) =
            (QueryFilter::met_by(slot, data, Partitions::DYNAMIC), config.slop(&shape.bounds()));
        let mut nearest: Option<Meeting> = None;
        self.ctx.view().query(&Query::sweep(&shape.bounds(), travel), &filter, |part, _| {
            let leads = part.data.velocity.precise().dot(travel) * dt > config.pixel * travel.length();
            if leads && let Some(hit) = sweep(&shape, travel, &part.shape, slop) {
                let meeting = Meeting { time: hit.fraction, body, other: Some(part.slot.index() as u32) };
                nearest = Some(nearest.map_or(meeting, |nearest| earlier(nearest, meeting)));
            }
        });
        nearest?.other
    }

    /// Returns false if there is no room to keep track of the outcome.
    fn follow_to(&mut self, Meeting { time, body, other }: Meeting) -> bool {
        let Self { ctx, progress, grazing, .. } = self;
        let Some(other) = other else {
            progress.advance_to(ctx, body, min(time + ROUNDING * ctx.dt, ctx.dt));
            ctx.bodies.dynamic.move_proxy(body);
            grazing.clear();
            return true;
        };
        sleep::wake(ctx.config, ctx.bodies, Slot::dynamic(other));
        let now = max(progress.elapsed[body as usize], progress.elapsed[other as usize]);
        let pair = in_order(body, other);
        let struck = collide(ctx, pair, time, true, progress);
        ctx.bodies.dynamic.move_proxy(body);
        ctx.bodies.dynamic.move_proxy(other);
        if !struck {
            // If they had some way to go, drag or friction has only delayed them.
            return time > f64::from(now) + SAME_MOMENT * ctx.dt || grazing.try_push(pair).is_ok();
        }
        grazing.clear();
        self.followed.contains(&other) || self.is_slow(other) || self.followed.try_push(other).is_ok()
    }

    /// Whether a body can be left to the pair search. Before a fast bullet, it must be nearly still:
    /// the pair search does not cover the bullet's path, and would not know if it stopped there.
    fn is_slow(&self, body: u32) -> bool {
        let StepContext { config, ref bodies, dt, .. } = *self.ctx;
        let travel = |body: u32| bodies.dynamic[body].expected_travel(dt, config).max_norm();
        let is_fast = |body: u32| travel(body) > f64::from(bodies.dynamic[body].usual_reach(config));
        if is_fast(self.followed[0]) { travel(body) <= config.pixel } else { !is_fast(body) }
    }

    fn look_ahead(&self, body: u32) -> Option<Meeting> {
        let (ctx, dt, elapsed) = (&*self.ctx, self.ctx.dt, &self.progress.elapsed[..]);
        let (data, now) = (&ctx.bodies.dynamic[body], f64::from(elapsed[body as usize]));
        let meeting = move |other: u32| {
            let other_data = &ctx.bodies.dynamic[other];
            // Bodies that go on together would otherwise trade ever smaller blows without end.
            let closing = (data.velocity - other_data.velocity).precise().max_norm() * dt;
            let may_meet = should_collide((Slot::dynamic(body), data), (Slot::dynamic(other), other_data))
                && closing > CONTACT_MARGIN * ctx.config.pixel
                && !self.grazing.contains(&in_order(body, other));
            let time = if may_meet { time_of_impact(ctx, [body, other], elapsed) } else { None };
            time.map(|time| Meeting { time, body, other: Some(other) })
        };
        let fast = self.traffic.iter().flat_map(|swept| swept.fast.iter().copied());
        let mut first = fast.filter_map(meeting).reduce(earlier);
        // Among slow bodies, a slow one is found by the pair search like any other.
        if now as f32 >= dt as f32 || (first.is_none() && self.is_slow(body)) {
            return None;
        }
        let mut consider =
            |meeting: Option<Meeting>| first = first.into_iter().chain(meeting).reduce(earlier);
        self.followed.iter().for_each(|&other| consider(meeting(other)));
        let travel = data.expected_travel(dt - now, ctx.config);
        let query = Query::sweep(&data.bounds().expanded(self.usual_travel), travel);
        let filter = QueryFilter::met_by(Slot::dynamic(body), data, Partitions::DYNAMIC);
        ctx.view().query_bodies(&query, &filter, |other, _, _| consider(meeting(other.index() as u32)));
        let time = share_before_wall(ctx, body, travel).map(|share| now + (dt - now) * share);
        consider(time.map(|time| Meeting { time, body, other: None }));
        first
    }
}

fn share_before_wall(ctx: &StepContext, body: u32, travel: DVec2) -> Option<f64> {
    let (data, caster) = (&ctx.bodies.dynamic[body], ctx.caster(Slot::dynamic(body), Partitions::IMMOVABLE));
    let wall = caster.cast(data.position.precise(), travel)?.hit;
    // The floor that it slides on does not end its path.
    let slides =
        wall.fraction * travel.max_norm() <= caster.slop && !heads_into(data.velocity.precise(), wall.normal);
    if !slides {
        return Some(wall.fraction);
    }
    Some(caster.cast(data.position.precise(), travel.along_surface(wall.normal))?.hit.fraction)
}
