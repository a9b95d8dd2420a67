//! Bullets: continuous collision for bodies that look along their whole path for other dynamic bodies.
//!
//! A body that a bullet knocks to a high speed, or flies behind, is followed with it. Otherwise a wall
//! could stop that body later in the step, and the bullet would fly on through it.

use arrayvec::ArrayVec;

use super::bounce::collide;
use super::time_of_impact::time_of_impact;
use crate::body::{Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{QueryFilter, should_collide};
use crate::context::StepContext;
use crate::dynamics::integrate::MAX_SUBSTEPS;
use crate::dynamics::pairs::SweptBounds;
use crate::dynamics::progress::Progress;
use crate::geometry::DVec2;
use crate::geometry::sweep::{heads_into, sweep};
use crate::geometry::tolerance::{CONTACT_MARGIN, ROUNDING, SAME_MOMENT};
use crate::sleep;
use crate::util::{max, min};

/// The other bodies, as their swept bounds show them.
#[derive(Clone, Copy)]
struct Traffic<Fast> {
    fast: Fast,
    /// The farthest that any of the rest goes.
    usual_travel: f64,
}

/// A bullet and what it has set flying.
#[derive(Default)]
struct Shot {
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
pub(crate) fn advance(
    ctx: &mut StepContext,
    swept_bounds: &[SweptBounds],
    progress: &mut Progress,
    dt: f64,
) -> bool {
    let traffic = Traffic {
        fast: swept_bounds.iter().flat_map(|swept| swept.fast.iter().copied()),
        usual_travel: swept_bounds.iter().fold(0.0, |most, swept| max(most, f64::from(swept.usual_travel))),
    };
    let mut moved = false;
    if traffic.fast.clone().next().is_some() {
        for &bullet in swept_bounds.iter().flat_map(|swept| &swept.bullets) {
            moved |= shoot(ctx, bullet, &traffic, progress, dt);
        }
    }
    moved
}

fn shoot(
    ctx: &mut StepContext,
    bullet: u32,
    traffic: &Traffic<impl Iterator<Item = u32> + Clone>,
    progress: &mut Progress,
    dt: f64,
) -> bool {
    let mut shot = Shot::default();
    shot.followed.push(bullet);
    let mut now = 0.0;
    for turn in 0..MAX_SUBSTEPS {
        follow_those_in_front(ctx, &mut shot, &progress.elapsed, dt);
        let ahead = |&body: &u32| look_ahead(ctx, body, &shot, traffic, &progress.elapsed, dt);
        let Some(meeting) = shot.followed.iter().filter_map(ahead).reduce(earlier) else {
            return turn > 0;
        };
        now = meeting.time;
        if !follow_to(ctx, meeting, &mut shot, progress, dt) {
            break;
        }
    }
    // Unwatched, they could pass through each other, so the rest of their time is dropped.
    for body in shot.followed {
        progress.advance_to(ctx, body, now);
        ctx.bodies.dynamic.move_proxy(body);
        progress.elapsed[body as usize] = dt as f32;
    }
    true
}

/// Adds the bodies that a followed one would run into if they stopped, as far as there is room.
fn follow_those_in_front(ctx: &StepContext, shot: &mut Shot, elapsed: &[f32], dt: f64) {
    let mut next = 0;
    while let Some(&body) = shot.followed.get(next) {
        next += 1;
        if is_slow(ctx, body, shot, dt) {
            continue;
        }
        let (data, shape) = (&ctx.bodies.dynamic[body], ctx.bodies.dynamic.shape(body));
        let travel = data.expected_travel(dt - f64::from(elapsed[body as usize]), ctx.config);
        let (filter, slop) = (
            QueryFilter::met_by(Slot::dynamic(body), data, Partitions::DYNAMIC),
            ctx.config.slop(&shape.bounds()),
        );
        let mut nearest: Option<Meeting> = None;
        ctx.view().query(&Query::sweep(&shape.bounds(), travel), &filter, |part, _| {
            let leads = part.data.velocity.precise().dot(travel) * dt > ctx.config.pixel * travel.length();
            if leads && let Some(hit) = sweep(&shape, travel, &part.shape, slop) {
                let meeting = Meeting { time: hit.fraction, body, other: Some(part.slot.index() as u32) };
                nearest = Some(nearest.map_or(meeting, |nearest| earlier(nearest, meeting)));
            }
        });
        let leader = nearest.and_then(|meeting| meeting.other).filter(|other| !shot.followed.contains(other));
        if let Some(leader) = leader.filter(|_| !shot.followed.is_full()) {
            shot.followed.push(leader);
        }
    }
}

/// Returns false if the shot has no room to keep track of the outcome.
fn follow_to(
    ctx: &mut StepContext,
    Meeting { time, body, other }: Meeting,
    shot: &mut Shot,
    progress: &mut Progress,
    dt: f64,
) -> bool {
    let Some(other) = other else {
        progress.advance_to(ctx, body, min(time + ROUNDING * dt, dt));
        ctx.bodies.dynamic.move_proxy(body);
        shot.grazing.clear();
        return true;
    };
    sleep::wake(ctx.config, ctx.bodies, other as usize);
    let now = max(progress.elapsed[body as usize], progress.elapsed[other as usize]);
    let struck = collide(ctx, in_order(body, other), time, true, progress, dt);
    ctx.bodies.dynamic.move_proxy(body);
    ctx.bodies.dynamic.move_proxy(other);
    if !struck {
        // If they had some way to go, drag or friction has only delayed them.
        return time > f64::from(now) + SAME_MOMENT * dt
            || shot.grazing.try_push(in_order(body, other)).is_ok();
    }
    shot.grazing.clear();
    let is_followed = shot.followed.contains(&other);
    is_followed || is_slow(ctx, other, shot, dt) || shot.followed.try_push(other).is_ok()
}

/// Whether a body can be left to the pair search. Before a fast bullet, it must be nearly still:
/// the pair search does not cover the bullet's path, and would not know if it stopped there.
fn is_slow(ctx: &StepContext, body: u32, shot: &Shot, dt: f64) -> bool {
    let travel = |body: u32| ctx.bodies.dynamic[body].expected_travel(dt, ctx.config).max_norm();
    let is_fast = |body: u32| travel(body) > f64::from(ctx.bodies.dynamic[body].usual_reach(ctx.config));
    if is_fast(shot.followed[0]) { travel(body) <= ctx.config.pixel } else { !is_fast(body) }
}

fn look_ahead(
    ctx: &StepContext,
    body: u32,
    shot: &Shot,
    traffic: &Traffic<impl Iterator<Item = u32> + Clone>,
    elapsed: &[f32],
    dt: f64,
) -> Option<Meeting> {
    let (data, now) = (&ctx.bodies.dynamic[body], f64::from(elapsed[body as usize]));
    let meeting = |other: u32| {
        let may_meet =
            should_collide((Slot::dynamic(body), data), (Slot::dynamic(other), &ctx.bodies.dynamic[other]));
        // Bodies that go on together would otherwise trade ever smaller blows without end.
        let closing = (data.velocity - ctx.bodies.dynamic[other].velocity).precise().max_norm() * dt;
        let may_meet = may_meet && closing > CONTACT_MARGIN * ctx.config.pixel;
        (may_meet && !shot.grazing.contains(&in_order(body, other))).then_some(())?;
        Some(Meeting {
            time: time_of_impact(ctx.config, &ctx.bodies.dynamic, [body, other], elapsed, dt)?,
            body,
            other: Some(other),
        })
    };
    let mut first = traffic.fast.clone().filter_map(meeting).reduce(earlier);
    // Among slow bodies, a slow one is found by the pair search like any other.
    if now as f32 >= dt as f32 || (first.is_none() && is_slow(ctx, body, shot, dt)) {
        return None;
    }
    let mut consider = |meeting: Option<Meeting>| first = first.into_iter().chain(meeting).reduce(earlier);
    shot.followed.iter().for_each(|&other| consider(meeting(other)));
    let travel = data.expected_travel(dt - now, ctx.config);
    let query = Query::sweep(&data.bounds().expanded(traffic.usual_travel), travel);
    let filter = QueryFilter::met_by(Slot::dynamic(body), data, Partitions::DYNAMIC);
    ctx.view().query_bodies(&query, &filter, |other, _, _| consider(meeting(other.index() as u32)));
    let time = share_before_wall(ctx, body, travel).map(|share| now + (dt - now) * share);
    consider(time.map(|time| Meeting { time, body, other: None }));
    first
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
