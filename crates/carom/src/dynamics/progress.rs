//! Advancing bodies through the step: how far each has got, and integrating it on from there.

use alloc::vec::Vec;

use super::ccd::leg::Leg;
use super::integrate::{Deferred, drift, integrate, integrate_with_sweeps, is_clear};
use super::outlook::in_the_open;
use crate::Vec2;
use crate::body::{ActiveBody, BodyData, Config, Flags, Partitions, Surroundings};
use crate::broad_phase::{Cell, Shortlist};
use crate::collision::QueryView;
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::tolerance::{CREEPING_SPEED, SLEEP_DELAY, STILL_SPEED, WALL_MARGIN};

/// Room in the lists that are usually all but empty, so that each new high does not allocate.
pub(crate) const SPARE: usize = 64;

/// Marks, in `elapsed`, a body whose step is done and whose still time is counted.
const SOLVED: f32 = f32::INFINITY;

#[derive(Default)]
pub(crate) struct Progress {
    /// How much of the step each slot has used. All zero between steps.
    pub elapsed: Vec<f32>,
    pub obstacles: Shortlist,
    deferred: Deferred,
    results: Vec<BatchResult>,
}

/// What a batch of bodies leaves to be done on one thread.
#[derive(Default)]
struct BatchResult {
    deferred: Deferred,
    changed_cell: Vec<(u32, Cell)>,
    sleep_candidates: Vec<u32>,
}

impl Progress {
    pub fn begin(&mut self, ctx: &StepContext) {
        debug_assert!(self.elapsed.iter().all(|&time| time == 0.0), "a body is ahead of the last step");
        self.elapsed.resize(ctx.bodies.dynamic.store.len(), 0.0);
        self.obstacles = ctx.view().obstacles(WALL_MARGIN * ctx.config.pixel);
    }

    pub fn mark_solved(&mut self, index: u32) {
        self.elapsed[index as usize] = SOLVED;
    }

    /// Integrates one body up to a moment within the step. Its proxy is left for later.
    pub fn advance_to(&mut self, ctx: &mut StepContext, index: u32, time: f64) {
        let index = index as usize;
        let elapsed = f64::from(self.elapsed[index]);
        if time > elapsed {
            let (view, dynamic) = QueryView::split(ctx.config, ctx.bodies);
            integrate(&view, &mut dynamic.active_body(index), time - elapsed, &mut self.deferred);
            self.elapsed[index] = time as f32;
            deliver(ctx, &mut self.deferred);
        }
    }

    /// Whether a body meets no wall on its `free` leg. If that is its very path, it is not asked again.
    #[inline(always)]
    pub fn stays_clear(&self, ctx: &mut StepContext, index: u32, free: Leg) -> bool {
        let (view, dynamic) = QueryView::split(ctx.config, ctx.bodies);
        let data = &mut dynamic[index];
        let reach = data.sides() + free.pace.twice().abs() * (free.end - free.start);
        let is_far = !self.obstacles.touches(reach) && !data.is_sensor();
        let clear =
            data.support == [0; 2] && (is_far || is_clear(&view, index as usize, data, free.travel()));
        if clear {
            // An impact can stop it anywhere on its arc, of which the leg is only the chord.
            let is_straight = data.acceleration(ctx.config) == DVec2::ZERO;
            data.surroundings = if is_straight { in_the_open(data, true) } else { Surroundings::Unknown };
        }
        clear
    }

    /// The leg that a body really takes in place of a `free` one: up to the first wall that turns it.
    #[inline(always)]
    pub fn preview(&mut self, ctx: &mut StepContext, index: u32, free: Leg) -> Leg {
        if free.start >= free.end || self.stays_clear(ctx, index, free) {
            free
        } else {
            self.leg_to_turn(ctx, index, free)
        }
    }

    #[inline(never)]
    fn leg_to_turn(&mut self, ctx: &mut StepContext, index: u32, free: Leg) -> Leg {
        let (view, dynamic) = QueryView::split(ctx.config, ctx.bodies);
        let (time, from) = (ctx.dt - f64::from(free.start), dynamic[index].position);
        let (mut data, body) = (dynamic[index], dynamic.active_body(index as usize));
        let used = integrate_with_sweeps(
            &view,
            ActiveBody { data: &mut data, ..body },
            time,
            true,
            &mut self.deferred,
        );
        self.deferred.clear();
        let end = if used < time { (f64::from(free.start) + used) as f32 } else { free.end };
        let travel = data.position.precise() - from.precise();
        let pace = if end > free.start {
            (travel / (f64::from(end) - f64::from(free.start))).rounded()
        } else {
            Vec2::ZERO
        };
        Leg::straight(free.start, end, pace)
    }

