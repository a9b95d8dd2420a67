//! Carrying out what the solver has planned: the members' moves, and the reports of new contacts.

use super::ContactSolver;
use super::body::SolverBody;
use super::lanes::LANES;
use crate::body::{Partitions, Slot, Surroundings};
use crate::context::StepContext;
use crate::dynamics::ccd::bounce::report_contact;
use crate::dynamics::ccd::leg::Leg;
use crate::dynamics::ccd::time_of_impact::{inner_radius, leeway};
use crate::dynamics::integrate::is_clear;
use crate::dynamics::progress::Progress;
use crate::geometry::DVec2;
use crate::geometry::tolerance::{DEEP_OVERLAP, SLEEP_DELAY, SLOP, STILL_SPEED, TREMBLE_SLOPS};
use crate::movement::{MoveSolver, sweep_quietly};
use crate::util::{max, min};
use crate::{LIMIT, Vec2, sleep};

/// A body in a row has two neighbours.
const PACKED: u8 = 3;

#[inline(always)]
fn max_norm(vector: Vec2) -> f32 {
    max(vector.x.abs(), vector.y.abs())
}

impl ContactSolver {
    /// The member that a body is, if the solver is to move it.
    #[inline(always)]
    fn moved_member(&self, body: u32) -> Option<usize> {
        let member = *self.member_of.get(body as usize)? as usize;
        (member != 0 && self.members[member].is_moved()).then_some(member)
    }

    #[inline(always)]
    pub fn has_member(&self, body: u32) -> bool {
        self.member_of.get(body as usize).is_some_and(|&member| member != 0)
    }

    /// Whether a body is hemmed in, in a wide pile. Its neighbours then keep it from going far wrong.
    #[inline(always)]
    pub fn is_packed(&self, body: u32) -> bool {
        self.member_of
            .get(body as usize)
            .is_some_and(|&member| member != 0 && self.has_packed(member as usize))
    }

    #[inline(always)]
    fn has_packed(&self, member: usize) -> bool {
        self.islands.is_packed && self.members[member].neighbours >= PACKED
    }

    #[inline(always)]
    pub fn moves(&self, body: u32) -> bool {
        self.moved_member(body).is_some()
    }

    /// The whole step's leg of a body that the solver is to move.
    #[inline(always)]
    pub fn leg(&self, body: u32, dt: f32) -> Option<Leg> {
        let member = self.moved_member(body)?;
        Some(Leg {
            start: 0.0,
            end: dt,
            pace: self.displacements[member] / dt,
            velocity: self.velocities[member],
        })
    }

    /// Moves members out of each other at once. An impact later in the step cannot then undo it.
    pub(super) fn apply_corrections(&mut self, ctx: &mut StepContext) {
        for &(body, correction) in &self.recovery.corrections {
            let (slot, from) = (Slot::dynamic(body), ctx.bodies.dynamic[body].position);
            let to = slide_member(ctx, slot, correction, DVec2::ZERO).0;
            let member = self.member_of[body as usize] as usize;
            if member == 0 {
                ctx.bodies.dynamic[body].surroundings = Surroundings::Unknown;
            } else {
                let member = &mut self.members[member];
                member.clearance = max(member.clearance - correction.max_norm() as f32, 0.0);
                (member.position, member.engaged) = (to, true);
            }
            if member == 0 || (to - from).precise().max_norm() > STILL_SPEED * ctx.config.pixel * ctx.dt {
                sleep::wake(ctx.config, ctx.bodies, slot);
            }
        }
    }

    /// Lists the members whose moves the pair search did not cover, and releases those that would meet a wall
    /// with which they had no contact.
    pub(super) fn find_strays(&mut self, ctx: &mut StepContext) {
        for member in 1..self.members.len() {
            let (shape, distance) = (&self.shapes[member], max_norm(self.displacements[member]));
            if f64::from(distance) > leeway(ctx.config, shape.inner_radius().into(), self.has_packed(member))
                && self.members[member].engaged
            {
                self.check_move(ctx, member, distance);
            }
        }
    }

