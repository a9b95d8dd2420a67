//! Continuous collision (CCD) between dynamic bodies: their impacts, one at a time, in order of time.
//!
//! It makes bodies bounce, and it keeps them from passing each other where the solver had no contact or did
//! not converge. Each body is taken to be on a straight [leg](leg). An impact or a wall starts a new one,
//! which is tested against its neighbours'.

pub(super) mod bounce;
pub(super) mod leg;
mod neighbours;
pub(super) mod time_of_impact;
pub(super) mod toi_queue;
mod tracks;

use alloc::vec::Vec;

use self::bounce::{Outcome, collide};
use self::leg::Leg;
use self::neighbours::Neighbours;
use self::time_of_impact::{Impact, inner_radius, leeway, predict};
use self::toi_queue::{ToiEvent, ToiQueue};
use self::tracks::Tracks;
use super::pairs::Pairs;
use super::progress::Progress;
use super::solver::ContactSolver;
use crate::body::{Flags, Slot, Surroundings};
use crate::context::StepContext;
use crate::geometry::tolerance::STILL_SPEED;
use crate::geometry::{Aabb, DVec2};
use crate::util::{max, sort};
use crate::{Vec2, sleep};

/// A body that has spent this much in a step waits where it is for the next, and keeps its velocity.
const BUDGET: u8 = 64;
/// From this much on, it bounces only off what it would sink into. Gentler bounces can go on without end.
const BUDGET_FOR_ANY_BOUNCE: u8 = 16;
/// Among more bodies than this, a search after every small deflection would cost too much. So would following more
/// fast ones than this, unless there is a bullet.
const CROWD: usize = 512;

#[derive(Default)]
pub(crate) struct Ccd {
    queue: ToiQueue,
    tracks: Tracks,
    neighbours: Neighbours,
    /// The bodies whose first legs the pair search has not covered.
    strays: Vec<u32>,
}

/// One step's work.
struct Timeline<'s, 'w> {
    ctx: &'s mut StepContext<'w>,
    solver: &'s mut ContactSolver,
    progress: &'s mut Progress,
    queue: &'s mut ToiQueue,
    tracks: &'s mut Tracks,
    neighbours: &'s mut Neighbours,
    follows_fast: bool,
    /// In a crowd, a bounce that takes a body only a little off its way may miss a neighbour until the next step.
    is_lenient: bool,
}

impl Ccd {
    pub fn resolve(
        &mut self,
        ctx: &mut StepContext,
        pairs: &Pairs,
        solver: &mut ContactSolver,
        progress: &mut Progress,
    ) {
        let Self { queue, tracks, neighbours, strays } = self;
        if ctx.bodies.dynamic.store.len() < 2 {
            return;
        }
        tracks.reset(ctx.bodies.dynamic.store.len());
        neighbours.reset(max(pairs.usual_travel(), solver.usual_travel));
        let follows_fast = pairs.has_bullet() || pairs.fast().count() <= CROWD;
        let is_lenient = ctx.bodies.dynamic.store.len() > CROWD && !pairs.has_bullet();
        strays.clear();
        strays.extend(pairs.walled().filter(|&body| !solver.moves(body)).filter(|&body| {
            let free = Leg::free(&ctx.bodies.dynamic[body], ctx.config, 0.0, ctx.dt as f32);
            !progress.stays_clear(ctx, body, free)
        }));
        strays.extend(pairs.fast().filter(|_| follows_fast).chain(solver.strays.iter().copied()));
        sort::ascending(strays);
        strays.dedup();

        let mut timeline =
            Timeline { ctx, solver, progress, queue, tracks, neighbours, follows_fast, is_lenient };
        timeline.foresee(pairs);
        strays.iter().for_each(|&body| _ = timeline.plan(body, 1));
        strays.iter().for_each(|&body| timeline.look_ahead(body, body, true));
        timeline.check_solver(pairs);
        while let Some(event) = timeline.next_event() {
            timeline.play(event);
        }
        // What had to wait rests on whatever is in its way, which tells the next step to solve for it.
        for track in self.tracks.list.iter().filter(|track| track.spent >= BUDGET) {
            let data = &mut ctx.bodies.dynamic[track.body];
            let went = track.leg.map_or(0.0, |leg| f64::from(leg.start)) * data.velocity.precise().max_norm();
            if data.restitution < 1.0 && went <= ctx.config.slop(&data.bounds()) {
                data.still_time += ctx.dt as f32;
                progress.mark_solved(track.body);
                // One step can be lost to a blow from outside. After two it is wedged, and only seems to be moving.
                if track.was_stalled {
                    data.velocity = Vec2::ZERO;
                }
            }
            data.set_support(-data.velocity.precise().normalize_or_zero());
        }
    }
}

