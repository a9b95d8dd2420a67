//! Bullets, which look along their whole path for other dynamic bodies.
//!
//! A body that a bullet knocks to a high speed, or flies behind, is followed with it. Otherwise a wall
//! could stop that body later in the step, and the bullet would fly on through it.

use arrayvec::ArrayVec;

use super::time_of_impact::slot;
use crate::World;
use crate::body::Partitions;
use crate::broad_phase::Query;
use crate::collision::QueryFilter;
use crate::dynamics::Scratch;
use crate::dynamics::integrate::{IMMOVABLE, MAX_SUBSTEPS};
use crate::geometry::DVec2;
use crate::geometry::sweep::{heads_into, sweep};
use crate::geometry::tolerance::CONTACT_MARGIN;
use crate::util::{max, min};

/// The other bodies, as the survey found them.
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

impl World {
    /// Returns whether any body may have been moved.
    pub(crate) fn shoot_bullets(&mut self, scratch: &mut Scratch, dt: f64) -> bool {
        let swept_bounds = core::mem::take(&mut scratch.neighbours.swept_bounds);
        let traffic = Traffic {
            fast: swept_bounds.iter().flat_map(|survey| survey.fast.iter().copied()),
            usual_travel: swept_bounds
                .iter()
                .fold(0.0, |most, survey| max(most, f64::from(survey.usual_travel))),
        };
        let mut moved = false;
        if traffic.fast.clone().next().is_some() {
            for &bullet in swept_bounds.iter().flat_map(|survey| &survey.bullets) {
                moved |= self.shoot(bullet, &traffic, scratch, dt);
            }
        }
        scratch.neighbours.swept_bounds = swept_bounds;
        moved
    }

    fn shoot(
        &mut self,
        bullet: u32,
        traffic: &Traffic<impl Iterator<Item = u32> + Clone>,
        scratch: &mut Scratch,
        dt: f64,
    ) -> bool {
        let mut shot = Shot::default();
        shot.followed.push(bullet);
        let mut now = 0.0;
        for turn in 0..MAX_SUBSTEPS {
            self.follow_those_in_front(&mut shot, &scratch.elapsed, dt);
            let ahead = |&body: &u32| self.look_ahead(body, &shot, traffic, &scratch.elapsed, dt);
            let Some(meeting) = shot.followed.iter().filter_map(ahead).reduce(earlier) else {
                return turn > 0;
            };
            now = meeting.time;
            if !self.follow_to(meeting, &mut shot, scratch, dt) {
                break;
            }
        }
        // Unwatched, they could pass through each other, so the rest of their time is dropped.
        for body in shot.followed {
            self.advance_to(body as usize, now, scratch);
            self.move_proxy(body);
            scratch.elapsed[body as usize] = dt as f32;
        }
        true
    }

    /// Adds the bodies that a followed one would run into if they stopped, as far as there is room.
    fn follow_those_in_front(&self, shot: &mut Shot, elapsed: &[f32], dt: f64) {
        let mut next = 0;
        while let Some(&body) = shot.followed.get(next) {
            next += 1;
            if self.is_slow(body, shot, dt) {
                continue;
            }
            let (data, shape) = (self.data(slot(body)), self.shape_now(body));
            let travel = data.expected_travel(dt - f64::from(elapsed[body as usize]), &self.config);
            let (filter, slop) = (
                QueryFilter::met_by(slot(body), data, Partitions::DYNAMIC),
                self.config.slop(&shape.bounds()),
            );
            let mut nearest: Option<Meeting> = None;
            self.view().query(&Query::sweep(&shape.bounds(), travel), &filter, |part, _| {
                let velocity_offsets =
                    part.data.velocity.precise().dot(travel) * dt > self.config.pixel * travel.length();
                if velocity_offsets && let Some(hit) = sweep(&shape, travel, &part.shape, slop) {
                    let meeting = Meeting { time: hit.fraction, body, other: Some(part.slot.index() as u32) };
                    nearest = Some(nearest.map_or(meeting, |nearest| earlier(nearest, meeting)));
                }
            });
            let leader =
                nearest.and_then(|meeting| meeting.other).filter(|other| !shot.followed.contains(other));
            if let Some(leader) = leader.filter(|_| !shot.followed.is_full()) {
                shot.followed.push(leader);
            }
        }
    }

