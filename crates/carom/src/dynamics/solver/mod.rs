//! Bodies that press on each other: stacks, piles and crowds.
//!
//! The step is a leapfrog with a solve in each half. The first finds velocities that bring bodies
//! into contact but no farther, and moves them; the second stops those that now touch.

pub(super) mod contact_batch;

use alloc::vec::Vec;

use self::contact_batch::{
    ContactBatch, LANES, SupportContact, propagate_displacements, propagate_velocities, separate,
    solve_velocities,
};
use super::ccd::time_of_impact::slot;
use super::contact::narrow_phase::SolverShape;
use super::integrate::{IMMOVABLE, is_clear};
use super::{SOLVED, Scratch};
use crate::body::Slot;
use crate::geometry::DVec2;
use crate::geometry::tolerance::{CLINGING_GAP, CONTACT_MARGIN, SLOP, STILL_SPEED};
use crate::util::{max, sort};
use crate::{Event, LIMIT, Vec2, World};

const FIRST_PASSES: usize = 3;
const SECOND_PASSES: usize = 2;
const SEPARATION_PASSES: usize = 2;
/// A contact holds a body up if its normal has this much against gravity.
const LEAST_SUPPORTING: f32 = 0.5;

/// A body in a island.
#[derive(Clone, Copy, Default)]
pub(crate) struct SolverBody {
    pub index: u32,
    pub position: Vec2,
    /// What half a step of gravity and forces adds to its velocity.
    pub kick: Vec2,
    /// What half a step of drag leaves of it.
    pub kept: f32,
    /// How far it is known to be free to move along each axis.
    pub clearance: f32,
    pub support: Vec2,
    /// Whether any other body really does press on it. If not, it flies alone after all.
    pub engaged: bool,
    pub grounded: bool,
}

#[derive(Default)]
pub(crate) struct ContactSolver {
    /// Each slot's place among the members, or 0.
    pub member_of: Vec<u32>,
    pub members: Vec<SolverBody>,
    pub shapes: Vec<SolverShape>,
    pub velocities: Vec<Vec2>,
    pub pairs: Vec<[u32; 2]>,
    pub batches: Vec<ContactBatch>,
    /// How full the last batch is.
    pub lanes_used: usize,
    /// Contacts that are new and closing, with their speed, and their event if they are with a wall.
    pub arrivals: Vec<(usize, f32, Option<Event>)>,
    /// Scratch numbers: each batch's engaged lanes, then where each member's pressures go, then its island.
    pub labels: Vec<u32>,
    displacements: Vec<Vec2>,
    supports: Vec<SupportContact>,
    /// The height of each prop's upper member, above its contact's number.
    support_order: Vec<u64>,
    spare: Vec<u64>,
}

impl ContactSolver {
    fn reset(&mut self, slots: usize) {
        for member in self.members.drain(..).skip(1) {
            self.member_of[member.index as usize] = 0;
        }
        self.member_of.resize(slots, 0);
        self.shapes.clear();
        self.velocities.clear();
        self.batches.clear();
        self.lanes_used = LANES;
    }

    fn solve(&mut self, passes: usize, tolerance: f32) {
        for (velocity, member) in self.velocities.iter_mut().zip(&self.members) {
            *velocity = *velocity * member.kept + member.kick;
        }
        solve_velocities(&mut self.batches, &mut self.velocities, passes, tolerance);
        propagate_velocities(&self.supports, &self.batches, &mut self.velocities);
    }

