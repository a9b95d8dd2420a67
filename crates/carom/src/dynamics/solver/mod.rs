//! The contact solver, for bodies that press on each other: stacks, piles and crowds.
//!
//! The step is a leapfrog with a solve in each half. The first finds velocities that bring bodies
//! into contact but no farther, and moves them; the second stops those that now touch.

pub(super) mod body;
pub(super) mod contact_batch;
pub(super) mod shock_propagation;

use alloc::vec::Vec;

use self::body::{SolverBody, SolverShape};
use self::contact_batch::{ContactBatch, LANES, separate, solve_velocities};
use self::shock_propagation::ShockPropagation;
use super::ccd::bounce::report_contact;
use super::integrate::is_clear;
use super::progress::Progress;
use super::trajectory::Trajectory;
use crate::body::{Config, Flags, Forces, Partitions, ShapeKind, Slot};
use crate::context::StepContext;
use crate::geometry::tolerance::{CLINGING_GAP, CONTACT_MARGIN, CONVERGED, SLOP, STILL_SPEED, TREMBLE_SLOPS};
use crate::geometry::{DVec2, dvec2};
use crate::movement::sweep_quietly;
use crate::util::max;
use crate::{Event, LIMIT, Vec2};

const FIRST_PASSES: usize = 3;
const SECOND_PASSES: usize = 2;

#[derive(Default)]
pub(crate) struct ContactSolver {
    /// Each slot's place among the members, or 0.
    pub member_of: Vec<u32>,
    pub members: Vec<SolverBody>,
    pub shapes: Vec<SolverShape>,
    pub velocities: Vec<Vec2>,
    pub batches: Vec<ContactBatch>,
    /// How full the last batch is.
    lanes_used: usize,
    /// Contacts that are new and closing, with their speed, and their event if they are with a wall.
    pub arrivals: Vec<(usize, f32, Option<Event>)>,
    /// For each batch, a bit for each lane whose members met in the first half step.
    engaged_lanes: Vec<u32>,
    displacements: Vec<Vec2>,
    shock: ShockPropagation,
}

impl ContactSolver {
    pub fn reset(&mut self, slots: usize) {
        for member in self.members.drain(..).skip(1) {
            self.member_of[member.index as usize] = 0;
        }
        self.member_of.resize(slots, 0);
        self.shapes.clear();
        self.velocities.clear();
        self.batches.clear();
        self.lanes_used = LANES;
    }

    /// Makes members of the bodies in these pairs. Member 0 is everything immovable.
    #[inline(never)]
    pub fn add_bodies(&mut self, ctx: &StepContext, pairs: &[[u32; 2]]) {
        pairs.as_flattened().iter().for_each(|&index| self.member_of[index as usize] = 1);
        self.members.push(SolverBody { grounded: true, ..SolverBody::default() });
        self.shapes.push(SolverShape::default());
        self.velocities.push(Vec2::ZERO);
        for index in ctx.bodies.dynamic.active.iter() {
            if self.member_of[index] == 0 {
                continue;
            }
            self.member_of[index] = self.members.len() as u32;
            let data = &ctx.bodies.dynamic.store[index];
            // One trajectory gives both what drag leaves of a unit velocity and what a unit pull adds.
            let Forces { acceleration, drag } = data.forces(ctx.config);
            let unit = Trajectory::new(dvec2(1.0, 0.0), Forces { acceleration: dvec2(0.0, 1.0), drag });
            let gains = unit.after(0.5 * ctx.dt).1;
            let round = data.shape_kind == ShapeKind::Ball;
            self.members.push(SolverBody {
                index: index as u32,
                position: data.position,
                kick: (acceleration * gains.y).rounded(),
                kept: gains.x as f32,
                ..SolverBody::default()
            });
            self.shapes.push(SolverShape {
                position: data.position,
                core: if round { Vec2::ZERO } else { data.half },
                radius: if round { data.half.x } else { 0.0 },
                inverse_mass: 1.0 / data.mass,
                friction: data.friction,
                special: data.shape_kind == ShapeKind::Shared || data.flags.contains(Flags::ONE_WAY),
                ..SolverShape::default()
            });
            self.velocities.push(data.velocity);
        }
    }