    /// Returns false if the shot has no room to keep track of the outcome.
    fn follow_to(
        &mut self,
        Meeting { time, body, other }: Meeting,
        shot: &mut Shot,
        scratch: &mut Scratch,
        dt: f64,
    ) -> bool {
        let Some(other) = other else {
            self.advance_to(body as usize, min(time + 1e-6 * dt, dt), scratch);
            self.move_proxy(body);
            shot.grazing.clear();
            return true;
        };
        self.wake_slot(other as usize);
        let now = max(scratch.elapsed[body as usize], scratch.elapsed[other as usize]);
        let struck = self.collide(in_order(body, other), time, true, scratch, dt);
        self.move_proxy(body);
        self.move_proxy(other);
        if !struck {
            // If they had some way to go, drag or friction has only delayed them.
            return time > f64::from(now) + 1e-4 * dt || shot.grazing.try_push(in_order(body, other)).is_ok();
        }
        shot.grazing.clear();
        let is_followed = shot.followed.contains(&other);
        is_followed || self.is_slow(other, shot, dt) || shot.followed.try_push(other).is_ok()
    }

    fn move_proxy(&mut self, index: u32) {
        self.dynamic.index.move_proxy(index as usize, self.dynamic.store.records[index as usize].position);
    }

    /// Whether a body can be left to the pair search. Before a fast bullet, it must be nearly still:
    /// the pair search does not cover the bullet's path, and would not know if it stopped there.
    fn is_slow(&self, body: u32, shot: &Shot, dt: f64) -> bool {
        let travel = |body: u32| self.data(slot(body)).expected_travel(dt, &self.config).max_norm();
        let is_fast = |body: u32| travel(body) > f64::from(self.data(slot(body)).usual_reach(&self.config));
        if is_fast(shot.followed[0]) { travel(body) <= self.config.pixel } else { !is_fast(body) }
    }

    fn look_ahead(
        &self,
        body: u32,
        shot: &Shot,
        traffic: &Traffic<impl Iterator<Item = u32> + Clone>,
        elapsed: &[f32],
        dt: f64,
    ) -> Option<Meeting> {
        let (data, now) = (self.data(slot(body)), f64::from(elapsed[body as usize]));
        let meeting = |other: u32| {
            let may_meet = other != body && data.meets(self.data(slot(other)));
            // Bodies that go on together would otherwise trade ever smaller blows without end.
            let closing = (data.velocity - self.data(slot(other)).velocity).precise().max_norm() * dt;
            let may_meet = may_meet && closing > CONTACT_MARGIN * self.config.pixel;
            (may_meet && !shot.grazing.contains(&in_order(body, other))).then_some(())?;
            Some(Meeting { time: self.time_of_impact([body, other], elapsed, dt)?, body, other: Some(other) })
        };
        let mut first = traffic.fast.clone().filter_map(meeting).reduce(earlier);
        // Among slow bodies, a slow one is found by the pair search like any other.
        if now as f32 >= dt as f32 || (first.is_none() && self.is_slow(body, shot, dt)) {
            return None;
        }
        let mut consider =
            |meeting: Option<Meeting>| first = first.into_iter().chain(meeting).reduce(earlier);
        shot.followed.iter().for_each(|&other| consider(meeting(other)));
        let travel = data.expected_travel(dt - now, &self.config);
        let query = Query::sweep(&data.bounds().expanded(traffic.usual_travel), travel);
        let filter = QueryFilter::met_by(slot(body), data, Partitions::DYNAMIC);
        self.view().query_bodies(&query, &filter, |other, _, _| consider(meeting(other.index() as u32)));
        let time = self.share_before_wall(body, travel).map(|share| now + (dt - now) * share);
        consider(time.map(|time| Meeting { time, body, other: None }));
        first
    }

    fn share_before_wall(&self, body: u32, travel: DVec2) -> Option<f64> {
        let (data, caster) = (self.data(slot(body)), self.caster(slot(body), IMMOVABLE));
        let wall = caster.cast(data.position.precise(), travel)?.hit;
        // The floor that it slides on does not end its path.
        let slides = wall.fraction * travel.max_norm() <= caster.slop
            && !heads_into(data.velocity.precise(), wall.normal);
        if !slides {
            return Some(wall.fraction);
        }
        Some(caster.cast(data.position.precise(), travel.along_surface(wall.normal))?.hit.fraction)
    }
}