    #[inline(never)]
    fn check_move(&mut self, ctx: &mut StepContext, member: usize, distance: f32) {
        let (SolverBody { index, clearance, .. }, delta) =
            (self.members[member], self.displacements[member].precise());
        let (data, leeway) = (
            &ctx.bodies.dynamic[index],
            leeway(ctx.config, inner_radius(&ctx.bodies.dynamic, index), self.has_packed(member)),
        );
        let (expected, reach) = (data.expected_travel(ctx.dt, ctx.config), data.usual_reach(ctx.config));
        let fast = distance > reach;
        let beyond = (delta - expected.max(DVec2::ZERO)).max(expected.min(DVec2::ZERO) - delta);
        self.usual_travel = max(self.usual_travel, if fast { 0.0 } else { distance.into() });
        let blocked = f64::from(distance) > leeway && distance >= clearance && {
            let caster = ctx.caster(Slot::dynamic(index), Partitions::IMMOVABLE);
            let mut solver = MoveSolver::new(&caster, data.position);
            solver.slide(delta);
            (solver.at - data.position.precise() - delta).max_norm() > leeway
        };
        if blocked {
            self.release(ctx, index, 0.0);
        }
        let is_jostled = self.members[member].heaped && expected.max_norm() <= reach.into();
        if blocked || (!is_jostled && (fast || max(beyond.x, beyond.y) > leeway)) {
            self.strays.push(index);
        }
    }

    /// Moves a body only as far as `time`, and leaves the rest of its step to others. Returns false if it was
    /// not the solver's to move.
    #[inline]
    pub fn release(&mut self, ctx: &mut StepContext, body: u32, time: f32) -> bool {
        let Some(member) = self.moved_member(body) else { return false };
        let share = time / ctx.dt as f32;
        // Gravity is about to be added again, for the rest of the step.
        let (velocity, kick) = (self.velocities[member], self.members[member].kick * (2.0 * (1.0 - share)));
        if (velocity - kick).length_squared() < velocity.length_squared() {
            self.velocities[member] -= kick;
        }
        self.displacements[member] *= share;
        self.move_member(ctx, member, ctx.bodies.has(Partitions::SENSORS));
        self.members[member].released = true;
        ctx.bodies.dynamic[body].surroundings = Surroundings::Unknown;
        true
    }

    /// Moves the members that were engaged through their whole step, and reports new contacts.
    pub fn move_bodies(&mut self, ctx: &mut StepContext, progress: &mut Progress) {
        let is_sensed = ctx.bodies.has(Partitions::SENSORS);
        for member in 1..self.members.len() {
            if self.members[member].is_moved() {
                self.move_member(ctx, member, is_sensed);
                progress.mark_solved(self.members[member].index);
            } else if !self.members[member].engaged {
                // It is beside others, and must not keep them awake by creeping along with them.
                let data = &mut ctx.bodies.dynamic[self.members[member].index];
                data.still_time = max(data.still_time, f32::MIN_POSITIVE);
            }
        }
        self.report_arrivals(ctx);
    }