    /// Gives a contact a lane, and returns its number.
    #[inline(always)]
    pub fn add_contact(&mut self, [a, b]: [usize; 2], key: u32) -> usize {
        let open = self.batches.len() as u32;
        let clashes = (self.shapes[a].last_batch == open) | ((self.shapes[b].last_batch == open) & (b != 0));
        if (self.lanes_used == LANES) | clashes {
            self.batches.push(ContactBatch::default());
            self.lanes_used = 0;
        }
        let (count, lane) = (self.batches.len(), self.lanes_used % LANES);
        self.lanes_used += 1;
        (self.shapes[a].last_batch, self.shapes[b].last_batch) = (count as u32, count as u32);
        let batch = &mut self.batches[count - 1];
        debug_assert!(
            batch.a.iter().chain(&batch.b).all(|&other| other == 0 || ![a, b].contains(&(other as usize))),
            "the lanes of a batch share a body"
        );
        (batch.a[lane], batch.b[lane], batch.key[lane]) = (a as u32, b as u32, key);
        (count - 1) * LANES + lane
    }

    /// Finds the members' velocities and displacements. No body is changed yet.
    pub fn solve(&mut self, ctx: &StepContext, elapsed: &[f32]) {
        if self.batches.is_empty() {
            return;
        }
        let (pixel, down) = (ctx.config.pixel, ctx.config.gravity.normalize_or_zero());
        for batch in &mut self.batches {
            batch.prepare(ctx.dt as f32, (CLINGING_GAP * pixel) as f32, down);
        }
        self.shock.sort_supports(&self.batches, &mut self.members, ctx.config);
        let tolerance = (CONVERGED * STILL_SPEED * pixel) as f32;
        self.half_step(FIRST_PASSES, tolerance);
        self.plan_displacements(ctx, elapsed);
        self.half_step(SECOND_PASSES, tolerance);
        // Members that pressed on each other in either half are engaged.
        let members = &mut self.members[..];
        for (batch, earlier) in self.batches.iter().zip(&self.engaged_lanes) {
            let pressed = earlier | batch.pressed().move_mask().cast_unsigned();
            for lane in 0..LANES {
                let engaged = (pressed >> lane & 1 == 1) & (batch.b[lane] != 0);
                members[batch.a[lane] as usize].engaged |= engaged;
                members[batch.b[lane] as usize].engaged |= engaged;
            }
        }
        self.shock.assign_supports(&self.batches, members);
    }

    /// Moves the members that were engaged through their whole step, and reports new contacts.
    pub fn move_bodies(&mut self, ctx: &mut StepContext, progress: &mut Progress) {
        for member in 1..self.members.len() {
            if self.members[member].engaged {
                self.move_member(ctx, member);
                progress.mark_solved(self.members[member].index);
            }
        }
        self.report_arrivals(ctx);
    }

    /// The pairs of dynamic bodies that ended the step in contact.
    pub fn touching_pairs(&self, config: &Config) -> impl Iterator<Item = [u32; 2]> {
        let margin = CONTACT_MARGIN * config.pixel;
        (0..self.batches.len() * LANES).filter_map(move |contact| {
            let (batch, lane) = (&self.batches[contact / LANES], contact % LANES);
            let touches = batch.b[lane] != 0 && (batch.touches(lane) || f64::from(batch.gap[lane]) <= margin);
            touches.then(|| [batch.a[lane], batch.b[lane]].map(|member| self.members[member as usize].index))
        })
    }