    /// Lists the contacts that hold bodies up, from the ground upward.
    #[inline(never)]
    fn find_support_contacts(&mut self, up: Vec2, margin: f32) {
        self.supports.clear();
        if up == Vec2::ZERO {
            return;
        }
        let support = |contact: usize| {
            let (batch, lane) = (&self.batches[contact / LANES], contact % LANES);
            let (a, b, normal) = (batch.a[lane] as usize, batch.b[lane] as usize, batch.normal(lane));
            let (lower, upper, sign) = if normal.dot(up) > 0.0 { (b, a, 1.0) } else { (a, b, -1.0) };
            SupportContact { contact, lower, upper, normal: normal * sign }
        };
        self.support_order.resize(self.batches.len() * LANES, 0);
        let mut count = 0;
        for contact in 0..self.support_order.len() {
            let SupportContact { upper, normal, .. } = support(contact);
            let height = self.members[upper].position.dot(up).to_bits();
            let ordered = height ^ ((height.cast_signed() >> 31).cast_unsigned() | 1 << 31);
            self.support_order[count] = u64::from(ordered) << 32 | contact as u64;
            count += usize::from((normal.dot(up) >= LEAST_SUPPORTING) & (upper != 0));
        }
        sort::numbers(&mut self.support_order[..count], &mut self.spare);
        for &key in &self.support_order[..count] {
            let support @ SupportContact { contact, lower, upper, .. } = support(key as u32 as usize);
            if self.members[lower].grounded {
                self.members[upper].grounded |= self.batches[contact / LANES].gap[contact % LANES] <= margin;
                self.supports.push(support);
            }
        }
    }

    /// Gives each member its most level support. One that was held up is engaged, even if no
    /// impulse has reached it yet.
    fn find_supports(&mut self) {
        for &SupportContact { contact, lower, upper, normal } in &self.supports {
            if self.batches[contact / LANES].touches(contact % LANES) {
                self.members[lower].engaged = true;
                let member = &mut self.members[upper];
                member.engaged |= lower != 0;
                if normal.dot(member.kick) < member.support.dot(member.kick) {
                    member.support = normal;
                }
            }
        }
    }
}

/// Marks the members of the chosen lanes as pressing on each other.
#[inline(always)]
fn engage(members: &mut [SolverBody], batch: &ContactBatch, lanes: u32) {
    for lane in 0..LANES {
        let engaged = (lanes >> lane & 1 == 1) & (batch.b[lane] != 0);
        members[batch.a[lane] as usize].engaged |= engaged;
        members[batch.b[lane] as usize].engaged |= engaged;
    }
}

impl World {
    pub(crate) fn settle_heaps(&mut self, scratch: &mut Scratch, dt: f64) {
        let solver = &mut scratch.solver;
        solver.reset(self.dynamic.store.records.len());
        self.gather_heap(solver, &scratch.neighbours.groups, dt);
        if solver.batches.is_empty() {
            return self.dynamics.cache.clear();
        }
        solver.find_support_contacts(
            -self.config.gravity.normalize_or_zero(),
            (CONTACT_MARGIN * self.config.pixel) as f32,
        );
        let tolerance = (0.25 * STILL_SPEED * self.config.pixel) as f32;
        solver.solve(FIRST_PASSES, tolerance);
        self.plan_displacements(solver, &scratch.elapsed, dt);
        solver.solve(SECOND_PASSES, tolerance);
        for (batch, earlier) in solver.batches.iter().zip(&solver.labels) {
            engage(&mut solver.members, batch, earlier | batch.pressed().move_mask().cast_unsigned());
        }
        solver.find_supports();

        let bodies = solver.members.iter().map(|member| member.index);
        self.dynamics.cache.store_impulses(&solver.batches, bodies, &mut solver.labels, dt as f32);
        for member in 1..solver.members.len() {
            if solver.members[member].engaged {
                self.move_member(solver, member, dt);
                scratch.elapsed[solver.members[member].index as usize] = SOLVED;
            }
        }
        self.report_arrivals(solver);
    }