    #[inline(always)]
    fn move_member(&self, ctx: &mut StepContext, member: usize, is_sensed: bool) {
        let SolverBody { index, kick, kept, support, belt, clearance, position: start, .. } =
            self.members[member];
        let data = &ctx.bodies.dynamic[index];
        let (delta, mut velocity) = (self.displacements[member], self.velocities[member]);
        // With nothing to slow it, a body that moves at all would go on moving.
        let coasts = kick.is_zero() & (kept == 1.0);
        let mut end = start;
        // Otherwise, what is left of a solve's rounding must not make a stack tremble.
        let moves = coasts || f64::from(max_norm(delta)) > TREMBLE_SLOPS * ctx.config.slop(&data.bounds());
        if moves {
            end = start + delta + Vec2::ZERO;
            if is_sensed || max_norm(delta) >= clearance || max_norm(end) > LIMIT {
                (end, velocity) = move_with_care(ctx, index, (delta, velocity), clearance);
            }
        }
        let still_speed = (STILL_SPEED * ctx.config.pixel) as f32;
        let data = &mut ctx.bodies.dynamic[index];
        (data.position, data.velocity) = (end, velocity.clamp_length_max(data.max_speed));
        data.set_support(support.precise());
        // One that keeps up with a belt is not creeping, however slow the belt.
        let conveyed = belt > 0.0 && velocity.length() > 0.5 * belt;
        // One that is wedged can have its fall undone in every step, and only seem to be falling.
        let is_wedged = || {
            let is_held = !coasts && f64::from(max_norm(end - start)) <= SLOP * ctx.config.pixel;
            is_held && max_norm(velocity - kick) <= still_speed
        };
        let slow = !conveyed && (max_norm(velocity) <= if coasts { 0.0 } else { still_speed } || is_wedged());
        // One that has been shifted may now be in another, so it cannot sleep in this step. But it keeps its time: a
        // wedged one can be lifted out of an overlap and drop back for ever.
        let stayed =
            max_norm(end - start) <= max(still_speed * ctx.dt as f32, DEEP_OVERLAP * ctx.config.pixel as f32);
        let most = if stayed { f32::INFINITY } else { SLEEP_DELAY.next_down() };
        data.still_time = if slow { min(data.still_time + ctx.dt as f32, most) } else { 0.0 };
    }

    fn report_arrivals(&mut self, ctx: &mut StepContext) {
        for (contact, speed, wall_event) in self.arrivals.drain(..) {
            let (batch, lane) = (&self.batches[contact / LANES], contact % LANES);
            let (a, b) = (&self.members[batch.a[lane] as usize], &self.members[batch.b[lane] as usize]);
            match wall_event {
                Some(event) if a.engaged => ctx.events.push(event),
                None if a.engaged && batch.touches(lane) => {
                    report_contact(ctx, [a.index, b.index], batch.normal(lane).precise(), speed.into());
                }
                _ => {}
            }
        }
    }
}

/// For a member that may meet a wall or a sensor. Returns where it ends, and the velocity that is left.
#[inline(never)]
fn move_with_care(
    ctx: &mut StepContext,
    index: u32,
    (delta, velocity): (Vec2, Vec2),
    clearance: f32,
) -> (Vec2, Vec2) {
    let (slot, data, view) = (Slot::dynamic(index), &ctx.bodies.dynamic[index], ctx.view().without_dynamic());
    let (start, end) = (data.position, data.position + delta + Vec2::ZERO);
    let free = max_norm(delta) < clearance || is_clear(&view, index as usize, data, delta.precise());
    if !free || max_norm(end) > LIMIT {
        return slide_member(ctx, slot, delta.precise(), velocity.precise());
    }
    if ctx.bodies.has(Partitions::SENSORS) {
        ctx.sensors.note_crossings(ctx.config, ctx.bodies, slot, &[start.precise(), end.precise()]);
    }
    (end, velocity)
}

fn slide_member(ctx: &mut StepContext, slot: Slot, delta: DVec2, mut velocity: DVec2) -> (Vec2, Vec2) {
    let end = sweep_quietly(ctx, slot, Partitions::IMMOVABLE, Slot::NONE, &mut |solver| {
        solver.slide(delta);
        velocity = match solver.last_normal {
            _ if solver.out_of_range => DVec2::ZERO,
            Some(normal) if velocity.dot(normal) < 0.0 => velocity.along_surface(normal),
            _ => velocity,
        };
    });
    ctx.bodies.dynamic.set_position(slot.index(), end);
    (end, velocity.rounded())
}