impl Timeline<'_, '_> {
    /// Queues the impacts that the pair search found, and tells their bodies who else they were paired with.
    fn foresee(&mut self, pairs: &Pairs) {
        let Self { queue, tracks, solver, .. } = self;
        queue.foreseen.clear();
        let unsolved = |event: &&ToiEvent| event.pair.iter().all(|&body| !solver.moves(body));
        pairs.batches.iter().for_each(|batch| queue.foreseen.extend(batch.impacts.iter().filter(unsolved)));
        queue.sort_foreseen();
        if self.follows_fast && !self.is_lenient {
            return;
        }
        for body in
            queue.foreseen.iter().flat_map(|event| event.pair).filter(|&body| !solver.has_member(body))
        {
            tracks.entry(body);
        }
        pairs.batches.iter().for_each(|batch| tracks.link(&batch.bouncing));
    }

    /// Tests the pairs that the solver's moves may bring together.
    fn check_solver(&mut self, pairs: &Pairs) {
        for next in 0..self.solver.suspects.len() {
            self.schedule(self.solver.suspects[next]);
        }
        if self.solver.members.len() > 1 {
            for &pair in pairs.batches.iter().flat_map(|batch| &batch.bouncing) {
                if pair.iter().any(|&body| self.solver.moves(body)) {
                    self.schedule(pair);
                }
            }
        }
    }

    #[inline(always)]
    fn next_event(&mut self) -> Option<ToiEvent> {
        let (dynamic, elapsed) = (&self.ctx.bodies.dynamic, &self.progress.elapsed);
        self.queue.pop(|body| {
            let partner = self.tracks.partners(body).next().unwrap_or(0);
            dynamic[body].read_ahead()
                ^ dynamic.grid.read_ahead(body)
                ^ elapsed[body as usize].to_bits()
                ^ partner
        })
    }

    fn play(&mut self, event @ ToiEvent { pair, spent, .. }: ToiEvent) {
        let time = event.time();
        if pair.map(|body| self.tracks.get(body).spent) != spent {
            return;
        }
        if pair[0] == pair[1] {
            self.progress.advance_to_turn(self.ctx, pair[0], time);
            self.plan(pair[0], 1);
            return self.look_ahead(pair[0], pair[0], true);
        }
        let old = [self.leg(pair[0]), self.leg(pair[1])];
        for body in pair {
            let (data, still_speed) = (&self.ctx.bodies.dynamic[body], STILL_SPEED * self.ctx.config.pixel);
            if self.tracks.get(body).spent <= 1 && data.still_time > 0.0 && data.is_stalled() {
                self.tracks.entry(body).was_stalled = true;
            }
            // Two that lie still in a pile can be found to meet in every step, and must be able to sleep.
            if data.flags.contains(Flags::ASLEEP) || data.velocity.precise().max_norm() > still_speed {
                sleep::wake(self.ctx.config, self.ctx.bodies, Slot::dynamic(body));
            }
            if self.solver.release(self.ctx, body, time) {
                self.progress.elapsed[body as usize] = time;
            }
            self.progress.advance_to(self.ctx, body, time.into());
        }
        let cost = match collide(self.ctx, pair, event.bounces) {
            Outcome::Bounced => 1,
            Outcome::Apart if old.iter().all(|leg| leg.start < time) => 1,
            Outcome::Pressed => BUDGET / 16,
            Outcome::Apart | Outcome::Parting => BUDGET / 4,
        };
        // One that is waiting keeps its leg, and all that was predicted from it.
        let renewed = || (0..2).filter(|&side| spent[side] < BUDGET);
        let mut far = [false; 2];
        for side in renewed() {
            let leg = self.plan(pair[side], cost);
            far[side] = !(self.is_lenient
                && self.stays_covered(pair[side], (spent[side] == 0).then_some(old[side]), leg));
        }
        renewed().for_each(|side| self.look_ahead(pair[side], pair[1 - side], far[side]));
        self.schedule(pair);
    }

    #[inline(always)]
    fn is_followed(&self, body: u32, leg: Leg) -> bool {
        let reach = || self.ctx.bodies.dynamic[body].usual_reach(self.ctx.config);
        self.follows_fast || max(leg.pace.x.abs(), leg.pace.y.abs()) * self.ctx.dt as f32 <= reach()
    }