    fn half_step(&mut self, passes: usize, tolerance: f32) {
        for (velocity, member) in self.velocities.iter_mut().zip(&self.members) {
            *velocity = *velocity * member.kept + member.kick;
        }
        solve_velocities(&mut self.batches, &mut self.velocities, passes, tolerance);
        self.shock.propagate_velocities(&self.batches, &mut self.velocities);
    }

    /// Turns velocities into moves that end in no overlap, and readies the second solve.
    fn plan_displacements(&mut self, ctx: &StepContext, elapsed: &[f32]) {
        let (slop, clinging) = ((SLOP * ctx.config.pixel) as f32, (CLINGING_GAP * ctx.config.pixel) as f32);
        self.displacements.clear();
        self.displacements.push(Vec2::ZERO);
        for (member, velocity) in self.members.iter().zip(&mut self.velocities).skip(1) {
            *velocity = velocity.clamp_length_max(ctx.bodies.dynamic[member.index].max_speed);
            self.displacements.push(*velocity * max(ctx.dt as f32 - elapsed[member.index as usize], 0.0));
        }
        separate(&mut self.batches, &mut self.displacements, slop, clinging);
        self.shock.propagate_displacements(&self.batches, &mut self.displacements);
        self.engaged_lanes.clear();
        for batch in &mut self.batches {
            let pressed = batch.close(&self.displacements, slop, clinging);
            // Bodies that only now come to touch are stopped by the second solve.
            let touching = (0..LANES).fold(0, |lanes, lane| {
                lanes | u32::from(batch.touches(lane) & (batch.gap[lane] > slop)) << lane
            });
            self.engaged_lanes.push(pressed | touching);
        }
    }

    #[inline(always)]
    fn move_member(&self, ctx: &mut StepContext, member: usize) {
        let SolverBody { index, kick, support, clearance, position: start, .. } = self.members[member];
        let data = &ctx.bodies.dynamic[index];
        let (delta, mut velocity) = (self.displacements[member], self.velocities[member]);
        let (max_norm, mut end) = (|v: Vec2| max(v.x.abs(), v.y.abs()), start);
        // With nothing to slow it, a body that moves at all would go on moving.
        let coasts = kick == Vec2::ZERO && data.forces(ctx.config).drag == 0.0;
        // Otherwise, what is left of a solve's rounding must not make a stack tremble.
        if coasts || f64::from(max_norm(delta)) > TREMBLE_SLOPS * ctx.config.slop(&data.bounds()) {
            end = start + delta + Vec2::ZERO;
            let free = max_norm(delta) < clearance
                || is_clear(&ctx.view().without_dynamic(), index as usize, data, delta.precise());
            if !free || max_norm(end) > LIMIT {
                (end, velocity) =
                    slide_member(ctx, Slot::dynamic(index), delta.precise(), velocity.precise());
            }
        }
        let still_speed = (STILL_SPEED * ctx.config.pixel) as f32;
        let data = &mut ctx.bodies.dynamic[index];
        (data.position, data.velocity) = (end, velocity.clamp_length_max(data.max_speed));
        data.set_support(support.precise());
        let slow = max_norm(velocity) <= if coasts { 0.0 } else { still_speed };
        let still = slow & (max_norm(end - start) <= still_speed * ctx.dt as f32);
        data.still_time = if still { data.still_time + ctx.dt as f32 } else { 0.0 };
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

/// Returns where it ends, and the velocity that is left.
#[inline(never)]
fn slide_member(ctx: &mut StepContext, slot: Slot, delta: DVec2, velocity: DVec2) -> (Vec2, Vec2) {
    let (end, velocity) = sweep_quietly(ctx, slot, Partitions::IMMOVABLE, Slot::NONE, |solver| {
        solver.slide(delta);
        match solver.last_normal {
            _ if solver.out_of_range => DVec2::ZERO,
            Some(normal) if velocity.dot(normal) < 0.0 => velocity.along_surface(normal),
            _ => velocity,
        }
    });
    ctx.bodies.dynamic.set_position(slot.index(), end);
    (end, velocity.rounded())
}