    /// Takes a body to the end of its [previewed](Self::preview) leg, which is at `time`.
    pub fn advance_to_turn(&mut self, ctx: &mut StepContext, index: u32, time: f32) {
        let (view, dynamic) = QueryView::split(ctx.config, ctx.bodies);
        let left = ctx.dt - f64::from(core::mem::replace(&mut self.elapsed[index as usize], time));
        integrate_with_sweeps(&view, dynamic.active_body(index as usize), left, true, &mut self.deferred);
        dynamic[index].surroundings = Surroundings::Unknown;
        deliver(ctx, &mut self.deferred);
    }

    /// Integrates every body through what is left of its step. They no longer affect each other, so
    /// this runs in parallel.
    pub fn advance_all(&mut self, ctx: &mut StepContext) {
        let ((view, dynamic), dt) = (QueryView::split(ctx.config, ctx.bodies), ctx.dt);
        let is_sensed = view.partitions().intersects(Partitions::SENSORS);
        self.results.iter_mut().for_each(|result| result.sleep_candidates.clear());
        dynamic.for_each_active(
            (&mut self.elapsed, &mut self.results),
            #[inline(always)]
            move |body, elapsed, result| {
                let elapsed = core::mem::take(elapsed);
                if elapsed != SOLVED {
                    let time = dt - f64::from(elapsed);
                    let still = match !is_sensed && drift(body.data, time) {
                        true => body.data.velocity.is_zero(),
                        false => advance_alone(
                            &view,
                            ActiveBody { data: body.data, ..body },
                            (time, dt),
                            &mut result.deferred,
                        ),
                    };
                    body.data.still_time = if still { body.data.still_time + dt as f32 } else { 0.0 };
                }
                (body.data.force, body.data.surroundings) = (Vec2::ZERO, Surroundings::Unknown);
                if let (cell, true) = body.grid.cell_for(body.index, body.data.position) {
                    result.changed_cell.push((body.index as u32, cell));
                }
                if body.data.still_time >= SLEEP_DELAY {
                    result.sleep_candidates.push(body.index as u32);
                }
            },
        );
        dynamic.dirty.insert_all(&dynamic.active);
        for result in &mut self.results {
            ctx.bodies.dynamic.grid.move_proxies(&result.changed_cell);
            result.changed_cell.clear();
            deliver(ctx, &mut result.deferred);
        }
    }

    /// The bodies that [`advance_all`](Self::advance_all) found still for long enough.
    pub fn sleep_candidates(&self) -> impl Iterator<Item = u32> + Clone {
        self.results.iter().flat_map(|result| result.sleep_candidates.iter().copied())
    }
}

/// Integrates a body through the last `time` of the step, and returns whether it is still.
#[inline(never)]
fn advance_alone(
    view: &QueryView,
    mut body: ActiveBody,
    (time, dt): (f64, f64),
    deferred: &mut Deferred,
) -> bool {
    let (start, before) = (body.data.position, body.data.velocity);
    integrate(view, &mut body, time, deferred);
    (body.data.position == start) & body.data.velocity.is_zero()
        || is_creeping(body.data, before, view.config, dt)
}

/// With no friction, a body that is all but still on its floor, and gains no speed, would creep on for ever. One that
/// is in a pile, or that a pile has left so, keeps the solver's idea of still.
#[inline(always)]
fn is_creeping(data: &BodyData, before: Vec2, config: &Config, dt: f64) -> bool {
    let most = if data.still_time > 0.0 { STILL_SPEED } else { CREEPING_SPEED };
    data.support != [0; 2]
        && data.restitution < 1.0
        && data.velocity.precise().max_norm() <= most * config.pixel
        && (data.velocity - before).precise().max_norm()
            <= CREEPING_SPEED * config.pixel * dt / f64::from(SLEEP_DELAY)
}

#[inline]
fn deliver(ctx: &mut StepContext, deferred: &mut Deferred) {
    ctx.events.list.append(&mut deferred.events);
    deferred.events.reserve(SPARE);
    ctx.sensors.crossed.append(&mut deferred.crossed);
    deferred.out_of_range.drain(..).for_each(|slot| ctx.bodies.mark_dirty(slot, Flags::OUT_OF_RANGE));
}