    /// Turns velocities into moves that end in no overlap, and readies the second solve.
    fn plan_displacements(&self, solver: &mut ContactSolver, elapsed: &[f32], dt: f64) {
        let (slop, clinging) = ((SLOP * self.config.pixel) as f32, (CLINGING_GAP * self.config.pixel) as f32);
        solver.displacements.clear();
        solver.displacements.push(Vec2::ZERO);
        for (member, velocity) in solver.members.iter().zip(&mut solver.velocities).skip(1) {
            *velocity =
                velocity.clamp_length_max(self.dynamic.store.records[member.index as usize].max_speed);
            solver.displacements.push(*velocity * max(dt as f32 - elapsed[member.index as usize], 0.0));
        }
        separate(&mut solver.batches, &mut solver.displacements, SEPARATION_PASSES, 0.25 * slop, clinging);
        propagate_displacements(&solver.supports, &solver.batches, &mut solver.displacements);
        solver.labels.clear();
        for batch in &mut solver.batches {
            let resting = batch.close(&solver.displacements, slop, clinging);
            // Bodies that only now come to touch are stopped by the second solve.
            let touching = (0..LANES).fold(0, |lanes, lane| {
                lanes | u32::from(batch.touches(lane) & (batch.gap[lane] > slop)) << lane
            });
            solver.labels.push(resting | touching);
        }
    }

    #[inline(always)]
    fn move_member(&mut self, solver: &ContactSolver, member: usize, dt: f64) {
        let SolverBody { index, kick, support, clearance, position: start, .. } = solver.members[member];
        let data = &self.dynamic.store.records[index as usize];
        let (delta, mut velocity) = (solver.displacements[member], solver.velocities[member]);
        let (max_norm, mut end) = (|v: Vec2| max(v.x.abs(), v.y.abs()), start);
        // With nothing to slow it, a body that moves at all would go on moving.
        let coasts = kick == Vec2::ZERO && data.drag == 0.0;
        // Otherwise, what is left of a solve's rounding must not make a stack tremble.
        if coasts || f64::from(max_norm(delta)) > 0.02 * self.config.slop(&data.bounds()) {
            end = start + delta + Vec2::ZERO;
            let free = max_norm(delta) < clearance
                || is_clear(&self.view_without_dynamics(), index as usize, data, delta.precise());
            if !free || max_norm(end) > LIMIT {
                velocity = self.slide_member(slot(index), delta.precise(), velocity.precise()).rounded();
                end = self.dynamic.store.records[index as usize].position;
            }
        }
        let still_speed = (STILL_SPEED * self.config.pixel) as f32;
        let data = &mut self.dynamic.store.records[index as usize];
        (data.position, data.velocity) = (end, velocity.clamp_length_max(data.max_speed));
        data.set_support(support.precise());
        let slow = max_norm(velocity) <= if coasts { 0.0 } else { still_speed };
        let still = slow & (max_norm(end - start) <= still_speed * dt as f32);
        data.still_time = if still { data.still_time + dt as f32 } else { 0.0 };
    }

    /// Returns the velocity that is left.
    #[inline(never)]
    fn slide_member(&mut self, slot: Slot, delta: DVec2, velocity: DVec2) -> DVec2 {
        self.sweep_quietly(slot, IMMOVABLE, |solver| {
            solver.slide(delta);
            match solver.last_normal {
                _ if solver.out_of_range => DVec2::ZERO,
                Some(normal) if velocity.dot(normal) < 0.0 => velocity.along_surface(normal),
                _ => velocity,
            }
        })
    }

    fn report_arrivals(&mut self, solver: &mut ContactSolver) {
        for (contact, speed, wall_event) in solver.arrivals.drain(..) {
            let (batch, lane) = (&solver.batches[contact / LANES], contact % LANES);
            let (a, b) = (&solver.members[batch.a[lane] as usize], &solver.members[batch.b[lane] as usize]);
            match wall_event {
                Some(event) if a.engaged => self.events.push(event),
                None if a.engaged && batch.touches(lane) => {
                    self.report_contact([a.index, b.index], batch.normal(lane).precise(), speed.into());
                }
                _ => {}
            }
        }
    }
}