    #[inline(always)]
    fn leg(&self, body: u32) -> Leg {
        let (data, dt) = (&self.ctx.bodies.dynamic[body], self.ctx.dt as f32);
        let planned = self.tracks.get(body).leg.or_else(|| self.solver.leg(body, dt));
        planned.unwrap_or_else(|| Leg::free(data, self.ctx.config, 0.0, dt))
    }

    /// Whether a body's `new` leg, like all before it, stays so near the box round its first that the pair search has
    /// covered it. The `first` is given when it ends.
    #[inline(always)]
    fn stays_covered(&mut self, body: u32, first: Option<Leg>, new: Leg) -> bool {
        let (dynamic, is_linked) = (&self.ctx.bodies.dynamic, self.tracks.is_linked(body));
        let (track, at) = (self.tracks.entry(body), dynamic[body].position.precise());
        let cover = first.map(|first| {
            Aabb::around(at - first.offset_at(new.start), DVec2::ZERO).swept(first.travel()).rounded()
        });
        let leeway = || leeway(self.ctx.config, inner_radius(dynamic, body), true);
        let end = Aabb::around(at + new.travel(), DVec2::ZERO);
        track.cover = cover.or(track.cover).filter(|&cover| {
            is_linked
                && dynamic[body].restitution >= 1.0
                && new.end == self.ctx.dt as f32
                && Aabb::from(cover).expanded(leeway()).touches(&end)
        });
        track.cover.is_some()
    }

    /// Starts a body on a new leg, which ends with the step or at the first wall that turns it.
    fn plan(&mut self, body: u32, cost: u8) -> Leg {
        let (start, dt) = (self.progress.elapsed[body as usize], self.ctx.dt as f32);
        let spent = self.tracks.get(body).spent + cost;
        let mut leg = Leg::free(&self.ctx.bodies.dynamic[body], self.ctx.config, start, dt);
        let followed = self.is_followed(body, leg);
        if spent >= BUDGET {
            self.progress.elapsed[body as usize] = dt;
            leg = Leg::straight(start, dt, Vec2::ZERO);
        } else if let Some(solved) = self.solver.leg(body, dt) {
            leg = solved;
        } else if followed {
            leg = self.progress.preview(self.ctx, body, leg);
        }
        let track = self.tracks.entry(body);
        (track.spent, track.leg) = (spent, Some(leg));
        if leg.end < dt {
            self.queue.push(ToiEvent::new(Impact { time: leg.end, bounces: false }, [body; 2], [spent; 2]));
        }
        if followed {
            self.neighbours.file(self.ctx.config, &mut self.ctx.bodies.dynamic, body, leg.travel());
        }
        leg
    }

    /// Predicts the impacts of a body's present leg, but for those with `partner`. Unless it has gone `far`, it
    /// can meet only those that it was paired with.
    fn look_ahead(&mut self, body: u32, partner: u32, far: bool) {
        self.neighbours.found.clear();
        let searches = far && self.is_followed(body, self.leg(body));
        if searches {
            let travel = self.leg(body).travel();
            self.neighbours.search(self.ctx.config, &self.ctx.bodies.dynamic, body, travel);
        } else {
            self.neighbours.found.extend(self.tracks.partners(body));
        }
        for next in 0..self.neighbours.found.len() {
            let other = self.neighbours.found[next];
            if other == partner {
                continue;
            }
            if searches && self.tracks.is_linked(other) {
                self.tracks.add_partner(other, body);
            }
            let walled = self.ctx.bodies.dynamic[other].surroundings == Surroundings::Walls;
            if walled && self.tracks.get(other).leg.is_none() && !self.solver.moves(other) {
                self.plan(other, 1);
            }
            self.schedule([body.min(other), body.max(other)]);
        }
    }

    #[inline(never)]
    fn schedule(&mut self, pair @ [a, b]: [u32; 2]) {
        let spent = [self.tracks.get(a).spent, self.tracks.get(b).spent];
        let world = (self.ctx.config, &self.ctx.bodies.dynamic, self.ctx.dt);
        let any_bounce = max(spent[0], spent[1]) < BUDGET_FOR_ANY_BOUNCE;
        let packed = self.solver.is_packed(a) && self.solver.is_packed(b);
        if let Some(impact) = predict(world, pair, [self.leg(a), self.leg(b)], any_bounce, packed) {
            self.queue.push(ToiEvent::new(impact, pair, spent));
        }
    }
}
